//! The walks that carry out intents. Where the player is on one follows from the distance walked, so any number of
//! ticks can be walked in one step.

use super::turn::{Outcome, Turn};
use super::{Mode, ObjectKey, Placed, Scene, TICKS_PER_SECOND};
use crate::base::{Fixed, Id, Point, Position};
use crate::content::{Level, Object, TileGroup};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a step along a side costs in a search. One across a corner costs 14.
const STEP: u32 = 10;

/// The tiles of a walk, from the one that it starts on. There are none for someone who is already there.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trail(Arc<[Point]>);

/// The shortest walks from one tile, to the nearest tiles first.
pub struct Paths {
    /// Each tile, with its distance.
    tiles: Vec<(Point, u32)>,
    parents: FxHashMap<Point, Point>,
}

impl Paths {
    /// Each tile with its distance in tiles, the nearest first.
    pub fn tiles(&self) -> impl DoubleEndedIterator<Item = (Point, Fixed)> {
        self.tiles
            .iter()
            .map(|(tile, cost)| (*tile, Fixed::from_thousandths(i64::from(*cost) * 1000 / i64::from(STEP))))
    }

    pub fn trail_to(&self, goal: Point) -> Trail {
        let mut tiles: Vec<_> = std::iter::successors(Some(goal), |tile| self.parents.get(tile).copied()).collect();
        tiles.reverse();
        // Someone already there stays put instead of stepping to the middle of the tile.
        Trail(if tiles.len() == 1 { [].into() } else { tiles.into() })
    }
}

impl Scene<'_> {
    /// Searches outwards, up to and including the first tile that is `enough`.
    pub fn paths_from(&self, start: Point, mut enough: impl FnMut(Point, Fixed) -> bool) -> Paths {
        let mut known = FxHashMap::default();
        let neighbours = |tile: &Point| {
            let mut is_open = |tile: Point| *known.entry(tile).or_insert_with(|| self.is_open(tile));
            let open = Point::SIDES.map(|side| is_open(*tile + side));
            let mut next = smallvec::SmallVec::<_, 8>::new();
            for (index, side) in Point::SIDES.into_iter().enumerate().filter(|(index, _)| open[*index]) {
                next.push((*tile + side, STEP));
                let corner = *tile + side + Point::SIDES[(index + 1) % 4];
                if open[(index + 1) % 4] && is_open(corner) {
                    next.push((corner, 14));
                }
            }
            next
        };
        let mut paths = Paths { tiles: Vec::new(), parents: FxHashMap::default() };
        for reached in pathfinding::prelude::dijkstra_reach(&start, neighbours) {
            paths.tiles.push((reached.node, reached.total_cost));
            paths.parents.extend(reached.parent.map(|parent| (reached.node, parent)));
            if paths.tiles().next_back().is_some_and(|(tile, distance)| enough(tile, distance)) {
                break;
            }
        }
        paths
    }

    /// The shortest walk from the player to a tile that `arrived` accepts.
    fn trail(&self, arrived: impl Fn(Point) -> bool) -> Option<Trail> {
        let paths = self.paths_from(self.state.position.cell(), |tile, _| arrived(tile));
        paths.tiles.last().filter(|(tile, _)| arrived(*tile)).map(|(tile, _)| paths.trail_to(*tile))
    }
}

/// A walk that an intent began.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Route {
    trail: Trail,
    /// The index of the tile ahead, where the leg to it began, and the sum of the speed of each tick since.
    next: usize,
    from: Position,
    walked: i64,
    then_use: Option<ObjectKey>,
}

/// In the unit of [`Route::walked`].
fn length(from: Position, to: Position) -> i64 {
    from.distance_to(to).thousandths() * i64::from(TICKS_PER_SECOND)
}

impl Route {
    fn ahead(&self) -> Option<Position> {
        self.trail.0.get(self.next).copied().map(Position::centre_of)
    }

    /// The ticks to its end, or to the leg that crosses into another cell of the world. On that leg, one.
    fn quiet_ticks(&self, speed: i64, cell_size: crate::base::Size) -> u64 {
        let (mut from, mut left) = (self.from, -self.walked);
        for tile in self.trail.0.iter().skip(self.next) {
            if tile.block(cell_size) != from.cell().block(cell_size) {
                return (left / speed).max(1) as u64;
            }
            let to = Position::centre_of(*tile);
            left += length(std::mem::replace(&mut from, to), to);
        }
        (left.max(1) as u64).div_ceil(speed as u64)
    }
}

impl Turn<'_> {
    /// Walks on, and lowers `ticks` to as many as can be walked before something may happen.
    pub fn follow_route(&mut self, speed: i64, ticks: &mut u64) {
        let Some(route) = &mut self.state.route else { return };
        if *ticks > 1 {
            let cell_size = self.content.get(self.state.world).map_or(Level::USUAL_SIZE, |world| world.cell_size);
            *ticks = route.quiet_ticks(speed, cell_size).min(*ticks);
        }
        route.walked += speed * *ticks as i64;
        while let Some(to) = route.ahead() {
            let (way, length) = (to - route.from, length(route.from, to));
            if length > 0 {
                let sign = |part: Fixed| part.thousandths().signum() as i32;
                self.state.facing = Point::new(sign(way.x), sign(way.y));
            }
            if route.walked < length {
                let part = |whole: Fixed| Fixed::from_thousandths(whole.thousandths() * route.walked / length);
                self.state.position = route.from + Position::new(part(way.x), part(way.y));
                return;
            }
            (route.next, route.from, route.walked) = (route.next + 1, to, route.walked - length);
            self.state.position = to;
        }
    }

    pub fn arrive(&mut self) -> Outcome {
        let route = self.state.route.take_if(|route| route.ahead().is_none());
        match route.and_then(|route| route.then_use) {
            Some(key) if self.state.mode == Mode::Exploring => self.use_object(key),
            _ => Ok(()),
        }
    }

    pub fn set_off(&mut self, trail: Trail, then_use: Option<ObjectKey>) -> Outcome {
        self.state.route = Some(Route { trail, next: 0, from: self.state.position, walked: 0, then_use });
        self.arrive()
    }

    pub fn set_off_for_tile(&mut self, goal: Point) -> Outcome {
        let scene = self.scene();
        let trail = scene.is_open(goal).then(|| scene.trail(|tile| tile == goal)).flatten();
        self.set_off(trail.ok_or("There is no way to walk there")?, None)
    }

    pub fn set_off_for_group(&mut self, group: Id<TileGroup>) -> Outcome {
        let name = self.content.name_of(group);
        if !self.state.is_placed(group) {
            return Err(format!("{name} is not on the map"));
        }
        let scene = self.scene();
        let trail = scene.trail(|tile| scene.site_of(tile).is_some_and(|site| site.group == Some(group)));
        self.set_off(trail.ok_or_else(|| format!("There is no way to walk into {name}"))?, None)
    }

    pub fn set_off_to_reach(&mut self, object: Id<Object>) -> Outcome {
        let (scene, name) = (self.scene(), self.content.label_of(object));
        let copies: Vec<_> = scene.copies_of(object).collect();
        let trail =
            scene.trail(|tile| copies.iter().any(|placed| placed.object.covers(Position::centre_of(tile) - placed.at)));
        self.set_off(trail.ok_or_else(|| format!("There is no way to walk to {name}"))?, None)
    }

    /// Sets off to use the nearest of the objects that `wanted` picks.
    pub fn set_off_for_object(&mut self, name: &str, wanted: impl Fn(&Placed<'_>) -> bool) -> Outcome {
        let scene = self.scene();
        let mut candidates = scene.usable(wanted);
        if candidates.is_empty() {
            return Err(format!("{name} is not in the world now"));
        }
        candidates.sort_by_key(|placed| placed.at);
        let in_reach = |tile: Point| candidates.iter().find(|placed| scene.reaches(tile, placed.at.cell()));
        let trail =
            scene.trail(|tile| in_reach(tile).is_some()).ok_or_else(|| format!("There is no way to walk to {name}"))?;
        let then_use = in_reach(trail.0.last().copied().unwrap_or(self.state.position.cell())).map(|placed| placed.key);
        self.set_off(trail, then_use)
    }
}
