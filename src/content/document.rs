//! A document is one named thing in a project, and a location is a place in one.

use super::prelude::*;
use super::{Body, Data, Kind};

/// The version of the files of projects and packs.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub format: u32,
    pub id: RawId,
    /// What game code and the command line call it. Unique among its kind, and untouched by renaming.
    pub key: String,
    pub name: String,
    /// For the designer alone: never exported.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    pub body: Body,
}

impl Document {
    pub fn handle(&self) -> Handle {
        Handle { kind: self.body.kind(), id: self.id }
    }

    pub fn view<T: Data>(&self) -> Option<View<'_, T>> {
        T::of(&self.body).map(|data| View { id: Id::from_raw(self.id), key: &self.key, name: &self.name, data })
    }
}

/// A document whose kind is known.
#[derive(Debug)]
pub struct View<'a, T> {
    pub id: Id<T>,
    pub key: &'a str,
    pub name: &'a str,
    pub data: &'a T,
}

impl<T> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for View<'_, T> {}

impl<T> std::ops::Deref for View<'_, T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.data
    }
}

/// The id of a document of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle {
    pub kind: Kind,
    pub id: RawId,
}

impl Handle {
    pub fn typed<T: Data>(self) -> Option<Id<T>> {
        (self.kind == T::KIND).then_some(Id::from_raw(self.id))
    }
}

impl<T: Data> From<Id<T>> for Handle {
    fn from(id: Id<T>) -> Self {
        Self { kind: T::KIND, id: id.raw() }
    }
}

/// A place that the window can jump to: a document, and perhaps a node, step or object in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    pub document: Handle,
    pub part: Option<RawId>,
}

impl Location {
    pub fn part<T>(document: impl Into<Handle>, part: Id<T>) -> Self {
        Self { document: document.into(), part: Some(part.raw()) }
    }

    /// A tile's number serves as its part id within its tileset.
    pub fn tile(tile: super::TileRef) -> Self {
        Self { document: tile.tileset.into(), part: Some(RawId(tile.number.into())) }
    }
}

impl From<Handle> for Location {
    fn from(document: Handle) -> Self {
        Self { document, part: None }
    }
}

impl<T: Data> From<Id<T>> for Location {
    fn from(id: Id<T>) -> Self {
        Handle::from(id).into()
    }
}
