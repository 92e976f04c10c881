//! Cells as they are in a file or on the clipboard.

use super::{Datum, ID_HEADING, Schema};
use crate::base::RawId;
use crate::content::*;

/// Without it, a spreadsheet would take an id that happens to have only digits for a number, and round it.
pub const ID_PREFIX: &str = "ql-";

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Text(String),
    Number(f64),
    /// What a spreadsheet has instead of a value, such as "the error #DIV/0!".
    Unusable(String),
}

impl Entry {
    pub const BLANK: Self = Self::Text(String::new());

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }

    /// With the apostrophe of [`defused`] taken off.
    pub fn rearmed(&self) -> Self {
        match self {
            Self::Text(text) => Self::Text(text.strip_prefix('\'').filter(|rest| is_live(rest)).unwrap_or(text).into()),
            other => other.clone(),
        }
    }
}

impl std::fmt::Display for Entry {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) | Self::Unusable(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}

impl From<Datum> for Entry {
    fn from(datum: Datum) -> Self {
        datum.number().map_or_else(|| Self::Text(datum.to_string()), |number| Self::Number(number.into()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GridRow {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    pub entries: Vec<Entry>,
}

impl GridRow {
    pub fn get(&self, column: usize) -> &Entry {
        static BLANK: Entry = Entry::BLANK;
        self.entries.get(column).unwrap_or(&BLANK)
    }

    pub fn put(&mut self, column: usize, entry: Entry) {
        self.entries.resize(self.entries.len().max(column + 1), Entry::BLANK);
        self.entries[column] = entry;
    }

    pub fn filled(&self) -> usize {
        self.entries.iter().filter(|entry| !entry.is_blank()).count()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub rows: Vec<GridRow>,
    /// What stood between the cells, if it was text.
    pub separator: Option<u8>,
}

impl Grid {
    pub fn of(rows: impl IntoIterator<Item = Vec<Entry>>) -> Self {
        Self { rows: (1..).zip(rows).map(|(number, entries)| GridRow { number, entries }).collect(), separator: None }
    }

    /// Documents under a row of headings, each with the id by which it is known again.
    pub fn exported(content: &Content, schema: &Schema, documents: &[Handle]) -> Self {
        let headings = schema.columns.iter().map(|column| column.heading.clone()).chain([ID_HEADING.into()]);
        let row = |document: &Document| {
            let cells = schema.columns.iter().map(|column| column.holds.get(content, document).into());
            cells.chain([Entry::Text(format!("{ID_PREFIX}{}", document.id))]).collect()
        };
        let rows = documents.iter().filter_map(|handle| content.document(*handle)).map(|document| row(document));
        Self::of([headings.map(Entry::Text).collect()].into_iter().chain(rows))
    }

    /// The index of the row of headings, below any title: the one with most that are known, or else the first of
    /// the fullest.
    pub fn headings(&self, known_in: impl Fn(&GridRow) -> usize) -> Option<usize> {
        const TOP_ROWS: usize = 30;
        let top = || self.rows.iter().enumerate().filter(|(_, row)| row.filled() > 0).take(TOP_ROWS);
        let fullest = top().map(|(_, row)| row.filled()).max()?;
        let rank = |row: &GridRow| {
            let is_sparse = row.filled() * 2 <= fullest;
            (std::cmp::Reverse(known_in(row).saturating_sub(is_sparse.into())), is_sparse)
        };
        top().min_by_key(|(_, row)| rank(row)).map(|(index, _)| index)
    }
}

pub(super) fn id_in(text: &str) -> Option<RawId> {
    let text = text.trim().to_lowercase();
    let digits = Some(text.strip_prefix(ID_PREFIX).unwrap_or(&text)).filter(|digits| digits.len() == 16)?;
    u64::from_str_radix(digits, 16).ok().filter(|id| *id > u8::MAX.into()).map(RawId)
}

/// "A" for 0, "AA" for 26.
pub fn column_letter(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", column_letter(index / 26 - 1)) }
}

/// Whether a spreadsheet would run the text, or turn it into a number or a date, once any apostrophes are off.
fn is_live(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_figures = || {
        text.starts_with(|letter: char| letter.is_ascii_digit())
            && text.chars().all(|letter| "0123456789.,:/-+%eE ".contains(letter))
    };
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || is_figures()
}

/// Text for a file that cannot say that a cell is text. An apostrophe keeps it so, and importing takes that off.
pub fn defused(text: &str) -> std::borrow::Cow<'_, str> {
    if is_live(text) { format!("'{text}").into() } else { text.into() }
}
