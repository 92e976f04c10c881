//! Everything that a player can do next on a stage, with every way that chance can fall.

use super::Sentence;
use super::ground::{Answer, Ground, Means, Need, Outlook};
use super::regions::Goal;
use super::stage::{Prop, Stage};
use super::threads::{Chore, Collection, Subject, Thread};
use crate::base::Id;
use crate::content::*;
use crate::sim::{self, Prompt, Purpose, Scene, State};
use rustc_hash::FxHashSet;
use std::cell::RefCell;
use std::rc::Rc;

/// How many random picks in a row, and how many hauls of one harvest, are told apart.
const MOST_PICKS: usize = 6;
const MOST_HAULS: usize = 64;
/// How many lines in which nothing happens make one move.
const MOST_LINES: usize = 200;

static NOTHING: Need = Need { goals: Vec::new(), count: 0 };

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Situation {
    pub state: State,
    pub stand: usize,
}

/// What a walkthrough has to bring about in the real game.
#[derive(Clone, Debug)]
pub enum Deed {
    Talk(Id<Character>, Purpose),
    Use(Need),
    /// Have all of these gathered.
    Gather(StepRef, Vec<Goal>),
    Chore(Chore),
    Travel(Id<World>),
    /// Only the inputs.
    Plain,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub deed: Deed,
    /// As they were on the stage.
    pub inputs: Vec<Input>,
}

pub struct Mover<'a> {
    pub ground: &'a Ground<'a>,
    pub stage: &'a Stage,
    pub threads: &'a [&'a Thread],
    /// Why some move may be missing.
    pub doubt: RefCell<Option<Sentence>>,
    /// The lines and choices that have been shown.
    pub shown: RefCell<FxHashSet<Location>>,
}

/// A move that is being made.
#[derive(Clone)]
struct Attempt {
    made: Move,
    at: Situation,
    is_cut: bool,
}

/// A move, where it leads, and whether something was cut down to its ceiling.
pub type Successor = (Move, Situation, bool);

impl Mover<'_> {
    fn outlook(&self, at: &Situation) -> Rc<Outlook> {
        self.ground.outlook(at.stand, Means::of(&at.state))
    }

    fn way(&self, outlook: &Outlook, need: &Need) -> Option<Rc<super::ground::Way>> {
        match self.ground.answer(outlook, need) {
            Answer::Unsure(doubt) => self.doubt.replace(Some(doubt)).and(None),
            answer => answer.way(),
        }
    }

    fn eaten(&self) -> impl Iterator<Item = Id<Food>> {
        self.threads
            .iter()
            .filter_map(|thread| if let Subject::Food(food) = thread.subject { Some(food) } else { None })
    }

    pub fn successors(&self, from: &Situation) -> Vec<Successor> {
        let (content, state, mut found) = (&self.stage.content, &from.state, Vec::new());
        let mut make = |deed: Deed, stand: usize, inputs: Vec<Input>| {
            let attempt = Attempt {
                made: Move { deed, inputs: Vec::new() },
                at: Situation { state: state.clone(), stand },
                is_cut: false,
            };
            self.carry_on(state, attempt, &inputs, &mut found);
        };
        let mut plain: Vec<_> =
            self.eaten().filter(|food| state.carried(ItemRef::Food(*food)) > 0).map(Input::Eat).collect();
        if state.talk().is_some() {
            match state.prompt(content) {
                Some(Prompt::Choices(choices)) => {
                    plain.extend(choices.iter().filter(|choice| choice.enabled).map(|choice| Input::Choose(choice.id)))
                }
                _ => plain.push(Input::Continue),
            }
            plain.push(Input::WalkOff);
        } else {
            let outlook = self.outlook(from);
            for chore in
                self.threads.iter().flat_map(|thread| &thread.chores).filter(|chore| state.is_live(content, chore.step))
            {
                if let Some(way) = self.way(&outlook, &chore.need) {
                    make(Deed::Chore(chore.clone()), way.stand, vec![Input::Assume(Assumption::StepDone(chore.step))]);
                }
            }
            for collection in self
                .threads
                .iter()
                .flat_map(|thread| &thread.collections)
                .filter(|own| state.is_live(content, own.step))
            {
                self.gather(&outlook, from, collection, &mut make);
            }
            self.use_props(&outlook, state, &mut make);
            for world in &outlook.exits {
                make(Deed::Travel(*world), self.ground.map.start_of(*world).unwrap_or(from.stand), Vec::new());
            }
            plain.extend(content.in_key_order(Kind::Recipe).iter().map(|recipe| Input::Craft(Id::from_raw(recipe.id))));
        }
        plain.into_iter().for_each(|input| make(Deed::Plain, from.stand, vec![input]));
        found.extend(self.start_over(from));
        found
    }

    fn gathered(&self, state: &State, collection: &Collection) -> Vec<Goal> {
        let keys =
            state.quests.get(&collection.step.quest).and_then(|progress| progress.gathered.get(&collection.step.step));
        let is_gathered =
            |goal: &Goal| keys.into_iter().flatten().any(|key| self.stage.pickups.get(goal) == Some(&key.object));
        collection.need.goals.iter().copied().filter(is_gathered).collect()
    }

    fn gather(
        &self,
        outlook: &Outlook,
        from: &Situation,
        collection: &Collection,
        make: &mut impl FnMut(Deed, usize, Vec<Input>),
    ) {
        let (need, keeps_count) = (&collection.need, collection.rule == MapRule::NeverReset);
        let picking = |goals: &[Goal]| {
            goals.iter().filter_map(|goal| self.stage.pickups.get(goal)).map(|prop| Input::Use(*prop)).collect()
        };
        let has_effects = |goal: &Goal| {
            goal.object()
                .and_then(|id| self.ground.map.objects[&id].1.pickup())
                .is_some_and(|pickup| !pickup.effects.is_empty())
        };
        let alone = |goal: &Goal| self.way(outlook, &Need::any(vec![*goal]));
        // Where gathering only some changes nothing else, it is all or none.
        if !self.ground.has_traps && !need.goals.iter().any(has_effects) {
            let goals: Vec<_> = match keeps_count {
                true => need.goals.iter().copied().filter(|goal| alone(goal).is_some()).take(need.count).collect(),
                false => self.way(outlook, need).iter().flat_map(|way| &way.goals).map(|(_, goal)| *goal).collect(),
            };
            if goals.len() == need.count {
                make(Deed::Gather(collection.step, goals.clone()), from.stand, picking(&goals));
            }
            return;
        }
        let gathered = self.gathered(&from.state, collection);
        // Those from before a one-way door stay counted, though they can no longer be got to.
        let near = Vec::from_iter(gathered.iter().copied().filter(|goal| !keeps_count && alone(goal).is_some()));
        for goal in need.goals.iter().filter(|goal| !gathered.contains(goal)) {
            let together =
                Vec::from_iter(need.goals.iter().copied().filter(|other| other == goal || near.contains(other)));
            if let Some(way) = self.way(outlook, &Need::all(together)) {
                if near.len() < gathered.len() && !keeps_count && !way.layout.is_empty() {
                    let text = "{} is gathered on both sides of a one-way door, with a new layout between. That cannot be analysed.";
                    self.doubt.replace(Some(Sentence::of(
                        text,
                        [Sentence::name(self.ground.map.atlas.content, collection.step)],
                    )));
                }
                make(Deed::Gather(collection.step, [&near[..], &[*goal]].concat()), way.stand, picking(&[*goal]));
            }
        }
    }

    /// Changing the layout, which empties the unfinished collections.
    fn start_over(&self, from: &Situation) -> Option<Successor> {
        let collections = self.threads.iter().flat_map(|thread| &thread.collections);
        let begun = Vec::from_iter(collections.filter(|own| !self.gathered(&from.state, own).is_empty()));
        let outlook = (!begun.is_empty() && from.state.talk().is_none()).then(|| self.outlook(from))?;
        outlook.zone.iter().find_map(|(stand, _)| self.ground.map.stands[*stand].table)?;
        let mut next = from.clone();
        let resets = |rule: MapRule| {
            rule == MapRule::ResetOnVisit || rule == MapRule::ResetOnChange && !outlook.groups.is_empty()
        };
        for Collection { step, .. } in begun.into_iter().filter(|own| resets(own.rule)) {
            next.state.quests.entry(step.quest).or_default().gathered.remove(&step.step);
        }
        Some((Move { deed: Deed::Plain, inputs: Vec::new() }, next, false))
    }

    /// Whether it changes nothing, and has nothing left to show.
    fn is_heard_out(&self, thread: &Thread) -> bool {
        let (shown, dialogues) =
            (self.shown.borrow(), thread.dialogues.iter().filter_map(|id| self.stage.content.get(*id)));
        let mut nodes =
            dialogues.flat_map(|own| own.data.nodes.iter().map(move |(id, node)| (Location::part(own.id, id), node)));
        thread.is_idle && nodes.all(|(at, node)| node.texts().next().is_none() || shown.contains(&at))
    }

    fn use_props(&self, outlook: &Outlook, state: &State, make: &mut impl FnMut(Deed, usize, Vec<Input>)) {
        let (content, mut tried) = (&self.stage.content, Vec::new());
        let usable = Scene::new(content, state)
            .usable(|placed| placed.object.pickup().is_none_or(|pickup| pickup.counts_for.is_none()));
        for Prop { id, need, likeness } in &self.stage.props {
            let Some(placed) = usable
                .iter()
                .find(|placed| placed.key.object == *id)
                .filter(|_| likeness.is_none_or(|like| !tried.contains(&like)))
            else {
                continue;
            };
            let deed = match placed.object.role {
                Role::Character(character) => match state.plan(content, character).map(|plan| plan.purpose) {
                    Some(purpose)
                        if purpose.quest().is_some()
                            || self
                                .threads
                                .iter()
                                .any(|own| own.subject == Subject::Chat(character) && !self.is_heard_out(own)) =>
                    {
                        Deed::Talk(character, purpose)
                    }
                    _ => continue,
                },
                _ => Deed::Use(need.clone()),
            };
            let is_steady = matches!(deed, Deed::Talk(talker, _) if self.stage.steady.contains(&talker));
            let Some(way) = self.way(outlook, if is_steady { &NOTHING } else { need }) else { continue };
            // An opening that changes nothing is not remembered, so what follows it is tried at once.
            if let Deed::Talk(talker, Purpose::Opening) = deed
                && self.threads.iter().any(|own| own.subject == Subject::Chat(talker) && own.is_idle)
                && let Some(later) =
                    content.get(talker).and_then(|own| state.guise(content, talker).greetings(own.data).1)
            {
                make(Deed::Plain, way.stand, vec![Input::Say(later, None)]);
            }
            // Of things that do the same, any one will do for now.
            tried.extend(*likeness);
            let door = self.ground.map.doors.iter().find(|door| way.goals.iter().any(|(_, goal)| *goal == door.goal));
            let hauls = if let Role::Wild(wild) = placed.object.role { self.hauls(wild) } else { vec![Vec::new()] };
            for haul in hauls {
                let luck = (!haul.is_empty()).then_some(Input::Assume(Assumption::Luck(haul)));
                make(
                    deed.clone(),
                    door.map_or(way.stand, |door| door.to),
                    luck.into_iter().chain([Input::Use(*id)]).collect(),
                );
            }
        }
    }

    /// Every count that each drop can have. Empty where chance changes nothing that matters.
    fn hauls(&self, wild: Wild) -> Vec<Vec<u32>> {
        let content = &self.stage.content;
        let mut hauls = vec![Vec::new()];
        for loot in wild.get(content).into_iter().flat_map(|harvest| &harvest.drops) {
            let most = if loot.item.get(content).is_some() { loot.most.max(loot.least) } else { loot.least };
            let none = (loot.percent == 0 || loot.percent < 100 && loot.item.get(content).is_some()).then_some(0);
            let counts = (loot.least..=most).rev().filter(|_| loot.percent > 0).chain(none);
            hauls = hauls
                .iter()
                .flat_map(|haul| counts.clone().map(move |count| [&haul[..], &[count]].concat()))
                .take(MOST_HAULS + 1)
                .collect();
        }
        if hauls.len() > MOST_HAULS {
            self.doubt.replace(Some(Sentence::of(
                "The drops of {} can fall in too many ways.",
                [Sentence::name(content, Handle::from(wild))],
            )));
        }
        if hauls.len() == 1 { vec![Vec::new()] } else { hauls }
    }

    /// Plays the inputs, then reads on for as long as that changes nothing.
    fn carry_on(&self, before: &State, mut attempt: Attempt, inputs: &[Input], found: &mut Vec<Successor>) {
        let Some((input, rest)) = inputs.split_first() else {
            let (state, content) = (&mut attempt.at.state, &self.stage.content);
            attempt.is_cut |= self.stage.tidy(state);
            let is_reading = self.eaten().next().is_none()
                && attempt.made.inputs.len() < MOST_LINES
                && matches!(state.prompt(content), Some(Prompt::Line(_)));
            let mode = std::mem::replace(&mut state.mode, before.mode.clone());
            let is_unchanged = is_reading && state == before;
            state.mode = mode;
            if is_unchanged {
                return self.carry_on(before, attempt, &[Input::Continue], found);
            }
            let zone = self.ground.has_traps.then(|| self.outlook(&attempt.at));
            // During a talk it matters which world it is in, as an effect may lead there.
            if attempt.at.state.talk().is_none() || zone.is_none() {
                attempt.at.stand =
                    zone.and_then(|outlook| outlook.zone.iter().map(|(stand, _)| *stand).min()).unwrap_or(0);
            }
            return found.push((attempt.made, attempt.at, attempt.is_cut));
        };
        for next in self.play(attempt, input, Vec::new()) {
            self.carry_on(before, next, rest, found);
        }
    }

    /// One input, with the first of its random picks as `luck` says and the others every way.
    fn play(&self, mut attempt: Attempt, input: &Input, luck: Vec<u32>) -> Vec<Attempt> {
        let (content, map) = (&self.stage.content, &self.ground.map);
        let unplayed = self.stage.has_picks.then(|| attempt.clone());
        let inputs = (!luck.is_empty())
            .then(|| Input::Assume(Assumption::Luck(luck.clone())))
            .into_iter()
            .chain([input.clone()]);
        let events: Vec<_> = inputs
            .flat_map(|input| sim::perform(content, &mut attempt.at.state, attempt.made.inputs.push_mut(input).clone()))
            .collect();
        let mut picks =
            events.iter().filter_map(|event| if let Event::Picked(at, _) = event { Some(*at) } else { None });
        if let Some((at, unplayed)) = picks.nth(luck.len()).zip(unplayed) {
            let node = content.node_at(at);
            if let Some(Node::Pick { ways }) = node.filter(|_| luck.len() < MOST_PICKS) {
                let possible = (0..).zip(ways).filter(|(_, way)| way.weight.0 > 0);
                return possible
                    .flat_map(|(way, _)| self.play(unplayed.clone(), input, [&luck[..], &[way]].concat()))
                    .collect();
            }
            self.doubt
                .replace(Some(Sentence::of("{} makes too many random picks in a row.", [Sentence::name(content, at)])));
        }
        for event in &events {
            match event {
                Event::Refused(_) => return Vec::new(),
                Event::Travelled(world) if map.world_of(attempt.at.stand).id != *world => {
                    attempt.at.stand = map.start_of(*world).unwrap_or(0)
                }
                _ => {}
            }
        }
        self.shown.borrow_mut().extend(attempt.at.state.talk().map(|talk| Location::part(talk.dialogue, talk.node)));
        vec![attempt]
    }
}
