//! Which rows and columns are showing. An edit moves none of them, and costs only as much as it changes.

use crate::content::*;
use crate::table::{Filter, Holds, Schema, rows_of};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    pub filter: String,
    /// With whether the greatest comes first.
    pub order: Option<(Holds, bool)>,
}

pub struct Listing {
    pub schema: Schema,
    pub rows: Vec<Handle>,
    /// For each column, the amount that fills a cell's bar.
    pub peaks: Vec<f32>,
    pub arrangement: Arrangement,
    content: Content,
}

impl Listing {
    pub fn new(content: &Content, kind: Kind, arrangement: &Arrangement) -> Self {
        let schema = Schema::in_use(content, kind);
        let order = arrangement.order.as_ref().map(|(holds, is_reversed)| (holds, *is_reversed));
        let rows = rows_of(content, kind, &Filter::parse(&schema, &arrangement.filter), order);
        let mut listing = Self {
            peaks: vec![1.0; schema.columns.len()],
            schema,
            rows,
            arrangement: arrangement.clone(),
            content: content.clone(),
        };
        content.of_kind(kind).for_each(|document| listing.raise_peaks(document));
        listing
    }

    fn raise_peaks(&mut self, document: &Document) {
        for effect in Food::of(&document.body).into_iter().flat_map(|food| &food.effects) {
            if let Some(column) = self.schema.position(&Holds::Amount(effect.stat)) {
                self.peaks[column] = self.peaks[column].max(effect.amount.to_f32().abs());
            }
        }
    }

    /// Catches up with edits, unless they need other rows or columns.
    pub fn follows(&mut self, content: &Content) -> bool {
        let before = std::mem::replace(&mut self.content, content.clone());
        content.changes_since(&before).all(|change| match change.before.and(change.after) {
            _ if change.handle.kind != self.schema.kind => change.handle.kind != Kind::Stat,
            Some(document) => {
                self.raise_peaks(document);
                self.schema.covers(document)
            }
            None => false,
        })
    }
}
