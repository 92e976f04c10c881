//! Changes to a game in progress.

use super::prelude::*;
use super::{Content, Expression, ItemRef, Quest, Stat, TileGroup, Variable};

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
            Self::Signal { text } => format!("Signal “{text}”"),
        }
    }
}
