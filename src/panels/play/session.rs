//! A game being played in the editor: its clock, and the playthrough that it may be following.

use crate::base::Point;
use crate::content::*;
use crate::sim::{Mode, Prompt, State, TICKS_PER_SECOND, Tape};
use std::collections::VecDeque;

/// After a longer gap between frames, in seconds, the game counts as having been paused.
const LONGEST_FRAME: f64 = 0.5;
/// How long a line or a choice stays up while a playthrough is watched, in seconds.
const READING_TIME: f64 = 1.1;
/// How long news stays up, in seconds.
pub const NEWS_TIME: f64 = 3.0;

pub struct Session {
    pub tape: Tape,
    /// The latest events, each with the window's clock when it happened.
    pub news: VecDeque<(f64, Event)>,
    /// What is left of the playthrough being watched.
    pub script: VecDeque<Input>,
    /// What was assumed to start here, until the designer has read it.
    pub assumed: Vec<String>,
    pub is_paused: bool,
    pub speed: f64,
    pub time: f64,
    /// Time that has passed but is less than a tick.
    leftover: f64,
    /// The keys that have been down since the last frame.
    steering: Point,
    next_cue: f64,
    content: Content,
}

impl Session {
    /// A new game, in which some inputs have already been carried out.
    pub fn new(content: &Content, seed: u32, done: &[Input]) -> Self {
        let assumed = done
            .iter()
            .filter_map(
                |input| if let Input::Assume(assumption) = input { Some(assumption.words(content)) } else { None },
            )
            .collect();
        let mut session = Self {
            tape: Tape::new(content, seed),
            news: VecDeque::new(),
            script: VecDeque::new(),
            assumed,
            is_paused: false,
            speed: 1.0,
            time: f64::MIN,
            leftover: 0.0,
            steering: Point::ZERO,
            next_cue: 0.0,
            content: content.clone(),
        };
        for input in done {
            session.send(input.clone());
            while session.state().is_busy() {
                session.send(Input::Tick(Point::ZERO));
            }
        }
        session
    }

    pub fn state(&self) -> &State {
        self.tape.state()
    }

    pub fn send(&mut self, input: Input) {
        let known = self.tape.log().len();
        self.tape.send(&self.content, input);
        for entry in &self.tape.log()[known..] {
            if matches!(entry.event, Event::Refused(_)) {
                self.script.clear();
            }
            self.news.push_back((self.time, entry.event.clone()));
        }
    }

    /// Something that the designer does, which takes over from any playthrough.
    pub fn act(&mut self, input: Input) {
        self.script.clear();
        self.is_paused = false;
        self.send(input);
    }

    /// Goes to an earlier moment, or a later one that has been wound back from, and waits there.
    pub fn seek(&mut self, moment: usize) {
        self.tape.seek(&self.content, moment);
        self.script.clear();
        self.news.clear();
        self.is_paused = true;
    }

    /// One moment onwards, staying paused.
    pub fn step(&mut self) {
        self.is_paused = true;
        match self.tape.moment() {
            moment if moment < self.tape.last_moment() => self.seek(moment + 1),
            _ if self.script.is_empty() || self.state().is_busy() => self.send(Input::Tick(Point::ZERO)),
            _ => self.script.pop_front().into_iter().for_each(|input| self.send(input)),
        }
    }

    pub fn follow_edits(&mut self, content: &Content) {
        if !self.content.is_same_version(content) {
            self.content = content.clone();
            // An edit may have finished a step, for example by lowering its goal.
            if !self.state().is_on_a_walk() && !self.is_paused {
                self.send(Input::Wait(0));
            }
        }
    }

    /// Brings the game up to the window's clock. A frame that is drawn twice has one time, and so advances once.
    pub fn advance(&mut self, now: f64, steering: Point) {
        let (elapsed, held) =
            (now - std::mem::replace(&mut self.time, now), std::mem::replace(&mut self.steering, steering));
        self.news.retain(|(time, _)| now - time < NEWS_TIME);
        if steering != Point::ZERO {
            self.script.clear();
            self.is_paused = false;
        }
        if !self.is_running() || elapsed > LONGEST_FRAME {
            return;
        }
        let ticks = self.leftover + elapsed * self.speed * f64::from(TICKS_PER_SECOND);
        self.leftover = ticks.fract();
        (0..ticks as u32).for_each(|_| self.send(Input::Tick(held)));
        if now >= self.next_cue && !self.state().is_busy() {
            self.follow_script();
        }
    }

    fn follow_script(&mut self) {
        let is_reading = matches!(self.state().prompt(&self.content), Some(Prompt::Line(_)));
        let is_shown = self.news.back().is_none_or(|(time, _)| (self.time - time) * self.speed >= READING_TIME);
        match self.script.front() {
            Some(_) if self.state().mode != Mode::Exploring && !is_shown => return,
            Some(Input::Listen) if is_reading => self.send(Input::Continue),
            _ => self.script.pop_front().into_iter().for_each(|input| self.send(input)),
        }
        self.next_cue = self.time + 0.2 / self.speed;
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused && (!self.script.is_empty() || matches!(self.state().mode, Mode::Exploring | Mode::Talking(_)))
    }
}
