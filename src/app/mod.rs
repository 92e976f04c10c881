//! The window: the welcome screen, the editor around the panels, and the dialogs.

mod browser;
mod commands;
mod dialogs;
mod dock;
mod editor;
mod inspector;
mod menu_bar;
mod notices;
mod problems;
mod projects;
mod requests;
mod settings;
mod sheets;
mod waiting;
mod welcome;

pub use editor::Editor;

use crate::store::user::UserFolder;
use crate::ui::{Jobs, theme};
use dialogs::Dialog;
use egui::{Context, Ui, ViewportCommand};
use projects::Next;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

pub struct App {
    context: Context,
    jobs: Jobs,
    user: UserFolder,
    preferences: settings::Preferences,
    /// `None` on the welcome screen.
    editor: Option<Editor>,
    welcome: welcome::Welcome,
    /// The first is showing.
    dialogs: VecDeque<Box<dyn Dialog>>,
    waits: Vec<waiting::Wait>,
    notices: notices::Notices,
    title: String,
    is_quitting: bool,
}

/// Opens the window, and returns when it is closed.
pub fn run(project: Option<&Path>) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("questloom")
        .with_icon(icon)
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([900.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let start = |creation: &eframe::CreationContext<'_>| {
        Ok(Box::new(App::new(&creation.egui_ctx, UserFolder::usual(), project)) as _)
    };
    eframe::run_native("Questloom", options, Box::new(start)).map_err(|error| {
        format!("the window cannot open. It needs a display and a graphics driver; the commands in --help need neither.\n({error})")
    })
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        // Here and not in `ui`, which is skipped while the window is minimised.
        if context.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            self.leave(Next::Quit);
            if !self.is_quitting {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl App {
    pub fn new(context: &Context, user: UserFolder, project: Option<&Path>) -> Self {
        theme::install(context);
        let preferences: settings::Preferences = user.load();
        context.set_theme(preferences.theme());
        context.set_zoom_factor(preferences.zoom.filter(|zoom| (0.3..=4.0).contains(zoom)).unwrap_or(1.0));
        let mut app = Self {
            context: context.clone(),
            jobs: Jobs::new(context),
            user,
            preferences,
            editor: None,
            welcome: Default::default(),
            dialogs: VecDeque::new(),
            waits: Vec::new(),
            notices: Default::default(),
            title: String::new(),
            is_quitting: false,
        };
        project.into_iter().for_each(|project| app.open(project));
        app
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    pub fn editor_mut(&mut self) -> Option<&mut Editor> {
        self.editor.as_mut()
    }

    /// Whether no work is going on in the background.
    pub fn is_settled(&self) -> bool {
        self.jobs.are_idle() && !self.is_waiting()
    }

    /// Whether the designer has to wait for something, such as a project that is opening.
    pub fn is_waiting(&self) -> bool {
        !self.waits.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        context.set_theme(self.preferences.theme());
        self.finish_waits();
        let is_modal = !self.dialogs.is_empty() || !self.waits.is_empty();
        if let Some(editor) = &mut self.editor {
            editor.bench.begin_frame(&context);
        }
        if !is_modal {
            commands::pressed(&context).into_iter().for_each(|command| self.obey(command));
            self.take_dropped_files();
        }
        let mut command = menu_bar::show(ui, self.editor.as_ref());
        match &mut self.editor {
            Some(editor) => editor.show(ui, &mut self.preferences.sizes, is_modal),
            None => command = self.welcome.show(ui, &self.jobs, &self.preferences.recent).or(command),
        }
        command.into_iter().for_each(|command| self.obey(command));
        self.show_dialog();
        self.show_wait();
        self.serve_requests();
        self.follow_sheets();
        self.notices.show(&context);
        if let Some(editor) = &mut self.editor {
            editor.bench.end_frame(&context);
        }
        self.update_title();
    }

    /// A folder is a project to open. Images, sounds and tables come into the open one.
    fn take_dropped_files(&mut self) {
        let paths: Vec<PathBuf> =
            self.context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        match paths.iter().find(|path| path.is_dir() || path.ends_with(crate::store::GAME_FILE)) {
            Some(project) => self.open(project),
            None if paths.is_empty() => {}
            None if paths[0].extension().is_some_and(|ending| {
                crate::formats::sound::extensions().iter().any(|known| ending.eq_ignore_ascii_case(known))
            }) =>
            {
                match self.editor().and_then(|editor| editor.bench.selection?.document.typed()) {
                    Some(cue) => self.bring_sound(paths[0].clone(), cue),
                    None => {
                        self.notices.tell("A sound belongs to a cue. Create or select one, then drop the sound again.")
                    }
                }
            }
            None => {
                if self.editor.is_none() {
                    self.leave(Next::New);
                }
                let (tables, images): (Vec<_>, Vec<_>) =
                    paths.into_iter().partition(|path| crate::formats::table_in::is_table(path));
                let kind = self.editor().map_or(crate::content::Kind::Food, |editor| editor.dock.table_kind());
                tables
                    .into_iter()
                    .for_each(|file| self.ask(dialogs::TableImport::new(kind, dialogs::TableSource::File(file))));
                if !images.is_empty() {
                    self.bring_in(images, crate::ui::ImagePurpose::NewTileset);
                }
            }
        }
    }

    fn update_title(&mut self) {
        let project = self.editor.as_ref().map(|editor| {
            format!("{}{} – ", editor.name(), if editor.bench.has_unsaved_work() { " (unsaved)" } else { "" })
        });
        let title = format!("{}Questloom", project.unwrap_or_default());
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
