//! What using an object does, and the mark over it.

use super::turn::{Outcome, Turn};
use super::{Mark, ObjectKey, Placed, Scene};
use crate::base::{Id, Position};
use crate::content::*;

impl Scene<'_> {
    pub fn mark_over(&self, placed: &Placed<'_>) -> Option<Mark> {
        let (content, state) = (self.content, self.state);
        let steps = state
            .all_live_steps(content)
            .into_iter()
            .filter(|(_, step)| step.task == Task::Use { object: placed.key.object });
        let marks =
            steps.map(|(step, _)| if state.is_hand_in(content, step) { Mark::HandsIn } else { Mark::AdvancesQuest });
        marks.max().max(match &placed.object.role {
            Role::Character(character) => state.mark(content, *character),
            Role::Fixture { duty: Duty::Effects { when, effects, .. }, .. } => {
                (state.starts_a_quest(effects) && state.holds(content, when)).then_some(Mark::GivesQuest)
            }
            _ => None,
        })
    }
}

impl Turn<'_> {
    pub fn use_object(&mut self, key: ObjectKey) -> Outcome {
        let (content, scene) = (self.content, self.scene());
        let at = scene
            .copies_of(key.object)
            .find(|placed| placed.key == key && scene.is_usable(placed))
            .ok_or("It is no longer there")?
            .at;
        let level = content.level_of(key.object).ok_or("It is no longer there")?;
        let (Some(object), source) = (level.data.object(key.object), Location::part(level.id, key.object)) else {
            return Ok(());
        };
        if let Role::Fixture { duty: Duty::Effects { when, .. }, .. } = &object.role
            && !self.state.holds(content, when)
        {
            self.because(|state, content| state.explain(content, when, source));
            return Err(format!("{} does nothing until {}", object.label(content), when.words(content)));
        }
        if let Role::Wild(wild) = object.role
            && let Some(cause) = wild.get(content).and_then(|harvest| self.state.cannot_take(content, harvest))
        {
            return Err(format!(
                "The player cannot {} {}: {cause}",
                object.role.verb().to_lowercase(),
                object.label(content)
            ));
        }
        self.credit_use(key.object);
        match &object.role {
            Role::Character(character) => self.start_talk(*character, at),
            Role::Pickup(pickup) => {
                match pickup.counts_for {
                    Some(step) => {
                        self.gather(step, key);
                        self.notice_find(pickup.item);
                    }
                    None => self.give(pickup.item, 1),
                }
                if self.state.used.insert(key) {
                    self.run_effects(&pickup.effects, source);
                }
            }
            Role::Wild(wild) => self.harvest(key, *wild),
            Role::Fixture { duty: Duty::MapTable, .. } => self.open_map(),
            Role::Fixture { duty: Duty::Bed { minutes, recovery }, .. } => {
                self.pass_time(super::ticks_in(*minutes));
                if self.state.mode != super::Mode::GameOver {
                    self.report(Event::Slept);
                    self.run_effects(recovery, source);
                }
            }
            Role::Fixture { duty: Duty::Door { to }, .. } => self.go_through_door(*to)?,
            Role::Fixture { duty: Duty::Effects { effects, pays_again, .. }, .. } => {
                let is_first = self.state.used.insert(key);
                self.run_paying(effects, is_first || *pays_again, source);
            }
            Role::Start | Role::Custom { .. } => {}
        }
        Ok(())
    }

    fn go_through_door(&mut self, to: Id<Object>) -> Outcome {
        let content = self.content;
        let level = content.level_of(to).ok_or("The door leads nowhere")?;
        if self.scene().copies_of(to).next().is_none() {
            let shows_it = |world: &View<'_, World>| {
                let layout = self.state.elsewhere.get(&world.id).unwrap_or(&world.placed);
                world.id != self.state.world && world.sites(content, layout).values().any(|site| site.level == level.id)
            };
            let world = content.all::<World>().filter(shows_it).min_by_key(|world| world.key);
            self.travel(world.ok_or_else(|| format!("The door leads to {}, which is not on the map", level.name))?.id);
        }
        let arrival = self.scene().copies_of(to).map(|placed| placed.at.cell()).next();
        self.state.position = arrival.map_or(self.state.position, Position::centre_of);
        self.step_out_of_walls();
        self.report(Event::WentThroughDoor);
        Ok(())
    }
}
