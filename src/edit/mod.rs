//! Changing content: the undo history, and the operations that panels and commands are made of.

pub mod arrange;
pub mod documents;
pub mod graph;
mod history;
pub mod layers;
mod mask;
pub mod objects;
pub mod paint;
pub mod script;
pub mod shapes;
pub mod story;
pub mod terrain;
pub mod terrain_templates;
pub mod tiles;
pub mod wording;

pub use history::{Action, History};
pub use mask::Mask;
