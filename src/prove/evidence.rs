//! Backing each verdict with a run in the real game and a sentence. One that does not play out is withdrawn.

use super::causes::{Sleuth, deed};
use super::outcomes::{Outcomes, Solver};
use super::verdicts::Claim;
use super::walkthrough::Walkthrough;
use super::{Excerpt, Finding, Sentence, Verdict};
use crate::content::*;
use biodivine_lib_bdd::Bdd;
use std::rc::Rc;
use std::sync::Arc;

/// How many runs are played for winning, and as many again for getting stuck.
const MOST_RUNS: usize = 60;
const UNPLAYED: &str = "The search found a way that does not play out in the real game, for example because the player dies on it or walks into a goal too soon.";

pub struct Evidence<'a> {
    solver: &'a Solver<'a>,
    outcomes: &'a Outcomes,
    claims: &'a [Claim],
    pub findings: Vec<Finding>,
    /// Threads that stood in each other's way, and are better searched together.
    pub clashes: Vec<(usize, usize)>,
    /// The run that completes the most quests, and whether it leaves none that should be.
    best: Option<(Excerpt, bool)>,
    /// Whether some way through the game settles every quest. `None` if that is not known.
    can_be_won: Option<bool>,
}

impl<'a> Evidence<'a> {
    pub fn gather(solver: &'a Solver<'a>, outcomes: &'a Outcomes, claims: &'a [Claim]) -> Self {
        let finding = |claim: &Claim| Finding::new(claim.verdict, claim.doubt.clone().unwrap_or_default());
        let findings = claims.iter().map(finding).collect();
        let mut evidence =
            Self { solver, outcomes, claims, findings, clashes: Vec::new(), best: None, can_be_won: None };
        evidence.win();
        evidence.get_stuck();
        evidence
    }

    fn content(&self) -> &'a Content {
        self.solver.ground.map.atlas.content
    }

    fn play(&mut self, plan: &[Option<usize>], knots: &[usize]) -> (Walkthrough<'a>, Arc<Playthrough>) {
        let played = Walkthrough::new(self.solver, self.outcomes, plan, knots);
        self.clashes.extend(played.clash);
        let run = Arc::new(played.walker.run.clone());
        (played, run)
    }

    fn withdraw(&mut self, quest: usize, reason: &str) {
        self.findings[quest] = Finding::new(Verdict::NotSure, reason.into());
    }

    /// As many of some formulas as can hold together, the first first.
    fn most_of<'b>(&self, formulas: impl Iterator<Item = &'b Bdd>) -> (Bdd, bool) {
        let logic = &self.outcomes.logic;
        formulas.fold((logic.constant(true), true), |(goal, is_all), formula| match logic.and(&goal, formula) {
            both if both.is_false() => (goal, false),
            both => (both, is_all),
        })
    }

    fn win(&mut self) {
        let (claims, outcomes, content) = (self.claims, self.outcomes, self.content());
        let (all, is_all) = self.most_of(claims.iter().map(|claim| &claim.settled));
        self.can_be_won = (!outcomes.logic.is_overwhelmed.take() || is_all).then_some(is_all);
        let (mut goal, mut knots, mut target) =
            (all, Vec::from_iter(claims.iter().flat_map(|claim| &claim.knots).copied()), None);
        let mut waiting = Vec::from_iter(
            (0..claims.len())
                .filter(|quest| matches!(claims[*quest].verdict, Verdict::Finishable | Verdict::CanGetStuck)),
        );
        for _ in 0..MOST_RUNS {
            let (played, run) = self.play(&outcomes.plan(goal), &knots);
            for Milestone { input, event } in &run.milestones {
                if let Event::QuestCompleted(quest) = event
                    && let Some(quest) = self.solver.threads.of_quest(*quest).filter(|quest| waiting.contains(quest))
                {
                    let reason = match claims[quest].completed.is_true() {
                        true => "It can be finished, whatever the player does first.",
                        false => "It can be finished, unless the player goes for a quest that it is exclusive with.",
                    };
                    (self.findings[quest].reason, self.findings[quest].run) =
                        (reason.into(), Some(Excerpt(run.clone(), input + 1)));
                }
            }
            if self.best.is_none() {
                self.best = Some((Excerpt(run.clone(), run.inputs.len()), played.is_whole && is_all));
                for (quest, claim) in
                    claims.iter().enumerate().filter(|(_, claim)| claim.verdict == Verdict::Impossible)
                {
                    let mut sleuth = Sleuth::new(self.solver.ground, &self.solver.threads, &played.walker);
                    let reason = Some(sleuth.quest(claim.quest)).filter(|reason| !reason.0.is_empty());
                    self.findings[quest].reason = reason.unwrap_or_else(|| {
                        Sentence::of("No way through the game finishes {}.", [Sentence::name(content, claim.quest)])
                    });
                    self.findings[quest].sketch = sleuth.sketch;
                }
            }
            target
                .filter(|target: &usize| self.findings[*target].run.is_none())
                .into_iter()
                .for_each(|target| self.withdraw(target, UNPLAYED));
            waiting.retain(|quest| {
                self.findings[*quest].run.is_none() && self.findings[*quest].verdict != Verdict::NotSure
            });
            let Some(first) = waiting.first() else { return };
            goal = self.most_of(waiting.iter().map(|quest| &claims[*quest].completed)).0;
            // After a run that failed, one quest at a time shows which is at fault.
            let next = if played.is_whole { &waiting[..] } else { &waiting[..1] };
            (knots, target) =
                (next.iter().map(|quest| claims[*quest].knots[0]).collect(), (next.len() == 1).then_some(*first));
        }
        waiting.into_iter().for_each(|quest| {
            self.withdraw(quest, "There are too many different ways through the game to play them all.")
        });
    }

    /// A plan in which a quest is lost, the knot in which that happens, and its endings in which there is still hope.
    fn downfall(&self, claim: &Claim) -> Option<(Bdd, Bdd, usize, Vec<usize>)> {
        let (outcomes, logic) = (self.outcomes, &self.outcomes.logic);
        let (lost, mut chosen) = (claim.settled.not(), logic.constant(true));
        for knot in outcomes.order.iter().copied().filter(|knot| outcomes.all[*knot].cases.len() > 1) {
            let cases = outcomes.all[knot]
                .cases
                .iter()
                .map(|case| (case, logic.and(&chosen, &case.when)))
                .filter(|(_, both)| !both.is_false());
            let (hopeful, hopeless): (Vec<_>, Vec<_>) =
                cases.partition(|(_, both)| !logic.and(both, &claim.settled).is_false());
            if let Some((case, both)) = hopeless
                .into_iter()
                .min_by_key(|(case, _)| std::cmp::Reverse(case.search.endings[case.ending].results.len()))
            {
                let good = hopeful
                    .iter()
                    .filter(|(other, _)| Rc::ptr_eq(&other.search, &case.search))
                    .map(|(other, _)| other.ending)
                    .collect();
                return Some((chosen, both, knot, good));
            }
            chosen = hopeful.into_iter().map(|(_, both)| both).find(|both| !logic.and(both, &lost).is_false())?;
        }
        None
    }

    fn get_stuck(&mut self) {
        let (claims, outcomes, content, logic) = (self.claims, self.outcomes, self.content(), &self.outcomes.logic);
        let mut waiting =
            Vec::from_iter((0..claims.len()).filter(|quest| self.findings[*quest].verdict == Verdict::CanGetStuck));
        for _ in 0..MOST_RUNS {
            let Some(first) = waiting.first().copied().filter(|_| !self.solver.effort.is_stopped()) else { break };
            let Some((before, after, knot, good)) = self.downfall(&claims[first]) else {
                self.withdraw(
                    waiting.remove(0),
                    "It depends on more combinations of earlier choices than are searched.",
                );
                continue;
            };
            let plan = outcomes.plan(after.clone());
            let Some(case) = plan[knot].map(|case| &outcomes.all[knot].cases[case]) else { break };
            // One run serves every quest that is lost by the same move.
            let hopes_of = |quest: usize| {
                let hope = logic.and(&before, &claims[quest].settled);
                let cases = outcomes.all[knot].cases.iter().filter(|other| {
                    Rc::ptr_eq(&other.search, &case.search) && !logic.and(&hope, &other.when).is_false()
                });
                Vec::from_iter(cases.map(|other| other.ending))
            };
            let lost = Vec::from_iter(waiting.extract_if(.., |quest| {
                *quest == first || logic.and(&after, &claims[*quest].settled).is_false() && hopes_of(*quest) == good
            }));
            let (played, run) = self.play(
                &plan,
                &Vec::from_iter(lost.iter().flat_map(|quest| &claims[*quest].knots).copied().chain([knot])),
            );
            let fatal = case.search.fatal_move(case.ending, &good);
            for quest in lost {
                let Some((end, events)) = played.marks[knot].get(fatal).filter(|_| played.is_whole) else {
                    self.withdraw(quest, UNPLAYED);
                    continue;
                };
                let own = case.search.way_to(case.ending)[fatal].0.inputs.len();
                let deed = deed(
                    content,
                    &run.inputs[end.saturating_sub(own.max(1))..*end],
                    &played.walker.events[events.clone()],
                );
                let mut sleuth = Sleuth::new(self.solver.ground, &self.solver.threads, &played.walker);
                let reason = Sentence::of(
                    "If the player {}, {} cannot be finished.",
                    [deed, Sentence::name(content, claims[quest].quest)],
                )
                .then(sleuth.quest(claims[quest].quest));
                self.findings[quest] = Finding {
                    verdict: Verdict::CanGetStuck,
                    reason,
                    run: Some(Excerpt(run.clone(), *end)),
                    sketch: sleuth.sketch,
                };
            }
        }
        waiting.into_iter().for_each(|quest| {
            self.withdraw(quest, "It seems that it can get stuck, but there are too many such ways to play them all.")
        });
    }

    pub fn game(&self) -> Finding {
        let with =
            |verdict: Verdict| self.findings.iter().enumerate().filter(move |(_, finding)| finding.verdict == verdict);
        let about = |verdict: Verdict| {
            let (quest, finding) = with(verdict).min_by_key(|(_, finding)| finding.reason.0.len())?;
            let name = Sentence::name(self.content(), self.claims[quest].quest);
            let reason = match verdict {
                Verdict::Impossible => Sentence::of("{} is impossible.", [name]).then(finding.reason.clone()),
                Verdict::NotSure => Sentence::of("Nothing is proved of {}.", [name]).then(finding.reason.clone()),
                _ => finding.reason.clone(),
            };
            Some(Finding { reason, ..finding.clone() })
        };
        if let Some(finding) = about(Verdict::Impossible).or_else(|| about(Verdict::NotSure)) {
            return finding;
        }
        let is_partial =
            self.claims.iter().flat_map(|claim| &claim.knots).any(|knot| self.outcomes.all[*knot].doubt.is_some());
        match (&self.best, self.can_be_won) {
            (Some((run, true)), _) => about(Verdict::CanGetStuck).unwrap_or_else(|| {
                let reason = if self.claims.is_empty() {
                    "There are no quests yet."
                } else {
                    "The quests can be finished, whatever the player does first."
                };
                Finding {
                    run: Some(run.clone()).filter(|run| run.1 > 0),
                    ..Finding::new(Verdict::Finishable, reason.into())
                }
            }),
            (_, Some(false)) if !is_partial => {
                let names = Sentence::list(
                    self.rivals().into_iter().map(|quest| Sentence::name(self.content(), self.claims[quest].quest)),
                );
                Finding::new(
                    Verdict::Impossible,
                    Sentence::of("No one game finishes {}. If that is on purpose, mark them as exclusive.", [names]),
                )
            }
            _ => Finding::new(
                Verdict::NotSure,
                "Each quest can be finished, but no run was found that finishes them all.".into(),
            ),
        }
    }

    /// Some quests that cannot be settled together, though any fewer can.
    fn rivals(&self) -> Vec<usize> {
        let mut rivals = Vec::from_iter((0..self.claims.len()).filter(|quest| !self.claims[*quest].settled.is_true()));
        // Leaving out the later ones first comes to the root of it.
        let mut latest_first = rivals.clone();
        latest_first.sort_by_cached_key(|quest| {
            rivals.iter().filter(|later| self.solver.threads.precedence.precedes(*quest, **later)).count()
        });
        for quest in latest_first {
            if !self.most_of(rivals.iter().filter(|other| **other != quest).map(|other| &self.claims[*other].settled)).1
            {
                rivals.retain(|other| *other != quest);
            }
        }
        rivals
    }
}
