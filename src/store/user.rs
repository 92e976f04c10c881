//! What belongs to one person on one machine, and so stays out of the project: recent projects, the layout of
//! the window, and where the artist's own files are.

use crate::base::{Id, notation};
use crate::content::Tileset;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The folder that the settings are kept in. With none, nothing is remembered.
#[derive(Clone, Debug, Default)]
pub struct UserFolder(pub Option<PathBuf>);

impl UserFolder {
    /// The system's usual place, or the folder named by `QUESTLOOM_SETTINGS`.
    pub fn usual() -> Self {
        let system = || directories::ProjectDirs::from("", "", "Questloom").map(|folders| folders.config_dir().into());
        Self(std::env::var_os("QUESTLOOM_SETTINGS").map(PathBuf::from).or_else(system))
    }

    /// The settings that belong to one project.
    pub fn of_project(&self, project: &Path) -> Self {
        let project = project.canonicalize().unwrap_or(project.into());
        let name = blake3::hash(project.as_os_str().as_encoded_bytes()).to_hex();
        Self(self.0.as_ref().map(|folder| folder.join("projects").join(&name[..16])))
    }

    /// Settings are only conveniences, so ones that cannot be read give way to the defaults.
    pub fn load<T: Setting>(&self) -> T {
        let read = |path: PathBuf| notation::read(&path, &std::fs::read(&path).ok()?, u32::MAX).ok();
        self.0.as_ref().and_then(|folder| read(folder.join(T::FILE))).unwrap_or_default()
    }

    pub fn store<T: Setting>(&self, setting: &T) {
        if let (Some(folder), Ok(text)) = (&self.0, notation::write(setting, 3)) {
            let _ = super::write_whole(&folder.join(T::FILE), text.as_bytes());
        }
    }
}

pub trait Setting: Default + Serialize + DeserializeOwned {
    const FILE: &'static str;
}

/// The artist's file that each tileset's sheet came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetOrigins(pub BTreeMap<Id<Tileset>, Origin>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub file: PathBuf,
    /// The hash of the file when it was last brought in. Only a change to the file reloads it: the project may
    /// well hold a newer sheet, from a teammate.
    pub seen: String,
}

impl Setting for SheetOrigins {
    const FILE: &'static str = "sheets.ron";
}
