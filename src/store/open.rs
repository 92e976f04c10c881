//! Opening a project. A file that cannot be read is named and left alone, and the rest opens.

use super::files::Files;
use super::level_files::{self, Region};
use super::{GAME_FILE, Store, transaction};
use crate::base::notation::{self, FileError, InFile};
use crate::content::{Body, Content, Document, FORMAT, Game, Handle, Kind};
use rayon::prelude::*;
use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

#[derive(Debug, Default)]
pub struct Opened {
    pub content: Content,
    /// With paths relative to the project.
    pub unreadable: Vec<FileError>,
    pub(super) paths: HashMap<Handle, PathBuf>,
    /// What each file held when it was read.
    pub(super) hashes: HashMap<PathBuf, blake3::Hash>,
}

/// Opens the project in a folder, or the one whose `game.ron` this is.
pub fn open(path: &Path) -> Result<Store, FileError> {
    let is_game_file = path.file_name().is_some_and(|name| name == GAME_FILE);
    let path = std::path::absolute(path).in_file(path)?;
    let folder = if is_game_file { path.parent().unwrap_or(&path) } else { &path };
    std::fs::metadata(folder).in_file(folder)?;
    transaction::finish_interrupted(folder)?;
    if !folder.join(GAME_FILE).exists() {
        return Err(FileError::new(folder, format!("this is not a Questloom project: it has no {GAME_FILE}")));
    }
    Ok(Store::of(folder.into(), open_from(&folder.to_path_buf())))
}

/// Reads one document that stands alone, such as a playthrough.
pub fn read_document(file: &Path) -> Result<Document, FileError> {
    notation::read(file, &PathBuf::new().read(file).in_file(file)?, FORMAT)
}

pub fn open_from(files: &impl Files) -> Opened {
    let mut opened = Opened::default();
    let mut listed = vec![(Kind::Game, PathBuf::from(GAME_FILE))];
    for kind in Kind::ALL.iter().filter(|kind| **kind != Kind::Game) {
        let folder = PathBuf::from(kind.folder());
        match files.documents_in(&folder) {
            Ok(paths) => listed.extend(paths.into_iter().map(|path| (*kind, path))),
            Err(error) => opened.unreadable.push(FileError::new(folder, error)),
        }
    }
    let mut loaded = Vec::new();
    for result in listed.par_iter().map(|(kind, path)| load(files, *kind, path)).collect::<Vec<_>>() {
        match result {
            Ok(document) => loaded.push(document),
            Err(error) => opened.unreadable.push(error),
        }
    }
    // Of two files with one id, the one named for its key is the original.
    loaded.sort_by_key(|loaded| loaded.path.file_stem().is_none_or(|stem| *stem != *loaded.document.key));
    for Loaded { path, document, hashes } in loaded {
        if let Some(original) = opened.paths.get(&document.handle()) {
            let cause = format!("it is a copy of {}. Delete it, and use Duplicate in the editor", original.display());
            opened.unreadable.push(FileError::new(path, cause));
            continue;
        }
        opened.hashes.extend(hashes);
        opened.paths.insert(document.handle(), path);
        opened.content.insert(document);
    }
    // A missing image is a problem of the documents that show it.
    for image in opened.content.documents().flat_map(|document| document.assets()).collect::<BTreeSet<_>>() {
        if let Ok(bytes) = files.read(image.path().as_ref()) {
            opened.hashes.insert(image.path().into(), blake3::hash(&bytes));
            opened.content.assets.insert(image, bytes.into());
        }
    }
    opened
}

struct Loaded {
    path: PathBuf,
    document: Document,
    hashes: Vec<(PathBuf, blake3::Hash)>,
}

fn parse<T: serde::de::DeserializeOwned>(
    files: &impl Files,
    path: &Path,
) -> Result<(T, (PathBuf, blake3::Hash)), FileError> {
    let bytes = files.read(path).in_file(path)?;
    Ok((notation::read(path, &bytes, FORMAT)?, (path.into(), blake3::hash(&bytes))))
}

/// A level with one unreadable region does not open at all: painting it would overwrite that region.
fn load(files: &impl Files, kind: Kind, path: &Path) -> Result<Loaded, FileError> {
    let (mut document, hash): (Document, _) = parse(files, path)?;
    let found = document.body.kind();
    if found != kind {
        return Err(FileError::new(
            path,
            format!("it holds {}, so it belongs in {}", crate::content::with_article(found.noun()), found.folder()),
        ));
    }
    if kind == Kind::Game && document.id != Game::ID.raw() {
        return Err(FileError::new(path, format!("the game's id must be \"{}\"", Game::ID.raw())));
    }
    let mut hashes = vec![hash];
    if let Body::Level(level) = &mut document.body {
        let folder = level_files::regions_folder(path);
        let paths = files.documents_in(&folder).in_file(&folder)?;
        for parsed in paths.par_iter().map(|path| parse::<Region>(files, path)).collect::<Vec<_>>() {
            let (region, hash) = parsed?;
            level_files::join(level, &region).in_file(&hash.0)?;
            hashes.push(hash);
        }
    }
    Ok(Loaded { path: path.into(), document, hashes })
}
