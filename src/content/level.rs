//! A level is a stack of layers. Its coordinates have a fixed origin, so resizing moves nothing.

use super::prelude::*;
use super::{AssetName, Colour, Content, Object, Painted, TileRef, Tileset};
use crate::base::{Cell, Grid};
use derive_visitor::{Visitor, VisitorMut};
use imbl::OrdMap;
use std::collections::HashMap;

super::options! {
    Orientation {
        Orthogonal = "Orthogonal",
        Isometric = "Isometric",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// In cells.
    pub bounds: Area,
    /// In pixels.
    pub tile_size: Size,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orientation: Orientation,
    /// Decides each cell's part in the random animation modes.
    #[serde(default)]
    pub seed: u32,
    #[serde(default)]
    pub legend: Legend,
    /// From the bottom up. A group comes straight after its members.
    pub layers: Vec<Layer>,
}

impl Default for Level {
    fn default() -> Self {
        let tiles = |name| Layer::new(name, LayerContent::Tiles(Grid::default()));
        let objects = Layer::new("Objects", LayerContent::Objects(Table::default()));
        Self {
            bounds: Area::of(Self::USUAL_SIZE),
            tile_size: Size::square(16),
            orientation: Orientation::Orthogonal,
            seed: 0,
            legend: Legend::default(),
            layers: vec![tiles("Ground"), tiles("Details"), objects, tiles("Overhead")],
        }
    }
}

impl Level {
    pub const USUAL_SIZE: Size = Size::new(20, 14);

    pub fn layer(&self, id: Id<Layer>) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.id.0 == id)
    }

    pub fn layer_mut(&mut self, id: Id<Layer>) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.id.0 == id)
    }

    /// The groups that a layer is in, innermost first.
    pub fn groups_of<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
        // The limit ends a circle of groups, which only a damaged file can hold.
        std::iter::successors(Some(layer), |layer| self.layer(layer.group?)).skip(1).take(self.layers.len())
    }

    /// A layer's look with that of its groups applied.
    pub fn look_of(&self, layer: &Layer) -> Look {
        self.groups_of(layer).fold(layer.look, |look, group| look.inside(group.look))
    }

    pub fn is_locked(&self, layer: &Layer) -> bool {
        layer.locked || self.groups_of(layer).any(|group| group.locked)
    }

    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.layers.iter().filter_map(Layer::grid)
    }

    pub fn objects(&self) -> impl Iterator<Item = (Id<Object>, &Object)> {
        self.layers.iter().filter_map(Layer::objects).flat_map(Table::iter)
    }

    pub fn object(&self, id: Id<Object>) -> Option<&Object> {
        self.layers.iter().find_map(|layer| layer.objects()?.get(id))
    }

    pub fn object_mut(&mut self, id: Id<Object>) -> Option<&mut Object> {
        self.layers.iter_mut().find_map(|layer| layer.objects_mut()?.get_mut(id))
    }

    /// Whether the player is kept out of a cell: it is outside the level, or any layer has a solid tile there.
    pub fn blocks(&self, content: &Content, at: Point) -> bool {
        let tiles = self.grids().filter_map(|grid| self.legend.painted(grid.get(at)));
        !self.bounds.contains(at) || tiles.filter_map(|painted| content.tile(painted.tile)).any(|tile| tile.solid)
    }

    /// The stretches of open ground along one of [`Point::SIDES`], through which the player can cross to the next level.
    pub fn openings(&self, content: &Content, side: Point) -> Vec<Area> {
        let cells: Vec<_> = self.bounds.edge(side).points().map(|at| (at, self.blocks(content, at))).collect();
        cells
            .chunk_by(|a, b| a.1 == b.1)
            .filter(|run| !run[0].1)
            .map(|run| Area::spanning(run[0].0, run[run.len() - 1].0))
            .collect()
    }

    /// How many cells show each tile.
    pub fn census(&self) -> HashMap<TileRef, usize> {
        // Dense counters, because a large level has millions of entries to add up.
        let mut counts: Vec<Vec<usize>> = vec![Vec::new(); usize::from(Cell::MAX_CODE) + 1];
        for (cell, count) in self.grids().flat_map(Grid::chunks).flat_map(|(_, chunk)| chunk.census()) {
            let (numbers, number) = (&mut counts[usize::from(cell.code())], cell.number() as usize);
            if numbers.len() <= number {
                numbers.resize(number + 1, 0);
            }
            numbers[number] += usize::from(*count);
        }
        let mut census = HashMap::new();
        for (code, numbers) in (0..).zip(counts) {
            for (number, count) in (0..).zip(numbers).filter(|(_, count)| *count > 0) {
                *census.entry(TileRef { tileset: self.legend.tileset(code), number }).or_default() += count;
            }
        }
        census
    }
}

/// Which tileset each code in a level's cells stands for. Codes come from ids and are never renumbered, so
/// two branches that start using different tilesets merge to the right tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Legend(#[serde(deserialize_with = "crate::base::notation::unique_keys")] OrdMap<u16, Id<Tileset>>);

impl Legend {
    pub fn iter(&self) -> impl Iterator<Item = (u16, Id<Tileset>)> {
        self.0.iter().map(|(code, tileset)| (*code, *tileset))
    }

    fn tileset(&self, code: u16) -> Id<Tileset> {
        self.0.get(&code).copied().unwrap_or_default()
    }

    pub fn painted(&self, cell: Cell) -> Option<Painted> {
        let tile = || TileRef { tileset: self.tileset(cell.code()), number: cell.number() };
        (!cell.is_empty()).then(|| Painted { tile: tile(), flips: cell.flips() })
    }

    /// The cell for a tile, giving its tileset a code if it has none. Empty once all codes are taken.
    pub fn cell(&mut self, painted: Painted) -> Cell {
        let tileset = painted.tile.tileset;
        let codes = u64::from(Cell::MAX_CODE);
        let mut candidates = (0..codes).map(|step| ((tileset.raw().0 % codes + step) % codes + 1) as u16);
        let Some(code) = candidates.find(|code| self.0.get(code).is_none_or(|taken| *taken == tileset)) else {
            return Cell::EMPTY;
        };
        if !self.0.contains_key(&code) {
            self.0.insert(code, tileset);
        }
        Cell::new(code, painted.tile.number, painted.flips)
    }
}

/// An entry may outlive the last cell that used it, so it is no reference: see [`Level::census`].
impl Drive for Legend {
    fn drive<V: Visitor>(&self, _: &mut V) {}
}

impl DriveMut for Legend {
    fn drive_mut<V: VisitorMut>(&mut self, visitor: &mut V) {
        self.0.iter_mut().for_each(|(_, tileset)| tileset.drive_mut(visitor));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub id: OwnId<Layer>,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<Id<Layer>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    pub content: LayerContent,
}

impl Entity for Layer {
    const NOUN: &'static str = "layer";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum LayerContent {
    Tiles(Grid),
    Objects(Table<Object>),
    /// One picture with its top left at the level's origin.
    Image(Option<super::Sheet>),
    Group,
}

impl Layer {
    pub fn new(name: &str, content: LayerContent) -> Self {
        Self { id: OwnId::random(), name: name.into(), group: None, locked: false, look: Look::default(), content }
    }

    pub fn grid(&self) -> Option<&Grid> {
        if let LayerContent::Tiles(grid) = &self.content { Some(grid) } else { None }
    }

    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        if let LayerContent::Tiles(grid) = &mut self.content { Some(grid) } else { None }
    }

    pub fn objects(&self) -> Option<&Table<Object>> {
        if let LayerContent::Objects(objects) = &self.content { Some(objects) } else { None }
    }

    pub fn objects_mut(&mut self) -> Option<&mut Table<Object>> {
        if let LayerContent::Objects(objects) = &mut self.content { Some(objects) } else { None }
    }

    pub fn image(&self) -> Option<(AssetName, Size)> {
        if let LayerContent::Image(Some(picture)) = &self.content { Some((picture.image, picture.size)) } else { None }
    }
}

/// How a layer is drawn. None of it changes where the player can walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub hidden: bool,
    /// From 0 to 1.
    pub opacity: Fixed,
    /// Multiplies the layer's colours.
    pub tint: Colour,
    /// In pixels.
    pub offset: Point,
    /// How fast the layer follows the camera, across and down: 1 moves with the level and 0 stands still.
    pub parallax: Position,
}

impl Default for Look {
    fn default() -> Self {
        let parallax = Position::new(Fixed::ONE, Fixed::ONE);
        Self { hidden: false, opacity: Fixed::ONE, tint: Colour::WHITE, offset: Point::ZERO, parallax }
    }
}

impl Look {
    fn inside(self, group: Self) -> Self {
        let channel = |index: usize| (u16::from(self.tint.0[index]) * u16::from(group.tint.0[index]) / 255) as u8;
        Self {
            hidden: self.hidden || group.hidden,
            opacity: self.opacity * group.opacity,
            tint: Colour(std::array::from_fn(channel)),
            offset: self.offset + group.offset,
            parallax: Position::new(self.parallax.x * group.parallax.x, self.parallax.y * group.parallax.y),
        }
    }

    /// Tint and opacity as one premultiplied colour to multiply pixels by.
    pub fn multiplier(self) -> [u8; 4] {
        let opacity = self.opacity.thousandths().clamp(0, 1000);
        let [red, green, blue] = self.tint.0;
        [red, green, blue, 255].map(|channel| ((i64::from(channel) * opacity + 500) / 1000) as u8)
    }
}
