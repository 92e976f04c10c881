//! The player's reserves, such as health and thirst. Zero is bad.

use super::prelude::*;
use super::{Colour, Content, View};

super::options! {
    /// What an empty stat does to the player.
    WhenEmpty {
        Hurts = "Health drains",
        /// Walking is half as fast, and actions that cost this stat are refused.
        Slows = "Health drains, and the player tires",
        /// This makes the stat a kind of health.
        EndsGame = "The game ends",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Stat {
    /// Its place among the stats, lowest first.
    pub order: i32,
    pub colour: Colour,
    pub start: Fixed,
    pub maximum: Fixed,
    pub loss_per_minute: Fixed,
    pub loss_per_tile: Fixed,
    /// For an attack, or for foraging or crafting with an effort of one.
    #[serde(skip_serializing_if = "is_default")]
    pub loss_per_action: Fixed,
    pub when_empty: WhenEmpty,
}

impl Default for Stat {
    fn default() -> Self {
        Self {
            order: 0,
            colour: Colour([176, 140, 240]),
            start: Fixed::whole(100),
            maximum: Fixed::whole(100),
            loss_per_minute: Fixed::ZERO,
            loss_per_tile: Fixed::ZERO,
            loss_per_action: Fixed::ZERO,
            when_empty: WhenEmpty::Hurts,
        }
    }
}

impl Content {
    /// The stats in the designer's order.
    pub fn stats(&self) -> smallvec::SmallVec<View<'_, Stat>, 6> {
        let mut stats: smallvec::SmallVec<View<'_, Stat>, 6> = self.all::<Stat>().collect();
        stats.sort_by_key(|stat| (stat.order, stat.key));
        stats
    }
}
