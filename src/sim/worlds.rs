//! Unlocking worlds and travelling between them. Each keeps its own layout.

use super::turn::Turn;
use super::{Scene, State};
use crate::base::Id;
use crate::content::*;

impl State {
    /// Takes a world's starting cards and groups, and returns its starting layout.
    pub(super) fn take_up(&mut self, world: View<'_, World>) -> Vec<Placement> {
        self.worlds.push(world.id);
        for group in world.groups() {
            if !self.groups.contains(&group) {
                self.groups.push(group);
            }
        }
        world.placed.iter().copied().filter(|placement| !self.is_placed(placement.group)).collect()
    }
}

impl Turn<'_> {
    pub fn unlock_world(&mut self, id: Id<World>) {
        if let Some(world) = self.content.get(id).filter(|_| !self.state.worlds.contains(&id)) {
            let layout = self.state.take_up(world);
            self.state.elsewhere.insert(id, layout);
            self.report(Event::WorldUnlocked(id));
        }
    }

    pub fn travel(&mut self, to: Id<World>) {
        self.unlock_world(to);
        let Some(layout) = self.state.elsewhere.remove(&to) else { return };
        let left = (std::mem::replace(&mut self.state.world, to), std::mem::replace(&mut self.state.layout, layout));
        self.state.elsewhere.extend([left]);
        (self.state.position, self.state.route) = (Scene::new(self.content, self.state).start(), None);
        self.report(Event::Travelled(to));
    }
}
