//! A run that can be wound back to any moment, and carried on from there.

use super::{Reason, Recorder, State};
use crate::content::{Content, Event, Input, Playthrough};

/// Going to a moment replays at most this many inputs.
const CHECKPOINT_GAP: usize = 60;

#[derive(Clone, Debug)]
pub struct Entry {
    /// How many inputs had been applied, with the one that caused it.
    pub moment: usize,
    pub tick: u64,
    pub event: Event,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug)]
pub struct Tape {
    state: State,
    recorder: Recorder,
    moment: usize,
    inputs: Vec<Input>,
    checkpoints: Vec<(State, Recorder)>,
    log: Vec<Entry>,
}

impl Tape {
    pub fn new(content: &Content, seed: u32) -> Self {
        let (state, recorder) = (State::seeded(content, seed), Recorder::default());
        Self {
            checkpoints: vec![(state.clone(), recorder.clone())],
            state,
            recorder,
            moment: 0,
            inputs: Vec::new(),
            log: Vec::new(),
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn moment(&self) -> usize {
        self.moment
    }

    pub fn last_moment(&self) -> usize {
        self.inputs.len()
    }

    /// What has happened up to the present moment.
    pub fn log(&self) -> &[Entry] {
        &self.log[..self.log.partition_point(|entry| entry.moment <= self.moment)]
    }

    pub fn has_a_run(&self) -> bool {
        !self.recorder.is_empty()
    }

    pub fn playthrough(&self, content: &Content) -> Playthrough {
        self.recorder.playthrough(content, self.state.seed)
    }

    /// Applies an input, and forgets whatever lay after the present moment.
    pub fn send(&mut self, content: &Content, input: Input) {
        self.log.truncate(self.log().len());
        self.inputs.truncate(self.moment);
        self.checkpoints.truncate(self.moment / CHECKPOINT_GAP + 1);
        self.moment += 1;
        let events = self.recorder.step(content, &mut self.state, self.inputs.push_mut(input));
        self.log.extend(events.into_iter().map(|(event, reasons)| Entry {
            moment: self.moment,
            tick: self.state.tick,
            event,
            reasons,
        }));
        if self.moment.is_multiple_of(CHECKPOINT_GAP) {
            self.checkpoints.push((self.state.clone(), self.recorder.clone()));
        }
    }

    pub fn seek(&mut self, content: &Content, moment: usize) {
        self.moment = moment.min(self.inputs.len());
        let checkpoint = self.moment / CHECKPOINT_GAP;
        (self.state, self.recorder) = self.checkpoints[checkpoint].clone();
        for input in &self.inputs[checkpoint * CHECKPOINT_GAP..self.moment] {
            self.recorder.step(content, &mut self.state, input);
        }
    }
}
