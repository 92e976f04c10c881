//! Drawing tiles and documents' pictures, and waking the window only when one of them next changes.

use super::atlas::{Atlas, Quads};
use super::thumbnails::Thumbnails;
use super::{Jobs, icons, theme};
use crate::base::{Area, Flips, Id, Point, Size};
use crate::content::*;
use crate::render::{Art, Picture};
use egui::{Align2, Color32, FontId, Painter, Rect, Ui, Vec2, vec2};
use std::time::Duration;

pub struct Pictures {
    context: egui::Context,
    pub art: Art,
    pub(super) atlas: Atlas,
    thumbnails: Thumbnails,
    /// The animations' clock, in microseconds.
    pub time: u64,
    /// Whether tiles animate in the editors.
    pub animates: bool,
    next_change: u64,
}

/// The largest rectangle of this shape in the middle of `room`, at a whole magnification if it is enlarged.
pub fn fitted(size: Size, room: Rect) -> Rect {
    let size = vec2(size.width as f32, size.height as f32);
    let scale = (room.size() / size).min_elem();
    let size = size * if scale > 1.0 { scale.floor() } else { scale };
    Rect::from_min_size((room.center() - size / 2.0).round(), size)
}

impl Pictures {
    pub fn new(context: &egui::Context, jobs: &Jobs) -> Self {
        let (atlas, thumbnails) = (Atlas::new(context), Thumbnails::new(context, jobs));
        Self {
            context: context.clone(),
            art: Art::default(),
            atlas,
            thumbnails,
            time: 0,
            animates: true,
            next_change: u64::MAX,
        }
    }

    /// While `is_dragging`, thumbnails wait for the edit to end.
    pub fn begin_frame(&mut self, content: &Content, is_dragging: bool) {
        let now = Duration::try_from_secs_f64(self.context.input(|input| input.time)).unwrap_or_default();
        (self.time, self.next_change) = (if self.animates { microseconds(now) } else { 0 }, u64::MAX);
        self.atlas.trim();
        self.thumbnails.begin_frame(content, is_dragging);
    }

    pub fn end_frame(&mut self) {
        self.thumbnails.end_frame(&self.art);
        if self.animates && self.next_change != u64::MAX {
            // egui wakes a frame early, which here would draw the old picture once more.
            let early = Duration::from_secs_f32(self.context.input(|input| input.predicted_dt));
            self.context
                .request_repaint_after(Duration::from_micros(self.next_change.saturating_sub(self.time)) + early);
        }
    }

    /// Notes that something on screen changes at this time.
    pub fn changes_at(&mut self, time: u64) {
        self.next_change = self.next_change.min(time);
    }

    pub fn add(&mut self, quads: &mut Quads<'_>, picture: &Picture, rect: Rect, flips: Flips, tint: Color32) {
        quads.add(self.atlas.slot(picture), rect, flips, tint);
    }

    /// Draws a picture as large as fits.
    pub fn picture(&mut self, painter: &Painter, picture: &Picture, room: Rect) {
        self.add(&mut Quads::new(painter), picture, fitted(picture.size, room), Flips::default(), Color32::WHITE);
    }

    /// Stretches a whole image over a rectangle.
    pub fn sheet(&mut self, painter: &Painter, content: &Content, sheet: Sheet, rect: Rect) {
        let picture = self.art.whole_image(content, sheet.image, sheet.size);
        self.add(&mut Quads::new(painter), &picture, rect, Flips::default(), Color32::WHITE);
    }

    /// Draws a tile's own picture, which never moves. Returns whether the tile exists.
    pub fn tile(&mut self, painter: &Painter, content: &Content, tile: Option<TileRef>, room: Rect) -> bool {
        let tileset = tile.and_then(|tile| self.art.tileset(content, tile.tileset));
        let art = tile.zip(tileset.as_ref()).and_then(|(tile, tileset)| tileset.tile(tile.number));
        art.map(|art| self.picture(painter, &art.picture, room)).is_some()
    }

    pub fn stamp(&mut self, painter: &Painter, content: &Content, stamp: &Stamp, room: Rect) {
        // A corner of a very large stamp tells as much as all of it would at this size.
        let shown = Size::new(stamp.size.width.min(24), stamp.size.height.min(24));
        let side = (room.width() / shown.width as f32).min(room.height() / shown.height as f32).min(32.0);
        let corner = room.center() - vec2(shown.width as f32, shown.height as f32) * side / 2.0;
        let mut quads = Quads::new(painter);
        for (at, painted) in Area::of(shown).points().filter_map(|at| Some((at, stamp.get(at)?))) {
            let tileset = self.art.tileset(content, painted.tile.tileset);
            if let Some(tile) = tileset.as_ref().and_then(|tileset| tileset.tile(painted.tile.number)) {
                let rect = Rect::from_min_size(corner + vec2(at.x as f32, at.y as f32) * side, Vec2::splat(side));
                self.add(&mut quads, &tile.picture, rect, painted.flips, Color32::WHITE);
            }
        }
    }

    /// Stretches a level's thumbnail over a rectangle, once it is ready.
    pub fn level(&mut self, painter: &Painter, level: Id<Level>, rect: Rect, tint: Color32) {
        if let Some(texture) = self.thumbnails.of(level) {
            painter.image(texture, rect, Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)), tint);
        }
    }

    /// Draws some world cells, with their levels, as large as fits.
    pub fn cells(&mut self, ui: &Ui, content: &Content, cells: &[LevelCell], room: Rect) {
        let Some(extent) = Area::around(cells.iter().map(|cell| cell.at)) else { return };
        let level = cells.iter().find_map(|cell| content.get(cell.level));
        let shape = level.map_or(Level::USUAL_SIZE, |level| level.bounds.size);
        let shape = vec2(shape.width as f32, shape.height as f32);
        let columns_and_rows = vec2(extent.size.width as f32, extent.size.height as f32);
        let cell_size = shape * (room.size() / (shape * columns_and_rows)).min_elem();
        for cell in cells {
            let Point { x, y } = cell.at - extent.origin;
            let rect = Rect::from_min_size(
                room.center() + (vec2(x as f32, y as f32) - columns_and_rows / 2.0) * cell_size,
                cell_size,
            );
            ui.painter().rect_filled(rect.shrink(0.3), 1.0, theme::tokens(ui).weak.gamma_multiply(0.35));
            self.level(ui.painter(), cell.level, rect, Color32::WHITE);
        }
    }

    /// Draws whatever best stands for a document, or else its kind's icon.
    pub fn document(&mut self, ui: &Ui, content: &Content, handle: Handle, room: Rect) {
        let (painter, mut colour) = (ui.painter(), theme::tokens(ui).weak);
        let tile = match content.document(handle).map(|document| &document.body) {
            Some(Body::Level(_)) => {
                return self.cells(ui, content, &[LevelCell { at: Point::ZERO, level: Id::from_raw(handle.id) }], room);
            }
            Some(
                Body::TileGroup(TileGroup { card_picture: Some(picture), .. })
                | Body::Cue(Cue { picture: Some(picture), .. }),
            ) => {
                return self.sheet(painter, content, *picture, fitted(picture.size, room));
            }
            Some(Body::Cue(cue)) => cue.animation,
            Some(Body::TileGroup(group)) if !group.cells.is_empty() => {
                return self.cells(ui, content, &group.cells, room);
            }
            Some(Body::Stamp(stamp)) => return self.stamp(painter, content, stamp, room),
            Some(Body::Tileset(tileset)) => {
                tileset.tiles.get_min().map(|(number, _)| TileRef { tileset: Id::from_raw(handle.id), number: *number })
            }
            Some(Body::Character(character)) => character.sprite.or(character.portrait),
            Some(Body::Food(Food { item, .. }) | Body::Item(item)) => item.icon,
            Some(Body::ForagingSpot(ForagingSpot(harvest)) | Body::Prey(Prey(harvest))) => harvest.sprite,
            Some(Body::Recipe(recipe)) => recipe.makes.first().and_then(|made| made.item.get(content)?.icon),
            Some(Body::ObjectType(ObjectType { sprite, colour: own, .. })) => {
                colour = theme::colour(*own);
                *sprite
            }
            Some(Body::Stat(stat)) => {
                colour = theme::colour(stat.colour);
                None
            }
            _ => None,
        };
        if !self.tile(painter, content, tile, room) {
            painter.text(
                room.center(),
                Align2::CENTER_CENTER,
                icons::of_kind(handle.kind),
                FontId::proportional(room.height() * 0.75),
                colour,
            );
        }
    }
}
