//! Terrain sets say which ground each corner and edge of a tile shows, so that brushes can pick tiles that join.

use super::Colour;
use super::prelude::*;
use std::collections::BTreeMap;

super::options! {
    /// Which parts of a tile must match its neighbours.
    TerrainShape {
        Corners = "Corners",
        Edges = "Edges",
        Mixed = "Corners and edges",
    }
}

impl TerrainShape {
    /// Whether the slot with this index in a [`Pattern`] matters.
    pub fn uses(self, slot: usize) -> bool {
        match self {
            Self::Corners => slot % 2 == 1,
            Self::Edges => slot.is_multiple_of(2),
            Self::Mixed => true,
        }
    }
}

/// The terrain at each of a tile's [`SLOTS`]. Terrains count from 1; 0 is none.
pub type Pattern = [u8; 9];

/// A tile's top, top right, right and so on clockwise, then its middle.
pub const SLOTS: [Point; 9] = [
    Point::new(0, -1),
    Point::new(1, -1),
    Point::new(1, 0),
    Point::new(1, 1),
    Point::new(0, 1),
    Point::new(-1, 1),
    Point::new(-1, 0),
    Point::new(-1, -1),
    Point::ZERO,
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainSet {
    pub name: String,
    pub shape: TerrainShape,
    pub terrains: Vec<Terrain>,
    /// By tile number.
    #[drive(skip)]
    pub patterns: BTreeMap<u32, Pattern>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Terrain {
    pub name: String,
    pub colour: Colour,
}
