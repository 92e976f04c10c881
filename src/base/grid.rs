//! A boundless grid of painted cells, in copy-on-write chunks. No stored chunk is wholly empty.

use super::{Area, Point, Size};
use imbl::{OrdMap, ordmap::DiffItem};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

pub const CHUNK_SIDE: i32 = 32;
const CHUNK_SIZE: Size = Size::square(CHUNK_SIDE);
const SIDE: usize = CHUNK_SIDE as usize;

/// How a tile is mirrored: first across its diagonal, then left to right, then top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flips {
    #[serde(skip_serializing_if = "super::is_default")]
    pub horizontal: bool,
    #[serde(skip_serializing_if = "super::is_default")]
    pub vertical: bool,
    #[serde(skip_serializing_if = "super::is_default")]
    pub diagonal: bool,
}

impl Flips {
    /// After a further quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self { horizontal: !self.vertical, vertical: self.horizontal, diagonal: !self.diagonal }
    }
}

/// A painted tile in 32 bits: its tileset's code in the level, its lasting number there, and its flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    /// Tileset codes run from 1 to this.
    pub const MAX_CODE: u16 = (1 << 12) - 1;
    pub const MAX_NUMBER: u32 = (1 << 17) - 1;

    pub fn new(code: u16, number: u32, flips: Flips) -> Self {
        Self(u32::from(code & Self::MAX_CODE) << 20 | (number & Self::MAX_NUMBER) << 3).with_flips(flips)
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn code(self) -> u16 {
        (self.0 >> 20) as u16
    }

    pub fn number(self) -> u32 {
        self.0 >> 3 & Self::MAX_NUMBER
    }

    pub fn flips(self) -> Flips {
        Flips { horizontal: self.0 & 1 != 0, vertical: self.0 & 2 != 0, diagonal: self.0 & 4 != 0 }
    }

    pub fn with_flips(self, flips: Flips) -> Self {
        let bits = u32::from(flips.horizontal) | u32::from(flips.vertical) << 1 | u32::from(flips.diagonal) << 2;
        if self.is_empty() { self } else { Self(self.0 & !7 | bits) }
    }

    pub fn unflipped(self) -> Self {
        Self(self.0 & !7)
    }
}

/// A square of cells, row by row.
#[derive(Clone, Debug)]
pub struct Chunk {
    cells: [Cell; SIDE * SIDE],
    census: OnceLock<Box<[(Cell, u16)]>>,
}

impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}
impl Eq for Chunk {}

impl Chunk {
    pub fn filled(cell: Cell) -> Self {
        Self { cells: [cell; SIDE * SIDE], census: OnceLock::new() }
    }

    /// The cells that the chunk with this number covers.
    pub fn area(number: Point) -> Area {
        Area::new(number.times(CHUNK_SIZE), CHUNK_SIZE)
    }

    /// Where a grid cell is in its chunk's list.
    pub fn index_of(cell: Point) -> usize {
        (cell.y & (CHUNK_SIDE - 1)) as usize * SIDE + (cell.x & (CHUNK_SIDE - 1)) as usize
    }

    pub fn cells(&self) -> &[Cell; SIDE * SIDE] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [Cell; SIDE * SIDE] {
        self.census.take();
        &mut self.cells
    }

    /// Each tile painted here, without its flips, and how often. Counted once per version of the chunk.
    pub fn census(&self) -> &[(Cell, u16)] {
        self.census.get_or_init(|| {
            let mut cells = self.cells.map(Cell::unflipped);
            cells.sort_unstable();
            let runs = cells.chunk_by(|a, b| a == b).filter(|run| !run[0].is_empty());
            runs.map(|run| (run[0], run.len() as u16)).collect()
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    chunks: OrdMap<Point, Arc<Chunk>>,
}

impl Grid {
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn get(&self, cell: Point) -> Cell {
        self.chunk(cell.block(CHUNK_SIZE)).map_or(Cell::EMPTY, |chunk| chunk.cells[Chunk::index_of(cell)])
    }

    pub fn set(&mut self, at: Point, cell: Cell) {
        if self.get(at) != cell {
            self.change_chunk(at.block(CHUNK_SIZE), |cells| cells[Chunk::index_of(at)] = cell);
        }
    }

    pub fn chunk(&self, number: Point) -> Option<&Arc<Chunk>> {
        self.chunks.get(&number)
    }

    pub fn chunks(&self) -> impl Iterator<Item = (Point, &Arc<Chunk>)> {
        self.chunks.iter().map(|(number, chunk)| (*number, chunk))
    }

    pub fn change_chunk(&mut self, number: Point, change: impl FnOnce(&mut [Cell; SIDE * SIDE])) {
        let chunk = self.chunks.entry(number).or_insert_with(|| Arc::new(Chunk::filled(Cell::EMPTY)));
        let cells = Arc::make_mut(chunk).cells_mut();
        change(cells);
        if cells.iter().all(|cell| cell.is_empty()) {
            self.chunks.remove(&number);
        }
    }

    /// Replaces a whole chunk. Many places may share one.
    pub fn set_chunk(&mut self, number: Point, chunk: Arc<Chunk>) {
        if chunk.cells.iter().all(|cell| cell.is_empty()) {
            self.chunks.remove(&number);
        } else {
            self.chunks.insert(number, chunk);
        }
    }

    /// Takes a chunk from another grid, where it cannot have been empty.
    pub fn share_chunk(&mut self, number: Point, chunk: &Arc<Chunk>) {
        self.chunks.insert(number, chunk.clone());
    }

    /// Calls `visit` for every painted cell in the area, row by row.
    pub fn for_each_in(&self, area: Area, mut visit: impl FnMut(Point, Cell)) {
        let numbers = area.blocks(CHUNK_SIZE);
        for band in numbers.origin.y..numbers.end().y {
            let range = Point::new(numbers.origin.x, band)..Point::new(numbers.end().x, band);
            let chunks: Vec<_> = self.chunks.range(range).collect();
            for y in area.origin.y.max(band * CHUNK_SIDE)..area.end().y.min((band + 1) * CHUNK_SIDE) {
                for (number, chunk) in &chunks {
                    for x in area.origin.x.max(number.x * CHUNK_SIDE)..area.end().x.min((number.x + 1) * CHUNK_SIDE) {
                        let at = Point::new(x, y);
                        let cell = chunk.cells[Chunk::index_of(at)];
                        if !cell.is_empty() {
                            visit(at, cell);
                        }
                    }
                }
            }
        }
    }

    /// Erases everything outside the area.
    pub fn crop(&mut self, keep: Area) {
        for (number, _) in self.clone().chunks() {
            let area = Chunk::area(number);
            if area.intersection(keep) != Some(area) {
                self.change_chunk(number, |cells| {
                    area.points()
                        .filter(|at| !keep.contains(*at))
                        .for_each(|at| cells[Chunk::index_of(at)] = Cell::EMPTY);
                });
            }
        }
    }

    /// The numbers of the chunks that differ between two versions.
    pub fn changed_chunks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Point> + 'a {
        self.chunks.diff(&other.chunks).map(|change| match change {
            DiffItem::Add(number, _) | DiffItem::Remove(number, _) | DiffItem::Update { new: (number, _), .. } => {
                *number
            }
        })
    }
}
