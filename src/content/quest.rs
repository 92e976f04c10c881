//! A quest is a graph of steps. It is completed when no required step is left, and then pays its rewards.

use super::prelude::*;
use super::*;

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
    /// Whether finishing one of the first steps drops the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_one: bool,
    /// Whether the giver goes away once the quest is taken and the talk is over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub giver_leaves: bool,
    /// The player is meant to finish either this or one of these. It tells the prover so, and locks nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exclusive_with: Vec<Id<Quest>>,
    pub steps: Table<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rewards: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
}

impl Quest {
    /// Each of its dialogues, with who says it.
    pub fn talks(&self) -> impl Iterator<Item = (Id<Character>, Id<Dialogue>)> {
        let of_step = |(_, step): (_, &Step)| {
            if let Task::Interact { character, dialogue } = step.task { Some((character, dialogue?)) } else { None }
        };
        self.giver.zip(self.offer).into_iter().chain(self.steps.iter().filter_map(of_step))
    }

    /// The steps that can be reached, in the order that the designer wired them.
    pub fn steps_in_order(&self) -> Vec<(Id<Step>, &Step)> {
        let mut seen = rustc_hash::FxHashSet::with_capacity_and_hasher(self.steps.len(), Default::default());
        let mut fresh = |id: Id<Step>| Some((id, self.steps.get(id).filter(|_| seen.insert(id))?));
        let (mut steps, mut index) = (Vec::with_capacity(self.steps.len()), 0);
        steps.extend(self.first.iter().copied().filter_map(&mut fresh));
        while let Some((_, step)) = steps.get(index).copied() {
            steps.extend(step.followers().filter_map(&mut fresh));
            index += 1;
        }
        steps
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// What the quest log says. When empty, it is made from the task.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    pub task: Task,
    /// Each goes live once all the steps that lead to it are done or dropped.
    pub next: Vec<Id<Step>>,
    /// Whether finishing one of the next steps drops the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_one: bool,
    /// Neither required steps nor the quest's end wait for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Shown at its target while it is live.
    #[serde(default, skip_serializing_if = "is_default")]
    pub visual: Option<TileRef>,
    /// Run when it is done.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

impl Entity for Step {
    const NOUN: &'static str = "step";
}

impl Step {
    pub fn new(task: Task) -> Self {
        Self {
            text: String::new(),
            task,
            next: Vec::new(),
            any_one: false,
            optional: false,
            visual: None,
            effects: Vec::new(),
        }
    }

    /// The steps that it leads to when its condition fails, if it is a branch.
    pub fn otherwise(&self) -> &[Id<Step>] {
        if let Task::Branch { otherwise, .. } = &self.task { otherwise } else { &[] }
    }

    pub fn followers(&self) -> impl Iterator<Item = Id<Step>> {
        self.next.iter().chain(self.otherwise()).copied()
    }

    pub fn summary(&self, content: &Content) -> String {
        match &self.task {
            _ if !self.text.is_empty() => text::with_names(content, &self.text),
            Task::Interact { character, .. } => format!("Talk to {}", content.name_of(*character)),
            Task::CollectAll { .. } => "Collect them all".into(),
            Task::Use { object } => format!("Use {}", content.label_of(*object)),
            Task::Reach(Place::Group(group)) => format!("Go to {}", content.name_of(*group)),
            Task::Reach(Place::Object(object)) => format!("Go to {}", content.label_of(*object)),
            Task::Count { happening, .. } => happening.words(content),
            Task::Meet(condition) => format!("See that {}", condition.words(content)),
            Task::Branch { when, .. } => format!("If {}", when.words(content)),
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
    Interact {
        character: Id<Character>,
        dialogue: Option<Id<Dialogue>>,
    },
    /// Done by gathering the pickups that count for the step: `goal` of them, or all that were authored.
    CollectAll {
        #[serde(default, skip_serializing_if = "is_default")]
        goal: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        map_rule: MapRule,
        /// Whether the pickups are still seen after they have been counted.
        #[serde(default, skip_serializing_if = "is_default")]
        stay_visible: bool,
    },
    /// Interacting with something that does not talk: done by the press.
    Use {
        object: Id<Object>,
    },
    Reach(Place),
    /// Done once this has happened so many times while the step was live.
    Count {
        happening: Happening,
        times: u32,
    },
    /// Done as soon as this holds.
    Meet(Condition),
    /// Leads at once to the step's next ones if the condition holds, and otherwise to these.
    Branch {
        when: Condition,
        otherwise: Vec<Id<Step>>,
    },
}

impl Task {
    pub const COLLECT: Self = Self::CollectAll { goal: None, map_rule: MapRule::ResetOnChange, stay_visible: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Place {
    Group(Id<TileGroup>),
    /// Inside its shape, or beside it if it has none.
    Object(Id<Object>),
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
