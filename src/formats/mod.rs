//! Other programs' files coming in, and packs going out.

mod aseprite;
pub mod pack_writer;
pub mod sheet;
pub mod sheet_match;
pub mod slicing_guess;
pub mod sound;
pub mod table_in;
pub mod table_out;

use crate::base::notation::{FileError, InFile};
use std::path::Path;

const MAX_FILE_BYTES: u64 = 256 << 20;

/// Refuses a file past the limit without reading it.
fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    read_up_to(path, MAX_FILE_BYTES)
}

fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    if std::fs::metadata(path).in_file(path)?.len() > limit {
        return Err(FileError::new(path, format!("the file is larger than {} MB", limit >> 20)));
    }
    std::fs::read(path).in_file(path)
}

/// In lower case, and empty if there is none.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Writes a whole file, or leaves the old one as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).in_file(path)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft)).in_file(path)?;
    std::io::Write::write_all(&mut draft, bytes).in_file(path)?;
    draft.persist(path).map(drop).map_err(|failure| failure.error).in_file(path)
}
