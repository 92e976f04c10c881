//! Free movement that slides along walls, and the walks that carry out intents.

use super::state::Route;
use super::turn::{Outcome, Turn};
use super::{Mode, Placed, Scene, TICKS_PER_SECOND};
use crate::base::{Area, Fixed, Id, Point, Position};
use crate::content::{Event, TileGroup};
use std::collections::VecDeque;

/// Half the side of the square that the player takes up, in tiles.
const RADIUS: Fixed = Fixed::from_thousandths(300);
/// Walking further than this from a talker cancels the talk.
const EARSHOT: Fixed = Fixed::whole(3);

impl Scene<'_> {
    fn has_room_at(&self, at: Position) -> bool {
        let corner = Position::new(RADIUS, RADIUS);
        Area::spanning((at - corner).cell(), (at + corner).cell()).points().all(|tile| self.is_open(tile))
    }

    /// Moves along one axis as far as the walls allow.
    fn slide(&self, from: Position, axis: Point, distance: i64) -> Position {
        let along = |part: i32, distance: i64| Fixed::from_thousandths(i64::from(part) * distance);
        let moved = |distance: i64| from + Position::new(along(axis.x, distance), along(axis.y, distance));
        let halves = std::iter::successors(Some(distance), |distance| (*distance > 1).then_some(distance / 2));
        halves.map(moved).find(|at| self.has_room_at(*at)).unwrap_or(from)
    }

    /// The shortest walk from the player to a tile that `arrived` accepts.
    fn path(&self, arrived: impl Fn(Point) -> bool) -> Option<VecDeque<Point>> {
        let neighbours = |tile: &Point| {
            let open = Point::SIDES.map(|side| self.is_open(*tile + side));
            let mut next = Vec::with_capacity(8);
            for (index, side) in Point::SIDES.into_iter().enumerate().filter(|(index, _)| open[*index]) {
                next.push((*tile + side, 10u32));
                let corner = *tile + side + Point::SIDES[(index + 1) % 4];
                if open[(index + 1) % 4] && self.is_open(corner) {
                    next.push((corner, 14));
                }
            }
            next
        };
        let start = self.state.position.cell();
        let (tiles, _) = pathfinding::prelude::dijkstra(&start, neighbours, |tile| arrived(*tile))?;
        // Someone already there stays put instead of stepping to the middle of the tile.
        Some(if tiles.len() == 1 { VecDeque::new() } else { tiles.into() })
    }
}

impl Turn<'_> {
    pub fn tick(&mut self, steering: Point) -> Outcome {
        self.step_out_of_walls();
        let from = self.state.position;
        if steering == Point::ZERO {
            self.follow_route();
        } else {
            self.state.route = None;
            self.steer(steering);
        }
        let to = self.state.position;
        self.state.walking = to != from;
        if self.state.walking {
            self.tire(from.distance_to(to));
            self.notice_crossing(from.cell(), to.cell());
        }
        if self.state.talk().is_some_and(|talk| talk.talker_at.distance_to(to) > EARSHOT) {
            self.cancel_talk();
        }
        self.pass_time(1);
        self.arrive()
    }

    /// An edit or a new layout can leave the player inside something solid.
    pub fn step_out_of_walls(&mut self) {
        let scene = self.scene();
        if !scene.has_room_at(self.state.position) {
            let open = scene.open_tile_near(self.state.position.cell());
            self.state.position = open.map_or_else(|| scene.start(), Position::centre_of);
            self.state.route = None;
        }
    }

    /// This tick's distance in thousandths of a tile. Remainders carry over through the tick count.
    fn stride(&self) -> i64 {
        let ticks = i64::from(TICKS_PER_SECOND);
        // The top speed is half a tile a tick, which cannot jump a wall; the lowest still ends every walk.
        let speed = self.content.game().player.speed.thousandths().clamp(500, 30_000);
        let speed = if self.state.is_slowed(self.content) { speed / 2 } else { speed };
        let tick = (self.state.tick % ticks as u64) as i64;
        speed * (tick + 1) / ticks - speed * tick / ticks
    }

    fn steer(&mut self, steering: Point) {
        let [x, y] = [steering.x, steering.y].map(|part| i128::from(part) * 1000);
        let (length, stride) = ((x * x + y * y).isqrt(), i128::from(self.stride()));
        let (scene, facing) = (self.scene(), Point::new(steering.x.signum(), steering.y.signum()));
        let across = scene.slide(self.state.position, Point::new(facing.x, 0), (stride * x.abs() / length) as i64);
        self.state.position = scene.slide(across, Point::new(0, facing.y), (stride * y.abs() / length) as i64);
        self.state.facing = facing;
    }

    fn follow_route(&mut self) {
        let mut left = self.stride();
        while let Some(tile) = self.state.route.as_ref().and_then(|route| route.tiles.front()) {
            let (from, to) = (self.state.position, Position::centre_of(*tile));
            let (way, distance) = (to - from, from.distance_to(to).thousandths());
            if distance > left {
                let part = |length: Fixed| Fixed::from_thousandths(length.thousandths() * left / distance);
                let sign = |length: Fixed| length.thousandths().signum() as i32;
                self.state.position = from + Position::new(part(way.x), part(way.y));
                self.state.facing = Point::new(sign(way.x), sign(way.y));
                return;
            }
            left -= distance;
            self.state.position = to;
            self.state.route.as_mut().map(|route| route.tiles.pop_front());
        }
    }

    fn arrive(&mut self) -> Outcome {
        let route = self.state.route.take_if(|route| route.tiles.is_empty());
        match route.and_then(|route| route.then_use) {
            Some(key) if self.state.mode == Mode::Exploring => self.use_object(key),
            _ => Ok(()),
        }
    }

    fn notice_crossing(&mut self, from: Point, to: Point) {
        if from == to {
            return;
        }
        let scene = self.scene();
        let [left, entered] = [from, to].map(|tile| scene.site_of(tile).and_then(|site| site.group));
        entered.filter(|_| entered != left).into_iter().for_each(|group| self.report(Event::GroupEntered(group)));
    }

    pub fn set_off_for_tile(&mut self, goal: Point) -> Outcome {
        let scene = self.scene();
        let tiles = scene.is_open(goal).then(|| scene.path(|tile| tile == goal)).flatten();
        self.state.route = Some(Route { tiles: tiles.ok_or("There is no way to walk there")?, then_use: None });
        self.arrive()
    }

    pub fn set_off_for_group(&mut self, group: Id<TileGroup>) -> Outcome {
        let name = self.content.name_of(group);
        if !self.state.is_placed(group) {
            return Err(format!("{name} is not on the map"));
        }
        let scene = self.scene();
        let tiles = scene.path(|tile| scene.site_of(tile).is_some_and(|site| site.group == Some(group)));
        let tiles = tiles.ok_or_else(|| format!("There is no way to walk into {name}"))?;
        self.state.route = Some(Route { tiles, then_use: None });
        self.arrive()
    }

    pub fn set_off_to_reach(&mut self, object: Id<crate::content::Object>) -> Outcome {
        let (scene, name) = (self.scene(), self.content.label_of(object));
        let copies: Vec<_> = scene.copies_of(object).collect();
        let tiles =
            scene.path(|tile| copies.iter().any(|placed| placed.object.covers(Position::centre_of(tile) - placed.at)));
        self.state.route =
            Some(Route { tiles: tiles.ok_or_else(|| format!("There is no way to walk to {name}"))?, then_use: None });
        self.arrive()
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
        let tiles =
            scene.path(|tile| in_reach(tile).is_some()).ok_or_else(|| format!("There is no way to walk to {name}"))?;
        let then_use = in_reach(tiles.back().copied().unwrap_or(self.state.position.cell())).map(|placed| placed.key);
        self.state.route = Some(Route { tiles, then_use });
        self.arrive()
    }
}
