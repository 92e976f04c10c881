//! Other programs' files coming in, and packs going out.

mod aseprite;
pub mod pack_writer;
pub mod sheet;
pub mod sheet_match;
pub mod slicing_guess;
pub mod sound;

use crate::base::notation::{FileError, InFile};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// Refuses a file past the limit without reading it.
fn read_file(path: &std::path::Path) -> Result<Vec<u8>, FileError> {
    if std::fs::metadata(path).in_file(path)?.len() > MAX_FILE_BYTES {
        return Err(FileError::new(path, format!("the file is larger than {} MB", MAX_FILE_BYTES >> 20)));
    }
    std::fs::read(path).in_file(path)
}
