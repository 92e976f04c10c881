//! The rules of play. The preview, the command line and a shipped game all go through [`step`].
//!
//! A run is a pure function of the content and the inputs. The content may change between two steps: the state
//! holds only ids, and whatever no longer exists is passed over or reported as a fault.

mod assuming;
mod cast;
mod conditions;
mod effects;
mod living;
mod map_screen;
mod objects;
mod quests;
mod recording;
mod routes;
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
pub use living::ticks_in;
pub use quests::Tally;
pub use recording::{Divergence, Recorder, Replay, replay};
pub use routes::{Paths, Trail};
pub use scene::{Placed, Scene};
pub use staging::{Outset, stage};
pub use state::{Mode, ObjectKey, State};
pub use stats::Death;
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
        let most = if state.is_on_a_walk() { u64::MAX } else { 1 };
        events.extend(turn::Turn::skip(content, state, most).0);
    }
    events
}

/// The same as so many ticks with no keys down, but it skips from one thing that happens to the next. It stops
/// early when a walk comes to its end or time stands still.
pub fn advance(content: &Content, state: &mut State, mut ticks: u64) -> Vec<Event> {
    let (mut events, was_walking) = (Vec::new(), state.is_on_a_walk());
    while ticks > 0 && state.is_time_running() && state.is_on_a_walk() == was_walking {
        let (happened, passed) = turn::Turn::skip(content, state, ticks);
        events.extend(happened);
        ticks -= passed;
    }
    events
}

/// The same as [`Input::Use`], along a trail that has been found before from the tile that the player is on.
pub fn set_off(content: &Content, state: &mut State, trail: &Trail, object: ObjectKey) -> Vec<Event> {
    turn::Turn::run(content, state, false, |turn| turn.apply(false, |turn| turn.set_off(trail.clone(), Some(object))))
        .events
}
