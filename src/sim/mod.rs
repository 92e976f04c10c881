//! The rules of play. The preview, the command line and a shipped game all go through [`step`].
//!
//! A run is a pure function of the content and the inputs. The content may change between two steps: the state
//! holds only ids, and whatever no longer exists is passed over or reported as a fault.

mod assuming;
mod cast;
mod conditions;
mod effects;
mod map_screen;
mod objects;
mod quests;
mod recording;
mod scene;
mod staging;
mod state;
mod stats;
mod steps;
mod talk;
mod tape;
mod turn;
mod walking;
mod worlds;

pub use cast::{Guise, Mark, Plan, Purpose};
pub use conditions::Reason;
pub use quests::Tally;
pub use recording::{Divergence, Recorder, Replay, replay};
pub use scene::{Placed, Scene};
pub use staging::{Outset, stage};
pub use state::{Mode, ObjectKey, State};
pub use steps::{Progress, Standing};
pub use talk::{Prompt, Talk};
pub use tape::{Entry, Tape};

use crate::content::{Content, Event, Input};

pub const TICKS_PER_SECOND: u32 = 60;

/// Applies one input. An intent that needs a walk only sets off; later ticks carry it on.
pub fn step(content: &Content, state: &mut State, input: Input) -> Vec<Event> {
    turn::Turn::play(content, state, &input, false).events
}

/// The same, with the reasons for each event that has any.
pub fn step_explained(content: &Content, state: &mut State, input: &Input) -> Vec<(Event, Vec<Reason>)> {
    let turn = turn::Turn::play(content, state, input, true);
    turn.events.into_iter().zip(turn.reasons.unwrap_or_default().0).collect()
}

/// Applies one input, and lets time pass until all that it began is over.
pub fn perform(content: &Content, state: &mut State, input: Input) -> Vec<Event> {
    let mut events = step(content, state, input);
    while state.is_busy() {
        events.extend(step(content, state, Input::Tick(crate::base::Point::ZERO)));
    }
    events
}
