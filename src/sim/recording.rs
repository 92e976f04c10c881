//! Keeping a run as intents, and playing it again.

use super::{Mode, Prompt, Reason, Scene, State, perform, step_explained};
use crate::base::Point;
use crate::content::*;
use imbl::Vector;

/// Plays like [`step_explained`], and notes what the player meant instead of which keys were down. Cloning is free.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    inputs: Vector<Input>,
    milestones: Vector<Event>,
    /// The intent of the walk in progress. It counts only if the walk is finished.
    pending: Option<Input>,
}

impl Recorder {
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    pub fn playthrough(&self, content: &Content, seed: u32) -> Playthrough {
        // Several keys make one intent, so only playing the intents shows which brings about each milestone.
        let mut state = State::seeded(content, seed);
        let reached = |(index, input): (usize, &Input)| {
            perform(content, &mut state, input.clone()).into_iter().filter(Event::is_milestone).map(move |_| index)
        };
        let indices = self
            .inputs
            .iter()
            .enumerate()
            .flat_map(reached)
            .chain(std::iter::repeat(self.inputs.len().saturating_sub(1)));
        let milestones =
            indices.zip(self.milestones.iter().cloned()).map(|(input, event)| Milestone { input, event }).collect();
        Playthrough { seed, inputs: self.inputs.iter().cloned().collect(), milestones }
    }

    pub fn step(&mut self, content: &Content, state: &mut State, input: &Input) -> Vec<(Event, Vec<Reason>)> {
        let intent = match input {
            Input::Interact if state.mode != Mode::Exploring => Some(Input::Continue),
            Input::Interact => Scene::new(content, state).target().map(|placed| match placed.object.role {
                Role::Character(character) => Input::TalkTo(character),
                _ => Input::Use(placed.key.object),
            }),
            Input::Attack => Some(
                Scene::new(content, state).prey_in_reach().map_or(Input::Attack, |prey| Input::Use(prey.key.object)),
            ),
            Input::Tick(Point::ZERO) => self.pending.clone(),
            Input::Tick(_) | Input::Wait(0) | Input::OpenBag | Input::CloseBag => None,
            other => Some(other.clone()),
        };
        let is_waiting = matches!(input, Input::Tick(_)) && !state.is_unsettled;
        let explained = step_explained(content, state, input);
        let events = || explained.iter().map(|(event, _)| event);
        self.milestones.extend(events().filter(|event| event.is_milestone()).cloned());
        if events().any(|event| matches!(event, Event::Refused(_))) {
            self.pending.take_if(|_| !state.is_on_a_walk());
            return explained;
        }
        if is_waiting {
            self.note_strolling(content, state, intent.as_ref(), events());
        }
        match intent {
            Some(Input::Eat(_) | Input::Craft(_) | Input::Assume(_)) => self.inputs.extend(intent),
            _ if state.is_on_a_walk() => self.pending = intent,
            // Where the player strolls makes no difference to a run.
            Some(Input::GoTo(_)) | None => self.pending = None,
            // Reading to the end of a passage is kept as one intent, so that adding a line breaks nothing.
            Some(Input::Continue) if matches!(state.prompt(content), Some(Prompt::Line(_))) => {}
            Some(intent) => {
                self.pending = None;
                // It had grown back by now, which a replay that dawdles less has to wait for.
                if events().any(|event| matches!(event, Event::Harvested(_))) && state.has_harvested_again() {
                    self.inputs.push_back(Input::WaitUntil(state.tick));
                }
                self.inputs.push_back(if intent == Input::Continue { Input::Listen } else { intent });
            }
        }
        explained
    }

    /// Notes what came of merely walking about or waiting, as the intents that would bring it about again.
    fn note_strolling<'a>(
        &mut self,
        content: &Content,
        state: &State,
        intent: Option<&Input>,
        events: impl Iterator<Item = &'a Event>,
    ) {
        if !matches!(intent, None | Some(Input::GoTo(_))) {
            return;
        }
        let cause = |event: &Event| match event {
            Event::TalkCancelled => Some(Input::WalkOff),
            Event::GroupEntered(group) => Some(Input::Enter(*group)),
            Event::GameOver => Some(Input::WaitUntil(state.tick)),
            Event::StepCompleted(step) => match step.get(content)?.task {
                Task::Reach(Place::Object(object)) => Some(Input::Reach(object)),
                Task::Meet(_) => Some(Input::WaitUntil(state.tick)),
                _ => None,
            },
            _ => None,
        };
        self.inputs.extend(events.filter_map(cause));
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
    let mut run = Replay { state: State::seeded(content, playthrough.seed), events: Vec::new(), divergence: None };
    let mut expected = playthrough.milestones.iter();
    let diverged = |index: usize, cause: String| {
        let input = playthrough.inputs.get(index).map_or("the start".into(), |input| input.words(content));
        Divergence { index, input, cause }
    };
    let missed = |milestone: &Milestone| {
        diverged(milestone.input, format!("“{}” no longer happens", milestone.event.words(content)))
    };
    for (index, input) in playthrough.inputs.iter().enumerate() {
        let events = perform(content, &mut run.state, input.clone());
        let mut surprise = |event: &Event| {
            let is_wrong = matches!(event, Event::Refused(_) | Event::Fault { .. });
            let is_due = is_wrong || event.is_milestone() && !playthrough.milestones.is_empty();
            let words = || event.words(content);
            Some(match is_due.then(|| expected.next())? {
                Some(next) if next.event == *event => return None,
                Some(next) if next.input < index => missed(next),
                _ if is_wrong => diverged(index, words()),
                Some(next) => {
                    diverged(index, format!("“{}” happened instead of “{}”", words(), next.event.words(content)))
                }
                None => diverged(index, format!("“{}” happened, which it did not before", words())),
            })
        };
        run.divergence = events.iter().find_map(&mut surprise);
        run.events.extend(events);
        if run.divergence.is_some() {
            return run;
        }
    }
    run.divergence = expected.next().map(missed);
    run
}
