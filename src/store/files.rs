//! Where a project's files are read from: a folder, or the program itself. Paths are relative to the project.

use std::{
    borrow::Cow,
    fs, io,
    path::{Path, PathBuf},
};

/// No file of a project is read past this size.
const MAX_FILE_BYTES: u64 = 256 << 20;

pub trait Files: Sync {
    /// The `.ron` files straight inside a folder, sorted. A folder that does not exist has none.
    fn documents_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    fn read(&self, file: &Path) -> io::Result<Cow<'_, [u8]>>;
}

fn only_documents(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let is_hidden = |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_ron = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    let mut paths: Vec<_> = paths.filter(|path| is_ron(path) && !is_hidden(path)).collect();
    paths.sort();
    paths
}

impl Files for PathBuf {
    fn documents_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(self.join(folder)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        Ok(only_documents(entries.iter().map(|entry| folder.join(entry.file_name()))))
    }

    fn read(&self, file: &Path) -> io::Result<Cow<'_, [u8]>> {
        let path = self.join(file);
        if fs::metadata(&path)?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("the file is larger than {} MB", MAX_FILE_BYTES >> 20)));
        }
        fs::read(path).map(Cow::Owned)
    }
}

impl Files for include_dir::Dir<'static> {
    fn documents_in(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let files = self.get_dir(self.path().join(folder)).into_iter().flat_map(include_dir::Dir::files);
        Ok(only_documents(files.filter_map(|file| Some(folder.join(file.path().file_name()?)))))
    }

    fn read(&self, file: &Path) -> io::Result<Cow<'_, [u8]>> {
        Ok(self.get_file(self.path().join(file)).ok_or(io::ErrorKind::NotFound)?.contents().into())
    }
}
