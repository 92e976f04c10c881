//! All of a project's content. Cloning is free, so history and background work simply keep a copy.

use super::prelude::*;
use super::{AssetName, Data, Document, Game, Handle, Kind, Tile, TileRef, View};
use imbl::{OrdMap, ordmap::DiffItem};
use std::{borrow::Cow, sync::Arc};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Content {
    documents: OrdMap<Handle, Arc<Document>>,
    /// Images and sounds, by their content-derived names.
    pub assets: OrdMap<AssetName, Arc<[u8]>>,
}

/// One document in two versions of the content.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    pub handle: Handle,
    pub before: Option<&'a Arc<Document>>,
    pub after: Option<&'a Arc<Document>>,
}

impl Content {
    pub fn document(&self, handle: impl Into<Handle>) -> Option<&Arc<Document>> {
        self.documents.get(&handle.into())
    }

    pub fn document_mut(&mut self, handle: impl Into<Handle>) -> Option<&mut Document> {
        self.documents.get_mut(&handle.into()).map(Arc::make_mut)
    }

    pub fn get<T: Data>(&self, id: Id<T>) -> Option<View<'_, T>> {
        self.document(id)?.view()
    }

    pub fn get_mut<T: Data>(&mut self, id: Id<T>) -> Option<&mut T> {
        T::of_mut(&mut self.document_mut(id)?.body)
    }

    pub fn insert(&mut self, document: impl Into<Arc<Document>>) {
        let document = document.into();
        self.documents.insert(document.handle(), document);
    }

    pub fn remove(&mut self, handle: impl Into<Handle>) {
        self.documents.remove(&handle.into());
    }

    /// By kind, then in id order, which must not reach anything that people see.
    pub fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.documents.values()
    }

    /// In id order, which must not reach anything that people see.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Document>> {
        let all = Handle { kind, id: RawId(0) }..=Handle { kind, id: RawId(u64::MAX) };
        self.documents.range(all).map(|(_, document)| document)
    }

    /// In id order, which must not reach anything that people see.
    pub fn all<T: Data>(&self) -> impl Iterator<Item = View<'_, T>> {
        self.of_kind(T::KIND).filter_map(|document| document.view())
    }

    pub fn in_key_order(&self, kind: Kind) -> Vec<&Arc<Document>> {
        let mut documents: Vec<_> = self.of_kind(kind).collect();
        documents.sort_by_key(|document| &document.key);
        documents
    }

    pub fn by_key<T: Data>(&self, key: &str) -> Option<View<'_, T>> {
        self.all().find(|view| view.key == key)
    }

    /// The document's name, or words for its absence.
    pub fn name_of(&self, handle: impl Into<Handle>) -> Cow<'_, str> {
        let handle = handle.into();
        match self.document(handle) {
            Some(document) => Cow::Borrowed(&document.name),
            None if handle.id == RawId::default() => format!("(no {})", handle.kind.noun()).into(),
            None => format!("(deleted {})", handle.kind.noun()).into(),
        }
    }

    /// The game's settings; the defaults if their file could not be read.
    pub fn game(&self) -> &Game {
        static DEFAULT: Game = Game::DEFAULT;
        self.get(Game::ID).map_or(&DEFAULT, |game| game.data)
    }

    /// A placed object, whichever level it is in.
    pub fn object(&self, id: Id<super::Object>) -> Option<&super::Object> {
        self.level_of(id)?.data.object(id)
    }

    pub fn level_of(&self, object: Id<super::Object>) -> Option<View<'_, super::Level>> {
        self.all::<super::Level>().find(|level| level.object(object).is_some())
    }

    /// What an object is called, or words for its absence.
    pub fn label_of(&self, id: Id<super::Object>) -> String {
        self.object(id).map_or_else(
            || if id == Id::UNSET { "(no object)" } else { "(deleted object)" }.into(),
            |object| object.label(self),
        )
    }

    pub fn tile(&self, tile: TileRef) -> Option<&Tile> {
        self.get(tile.tileset)?.data.tiles.get(&tile.number)
    }

    /// The documents that differ from those of an earlier version. The cost follows the number of changes.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Change<'a>> {
        earlier.documents.diff(&self.documents).map(|change| match change {
            DiffItem::Add(handle, after) => Change { handle: *handle, before: None, after: Some(after) },
            DiffItem::Remove(handle, before) => Change { handle: *handle, before: Some(before), after: None },
            DiffItem::Update { old, new } => Change { handle: *new.0, before: Some(old.1), after: Some(new.1) },
        })
    }

    /// Whether the two are the very same version. Unlike `==`, this never looks inside.
    pub fn is_same_version(&self, other: &Self) -> bool {
        self.documents.ptr_eq(&other.documents) && self.assets.ptr_eq(&other.assets)
    }
}
