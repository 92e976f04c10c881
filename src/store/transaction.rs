//! Changing many files as one. New contents are staged and synced, then a journal appears in one rename.
//! Before that moment nothing has changed; after it, whoever next opens the folder finishes the job.

use crate::base::notation::{FileError, InFile};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

const STAGING: &str = ".questloom-saving";
const JOURNAL: &str = "journal.json";

/// Paths are relative to the folder. Written out, this is the journal.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Transaction {
    /// A file's name in the staging folder is its place in this list.
    pub writes: Vec<PathBuf>,
    pub removals: Vec<PathBuf>,
}

impl Transaction {
    /// Stages everything and writes the journal. [`finish_interrupted`] then moves the files into place.
    ///
    /// Contents are asked for one file at a time, so a large project is never in memory twice. Returns their hashes.
    pub fn commit<B: AsRef<[u8]>>(
        &self,
        folder: &Path,
        contents: impl Fn(&Path) -> Result<B, FileError> + Sync,
    ) -> Result<Vec<blake3::Hash>, FileError> {
        if self.writes.is_empty() && self.removals.is_empty() {
            return Ok(Vec::new());
        }
        self.ensure_inside(folder)?;
        let staging = folder.join(STAGING);
        // Without a journal, anything here is left from a save that never counted.
        let _ = fs::remove_dir_all(&staging);
        fs::create_dir(&staging).in_file(folder)?;
        let stage = |(index, path): (usize, &PathBuf)| {
            let (target, bytes) = (folder.join(path), contents(path)?);
            fs::create_dir_all(target.parent().unwrap_or(folder)).in_file(&target)?;
            let mut file = fs::File::create(staging.join(index.to_string())).in_file(&target)?;
            file.write_all(bytes.as_ref()).and_then(|()| file.sync_all()).in_file(&target)?;
            Ok(blake3::hash(bytes.as_ref()))
        };
        let committed = self.writes.par_iter().enumerate().map(stage).collect::<Result<_, _>>().and_then(|hashes| {
            sync_folder(&staging);
            write_whole(&staging.join(JOURNAL), &serde_json::to_vec(self).in_file(folder)?).map(|()| hashes)
        });
        if committed.is_err() {
            let _ = fs::remove_dir_all(&staging);
        }
        committed
    }

    /// A folder can come from anyone, and neither `..` nor a link in it may lead us to change files elsewhere.
    fn ensure_inside(&self, folder: &Path) -> Result<(), FileError> {
        let staged = Path::new(STAGING).join(JOURNAL);
        for path in self.writes.iter().chain(&self.removals).chain([&staged]) {
            let is_plain = path.components().all(|part| matches!(part, Component::Normal(_)));
            let mut parents = path.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
            if !is_plain || parents.any(|parent| folder.join(parent).is_symlink()) {
                return Err(FileError::new(
                    folder.join(path),
                    "the path leads out of the folder, so it was not written",
                ));
            }
        }
        Ok(())
    }
}

/// Carries out the folder's journal, if it has one. Doing so twice is harmless.
pub fn finish_interrupted(folder: &Path) -> Result<(), FileError> {
    let (staging, path) = (folder.join(STAGING), folder.join(STAGING).join(JOURNAL));
    if !path.exists() {
        return Ok(());
    }
    let journal: Transaction = serde_json::from_slice(&fs::read(&path).in_file(&path)?).in_file(&path)?;
    journal.ensure_inside(folder)?;
    let already_done = |result: io::Result<()>| {
        result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    };
    for target in journal.removals.iter().map(|path| folder.join(path)) {
        already_done(fs::remove_file(&target)).in_file(&target)?;
    }
    for (index, target) in journal.writes.iter().map(|path| folder.join(path)).enumerate() {
        fs::create_dir_all(target.parent().unwrap_or(folder)).in_file(&target)?;
        already_done(fs::rename(staging.join(index.to_string()), &target)).in_file(&target)?;
    }
    let touched: BTreeSet<_> =
        journal.writes.iter().chain(&journal.removals).filter_map(|path| path.parent()).collect();
    for parent in touched.into_iter().rev().map(|parent| folder.join(parent)) {
        sync_folder(&parent);
        // This removes only a folder that has become empty.
        let _ = fs::remove_dir(parent);
    }
    fs::remove_file(&path).and_then(|()| fs::remove_dir_all(&staging)).in_file(&staging)
}

/// Windows cannot sync a folder, and does not need to.
fn sync_folder(folder: &Path) {
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
}

/// Replaces one file in a single step, so that a failure leaves the old one whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let path = std::path::absolute(path).in_file(path)?;
    let folder = path.parent().unwrap_or(&path);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        sync_folder(folder);
        io::Result::Ok(())
    };
    write().in_file(&path)
}
