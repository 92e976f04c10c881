//! Drawing a level's objects for editing: sprites, shapes, and the arrows of their references.

use super::stage::{Ground, edged_line};
use crate::base::{Id, Table};
use crate::content::*;
use crate::ui::{ObjectLook, Pictures, Quads, theme};
use egui::{Painter, Pos2, Rect, Vec2};

/// With tiles smaller than this on screen, objects are only dots.
const SMALLEST_DRAWN: f32 = 6.0;

pub fn outline_on(ground: &Ground, object: &Object) -> (Vec<Pos2>, bool) {
    let (points, is_closed) = object.outline();
    (points.into_iter().map(|[x, y]| ground.screen(x, y)).collect(), is_closed)
}

/// Draws the objects that are in view, back to front, and tells `note` where each is on screen.
pub fn draw_layer(
    pictures: &mut Pictures,
    painter: &Painter,
    content: &Content,
    ground: &Ground,
    objects: &Table<Object>,
    look: Look,
    mut note: impl FnMut(Id<Object>, Rect),
) {
    let (side, mut quads) = (ground.tile_height(), Quads::new(painter));
    let near = ground.view.rect.expand(side * 8.0);
    let placed = objects.iter().map(|(id, object)| (ground.screen(object.at.x, object.at.y), id, object));
    let in_view = placed.filter(|(at, _, object)| near.contains(*at) || object.shape != Shape::Point);
    if side < SMALLEST_DRAWN {
        for (at, id, object) in in_view {
            let dot = Rect::from_center_size(at, Vec2::splat(3.0));
            quads.add_plain(dot, ObjectLook::of(content, &object.role).colour);
            note(id, dot);
        }
        return;
    }
    let mut in_view: Vec<_> = in_view.collect();
    in_view.sort_by(|a, b| a.0.y.total_cmp(&b.0.y).then(a.0.x.total_cmp(&b.0.x)));
    for (_, id, object) in in_view {
        note(
            id,
            draw(pictures, &mut quads, content, ground, object, ObjectLook::of(content, &object.role).on_layer(look)),
        );
    }
}

pub fn draw(
    pictures: &mut Pictures,
    quads: &mut Quads<'_>,
    content: &Content,
    ground: &Ground,
    object: &Object,
    look: ObjectLook,
) -> Rect {
    if object.shape == Shape::Point {
        return look.draw(pictures, quads, content, &ground.view, ground.projection, object.at);
    }
    let (points, is_closed) = outline_on(ground, object);
    let rect = Rect::from_points(&points).expand(3.0);
    if ground.view.rect.intersects(rect) {
        let painter = quads.flush();
        if matches!(object.shape, Shape::Rectangle(_) | Shape::Ellipse(_)) {
            painter.add(egui::Shape::convex_polygon(
                points.clone(),
                look.colour.gamma_multiply(0.18),
                egui::Stroke::NONE,
            ));
        }
        painter.add(edged_line(points, is_closed, look.colour));
        let sprite_room = Rect::from_center_size(rect.center(), Vec2::splat(ground.tile_height()));
        pictures.tile(painter, content, look.sprite, sprite_room);
    }
    rect
}

fn targets(value: &FieldValue) -> Vec<Id<Object>> {
    match value {
        FieldValue::Object(target) => target.iter().copied().collect(),
        FieldValue::List(values) => values.iter().flat_map(targets).collect(),
        _ => Vec::new(),
    }
}

/// An arrow from each of the objects to those in the same level that its fields name.
pub fn draw_arrows(painter: &Painter, ground: &Ground, level: &Level, from: impl Iterator<Item = Id<Object>>) {
    let middle = |object: &Object| Rect::from_points(&outline_on(ground, object).0).center();
    for object in from.filter(|_| ground.tile_height() >= SMALLEST_DRAWN).filter_map(|id| level.object(id)) {
        let Role::Custom { values, .. } = &object.role else { continue };
        for target in values.iter().flat_map(|(_, value)| targets(value)).filter_map(|id| level.object(id)) {
            let (start, end) = (middle(object), middle(target));
            let way = (end - start).normalized();
            let tip = end - way * ground.tile_height() * 0.45;
            let head = [1.0, 0.0, -1.0].map(|side: f32| tip + way.rot90() * side * 5.0 - way * side.abs() * 9.0);
            painter.add(edged_line(vec![start, tip], false, theme::DARK.violet));
            painter.add(edged_line(head.into(), false, theme::DARK.violet));
        }
    }
}
