//! Arranging a level's layers, and resizing it. A group always comes straight after its members.

use super::documents::{first_free, renew_parts};
use crate::base::{Area, Id, Point, Size};
use crate::content::{Layer, LayerContent, Level};
use std::ops::Range;

/// Where a layer is in the list, together with everything inside it.
fn span(level: &Level, id: Id<Layer>) -> Option<Range<usize>> {
    let index = level.layers.iter().position(|layer| layer.id.0 == id)?;
    let inside =
        level.layers[..index].iter().rev().take_while(|layer| level.groups_of(layer).any(|group| group.id.0 == id));
    Some(index - inside.count()..index + 1)
}

fn free_name(level: &Level, name: &str) -> String {
    first_free(name, ' ', &level.layers.iter().map(|layer| layer.name.as_str()).collect())
}

/// Where layers are put, seen from another layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beside {
    Above(Id<Layer>),
    Below(Id<Layer>),
    /// At the top of a group.
    Inside(Id<Layer>),
}

/// Inserts a layer that is preceded by its members, and returns its id.
fn insert(level: &mut Level, mut layers: Vec<Layer>, place: Option<Beside>) -> Option<Id<Layer>> {
    let found = place.and_then(|place| match place {
        Beside::Above(other) => Some((span(level, other)?.end, level.layer(other)?.group)),
        Beside::Below(other) => Some((span(level, other)?.start, level.layer(other)?.group)),
        Beside::Inside(group) => Some((span(level, group)?.end - 1, Some(group))),
    });
    let (index, group) = found.unwrap_or((level.layers.len(), None));
    let outermost = layers.last_mut()?;
    outermost.group = group;
    let id = outermost.id.0;
    level.layers.splice(index..index, layers);
    Some(id)
}

pub fn add(level: &mut Level, name: &str, content: LayerContent, above: Option<Id<Layer>>) -> Option<Id<Layer>> {
    insert(level, vec![Layer::new(&free_name(level, name), content)], above.map(Beside::Above))
}

pub fn remove(level: &mut Level, id: Id<Layer>) {
    if let Some(span) = span(level, id) {
        level.layers.drain(span);
    }
}

pub fn duplicate(level: &mut Level, id: Id<Layer>) -> Option<Id<Layer>> {
    let mut copies = level.layers[span(level, id)?].to_vec();
    renew_parts(&mut copies, Default::default());
    let outermost = copies.last_mut()?;
    outermost.name = free_name(level, &outermost.name);
    insert(level, copies, Some(Beside::Above(id)))
}

/// Moves a layer with its members. A group cannot go into itself, and only a group can hold others.
pub fn move_to(level: &mut Level, id: Id<Layer>, place: Beside) -> Option<()> {
    let (Beside::Above(other) | Beside::Below(other) | Beside::Inside(other)) = place;
    let moved =
        span(level, id).filter(|moved| span(level, other).is_some_and(|other| !moved.contains(&(other.end - 1))))?;
    if place == Beside::Inside(other) && level.layer(other)?.content != LayerContent::Group {
        return None;
    }
    let layers = level.layers.drain(moved).collect();
    insert(level, layers, Some(place)).map(drop)
}

/// Moves a layer past its neighbour, or out of its group when it has none that way.
pub fn nudge(level: &mut Level, id: Id<Layer>, up: bool) -> Option<()> {
    let (span, group) = (span(level, id)?, level.layer(id)?.group);
    let sibling = |layer: &&Layer| layer.group == group;
    let neighbour = if up {
        level.layers[span.end..].iter().find(sibling)
    } else {
        level.layers[..span.start].iter().rfind(sibling)
    };
    let other = neighbour.map(|layer| layer.id.0).or(group)?;
    move_to(level, id, if up { Beside::Above(other) } else { Beside::Below(other) })
}

/// The bounds after resizing. Each part of `anchor` is -1, 0 or 1: which side stays, or the middle.
pub fn resized_bounds(bounds: Area, size: Size, anchor: Point) -> Area {
    let shift = |old: i32, new: i32, anchor: i32| (old - new) * (anchor + 1) / 2;
    let by =
        Point::new(shift(bounds.size.width, size.width, anchor.x), shift(bounds.size.height, size.height, anchor.y));
    Area::new(bounds.origin + by, size)
}

/// Nothing moves, so no animation is re-rolled. Tiles outside are erased; objects stay and become problems.
pub fn resize(level: &mut Level, size: Size, anchor: Point) {
    let bounds = resized_bounds(level.bounds, size, anchor);
    level.bounds = bounds;
    level.layers.iter_mut().filter_map(Layer::grid_mut).for_each(|grid| grid.crop(bounds));
}
