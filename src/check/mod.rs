//! What refers to what, and what is wrong.

mod dialogues;
mod levels;
mod logic;
mod problem;
mod quests;
mod references;
mod search;
mod summary;
mod survey;
mod tilesets;
mod worlds;

pub use problem::{Problem, Severity};
pub use search::{Hit, search};
pub use survey::Survey;
