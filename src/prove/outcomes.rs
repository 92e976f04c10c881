//! How the knots can end together. Each choice among a knot's endings gets variables of its own, and what comes of a
//! game is a formula of them, kept as a binary decision diagram. So independent choices never multiply.

use super::Sentence;
use super::facts::Fact;
use super::ground::{Answer, Ground, Means, Need};
use super::knots::Knots;
use super::logic::Logic;
use super::moves::Mover;
use super::search::{self, Doubt, Search};
use super::stage::Stage;
use super::threads::{Thread, Threads};
use crate::base::Effort;
use crate::content::*;
use biodivine_lib_bdd::Bdd;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// For how many different outcomes of earlier knots one knot is searched.
const MOST_CASES: usize = 256;

/// One ending of one search of a knot, and when it is the one.
#[derive(Clone)]
pub struct Case {
    pub search: Rc<Search>,
    pub ending: usize,
    pub when: Bdd,
}

#[derive(Default)]
pub struct Outcome {
    pub cases: Vec<Case>,
    /// The knots that it takes from.
    pub sources: Vec<usize>,
    /// Its own, or that of a source.
    pub doubt: Option<Doubt>,
    values: FxHashMap<Fact, Vec<(Assumption, Bdd)>>,
}

pub struct Outcomes {
    pub logic: Logic,
    pub knots: Knots,
    pub all: Vec<Outcome>,
    /// The knots, each after its sources.
    pub order: Vec<usize>,
}

/// What decides a search: its threads, what it is given, and what it has to tell.
type Question = (Vec<usize>, Vec<Assumption>, Vec<Fact>);

pub struct Solver<'a> {
    pub ground: &'a Ground<'a>,
    pub threads: Threads,
    /// Threads that have turned out to need searching together.
    pub ties: Vec<(usize, usize)>,
    pub effort: &'a Effort,
    /// How many more situations may be looked at.
    budget: usize,
    searches: FxHashMap<Question, Rc<Search>>,
}

impl<'a> Solver<'a> {
    pub fn new(ground: &'a Ground<'a>, threads: Threads, budget: usize, effort: &'a Effort) -> Self {
        let ties = (1..threads.all.len()).filter(|_| ground.has_traps).map(|thread| (0, thread)).collect();
        Self { ground, threads, ties, effort, budget, searches: FxHashMap::default() }
    }

    pub fn solve(&mut self) -> Outcomes {
        loop {
            match self.attempt() {
                Ok(outcomes) => return outcomes,
                Err(ties) => self.ties.extend(ties),
            }
        }
    }

    /// Knots that wait for each other's tile groups go ahead without them. If that turns out to matter, it fails with
    /// further ties.
    fn attempt(&mut self) -> Result<Outcomes, Vec<(usize, usize)>> {
        let knots = Knots::new(self.ground.map.atlas.content, &self.threads, &self.ties);
        let wanted: FxHashSet<_> = knots.all.iter().flat_map(|knot| &knot.inputs).copied().collect();
        let all = knots.all.iter().map(|_| Outcome::default()).collect();
        let mut outcomes = Outcomes { logic: Logic::new(), all, order: Vec::new(), knots };
        let (count, mut certain, mut passed_over) = (outcomes.all.len(), Means::default(), Vec::new());
        let (mut is_solved, mut is_stalled) = (vec![false; count], false);
        while outcomes.order.len() < count {
            let before = outcomes.order.len();
            for knot in 0..count {
                let mut inputs = outcomes.knots.all[knot].inputs.clone();
                if is_solved[knot] || inputs.iter().any(|(_, source)| !is_solved[*source]) {
                    continue;
                }
                let (ready, missing): (Vec<_>, Vec<_>) = self
                    .ground_inputs(&outcomes.knots, knot, &certain, &is_solved)
                    .into_iter()
                    .partition(|(_, source)| is_solved[*source]);
                if !missing.is_empty() {
                    if !std::mem::take(&mut is_stalled) {
                        continue;
                    }
                    passed_over.push((knot, missing));
                }
                inputs.extend(ready);
                outcomes.all[knot] = self.outcome(&outcomes, knot, &inputs, &wanted);
                let sure = outcomes.all[knot]
                    .values
                    .iter()
                    .filter(|(_, values)| values[0].1.is_true() && outcomes.all[knot].doubt.is_none());
                certain = certain.with(&Means::among(sure.map(|(fact, _)| *fact)));
                is_solved[knot] = true;
                outcomes.order.push(knot);
            }
            is_stalled = outcomes.order.len() == before;
        }
        let ties: Vec<_> =
            passed_over.iter().flat_map(|(knot, missing)| self.missed_ties(&outcomes, *knot, missing)).collect();
        if ties.is_empty() { Ok(outcomes) } else { Err(ties) }
    }

    /// The knots whose groups a knot went without, and could have used.
    fn missed_ties(&self, outcomes: &Outcomes, knot: usize, missing: &[(Fact, usize)]) -> Vec<(usize, usize)> {
        let may_give = |(fact, source): &&(Fact, usize)| {
            outcomes.all[*source].values.contains_key(fact) || outcomes.all[*source].doubt.is_some()
        };
        let given = Vec::from_iter(missing.iter().filter(may_give).filter(|_| outcomes.all[knot].doubt.is_none()));
        let possible =
            outcomes.all.iter().flat_map(|outcome| outcome.values.keys()).chain(given.iter().map(|(fact, _)| fact));
        let outlook = self.ground.outlook(0, Means::among(possible.copied()));
        let (members, mut sources) = (&outcomes.knots.all[knot].threads, Vec::<&(Fact, usize)>::new());
        for need in members.iter().flat_map(|thread| &self.threads.all[*thread].needs).filter(|_| !given.is_empty()) {
            let (used, is_open) = match (self.means_for(need, &Means::default()), self.ground.answer(&outlook, need)) {
                (_, Answer::No) => continue,
                (Some(means), _) => (means, false),
                (None, answer) => {
                    (answer.way().map(|way| self.ground.means_for(&outlook, &way)).unwrap_or_default(), true)
                }
            };
            let used = Vec::from_iter(used.facts());
            let useful = Vec::from_iter(given.iter().copied().filter(|(fact, _)| used.contains(fact)));
            sources.extend(if useful.is_empty() && is_open { given.clone() } else { useful });
        }
        sources.into_iter().map(|(_, source)| (members[0], outcomes.knots.all[*source].threads[0])).collect()
    }

    /// What it takes to meet a need. `None` if any group or world might make the difference.
    fn means_for(&self, need: &Need, certain: &Means) -> Option<Means> {
        let (ground, content) = (self.ground, self.ground.map.atlas.content);
        let all_count = need.count == need.goals.len()
            || need.goals.iter().all(|goal| ground.means_under(&[*goal]) == ground.means_under(&need.goals));
        let own = if all_count { ground.means_under(&need.goals) } else { Means::default() };
        for means in [own.clone(), own.with(certain)] {
            let outlook = ground.outlook(0, means);
            if let Answer::Yes(way) = ground.answer(&outlook, need) {
                return Some(ground.means_for(&outlook, &way));
            }
        }
        let everything = Means::all(content);
        matches!(ground.answer(&ground.outlook(0, everything), need), Answer::No).then(Means::default)
    }

    /// The groups and worlds that a knot's places depend on, with the other knots that give them.
    fn ground_inputs(&self, knots: &Knots, knot: usize, certain: &Means, is_solved: &[bool]) -> Vec<(Fact, usize)> {
        let (content, mut inputs) = (self.ground.map.atlas.content, Vec::new());
        for (thread, need) in knots.all[knot]
            .threads
            .iter()
            .flat_map(|thread| self.threads.all[*thread].needs.iter().map(move |need| (*thread, need)))
        {
            let sources = |fact: Fact| {
                let writers = self
                    .threads
                    .writers_of(fact)
                    .iter()
                    .filter(move |writer| !self.threads.precedence.precedes(thread, **writer));
                writers.map(move |writer| (fact, knots.owners[*writer])).filter(|(_, source)| *source != knot)
            };
            match self.means_for(need, certain).filter(|_| !self.ground.has_traps) {
                Some(means) => {
                    let is_certain = |fact: Fact| matches!(fact, Fact::Owned(group) if certain.groups.contains(&group));
                    inputs.extend(
                        means
                            .facts()
                            .flat_map(sources)
                            .filter(|(fact, source)| is_solved[*source] || !is_certain(*fact)),
                    );
                }
                None => inputs.extend(Means::all(content).facts().flat_map(sources)),
            }
        }
        inputs
    }

    fn outcome(
        &mut self,
        outcomes: &Outcomes,
        knot: usize,
        inputs: &[(Fact, usize)],
        wanted: &FxHashSet<(Fact, usize)>,
    ) -> Outcome {
        let (logic, members) = (&outcomes.logic, &outcomes.knots.all[knot].threads);
        let mut outcome = Outcome { sources: inputs.iter().map(|(_, source)| *source).collect(), ..Outcome::default() };
        outcome.sources.sort_unstable();
        outcome.sources.dedup();
        let mut doubts =
            Vec::from_iter(outcome.sources.iter().filter_map(|source| outcomes.all[*source].doubt.clone()));
        let own: Vec<&Thread> = members.iter().map(|thread| &self.threads.all[*thread]).collect();
        let is_told = |fact: &Fact| {
            matches!(fact, Fact::Quest(_) | Fact::Owned(_) | Fact::Unlocked(_)) || wanted.contains(&(*fact, knot))
        };
        let written = own.iter().flat_map(|thread| &thread.footprint.writes).map(|(fact, _)| *fact).filter(is_told);
        let outputs = Vec::from_iter(indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(written));

        let mut given = indexmap::IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
        for (value, when) in inputs.iter().filter_map(|(fact, source)| outcomes.all[*source].values.get(fact)).flatten()
        {
            let known = given.entry(value.clone()).or_insert_with(|| logic.constant(false));
            *known = logic.or(known, when);
        }
        let mut cases = vec![(Vec::new(), logic.constant(true))];
        for (value, holds) in &given {
            let split = |(values, when): (Vec<_>, Bdd)| {
                [
                    ([&values[..], std::slice::from_ref(value)].concat(), logic.and(&when, holds)),
                    (values, logic.and(&when, &holds.not())),
                ]
            };
            cases =
                cases.into_iter().flat_map(split).filter(|(_, when)| !when.is_false()).take(MOST_CASES + 1).collect();
        }
        let is_too_many = cases.len() > MOST_CASES;

        let read = own.iter().flat_map(|thread| &thread.footprint.reads).map(|(fact, _)| *fact);
        let facts: FxHashSet<_> =
            read.chain(outputs.iter().copied()).chain(inputs.iter().map(|(fact, _)| *fact)).collect();
        let stage = std::cell::LazyCell::new(|| Stage::new(self.ground, &self.threads, &own, &facts));
        for (values, when) in cases.into_iter().take(if is_too_many { 1 } else { MOST_CASES }) {
            let search = self.searches.entry((members.clone(), values.clone(), outputs.clone())).or_insert_with(|| {
                let cards =
                    facts.iter().filter_map(|fact| if let Fact::Owned(group) = fact { Some(*group) } else { None });
                let opening = stage.opening(&values, cards.filter(|group| self.ground.owns(&Means::default(), *group)));
                let mover = Mover {
                    ground: self.ground,
                    stage: &stage,
                    threads: &own,
                    doubt: None.into(),
                    shown: Default::default(),
                };
                let search = Search::new(
                    mover,
                    opening,
                    &outputs,
                    self.budget.clamp(search::LEAST_BUDGET, search::BUDGET),
                    self.effort,
                );
                self.budget = self.budget.saturating_sub(search.size());
                search.into()
            });
            doubts.extend(search.doubt.clone());
            for (ending, choice) in logic.alternatives(search.endings.len()).iter().enumerate() {
                let case =
                    outcome.cases.push_mut(Case { search: search.clone(), ending, when: logic.and(&when, choice) });
                for (fact, value) in &search.endings[ending].results {
                    let values = outcome.values.entry(*fact).or_default();
                    match values.iter_mut().find(|(known, _)| known == value) {
                        Some((_, known)) => *known = logic.or(known, &case.when),
                        None => values.push((value.clone(), case.when.clone())),
                    }
                }
            }
        }
        if logic.is_overwhelmed.take() || is_too_many {
            doubts.push(Doubt::Blind(Sentence::from(
                "It depends on more combinations of earlier choices than are searched.",
            )));
        }
        outcome.doubt = doubts.into_iter().min_by_key(|doubt| matches!(doubt, Doubt::Partial(_)));
        outcome
    }
}

impl Outcomes {
    pub fn of_thread(&self, thread: usize) -> &Outcome {
        &self.all[self.knots.owners[thread]]
    }

    /// When a quest, which has this thread, ends up completed.
    pub fn completed(&self, thread: usize, quest: crate::base::Id<Quest>) -> Bdd {
        self.of_thread(thread)
            .values
            .get(&Fact::Quest(quest))
            .map_or_else(|| self.logic.constant(false), |values| values[0].1.clone())
    }

    /// For each knot, the index of a case, such that a formula holds.
    pub fn plan(&self, mut goal: Bdd) -> Vec<Option<usize>> {
        let mut plan = vec![None; self.all.len()];
        for knot in &self.order {
            let possible = |(index, case): (usize, &Case)| {
                Some((index, self.logic.and(&goal, &case.when))).filter(|(_, both)| !both.is_false())
            };
            let mut cases = Vec::from_iter(self.all[*knot].cases.iter().enumerate());
            cases.sort_by_key(|(_, case)| std::cmp::Reverse(case.search.endings[case.ending].results.len()));
            if let Some((index, both)) = cases.into_iter().find_map(possible) {
                (plan[*knot], goal) = (Some(index), both);
            }
        }
        plan
    }
}
