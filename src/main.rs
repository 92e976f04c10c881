fn main() -> std::process::ExitCode {
    questloom::cli::run()
}
