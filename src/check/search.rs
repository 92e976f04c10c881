//! Finding content by name, and any line of text in it.

use crate::content::*;
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub location: Location,
    /// The text that matched; `None` when it was the document's name.
    pub text: Option<String>,
}

/// Up to `limit` places that hold every word of the query, in any letter case. Names come first.
pub fn search(content: &Content, query: &str, limit: usize) -> Vec<Hit> {
    let pattern = |word: &str| RegexBuilder::new(&regex::escape(word)).case_insensitive(true).build().ok();
    let (words, query): (Vec<Regex>, _) =
        (query.split_whitespace().filter_map(pattern).collect(), query.to_lowercase());
    let matches = |text: &str| !text.is_empty() && words.iter().all(|word| word.is_match(text));
    let mut documents: Vec<_> = content.documents().map(|document| (document.name.to_lowercase(), document)).collect();
    documents.sort_unstable_by(|(a, first), (b, second)| {
        (!a.starts_with(&query), a, first.body.kind()).cmp(&(!b.starts_with(&query), b, second.body.kind()))
    });

    let named = documents.iter().filter(|(_, document)| matches(&document.name));
    let mut hits: Vec<_> =
        named.take(limit).map(|(_, document)| Hit { location: document.handle().into(), text: None }).collect();
    let in_document = |(_, document): &(String, &std::sync::Arc<Document>)| {
        let mut found =
            Vec::from_iter(matches(&document.note).then(|| (document.note.clone(), document.handle().into())));
        super::summary::walk(document, |item, location| {
            found.extend(
                item.downcast_ref::<String>()
                    .filter(|stored| matches(stored))
                    .map(|stored| (text::with_names(content, stored), location)),
            );
        });
        found.sort();
        found.into_iter().map(|(text, location)| Hit { location, text: Some(text) })
    };
    // In batches, so that a common word stops at the first few documents.
    for batch in documents.chunks(256).filter(|_| !words.is_empty()) {
        if hits.len() < limit {
            hits.par_extend(batch.par_iter().flat_map_iter(in_document));
        }
    }
    hits.truncate(limit);
    hits
}
