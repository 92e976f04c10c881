//! Saving. Only what changed is written, and no file is replaced unless it still holds what we last saw in it.

use super::GAME_FILE;
use super::level_files::{self, Region};
use super::open::Opened;
use super::transaction::{self, Transaction};
use crate::base::notation::{self, FileError, InFile};
use crate::content::{Content, Document, Handle, Kind};
use crate::edit::documents::slug_of;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A project's folder, and what is in it.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    disk: Opened,
}

/// What one file is to hold.
#[derive(PartialEq)]
enum Piece {
    Document(Box<Document>),
    Region(Region),
    Asset(Arc<[u8]>),
}

impl Piece {
    fn all_of(document: &Document, path: &Path) -> BTreeMap<PathBuf, Self> {
        let (core, regions) = level_files::split(document, path);
        let regions = regions.into_iter().map(|(path, region)| (path, Self::Region(region)));
        regions.chain([(path.into(), Self::Document(core.into()))]).collect()
    }

    fn bytes(&self) -> Result<Vec<u8>, ron::Error> {
        let text = match self {
            Self::Asset(bytes) => return Ok(bytes.to_vec()),
            // A line for each tile or input, and for each object or line of dialogue: the units that merge.
            Self::Document(document)
                if matches!(document.body.kind(), Kind::Tileset | Kind::Playthrough | Kind::Stamp) =>
            {
                notation::write(document, 3)
            }
            Self::Document(document) => notation::write(document, 5),
            Self::Region(region) => notation::write(region, 2),
        };
        text.map(String::into_bytes)
    }
}

impl Store {
    pub(super) fn of(folder: PathBuf, disk: Opened) -> Self {
        Self { folder, disk }
    }

    /// Saves content as a new project, in a folder that is new or holds only hidden files such as `.git`.
    pub fn create(folder: &Path, content: &Content) -> Result<Self, FileError> {
        let folder = std::path::absolute(folder).in_file(folder)?;
        fs::create_dir_all(&folder).in_file(&folder)?;
        transaction::finish_interrupted(&folder)?;
        let mut entries = fs::read_dir(&folder).in_file(&folder)?.flatten();
        if entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            return Err(FileError::new(folder, "the folder is not empty; choose a new or empty one"));
        }
        let mut store = Self::of(folder, Opened::default());
        store.save(content)?;
        Ok(store)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The content as it was last opened or saved.
    pub fn saved(&self) -> &Content {
        &self.disk.content
    }

    pub fn unreadable(&self) -> &[FileError] {
        &self.disk.unreadable
    }

    /// Writes every change, or none.
    pub fn save(&mut self, content: &Content) -> Result<(), FileError> {
        transaction::finish_interrupted(&self.folder)?;
        let paths = self.paths_for(content);
        let (mut old, mut new) = (BTreeMap::new(), BTreeMap::new());
        let mut assets_changed = false;
        for change in content.changes_since(&self.disk.content) {
            let sides = [(change.before, &self.disk.paths, &mut old), (change.after, &paths, &mut new)];
            for (document, paths, pieces) in sides {
                pieces.extend(
                    document
                        .zip(paths.get(&change.handle))
                        .into_iter()
                        .flat_map(|(document, path)| Piece::all_of(document, path)),
                );
            }
            assets_changed |= change.before.map(|old| old.assets()).unwrap_or_default()
                != change.after.map(|new| new.assets()).unwrap_or_default();
        }
        let changed =
            new.iter().filter(|(path, piece)| old.get(*path) != Some(*piece) || !self.disk.hashes.contains_key(*path));
        let writes = changed.map(|(path, _)| path.clone()).collect();
        let mut transaction =
            Transaction { writes, removals: old.into_keys().filter(|path| !new.contains_key(path)).collect() };
        if assets_changed {
            self.plan_assets(content, &mut transaction, &mut new);
        }
        self.refuse_outside_changes(&transaction)?;
        let hashes = transaction.commit(&self.folder, |path| new[path].bytes().in_file(path))?;
        // From here the save counts: if moving the files fails, the next save or opening finishes it.
        transaction.removals.iter().for_each(|path| _ = self.disk.hashes.remove(path));
        self.disk.hashes.extend(transaction.writes.into_iter().zip(hashes));
        (self.disk.content, self.disk.paths) = (content.clone(), paths);
        transaction::finish_interrupted(&self.folder)
    }

    /// A document stays in its file until its key changes. A new file never takes the name of another.
    fn paths_for(&self, content: &Content) -> HashMap<Handle, PathBuf> {
        let mut paths = self.disk.paths.clone();
        let moving: Vec<_> = (content.changes_since(&self.disk.content))
            .filter(|change| change.before.map(|old| &old.key) != change.after.map(|new| &new.key))
            .collect();
        let freed: BTreeSet<_> = moving.iter().filter_map(|change| paths.remove(&change.handle)).collect();
        let mut taken = BTreeSet::new();
        for document in moving.iter().filter_map(|change| change.after) {
            let kind = document.body.kind();
            let stem = slug_of(&document.key, kind);
            let names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
            let mut candidates = names
                .filter(|name| !is_reserved_on_windows(name))
                .map(|name| Path::new(&kind.folder()).join(name + ".ron"));
            let is_vacant = |path: &PathBuf| {
                [path, &level_files::regions_folder(path)].iter().all(|path| !self.folder.join(path).exists())
            };
            let path = match kind {
                Kind::Game => Some(GAME_FILE.into()),
                _ => candidates.find(|path| (freed.contains(path) || is_vacant(path)) && taken.insert(path.clone())),
            };
            paths.extend(path.map(|path| (document.handle(), path)));
        }
        paths
    }

    fn plan_assets(&self, content: &Content, transaction: &mut Transaction, pieces: &mut BTreeMap<PathBuf, Piece>) {
        let shown = content.documents().flat_map(|document| document.assets());
        let wanted: BTreeMap<PathBuf, _> =
            shown.filter_map(|image| Some((image.path().into(), content.assets.get(&image)?))).collect();
        let missing = wanted.iter().filter(|(path, _)| !self.folder.join(path).exists());
        for (path, png) in missing {
            transaction.writes.push(path.clone());
            pieces.insert(path.clone(), Piece::Asset(Arc::clone(png)));
        }
        // A file that did not open may still need any of them.
        if self.disk.unreadable.is_empty() {
            let ours = self.disk.hashes.keys().filter(|path| path.starts_with("images") || path.starts_with("sounds"));
            transaction.removals.extend(ours.filter(|path| !wanted.contains_key(*path)).cloned());
        }
    }

    fn refuse_outside_changes(&self, transaction: &Transaction) -> Result<(), FileError> {
        for path in transaction.writes.iter().chain(&transaction.removals) {
            let on_disk = match fs::read(self.folder.join(path)) {
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => continue,
                bytes => blake3::hash(&bytes.in_file(path)?),
            };
            if self.disk.hashes.get(path) != Some(&on_disk) {
                let cause =
                    "it was changed outside the editor, so nothing was saved. Use Save as to keep both versions";
                return Err(FileError::new(path, cause));
            }
        }
        Ok(())
    }
}

/// A designer's name as the name of one folder, on any system.
pub fn folder_name(name: &str) -> String {
    let allowed = |letter: char| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { ' ' } else { letter };
    let name: String = name.chars().map(allowed).take(60).collect();
    let name = name.trim_matches([' ', '.']);
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    if name.is_empty() || is_reserved_on_windows(&stem) {
        format!("Game {name}").trim_end().into()
    } else {
        name.into()
    }
}

fn is_reserved_on_windows(name: &str) -> bool {
    let is_port = name.len() == 4
        && (name.starts_with("com") || name.starts_with("lpt"))
        && name.ends_with(|last: char| last.is_ascii_digit());
    is_port || ["con", "prn", "aux", "nul"].contains(&name)
}
