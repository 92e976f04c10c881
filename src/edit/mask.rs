//! A set of cells, one bit each, in the same chunks as a grid. Shapes and selections are masks.

use crate::base::{Area, CHUNK_SIDE, Chunk, Point, Size};
use std::collections::BTreeMap;

/// One chunk of a mask: a word for each row, with the leftmost cell in the lowest bit.
pub type Rows = [u32; CHUNK_SIDE as usize];

const CHUNK_SIZE: Size = Size::square(CHUNK_SIDE);

/// No stored chunk is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mask(BTreeMap<Point, Rows>);

impl Mask {
    pub fn rectangle(area: Area) -> Self {
        Self(area.blocks(CHUNK_SIZE).points().map(|number| (number, Self::rows_of(area, number))).collect())
    }

    /// The part of an area that lies in one chunk.
    pub fn rows_of(area: Area, number: Point) -> Rows {
        let mut rows = Rows::default();
        let chunk = Chunk::area(number);
        if let Some(part) = area.intersection(chunk) {
            let first = part.origin - chunk.origin;
            let bits = (u32::MAX >> (CHUNK_SIDE - part.size.width)) << first.x;
            rows[first.y as usize..][..part.size.height as usize].fill(bits);
        }
        rows
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.0.values().flatten().map(|row| row.count_ones() as usize).sum()
    }

    pub fn contains(&self, cell: Point) -> bool {
        let rows = self.0.get(&cell.block(CHUNK_SIZE));
        rows.is_some_and(|rows| rows[cell.y.rem_euclid(CHUNK_SIDE) as usize] >> cell.x.rem_euclid(CHUNK_SIDE) & 1 == 1)
    }

    pub fn rows(&self, number: Point) -> Rows {
        self.0.get(&number).copied().unwrap_or_default()
    }

    pub fn chunks(&self) -> impl Iterator<Item = (Point, &Rows)> {
        self.0.iter().map(|(number, rows)| (*number, rows))
    }

    pub fn add_rows(&mut self, number: Point, rows: Rows) {
        if rows != Rows::default() {
            self.0.entry(number).or_default().iter_mut().zip(rows).for_each(|(row, added)| *row |= added);
        }
    }

    pub fn add_area(&mut self, area: Area) {
        area.blocks(CHUNK_SIZE).points().for_each(|number| self.add_rows(number, Self::rows_of(area, number)));
    }

    pub fn add(&mut self, other: &Self) {
        other.chunks().for_each(|(number, rows)| self.add_rows(number, *rows));
    }

    fn filtered(&self, keep: impl Fn(Point) -> Rows) -> Self {
        let mut kept = Self::default();
        for (number, rows) in self.chunks() {
            let keep = keep(number);
            kept.add_rows(number, std::array::from_fn(|y| rows[y] & keep[y]));
        }
        kept
    }

    pub fn within(&self, area: Area) -> Self {
        self.filtered(|number| Self::rows_of(area, number))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.filtered(|number| other.rows(number))
    }

    pub fn without(&self, other: &Self) -> Self {
        self.filtered(|number| other.rows(number).map(|row| !row))
    }

    pub fn moved(&self, by: Point) -> Self {
        let mut moved = Self::default();
        self.runs().for_each(|run| moved.add_area(Area::new(run.origin + by, run.size)));
        moved
    }

    /// The unbroken stretches of each row of one chunk.
    pub fn runs_of(number: Point, rows: &Rows) -> impl Iterator<Item = Area> + use<'_> {
        let origin = Chunk::area(number).origin;
        (0..).zip(rows).flat_map(move |(y, row)| {
            let mut left = u64::from(*row);
            std::iter::from_fn(move || {
                let x = (left != 0).then(|| left.trailing_zeros())?;
                let length = (left >> x).trailing_ones();
                left &= u64::MAX << (x + length);
                Some(Area::new(origin + Point::new(x as i32, y), Size::new(length as i32, 1)))
            })
        })
    }

    pub fn runs(&self) -> impl Iterator<Item = Area> {
        self.chunks().flat_map(|(number, rows)| Self::runs_of(number, rows))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.runs().flat_map(Area::points)
    }

    pub fn bounds(&self) -> Option<Area> {
        let of_chunk = |(number, rows): (Point, &Rows)| {
            let (origin, columns) = (Chunk::area(number).origin, rows.iter().fold(0, |all, row| all | row));
            let first = Point::new(columns.trailing_zeros() as i32, rows.iter().position(|row| *row != 0)? as i32);
            let last = Point::new(columns.ilog2() as i32, rows.iter().rposition(|row| *row != 0)? as i32);
            Some(Area::spanning(origin + first, origin + last))
        };
        self.chunks().filter_map(of_chunk).reduce(Area::union)
    }
}

impl FromIterator<Point> for Mask {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut mask = Self::default();
        for cell in cells {
            mask.0.entry(cell.block(CHUNK_SIZE)).or_default()[cell.y.rem_euclid(CHUNK_SIDE) as usize] |=
                1 << cell.x.rem_euclid(CHUNK_SIDE);
        }
        mask
    }
}
