//! Foraging spots and prey: things in a level that give drops, and grow back.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Harvest {
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<TileRef>,
    /// Shown until it has grown back. Without one, nothing is.
    #[serde(skip_serializing_if = "is_default")]
    pub spent_sprite: Option<TileRef>,
    pub drops: Vec<Loot>,
    /// Without any, it never grows back.
    pub regrow_minutes: Option<Fixed>,
    /// How many actions it counts as.
    pub effort: Fixed,
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Condition,
    /// Run every time, such as a drink or a wound.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

impl Default for Harvest {
    fn default() -> Self {
        Self {
            sprite: None,
            spent_sprite: None,
            drops: Vec::new(),
            regrow_minutes: Some(Fixed::whole(5)),
            effort: Fixed::ONE,
            needs: Condition::default(),
            effects: Vec::new(),
        }
    }
}

/// One entry of a drop list. Each has its own chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Loot {
    pub item: ItemRef,
    /// Both ends are included.
    pub least: u32,
    pub most: u32,
    pub percent: u32,
}

impl Loot {
    pub fn one(item: ItemRef) -> Self {
        Self { item, least: 1, most: 1, percent: 100 }
    }

    pub fn can_drop(self) -> bool {
        self.percent > 0 && self.least.max(self.most) > 0
    }
}

/// Gathered by interacting.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(transparent)]
pub struct ForagingSpot(pub Harvest);

/// Falls to one attack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(transparent)]
pub struct Prey(pub Harvest);

/// A reference to a foraging spot or to prey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Wild {
    Spot(Id<ForagingSpot>),
    Prey(Id<Prey>),
}

impl Wild {
    pub fn of(handle: Handle) -> Option<Self> {
        handle.typed().map(Self::Spot).or(handle.typed().map(Self::Prey))
    }

    pub fn get(self, content: &Content) -> Option<&Harvest> {
        match self {
            Self::Spot(spot) => Some(&content.get(spot)?.data.0),
            Self::Prey(prey) => Some(&content.get(prey)?.data.0),
        }
    }
}

impl From<Wild> for Handle {
    fn from(wild: Wild) -> Self {
        match wild {
            Wild::Spot(spot) => spot.into(),
            Wild::Prey(prey) => prey.into(),
        }
    }
}
