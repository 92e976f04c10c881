//! Putting new objects into a level: with a click, by dragging out a box, or point by point.

use super::stage::Stage;
use crate::base::{Id, Position};
use crate::content::*;
use crate::edit::objects;
use egui::Key;

#[derive(Default)]
pub struct Placing {
    /// The corners given so far of a shape that is being drawn.
    points: Vec<Position>,
}

fn shape_kind(content: &Content, role: &Role) -> ShapeKind {
    match role {
        Role::Custom { of, .. } => content.get(*of).map_or(ShapeKind::Point, |kind| kind.shape),
        _ => ShapeKind::Point,
    }
}

/// Adds an object to the current layer.
pub fn place(stage: &mut Stage<'_>, object: Object) -> Option<Id<Object>> {
    if !stage.level.bounds.grown(1).contains(object.at.cell())
        || object.shape == Shape::Point && !stage.level.bounds.contains(object.at.cell())
    {
        return None;
    }
    let layer = stage.layer.filter(|_| stage.ensure_editable());
    let label = format!("Place {}", object.label(stage.content));
    if stage.layer.is_some() && layer.is_none() {
        return None;
    }
    stage.bench.edit(stage.level.id, &label, |_, level| objects::place(level, layer, object))?
}

/// Places what was dragged from the browser, with a shape of a handy size if it needs one.
pub fn drop_at(stage: &mut Stage<'_>, role: Role, at: egui::Pos2) -> Option<Id<Object>> {
    let (tiles, kind) = (stage.ground.tiles_at(at), shape_kind(stage.content, &role));
    let corners =
        [(0.0, 0.0), (2.0, 2.0), (0.0, 2.0)].map(|(x, y)| stage.kit.snap.corner([tiles[0] + x, tiles[1] + y]));
    let points = if kind == ShapeKind::Point { &[stage.kit.snap.middle(tiles)][..] } else { &corners };
    place(stage, objects::shaped(role, kind, points)?)
}

impl Placing {
    pub fn is_drawing(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn stop(&mut self) {
        self.points.clear();
    }

    /// Returns the object that was placed this frame, and the ghost of the next.
    pub fn update(&mut self, stage: &mut Stage<'_>) -> (Option<Id<Object>>, Option<Object>) {
        let canvas = stage.canvas;
        let Some(role) = stage.kit.role.clone() else {
            stage.bench.hint = "Choose what to place, on the right.".into();
            return (None, None);
        };
        let (kind, snap, ground) = (shape_kind(stage.content, &role), stage.kit.snap, stage.ground);
        let snapped = |at| {
            if kind == ShapeKind::Point { snap.middle(ground.tiles_at(at)) } else { snap.corner(ground.tiles_at(at)) }
        };
        if let Role::Pickup(Pickup { counts_for: Some(step), .. }) = &role {
            stage.bench.hint = format!("Click to place a pickup for “{}”. Escape stops.", step.label(stage.content));
        }
        let (pressed, here) = (canvas.pressed.map(snapped), canvas.pointer.map(snapped));
        let is_finished = match kind {
            ShapeKind::Point => {
                self.points = Vec::from_iter(pressed);
                pressed.is_some()
            }
            ShapeKind::Rectangle | ShapeKind::Ellipse => {
                stage.bench.hint = "Drag from corner to corner.".into();
                self.points.extend(pressed);
                let is_finished = canvas.is_released && self.is_drawing();
                self.points.extend(here.filter(|_| is_finished));
                is_finished
            }
            ShapeKind::Polygon | ShapeKind::Path => {
                stage.bench.hint = "Click each corner. Click the last one again, or press Enter, to finish.".into();
                let closes = kind == ShapeKind::Polygon && pressed == self.points.first().copied();
                let repeats = pressed.is_some() && (pressed == self.points.last().copied() || closes);
                self.points.extend(pressed.filter(|_| !repeats));
                let enough = if kind == ShapeKind::Polygon { 3 } else { 2 };
                (repeats || stage.pressed(Key::Enter)) && self.points.len() >= enough
            }
        };
        if is_finished {
            let object = objects::shaped(role, kind, &std::mem::take(&mut self.points));
            return (object.and_then(|object| place(stage, object)), None);
        }
        let points: Vec<_> = self.points.iter().copied().chain(here).collect();
        (None, objects::shaped(role, kind, &points))
    }
}
