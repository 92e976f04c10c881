//! Text that players read, and the values shown inside it.
//!
//! A designer types `{Coins}` or `{Coins * 2}`. It is stored with `#` and an id for each name, so renaming breaks
//! nothing. Braces around anything else are plain text.

use super::*;
use crate::base::{Fixed, Id, RawId};
use std::ops::Range;

const SHOWABLE: [Kind; 4] = [Kind::Variable, Kind::Stat, Kind::Item, Kind::Food];
const SIGNS: [char; 6] = ['+', '-', '*', '/', '(', ')'];
/// The longest that a pair of braces can hold, which also bounds how deeply a sum nests.
const LONGEST_SUM: usize = 400;

/// Where the inside of each pair of braces is.
fn braces(text: &str) -> impl Iterator<Item = Range<usize>> {
    let inside = |(open, _): (usize, &str)| {
        let length = text[open + 1..].find(['{', '}']).filter(|length| *length <= LONGEST_SUM)?;
        text[open + 1 + length..].starts_with('}').then_some(open + 1..open + 1 + length)
    };
    text.match_indices('{').filter_map(inside)
}

/// Replaces each pair of braces, with what it holds, by what `change` makes of that.
fn rewritten(text: &str, mut change: impl FnMut(&str) -> Option<String>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (range, new) in braces(text).filter_map(|range| Some((range.clone(), change(&text[range])?))) {
        result.extend([&text[done..range.start - 1], &new]);
        done = range.end + 1;
    }
    result + &text[done..]
}

fn id_in(word: &str) -> Option<RawId> {
    u64::from_str_radix(word.trim().strip_prefix('#').filter(|digits| digits.len() == 16)?, 16).ok().map(RawId)
}

/// The ids of the values that a stored text shows.
pub fn shown_in(text: &str) -> impl Iterator<Item = RawId> {
    braces(text).flat_map(|range| text[range].split(SIGNS)).filter_map(id_in)
}

/// Where the parts of a stored text are that show no value.
pub fn plain_parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    let values = braces(text).filter(|range| text[range.clone()].split(SIGNS).any(|word| id_in(word).is_some()));
    let edges = values.map(|range| (range.start - 1, range.end + 1)).chain([(text.len(), 0)]);
    edges.scan(0, |start, (end, next)| Some(std::mem::replace(start, next)..end))
}

fn document_with(content: &Content, id: RawId) -> Option<&Document> {
    SHOWABLE.iter().find_map(|kind| content.document(Handle { kind: *kind, id })).map(AsRef::as_ref)
}

/// Changes each word between the signs of a sum, and keeps the spaces around it.
fn reworded(sum: &str, change: impl Fn(&str) -> Option<String>) -> String {
    let part = |part: &str| {
        let word = part.trim_end_matches(SIGNS).trim();
        change(word).map_or(part.into(), |new| part.replacen(word, &new, 1))
    };
    format!("{{{}}}", sum.split_inclusive(SIGNS).map(part).collect::<String>())
}

/// A stored text as the designer types it.
pub fn with_names(content: &Content, text: &str) -> String {
    rewritten(text, |sum| Some(reworded(sum, |word| Some(document_with(content, id_in(word)?)?.name.clone()))))
}

/// A typed text as it is stored.
pub fn with_ids(content: &Content, text: &str) -> String {
    let id_of = |name: &str| {
        let named = SHOWABLE.iter().find_map(|kind| {
            content.of_kind(*kind).filter(|document| document.name == name).min_by_key(|document| &document.key)
        });
        Some(format!("#{}", named.filter(|_| !name.is_empty())?.id))
    };
    // A name may itself hold a sign, so the whole is tried first.
    rewritten(text, |sum| Some(id_of(sum).map_or_else(|| reworded(sum, id_of), |id| format!("{{{id}}}"))))
}

/// Points a stored text at another value.
pub fn with_replaced(text: &str, old: RawId, new: RawId) -> String {
    text.replace(&format!("#{old}"), &format!("#{new}"))
}

/// A stored text as the player reads it.
pub fn with_values(content: &Content, text: &str, value_of: impl Fn(&Expression) -> Option<Value>) -> String {
    rewritten(text, |sum| {
        sum.split(SIGNS).find_map(id_in)?;
        Some(
            parse(content, sum)
                .and_then(|expression| value_of(&expression))
                .map_or("?".into(), |value| value.to_string()),
        )
    })
}

/// Splits at the weakest sign outside brackets, the last among equals.
fn parse(content: &Content, sum: &str) -> Option<Expression> {
    let sum = sum.trim();
    for signs in [[('+', Operator::Plus), ('-', Operator::Minus)], [('*', Operator::Times), ('/', Operator::DividedBy)]]
    {
        let mut depth = 0;
        for (index, letter) in sum.char_indices().rev() {
            depth += i32::from(letter == ')') - i32::from(letter == '(');
            if let Some((_, operator)) = signs.iter().find(|(sign, _)| *sign == letter && depth == 0 && index > 0) {
                return Some(Expression::Sum(
                    parse(content, &sum[..index])?.into(),
                    *operator,
                    parse(content, &sum[index + 1..])?.into(),
                ));
            }
        }
    }
    if let Some(inner) = sum.strip_prefix('(') {
        return parse(content, inner.strip_suffix(')')?);
    }
    let Some(id) = id_in(sum) else {
        return Some(Expression::Value(Value::Number(Fixed::try_from(sum.parse::<f64>().ok()?).ok()?)));
    };
    Some(match document_with(content, id)?.handle() {
        Handle { kind: Kind::Variable, id } => Expression::Variable(Id::from_raw(id)),
        Handle { kind: Kind::Stat, id } => Expression::Stat(Id::from_raw(id)),
        item => Expression::Carried(ItemRef::of(item)?),
    })
}

impl Body {
    /// Calls `visit` with each text that a player reads, and the node or step that it is in.
    pub fn for_each_text<'a>(&'a self, mut visit: impl FnMut(Option<RawId>, &'a str)) {
        match self {
            Self::Dialogue(dialogue) => {
                dialogue.nodes.iter().for_each(|(id, node)| node.texts().for_each(|text| visit(Some(id.raw()), text)))
            }
            Self::Quest(quest) => {
                visit(None, &quest.description);
                quest.steps.iter().for_each(|(id, step)| visit(Some(id.raw()), &step.text));
            }
            Self::Item(item) | Self::Food(Food { item, .. }) => visit(None, &item.description),
            Self::Cue(cue) => visit(None, &cue.caption),
            _ => {}
        }
    }

    /// The texts of one node or step, or else the document's own, for changing.
    pub fn texts_mut(&mut self, part: Option<RawId>) -> Vec<&mut String> {
        match (self, part) {
            (Self::Dialogue(dialogue), Some(node)) => match dialogue.nodes.get_mut(Id::from_raw(node)) {
                Some(Node::Say { lines, .. }) => lines.iter_mut().map(|line| &mut line.text).collect(),
                Some(Node::Choose { choices }) => choices.iter_mut().map(|choice| &mut choice.text).collect(),
                _ => Vec::new(),
            },
            (Self::Quest(quest), Some(step)) => {
                Vec::from_iter(quest.steps.get_mut(Id::from_raw(step)).map(|step| &mut step.text))
            }
            (Self::Quest(quest), None) => vec![&mut quest.description],
            (Self::Item(item) | Self::Food(Food { item, .. }), None) => vec![&mut item.description],
            (Self::Cue(cue), None) => vec![&mut cue.caption],
            _ => Vec::new(),
        }
    }
}
