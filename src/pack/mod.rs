//! Reading a content pack.
//!
//! ```no_run
//! use questloom::{content::{Character, Input}, pack::Pack, sim};
//!
//! let content = Pack::load("wayfarer-pack".as_ref())?.content;
//! let mut state = sim::State::new(&content);
//! let keeper = content.by_key::<Character>("keeper").ok_or("no keeper")?;
//! for event in sim::perform(&content, &mut state, Input::TalkTo(keeper.id)) {
//!     println!("{}", event.words(&content));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::base::notation::{self, FileError, InFile};
use crate::content::{Content, Document, FORMAT, Kind};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

/// The file that makes a folder a pack.
pub const MANIFEST: &str = "manifest.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub name: String,
    /// The BLAKE3 hash of every other file, by its path in the pack.
    pub files: BTreeMap<String, String>,
}

impl Manifest {
    pub fn load(folder: &Path) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = folder.join(MANIFEST);
        let bytes = fs::read(&path).in_file(&path)?;
        let Version { format } = serde_json::from_slice(&bytes).in_file(&path)?;
        if format > FORMAT {
            let cause = format!("the pack is format {format}, and this version reads up to {FORMAT}. Update Questloom");
            return Err(FileError::new(path, cause));
        }
        serde_json::from_slice(&bytes).in_file(&path)
    }
}

/// The two notations that a pack holds its data in. Both give the same content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Ron,
    Json,
}

impl Notation {
    /// Where a pack keeps the list of all documents of one kind.
    pub fn path_of(self, kind: Kind) -> String {
        let extension = if self == Self::Ron { "ron" } else { "json" };
        format!("{extension}/{}.{extension}", kind.folder())
    }
}

pub fn hash_of(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

#[derive(Clone, Debug)]
pub struct Pack {
    pub manifest: Manifest,
    pub content: Content,
}

impl Pack {
    /// Reads the pack in a folder, refusing one that is damaged or newer than this library.
    pub fn load(folder: &Path) -> Result<Self, FileError> {
        Self::load_from(folder, Notation::Json)
    }

    pub fn load_from(folder: &Path, notation: Notation) -> Result<Self, FileError> {
        let manifest = Manifest::load(folder)?;
        // Every path is made here, never taken from the manifest, so none can lead out of the folder.
        let read = |name: &str| {
            let path = folder.join(name);
            let bytes = fs::read(&path).in_file(&path)?;
            if manifest.files.get(name) != Some(&hash_of(&bytes)) {
                return Err(FileError::new(
                    path,
                    "the file was changed or damaged after export; export the pack again",
                ));
            }
            Ok(bytes)
        };
        let mut content = Content::default();
        for kind in Kind::ALL.iter().filter(|kind| kind.is_exported()) {
            let name = notation.path_of(*kind);
            let (path, bytes) = (folder.join(&name), read(&name)?);
            let documents: Vec<Document> = match notation {
                Notation::Ron => notation::read(&path, &bytes, FORMAT)?,
                Notation::Json => serde_json::from_slice(&bytes).in_file(&path)?,
            };
            for document in documents {
                for image in document.assets() {
                    if !content.assets.contains_key(&image) {
                        content.assets.insert(image, Arc::from(read(&image.path())?));
                    }
                }
                content.insert(document);
            }
        }
        Ok(Self { manifest, content })
    }
}
