//! A player in the real game, who finds tables, makes layouts and goes through doors to get where it is told.

use super::ground::{Ground, Hop, Means, Need, Way};
use super::regions::{Goal, Stance};
use crate::base::{Fixed, Id, Point};
use crate::content::*;
use crate::sim::{self, Mode, ObjectKey, Prompt, Scene, State, TICKS_PER_SECOND};
use rustc_hash::FxHashSet;

/// How many choices are tried to find the end of a talk.
const MOST_TRIES: usize = 2000;

pub struct Walker<'a> {
    pub ground: &'a Ground<'a>,
    pub content: &'a Content,
    pub state: State,
    pub stand: usize,
    pub run: Playthrough,
    pub events: Vec<Event>,
}

impl<'a> Walker<'a> {
    pub fn new(ground: &'a Ground<'a>) -> Self {
        let content = ground.map.atlas.content;
        Self { ground, content, state: State::new(content), stand: 0, run: Playthrough::default(), events: Vec::new() }
    }

    /// Takes back whatever was done if the work fails.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before =
            (self.state.clone(), self.stand, self.run.inputs.len(), self.run.milestones.len(), self.events.len());
        let result = work(self);
        if result.is_none() {
            (self.state, self.stand) = (before.0, before.1);
            self.run.inputs.truncate(before.2);
            self.run.milestones.truncate(before.3);
            self.events.truncate(before.4);
        }
        result
    }

    /// `None` if it is refused, or is the player's end.
    pub fn send(&mut self, input: Input) -> Option<()> {
        let events = sim::perform(self.content, &mut self.state, input.clone());
        let milestones = events.iter().filter(|event| event.is_milestone());
        self.run
            .milestones
            .extend(milestones.map(|event| Milestone { input: self.run.inputs.len(), event: event.clone() }));
        self.run.inputs.push(input);
        let is_fine = !events.iter().any(|event| matches!(event, Event::Refused(_) | Event::GameOver));
        if events.iter().any(|event| matches!(event, Event::Travelled(_))) {
            self.stand = self.ground.map.start_of(self.state.world)?;
        }
        self.events.extend(events);
        is_fine.then_some(())
    }

    /// Fills any stat that has fallen by a third.
    pub fn feed(&mut self) -> Option<()> {
        for stat in self.content.stats() {
            let maximum = self.state.maximum(stat);
            if self.state.stat(stat) * Fixed::whole(3) < maximum * Fixed::whole(2) {
                self.send(Input::Assume(Assumption::Stat(stat.id, maximum)))?;
            }
        }
        Some(())
    }

    pub fn way(&self, need: &Need) -> Option<std::rc::Rc<Way>> {
        self.ground.answer(&self.ground.outlook(self.stand, Means::of(&self.state)), need).way()
    }

    /// Gets to where some goals of a way can be walked to.
    pub fn follow(&mut self, way: &Way, stand: usize) -> Option<()> {
        let outlook = self.ground.outlook(self.stand, Means::of(&self.state));
        for hop in outlook.hops_to(stand)? {
            match hop {
                Hop::Travel(world) => self.travel(*world)?,
                Hop::Door(door) => {
                    self.lay_out(door)?;
                    self.press(door.goals.first()?.1)?;
                }
            }
        }
        self.feed()?;
        if stand == way.stand { self.lay_out(way) } else { Some(()) }
    }

    /// Gets to where a need can be walked to, and returns the goal that meets it.
    pub fn approach(&mut self, need: &Need) -> Option<Goal> {
        let way = self.way(need)?;
        self.follow(&way, way.stand)?;
        Some(way.goals.first()?.1)
    }

    pub fn open_the_map(&mut self) -> Option<()> {
        self.feed()?;
        self.walk_to_use(self.ground.map.stands[self.stand].table?)
    }

    pub fn travel(&mut self, world: Id<World>) -> Option<()> {
        if self.ground.map.stands[self.stand].table.is_none() || self.state.world == world {
            let outlook = self.ground.outlook(self.stand, Means::of(&self.state));
            let tables = outlook.zone.iter().filter(|(stand, _)| self.ground.map.world_of(*stand).id != world);
            self.approach(&Need::any(tables.filter_map(|(stand, _)| self.ground.map.stands[*stand].table).collect()))?;
        }
        self.open_the_map()?;
        self.send(Input::Travel(world))
    }

    /// Changes the layout, unless the one that there is will do.
    fn lay_out(&mut self, way: &Way) -> Option<()> {
        let (atlas, world) = (&self.ground.map.atlas, self.content.get(self.state.world)?);
        let board = atlas.board(&world, &self.state.layout);
        let reached = board.flood(atlas.patch_at(&world, &board, self.state.position.cell()));
        let mut goals = way.goals.iter().filter(|(stand, _)| *stand == way.stand);
        if goals.all(|(_, goal)| board.holds(&reached, &atlas.aim(*goal, world.cell_size))) {
            return Some(());
        }
        let is_wanted = |placed: &Placement| way.layout.iter().any(|wanted| wanted.group == placed.group);
        for (other, layout) in
            self.state.elsewhere.clone().into_iter().filter(|(_, layout)| layout.iter().any(is_wanted))
        {
            self.travel(other)?;
            self.open_the_map()?;
            layout
                .iter()
                .filter(|placed| is_wanted(placed))
                .try_for_each(|placed| self.send(Input::Lift(placed.group)))?;
            self.send(Input::Travel(world.id))?;
        }
        self.open_the_map()?;
        for placed in self.state.layout.clone().iter().filter(|placed| !placed.locked && !way.layout.contains(placed)) {
            let others =
                Vec::from_iter(self.state.layout.iter().copied().filter(|other| other.locked || other == placed));
            let is_in_the_way = |wanted: &Placement| {
                matches!(world.fit(self.content, &others, *wanted), Err(Misfit::AlreadyPlaced | Misfit::Cells(_)))
            };
            if way.layout.iter().any(is_in_the_way) {
                self.send(Input::Lift(placed.group))?;
            }
        }
        for wanted in &way.layout {
            if !self.state.layout.contains(wanted) {
                self.send(Input::Place(wanted.group, wanted.at, wanted.turns))?;
            }
        }
        self.send(Input::CloseMap)
    }

    pub fn key_of(goal: Goal) -> Option<ObjectKey> {
        Some(ObjectKey { group: goal.site.group, offset: goal.site.offset, object: goal.object()? })
    }

    /// Makes sure that using the object means this showing of it, and that it has grown back.
    pub fn make_ready(&mut self, goal: Goal) -> Option<()> {
        let key = Self::key_of(goal)?;
        if self.ground.map.copies(Stance::Beside(key.object)).len() > 1 {
            let scene = Scene::new(self.content, &self.state);
            let there = scene.copies_of(key.object).find(|placed| placed.key == key)?.at.cell();
            let tile: Point = scene
                .paths_from(self.state.position.cell(), |tile, _| scene.reaches(tile, there))
                .tiles()
                .next_back()?
                .0;
            self.send(Input::GoTo(tile))?;
        }
        if let Role::Wild(wild) = self.ground.map.objects[&key.object].1.role {
            let ripe = self.state.ripe_at(key, wild.get(self.content)?)?;
            while self.state.tick < ripe {
                self.send(Input::WaitUntil(ripe.min(self.state.tick + u64::from(TICKS_PER_SECOND) * 60)))?;
                self.feed()?;
            }
        }
        Some(())
    }

    fn walk_to_use(&mut self, goal: Goal) -> Option<()> {
        self.make_ready(goal)?;
        self.send(Input::Use(goal.object()?))
    }

    /// Uses an object, and is back to exploring afterwards.
    pub fn press(&mut self, goal: Goal) -> Option<()> {
        self.walk_to_use(goal)?;
        self.after_pressing(goal)
    }

    pub fn after_pressing(&mut self, goal: Goal) -> Option<()> {
        self.stand = self.ground.map.doors.iter().find(|door| door.goal == goal).map_or(self.stand, |door| door.to);
        if matches!(self.state.mode, Mode::Map(_)) { self.send(Input::CloseMap) } else { Some(()) }
    }

    pub fn go_back_to_the_stand(&mut self) -> Option<()> {
        self.send(Input::GoTo(self.ground.map.stands[self.stand].tile))
    }

    /// Brings a talk to its end by whichever choices do.
    pub fn hear_out(&mut self) -> Option<()> {
        self.hear_on(&mut FxHashSet::default())
    }

    fn hear_on(&mut self, tried: &mut FxHashSet<Id<Choice>>) -> Option<()> {
        if matches!(self.state.prompt(self.content), Some(Prompt::Line(_))) {
            self.send(Input::Listen)?;
        }
        let Some(Prompt::Choices(choices)) = self.state.prompt(self.content) else {
            return self.state.talk().is_none().then_some(());
        };
        choices.iter().filter(|choice| choice.enabled).find_map(|choice| {
            (tried.len() < MOST_TRIES && tried.insert(choice.id)).then_some(())?;
            self.attempt(|walker| walker.send(Input::Choose(choice.id)).and_then(|()| walker.hear_on(tried)))
        })
    }
}
