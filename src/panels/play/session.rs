//! A game being played in the editor: its clock, its log, and the recording that it follows or makes.

use crate::base::Point;
use crate::content::*;
use crate::sim::{Mode, Prompt, Recorder, State, TICKS_PER_SECOND};
use std::collections::VecDeque;

const LOG_LENGTH: usize = 2000;
/// After a longer gap between frames, in seconds, the game counts as having been paused.
const LONGEST_FRAME: f64 = 0.5;
/// How long a line or a choice stays up while a playthrough is watched, in seconds.
const READING_TIME: f64 = 1.1;

pub struct Entry {
    pub event: Event,
    /// The game's tick, and the window's clock in seconds.
    pub tick: u64,
    pub time: f64,
}

pub struct Session {
    pub state: State,
    pub recorder: Recorder,
    pub log: VecDeque<Entry>,
    /// What is left of the playthrough being watched.
    pub script: VecDeque<Input>,
    pub is_paused: bool,
    pub time: f64,
    /// Time that has passed but is less than a tick.
    leftover: f64,
    /// The keys that have been down since the last frame.
    steering: Point,
    next_cue: f64,
    content: Content,
}

impl Session {
    pub fn new(content: &Content, script: Vec<Input>) -> Self {
        Self {
            state: State::new(content),
            recorder: Recorder::default(),
            log: VecDeque::new(),
            script: script.into(),
            is_paused: false,
            time: 0.0,
            leftover: 0.0,
            steering: Point::ZERO,
            next_cue: 0.0,
            content: content.clone(),
        }
    }

    pub fn send(&mut self, input: Input) {
        for event in self.recorder.step(&self.content, &mut self.state, input) {
            if matches!(event, Event::Refused(_)) {
                self.script.clear();
            }
            self.log.push_back(Entry { event, tick: self.state.tick, time: self.time });
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));
    }

    /// Something that the designer does, which takes over from any playthrough.
    pub fn act(&mut self, input: Input) {
        self.script.clear();
        self.is_paused = false;
        self.send(input);
    }

    /// Brings the game up to the window's clock. A frame that is drawn twice has one time, and so advances once.
    pub fn advance(&mut self, content: &Content, now: f64, steering: Point) {
        let elapsed = now - std::mem::replace(&mut self.time, now);
        let held = std::mem::replace(&mut self.steering, steering);
        if !self.content.is_same_version(content) {
            self.content = content.clone();
            // An edit may have finished a step, for example by lowering its goal.
            if !self.state.is_on_a_walk() {
                self.send(Input::Wait(0));
            }
        }
        if steering != Point::ZERO {
            self.script.clear();
            self.is_paused = false;
        }
        if self.is_paused || elapsed > LONGEST_FRAME {
            return;
        }
        let ticks = (self.leftover + elapsed) * f64::from(TICKS_PER_SECOND);
        self.leftover = ticks.fract() / f64::from(TICKS_PER_SECOND);
        (0..ticks as u32).for_each(|_| self.send(Input::Tick(held)));
        if now >= self.next_cue && !self.state.is_on_a_walk() {
            self.follow_script();
        }
    }

    fn follow_script(&mut self) {
        let is_reading = matches!(self.state.prompt(&self.content), Some(Prompt::Line(_)));
        let is_shown = self.log.back().is_none_or(|last| self.time - last.time >= READING_TIME);
        match self.script.front() {
            Some(_) if self.state.mode != Mode::Exploring && !is_shown => return,
            Some(Input::Listen) if is_reading => self.send(Input::Continue),
            _ => self.script.pop_front().into_iter().for_each(|input| self.send(input)),
        }
        self.next_cue = self.time + 0.2;
    }

    pub fn is_moving(&self) -> bool {
        self.state.walking || self.state.is_on_a_walk()
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused && (!self.script.is_empty() || matches!(self.state.mode, Mode::Exploring | Mode::Talking(_)))
    }
}
