//! The figures of a scenario, over all its runs.

use super::player::STRETCHES;
use super::{Land, Pace};
use crate::base::{Fixed, Id};
use crate::content::*;
use crate::sim::{Death, TICKS_PER_SECOND};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The tenth, fiftieth and ninetieth percentile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band<T> {
    pub low: T,
    pub median: T,
    pub high: T,
}

impl<T: Ord + Copy> Band<T> {
    fn of(mut values: Vec<T>) -> Option<Self> {
        values.sort_unstable();
        let last = values.len().checked_sub(1)?;
        Some(Self { low: values[last / 10], median: values[last / 2], high: values[last - last / 10] })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub stat: Id<Stat>,
    /// At each of the report's moments, among the players who were alive at the one before.
    pub bands: Vec<Band<Fixed>>,
    /// In an average run.
    pub waste: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub runs: usize,
    /// How long a run lasts, in ticks.
    pub length: u64,
    pub curves: Vec<Curve>,
    /// The tick of each death, the earliest first.
    pub deaths: Vec<u64>,
    /// The commonest first, with how many died of each.
    pub causes: Vec<(Death, usize)>,
    /// How many of each are eaten in an average run, the most first.
    pub eaten: Vec<(Id<Food>, f64)>,
}

/// "42:30".
pub fn clock(tick: u64) -> String {
    let seconds = tick / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Report {
    pub fn new(content: &Content, scenario: &Scenario) -> Self {
        Self::followed(content, scenario, &crate::base::Effort::default())
    }

    /// If it is stopped, it covers only the runs that had begun.
    pub fn followed(content: &Content, scenario: &Scenario, effort: &crate::base::Effort) -> Self {
        let (land, stats) = (Land::new(content, scenario), content.stats());
        let live = |run: u32| {
            let life = land.live(scenario.seed.wrapping_add(run), Pace::Skipping);
            let waste: Vec<_> = stats.iter().map(|stat| life.end.waste(stat.id)).collect();
            // Sleep can last past the end of a run.
            let death = life.end.death.filter(|_| life.end.tick <= land.ticks()).map(|cause| (life.end.tick, cause));
            (life.readings, life.eaten, waste, death)
        };
        let lives: Vec<_> = (0..scenario.runs.clamp(1, Scenario::MOST_RUNS))
            .into_par_iter()
            .filter(|_| !effort.is_stopped())
            .map(live)
            .inspect(|_| effort.count_one())
            .collect();
        let runs = lives.len();
        let curve = |(index, stat): (usize, &View<'_, Stat>)| {
            let at = |moment: usize| {
                lives.iter().filter_map(|life| life.0.get(moment * stats.len() + index).copied()).collect()
            };
            Curve {
                stat: stat.id,
                bands: (0..=STRETCHES as usize).map_while(|moment| Band::of(at(moment))).collect(),
                waste: lives.iter().map(|life| f64::from(life.2[index])).sum::<f64>() / runs as f64,
            }
        };
        let curves = stats.iter().enumerate().map(curve).collect();
        let (mut deaths, mut causes, mut eaten) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (_, meals, _, death) in lives {
            meals.into_iter().for_each(|(food, count)| *eaten.entry(food).or_insert(0.0) += f64::from(count));
            if let Some((tick, cause)) = death {
                deaths.push(tick);
                *causes.entry(cause).or_insert(0) += 1;
            }
        }
        deaths.sort_unstable();
        let mut causes = Vec::from_iter(causes);
        causes.sort_by_cached_key(|(cause, count)| (std::cmp::Reverse(*count), cause.words(content)));
        let mut eaten: Vec<_> = eaten.into_iter().map(|(food, count)| (food, count / runs as f64)).collect();
        eaten.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| content.name_of(a.0).cmp(&content.name_of(b.0))));
        Self { runs, length: land.ticks(), curves, deaths, causes, eaten }
    }

    pub fn survivors(&self) -> usize {
        self.runs - self.deaths.len()
    }

    /// Among those who died.
    pub fn time_of_death(&self) -> Option<Band<u64>> {
        Band::of(self.deaths.clone())
    }

    /// The tick of a band of a curve.
    pub fn tick_of(&self, moment: usize) -> u64 {
        self.length / STRETCHES * moment as u64
    }

    /// "37 of 100 survive 60:00. The others die at about 42:30 (40:10 to 51:00)."
    pub fn summary(&self) -> String {
        let survive = format!("{} of {} survive {}.", self.survivors(), self.runs, clock(self.length));
        let who = if self.survivors() == 0 { "All" } else { "The others" };
        match self.time_of_death() {
            None => survive,
            Some(Band { low, median, high }) if low == high => format!("{survive} {who} die at {}.", clock(median)),
            Some(Band { low, median, high }) => {
                format!("{survive} {who} die at about {} ({} to {}).", clock(median), clock(low), clock(high))
            }
        }
    }
}
