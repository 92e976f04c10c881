//! A cue is a signal to the game, with something to see or hear.

use super::prelude::*;
use super::{AssetName, Sheet, TileRef};

/// The game's code gets the cue's key as the signal's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Cue {
    /// Played over the player.
    #[serde(skip_serializing_if = "is_default")]
    pub animation: Option<TileRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<Sheet>,
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<AssetName>,
    /// What the sound is, in words.
    #[serde(skip_serializing_if = "is_default")]
    pub caption: String,
}
