//! Where each step of a quest stands. Only finished steps are stored; the rest is worked out from the graph, so it
//! follows edits during play.

use crate::base::Id;
use crate::content::{Quest, Step, Task};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A quest that has been started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Progress {
    pub completed: bool,
    pub done: BTreeSet<Id<Step>>,
    pub gathered: BTreeMap<Id<Step>, BTreeSet<super::ObjectKey>>,
    pub counts: BTreeMap<Id<Step>, u32>,
    /// Whether the condition of each branch held.
    pub branches: BTreeMap<Id<Step>, bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Waiting,
    Live,
    Done,
    /// The quest went another way.
    Dropped,
}

/// What a wire into a step says. The greatest of a step's wires decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Wire {
    #[default]
    Dropped,
    Open,
    /// Only optional steps are left before it.
    AfterOptional,
    Closed,
}

#[derive(Default)]
struct Gate {
    /// How many of its wires have not been looked at.
    unseen: usize,
    wire: Wire,
}

impl Progress {
    /// Every step that can be reached, in the order wired. Steps in a loop wait for ever.
    pub fn standings<'a>(&self, quest: &'a Quest) -> Vec<(Id<Step>, &'a Step, Standing)> {
        let steps = quest.steps_in_order();
        let mut gates: BTreeMap<Id<Step>, Gate> = BTreeMap::new();
        steps
            .iter()
            .flat_map(|(_, step)| step.followers())
            .chain(quest.first.iter().copied())
            .for_each(|id| gates.entry(id).or_default().unseen += 1);
        let (mut standings, mut forks) = (BTreeMap::new(), vec![(&quest.first[..], quest.any_one, Wire::Open)]);
        while let Some((followers, any_one, wire)) = forks.pop() {
            let is_decided = any_one && followers.iter().any(|id| self.done.contains(id));
            for (id, step) in followers.iter().filter_map(|id| Some((*id, quest.steps.get(*id)?))) {
                let gate = gates.entry(id).or_default();
                (gate.unseen, gate.wire) =
                    (gate.unseen - 1, gate.wire.max(if is_decided { Wire::Dropped } else { wire }));
                if gate.unseen == 0 {
                    let (standing, onward) = self.judge(id, step, gate.wire);
                    standings.insert(id, standing);
                    let held = self
                        .branches
                        .get(&id)
                        .filter(|_| standing == Standing::Done && matches!(step.task, Task::Branch { .. }));
                    forks.push((&step.next, step.any_one, if held == Some(&false) { Wire::Dropped } else { onward }));
                    forks.push((
                        step.otherwise(),
                        step.any_one,
                        if held == Some(&true) { Wire::Dropped } else { onward },
                    ));
                }
            }
        }
        steps
            .into_iter()
            .map(|(id, step)| (id, step, standings.get(&id).copied().unwrap_or(Standing::Waiting)))
            .collect()
    }

    /// A step's standing, and what its wires say in turn.
    fn judge(&self, id: Id<Step>, step: &Step, wire: Wire) -> (Standing, Wire) {
        match (wire, step.optional) {
            _ if self.done.contains(&id) => (Standing::Done, Wire::Open),
            (Wire::Dropped, _) => (Standing::Dropped, Wire::Dropped),
            (Wire::Closed, _) => (Standing::Waiting, Wire::Closed),
            (Wire::AfterOptional, true) => (Standing::Waiting, Wire::AfterOptional),
            (Wire::Open, true) => (Standing::Live, Wire::AfterOptional),
            (Wire::Open | Wire::AfterOptional, false) => (Standing::Live, Wire::Closed),
        }
    }

    /// Whether no required step is left.
    pub fn is_at_the_end(&self, quest: &Quest) -> bool {
        self.standings(quest)
            .iter()
            .all(|(_, step, standing)| step.optional || matches!(standing, Standing::Done | Standing::Dropped))
    }
}
