//! One simulated player. It only ever sends inputs, so the simulator alone decides what comes of them.

use super::land::{Gains, Land, Resource};
use crate::base::{Dice, Fixed, Id, Point};
use crate::content::*;
use crate::sim::{self, State, TICKS_PER_SECOND};
use std::collections::BTreeMap;

/// Into how many stretches a run is cut, with the stats noted at the end of each.
pub(super) const STRETCHES: u64 = 60;
/// What a careful player thinks a tool or an ingredient is worth, as a share of a stat.
const WORTH_OF_A_TOOL: f32 = 0.05;
/// Foods that do nothing, or recipes that undo each other, must not keep a player busy for ever.
const MOST_AT_ONCE: usize = 200;

/// How time is passed. Both give the same run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Skipping,
    TickByTick,
}

/// How one run went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Life {
    /// Every stat at the start, and at the end of each stretch that the player began alive.
    pub readings: Vec<Fixed>,
    pub eaten: BTreeMap<Id<Food>, u32>,
    pub end: State,
}

struct Player<'a> {
    land: &'a Land,
    content: &'a Content,
    stats: Vec<View<'a, Stat>>,
    pace: Pace,
    dice: Dice,
    /// The share of a stat below which this player feels the need of it.
    worry: f32,
    last_tick: u64,
    life: Life,
}

impl Land {
    pub fn live(&self, seed: u32, pace: Pace) -> Life {
        let (mut end, mut dice) = (self.start.clone(), Dice(Dice(seed.into()).bits()));
        end.seed = seed;
        let mut player = Player {
            land: self,
            content: &self.content,
            stats: self.content.stats().to_vec(),
            pace,
            worry: 0.25 + dice.roll(250) as f32 / 1000.0,
            dice,
            last_tick: self.ticks(),
            life: Life { readings: Vec::new(), eaten: BTreeMap::new(), end },
        };
        player.note_stats();
        while player.is_playing() {
            player.take_a_turn();
        }
        player.life
    }

    pub(super) fn ticks(&self) -> u64 {
        u64::from(self.scenario.minutes.clamp(1, Scenario::MOST_MINUTES) * 60 * TICKS_PER_SECOND)
    }
}

impl Player<'_> {
    fn state(&self) -> &State {
        &self.life.end
    }

    fn is_playing(&self) -> bool {
        self.state().is_time_running() && self.state().tick < self.last_tick
    }

    fn note_stats(&mut self) {
        let (state, stretch) = (&self.life.end, self.last_tick / STRETCHES);
        let due = if state.death.is_some() { state.tick.div_ceil(stretch) } else { state.tick / stretch };
        while self.life.readings.len() < (due.min(STRETCHES) as usize + 1) * self.stats.len() {
            self.life.readings.extend(self.stats.iter().map(|stat| state.stat(*stat)));
        }
    }

    fn send(&mut self, input: Input) {
        sim::step(self.content, &mut self.life.end, input);
    }

    /// Passes time until a tick, or until the walk that the player is on has ended.
    fn pass_until(&mut self, tick: u64) {
        let (was_walking, stretch) = (self.state().is_on_a_walk(), self.last_tick / STRETCHES);
        self.note_stats();
        while self.is_playing() && self.state().tick < tick && self.state().is_on_a_walk() == was_walking {
            let now = self.state().tick;
            match self.pace {
                Pace::TickByTick => self.send(Input::Tick(Point::ZERO)),
                Pace::Skipping => {
                    sim::advance(self.content, &mut self.life.end, (tick - now).min(stretch - now % stretch));
                }
            }
            self.note_stats();
        }
    }

    fn rest(&mut self, seconds: std::ops::Range<usize>) {
        let seconds = seconds.start + self.dice.roll(seconds.len());
        self.pass_until(self.state().tick + seconds as u64 * u64::from(TICKS_PER_SECOND));
    }

    fn take_a_turn(&mut self) {
        match self.land.scenario.habit {
            Habit::Idle => self.pass_until(self.last_tick),
            Habit::Greedy => {
                self.eat_while(|player| player.state().bag.iter().find_map(|(item, _)| Handle::from(*item).typed()));
                let is_worn_out = self.state().too_tired(self.content, Fixed::ONE).is_some();
                let mut dice = Dice(self.dice.bits());
                self.fetch(|resource| {
                    let is_bed = matches!(resource.role, Role::Fixture { .. });
                    if is_bed == is_worn_out { 1.0 + dice.roll(100) as f32 / 100.0 } else { 0.0 }
                });
                self.rest(5..25);
            }
            Habit::Careful => {
                self.craft();
                self.eat_while(Self::best_meal);
                let (levels, land) = (self.levels(), self.land);
                let mut stock = levels.clone();
                for (gains, count) in
                    self.state().bag.iter().filter_map(|(item, count)| Some((land.gains_of(*item)?, *count)))
                {
                    stock.iter_mut().zip(gains).for_each(|(stock, gain)| *stock += gain.max(0.0) * count as f32);
                }
                let (bag, worry) = (self.state().bag.clone(), self.worry);
                let has_fetched = self.fetch(|resource| appeal(land, resource, &levels, &stock, &bag, worry));
                self.rest(if has_fetched { 2..6 } else { 20..60 });
            }
        }
    }

    /// Each stat, with what is still being digested, as a share of its maximum.
    fn levels(&self) -> Gains {
        let state = self.state();
        let level = |stat: &View<'_, Stat>| {
            (state.stat(*stat) + state.coming(stat.id)).to_f32() / state.maximum(*stat).to_f32().max(0.001)
        };
        self.stats.iter().map(level).collect()
    }

    fn eat_while(&mut self, choose: impl Fn(&Self) -> Option<Id<Food>>) {
        for _ in 0..MOST_AT_ONCE {
            let Some(food) = choose(self).filter(|_| self.is_playing()) else { return };
            *self.life.eaten.entry(food).or_default() += 1;
            self.send(Input::Eat(food));
        }
    }

    /// Of the foods that help with a pressing need, the one that does most good.
    fn best_meal(&self) -> Option<Id<Food>> {
        let levels = self.levels();
        let rated = self.state().bag.iter().filter_map(|(item, _)| {
            let gains = self.land.gains_of(*item)?;
            let helps = levels.iter().zip(gains).any(|(level, gain)| *level < self.worry && *gain > 0.0);
            Some((Handle::from(*item).typed()?, helps.then(|| relief(&levels, gains))?))
        });
        rated.filter(|(_, relief)| *relief > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(food, _)| food)
    }

    /// Makes whatever is better than its ingredients.
    fn craft(&mut self) {
        for recipe in self.land.recipes.iter().filter_map(|id| self.content.get(*id)) {
            let worth = |portions: &[Portion], is_made: bool| -> f32 {
                let of = |portion: &Portion| match self.land.gains_of(portion.item) {
                    Some(gains) => gains.iter().sum::<f32>() * portion.count as f32,
                    None if is_made && self.state().carried(portion.item) == 0 => WORTH_OF_A_TOOL,
                    None => 0.0,
                };
                portions.iter().map(of).sum()
            };
            if self.state().lacks(&recipe).is_none() && worth(&recipe.makes, true) > worth(&recipe.ingredients, false) {
                self.send(Input::Craft(recipe.id));
            }
        }
    }

    /// Goes and uses the resource with the most appeal for its distance. Returns whether there was one.
    fn fetch(&mut self, mut appeal: impl FnMut(&Resource) -> f32) -> bool {
        let (land, content, state) = (self.land, self.content, self.state());
        let is_to_be_had = |resource: &Resource| match resource.role {
            Role::Wild(wild) => wild.get(content).is_some_and(|harvest| {
                state.is_ripe(resource.key, harvest) && state.cannot_take(content, harvest).is_none()
            }),
            _ => !state.has_used(resource.key),
        };
        let best = land.with_ways_from(state.position.cell(), |ways| {
            let mut best = (0.0, None);
            for (resource, (distance, trail)) in
                land.resources.iter().zip(ways).filter_map(|(resource, way)| Some((resource, way.as_ref()?)))
            {
                let score = appeal(resource) / (distance + 5.0);
                if score > best.0 && is_to_be_had(resource) {
                    best = (score, Some((resource.key, trail)));
                }
            }
            best.1.map(|(key, trail)| (key, trail.clone()))
        });
        let Some((key, trail)) = best.filter(|_| self.is_playing()) else { return false };
        match self.pace {
            Pace::TickByTick => self.send(Input::Use(key.object)),
            Pace::Skipping => drop(sim::set_off(content, &mut self.life.end, &trail, key)),
        }
        self.pass_until(if self.state().is_on_a_walk() { self.last_tick } else { 0 });
        true
    }
}

/// How much good some gains do at once. The emptier a stat, the more it counts, and none may be emptied.
fn relief(levels: &Gains, gains: &Gains) -> f32 {
    let distress = |level: f32| (1.0 - level.min(1.0)).powi(3);
    let of_one = |(level, gain): (&f32, &f32)| match level + gain {
        ..=0.0 if *gain < 0.0 && *level > 0.0 => f32::NEG_INFINITY,
        after => distress(*level) - distress(after) - (after - level.max(1.0)).max(0.0) * 0.05,
    };
    levels.iter().zip(gains).map(of_one).sum()
}

/// What a resource is worth to a careful player, whose `stock` is each stat with all the food in the bag.
fn appeal(land: &Land, resource: &Resource, levels: &Gains, stock: &Gains, bag: &[(ItemRef, u32)], worry: f32) -> f32 {
    let of_item = |(item, count): &(ItemRef, f32)| match land.gains_of(*item) {
        Some(gains) => {
            stock.iter().zip(gains).map(|(stock, gain)| (0.9 - stock).max(0.0) * gain * count).sum::<f32>().max(0.0)
        }
        None if bag.iter().any(|(held, _)| held == item) => 0.0,
        None => WORTH_OF_A_TOOL,
    };
    let is_needed = levels.iter().zip(&resource.direct).any(|(level, gain)| *level < worry + 0.1 && *gain > 0.0);
    let on_the_spot = relief(levels, &resource.direct);
    resource.items.iter().map(of_item).sum::<f32>() + if is_needed { on_the_spot } else { on_the_spot.min(0.0) }
}
