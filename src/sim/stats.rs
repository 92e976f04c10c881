//! Stats falling with time and distance, eating, and the end of the game.

use super::turn::{Outcome, Turn};
use super::{Mode, State, TICKS_PER_SECOND};
use crate::base::{Fixed, Id};
use crate::content::{Content, Event, Food, ItemRef, Stat, View, WhenEmpty};

/// Stats are kept this many times finer than a [`Fixed`], so that a loss per minute is exact for one tick.
const FINENESS: i64 = TICKS_PER_SECOND as i64 * 60;

fn fine(amount: Fixed) -> i64 {
    amount.thousandths() * FINENESS
}

impl State {
    fn fine_stat(&self, stat: View<'_, Stat>) -> i64 {
        self.stats.get(&stat.id).copied().unwrap_or(fine(stat.start)).min(fine(stat.maximum)).max(0)
    }

    /// Rounded up, so that it reads zero only when it is.
    pub fn stat(&self, stat: View<'_, Stat>) -> Fixed {
        Fixed::from_thousandths((self.fine_stat(stat) + FINENESS - 1) / FINENESS)
    }

    pub(super) fn is_slowed(&self, content: &Content) -> bool {
        content.all::<Stat>().any(|stat| stat.when_empty == WhenEmpty::Slows && self.fine_stat(stat) == 0)
    }
}

impl Turn<'_> {
    /// Skips from one stat running out to the next, with the same result as passing each tick.
    pub fn pass_time(&mut self, mut ticks: u64) {
        let (stats, game) = (self.content.stats(), self.content.game());
        self.check_for_the_end();
        while ticks > 0 && self.state.mode != Mode::GameOver {
            let is_health = |stat: &View<'_, Stat>| stat.when_empty == WhenEmpty::EndsGame;
            let empty =
                stats.iter().filter(|stat| !is_health(stat) && self.state.fine_stat(**stat) == 0).count() as i64;
            let starvation = game.starvation.thousandths() * if game.starvation_stacks { empty } else { empty.min(1) };
            let loss = |stat: &View<'_, Stat>| {
                stat.loss_per_minute.thousandths() + if is_health(stat) { starvation } else { 0 }
            };
            let until_change = |stat: &View<'_, Stat>| match (self.state.fine_stat(*stat), loss(stat)) {
                (0, ..0) => 1,
                (value @ 1.., loss @ 1..) => (value as u64).div_ceil(loss as u64),
                _ => u64::MAX,
            };
            let span = stats.iter().map(until_change).fold(ticks, u64::min);
            for stat in &stats {
                self.shift_stat(*stat, loss(stat).saturating_mul(-(span as i64)));
            }
            self.state.tick += span;
            ticks -= span;
            self.check_for_the_end();
        }
    }

    pub fn tire(&mut self, distance: Fixed) {
        for stat in self.content.stats() {
            let loss = i128::from(fine(stat.loss_per_tile)) * i128::from(distance.thousandths()) / 1000;
            self.shift_stat(stat, -(loss as i64));
        }
    }

    pub fn change_stat(&mut self, stat: Id<Stat>, amount: Fixed) {
        if let Some(stat) = self.content.get(stat) {
            self.shift_stat(stat, fine(amount));
        }
    }

    fn shift_stat(&mut self, stat: View<'_, Stat>, amount: i64) {
        let before = self.state.fine_stat(stat);
        let after = before.saturating_add(amount).min(fine(stat.maximum)).max(0);
        if after != before {
            self.state.stats.insert(stat.id, after);
            if after == 0 {
                self.report(Event::StatEmptied(stat.id));
            }
        }
    }

    pub fn check_for_the_end(&mut self) {
        let is_fatal = |stat: View<'_, Stat>| stat.when_empty == WhenEmpty::EndsGame && self.state.fine_stat(stat) == 0;
        if self.state.mode != Mode::GameOver && self.content.all().any(is_fatal) {
            (self.state.mode, self.state.route, self.state.walking) = (Mode::GameOver, None, false);
            self.report(Event::GameOver);
        }
    }

    pub fn eat(&mut self, id: Id<Food>) -> Outcome {
        let carried = self.content.get(id).filter(|_| self.state.carried(ItemRef::Food(id)) > 0);
        let food = carried.ok_or_else(|| format!("The player has no {} to eat", self.content.name_of(id)))?;
        self.remove_from_bag(ItemRef::Food(id), 1);
        self.report(Event::Ate(id));
        for stat in self.content.stats() {
            self.shift_stat(stat, fine(food.effect_on(stat.id)));
        }
        self.check_for_the_end();
        Ok(())
    }
}
