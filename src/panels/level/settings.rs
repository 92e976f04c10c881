//! A level's size, the shape of its cells, and its seed.

use crate::base::{Area, Id, Point, Size};
use crate::content::*;
use crate::edit::layers;
use crate::ui::{Workbench, form, icons, widgets};
use egui::Ui;

const ANCHORS: [&str; 9] =
    ["top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right"];
const LARGEST_TILE: i32 = 2048;

pub struct Settings {
    /// The size being typed. It erases tiles, so it waits for a button.
    wanted: Option<Size>,
    anchor: Point,
}

impl Default for Settings {
    fn default() -> Self {
        Self { wanted: None, anchor: Point::new(-1, -1) }
    }
}

impl Settings {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<Level>) {
        bench.edit(id, "Change the level", |_, level| {
            let mut size = self.wanted.unwrap_or(level.bounds.size);
            form::row(ui, "Size", "In cells, up to 16,384 a side", |ui| {
                form::size(ui, "Level", &mut size, Size::MAX_SIDE)
            });
            self.wanted = Some(size).filter(|size| *size != level.bounds.size);
            if let Some(size) = self.wanted {
                widgets::card(ui, |ui| self.resize(ui, level, size));
            }
            form::row(ui, "Cell size", "In pixels", |ui| form::size(ui, "Cell", &mut level.tile_size, LARGEST_TILE));
            let before = level.orientation;
            form::row(ui, "View", "Squares from above, or diamonds", |ui| {
                form::choice(ui, "View", &mut level.orientation)
            });
            if level.orientation != before && level.grids().all(|grid| grid.is_empty()) {
                let height = level.tile_size.height;
                level.tile_size.width = if before == Orientation::Isometric { height } else { height * 2 };
            }
            if widgets::button(
                ui,
                icons::DICE,
                "Re-roll animations",
                "Give each cell a new part in the random animation modes",
            )
            .clicked()
            {
                level.seed = fastrand::u32(..);
            }
        });
    }

    fn resize(&mut self, ui: &mut Ui, level: &mut Level, size: Size) {
        form::row(ui, "Anchor", "The part of the level that stays where it is", |ui| {
            egui::Grid::new("anchors").min_col_width(0.0).spacing([2.0, 2.0]).show(ui, |ui| {
                for (anchor, name) in Area::spanning(Point::new(-1, -1), Point::new(1, 1)).points().zip(ANCHORS) {
                    let icon = if anchor == self.anchor { icons::FINE } else { icons::ELLIPSE };
                    if widgets::icon_toggle(ui, icon, &format!("Keep the {name}"), "", anchor == self.anchor).clicked()
                    {
                        self.anchor = anchor;
                    }
                    if anchor.x == 1 {
                        ui.end_row();
                    }
                }
            });
        });
        if size.width < level.bounds.size.width || size.height < level.bounds.size.height {
            widgets::note(ui, "Tiles outside the new size are erased.");
        }
        ui.horizontal(|ui| {
            if widgets::main_button(ui, "", "Resize").clicked() {
                layers::resize(level, size, self.anchor);
                self.wanted = None;
            }
            self.wanted.take_if(|_| ui.button("Keep the size").clicked());
        });
    }
}
