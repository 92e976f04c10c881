//! Starting a game in the middle: what has to be assumed for a step to be live, a node said, or a spot stood on.

use super::{Scene, State, perform};
use crate::base::{Area, Fixed, Id, Point};
use crate::content::*;

/// Where a game is to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outset {
    /// The quest's offer.
    Quest(Id<Quest>),
    Step(StepRef),
    Node(Id<Dialogue>, Link),
    /// A cell of a level.
    Spot(Id<Level>, Point),
}

/// The inputs that take a new game there, or why none can.
pub fn stage(content: &Content, outset: Outset) -> Result<Vec<Input>, String> {
    let mut stager = Stager { content, state: State::new(content), inputs: Vec::new(), visited: Vec::new() };
    match outset {
        Outset::Quest(quest) => stager.offer(quest),
        Outset::Step(step) => stager.step(step)?,
        Outset::Spot(level, cell) => stager.stand_in(level, cell)?,
        Outset::Node(dialogue, node) => {
            for quest in content
                .all::<Quest>()
                .filter(|quest| quest.talks().any(|(_, said)| said == dialogue))
                .min_by_key(|quest| quest.key)
                .into_iter()
            {
                let says_it = |(_, step): &(_, &Step)| matches!(step.task, Task::Interact { dialogue: said, .. } if said == Some(dialogue));
                match quest.steps_in_order().into_iter().find(says_it) {
                    Some((step, _)) => stager.step(StepRef { quest: quest.id, step })?,
                    None => stager.offer(quest.id),
                }
            }
            if stager.inputs.is_empty() {
                content.talker_of(dialogue).into_iter().for_each(|talker| stager.stand_by(talker));
            }
            stager.inputs.push(Input::Say(dialogue, node));
        }
    }
    Ok(stager.inputs)
}

struct Stager<'a> {
    content: &'a Content,
    state: State,
    inputs: Vec<Input>,
    /// The quests whose requirements have been seen to, which ends any circle of them.
    visited: Vec<Id<Quest>>,
}

/// A value that makes a comparison come out as wanted.
fn fitting(value: Value, comparison: Comparison, holds: bool) -> Value {
    let by = match (comparison, holds) {
        (Comparison::Above, true) | (Comparison::AtMost | Comparison::Equal, false) => 1,
        (Comparison::Below, true) | (Comparison::AtLeast, false) => -1,
        _ => return value,
    };
    match value {
        Value::Number(number) => Value::Number(number + Fixed::whole(by)),
        Value::YesNo(yes) => Value::YesNo(!yes),
        Value::Text(text) => Value::Text(text + "?"),
    }
}

impl Stager<'_> {
    fn assume(&mut self, assumption: Assumption) {
        perform(self.content, &mut self.state, self.inputs.push_mut(Input::Assume(assumption)).clone());
    }

    fn unlock(&mut self, quest: Id<Quest>) {
        if let Some(quest) = self.content.get(quest).filter(|_| !self.visited.contains(&quest)) {
            self.visited.push(quest.id);
            self.satisfy(&quest.data.requires);
        }
    }

    fn satisfy(&mut self, condition: &Condition) {
        let content = self.content;
        for clause in &condition.clauses {
            if self.state.holds(content, condition)
                || self.state.holds(content, &Condition { any: false, clauses: vec![clause.clone()] })
            {
                continue;
            }
            let target = |value: &Expression, comparison: Comparison| {
                Some(fitting(self.state.value_of(content, value)?, comparison, !clause.not))
            };
            let assumption = match (&clause.test, clause.not) {
                (Test::Variable { variable, comparison, value }, _) => {
                    target(value, *comparison).map(|value| Assumption::Variable(*variable, value))
                }
                (Test::Stat { stat, comparison, value }, _) => match target(value, *comparison) {
                    Some(Value::Number(number)) => Some(Assumption::Stat(*stat, number)),
                    _ => None,
                },
                (Test::Carries { item, count }, not) => Some(Assumption::Carries(*item, if not { 0 } else { *count })),
                (_, true) => None,
                (Test::Quest { quest, status }, _) => {
                    self.unlock(*quest);
                    matches!(status, QuestStatus::Active | QuestStatus::Completed)
                        .then_some(Assumption::Quest(*quest, *status))
                }
                (Test::Group { group, status: GroupStatus::Owned }, _) => Some(Assumption::Owns(*group)),
                (Test::Group { group, status: GroupStatus::Placed }, _) => {
                    self.lay(*group);
                    None
                }
                (Test::SpokenTo { character }, _) => Some(Assumption::SpokenTo(*character)),
            };
            assumption.into_iter().for_each(|assumption| self.assume(assumption));
        }
    }

    fn offer(&mut self, quest: Id<Quest>) {
        self.unlock(quest);
        self.content.get(quest).and_then(|quest| quest.giver).into_iter().for_each(|giver| self.stand_by(giver));
    }

    fn step(&mut self, target: StepRef) -> Result<(), String> {
        let content = self.content;
        let quest = content.get(target.quest).ok_or("The quest has been deleted.")?;
        let steps = quest.data.steps_in_order();
        let before = |id: &Id<Step>| {
            steps
                .iter()
                .filter(|(_, step)| step.followers().any(|next| next == *id))
                .map(|(id, _)| *id)
                .collect::<Vec<_>>()
        };
        let way: Vec<_> = pathfinding::prelude::bfs_reach(target.step, before).collect();
        self.unlock(quest.id);
        for (id, step) in
            steps.iter().filter(|(id, step)| way[1..].contains(id) && matches!(step.task, Task::Branch { .. }))
        {
            self.assume(Assumption::Branch(
                StepRef { step: *id, ..target },
                step.next.iter().any(|next| way.contains(next)),
            ));
        }
        if !self.state.quests.contains_key(&quest.id) {
            self.assume(Assumption::Quest(quest.id, QuestStatus::Active));
        }
        while !self.state.is_live(content, target) {
            let Some((earlier, _)) =
                self.state.live_steps(quest).into_iter().find(|(live, _)| way.contains(&live.step))
            else {
                break;
            };
            self.assume(Assumption::StepDone(earlier));
        }
        let is_reached = self.state.is_live(content, target)
            || self.state.quests.get(&quest.id).is_some_and(|progress| progress.done.contains(&target.step));
        match target
            .get(content)
            .filter(|_| is_reached)
            .ok_or("Nothing leads to this step, so it cannot be played.")?
            .task
        {
            Task::Interact { character, .. } => self.stand_by(character),
            Task::Use { object } | Task::Reach(Place::Object(object)) => {
                content.level_of(object).into_iter().for_each(|level| self.bring(level.id))
            }
            Task::Reach(Place::Group(group)) => self.lay(group),
            Task::CollectAll { .. } => {
                let has_pickups = |level: &View<'_, Level>| {
                    level
                        .objects()
                        .any(|(_, object)| object.pickup().is_some_and(|pickup| pickup.counts_for == Some(target)))
                };
                let levels = content.in_key_order(Kind::Level).into_iter().filter_map(|document| document.view());
                levels.filter(has_pickups).for_each(|level| self.bring(level.id));
            }
            Task::Count { .. } | Task::Meet(_) | Task::Branch { .. } => {}
        }
        Ok(())
    }

    fn stand_by(&mut self, character: Id<Character>) {
        let content = self.content;
        let version = content
            .get(character)
            .and_then(|own| self.state.guise(content, character).version(own.data))
            .map(|version| version.place);
        if let Some((level, _, object)) =
            content.places_of(character).into_iter().find(|(_, id, _)| version.is_none_or(|place| place == *id))
        {
            // Someone who is nowhere on a map is reported under Problems, and can still be heard from home.
            let _ = self.stand_in(level.id, object.at.cell() + Point::new(0, 1));
        }
    }

    fn cell_showing(&self, level: Id<Level>) -> Option<Point> {
        Scene::new(self.content, &self.state).sites.iter().find(|(_, site)| site.level == level).map(|(cell, _)| *cell)
    }

    fn stand_in(&mut self, id: Id<Level>, cell: Point) -> Result<(), String> {
        self.bring(id);
        let nowhere = || {
            format!(
                "No world has room to show {}. Put it in a home or in a tile group that fits.",
                self.content.name_of(id)
            )
        };
        let (shown_in, level) = self.cell_showing(id).zip(self.content.get(id)).ok_or_else(nowhere)?;
        self.assume(Assumption::StandsAt(cell + Scene::new(self.content, &self.state).shift(shown_in, &level)));
        Ok(())
    }

    /// Gets a level onto the map of the world that the player is in.
    fn bring(&mut self, level: Id<Level>) {
        let (content, groups) = (self.content, self.content.groups_showing(level));
        let is_its_world = |world: &View<'_, World>| {
            world.sites(content, &world.placed).values().any(|site| site.level == level)
                || groups.iter().any(|group| world.cards.contains(&group.id))
        };
        let world =
            content.all::<World>().filter(is_its_world).min_by_key(|world| (world.id != self.state.world, world.key));
        if let Some(world) = world.filter(|world| world.id != self.state.world && self.cell_showing(level).is_none()) {
            self.assume(Assumption::InWorld(world.id));
        }
        if let Some(group) = groups.first().filter(|_| self.cell_showing(level).is_none()) {
            self.lay(group.id);
        }
    }

    /// Places a group where it can be walked into or, failing that, wherever it fits.
    fn lay(&mut self, group: Id<TileGroup>) {
        /// Trying a place takes a search for a path.
        const MOST_TRIED: usize = 40;
        let (content, state) = (self.content, &self.state);
        let Some(world) = content.get(state.world).filter(|_| !state.is_placed(group)) else { return };
        let home = world.home.first().map_or(Point::ZERO, |cell| cell.at);
        let cells = Area::spanning(home, home).grown(World::MAX_SIDE).intersection(Area::of(world.size));
        let mut places: Vec<_> = cells.into_iter().flat_map(Area::points).map(|at| Placement::new(group, at)).collect();
        places.sort_by_key(|place| place.at.x.abs_diff(home.x) + place.at.y.abs_diff(home.y));
        let fitting: Vec<_> = places
            .into_iter()
            .filter(|place| world.fit(content, &state.layout, *place).is_ok())
            .take(MOST_TRIED)
            .collect();
        let is_walkable = |place: &&Placement| {
            let mut trial = state.clone();
            trial.layout.push(**place);
            super::step(content, &mut trial, Input::Enter(group)).is_empty()
        };
        let Some(place) = fitting.iter().find(is_walkable).or(fitting.first()).copied() else { return };
        if !self.state.groups.contains(&group) {
            self.assume(Assumption::Owns(group));
        }
        self.assume(Assumption::Placed(place));
    }
}
