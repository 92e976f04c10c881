//! What the simulator reports. Every event can be told in a sentence with the designer's names.

use super::prelude::*;
use super::*;
use serde_json::json;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Event {
    TalkStarted(Id<Character>),
    Line {
        speaker: Option<String>,
        text: String,
        #[drive(skip)]
        source: Location,
    },
    Choices(Vec<OfferedChoice>),
    /// A branch of a dialogue or a quest went its first way, or the other.
    Branched(#[drive(skip)] Location, bool),
    /// A random pick went the way with this index.
    Picked(#[drive(skip)] Location, u32),
    TalkFinished(Id<Character>),
    TalkCancelled,
    QuestStarted(Id<Quest>),
    StepCompleted(StepRef),
    QuestCompleted(Id<Quest>),
    Collected {
        step: StepRef,
        count: u32,
        goal: u32,
    },
    CollectionReset(StepRef),
    ItemGained(ItemRef, u32),
    ItemLost(ItemRef, u32),
    /// The first of its kind in this save.
    FirstFound(ItemRef),
    Ate(Id<Food>),
    Harvested(Wild),
    Crafted(Id<Recipe>),
    /// An attack hit nothing.
    Missed,
    GroupGained(Id<TileGroup>),
    GroupPlaced(Id<TileGroup>, Point),
    GroupLifted(Id<TileGroup>),
    GroupEntered(Id<TileGroup>),
    WorldUnlocked(Id<World>),
    Travelled(Id<World>),
    WentThroughDoor,
    Slept,
    Cue(Id<Cue>),
    /// The designer set something by hand.
    Assumed(Assumption),
    MapOpened,
    MapClosed,
    VariableSet(Id<Variable>, Value),
    StatEmptied(Id<Stat>),
    GameOver,
    Signal(String),
    /// An input could not be carried out, for this reason.
    Refused(String),
    /// The content is at fault, for example with an endless loop.
    Fault {
        cause: String,
        #[drive(skip)]
        source: Location,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub struct OfferedChoice {
    pub id: Id<Choice>,
    pub text: String,
    pub enabled: bool,
}

impl Event {
    /// Whether a playthrough expects it. Words and walking are left out, so that mending a typo or moving a
    /// tree breaks no playthrough.
    pub fn is_milestone(&self) -> bool {
        use Event::*;
        matches!(
            self,
            QuestStarted(_)
                | StepCompleted(_)
                | QuestCompleted(_)
                | GroupGained(_)
                | GroupPlaced(..)
                | Travelled(_)
                | Ate(_)
                | Crafted(_)
                | GameOver
        )
    }

    /// Where in the content the event comes from.
    pub fn source(&self) -> Option<Location> {
        use Event::*;
        Some(match self {
            Line { source, .. } | Fault { source, .. } | Branched(source, _) | Picked(source, _) => *source,
            WorldUnlocked(world) | Travelled(world) => (*world).into(),
            Event::Cue(cue) => (*cue).into(),
            TalkStarted(character) => (*character).into(),
            QuestStarted(quest) | QuestCompleted(quest) => (*quest).into(),
            StepCompleted(step) | Collected { step, .. } | CollectionReset(step) => (*step).into(),
            ItemGained(item, _) | ItemLost(item, _) | FirstFound(item) => Handle::from(*item).into(),
            Harvested(wild) => Handle::from(*wild).into(),
            Crafted(recipe) => (*recipe).into(),
            Ate(food) => (*food).into(),
            GroupGained(group) | GroupPlaced(group, _) | GroupLifted(group) | GroupEntered(group) => (*group).into(),
            VariableSet(variable, _) => (*variable).into(),
            StatEmptied(stat) => (*stat).into(),
            WentThroughDoor | Slept | Assumed(_) | Choices(_) | TalkFinished(_) | TalkCancelled | MapOpened
            | MapClosed | Missed | GameOver | Signal(_) | Refused(_) => {
                return None;
            }
        })
    }

    pub fn words(&self, content: &Content) -> String {
        use Event::*;
        let name = self.source().map(|source| content.name_of(source.document)).unwrap_or_default();
        match self {
            TalkStarted(_) => format!("Talking to {name}"),
            Line { speaker: Some(speaker), text, .. } => format!("{speaker}: {text}"),
            Line { text, .. } => text.clone(),
            Choices(choices) => {
                format!(
                    "Choices: {}",
                    choices.iter().map(|choice| choice.text.as_str()).collect::<Vec<_>>().join(" / ")
                )
            }
            TalkFinished(_) => "The talk is finished".into(),
            Branched(_, yes) => {
                format!("{name}: the condition of a branch {}", if *yes { "holds" } else { "does not hold" })
            }
            Picked(_, way) => format!("{name}: chance picked way {}", way + 1),
            WorldUnlocked(_) => format!("New world: {name}"),
            Travelled(_) => format!("Travelled to {name}"),
            WentThroughDoor => "Went through a door".into(),
            Slept => "Slept".into(),
            Event::Cue(_) => format!("Cue: {name}"),
            Assumed(assumption) => format!("Assumed: {}", assumption.words(content)),
            TalkCancelled => "The player walked off".into(),
            QuestStarted(_) => format!("Quest started: {name}"),
            StepCompleted(step) => format!("Done: {}", step.label(content)),
            QuestCompleted(_) => format!("Quest completed: {name}"),
            Collected { count, goal, .. } => format!("{name}: {count} of {goal}"),
            CollectionReset(_) => format!("{name}: the collection starts over"),
            ItemGained(_, count) => format!("Got {count} × {name}"),
            ItemLost(_, count) => format!("Gave up {count} × {name}"),
            FirstFound(_) => format!("Found for the first time: {name}"),
            Ate(_) => format!("Ate {name}"),
            Harvested(Wild::Spot(_)) => format!("Foraged {name}"),
            Harvested(Wild::Prey(_)) => format!("Hunted {name}"),
            Crafted(_) => format!("Crafted {name}"),
            Missed => "The attack hit nothing".into(),
            GroupGained(_) => format!("New tile group: {name}"),
            GroupPlaced(_, at) => format!("Placed {name} at {}, {}", at.x, at.y),
            GroupLifted(_) => format!("Lifted {name}"),
            GroupEntered(_) => format!("Entered {name}"),
            MapOpened => "Opened the map".into(),
            MapClosed => "Closed the map".into(),
            VariableSet(_, value) => format!("{name} is now {value}"),
            StatEmptied(_) => format!("{name} has run out"),
            GameOver => "Game over".into(),
            Signal(text) => format!("Signal: {text}"),
            Refused(reason) => reason.clone(),
            Fault { cause, .. } => format!("{name}: {cause}"),
        }
    }

    /// The event for other programs, naming content by key: `{"event": "quest-completed", "quest": "lanterns"}`.
    pub fn to_json(&self, content: &Content) -> serde_json::Value {
        use Event::*;
        let (name, mut fields) = match self {
            TalkStarted(_) => ("talk", json!({})),
            Line { speaker, text, .. } => ("line", json!({"speaker": speaker, "text": text})),
            Choices(choices) => {
                let option = |choice: &OfferedChoice| json!({"text": choice.text, "enabled": choice.enabled});
                ("choices", json!({"options": choices.iter().map(option).collect::<Vec<_>>()}))
            }
            TalkFinished(_) => ("end", json!({})),
            Branched(_, yes) => ("branched", json!({"holds": yes})),
            Picked(_, way) => ("picked", json!({"way": way + 1})),
            WorldUnlocked(_) => ("world-unlocked", json!({})),
            Travelled(_) => ("travelled", json!({})),
            WentThroughDoor => ("door", json!({})),
            Slept => ("slept", json!({})),
            Event::Cue(cue) => ("signal", json!({"text": content.get(*cue).map(|cue| cue.key)})),
            Assumed(assumption) => ("assumed", json!({"text": assumption.words(content)})),
            TalkCancelled => ("cancelled", json!({})),
            QuestStarted(_) => ("quest-started", json!({})),
            StepCompleted(step) => ("step-completed", json!({"step": step.step})),
            QuestCompleted(_) => ("quest-completed", json!({})),
            Collected { step, count, goal } => ("collected", json!({"step": step.step, "count": count, "goal": goal})),
            CollectionReset(step) => ("collection-reset", json!({"step": step.step})),
            ItemGained(_, count) => ("item-gained", json!({"count": count})),
            ItemLost(_, count) => ("item-lost", json!({"count": count})),
            FirstFound(_) => ("first-found", json!({})),
            Ate(_) => ("ate", json!({})),
            Harvested(Wild::Spot(_)) => ("foraged", json!({})),
            Harvested(Wild::Prey(_)) => ("hunted", json!({})),
            Crafted(_) => ("crafted", json!({})),
            Missed => ("missed", json!({})),
            GroupGained(_) => ("group-gained", json!({})),
            GroupPlaced(_, at) => ("group-placed", json!({"at": at})),
            GroupLifted(_) => ("group-lifted", json!({})),
            GroupEntered(_) => ("group-entered", json!({})),
            MapOpened => ("map-opened", json!({})),
            MapClosed => ("map-closed", json!({})),
            VariableSet(_, Value::YesNo(value)) => ("variable-set", json!({"value": value})),
            VariableSet(_, Value::Number(value)) => ("variable-set", json!({"value": value})),
            VariableSet(_, Value::Text(value)) => ("variable-set", json!({"value": value})),
            StatEmptied(_) => ("stat-emptied", json!({})),
            GameOver => ("game-over", json!({})),
            Signal(text) => ("signal", json!({"text": text})),
            Refused(reason) => ("refused", json!({"reason": reason})),
            Fault { cause, .. } => ("fault", json!({"cause": cause})),
        };
        let mut event = serde_json::Map::new();
        event.insert("event".into(), name.into());
        if let Some(document) = self.source().and_then(|source| content.document(source.document)) {
            event.insert(document.body.kind().slug(), document.key.as_str().into());
        }
        event.extend(fields.as_object_mut().map(std::mem::take).unwrap_or_default());
        event.into()
    }
}
