//! Shaping a tile group: which cells it has, and the level that each shows.

use crate::base::{Area, Id, Point};
use crate::content::*;
use crate::edit::documents;
use crate::ui::board::Board;
use crate::ui::canvas::Camera;
use crate::ui::{ImagePurpose, Workbench, form, icons, pickers, theme, widgets};
use egui::Ui;

const HINT: &str = "Click an empty cell to add it. Double-click a cell to paint its level. Right-click removes it.";

#[derive(Default)]
pub struct TileGroupPanel {
    selected: Option<Point>,
}

impl TileGroupPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, camera: &mut Camera, id: Id<TileGroup>) {
        let content = bench.content();
        let Some(group) = content.get(id) else { return };
        let cells: Vec<_> = group.cells.iter().map(|cell| cell.at).collect();
        let usual = Area::spanning(Point::new(-2, -2), Point::new(2, 2));
        let area = Area::around(cells.iter().copied()).map_or(usual, |shape| shape.grown(1).union(usual));
        let cell_size = content.get(content.game().first_world).map_or(Level::USUAL_SIZE, |world| world.cell_size);
        let (board, tokens) = (Board::new(ui, bench, "Shape", camera, area, cell_size), theme::tokens(ui));
        bench.hint = HINT.into();
        for cell in &group.cells {
            board.level(ui, bench, cell.at, cell.level, 1.0);
            board.label(cell.at, &content.name_of(cell.level));
        }
        board.outline(&cells, tokens.blue);
        board.outline(self.selected.filter(|cell| cells.contains(cell)).as_slice(), tokens.strong);
        let pointer = board.rect_of(Point::ZERO).center_top() + egui::vec2(0.0, 26.0);
        widgets::paint_tag(&board.canvas.painter, pointer, &format!("{} Held here", icons::POINTER), theme::OVER_ART);

        let shown_at = |at: Point| group.cells.iter().find(|cell| cell.at == at).map(|cell| cell.level);
        let (hovered, response) = (board.hovered(), &board.canvas.response);
        if let Some(empty) =
            hovered.filter(|cell| shown_at(*cell).is_none()).or(cells.is_empty().then_some(Point::ZERO))
        {
            board.icon(empty, icons::ADD, tokens.accent);
        }
        if let Some(at) = board.pressed() {
            self.selected = Some(at);
            if shown_at(at).is_none() {
                let name = documents::free_name(&content, Kind::Level, group.name);
                let level = Id::from_raw(bench.create(Kind::Level, Some(&name)).id);
                bench.edit(id, "Add a cell", |_, group| group.cells.push(LevelCell { at, level }));
            }
        }
        if let Some(level) = hovered.and_then(shown_at).filter(|_| response.double_clicked()) {
            bench.open(level);
        }
        if let Some(at) = hovered
            .filter(|_| response.secondary_clicked())
            .or(self.selected.filter(|_| widgets::pressed(ui, bench, egui::Key::Delete)))
        {
            bench.edit(id, "Remove a cell", |_, group| group.cells.retain(|cell| cell.at != at));
        }
    }

    pub fn inspect(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<TileGroup>) {
        widgets::note(ui, HINT);
        bench.edit(id, "Change the tile group", |bench, group| {
            form::row(ui, "Card", "A picture for its card, instead of its levels", |ui| {
                pickers::picture(ui, bench, "card picture", ImagePurpose::Card(id), &mut group.card_picture)
            });
            form::row(ui, "On the map", "A picture to stretch over its cells", |ui| {
                pickers::picture(ui, bench, "map picture", ImagePurpose::OnMap(id), &mut group.map_picture)
            });
            let cell = group.cells.iter_mut().find(|cell| Some(cell.at) == self.selected)?;
            widgets::heading(ui, "This cell");
            form::row(ui, "Shows", "Any level of the project", |ui| {
                pickers::required(ui, bench, "Level", &mut cell.level)
            });
            widgets::button(ui, icons::BRUSH, "Paint it", "Open its level").clicked().then(|| bench.open(cell.level))
        });
    }
}
