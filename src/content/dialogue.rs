//! A dialogue is a graph. An output that leads nowhere ends it.

use super::prelude::*;
use super::*;

/// Where an output leads.
pub type Link = Option<Id<Node>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Dialogue {
    pub start: Link,
    pub nodes: Table<Node>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
}

/// A plain chat: one node, waiting for its first line.
impl Default for Dialogue {
    fn default() -> Self {
        let mut dialogue = Self { start: None, nodes: Table::default(), layout: Layout::default() };
        let first = dialogue.nodes.add(Node::Say { lines: vec![Line::new(Speaker::Talker, "")], next: None });
        dialogue.start = Some(first);
        dialogue.layout.set(first.raw(), Point::new(180, 0));
        dialogue
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Node {
    Say {
        lines: Vec<Line>,
        next: Link,
    },
    /// With no choice open to the player, the dialogue ends.
    Choose {
        choices: Vec<Choice>,
    },
    Branch {
        when: Condition,
        yes: Link,
        no: Link,
    },
    Do {
        effects: Vec<Effect>,
        /// Whether gifts and costs happen each time that the node is passed, as in a shop. Otherwise only once.
        #[serde(default, skip_serializing_if = "is_default")]
        pays_again: bool,
        next: Link,
    },
    /// Goes one of several ways, by chance.
    Pick {
        ways: Vec<Way>,
    },
    /// Goes on in another dialogue, and does not come back.
    Jump {
        to: Id<Dialogue>,
    },
    /// Says another dialogue, then goes on.
    Call {
        dialogue: Id<Dialogue>,
        next: Link,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Way {
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Weight,
    pub next: Link,
}

impl Entity for Node {
    const NOUN: &'static str = "node";
}

impl Content {
    pub fn node_at(&self, at: super::Location) -> Option<&Node> {
        self.get(at.document.typed::<Dialogue>()?)?.data.nodes.get(Id::from_raw(at.part?))
    }

    /// A dialogue, and every other that it can jump to or call.
    pub fn dialogues_from(&self, first: Id<Dialogue>) -> impl Iterator<Item = View<'_, Dialogue>> {
        let others = |id: &Id<Dialogue>| {
            self.get(*id)
                .into_iter()
                .flat_map(|dialogue| dialogue.data.nodes.iter())
                .filter_map(|(_, node)| node.other_dialogue())
        };
        pathfinding::prelude::bfs_reach(first, others).filter_map(|id| self.get(id))
    }
}

impl Node {
    pub fn other_dialogue(&self) -> Option<Id<Dialogue>> {
        match self {
            Self::Jump { to: dialogue } | Self::Call { dialogue, .. } => Some(*dialogue),
            _ => None,
        }
    }

    pub fn lines(&self) -> &[Line] {
        if let Self::Say { lines, .. } = self { lines } else { &[] }
    }

    pub fn choices(&self) -> &[Choice] {
        if let Self::Choose { choices } = self { choices } else { &[] }
    }

    pub fn effects(&self) -> &[Effect] {
        if let Self::Do { effects, .. } = self { effects } else { &[] }
    }

    /// What the player reads in it.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines()
            .iter()
            .map(|line| line.text.as_str())
            .chain(self.choices().iter().map(|choice| choice.text.as_str()))
    }

    pub fn links(&self) -> Vec<Link> {
        match self {
            Self::Say { next, .. } | Self::Do { next, .. } | Self::Call { next, .. } => vec![*next],
            Self::Pick { ways } => ways.iter().map(|way| way.next).collect(),
            Self::Jump { .. } => Vec::new(),
            Self::Choose { choices } => choices.iter().map(|choice| choice.next).collect(),
            Self::Branch { yes, no, .. } => vec![*yes, *no],
        }
    }

    pub fn links_mut(&mut self) -> Vec<&mut Link> {
        match self {
            Self::Say { next, .. } | Self::Do { next, .. } | Self::Call { next, .. } => vec![next],
            Self::Pick { ways } => ways.iter_mut().map(|way| &mut way.next).collect(),
            Self::Jump { .. } => Vec::new(),
            Self::Choose { choices } => choices.iter_mut().map(|choice| &mut choice.next).collect(),
            Self::Branch { yes, no, .. } => vec![yes, no],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Speaker {
    /// Whoever the player is talking to.
    #[default]
    Talker,
    Player,
    Narrator,
    Character(Id<Character>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub id: OwnId<Line>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub speaker: Speaker,
    /// Shown instead of the speaker's usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub portrait: Option<TileRef>,
    pub text: String,
}

impl Entity for Line {
    const NOUN: &'static str = "line";
}

impl Line {
    pub fn new(speaker: Speaker, text: &str) -> Self {
        Self { id: OwnId::random(), speaker, portrait: None, text: text.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub id: OwnId<Choice>,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Condition,
    /// While its condition fails, it is shown disabled instead of hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub show_disabled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    pub next: Link,
}

impl Entity for Choice {
    const NOUN: &'static str = "choice";
}

impl Choice {
    pub fn new(text: &str) -> Self {
        Self {
            id: OwnId::random(),
            text: text.into(),
            when: Condition::default(),
            show_disabled: false,
            once: false,
            next: None,
        }
    }
}
