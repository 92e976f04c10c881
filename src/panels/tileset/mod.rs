//! The tileset editor: which tiles are solid, how they move, and how they join as terrain.

mod animation;
mod terrains;
mod tile_form;

use crate::base::{Area, Id, RawId, Size};
use crate::content::*;
use crate::ui::palette::{Palette, ShownPalette, stamp_of};
use crate::ui::{ImagePurpose, Request, Workbench, form, icons, theme, widgets};
use egui::{Align2, FontId, Frame, Ui};

options! {
    Mode {
        Tiles = "Tiles and animation",
        Collision = "Collision",
        Terrains = "Terrains",
    }
}

#[derive(Default)]
pub struct TilesetPanel {
    mode: Mode,
    /// The selected tiles, row by row.
    selected: Vec<u32>,
    animation: animation::AnimationEditor,
    terrains: terrains::TerrainEditor,
    /// Whether a drag over the tiles makes them solid, and where it last was.
    stroke: (bool, crate::base::Point),
}

/// The part of the palette that some tiles take up.
fn block_of(art: &crate::render::TilesetArt, tiles: &[u32]) -> Option<Area> {
    let tiles: rustc_hash::FxHashSet<_> = tiles.iter().collect();
    Area::around(art.palette.iter().filter(|(_, number)| tiles.contains(number)).map(|(cell, _)| *cell))
}

impl TilesetPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<Tileset>) {
        let content = bench.content();
        let Some(tileset) = content.get(id) else { return };
        if let Some(number) =
            bench.selected_part(id).map(|part| part.0 as u32).filter(|number| self.selected.first() != Some(number))
        {
            (self.selected, self.mode) = (vec![number], Mode::Tiles);
        }
        self.selected.retain(|number| tileset.tiles.contains_key(number));
        widgets::toolbar(ui, |ui| self.toolbar(ui, bench, tileset));
        if tileset.tiles.is_empty() {
            let text = "Cut a sheet into tiles, or add separate images of any size.";
            return widgets::empty_state(ui, icons::of_kind(Kind::Tileset), "No tiles yet", text, |ui| {
                if widgets::main_button(ui, icons::ADD_IMAGE, "Choose a sheet").clicked() {
                    bench.requests.push(Request::ChooseImages(ImagePurpose::NewSheet(id)));
                }
            });
        }
        if self.mode == Mode::Tiles {
            widgets::tray(ui, |ui| self.animation.show(ui, bench, id, &self.selected));
        }
        let palette = Palette { picks: self.mode == Mode::Tiles, ..Palette::new("Tiles of the tileset", id) };
        let marked: rustc_hash::FxHashSet<_> = self.selected.iter().filter(|_| self.mode == Mode::Tiles).collect();
        let shown = Frame::new().fill(theme::tokens(ui).well).inner_margin(10).show(ui, |ui| {
            ui.take_available_space();
            palette.fitted(ui, bench, |number| marked.contains(&number))
        });
        let Some(shown) = shown.inner else { return };
        match self.mode {
            Mode::Tiles => self.select(ui, bench, tileset, &shown),
            Mode::Collision => self.mark_solid(ui, bench, tileset, &shown),
            Mode::Terrains => self.terrains.mark(ui, bench, tileset, &shown),
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, bench: &mut Workbench, tileset: View<'_, Tileset>) {
        form::tabs(ui, &mut self.mode);
        ui.separator();
        let requests = [
            (
                icons::SLICE,
                "Slice again",
                "Change the tile size, margin, spacing or colour key",
                Request::Reslice(tileset.id),
            ),
            (
                icons::RELOAD,
                "Use a new sheet",
                "Tiles are matched by picture, so levels stay as they are",
                Request::ChooseImages(ImagePurpose::NewSheet(tileset.id)),
            ),
            (
                icons::ADD_IMAGE,
                "Add separate images",
                "Each becomes a tile of its own size",
                Request::ChooseImages(ImagePurpose::Tiles(tileset.id)),
            ),
        ];
        for (icon, name, tip, request) in requests.into_iter().skip(if tileset.sheet.is_some() { 0 } else { 2 }) {
            bench.requests.extend(widgets::icon_toggle(ui, icon, name, tip, false).clicked().then_some(request));
        }
        let paint = ui.add_enabled_ui(!self.selected.is_empty(), |ui| {
            widgets::button(ui, icons::BRUSH, "Paint", "Go to a level with the selected tiles as the brush")
        });
        if paint.inner.clicked()
            && let Some(art) = bench.pictures.art.tileset(&bench.content(), tileset.id)
        {
            bench.requests.extend(
                block_of(&art, &self.selected).map(|block| Request::PaintWith(stamp_of(tileset.id, &art, block))),
            );
        }
    }

    fn select(&mut self, ui: &Ui, bench: &mut Workbench, tileset: View<'_, Tileset>, shown: &ShownPalette) {
        bench.hint = "Click a tile, or drag over several. Shift adds. Ctrl and the wheel zoom.".into();
        for (number, rect) in shown.visible_tiles().filter(|(_, rect)| rect.width() >= 24.0) {
            let Some(tile) = tileset.tiles.get(&number) else { continue };
            let badges = [
                (tile.animation.is_some(), icons::PLAY, Align2::RIGHT_BOTTOM),
                (tile.solid, icons::BLOCK, Align2::LEFT_BOTTOM),
            ];
            for (_, icon, corner) in badges.into_iter().filter(|(is_shown, ..)| *is_shown) {
                let badge = corner.align_size_within_rect(egui::Vec2::splat(12.0), rect.shrink(1.0));
                shown.painter.circle_filled(badge.center(), 6.0, theme::ART_SHADOW);
                shown.painter.text(
                    badge.center(),
                    Align2::CENTER_CENTER,
                    icon,
                    FontId::proportional(10.0),
                    theme::OVER_ART,
                );
            }
        }
        let Some(block) = shown.picked else { return };
        let picked: Vec<_> = block.points().filter_map(|cell| shown.art.palette.get(&cell).copied()).collect();
        if self.animation.takes_frames {
            return animation::add_frames(bench, tileset.id, &self.selected, &picked);
        }
        if ui.input(|input| input.modifiers.shift) {
            self.selected.retain(|number| !picked.contains(number));
        } else {
            self.selected.clear();
        }
        self.selected.extend(picked);
        self.announce(bench, tileset.id);
    }

    fn announce(&self, bench: &mut Workbench, id: Id<Tileset>) {
        bench.selection =
            Some(Location { document: id.into(), part: self.selected.first().map(|number| RawId((*number).into())) });
    }

    fn mark_solid(&mut self, ui: &Ui, bench: &mut Workbench, tileset: View<'_, Tileset>, shown: &ShownPalette) {
        bench.hint = "Click or drag over tiles to make them block the player, or to open them again.".into();
        let is_solid = |number: &u32| tileset.tiles.get(number).is_some_and(|tile| tile.solid);
        for (_, rect) in shown.visible_tiles().filter(|(number, _)| is_solid(number)) {
            shown.painter.rect_filled(rect.shrink(1.0), 2.0, theme::DARK.error.gamma_multiply(0.6));
            let size = FontId::proportional((rect.height() / 8.0).round().clamp(2.0, 6.0) * 4.0);
            shown.painter.text(rect.center(), Align2::CENTER_CENTER, icons::BLOCK, size, theme::OVER_ART);
        }
        let Some(cell) = shown.response.interact_pointer_pos().map(|at| shown.cell_at(at)) else { return };
        if ui.input(|input| input.pointer.any_pressed()) {
            self.stroke = (!shown.art.palette.get(&cell).is_some_and(is_solid), cell);
        }
        shown.outline(Area::new(cell, Size::square(1)), theme::OVER_ART);
        let passed = crate::edit::shapes::line(std::mem::replace(&mut self.stroke.1, cell), cell)
            .filter_map(|cell| shown.art.palette.get(&cell));
        bench.edit(tileset.id, "Mark solid tiles", |_, tileset| {
            passed.for_each(|number| {
                tileset.tiles.get_mut(number).into_iter().for_each(|tile| tile.solid = self.stroke.0)
            })
        });
    }

    pub fn inspect(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<Tileset>) {
        let content = bench.content();
        let Some(tileset) = content.get(id) else { return };
        let cut = tileset.sheet.map_or(String::new(), |_| format!(" of {}", tileset.slicing.words()));
        widgets::note(ui, format!("{}{cut}", counted(tileset.tiles.len(), "tile")));
        match self.mode {
            Mode::Terrains => _ = bench.edit(id, "Change terrains", |_, tileset| self.terrains.form(ui, tileset)),
            _ => tile_form::show(ui, bench, id, &self.selected),
        }
    }
}
