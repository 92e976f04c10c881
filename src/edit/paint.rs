//! Putting ink into the cells of a shape. The ghost under the cursor and the real stroke both come from here.

use super::terrain::TerrainBrush;
use super::{Mask, mask::Rows};
use crate::base::{Area, Cell, Chunk, Grid, Id, Point, cell_hash};
use crate::content::{Content, Layer, Legend, Level, Painted, Stamp, TileRef};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Ink {
    Erase,
    /// Repeated across the shape, with a top left corner at `anchor`.
    Stamp {
        stamp: Stamp,
        anchor: Point,
    },
    /// One of the tiles by weight, in `percent` of the cells. Going over a cell twice with one seed changes nothing.
    Random {
        tiles: Vec<(Painted, u16)>,
        percent: u8,
        seed: u64,
    },
    Terrain(Arc<TerrainBrush>),
}

impl Ink {
    /// Random ink from a stamp's tiles, with the weights that their tilesets give them.
    pub fn random(content: &Content, stamp: &Stamp, percent: u8, seed: u64) -> Self {
        let weighed = |(_, painted): (Point, Painted)| Some((painted, content.tile(painted.tile)?.weight.0));
        Self::Random { tiles: stamp.painted().filter_map(weighed).collect(), percent, seed }
    }
}

/// Paints the part of a shape that is inside the level. A locked layer, or one without tiles, is left alone.
pub fn paint(level: &mut Level, layer: Id<Layer>, shape: &Mask, ink: &Ink) {
    let (bounds, shape) = (level.bounds, shape.within(level.bounds));
    let is_unlocked = level.layer(layer).is_some_and(|layer| !level.is_locked(layer));
    let Level { layers, legend, .. } = level;
    let grid = layers.iter_mut().find(|other| other.id.0 == layer).and_then(Layer::grid_mut);
    let Some(grid) = grid.filter(|_| is_unlocked && !shape.is_empty()) else { return };
    match ink {
        Ink::Erase => fill(grid, &shape, Cell::EMPTY),
        Ink::Stamp { stamp, anchor } => {
            let cells: Vec<_> =
                Area::of(stamp.size).points().map(|at| stamp.get(at).map(|tile| legend.cell(tile))).collect();
            if let [Some(cell)] = cells[..] {
                return fill(grid, &shape, cell);
            }
            let (width, height) = (stamp.size.width, stamp.size.height);
            let index = |at: Point| (at.y - anchor.y).rem_euclid(height) * width + (at.x - anchor.x).rem_euclid(width);
            shape.chunks().for_each(|(number, rows)| write(grid, number, rows, |at| cells[index(at) as usize]));
        }
        Ink::Random { tiles, percent, seed } => {
            let cells: Vec<_> = tiles.iter().map(|(tile, weight)| (legend.cell(*tile), *weight)).collect();
            let cell_at = |at: Point| {
                let mut dice = cell_hash(*seed, at);
                (dice.roll(100) < usize::from(*percent)).then(|| dice.weighted(cells.iter().copied()))?
            };
            shape.chunks().for_each(|(number, rows)| write(grid, number, rows, cell_at));
        }
        Ink::Terrain(brush) => brush.paint(grid, legend, bounds, &shape),
    }
}

fn fill(grid: &mut Grid, shape: &Mask, cell: Cell) {
    let whole = Arc::new(Chunk::filled(cell));
    for (number, rows) in shape.chunks() {
        if rows.iter().all(|row| *row == u32::MAX) {
            grid.set_chunk(number, whole.clone());
        } else {
            write(grid, number, rows, |_| Some(cell));
        }
    }
}

fn write(grid: &mut Grid, number: Point, rows: &Rows, cell_at: impl Fn(Point) -> Option<Cell>) {
    grid.change_chunk(number, |cells| {
        for run in Mask::runs_of(number, rows) {
            let row = &mut cells[Chunk::index_of(run.origin)..][..run.size.width as usize];
            for (x, cell) in (run.origin.x..).zip(row) {
                *cell = cell_at(Point::new(x, run.origin.y)).unwrap_or(*cell);
            }
        }
    });
}

/// The most cells that a stamp or the clipboard holds.
pub const MAX_STAMP_CELLS: usize = 2048 * 2048;

/// The selected tiles as a stamp, with the cell of its top left corner. `None` if empty or too large.
pub fn copy(legend: &Legend, grid: &Grid, selection: &Mask) -> Option<(Point, Stamp)> {
    let area = selection.bounds().filter(|area| area.size.count() <= MAX_STAMP_CELLS)?;
    let mut stamp = Stamp { size: area.size, tiles: vec![None; area.size.count()] };
    for run in selection.runs() {
        grid.for_each_in(run, |at, cell| stamp.tiles[area.index_of(at)] = legend.painted(cell));
    }
    Some((area.origin, stamp))
}

/// Paints a stamp once, with its top left corner at `anchor`.
pub fn put(level: &mut Level, layer: Id<Layer>, stamp: &Stamp, anchor: Point) {
    paint(level, layer, &Mask::rectangle(Area::new(anchor, stamp.size)), &Ink::Stamp { stamp: stamp.clone(), anchor });
}

/// Paints `new` wherever `old` is, in every level, keeping each cell's flips. Returns how many cells changed.
pub fn replace_everywhere(content: &mut Content, old: TileRef, new: TileRef) -> usize {
    let mut count = 0;
    for view in content.clone().all::<Level>().filter(|_| old != new) {
        let codes = view.legend.iter().filter(|(_, tileset)| *tileset == old.tileset);
        let wanted: Vec<_> = codes.map(|(code, _)| Cell::new(code, old.number, Default::default())).collect();
        let Some(Level { layers, legend, .. }) = content.get_mut(view.id) else { continue };
        for grid in layers.iter_mut().filter_map(Layer::grid_mut) {
            let before = grid.clone();
            for (number, _) in
                before.chunks().filter(|(_, chunk)| chunk.census().iter().any(|(cell, _)| wanted.contains(cell)))
            {
                let replacement = legend.cell(new.into());
                grid.change_chunk(number, |cells| {
                    for cell in cells.iter_mut().filter(|cell| wanted.contains(&cell.unflipped())) {
                        *cell = replacement.with_flips(cell.flips());
                        count += 1;
                    }
                });
            }
        }
    }
    count
}
