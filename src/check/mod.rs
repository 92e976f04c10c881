//! What refers to what, and what is wrong.

mod characters;
mod dialogues;
mod fix;
mod foods;
mod levels;
mod logic;
mod overview;
mod problem;
mod quests;
mod references;
mod search;
mod summary;
mod survey;
mod tilesets;
mod worlds;

pub use fix::Fix;
pub use overview::{Relation, Tie};
pub use problem::{Problem, Severity};
pub use search::{Hit, search};
pub(crate) use summary::walk;
pub use survey::Survey;
