//! Where a graph's nodes sit on the canvas. It is kept apart from their text, and out of packs.

use super::prelude::*;
use derive_visitor::{Event, Visitor, VisitorMut};
use imbl::OrdMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Layout(OrdMap<RawId, Point>);

impl Layout {
    /// Stands for the node that a graph begins with.
    pub const START: RawId = RawId(2);
    /// Stands for a quest's ending, which has no place of its own: it is drawn after the last step.
    pub const ENDING: RawId = RawId(3);

    pub fn get(&self, node: RawId) -> Point {
        self.0.get(&node).copied().unwrap_or_default()
    }

    pub fn set(&mut self, node: RawId, at: Point) {
        self.0.insert(node, at);
    }

    pub fn remove(&mut self, node: RawId) {
        self.0.remove(&node);
    }
}

impl Drive for Layout {
    fn drive<V: Visitor>(&self, _: &mut V) {}
}

impl DriveMut for Layout {
    fn drive_mut<V: VisitorMut>(&mut self, visitor: &mut V) {
        for (mut node, at) in std::mem::take(&mut self.0) {
            visitor.visit(&mut node, Event::Enter);
            self.set(node, at);
        }
    }
}
