//! What a player can do: raw controls, and intents that the simulator carries out by finding a path.

use super::prelude::*;
use super::{Character, Choice, Content, Food, Object, TileGroup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Input {
    /// One tick, steering by the signs of X and Y. With both zero, a walk begun by an intent goes on.
    Tick(Point),
    /// Uses the highlighted object.
    Interact,
    /// Lets this many ticks pass.
    Wait(u32),
    /// Walks to a tile of the world.
    GoTo(Point),
    /// Walks into a placed tile group.
    Enter(Id<TileGroup>),
    TalkTo(Id<Character>),
    /// Walks to an object and uses it.
    Use(Id<Object>),
    /// Dismisses the line being shown.
    Continue,
    /// Dismisses lines until a choice is due or the talk is over.
    Listen,
    Choose(Id<Choice>),
    /// Leaves a talk unfinished.
    WalkOff,
    Place(Id<TileGroup>, Point),
    Lift(Id<TileGroup>),
    CloseMap,
    Eat(Id<Food>),
}

impl Input {
    pub fn words(self, content: &Content) -> String {
        match self {
            Self::Tick(_) => "Move".into(),
            Self::Interact => "Interact".into(),
            Self::Wait(ticks) => format!("Wait {:.1} s", f64::from(ticks) / 60.0),
            Self::GoTo(tile) => format!("Go to {}, {}", tile.x, tile.y),
            Self::Enter(group) => format!("Walk into {}", content.name_of(group)),
            Self::TalkTo(character) => format!("Talk to {}", content.name_of(character)),
            Self::Use(id) => {
                let object = content.object(id);
                let verb = if object.is_some_and(|object| object.pickup().is_some()) { "Pick up" } else { "Use" };
                format!("{verb} {}", object.map_or("(deleted object)".into(), |object| object.label(content)))
            }
            Self::Continue => "Continue".into(),
            Self::Listen => "Listen".into(),
            Self::Choose(id) => {
                let nodes = content.all::<super::Dialogue>().flat_map(|dialogue| dialogue.data.nodes.iter());
                let mut choices = nodes.flat_map(|(_, node)| match node {
                    super::Node::Choose { choices } => choices.as_slice(),
                    _ => &[],
                });
                format!(
                    "Choose “{}”",
                    choices.find(|choice| choice.id.0 == id).map_or("(deleted)", |choice| &choice.text)
                )
            }
            Self::WalkOff => "Walk off".into(),
            Self::Place(group, at) => format!("Place {} at {}, {}", content.name_of(group), at.x, at.y),
            Self::Lift(group) => format!("Lift {}", content.name_of(group)),
            Self::CloseMap => "Close the map".into(),
            Self::Eat(food) => format!("Eat {}", content.name_of(food)),
        }
    }
}
