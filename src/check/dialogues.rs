//! Dialogue that is blank, cannot be reached, or never ends.

use super::{Fix, Survey, problem::Problems};
use crate::base::Id;
use crate::content::*;
use crate::edit::graph::Port;
use pathfinding::prelude::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    for dialogue in survey.content.all::<Dialogue>() {
        if !survey.used_by(dialogue.id.raw()).iter().any(|user| user.document.kind.is_exported()) {
            problems.warn(dialogue.id, "No one says it. Give it to a character or a quest.");
        }
    }
}

/// What can be seen in the dialogue alone.
pub(super) fn check_alone(dialogue: View<'_, Dialogue>, problems: &mut Problems) {
    if dialogue.start.is_none() {
        let first = dialogue.nodes.iter().map(|(id, _)| id).min_by_key(|id| dialogue.layout.get(id.raw()).x);
        problems.error(dialogue.id, "Nothing is wired to its start.").fix = first.map(Fix::WireStart);
        return;
    }
    let links = |link: &Link| link.and_then(|id| dialogue.nodes.get(id)).map(Node::links).unwrap_or_default();
    let reached: Vec<Id<Node>> = bfs_reach(dialogue.start, links).flatten().collect();
    // A jump, a missing node, or a choice node without choices, ends this dialogue.
    let mut sources: FxHashMap<Link, Vec<Link>> = FxHashMap::default();
    for id in &reached {
        let targets = Some(links(&Some(*id))).filter(|targets| !targets.is_empty()).unwrap_or(vec![None]);
        targets.into_iter().for_each(|target| sources.entry(target).or_default().push(Some(*id)));
    }
    let can_end: FxHashSet<Link> = bfs_reach(None, |link| sources.get(link).cloned().unwrap_or_default()).collect();
    if let Some(id) = reached.iter().rfind(|id| !can_end.contains(&Some(**id))) {
        let problem = problems
            .error(Location::part(dialogue.id, *id), "This loop has no way out. Wire a choice or branch away from it.");
        problem.fix = Some(Fix::Unwire(Port { node: id.raw(), index: links(&Some(*id)).len().saturating_sub(1) }));
    }

    // What follows a loose node is loose for the same cause, so only the first is reported.
    let mut explained: FxHashSet<_> = reached.iter().copied().collect();
    let led_to: FxHashSet<_> = dialogue.nodes.iter().flat_map(|(_, node)| node.links()).collect();
    let mut loose: Vec<_> = dialogue.nodes.iter().map(|(id, _)| id).filter(|id| !explained.contains(id)).collect();
    loose.sort_by_key(|id| (led_to.contains(&Some(*id)), dialogue.layout.get(id.raw())));
    for id in loose {
        let onward =
            |link: &Link| links(link).into_iter().filter(|next| next.is_some_and(|next| !explained.contains(&next)));
        let chain: Vec<_> = bfs_reach(Some(id), onward).flatten().filter(|id| !explained.contains(id)).collect();
        if !chain.is_empty() {
            problems.warn(Location::part(dialogue.id, id), "Nothing leads to this node.").fix =
                Some(Fix::DeleteNodes(chain.iter().map(|id| id.raw()).collect()));
        }
        explained.extend(chain);
    }
    for (at, node) in reached.iter().filter_map(|id| Some((Location::part(dialogue.id, *id), dialogue.nodes.get(*id)?)))
    {
        let empty = node.texts().filter(|text| text.trim().is_empty()).count();
        match node {
            Node::Say { lines, .. } if empty > 0 => {
                problems.warn(at, "A line is empty.").fix = (empty < lines.len()).then_some(Fix::DropEmptyLines)
            }
            Node::Choose { choices } if choices.is_empty() => _ = problems.warn(at, "There is nothing to choose from."),
            Node::Choose { .. } if empty > 0 => _ = problems.warn(at, "A choice has no text."),
            Node::Pick { ways } if ways.iter().all(|way| way.weight.0 == 0) => {
                _ = problems.warn(at, "No way has any chance of being picked.")
            }
            _ => {}
        }
    }
}
