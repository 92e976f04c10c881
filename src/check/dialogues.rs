//! Dialogue that is blank, cannot be reached, or never ends.

use super::{Survey, problem::Problems};
use crate::base::Id;
use crate::content::*;
use pathfinding::prelude::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    for dialogue in survey.content.all::<Dialogue>() {
        if !survey.used_by(dialogue.id.raw()).iter().any(|user| user.document.kind.is_exported()) {
            problems.warn(dialogue.id, "No one says it. Give it to a character or a quest.");
        }
        if dialogue.start.is_none() {
            problems.error(dialogue.id, "Nothing is wired to its start.");
            continue;
        }
        let links = |link: &Link| link.and_then(|id| dialogue.nodes.get(id)).map(Node::links).unwrap_or_default();
        let reached: Vec<Id<Node>> = bfs_reach(dialogue.start, links).flatten().collect();
        // A missing node, or a choice node without choices, ends the talk and is reported as what it is.
        let mut sources: FxHashMap<Link, Vec<Link>> = FxHashMap::default();
        for id in &reached {
            let targets = Some(links(&Some(*id))).filter(|targets| !targets.is_empty()).unwrap_or(vec![None]);
            targets.into_iter().for_each(|target| sources.entry(target).or_default().push(Some(*id)));
        }
        let can_end: FxHashSet<Link> = bfs_reach(None, |link| sources.get(link).cloned().unwrap_or_default()).collect();
        if let Some(id) = reached.iter().rfind(|id| !can_end.contains(&Some(**id))) {
            problems.error(
                Location::part(dialogue.id, *id),
                "This loop has no way out. Wire a choice or branch away from it.",
            );
        }
        let reached: FxHashSet<_> = reached.into_iter().collect();
        for (id, node) in dialogue.nodes.iter() {
            let at = Location::part(dialogue.id, id);
            match node {
                _ if !reached.contains(&id) => problems.warn(at, "Nothing leads to this node."),
                Node::Say { lines, .. } if lines.iter().any(|line| line.text.trim().is_empty()) => {
                    problems.warn(at, "A line is empty.")
                }
                Node::Choose { choices } if choices.is_empty() => problems.warn(at, "There is nothing to choose from."),
                Node::Choose { choices } if choices.iter().any(|choice| choice.text.trim().is_empty()) => {
                    problems.warn(at, "A choice has no text.")
                }
                _ => {}
            }
        }
    }
}
