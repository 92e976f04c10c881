//! What a new version of a sheet does to its tiles, with a question for each that is unclear.

use super::{Answer, Dialog, Flow, buttons};
use crate::app::App;
use crate::base::{Id, Point};
use crate::content::*;
use crate::edit::documents;
use crate::formats::sheet::SheetFile;
use crate::formats::sheet_match::{Fate, SheetMatch};
use crate::ui::{Workbench, icons, theme, widgets};
use egui::{Sense, Ui, Vec2};
use rustc_hash::FxHashMap;

const ROW_HEIGHT: f32 = 40.0;

#[derive(Clone, Copy)]
enum Line {
    Old(u32, Fate),
    New(Point),
}

pub struct SheetChanges {
    id: Id<Tileset>,
    file: SheetFile,
    matched: SheetMatch,
    uses: FxHashMap<u32, usize>,
    summary: String,
    lines: Vec<Line>,
    /// The new sheet cut into tiles, only to draw them from.
    scratch: Content,
    new_tiles: std::collections::HashMap<Point, TileRef>,
}

impl SheetChanges {
    /// A sheet that was only retouched or added to comes in at once. Anything else is shown first.
    pub fn offer(app: &mut App, id: Id<Tileset>, file: SheetFile, matched: SheetMatch) {
        let Some(bench) = app.editor.as_mut().map(|editor| &mut editor.bench) else { return };
        let (content, uses) = (bench.content(), bench.current_survey().tile_uses(id));
        let Some((art, tileset)) = bench.pictures.art.tileset(&content, id).zip(file.tileset(matched.slicing).ok())
        else {
            return;
        };
        let stays_put = |number: u32, cell: Point| {
            content.tile(TileRef { tileset: id, number }).is_some_and(|tile| tile.source == Source::Cell(cell))
        };
        let is_harmless = matched
            .changes(&art, &uses)
            .all(|(number, fate)| matches!(fate, Fate::Repainted(cell) if stays_put(number, cell)));
        let mut lines: Vec<_> = matched
            .changes(&art, &uses)
            .map(|(number, fate)| Line::Old(number, fate))
            .chain(matched.added.iter().copied().map(Line::New))
            .collect();
        lines.sort_by_key(|line| match line {
            Line::Old(_, Fate::Unclear(_)) => 0,
            Line::Old(_, Fate::Missing) => 1,
            Line::Old(_, Fate::Repainted(_)) => 2,
            Line::New(_) => 3,
            Line::Old(..) => 4,
        });
        let (mut scratch, numbers) = (Content::default(), tileset.numbers_by_cell());
        file.copy_into(&mut scratch);
        let scratch_id = documents::add(&mut scratch, "", tileset);
        let new_tiles =
            numbers.into_iter().map(|(cell, number)| (cell, TileRef { tileset: scratch_id, number })).collect();
        let dialog = Self { summary: matched.summary(&art, &uses), id, file, matched, uses, lines, scratch, new_tiles };
        if is_harmless { dialog.apply(app) } else { app.ask(dialog) }
    }

    fn apply(&self, app: &mut App) {
        let Some(editor) = &mut app.editor else { return };
        let mut content = editor.bench.content();
        if let Err(cause) = self.matched.apply(&mut content, self.id, &self.file, &self.uses) {
            return app.complain("The sheet was not changed", cause);
        }
        app.notices.tell(format!("Reloaded {}: {}.", content.name_of(self.id), self.summary));
        editor.bench.history.edit("Reload a sheet", Some(self.id.into()), |current| *current = content);
        editor.sheets.note(self.id, &self.file);
    }

    fn line(&mut self, ui: &mut Ui, bench: &mut Workbench, line: Line) {
        let (content, tokens) = (bench.content(), theme::tokens(ui));
        let (number, cell, word, colour) = match line {
            Line::Old(number, Fate::Unclear(cell)) => (Some(number), Some(cell), "Unclear", tokens.warning),
            Line::Old(number, Fate::Repainted(cell)) => (Some(number), Some(cell), "Repainted", tokens.blue),
            Line::Old(number, Fate::Moved(cell)) => (Some(number), Some(cell), "Moved", tokens.weak),
            Line::Old(number, _) => (Some(number), None, "Missing", tokens.error),
            Line::New(cell) => (None, Some(cell), "New", tokens.good),
        };
        let old = number.map(|number| TileRef { tileset: self.id, number });
        for (source, tile, after) in [
            (&content, old, icons::CLOSED),
            (&self.scratch, cell.and_then(|cell| self.new_tiles.get(&cell).copied()), ""),
        ] {
            let (square, _) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT - 4.0), Sense::hover());
            ui.painter().rect_filled(square, theme::RADIUS, tokens.well);
            bench.pictures.tile(ui.painter(), source, tile, square);
            ui.weak(after);
        }
        ui.add_sized([80.0, ROW_HEIGHT - 4.0], egui::Label::new(egui::RichText::new(word).color(colour)));
        let Some(number) = number else { return };
        let place = old.and_then(|tile| content.tile(tile)).map(|tile| tile.source.label()).unwrap_or_default();
        ui.weak(
            self.uses.get(&number).map_or("not used".into(), |count| format!("used in {}", counted(*count, "place"))),
        )
        .on_hover_text(&place);
        if let Line::Old(_, Fate::Unclear(cell)) = line {
            let mut is_same = self.matched.fates.get(&number) == Some(&Fate::Repainted(cell));
            ui.checkbox(&mut is_same, "It is the same tile, redrawn").accessible_name(format!("{place} was redrawn"));
            self.matched.fates.insert(number, if is_same { Fate::Repainted(cell) } else { Fate::Unclear(cell) });
        }
    }
}

impl Dialog for SheetChanges {
    fn title(&self, app: &App) -> String {
        app.editor()
            .map(|editor| format!("The sheet of {} has changed", editor.bench.history.content().name_of(self.id)))
            .unwrap_or_default()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(bench) = app.editor.as_mut().map(|editor| &mut editor.bench) else { return Flow::Close };
        ui.label(format!("{}.", self.summary));
        widgets::note(
            ui,
            "Tiles keep their places in levels, their animations and their collision. One that is missing or unclear keeps its old picture wherever it is used.",
        );
        let height = (self.lines.len() as f32 * (ROW_HEIGHT + 6.0)).min(320.0);
        let list = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT - 4.0, self.lines.len(), |ui, rows| {
            rows.for_each(|index| _ = ui.horizontal(|ui| self.line(ui, bench, self.lines[index])))
        });
        match buttons(ui, "Use the new sheet", true, None) {
            None => return Flow::Stay,
            Some(Answer::Main) => self.apply(app),
            Some(_) => {}
        }
        Flow::Close
    }
}
