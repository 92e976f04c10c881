//! Choosing files and folders with the system's own dialog or, where there is none, by typing a path.

use super::{Answer, Dialog, Flow, buttons};
use crate::app::App;
use crate::formats::sheet::EXTENSIONS;
use crate::ui::{ImagePurpose, Job, Jobs, form, icons, widgets};
use egui::Ui;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A system without a file dialog answers like Cancel, only sooner than any person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);
const NO_DIALOG: &str = "This system offers no file dialog.";

enum Chosen {
    Paths(Vec<PathBuf>),
    Cancelled,
    NoDialog,
}

fn ask_system(show: impl FnOnce(rfd::FileDialog) -> Option<Vec<PathBuf>>) -> Chosen {
    let start = Instant::now();
    match show(rfd::FileDialog::new()) {
        Some(paths) => Chosen::Paths(paths),
        None if start.elapsed() < QUICKEST_CANCEL => Chosen::NoDialog,
        None => Chosen::Cancelled,
    }
}

/// What to do with the paths, once there are some.
#[derive(Clone, Copy)]
enum Wanted {
    Project,
    Images(ImagePurpose),
    Table(crate::content::Kind),
    Sound(crate::base::Id<crate::content::Cue>),
}

impl Wanted {
    fn title(self) -> &'static str {
        match self {
            Self::Project => "Choose a project's folder",
            Self::Images(_) => "Choose an image",
            Self::Sound(_) => "Choose a sound",
            Self::Table(_) => "Choose a table",
        }
    }

    fn choose(self, app: &mut App) {
        let show = move |dialog: rfd::FileDialog| match (self, dialog.set_title(self.title())) {
            (Self::Project, dialog) => Some(vec![dialog.pick_folder()?]),
            (Self::Images(ImagePurpose::NewTileset | ImagePurpose::Tiles(_)), dialog) => {
                dialog.add_filter("Images", EXTENSIONS).pick_files()
            }
            (Self::Sound(_), dialog) => {
                Some(vec![dialog.add_filter("Sounds", &crate::formats::sound::extensions()).pick_file()?])
            }
            (Self::Table(_), dialog) => {
                Some(vec![dialog.add_filter("Tables", crate::formats::table_in::EXTENSIONS).pick_file()?])
            }
            (Self::Images(_), dialog) => Some(vec![dialog.add_filter("Images", EXTENSIONS).pick_file()?]),
        };
        app.wait_for(
            self.title(),
            move || ask_system(show),
            move |app, chosen| match chosen {
                Chosen::Paths(paths) => self.take(app, paths),
                Chosen::NoDialog => app.ask(TypedPath { wanted: self, text: String::new() }),
                Chosen::Cancelled => {}
            },
        );
    }

    fn take(self, app: &mut App, mut paths: Vec<PathBuf>) {
        match self {
            Self::Project => paths.pop().into_iter().for_each(|folder| app.open(&folder)),
            Self::Sound(cue) => paths.pop().into_iter().for_each(|file| app.bring_sound(file, cue)),
            Self::Table(kind) => paths
                .pop()
                .into_iter()
                .for_each(|file| app.ask(super::TableImport::new(kind, super::TableSource::File(file)))),
            Self::Images(purpose) => app.bring_in(paths, purpose),
        }
    }
}

pub fn choose_project(app: &mut App) {
    Wanted::Project.choose(app);
}

pub fn choose_images(app: &mut App, purpose: ImagePurpose) {
    Wanted::Images(purpose).choose(app);
}

pub fn choose_sound(app: &mut App, cue: crate::base::Id<crate::content::Cue>) {
    Wanted::Sound(cue).choose(app);
}

pub fn choose_table(app: &mut App, kind: crate::content::Kind) {
    Wanted::Table(kind).choose(app);
}

struct TypedPath {
    wanted: Wanted,
    text: String,
}

impl Dialog for TypedPath {
    fn title(&self, _: &App) -> String {
        self.wanted.title().into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        widgets::note(ui, format!("{NO_DIALOG} Type the path, or cancel and drop it on the window."));
        let field = form::line(ui, "Path", &mut self.text);
        if self.text.is_empty() {
            field.request_focus();
        }
        match buttons(ui, "Open", !self.text.trim().is_empty(), None) {
            None => return Flow::Stay,
            Some(Answer::Main) => self.wanted.take(app, vec![self.text.trim().into()]),
            Some(_) => {}
        }
        Flow::Close
    }
}

/// A folder's path, with a button to browse for it.
pub struct FolderField {
    text: String,
    browsing: Job<Chosen>,
    has_no_dialog: bool,
}

impl FolderField {
    pub fn new(folder: PathBuf) -> Self {
        Self { text: folder.display().to_string(), browsing: Job::default(), has_no_dialog: false }
    }

    pub fn path(&self) -> PathBuf {
        self.text.trim().into()
    }

    pub fn show(&mut self, ui: &mut Ui, jobs: &Jobs, label: &str) {
        match self.browsing.finished() {
            Some(Chosen::Paths(paths)) => self.text = paths.iter().map(|path| path.display().to_string()).collect(),
            Some(Chosen::NoDialog) => self.has_no_dialog = true,
            _ => {}
        }
        form::row(ui, label, "", |ui| {
            ui.allocate_ui(egui::vec2(ui.available_width() - 96.0, 24.0), |ui| form::line(ui, label, &mut self.text));
            if widgets::button(ui, icons::FOLDER, "Browse", "Choose the folder").clicked()
                && !self.browsing.is_running()
            {
                let start = self.path();
                self.browsing =
                    jobs.start(|| ask_system(|dialog| Some(vec![dialog.set_directory(start).pick_folder()?])));
            }
        });
        if self.has_no_dialog {
            widgets::note(ui, format!("{NO_DIALOG} Type the path instead."));
        }
    }
}

/// Where new folders are suggested: beside the project last worked on, or else among the designer's documents.
pub fn usual_folder(app: &App) -> PathBuf {
    let beside = app.preferences.recent.first().and_then(|recent| recent.folder.parent()).map(PathBuf::from);
    let documents = || {
        directories::UserDirs::new()
            .map(|folders| folders.document_dir().unwrap_or(folders.home_dir()).join("Questloom"))
    };
    beside.or_else(documents).unwrap_or_default()
}
