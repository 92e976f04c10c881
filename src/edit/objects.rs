//! Placing, moving and reshaping the objects of a level.

use super::{documents::renew_parts, layers};
use crate::base::{Fixed, Id, Position, Table};
use crate::content::*;
use std::collections::BTreeSet;

/// What a document is when it stands in a level. A pickup counts for the same step as the others of its item.
pub fn role_for(content: &Content, handle: Handle) -> Option<Role> {
    let pickup = |item: ItemRef| {
        let pickups =
            content.all::<Level>().flat_map(|level| level.data.objects()).filter_map(|(_, object)| object.pickup());
        let steps: BTreeSet<_> = pickups.filter(|pickup| pickup.item == item).map(|pickup| pickup.counts_for).collect();
        let counts_for = steps.first().copied().filter(|_| steps.len() == 1).flatten();
        Role::Pickup(Pickup { item, counts_for, effects: Vec::new() })
    };
    let custom = |of| Role::Custom { of, values: Vec::new() };
    let plain = handle.typed().map(Role::Character).or(Wild::of(handle).map(Role::Wild)).or(handle.typed().map(custom));
    plain.or_else(|| ItemRef::of(handle).map(pickup))
}

/// The kinds of object that need no document. A bed restores whatever slows the player when it is empty.
pub fn fixtures(content: &Content) -> [Role; 5] {
    let restore = |stat: View<'_, Stat>| Effect::ChangeStat {
        stat: stat.id,
        amount: Expression::Value(Value::Number(stat.maximum)),
    };
    let recovery =
        content.stats().into_iter().filter(|stat| stat.when_empty == WhenEmpty::Slows).map(restore).collect();
    let usable = Duty::Effects { when: Condition::default(), effects: Vec::new(), pays_again: false };
    [
        Role::Start,
        Duty::MapTable.into(),
        Duty::Bed { minutes: Fixed::whole(2), recovery }.into(),
        Duty::Door { to: Id::UNSET }.into(),
        usable.into(),
    ]
}

/// An object through some points: its place, two opposite corners, or all its corners.
pub fn shaped(role: Role, kind: ShapeKind, points: &[Position]) -> Option<Object> {
    let first = *points.first()?;
    let other = points.get(1).copied().unwrap_or(first);
    let corner = Position::new(first.x.min(other.x), first.y.min(other.y));
    let length = |from: Fixed, to: Fixed| if from == to { Fixed::ONE } else { from.max(to) - from.min(to) };
    let size = Position::new(length(first.x, other.x), length(first.y, other.y));
    let relative = || points.iter().map(|point| *point - first).collect();
    let (at, shape) = match kind {
        ShapeKind::Point => (first, Shape::Point),
        ShapeKind::Rectangle => (corner, Shape::Rectangle(size)),
        ShapeKind::Ellipse => (corner, Shape::Ellipse(size)),
        ShapeKind::Polygon => (first, Shape::Polygon(relative())),
        ShapeKind::Path => (first, Shape::Path(relative())),
    };
    Some(Object { shape, ..Object::new(at, role) })
}

/// The objects of a layer. Without one, a new layer is made.
fn table_of(level: &mut Level, layer: Option<Id<Layer>>) -> Option<&mut Table<Object>> {
    let layer = layer.or_else(|| layers::add(level, "Objects", LayerContent::Objects(Table::default()), None))?;
    level.layer_mut(layer)?.objects_mut()
}

/// A level has one player start, so placing another moves it.
pub fn place(level: &mut Level, layer: Option<Id<Layer>>, object: Object) -> Option<Id<Object>> {
    let replaced = level
        .objects()
        .filter(|(_, other)| object.role == Role::Start && other.role == Role::Start || **other == object);
    remove(level, &replaced.map(|(id, _)| id).collect());
    Some(table_of(level, layer)?.add(object))
}

/// Adds copies, which refer to each other where the originals did. Returns their ids.
pub fn paste(level: &mut Level, layer: Option<Id<Layer>>, mut copies: Table<Object>, by: Position) -> Vec<Id<Object>> {
    renew_parts(&mut copies, Default::default());
    let Some(table) = table_of(level, layer) else { return Vec::new() };
    copies.iter().for_each(|(id, object)| table.insert(id, Object { at: object.at + by, ..object.clone() }));
    copies.iter().map(|(id, _)| id).collect()
}

pub fn remove(level: &mut Level, objects: &BTreeSet<Id<Object>>) {
    for table in level.layers.iter_mut().filter_map(Layer::objects_mut) {
        objects.iter().for_each(|id| drop(table.remove(*id)));
    }
}

pub fn move_by(level: &mut Level, objects: &BTreeSet<Id<Object>>, by: Position) {
    for id in objects {
        level.object_mut(*id).into_iter().for_each(|object| object.at = object.at + by);
    }
}

/// The points by which an object is reshaped: two opposite corners, or all of them.
pub fn handles(object: &Object) -> Vec<Position> {
    match &object.shape {
        Shape::Point => Vec::new(),
        Shape::Rectangle(size) | Shape::Ellipse(size) => vec![object.at, object.at + *size],
        Shape::Polygon(points) | Shape::Path(points) => points.iter().map(|point| object.at + *point).collect(),
    }
}

/// A corner of a box stops before it would pass the opposite one.
pub fn move_handle(object: &mut Object, handle: usize, to: Position) {
    match &mut object.shape {
        Shape::Point => {}
        Shape::Rectangle(size) | Shape::Ellipse(size) => {
            let (first, end) = if handle == 0 { (to, object.at + *size) } else { (object.at, to) };
            if first.x < end.x && first.y < end.y {
                (object.at, *size) = (first, end - first);
            }
        }
        Shape::Polygon(points) | Shape::Path(points) => {
            points.get_mut(handle).into_iter().for_each(|point| *point = to - object.at)
        }
    }
}
