//! Why a quest cannot go on, in a game in which all that could be done has been.

use super::facts::Fact;
use super::ground::{Answer, Ground, Means, Need, Outlook};
use super::regions::{Goal, Stance};
use super::scripts::Script;
use super::threads::{Collection, Subject, Threads};
use super::walker::Walker;
use super::{Sentence, Sketch};
use crate::base::Id;
use crate::content::*;
use crate::sim::{Guise, Purpose, State};
use std::rc::Rc;

/// A chain of causes names at most this many quests.
const LONGEST_CHAIN: usize = 6;

pub struct Sleuth<'a> {
    ground: &'a Ground<'a>,
    threads: &'a Threads,
    content: &'a Content,
    state: &'a State,
    outlook: Rc<Outlook>,
    /// The threads that the chain has been through.
    visited: Vec<Subject>,
    pub sketch: Option<Sketch>,
}

fn spelled(number: usize, words: [&str; 9]) -> Option<&str> {
    words.get(number.checked_sub(1)?).copied()
}

impl<'a> Sleuth<'a> {
    pub fn new(ground: &'a Ground<'a>, threads: &'a Threads, walker: &'a Walker<'_>) -> Self {
        let outlook = ground.outlook(walker.stand, Means::of(&walker.state));
        Self {
            ground,
            threads,
            content: walker.content,
            state: &walker.state,
            outlook,
            visited: Vec::new(),
            sketch: None,
        }
    }

    fn name(&self, of: impl Into<Location>) -> Sentence {
        Sentence::name(self.content, of)
    }

    fn can_meet(&self, need: &Need) -> bool {
        matches!(self.ground.answer(&self.outlook, need), Answer::Yes(_))
    }

    pub fn quest(&mut self, id: Id<Quest>) -> Sentence {
        let Some(quest) = self.content.get(id).filter(|_| self.visit(Subject::Quest(id))) else {
            return Sentence::default();
        };
        if self.state.quests.contains_key(&id) {
            let mut live = self.state.live_steps(quest);
            live.sort_by_key(|(_, step)| step.optional);
            return match live.first() {
                Some((step, data)) => self.step(*step, data),
                None if self.state.quests[&id].completed => Sentence::default(),
                None => Sentence::of("The steps of {} wait for each other.", [self.name(id)]),
            };
        }
        match quest.giver {
            None => self
                .source(Fact::Started(id), self.name(id), "started")
                .unwrap_or_else(|| Sentence::of("Nothing starts {}.", [self.name(id)])),
            Some(_) if !self.state.holds(self.content, &quest.requires) => {
                self.condition(self.name(id), &quest.requires)
            }
            Some(giver) => self.talk(giver, quest.offer, Purpose::Offer(id), "No way through {} starts {}."),
        }
    }

    fn visit(&mut self, subject: Subject) -> bool {
        let is_new = !self.visited.contains(&subject) && self.visited.len() < LONGEST_CHAIN;
        self.visited.push(subject);
        is_new
    }

    fn step(&mut self, id: StepRef, step: &Step) -> Sentence {
        let thread = self.threads.of_quest(id.quest).map(|thread| &self.threads.all[thread]);
        if let Some(chore) = thread.into_iter().flat_map(|thread| &thread.chores).find(|chore| chore.step == id) {
            let name = |goal: &Goal| goal.object().map(|object| Sentence::object(self.content, object));
            return self.place(chore.need.goals.first().and_then(name), &chore.need.goals);
        }
        match &step.task {
            Task::Interact { character, dialogue } => self.talk(
                *character,
                *dialogue,
                Purpose::Step(id),
                "No way through {} comes to its end, which {} waits for.",
            ),
            Task::Use { object } => self.object(*object).unwrap_or_else(|| {
                Sentence::of("{} is no longer there for {}.", [Sentence::object(self.content, *object), self.name(id)])
            }),
            Task::Meet(condition) => self.condition(self.name(id), condition),
            Task::Count { happening, times } => {
                let count = self.state.tally(self.content, id).map_or(0, |tally| tally.count);
                Sentence::of(
                    "{} counts “{}”, which comes to only {}.",
                    [self.name(id), happening.words(self.content).into(), format!("{count} of {times}").into()],
                )
            }
            _ => thread
                .and_then(|thread| thread.collections.iter().find(|own| own.step == id))
                .map(|own| self.collection(own))
                .unwrap_or_default(),
        }
    }

    fn collection(&mut self, Collection { step, need, .. }: &Collection) -> Sentence {
        let is_gathered = |goal: &Goal| Walker::key_of(*goal).is_some_and(|key| self.state.has_gathered(*step, key));
        let (near, far): (Vec<_>, Vec<_>) =
            need.goals.iter().copied().partition(|goal| is_gathered(goal) || self.can_meet(&Need::any(vec![*goal])));
        if need.goals.len() < need.count {
            return Sentence::of(
                "{} needs {}, and the maps have only {}.",
                [self.name(*step), counted(need.count, "pickup").into(), need.goals.len().to_string().into()],
            );
        }
        if let Some((goal, object)) =
            far.first().filter(|_| near.len() < need.count).and_then(|goal| Some((goal, goal.object()?)))
        {
            let ordinal = spelled(
                near.len() + 1,
                ["first ", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth ", "ninth "],
            );
            let words = format!(
                "The {}{}",
                if need.goals.len() == 1 { "" } else { ordinal.unwrap_or("next ") },
                self.content.label_of(object).to_lowercase()
            );
            return self.place(Some(Sentence::link(words, Location::part(goal.site.level, object))), &[*goal]);
        }
        // The smallest cause: leave out each group without which the others still fail.
        let mut goals = near;
        let groups_of = |goals: &[Goal]| {
            Vec::from_iter(indexmap::IndexSet::<_>::from_iter(goals.iter().filter_map(|goal| goal.site.group)))
        };
        for group in groups_of(&goals).into_iter().filter(|_| need.count == need.goals.len()) {
            let fewer = Vec::from_iter(goals.iter().copied().filter(|goal| goal.site.group != Some(group)));
            if !fewer.is_empty() && matches!(self.ground.answer(&self.outlook, &Need::all(fewer.clone())), Answer::No) {
                goals = fewer;
            }
        }
        self.crowd(groups_of(&goals))
    }

    fn crowd(&mut self, mut groups: Vec<Id<TileGroup>>) -> Sentence {
        let map = &self.ground.map;
        let Some(stand) =
            self.outlook.zone.iter().map(|(stand, _)| *stand).filter(|stand| map.stands[*stand].table.is_some()).min()
        else {
            return Sentence::of(
                "The player cannot get to a map table to place {}.",
                [Sentence::list(groups.iter().map(|group| self.name(*group)))],
            );
        };
        groups.sort_by_key(|group| self.content.name_of(*group));
        let (world, names) = (map.world_of(stand), Sentence::list(groups.iter().map(|group| self.name(*group))));
        let count = spelled(groups.len(), ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"])
            .map_or(groups.len().to_string(), String::from);
        let board = Sentence::link(format!("this {} map", world.size), world.id);
        let sentence = match groups.len() {
            0 => Sentence::of("No one layout of {} connects them all.", [board]),
            1 => Sentence::of("{} cannot fit and connect on {}.", [names, board]),
            _ => Sentence::of("These {} groups cannot fit and connect on {}: {}.", [count.into(), board, names]),
        };
        self.sketch = Some(Sketch::Map(world.id, groups));
        sentence
    }

    /// Why none of some goals can be got to. Without a name, the place is a tile group itself.
    fn place(&mut self, name: Option<Sentence>, goals: &[Goal]) -> Sentence {
        let Some(goal) = goals.iter().min_by_key(|goal| self.ground.is_walled_in(**goal)) else {
            return Sentence::of("{} is on no map.", [name.unwrap_or("Its place".into())]);
        };
        let (level, under) = (goal.site.level, self.ground.means_under(&[*goal]));
        let group = under
            .groups
            .first()
            .filter(|group| !self.state.groups.contains(group))
            .map(|group| (Fact::Owned(*group), Handle::from(*group), "is on"));
        let world = under
            .worlds
            .first()
            .filter(|world| !self.state.worlds.contains(world))
            .map(|world| (Fact::Unlocked(*world), (*world).into(), "is in"));
        let subject = name.clone().unwrap_or_else(|| self.name(level));
        if goal.stance != Stance::Laid && self.ground.is_walled_in(*goal) {
            self.sketch = Some(Sketch::Level(level, goal.object()));
            return Sentence::of("{} is walled in, in {}.", [subject, self.name(level)]);
        }
        if let Some((fact, ground, verb)) = group.or(world) {
            let source = self
                .source(fact, self.name(ground), "given")
                .unwrap_or_else(|| Sentence::of("Nothing gives {}.", [self.name(ground)]));
            return match name {
                Some(name) => Sentence::of("{} {} {}.", [name, verb.into(), self.name(ground)]).then(source),
                None => source,
            };
        }
        if matches!(
            self.ground.answer(&self.ground.outlook(0, Means::of(self.state)), &Need::any(vec![*goal])),
            Answer::Yes(_)
        ) {
            return Sentence::of("There is no way back to {}.", [self.name(level)]);
        }
        let lies = Sentence::of("{} is in {}.", [subject, self.name(level)]);
        let everything = Means { groups: Means::all(self.content).groups, ..Means::of(self.state) };
        let way = self.ground.answer(&self.ground.outlook(0, everything), &Need::any(vec![*goal])).way();
        if let Some(bridge) = way.and_then(|way| {
            way.layout.iter().map(|placed| placed.group).find(|group| !self.state.groups.contains(group))
        }) {
            let source = self
                .source(Fact::Owned(bridge), self.name(bridge), "given")
                .unwrap_or_else(|| Sentence::of("Nothing gives {}.", [self.name(bridge)]));
            return lies.then(Sentence::of("The way there needs {}.", [self.name(bridge)])).then(source);
        }
        match goal.site.group.filter(|group| !self.ground.map.immovable.contains(group)) {
            Some(group) => lies.then(self.crowd(vec![group])),
            None => {
                self.sketch = Some(Sketch::Level(level, goal.object()));
                lies.then("No open ground leads there.".into())
            }
        }
    }

    /// `None` if nothing keeps the player from using it.
    fn object(&mut self, id: Id<Object>) -> Option<Sentence> {
        let (name, goals) = (Sentence::object(self.content, id), self.ground.map.copies(Stance::Beside(id)));
        if !self.can_meet(&Need::any(goals.clone())) {
            return Some(self.place(Some(name), &goals));
        }
        let needs = match &self.content.object(id)?.role {
            Role::Fixture { duty: Duty::Effects { when, .. }, .. } => when,
            Role::Wild(wild) => &wild.get(self.content)?.needs,
            _ => return None,
        };
        (!self.state.holds(self.content, needs)).then(|| self.condition(name, needs))
    }

    /// `None` if the character can be talked to.
    fn character(&mut self, id: Id<Character>) -> Option<Sentence> {
        let Some(character) = self.content.get(id) else {
            return Some("It needs a character that has not been chosen, or has been deleted.".into());
        };
        let guise = self.state.guise(self.content, id);
        if guise == Guise::Absent {
            let leaves = |quest: &View<'_, Quest>| {
                quest.giver == Some(id) && quest.giver_leaves && self.state.quests.contains_key(&quest.id)
            };
            return Some(
                match (
                    self.content.all::<Quest>().filter(leaves).min_by_key(|quest| quest.key),
                    character.data.versions.last(),
                ) {
                    (Some(quest), _) => {
                        Sentence::of("{} leaves for good after giving {}.", [self.name(id), self.name(quest.id)])
                    }
                    (None, version) => {
                        let cause = version.map(|own| {
                            self.condition(
                                Sentence::link(format!("The version {}", own.name), Location::part(id, own.id.0)),
                                &own.when,
                            )
                        });
                        Sentence::of("No version of {} is present.", [self.name(id)]).then(cause.unwrap_or_default())
                    }
                },
            );
        }
        let version = guise.version(character.data);
        let goals = self.threads.whereabouts(self.ground, self.state, id);
        let name = version.map_or(self.name(id), |own| {
            Sentence::link(format!("{}, as the version {},", character.name, own.name), Location::part(id, own.id.0))
        });
        (!self.can_meet(&Need::any(goals.clone()))).then(|| self.place(Some(name), &goals))
    }

    fn talk(
        &mut self,
        talker: Id<Character>,
        dialogue: Option<Id<Dialogue>>,
        purpose: Purpose,
        dead_end: &'static str,
    ) -> Sentence {
        if let Some(absence) = self.character(talker) {
            return absence;
        }
        let due = self.state.plan(self.content, talker).map(|plan| plan.purpose);
        if let Some(other) = due.and_then(Purpose::quest).filter(|other| Some(*other) != purpose.quest()) {
            return Sentence::of("{} only ever talks about {}.", [self.name(talker), self.name(other)])
                .then(self.quest(other));
        }
        let dialogue = dialogue.unwrap_or_default();
        let names = [self.name(dialogue), self.name(purpose.quest().unwrap_or_default())];
        Sentence::of(dead_end, names).then(self.closed_choice(talker, dialogue))
    }

    fn closed_choice(&mut self, talker: Id<Character>, first: Id<Dialogue>) -> Sentence {
        let script = Script::new(self.content, talker, first);
        let nodes = script.dialogues.iter().flat_map(|own| {
            own.data.nodes.iter().map(|(id, node)| (own.layout.get(id.raw()).x, Location::part(own.id, id), node))
        });
        let mut nodes = Vec::from_iter(nodes);
        nodes.sort_by_key(|(left, ..)| *left);
        let closed = nodes.into_iter().find_map(|(_, at, node)| match node {
            Node::Branch { when, .. } if !self.state.holds(self.content, when) => {
                Some((Sentence::link("A branch", at), Some(when)))
            }
            _ => node.choices().iter().find(|choice| !self.state.is_open(self.content, choice)).map(|choice| {
                let name = Sentence::link(format!("“{}”", self.state.show(self.content, &choice.text)), at);
                (name, Some(&choice.when).filter(|when| !self.state.holds(self.content, when)))
            }),
        });
        match closed {
            Some((name, Some(when))) => self.condition(name, when),
            Some((name, None)) => Sentence::of("{} can be chosen only once.", [name]),
            None => Sentence::default(),
        }
    }

    fn condition(&mut self, subject: Sentence, condition: &Condition) -> Sentence {
        let fails = |clause: &&Clause| {
            !self.state.holds(self.content, &Condition { any: false, clauses: vec![(*clause).clone()] })
        };
        let Some(clause) = condition.clauses.iter().find(fails) else { return Sentence::default() };
        let (about, fact, verb): (Handle, _, _) = match clause.test {
            Test::Quest { quest, status: QuestStatus::Completed } if !clause.not => {
                return Sentence::of("{} needs {} completed first.", [subject, self.name(quest)])
                    .then(self.quest(quest));
            }
            Test::Quest { quest, .. } => (quest.into(), None, ""),
            Test::Carries { item, .. } => (item.into(), Some(Fact::Carried(item)), "given"),
            Test::Group { group, .. } => (group.into(), Some(Fact::Owned(group)), "given"),
            Test::SpokenTo { character } => (character.into(), None, ""),
            Test::Variable { variable, .. } => (variable.into(), Some(Fact::Variable(variable)), "changed"),
            Test::Stat { stat, .. } => (stat.into(), None, ""),
        };
        let cause = match (&clause.test, fact) {
            (Test::SpokenTo { character }, _) if !clause.not && self.visit(Subject::Chat(*character)) => {
                self.character(*character)
            }
            (Test::Carries { .. }, Some(fact)) if !clause.not => self
                .source(fact, self.name(about), verb)
                .or_else(|| Some(Sentence::of("No more {} can be had.", [self.name(about)]))),
            (_, Some(fact)) if self.threads.writers_of(fact).is_empty() => {
                Some(Sentence::of("Nothing changes {}.", [self.name(about)]))
            }
            (_, Some(fact)) if fact.as_in(self.content, self.state).is_none() => {
                self.source(fact, self.name(about), verb)
            }
            _ => None,
        };
        Sentence::of("{} needs that {}.", [subject, Sentence::link(clause.words(self.content), about)])
            .then(cause.unwrap_or_default())
    }

    /// Where something would come from, and why it does not. `None` if that tells nothing.
    fn source(&mut self, fact: Fact, name: Sentence, verb: &str) -> Option<Sentence> {
        // An item is also written by what takes it.
        let fact = if let Fact::Carried(item) = fact { Fact::of(&Happening::Gained(Some(item))) } else { fact };
        let writers = self.threads.writers_of(fact).iter().map(|writer| &self.threads.all[*writer]);
        let mut sources = writers.filter_map(|thread| {
            Some((thread.subject, thread.footprint.writes.iter().find(|(written, _)| *written == fact)?.1))
        });
        sources.find_map(|(subject, at)| {
            let is_an_item = matches!(fact, Fact::Happens(..));
            let cause = match subject {
                Subject::Quest(quest) if self.state.quests.get(&quest).is_none_or(|progress| !progress.completed) => {
                    Some(self.quest(quest))
                }
                Subject::Object(object) if self.visit(subject) => self.object(object),
                Subject::Chat(talker) if self.visit(subject) => self.character(talker),
                _ => None,
            };
            let from = if let Subject::Object(object) = subject {
                Sentence::object(self.content, object)
            } else {
                self.name(at)
            };
            Some(match (cause, at.part == Some(Layout::ENDING)) {
                (None, _) if is_an_item => return None,
                (Some(cause), _)
                    if is_an_item && at.document.kind == Kind::Level && from.to_string() == name.to_string() =>
                {
                    cause
                }
                (Some(cause), true) if verb == "given" => {
                    Sentence::of("{} is the reward for {}.", [name.clone(), from]).then(cause)
                }
                (Some(cause), _) => Sentence::of("{} is {} by {}.", [name.clone(), verb.into(), from]).then(cause),
                (None, _) => {
                    Sentence::of("{} is {} by {}, and that can no longer happen.", [name.clone(), verb.into(), from])
                }
            })
        })
    }
}

/// What the player did in a move, to follow "If the player".
pub fn deed(content: &Content, inputs: &[Input], events: &[Event]) -> Sentence {
    let name = |of: Handle| Sentence::name(content, of);
    let told = |event: &Event| {
        Some(match event {
            Event::Picked(at, _) => (0, Sentence::of("is unlucky in {}", [Sentence::name(content, *at)])),
            Event::Ate(food) => (0, Sentence::of("eats {}", [name((*food).into())])),
            Event::Crafted(recipe) => (0, Sentence::of("crafts {}", [name((*recipe).into())])),
            Event::TalkCancelled => (0, "walks off in the middle of a talk".into()),
            Event::QuestCompleted(quest) => (2, Sentence::of("completes {} first", [name((*quest).into())])),
            Event::QuestStarted(quest) => (3, Sentence::of("takes {} first", [name((*quest).into())])),
            Event::StepCompleted(step) => {
                (4, Sentence::of("does {} first", [Sentence::link(format!("“{}”", step.label(content)), *step)]))
            }
            Event::Travelled(world) => (5, Sentence::of("travels to {} first", [name((*world).into())])),
            Event::ItemLost(item, _) => (6, Sentence::of("gives up {}", [name((*item).into())])),
            Event::TalkStarted(character) | Event::TalkFinished(character) => {
                (8, Sentence::of("talks to {}", [name((*character).into())]))
            }
            Event::Line { source, .. } => (9, Sentence::of("hears {}", [Sentence::name(content, *source)])),
            _ => return None,
        })
    };
    let given = inputs.iter().rev().find_map(|input| match input {
        Input::Choose(id) => {
            let mut nodes = content
                .all::<Dialogue>()
                .flat_map(|own| own.data.nodes.iter().map(move |(id, node)| (Location::part(own.id, id), node)));
            let (at, choice) =
                nodes.find_map(|(at, node)| Some((at, node.choices().iter().find(|choice| choice.id.0 == *id)?)))?;
            Some((
                1,
                Sentence::of(
                    "chooses {}",
                    [Sentence::link(format!("“{}”", text::with_names(content, &choice.text)), at)],
                ),
            ))
        }
        Input::Use(object) => Some((7, Sentence::of("uses {}", [Sentence::object(content, *object)]))),
        _ => None,
    });
    events
        .iter()
        .filter_map(told)
        .chain(given)
        .min_by_key(|(rank, _)| *rank)
        .map_or("goes this way".into(), |(_, deed)| deed)
}
