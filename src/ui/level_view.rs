//! Drawing a level in the window: tile by tile when near, and as ready-drawn squares when far.

use super::atlas::{LARGEST_SPRITE, Quads};
use super::canvas::Viewport;
use super::patches::Patches;
use super::{Pictures, Workbench, icons, theme};
use crate::base::{Flips, Position};
use crate::content::*;
use crate::render::{Bounds, LevelArt, Projection};
use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, Vec2};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};

/// The most tiles that are drawn one by one in a frame.
const MAX_QUADS: f64 = 28_000.0;

#[derive(Default)]
pub struct LevelView {
    patches: FxHashMap<Range<usize>, Patches>,
}

impl LevelView {
    pub fn is_far(art: &LevelArt, view: &Viewport) -> bool {
        let [width, height] = view.visible().intersection(art.extent()).map_or([0.0; 2], Bounds::size);
        let density = if art.projection.orientation == Orientation::Isometric { 2.0 } else { 1.0 };
        let cells = width * height * density / art.level.tile_size.count() as f64;
        let painted =
            art.visible_layers().filter(|(_, layer, _)| layer.grid().is_some_and(|grid| !grid.is_empty())).count();
        let mut sizes = art.level.layers.iter().filter_map(|layer| Some(layer.image()?.1)).chain([art.largest]);
        cells * painted as f64 > MAX_QUADS || sizes.any(|size| size.width.max(size.height) > LARGEST_SPRITE)
    }

    /// The view with a layer's parallax. Layers line up when the middle of the level is in the middle of the view.
    pub fn with_parallax(art: &LevelArt, view: &Viewport, look: Look) -> Viewport {
        let (centre, level) = (view.centre(), art.projection.bounds_of(art.level.bounds));
        let lag = |axis: usize, factor: f64| (centre[axis] - level.centre()[axis]) * (1.0 - factor);
        view.nested([lag(0, look.parallax.x.into()), lag(1, look.parallax.y.into())], 1.0)
    }

    /// The view in which a layer's own pixels are drawn.
    pub fn of_layer(art: &LevelArt, view: &Viewport, look: Look) -> Viewport {
        Self::with_parallax(art, view, look).nested([look.offset.x.into(), look.offset.y.into()], 1.0)
    }

    /// Draws the tile and image layers in a range of the level's.
    pub fn draw(
        &mut self,
        bench: &mut Workbench,
        painter: &Painter,
        view: &Viewport,
        art: &Arc<LevelArt>,
        range: Range<usize>,
    ) {
        let pictures = &mut bench.pictures;
        let layers: Vec<_> = art
            .visible_layers()
            .filter(|(index, layer, _)| range.contains(index) && layer.objects().is_none())
            .collect();
        if Self::is_far(art, view) {
            for run in layers.chunk_by(|a, b| a.2.parallax == b.2.parallax) {
                let (layers, view) = (run[0].0..run[run.len() - 1].0 + 1, Self::with_parallax(art, view, run[0].2));
                self.patches
                    .retain(|other, _| *other == layers || other.end <= layers.start || other.start >= layers.end);
                let next_change = self.patches.entry(layers.clone()).or_default().draw(
                    painter,
                    &bench.jobs,
                    &view,
                    art,
                    layers,
                    pictures.time,
                );
                pictures.changes_at(next_change);
            }
            return;
        }
        let never_overlap = art.largest == art.level.tile_size && art.projection.orientation == Orientation::Orthogonal;
        for (index, layer, look) in layers {
            let (view, tint) = (Self::of_layer(art, view, look), tint_of(look));
            let mut quads = Quads::new(painter).in_any_order(never_overlap);
            if let Some(picture) = art.image_of(index) {
                pictures.add(
                    &mut quads,
                    picture,
                    view.rect_of(Bounds::at([0.0; 2], picture.size)),
                    Flips::default(),
                    tint,
                );
            }
            if let Some(grid) = layer.grid() {
                let next_change = art.for_each_tile(grid, view.visible(), pictures.time, |shown| {
                    pictures.add(
                        &mut quads,
                        shown.picture,
                        view.rect_of(Bounds::at(shown.corner, shown.size)),
                        shown.flips,
                        tint,
                    );
                });
                pictures.changes_at(next_change);
            }
        }
    }
}

fn tint_of(look: Look) -> Color32 {
    let [red, green, blue, alpha] = look.multiplier();
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

/// How an object or the player is drawn: its sprite or, until it has one, a token with an icon.
#[derive(Clone, Copy, Debug)]
pub struct ObjectLook {
    pub sprite: Option<TileRef>,
    pub icon: &'static str,
    pub colour: Color32,
    pub mirrored: bool,
    pub tint: Color32,
}

impl ObjectLook {
    pub fn of(content: &Content, role: &Role) -> Self {
        let (icon, colour) = match role {
            Role::Start => (icons::WALK, theme::DARK.blue),
            Role::Character(id) => (
                icons::of_kind(Kind::Character),
                content.get(*id).map_or(theme::DARK.error, |own| theme::colour(own.colour)),
            ),
            Role::Pickup(pickup) => (icons::of_kind(crate::content::Handle::from(pickup.item).kind), theme::DARK.good),
            Role::Wild(wild) => (icons::of_kind(crate::content::Handle::from(*wild).kind), theme::DARK.good),
            Role::Fixture { duty: Duty::MapTable, .. } => (icons::MAP, theme::DARK.violet),
            Role::Fixture { duty: Duty::Bed { .. }, .. } => (icons::BED, theme::DARK.violet),
            Role::Fixture { duty: Duty::Door { .. }, .. } => (icons::DOOR, theme::DARK.violet),
            Role::Fixture { duty: Duty::Effects { .. }, .. } => (icons::TOUCH, theme::DARK.violet),
            Role::Custom { of, .. } => (
                icons::of_kind(Kind::ObjectType),
                content.get(*of).map_or(theme::DARK.error, |own| theme::colour(own.colour)),
            ),
        };
        Self { sprite: role.sprite(content), icon, colour, mirrored: false, tint: Color32::WHITE }
    }

    pub fn on_layer(self, look: Look) -> Self {
        Self { tint: tint_of(look), ..self }
    }

    /// Draws it at a place in a level, and returns where that is on screen.
    pub fn draw(
        self,
        pictures: &mut Pictures,
        quads: &mut Quads<'_>,
        content: &Content,
        view: &Viewport,
        projection: Projection,
        at: Position,
    ) -> Rect {
        let tileset = self.sprite.and_then(|sprite| pictures.art.tileset(content, sprite.tileset));
        // The cell is fixed, or a walking sprite in a random mode would re-roll at every step.
        let showing = self
            .sprite
            .zip(tileset.as_ref())
            .and_then(|(sprite, art)| art.showing(sprite.number, Default::default(), 0, pictures.time));
        if let Some((picture, until)) = showing {
            let rect = view.rect_of(Bounds::at(projection.sprite_corner(at, picture.size), picture.size));
            pictures.add(quads, picture, rect, Flips { horizontal: self.mirrored, ..Flips::default() }, self.tint);
            pictures.changes_at(until);
            return rect;
        }
        let side = (f64::from(projection.tile_size.height) * view.zoom) as f32;
        let rect =
            Rect::from_center_size(view.to_screen(projection.to_pixels([at.x.into(), at.y.into()])), Vec2::splat(side));
        self.token(quads.flush(), rect);
        rect
    }

    pub fn token(self, painter: &Painter, rect: Rect) {
        let (side, opacity) = (rect.height(), f32::from(self.tint.a()) / 255.0);
        painter.circle(
            rect.center(),
            side * 0.44,
            self.colour.gamma_multiply(opacity),
            Stroke::new(side * 0.05, theme::ART_SHADOW),
        );
        if side >= 12.0 {
            // Few sizes, because each is rasterised afresh.
            let size = ((side * 0.6).min(96.0) / 4.0).round() * 4.0;
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                self.icon,
                FontId::proportional(size),
                theme::DARK.on_colour,
            );
        }
    }
}
