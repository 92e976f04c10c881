//! From how the knots can end to a verdict for each quest, before any of it has been played.

use super::outcomes::{Outcomes, Solver};
use super::search::Doubt;
use super::{Sentence, Verdict};
use crate::base::Id;
use crate::content::*;
use biodivine_lib_bdd::Bdd;

pub struct Claim {
    pub quest: Id<Quest>,
    pub verdict: Verdict,
    pub doubt: Option<Sentence>,
    pub completed: Bdd,
    /// It is completed, or was given up for a quest that it is exclusive with.
    pub settled: Bdd,
    /// The knots that decide it.
    pub knots: Vec<usize>,
}

/// A collection that locks the map can be begun in a layout in which it cannot be finished.
fn lock(solver: &Solver<'_>, quest: usize) -> Option<Sentence> {
    let ground = solver.ground;
    let is_risky = |own: &&super::threads::Collection| {
        let near = own.need.goals.iter().filter(|goal| ground.map.is_near(0, **goal)).count();
        own.rule == MapRule::LockMap
            && near < own.need.count
            && ground.map.stands.iter().any(|stand| stand.table.is_some())
    };
    let step = solver.threads.all[quest].collections.iter().find(is_risky)?.step;
    let text = "{} locks the map, so it depends on the layout of that moment, which cannot be analysed. A player may well be locked in.";
    Some(Sentence::of(text, [Sentence::name(ground.map.atlas.content, step)]))
}

/// By key, which is the order of the quests' threads.
pub fn claims(solver: &Solver<'_>, outcomes: &Outcomes) -> Vec<Claim> {
    let (content, logic, threads) = (solver.ground.map.atlas.content, &outcomes.logic, &solver.threads);
    let claim = |(thread, quest): (usize, Id<Quest>)| {
        let completed = outcomes.completed(thread, quest);
        Claim {
            quest,
            verdict: Verdict::NotSure,
            doubt: None,
            settled: completed.clone(),
            completed,
            knots: vec![outcomes.knots.owners[thread]],
        }
    };
    let mut claims: Vec<_> = threads.quests().map(claim).collect();
    let mut excused = vec![logic.constant(false); claims.len()];
    for (thread, quest) in threads.quests() {
        for rival in content
            .get(quest)
            .into_iter()
            .flat_map(|quest| &quest.data.exclusive_with)
            .filter_map(|rival| threads.of_quest(*rival))
        {
            for (one, other) in [(thread, rival), (rival, thread)] {
                excused[one] =
                    logic.or(&excused[one], &logic.and(&claims[other].completed, &claims[one].completed.not()));
                claims[one].knots.push(outcomes.knots.owners[other]);
            }
        }
    }
    // What follows a quest that was given up on purpose is given up with it.
    let direct = &solver.threads.precedence.direct;
    for quest in threads.precedence.in_order.iter().copied() {
        for earlier in direct[quest].iter().copied() {
            if !excused[earlier].is_false() {
                excused[quest] = logic.or(&excused[quest], &excused[earlier]);
                let more = Vec::from_iter(
                    claims[earlier].knots.iter().copied().filter(|knot| !claims[quest].knots.contains(knot)),
                );
                claims[quest].knots.extend(more);
            }
        }
        claims[quest].settled = logic.or(&claims[quest].completed, &excused[quest]);
    }
    let overwhelmed = logic
        .is_overwhelmed
        .take()
        .then(|| Doubt::Blind("The exclusive quests make more combinations than are searched.".into()));
    let locks = Vec::from_iter(
        threads
            .quests()
            .filter_map(|(thread, _)| Some((thread, lock(solver, thread)?)))
            .filter(|(thread, _)| !claims[*thread].completed.is_false()),
    );
    for (thread, claim) in claims.iter_mut().enumerate() {
        let doubts = claim.knots.iter().filter_map(|knot| outcomes.all[*knot].doubt.clone()).chain(overwhelmed.clone());
        let locked = locks
            .iter()
            .find(|(locking, _)| !solver.threads.precedence.precedes(thread, *locking) && !claim.completed.is_false());
        let doubt = doubts
            .chain(locked.map(|(_, doubt)| Doubt::Blind(doubt.clone())))
            .min_by_key(|doubt| matches!(doubt, Doubt::Partial(_)));
        let found = match () {
            () if claim.completed.is_false() => Verdict::Impossible,
            () if claim.settled.is_true() => Verdict::Finishable,
            () => Verdict::CanGetStuck,
        };
        (claim.verdict, claim.doubt) = match doubt {
            None => (found, None),
            Some(Doubt::Partial(_)) if found == Verdict::CanGetStuck => (found, None),
            Some(Doubt::Partial(doubt) | Doubt::Blind(doubt)) => (Verdict::NotSure, Some(doubt)),
        };
    }
    claims
}
