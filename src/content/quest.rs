//! A quest is a graph of steps. It is completed when no step is left live, and then pays its rewards.

use super::prelude::*;
use super::{Character, Condition, Content, Dialogue, Effect, Layout, Location};

super::options! {
    QuestStatus {
        Completed = "completed",
        Active = "active",
        Available = "available",
        Locked = "locked",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Quest {
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// Without one, only an effect starts the quest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub giver: Option<Id<Character>>,
    /// Finishing it starts the quest, unless it starts the quest with an effect, which lets the player decline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offer: Option<Id<Dialogue>>,
    /// Until this holds, the quest is locked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: Condition,
    /// The steps that are live at the start.
    pub first: Vec<Id<Step>>,
    pub steps: Table<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rewards: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
}

impl Quest {
    /// The steps that can be reached, in the order that the designer wired them.
    pub fn steps_in_order(&self) -> Vec<(Id<Step>, &Step)> {
        let next = |id: &Option<Id<Step>>| {
            let following = id.map_or(Some(&self.first), |id| self.steps.get(id).map(|step| &step.next));
            following.into_iter().flatten().map(|id| Some(*id))
        };
        pathfinding::prelude::bfs_reach(None, next).flatten().filter_map(|id| Some((id, self.steps.get(id)?))).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// What the quest log says. When empty, it is made from the task.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    pub task: Task,
    /// Each goes live once all the steps that lead to it are done.
    pub next: Vec<Id<Step>>,
}

impl Entity for Step {
    const NOUN: &'static str = "step";
}

impl Step {
    pub fn new(task: Task) -> Self {
        Self { text: String::new(), task, next: Vec::new() }
    }

    pub fn summary(&self, content: &Content) -> String {
        match &self.task {
            _ if !self.text.is_empty() => self.text.clone(),
            Task::Interact { character, .. } => format!("Talk to {}", content.name_of(*character)),
            Task::CollectAll { .. } => "Collect them all".into(),
        }
    }
}

super::options! {
    /// What using the map screen does to an unfinished collection.
    MapRule {
        ResetOnChange = "Starts over if the layout changes",
        ResetOnVisit = "Starts over on any visit",
        NeverReset = "Keeps its count",
        LockMap = "Locks the map",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Task {
    /// Done by finishing the dialogue, or by the press if there is none.
    Interact { character: Id<Character>, dialogue: Option<Id<Dialogue>> },
    /// Done by gathering the pickups that count for the step: `goal` of them, or all that were authored.
    CollectAll {
        #[serde(default, skip_serializing_if = "is_default")]
        goal: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        map_rule: MapRule,
    },
}

/// One step of one quest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut,
)]
#[serde(deny_unknown_fields)]
pub struct StepRef {
    pub quest: Id<Quest>,
    pub step: Id<Step>,
}

impl StepRef {
    pub fn get(self, content: &Content) -> Option<&Step> {
        content.get(self.quest)?.data.steps.get(self.step)
    }

    /// "Lanterns: Collect them all".
    pub fn label(self, content: &Content) -> String {
        let step = self.get(content).map_or("(deleted step)".into(), |step| step.summary(content));
        format!("{}: {step}", content.name_of(self.quest))
    }

    /// How many pickups count for the step in the whole project. A level shown twice holds them twice.
    pub fn authored_pickups(self, content: &Content) -> usize {
        let counts = |object: &super::Object| object.pickup().is_some_and(|pickup| pickup.counts_for == Some(self));
        let in_level =
            |level: super::View<'_, super::Level>| match level.objects().filter(|(_, object)| counts(object)).count() {
                0 => 0,
                count => count * content.times_shown(level.id).max(1),
            };
        content.all().map(in_level).sum()
    }
}

impl From<StepRef> for Location {
    fn from(step: StepRef) -> Self {
        Self::part(step.quest, step.step)
    }
}
