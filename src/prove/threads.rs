//! A game taken apart into threads: each quest, each character's small talk, and each object, food and recipe.
//! Only those that can make a difference to a quest are kept.

use super::facts::{Fact, Footprint};
use super::ground::{Ground, Need};
use super::precedence::Precedence;
use super::regions::{Goal, Stance};
use super::spinning::Spinner;
use crate::base::Id;
use crate::content::*;
use derive_visitor::Drive;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Quest(Id<Quest>),
    Chat(Id<Character>),
    Object(Id<Object>),
    Food(Id<Food>),
    Recipe(Id<Recipe>),
}

impl Subject {
    pub fn quest(self) -> Option<Id<Quest>> {
        if let Self::Quest(quest) = self { Some(quest) } else { None }
    }
}

/// A step that is done by going somewhere, or on the map screen.
#[derive(Clone, Debug)]
pub struct Chore {
    pub step: StepRef,
    pub need: Need,
}

#[derive(Clone, Debug)]
pub struct Collection {
    pub step: StepRef,
    pub need: Need,
    pub rule: MapRule,
}

/// Reads that count only if one of some facts does.
struct Rider {
    footprint: Footprint,
    /// The dialogues that then have to be played.
    dialogues: Vec<Id<Dialogue>>,
}

pub struct Thread {
    pub subject: Subject,
    pub footprint: Footprint,
    /// Who it talks with, and whether that talk might stand in the way of others for good.
    pub talkers: Vec<(Id<Character>, bool)>,
    /// The dialogues in which it matters what is said. Any other is as good as over once it begins.
    pub dialogues: Vec<Id<Dialogue>>,
    pub needs: Vec<Need>,
    pub chores: Vec<Chore>,
    pub collections: Vec<Collection>,
    /// Whether it changes nothing that matters, and is only there to be heard.
    pub is_idle: bool,
    riders: Vec<Rider>,
}

pub struct Threads {
    /// The quests come first, by key.
    pub all: Vec<Thread>,
    pub precedence: Precedence,
    /// The characters who move, and can always be got to.
    pub steady: FxHashSet<Id<Character>>,
    writers: Writers,
    pub places: FxHashMap<Id<Character>, Vec<Id<Object>>>,
}

/// The indices of the threads that write each fact.
pub type Writers = FxHashMap<Fact, Vec<usize>>;

fn writers_among(threads: &[Thread]) -> Writers {
    let mut writers = Writers::default();
    for (index, thread) in threads.iter().enumerate() {
        for (fact, _) in &thread.footprint.writes {
            let known = writers.entry(*fact).or_default();
            known.extend((known.last() != Some(&index)).then_some(index));
        }
    }
    writers
}

/// Every effect in the project.
pub fn effects_in(content: &Content) -> Vec<Effect> {
    let mut effects = Vec::new();
    for document in
        content.documents().filter(|document| !matches!(document.body, Body::Tileset(_) | Body::Playthrough(_)))
    {
        match &document.body {
            Body::Dialogue(dialogue) => {
                effects.extend(dialogue.nodes.iter().flat_map(|(_, node)| node.effects()).cloned())
            }
            body => body.drive(&mut derive_visitor::visitor_enter_fn(|effect: &Effect| effects.push(effect.clone()))),
        }
    }
    effects
}

impl Thread {
    pub fn new(subject: Subject) -> Self {
        let (footprint, talkers, dialogues, needs, chores, collections, riders) = Default::default();
        Self { subject, footprint, talkers, dialogues, needs, chores, collections, riders, is_idle: false }
    }

    pub fn ride(&mut self, footprint: Footprint, dialogues: Vec<Id<Dialogue>>, is_certain: bool) {
        self.footprint.writes.extend(&footprint.writes);
        let rider = Rider { footprint, dialogues };
        if is_certain { self.take_on(rider) } else { self.riders.push(rider) }
    }

    fn take_on(&mut self, rider: Rider) {
        self.footprint.reads.extend(rider.footprint.reads);
        self.footprint.doubt = self.footprint.doubt.take().or(rider.footprint.doubt);
        self.dialogues.extend(rider.dialogues);
    }
}

impl Threads {
    pub fn new<'a>(ground: &'a Ground<'a>, effects: &'a [Effect], hears_all: bool) -> Self {
        let content = ground.map.atlas.content;
        let spinner = Spinner::new(ground, effects, hears_all);
        let mut all = spinner.threads();
        let precedence = Precedence::new(content, &writers_among(&all), &all);
        let is_steady = |character: &View<'_, Character>| spinner.is_steady(*character, &all, &precedence);
        let steady: FxHashSet<_> = content.all().filter(is_steady).map(|character| character.id).collect();
        for thread in &mut all {
            let sought = Vec::from_iter(
                thread
                    .talkers
                    .iter()
                    .filter(|(talker, may_block)| !may_block && !steady.contains(talker))
                    .map(|(talker, _)| *talker),
            );
            sought.into_iter().for_each(|talker| spinner.seek(thread, talker));
        }
        let all = keep_relevant(content, all, hears_all);
        Self { writers: writers_among(&all), all, places: spinner.places, steady, precedence }
    }

    pub fn writers_of(&self, fact: Fact) -> &[usize] {
        self.writers.get(&fact).map_or(&[], Vec::as_slice)
    }

    /// Where a character who is present stands.
    pub fn whereabouts(&self, ground: &Ground<'_>, state: &crate::sim::State, id: Id<Character>) -> Vec<Goal> {
        let content = ground.map.atlas.content;
        let version = content.get(id).and_then(|character| state.guise(content, id).version(character.data));
        let places = self
            .places
            .get(&id)
            .into_iter()
            .flatten()
            .filter(|place| version.is_none_or(|version| version.place == **place));
        places.flat_map(|place| ground.map.copies(Stance::Beside(*place))).collect()
    }

    pub fn of_quest(&self, quest: Id<Quest>) -> Option<usize> {
        self.writers_of(Fact::Quest(quest)).first().copied()
    }

    /// Each with the index of its thread.
    pub fn quests(&self) -> impl Iterator<Item = (usize, Id<Quest>)> {
        self.all.iter().map_while(|thread| thread.subject.quest()).enumerate()
    }
}

fn keep_relevant(content: &Content, mut threads: Vec<Thread>, hears_all: bool) -> Vec<Thread> {
    let groups = content.all::<TileGroup>().map(|group| Fact::Owned(group.id));
    let mut relevant: FxHashSet<_> =
        groups.chain(content.all::<World>().map(|world| Fact::Unlocked(world.id))).collect();
    let matters = |footprint: &Footprint, relevant: &FxHashSet<Fact>| {
        footprint.writes.iter().any(|(fact, _)| relevant.contains(fact))
    };
    let is_kept = |thread: &Thread, relevant: &FxHashSet<Fact>| match thread.subject {
        Subject::Quest(_) => true,
        Subject::Chat(_) if hears_all => true,
        _ => matters(&thread.footprint, relevant),
    };
    loop {
        let known = relevant.len();
        for thread in &mut threads {
            if is_kept(thread, &relevant) {
                let riders: Vec<_> =
                    thread.riders.extract_if(.., |rider| matters(&rider.footprint, &relevant)).collect();
                riders.into_iter().for_each(|rider| thread.take_on(rider));
                relevant.extend(thread.footprint.reads.iter().map(|(fact, _)| *fact));
            }
        }
        if relevant.len() == known {
            threads.retain(|thread| is_kept(thread, &relevant));
            threads.iter_mut().for_each(|thread| {
                thread.is_idle = !matters(&thread.footprint, &relevant) && matches!(thread.subject, Subject::Chat(_))
            });
            return threads;
        }
    }
}
