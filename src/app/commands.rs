//! Everything that the menus, the shortcuts and the command palette can do.

use super::App;
use super::dialogs::{self, CommandPalette, Export, SaveAs};
use super::projects::Next;
use crate::content::{Game, Kind};
use crate::panels::Tab;
use crate::ui::{ImagePurpose, Request, icons, widgets};
use egui::{Context, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Debug)]
pub enum Command {
    Go(Next),
    Open,
    Save,
    SaveAs,
    AddImages,
    Export,
    Undo,
    Redo,
    Rename,
    Duplicate,
    Delete,
    Find,
    Replace,
    Create(Kind),
    Play,
    Restart,
    Table(Kind),
    ImportTable,
    ExportTable(Kind),
    Overview,
    Proof,
    WorldMap,
    CloseTab,
    SwitchTheme,
    Zoom(Option<f32>),
    ResetLayout,
}

pub struct Entry {
    pub menu: &'static str,
    pub icon: &'static str,
    pub label: String,
    pub shortcut: Option<KeyboardShortcut>,
    pub command: Command,
}

pub const MENUS: [&str; 5] = ["File", "Edit", "Create", "Game", "View"];

/// In the order of the menus.
pub fn entries() -> Vec<Entry> {
    let with = |modifiers: Modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
    let (ctrl, ctrl_shift) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
    #[rustfmt::skip]
    let fixed = [
        ("File", icons::ADD, "New project", with(ctrl, Key::N), Command::Go(Next::New)),
        ("File", icons::FOLDER, "Open a project…", with(ctrl, Key::O), Command::Open),
        ("File", icons::SAVE, "Save", with(ctrl, Key::S), Command::Save),
        ("File", icons::DUPLICATE, "Save as…", with(ctrl_shift, Key::S), Command::SaveAs),
        ("File", icons::ADD_IMAGE, "Add images…", with(ctrl, Key::I), Command::AddImages),
        ("File", icons::IMPORT, "Import a table…", None, Command::ImportTable),
        ("File", icons::UPLOAD, "Export the foods…", None, Command::ExportTable(Kind::Food)),
        ("File", icons::EXPORT, "Export a pack…", with(ctrl, Key::E), Command::Export),
        ("File", icons::HOME, "Close the project", None, Command::Go(Next::Welcome)),
        ("File", icons::CLOSE, "Quit", with(ctrl, Key::Q), Command::Go(Next::Quit)),
        ("Edit", icons::UNDO, "Undo", with(ctrl, Key::Z), Command::Undo),
        ("Edit", icons::REDO, "Redo", with(ctrl_shift, Key::Z), Command::Redo),
        ("Edit", icons::RENAME, "Rename", with(Modifiers::NONE, Key::F2), Command::Rename),
        ("Edit", icons::DUPLICATE, "Duplicate", with(ctrl, Key::D), Command::Duplicate),
        ("Edit", icons::DELETE, "Delete…", None, Command::Delete),
        ("Edit", icons::SEARCH, "Find anything…", with(ctrl, Key::K), Command::Find),
        ("Edit", icons::REPLACE, "Find and replace…", with(ctrl, Key::H), Command::Replace),
        ("Game", icons::PLAY, "Play", with(Modifiers::NONE, Key::F5), Command::Play),
        ("Game", icons::RESTART, "Play from the start", with(Modifiers::SHIFT, Key::F5), Command::Restart),
        ("Game", icons::PROOF, "Prove the quests", with(Modifiers::NONE, Key::F6), Command::Proof),
        ("View", icons::of_kind(Kind::World), "World map", None, Command::WorldMap),
        ("View", icons::of_kind(Kind::Food), "Food table", None, Command::Table(Kind::Food)),
        ("View", icons::of_kind(Kind::Item), "Item table", None, Command::Table(Kind::Item)),
        ("View", icons::ARRANGE, "Overview of the game", None, Command::Overview),
        ("View", icons::CLOSE, "Close the tab", with(ctrl, Key::W), Command::CloseTab),
        ("View", icons::SHOWN, "Switch dark and light", None, Command::SwitchTheme),
        ("View", icons::UP, "Larger interface", with(ctrl, Key::Plus), Command::Zoom(Some(0.1))),
        ("View", icons::DOWN, "Smaller interface", with(ctrl, Key::Minus), Command::Zoom(Some(-0.1))),
        ("View", icons::FIT, "Usual size", with(ctrl, Key::Num0), Command::Zoom(None)),
        ("View", icons::RELOAD, "Reset the layout", None, Command::ResetLayout),
    ];
    let fixed = fixed.into_iter().map(|(menu, icon, label, shortcut, command)| Entry {
        menu,
        icon,
        label: label.into(),
        shortcut,
        command,
    });
    let creation = |kind: &Kind| Entry {
        menu: "Create",
        icon: icons::of_kind(*kind),
        label: widgets::new_label(*kind),
        shortcut: None,
        command: Command::Create(*kind),
    };
    fixed.chain(Kind::ALL.iter().filter(|kind| kind.starts_blank()).map(creation)).collect()
}

/// Takes the shortcut that was pressed, before any text field can.
pub fn pressed(context: &Context) -> Option<Command> {
    if !context.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Key { pressed: true, .. })))
    {
        return None;
    }
    // egui zooms by itself, and a panel may have something of its own to duplicate.
    let entries = entries().into_iter().filter(|entry| !matches!(entry.command, Command::Zoom(_) | Command::Duplicate));
    let mut shortcuts: Vec<_> = entries.filter_map(|entry| Some((entry.shortcut?, entry.command))).collect();
    shortcuts.push((KeyboardShortcut::new(Modifiers::COMMAND, Key::Y), Command::Redo));
    // A shortcut also matches with Shift added, so those that need it go first.
    shortcuts.sort_by_key(|(shortcut, _)| !shortcut.modifiers.shift);
    shortcuts
        .into_iter()
        .find(|(shortcut, _)| context.input_mut(|input| input.consume_shortcut(shortcut)))
        .map(|(_, command)| command)
}

impl Command {
    pub fn is_possible(&self, editor: Option<&super::Editor>) -> bool {
        let bench = editor.map(|editor| &editor.bench);
        let selected = bench.and_then(|bench| bench.selection).map(|selected| selected.document);
        match self {
            Self::Go(Next::Welcome) => editor.is_some(),
            Self::Go(_) | Self::Open | Self::SwitchTheme | Self::Zoom(_) => true,
            Self::Undo => bench.is_some_and(|bench| bench.history.next_undo().is_some()),
            Self::Redo => bench.is_some_and(|bench| bench.history.next_redo().is_some()),
            Self::Rename => selected.is_some(),
            Self::Duplicate | Self::Delete => selected.is_some_and(|handle| handle != Game::ID.into()),
            _ => editor.is_some(),
        }
    }
}

impl App {
    pub(super) fn obey(&mut self, command: Command) {
        if !command.is_possible(self.editor.as_ref()) {
            return;
        }
        self.context.request_repaint();
        match command {
            Command::Go(next) => self.leave(next),
            Command::Open => dialogs::choose_project(self),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask(SaveAs::new(self, None)),
            Command::Export => self.ask(Export::new(self)),
            Command::Find => self.ask(CommandPalette::default()),
            Command::Replace => self.ask(dialogs::Replace::default()),
            Command::SwitchTheme => {
                self.preferences.is_light ^= true;
                self.remember();
            }
            Command::Zoom(change) => self
                .context
                .set_zoom_factor(change.map_or(1.0, |change| (self.context.zoom_factor() + change).clamp(0.5, 3.0))),
            other => self.obey_in_project(other),
        }
    }

    fn obey_in_project(&mut self, command: Command) {
        let Some(editor) = &mut self.editor else { return };
        let (content, selected) = (editor.bench.content(), editor.bench.selection.map(|selected| selected.document));
        let requests = &mut editor.bench.requests;
        match command {
            Command::AddImages => requests.push(Request::ChooseImages(ImagePurpose::NewTileset)),
            Command::Rename => requests.extend(selected.map(Request::Rename)),
            Command::Duplicate => requests.extend(selected.map(Request::Duplicate)),
            Command::Delete => requests.extend(selected.map(Request::Delete)),
            Command::Create(kind) => requests.push(Request::Create(kind)),
            Command::WorldMap => editor.bench.open(content.game().first_world),
            Command::Table(kind) => editor.dock.open(Tab::Table(kind)),
            Command::ImportTable => requests.push(Request::ImportTable(editor.dock.table_kind())),
            Command::ExportTable(kind) => requests.push(Request::ExportTable(kind)),
            Command::Overview => editor.dock.open(Tab::Overview),
            Command::Proof => requests.push(Request::ShowProof),
            Command::CloseTab => editor.dock.close_active(),
            Command::Play if editor.panels.play.state().is_some() => editor.dock.open(Tab::Play),
            Command::Play | Command::Restart => editor.play(&[]),
            Command::Undo | Command::Redo => {
                let (history, is_undo) = (&mut editor.bench.history, matches!(command, Command::Undo));
                let Some(action) = (if is_undo { history.undo() } else { history.redo() }) else { return };
                // Showing where it happened keeps an undo from going unseen.
                requests.extend(action.location.map(Request::Open));
                self.notices.tell(format!("{}: {}", if is_undo { "Undone" } else { "Redone" }, action.label));
            }
            Command::ResetLayout => {
                let generation = self.preferences.sizes.generation + 1;
                self.preferences.sizes = super::settings::Sizes { generation, ..Default::default() };
                editor.dock.gather();
            }
            _ => {}
        }
        // A field that kept the keyboard would take the keys meant for the game, or write back what was undone.
        self.context.memory_mut(egui::Memory::stop_text_input);
    }
}
