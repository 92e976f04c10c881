//! A tileset's tiles in a scrolling grid, from which a block can be picked by dragging.

use super::pictures::fitted;
use super::{Quads, Workbench, theme};
use crate::base::{Area, Flips, Id, Point, Size};
use crate::content::{Painted, Stamp, TileRef, Tileset};
use crate::render::TilesetArt;
use egui::{Color32, Painter, Pos2, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use std::sync::Arc;

/// Smaller cells would be too many to draw and too small to hit.
const CELL_WIDTHS: std::ops::RangeInclusive<f32> = 14.0..=128.0;

pub struct Palette<'a> {
    pub name: &'a str,
    pub tileset: Id<Tileset>,
    /// Whether dragging picks a block. Otherwise the caller reads the pointer itself.
    pub picks: bool,
    pub animates: bool,
}

/// A palette as it was drawn this frame.
pub struct ShownPalette {
    pub art: Arc<TilesetArt>,
    pub response: Response,
    pub painter: Painter,
    /// The block that was picked this frame.
    pub picked: Option<Area>,
    /// The cells that are in view.
    pub visible: Option<Area>,
    cell_size: Vec2,
}

impl ShownPalette {
    pub fn rect_of(&self, cells: Area) -> Rect {
        let corner = |cell: Point| self.response.rect.min + vec2(cell.x as f32, cell.y as f32) * self.cell_size;
        Rect::from_min_max(corner(cells.origin), corner(cells.end()))
    }

    pub fn cell_at(&self, at: Pos2) -> Point {
        let cell = ((at - self.response.rect.min) / self.cell_size).floor();
        Point::new(cell.x as i32, cell.y as i32)
    }

    pub fn picked_tile(&self) -> Option<u32> {
        self.art.palette.get(&self.picked?.origin).copied()
    }

    /// The tiles that are in view, with their rectangles.
    pub fn visible_tiles(&self) -> impl Iterator<Item = (u32, Rect)> {
        let cells = self.visible.into_iter().flat_map(Area::points);
        cells.filter_map(|cell| Some((*self.art.palette.get(&cell)?, self.rect_of(Area::spanning(cell, cell)))))
    }

    pub fn outline(&self, cells: Area, colour: Color32) {
        self.painter.rect_stroke(self.rect_of(cells), 0.0, (3.0, theme::ART_SHADOW), StrokeKind::Inside);
        self.painter.rect_stroke(self.rect_of(cells), 0.0, (2.0, colour), StrokeKind::Inside);
    }
}

/// The stamp that a block of a palette makes.
pub fn stamp_of(tileset: Id<Tileset>, art: &TilesetArt, block: Area) -> Stamp {
    Stamp::from_fn(block.size, |cell| {
        art.palette.get(&(block.origin + cell)).map(|number| Painted::from(TileRef { tileset, number: *number }))
    })
}

impl<'a> Palette<'a> {
    pub fn new(name: &'a str, tileset: Id<Tileset>) -> Self {
        Self { name, tileset, picks: true, animates: false }
    }

    /// Shows it as wide as there is room for, until Ctrl and the wheel zoom it. Tiles that `is_marked` are outlined.
    pub fn fitted(self, ui: &mut Ui, bench: &mut Workbench, is_marked: impl Fn(u32) -> bool) -> Option<ShownPalette> {
        let content = bench.content();
        let (art, tileset) = (bench.pictures.art.tileset(&content, self.tileset)?, content.get(self.tileset)?);
        let area = Area::of(Size::square(1)).union(art.palette_area?);
        let tile = if tileset.sheet.is_some() { tileset.slicing.tile_size } else { Size::square(32) };

        let zoom_id = egui::Id::unique((self.name, self.tileset));
        let across = (ui.available_width() - 12.0) / area.size.width as f32;
        let usual = if across >= tile.width as f32 * 2.0 {
            (across.min(64.0) / tile.width as f32).floor().max(1.0) * tile.width as f32
        } else {
            across.floor()
        };
        let mut width = ui.data(|data| data.get_temp(zoom_id)).unwrap_or(usual.max(16.0));
        let wheel = ui.input(|input| input.zoom_delta());
        if wheel != 1.0 && ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            width = (width * wheel).clamp(*CELL_WIDTHS.start(), *CELL_WIDTHS.end());
            ui.data_mut(|data| data.insert_temp(zoom_id, width));
        }
        let width = width.round().min(*CELL_WIDTHS.end());
        let cell_size = vec2(width, (width * tile.height as f32 / tile.width as f32).round().clamp(8.0, 256.0));

        let size = vec2(area.size.width as f32, area.size.height as f32) * cell_size;
        let scroll =
            ScrollArea::both().id_salt(zoom_id).auto_shrink([false, true]).min_scrolled_height(size.y.min(140.0));
        // A bar that floated over the tiles would take the clicks meant for them.
        let usual_bars = std::mem::replace(&mut ui.spacing_mut().scroll, egui::style::ScrollStyle::solid());
        let shown = scroll.show(ui, |ui| {
            let (response, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, self.name));
            let mut shown = ShownPalette { art, response, painter, picked: None, visible: None, cell_size };
            shown.visible =
                Area::spanning(shown.cell_at(ui.clip_rect().min), shown.cell_at(ui.clip_rect().max)).intersection(area);
            self.draw(ui, bench, &shown);
            let is_marked = |cell: Point| shown.art.palette.get(&cell).is_some_and(|number| is_marked(*number));
            for cell in shown.visible.into_iter().flat_map(Area::points).filter(|cell| is_marked(*cell)) {
                let rect = shown.rect_of(Area::spanning(cell, cell)).shrink(1.0);
                for side in super::widgets::outer_sides(rect, |side| is_marked(cell + side)) {
                    shown.painter.line_segment(side, (4.0, theme::ART_SHADOW));
                    shown.painter.line_segment(side, (2.0, theme::DARK.accent));
                }
            }
            if self.picks {
                shown.picked = pick(ui, &shown, area);
            }
            shown
        });
        ui.spacing_mut().scroll = usual_bars;
        Some(shown.inner)
    }

    fn draw(&self, ui: &Ui, bench: &mut Workbench, shown: &ShownPalette) {
        let (tokens, pictures) = (theme::tokens(ui), &mut bench.pictures);
        let mut quads = Quads::new(&shown.painter).in_any_order(true);
        for (_, rect) in shown.visible_tiles() {
            let cell = shown.cell_at(rect.center());
            quads.add_plain(
                rect,
                if (cell.x + cell.y) % 2 == 0 { tokens.raised } else { tokens.hover.lerp_to_gamma(tokens.raised, 0.5) },
            );
        }
        for (number, rect) in shown.visible_tiles() {
            let moving = shown.art.showing(number, Point::ZERO, 0, pictures.time).filter(|_| self.animates);
            let Some((picture, until)) = moving.or(shown.art.tile(number).map(|tile| (&tile.picture, u64::MAX))) else {
                continue;
            };
            let fills = (picture.size.width as f32 / picture.size.height as f32 - rect.aspect_ratio()).abs() < 0.05;
            pictures.add(
                &mut quads,
                picture,
                if fills { rect } else { fitted(picture.size, rect) },
                Flips::default(),
                Color32::WHITE,
            );
            pictures.changes_at(until);
        }
    }
}

fn pick(ui: &Ui, shown: &ShownPalette, area: Area) -> Option<Area> {
    let (response, memory) = (&shown.response, shown.response.id.with("start"));
    let (at, is_pressed, is_released) = ui
        .input(|input| (input.pointer.latest_pos(), input.pointer.primary_pressed(), input.pointer.primary_released()));
    let here = shown.cell_at(at?);
    // The start is remembered as a cell, because the palette may scroll during the drag.
    let is_ours = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
    let start = if is_pressed { is_ours.then_some(here) } else { ui.data(|data| data.get_temp(memory)).flatten() };
    ui.data_mut(|data| data.insert_temp(memory, start.filter(|_| !is_released)));
    let block = Area::spanning(start.or(response.hovered().then_some(here))?, here).intersection(area)?;
    shown.outline(block, theme::OVER_ART.gamma_multiply(if start.is_some() { 1.0 } else { 0.5 }));
    (start.is_some() && is_released).then_some(block)
}
