//! Between a level's tiles and its pixels. An isometric level has the top corner of cell (0, 0) at pixel (0, 0).

use crate::base::{Area, Point, Position, Size};
use crate::content::{Level, Orientation};

/// A rectangle in a level's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Bounds {
    fn around(points: [[f64; 2]; 4]) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| points.iter().fold(points[0][axis], |best, point| pick(best, point[axis])))
        };
        Self { min: extreme(f64::min), max: extreme(f64::max) }
    }

    pub fn at(min: [f64; 2], size: Size) -> Self {
        Self { min, max: [min[0] + f64::from(size.width), min[1] + f64::from(size.height)] }
    }

    pub fn centre(self) -> [f64; 2] {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (
            [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            [0, 1].map(|axis| self.max[axis].min(other.max[axis])),
        );
        (min[0] < max[0] && min[1] < max[1]).then_some(Self { min, max })
    }

    pub fn size(self) -> [f64; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    pub fn moved(self, by: [f64; 2]) -> Self {
        Self { min: [self.min[0] + by[0], self.min[1] + by[1]], max: [self.max[0] + by[0], self.max[1] + by[1]] }
    }

    fn corners(self) -> [[f64; 2]; 4] {
        [self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    pub tile_size: Size,
    pub orientation: Orientation,
}

impl Projection {
    pub fn of(level: &Level) -> Self {
        Self { tile_size: level.tile_size, orientation: level.orientation }
    }

    fn tile(self) -> [f64; 2] {
        [self.tile_size.width.into(), self.tile_size.height.into()]
    }

    pub fn to_pixels(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.tile();
        match self.orientation {
            Orientation::Orthogonal => [x * width, y * height],
            Orientation::Isometric => [(x - y) * width / 2.0, (x + y) * height / 2.0],
        }
    }

    pub fn to_tiles(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.tile();
        match self.orientation {
            Orientation::Orthogonal => [x / width, y / height],
            Orientation::Isometric => [y / height + x / width, y / height - x / width],
        }
    }

    pub fn cell_at(self, pixel: [f64; 2]) -> Point {
        let [x, y] = self.to_tiles(pixel);
        Point::new(x.floor() as i32, y.floor() as i32)
    }

    /// Where a tile's bottom left goes. One larger than its cell grows up and to the right from there.
    pub fn foot_of(self, cell: Point) -> [f64; 2] {
        let ([x, y], [width, height]) = (self.to_pixels([cell.x.into(), cell.y.into()]), self.tile());
        [if self.orientation == Orientation::Isometric { x - width / 2.0 } else { x }, y + height]
    }

    /// The top left of an object's sprite, which stands on the bottom of a tile centred on the object.
    pub fn sprite_corner(self, at: Position, sprite: Size) -> [f64; 2] {
        let [x, y] = self.to_pixels([at.x.into(), at.y.into()]);
        [x - f64::from(sprite.width) / 2.0, y + self.tile()[1] / 2.0 - f64::from(sprite.height)]
    }

    pub fn bounds_of(self, area: Area) -> Bounds {
        let cells = Bounds {
            min: [area.origin.x.into(), area.origin.y.into()],
            max: [area.end().x.into(), area.end().y.into()],
        };
        Bounds::around(cells.corners().map(|corner| self.to_pixels(corner)))
    }

    /// The cells whose tiles, if no larger than `largest`, can show inside some pixels.
    pub fn cells_showing_in(self, mut pixels: Bounds, largest: Size) -> Area {
        // A diagonal flip swaps a tile's width and height.
        let (side, [width, height]) = (f64::from(largest.width.max(largest.height)), self.tile());
        pixels.min[0] -= (side - width).max(0.0);
        pixels.max[1] += (side - height).max(0.0);
        let tiles = Bounds::around(pixels.corners().map(|corner| self.to_tiles(corner)));
        let cell = |[x, y]: [f64; 2]| Point::new(x.floor().clamp(-1e8, 1e8) as i32, y.floor().clamp(-1e8, 1e8) as i32);
        Area::spanning(cell(tiles.min), cell(tiles.max)).grown(i32::from(self.orientation == Orientation::Isometric))
    }
}
