//! The order that a story forces on its quests.

use super::facts::Fact;
use super::threads::{Thread, Writers};
use crate::content::*;
use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};

/// Which quests are completed before another can start, by the indices of their threads.
pub struct Precedence {
    pub direct: Vec<Vec<usize>>,
    /// Each after those that precede it.
    pub in_order: Vec<usize>,
    all: Vec<FixedBitSet>,
}

/// The strongly connected sets of a graph, each after those that it leads to.
pub fn circles(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.into_iter().map(|(from, to)| (from as u32, to as u32)));
    petgraph::algo::kosaraju_scc(&graph)
        .into_iter()
        .map(|set| set.into_iter().map(NodeIndex::index).collect())
        .collect()
}

impl Precedence {
    pub fn new(content: &Content, writers: &Writers, threads: &[Thread]) -> Self {
        let writers_of = |fact: Fact| writers.get(&fact).map_or(&[][..], Vec::as_slice);
        let before = |(index, id): (usize, crate::base::Id<Quest>)| {
            let starters = Vec::from_iter(writers_of(Fact::Started(id)).iter().filter(|starter| **starter != index));
            let is_by_reward = |starter: usize| {
                threads[starter]
                    .footprint
                    .writes
                    .iter()
                    .all(|(fact, at)| *fact != Fact::Started(id) || at.part == Some(Layout::ENDING))
            };
            let completed = |clause: &Clause| match clause.test {
                Test::Quest { quest, status: QuestStatus::Completed } if !clause.not => {
                    writers_of(Fact::Quest(quest)).first().copied()
                }
                _ => None,
            };
            match (content.get(id), &starters[..]) {
                (Some(quest), []) if !quest.requires.any || quest.requires.clauses.len() == 1 => {
                    quest.requires.clauses.iter().filter(|_| quest.giver.is_some()).filter_map(completed).collect()
                }
                (Some(quest), [starter]) if quest.giver.is_none() && is_by_reward(**starter) => vec![**starter],
                _ => Vec::new(),
            }
        };
        let quests = threads.iter().map_while(|thread| thread.subject.quest());
        let direct: Vec<Vec<_>> = quests.enumerate().map(before).collect();
        let mut all = vec![FixedBitSet::with_capacity(direct.len()); direct.len()];
        let edges =
            direct.iter().enumerate().flat_map(|(quest, earlier)| earlier.iter().map(move |earlier| (quest, *earlier)));
        let in_order = circles(direct.len(), edges).concat();
        for quest in in_order.iter().copied() {
            for earlier in &direct[quest] {
                let inherited = all[*earlier].clone();
                all[quest].union_with(&inherited);
                all[quest].insert(*earlier);
            }
        }
        Self { direct, in_order, all }
    }

    pub fn precedes(&self, earlier: usize, later: usize) -> bool {
        earlier != later && self.all.get(later).is_some_and(|before| before.contains(earlier))
    }
}
