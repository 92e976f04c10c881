//! What a character says next, the mark that promises it, and walking a dialogue's graph.

use super::turn::{Outcome, Turn};
use super::{Mode, State, Talk};
use crate::base::{Id, Position};
use crate::content::*;
use serde::{Deserialize, Serialize};

/// A dialogue that passes this many nodes or lines without needing the player is going round in a circle.
const LONGEST_RUN: usize = 10_000;

/// Why a dialogue was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    HandIn(StepRef),
    Step(StepRef),
    Offer(Id<Quest>),
    Override,
    Opening,
    SpokenTo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Red.
    GivesQuest,
    /// Yellow.
    AdvancesQuest,
    /// Green.
    HandsIn,
}

/// What the next talk with a character will be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub purpose: Purpose,
    pub dialogue: Option<Id<Dialogue>>,
}

impl Plan {
    pub fn mark(self) -> Option<Mark> {
        match self.purpose {
            Purpose::HandIn(_) => Some(Mark::HandsIn),
            Purpose::Step(_) => Some(Mark::AdvancesQuest),
            Purpose::Offer(_) => Some(Mark::GivesQuest),
            Purpose::Override | Purpose::Opening | Purpose::SpokenTo => None,
        }
    }
}

/// What a talk is waiting for the player to read or answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt<'a> {
    Line(&'a Line),
    Choices(Vec<OfferedChoice>),
}

impl Talk {
    /// The character who says a line, unless it is the player's or the narrator's.
    pub fn character_of(&self, speaker: Speaker) -> Option<Id<Character>> {
        match speaker {
            Speaker::Talker => Some(self.talker),
            Speaker::Character(character) => Some(character),
            Speaker::Player | Speaker::Narrator => None,
        }
    }

    pub fn name_of(&self, content: &Content, speaker: Speaker) -> Option<String> {
        let character = self.character_of(speaker).map(|character| content.name_of(character).into());
        character.or_else(|| (speaker == Speaker::Player).then(|| "You".into()))
    }

    fn node<'a>(&self, content: &'a Content) -> Option<&'a Node> {
        content.get(self.dialogue)?.data.nodes.get(self.node)
    }
}

impl State {
    /// The first match wins: a hand-in, another live step, an offer, an override, the opening, spoken-to.
    pub fn plan(&self, content: &Content, id: Id<Character>) -> Option<Plan> {
        let character = content.get(id)?;
        let mut steps = Vec::new();
        for quest in self.active_quests(content) {
            let purpose = if self.steps_left(quest).len() == 1 { Purpose::HandIn } else { Purpose::Step };
            for (step, Step { task, .. }) in self.live_steps(quest) {
                if let Task::Interact { character, dialogue } = *task
                    && character == id
                {
                    steps.push(Plan { purpose: purpose(step), dialogue });
                }
            }
        }
        let step = steps.into_iter().min_by_key(|plan| !matches!(plan.purpose, Purpose::HandIn(_)));
        let offer = || {
            let given = content.all::<Quest>().filter(|quest| quest.giver == Some(id));
            let available = given.filter(|quest| self.quest_status(content, quest.id) == QuestStatus::Available);
            available
                .min_by_key(|quest| quest.key)
                .map(|quest| Plan { purpose: Purpose::Offer(quest.id), dialogue: quest.offer })
        };
        let overriding = || {
            let found = character.overrides.iter().find(|entry| self.holds(content, &entry.when));
            found.map(|entry| Plan { purpose: Purpose::Override, dialogue: Some(entry.dialogue) })
        };
        let usual = if character.opening.is_some() && !self.openings_heard.contains(&id) {
            Plan { purpose: Purpose::Opening, dialogue: character.opening }
        } else {
            Plan { purpose: Purpose::SpokenTo, dialogue: character.spoken_to.or(character.opening) }
        };
        Some(step.or_else(offer).or_else(overriding).unwrap_or(usual))
    }

    /// `None` outside a talk, or when an edit has taken away what was showing.
    pub fn prompt<'a>(&self, content: &'a Content) -> Option<Prompt<'a>> {
        let talk = self.talk()?;
        match talk.node(content)? {
            Node::Say { lines, .. } => lines.get(talk.line).map(Prompt::Line),
            Node::Choose { choices } => {
                let unspent = choices.iter().filter(|choice| !(choice.once && self.chosen.contains(&choice.id.0)));
                let offer = |choice: &Choice| {
                    let enabled = self.holds(content, &choice.when);
                    (enabled || choice.show_disabled).then(|| OfferedChoice {
                        id: choice.id.0,
                        text: choice.text.clone(),
                        enabled,
                    })
                };
                let offered: Vec<_> = unspent.filter_map(offer).collect();
                offered.iter().any(|choice| choice.enabled).then_some(Prompt::Choices(offered))
            }
            Node::Branch { .. } | Node::Do { .. } => None,
        }
    }
}

impl Turn<'_> {
    pub fn start_talk(&mut self, talker: Id<Character>, talker_at: Position) {
        let Some(Plan { purpose, dialogue }) = self.state.plan(self.content, talker) else { return };
        self.events.push(Event::TalkStarted(talker));
        self.state.walking = false;
        let id = dialogue.unwrap_or_default();
        self.state.mode = Mode::Talking(Talk { talker, talker_at, purpose, dialogue: id, node: Id::UNSET, line: 0 });
        match (dialogue, self.content.get(id)) {
            (None, _) => self.finish_talk(),
            (Some(_), Some(dialogue)) => self.follow(dialogue.start, 0),
            (Some(_), None) => self.abandon_talk("the dialogue for this talk has been deleted"),
        }
    }

    /// Goes to a line of a node, and on from there until the player is needed.
    fn follow(&mut self, mut link: Link, mut line: usize) {
        for _ in 0..LONGEST_RUN {
            let Mode::Talking(talk) = &mut self.state.mode else { return };
            let Some(id) = link else { return self.finish_talk() };
            (talk.node, talk.line) = (id, std::mem::take(&mut line));
            let talk = talk.clone();
            let Some(node) = talk.node(self.content) else {
                return self.abandon_talk("this leads to a node that has been deleted");
            };
            match self.state.prompt(self.content) {
                Some(Prompt::Line(line)) => {
                    let (speaker, source) =
                        (talk.name_of(self.content, line.speaker), Location::part(talk.dialogue, id));
                    return self.events.push(Event::Line { speaker, text: line.text.clone(), source });
                }
                Some(Prompt::Choices(choices)) => return self.events.push(Event::Choices(choices)),
                None => {}
            }
            link = match node {
                Node::Say { next, .. } => *next,
                Node::Choose { .. } => None,
                Node::Branch { when, yes, no } => *if self.state.holds(self.content, when) { yes } else { no },
                Node::Do { effects, pays_again, next } => {
                    let pays = self.state.paid.insert(id) || *pays_again;
                    self.run_effects(effects.iter().filter(|effect| pays || !effect.is_payment()));
                    *next
                }
            };
        }
        self.abandon_talk("this loop never waits for the player and never ends");
    }

    pub fn dismiss_line(&mut self) -> Outcome {
        if let Some(Prompt::Choices(_)) = self.state.prompt(self.content) {
            return Err("A choice has to be made first".into());
        }
        if let Some(talk) = self.state.talk() {
            self.follow(Some(talk.node), talk.line + 1);
        }
        Ok(())
    }

    pub fn listen(&mut self) {
        for _ in 0..LONGEST_RUN {
            if self.state.talk().is_none() || self.dismiss_line().is_err() {
                return;
            }
        }
        self.abandon_talk("these lines repeat for ever");
    }

    pub fn choose(&mut self, id: Id<Choice>) -> Outcome {
        let node = self.state.talk().and_then(|talk| talk.node(self.content));
        let (Some(Prompt::Choices(offered)), Some(Node::Choose { choices })) = (self.state.prompt(self.content), node)
        else {
            return Err("There is nothing to choose now".into());
        };
        let choice = choices.iter().find(|choice| choice.id.0 == id).ok_or("That is not one of the choices")?;
        if !offered.iter().any(|offer| offer.id == id && offer.enabled) {
            let needs = if self.state.holds(self.content, &choice.when) {
                "it can be chosen once".into()
            } else {
                format!("it needs {}", choice.when.words(self.content))
            };
            return Err(format!("“{}” is closed: {needs}", choice.text));
        }
        self.state.chosen.insert(id);
        self.follow(choice.next, 0);
        Ok(())
    }

    pub fn cancel_talk(&mut self) {
        self.state.mode = Mode::Exploring;
        self.events.push(Event::TalkCancelled);
    }

    fn abandon_talk(&mut self, cause: &str) {
        let Some(talk) = self.state.talk() else { return };
        let source = if talk.node == Id::UNSET { talk.talker.into() } else { Location::part(talk.dialogue, talk.node) };
        self.events.push(Event::Fault { cause: cause.into(), source });
        self.cancel_talk();
    }

    fn finish_talk(&mut self) {
        let Mode::Talking(talk) = std::mem::take(&mut self.state.mode) else { return };
        self.events.push(Event::TalkFinished);
        self.state.spoken_to.insert(talk.talker);
        match talk.purpose {
            Purpose::HandIn(step) | Purpose::Step(step) => self.complete_step(step),
            Purpose::Offer(quest) => {
                let accepts = |node: &Node| matches!(node, Node::Do { effects, .. } if effects.contains(&Effect::StartQuest { quest }));
                let dialogue = self.content.get(talk.dialogue);
                if !dialogue.is_some_and(|dialogue| dialogue.nodes.iter().any(|(_, node)| accepts(node))) {
                    self.start_quest(quest);
                }
            }
            Purpose::Opening => drop(self.state.openings_heard.insert(talk.talker)),
            Purpose::Override | Purpose::SpokenTo => {}
        }
    }
}
