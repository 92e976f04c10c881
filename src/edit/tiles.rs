//! Changing what a tileset holds.

use crate::base::{Area, Cell, Point, Size};
use crate::content::*;

/// The most tiles that a tileset can ever have held.
pub const MAX_TILES: usize = Cell::MAX_NUMBER as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SlicingError {
    #[error("the tiles are larger than the image, which is {0} pixels")]
    NoTiles(Size),
    #[error("that makes more tiles than the {MAX_TILES} that a tileset can hold; choose a larger tile size")]
    TooManyTiles,
}

/// Adds a tile under a number that has never been used.
pub fn add(tileset: &mut Tileset, source: Source) -> Result<u32, SlicingError> {
    let number = tileset.next_number.max(tileset.tiles.get_max().map_or(0, |(last, _)| last.saturating_add(1)));
    if number > Cell::MAX_NUMBER {
        return Err(SlicingError::TooManyTiles);
    }
    tileset.tiles.insert(number, Tile::new(source));
    tileset.next_number = number + 1;
    Ok(number)
}

/// Removes a tile. Levels and animations that show it keep its number, and show up as problems.
pub fn remove(tileset: &mut Tileset, number: u32) {
    tileset.tiles.remove(&number);
    tileset.terrain_sets.iter_mut().for_each(|set| _ = set.patterns.remove(&number));
}

/// The columns and rows that a slicing gives, if a tileset can hold them.
pub fn grid_of(slicing: Slicing, image: Size) -> Result<Area, SlicingError> {
    match slicing.grid_in(image) {
        grid if grid.count() == 0 => Err(SlicingError::NoTiles(image)),
        grid if grid.count() > MAX_TILES => Err(SlicingError::TooManyTiles),
        grid => Ok(Area::of(grid)),
    }
}

/// Cuts a sheet into tiles. Tiles keep their columns and rows; those that fall off the sheet are removed.
pub fn slice(tileset: &Tileset, sheet: Sheet, slicing: Slicing) -> Result<Tileset, SlicingError> {
    let (grid, existing) = (grid_of(slicing, sheet.size)?, tileset.numbers_by_cell());
    let mut sliced = Tileset { sheet: Some(sheet), slicing, ..tileset.clone() };
    existing.iter().filter(|(cell, _)| !grid.contains(**cell)).for_each(|(_, number)| remove(&mut sliced, *number));
    for cell in grid.points().filter(|cell| !existing.contains_key(cell)) {
        add(&mut sliced, Source::Cell(cell))?;
    }
    Ok(sliced)
}

crate::content::options! {
    /// Where the later frames of a block of tiles are.
    FramesLie {
        Right = "to the right",
        Below = "below",
    }
}

/// Animates every tile of a block of the palette, with `count` frames taken from the blocks beside it.
pub fn animate_block(tileset: &mut Tileset, block: Area, lie: FramesLie, count: u32) {
    let palette = tileset.palette();
    let way = if lie == FramesLie::Right { Point::new(1, 0) } else { Point::new(0, 1) }.times(block.size);
    for cell in block.points() {
        let cells = std::iter::successors(Some(cell), |cell| Some(*cell + way)).take(count as usize);
        let frames = Animation::of(cells.map_while(|cell| palette.get(&cell).copied())).frames;
        if let Some(tile) = palette.get(&cell).and_then(|number| tileset.tiles.get_mut(number)) {
            tile.animation.get_or_insert_default().frames = frames;
        }
    }
}

/// Removes the terrain with this number, counting from 1, and renumbers those after it.
pub fn remove_terrain(set: &mut TerrainSet, terrain: u8) {
    if (1..=set.terrains.len()).contains(&terrain.into()) {
        set.terrains.remove(usize::from(terrain) - 1);
        for slot in set.patterns.values_mut().flatten() {
            *slot = if *slot == terrain { 0 } else { *slot - u8::from(*slot > terrain) };
        }
        set.patterns.retain(|_, pattern| *pattern != Pattern::default());
    }
}
