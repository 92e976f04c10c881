//! Other programs' files coming in, and packs going out.

mod aseprite;
pub mod pack_writer;
pub mod sheet;
pub mod sheet_match;
pub mod slicing_guess;
