//! Changes to a game in progress.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Effect {
    StartQuest {
        quest: Id<Quest>,
    },
    GiveGroup {
        group: Id<TileGroup>,
    },
    GiveItem {
        item: ItemRef,
        count: u32,
    },
    TakeItem {
        item: ItemRef,
        count: u32,
    },
    Set {
        variable: Id<Variable>,
        value: Expression,
    },
    Add {
        variable: Id<Variable>,
        amount: Expression,
    },
    ChangeStat {
        stat: Id<Stat>,
        amount: Expression,
    },
    /// Lets the player travel there from the map screen, and gives its starting cards.
    UnlockWorld {
        world: Id<World>,
    },
    /// Unlocks a world and goes there, once any talk is over.
    Travel {
        world: Id<World>,
    },
    Cue {
        cue: Id<Cue>,
    },
    /// A message for the game's own code.
    Signal {
        text: String,
    },
}

impl Effect {
    /// Whether the player gains or pays by it. Doing any other effect twice changes nothing more.
    pub fn is_payment(&self) -> bool {
        matches!(self, Self::GiveItem { .. } | Self::TakeItem { .. } | Self::Add { .. } | Self::ChangeStat { .. })
    }

    pub fn words(&self, content: &Content) -> String {
        match self {
            Self::StartQuest { quest } => format!("Start {}", content.name_of(*quest)),
            Self::GiveGroup { group } => format!("Give tile group {}", content.name_of(*group)),
            Self::GiveItem { item, count } => format!("Give {count} × {}", content.name_of(*item)),
            Self::TakeItem { item, count } => format!("Take {count} × {}", content.name_of(*item)),
            Self::Set { variable, value } => format!("Set {} to {}", content.name_of(*variable), value.words(content)),
            Self::Add { variable, amount } => {
                format!("Raise {} by {}", content.name_of(*variable), amount.words(content))
            }
            Self::ChangeStat { stat, amount } => {
                format!("Change {} by {}", content.name_of(*stat), amount.words(content))
            }
            Self::UnlockWorld { world } => format!("Unlock {}", content.name_of(*world)),
            Self::Travel { world } => format!("Travel to {}", content.name_of(*world)),
            Self::Cue { cue } => format!("Play {}", content.name_of(*cue)),
            Self::Signal { text } => format!("Signal “{text}”"),
        }
    }
}
