//! The game's camera: where it looks, and how it turns the ground.

use crate::base::{Area, Point, Position};
use crate::content::*;
use crate::render::Projection;
use crate::sim::Scene;
use crate::ui::canvas::Viewport;
use egui::{Painter, Pos2, Rect, Shape, Ui, Vec2, emath::Rot2, layers::ShapeIdx, vec2};

/// About this many tiles are in view, whatever the shape of the tab.
const TILES_IN_VIEW: f64 = 17.0 * 13.0;
/// How much the isometric camera flattens the ground.
const TILT: Vec2 = vec2(1.0, 0.58);

/// The isometric camera, on its way from one angle to the next.
#[derive(Default)]
pub struct Turning {
    pub turns: i32,
    /// In degrees, and the time at which it was there.
    now: Option<(f32, f64)>,
}

impl Turning {
    pub fn angle(&self) -> Option<f32> {
        self.now.map(|(angle, _)| angle)
    }

    /// Eases towards the current angle, the shorter way round.
    pub fn ease(&mut self, ui: &Ui, camera: &GameCamera) {
        let (time, target) = (ui.input(|input| input.time), camera.angle(self.turns).map(|angle| angle as f32));
        self.now = target.map(|target| {
            let (angle, before) = self.now.unwrap_or((target, time));
            let left =
                ((target - angle + 180.0).rem_euclid(360.0) - 180.0) * (-10.0 * (time - before).min(0.04) as f32).exp();
            (left.abs() > 0.1).then(|| ui.ctx().request_repaint());
            (target - if left.abs() > 0.1 { left } else { 0.0 }, time)
        });
    }
}

#[derive(Clone, Copy)]
pub struct Lens {
    /// The ground before it is turned. Its rectangle holds all that can come into view.
    pub flat: Viewport,
    /// That of the level that the player is in, which the whole world is drawn with.
    pub projection: Projection,
    turn: Option<Rot2>,
}

fn projection(scene: &Scene<'_>) -> Projection {
    let level = scene.site_of(scene.state.position.cell()).and_then(|site| scene.content.get(site.level));
    level.map_or_else(|| Projection::of(&Level::default()), |level| Projection::of(&level))
}

/// Turns a direction on the screen into one in the world.
pub fn steered(scene: &Scene<'_>, angle: Option<f32>, keys: Point) -> Point {
    let is_diamond = projection(scene).orientation == Orientation::Isometric;
    GameCamera::steer(if is_diamond { 45.0 } else { angle.unwrap_or(0.0) }, keys)
}

impl Lens {
    /// Follows the player, without showing more than it must of what lies outside the world.
    pub fn new(ui: &Ui, scene: &Scene<'_>, screen: Rect, angle: Option<f32>) -> Self {
        let (projection, room, scale) = (
            projection(scene),
            [f64::from(screen.width()), f64::from(screen.height())],
            f64::from(ui.pixels_per_point()),
        );
        let zoom = (room[0] * room[1] / (projection.tile_size.count() as f64 * TILES_IN_VIEW)).sqrt().max(0.01);
        let zoom = if zoom * scale >= 1.0 { (zoom * scale).round() / scale } else { zoom };
        let mut centre = projection.to_pixels([scene.state.position.x.into(), scene.state.position.y.into()]);
        if scene.content.game().camera.viewpoint == Viewpoint::Side {
            centre[1] -= room[1] / zoom / 6.0;
        }
        // A level that is painted as diamonds has only its own angle.
        let turn = angle
            .filter(|_| projection.orientation == Orientation::Orthogonal)
            .map(|angle| Rot2::from_angle(angle.to_radians()));
        let cells = scene.sites.keys().map(|cell| Area::new(cell.times(scene.cell_size), scene.cell_size));
        if let Some(world) =
            cells.reduce(Area::union).map(|tiles| projection.bounds_of(tiles)).filter(|_| turn.is_none())
        {
            for axis in 0..2 {
                let half = (room[axis] / zoom).min(world.size()[axis]) / 2.0;
                centre[axis] = centre[axis].max(world.min[axis] + half).min(world.max[axis] - half);
            }
        }
        let rect = turn
            .map_or(screen, |_| Rect::from_center_size(screen.center(), Vec2::splat((screen.size() / TILT).length())));
        Self { flat: Viewport::new(rect, centre, zoom, ui.pixels_per_point()), projection, turn }
    }

    pub fn is_turned(&self) -> bool {
        self.turn.is_some()
    }

    fn turned(&self, flat: Pos2) -> Pos2 {
        self.turn.map_or(flat, |turn| self.flat.rect.center() + turn * (flat - self.flat.rect.center()) * TILT)
    }

    fn unturned(&self, at: Position) -> Pos2 {
        self.flat.to_screen(self.projection.to_pixels([at.x.into(), at.y.into()]))
    }

    pub fn screen(&self, at: Position) -> Pos2 {
        self.turned(self.unturned(at))
    }

    pub fn tile_at(&self, at: Pos2) -> Point {
        let middle = self.flat.rect.center();
        self.projection
            .cell_at(self.flat.to_canvas(self.turn.map_or(at, |turn| middle + turn.inverse() * ((at - middle) / TILT))))
    }

    /// The view in which to draw a sprite so that it stands upright on its place.
    pub fn upright(&self, at: Position) -> Viewport {
        let shift = self.screen(at) - self.unturned(at);
        let lift = if self.is_turned() { f64::from(self.projection.tile_size.height) * 0.35 } else { 0.0 };
        self.flat.nested([f64::from(shift.x) / self.flat.zoom, f64::from(shift.y) / self.flat.zoom - lift], 1.0)
    }

    /// Turns whatever `draw` paints as meshes.
    pub fn on_the_ground(&self, painter: &Painter, draw: impl FnOnce()) {
        let first = painter.add(Shape::Noop).0;
        draw();
        painter.ctx().graphics_mut(|graphics| {
            let shapes = graphics.entry(painter.layer_id());
            for index in (first..shapes.next_idx().0).filter(|_| self.is_turned()) {
                shapes.mutate_shape(ShapeIdx(index), |clipped| {
                    if let Shape::Mesh(mesh) = &mut clipped.shape {
                        std::sync::Arc::make_mut(mesh)
                            .vertices
                            .iter_mut()
                            .for_each(|vertex| vertex.pos = self.turned(vertex.pos));
                    }
                });
            }
        });
    }
}
