//! Finding content by name, and any line of text in it.

use crate::content::{Content, Document, Location};
use rayon::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub location: Location,
    /// The text that matched; `None` when it was the document's name.
    pub text: Option<String>,
}

/// Up to `limit` places that hold every word of the query, in any letter case. Names come first.
pub fn search(content: &Content, query: &str, limit: usize) -> Vec<Hit> {
    let query = query.to_lowercase();
    let matches = |text: &str| {
        let text = text.to_lowercase();
        !text.is_empty() && query.split_whitespace().all(|word| text.contains(word))
    };
    let in_document = |document: &Document| {
        let location = document.handle().into();
        let mut hits = Vec::from_iter(matches(&document.name).then_some(Hit { location, text: None }));
        if !query.trim().is_empty() {
            hits.extend(matches(&document.note).then(|| Hit { location, text: Some(document.note.clone()) }));
            super::summary::walk(document, |item, location| {
                let text = item.downcast_ref::<String>().filter(|text| matches(text));
                hits.extend(text.map(|text| Hit { location, text: Some(text.clone()) }));
            });
        }
        hits
    };
    let documents: Vec<_> = content.documents().collect();
    let mut hits: Vec<_> = documents.into_par_iter().flat_map_iter(|document| in_document(document)).collect();
    hits.sort_by_cached_key(|hit| {
        let name = content.name_of(hit.location.document).to_lowercase();
        (hit.text.is_some(), !name.starts_with(&query), name, hit.location.document.kind, hit.text.clone())
    });
    hits.truncate(limit);
    hits
}
