//! The rules of play. The preview, the command line and a shipped game all go through [`step`].
//!
//! A run is a pure function of the content and the inputs. The content may change between two steps: the state
//! holds only ids, and whatever no longer exists is passed over or reported as a fault.

mod conditions;
mod effects;
mod map_screen;
mod quests;
mod recording;
mod scene;
mod state;
mod stats;
mod talk;
mod turn;
mod walking;

pub use quests::Tally;
pub use recording::{Divergence, Recorder, Replay, replay};
pub use scene::{Placed, Scene};
pub use state::{Mode, ObjectKey, Progress, State, Talk};
pub use talk::{Mark, Plan, Prompt, Purpose};

use crate::content::{Content, Event, Input};

pub const TICKS_PER_SECOND: u32 = 60;

/// Applies one input. An intent that needs a walk only sets off; later ticks carry it on.
pub fn step(content: &Content, state: &mut State, input: Input) -> Vec<Event> {
    let mut turn = turn::Turn { content, state, events: Vec::new() };
    if let Err(reason) = turn.apply(input) {
        turn.events.push(Event::Refused(reason));
    }
    turn.events
}

/// Applies one input, and lets time pass until any walk that it began is over.
pub fn perform(content: &Content, state: &mut State, input: Input) -> Vec<Event> {
    let mut events = step(content, state, input);
    while state.is_on_a_walk() {
        events.extend(step(content, state, Input::Tick(crate::base::Point::ZERO)));
    }
    events
}
