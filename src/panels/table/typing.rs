//! Typing in a cell. What makes sense is in the project at once; anything else leaves the cell as it was.

use super::TablePanel;
use super::cursor::Cursor;
use crate::content::*;
use crate::table::{Datum, Edits, Entry, Holds};
use crate::ui::{Workbench, theme};
use egui::{Key, Rect, Ui};

pub struct Typing {
    row: Handle,
    holds: Holds,
    original: Datum,
    text: String,
    has_begun: bool,
}

impl Typing {
    fn datum(&self) -> Result<Datum, String> {
        match self.text.trim() {
            "" => self.holds.cleared().ok_or("it cannot be empty".into()),
            _ if self.text == self.original.to_string() => Ok(self.original.clone()),
            text => self.holds.read(&Entry::Text(text.into()), None),
        }
    }
}

impl TablePanel {
    /// With some text, that replaces what the cell holds.
    pub(super) fn start_typing(&mut self, ui: &Ui, bench: &Workbench, text: Option<String>) {
        let content = bench.history.content();
        let Some(document) = self.active_row().and_then(|row| content.document(row)) else { return };
        let holds = self.listing.schema.columns[self.cursor.active.column].holds.clone();
        let original = holds.get(content, document);
        self.typing = Some(Typing {
            row: document.handle(),
            text: text.unwrap_or_else(|| original.to_string()),
            holds,
            original,
            has_begun: false,
        });
        (self.cursor, self.revealing) = (Cursor::at(self.cursor.active), Some(self.cursor.active));
        // The field must not get the same keys again.
        ui.input_mut(|input| {
            input.events.retain(|event| !matches!(event, egui::Event::Text(_) | egui::Event::Key { .. }))
        });
    }

    fn put(&self, bench: &mut Workbench, typing: &Typing, datum: &Datum) {
        match self.listing.schema.position(&typing.holds) {
            _ if typing.holds == Holds::Name => bench.rename(typing.row, &datum.to_string()),
            Some(column) => {
                let edits =
                    Edits::of(bench.history.content(), &self.listing.schema, &[typing.row], &[column], |_, _| {
                        Some(datum.clone())
                    });
                self.apply(bench, "Change a cell", &edits);
            }
            None => {}
        }
    }

    /// Shows the field over the active cell, and keeps it open unless the designer is done.
    pub(super) fn type_in(&mut self, ui: &mut Ui, bench: &mut Workbench, rect: Rect, mut typing: Typing) {
        let (id, is_new) = (egui::Id::unique("cell being typed in"), !std::mem::replace(&mut typing.has_begun, true));
        if is_new {
            let (mut state, end) =
                (egui::text_edit::TextEditState::default(), egui::text::CCursor::new(typing.text.chars().count()));
            state.cursor.set_char_range(Some(egui::text::CCursorRange::one(end)));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let colour = typing.datum().map_or(theme::tokens(ui).error, |_| theme::tokens(ui).strong);
        let field = egui::TextEdit::singleline(&mut typing.text)
            .id(id)
            .lock_focus(true)
            .text_color(colour)
            .align(egui::Align2::LEFT_CENTER);
        let field = ui.put(rect, field).accessible_name("Cell being typed in");
        let (datum, pressed) = (typing.datum(), |key: Key| ui.input(|input| input.key_pressed(key)));
        if pressed(Key::Escape) {
            return self.put(bench, &typing, &typing.original);
        }
        if is_new || field.changed() {
            self.put(bench, &typing, datum.as_ref().unwrap_or(&typing.original));
        }
        let sign = if ui.input(|input| input.modifiers.shift) { -1 } else { 1 };
        let ways = [(Key::Enter, (sign, 0)), (Key::Tab, (0, sign)), (Key::ArrowUp, (-1, 0)), (Key::ArrowDown, (1, 0))];
        match (ways.into_iter().find(|(key, _)| pressed(*key)), datum) {
            (Some((_, (down, across))), Ok(_)) => {
                field.surrender_focus();
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                self.select(bench, Cursor::at(self.cursor.active.moved(down, across)));
                self.revealing = Some(self.cursor.active);
            }
            (None, Ok(_)) => self.typing = field.has_focus().then_some(typing),
            (None, Err(cause)) if field.has_focus() => (bench.hint, self.typing) = (capitalised(&cause), Some(typing)),
            (_, Err(cause)) => {
                field.surrender_focus();
                bench.notify(format!("The cell is as it was: {cause}."));
            }
        }
    }
}
