//! Dialogue that no player can ever see.

use super::outcomes::Solver;
use super::scripts::Script;
use super::threads::Subject;
use crate::base::Id;
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// The first node of each stretch that is wired up and never shown. `solver` has to play every dialogue. Those of
/// `lost` quests are left out, as their cause is told already.
pub fn unseen(mut solver: Solver<'_>, lost: impl Fn(Id<Quest>) -> bool) -> Vec<Location> {
    let (outcomes, content) = (solver.solve(), solver.ground.map.atlas.content);
    let cases = outcomes.all.iter().flat_map(|outcome| &outcome.cases);
    let shown: FxHashSet<_> = cases.flat_map(|case| &case.search.shown).copied().collect();
    let mut is_known = FxHashMap::<Id<Dialogue>, bool>::default();
    let mut starts = Vec::new();
    for (index, thread) in solver.threads.all.iter().enumerate() {
        let (talks, is_told): (Vec<_>, _) = match thread.subject {
            Subject::Quest(quest) => {
                (content.get(quest).into_iter().flat_map(|quest| quest.data.talks()).collect(), lost(quest))
            }
            Subject::Chat(talker) => {
                let said = content.get(talker).into_iter().flat_map(|talker| talker.data.dialogues());
                (said.map(|said| (talker, said)).collect(), !solver.threads.places.contains_key(&talker))
            }
            _ => continue,
        };
        for (talker, first) in talks {
            starts.push(first);
            for dialogue in Script::new(content, talker, first).dialogues {
                *is_known.entry(dialogue.id).or_insert(true) &= !is_told && outcomes.of_thread(index).doubt.is_none();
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
