//! Which steps are live, and what follows when one is done.
//!
//! Only finished steps are stored. What is live is worked out from the graph, so it follows edits during play.

use super::turn::Turn;
use super::{ObjectKey, Progress, State};
use crate::base::Id;
use crate::content::*;

/// How far a collection has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub count: u32,
    pub goal: u32,
}

impl State {
    /// The steps of an active quest that are not done yet, in the order wired.
    pub fn steps_left<'a>(&self, quest: View<'a, Quest>) -> Vec<(Id<Step>, &'a Step)> {
        let Some(progress) = self.quests.get(&quest.id).filter(|progress| !progress.completed) else {
            return Vec::new();
        };
        let mut steps = quest.data.steps_in_order();
        steps.retain(|(id, _)| !progress.done.contains(id));
        steps
    }

    /// The steps left that no other step left leads to.
    pub fn live_steps<'a>(&self, quest: View<'a, Quest>) -> Vec<(StepRef, &'a Step)> {
        let left = self.steps_left(quest);
        let live = left.iter().filter(|(id, _)| !left.iter().any(|(_, other)| other.next.contains(id)));
        live.map(|(id, step)| (StepRef { quest: quest.id, step: *id }, *step)).collect()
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

    fn gathered(&self, step: StepRef) -> Option<&std::collections::BTreeSet<ObjectKey>> {
        self.quests.get(&step.quest)?.gathered.get(&step.step)
    }

    pub(super) fn has_gathered(&self, step: StepRef, key: ObjectKey) -> bool {
        self.gathered(step).is_some_and(|keys| keys.contains(&key))
    }

    /// `None` unless the step is a collection.
    pub fn tally(&self, content: &Content, step: StepRef) -> Option<Tally> {
        let Task::CollectAll { goal, .. } = step.get(content)?.task else { return None };
        let count = self.gathered(step).map_or(0, |keys| keys.len() as u32);
        Some(Tally { count, goal: goal.unwrap_or_else(|| step.authored_pickups(content) as u32) })
    }

    /// The live collections of every quest, with what the map screen does to each.
    pub fn live_collections(&self, content: &Content) -> Vec<(StepRef, MapRule)> {
        let steps = self.active_quests(content).into_iter().flat_map(|quest| self.live_steps(quest));
        let rule = |(id, step): (StepRef, &Step)| match step.task {
            Task::CollectAll { map_rule, .. } => Some((id, map_rule)),
            Task::Interact { .. } => None,
        };
        steps.filter_map(rule).collect()
    }
}

impl Turn<'_> {
    pub fn start_quest(&mut self, quest: Id<Quest>) {
        if let std::collections::btree_map::Entry::Vacant(entry) = self.state.quests.entry(quest) {
            entry.insert(Progress::default());
            self.events.push(Event::QuestStarted(quest));
        }
    }

    pub fn complete_step(&mut self, step: StepRef) {
        if self.state.is_live(self.content, step) {
            self.state.quests.entry(step.quest).or_default().done.insert(step.step);
            self.events.push(Event::StepCompleted(step));
        }
    }

    pub fn gather(&mut self, step: StepRef, key: ObjectKey) {
        self.state.quests.entry(step.quest).or_default().gathered.entry(step.step).or_default().insert(key);
        if let Some(Tally { count, goal }) = self.state.tally(self.content, step) {
            self.events.push(Event::Collected { step, count, goal });
        }
    }

    /// Completes full collections and finished quests until nothing more follows. Each is completed only once.
    pub fn settle_quests(&mut self) {
        loop {
            let reported = self.events.len();
            for (step, _) in self.state.live_collections(self.content) {
                if self.state.tally(self.content, step).is_some_and(|tally| tally.count >= tally.goal.max(1)) {
                    self.complete_step(step);
                }
            }
            for quest in self.state.active_quests(self.content) {
                if self.state.steps_left(quest).is_empty() {
                    self.state.quests.entry(quest.id).or_default().completed = true;
                    self.events.push(Event::QuestCompleted(quest.id));
                    self.run_effects(&quest.data.rewards);
                }
            }
            if self.events.len() == reported {
                return;
            }
        }
    }
}
