//! Everything that changes during play. Serialized, it is a save game.

use super::{Death, Guise, Progress, Scene, Talk, living::Taken, routes::Route, stats::Digesting};
use crate::base::{Fixed, Id, Point, Position};
use crate::content::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State {
    pub seed: u32,
    pub tick: u64,
    pub mode: Mode,
    pub world: Id<World>,
    pub layout: Vec<Placement>,
    /// The worlds that have been unlocked, in that order, and the layouts of those that the player is not in.
    pub worlds: Vec<Id<World>>,
    pub elsewhere: BTreeMap<Id<World>, Vec<Placement>>,
    /// Where an effect is taking the player, once the talk is over.
    pub(super) bound_for: Option<Id<World>>,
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
    /// What foods have added to each maximum, have given beyond it, and are still giving.
    pub(super) raised: BTreeMap<Id<Stat>, Fixed>,
    pub(super) wasted: BTreeMap<Id<Stat>, i64>,
    pub(super) digesting: Vec<Digesting>,
    pub death: Option<Death>,
    /// The items whose first find has been celebrated.
    pub(super) found: BTreeSet<ItemRef>,
    pub(super) taken: BTreeMap<ObjectKey, Taken>,
    /// Objects that have paid. Pickups of a collection can come back; the others cannot.
    pub(super) used: BTreeSet<ObjectKey>,
    pub(super) spoken_to: BTreeSet<Id<Character>>,
    pub(super) openings_heard: BTreeSet<(Id<Character>, Guise)>,
    /// Givers who left after giving their quest.
    pub(super) gone: BTreeSet<(Id<Character>, Guise)>,
    pub(super) chosen: BTreeSet<Id<Choice>>,
    /// The nodes and gifts that have paid.
    pub(super) paid: BTreeSet<crate::base::RawId>,
    /// How often each random pick has been made.
    pub(super) rolls: BTreeMap<Id<Node>, u64>,
    /// The branches of quests whose way has been assumed.
    pub(super) forced: BTreeMap<Id<Step>, bool>,
    /// How the next random picks and drops are assumed to fall.
    pub(super) luck: VecDeque<u32>,
    /// Whether a step has come true and waits for the next tick.
    pub(super) is_unsettled: bool,
    pub(super) route: Option<Route>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Exploring,
    Talking(Box<Talk>),
    /// The inventory, during which time stands still.
    Bag,
    /// The map screen, during which time stands still. It remembers the layout that it opened with.
    Map(Vec<Placement>),
    GameOver,
}

/// One object in one cell of one group. It stays the same wherever the group is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectKey {
    pub group: Option<Id<TileGroup>>,
    pub offset: Point,
    pub object: Id<Object>,
}

impl State {
    /// A new game.
    pub fn new(content: &Content) -> Self {
        Self::seeded(content, 0)
    }

    /// A new game whose random picks follow from a seed.
    pub fn seeded(content: &Content, seed: u32) -> Self {
        let mut state = Self { seed, world: content.game().first_world, facing: Point::new(0, 1), ..Self::default() };
        state.layout = content.get(state.world).map(|world| state.take_up(world)).unwrap_or_default();
        state.position = Scene::new(content, &state).start();
        state
    }

    pub fn is_on_a_walk(&self) -> bool {
        self.route.is_some()
    }

    /// Whether ticks would carry on something that an input began.
    pub fn is_busy(&self) -> bool {
        (self.is_on_a_walk() || self.is_unsettled) && self.is_time_running()
    }

    pub fn is_time_running(&self) -> bool {
        matches!(self.mode, Mode::Exploring | Mode::Talking(_))
    }

    /// In any world.
    pub fn is_placed(&self, group: Id<TileGroup>) -> bool {
        self.layout.iter().chain(self.elsewhere.values().flatten()).any(|placement| placement.group == group)
    }

    /// The groups in the player's hand.
    pub fn cards(&self) -> impl Iterator<Item = Id<TileGroup>> {
        self.groups.iter().copied().filter(|group| !self.is_placed(*group))
    }

    pub fn carried(&self, item: ItemRef) -> u32 {
        self.bag.iter().find(|(held, _)| *held == item).map_or(0, |(_, count)| *count)
    }

    /// Whether a pickup has been taken, or a usable thing has paid.
    pub fn has_used(&self, key: ObjectKey) -> bool {
        self.used.contains(&key)
    }

    /// Drops the time, and all else that makes no difference to what can happen next for a player who may wait and
    /// be lucky. Of the things with an id, it keeps those that `matter`.
    pub fn forget(&mut self, content: &Content, matters: impl Fn(crate::base::RawId) -> bool) {
        (self.tick, self.facing, self.walking) = (0, Point::ZERO, false);
        (self.found, self.rolls, self.luck) = Default::default();
        self.bag.retain(|(item, _)| matters(Handle::from(*item).id));
        self.bag.sort_unstable();
        self.groups.retain(|group| matters(group.raw()));
        self.groups.sort_unstable();
        self.worlds.sort_unstable();
        self.variables.retain(|id, value| content.get(*id).is_some_and(|variable| variable.start != *value));
        self.taken.retain(|key, _| matters(key.object.raw()));
        self.taken.values_mut().for_each(|taken| *taken = Taken::default());
        self.used.retain(|key| matters(key.object.raw()));
        self.spoken_to.retain(|character| matters(character.raw()));
        self.openings_heard.retain(|(character, _)| matters(character.raw()));
        self.chosen.retain(|choice| matters(choice.raw()));
        self.paid.retain(|id| matters(*id));
        for progress in self.quests.values_mut() {
            if progress.completed {
                *progress = Progress { completed: true, ..Progress::default() };
            }
            progress.gathered.retain(|step, _| !progress.done.contains(step));
            progress.counts.retain(|step, _| !progress.done.contains(step));
        }
    }

    pub fn talk(&self) -> Option<&Talk> {
        if let Mode::Talking(talk) = &self.mode { Some(talk) } else { None }
    }
}
