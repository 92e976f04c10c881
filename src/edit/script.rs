//! Lines and choices as plain text, a row for each, so that writing them is just typing.

use crate::base::Id;
use crate::content::*;

const PLAYER: [&str; 2] = ["Player", "You"];
const NARRATOR: &str = "Narrator";

pub fn speaker_name(content: &Content, speaker: Speaker) -> Option<String> {
    match speaker {
        Speaker::Talker => None,
        Speaker::Player => Some(PLAYER[0].into()),
        Speaker::Narrator => Some(NARRATOR.into()),
        Speaker::Character(character) => Some(content.name_of(character).into()),
    }
}

pub fn speaker_named(content: &Content, name: &str) -> Option<Speaker> {
    let name = name.to_lowercase();
    let character = content.all::<Character>().filter(|own| own.name.to_lowercase() == name).min_by_key(|own| own.key);
    let player = PLAYER.iter().any(|own| own.to_lowercase() == name).then_some(Speaker::Player);
    character
        .map(|own| Speaker::Character(own.id))
        .or(player)
        .or((NARRATOR.to_lowercase() == name).then_some(Speaker::Narrator))
}

/// "Name: line" as its two parts.
fn split(row: &str) -> Option<(&str, &str)> {
    let (name, rest) = row.split_once(':')?;
    (rest.is_empty() || rest.starts_with([' ', '\t'])).then(|| (name.trim(), rest.trim_start()))
}

fn row_of(content: &Content, stored: &str) -> String {
    text::with_names(content, stored).replace('\n', "\\n")
}

fn stored(content: &Content, row: &str) -> String {
    text::with_ids(content, &row.replace("\\n", "\n"))
}

fn row_of_line(content: &Content, line: &Line) -> String {
    speaker_name(content, line.speaker).map(|name| name + ": ").unwrap_or_default() + &row_of(content, &line.text)
}

pub fn text_of(content: &Content, node: &Node) -> Option<String> {
    let rows = node
        .lines()
        .iter()
        .map(|line| row_of_line(content, line))
        .chain(node.choices().iter().map(|choice| row_of(content, &choice.text)));
    matches!(node, Node::Say { .. } | Node::Choose { .. }).then(|| rows.collect::<Vec<_>>().join("\n"))
}

/// Makes a list match some rows. An item keeps its id and settings if its row is still there or was only changed.
fn reconcile<T>(items: &mut Vec<T>, text: &str, row_of: impl Fn(&T) -> String, rewrite: impl Fn(Option<T>, &str) -> T) {
    let rows: Vec<_> = text.split('\n').map(|row| row.trim_end_matches('\r')).collect();
    let mut old: Vec<_> = std::mem::take(items).into_iter().map(|item| Some((row_of(&item), item))).collect();
    let mut kept: Vec<Option<T>> = rows.iter().map(|_| None).collect();
    let (old_count, count) = (old.len(), rows.len());
    let mut keep = |from: usize, to: usize| {
        let found = old[from].take_if(|(row, _)| kept[to].is_none() && row == rows[to]);
        found.map(|(_, item)| kept[to] = Some(item)).is_some()
    };
    // The rows before and after the change first, which tells like rows apart; then any that moved.
    let before = (0..old_count.min(count)).take_while(|index| keep(*index, *index)).count();
    let after = (1..=old_count.min(count) - before).take_while(|back| keep(old_count - back, count - back)).count();
    (before..count - after).for_each(|to| _ = (before..old_count - after).any(|from| keep(from, to)));
    let mut changed = old.into_iter().flatten().map(|(_, item)| item);
    items.extend(rows.iter().zip(kept).map(|(row, kept)| kept.unwrap_or_else(|| rewrite(changed.next(), row))));
}

pub fn set_text(content: &Content, node: &mut Node, text: &str) {
    let line = |old: Option<Line>, row: &str| {
        let named = split(row).and_then(|(name, rest)| Some((speaker_named(content, name)?, rest)));
        let (speaker, words) = named.unwrap_or((Speaker::Talker, row));
        Line { speaker, text: stored(content, words), ..old.unwrap_or_else(|| Line::new(speaker, "")) }
    };
    let choice = |old: Option<Choice>, row: &str| Choice {
        text: stored(content, row),
        ..old.unwrap_or_else(|| Choice::new(""))
    };
    match node {
        Node::Say { lines, .. } => reconcile(lines, text, |line| row_of_line(content, line), line),
        Node::Choose { choices } => reconcile(choices, text, |choice| row_of(content, &choice.text), choice),
        _ => {}
    }
}

/// Drops the empty rows that typing leaves behind, unless that is all there is or a wire hangs on one.
pub fn tidy(node: &mut Node) {
    if node.texts().all(|text| text.trim().is_empty()) {
        return;
    }
    match node {
        Node::Say { lines, .. } => lines.retain(|line| !line.text.trim().is_empty()),
        Node::Choose { choices } => choices.retain(|choice| !choice.text.trim().is_empty() || choice.next.is_some()),
        _ => {}
    }
}

/// The speaker whose name begins with what has been typed of a row.
pub fn completion(content: &Content, typed: &str) -> Option<String> {
    let typed = Some(typed.to_lowercase()).filter(|typed| !typed.is_empty())?;
    let names = content.all::<Character>().map(|own| own.name).chain([PLAYER[0], NARRATOR]);
    names
        .filter(|name| name.to_lowercase().starts_with(&typed))
        .min_by_key(|name| (name.len(), *name))
        .map(String::from)
}

pub fn is_like_a_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.split(' ').count() <= 3 && !text.contains([',', '!', '?', '{', ':'])
}

/// Makes a character for each new name in a script. In text where most rows have no name, a colon is only a colon.
pub fn cast_speakers(content: &mut Content, text: &str) -> Vec<Id<Character>> {
    let rows: Vec<_> = text.lines().filter(|row| !row.trim().is_empty()).collect();

    let names: Vec<_> = rows.iter().filter_map(|row| Some(split(row)?.0)).filter(|name| is_like_a_name(name)).collect();
    let is_script = rows.len() > 1 && names.len() * 2 > rows.len();
    let cast = |name: &str| {
        (is_script && speaker_named(content, name).is_none())
            .then(|| super::documents::add(content, name, Character::default()))
    };
    names.into_iter().filter_map(cast).collect()
}
