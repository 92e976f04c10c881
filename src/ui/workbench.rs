//! What every panel works with: the project and its history, the selection, and a way to ask the window for things.

use super::{Job, Jobs, Pictures};
use crate::base::{Id, notation::FileError};
use crate::check::Survey;
use crate::content::*;
use crate::edit::story::Aim;
use crate::edit::{History, documents};
use std::sync::Arc;

/// A pause in typing this long, in seconds, ends an undo step.
const TYPING_PAUSE: f64 = 1.5;

/// What an image is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImagePurpose {
    NewTileset,
    NewSheet(Id<Tileset>),
    Tiles(Id<Tileset>),
    Layer(Id<Level>, Id<Layer>),
    Card(Id<TileGroup>),
    OnMap(Id<TileGroup>),
    Cue(Id<Cue>),
}

/// Something that a panel cannot do by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Open(Location),
    Create(Kind),
    Rename(Handle),
    Duplicate(Handle),
    Delete(Handle),
    ChooseImages(ImagePurpose),
    Reslice(Id<Tileset>),
    AddStarterArt,
    /// Goes to a level, ready to put these down.
    Place(Role),
    /// Goes to a level, with these tiles as the brush.
    PaintWith(Stamp),
    /// Goes to a level, where the next object clicked is taken for this.
    Aim(Aim),
    ChooseSound(Id<Cue>),
    ImportTable(Kind),
    /// Cells from the clipboard, with their headings.
    PasteTable(Kind, String),
    ExportTable(Kind),
    Watch(Id<Playthrough>),
    WatchRun(Playthrough),
    ShowProof,
    /// Plays a playthrough up to the first moment that differs from its recording.
    ShowDivergence(Id<Playthrough>),
    PlayFrom(crate::sim::Outset),
    /// Tells the designer something, briefly.
    Notice(String),
}

/// A field that is waiting for an object to be clicked in a level.
#[derive(Clone, Copy, Debug)]
pub struct ObjectPick {
    pub asker: egui::Id,
    pub answer: Option<Id<Object>>,
}

pub struct Workbench {
    pub history: History,
    /// The project as it is on disk, or as it began.
    pub saved: Content,
    pub unreadable: Vec<FileError>,
    /// It follows edits in the background, so it can be a moment old.
    pub survey: Arc<Survey>,
    pub prover: super::prover::Prover,
    pub pictures: Pictures,
    pub jobs: Jobs,
    /// What the inspector shows.
    pub selection: Option<Location>,
    pub requests: Vec<Request>,
    pub object_pick: Option<ObjectPick>,
    pub aim: Option<Aim>,
    /// What the status bar says about the current tool.
    pub hint: String,
    /// Whether the panel being drawn may take key presses: it is the active one, and nobody is typing.
    pub has_keys: bool,
    /// Whether a click now only closes a menu.
    pub menu_was_open: bool,
    next_survey: Job<Survey>,
    /// A survey with its playthroughs replayed, which takes longer and so must not hold up the next.
    replaying: Job<Survey>,
    focus: Option<egui::Id>,
    last_input: f64,
}

impl Workbench {
    pub fn new(jobs: &Jobs, context: &egui::Context, content: Content) -> Self {
        Self {
            history: History::new(content.clone()),
            saved: content,
            unreadable: Vec::new(),
            survey: Arc::default(),
            prover: Default::default(),
            pictures: Pictures::new(context, jobs),
            jobs: jobs.clone(),
            selection: None,
            requests: Vec::new(),
            object_pick: None,
            aim: None,
            hint: String::new(),
            has_keys: false,
            menu_was_open: false,
            next_survey: Job::default(),
            replaying: Job::default(),
            focus: None,
            last_input: 0.0,
        }
    }

    /// A snapshot, which stays as it is while edits are made.
    pub fn content(&self) -> Content {
        self.history.content().clone()
    }

    pub fn has_unsaved_work(&self) -> bool {
        *self.history.content() != self.saved
    }

    /// Lets `change` work on a copy of a document's data, and keeps the result if it differs. Forms are drawn
    /// inside this, which is all that they need for undo.
    pub fn edit<T: Data, R>(
        &mut self,
        id: Id<T>,
        label: &str,
        change: impl FnOnce(&mut Self, &mut T) -> R,
    ) -> Option<R> {
        let document = self.history.content().document(id)?.clone();
        let before = T::of(&document.body)?;
        let mut data = before.clone();
        let result = change(self, &mut data);
        if data != *before {
            let location = self.selection.filter(|selected| selected.document == id.into()).unwrap_or(id.into());
            self.history.edit(label, Some(location), |content| content.get_mut(id).map(|target| *target = data));
        }
        Some(result)
    }

    pub fn create(&mut self, kind: Kind, name: Option<&str>) -> Handle {
        self.history.edit(&format!("New {}", kind.noun()), None, |content| documents::create(content, kind, name))
    }

    pub fn rename(&mut self, handle: Handle, name: &str) {
        let is_new = self.saved.document(handle).is_none();
        self.history.edit("Rename", Some(handle.into()), |content| documents::rename(content, handle, name, is_new));
    }

    pub fn open(&mut self, location: impl Into<Location>) {
        self.requests.push(Request::Open(location.into()));
    }

    pub fn notify(&mut self, message: impl Into<String>) {
        self.requests.push(Request::Notice(message.into()));
    }

    /// The selected part, if it is in this document.
    pub fn selected_part(&self, document: impl Into<Handle>) -> Option<crate::base::RawId> {
        self.selection.filter(|selected| selected.document == document.into())?.part
    }

    /// A survey of the content as it is this moment.
    pub fn current_survey(&mut self) -> Arc<Survey> {
        if !self.survey.content.is_same_version(self.history.content()) {
            self.survey = Arc::new(self.survey.updated(self.history.content(), &self.unreadable));
            self.next_survey = Job::default();
        }
        self.survey.clone()
    }

    /// Decides where one undo step ends and the next begins.
    pub fn begin_frame(&mut self, context: &egui::Context) {
        let focus = context.memory(egui::Memory::focused);
        let (now, is_pressed, is_down, escapes, types) = context.input(|input| {
            let types =
                input.events.iter().any(|event| matches!(event, egui::Event::Text(_) | egui::Event::Key { .. }));
            (
                input.time,
                input.pointer.any_pressed(),
                input.pointer.any_down(),
                input.key_pressed(egui::Key::Escape),
                types,
            )
        });
        if is_down && escapes {
            self.history.cancel_gesture();
        } else if is_pressed || !is_down && (focus != self.focus || now - self.last_input > TYPING_PAUSE) {
            self.history.end_gesture();
        }
        if types || is_pressed {
            self.last_input = now;
        }
        (self.focus, self.menu_was_open) = (focus, egui::Popup::is_any_open(context));
        self.hint.clear();
        self.pictures.begin_frame(self.history.content(), is_down);
        if let Some(survey) =
            self.replaying.finished().filter(|replayed| replayed.content.is_same_version(&self.survey.content))
        {
            self.survey = Arc::new(survey);
        }
        if let Some(survey) = self.next_survey.finished() {
            self.survey = Arc::new(survey);
        }
    }

    pub fn end_frame(&mut self, context: &egui::Context) {
        let is_down = context.input(|input| input.pointer.any_down());
        if !is_down && !context.text_edit_focused() {
            self.history.end_gesture();
        }
        if !is_down && !self.next_survey.is_running() && !self.survey.content.is_same_version(self.history.content()) {
            let (earlier, content, unreadable) = (self.survey.clone(), self.content(), self.unreadable.clone());
            self.next_survey = self.jobs.start(move || earlier.updated(&content, &unreadable));
        }
        if !self.survey.is_replayed && !self.next_survey.is_running() && !self.replaying.is_running() && !is_down {
            let survey = self.survey.clone();
            self.replaying = self.jobs.start(move || survey.replayed());
        }
        let was = (self.prover.is_stale, self.prover.proof.is_some());
        let is_typing =
            context.text_edit_focused() && context.input(|input| input.time) - self.last_input < TYPING_PAUSE;
        self.prover.follow(&self.jobs, self.history.content(), is_down || is_typing);
        if is_typing && self.prover.is_stale {
            context.request_repaint_after_secs(TYPING_PAUSE as f32);
        }
        if was != (self.prover.is_stale, self.prover.proof.is_some()) {
            context.request_repaint();
        }
        self.pictures.end_frame();
    }
}
