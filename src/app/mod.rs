pub fn run(_: Option<&std::path::Path>) -> Result<(), String> {
    Ok(())
}
