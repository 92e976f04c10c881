//! Everything that changes during play. Serialized, it is a save game.

use super::{Purpose, Scene};
use crate::base::{Id, Point, Position};
use crate::content::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub tick: u64,
    pub mode: Mode,
    pub world: Id<World>,
    pub layout: Vec<Placement>,
    /// Every group that the player has, placed or not, in the order earned.
    pub groups: Vec<Id<TileGroup>>,
    /// In tiles of the world.
    pub position: Position,
    pub facing: Point,
    /// Whether the last tick moved the player.
    pub walking: bool,
    /// In the order first found.
    pub bag: Vec<(ItemRef, u32)>,
    pub quests: BTreeMap<Id<Quest>, Progress>,
    /// Variables and stats are absent until they change, so those added during play work at once.
    pub(super) variables: BTreeMap<Id<Variable>, Value>,
    pub(super) stats: BTreeMap<Id<Stat>, i64>,
    /// Pickups that have paid. Those of a collection can come back; the others cannot.
    pub(super) picked_up: BTreeSet<ObjectKey>,
    pub(super) spoken_to: BTreeSet<Id<Character>>,
    pub(super) openings_heard: BTreeSet<Id<Character>>,
    pub(super) chosen: BTreeSet<Id<Choice>>,
    pub(super) paid: BTreeSet<Id<Node>>,
    pub(super) route: Option<Route>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Exploring,
    Talking(Talk),
    /// The map screen, during which time stands still. It remembers the layout that it opened with.
    Map(Vec<Placement>),
    GameOver,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Talk {
    pub talker: Id<Character>,
    pub talker_at: Position,
    pub purpose: Purpose,
    pub dialogue: Id<Dialogue>,
    pub node: Id<Node>,
    /// Which of the node's lines is showing.
    pub line: usize,
}

/// A quest that has been started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub completed: bool,
    pub done: BTreeSet<Id<Step>>,
    pub gathered: BTreeMap<Id<Step>, BTreeSet<ObjectKey>>,
}

/// One object in one cell of one group. It stays the same wherever the group is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectKey {
    pub group: Option<Id<TileGroup>>,
    pub offset: Point,
    pub object: Id<Object>,
}

/// A walk that an intent began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Route {
    pub tiles: VecDeque<Point>,
    pub then_use: Option<ObjectKey>,
}

impl State {
    /// A new game.
    pub fn new(content: &Content) -> Self {
        let mut state = Self { world: content.game().first_world, facing: Point::new(0, 1), ..Self::default() };
        if let Some(world) = content.get(state.world) {
            state.layout.clone_from(&world.placed);
            for group in world.placed.iter().map(|placement| &placement.group).chain(&world.cards) {
                if !state.groups.contains(group) {
                    state.groups.push(*group);
                }
            }
        }
        state.position = Scene::new(content, &state).start();
        state
    }

    pub fn is_on_a_walk(&self) -> bool {
        self.route.is_some()
    }

    pub fn is_placed(&self, group: Id<TileGroup>) -> bool {
        self.layout.iter().any(|placement| placement.group == group)
    }

    /// The groups in the player's hand.
    pub fn cards(&self) -> impl Iterator<Item = Id<TileGroup>> {
        self.groups.iter().copied().filter(|group| !self.is_placed(*group))
    }

    pub fn carried(&self, item: ItemRef) -> u32 {
        self.bag.iter().find(|(held, _)| *held == item).map_or(0, |(_, count)| *count)
    }

    pub fn talk(&self) -> Option<&Talk> {
        if let Mode::Talking(talk) = &self.mode { Some(talk) } else { None }
    }
}
