//! Shorthand for writing a sample's people, talk, quests and playthrough.

use super::tilesets::Tilesets;
use questloom::base::{Fixed, Id, Point, RawId};
use questloom::content::*;
use questloom::edit::documents;
use questloom::edit::graph::{Graph, Port};
use questloom::sim::{Prompt, Tape};

/// From one column of a graph to the next.
const COLUMN: i32 = 290;

/// A project with its stats and art, and a world whose home is still to be chosen.
pub fn start(name: &str, player: &str, seed: u64) -> (Content, Tilesets) {
    let mut content = documents::new_project(name);
    let art = Tilesets::add_to(&mut content);
    fastrand::seed(seed);
    content.remove(content.by_key::<Level>("home").expect("a new project's home").id);
    content.get_mut(Game::ID).expect("the game").player = art.player(player);
    (content, art)
}

pub fn character(content: &mut Content, art: &Tilesets, name: &str, colour: [u8; 3]) -> Id<Character> {
    let key = name.to_lowercase();
    documents::add(
        content,
        name,
        Character {
            sprite: art.sprite(&key),
            portrait: art.portrait(&key),
            colour: Colour(colour),
            ..Character::default()
        },
    )
}

pub fn item(content: &mut Content, art: &Tilesets, name: &str, description: &str) -> ItemRef {
    ItemRef::Item(documents::add(
        content,
        name,
        Item { description: description.into(), icon: art.icon(&name.to_lowercase()), ..Item::default() },
    ))
}

/// `amounts` are for health, hunger, stamina and thirst.
pub fn food(content: &mut Content, art: &Tilesets, name: &str, description: &str, amounts: [i32; 4]) -> Id<Food> {
    let item = Item {
        description: description.into(),
        icon: art.icon(&name.to_lowercase().replace(' ', "-")),
        ..Item::default()
    };
    let mut food = Food { item, ..Food::default() };
    content.stats().iter().zip(amounts).for_each(|(stat, amount)| food.set_effect(stat.id, Fixed::whole(amount)));
    documents::add(content, name, food)
}

/// A line that starts with `>` is the player's, and one that starts with `*` the narrator's.
pub fn say(lines: &[&str]) -> Node {
    let line = |text: &&str| match text.split_at_checked(2) {
        Some(("> ", text)) => Line::new(Speaker::Player, text),
        Some(("* ", text)) => Line::new(Speaker::Narrator, text),
        _ => Line::new(Speaker::Talker, text),
    };
    Node::Say { lines: lines.iter().map(line).collect(), next: None }
}

pub fn choose(choices: Vec<Choice>) -> Node {
    Node::Choose { choices }
}

pub fn run(effects: Vec<Effect>) -> Node {
    Node::Do { effects, pays_again: false, next: None }
}

/// A node and what each of its outputs leads to.
pub struct Tree(pub Node, pub Vec<Tree>);

impl From<Node> for Tree {
    fn from(node: Node) -> Self {
        Self(node, Vec::new())
    }
}

pub fn then(node: Node, next: impl Into<Tree>) -> Tree {
    Tree(node, vec![next.into()])
}

pub fn dialogue(content: &mut Content, name: &str, tree: impl Into<Tree>) -> Option<Id<Dialogue>> {
    /// Returns how many rows the tree takes.
    fn plant(dialogue: &mut Dialogue, Tree(node, branches): Tree, cell: Point, after: Port) -> i32 {
        let node = dialogue.add(node, Point::new(180 + cell.x * COLUMN, cell.y * 170), Some(after));
        let mut rows = 0;
        for (index, branch) in branches.into_iter().enumerate() {
            rows += plant(dialogue, branch, cell + Point::new(1, rows), Port { node, index });
        }
        rows.max(1)
    }
    let mut dialogue = Dialogue { start: None, nodes: Default::default(), layout: Layout::default() };
    plant(&mut dialogue, tree.into(), Point::ZERO, Port { node: Layout::START, index: 0 });
    Some(documents::add(content, name, dialogue))
}

pub fn greet(content: &mut Content, id: Id<Character>, opening: Option<Id<Dialogue>>, spoken_to: Option<Id<Dialogue>>) {
    let character = content.get_mut(id).expect("the character");
    (character.opening, character.spoken_to) = (opening, spoken_to);
}

pub fn collect(text: &str) -> Step {
    Step { text: text.into(), ..Step::new(Task::COLLECT) }
}

pub fn visit(text: &str, character: Id<Character>, dialogue: Option<Id<Dialogue>>) -> Step {
    Step { text: text.into(), ..Step::new(Task::Interact { character, dialogue }) }
}

/// Adds a quest whose steps are in sequence, and returns its first step.
pub fn quest(content: &mut Content, name: &str, mut quest: Quest, steps: Vec<Step>) -> StepRef {
    let (mut last, mut x): (RawId, i32) = (Layout::START, COLUMN);
    for step in steps {
        last = quest.add(step, Point::new(x, 0), Some(Port { node: last, index: 0 }));
        x += COLUMN;
    }
    StepRef { step: quest.first[0], quest: documents::add(content, name, quest) }
}

/// The document of a kind with this key.
pub fn the<T: Data>(content: &Content, key: &str) -> Id<T> {
    content.by_key(key).unwrap_or_else(|| panic!("no {} has the key {key}", T::NOUN)).id
}

pub fn group(content: &mut Content, name: &str, cells: &[(i32, i32, &super::levels::Map)]) -> Id<TileGroup> {
    let cells = cells.iter().map(|(x, y, map)| LevelCell { at: Point::new(*x, *y), level: map.id }).collect();
    documents::add(content, name, TileGroup { cells, ..TileGroup::default() })
}

pub fn is_true(variable: Id<Variable>) -> Condition {
    Test::Variable { variable, comparison: Comparison::Equal, value: Expression::Value(Value::YesNo(true)) }.into()
}

pub fn set(variable: Id<Variable>) -> Effect {
    Effect::Set { variable, value: Expression::Value(Value::YesNo(true)) }
}

pub fn number(number: i32) -> Expression {
    Expression::Value(Value::Number(Fixed::whole(number)))
}

/// Gives a character versions, the latest in the story first.
pub fn moves(content: &mut Content, id: Id<Character>, versions: Vec<Version>) {
    content.get_mut(id).expect("the character").versions = versions;
}

pub fn completed(quest: Id<Quest>) -> Condition {
    Test::Quest { quest, status: QuestStatus::Completed }.into()
}

/// Plays a sample to record its playthrough.
pub struct Run<'a> {
    pub content: &'a Content,
    tape: Tape,
}

impl<'a> Run<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self { content, tape: Tape::new(content, 0) }
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.tape.send(self.content, input);
        while self.tape.state().is_busy() {
            self.tape.send(self.content, Input::Tick(Point::ZERO));
        }
        assert_eq!(
            self.tape
                .log()
                .iter()
                .map(|entry| &entry.event)
                .find(|event| matches!(event, Event::Refused(_) | Event::Fault { .. })),
            None
        );
        self
    }

    /// Talks to someone, making the choices with these numbers, from 0.
    pub fn talk(&mut self, character: Id<Character>, choices: &[usize]) -> &mut Self {
        self.input(Input::TalkTo(character)).input(Input::Listen);
        for index in choices {
            let Some(Prompt::Choices(offered)) = self.tape.state().prompt(self.content) else {
                panic!("no choice is due")
            };
            self.input(Input::Choose(offered[*index].id)).input(Input::Listen);
        }
        self
    }

    pub fn pick_up(&mut self, objects: &[Id<Object>]) -> &mut Self {
        objects.iter().fold(self, |run, object| run.input(Input::Use(*object)))
    }

    /// Places a group from a map table.
    pub fn lay(&mut self, table: Id<Object>, group: Id<TileGroup>, x: i32, y: i32) -> &mut Self {
        self.input(Input::Use(table)).input(Input::Place(group, Point::new(x, y), 0)).input(Input::CloseMap)
    }

    pub fn finish(&mut self) -> Playthrough {
        let state = self.tape.state();
        assert_eq!(
            self.content
                .all::<Quest>()
                .find(|quest| state.quest_status(self.content, quest.id) != QuestStatus::Completed)
                .map(|quest| quest.name),
            None
        );
        println!("{}: {} seconds of walking and sleeping", self.content.name_of(Game::ID), state.tick / 60);
        self.tape.playthrough(self.content)
    }
}
