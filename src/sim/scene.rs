//! The world as it is laid out now: which ground is open, and which objects are there.

use super::{ObjectKey, State};
use crate::base::{Area, Point, Position, Size};
use crate::content::*;

pub struct Scene<'a> {
    pub content: &'a Content,
    pub state: &'a State,
    pub sites: Sites,
    /// In tiles.
    pub cell_size: Size,
}

/// An object in the world.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub key: ObjectKey,
    pub object: &'a Object,
    /// In tiles of the world.
    pub at: Position,
}

impl<'a> Scene<'a> {
    pub fn new(content: &'a Content, state: &'a State) -> Self {
        let world = content.get(state.world);
        let sites = world.map(|world| world.sites(content, &state.layout)).unwrap_or_default();
        Self { content, state, sites, cell_size: world.map_or(Level::USUAL_SIZE, |world| world.cell_size) }
    }

    pub fn site_of(&self, tile: Point) -> Option<&Site> {
        self.sites.get(&tile.block(self.cell_size))
    }

    /// What to add to a level's coordinates for those of the world, when it is shown in `cell`.
    pub fn shift(&self, cell: Point, level: &Level) -> Point {
        cell.times(self.cell_size) - level.bounds.origin
    }

    pub fn is_open(&self, tile: Point) -> bool {
        let level = self.site_of(tile).and_then(|site| self.content.get(site.level));
        level.is_some_and(|level| !level.blocks(self.content, tile - self.shift(tile.block(self.cell_size), &level)))
    }

    /// The open tile nearest to `tile`, within the size of one cell.
    pub fn open_tile_near(&self, tile: Point) -> Option<Point> {
        let reach = self.cell_size.width.max(self.cell_size.height).min(128);
        (0..=reach).find_map(|radius| {
            let on_ring = move |at: &Point| (at.x - tile.x).abs().max((at.y - tile.y).abs()) == radius;
            Area::spanning(tile, tile).grown(radius).points().filter(on_ring).find(|at| self.is_open(*at))
        })
    }

    /// Where a new game puts the player: on a start at home, or else in the middle of home.
    pub fn start(&self) -> Position {
        let home = || self.sites.iter().filter(|(_, site)| site.group.is_none()).map(|(cell, _)| *cell);
        let starts = home().flat_map(|cell| self.objects_in(cell)).filter(|placed| placed.object.role == Role::Start);
        starts.map(|placed| placed.at).min().unwrap_or_else(|| {
            let middle = home().next().unwrap_or_default().times(self.cell_size) + Area::of(self.cell_size).centre();
            Position::centre_of(self.open_tile_near(middle).unwrap_or(middle))
        })
    }

    /// Every object of the level in a world cell, whether it is there at the moment or not.
    pub fn objects_in(&self, cell: Point) -> impl Iterator<Item = Placed<'a>> + use<'a, '_> {
        let shown = self.sites.get(&cell).and_then(|site| Some((*site, self.content.get(site.level)?.data)));
        shown.into_iter().flat_map(move |(site, level)| {
            let shift = Position::corner_of(self.shift(cell, level));
            level.objects().map(move |(id, object)| Placed {
                key: ObjectKey { group: site.group, offset: site.offset, object: id },
                object,
                at: object.at + shift,
            })
        })
    }

    /// An object, wherever the world shows its level.
    pub fn copies_of(&self, id: crate::base::Id<Object>) -> impl Iterator<Item = Placed<'a>> + use<'a, '_> {
        self.sites.iter().filter_map(move |(cell, site)| {
            let level = self.content.get(site.level)?.data;
            let (object, key) = (level.object(id)?, ObjectKey { group: site.group, offset: site.offset, object: id });
            Some(Placed { key, object, at: object.at + Position::corner_of(self.shift(*cell, level)) })
        })
    }

    /// Whether the player can see the object now.
    pub fn is_present(&self, placed: &Placed<'_>) -> bool {
        match &placed.object.role {
            Role::Start => false,
            Role::Pickup(Pickup { counts_for: Some(step), .. }) if self.state.has_gathered(*step, placed.key) => step
                .get(self.content)
                .is_some_and(|step| matches!(step.task, Task::CollectAll { stay_visible: true, .. })),
            Role::Pickup(Pickup { counts_for: Some(step), .. }) => self.state.is_live(self.content, *step),
            Role::Pickup(_) => !self.state.used.contains(&placed.key),
            Role::Character(id) => match self.state.guise(self.content, *id) {
                super::Guise::Plain => true,
                guise => self
                    .content
                    .get(*id)
                    .and_then(|own| guise.version(own.data))
                    .is_some_and(|version| version.place == placed.key.object),
            },
            Role::Wild(wild) => wild
                .get(self.content)
                .is_some_and(|harvest| harvest.spent_sprite.is_some() || self.state.is_ripe(placed.key, harvest)),
            Role::Fixture { .. } | Role::Custom { .. } => true,
        }
    }

    pub fn is_usable(&self, placed: &Placed<'_>) -> bool {
        match &placed.object.role {
            Role::Custom { .. } => self
                .state
                .all_live_steps(self.content)
                .iter()
                .any(|(_, step)| step.task == Task::Use { object: placed.key.object }),
            Role::Pickup(Pickup { counts_for: Some(step), .. }) if self.state.has_gathered(*step, placed.key) => false,
            Role::Wild(wild) => wild.get(self.content).is_some_and(|harvest| self.state.is_ripe(placed.key, harvest)),
            _ => self.is_present(placed),
        }
    }

    /// The objects that `wanted` picks, of those in the world that interacting does something with.
    pub fn usable(&self, wanted: impl Fn(&Placed<'_>) -> bool) -> Vec<Placed<'a>> {
        self.sites
            .keys()
            .flat_map(|cell| self.objects_in(*cell))
            .filter(|placed| wanted(placed) && self.is_usable(placed))
            .collect()
    }

    /// Whether someone on one tile can use an object on another: they touch, and not only across a closed corner.
    pub fn reaches(&self, from: Point, to: Point) -> bool {
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 0 | 1) | (1, 0) => true,
            (1, 1) => self.is_open(Point::new(from.x, to.y)) || self.is_open(Point::new(to.x, from.y)),
            _ => false,
        }
    }

    /// What interacting would use.
    pub fn target(&self) -> Option<Placed<'a>> {
        self.nearest_in_reach(|role| !role.is_prey())
    }

    /// What an attack would hit.
    pub fn prey_in_reach(&self) -> Option<Placed<'a>> {
        self.nearest_in_reach(Role::is_prey)
    }

    fn nearest_in_reach(&self, wanted: impl Fn(&Role) -> bool) -> Option<Placed<'a>> {
        let here = self.state.position;
        let cells = Area::spanning(here.cell(), here.cell()).grown(1).blocks(self.cell_size);
        (cells.points().flat_map(|cell| self.objects_in(cell)))
            .filter(|placed| {
                self.reaches(here.cell(), placed.at.cell()) && wanted(&placed.object.role) && self.is_usable(placed)
            })
            .min_by_key(|placed| (here.distance_to(placed.at), placed.at))
    }
}
