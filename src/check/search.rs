//! Finding content by name, and any line of text in it.

use crate::content::*;
use derive_visitor::{Drive, visitor_enter_fn};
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
        let mut look_at = |stored: &str, location: Location| {
            found.extend(matches(stored).then(|| (text::with_names(content, stored), location)))
        };
        match document.view::<Dialogue>() {
            // Most of a project's text is lines, and walking through all their fields would take most of the time.
            Some(dialogue) => {
                dialogue
                    .layout
                    .notes
                    .iter()
                    .for_each(|(id, note)| look_at(&note.text, Location::part(dialogue.id, id)));
                for (id, node) in dialogue.nodes.iter() {
                    let at = Location::part(dialogue.id, id);
                    match node {
                        Node::Say { lines, .. } => lines.iter().for_each(|line| look_at(&line.text, at)),
                        _ => node.drive(&mut visitor_enter_fn(|stored: &String| look_at(stored, at))),
                    }
                }
            }
            None => super::summary::walk(document, |item, at| {
                item.downcast_ref::<String>().into_iter().for_each(|stored| look_at(stored, at))
            }),
        }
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
