//! Playing the ways that the searches found in the real game, each knot's in turn.

use super::ground::Need;
use super::moves::{Deed, Move};
use super::outcomes::{Case, Outcomes, Solver};
use super::regions::{Goal, Stance};
use super::threads::{Chore, Subject, Threads};
use super::walker::Walker;
use crate::content::*;
use std::ops::Range;

pub struct Walkthrough<'a> {
    pub walker: Walker<'a>,
    /// For each knot and each of its moves that was made, how many inputs there were by its end, and its events.
    pub marks: Vec<Vec<(usize, Range<usize>)>>,
    /// Whether every knot that was asked for came to its ending.
    pub is_whole: bool,
    /// Two threads that stood in each other's way.
    pub clash: Option<(usize, usize)>,
}

impl Walker<'_> {
    fn gather(&mut self, step: StepRef, goals: &[Goal]) -> Option<()> {
        let keeps_count =
            matches!(step.get(self.content)?.task, Task::CollectAll { map_rule: MapRule::NeverReset, .. });
        self.state.is_live(self.content, step).then_some(())?;
        for together in goals.chunks(if keeps_count { 1 } else { goals.len().max(1) }) {
            let way = self.way(&Need::all(together.into()))?;
            for (stand, goal) in &way.goals {
                if self.state.is_live(self.content, step) {
                    self.follow(&way, *stand)?;
                    if !self.state.has_gathered(step, Self::key_of(*goal)?) {
                        self.press(*goal)?;
                    }
                }
            }
        }
        Some(())
    }

    fn do_chore(&mut self, chore: &Chore) -> Option<()> {
        let times = self.state.tally(self.content, chore.step).map_or(1, |tally| tally.goal);
        // It may have been done on the way to something else.
        for _ in 0..=times {
            if self.state.is_live(self.content, chore.step) {
                let goal = self.approach(&chore.need)?;
                match (goal.object(), goal.site.group) {
                    _ if !self.state.is_live(self.content, chore.step) => {}
                    (Some(object), _) => self.send(Input::Reach(object))?,
                    (None, Some(group)) if goal.stance == Stance::Laid => {
                        let Placement { at, turns, .. } =
                            *self.state.layout.iter().find(|placed| placed.group == group)?;
                        self.open_the_map()?;
                        [Input::Lift(group), Input::Place(group, at, turns), Input::CloseMap]
                            .into_iter()
                            .try_for_each(|input| self.send(input))?;
                    }
                    (None, group) => self.go_back_to_the_stand().and_then(|()| self.send(Input::Enter(group?)))?,
                }
            }
        }
        let progress = self.state.quests.get(&chore.step.quest)?;
        (progress.done.contains(&chore.step.step) || progress.completed).then_some(())
    }

    /// `plays_talk` tells whether the stage had the real dialogue.
    fn make(&mut self, threads: &Threads, made: &Move, plays_talk: bool) -> Option<()> {
        let (mut stand_in, mut pressed) = (None, None);
        match &made.deed {
            Deed::Gather(step, goals) => return self.gather(*step, goals),
            Deed::Chore(chore) => return self.do_chore(chore),
            Deed::Travel(world) => return self.travel(*world),
            Deed::Talk(character, purpose) => {
                let goal = self.approach(&Need::any(threads.whereabouts(self.ground, &self.state, *character)))?;
                self.make_ready(goal)?;
                let due = self.state.plan(self.content, *character)?.purpose;
                (due.step() == purpose.step() && due.quest() == purpose.quest()).then_some(())?;
                stand_in = Some(Input::TalkTo(*character));
            }
            Deed::Use(need) => {
                let goal = self.approach(need)?;
                self.make_ready(goal)?;
                (stand_in, pressed) = (Some(Input::Use(goal.object()?)), Some(goal));
            }
            Deed::Plain if self.state.talk().is_none() => self.feed()?,
            Deed::Plain => {}
        }
        for input in &made.inputs {
            match input {
                Input::Use(_) => self.send(stand_in.clone()?)?,
                Input::Continue | Input::Choose(_) | Input::WalkOff if !plays_talk => {}
                other => self.send(other.clone())?,
            }
        }
        pressed.map_or(Some(()), |goal| self.after_pressing(goal))
    }
}

impl<'a> Walkthrough<'a> {
    /// Plays the `wanted` knots with their sources to the cases of a plan, and others as far as they are in the way.
    pub fn new(solver: &Solver<'a>, outcomes: &Outcomes, plan: &[Option<usize>], wanted: &[usize]) -> Self {
        let case = |knot: usize| plan[knot].map(|case| &outcomes.all[knot].cases[case]);
        let ways: Vec<_> = (0..plan.len())
            .map(|knot| case(knot).map(|case| case.search.way_to(case.ending)).unwrap_or_default())
            .collect();
        let mut played = Self {
            walker: Walker::new(solver.ground),
            marks: vec![Vec::new(); plan.len()],
            is_whole: false,
            clash: None,
        };
        let with_sources = |knots: Vec<usize>| {
            let mut marked = vec![false; plan.len()];
            knots.into_iter().for_each(|knot| marked[knot] = true);
            for knot in outcomes.order.iter().rev() {
                if marked[*knot] {
                    outcomes.all[*knot].sources.iter().for_each(|source| marked[*source] = true);
                }
            }
            marked
        };
        let (needed, mut helping) = (with_sources(wanted.into()), Vec::new());
        loop {
            let before = (played.marks.iter().map(Vec::len).sum::<usize>(), helping.len());
            let is_helping = with_sources(helping.clone());
            played.clash = None;
            for knot in outcomes.order.iter().copied().filter(|knot| needed[*knot] || is_helping[*knot]) {
                if let Some(other) = played.advance(solver, outcomes, knot, &ways[knot]) {
                    played.clash = Some((outcomes.knots.all[knot].threads[0], other));
                    helping.extend(Some(outcomes.knots.owners[other]).filter(|other| !helping.contains(other)));
                }
            }
            let is_done = |knot: usize| !needed[knot] || played.marks[knot].len() == ways[knot].len();
            if (0..plan.len()).all(is_done) {
                played.is_whole = (0..plan.len()).all(|knot| {
                    !needed[knot] || case(knot).is_some_and(|case| played.ends_as(solver, outcomes, knot, case))
                });
                return Self { clash: None, ..played };
            }
            if before == (played.marks.iter().map(Vec::len).sum(), helping.len()) || solver.effort.is_stopped() {
                return played;
            }
        }
    }

    fn ends_as(&self, solver: &Solver<'_>, outcomes: &Outcomes, knot: usize, case: &Case) -> bool {
        outcomes.knots.all[knot].threads.iter().all(|thread| {
            let Subject::Quest(quest) = solver.threads.all[*thread].subject else { return true };
            match (self.walker.state.quests.get(&quest), case.search.endings[case.ending].progress.get(&quest)) {
                (Some(real), Some(found)) => {
                    real.completed == found.completed && (real.completed || real.done == found.done)
                }
                (real, found) => real.is_none() && found.is_none(),
            }
        })
    }

    /// Makes as many of a knot's moves as can be made now. Returns the thread of another's quest that is in the way.
    fn advance(
        &mut self,
        solver: &Solver<'_>,
        outcomes: &Outcomes,
        knot: usize,
        way: &[(&Move, usize)],
    ) -> Option<usize> {
        let dialogues = Vec::from_iter(
            outcomes.knots.all[knot].threads.iter().flat_map(|thread| &solver.threads.all[*thread].dialogues),
        );
        while let rest @ [(first, _), ..] = &way[self.marks[knot].len()..] {
            if solver.effort.is_stopped() {
                return None;
            }
            // A talk is played whole or not at all.
            let marks = self.walker.attempt(|walker| {
                let mut marks = Vec::new();
                let said = if let Deed::Talk(character, ..) = first.deed {
                    walker.state.plan(walker.content, character)?.dialogue
                } else {
                    None
                };
                let plays_talk = said.is_some_and(|said| dialogues.contains(&&said));
                for (made, _) in rest {
                    let events = walker.events.len();
                    walker.make(&solver.threads, made, plays_talk)?;
                    if !plays_talk {
                        walker.hear_out()?;
                    }
                    marks.push((walker.run.inputs.len(), events..walker.events.len()));
                    if walker.state.talk().is_none() {
                        return Some(marks);
                    }
                }
                None
            });
            let Some(marks) = marks else {
                let Deed::Talk(character, ..) = first.deed else { return None };
                let quest = self.walker.state.plan(self.walker.content, character)?.purpose.quest()?;
                return solver.threads.of_quest(quest).filter(|thread| outcomes.knots.owners[*thread] != knot);
            };
            self.marks[knot].extend(marks);
        }
        None
    }
}
