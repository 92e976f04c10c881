//! Anything that talks.

use super::prelude::*;
use super::{Colour, Condition, Dialogue, TileRef};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<TileRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub portrait: Option<TileRef>,
    pub colour: Colour,
    /// Said until it has been heard to its end.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: Option<Id<Dialogue>>,
    /// Said after that; without one, the opening again.
    #[serde(skip_serializing_if = "is_default")]
    pub spoken_to: Option<Id<Dialogue>>,
    /// The first whose condition holds beats both, though not quest business.
    #[serde(skip_serializing_if = "is_default")]
    pub overrides: Vec<Override>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            sprite: None,
            portrait: None,
            colour: Colour([240, 190, 110]),
            opening: None,
            spoken_to: None,
            overrides: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Override {
    pub when: Condition,
    pub dialogue: Id<Dialogue>,
}
