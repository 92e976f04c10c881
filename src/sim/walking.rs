//! The passing of a tick, and free movement that slides along walls.

use super::turn::{Outcome, Turn};
use super::{Scene, TICKS_PER_SECOND};
use crate::base::{Area, Fixed, Point, Position};
use crate::content::Event;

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
}

impl Turn<'_> {
    pub fn tick(&mut self, steering: Point) -> Outcome {
        if steering == Point::ZERO {
            return self.go_on(&mut 1);
        }
        self.step_out_of_walls();
        let from = self.state.position;
        self.state.route = None;
        self.steer(steering);
        self.state.walking = self.state.position != from;
        self.tire(from.distance_to(self.state.position));
        self.notice_move(from);
        self.pass_time(1);
        Ok(())
    }

    /// Passes ticks with no keys down, and lowers `ticks` to as many as pass before something happens.
    pub fn go_on(&mut self, ticks: &mut u64) -> Outcome {
        self.step_out_of_walls();
        let (content, from) = (self.content, self.state.position);
        let speed = if self.state.is_on_a_walk() { self.state.speed(content) } else { 0 };
        let trends = self.state.trends(content, speed);
        *ticks = self.state.steady_for(&trends).min(*ticks);
        self.state.walking = self.state.is_on_a_walk();
        self.follow_route(speed, ticks);
        self.notice_move(from);
        self.follow_trends(&trends, *ticks);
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
        let speed = self.state.speed(self.content);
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

    fn notice_move(&mut self, from: Position) {
        if self.state.talk().is_some_and(|talk| talk.talker_at.distance_to(self.state.position) > EARSHOT) {
            self.cancel_talk();
        }
        let (from, to) = (from.cell(), self.state.position.cell());
        if from == to {
            return;
        }
        let scene = self.scene();
        let [left, entered] = [from, to].map(|tile| scene.site_of(tile).and_then(|site| site.group));
        entered.filter(|_| entered != left).into_iter().for_each(|group| self.report(Event::GroupEntered(group)));
    }
}
