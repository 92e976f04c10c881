//! Versions and overrides that can never win, and gifts that are never given.

use super::{Fix, Survey, problem::Problems};
use crate::content::*;

/// Whether `earlier` holds whenever `later` does, as far as their clauses show it.
fn covers(earlier: &Condition, later: &Condition) -> bool {
    let is_one_of = |condition: &Condition| condition.any && condition.clauses.len() > 1;
    let shares = |clause: &Clause, with: &Condition| with.clauses.contains(clause);
    match (is_one_of(earlier), is_one_of(later)) {
        _ if earlier.clauses.is_empty() => true,
        (false, false) => earlier.clauses.iter().all(|clause| shares(clause, later)),
        (true, false) => earlier.clauses.iter().any(|clause| shares(clause, later)),
        (true, true) => later.clauses.iter().all(|clause| shares(clause, earlier)),
        (false, true) => false,
    }
}

fn contradicts_itself(condition: &Condition) -> bool {
    let clash = |a: &Clause, b: &Clause| match (&a.test, &b.test) {
        (Test::Quest { quest, status }, Test::Quest { quest: other, status: other_status })
            if status != other_status =>
        {
            quest == other && !a.not && !b.not
        }
        _ => a.test == b.test && a.not != b.not,
    };
    !condition.any && condition.clauses.iter().any(|a| condition.clauses.iter().any(|b| clash(a, b)))
}

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    let content = &survey.content;
    for character in content.all::<Character>() {
        // A version that leaves after giving a quest makes way for the next.
        let leaves = || content.all::<Quest>().any(|quest| quest.giver == Some(character.id) && quest.giver_leaves);
        for (index, version) in character.versions.iter().enumerate() {
            let (at, name) = (Location::part(character.id, version.id.0), &version.name);
            let winner = character.versions[..index].iter().position(|earlier| covers(&earlier.when, &version.when));
            if contradicts_itself(&version.when) {
                problems.warn(at, format!("The version {name} can never win: its condition cannot hold."));
            } else if let Some(winner) = winner.filter(|_| !leaves()) {
                let problem = problems.warn(
                    at,
                    format!(
                        "The version {name} can never win: {} comes first and holds whenever it does.",
                        character.versions[winner].name
                    ),
                );
                problem.fix = (!covers(&version.when, &character.versions[winner].when))
                    .then_some(Fix::MoveVersion { from: index, to: winner });
            }
            if content.object(version.place).is_some_and(|object| object.role != Role::Character(character.id)) {
                problems
                    .error(at, format!("The place of the version {name} is no longer one of {}'s.", character.name));
            }
        }
        for (index, own) in character.overrides.iter().enumerate() {
            if contradicts_itself(&own.when)
                || character.overrides[..index].iter().any(|earlier| covers(&earlier.when, &own.when))
            {
                problems.warn(character.id, format!("The override {} can never win.", content.name_of(own.dialogue)));
            }
        }
        for gift in character.gifts.iter().filter(|gift| content.get(gift.dialogue).is_some()) {
            let quests = content
                .all::<Quest>()
                .flat_map(|quest| quest.data.talks())
                .filter(|(talker, _)| *talker == character.id)
                .map(|(_, said)| said);
            if !character
                .dialogues()
                .chain(quests)
                .flat_map(|said| content.dialogues_from(said))
                .any(|said| said.id == gift.dialogue)
            {
                problems.warn(
                    Location::part(character.id, gift.id.0),
                    format!("A gift is never given, because they never say {}.", content.name_of(gift.dialogue)),
                );
            }
        }
    }
}
