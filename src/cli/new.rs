use super::{Failure, Outcome};
use crate::edit::documents::new_project;
use crate::store::{Store, samples};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct New {
    /// A new or empty folder
    dir: PathBuf,
    /// Start from a copy of this sample: wayfarer or castaway
    #[arg(long, value_name = "NAME")]
    sample: Option<String>,
}

impl New {
    pub fn run(self) -> Outcome {
        let content = match &self.sample {
            None => empty_project(&self.dir),
            Some(key) => samples::Sample::named(key).map(samples::Sample::content).ok_or_else(|| {
                let known: Vec<_> = samples::ALL.iter().map(|sample| sample.key).collect();
                Failure::Input(format!("there is no sample called \"{key}\"; the samples are {}", known.join(", ")))
            })?,
        };
        Store::create(&self.dir, &content)?;
        eprintln!("Made a project in {}", self.dir.display());
        Ok(())
    }
}

/// An empty project named after its folder.
pub fn empty_project(folder: &std::path::Path) -> crate::content::Content {
    new_project(&folder.file_name().map_or("My game".into(), |name| name.to_string_lossy()))
}
