//! What the window remembers for one person, in general and for each project.

use crate::content::{Handle, Location};
use crate::panels::Tab;
use crate::store::user::Setting;
use crate::ui::canvas::Camera;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

const MAX_RECENT: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub is_light: bool,
    pub zoom: Option<f32>,
    pub sizes: Sizes,
    /// The latest first.
    pub recent: Vec<Recent>,
}

impl Setting for Preferences {
    const FILE: &'static str = "preferences.ron";
}

impl Preferences {
    pub fn theme(&self) -> egui::Theme {
        if self.is_light { egui::Theme::Light } else { egui::Theme::Dark }
    }

    pub fn note_recent(&mut self, project: Recent) {
        self.recent.retain(|other| other.folder != project.folder);
        self.recent.insert(0, project);
        self.recent.truncate(MAX_RECENT);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recent {
    pub name: String,
    pub folder: PathBuf,
}

/// The panels around the tabs, in points.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sizes {
    pub browser: f32,
    pub inspector: f32,
    pub drawer: f32,
    /// Counts the resets. egui keeps a panel's size by its id, so a reset needs new ids.
    #[serde(skip)]
    pub generation: u32,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { browser: 220.0, inspector: 310.0, drawer: 170.0, generation: 0 }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Workspace {
    pub tabs: Option<egui_tiles::Tree<Tab>>,
    pub active: Option<Tab>,
    pub selection: Option<Location>,
    pub cameras: BTreeMap<Handle, Camera>,
    pub export_folder: Option<PathBuf>,
}

impl Setting for Workspace {
    const FILE: &'static str = "workspace.ron";
}
