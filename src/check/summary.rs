//! What one document defines and mentions, found by walking it. No kind needs code of its own here.

use crate::base::{Definition, RawId, Reference};
use crate::content::*;
use derive_visitor::{Drive, Event, Visitor};
use std::{any::Any, collections::HashMap, sync::Arc};

/// Calls `meet` with everything in the document, and the innermost part that holds it.
pub(crate) fn walk(document: &Document, meet: impl FnMut(&dyn Any, Location)) {
    struct Walker<F> {
        document: Handle,
        parts: Vec<RawId>,
        meet: F,
    }
    impl<F: FnMut(&dyn Any, Location)> Visitor for Walker<F> {
        fn visit(&mut self, item: &dyn Any, event: Event) {
            match (item.downcast_ref::<Definition>(), event) {
                (Some(_), Event::Exit) => {
                    self.parts.pop();
                    return;
                }
                (None, Event::Exit) => return,
                (Some(part), Event::Enter) => self.parts.push(part.0),
                (None, Event::Enter) => {}
            }
            (self.meet)(item, Location { document: self.document, part: self.parts.last().copied() });
        }
    }
    document.body.drive(&mut Walker { document: document.handle(), parts: Vec::new(), meet });
}

#[derive(Debug)]
pub(super) struct Summary {
    /// The version that this describes.
    pub document: Arc<Document>,
    pub parts: Vec<RawId>,
    pub references: Vec<(Location, Reference)>,
    /// Tiles used as sprites, icons and portraits, or in stamps.
    pub pictures: Vec<(Location, TileRef)>,
    pub assets: Vec<AssetName>,
    pub effects: Vec<(Location, Effect)>,
    pub tests: Vec<(Location, Test)>,
    /// How many cells are painted with each tile.
    pub census: HashMap<TileRef, usize>,
    /// Those that show without looking at any other document.
    pub problems: super::problem::Problems,
    pub words: usize,
}

impl Summary {
    pub fn of(document: &Arc<Document>) -> Self {
        let mut summary = Self {
            document: document.clone(),
            parts: Vec::new(),
            references: Vec::new(),
            pictures: Vec::new(),
            assets: Vec::new(),
            effects: Vec::new(),
            tests: Vec::new(),
            problems: Default::default(),
            words: crate::edit::wording::word_count(&document.body),
            census: document.view::<Level>().map(|level| level.census()).unwrap_or_default(),
        };
        walk(document, |item, at| {
            summary.parts.extend(item.downcast_ref::<Definition>().map(|part| part.0));
            summary.references.extend(item.downcast_ref().map(|reference: &Reference| (at, *reference)));
            summary.pictures.extend(item.downcast_ref().map(|tile: &TileRef| (at, *tile)));
            summary.assets.extend(item.downcast_ref::<AssetName>());
            summary.effects.extend(item.downcast_ref().map(|effect: &Effect| (at, effect.clone())));
            summary.tests.extend(item.downcast_ref().map(|test: &Test| (at, test.clone())));
        });
        document.body.for_each_text(|part, stored| {
            let at = Location { document: document.handle(), part };
            summary.references.extend(text::shown_in(stored).map(|id| (at, Reference { id, noun: "value" })));
        });
        document.view().into_iter().for_each(|dialogue| super::dialogues::check_alone(dialogue, &mut summary.problems));
        let tilesets: std::collections::BTreeSet<_> = summary.census.keys().map(|tile| tile.tileset.raw()).collect();
        let painted_with = tilesets.into_iter().map(|id| Reference { id, noun: Kind::Tileset.noun() });
        summary.references.extend(painted_with.map(|reference| (document.handle().into(), reference)));
        summary
    }
}
