//! The whole game at a glance: which quest opens which, and which tile groups and worlds each gives and needs.

use super::Survey;
use crate::base::Id;
use crate::content::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// One quest starts another, or must come before it.
    Opens,
    Gives,
    /// A quest takes place on a tile group or in a world, or is locked without it.
    IsNeededBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tie {
    pub from: Handle,
    pub relation: Relation,
    pub to: Handle,
}

impl Survey {
    pub fn ties(&self) -> BTreeSet<Tie> {
        let (content, mut ties) = (&self.content, BTreeSet::new());
        let mut tie = |from: Handle, relation, to: Handle| {
            if from != to && [from, to].iter().all(|end| content.document(*end).is_some()) {
                ties.insert(Tie { from, relation, to });
            }
        };
        let grounds = grounds(content);
        let ground_of = |level: Id<Level>| grounds.get(&level).copied();
        let mut standing: FxHashMap<Id<Character>, BTreeSet<Option<Handle>>> = FxHashMap::default();
        for (level, object) in
            content.all::<Level>().flat_map(|level| level.data.objects().map(move |(_, object)| (level.id, object)))
        {
            if let Role::Character(character) = object.role {
                standing.entry(character).or_default().insert(ground_of(level));
            }
            if let Some((step, ground)) = object.pickup().and_then(|pickup| pickup.counts_for).zip(ground_of(level)) {
                tie(ground, Relation::IsNeededBy, step.quest.into());
            }
        }
        // The last version is the one that the story starts with. Without versions, any of several places will do.
        let home_of = |character: Id<Character>| match content.get(character)?.versions.last() {
            Some(version) => ground_of(content.level_of(version.place)?.id),
            None => standing.get(&character).filter(|places| places.len() == 1).and_then(|places| *places.first()?),
        };
        for quest in content.all::<Quest>() {
            let own = Handle::from(quest.id);
            for clause in quest.requires.clauses.iter().filter(|clause| !clause.not) {
                match clause.test {
                    Test::Quest { quest, .. } => tie(quest.into(), Relation::Opens, own),
                    Test::Group { group, .. } => tie(group.into(), Relation::IsNeededBy, own),
                    _ => {}
                }
            }
            let needed = |(_, step): (_, &Step)| match step.task {
                Task::Interact { character, .. } => home_of(character),
                Task::Use { object } | Task::Reach(Place::Object(object)) => ground_of(content.level_of(object)?.id),
                Task::Reach(Place::Group(group)) => Some(group.into()),
                _ => None,
            };
            quest
                .steps
                .iter()
                .filter_map(needed)
                .chain(quest.giver.and_then(home_of))
                .for_each(|ground| tie(ground, Relation::IsNeededBy, own));
            let documents = quest.talks().map(|(_, dialogue)| dialogue.into()).chain([own]);
            let written = documents
                .filter_map(|document| self.summaries.get(&document))
                .flat_map(|summary| &summary.effects)
                .map(|(_, effect)| effect);
            let gifts = |(talker, dialogue): (Id<Character>, Id<Dialogue>)| {
                content
                    .get(talker)
                    .into_iter()
                    .flat_map(|talker| &talker.data.gifts)
                    .filter(move |gift| gift.dialogue == dialogue)
            };
            for effect in written.chain(quest.talks().flat_map(gifts).flat_map(|gift| &gift.gives)) {
                match *effect {
                    Effect::StartQuest { quest } => tie(own, Relation::Opens, quest.into()),
                    Effect::GiveGroup { group } => tie(own, Relation::Gives, group.into()),
                    Effect::UnlockWorld { world } | Effect::Travel { world } if world != content.game().first_world => {
                        tie(own, Relation::Gives, world.into())
                    }
                    _ => {}
                }
            }
        }
        for world in content.all::<World>().filter(|world| world.id != content.game().first_world) {
            world.groups().for_each(|group| tie(world.id.into(), Relation::Gives, group.into()));
        }
        ties
    }
}

/// The tile group, or the later world, that must be had to get to each level.
fn grounds(content: &Content) -> FxHashMap<Id<Level>, Handle> {
    let groups =
        content.in_key_order(Kind::TileGroup).into_iter().rev().filter_map(|document| document.view::<TileGroup>());
    let mut grounds: FxHashMap<_, _> =
        groups.flat_map(|group| group.data.cells.iter().map(move |cell| (cell.level, group.id.into()))).collect();
    for world in content.all::<World>() {
        grounds.extend(world.home.iter().map(|cell| (cell.level, world.id.into())));
    }
    grounds.retain(|_, ground| *ground != Handle::from(content.game().first_world));
    grounds
}
