//! Every situation that a player can get into on a stage, and the endings: those from which nothing new follows.
//!
//! A completed quest stays completed, so the endings decide every verdict. A quest is finishable whatever the player
//! does exactly if it is completed in all of them.

use super::Sentence;
use super::facts::Fact;
use super::moves::{Move, Mover, Situation};
use super::precedence::circles;
use crate::base::{Effort, Id};
use crate::content::*;
use crate::sim::{Progress, State};
use fixedbitset::FixedBitSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::{BTreeMap, VecDeque};

/// How many situations one search looks at.
pub const BUDGET: usize = 60_000;
/// The same, once the budget of a whole proof is spent.
pub const LEAST_BUDGET: usize = 500;

pub struct Ending {
    /// What it leaves to other knots, with the quests that are completed.
    pub results: Vec<(Fact, Assumption)>,
    /// One situation of each closed set with these results. The one that has come furthest is first.
    situations: Vec<usize>,
    pub progress: BTreeMap<Id<Quest>, Progress>,
}

#[derive(Clone, Debug)]
pub enum Doubt {
    /// The endings that were found are real, but there may be others.
    Partial(Sentence),
    Blind(Sentence),
}

pub struct Search {
    pub endings: Vec<Ending>,
    pub doubt: Option<Doubt>,
    pub shown: FxHashSet<Location>,
    /// For each situation but the first, the one before it on a shortest way, and the move between.
    parents: Vec<(usize, Move)>,
    next: Vec<Option<Vec<usize>>>,
}

impl Search {
    pub fn new(mover: Mover<'_>, opening: State, outputs: &[Fact], budget: usize, effort: &Effort) -> Self {
        let mut situations =
            indexmap::IndexSet::<_, FxBuildHasher>::from_iter([Situation { state: opening, stand: 0 }]);
        let mut search = Self {
            endings: Vec::new(),
            doubt: None,
            shown: FxHashSet::default(),
            parents: Vec::new(),
            next: vec![None],
        };
        let (mut waiting, mut cutting) = (VecDeque::from([0]), FxHashSet::default());
        // Breadth first gives the shortest ways. If that is not going to finish, depth first still finds some endings.
        while situations.len() < budget
            && !effort.is_stopped()
            && let Some(index) =
                if situations.len() < budget * 3 / 4 { waiting.pop_front() } else { waiting.pop_back() }
        {
            let mut next = Vec::new();
            for (made, situation, is_cut) in mover.successors(&situations[index]) {
                let (other, is_new) = situations.insert_full(situation);
                if is_new {
                    search.parents.push((index, made));
                    search.next.push(None);
                    waiting.push_back(other);
                }
                cutting.extend(is_cut.then_some(index));
                next.push(other);
            }
            search.next[index] = Some(next);
        }

        let (content, real) = (&mover.stage.content, mover.ground.map.atlas.content);
        let quests = Vec::from_iter(mover.threads.iter().filter_map(|thread| thread.subject.quest()));
        let mut may_lack_a_hoard = false;
        for set in search.closed_sets() {
            let Some(index) = set.iter().copied().filter(|index| situations[*index].state.talk().is_none()).min()
            else {
                continue;
            };
            let state = &situations[index].state;
            let results: Vec<_> =
                outputs.iter().filter_map(|fact| Some((*fact, fact.as_in(content, state)?))).collect();
            let progress: BTreeMap<_, _> =
                quests.iter().filter_map(|quest| Some((*quest, state.quests.get(quest)?.clone()))).collect();
            let is_won = quests.iter().all(|quest| progress.get(quest).is_some_and(|progress| progress.completed));
            may_lack_a_hoard |= !is_won && !cutting.is_empty() && !set.iter().any(|index| cutting.contains(index));
            let reach = |progress: &BTreeMap<_, Progress>| {
                progress.values().map(|progress| 1 + progress.done.len()).sum::<usize>()
            };
            match search.endings.iter_mut().find(|ending| ending.results == results) {
                None => search.endings.push(Ending { results, situations: vec![index], progress }),
                Some(ending) if reach(&progress) <= reach(&ending.progress) => ending.situations.push(index),
                Some(ending) => {
                    ending.situations.insert(0, index);
                    ending.progress = progress;
                }
            }
        }

        let names = || {
            let more = quests.len().checked_sub(4).filter(|more| *more > 0).map(|more| format!("{more} more").into());
            let named = quests.iter().take(4).map(|quest| Sentence::name(real, *quest)).chain(more);
            if quests.is_empty() { "what it waits for".into() } else { Sentence::list(named) }
        };
        let exhausted = || {
            Sentence::of(
                "The search of {} ran out of steps after {} situations.",
                [names(), situations.len().to_string().into()],
            )
        };
        search.doubt = match mover.stage.doubt.clone().or(mover.doubt.take()) {
            Some(doubt) => Some(Doubt::Blind(doubt)),
            None if search.endings.is_empty() => Some(Doubt::Blind(exhausted())),
            None if !waiting.is_empty() => Some(Doubt::Partial(exhausted())),
            None if may_lack_a_hoard => Some(Doubt::Partial(Sentence::of(
                "What becomes of {} may depend on a larger hoard than is searched.",
                [names()],
            ))),
            None => None,
        };
        search.shown = mover.shown.take();
        search
    }

    pub fn size(&self) -> usize {
        self.next.len()
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.next.iter().enumerate().flat_map(|(from, next)| next.iter().flatten().map(move |to| (from, *to)))
    }

    /// The sets of situations that lead to each other and nowhere else, the nearest first.
    fn closed_sets(&self) -> Vec<Vec<usize>> {
        let (mut sets, mut owners) = (circles(self.size(), self.edges()), vec![0; self.size()]);
        sets.iter().enumerate().for_each(|(owner, set)| set.iter().for_each(|index| owners[*index] = owner));
        sets.retain(|set| {
            set.iter().all(|index| {
                self.next[*index].as_ref().is_some_and(|next| next.iter().all(|other| owners[*other] == owners[*index]))
            })
        });
        sets.sort_by_key(|set| set.iter().copied().min());
        sets
    }

    /// Each move on a shortest way to an ending, with the situation that it leads to.
    pub fn way_to(&self, ending: usize) -> Vec<(&Move, usize)> {
        let back = std::iter::successors(Some(self.endings[ending].situations[0]), |index| {
            Some(self.parents[index.checked_sub(1)?].0)
        });
        let mut way = Vec::from_iter(back.filter_map(|index| Some((&self.parents[index.checked_sub(1)?].1, index))));
        way.reverse();
        way
    }

    /// The index of the move, on the way to an ending, after which none of the good ones can be come to.
    pub fn fatal_move(&self, ending: usize, good: &[usize]) -> usize {
        let mut before = vec![Vec::new(); self.size()];
        self.edges().for_each(|(from, to)| before[to].push(from));
        let unknown = (0..self.size()).filter(|index| self.next[*index].is_none());
        let mut waiting =
            Vec::from_iter(good.iter().flat_map(|good| &self.endings[*good].situations).copied().chain(unknown));
        let mut hopeful = FixedBitSet::with_capacity(self.size());
        while let Some(index) = waiting.pop() {
            if !hopeful.put(index) {
                waiting.extend(&before[index]);
            }
        }
        self.way_to(ending).iter().take_while(|(_, index)| hopeful.contains(*index)).count()
    }
}
