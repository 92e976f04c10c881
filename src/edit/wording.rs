//! Counting, finding and replacing in everything that players read.

use crate::content::*;
use rayon::prelude::*;
use regex::{NoExpand, Regex, RegexBuilder};

pub fn word_count(body: &Body) -> usize {
    let mut count = 0;
    body.for_each_text(|_, text| count += text.split_whitespace().count());
    count
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wanted {
    pub text: String,
    pub matches_case: bool,
    pub whole_words: bool,
}

/// One text that holds what was wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub location: Location,
    /// As the designer types it.
    pub text: String,
    pub count: usize,
}

impl Wanted {
    fn pattern(&self) -> Option<Regex> {
        let (start, end) = if self.whole_words { (r"\b{start-half}", r"\b{end-half}") } else { ("", "") };
        RegexBuilder::new(&format!("{start}{}{end}", regex::escape(&self.text)))
            .case_insensitive(!self.matches_case)
            .build()
            .ok()
            .filter(|_| !self.text.is_empty())
    }

    /// By kind and key.
    pub fn find(&self, content: &Content) -> Vec<Found> {
        let Some(pattern) = self.pattern() else { return Vec::new() };
        let in_document = |document: &&std::sync::Arc<Document>| {
            let mut found = Vec::new();
            document.body.for_each_text(|part, stored| {
                let count = text::plain_parts(stored).map(|plain| pattern.find_iter(&stored[plain]).count()).sum();
                let location = Location { document: document.handle(), part };
                found.extend((count > 0).then(|| Found { location, text: text::with_names(content, stored), count }));
            });
            found.sort_by(|a, b| a.text.cmp(&b.text));
            found
        };
        Kind::ALL
            .iter()
            .flat_map(|kind| content.in_key_order(*kind))
            .collect::<Vec<_>>()
            .par_iter()
            .flat_map_iter(in_document)
            .collect()
    }

    /// Replaces it in the places given. The values that a text shows are left alone.
    pub fn replace(&self, content: &mut Content, places: &std::collections::BTreeSet<Location>, with: &str) {
        let (Some(pattern), with) = (self.pattern(), text::with_ids(content, with)) else { return };
        for place in places {
            for stored in content
                .document_mut(place.document)
                .map(|document| document.body.texts_mut(place.part))
                .unwrap_or_default()
            {
                for plain in text::plain_parts(stored).collect::<Vec<_>>().into_iter().rev() {
                    let replaced = pattern.replace_all(&stored[plain.clone()], NoExpand(&with)).into_owned();
                    stored.replace_range(plain, &replaced);
                }
            }
        }
    }
}
