//! What every panel is made of: the theme, form widgets, pictures, and the grid and graph canvases.

mod atlas;
pub mod board;
pub mod canvas;
pub mod fields;
pub mod form;
pub mod graph;
pub mod icons;
mod job;
mod level_view;
mod mask_view;
pub mod palette;
mod patches;
pub mod pickers;
mod pictures;
pub mod prover;
pub mod sentences;
pub mod tags;
pub mod theme;
mod thumbnails;
pub mod widgets;
mod workbench;

pub use atlas::Quads;
pub use job::{Job, Jobs};
pub use level_view::{LevelView, ObjectLook};
pub use mask_view::MaskView;
pub use pictures::{Pictures, fitted};
pub use workbench::{ImagePurpose, ObjectPick, Request, Workbench};
