//! Questions that must be answered before work goes on. One shows at a time.

mod choosing;
mod command_palette;
mod delete;
mod export;
mod replace;
mod saving;
mod sheet_changes;
mod slice;
mod table_export;
mod table_import;

pub use choosing::{choose_images, choose_project, choose_sound, choose_table};
pub use command_palette::CommandPalette;
pub use delete::Delete;
pub use export::Export;
pub use replace::Replace;
pub use saving::{SaveAs, Unsaved};
pub use sheet_changes::SheetChanges;
pub use slice::Slice;
pub use table_export::TableExport;
pub use table_import::{TableImport, TableSource};

use super::App;
use crate::ui::{icons, theme, widgets};
use egui::{Align, Align2, Context, Frame, Key, Layout, Modal, Ui};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
}

pub trait Dialog {
    /// Empty for no heading.
    fn title(&self, app: &App) -> String;

    fn width(&self) -> f32 {
        460.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow;
}

pub fn frame(context: &Context) -> Frame {
    Frame::window(&context.global_style())
}

impl App {
    pub(super) fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push_back(Box::new(dialog));
        self.context.request_repaint();
    }

    pub(super) fn complain(&mut self, title: &str, cause: impl ToString) {
        self.ask(Message { title: title.into(), text: cause.to_string() });
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop_front() else { return };
        let (context, title) = (self.context.clone(), dialog.title(self));
        let (id, had_menu) = (egui::Id::unique(("dialog", &title)), egui::Popup::is_any_open(&context));
        // Held by its top, so that it stays still while its contents grow.
        let area = Modal::default_area(id)
            .anchor(Align2::CENTER_TOP, [0.0, ((context.content_rect().height() - 560.0) * 0.4).max(12.0)]);
        let modal = Modal::new(id).area(area).frame(frame(&context)).show(&context, |ui| {
            ui.set_width(dialog.width());
            if !title.is_empty() {
                ui.heading(egui::RichText::new(&title).strong());
                ui.add_space(4.0);
            }
            dialog.show(ui, self)
        });
        let is_dismissed = title.is_empty() && modal.backdrop_response.clicked()
            || !had_menu && context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
        if modal.inner == Flow::Stay && !is_dismissed {
            self.dialogs.push_front(dialog);
        } else {
            context.request_repaint();
        }
    }
}

/// What was pressed in a dialog's last row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    Main,
    Other,
    Cancel,
}

/// The main button, which Enter also presses, then perhaps another, and Cancel.
fn buttons(ui: &mut Ui, main: &str, is_possible: bool, other: Option<&str>) -> Option<Answer> {
    ui.add_space(10.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let enters = ui.input(|input| input.key_pressed(Key::Enter))
                && ui.memory(|memory| memory.focused().is_none())
                && !ui.is_sizing_pass();
            let main = ui.add_enabled_ui(is_possible, |ui| widgets::main_button(ui, "", main)).inner.clicked()
                || enters && is_possible;
            let other = other.is_some_and(|label| ui.button(label).clicked());
            let answers =
                [(main, Answer::Main), (other, Answer::Other), (ui.button("Cancel").clicked(), Answer::Cancel)];
            answers.into_iter().find(|(is_pressed, _)| *is_pressed).map(|(_, answer)| answer)
        },
    );
    row.inner
}

fn error(ui: &mut Ui, cause: impl std::fmt::Display) {
    ui.colored_label(
        theme::tokens(ui).error,
        format!("{} {}", icons::ERROR, crate::content::capitalised(&cause.to_string())),
    );
}

struct Message {
    title: String,
    text: String,
}

impl Dialog for Message {
    fn title(&self, _: &App) -> String {
        self.title.clone()
    }

    fn show(&mut self, ui: &mut Ui, _: &mut App) -> Flow {
        ui.add(egui::Label::new(&self.text).selectable(true));
        ui.add_space(10.0);
        let row = ui.with_layout(Layout::top_down(Align::Max), |ui| widgets::main_button(ui, "", "OK").clicked());
        if row.inner { Flow::Close } else { Flow::Stay }
    }
}
