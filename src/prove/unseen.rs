//! Dialogue that no player can ever see.

use super::outcomes::Solver;
use super::scripts::Script;
use super::threads::Subject;
use crate::base::{Fixed, Id};
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// The content with every question about money going both ways. That shows no less dialogue, and spares searching
/// the story once for each sum that the player can have left.
pub fn without_prices(content: &Content) -> Content {
    let nodes = || {
        content
            .all::<Dialogue>()
            .flat_map(|dialogue| dialogue.data.nodes.iter().map(move |(id, node)| (dialogue.id, id, node)))
    };
    let spent = |effect: &Effect| match effect {
        Effect::Add { variable, amount: Expression::Value(Value::Number(amount)) } if *amount < Fixed::ZERO => {
            Some(variable.raw())
        }
        Effect::TakeItem { item, .. } => Some(Handle::from(*item).id),
        _ => None,
    };
    let shops = nodes().filter(|(.., node)| matches!(node, Node::Do { pays_again: true, .. }));
    let money: FxHashSet<_> = shops.flat_map(|(.., node)| node.effects()).filter_map(spent).collect();
    let asks = |condition: &Condition| {
        condition.clauses.iter().any(|clause| match clause.test {
            Test::Variable { variable, .. } => money.contains(&variable.raw()),
            Test::Carries { item, .. } => money.contains(&Handle::from(item).id),
            _ => false,
        })
    };
    let mut loosened = content.clone();
    for (dialogue, id, node) in nodes() {
        let node = match node {
            Node::Branch { when, yes, no } if asks(when) => {
                Node::Pick { ways: [*yes, *no].map(|next| Way { next, ..Way::default() }).into() }
            }
            Node::Choose { choices } if choices.iter().any(|choice| asks(&choice.when)) => {
                let open = |choice: &Choice| Choice {
                    when: if asks(&choice.when) { Condition::default() } else { choice.when.clone() },
                    ..choice.clone()
                };
                // With every choice closed, the talk would have ended here.
                Node::Choose { choices: choices.iter().map(open).chain([Choice::new("")]).collect() }
            }
            _ => continue,
        };
        loosened.get_mut(dialogue).into_iter().for_each(|dialogue| dialogue.nodes.insert(id, node.clone()));
    }
    loosened
}

/// The first node of each stretch that is wired up and never shown. `solver` has to play every dialogue.
pub fn unseen(mut solver: Solver<'_>) -> Vec<Location> {
    let (outcomes, content) = (solver.solve(), solver.ground.map.atlas.content);
    let cases = outcomes.all.iter().flat_map(|outcome| &outcome.cases);
    let shown: FxHashSet<_> = cases.flat_map(|case| &case.search.shown).copied().collect();
    let mut is_known = FxHashMap::<Id<Dialogue>, bool>::default();
    let mut starts = Vec::new();
    for (index, thread) in solver.threads.all.iter().enumerate() {
        let (talks, is_exempt): (Vec<_>, _) = match thread.subject {
            Subject::Quest(quest) => {
                (content.get(quest).into_iter().flat_map(|quest| quest.data.talks()).collect(), false)
            }
            Subject::Chat(talker) => {
                let said = content.get(talker).into_iter().flat_map(|talker| talker.data.dialogues());
                // Someone who is placed nowhere may be meant for later.
                (said.map(|said| (talker, said)).collect(), !solver.threads.places.contains_key(&talker))
            }
            _ => continue,
        };
        for (talker, first) in talks {
            starts.push(first);
            for dialogue in Script::new(content, talker, first).dialogues {
                *is_known.entry(dialogue.id).or_insert(true) &= !is_exempt && outcomes.of_thread(index).doubt.is_none();
            }
        }
    }
    let start = |dialogue: Id<Dialogue>| Some((dialogue, content.get(dialogue)?.start?));
    let (mut waiting, mut visited, mut found) =
        (Vec::from_iter(starts.into_iter().filter_map(start)), FxHashSet::default(), Vec::new());
    while let Some((dialogue, id)) = waiting.pop() {
        let Some(node) = content.get(dialogue).and_then(|own| own.data.nodes.get(id)).filter(|_| visited.insert(id))
        else {
            continue;
        };
        let at = Location::part(dialogue, id);
        if node.texts().next().is_some() && !shown.contains(&at) {
            found.extend(is_known.get(&dialogue).filter(|is_known| **is_known).map(|_| at));
        } else {
            waiting.extend(
                node.links()
                    .into_iter()
                    .flatten()
                    .map(|next| (dialogue, next))
                    .chain(node.other_dialogue().and_then(start)),
            );
        }
    }
    found.sort_by_key(|at| {
        (
            content.name_of(at.document),
            at.document
                .typed::<Dialogue>()
                .zip(at.part)
                .and_then(|(own, node)| Some(content.get(own)?.layout.get(node))),
        )
    });
    found
}
