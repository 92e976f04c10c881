//! Living off the land: foraging, hunting and crafting.

use super::turn::{Outcome, Turn};
use super::{ObjectKey, State, TICKS_PER_SECOND};
use crate::base::{Dice, Fixed, Id, cell_hash};
use crate::content::*;
use serde::{Deserialize, Serialize};

/// How often a foraging spot or prey has been taken, and when last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Taken {
    times: u64,
    tick: u64,
}

pub fn ticks_in(minutes: Fixed) -> u64 {
    minutes.thousandths().max(0) as u64 * u64::from(TICKS_PER_SECOND) * 60 / 1000
}

impl State {
    /// The tick from which it can be taken, or `None` if it is gone for good.
    pub fn ripe_at(&self, key: ObjectKey, harvest: &Harvest) -> Option<u64> {
        match self.taken.get(&key) {
            None => Some(0),
            Some(taken) => Some(taken.tick + ticks_in(harvest.regrow_minutes?)),
        }
    }

    pub fn is_ripe(&self, key: ObjectKey, harvest: &Harvest) -> bool {
        self.ripe_at(key, harvest).is_some_and(|tick| tick <= self.tick)
    }

    /// Whether something was taken at this tick that had been taken before.
    pub(super) fn has_harvested_again(&self) -> bool {
        self.taken.values().any(|taken| taken.tick == self.tick && taken.times > 1)
    }

    fn obstacle(&self, content: &Content, needs: &Condition, effort: Fixed) -> Option<String> {
        let unmet = (!self.holds(content, needs)).then(|| format!("it needs that {}", needs.words(content)));
        unmet.or_else(|| self.too_tired(content, effort))
    }

    /// Why a ripe foraging spot or prey cannot be taken now.
    pub fn cannot_take(&self, content: &Content, harvest: &Harvest) -> Option<String> {
        self.obstacle(content, &harvest.needs, harvest.effort)
    }

    /// The first ingredient that the player has too little of.
    pub fn lacks(&self, recipe: &Recipe) -> Option<Portion> {
        let needed =
            |portion: &Portion| Portion { count: Portion::total(&recipe.ingredients, portion.item), ..*portion };
        recipe.ingredients.iter().map(needed).find(|portion| self.carried(portion.item) < portion.count)
    }

    pub fn cannot_craft(&self, content: &Content, recipe: &Recipe) -> Option<String> {
        let lack = self.lacks(recipe).map(|portion| format!("it takes {}", portion.words(content)));
        lack.or_else(|| self.obstacle(content, &recipe.needs, recipe.effort))
    }
}

impl Turn<'_> {
    pub fn harvest(&mut self, key: ObjectKey, wild: Wild) {
        let Some(harvest) = wild.get(self.content) else { return };
        let taken = self.state.taken.entry(key).or_default();
        // Each placed object has dice of its own, so no other roll can disturb them.
        let own = u64::from(self.state.seed) ^ key.object.raw().0 ^ key.group.unwrap_or_default().raw().0;
        let mut dice = Dice(cell_hash(own, key.offset).after(taken.times).bits());
        *taken = Taken { times: taken.times + 1, tick: self.state.tick };
        self.report(Event::Harvested(wild));
        self.exert(harvest.effort);
        for loot in &harvest.drops {
            let (luck, extra) = (dice.roll(100), dice.roll(loot.most.saturating_sub(loot.least) as usize + 1));
            let rolled = if luck < loot.percent as usize { loot.least + extra as u32 } else { 0 };
            let count = self.state.luck.pop_front().unwrap_or(rolled);
            self.give(loot.item, count);
        }
        self.run_effects(&harvest.effects, Handle::from(wild).into());
    }

    pub fn attack(&mut self) -> Outcome {
        if let Some(prey) = self.scene().prey_in_reach().map(|placed| placed.key) {
            return self.use_object(prey);
        }
        if let Some(cause) = self.state.too_tired(self.content, Fixed::ONE) {
            return Err(format!("The player cannot attack: {cause}"));
        }
        self.report(Event::Missed);
        self.exert(Fixed::ONE);
        self.check_for_the_end(None);
        Ok(())
    }

    pub fn craft(&mut self, id: Id<Recipe>) -> Outcome {
        let recipe = self.content.get(id).ok_or("The recipe has been deleted")?;
        if let Some(cause) = self.state.cannot_craft(self.content, &recipe) {
            return Err(format!("{} cannot be crafted: {cause}", recipe.name));
        }
        self.report(Event::Crafted(id));
        recipe.ingredients.iter().for_each(|portion| self.take(portion.item, portion.count));
        recipe.makes.iter().for_each(|portion| self.give(portion.item, portion.count));
        self.exert(recipe.effort);
        self.check_for_the_end(None);
        Ok(())
    }
}
