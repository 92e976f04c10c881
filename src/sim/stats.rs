//! Stats falling with time, distance and effort, eating, and the end of the game.
//!
//! Between two turning points every stat moves at a steady rate, so any stretch of time can be passed in one step
//! with the same result as tick by tick.

use super::turn::{Outcome, Turn};
use super::{Mode, State, TICKS_PER_SECOND};
use crate::base::{Fixed, Id};
use crate::content::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Stats are kept this many times finer than a [`Fixed`], so that a loss per minute is exact for one tick.
const FINENESS: i64 = TICKS_PER_SECOND as i64 * 60;

fn fine(amount: Fixed) -> i64 {
    amount.thousandths() * FINENESS
}

/// Rounded up, so that it reads zero only when it is.
fn coarse(amount: i64) -> Fixed {
    Fixed::from_thousandths(amount.saturating_add(FINENESS - 1) / FINENESS)
}

/// What is left of a food's effect over time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Digesting {
    food: Id<Food>,
    stat: Id<Stat>,
    per_tick: i64,
    ticks: u64,
}

/// Why the game ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Death {
    /// These stats were at zero.
    Want(Vec<Id<Stat>>),
    /// A food, or the place of an effect.
    Harm(Location),
    /// Health fell by its own losses.
    Wear,
}

impl Death {
    /// "Hunger and Thirst ran out".
    pub fn words(&self, content: &Content) -> String {
        match self {
            Self::Want(stats) => format!("{} ran out", listed(stats.iter().map(|stat| content.name_of(*stat)))),
            Self::Harm(source) if source.document.kind == Kind::Food => {
                format!("Ate {}", content.name_of(source.document))
            }
            Self::Harm(source) => format!("Hurt by {}", content.name_of(source.document)),
            Self::Wear => "Worn out".into(),
        }
    }
}

/// How one stat is moving.
#[derive(Clone, Copy)]
pub(super) struct Trend<'a> {
    stat: View<'a, Stat>,
    value: i64,
    maximum: i64,
    per_tick: i64,
    /// The part of that which comes from food.
    fed: i64,
}

pub(super) type Trends<'a> = SmallVec<Trend<'a>, 6>;

impl Trend<'_> {
    fn ticks_until_empty(&self) -> Option<u64> {
        (self.per_tick < 0).then(|| self.value.unsigned_abs().div_ceil(self.per_tick.unsigned_abs()))
    }

    fn steady_for(&self) -> u64 {
        match (self.value, self.per_tick) {
            (0, 1..) => 1,
            (value, rate @ 1..) if value < self.maximum => ((self.maximum - value) / rate).max(1) as u64,
            (1.., _) => self.ticks_until_empty().unwrap_or(u64::MAX),
            _ => u64::MAX,
        }
    }
}

impl State {
    pub fn maximum(&self, stat: View<'_, Stat>) -> Fixed {
        (stat.maximum + self.raised.get(&stat.id).copied().unwrap_or_default()).max(Fixed::ZERO)
    }

    fn fine_stat(&self, stat: View<'_, Stat>) -> i64 {
        self.stats.get(&stat.id).copied().unwrap_or(fine(stat.start)).min(fine(self.maximum(stat))).max(0)
    }

    pub fn stat(&self, stat: View<'_, Stat>) -> Fixed {
        coarse(self.fine_stat(stat))
    }

    /// What food has given beyond the maximum.
    pub fn waste(&self, stat: Id<Stat>) -> Fixed {
        coarse(self.wasted.get(&stat).copied().unwrap_or(0))
    }

    /// What food that has been eaten is still going to give.
    pub fn coming(&self, stat: Id<Stat>) -> Fixed {
        let own = self.digesting.iter().filter(|effect| effect.stat == stat);
        own.fold(Fixed::ZERO, |sum, effect| sum + coarse(effect.per_tick * effect.ticks as i64))
    }

    /// In thousandths of a tile a second.
    pub(super) fn speed(&self, content: &Content) -> i64 {
        // The top speed is half a tile a tick, which cannot jump a wall; the lowest still ends every walk.
        let speed = content.game().player.speed.thousandths().clamp(500, 30_000);
        let is_tired = |stat: View<'_, Stat>| stat.when_empty == WhenEmpty::Slows && self.fine_stat(stat) == 0;
        if content.all().any(is_tired) { speed / 2 } else { speed }
    }

    /// Why an action of some effort would be refused.
    pub fn too_tired(&self, content: &Content, effort: Fixed) -> Option<String> {
        let is_costly =
            |stat: &View<'_, Stat>| stat.when_empty == WhenEmpty::Slows && stat.loss_per_action * effort > Fixed::ZERO;
        let empty = content.stats().into_iter().filter(is_costly).find(|stat| self.fine_stat(*stat) == 0)?;
        Some(format!("{} has run out", empty.name))
    }

    /// For a player who moves at a speed, in thousandths of a tile a second.
    pub(super) fn trends<'a>(&self, content: &'a Content, speed: i64) -> Trends<'a> {
        let trend = |stat: View<'a, Stat>| {
            let own = || self.digesting.iter().filter(|effect| effect.stat == stat.id).map(|effect| effect.per_tick);
            let walking = stat.loss_per_tile.thousandths() * speed * (FINENESS / i64::from(TICKS_PER_SECOND)) / 1000;
            Trend {
                stat,
                value: self.fine_stat(stat),
                maximum: fine(self.maximum(stat)),
                per_tick: own().fold(-stat.loss_per_minute.thousandths() - walking, i64::saturating_add),
                fed: own().filter(|rate| *rate > 0).fold(0, i64::saturating_add),
            }
        };
        let mut trends: Trends<'a> = content.stats().into_iter().map(trend).collect();
        let is_health = |trend: &Trend<'_>| trend.stat.when_empty == WhenEmpty::EndsGame;
        let empty = trends.iter().filter(|trend| !is_health(trend) && trend.value == 0).count() as i64;
        if empty > 0 {
            let game = content.game();
            let starvation = game.starvation.thousandths() * if game.starvation_stacks { empty } else { 1 };
            for health in trends.iter_mut().filter(|trend| is_health(trend)) {
                health.per_tick = health.per_tick.saturating_sub(starvation);
            }
        }
        trends
    }

    /// For how many ticks the trends hold.
    pub(super) fn steady_for(&self, trends: &Trends<'_>) -> u64 {
        let ends = self.digesting.iter().map(|effect| effect.ticks.max(1));
        trends.iter().map(Trend::steady_for).chain(ends).min().unwrap_or(u64::MAX)
    }

    /// How many tiles the player can walk before a stat runs out, and which does. `None` if none ever does.
    pub fn walking_range(&self, content: &Content) -> Option<(Fixed, Id<Stat>)> {
        let speed = self.speed(content);
        let ends = self
            .trends(content, speed)
            .into_iter()
            .filter_map(|trend| Some((trend.ticks_until_empty()?, trend.stat.id)));
        let (ticks, stat) = ends.min_by_key(|(ticks, _)| *ticks)?;
        Some((Fixed::from_thousandths((ticks as i64).saturating_mul(speed) / i64::from(TICKS_PER_SECOND)), stat))
    }
}

impl Turn<'_> {
    /// Stands still.
    pub fn pass_time(&mut self, mut ticks: u64) {
        self.check_for_the_end(None);
        while ticks > 0 && self.state.mode != Mode::GameOver {
            let trends = self.state.trends(self.content, 0);
            let span = ticks.min(self.state.steady_for(&trends));
            self.follow_trends(&trends, span);
            ticks -= span;
        }
    }

    /// Passes ticks for which the trends hold.
    pub fn follow_trends(&mut self, trends: &Trends<'_>, ticks: u64) {
        for trend in trends {
            let over = |rate: i64| rate.saturating_mul(ticks as i64);
            self.shift_stat(trend.stat, over(trend.per_tick), over(trend.fed));
        }
        self.state.tick += ticks;
        let is_poison = |effect: &&Digesting| {
            effect.per_tick < 0
                && trends
                    .iter()
                    .any(|trend| trend.stat.id == effect.stat && trend.stat.when_empty == WhenEmpty::EndsGame)
        };
        let poison = self.state.digesting.iter().find(is_poison).map(|effect| effect.food.into());
        self.state.digesting.retain_mut(|effect| {
            effect.ticks = effect.ticks.saturating_sub(ticks);
            effect.ticks > 0
        });
        self.check_for_the_end(poison);
    }

    pub fn tire(&mut self, distance: Fixed) {
        for stat in self.content.stats() {
            let loss = i128::from(fine(stat.loss_per_tile)) * i128::from(distance.thousandths()) / 1000;
            self.shift_stat(stat, -(loss as i64), 0);
        }
    }

    /// Pays for an action.
    pub fn exert(&mut self, effort: Fixed) {
        for stat in self.content.stats() {
            self.shift_stat(stat, -fine(stat.loss_per_action * effort), 0);
        }
    }

    pub fn change_stat(&mut self, stat: Id<Stat>, amount: Fixed) {
        if let Some(stat) = self.content.get(stat) {
            self.shift_stat(stat, fine(amount), 0);
        }
    }

    /// At most `fed` of any surplus counts as waste.
    fn shift_stat(&mut self, stat: View<'_, Stat>, amount: i64, fed: i64) {
        let (before, maximum) = (self.state.fine_stat(stat), fine(self.state.maximum(stat)));
        let after = before.saturating_add(amount).clamp(0, maximum);
        let waste = before.saturating_add(amount).saturating_sub(maximum).min(fed);
        if waste > 0 {
            let total = self.state.wasted.entry(stat.id).or_default();
            *total = total.saturating_add(waste);
        }
        if after != before {
            self.state.stats.insert(stat.id, after);
            if after == 0 {
                self.report(Event::StatEmptied(stat.id));
            }
        }
    }

    /// `harm` is what gets the blame, if anything but want does.
    pub fn check_for_the_end(&mut self, harm: Option<Location>) {
        let is_fatal = |stat: &View<'_, Stat>| stat.when_empty == WhenEmpty::EndsGame;
        let is_empty = |stat: &View<'_, Stat>| self.state.fine_stat(*stat) == 0;
        if self.state.mode == Mode::GameOver || !self.content.all().any(|stat| is_fatal(&stat) && is_empty(&stat)) {
            return;
        }
        let wanting: Vec<_> = self
            .content
            .stats()
            .into_iter()
            .filter(|stat| !is_fatal(stat) && is_empty(stat))
            .map(|stat| stat.id)
            .collect();
        let death = harm.map_or(if wanting.is_empty() { Death::Wear } else { Death::Want(wanting) }, Death::Harm);
        self.because(|_, content| vec![super::Reason::at(harm.unwrap_or(Game::ID.into()), death.words(content))]);
        (self.state.mode, self.state.route, self.state.walking) = (Mode::GameOver, None, false);
        self.state.death = Some(death);
        self.report(Event::GameOver);
    }

    pub fn eat(&mut self, id: Id<Food>) -> Outcome {
        let carried = self.content.get(id).filter(|_| self.state.carried(ItemRef::Food(id)) > 0);
        let food = carried.ok_or_else(|| format!("The player has no {} to eat", self.content.name_of(id)))?;
        self.remove_from_bag(ItemRef::Food(id), 1);
        self.report(Event::Ate(id));
        for stat in self.content.stats() {
            let effect = food.effect(stat.id);
            if effect.maximum != Fixed::ZERO {
                // Kept as it is now, or a stat that was cut off at its maximum would rise with it.
                self.state.stats.insert(stat.id, self.state.fine_stat(stat));
                let raised = self.state.raised.entry(stat.id).or_default();
                *raised = *raised + effect.maximum;
            }
            let ticks = effect.seconds.thousandths().max(0) * i64::from(TICKS_PER_SECOND) / 1000;
            let per_tick = fine(effect.amount).checked_div(ticks).unwrap_or(0);
            self.state.digesting.extend((per_tick != 0).then_some(Digesting {
                food: id,
                stat: stat.id,
                per_tick,
                ticks: ticks as u64,
            }));
            let at_once = fine(effect.amount) - per_tick * ticks;
            self.shift_stat(stat, at_once, at_once);
        }
        self.check_for_the_end(Some(id.into()));
        Ok(())
    }
}
