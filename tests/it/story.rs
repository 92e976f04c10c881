//! A small story for tests of the rules to play and to change.

use crate::fixtures::{home, put_object, with_tiles};
use questloom::base::{Id, Point, RawId};
use questloom::content::*;
use questloom::edit::documents;
use questloom::edit::graph::{Graph, Port};
use questloom::sim::{self, Mark, State};

/// A smith who gives a quest: collect three nails, one of them on a tile group in hand, then talk to the smith.
pub struct Story {
    pub content: Content,
    pub state: State,
    pub smith: Id<Character>,
    pub quest: Id<Quest>,
    pub collect: StepRef,
    pub nails: [Id<Object>; 3],
    pub table: Id<Object>,
    pub field: Id<TileGroup>,
}

pub fn saying(content: &mut Content, text: &str) -> Option<Id<Dialogue>> {
    let mut dialogue = Dialogue::default();
    *dialogue.nodes.get_mut(dialogue.start?)? = Node::Say { lines: vec![Line::new(Speaker::Talker, text)], next: None };
    Some(documents::add(content, text, dialogue))
}

pub fn then<G: Graph>(graph: &mut G, after: RawId, node: G::Node) -> RawId {
    let at = graph.layout_mut().get(after) + Point::new(290, 0);
    graph.add(node, at, Some(Port { node: after, index: 0 }))
}

pub fn story() -> Story {
    let (mut content, _) = with_tiles();
    let [opening, spoken_to, offer, thanks] =
        ["Hello", "Again", "Help", "Thanks"].map(|text| saying(&mut content, text));
    let smith = documents::add(&mut content, "Smith", Character { opening, spoken_to, ..Character::default() });
    let item = ItemRef::Item(documents::add(&mut content, "Nail", Item::default()));
    let mut quest =
        Quest { giver: Some(smith), offer, rewards: vec![Effect::GiveItem { item, count: 1 }], ..Quest::default() };
    let step = then(&mut quest, Layout::START, Step::new(Task::COLLECT));
    then(&mut quest, step, Step::new(Task::Interact { character: smith, dialogue: thanks }));
    let quest = documents::add(&mut content, "Nails", quest);
    let (collect, home, far) = (
        StepRef { quest, step: Id::from_raw(step) },
        home(&content),
        documents::add(&mut content, "Far", Level::default()),
    );
    let nail = Role::Pickup(Pickup { item, counts_for: Some(collect), effects: Vec::new() });
    let nails = [(home, 2), (home, 6), (far, 2)].map(|(level, x)| put_object(&mut content, level, x, 2, nail.clone()));
    put_object(&mut content, home, 10, 3, Role::Character(smith));
    let table = put_object(&mut content, home, 15, 10, Duty::MapTable.into());
    let field = documents::add(
        &mut content,
        "Field",
        TileGroup { cells: vec![LevelCell { at: Point::ZERO, level: far }], ..TileGroup::default() },
    );
    content.get_mut(content.game().first_world).unwrap().cards.push(field);
    Story { state: State::new(&content), content, smith, quest, collect, nails, table, field }
}

impl Story {
    pub fn play(&mut self, inputs: &[Input]) -> Vec<Event> {
        inputs.iter().flat_map(|input| sim::perform(&self.content, &mut self.state, input.clone())).collect()
    }

    /// Hears the smith out, and returns the first line.
    pub fn talk(&mut self) -> String {
        let events = self.play(&[Input::TalkTo(self.smith), Input::Listen]);
        events
            .into_iter()
            .find_map(|event| if let Event::Line { text, .. } = event { Some(text) } else { None })
            .unwrap()
    }

    /// Hears the smith out, and returns every line.
    pub fn lines(&mut self) -> Vec<String> {
        let events = self.play(&[Input::TalkTo(self.smith), Input::Listen]);
        events
            .into_iter()
            .filter_map(|event| if let Event::Line { text, .. } = event { Some(text) } else { None })
            .collect()
    }

    pub fn the<T: Data>(&self, key: &str) -> Id<T> {
        self.content.by_key(key).unwrap().id
    }

    pub fn edit<T: Data>(&mut self, key: &str) -> &mut T {
        self.content.get_mut(self.the(key)).unwrap()
    }

    pub fn put(&mut self, x: i32, y: i32, role: impl Into<Role>) -> Id<Object> {
        let level = home(&self.content);
        put_object(&mut self.content, level, x, y, role.into())
    }

    pub fn status(&self, quest: Id<Quest>) -> QuestStatus {
        self.state.quest_status(&self.content, quest)
    }

    /// The texts of the live steps of every quest.
    pub fn live(&self) -> Vec<String> {
        self.state.all_live_steps(&self.content).iter().map(|(_, step)| step.summary(&self.content)).collect()
    }

    pub fn mark(&self) -> Option<Mark> {
        self.state.mark(&self.content, self.smith)
    }

    pub fn tally(&self) -> (u32, u32) {
        self.state.tally(&self.content, self.collect).map(|tally| (tally.count, tally.goal)).unwrap()
    }

    pub fn on_the_map(&mut self, inputs: &[Input]) -> Vec<Event> {
        self.play(&[&[Input::Use(self.table)], inputs, &[Input::CloseMap]].concat())
    }
}

pub fn is_refused(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Refused(_)))
}

pub fn say(text: &str) -> Node {
    Node::Say { lines: vec![Line::new(Speaker::Talker, text)], next: None }
}

pub fn quest_is(quest: Id<Quest>, status: QuestStatus) -> Condition {
    Test::Quest { quest, status }.into()
}

pub fn number(number: i32) -> Expression {
    Expression::Value(Value::Number(questloom::base::Fixed::whole(number)))
}
