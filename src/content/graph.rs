//! Where a graph's nodes sit on the canvas, and the designer's comments among them. None of it goes into packs.

use super::prelude::*;
use derive_visitor::{Event, Visitor, VisitorMut};
use imbl::{OrdMap, ordmap::DiffItem};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    places: OrdMap<RawId, Point>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub notes: Table<Note>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Note {
    pub text: String,
    /// With a size it is a frame, which lies behind nodes and moves them with it.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<Size>,
}

impl Entity for Note {
    const NOUN: &'static str = "comment";
}

impl Layout {
    /// Stands for the node that a graph begins with.
    pub const START: RawId = RawId(2);
    /// Stands for a quest's ending, which has no place of its own: it is drawn after the last step.
    pub const ENDING: RawId = RawId(3);

    pub fn get(&self, node: RawId) -> Point {
        self.places.get(&node).copied().unwrap_or_default()
    }

    pub fn set(&mut self, node: RawId, at: Point) {
        self.places.insert(node, at);
    }

    pub fn remove(&mut self, node: RawId) {
        self.places.remove(&node);
        self.notes.remove(Id::from_raw(node));
    }

    /// The nodes and notes that differ between two versions.
    pub fn changed<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = RawId> {
        let moved = self
            .places
            .diff(&other.places)
            .map(|(DiffItem::Add(id, _) | DiffItem::Remove(id, _) | DiffItem::Update { new: (id, _), .. })| *id);
        moved.chain(self.notes.changed(&other.notes).map(Id::raw))
    }
}

impl Drive for Layout {
    fn drive<V: Visitor>(&self, visitor: &mut V) {
        self.notes.drive(visitor);
    }
}

impl DriveMut for Layout {
    fn drive_mut<V: VisitorMut>(&mut self, visitor: &mut V) {
        self.notes.drive_mut(visitor);
        for (mut node, at) in std::mem::take(&mut self.places) {
            visitor.visit(&mut node, Event::Enter);
            self.set(node, at);
        }
    }
}
