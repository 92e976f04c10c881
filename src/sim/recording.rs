//! Keeping a run as intents, and playing it again.

use super::{Mode, Scene, State, perform, step};
use crate::content::{Content, Event, Input, Playthrough, Role};

/// Plays like [`step`], and notes what the player meant instead of which keys were down.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    pub playthrough: Playthrough,
    /// The intent of the walk in progress. It counts only if the walk is finished.
    pending: Option<Input>,
}

impl Recorder {
    pub fn step(&mut self, content: &Content, state: &mut State, input: Input) -> Vec<Event> {
        let intent = match input {
            Input::Interact if state.mode != Mode::Exploring => Some(Input::Continue),
            Input::Interact => Scene::new(content, state).target().map(|placed| match placed.object.role {
                Role::Character(character) => Input::TalkTo(character),
                _ => Input::Use(placed.key.object),
            }),
            Input::Tick(steering) if steering == crate::base::Point::ZERO => self.pending,
            Input::Tick(_) | Input::Wait(0) => None,
            other => Some(other),
        };
        let events = step(content, state, input);
        if events.iter().any(|event| matches!(event, Event::Refused(_))) {
            self.pending = self.pending.filter(|_| state.is_on_a_walk());
            return events;
        }
        let inputs = &mut self.playthrough.inputs;
        for event in &events {
            match event {
                Event::TalkCancelled if matches!(input, Input::Tick(_)) => inputs.push(Input::WalkOff),
                Event::GroupEntered(group) if intent.is_none() => inputs.push(Input::Enter(*group)),
                _ => {}
            }
        }
        match intent {
            Some(Input::Eat(_)) => inputs.extend(intent),
            _ if state.is_on_a_walk() => self.pending = intent,
            // Where the player strolls makes no difference to a run.
            Some(Input::GoTo(_)) | None => self.pending = None,
            // Reading to the end of a passage is kept as one intent, so that adding a line breaks nothing.
            Some(Input::Continue) if matches!(state.prompt(content), Some(super::Prompt::Line(_))) => {}
            Some(intent) => {
                self.pending = None;
                inputs.push(if intent == Input::Continue { Input::Listen } else { intent });
            }
        }
        self.playthrough.milestones.extend(events.iter().filter(|event| event.is_milestone()).cloned());
        events
    }
}

/// The first moment at which a replay differs from its recording.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at input {} ({input}): {cause}", index + 1)]
pub struct Divergence {
    pub index: usize,
    pub input: String,
    pub cause: String,
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub state: State,
    /// Up to and including those of the input that diverged.
    pub events: Vec<Event>,
    pub divergence: Option<Divergence>,
}

/// Plays a recording from a new game. One that lists no milestones only has to be accepted.
pub fn replay(content: &Content, playthrough: &Playthrough) -> Replay {
    let mut run = Replay { state: State::new(content), events: Vec::new(), divergence: None };
    let mut expected = playthrough.milestones.iter();
    let diverged = |index: usize, cause: String| {
        let input = playthrough.inputs.get(index).map_or("the start".into(), |input| input.words(content));
        Divergence { index, input, cause }
    };
    for (index, input) in playthrough.inputs.iter().enumerate() {
        let events = perform(content, &mut run.state, *input);
        let mut surprise = |event: &Event| match event {
            Event::Refused(_) | Event::Fault { .. } => Some(event.words(content)),
            _ if !event.is_milestone() || playthrough.milestones.is_empty() => None,
            _ => match expected.next() {
                Some(next) if next == event => None,
                Some(next) => Some(format!("“{}” happened instead of “{}”", event.words(content), next.words(content))),
                None => Some(format!("“{}” happened, which it did not before", event.words(content))),
            },
        };
        run.divergence = events.iter().find_map(&mut surprise).map(|cause| diverged(index, cause));
        run.events.extend(events);
        if run.divergence.is_some() {
            return run;
        }
    }
    let last = playthrough.inputs.len().saturating_sub(1);
    run.divergence =
        expected.next().map(|missed| diverged(last, format!("“{}” never happened", missed.words(content))));
    run
}
