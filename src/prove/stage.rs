//! A knot as a small game of its own, for the real simulator to play. Everything in it stands on one tile, so
//! nobody walks: whether a thing can be got to is asked of the [`Ground`].

use super::Sentence;
use super::ceilings::ceilings_in;
use super::facts::Fact;
use super::ground::{Ground, Need};
use super::regions::{Goal, Stance};
use super::spinning::unlocking_by;
use super::threads::{Subject, Thread, Threads};
use crate::base::{Area, Fixed, Id, Point, Position, RawId, Size};
use crate::content::*;
use crate::edit::documents::unfiled;
use crate::sim::{self, State};
use rustc_hash::{FxHashMap, FxHashSet};

const LEVEL: Id<Level> = Id::from_raw(RawId(4));
pub const WORLD: Id<World> = Id::from_raw(RawId(5));

/// An object on the stage, and the showings of the real one that it stands for.
pub struct Prop {
    pub id: Id<Object>,
    pub need: Need,
    /// The index of the first prop that does just the same, for those that are used up.
    pub likeness: Option<usize>,
}

pub struct Stage {
    pub content: Content,
    pub props: Vec<Prop>,
    /// The prop for each showing of a pickup of a collection.
    pub pickups: FxHashMap<Goal, Id<Object>>,
    /// Above these, more of an item or a variable opens nothing new.
    pub ceilings: Vec<(Fact, i64)>,
    pub doubt: Option<Sentence>,
    pub has_picks: bool,
    /// The characters who can be got to wherever they are.
    pub steady: Vec<Id<Character>>,
    /// The ids of whatever a state has to remember.
    memorable: FxHashSet<RawId>,
}

/// The id of the prop for the showing of an object with this index.
fn stand_in(object: Id<Object>, copy: usize) -> Id<Object> {
    Id::from_raw(RawId(object.raw().0.wrapping_add(copy as u64)))
}

/// No object has this id, so such a step is only ever done by assumption.
const NEVER: Task = Task::Use { object: Id::UNSET };

impl Stage {
    /// `facts` are those that the knot reads, takes from others or leaves to them.
    pub fn new(ground: &Ground<'_>, threads: &Threads, own: &[&Thread], facts: &FxHashSet<Fact>) -> Self {
        let real = ground.map.atlas.content;
        let (content, props, pickups, ceilings, memorable) = Default::default();
        let mut stage = Self {
            content,
            props,
            pickups,
            ceilings,
            memorable,
            has_picks: false,
            steady: Vec::new(),
            doubt: own.iter().find_map(|thread| thread.footprint.doubt.clone()),
        };
        let mut level = Level {
            bounds: Area::of(Size::square(1)),
            layers: vec![Layer::new("", LayerContent::Objects(Default::default()))],
            ..Level::default()
        };
        let mut roles = Vec::new();
        stage.put(Game::ID, Game { first_world: WORLD, ..Game::DEFAULT });
        stage.put_world(WORLD, Vec::new());
        facts.iter().for_each(|fact| stage.add_fact(real, *fact));
        for (fact, _) in own.iter().flat_map(|thread| &thread.footprint.writes) {
            // Getting it is counted, even if having it makes no difference.
            if let Fact::Carried(item) = *fact
                && [Some(item), None].iter().any(|gained| facts.contains(&Fact::of(&Happening::Gained(*gained))))
            {
                stage.copy(real, item);
            }
        }
        for thread in own {
            match thread.subject {
                Subject::Quest(quest) => stage.add_quest(ground, quest, thread, &mut roles),
                Subject::Object(object) => {
                    stage.add_object(ground, object, facts.contains(&Fact::Used(object)), &mut roles)
                }
                Subject::Chat(character) => {
                    stage.memorable.extend((!thread.dialogues.is_empty() && !thread.is_idle).then_some(character.raw()))
                }
                Subject::Food(food) => stage.copy(real, food),
                Subject::Recipe(recipe) => stage.copy(real, recipe),
            }
        }
        own.iter().flat_map(|thread| &thread.dialogues).for_each(|dialogue| stage.add_dialogue(real, *dialogue));
        for character in own.iter().flat_map(|thread| &thread.talkers).filter_map(|(talker, _)| real.get(*talker)) {
            if stage.content.get(character.id).is_none() {
                stage.copy(real, character.id);
                stage.steady.extend(threads.steady.get(&character.id));
                stage.memorable.extend(character.gifts.iter().map(|gift| gift.id.0.raw()));
                for place in threads.places.get(&character.id).into_iter().flatten() {
                    let goals = if threads.steady.contains(&character.id) {
                        Vec::new()
                    } else {
                        ground.map.copies(Stance::Beside(*place))
                    };
                    stage.add_prop(*place, goals, Role::Character(character.id), false, &mut roles);
                }
            }
        }
        for thread in own {
            let said: Vec<_> = match thread.subject {
                Subject::Quest(quest) => {
                    real.get(quest).into_iter().flat_map(|quest| quest.data.talks()).map(|(_, said)| said).collect()
                }
                Subject::Chat(character) => {
                    real.get(character).into_iter().flat_map(|character| character.data.dialogues()).collect()
                }
                _ => Vec::new(),
            };
            for dialogue in said.into_iter().filter(|dialogue| real.get(*dialogue).is_some()) {
                if stage.content.get(dialogue).is_none() {
                    stage.put(dialogue, Dialogue { start: None, nodes: Default::default(), layout: Layout::default() });
                }
            }
        }
        if let Some(objects) = level.layers[0].objects_mut() {
            stage
                .props
                .iter()
                .zip(roles)
                .for_each(|(prop, role)| objects.insert(prop.id, Object::new(Position::centre_of(Point::ZERO), role)));
        }
        stage.put(LEVEL, level);
        stage.ceilings = ceilings_in(&stage.content, facts);
        stage
    }

    fn put<T: Data>(&mut self, id: Id<T>, data: T) {
        self.content.insert(Document { id: id.raw(), ..unfiled("", data.into()) });
    }

    fn copy(&mut self, real: &Content, handle: impl Into<Handle>) {
        real.document(handle).into_iter().for_each(|document| self.content.insert(document.clone()));
    }

    fn put_world(&mut self, id: Id<World>, cards: Vec<Id<TileGroup>>) {
        self.put(
            id,
            World {
                cell_size: Size::square(1),
                home: vec![LevelCell { at: Point::ZERO, level: LEVEL }],
                cards,
                ..World::default()
            },
        );
    }

    fn add_fact(&mut self, real: &Content, fact: Fact) {
        let handle: Handle = match fact {
            Fact::Quest(id) | Fact::Started(id) if real.get(id).is_some() => {
                let mut other = Quest::default();
                other.first.push(other.steps.add(Step::new(NEVER)));
                return self.put(id, other);
            }
            Fact::Unlocked(world) => {
                self.memorable.extend(real.get(world).into_iter().flat_map(|world| world.data.groups()).map(Id::raw));
                return real
                    .get(world)
                    .into_iter()
                    .for_each(|world| self.put_world(world.id, world.groups().collect()));
            }
            Fact::SpokenTo(character) => return self.memorable.extend([character.raw()]),
            Fact::Owned(group) => group.into(),
            Fact::Carried(item) => item.into(),
            Fact::Variable(variable) => variable.into(),
            _ => return,
        };
        self.copy(real, handle);
        self.memorable.insert(handle.id);
    }

    fn add_prop(&mut self, id: Id<Object>, goals: Vec<Goal>, role: Role, is_like_others: bool, roles: &mut Vec<Role>) {
        let is_alike = |(other, prop): (&Role, &Prop)| *other == role && prop.likeness.is_some();
        let likeness = is_like_others.then(|| roles.iter().zip(&self.props).position(is_alike).unwrap_or(roles.len()));
        self.props.push(Prop { id, need: Need::any(goals), likeness });
        roles.push(role);
    }

    fn add_quest(&mut self, ground: &Ground<'_>, id: Id<Quest>, thread: &Thread, roles: &mut Vec<Role>) {
        self.copy(ground.map.atlas.content, id);
        for chore in &thread.chores {
            self.content
                .get_mut(id)
                .and_then(|quest| quest.steps.get_mut(chore.step.step))
                .into_iter()
                .for_each(|step| step.task = NEVER);
        }
        for collection in &thread.collections {
            let task = Task::CollectAll {
                goal: Some(collection.need.count as u32),
                map_rule: collection.rule,
                stay_visible: false,
            };
            self.content
                .get_mut(id)
                .and_then(|quest| quest.steps.get_mut(collection.step.step))
                .into_iter()
                .for_each(|step| step.task = task.clone());
            for (index, goal) in collection.need.goals.iter().enumerate() {
                let Some((object, (_, real))) =
                    goal.object().and_then(|object| ground.map.objects.get_key_value(&object))
                else {
                    continue;
                };
                let id = stand_in(*object, index + 1);
                self.pickups.insert(*goal, id);
                self.memorable.extend(real.pickup().filter(|pickup| !pickup.effects.is_empty()).map(|_| id.raw()));
                self.add_prop(id, vec![*goal], real.role.clone(), false, roles);
            }
        }
    }

    fn add_object(&mut self, ground: &Ground<'_>, id: Id<Object>, is_a_target: bool, roles: &mut Vec<Role>) {
        let (real, object) = (ground.map.atlas.content, ground.map.objects[&id].1);
        let running = |effects| Role::from(Duty::Effects { when: Condition::default(), effects, pays_again: true });
        let role = match &object.role {
            Role::Fixture { duty: Duty::Door { .. }, .. } => running(Vec::from_iter(unlocking_by(ground, id))),
            Role::Fixture { duty: Duty::MapTable, .. }
            | Role::Character(_)
            | Role::Pickup(Pickup { counts_for: Some(_), .. }) => running(Vec::new()),
            role => role.clone(),
        };
        let is_used_up = match &role {
            Role::Pickup(_) => true,
            Role::Wild(wild) => {
                self.copy(real, *wild);
                wild.get(real).is_some_and(|harvest| harvest.regrow_minutes.is_none())
            }
            Role::Fixture { duty: Duty::Effects { effects, pays_again, .. }, .. } => {
                !pays_again && effects.iter().any(Effect::is_payment)
            }
            _ => false,
        };
        let copies = ground.map.copies(Stance::Beside(id));
        if is_a_target && is_used_up && copies.len() > 1 {
            let text = "A step is about {}, whose level is shown more than once. That cannot be analysed.";
            self.doubt = Some(Sentence::of(text, [Sentence::object(real, id)]));
        }
        let showings = if is_a_target { vec![copies] } else { copies.into_iter().map(|goal| vec![goal]).collect() };
        for (copy, goals) in showings.into_iter().enumerate() {
            self.memorable.extend(is_used_up.then_some(stand_in(id, copy).raw()));
            let is_like_others =
                is_used_up && !is_a_target && !ground.has_traps && !matches!(role, Role::Fixture { .. });
            self.add_prop(stand_in(id, copy), goals, role.clone(), is_like_others, roles);
        }
    }

    fn add_dialogue(&mut self, real: &Content, id: Id<Dialogue>) {
        self.copy(real, id);
        for (id, node) in real.get(id).into_iter().flat_map(|dialogue| dialogue.data.nodes.iter()) {
            self.has_picks |= matches!(node, Node::Pick { .. });
            let pays_once =
                matches!(node, Node::Do { effects, pays_again: false, .. } if effects.iter().any(Effect::is_payment));
            self.memorable.extend(
                node.choices()
                    .iter()
                    .filter(|choice| choice.once)
                    .map(|choice| choice.id.0.raw())
                    .chain(pays_once.then_some(id.raw())),
            );
        }
    }

    /// A new game in which some things are so already.
    pub fn opening(&self, given: &[Assumption], cards: impl Iterator<Item = Id<TileGroup>>) -> State {
        let mut state = State::new(&self.content);
        state.groups.extend(cards);
        // A quest that is started at once must find the rest in place.
        let (starts, others): (Vec<_>, Vec<_>) =
            given.iter().partition(|given| matches!(given, Assumption::Quest(_, QuestStatus::Active)));
        for assumption in others.into_iter().chain([&Assumption::InWorld(WORLD)]).chain(starts) {
            sim::perform(&self.content, &mut state, Input::Assume(assumption.clone()));
        }
        self.tidy(&mut state);
        state
    }

    /// Makes states that will go on alike equal. Returns whether it cut anything down to its ceiling.
    pub fn tidy(&self, state: &mut State) -> bool {
        let mut set = Vec::from_iter((state.world != WORLD).then_some(Assumption::InWorld(WORLD)));
        let travels = set.len();
        set.extend(self.ceilings.iter().filter_map(|(fact, ceiling)| match fact.as_in(&self.content, state)? {
            Assumption::Carries(item, count) if i64::from(count) * 1000 > *ceiling => {
                Some(Assumption::Carries(item, (ceiling / 1000) as u32))
            }
            Assumption::Variable(id, Value::Number(number)) if number.thousandths().abs() > *ceiling => {
                Some(Assumption::Variable(
                    id,
                    Value::Number(Fixed::from_thousandths(ceiling * number.thousandths().signum())),
                ))
            }
            _ => None,
        }));
        let is_cut = set.len() > travels;
        set.into_iter().for_each(|assumption| drop(sim::perform(&self.content, state, Input::Assume(assumption))));
        state.forget(&self.content, |id| self.memorable.contains(&id));
        is_cut
    }
}
