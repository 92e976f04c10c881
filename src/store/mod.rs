//! Projects on disk: a folder with one RON file for each document.

mod files;
mod level_files;
mod open;
pub mod samples;
mod save;
mod transaction;
pub mod user;

pub use open::{Opened, open, open_from, read_document};
pub use save::{Store, folder_name};
pub use transaction::{Transaction, finish_interrupted, write_whole};

/// The file that makes a folder a project.
pub const GAME_FILE: &str = "game.ron";
