//! Who is present and as which version, what each will say next, and the mark that promises it.

use super::{Reason, State};
use crate::base::Id;
use crate::content::*;
use serde::{Deserialize, Serialize};

/// How a character is present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Guise {
    Absent,
    /// A character without versions, wherever they are placed.
    Plain,
    Version(Id<Version>),
}

impl Guise {
    pub fn version(self, character: &Character) -> Option<&Version> {
        character.versions.iter().find(|version| self == Self::Version(version.id.0))
    }

    /// The opening and the spoken-to dialogue.
    pub fn greetings(self, character: &Character) -> (Option<Id<Dialogue>>, Option<Id<Dialogue>>) {
        let version = self.version(character).filter(|version| version.opening.or(version.spoken_to).is_some());
        version.map_or((character.opening, character.spoken_to), |version| (version.opening, version.spoken_to))
    }
}

/// Why a dialogue was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Purpose {
    HandIn(StepRef),
    Step(StepRef),
    Offer(Id<Quest>),
    Override,
    Opening,
    SpokenTo,
}

impl Purpose {
    pub fn step(self) -> Option<StepRef> {
        if let Self::HandIn(step) | Self::Step(step) = self { Some(step) } else { None }
    }

    /// `None` for small talk.
    pub fn quest(self) -> Option<Id<Quest>> {
        if let Self::Offer(quest) = self { Some(quest) } else { self.step().map(|step| step.quest) }
    }
}

/// The greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Red.
    GivesQuest,
    /// Yellow.
    AdvancesQuest,
    /// Green.
    HandsIn,
}

/// What a talk with a character would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub purpose: Purpose,
    pub dialogue: Option<Id<Dialogue>>,
}

/// What keeps a plan from being picked.
#[derive(Clone, Copy)]
enum Bar<'a> {
    Fails(&'a Condition),
    Taken,
    Heard,
}

impl State {
    /// During a talk, everyone stays as they were when it began.
    pub fn guise(&self, content: &Content, id: Id<Character>) -> Guise {
        if let Some(guise) = self.talk().and_then(|talk| talk.cast.get(&id)) {
            return *guise;
        }
        let Some(character) = content.get(id) else { return Guise::Absent };
        let matching = character
            .versions
            .iter()
            .filter(|version| self.holds(content, &version.when))
            .map(|version| Guise::Version(version.id.0));
        let mut guises = matching.chain(character.versions.is_empty().then_some(Guise::Plain));
        guises.find(|guise| !self.gone.contains(&(id, *guise))).unwrap_or(Guise::Absent)
    }

    /// Everything that a character could say, in order of precedence.
    fn contenders<'a>(&self, content: &'a Content, character: View<'a, Character>) -> Vec<(Plan, Option<Bar<'a>>)> {
        let (id, mut all) = (character.id, Vec::new());
        for (step, Step { task, .. }) in self.all_live_steps(content) {
            if let Task::Interact { character, dialogue } = *task
                && character == id
            {
                let purpose = if self.is_hand_in(content, step) { Purpose::HandIn(step) } else { Purpose::Step(step) };
                all.push((Plan { purpose, dialogue }, None));
            }
        }
        all.sort_by_key(|(plan, _)| !matches!(plan.purpose, Purpose::HandIn(_)));

        let mut offers: Vec<_> = content.all::<Quest>().filter(|quest| quest.giver == Some(id)).collect();
        offers.sort_by_key(|quest| quest.key);
        all.extend(offers.into_iter().map(|quest| {
            let bar = match self.quest_status(content, quest.id) {
                QuestStatus::Available => None,
                QuestStatus::Locked => Some(Bar::Fails(&quest.data.requires)),
                QuestStatus::Active | QuestStatus::Completed => Some(Bar::Taken),
            };
            (Plan { purpose: Purpose::Offer(quest.id), dialogue: quest.offer }, bar)
        }));
        for Override { when, dialogue } in &character.data.overrides {
            all.push((
                Plan { purpose: Purpose::Override, dialogue: Some(*dialogue) },
                (!self.holds(content, when)).then_some(Bar::Fails(when)),
            ));
        }

        let guise = self.guise(content, id);
        let (opening, spoken_to) = guise.greetings(&character);
        let heard = self.openings_heard.contains(&(id, guise)).then_some(Bar::Heard);
        all.extend(opening.map(|_| (Plan { purpose: Purpose::Opening, dialogue: opening }, heard)));
        all.push((Plan { purpose: Purpose::SpokenTo, dialogue: spoken_to.or(opening) }, None));
        all
    }

    /// The first match wins: a hand-in, another live step, an offer, an override, the opening, spoken-to.
    pub fn plan(&self, content: &Content, id: Id<Character>) -> Option<Plan> {
        self.contenders(content, content.get(id)?).into_iter().find(|(_, bar)| bar.is_none()).map(|(plan, _)| plan)
    }

    /// Which dialogue wins, and why each of the others loses.
    pub fn explain_plan(&self, content: &Content, id: Id<Character>) -> Vec<Reason> {
        let (mut reasons, mut is_won) = (Vec::new(), false);
        for (Plan { purpose, dialogue }, bar) in
            content.get(id).map(|character| self.contenders(content, character)).unwrap_or_default()
        {
            let (what, owner): (_, Location) = match purpose {
                Purpose::HandIn(step) => (format!("The hand-in of {}", content.name_of(step.quest)), step.into()),
                Purpose::Step(step) => (format!("The step “{}”", step.label(content)), step.into()),
                Purpose::Offer(quest) => (format!("The offer of {}", content.name_of(quest)), quest.into()),
                Purpose::Override => {
                    (format!("The override {}", content.name_of(dialogue.unwrap_or_default())), id.into())
                }
                Purpose::Opening => ("The opening".into(), id.into()),
                Purpose::SpokenTo => ("The spoken-to dialogue".into(), id.into()),
            };
            let outcome = match bar {
                Some(Bar::Taken) => "lost: the quest has been taken",
                Some(Bar::Heard) => "lost: it has been heard to its end",
                Some(Bar::Fails(_)) => "lost: its condition does not hold",
                None if is_won => "lost: it comes later in the order",
                None => "won",
            };
            reasons.push(Reason {
                holds: Some(bar.is_none() && !is_won),
                ..Reason::at(dialogue.map_or(owner, Location::from), format!("{what} {outcome}"))
            });
            if let Some(Bar::Fails(condition)) = bar {
                reasons.extend(
                    self.explain(content, condition, owner)
                        .into_iter()
                        .map(|reason| Reason { is_detail: true, ..reason }),
                );
            }
            is_won |= bar.is_none();
        }
        reasons
    }

    /// Which version is present, and why the others are not.
    pub fn explain_guise(&self, content: &Content, character: View<'_, Character>) -> Vec<Reason> {
        let (guise, mut reasons) = (self.guise(content, character.id), Vec::new());
        for version in &character.versions {
            let (own, source) = (Guise::Version(version.id.0), Location::part(character.id, version.id.0));
            let outcome = match (own == guise, self.holds(content, &version.when)) {
                (true, _) => "is present",
                _ if self.gone.contains(&(character.id, own)) => "left after giving a quest",
                (_, true) => "comes later in the order",
                (_, false) => "is not present",
            };
            reasons.push(Reason {
                holds: Some(own == guise),
                ..Reason::at(source, format!("The version {} {outcome}", version.name))
            });
            reasons.extend(
                self.explain(content, &version.when, source)
                    .into_iter()
                    .map(|reason| Reason { is_detail: true, ..reason }),
            );
        }
        reasons
    }

    /// The mark over a character, which agrees with what the next talk does.
    pub fn mark(&self, content: &Content, id: Id<Character>) -> Option<Mark> {
        let plan = self.plan(content, id)?;
        match plan.purpose {
            Purpose::HandIn(_) => Some(Mark::HandsIn),
            Purpose::Step(_) => Some(Mark::AdvancesQuest),
            Purpose::Offer(_) => Some(Mark::GivesQuest),
            _ => self.can_give_a_quest(content, content.get(id)?.data, plan.dialogue?).then_some(Mark::GivesQuest),
        }
    }

    pub(super) fn starts_a_quest(&self, effects: &[Effect]) -> bool {
        effects.iter().any(|effect| matches!(effect, Effect::StartQuest { quest } if !self.quests.contains_key(quest)))
    }

    /// Whether a talk can come to a new quest, by the ways that are open at the moment.
    fn can_give_a_quest(&self, content: &Content, talker: &Character, first: Id<Dialogue>) -> bool {
        let start = |dialogue: Id<Dialogue>| Some((dialogue, content.get(dialogue)?.start?));
        let node = |(dialogue, node): (Id<Dialogue>, Id<Node>)| content.get(dialogue)?.data.nodes.get(node);
        let onward = |at: &(Id<Dialogue>, Id<Node>)| {
            let links = match node(*at) {
                Some(Node::Branch { when, yes, no }) => vec![if self.holds(content, when) { *yes } else { *no }],
                Some(Node::Choose { choices }) => {
                    choices.iter().filter(|choice| self.is_open(content, choice)).map(|choice| choice.next).collect()
                }
                other => other.map(Node::links).unwrap_or_default(),
            };
            links
                .into_iter()
                .flatten()
                .map(|next| (at.0, next))
                .chain(node(*at).and_then(Node::other_dialogue).and_then(start))
                .collect::<Vec<_>>()
        };
        let gives = |at: (Id<Dialogue>, Id<Node>)| {
            let Some(node) = node(at) else { return false };
            let is_here = |gift: &&Gift| {
                gift.dialogue == at.0 && gift.line.is_none_or(|line| node.lines().iter().any(|own| own.id.0 == line))
            };
            self.starts_a_quest(node.effects())
                || talker.gifts.iter().filter(is_here).any(|gift| self.starts_a_quest(&gift.gives))
        };
        start(first).is_some_and(|start| pathfinding::prelude::bfs_reach(start, onward).any(gives))
    }
}
