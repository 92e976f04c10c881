fn main() {
    // The samples are embedded, and Cargo does not otherwise notice files being added to them.
    println!("cargo::rerun-if-changed=projects");
}
