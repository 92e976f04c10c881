//! Parts by id. Cloning is free, and comparing two versions visits only what differs.

use super::{Definition, Entity, Id};
use derive_visitor::{Drive, DriveMut, Event, Visitor, VisitorMut};
use imbl::OrdMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent, bound(deserialize = "T: Deserialize<'de>"))]
pub struct Table<T: Clone>(#[serde(deserialize_with = "super::notation::unique_keys")] OrdMap<Id<T>, Arc<T>>);

impl<T: Clone> Default for Table<T> {
    fn default() -> Self {
        Self(OrdMap::new())
    }
}

impl<T: Clone> Table<T> {
    /// Adds a part under a new id.
    pub fn add(&mut self, part: T) -> Id<T> {
        let id = Id::random();
        self.insert(id, part);
        id
    }

    pub fn insert(&mut self, id: Id<T>, part: T) {
        self.0.insert(id, Arc::new(part));
    }

    pub fn remove(&mut self, id: Id<T>) -> Option<T> {
        self.0.remove(&id).map(Arc::unwrap_or_clone)
    }

    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.0.get(&id).map(Arc::as_ref)
    }

    pub fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        self.0.get_mut(&id).map(Arc::make_mut)
    }

    /// In id order, which must not reach anything that people see.
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        self.0.iter().map(|(id, part)| (*id, part.as_ref()))
    }

    /// Changes the parts that `wanted` picks, leaving the others shared with earlier versions.
    pub fn change_where(&mut self, wanted: impl Fn(&T) -> bool, mut change: impl FnMut(&mut T)) {
        let ids: Vec<_> = self.iter().filter(|(_, part)| wanted(part)).map(|(id, _)| id).collect();
        for id in ids {
            self.get_mut(id).map(&mut change);
        }
    }

    /// The ids of the parts that differ between two versions.
    pub fn changed<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Id<T>>
    where
        T: PartialEq,
    {
        use imbl::ordmap::DiffItem::{Add, Remove, Update};
        self.0.diff(&other.0).map(|(Add(id, _) | Remove(id, _) | Update { new: (id, _), .. })| *id)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Clone + Drive> Drive for Table<T> {
    fn drive<V: Visitor>(&self, visitor: &mut V) {
        for (id, part) in self.iter() {
            visitor.visit(&Definition(id.raw()), Event::Enter);
            part.drive(visitor);
            visitor.visit(&Definition(id.raw()), Event::Exit);
        }
    }
}

impl<T: Clone + DriveMut + Entity> DriveMut for Table<T> {
    fn drive_mut<V: VisitorMut>(&mut self, visitor: &mut V) {
        for (mut id, mut part) in std::mem::take(&mut self.0) {
            id.drive_mut(visitor);
            Arc::make_mut(&mut part).drive_mut(visitor);
            self.0.insert(id, part);
        }
    }
}
