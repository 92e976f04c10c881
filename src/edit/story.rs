//! Building quests and characters from several documents at once.

use super::documents::{add, free_name};
use super::graph::{Graph, Port};
use crate::base::{Id, Point};
use crate::content::*;

/// A plain chat of one line.
pub fn add_chat(content: &mut Content, name: &str, line: &str) -> Id<Dialogue> {
    let mut dialogue = Dialogue::default();
    dialogue
        .nodes
        .change_where(|_| true, |node| *node = Node::Say { lines: vec![Line::new(Speaker::Talker, line)], next: None });
    add(content, &free_name(content, Kind::Dialogue, name), dialogue)
}

/// A quest whose offer, collection and hand-in are already connected. It lacks only its pickups.
pub fn new_quest(content: &mut Content, giver: Id<Character>) -> Id<Quest> {
    let name = free_name(content, Kind::Quest, &format!("{}'s errand", content.name_of(giver)));
    let offer = add_chat(content, &format!("{name} offer"), "Could you find some things for me?");
    let thanks = add_chat(content, &format!("{name} hand-in"), "You found them all. Thank you!");
    let mut quest = Quest { giver: Some(giver), offer: Some(offer), ..Quest::default() };
    let collect = quest.add(Step::new(Task::COLLECT), Point::new(290, 0), Some(Port { node: Layout::START, index: 0 }));
    quest.add(
        Step::new(Task::Interact { character: giver, dialogue: Some(thanks) }),
        Point::new(580, 0),
        Some(Port { node: collect, index: 0 }),
    );
    add(content, &name, quest)
}

/// What an object is being picked for, by clicking it in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Step(StepRef),
    Door(Id<Level>, Id<Object>),
}

impl Aim {
    pub fn location(self) -> Location {
        match self {
            Self::Step(step) => step.into(),
            Self::Door(level, door) => Location::part(level, door),
        }
    }

    /// Whether it takes any number of objects.
    pub fn takes_many(self, content: &Content) -> bool {
        matches!(self, Self::Step(step) if step.get(content).is_some_and(|step| matches!(step.task, Task::CollectAll { .. })))
    }

    /// Returns why the object will not do.
    pub fn take(self, content: &mut Content, target: Id<Object>) -> Result<(), &'static str> {
        const GONE: &str = "It has been deleted.";
        let level = content.level_of(target).ok_or(GONE)?.id;
        let (role, takes_many) = (content.object(target).ok_or(GONE)?.role.clone(), self.takes_many(content));
        match self {
            Self::Door(level, door) => {
                if let Some(Object { role: Role::Fixture { duty: Duty::Door { to }, .. }, .. }) =
                    content.get_mut(level).and_then(|level| level.object_mut(door))
                {
                    *to = target;
                }
            }
            Self::Step(step) if takes_many => {
                match &mut content.get_mut(level).and_then(|level| level.object_mut(target)).ok_or(GONE)?.role {
                    Role::Pickup(pickup) => pickup.counts_for = (pickup.counts_for != Some(step)).then_some(step),
                    _ => return Err("Only pickups can be collected."),
                }
            }
            Self::Step(step) => {
                let task =
                    &mut content.get_mut(step.quest).and_then(|quest| quest.steps.get_mut(step.step)).ok_or(GONE)?.task;
                *task = match (&*task, role) {
                    (Task::Reach(_), _) => Task::Reach(Place::Object(target)),
                    (_, Role::Start) => return Err("The player's start cannot be used."),
                    (Task::Interact { dialogue, .. }, Role::Character(character)) => {
                        Task::Interact { character, dialogue: *dialogue }
                    }
                    (_, Role::Character(character)) => Task::Interact { character, dialogue: None },
                    _ => Task::Use { object: target },
                };
            }
        }
        Ok(())
    }
}
