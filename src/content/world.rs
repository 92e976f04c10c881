//! The world map, tile groups, and the one rule by which designers and players place them.

use super::prelude::*;
use super::*;
use std::collections::BTreeMap;

/// A world cell and the level that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct LevelCell {
    pub at: Point,
    pub level: Id<Level>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct TileGroup {
    /// At offsets from the cell that is clicked to place the group.
    pub cells: Vec<LevelCell>,
    /// Shown on its card, and over its cells on the map, instead of its levels.
    #[serde(skip_serializing_if = "is_default")]
    pub card_picture: Option<Sheet>,
    #[serde(skip_serializing_if = "is_default")]
    pub map_picture: Option<Sheet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub group: Id<TileGroup>,
    pub at: Point,
    /// The player cannot lift it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Quarter turns clockwise of its shape. Its levels stay upright.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: u8,
}

impl Placement {
    pub fn new(group: Id<TileGroup>, at: Point) -> Self {
        Self { group, at, locked: false, turns: 0 }
    }

    /// The cell of the world in which an offset of the group lies.
    pub fn cell_of(self, offset: Point) -> Point {
        self.at + (0..self.turns % 4).fold(offset, |Point { x, y }, _| Point::new(-y, x))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct World {
    /// In cells.
    pub size: Size,
    /// In tiles.
    pub cell_size: Size,
    pub home: Vec<LevelCell>,
    #[serde(skip_serializing_if = "is_default")]
    pub blocked: Vec<Point>,
    /// The starting layout.
    #[serde(skip_serializing_if = "is_default")]
    pub placed: Vec<Placement>,
    /// The groups that the player starts with in hand.
    #[serde(skip_serializing_if = "is_default")]
    pub cards: Vec<Id<TileGroup>>,
    #[serde(skip_serializing_if = "is_default")]
    pub groups_must_touch: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub groups_may_turn: bool,
}

impl Default for World {
    fn default() -> Self {
        Self {
            size: Size::square(5),
            cell_size: Level::USUAL_SIZE,
            home: Vec::new(),
            blocked: Vec::new(),
            placed: Vec::new(),
            cards: Vec::new(),
            groups_must_touch: false,
            groups_may_turn: false,
        }
    }
}

/// A level as it is shown in one cell of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// `None` for home.
    pub group: Option<Id<TileGroup>>,
    /// The cell's offset in its group; for home, the cell itself.
    pub offset: Point,
    pub level: Id<Level>,
}

/// What each occupied cell shows.
pub type Sites = BTreeMap<Point, Site>;

/// Why a group cannot go somewhere.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("it is already on the map")]
    AlreadyPlaced,
    #[error("it has no cells yet")]
    NoCells,
    #[error("part of it is off the map or on a cell that is not empty")]
    Cells(Vec<Point>),
    #[error("it must touch home or another group")]
    NotTouching,
    #[error("groups may not turn in this world")]
    Turned,
}

impl World {
    /// Cells a side that the editor allows.
    pub const MAX_SIDE: i32 = 64;

    pub fn sites(&self, content: &Content, layout: &[Placement]) -> Sites {
        let mut sites = Sites::new();
        for cell in &self.home {
            sites.insert(cell.at, Site { group: None, offset: cell.at, level: cell.level });
        }
        for placement in layout {
            for cell in content.get(placement.group).iter().flat_map(|group| &group.data.cells) {
                let site = Site { group: Some(placement.group), offset: cell.at, level: cell.level };
                sites.entry(placement.cell_of(cell.at)).or_insert(site);
            }
        }
        sites
    }

    /// Those of its starting layout, and its cards.
    pub fn groups(&self) -> impl Iterator<Item = Id<TileGroup>> {
        self.placed.iter().map(|placement| placement.group).chain(self.cards.iter().copied())
    }

    /// The part of the starting layout that the player cannot lift.
    pub fn locked(&self) -> Vec<Placement> {
        self.placed.iter().copied().filter(|placement| placement.locked).collect()
    }

    /// The quarter turns that a group may be placed with.
    pub fn turns(&self) -> std::ops::Range<u8> {
        0..if self.groups_may_turn { 4 } else { 1 }
    }

    /// Whether the cell is on the map and not blocked.
    pub fn has_room_at(&self, cell: Point) -> bool {
        Area::of(self.size).contains(cell) && !self.blocked.contains(&cell)
    }

    /// Whether a group may be added to a layout.
    pub fn fit(&self, content: &Content, layout: &[Placement], wanted: Placement) -> Result<(), Misfit> {
        let group = wanted.group;
        if wanted.turns != 0 && !self.groups_may_turn {
            return Err(Misfit::Turned);
        }
        if layout.iter().any(|placement| placement.group == group) {
            return Err(Misfit::AlreadyPlaced);
        }
        let shape = content.get(group).filter(|group| !group.cells.is_empty()).ok_or(Misfit::NoCells)?;
        let cells = || shape.cells.iter().map(|cell| wanted.cell_of(cell.at));
        let sites = self.sites(content, layout);
        let is_free = |cell: &Point| self.has_room_at(*cell) && !sites.contains_key(cell);
        let wrong: Vec<_> = cells().filter(|cell| !is_free(cell)).collect();
        if !wrong.is_empty() {
            return Err(Misfit::Cells(wrong));
        }
        let touches = cells().any(|cell| Point::SIDES.iter().any(|side| sites.contains_key(&(cell + *side))));
        if self.groups_must_touch && !touches { Err(Misfit::NotTouching) } else { Ok(()) }
    }
}

impl Content {
    /// The tile groups that show a level, by key.
    pub fn groups_showing(&self, level: Id<Level>) -> Vec<View<'_, TileGroup>> {
        let mut groups: Vec<_> =
            self.all::<TileGroup>().filter(|group| group.cells.iter().any(|cell| cell.level == level)).collect();
        groups.sort_by_key(|group| group.key);
        groups
    }

    /// In how many cells of homes and tile groups a level is shown.
    pub fn times_shown(&self, level: Id<Level>) -> usize {
        let homes = self.all::<World>().flat_map(|world| &world.data.home);
        let groups = self.all::<TileGroup>().flat_map(|group| &group.data.cells);
        homes.chain(groups).filter(|cell| cell.level == level).count()
    }
}
