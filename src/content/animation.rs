//! Which frame a tile shows: a pure function of the tile, its cell, the level's seed and the time.

use super::prelude::*;
use crate::base::{Dice, cell_hash};
use smallvec::SmallVec;
use std::time::Duration;

super::options! {
    AnimationMode {
        /// Every copy shows the same frame.
        Sequential = "Sequential",
        /// Each cell starts on its own frame, then keeps the order.
        RandomStart = "Random start",
        /// Each cell draws every next frame from the whole set.
        Random = "Random",
        /// Each cell loops its own fixed order.
        Shuffled = "Shuffled",
        /// Forward and back, without doubling the ends.
        PingPong = "Ping-pong",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Animation {
    pub mode: AnimationMode,
    /// Frames a second, for frames without a duration of their own.
    pub speed: Fixed,
    /// In random mode, never the same frame twice running.
    #[serde(skip_serializing_if = "is_default")]
    pub avoid_repeats: bool,
    pub frames: Vec<Frame>,
}

impl Default for Animation {
    fn default() -> Self {
        Self { mode: AnimationMode::Sequential, speed: Fixed::whole(4), avoid_repeats: false, frames: Vec::new() }
    }
}

impl Animation {
    pub fn of(tiles: impl IntoIterator<Item = u32>) -> Self {
        Self { frames: tiles.into_iter().map(|tile| Frame { tile, milliseconds: None }).collect(), ..Self::default() }
    }

    /// How long a frame lasts, in microseconds.
    pub fn length_of(&self, frame: Frame) -> u64 {
        let by_speed = 1_000_000_000 / self.speed.thousandths().max(1) as u64;
        frame.milliseconds.map_or(by_speed, |milliseconds| u64::from(milliseconds) * 1000).max(1000)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// The number of a tile in the same tileset, whose own picture is shown.
    pub tile: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub milliseconds: Option<u32>,
}

/// An animation made ready for asking about many cells. Times are in microseconds.
#[derive(Clone, Debug)]
pub struct Timeline {
    mode: AnimationMode,
    avoid_repeats: bool,
    /// The tile shown at each beat of one loop.
    tiles: Vec<u32>,
    /// When each beat starts, then when the loop ends.
    starts: Vec<u64>,
}

/// What a cell shows, and the time at which that may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    pub tile: u32,
    pub until: u64,
}

/// The unit of time of [`Timeline`].
pub fn microseconds(time: Duration) -> u64 {
    time.as_micros().min(1 << 62) as u64
}

impl Timeline {
    /// `None` for an animation with no frames.
    pub fn new(animation: &Animation) -> Option<Self> {
        let mut frames = animation.frames.clone();
        frames.first()?;
        if animation.mode == AnimationMode::PingPong {
            frames.extend(animation.frames.iter().skip(1).rev().skip(1));
        }
        let mut starts = vec![0];
        for (beat, frame) in frames.iter().enumerate() {
            starts.push(starts[beat] + animation.length_of(*frame));
        }
        let tiles = frames.iter().map(|frame| frame.tile).collect();
        Some(Self { mode: animation.mode, avoid_repeats: animation.avoid_repeats, tiles, starts })
    }

    /// What the tile `number`, painted at `cell` of a level with this seed, shows at `time`.
    pub fn at(&self, number: u32, cell: Point, seed: u32, time: u64) -> Showing {
        let count = self.tiles.len();
        if count == 1 {
            return Showing { tile: self.tiles[0], until: u64::MAX };
        }
        let dice = || cell_hash(Dice(u64::from(seed) << 32 | u64::from(number)).bits(), cell);
        let period = self.starts[count];
        let (frame, left) = match self.mode {
            AnimationMode::Sequential | AnimationMode::PingPong => self.beat_at(time % period),
            AnimationMode::RandomStart => self.beat_at((time + self.starts[dice().roll(count)]) % period),
            AnimationMode::Random => {
                let (beat, left) = self.beat_at(time % period);
                (self.drawn(dice(), time / period * count as u64 + beat as u64), left)
            }
            AnimationMode::Shuffled => self.shuffled(dice(), time % period),
        };
        Showing { tile: self.tiles[frame], until: time + left }
    }

    /// The beat at a moment of the loop, and how much of it is left.
    fn beat_at(&self, moment: u64) -> (usize, u64) {
        let next = self.starts.partition_point(|start| *start <= moment);
        (next - 1, self.starts[next] - moment)
    }

    fn drawn(&self, dice: Dice, beat: u64) -> usize {
        let count = self.tiles.len();
        let roll = |beat: u64, sides: usize| dice.after(beat).roll(sides);
        if !self.avoid_repeats {
            return roll(beat, count);
        }
        if count == 2 {
            return (roll(0, 2) + (beat % 2) as usize) % 2;
        }
        // Even beats draw freely and odd ones avoid both neighbours, so no beat needs the whole past.
        if beat.is_multiple_of(2) {
            return roll(beat, count);
        }
        let (before, after) = (roll(beat - 1, count), roll(beat + 1, count));
        let pick = roll(beat, count - if before == after { 1 } else { 2 });
        (0..count).filter(|frame| *frame != before && *frame != after).nth(pick).unwrap_or(0)
    }

    /// Deals the cell's order one frame at a time, until the one that covers `moment`.
    fn shuffled(&self, mut dice: Dice, mut moment: u64) -> (usize, u64) {
        let mut deck: SmallVec<usize, 16> = (0..self.tiles.len()).collect();
        loop {
            let frame = deck.swap_remove(dice.roll(deck.len()));
            let length = self.starts[frame + 1] - self.starts[frame];
            if moment < length {
                return (frame, length - moment);
            }
            moment -= length;
        }
    }
}
