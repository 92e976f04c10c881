//! The sample projects, which are built into the program.

use crate::content::Content;
use include_dir::{Dir, include_dir};

#[derive(Debug)]
pub struct Sample {
    /// Its folder under `projects`, and its name on the command line.
    pub key: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// The key of the level on its card.
    pub cover: &'static str,
    files: Dir<'static>,
}

pub static ALL: [Sample; 2] = [
    Sample {
        key: "wayfarer",
        title: "Wayfarer",
        about: "Quests, branching dialogue, and tile groups to earn and place.",
        cover: "village",
        files: include_dir!("$CARGO_MANIFEST_DIR/projects/wayfarer"),
    },
    Sample {
        key: "castaway",
        title: "Castaway",
        about: "An island of animated water, with foods to find and a thirst to slake.",
        cover: "island",
        files: include_dir!("$CARGO_MANIFEST_DIR/projects/castaway"),
    },
];

impl Sample {
    pub fn named(key: &str) -> Option<&'static Self> {
        ALL.iter().find(|sample| sample.key.eq_ignore_ascii_case(key))
    }

    pub fn content(&self) -> Content {
        super::open_from(&self.files).content
    }
}
