//! Going from one project to another without losing work.

use super::dialogs::{SaveAs, Unsaved};
use super::settings::Recent;
use super::{App, Editor};
use crate::base::notation::FileError;
use crate::content::{Content, counted};
use crate::edit::documents;
use crate::store::{self, Store, samples::Sample};
use std::path::{Path, PathBuf};

/// Where the designer is going.
#[derive(Clone, Debug)]
pub enum Next {
    Quit,
    Welcome,
    New,
    Sample(&'static Sample),
    Open(PathBuf),
}

impl App {
    /// Goes on, after asking about any unsaved work.
    pub(super) fn leave(&mut self, next: Next) {
        if self.editor.as_ref().is_some_and(|editor| editor.bench.has_unsaved_work()) {
            self.dialogs.clear();
            self.ask(Unsaved(next));
        } else {
            self.go(next);
        }
    }

    pub(super) fn go(&mut self, next: Next) {
        self.remember();
        match next {
            Next::Quit => {
                self.is_quitting = true;
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Next::Welcome => self.editor = None,
            Next::New => self.edit(documents::new_project("My game")),
            Next::Sample(sample) => self.edit(sample.content()),
            Next::Open(path) => self.wait_for("Opening the project", move || store::open(&path), Self::opened),
        }
    }

    pub fn open(&mut self, project: &Path) {
        self.leave(Next::Open(project.into()));
    }

    /// Starts on content that has no folder yet.
    pub fn edit(&mut self, content: Content) {
        self.editor = Some(Editor::new(&self.context, &self.jobs, content));
    }

    fn opened(&mut self, result: Result<Store, FileError>) {
        let store = match result {
            Ok(store) => store,
            Err(error) => return self.complain("The project did not open", error),
        };
        if let count @ 1.. = store.unreadable().len() {
            self.notices
                .tell(format!("{} could not be read, and will be left alone. See Problems.", counted(count, "file")));
        }
        self.editor = Some(Editor::open(&self.context, &self.jobs, store, &self.user));
        self.remember();
    }

    /// Saves, asking where if the project has no folder yet, and then goes on to `next`.
    pub(super) fn save(&mut self, next: Option<Next>) {
        let Some(editor) = &mut self.editor else { return };
        let Some(store) = &mut editor.store else {
            let dialog = SaveAs::new(self, next);
            return self.ask(dialog);
        };
        match store.save(editor.bench.history.content()) {
            Ok(()) => self.saved(next),
            Err(error) => self.complain(
                "The project was not saved",
                format!("{error}.\n\nYour work is still here. Save as puts it in another folder."),
            ),
        }
    }

    pub(super) fn save_as(&mut self, folder: &Path, name: &str, next: Option<Next>) -> Result<(), FileError> {
        let Some(editor) = &mut self.editor else { return Ok(()) };
        let mut content = editor.bench.content();
        documents::name_game(&mut content, name);
        editor.store = Some(Store::create(folder, &content)?);
        editor.bench.history.edit("Rename", None, |current| *current = content);
        // The files that did not open stayed behind, and so did their problems.
        (editor.bench.unreadable, editor.bench.survey, editor.export_folder) = Default::default();
        self.saved(next);
        Ok(())
    }

    fn saved(&mut self, next: Option<Next>) {
        let Some(Editor { bench, store: Some(store), sheets, .. }) = &mut self.editor else { return };
        bench.history.end_gesture();
        bench.saved = bench.content();
        self.user.of_project(store.folder()).store(&sheets.origins);
        self.notices.tell(format!("Saved in {}", store.folder().display()));
        self.remember();
        next.into_iter().for_each(|next| self.go(next));
    }

    /// Stores the preferences, and where the designer is in the project.
    pub(super) fn remember(&mut self) {
        if let Some((editor, store)) = self.editor.as_ref().and_then(|editor| Some((editor, editor.store.as_ref()?))) {
            self.user.of_project(store.folder()).store(&editor.workspace());
            self.preferences.note_recent(Recent {
                name: store.saved().name_of(crate::content::Game::ID).into(),
                folder: store.folder().into(),
            });
        }
        self.preferences.zoom = Some(self.context.zoom_factor());
        self.user.store(&self.preferences);
    }
}
