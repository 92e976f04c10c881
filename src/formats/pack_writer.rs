//! Writing a content pack. The same content gives the same bytes, and a failed export leaves the last one whole.

use crate::base::notation::{self, FileError, InFile};
use crate::check::{Problem, Severity, Survey};
use crate::content::{Body, Content, Document, FORMAT, Kind, Layout};
use crate::pack::{MANIFEST, Manifest, Notation, hash_of};
use crate::store::{self, Transaction};
use rayon::prelude::*;
use std::{collections::BTreeMap, fs, path::Path};

#[derive(Clone, Debug, thiserror::Error)]
pub enum ExportError {
    #[error("nothing was exported, because the project has {}", crate::content::counted(.0.len(), "error"))]
    Errors(Vec<Problem>),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Exports the surveyed content to a folder that is new, empty or an earlier pack. Warnings do not stop it.
pub fn export(survey: &Survey, folder: &Path) -> Result<Manifest, ExportError> {
    let errors: Vec<_> =
        survey.problems.iter().filter(|problem| problem.severity == Severity::Error).cloned().collect();
    if !errors.is_empty() {
        return Err(ExportError::Errors(errors));
    }
    let mut files = files_of(&survey.content).in_file(folder)?;
    let hashes = files.iter().map(|(path, bytes)| (path.clone(), hash_of(bytes))).collect();
    let manifest =
        Manifest { format: FORMAT, name: survey.content.name_of(crate::content::Game::ID).into(), files: hashes };
    files.insert(MANIFEST.into(), serde_json::to_vec_pretty(&manifest).in_file(folder)?);

    fs::create_dir_all(folder).in_file(folder)?;
    store::finish_interrupted(folder)?;
    let earlier = earlier_files(folder)?;
    // Only what an earlier export wrote, and nobody has changed since, is ever removed.
    let is_stale = |path: &str, hash: &str| {
        !files.contains_key(path) && fs::read(folder.join(path)).is_ok_and(|bytes| hash_of(&bytes) == hash)
    };
    let removals = earlier.iter().filter(|(path, hash)| is_stale(path, hash)).map(|(path, _)| path.into()).collect();
    // Engines re-import whatever is touched, so a file that is already right is left alone.
    let changed = files.into_iter().filter(|(path, bytes)| fs::read(folder.join(path)).ok().as_ref() != Some(bytes));
    let changed: BTreeMap<std::path::PathBuf, _> = changed.map(|(path, bytes)| (path.into(), bytes)).collect();
    Transaction { writes: changed.keys().cloned().collect(), removals }.commit(folder, |path| Ok(&changed[path]))?;
    store::finish_interrupted(folder)?;
    Ok(manifest)
}

fn earlier_files(folder: &Path) -> Result<BTreeMap<String, String>, FileError> {
    let mut entries = fs::read_dir(folder).in_file(folder)?.flatten();
    if entries.all(|entry| entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Ok(BTreeMap::new());
    }
    let manifest = Manifest::load(folder).ok().map(|manifest| manifest.files);
    manifest.ok_or_else(|| {
        FileError::new(
            folder,
            "the folder holds other files, and no pack that this version can update; choose a new or empty one",
        )
    })
}

/// The document without what only the designer should see.
fn published(document: &Document) -> Document {
    let mut document = Document { note: String::new(), ..document.clone() };
    match &mut document.body {
        Body::Dialogue(dialogue) => dialogue.layout = Layout::default(),
        Body::Quest(quest) => quest.layout = Layout::default(),
        Body::Level(level) => level.layers.iter_mut().for_each(|layer| layer.locked = false),
        _ => {}
    }
    document
}

fn files_of(content: &Content) -> Result<BTreeMap<String, Vec<u8>>, Box<dyn std::error::Error + Send + Sync>> {
    let kinds = || Kind::ALL.iter().copied().filter(|kind| kind.is_exported());
    let lists: Vec<_> = kinds().flat_map(|kind| [(kind, Notation::Ron), (kind, Notation::Json)]).collect();
    let encode = |(kind, notation): (Kind, Notation)| {
        let documents: Vec<_> = content.in_key_order(kind).into_iter().map(|document| published(document)).collect();
        let bytes = match notation {
            Notation::Ron => notation::write(&documents, 4)?.into_bytes(),
            Notation::Json => serde_json::to_vec(&documents)?,
        };
        Ok((notation.path_of(kind), bytes))
    };
    let mut files = lists
        .into_par_iter()
        .map(encode)
        .collect::<Result<BTreeMap<_, _>, Box<dyn std::error::Error + Send + Sync>>>()?;
    for image in kinds().flat_map(|kind| content.of_kind(kind)).flat_map(|document| document.assets()) {
        files.extend(content.assets.get(&image).map(|bytes| (image.path(), bytes.to_vec())));
    }
    Ok(files)
}
