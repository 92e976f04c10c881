//! A stamp is a block of tiles that belongs to no level: a brush, the clipboard, or an entry in the library.

use super::TileRef;
use super::prelude::*;
use crate::base::Flips;

/// A tile as it is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Painted {
    pub tile: TileRef,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flips: Flips,
}

impl From<TileRef> for Painted {
    fn from(tile: TileRef) -> Self {
        Self { tile, flips: Flips::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Stamp {
    pub size: Size,
    /// Row by row. Where there is no tile, painting leaves the level as it was.
    pub tiles: Vec<Option<Painted>>,
}

impl Default for Stamp {
    fn default() -> Self {
        Self { size: Size::square(1), tiles: Vec::new() }
    }
}

impl Stamp {
    pub fn from_fn(size: Size, tile_at: impl FnMut(Point) -> Option<Painted>) -> Self {
        Self { size, tiles: Area::of(size).points().map(tile_at).collect() }
    }

    pub fn single(tile: impl Into<Painted>) -> Self {
        Self { size: Size::square(1), tiles: vec![Some(tile.into())] }
    }

    pub fn is_blank(&self) -> bool {
        self.tiles.iter().all(Option::is_none)
    }

    /// The tile at a cell, with the stamp repeated endlessly.
    pub fn get(&self, cell: Point) -> Option<Painted> {
        let inside = Point::new(cell.x.rem_euclid(self.size.width), cell.y.rem_euclid(self.size.height));
        *self.tiles.get(Area::of(self.size).index_of(inside))?
    }

    pub fn painted(&self) -> impl Iterator<Item = (Point, Painted)> {
        Area::of(self.size).points().zip(&self.tiles).filter_map(|(cell, tile)| Some((cell, (*tile)?)))
    }

    pub fn flipped_horizontally(&self) -> Self {
        let source = |cell: Point| Point::new(-1 - cell.x, cell.y);
        self.rearranged(self.size, source, |flips| Flips { horizontal: !flips.horizontal, ..flips })
    }

    pub fn flipped_vertically(&self) -> Self {
        let source = |cell: Point| Point::new(cell.x, -1 - cell.y);
        self.rearranged(self.size, source, |flips| Flips { vertical: !flips.vertical, ..flips })
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        let source = |cell: Point| Point::new(cell.y, -1 - cell.x);
        self.rearranged(Size::new(self.size.height, self.size.width), source, Flips::turned)
    }

    fn rearranged(&self, size: Size, source: impl Fn(Point) -> Point, flip: impl Fn(Flips) -> Flips) -> Self {
        Self::from_fn(size, |cell| self.get(source(cell)).map(|tile| Painted { flips: flip(tile.flips), ..tile }))
    }
}
