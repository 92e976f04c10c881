//! A saved balance experiment.

use super::prelude::*;
use super::*;

super::options! {
    /// How the simulated player behaves.
    Habit {
        /// Eats what is needed when it is needed, keeps a store, cooks and sleeps.
        Careful = "Careful",
        /// Takes whatever is nearest and eats it at once, good or bad.
        Greedy = "Greedy",
        /// Stands still and eats nothing.
        Idle = "Idle",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub habit: Habit,
    /// In the bag at the start.
    pub supplies: Vec<Portion>,
    /// The player lives off its pickups, foraging spots, prey and beds.
    pub level: Option<Id<Level>>,
    pub minutes: u32,
    pub runs: u32,
    /// That of the first run. Each further run takes the next.
    pub seed: u32,
}

impl Scenario {
    pub const MOST_MINUTES: u32 = 24 * 60;
    pub const MOST_RUNS: u32 = 100_000;
}

impl Default for Scenario {
    fn default() -> Self {
        Self { habit: Habit::Careful, supplies: Vec::new(), level: None, minutes: 60, runs: 100, seed: 0 }
    }
}
