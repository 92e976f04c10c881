//! Which cells a tool touches. What goes into them is the ink's business.

use super::mask::{Mask, Rows};
use crate::base::{Area, CHUNK_SIDE, Cell, Grid, Point, Size};
use crate::content::{Content, Level, TileRef};
use rustc_hash::FxHashMap;

const SIDE: usize = CHUNK_SIDE as usize;

/// The cells from one end to the other, each touching the last by a side or a corner.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let way = to - from;
    let steps = i64::from(way.x.unsigned_abs().max(way.y.unsigned_abs()));
    let part =
        move |length: i32, step: i64| (2 * i64::from(length) * step + steps).div_euclid((2 * steps).max(1)) as i32;
    (0..=steps).map(move |step| from + Point::new(part(way.x, step), part(way.y, step)))
}

/// The cells under a brush of this size held over `cell`.
pub fn footprint(cell: Point, size: Size) -> Area {
    Area::new(cell - Point::new((size.width - 1) / 2, (size.height - 1) / 2), size)
}

/// The cells whose middles are inside the ellipse that fits the area. It touches all four sides.
/// Only the part inside `clip` is made.
pub fn ellipse(area: Area, clip: Area) -> Mask {
    let (width, height) = (f64::from(area.size.width), f64::from(area.size.height));
    let mut mask = Mask::default();
    for row in 0..area.size.height {
        let from_middle = (2.0 * f64::from(row) + 1.0) / height - 1.0;
        let inset = (width / 2.0 * (1.0 - (1.0 - from_middle * from_middle).sqrt()) + 0.25).round() as i32;
        let is_middle = (2 * row + 1 - area.size.height).abs() <= 1;
        let inset = if is_middle { 0 } else { inset.min((area.size.width - 1) / 2) };
        let run = Area::new(area.origin + Point::new(inset, row), Size::new(area.size.width - 2 * inset, 1));
        run.intersection(clip).into_iter().for_each(|run| mask.add_area(run));
    }
    mask
}

/// The cells of a shape that have a side on the outside.
pub fn outline(shape: &Mask) -> Mask {
    shape.without(&Point::SIDES.iter().fold(shape.clone(), |inner, side| inner.intersection(&shape.moved(*side))))
}

fn matching_rows(grid: &Grid, number: Point, wanted: impl Fn(Cell) -> bool) -> Rows {
    let Some(chunk) = grid.chunk(number) else {
        return [if wanted(Cell::EMPTY) { u32::MAX } else { 0 }; SIDE];
    };
    let bits = |row: &[Cell]| row.iter().enumerate().fold(0, |bits, (x, cell)| bits | u32::from(wanted(*cell)) << x);
    std::array::from_fn(|y| bits(&chunk.cells()[y * SIDE..][..SIDE]))
}

/// Every cell in bounds that shows the same tile as the one at `sample`, however flipped.
pub fn all_alike(grid: &Grid, bounds: Area, sample: Point) -> Mask {
    let tile = grid.get(sample).unflipped();
    let mut mask = Mask::default();
    for number in bounds.blocks(Size::square(CHUNK_SIDE)).points() {
        mask.add_rows(number, matching_rows(grid, number, |cell| cell.unflipped() == tile));
    }
    mask.within(bounds)
}

/// The cells like the one at `start` that can be reached from it through sides.
pub fn touching(grid: &Grid, bounds: Area, start: Point) -> Mask {
    let tile = grid.get(start).unflipped();
    flood(bounds, [start], |number| matching_rows(grid, number, |cell| cell.unflipped() == tile))
}

/// The cells of a level that the player cannot stand on.
pub fn solid_cells(content: &Content, level: &Level) -> Mask {
    let mut known = FxHashMap::default();
    let mut mask = Mask::default();
    for grid in level.grids() {
        for (number, chunk) in grid.chunks() {
            let is_solid = |cell: Cell| {
                let tile: Option<TileRef> = level.legend.painted(cell).map(|painted| painted.tile);
                tile.and_then(|tile| content.tile(tile)).is_some_and(|tile| tile.solid)
            };
            let tiles = chunk.census().iter().map(|(cell, _)| *cell);
            let solid: Vec<_> = tiles.filter(|cell| *known.entry(*cell).or_insert_with(|| is_solid(*cell))).collect();
            if !solid.is_empty() {
                mask.add_rows(
                    number,
                    matching_rows(grid, number, |cell| solid.binary_search(&cell.unflipped()).is_ok()),
                );
            }
        }
    }
    mask.within(level.bounds)
}

/// Spreads from the seeds over the cells that `open` gives for each chunk, a whole row of bits at a time.
pub fn flood(bounds: Area, seeds: impl IntoIterator<Item = Point>, open: impl Fn(Point) -> Rows) -> Mask {
    let mut filled = Mask::default();
    let mut open_rows = FxHashMap::default();
    let seeds: Mask = seeds.into_iter().collect();
    let mut waiting: Vec<(Point, Rows)> = seeds.chunks().map(|(number, rows)| (number, *rows)).collect();
    while let Some((number, seeds)) = waiting.pop() {
        let open: &Rows = open_rows.entry(number).or_insert_with(|| {
            let (open, inside) = (open(number), Mask::rows_of(bounds, number));
            std::array::from_fn(|y| open[y] & inside[y])
        });
        let before = filled.rows(number);
        let free: Rows = std::array::from_fn(|y| open[y] & !before[y]);
        let fresh = spread(std::array::from_fn(|y| seeds[y] & free[y]), &free);
        filled.add_rows(number, fresh);
        let edge_row = |from: usize, to: usize| std::array::from_fn(|y| if y == to { fresh[from] } else { 0 });
        let across = [
            edge_row(0, SIDE - 1),
            fresh.map(|row| row >> (SIDE - 1)),
            edge_row(SIDE - 1, 0),
            fresh.map(|row| row << (SIDE - 1)),
        ];
        let onward = Point::SIDES.into_iter().zip(across).filter(|(_, seeds)| *seeds != Rows::default());
        waiting.extend(onward.map(|(side, seeds)| (number + side, seeds)));
    }
    filled
}

fn spread(mut rows: Rows, open: &Rows) -> Rows {
    // Adding a seed to its run of ones carries to the run's end; reversing the bits does the other way.
    let rightwards = |seeds: u32, open: u32| (open.wrapping_add(seeds) ^ open) & open | seeds;
    loop {
        let before = rows;
        for y in (0..SIDE).chain((0..SIDE).rev()) {
            let seeds = (rows[y] | rows[y.saturating_sub(1)] | rows[(y + 1).min(SIDE - 1)]) & open[y];
            rows[y] =
                rightwards(seeds, open[y]) | rightwards(seeds.reverse_bits(), open[y].reverse_bits()).reverse_bits();
        }
        if rows == before {
            return rows;
        }
    }
}
