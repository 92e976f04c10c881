//! One change to a whole column, as it is typed: "thirst -15%".

use super::{Datum, Edits, Holds, Schema, read_number};
use crate::base::Fixed;
use crate::content::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Bulk {
    pub columns: Vec<usize>,
    /// Each number is multiplied by the first, and then the second is added.
    factor: f64,
    offset: Fixed,
}

impl Bulk {
    pub const EXAMPLES: &str = "thirst -15%, hunger +2, stamina *1.5 or health =0";

    /// Without a heading, it is for those of the `selected` columns that hold numbers.
    pub fn parse(schema: &Schema, text: &str, selected: &[usize]) -> Result<Self, String> {
        const SIGNS: [char; 7] = ['+', '-', '−', '*', '×', '/', '='];
        let splits: Vec<_> = text
            .match_indices(SIGNS)
            .map(|(at, sign)| (text[..at].trim(), sign, text[at + sign.len()..].trim()))
            .collect();
        // A heading may have a sign of its own.
        let known = splits.iter().find(|(heading, ..)| schema.find(heading).is_some());
        let (heading, sign, amount) =
            *known.or(splits.first()).filter(|split| !split.2.is_empty()).ok_or(format!("Try {}", Self::EXAMPLES))?;
        let mut columns = match heading {
            "" => selected.into(),
            _ => vec![schema.find(heading).ok_or(format!("No column is called “{heading}”"))?],
        };
        columns.retain(|column| {
            schema.columns.get(*column).is_some_and(|own| own.holds.is_number() && own.holds != Holds::Number)
        });
        if columns.is_empty() {
            return Err("Name a column of amounts, or select cells in one".into());
        }
        let (is_share, amount) = (amount.ends_with('%'), read_number(amount.trim_end_matches('%'), None)?);
        let amount = if matches!(sign, "-" | "−") { Fixed::ZERO - amount } else { amount };
        let size = f64::from(amount) / if is_share { 100.0 } else { 1.0 };
        let (factor, offset) = match (sign, is_share) {
            ("/", _) if size == 0.0 => return Err("Nothing can be divided by zero".into()),
            ("/", _) => (1.0 / size, Fixed::ZERO),
            ("*" | "×", _) | ("=", true) => (size, Fixed::ZERO),
            ("=", false) => (0.0, amount),
            (_, true) => (1.0 + size, Fixed::ZERO),
            (_, false) => (1.0, amount),
        };
        Ok(Self { columns, factor, offset })
    }

    /// What becomes of one cell, if it changes.
    pub fn outcome(&self, holds: &Holds, old: &Datum) -> Option<Datum> {
        let number = old.number().or((self.factor == 0.0).then_some(Fixed::ZERO))?;
        holds.allow(Fixed::nearest(f64::from(number) * self.factor) + self.offset).ok().filter(|new| new != old)
    }

    pub fn edits(&self, content: &Content, schema: &Schema, rows: &[Handle]) -> Edits {
        Edits::of(content, schema, rows, &self.columns, |holds, old| self.outcome(holds, old))
    }
}
