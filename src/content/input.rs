//! What a player can do: raw controls, and intents that the simulator carries out by finding a path.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Input {
    /// One tick, steering in this direction, whatever its length. With both zero, a walk begun by an intent goes on.
    Tick(Point),
    /// Uses the highlighted object.
    Interact,
    /// Fells the nearest prey in reach, if there is any.
    Attack,
    /// Lets this many ticks pass.
    Wait(u32),
    /// Lets time pass until the game's clock has reached this tick.
    WaitUntil(u64),
    /// Walks to an object, or into its shape.
    Reach(Id<Object>),
    /// Walks to a tile of the world.
    GoTo(Point),
    /// Walks into a placed tile group.
    Enter(Id<TileGroup>),
    TalkTo(Id<Character>),
    /// Walks to an object and uses it, or attacks it if it is prey.
    Use(Id<Object>),
    /// Dismisses the line being shown.
    Continue,
    /// Dismisses lines until a choice is due or the talk is over.
    Listen,
    Choose(Id<Choice>),
    /// Leaves a talk unfinished.
    WalkOff,
    /// With offset zero at a cell, after so many quarter turns clockwise.
    Place(Id<TileGroup>, Point, u8),
    Lift(Id<TileGroup>),
    CloseMap,
    /// Leaves the map screen for a world that has been unlocked.
    Travel(Id<World>),
    /// Time stands still while the inventory is open.
    OpenBag,
    CloseBag,
    Eat(Id<Food>),
    Craft(Id<Recipe>),
    /// Starts a dialogue on the spot, at a node or else at its start.
    Say(Id<Dialogue>, Link),
    Assume(Assumption),
}

impl Input {
    pub fn words(&self, content: &Content) -> String {
        match *self {
            Self::WaitUntil(tick) => format!("Wait until {:.1} s", tick as f64 / 60.0),
            Self::Reach(object) => format!("Go to {}", content.label_of(object)),
            Self::Travel(world) => format!("Travel to {}", content.name_of(world)),
            Self::OpenBag => "Open the inventory".into(),
            Self::CloseBag => "Close the inventory".into(),
            Self::Say(dialogue, _) => format!("Start {}", content.name_of(dialogue)),
            Self::Assume(ref assumption) => format!("Assume that {}", assumption.words(content)),
            Self::Tick(_) => "Move".into(),
            Self::Interact => "Interact".into(),
            Self::Wait(ticks) => format!("Wait {:.1} s", f64::from(ticks) / 60.0),
            Self::GoTo(tile) => format!("Go to {}, {}", tile.x, tile.y),
            Self::Enter(group) => format!("Walk into {}", content.name_of(group)),
            Self::TalkTo(character) => format!("Talk to {}", content.name_of(character)),
            Self::Use(id) => {
                let verb = content.object(id).map_or("Use", |object| object.role.verb());
                format!("{verb} {}", content.label_of(id))
            }
            Self::Attack => "Attack".into(),
            Self::Craft(recipe) => format!("Craft {}", content.name_of(recipe)),
            Self::Continue => "Continue".into(),
            Self::Listen => "Listen".into(),
            Self::Choose(id) => {
                let nodes = content.all::<super::Dialogue>().flat_map(|dialogue| dialogue.data.nodes.iter());
                let mut choices = nodes.flat_map(|(_, node)| node.choices());
                format!(
                    "Choose “{}”",
                    choices.find(|choice| choice.id.0 == id).map_or("(deleted)", |choice| &choice.text)
                )
            }
            Self::WalkOff => "Walk off".into(),
            Self::Place(group, at, _) => format!("Place {} at {}, {}", content.name_of(group), at.x, at.y),
            Self::Lift(group) => format!("Lift {}", content.name_of(group)),
            Self::CloseMap => "Close the map".into(),
            Self::Eat(food) => format!("Eat {}", content.name_of(food)),
        }
    }
}
