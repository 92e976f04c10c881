//! Writes the sample projects into `projects/`: `cargo run --example samples`.
//!
//! The art comes from `art/`, the level layouts from `maps/`, and the writing from a module for each sample.

mod castaway;
mod far_shore;
mod larder;
mod levels;
mod script;
mod tilesets;
mod wayfarer;
mod woods;

use questloom::{check::Survey, store::Store};
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let projects = Path::new(env!("CARGO_MANIFEST_DIR")).join("projects");
    for (key, build) in [("wayfarer", wayfarer::build as fn() -> _), ("castaway", castaway::build)] {
        // Fixed ids keep the files the same from run to run, and give both samples the same tilesets.
        fastrand::seed(1);
        let content = build();
        if let Some(problem) = Survey::new(&content, &[]).problems.first() {
            return Err(problem.words(&content).into());
        }
        std::fs::remove_dir_all(projects.join(key))?;
        Store::create(&projects.join(key), &content)?;
    }
    Ok(())
}
