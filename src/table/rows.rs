//! Which rows a table shows, and in what order.

use super::{Datum, Holds, Schema, read_number};
use crate::base::Fixed;
use crate::content::*;
use std::cmp::Ordering;

/// Words that must all be in a row's name or tags, and comparisons such as "thirst > 5", with commas between.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    words: Vec<String>,
    comparisons: Vec<(Holds, &'static [Ordering], Fixed)>,
}

impl Filter {
    pub fn parse(schema: &Schema, text: &str) -> Self {
        use Ordering::*;
        const SIGNS: [(&str, &[Ordering]); 5] =
            [(">=", &[Greater, Equal]), ("<=", &[Less, Equal]), (">", &[Greater]), ("<", &[Less]), ("=", &[Equal])];
        let mut filter = Self::default();
        for part in text.split(", ") {
            let comparison = SIGNS.iter().find_map(|(sign, outcomes)| {
                let (heading, number) = part.split_once(sign)?;
                Some((schema.columns[schema.find(heading)?].holds.clone(), *outcomes, read_number(number, None).ok()?))
            });
            match comparison {
                Some(comparison) => filter.comparisons.push(comparison),
                None => {
                    filter.words.extend(part.split_whitespace().map(|word| word.trim_end_matches(',').to_lowercase()))
                }
            }
        }
        filter
    }

    fn lets_through(&self, content: &Content, document: &Document) -> bool {
        let has = |word: &String| {
            let tags = document.body.item().into_iter().flat_map(|item| &item.tags);
            tags.chain([&document.name]).any(|text| text.to_lowercase().contains(word))
        };
        let passes = |(holds, outcomes, limit): &(Holds, &[Ordering], Fixed)| {
            holds.get(content, document).number().is_some_and(|number| outcomes.contains(&number.cmp(limit)))
        };
        self.words.iter().all(has) && self.comparisons.iter().all(passes)
    }
}

/// Sorted by a column, the greatest first if asked, or else by number or name.
pub fn rows_of(content: &Content, kind: Kind, filter: &Filter, order: Option<(&Holds, bool)>) -> Vec<Handle> {
    let usual = if kind == Kind::Food { &Holds::Number } else { &Holds::Name };
    let (holds, is_reversed) = order.unwrap_or((usual, false));
    let key = |document: &Document| match holds.get(content, document) {
        Datum::Text(text) => Datum::Text(text.to_lowercase()),
        other => other,
    };
    let shown = content.of_kind(kind).filter(|document| filter.lets_through(content, document));
    let mut rows: Vec<_> = shown.map(|document| (key(document), &document.key, document.handle())).collect();
    rows.sort_unstable_by(|a, b| if is_reversed { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) }.then_with(|| a.1.cmp(b.1)));
    rows.into_iter().map(|(.., handle)| handle).collect()
}
