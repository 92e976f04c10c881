//! What can change in a game, and which of it each condition reads and each effect writes.

use super::Sentence;
use crate::base::{Id, RawId};
use crate::content::*;
use crate::sim::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Quest(Id<Quest>),
    /// By an effect.
    Started(Id<Quest>),
    Owned(Id<TileGroup>),
    Unlocked(Id<World>),
    Carried(ItemRef),
    Variable(Id<Variable>),
    SpokenTo(Id<Character>),
    /// After giving a quest.
    Gone(Id<Character>),
    /// Its gifts that have been paid, and its choices that are spent.
    Said(Id<Dialogue>),
    Used(Id<Object>),
    /// Something that a step can count.
    Happens(std::mem::Discriminant<Happening>, Option<RawId>),
}

impl Fact {
    pub fn of(happening: &Happening) -> Self {
        let text = |text: &str| RawId(std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, text));
        let detail = if let Happening::Signal(signal) = happening {
            Some(text(signal))
        } else {
            happening.detail().map(|detail| detail.id)
        };
        Self::Happens(std::mem::discriminant(happening), detail)
    }

    pub fn can_be_assumed(self) -> bool {
        !matches!(self, Self::Gone(_) | Self::Said(_) | Self::Used(_) | Self::Happens(..))
    }

    /// What makes it true of a new game as it is of this one. `None` if it is so already.
    pub fn as_in(self, content: &Content, state: &State) -> Option<Assumption> {
        match self {
            Self::Quest(quest) => {
                state.quests.get(&quest)?.completed.then_some(Assumption::Quest(quest, QuestStatus::Completed))
            }
            Self::Started(quest) => state.quests.get(&quest).map(|_| Assumption::Quest(quest, QuestStatus::Active)),
            Self::Owned(group) => state.groups.contains(&group).then_some(Assumption::Owns(group)),
            Self::Unlocked(world) => state.worlds.contains(&world).then_some(Assumption::InWorld(world)),
            Self::Carried(item) => {
                Some(state.carried(item)).filter(|count| *count > 0).map(|count| Assumption::Carries(item, count))
            }
            Self::Variable(id) => {
                let value = state.value_of(content, &Expression::Variable(id))?;
                (value != content.get(id)?.start).then_some(Assumption::Variable(id, value))
            }
            Self::SpokenTo(character) => {
                state.holds(content, &Test::SpokenTo { character }.into()).then_some(Assumption::SpokenTo(character))
            }
            Self::Gone(_) | Self::Said(_) | Self::Used(_) | Self::Happens(..) => None,
        }
    }
}

/// How something depends on a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// It only waits for the fact, which stays true once it is.
    Waits,
    /// The same, but it then happens by itself.
    Triggered,
    /// It goes one way or another by the fact.
    Senses,
    /// The same, and even if the fact only changes later.
    Entangled,
}

/// What some content reads and writes.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    pub reads: Vec<(Fact, Reading)>,
    /// With the place of the effect, or of whatever else does it.
    pub writes: Vec<(Fact, Location)>,
    /// Why it cannot be analysed.
    pub doubt: Option<Sentence>,
}

/// Knows the variables that effects only ever set to one value.
pub struct Reader<'a> {
    pub content: &'a Content,
    pub flags: rustc_hash::FxHashMap<Id<Variable>, Option<&'a Value>>,
}

impl Reader<'_> {
    pub fn expression(&self, expression: &Expression, at: Location, into: &mut Footprint) {
        match expression {
            Expression::Value(_) => {}
            Expression::Variable(variable) => into.reads.push((Fact::Variable(*variable), Reading::Senses)),
            Expression::Carried(item) => into.reads.push((Fact::Carried(*item), Reading::Senses)),
            Expression::Stat(stat) => {
                let names = [at, (*stat).into()].map(|place| Sentence::name(self.content, place));
                into.doubt = Some(Sentence::of("{} depends on {}, and stats cannot be analysed.", names));
            }
            Expression::Sum(left, _, right) => {
                [left, right].into_iter().for_each(|side| self.expression(side, at, into))
            }
        }
    }

    /// `lasting` is how it reads those clauses that stay true once they are.
    pub fn condition(&self, condition: &Condition, lasting: Reading, at: Location, into: &mut Footprint) {
        for clause in &condition.clauses {
            let lasting = if clause.not { Reading::Senses } else { lasting };
            match &clause.test {
                Test::Quest { quest, status: QuestStatus::Completed } => {
                    into.reads.push((Fact::Quest(*quest), lasting))
                }
                Test::Quest { quest, status: QuestStatus::Active } => {
                    into.reads.push((Fact::Quest(*quest), Reading::Senses))
                }
                Test::Quest { quest, .. } => {
                    let read = (Fact::Quest(*quest), Reading::Entangled);
                    if let Some(quest) = self.content.get(*quest).filter(|_| !into.reads.contains(&read)) {
                        into.reads.push(read);
                        self.condition(&quest.requires, Reading::Senses, at, into);
                    }
                }
                Test::Carries { item, .. } => into.reads.push((Fact::Carried(*item), Reading::Senses)),
                Test::Group { group, status: GroupStatus::Owned } => into.reads.push((Fact::Owned(*group), lasting)),
                Test::Group { group, status: GroupStatus::Placed } => {
                    let names = [at, (*group).into()].map(|place| Sentence::name(self.content, place));
                    into.doubt = Some(Sentence::of(
                        "{} asks whether {} is placed, and the layout of the moment cannot be analysed.",
                        names,
                    ));
                }
                Test::SpokenTo { character } => into.reads.push((Fact::SpokenTo(*character), lasting)),
                Test::Variable { variable, comparison, value } => {
                    let is_set = |wanted: &Value| self.flags.get(variable) == Some(&Some(wanted));
                    let is_flag =
                        matches!((comparison, value), (Comparison::Equal, Expression::Value(wanted)) if is_set(wanted));
                    into.reads.push((Fact::Variable(*variable), if is_flag { lasting } else { Reading::Senses }));
                    self.expression(value, at, into);
                }
                Test::Stat { stat, .. } => self.expression(&Expression::Stat(*stat), at, into),
            }
        }
    }

    pub fn happens(happening: Happening, at: Location) -> [(Fact, Location); 2] {
        [(Fact::of(&happening), at), (Fact::Happens(std::mem::discriminant(&happening), None), at)]
    }

    pub fn gain(item: ItemRef, at: Location) -> impl Iterator<Item = (Fact, Location)> {
        Self::happens(Happening::Gained(Some(item)), at).into_iter().chain([(Fact::Carried(item), at)])
    }

    pub fn effect(&self, effect: &Effect, at: Location) -> Footprint {
        let mut footprint = Footprint::default();
        match effect {
            Effect::StartQuest { quest } => footprint.writes.push((Fact::Started(*quest), at)),
            Effect::GiveGroup { group } => footprint.writes.push((Fact::Owned(*group), at)),
            Effect::GiveItem { item, .. } => footprint.writes.extend(Self::gain(*item, at)),
            Effect::TakeItem { item, .. } => footprint.writes.push((Fact::Carried(*item), at)),
            Effect::Set { variable, value } | Effect::Add { variable, amount: value } => {
                footprint.writes.push((Fact::Variable(*variable), at));
                self.expression(value, at, &mut footprint);
            }
            Effect::UnlockWorld { world } | Effect::Travel { world } => {
                let groups = self.content.get(*world).into_iter().flat_map(|world| world.data.groups());
                footprint.writes.extend(groups.map(Fact::Owned).chain([Fact::Unlocked(*world)]).map(|fact| (fact, at)));
            }
            Effect::Signal { text } => footprint.writes.extend(Self::happens(Happening::Signal(text.clone()), at)),
            Effect::ChangeStat { .. } | Effect::Cue { .. } => {}
        }
        footprint
    }
}
