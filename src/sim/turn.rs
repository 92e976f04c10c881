//! One input being applied. Each game system adds its own methods in its own module.

use super::{Mode, Reason, Scene, State};
use crate::base::Id;
use crate::content::{Content, Event, Input, Placement, Quest, Role, StepRef, Task};

/// Why an input was not carried out, as a sentence.
pub(super) type Outcome = Result<(), String>;

/// Goals that depend on stats are looked at this often, in ticks.
const GOAL_INTERVAL: u64 = 30;

pub(super) struct Turn<'a> {
    pub content: &'a Content,
    pub state: &'a mut State,
    pub events: Vec<Event>,
    /// For each event, if explanations are wanted; then those for the event that is about to be reported.
    pub reasons: Option<(Vec<Vec<Reason>>, Vec<Reason>)>,
    /// The quests that this input has started or advanced.
    pub advanced: Vec<Id<Quest>>,
    /// The steps that were counting events before this input.
    pub counting: Vec<StepRef>,
}

impl<'a> Turn<'a> {
    pub fn play(content: &'a Content, state: &'a mut State, input: &Input, explains: bool) -> Self {
        Self::run(content, state, explains, |turn| {
            turn.apply(matches!(input, Input::Tick(_)), |turn| turn.carry_out(input))
        })
    }

    /// Lets up to `most` ticks pass, and no more than the next thing that happens allows. Returns how many did.
    pub fn skip(content: &'a Content, state: &'a mut State, most: u64) -> (Vec<Event>, u64) {
        let is_watched = |(_, step): &(_, &crate::content::Step)| matches!(step.task, Task::Meet(_) | Task::Reach(_));
        let mut ticks = match state.all_live_steps(content).iter().any(is_watched) {
            _ if state.is_unsettled => 1,
            true if state.is_on_a_walk() => 1,
            true => most.min(GOAL_INTERVAL - state.tick % GOAL_INTERVAL),
            false => most,
        };
        let turn = Self::run(content, state, false, |turn| turn.apply(true, |turn| turn.go_on(&mut ticks)));
        (turn.events, ticks)
    }

    pub fn run(
        content: &'a Content,
        state: &'a mut State,
        explains: bool,
        work: impl FnOnce(&mut Self) -> Outcome,
    ) -> Self {
        let mut turn = Self {
            content,
            state,
            events: Vec::new(),
            reasons: explains.then(Default::default),
            advanced: Vec::new(),
            counting: Vec::new(),
        };
        if let Err(reason) = work(&mut turn) {
            turn.report(Event::Refused(reason));
        }
        turn
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(self.content, self.state)
    }

    /// Explains the next event.
    pub fn because(&mut self, explain: impl FnOnce(&State, &Content) -> Vec<Reason>) {
        if let Some((_, next)) = &mut self.reasons {
            *next = explain(self.state, self.content);
        }
    }

    pub fn report(&mut self, event: Event) {
        self.events.push(event);
        if let Some((all, next)) = &mut self.reasons {
            all.push(std::mem::take(next));
        }
    }

    /// Does something, and then whatever follows from it for the quests.
    pub fn apply(&mut self, is_tick: bool, action: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let tile = self.state.position.cell();
        let is_idle_tick = is_tick && !self.state.is_on_a_walk();
        if !is_idle_tick {
            let live = self.state.all_live_steps(self.content).into_iter();
            self.counting =
                live.filter(|(_, step)| matches!(step.task, Task::Count { .. })).map(|(id, _)| id).collect();
        }
        let outcome = action(self);
        // Most ticks only move the player, and must stay cheap.
        let is_quiet = self.events.is_empty()
            && self.state.position.cell() == tile
            && !self.state.tick.is_multiple_of(GOAL_INTERVAL);
        if self.state.mode == Mode::GameOver || is_tick && is_quiet && !self.state.is_unsettled {
            return outcome;
        }
        self.settle_quests();
        if let Some(world) = self.state.bound_for.take_if(|_| self.state.mode == Mode::Exploring) {
            self.travel(world);
        }
        outcome
    }

    fn carry_out(&mut self, input: &Input) -> Outcome {
        use Input::*;
        match (&self.state.mode, input) {
            (Mode::GameOver | Mode::Map(_) | Mode::Bag, Tick(_) | Wait(_) | WaitUntil(_)) => {}
            (Mode::GameOver, _) => return Err("The game is over".into()),
            (_, Assume(assumption)) => self.assume(assumption)?,
            (Mode::Map(_), Place(group, at, turns)) => {
                self.place(Placement { turns: turns % 4, ..Placement::new(*group, *at) })?
            }
            (Mode::Map(_), Lift(group)) => self.lift(*group)?,
            (Mode::Map(_), CloseMap) => self.close_map(),
            (Mode::Map(_), Travel(world)) if self.state.worlds.contains(world) => {
                self.close_map();
                self.travel(*world);
            }
            (Mode::Map(_), Travel(world)) => return Err(format!("{} is still locked", self.content.name_of(*world))),
            (Mode::Map(_), _) => return Err("The map is still open".into()),
            (_, Place(..) | Lift(_) | CloseMap | Travel(_)) => return Err("The map is not open".into()),
            (_, Eat(food)) => self.eat(*food)?,
            (Mode::Bag, Craft(recipe)) => self.craft(*recipe)?,
            (Mode::Bag, CloseBag) => self.state.mode = Mode::Exploring,
            (Mode::Bag, _) => return Err("The inventory is still open".into()),
            (_, Tick(steering)) => self.tick(*steering)?,
            (_, Wait(ticks)) => self.stand_for((*ticks).into()),
            (_, WaitUntil(tick)) => self.stand_for(tick.saturating_sub(self.state.tick).min(u32::MAX.into())),
            (Mode::Talking(_), Continue | Interact) => self.dismiss_line()?,
            (Mode::Talking(_), Listen) => self.listen(),
            (Mode::Talking(_), Choose(choice)) => self.choose(*choice)?,
            (Mode::Talking(_), WalkOff) => self.cancel_talk(),
            (Mode::Talking(talk), _) => return Err(format!("{} is still talking", self.content.name_of(talk.talker))),
            (_, Listen | CloseBag) => {}
            (_, Continue | Choose(_) | WalkOff) => return Err("No one is talking".into()),
            (_, OpenBag) => (self.state.mode, self.state.route, self.state.walking) = (Mode::Bag, None, false),
            (_, Say(dialogue, node)) => self.say(*dialogue, *node),
            (_, Interact) => {
                let target = self.scene().target().ok_or("There is nothing to use here")?.key;
                self.state.route = None;
                self.use_object(target)?;
            }
            (_, Craft(recipe)) => self.craft(*recipe)?,
            (_, Attack) => {
                self.state.route = None;
                self.attack()?;
            }
            (_, GoTo(tile)) => self.set_off_for_tile(*tile)?,
            (_, Enter(group)) => self.set_off_for_group(*group)?,
            (_, Reach(object)) => self.set_off_to_reach(*object)?,
            (_, TalkTo(character)) => {
                let name = self.content.name_of(*character);
                self.set_off_for_object(&name, |placed| placed.object.role == Role::Character(*character))?;
            }
            (_, Use(object)) => {
                self.set_off_for_object(&self.content.label_of(*object), |placed| placed.key.object == *object)?
            }
        }
        Ok(())
    }

    fn stand_for(&mut self, ticks: u64) {
        (self.state.route, self.state.walking) = (None, false);
        self.pass_time(ticks);
    }
}
