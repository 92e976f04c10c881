//! The strip along the top: menus, undo, search, and the buttons to play and export.

use super::Editor;
use super::commands::{self, Command, MENUS};
use crate::ui::{icons, theme, widgets};
use egui::{Align, Button, Frame, Layout, Margin, MenuBar, Panel, Ui};

pub fn show(ui: &mut Ui, editor: Option<&Editor>) -> Option<Command> {
    let mut chosen = None;
    let frame = Frame::new().fill(theme::tokens(ui).panel).inner_margin(Margin::symmetric(8, 5));
    Panel::top("menu bar").frame(frame).show(ui, |ui| {
        let style = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            for name in MENUS {
                ui.menu_button(name, |ui| chosen = menu(ui, name, editor));
            }
            ui.set_style(style);
            chosen = editor.and_then(|editor| buttons(ui, editor)).or(chosen.take());
        });
    });
    chosen
}

fn menu(ui: &mut Ui, name: &str, editor: Option<&Editor>) -> Option<Command> {
    let is_clicked = |entry: &commands::Entry| {
        let shortcut = entry.shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        let button = Button::new(format!("{}  {}", entry.icon, entry.label)).shortcut_text(shortcut);
        ui.add_enabled(entry.command.is_possible(editor), button).accessible_name(&entry.label).clicked()
    };
    commands::entries()
        .into_iter()
        .filter(|entry| entry.menu == name)
        .filter(is_clicked)
        .last()
        .map(|entry| entry.command)
}

fn buttons(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let (history, mut chosen) = (&editor.bench.history, None);
    let mut offer = |response: egui::Response, command: Command| {
        if response.clicked() {
            chosen = Some(command);
        }
    };
    ui.separator();
    let steps = [
        (icons::UNDO, "Undo", "Ctrl+Z", history.next_undo(), Command::Undo),
        (icons::REDO, "Redo", "Ctrl+Shift+Z", history.next_redo(), Command::Redo),
    ];
    for (icon, verb, keys, action, command) in steps {
        let tip = format!("{}Shortcut: {keys}", action.map_or(String::new(), |action| format!("{}. ", action.label)));
        offer(
            ui.add_enabled_ui(action.is_some(), |ui| {
                widgets::icon_toggle(ui, icon, &format!("{verb} the last change"), &tip, false)
            })
            .inner,
            command,
        );
    }
    offer(
        widgets::icon_toggle(ui, icons::SAVE, "Save the project", "Shortcut: Ctrl+S", editor.bench.has_unsaved_work()),
        Command::Save,
    );
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        offer(
            widgets::main_button(ui, icons::PLAY, "Play")
                .accessible_name("Play the game")
                .on_hover_text("Shortcut: F5"),
            Command::Play,
        );
        offer(
            widgets::button(ui, icons::EXPORT, "Export", "Write a content pack for the game. Shortcut: Ctrl+E"),
            Command::Export,
        );
        let find = Button::new(egui::RichText::new(format!("{} Find anything", icons::SEARCH)).weak())
            .shortcut_text("Ctrl+K")
            .min_size(egui::vec2(220.0, 24.0));
        let find = ui.allocate_ui_with_layout(egui::vec2(220.0, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.add(find.fill(theme::tokens(ui).well))
        });
        offer(
            find.inner.accessible_name("Find anything").on_hover_text("Any command, content or line of text"),
            Command::Find,
        );
    });
    chosen
}
