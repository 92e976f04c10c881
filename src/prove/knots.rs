//! Tying threads that bear on each other into knots. Each knot is searched alone, given how those before it end.
//!
//! A thread that only waits for another, or only reads what another left behind before it began, needs no tie. Nor do
//! two that share a character, as long as each talk can be got over with: that only restricts their order.

use super::facts::{Fact, Reading};
use super::precedence::{Precedence, circles};
use super::threads::Threads;
use crate::content::*;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Knot {
    pub threads: Vec<usize>,
    /// Each fact that it takes from another knot, with that knot.
    pub inputs: Vec<(Fact, usize)>,
}

pub struct Knots {
    /// Each after those that it takes from.
    pub all: Vec<Knot>,
    /// For each thread.
    pub owners: Vec<usize>,
}

/// With one live step at a time, it makes no difference how early what it waits for comes true.
fn is_linear(quest: &Quest) -> bool {
    quest.first.len() <= 1
        && quest.steps.iter().all(|(_, step)| step.next.len() <= 1 && step.otherwise().len() <= 1 && !step.optional)
}

/// One thread's use of what another writes.
struct Link {
    reader: usize,
    writer: usize,
    fact: Fact,
    reading: Reading,
}

fn links(threads: &Threads, order: &Precedence, sets: &mut UnionFind<usize>) -> Vec<Link> {
    let mut links = Vec::new();
    for (reader, thread) in threads.all.iter().enumerate() {
        let starters = thread.subject.quest().map_or(&[][..], |quest| threads.writers_of(Fact::Started(quest)));
        for (fact, reading) in thread.footprint.reads.iter().copied() {
            // What only changes after the quest is completed is as it was in a new game.
            let is_in_time = |writer: &usize| reading == Reading::Entangled || !order.precedes(reader, *writer);
            let writers = Vec::from_iter(threads.writers_of(fact).iter().copied().filter(is_in_time));
            let is_settled = writers.iter().all(|writer| order.precedes(*writer, reader));
            match reading {
                Reading::Waits | Reading::Triggered => {}
                // What happened before a quest began does not count for it, but the rest of a reward that starts it does.
                Reading::Senses
                    if is_settled
                        && matches!(fact, Fact::Happens(..))
                        && !writers.iter().any(|writer| starters.contains(writer)) =>
                {
                    continue;
                }
                Reading::Senses if is_settled && fact.can_be_assumed() => {
                    writers.windows(2).for_each(|pair| _ = sets.union(pair[0], pair[1]))
                }
                Reading::Senses | Reading::Entangled => {
                    writers.iter().for_each(|writer| _ = sets.union(reader, *writer))
                }
            }
            links.extend(writers.into_iter().map(|writer| Link { reader, writer, fact, reading }));
        }
    }
    links
}

impl Knots {
    pub fn new(content: &Content, threads: &Threads, ties: &[(usize, usize)]) -> Self {
        let (count, order) = (threads.all.len(), &threads.precedence);
        let mut sets = UnionFind::new(count);
        ties.iter().for_each(|(one, other)| _ = sets.union(*one, *other));
        let links = links(threads, order, &mut sets);
        let mut visitors = FxHashMap::<_, Vec<_>>::default();
        let talks = || {
            threads
                .all
                .iter()
                .enumerate()
                .flat_map(|(index, thread)| thread.talkers.iter().map(move |talk| (index, talk)))
        };
        talks().for_each(|(index, (talker, _))| visitors.entry(*talker).or_default().push(index));
        let rivals_of = |thread: usize, talker| {
            let is_rival = move |other: &usize| {
                *other != thread && !order.precedes(*other, thread) && !order.precedes(thread, *other)
            };
            visitors[&talker].iter().copied().filter(is_rival)
        };
        for (index, (talker, _)) in talks().filter(|(_, (_, may_block))| *may_block) {
            rivals_of(index, *talker).for_each(|other| _ = sets.union(index, other));
        }
        let quest_of = |thread: usize| content.get(threads.all[thread].subject.quest()?);
        let in_order = loop {
            let labels = sets.clone().into_labeling();
            let mut sizes = vec![0; count];
            labels.iter().for_each(|label| sizes[*label] += 1);
            let is_timely = |link: &&Link| {
                let (quest, is_alone) = (quest_of(link.reader), sizes[labels[link.reader]] == 1);
                match link.reading {
                    Reading::Triggered => !(is_alone && quest.is_some_and(|quest| is_linear(&quest))),
                    // From when an offer is made, it hides whatever else its giver has to say.
                    Reading::Waits if !is_alone => quest.and_then(|quest| quest.giver).is_some_and(|giver| {
                        rivals_of(link.reader, giver).any(|other| labels[other] == labels[link.reader])
                    }),
                    _ => false,
                }
            };
            let between = || links.iter().filter(|link| labels[link.reader] != labels[link.writer]);
            let in_order = circles(count, between().map(|link| (labels[link.reader], labels[link.writer])));
            let timely = between().filter(is_timely).map(|link| (link.reader, link.writer));
            let circular = in_order.iter().flat_map(|circle| circle.windows(2)).map(|pair| (pair[0], pair[1]));
            if timely.chain(circular).filter(|(one, other)| sets.union(*one, *other)).count() == 0 {
                break in_order.concat().into_iter().filter(|label| sizes[*label] > 0).collect::<Vec<_>>();
            }
        };
        let places: FxHashMap<_, _> = in_order.iter().enumerate().map(|(place, label)| (*label, place)).collect();
        let owners: Vec<_> = sets.into_labeling().iter().map(|label| places[label]).collect();
        let mut all: Vec<Knot> = in_order.iter().map(|_| Knot::default()).collect();
        owners.iter().enumerate().for_each(|(thread, knot)| all[*knot].threads.push(thread));
        for Link { reader, writer, fact, .. } in
            links.into_iter().filter(|link| owners[link.reader] != owners[link.writer])
        {
            let (inputs, input) = (&mut all[owners[reader]].inputs, (fact, owners[writer]));
            inputs.extend((!inputs.contains(&input)).then_some(input));
        }
        Self { all, owners }
    }
}
