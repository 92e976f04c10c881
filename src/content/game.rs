//! The settings that a project has once.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub first_world: Id<World>,
    pub player: Player,
    /// Health lost each minute while any other stat is at zero.
    pub starvation: Fixed,
    /// Whether each stat at zero costs that much again.
    #[serde(skip_serializing_if = "is_default")]
    pub starvation_stacks: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub camera: GameCamera,
    #[serde(skip_serializing_if = "is_default")]
    pub controls: Controls,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    /// Tiles a second.
    pub speed: Fixed,
    /// Shown when standing, and wherever a walking sprite is missing.
    pub sprite: Option<TileRef>,
    pub walking_down: Option<TileRef>,
    pub walking_up: Option<TileRef>,
    /// Mirrored for walking left.
    pub walking_right: Option<TileRef>,
    pub portrait: Option<TileRef>,
}

impl Game {
    pub const ID: Id<Self> = Id::from_raw(RawId(1));

    pub const DEFAULT: Self = Self {
        first_world: Id::UNSET,
        player: Player {
            speed: Fixed::from_thousandths(4800),
            sprite: None,
            walking_down: None,
            walking_up: None,
            walking_right: None,
            portrait: None,
        },
        starvation: Fixed::whole(5),
        starvation_stacks: false,
        camera: GameCamera { viewpoint: Viewpoint::TopDown, angles: Vec::new() },
        controls: Controls(Vec::new()),
    };
}

impl Default for Game {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Default for Player {
    fn default() -> Self {
        Game::DEFAULT.player
    }
}
