//! A tileset gives each tile a lasting number. Levels hold the number, never the tile's place in the sheet.

use super::prelude::*;
use super::{Animation, AssetName, Colour, TerrainSet};
use derive_visitor::{Visitor, VisitorMut};
use imbl::OrdMap;
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Tileset {
    pub slicing: Slicing,
    /// Without one, each tile has an image of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub sheet: Option<Sheet>,
    /// Numbers are never used twice, so a removed tile cannot come back as another.
    pub next_number: u32,
    pub tiles: Tiles,
    #[serde(skip_serializing_if = "is_default")]
    pub terrain_sets: Vec<TerrainSet>,
}

impl Default for Tileset {
    fn default() -> Self {
        Self {
            slicing: Slicing::plain(Size::square(16)),
            sheet: None,
            next_number: 0,
            tiles: Tiles::default(),
            terrain_sets: Vec::new(),
        }
    }
}

impl Tileset {
    /// The image that a tile's picture is in, and its pixels there.
    pub fn picture_of(&self, tile: &Tile) -> Option<(AssetName, Area)> {
        match tile.source {
            Source::Cell(cell) => Some((self.sheet?.image, self.slicing.pixels_of(cell))),
            Source::Image(image, size) => Some((image, Area::of(size))),
        }
    }

    /// The tile at each cell of the palette: the sheet as it is, then any tiles with images of their own.
    pub fn palette(&self) -> HashMap<Point, u32> {
        let grid = self.sheet.map_or(Size::new(8, 0), |sheet| self.slicing.grid_in(sheet.size));
        let below = Area::new(Point::new(0, grid.height), Size::new(grid.width.max(1), i32::MAX / 2));
        let loose = self.tiles.iter().filter(|(_, tile)| tile.source.cell().is_none()).map(|(number, _)| *number);
        self.numbers_by_cell().into_iter().chain(below.points().zip(loose)).collect()
    }

    /// The number of the tile at each column and row of the sheet.
    pub fn numbers_by_cell(&self) -> HashMap<Point, u32> {
        self.tiles.iter().filter_map(|(number, tile)| Some((tile.source.cell()?, *number))).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub image: AssetName,
    /// In pixels.
    pub size: Size,
}

/// How a sheet is cut up, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Slicing {
    pub tile_size: Size,
    /// Around the sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u8,
    /// Between tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u8,
    /// A colour that stands for transparency.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour_key: Option<Colour>,
}

impl Slicing {
    pub const fn plain(tile_size: Size) -> Self {
        Self { tile_size, margin: 0, spacing: 0, colour_key: None }
    }

    /// "16×16 pixels, spacing 1".
    pub fn words(self) -> String {
        let gaps = [("margin", self.margin), ("spacing", self.spacing)].into_iter().filter(|(_, pixels)| *pixels > 0);
        let key =
            self.colour_key.map(|Colour([red, green, blue])| format!(", colour key {red:02x}{green:02x}{blue:02x}"));
        let details: String = gaps.map(|(name, pixels)| format!(", {name} {pixels}")).chain(key).collect();
        format!("{} pixels{details}", self.tile_size)
    }

    /// How many whole columns and rows an image holds. Either may be zero.
    pub fn grid_in(self, image: Size) -> Size {
        let (margin, spacing) = (i32::from(self.margin), i32::from(self.spacing));
        let fit = |length: i32, tile: i32| ((length - margin + spacing) / (tile + spacing)).max(0);
        Size::new(fit(image.width, self.tile_size.width), fit(image.height, self.tile_size.height))
    }

    pub fn pixels_of(self, cell: Point) -> Area {
        let (margin, spacing) = (i32::from(self.margin), i32::from(self.spacing));
        let stride = Size::new(self.tile_size.width + spacing, self.tile_size.height + spacing);
        Area::new(cell.times(stride) + Point::new(margin, margin), self.tile_size)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    pub source: Source,
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub animation: Option<Animation>,
    /// How likely random brushes and terrains are to pick it, beside others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Weight,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Values for the game's own code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: BTreeMap<String, super::Value>,
}

impl Tile {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            solid: false,
            animation: None,
            weight: Weight::default(),
            tags: Vec::new(),
            fields: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(transparent)]
pub struct Weight(pub u16);

impl Default for Weight {
    fn default() -> Self {
        Self(10)
    }
}

/// Where a tile's picture is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Source {
    /// A column and row of the sheet.
    Cell(Point),
    /// An image of its own, with its size in pixels.
    Image(AssetName, Size),
}

impl Source {
    /// Words that find the tile in its palette.
    pub fn label(self) -> String {
        match self {
            Self::Cell(cell) => format!("The tile in column {}, row {}", cell.x + 1, cell.y + 1),
            Self::Image(_, size) => format!("A {size} tile"),
        }
    }

    pub fn cell(self) -> Option<Point> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }
}

/// Tiles by their lasting numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tiles(#[serde(deserialize_with = "crate::base::notation::unique_keys")] OrdMap<u32, Tile>);

impl std::ops::Deref for Tiles {
    type Target = OrdMap<u32, Tile>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl std::ops::DerefMut for Tiles {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Drive for Tiles {
    fn drive<V: Visitor>(&self, visitor: &mut V) {
        self.values().for_each(|tile| tile.drive(visitor));
    }
}

/// Tiles hold no ids.
impl DriveMut for Tiles {
    fn drive_mut<V: VisitorMut>(&mut self, _: &mut V) {}
}

/// One tile of one tileset. Sprites, icons and portraits are tiles too, so all of them can be animated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
#[serde(from = "(Id<Tileset>, u32)", into = "(Id<Tileset>, u32)")]
pub struct TileRef {
    pub tileset: Id<Tileset>,
    pub number: u32,
}

impl From<(Id<Tileset>, u32)> for TileRef {
    fn from((tileset, number): (Id<Tileset>, u32)) -> Self {
        Self { tileset, number }
    }
}

impl From<TileRef> for (Id<Tileset>, u32) {
    fn from(tile: TileRef) -> Self {
        (tile.tileset, tile.number)
    }
}
