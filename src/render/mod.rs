//! Turning tiles and levels into pixels, with no window. All pixels here are premultiplied.

mod art;
pub mod images;
mod level_art;
mod projection;
mod raster;

pub use art::{Art, Picture, Sprite, TileArt, TilesetArt};
pub use level_art::{LevelArt, Shown};
pub use projection::{Bounds, Projection};
pub use raster::{Drawing, MAX_RENDER_PIXELS, Rendering, render_level};
