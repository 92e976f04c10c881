//! Starting quests, finishing steps, and what follows from each.

use super::turn::Turn;
use super::{Guise, ObjectKey, Progress, Reason, Standing, State};
use crate::base::{Id, Position};
use crate::content::*;

/// How far a collection or a count has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub count: u32,
    pub goal: u32,
}

impl State {
    pub fn live_steps<'a>(&self, quest: View<'a, Quest>) -> Vec<(StepRef, &'a Step)> {
        let standings = self
            .quests
            .get(&quest.id)
            .filter(|progress| !progress.completed)
            .map(|progress| progress.standings(quest.data));
        let live = standings.into_iter().flatten().filter(|(.., standing)| *standing == Standing::Live);
        live.map(|(step, data, _)| (StepRef { quest: quest.id, step }, data)).collect()
    }

    /// Those of every quest, by the quest's key.
    pub fn all_live_steps<'a>(&self, content: &'a Content) -> Vec<(StepRef, &'a Step)> {
        self.active_quests(content).into_iter().flat_map(|quest| self.live_steps(quest)).collect()
    }

    pub fn is_live(&self, content: &Content, step: StepRef) -> bool {
        content.get(step.quest).is_some_and(|quest| self.live_steps(quest).iter().any(|(live, _)| *live == step))
    }

    /// By key.
    pub fn active_quests<'a>(&self, content: &'a Content) -> Vec<View<'a, Quest>> {
        let active = self.quests.iter().filter(|(_, progress)| !progress.completed);
        let mut quests: Vec<_> = active.filter_map(|(id, _)| content.get(*id)).collect();
        quests.sort_by_key(|quest| quest.key);
        quests
    }

    /// Whether finishing this step now would complete its quest.
    pub fn is_hand_in(&self, content: &Content, step: StepRef) -> bool {
        let Some((quest, mut progress)) = content.get(step.quest).zip(self.quests.get(&step.quest).cloned()) else {
            return false;
        };
        progress.done.insert(step.step);
        while self.pass_a_branch(content, &quest, &mut progress).is_some() {}
        progress.is_at_the_end(&quest)
    }

    /// Takes a live branch, if there is one, and returns it with its condition.
    fn pass_a_branch<'a>(
        &self,
        content: &Content,
        quest: &'a Quest,
        progress: &mut Progress,
    ) -> Option<(Id<Step>, &'a Condition, bool)> {
        let (id, when) = progress.standings(quest).into_iter().find_map(|(id, step, standing)| match &step.task {
            Task::Branch { when, .. } if standing == Standing::Live => Some((id, when)),
            _ => None,
        })?;
        progress.done.insert(id);
        Some((
            id,
            when,
            *progress
                .branches
                .entry(id)
                .or_insert(self.forced.get(&id).copied().unwrap_or_else(|| self.holds(content, when))),
        ))
    }

    pub fn has_gathered(&self, step: StepRef, key: ObjectKey) -> bool {
        self.quests
            .get(&step.quest)
            .and_then(|progress| progress.gathered.get(&step.step))
            .is_some_and(|keys| keys.contains(&key))
    }

    /// `None` unless the step is a collection or a count.
    pub fn tally(&self, content: &Content, step: StepRef) -> Option<Tally> {
        let progress = self.quests.get(&step.quest);
        Some(match step.get(content)?.task {
            Task::CollectAll { goal, .. } => Tally {
                count: progress
                    .and_then(|progress| progress.gathered.get(&step.step))
                    .map_or(0, |keys| keys.len() as u32),
                goal: goal.unwrap_or_else(|| step.authored_pickups(content) as u32),
            },
            Task::Count { times, .. } => Tally {
                count: progress
                    .and_then(|progress| progress.counts.get(&step.step))
                    .map_or(0, |count| times.min(*count)),
                goal: times,
            },
            _ => return None,
        })
    }

    /// The live collections of every quest, with what the map screen does to each.
    pub fn live_collections(&self, content: &Content) -> Vec<(StepRef, MapRule)> {
        let rule = |(id, step): (StepRef, &Step)| {
            if let Task::CollectAll { map_rule, .. } = step.task { Some((id, map_rule)) } else { None }
        };
        self.all_live_steps(content).into_iter().filter_map(rule).collect()
    }
}

impl Turn<'_> {
    fn progress(&mut self, quest: Id<Quest>) -> &mut Progress {
        self.state.quests.entry(quest).or_default()
    }

    pub fn start_quest(&mut self, id: Id<Quest>) {
        let Some(quest) = self.content.get(id).filter(|_| !self.state.quests.contains_key(&id)) else { return };
        // Asked first, because the quest itself may call up another version.
        let giver =
            quest.giver.filter(|_| quest.giver_leaves).map(|giver| (giver, self.state.guise(self.content, giver)));
        self.state.gone.extend(giver.filter(|(_, guise)| *guise != Guise::Absent));
        self.progress(id);
        self.advanced.push(id);
        self.report(Event::QuestStarted(id));
    }

    pub fn complete_step(&mut self, step: StepRef) {
        let Some(data) = step.get(self.content).filter(|_| self.state.is_live(self.content, step)) else { return };
        self.progress(step.quest).done.insert(step.step);
        self.advanced.push(step.quest);
        self.report(Event::StepCompleted(step));
        self.run_effects(&data.effects, step.into());
    }

    pub fn complete_quest(&mut self, quest: View<'_, Quest>) {
        if !std::mem::replace(&mut self.progress(quest.id).completed, true) {
            self.report(Event::QuestCompleted(quest.id));
            self.run_effects(&quest.data.rewards, Location { document: quest.id.into(), part: Some(Layout::ENDING) });
        }
    }

    pub fn gather(&mut self, step: StepRef, key: ObjectKey) {
        self.progress(step.quest).gathered.entry(step.step).or_default().insert(key);
        if let Some(Tally { count, goal }) = self.state.tally(self.content, step) {
            self.report(Event::Collected { step, count, goal });
        }
    }

    /// Finishes the steps that wait for a press on an object, at most one for each quest.
    pub fn credit_use(&mut self, used: Id<Object>) {
        for (id, step) in self.state.all_live_steps(self.content) {
            if step.task == (Task::Use { object: used }) && !self.advanced.contains(&id.quest) {
                self.complete_step(id);
            }
        }
    }

    /// Finishes whatever has come true, until nothing more follows. A quest that this input has already advanced
    /// waits for the next tick, so one press never finishes two of its steps.
    pub fn settle_quests(&mut self) {
        let mut counted = 0;
        self.state.is_unsettled = false;
        loop {
            let reported = self.events.len();
            for quest in self.state.active_quests(self.content) {
                for (id, step) in self.state.live_steps(quest) {
                    self.judge_step(id, step, counted..reported);
                }
                self.pass_branches(quest);
                if self.progress(quest.id).is_at_the_end(&quest) {
                    self.because(|_, _| vec![Reason::at(quest.id, "No required step is left")]);
                    self.complete_quest(quest);
                }
            }
            if self.events.len() == reported {
                return;
            }
            counted = reported;
        }
    }

    fn judge_step(&mut self, id: StepRef, step: &Step, fresh: std::ops::Range<usize>) {
        let (content, has_advanced) = (self.content, self.advanced.contains(&id.quest));
        if let Task::Count { happening, .. } = &step.task {
            // What made the step live does not count towards it.
            let opens = |event: &Event| matches!(event, Event::QuestStarted(quest) | Event::StepCompleted(StepRef { quest, .. }) if *quest == id.quest);
            let first = if self.counting.contains(&id) {
                0
            } else {
                self.events.iter().rposition(opens).map_or(0, |index| index + 1)
            };
            let amount = self
                .events
                .iter()
                .take(fresh.end)
                .skip(fresh.start.max(first))
                .fold(0u32, |sum, event| sum.saturating_add(happening.amount_in(event)));
            if amount > 0 {
                let count = self.progress(id.quest).counts.entry(id.step).or_default();
                *count = count.saturating_add(amount);
            }
        }
        let is_met = match &step.task {
            Task::CollectAll { .. } | Task::Count { .. } => {
                self.state.tally(content, id).is_some_and(|tally| tally.count >= tally.goal.max(1))
            }
            Task::Meet(condition) => self.state.holds(content, condition),
            Task::Reach(Place::Group(group)) => {
                self.scene().site_of(self.state.position.cell()).is_some_and(|site| site.group == Some(*group))
            }
            Task::Reach(Place::Object(object)) => self
                .scene()
                .copies_of(*object)
                .any(|placed| placed.object.covers(Position::centre_of(self.state.position.cell()) - placed.at)),
            Task::Interact { .. } | Task::Use { .. } | Task::Branch { .. } => false,
        };
        self.state.is_unsettled |= is_met && has_advanced;
        if is_met && !has_advanced {
            self.because(|state, content| match (&step.task, state.tally(content, id)) {
                (Task::Meet(condition), _) => state.explain(content, condition, id.into()),
                (_, Some(Tally { count, goal })) => vec![Reason::at(id, format!("It has come to {count} of {goal}"))],
                _ => vec![Reason::at(id, "The player has arrived")],
            });
            self.complete_step(id);
        }
    }

    fn pass_branches(&mut self, quest: View<'_, Quest>) {
        if !quest.steps.iter().any(|(_, step)| matches!(step.task, Task::Branch { .. })) {
            return;
        }
        let mut progress = self.progress(quest.id).clone();
        while let Some((step, when, holds)) = self.state.pass_a_branch(self.content, quest.data, &mut progress) {
            let source = Location::part(quest.id, step);
            self.because(|state, content| state.explain(content, when, source));
            self.report(Event::Branched(source, holds));
        }
        *self.progress(quest.id) = progress;
    }
}
