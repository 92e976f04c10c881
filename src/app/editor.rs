//! An open project, and the arrangement of the window around it.

use super::settings::{Sizes, Workspace};
use super::{browser::Browser, dock::Dock, inspector::Inspector, problems::Drawer, sheets::Sheets};
use crate::base::Id;
use crate::content::*;
use crate::panels::{Panels, Tab};
use crate::store::{Store, user::UserFolder};
use crate::ui::{Jobs, Request, Workbench, theme};
use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};
use std::path::PathBuf;

pub struct Editor {
    pub bench: Workbench,
    pub panels: Panels,
    /// `None` until the project is first saved.
    pub(super) store: Option<Store>,
    pub(super) dock: Dock,
    pub(super) sheets: Sheets,
    pub(super) inspector: Inspector,
    pub(super) export_folder: Option<PathBuf>,
    browser: Browser,
    drawer: Drawer,
    last_level: Option<Id<Level>>,
}

impl Editor {
    pub(super) fn new(context: &Context, jobs: &Jobs, content: Content) -> Self {
        let mut editor = Self {
            bench: Workbench::new(jobs, context, content),
            panels: Panels::default(),
            store: None,
            dock: Dock::default(),
            sheets: Sheets::default(),
            inspector: Inspector::default(),
            export_folder: None,
            browser: Browser::default(),
            drawer: Drawer::default(),
            last_level: None,
        };
        editor.go_to_level();
        editor
    }

    /// Opens a project where the designer left it.
    pub(super) fn open(context: &Context, jobs: &Jobs, store: Store, user: &UserFolder) -> Self {
        let (mut editor, own) = (Self::new(context, jobs, store.saved().clone()), user.of_project(store.folder()));
        let workspace: Workspace = own.load();
        if let Some(tabs) = workspace.tabs {
            (editor.dock, editor.bench.selection) = (Dock::restore(tabs, workspace.active), workspace.selection);
        }
        (editor.panels.cameras, editor.export_folder) = (workspace.cameras, workspace.export_folder);
        editor.sheets.origins = own.load();
        editor.bench.unreadable = store.unreadable().into();
        editor.drawer.is_open = !store.unreadable().is_empty();
        Self { store: Some(store), ..editor }
    }

    pub(super) fn workspace(&self) -> Workspace {
        Workspace {
            tabs: Some(self.dock.tree.clone()),
            active: self.dock.active,
            selection: self.bench.selection,
            cameras: self.panels.cameras.clone(),
            export_folder: self.export_folder.clone(),
        }
    }

    pub fn name(&self) -> std::borrow::Cow<'_, str> {
        self.bench.history.content().name_of(Game::ID)
    }

    pub(super) fn go_to(&mut self, location: Location) {
        if self.bench.history.content().document(location.document).is_some() {
            self.bench.selection = Some(location);
            Tab::of(location.document).into_iter().for_each(|tab| self.dock.open(tab));
        }
    }

    /// Goes to the level that was last worked on, or else to home.
    pub(super) fn go_to_level(&mut self) {
        let content = self.bench.content();
        let home =
            content.get(content.game().first_world).and_then(|world| world.data.home.first()).map(|cell| cell.level);
        let known = self.last_level.into_iter().chain(home).find_map(|level| content.document(level));
        known
            .or_else(|| content.in_key_order(Kind::Level).first().copied())
            .into_iter()
            .for_each(|level| self.go_to(level.handle().into()));
    }

    /// Starts a game in which some inputs have already been carried out.
    pub(super) fn play(&mut self, done: &[Input]) {
        self.panels.play.start(self.bench.history.content(), done);
        self.dock.open(Tab::Play);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, sizes: &mut Sizes, is_modal: bool) {
        let Self { bench, panels, .. } = self;
        bench.selection.take_if(|selected| bench.history.content().document(selected.document).is_none());
        self.last_level = bench.selection.and_then(|selected| selected.document.typed()).or(self.last_level);
        let has_keys = !is_modal && !ui.ctx().text_edit_focused() && !bench.menu_was_open;
        let frame = Frame::new().fill(theme::tokens(ui).panel);

        let status = Panel::bottom("status")
            .frame(frame.inner_margin(Margin::symmetric(8, 2)))
            .show(ui, |ui| self.drawer.switches(ui, bench));
        let left = Panel::left(("browser", sizes.generation))
            .default_size(sizes.browser)
            .size_range(150.0..=420.0)
            .frame(frame.inner_margin(8));
        sizes.browser = left.show(ui, |ui| self.browser.show(ui, bench)).response.rect.width();
        let right = Panel::right(("inspector", sizes.generation))
            .default_size(sizes.inspector)
            .size_range(280.0..=640.0)
            .frame(frame.inner_margin(10));
        sizes.inspector = right.show(ui, |ui| self.inspector.show(ui, bench, panels)).response.rect.width();
        if self.drawer.is_open {
            let below = Panel::bottom(("drawer", sizes.generation))
                .resizable(true)
                .default_size(sizes.drawer)
                .size_range(60.0..=500.0)
                .frame(frame.inner_margin(6));
            sizes.drawer = below.show(ui, |ui| self.drawer.show(ui, bench, panels)).response.rect.height();
        }
        CentralPanel::no_frame().frame(frame).show(ui, |ui| self.dock.show(ui, bench, panels, has_keys));

        // The hint comes from the panels, so it is written last.
        crate::ui::widgets::paint_line(ui, status.inner, &bench.hint, 12.5, theme::tokens(ui).weak);
        if has_keys && ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::D)) {
            bench.requests.extend(
                bench
                    .selection
                    .filter(|selected| selected.part.is_none())
                    .map(|selected| Request::Duplicate(selected.document)),
            );
        }
    }
}
