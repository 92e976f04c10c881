//! What a designer sets by hand in a running game. It is an input like any other, so it is seen and replayed.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Assumption {
    /// Completing a quest pays its rewards. Locked and available both mean not started.
    Quest(Id<Quest>, QuestStatus),
    StepDone(StepRef),
    /// Which way a quest's branch will go.
    Branch(StepRef, bool),
    Owns(Id<TileGroup>),
    Placed(Placement),
    Carries(ItemRef, u32),
    Variable(Id<Variable>, Value),
    Stat(Id<Stat>, Fixed),
    SpokenTo(Id<Character>),
    InWorld(Id<World>),
    /// A tile of the world.
    StandsAt(Point),
    /// The index of the way of each of the next random picks, or the count of each of the next drops.
    Luck(Vec<u32>),
}

impl Assumption {
    pub fn words(&self, content: &Content) -> String {
        match self {
            Self::Quest(quest, QuestStatus::Locked | QuestStatus::Available) => {
                format!("{} is not started", content.name_of(*quest))
            }
            Self::Quest(quest, status) => format!("{} is {}", content.name_of(*quest), status.label()),
            Self::StepDone(step) => format!("“{}” is done", step.label(content)),
            Self::Branch(step, yes) => {
                format!("“{}” {}", step.label(content), if *yes { "holds" } else { "does not hold" })
            }
            Self::Owns(group) => format!("the player has {}", content.name_of(*group)),
            Self::Placed(Placement { group, at, .. }) => {
                format!("{} is placed at {}, {}", content.name_of(*group), at.x, at.y)
            }
            Self::Carries(item, count) => format!("the player carries {count} × {}", content.name_of(*item)),
            Self::Variable(variable, value) => format!("{} is {value}", content.name_of(*variable)),
            Self::Stat(stat, value) => format!("{} is {value}", content.name_of(*stat)),
            Self::SpokenTo(character) => format!("the player has spoken to {}", content.name_of(*character)),
            Self::InWorld(world) => format!("the player is in {}", content.name_of(*world)),
            Self::Luck(_) => "chance falls this way".into(),
            Self::StandsAt(_) => "the player has walked here".into(),
        }
    }
}
