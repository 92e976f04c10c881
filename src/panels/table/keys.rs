//! The keyboard and the clipboard, as in a spreadsheet.

use super::TablePanel;
use super::cursor::{Cursor, Spot};
use crate::content::counted;
use crate::formats::{table_in, table_out};
use crate::table::{Edits, Entry, Grid, Holds};
use crate::ui::{Request, Workbench};
use egui::{Event, Key, Modifiers, Ui};

const PAGE: isize = 15;

impl TablePanel {
    pub(super) fn take_keys(&mut self, ui: &Ui, bench: &mut Workbench) {
        // Before the window takes it for Duplicate.
        if self.is_narrowed() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::D)) {
            self.fill_down(bench);
        }
        let mut typed = String::new();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.copy(ui, bench),
                Event::Cut => {
                    self.copy(ui, bench);
                    self.clear(bench);
                }
                Event::Paste(text) => self.paste(bench, text),
                Event::Text(text) => typed += &text,
                Event::Key { key, pressed: true, modifiers, .. } => self.take_key(ui, bench, key, modifiers),
                _ => {}
            }
        }
        if !typed.trim().is_empty() {
            self.start_typing(ui, bench, Some(typed));
        }
    }

    fn take_key(&mut self, ui: &Ui, bench: &mut Workbench, key: Key, modifiers: Modifiers) {
        let far = isize::MAX / 2;
        let stride = if modifiers.command { far } else { 1 };
        let (down, across) = match key {
            Key::ArrowUp => (-stride, 0),
            Key::ArrowDown => (stride, 0),
            Key::ArrowLeft => (0, -stride),
            Key::ArrowRight => (0, stride),
            Key::PageUp => (-PAGE, 0),
            Key::PageDown => (PAGE, 0),
            Key::Home => (if modifiers.command { -far } else { 0 }, -far),
            Key::End => (if modifiers.command { far } else { 0 }, far),
            Key::Tab => (0, if modifiers.shift { -1 } else { 1 }),
            Key::A if modifiers.command => {
                return self.cursor = Cursor { from: Spot::default(), to: self.last(), ..self.cursor };
            }
            Key::Escape => return self.cursor = Cursor::at(self.cursor.active),
            Key::Enter => return self.start_typing(ui, bench, None),
            Key::Delete | Key::Backspace => return self.clear(bench),
            _ => return,
        };
        // Or egui would move its own focus to a button with the same key.
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        match modifiers.shift && key != Key::Tab {
            true => self.select(bench, Cursor { to: self.cursor.to.moved(down, across), ..self.cursor }),
            false => self.select(bench, Cursor::at(self.cursor.active.moved(down, across))),
        }
        self.revealing = Some(self.cursor.to);
    }

    /// The whole table goes with its headings and ids, so that it can come back in any order.
    pub(super) fn copy(&self, ui: &Ui, bench: &Workbench) {
        let (content, schema) = (bench.history.content(), &self.listing.schema);
        let grid = if self.is_all_selected() {
            Grid::exported(content, schema, self.selected_rows())
        } else {
            let documents = self.selected_rows().iter().filter_map(|row| content.document(*row));
            Grid::of(documents.map(|document| {
                self.cursor
                    .columns()
                    .map(|column| Entry::from(schema.columns[column].holds.get(content, document)))
                    .collect()
            }))
        };
        ui.ctx().copy_text(table_out::copied(&grid));
    }

    fn is_all_selected(&self) -> bool {
        self.cursor.contains(Spot::default()) && self.cursor.contains(self.last())
    }

    fn paste(&mut self, bench: &mut Workbench, text: String) {
        let (content, schema) = (bench.content(), &self.listing.schema);
        let mut block = match table_in::pasted(&text) {
            Ok(block) => block,
            Err(cause) => return bench.notify(format!("Nothing was pasted: {cause}.")),
        };
        let has_headings = block.rows.len() > 1 && block.rows.iter().take(4).any(|row| schema.recognises(row) >= 2);
        if has_headings || self.listing.rows.is_empty() {
            return bench.requests.push(Request::PasteTable(schema.kind, text));
        }
        // One value goes into every selected cell.
        if let [row] = &block.rows[..]
            && let [only] = &row.entries[..]
        {
            block = Grid::of(self.cursor.rows().map(|_| self.cursor.columns().map(|_| only.clone()).collect()));
        }
        match Edits::pasted(
            &content,
            schema,
            &self.listing.rows[*self.cursor.rows().start()..],
            *self.cursor.columns().start(),
            &block,
        ) {
            Ok(edits) => {
                self.apply(bench, "Paste", &edits);
                bench.notify(format!("Changed {}.", counted(edits.cell_count(), "cell")));
            }
            Err(cause) => bench.notify(cause),
        }
    }

    pub(super) fn clear(&self, bench: &mut Workbench) {
        let columns = Vec::from_iter(self.cursor.columns());
        let edits =
            Edits::of(bench.history.content(), &self.listing.schema, self.selected_rows(), &columns, |holds, _| {
                holds.cleared()
            });
        self.apply(bench, "Clear cells", &edits);
    }

    /// Names and numbers tell rows apart, so they are left as they are.
    pub(super) fn fill_down(&self, bench: &mut Workbench) {
        let (content, columns) = (bench.content(), Vec::from_iter(self.cursor.columns()));
        let Some(top) = self.selected_rows().first().and_then(|row| content.document(*row)) else { return };
        let filled = |holds: &Holds, _: &_| holds.cleared().map(|_| holds.get(&content, top));
        self.apply(
            bench,
            "Fill down",
            &Edits::of(&content, &self.listing.schema, self.selected_rows(), &columns, filled),
        );
    }
}
