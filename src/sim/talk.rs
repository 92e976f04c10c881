//! Walking a dialogue's graph.

use super::turn::{Outcome, Turn};
use super::{Guise, Mode, Plan, Purpose, Reason, State};
use crate::base::{Dice, Id, Position};
use crate::content::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A dialogue that passes this many nodes or lines without needing the player is going round in a circle.
const LONGEST_RUN: usize = 10_000;
const DEEPEST_CALL: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Talk {
    pub talker: Id<Character>,
    pub talker_at: Position,
    pub plan_dialogue: Id<Dialogue>,
    pub purpose: Purpose,
    /// Where the talk is now, which a jump or a call makes another dialogue than the plan's.
    pub dialogue: Id<Dialogue>,
    pub node: Id<Node>,
    /// Which of the node's lines is showing.
    pub line: usize,
    /// Where each call goes on when it is over.
    returns: Vec<(Id<Dialogue>, Link)>,
    pub(super) cast: BTreeMap<Id<Character>, Guise>,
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
            Speaker::Talker => self.talker.chosen(),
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

    fn source(&self) -> Location {
        Location::part(self.dialogue, self.node)
    }
}

impl State {
    fn is_spent(&self, choice: &Choice) -> bool {
        choice.once && self.chosen.contains(&choice.id.0)
    }

    pub fn is_open(&self, content: &Content, choice: &Choice) -> bool {
        !self.is_spent(choice) && self.holds(content, &choice.when)
    }

    /// `None` outside a talk, or when an edit has taken away what was showing.
    pub fn prompt<'a>(&self, content: &'a Content) -> Option<Prompt<'a>> {
        let talk = self.talk()?;
        let node = talk.node(content)?;
        let offer = |choice: &Choice| {
            let enabled = self.is_open(content, choice);
            (enabled || choice.show_disabled && !self.is_spent(choice)).then(|| OfferedChoice {
                id: choice.id.0,
                text: self.show(content, &choice.text),
                enabled,
            })
        };
        let offered: Vec<_> = node.choices().iter().filter_map(offer).collect();
        node.lines()
            .get(talk.line)
            .map(Prompt::Line)
            .or(offered.iter().any(|choice| choice.enabled).then_some(Prompt::Choices(offered)))
    }

    fn explain_choices(&self, content: &Content, choices: &[Choice], source: Location) -> Vec<Reason> {
        let about = |choice: &Choice| {
            let is_open = self.is_open(content, choice);
            let outcome = if is_open {
                "is open"
            } else if self.is_spent(choice) {
                "has been chosen once"
            } else {
                "is closed"
            };
            let clauses = self
                .explain(content, &choice.when, source)
                .into_iter()
                .map(|reason| Reason { is_detail: true, ..reason });
            [Reason {
                holds: Some(is_open),
                ..Reason::at(source, format!("“{}” {outcome}", self.show(content, &choice.text)))
            }]
            .into_iter()
            .chain(clauses)
        };
        choices.iter().flat_map(about).collect()
    }
}

impl Turn<'_> {
    pub fn start_talk(&mut self, talker: Id<Character>, talker_at: Position) {
        let Some(plan) = self.state.plan(self.content, talker) else { return };
        self.because(|state, content| {
            [
                state.explain_plan(content, talker),
                content.get(talker).map(|own| state.explain_guise(content, own)).unwrap_or_default(),
            ]
            .concat()
        });
        self.report(Event::TalkStarted(talker));
        self.open_talk(talker, talker_at, plan, None);
    }

    /// A dialogue that is due from its talker counts as that talk. Any other earns nothing but its own effects.
    pub fn say(&mut self, dialogue: Id<Dialogue>, node: Link) {
        let talker = self.content.talker_of(dialogue).unwrap_or_default();
        let due = self.state.plan(self.content, talker).filter(|plan| plan.dialogue == Some(dialogue));
        self.open_talk(
            talker,
            self.state.position,
            due.unwrap_or(Plan { purpose: Purpose::Override, dialogue: Some(dialogue) }),
            node,
        );
    }

    fn open_talk(&mut self, talker: Id<Character>, talker_at: Position, Plan { purpose, dialogue }: Plan, node: Link) {
        let changing = self
            .content
            .all::<Character>()
            .filter(|character| character.id == talker || !character.versions.is_empty());
        let cast = changing.map(|character| (character.id, self.state.guise(self.content, character.id))).collect();
        let id = dialogue.unwrap_or_default();
        let talk = Talk {
            talker,
            talker_at,
            plan_dialogue: id,
            purpose,
            dialogue: id,
            node: Id::UNSET,
            line: 0,
            returns: Vec::new(),
            cast,
        };
        (self.state.mode, self.state.walking, self.state.route) = (Mode::Talking(talk.into()), false, None);
        match (dialogue, self.content.get(id)) {
            (None, _) => self.finish_talk(),
            (Some(_), Some(dialogue)) => self.follow(node.or(dialogue.start), 0),
            (Some(_), None) => self.abandon_talk("the dialogue for this talk has been deleted"),
        }
    }

    fn talk_mut(&mut self) -> Option<&mut Talk> {
        if let Mode::Talking(talk) = &mut self.state.mode { Some(talk) } else { None }
    }

    /// Goes to a line of a node, and on from there until the player is needed.
    fn follow(&mut self, mut link: Link, mut line: usize) {
        let content = self.content;
        for _ in 0..LONGEST_RUN {
            if link.is_none() {
                self.give_gifts(None);
            }
            let Some(talk) = self.talk_mut() else { return };
            let Some(id) = link else {
                let Some(caller) = talk.returns.pop() else { return self.finish_talk() };
                (talk.dialogue, link) = caller;
                continue;
            };
            (talk.node, talk.line) = (id, std::mem::take(&mut line));
            let (source, node) = (talk.source(), talk.node(content));
            let Some(node) = node else { return self.abandon_talk("this leads to a node that has been deleted") };
            match self.state.prompt(content) {
                Some(Prompt::Line(line)) => {
                    let speaker = self.state.talk().and_then(|talk| talk.name_of(content, line.speaker));
                    return self.report(Event::Line { speaker, text: self.state.show(content, &line.text), source });
                }
                Some(Prompt::Choices(choices)) => {
                    self.because(|state, content| state.explain_choices(content, node.choices(), source));
                    return self.report(Event::Choices(choices));
                }
                None => {}
            }
            match self.pass(id, node, source) {
                Ok(next) => link = next,
                Err(cause) => return self.abandon_talk(cause),
            }
        }
        self.abandon_talk("this loop never waits for the player and never ends");
    }

    /// Does what a node does without the player, and returns where it leads.
    fn pass(&mut self, id: Id<Node>, node: &Node, source: Location) -> Result<Link, &'static str> {
        Ok(match node {
            Node::Say { next, .. } => *next,
            Node::Choose { .. } => None,
            Node::Branch { when, yes, no } => {
                let holds = self.state.holds(self.content, when);
                self.because(|state, content| state.explain(content, when, source));
                self.report(Event::Branched(source, holds));
                if holds { *yes } else { *no }
            }
            Node::Do { effects, pays_again, next } => {
                let is_first = self.state.paid.insert(id.raw());
                self.run_paying(effects, is_first || *pays_again, source);
                *next
            }
            Node::Pick { ways } => {
                // Each node has dice of its own, so no other roll can disturb them.
                let rolls = self.state.rolls.entry(id).or_default();
                let mut dice =
                    Dice(u64::from(self.state.seed) ^ id.raw().0).after(std::mem::replace(rolls, *rolls + 1));
                let assumed = self.state.luck.pop_front().and_then(|index| Some((index, ways.get(index as usize)?)));
                let Some((index, way)) =
                    assumed.or_else(|| dice.weighted((0..).zip(ways).map(|(index, way)| ((index, way), way.weight.0))))
                else {
                    return Ok(None);
                };
                let total: u32 = ways.iter().map(|way| u32::from(way.weight.0)).sum();
                self.because(|_, _| vec![Reason::at(source, format!("Its chance was {} in {total}", way.weight.0))]);
                self.report(Event::Picked(source, index));
                way.next
            }
            Node::Jump { to: other } | Node::Call { dialogue: other, .. } => {
                let start = self.content.get(*other).ok_or("this leads to a dialogue that has been deleted")?.start;
                if let Node::Jump { .. } = node {
                    self.give_gifts(None);
                }
                let Some(talk) = self.talk_mut() else { return Ok(None) };
                if talk.returns.len() >= DEEPEST_CALL {
                    return Err("this dialogue calls itself without end");
                }
                talk.returns.extend(node.links().first().map(|next| (talk.dialogue, *next)));
                talk.dialogue = *other;
                start
            }
        })
    }

    /// The talker's gifts for a line of the dialogue, or for its end.
    fn give_gifts(&mut self, line: Option<Id<Line>>) {
        let Some((dialogue, talker)) =
            self.state.talk().and_then(|talk| Some((talk.dialogue, self.content.get(talk.talker)?)))
        else {
            return;
        };
        for gift in talker.data.gifts.iter().filter(|gift| gift.dialogue == dialogue && gift.line == line) {
            if self.state.paid.insert(gift.id.0.raw()) {
                self.run_effects(&gift.gives, Location::part(talker.id, gift.id.0));
            }
        }
    }

    pub fn dismiss_line(&mut self) -> Outcome {
        match self.state.prompt(self.content) {
            Some(Prompt::Choices(_)) => return Err("A choice has to be made first".into()),
            Some(Prompt::Line(line)) => self.give_gifts(Some(line.id.0)),
            None => {}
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
        let (talk, content) = (self.state.talk().ok_or("No one is talking")?, self.content);
        let choices = talk
            .node(content)
            .map(Node::choices)
            .filter(|choices| !choices.is_empty())
            .ok_or("There is nothing to choose now")?;
        let choice = choices.iter().find(|choice| choice.id.0 == id).ok_or("That is not one of the choices")?;
        if !self.state.is_open(content, choice) {
            let needs = if self.state.is_spent(choice) {
                "it can be chosen once".into()
            } else {
                format!("it needs that {}", choice.when.words(content))
            };
            return Err(format!("“{}” is closed: {needs}", self.state.show(content, &choice.text)));
        }
        self.state.chosen.insert(id);
        self.follow(choice.next, 0);
        Ok(())
    }

    pub fn cancel_talk(&mut self) {
        self.state.mode = Mode::Exploring;
        self.report(Event::TalkCancelled);
    }

    fn abandon_talk(&mut self, cause: &str) {
        let Some(talk) = self.state.talk() else { return };
        let source = if talk.node == Id::UNSET { talk.talker.into() } else { talk.source() };
        self.report(Event::Fault { cause: cause.into(), source });
        self.cancel_talk();
    }

    fn finish_talk(&mut self) {
        let Some((talker, purpose, dialogue)) =
            self.state.talk().map(|talk| (talk.talker, talk.purpose, talk.plan_dialogue))
        else {
            return;
        };
        let (content, guise) = (self.content, self.state.guise(self.content, talker));
        self.report(Event::TalkFinished(talker));
        self.state.spoken_to.insert(talker);
        match purpose {
            Purpose::HandIn(step) | Purpose::Step(step) => {
                self.because(|_, content| {
                    vec![Reason::at(step, format!("The talk with {} was finished", content.name_of(talker)))]
                });
                self.complete_step(step);
            }
            Purpose::Offer(quest) => {
                let mut nodes = content.dialogues_from(dialogue).flat_map(|dialogue| dialogue.data.nodes.iter());
                if !nodes.any(|(_, node)| node.effects().contains(&Effect::StartQuest { quest })) {
                    self.because(|_, _| vec![Reason::at(quest, "Its offer was heard to the end")]);
                    self.start_quest(quest);
                }
            }
            Purpose::Opening => drop(self.state.openings_heard.insert((talker, guise))),
            Purpose::Override | Purpose::SpokenTo => {}
        }
        if self.state.talk().is_some() {
            self.state.mode = Mode::Exploring;
        }
    }
}
