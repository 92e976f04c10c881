//! One input being applied. Each game system adds its own methods in its own module.

use super::{Mode, ObjectKey, Scene, State};
use crate::base::Point;
use crate::content::{Content, Event, Input, Role};

/// Why an input was not carried out, as a sentence.
pub(super) type Outcome = Result<(), String>;

pub(super) struct Turn<'a> {
    pub content: &'a Content,
    pub state: &'a mut State,
    pub events: Vec<Event>,
}

impl Turn<'_> {
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(self.content, self.state)
    }

    pub fn apply(&mut self, input: Input) -> Outcome {
        use Input::*;
        let reported = self.events.len();
        match (&self.state.mode, input) {
            (Mode::GameOver | Mode::Map(_), Tick(_) | Wait(_)) => return Ok(()),
            (Mode::GameOver, _) => return Err("The game is over".into()),
            (Mode::Map(_), Place(group, at)) => self.place(group, at)?,
            (Mode::Map(_), Lift(group)) => self.lift(group)?,
            (Mode::Map(_), CloseMap) => self.close_map(),
            (Mode::Map(_), _) => return Err("The map is still open".into()),
            (_, Place(..) | Lift(_) | CloseMap) => return Err("The map is not open".into()),
            (_, Tick(steering)) => {
                self.tick(Point::new(steering.x.signum(), steering.y.signum()))?;
                // Most ticks only move the player, and must stay cheap.
                if self.events.len() == reported {
                    return Ok(());
                }
            }
            (_, Wait(ticks)) => {
                (self.state.route, self.state.walking) = (None, false);
                self.pass_time(ticks.into());
            }
            (_, Eat(food)) => self.eat(food)?,
            (Mode::Talking(_), Continue | Interact) => self.dismiss_line()?,
            (Mode::Talking(_), Listen) => self.listen(),
            (Mode::Talking(_), Choose(choice)) => self.choose(choice)?,
            (Mode::Talking(_), WalkOff) => self.cancel_talk(),
            (Mode::Talking(talk), _) => return Err(format!("{} is still talking", self.content.name_of(talk.talker))),
            (_, Listen) => {}
            (_, Continue | Choose(_) | WalkOff) => return Err("No one is talking".into()),
            (_, Interact) => {
                let target = self.scene().target().ok_or("There is nothing to use here")?.key;
                self.state.route = None;
                self.use_object(target)?;
            }
            (_, GoTo(tile)) => self.set_off_for_tile(tile)?,
            (_, Enter(group)) => self.set_off_for_group(group)?,
            (_, TalkTo(character)) => {
                let name = self.content.name_of(character);
                self.set_off_for_object(&name, |placed| placed.object.role == Role::Character(character))?;
            }
            (_, Use(object)) => {
                let name = self.content.object(object).ok_or("That object has been deleted")?.label(self.content);
                self.set_off_for_object(&name, |placed| placed.key.object == object)?;
            }
        }
        self.settle_quests();
        Ok(())
    }

    pub fn use_object(&mut self, key: ObjectKey) -> Outcome {
        let scene = self.scene();
        let placed = scene.usable().find(|placed| placed.key == key).ok_or("It is no longer there")?;
        let (at, role) = (placed.at, placed.object.role.clone());
        match role {
            Role::Character(character) => self.start_talk(character, at),
            Role::MapTable { .. } => self.open_map(),
            Role::Pickup(pickup) => {
                let first_time = self.state.picked_up.insert(key);
                match pickup.counts_for {
                    Some(step) => self.gather(step, key),
                    None => self.give(pickup.item, 1),
                }
                if first_time {
                    self.run_effects(&pickup.effects);
                }
            }
            Role::Start | Role::Custom { .. } => {}
        }
        Ok(())
    }
}
