//! The player placing and lifting tile groups.

use super::turn::{Outcome, Turn};
use super::{Mode, State};
use crate::base::{Id, Position};
use crate::content::*;

impl State {
    /// The collections that would start over if the map screen were left now.
    pub fn collections_at_risk(&self, content: &Content) -> Vec<StepRef> {
        let Mode::Map(before) = &self.mode else { return Vec::new() };
        let same_place = |a: &Placement, b: &Placement| (a.group, a.at, a.turns) == (b.group, b.at, b.turns);
        let changed = before.len() != self.layout.len()
            || !before.iter().all(|old| self.layout.iter().any(|new| same_place(old, new)));
        let resets = |rule: MapRule| rule == MapRule::ResetOnVisit || rule == MapRule::ResetOnChange && changed;
        let started = |step: StepRef| self.tally(content, step).is_some_and(|tally| tally.count > 0);
        let collections = self.live_collections(content).into_iter();
        collections.filter(|(step, rule)| resets(*rule) && started(*step)).map(|(step, _)| step).collect()
    }
}

impl Turn<'_> {
    pub fn open_map(&mut self) {
        (self.state.mode, self.state.walking) = (Mode::Map(self.state.layout.clone()), false);
        self.report(Event::MapOpened);
    }

    fn ensure_unlocked(&self) -> Outcome {
        match self.state.live_collections(self.content).into_iter().find(|(_, rule)| *rule == MapRule::LockMap) {
            Some((step, _)) => Err(format!("The map is locked until this is done: {}", step.label(self.content))),
            None => Ok(()),
        }
    }

    pub fn place(&mut self, placement: Placement) -> Outcome {
        self.ensure_unlocked()?;
        self.put_down(placement)
    }

    pub fn put_down(&mut self, placement @ Placement { group, at, .. }: Placement) -> Outcome {
        let name = self.content.name_of(group);
        if !self.state.groups.contains(&group) {
            return Err(format!("The player has not earned {name}"));
        }
        if let Some((world, _)) =
            self.state.elsewhere.iter().find(|(_, layout)| layout.iter().any(|other| other.group == group))
        {
            return Err(format!("{name} lies in {}", self.content.name_of(*world)));
        }
        let world = self.content.get(self.state.world).ok_or("The world has been deleted")?;
        world
            .fit(self.content, &self.state.layout, placement)
            .map_err(|why| format!("{name} cannot go there: {why}"))?;
        self.state.layout.push(placement);
        self.report(Event::GroupPlaced(group, at));
        Ok(())
    }

    pub fn lift(&mut self, group: Id<TileGroup>) -> Outcome {
        self.ensure_unlocked()?;
        let name = self.content.name_of(group);
        match self.state.layout.iter().position(|placement| placement.group == group) {
            None => return Err(format!("{name} is not on the map")),
            Some(index) if self.state.layout[index].locked => return Err(format!("{name} is fixed in place")),
            Some(index) => self.state.layout.remove(index),
        };
        self.report(Event::GroupLifted(group));
        Ok(())
    }

    pub fn close_map(&mut self) {
        let resets = self.state.collections_at_risk(self.content);
        let Mode::Map(before) = std::mem::take(&mut self.state.mode) else { return };
        self.report(Event::MapClosed);
        for step in resets {
            self.state.quests.entry(step.quest).or_default().gathered.remove(&step.step);
            self.because(|_, _| {
                vec![super::Reason::at(
                    step,
                    "It must be gathered in one layout, and the map was used before it was done",
                )]
            });
            self.report(Event::CollectionReset(step));
        }
        self.move_with_the_ground(&before);
    }

    /// The player goes where the group underfoot went, or home if it was lifted.
    fn move_with_the_ground(&mut self, before: &[Placement]) {
        let Some(world) = self.content.get(self.state.world) else { return };
        let old_cell = self.state.position.cell().block(world.cell_size);
        let underfoot = world.sites(self.content, before).remove(&old_cell);
        let scene = self.scene();
        self.state.position = match scene.sites.iter().find(|(_, site)| Some(**site) == underfoot) {
            Some((cell, _)) => self.state.position + Position::corner_of((*cell - old_cell).times(world.cell_size)),
            None => scene.start(),
        };
        self.step_out_of_walls();
    }
}
