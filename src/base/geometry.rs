//! Cells, sizes and areas. X grows to the right and Y downwards.

use super::Fixed;
use serde::{Deserialize, Serialize};
use std::ops;

/// Files may not hold coordinates past this, so that sums and products of two never overflow.
const COORDINATE_LIMIT: i32 = 1 << 20;

/// A cell or a pixel. Ordered as text is read: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "(i32, i32)", into = "(i32, i32)")]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);
    /// Up, right, down, left.
    pub const SIDES: [Self; 4] = [Self::new(0, -1), Self::new(1, 0), Self::new(0, 1), Self::new(-1, 0)];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }

    /// Which block of this size the point lies in.
    pub fn block(self, size: Size) -> Self {
        Self::new(self.x.div_euclid(size.width), self.y.div_euclid(size.height))
    }

    /// The first cell of the block with this number.
    pub fn times(self, size: Size) -> Self {
        Self::new(self.x.saturating_mul(size.width), self.y.saturating_mul(size.height))
    }
}

impl ops::Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl ops::Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl TryFrom<(i32, i32)> for Point {
    type Error = String;
    fn try_from((x, y): (i32, i32)) -> Result<Self, String> {
        let allowed = -COORDINATE_LIMIT..=COORDINATE_LIMIT;
        if allowed.contains(&x) && allowed.contains(&y) {
            Ok(Self::new(x, y))
        } else {
            Err(format!("({x}, {y}) is more than {COORDINATE_LIMIT} from the origin"))
        }
    }
}

impl From<Point> for (i32, i32) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

/// A width and height, each from 1 to [`Size::MAX_SIDE`] in any file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(i32, i32)", into = "(i32, i32)")]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const MAX_SIDE: i32 = 16_384;

    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub const fn square(side: i32) -> Self {
        Self::new(side, side)
    }

    pub fn count(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }
}

impl TryFrom<(i32, i32)> for Size {
    type Error = String;
    fn try_from((width, height): (i32, i32)) -> Result<Self, String> {
        let allowed = 1..=Self::MAX_SIDE;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(format!("the size {width}×{height} is not between 1 and {} a side", Self::MAX_SIDE))
        }
    }
}

impl From<Size> for (i32, i32) {
    fn from(size: Size) -> Self {
        (size.width, size.height)
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}×{}", self.width, self.height)
    }
}

/// A rectangle of cells or pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub origin: Point,
    pub size: Size,
}

impl Area {
    pub const fn new(origin: Point, size: Size) -> Self {
        Self { origin, size }
    }

    pub const fn of(size: Size) -> Self {
        Self::new(Point::ZERO, size)
    }

    /// The smallest area that holds both cells.
    pub fn spanning(a: Point, b: Point) -> Self {
        let side = |a: i32, b: i32| a.abs_diff(b).min(i32::MAX as u32 - 1) as i32 + 1;
        Self::new(Point::new(a.x.min(b.x), a.y.min(b.y)), Size::new(side(a.x, b.x), side(a.y, b.y)))
    }

    /// The smallest area that holds all the cells.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self::spanning(point, point)).reduce(Self::union)
    }

    /// One past the last column and row.
    pub fn end(self) -> Point {
        self.origin + Point::new(self.size.width, self.size.height)
    }

    pub fn last(self) -> Point {
        self.end() - Point::new(1, 1)
    }

    pub fn centre(self) -> Point {
        self.origin + Point::new(self.size.width / 2, self.size.height / 2)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.origin.x..self.end().x).contains(&point.x) && (self.origin.y..self.end().y).contains(&point.y)
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let first = Point::new(self.origin.x.max(other.origin.x), self.origin.y.max(other.origin.y));
        let last = Point::new(self.last().x.min(other.last().x), self.last().y.min(other.last().y));
        (first.x <= last.x && first.y <= last.y).then(|| Self::spanning(first, last))
    }

    pub fn union(self, other: Self) -> Self {
        Self::spanning(
            Point::new(self.origin.x.min(other.origin.x), self.origin.y.min(other.origin.y)),
            Point::new(self.last().x.max(other.last().x), self.last().y.max(other.last().y)),
        )
    }

    /// The row or column along one of [`Point::SIDES`].
    pub fn edge(self, side: Point) -> Self {
        let (first, last) = (self.origin, self.last());
        let start = Point::new(if side.x > 0 { last.x } else { first.x }, if side.y > 0 { last.y } else { first.y });
        let end = Point::new(if side.x < 0 { first.x } else { last.x }, if side.y < 0 { first.y } else { last.y });
        Self::spanning(start, end)
    }

    pub fn grown(self, margin: i32) -> Self {
        Self::spanning(self.origin - Point::new(margin, margin), self.last() + Point::new(margin, margin))
    }

    /// The numbers of the blocks of this size that the area touches.
    pub fn blocks(self, size: Size) -> Self {
        Self::spanning(self.origin.block(size), self.last().block(size))
    }

    /// Where a point inside the area is in a row-by-row list of its cells.
    pub fn index_of(self, point: Point) -> usize {
        (point.y - self.origin.y) as usize * self.size.width as usize + (point.x - self.origin.x) as usize
    }

    /// Every cell, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        let end = self.end();
        (self.origin.y..end.y).flat_map(move |y| (self.origin.x..end.x).map(move |x| Point::new(x, y)))
    }
}

/// A place between cells, in tiles: (0.5, 0.5) is the middle of cell (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(Fixed, Fixed)", into = "(Fixed, Fixed)")]
pub struct Position {
    pub y: Fixed,
    pub x: Fixed,
}

impl Position {
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { y, x }
    }

    pub const fn corner_of(cell: Point) -> Self {
        Self::new(Fixed::whole(cell.x), Fixed::whole(cell.y))
    }

    pub fn centre_of(cell: Point) -> Self {
        let half = Fixed::from_thousandths(500);
        Self::corner_of(cell) + Self::new(half, half)
    }

    pub fn nearest(x: f32, y: f32) -> Self {
        Self::new(Fixed::nearest(x.into()), Fixed::nearest(y.into()))
    }

    pub const fn cell(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    pub fn to_f32(self) -> [f32; 2] {
        [self.x.to_f32(), self.y.to_f32()]
    }

    pub fn distance_to(self, other: Self) -> Fixed {
        let square = |length: Fixed| i128::from(length.thousandths()).pow(2);
        Fixed::from_thousandths((square(self.x - other.x) + square(self.y - other.y)).isqrt() as i64)
    }
}

impl ops::Add for Position {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Position {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl From<(Fixed, Fixed)> for Position {
    fn from((x, y): (Fixed, Fixed)) -> Self {
        Self::new(x, y)
    }
}

impl From<Position> for (Fixed, Fixed) {
    fn from(position: Position) -> Self {
        (position.x, position.y)
    }
}
