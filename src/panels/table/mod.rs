//! A kind of content as a spreadsheet.

mod cells;
mod cursor;
mod keys;
mod listing;
mod typing;

use crate::content::*;
use crate::table::{Bulk, Edits};
use crate::ui::{Request, Workbench, form, icons, theme, widgets};
use cursor::{Cursor, Spot};
use egui::Ui;
use listing::{Arrangement, Listing};

pub struct TablePanel {
    listing: Listing,
    arrangement: Arrangement,
    cursor: Cursor,
    typing: Option<typing::Typing>,
    bulk: String,
    /// The selected document that the cursor has gone to.
    followed: Option<Handle>,
    /// A cell to scroll into view.
    revealing: Option<Spot>,
    is_selecting: bool,
}

impl TablePanel {
    pub fn new(content: &Content, kind: Kind) -> Self {
        let (arrangement, cursor) = (Arrangement::default(), Cursor::at(Spot { row: 0, column: 1 }));
        let listing = Listing::new(content, kind, &arrangement);
        Self {
            listing,
            arrangement,
            cursor,
            typing: None,
            bulk: String::new(),
            followed: None,
            revealing: None,
            is_selecting: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let kind = self.listing.schema.kind;
        bench.hint = "Type to change a cell. Shift or a drag selects a block, which Ctrl+C, Ctrl+V and Ctrl+D (fill down) work on.".into();
        self.refresh(bench);
        if self.typing.is_none() && bench.has_keys {
            self.take_keys(ui, bench);
            self.refresh(bench);
        }
        if bench.history.content().of_kind(kind).next().is_none() {
            let text = "Add them one by one, or bring in a spreadsheet: drop its file here, or paste its cells with their headings.";
            return widgets::empty_state(ui, icons::of_kind(kind), &format!("No {} yet", kind.plural()), text, |ui| {
                let add = widgets::main_button(ui, icons::ADD, &format!("Add {}", with_article(kind.noun())));
                bench.requests.extend(add.clicked().then_some(Request::Create(kind)));
                let import = widgets::button(ui, icons::IMPORT, "Import a table", "CSV, TSV, XLSX, ODS or JSON");
                bench.requests.extend(import.clicked().then_some(Request::ImportTable(kind)));
            });
        }
        let bulk = widgets::toolbar(ui, |ui| self.toolbar(ui, bench));
        self.refresh(bench);
        let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 0));
        margin.show(ui, |ui| {
            egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| self.cells(ui, bench, bulk.as_ref()))
        });
    }

    fn refresh(&mut self, bench: &Workbench) {
        let (content, kind) = (bench.history.content(), self.listing.schema.kind);
        let selected = bench.selection.map(|selected| selected.document).filter(|handle| handle.kind == kind);
        let is_newly_selected = std::mem::replace(&mut self.followed, selected) != selected && selected.is_some();
        if is_newly_selected && !selected.is_some_and(|handle| self.listing.rows.contains(&handle)) {
            self.arrangement.filter.clear();
        }
        let is_stale = self.listing.arrangement != self.arrangement || !self.listing.follows(content);
        if is_stale {
            self.listing = Listing::new(content, kind, &self.arrangement);
            self.cursor = Cursor::at(self.cursor.active);
        }
        if is_stale || is_newly_selected && selected != self.active_row() {
            let row = self.listing.rows.iter().position(|row| Some(*row) == selected);
            self.revealing = row.filter(|_| is_newly_selected).map(|row| Spot { row, ..self.cursor.active });
            self.cursor = row.map_or(self.cursor, |row| Cursor::at(Spot { row, ..self.cursor.active }));
        }
        self.cursor = self.cursor.within(self.last());
    }

    fn last(&self) -> Spot {
        Spot { row: self.listing.rows.len(), column: self.listing.schema.columns.len() }.moved(-1, -1)
    }

    fn active_row(&self) -> Option<Handle> {
        self.listing.rows.get(self.cursor.active.row).copied()
    }

    fn selected_rows(&self) -> &[Handle] {
        self.listing.rows.get(self.cursor.rows()).unwrap_or_default()
    }

    /// Moves the cursor, and the inspector with it.
    fn select(&mut self, bench: &mut Workbench, cursor: Cursor) {
        self.cursor = cursor.within(self.last());
        self.followed = self.active_row();
        bench.selection = self.followed.map(Location::from).or(bench.selection);
    }

    fn apply(&self, bench: &mut Workbench, label: &str, edits: &Edits) {
        bench.history.edit(label, self.active_row().map(Location::from), |content| edits.apply(content));
    }

    /// Whether a bulk change is for the selected rows. Otherwise it is for all that the filter shows.
    fn is_narrowed(&self) -> bool {
        self.selected_rows().len() > 1
    }

    /// Returns the bulk change that is being typed.
    fn toolbar(&mut self, ui: &mut Ui, bench: &mut Workbench) -> Option<Bulk> {
        let kind = self.listing.schema.kind;
        let buttons = [
            (icons::ADD, format!("Add {}", with_article(kind.noun())), "One more row", Request::Create(kind)),
            (
                icons::IMPORT,
                "Import a table".into(),
                "CSV, TSV, XLSX, ODS or JSON. You see what changes first",
                Request::ImportTable(kind),
            ),
            (icons::UPLOAD, "Export the table".into(), "XLSX, CSV or TSV", Request::ExportTable(kind)),
        ];
        for (icon, name, tip, request) in buttons {
            bench.requests.extend(widgets::icon_toggle(ui, icon, &name, tip, false).clicked().then_some(request));
        }
        ui.allocate_ui(egui::vec2(170.0, 26.0), |ui| {
            form::search(ui, &format!("Filter {}", kind.plural()), &mut self.arrangement.filter)
                .on_hover_text("By name or tag, or by a number: fruit, thirst > 5")
        });
        let field = egui::TextEdit::singleline(&mut self.bulk)
            .hint_text("Change many: thirst -15%")
            .desired_width(170.0)
            .margin(egui::vec2(6.0, 4.0));
        let field = ui.add(field).accessible_name("Change many").on_hover_text(format!(
            "Such as {}. It is for the selected rows, or else for all that show",
            Bulk::EXAMPLES
        ));
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.bulk.clear();
        }
        let rows = if self.is_narrowed() { self.selected_rows() } else { &self.listing.rows };
        let count = counted(rows.len(), kind.noun());
        match (!self.bulk.trim().is_empty())
            .then(|| Bulk::parse(&self.listing.schema, &self.bulk, &Vec::from_iter(self.cursor.columns())))
        {
            None => _ = ui.weak(if self.is_narrowed() { format!("{count} selected") } else { count }),
            Some(Err(advice)) => {
                _ = ui.add(egui::Label::new(egui::RichText::new(advice).color(theme::tokens(ui).warning)).truncate())
            }
            Some(Ok(bulk)) => {
                let enters = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                if !(widgets::main_button(ui, icons::CHECK, &format!("Apply to {count}")).clicked() || enters) {
                    return Some(bulk);
                }
                let edits = bulk.edits(bench.history.content(), &self.listing.schema, rows);
                self.apply(bench, &capitalised(self.bulk.trim()), &edits);
                bench.notify(format!("Changed {}.", counted(edits.cell_count(), "cell")));
                self.bulk.clear();
            }
        }
        None
    }
}
