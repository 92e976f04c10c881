//! What each quest, character, object, food and recipe reads, writes and needs to get to.

use super::Sentence;
use super::facts::{Fact, Footprint, Reader, Reading};
use super::ground::{Ground, Means, Need};
use super::precedence::Precedence;
use super::regions::{Goal, Stance};
use super::scripts::Script;
use super::threads::{Chore, Collection, Subject, Thread};
use crate::base::Id;
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Spinner<'a> {
    content: &'a Content,
    ground: &'a Ground<'a>,
    reader: Reader<'a>,
    pub places: FxHashMap<Id<Character>, Vec<Id<Object>>>,
    pickups: FxHashMap<StepRef, Vec<(Id<Object>, &'a Pickup)>>,
    leavers: FxHashSet<Id<Character>>,
    /// Whether every dialogue is played, to learn what can be seen.
    hears_all: bool,
}

impl<'a> Spinner<'a> {
    pub fn new(ground: &'a Ground<'a>, effects: &'a [Effect], hears_all: bool) -> Self {
        let content = ground.map.atlas.content;
        let (mut places, mut pickups, mut flags) =
            (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        let unshown = content
            .all::<Level>()
            .flat_map(|level| level.data.objects())
            .filter(|(id, _)| !ground.map.objects.contains_key(id));
        for (id, object) in ground.map.objects.iter().map(|(id, (_, object))| (*id, *object)).chain(unshown) {
            match &object.role {
                Role::Character(character) => places.entry(*character).or_default().push(id),
                Role::Pickup(pickup @ Pickup { counts_for: Some(step), .. }) => {
                    pickups.entry(*step).or_default().push((id, pickup))
                }
                _ => {}
            }
        }
        for effect in effects {
            let (variable, value) = match effect {
                Effect::Set { variable, value: Expression::Value(value) } => (variable, Some(value)),
                Effect::Set { variable, .. } | Effect::Add { variable, .. } => (variable, None),
                _ => continue,
            };
            flags.entry(*variable).or_insert(value).take_if(|known| Some(*known) != value);
        }
        let leavers = content.all::<Quest>().filter_map(|quest| quest.giver.filter(|_| quest.giver_leaves)).collect();
        Self { content, ground, reader: Reader { content, flags }, places, pickups, leavers, hears_all }
    }

    /// The quests come first, by key.
    pub fn threads(&self) -> Vec<Thread> {
        let (content, ground) = (self.content, self.ground);
        let of_kind = |kind: Kind| content.in_key_order(kind).into_iter();
        let mut all: Vec<_> = of_kind(Kind::Quest).filter_map(|quest| Some(self.quest(quest.view()?))).collect();
        all.extend(of_kind(Kind::Character).filter_map(|character| Some(self.chat(character.view()?))));
        all.extend(ground.map.objects.iter().map(|(id, (level, object))| self.object(*id, *level, object)));
        all.extend(of_kind(Kind::Food).map(|food| self.food(Id::from_raw(food.id))));
        all.extend(of_kind(Kind::Recipe).filter_map(|recipe| Some(self.recipe(recipe.view()?))));
        all
    }

    fn effects<'e>(&self, thread: &mut Thread, effects: impl IntoIterator<Item = &'e Effect>, at: Location) {
        effects.into_iter().for_each(|effect| thread.ride(self.reader.effect(effect, at), Vec::new(), false));
    }

    fn versions(&self, id: Id<Character>, into: &mut Footprint) {
        for version in self.content.get(id).into_iter().flat_map(|character| &character.data.versions) {
            self.reader.condition(&version.when, Reading::Senses, Location::part(id, version.id.0), into);
        }
    }

    /// The groups that the player surely has while a condition holds.
    fn means_when(&self, condition: &Condition, quests: &[Thread], precedence: &Precedence) -> Means {
        let mut means = Means::default();
        for clause in
            condition.clauses.iter().filter(|clause| !clause.not && (!condition.any || condition.clauses.len() == 1))
        {
            match clause.test {
                Test::Group { group, .. } => _ = means.groups.insert(group),
                Test::Quest { quest, status: QuestStatus::Completed } => {
                    let Some(last) = quests.iter().position(|thread| thread.subject == Subject::Quest(quest)) else {
                        continue;
                    };
                    let done = quests
                        .iter()
                        .enumerate()
                        .filter(|(index, _)| *index == last || precedence.precedes(*index, last));
                    let rewards = done
                        .flat_map(|(_, thread)| &thread.footprint.writes)
                        .filter(|(_, at)| at.part == Some(Layout::ENDING));
                    means = means.with(&Means::among(rewards.map(|(fact, _)| *fact)));
                }
                _ => {}
            }
        }
        means
    }

    /// Whether the character has versions, and can be got to at any time whichever is present.
    pub fn is_steady(&self, character: View<'_, Character>, quests: &[Thread], precedence: &Precedence) -> bool {
        let is_in_reach = |version: &Version| {
            let outlook = self.ground.outlook(0, self.means_when(&version.when, quests, precedence));
            self.places.get(&character.id).is_some_and(|places| places.contains(&version.place))
                && self
                    .ground
                    .answer(&outlook, &Need::any(self.ground.map.copies(Stance::Beside(version.place))))
                    .way()
                    .is_some()
        };
        !self.ground.has_traps
            && !self.leavers.contains(&character.id)
            && character.versions.iter().any(|version| version.when.clauses.is_empty())
            && character.versions.iter().all(is_in_reach)
    }

    /// What it takes to find a character who is not steady.
    pub fn seek(&self, thread: &mut Thread, id: Id<Character>) {
        thread.footprint.reads.push((Fact::Gone(id), Reading::Senses));
        self.versions(id, &mut thread.footprint);
        let places = self.places.get(&id).into_iter().flatten();
        thread.needs.extend(
            places.flat_map(|place| self.ground.map.copies(Stance::Beside(*place))).map(|goal| Need::any(vec![goal])),
        );
    }

    fn meet(&self, thread: &mut Thread, id: Id<Character>) {
        if thread.talkers.iter().any(|(known, _)| *known == id) {
            return;
        }
        thread.talkers.push((id, false));
        thread.footprint.writes.extend(
            Reader::happens(Happening::TalkedTo(Some(id)), id.into())
                .into_iter()
                .chain([(Fact::SpokenTo(id), id.into())]),
        );
    }

    /// Returns whether the talk can always be got over with. `extra` is read if it matters what is said.
    fn talk(
        &self,
        thread: &mut Thread,
        talker: Id<Character>,
        first: Id<Dialogue>,
        offered: Option<Id<Quest>>,
        mut extra: Footprint,
    ) -> bool {
        let script = Script::new(self.content, talker, first);
        for (at, effect) in &script.effects {
            let own = self.reader.effect(effect, *at);
            extra.writes.extend(&own.writes);
            thread.ride(own, Vec::new(), false);
        }
        script
            .conditions
            .iter()
            .for_each(|(at, condition)| self.reader.condition(condition, Reading::Senses, *at, &mut extra));
        extra
            .writes
            .extend(script.remembering.iter().map(|dialogue| (Fact::Said(*dialogue), Location::from(*dialogue))));
        extra.reads.extend(script.remembering.iter().map(|dialogue| (Fact::Said(*dialogue), Reading::Senses)));
        let acceptance = offered.map(|quest| Effect::StartQuest { quest });
        let acceptance = acceptance.filter(|wanted| {
            script.effects.iter().any(|(at, effect)| *effect == wanted && at.document.kind == Kind::Dialogue)
        });
        let is_sure = script.surely_leads_to(first, acceptance.as_ref());
        let dialogues = script.dialogues.iter().map(|dialogue| dialogue.id).chain([first]).collect();
        thread.ride(extra, dialogues, self.hears_all || !is_sure || acceptance.is_some());
        is_sure
    }

    fn business(
        &self,
        thread: &mut Thread,
        talker: Id<Character>,
        dialogue: Option<Id<Dialogue>>,
        offered: Option<Id<Quest>>,
    ) {
        self.meet(thread, talker);
        if dialogue.is_some_and(|dialogue| !self.talk(thread, talker, dialogue, offered, Footprint::default())) {
            thread.talkers.push((talker, true));
        }
    }

    fn quest(&self, quest: View<'_, Quest>) -> Thread {
        let (mut thread, at) = (Thread::new(Subject::Quest(quest.id)), Location::from(quest.id));
        thread.footprint.writes.extend(
            Reader::happens(Happening::Completed(Some(quest.id)), at).into_iter().chain([(Fact::Quest(quest.id), at)]),
        );
        thread.footprint.reads.push((
            Fact::Started(quest.id),
            if quest.giver.is_none() { Reading::Triggered } else { Reading::Entangled },
        ));
        if let Some(giver) = quest.giver {
            self.reader.condition(&quest.requires, Reading::Waits, at, &mut thread.footprint);
            self.business(&mut thread, giver, quest.offer, Some(quest.id));
            thread.footprint.writes.extend(quest.giver_leaves.then_some((Fact::Gone(giver), at)));
        }
        for (step, data) in quest.data.steps_in_order() {
            let step = StepRef { quest: quest.id, step };
            self.effects(&mut thread, &data.effects, step.into());
            self.task(&mut thread, step, &data.task);
        }
        self.effects(&mut thread, &quest.rewards, Location { document: quest.id.into(), part: Some(Layout::ENDING) });
        thread
    }

    fn task(&self, thread: &mut Thread, step: StepRef, task: &Task) {
        let (map, at) = (&self.ground.map, Location::from(step));
        let mut chore = |goals: Vec<Goal>| {
            thread.needs.push(Need::any(goals.clone()));
            thread.chores.push(Chore { step, need: Need::any(goals) });
        };
        let on = |wanted: Option<Id<TileGroup>>, stance| {
            let groups = wanted.map_or_else(
                || self.content.in_key_order(Kind::TileGroup),
                |group| Vec::from_iter(self.content.document(group)),
            );
            let cells = groups
                .into_iter()
                .filter_map(|group| group.view::<TileGroup>())
                .flat_map(|group| group.data.cells.iter().map(move |cell| (group.id, cell)));
            cells
                .map(|(group, cell)| Goal {
                    site: Site { group: Some(group), offset: cell.at, level: cell.level },
                    stance,
                })
                .collect()
        };
        match task {
            Task::Interact { character, dialogue } => self.business(thread, *character, *dialogue, None),
            Task::Use { object } => thread.footprint.reads.push((Fact::Used(*object), Reading::Entangled)),
            Task::Reach(Place::Object(object)) => chore(map.copies(Stance::Inside(*object))),
            Task::Reach(Place::Group(group)) => chore(on(Some(*group), Stance::Anywhere)),
            Task::Count { happening: Happening::Entered(group), .. } => chore(on(*group, Stance::Anywhere)),
            Task::Count { happening: Happening::Placed(group), .. } => chore(on(*group, Stance::Laid)),
            Task::Count { happening, .. } => thread.footprint.reads.push((Fact::of(happening), Reading::Senses)),
            Task::Meet(condition) => match condition.clauses[..] {
                [Clause { not: false, test: Test::Group { group, status: GroupStatus::Placed } }]
                    if !map.is_laid_at_first(group) =>
                {
                    chore(on(Some(group), Stance::Laid))
                }
                _ => self.reader.condition(condition, Reading::Triggered, at, &mut thread.footprint),
            },
            Task::Branch { when, .. } => self.reader.condition(when, Reading::Senses, at, &mut thread.footprint),
            Task::CollectAll { goal, map_rule, .. } => {
                let pickups = self.pickups.get(&step).map_or(&[][..], Vec::as_slice);
                let goals: Vec<_> = pickups
                    .iter()
                    .filter(|(id, _)| map.objects.contains_key(id))
                    .flat_map(|(id, _)| map.copies(Stance::Beside(*id)))
                    .collect();
                let unshown = pickups.iter().filter(|(id, _)| !map.objects.contains_key(id)).count();
                let need = Need { count: goal.map_or(goals.len() + unshown, |goal| goal as usize).max(1), goals };
                pickups.iter().for_each(|(_, pickup)| self.effects(thread, &pickup.effects, at));
                if *map_rule == MapRule::NeverReset || pickups.iter().any(|(_, pickup)| !pickup.effects.is_empty()) {
                    thread.needs.extend(need.goals.iter().map(|goal| Need::any(vec![*goal])));
                }
                thread.needs.extend((*map_rule != MapRule::NeverReset).then(|| need.clone()));
                thread.collections.push(Collection { step, need, rule: *map_rule });
            }
        }
    }

    fn chat(&self, character: View<'_, Character>) -> Thread {
        let (mut thread, mut choosing) = (Thread::new(Subject::Chat(character.id)), Footprint::default());
        self.meet(&mut thread, character.id);
        self.versions(character.id, &mut choosing);
        character
            .overrides
            .iter()
            .for_each(|own| self.reader.condition(&own.when, Reading::Senses, character.id.into(), &mut choosing));
        character
            .dialogues()
            .for_each(|dialogue| _ = self.talk(&mut thread, character.id, dialogue, None, choosing.clone()));
        thread
    }

    fn object(&self, id: Id<Object>, level: Id<Level>, object: &Object) -> Thread {
        let (mut thread, at) = (Thread::new(Subject::Object(id)), Location::part(level, id));
        thread.footprint.writes.push((Fact::Used(id), at));
        thread.needs.extend(self.ground.map.copies(Stance::Beside(id)).into_iter().map(|goal| Need::any(vec![goal])));
        match &object.role {
            Role::Pickup(Pickup { item, counts_for: None, effects }) => {
                thread.footprint.writes.extend(Reader::gain(*item, at));
                self.effects(&mut thread, effects, at);
            }
            Role::Wild(wild) => {
                let (Some(harvest), at) = (wild.get(self.content), Location::from(Handle::from(*wild))) else {
                    return thread;
                };
                let happening = match *wild {
                    Wild::Spot(spot) => Happening::Foraged(Some(spot)),
                    Wild::Prey(prey) => Happening::Hunted(Some(prey)),
                };
                thread.footprint.writes.extend(
                    harvest
                        .drops
                        .iter()
                        .flat_map(|loot| Reader::gain(loot.item, at))
                        .chain(Reader::happens(happening, at)),
                );
                self.reader.condition(&harvest.needs, Reading::Waits, at, &mut thread.footprint);
                self.effects(&mut thread, &harvest.effects, at);
            }
            Role::Fixture { duty: Duty::Bed { recovery, .. }, .. } => {
                thread.footprint.writes.extend(Reader::happens(Happening::Slept, at));
                self.effects(&mut thread, recovery, at);
            }
            Role::Fixture { duty: Duty::Effects { when, effects, .. }, .. } => {
                self.reader.condition(when, Reading::Waits, at, &mut thread.footprint);
                self.effects(&mut thread, effects, at);
            }
            Role::Fixture { duty: Duty::Door { .. }, .. } => {
                self.effects(&mut thread, &unlocking_by(self.ground, id), at)
            }
            Role::Character(_) | Role::Pickup(_) => {
                let text = "A step is done by a press on {}, which has other work too. That cannot be analysed.";
                thread.footprint.doubt = Some(Sentence::of(text, [Sentence::link(object.label(self.content), at)]));
            }
            Role::Start | Role::Custom { .. } | Role::Fixture { duty: Duty::MapTable, .. } => {}
        }
        thread
    }

    fn food(&self, id: Id<Food>) -> Thread {
        let (mut thread, carried) = (Thread::new(Subject::Food(id)), Fact::Carried(ItemRef::Food(id)));
        thread.footprint.reads.push((carried, Reading::Senses));
        thread
            .footprint
            .writes
            .extend(Reader::happens(Happening::Ate(Some(id)), id.into()).into_iter().chain([(carried, id.into())]));
        thread
    }

    fn recipe(&self, recipe: View<'_, Recipe>) -> Thread {
        let (mut thread, at) = (Thread::new(Subject::Recipe(recipe.id)), Location::from(recipe.id));
        self.reader.condition(&recipe.needs, Reading::Waits, at, &mut thread.footprint);
        let (footprint, taken) =
            (&mut thread.footprint, recipe.ingredients.iter().map(|portion| Fact::Carried(portion.item)));
        footprint.reads.extend(taken.clone().map(|fact| (fact, Reading::Senses)));
        footprint
            .writes
            .extend(taken.map(|fact| (fact, at)).chain(Reader::happens(Happening::Crafted(Some(recipe.id)), at)));
        footprint.writes.extend(recipe.makes.iter().flat_map(|portion| Reader::gain(portion.item, at)));
        thread
    }
}

/// Going through a door into another world unlocks that.
pub fn unlocking_by(ground: &Ground<'_>, door: Id<Object>) -> Option<Effect> {
    let stand = ground.map.doors.iter().find(|known| known.goal.object() == Some(door))?.to;
    (ground.has_traps || ground.map.stands[stand].chart != 0)
        .then(|| Effect::UnlockWorld { world: ground.map.world_of(stand).id })
}
