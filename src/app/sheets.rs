//! Bringing the artist's files in, and noticing when they change.

use super::App;
use super::dialogs::{SheetChanges, Slice};
use crate::base::Id;
use crate::base::notation::FileError;
use crate::content::*;
use crate::formats::{sheet::SheetFile, sheet_match::SheetMatch};
use crate::store::user::{Origin, SheetOrigins};
use crate::ui::{ImagePurpose, Job};
use notify::Watcher;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// An art program may save in several writes.
const SETTLING_TIME: std::time::Duration = std::time::Duration::from_millis(150);

const GONE: &str = "What it was meant for has been deleted.";

#[derive(Default)]
pub struct Sheets {
    pub origins: SheetOrigins,
    watched: BTreeSet<PathBuf>,
    watcher: Option<notify::RecommendedWatcher>,
    is_touched: Arc<AtomicBool>,
    reading: Job<Vec<(Id<Tileset>, SheetFile)>>,
}

/// What a file turned out to be.
enum Arrival {
    New(SheetFile, Slicing),
    Changed(Id<Tileset>, SheetFile, SheetMatch),
}

impl Sheets {
    pub fn note(&mut self, tileset: Id<Tileset>, file: &SheetFile) {
        self.origins.0.insert(tileset, Origin { file: file.path.clone(), seen: file.hash.clone() });
    }

    /// Folders are watched instead of files, because many programs save by replacing the file.
    fn watch(&mut self, context: &egui::Context) {
        let files: BTreeSet<_> = self.origins.0.values().map(|origin| origin.file.clone()).collect();
        if files == self.watched {
            return;
        }
        self.watched.clone_from(&files);
        let (context, is_touched) = (context.clone(), self.is_touched.clone());
        let notice = move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| files.iter().any(|file| file.file_name() == path.file_name());
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                is_touched.store(true, Ordering::Release);
                context.request_repaint();
            }
        };
        self.watcher = notify::recommended_watcher(notice).ok();
        for folder in self.watched.iter().filter_map(|file| file.parent()) {
            // A folder that is gone has nothing to reload.
            self.watcher.as_mut().map(|watcher| watcher.watch(folder, notify::RecursiveMode::NonRecursive));
        }
        // They may have changed while the editor was closed.
        self.is_touched.store(true, Ordering::Release);
    }
}

/// A file that is gone or half written is passed over: the project has its own copy.
fn changed_files(origins: SheetOrigins) -> Vec<(Id<Tileset>, SheetFile)> {
    std::thread::sleep(SETTLING_TIME);
    let changed = |(id, origin): (Id<Tileset>, Origin)| {
        Some((id, SheetFile::read(&origin.file).ok().filter(|file| file.hash != origin.seen)?))
    };
    origins.0.into_iter().filter_map(changed).collect()
}

fn identify(content: &Content, origins: &SheetOrigins, purpose: ImagePurpose, file: SheetFile) -> Arrival {
    let known = match purpose {
        ImagePurpose::NewSheet(id) => content
            .get(id)
            .filter(|tileset| tileset.sheet.is_some())
            .and_then(|tileset| Some((id, SheetMatch::new(content, id, &file, tileset.slicing).ok()?))),
        _ => SheetMatch::find(content, &file, origins, |slicing| slicing),
    };
    match known {
        Some((id, matched)) => Arrival::Changed(id, file, matched),
        None => {
            let slicing = file.suggested_slicing();
            Arrival::New(file, slicing)
        }
    }
}

impl App {
    pub(super) fn follow_sheets(&mut self) {
        let is_busy =
            !self.dialogs.is_empty() || !self.waits.is_empty() || self.context.input(|input| input.pointer.any_down());
        let Some(editor) = self.editor.as_mut().filter(|_| !is_busy) else { return };
        let (sheets, content) = (&mut editor.sheets, editor.bench.content());
        sheets.watch(&self.context);
        let changed = sheets.reading.finished().unwrap_or_default();
        changed.iter().for_each(|(id, file)| sheets.note(*id, file));
        if !sheets.reading.is_running() && sheets.is_touched.swap(false, Ordering::AcqRel) {
            let origins = sheets.origins.clone();
            sheets.reading = self.jobs.start(move || changed_files(origins));
        }
        for (id, file) in changed.into_iter().filter(|(id, file)| {
            content.get(*id).is_some_and(|tileset| {
                tileset.sheet.is_some() && (tileset.sheet != Some(file.sheet) || file.is_animated())
            })
        }) {
            self.take_in(move || Ok(vec![file]), ImagePurpose::NewSheet(id));
        }
    }

    pub(super) fn bring_in(&mut self, mut paths: Vec<PathBuf>, purpose: ImagePurpose) {
        paths.sort();
        let read = move || paths.par_iter().map(|path| SheetFile::read(path)).collect::<Result<Vec<_>, _>>();
        match purpose {
            ImagePurpose::NewTileset | ImagePurpose::NewSheet(_) => self.take_in(read, purpose),
            _ => self.wait_for("Reading the images", read, move |app, files| {
                let outcome = files.map_err(|error| error.to_string()).and_then(|files| app.use_whole(&files, purpose));
                outcome.unwrap_or_else(|cause| app.complain("Nothing was added", cause));
            }),
        }
    }

    pub(super) fn bring_sound(&mut self, path: PathBuf, cue: Id<Cue>) {
        self.wait_for(
            "Reading the sound",
            move || crate::formats::sound::read(&path),
            move |app, sound| match (sound, &mut app.editor) {
                (Ok((name, bytes)), Some(editor)) => {
                    editor.bench.history.edit("Add a sound", Some(cue.into()), |content| {
                        content.assets.insert(name, bytes);
                        content.get_mut(cue).into_iter().for_each(|cue| cue.sound = Some(name));
                    })
                }
                (Err(error), _) => app.complain("Nothing was added", error),
                (_, None) => {}
            },
        );
    }

    /// Takes sheets that are to be cut into tiles.
    fn take_in(
        &mut self,
        read: impl FnOnce() -> Result<Vec<SheetFile>, FileError> + Send + 'static,
        purpose: ImagePurpose,
    ) {
        let Some(editor) = &self.editor else { return };
        let (content, origins) = (editor.bench.content(), editor.sheets.origins.clone());
        let work = move || Ok(read()?.into_iter().map(|file| identify(&content, &origins, purpose, file)).collect());
        self.wait_for("Reading the images", work, move |app, arrivals: Result<Vec<_>, FileError>| {
            let mut new = Vec::new();
            for arrival in arrivals.map_err(|error| app.complain("Nothing was added", error)).unwrap_or_default() {
                match arrival {
                    Arrival::New(file, slicing) => new.push((file, slicing)),
                    Arrival::Changed(id, file, matched) => SheetChanges::offer(app, id, file, matched),
                }
            }
            let target = if let ImagePurpose::NewSheet(id) = purpose { Some(id) } else { None };
            Slice::of_files(new, target).into_iter().for_each(|dialog| app.ask(dialog));
        });
    }

    /// Takes images that are not cut up. All come in, or none.
    fn use_whole(&mut self, files: &[SheetFile], purpose: ImagePurpose) -> Result<(), String> {
        let Some(editor) = &mut self.editor else { return Ok(()) };
        let mut content = editor.bench.content();
        for file in files {
            if !matches!(purpose, ImagePurpose::Tiles(_)) {
                file.copy_into(&mut content);
            }
            match purpose {
                ImagePurpose::Layer(level, layer) => {
                    let layer = content.get_mut(level).and_then(|level| level.layer_mut(layer)).ok_or(GONE)?;
                    layer.content = LayerContent::Image(Some(file.sheet));
                }
                ImagePurpose::Tiles(id) => file
                    .add_as_tiles(&mut content, id)
                    .map_err(|cause| FileError::new(&file.path, cause).to_string())?,
                ImagePurpose::Card(group) => content.get_mut(group).ok_or(GONE)?.card_picture = Some(file.sheet),
                ImagePurpose::OnMap(group) => content.get_mut(group).ok_or(GONE)?.map_picture = Some(file.sheet),
                ImagePurpose::Cue(cue) => content.get_mut(cue).ok_or(GONE)?.picture = Some(file.sheet),
                ImagePurpose::NewTileset | ImagePurpose::NewSheet(_) => {}
            }
        }
        editor.bench.history.edit("Add images", editor.bench.selection, |current| *current = content);
        Ok(())
    }
}
