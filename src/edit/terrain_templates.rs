//! The usual layouts of terrain sheets, so that a whole block of tiles is marked in one action.

use crate::base::{Area, Point, Size};
use crate::content::{Pattern, TerrainShape, Tileset};

/// A cell of a layout that holds no tile.
const GAP: i16 = -1;

// Each number has a bit for every slot of a pattern that shows the terrain: 1 top, 2 top right, 4 right, and so on.
const CORNERS: [i16; 16] = [32, 10, 168, 40, 136, 42, 170, 162, 2, 130, 138, 160, 0, 8, 34, 128];
const EDGES: [i16; 16] = [16, 20, 84, 80, 17, 21, 85, 81, 1, 5, 69, 65, 0, 4, 68, 64];
#[rustfmt::skip]
const BLOB: [i16; 48] = [
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, GAP, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193,
];

/// The columns and rows of the usual sheet for a shape: 16 tiles for corners or edges, 47 for both.
pub fn size_of(shape: TerrainShape) -> Size {
    Size::new(if shape == TerrainShape::Mixed { 12 } else { 4 }, 4)
}

/// The pattern of each cell of the usual sheet, for `terrain` lying on `under`.
pub fn patterns(shape: TerrainShape, terrain: u8, under: u8) -> impl Iterator<Item = (Point, Pattern)> {
    let layout: &[i16] = match shape {
        TerrainShape::Corners => &CORNERS,
        TerrainShape::Edges => &EDGES,
        TerrainShape::Mixed => &BLOB,
    };
    let pattern = move |bits: i16| {
        std::array::from_fn(|slot| match slot {
            8 if shape != TerrainShape::Corners => terrain,
            _ if slot == 8 || !shape.uses(slot) => 0,
            _ if bits >> slot & 1 == 1 => terrain,
            _ => under,
        })
    };
    Area::of(size_of(shape))
        .points()
        .zip(layout)
        .filter(|(_, bits)| **bits != GAP)
        .map(move |(at, bits)| (at, pattern(*bits)))
}

/// Marks the block whose top left is at `corner` in the palette.
pub fn apply(tileset: &mut Tileset, set: usize, corner: Point, terrain: u8, under: u8) {
    let palette = tileset.palette();
    let Some(set) = tileset.terrain_sets.get_mut(set) else { return };
    for (at, pattern) in patterns(set.shape, terrain, under).filter(|(_, pattern)| *pattern != Pattern::default()) {
        set.patterns.extend(palette.get(&(corner + at)).map(|number| (*number, pattern)));
    }
}
