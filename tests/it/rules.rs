//! The rules of play, on the simulator alone.

use crate::fixtures::{home, put_object, with_tiles};
use questloom::base::{Area, Fixed, Id, Point, RawId};
use questloom::content::*;
use questloom::edit::graph::{Graph, Port};
use questloom::edit::{Mask, documents, paint};
use questloom::sim::{self, Mark, Mode, State};

/// A smith who gives a quest: collect three nails, one of them on a tile group in hand, then talk to the smith.
struct Story {
    content: Content,
    state: State,
    smith: Id<Character>,
    quest: Id<Quest>,
    collect: StepRef,
    nails: [Id<Object>; 3],
    table: Id<Object>,
    field: Id<TileGroup>,
}

fn saying(content: &mut Content, text: &str) -> Option<Id<Dialogue>> {
    let mut dialogue = Dialogue::default();
    *dialogue.nodes.get_mut(dialogue.start?)? = Node::Say { lines: vec![Line::new(Speaker::Talker, text)], next: None };
    Some(documents::add(content, text, dialogue))
}

fn then<G: Graph>(graph: &mut G, after: RawId, node: G::Node) -> RawId {
    graph.add(node, Point::ZERO, Some(Port { node: after, index: 0 }))
}

fn story() -> Story {
    let (mut content, _) = with_tiles();
    let [opening, spoken_to, offer, thanks] =
        ["Hello", "Again", "Help", "Thanks"].map(|text| saying(&mut content, text));
    let smith = documents::add(&mut content, "Smith", Character { opening, spoken_to, ..Character::default() });
    let item = ItemRef::Item(documents::add(&mut content, "Nail", Item::default()));
    let mut quest =
        Quest { giver: Some(smith), offer, rewards: vec![Effect::GiveItem { item, count: 1 }], ..Quest::default() };
    let step =
        then(&mut quest, Layout::START, Step::new(Task::CollectAll { goal: None, map_rule: MapRule::default() }));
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
    let table = put_object(&mut content, home, 15, 10, Role::MapTable { sprite: None });
    let field =
        documents::add(&mut content, "Field", TileGroup { cells: vec![LevelCell { at: Point::ZERO, level: far }] });
    content.get_mut(content.game().first_world).unwrap().cards.push(field);
    Story { state: State::new(&content), content, smith, quest, collect, nails, table, field }
}

impl Story {
    fn play(&mut self, inputs: &[Input]) -> Vec<Event> {
        inputs.iter().flat_map(|input| sim::perform(&self.content, &mut self.state, *input)).collect()
    }

    /// Hears the smith out, and returns the first line.
    fn talk(&mut self) -> String {
        let events = self.play(&[Input::TalkTo(self.smith), Input::Listen]);
        events
            .into_iter()
            .find_map(|event| if let Event::Line { text, .. } = event { Some(text) } else { None })
            .unwrap()
    }

    fn mark(&self) -> Option<Mark> {
        self.state.plan(&self.content, self.smith)?.mark()
    }

    fn tally(&self) -> (u32, u32) {
        self.state.tally(&self.content, self.collect).map(|tally| (tally.count, tally.goal)).unwrap()
    }

    fn on_the_map(&mut self, inputs: &[Input]) -> Vec<Event> {
        self.play(&[&[Input::Use(self.table)], inputs, &[Input::CloseMap]].concat())
    }
}

fn is_refused(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Refused(_)))
}

#[test]
fn marks_agree_with_the_next_talk_and_the_reward_is_paid_once() {
    let mut story = story();
    assert!(is_refused(&story.play(&[Input::Use(story.nails[0])])), "its objects are off until the step is live");
    story.on_the_map(&[Input::Place(story.field, Point::new(3, 2))]);
    assert_eq!((story.mark(), story.talk().as_str()), (Some(Mark::GivesQuest), "Help"));
    assert_eq!((story.mark(), story.talk().as_str(), story.talk().as_str()), (None, "Hello", "Again"));
    story.play(&story.nails.map(Input::Use));
    assert_eq!((story.mark(), story.talk().as_str()), (Some(Mark::HandsIn), "Thanks"));
    assert_eq!((story.mark(), story.talk().as_str(), story.state.bag[0].1), (None, "Again", 1));
}

#[test]
fn one_press_never_finishes_two_steps_and_the_earlier_is_yellow() {
    let mut story = story();
    let (mut quest, step) = (
        Quest { giver: Some(story.smith), ..Quest::default() },
        Step::new(Task::Interact { character: story.smith, dialogue: None }),
    );
    let first = then(&mut quest, Layout::START, step.clone());
    then(&mut quest, first, step);
    *story.content.get_mut(story.quest).unwrap() = quest;
    let marks = [(); 4].map(|()| (story.mark(), story.play(&[Input::TalkTo(story.smith)])).0);
    assert_eq!(marks, [Some(Mark::GivesQuest), Some(Mark::AdvancesQuest), Some(Mark::HandsIn), None]);
}

#[test]
fn walking_off_cancels_a_talk() {
    let mut story = story();
    story.play(&[Input::TalkTo(story.smith)]);
    assert!(story.play(&[Input::Tick(Point::new(0, 1)); 60]).contains(&Event::TalkCancelled));
    assert_eq!((story.state.quests.len(), story.talk().as_str()), (0, "Help"));
}

#[test]
fn the_goal_is_all_that_were_authored_and_a_changed_layout_resets_the_count() {
    let mut story = story();
    story.talk();
    story.play(&story.nails.map(Input::Use));
    assert_eq!(story.tally(), (2, 3));
    let place = |at| Input::Place(story.field, at);
    let (east, west, lift) = (place(Point::new(3, 2)), place(Point::new(1, 2)), Input::Lift(story.field));
    assert!(story.on_the_map(&[east]).contains(&Event::CollectionReset(story.collect)));
    story.play(&[Input::Use(story.nails[2])]);
    story.on_the_map(&[lift, west, lift, east]);
    assert_eq!(story.tally(), (1, 3), "putting a group back where it was changes nothing");
}

#[test]
fn a_group_fits_wholly_or_not_at_all_and_corners_do_not_connect() {
    let mut story = story();
    let level = home(&story.content);
    let cells = [(0, 0), (1, 0), (0, -1)].map(|(x, y)| LevelCell { at: Point::new(x, y), level }).into();
    let (bend, world) = (
        documents::add(&mut story.content, "Bend", TileGroup { cells }),
        story.content.get(story.state.world).unwrap(),
    );
    let sites = world.sites(&story.content, &[Placement { group: bend, at: Point::new(3, 3), locked: false }]);
    assert_eq!(sites.keys().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(), [(2, 2), (3, 2), (3, 3), (4, 3)]);
    assert_eq!(world.fit(&story.content, &[], bend, Point::new(2, 3)), Err(Misfit::Cells(vec![Point::new(2, 2)])));
    assert!(is_refused(&story.play(&[Input::Place(story.field, Point::new(3, 2))])), "the map is not open");
    story.on_the_map(&[Input::Place(story.field, Point::new(3, 3))]);
    assert!(is_refused(&story.play(&[Input::Enter(story.field)])));
}

#[test]
fn the_player_slides_along_solid_tiles() {
    let mut story = story();
    let tileset = story.content.by_key::<Tileset>("tiles").unwrap().id;
    story.content.get_mut(tileset).unwrap().tiles[&0].solid = true;
    let level = story.content.get_mut(home(&story.content)).unwrap();
    let wall = Mask::rectangle(Area::spanning(Point::new(11, 0), Point::new(11, 13)));
    paint::paint(
        level,
        level.layers[1].id.0,
        &wall,
        &paint::Ink::Stamp { stamp: Stamp::single(TileRef { tileset, number: 0 }), anchor: Point::ZERO },
    );
    let start = story.state.position.cell();
    story.play(&[Input::Tick(Point::new(1, 1)); 60]);
    assert_eq!(story.state.position.cell() - start, Point::new(0, 3));
}

#[test]
fn death_comes_at_45_minutes_or_at_42_and_a_half_with_stacking() {
    for (stacks, seconds) in [(false, 45 * 60), (true, 42 * 60 + 30)] {
        let mut story = story();
        story.content.get_mut(Game::ID).unwrap().starvation_stacks = stacks;
        story.play(&[Input::Wait(1_000_000)]);
        assert_eq!((&story.state.mode, story.state.tick), (&Mode::GameOver, seconds * 60));
    }
}

#[test]
fn choices_are_hidden_greyed_or_spent_and_a_gift_is_not_given_twice() {
    let mut story = story();
    let hunger = story.content.by_key::<Stat>("hunger").unwrap().id;
    let bun = documents::add(
        &mut story.content,
        "Bun",
        Food { effects: vec![StatEffect { stat: hunger, amount: Fixed::whole(-30) }], ..Food::default() },
    );
    let (item, never) = (ItemRef::Food(bun), Condition::from(Test::Carries { item: ItemRef::Food(bun), count: 9 }));
    let choices = vec![
        Choice::new("Gift"),
        Choice { once: true, ..Choice::new("Once") },
        Choice { when: never.clone(), ..Choice::new("Hidden") },
        Choice { when: never, show_disabled: true, ..Choice::new("Greyed") },
    ];
    let ids: Vec<_> = choices.iter().map(|choice| choice.id.0).collect();
    let offer = story.content.get_mut(story.content.by_key::<Dialogue>("help").unwrap().id).unwrap();
    let menu = then(offer, Layout::START, Node::Choose { choices });
    let gift = then(
        offer,
        menu,
        Node::Do {
            effects: vec![Effect::GiveItem { item, count: 1 }],
            pays_again: false,
            next: Some(Id::from_raw(menu)),
        },
    );
    offer.connect(Port { node: menu, index: 1 }, gift);

    story.play(&[Input::TalkTo(story.smith), Input::Choose(ids[0]), Input::Choose(ids[1])]);
    let Some(sim::Prompt::Choices(offered)) = story.state.prompt(&story.content) else { panic!("a choice is due") };
    assert_eq!(
        offered.iter().map(|choice| (choice.text.as_str(), choice.enabled)).collect::<Vec<_>>(),
        [("Gift", true), ("Greyed", false)]
    );
    assert!(is_refused(&story.play(&[Input::Choose(ids[3])])) && story.state.carried(item) == 1);
    story.play(&[Input::Eat(bun)]);
    assert_eq!((story.state.carried(item), story.state.stat(story.content.get(hunger).unwrap()).floor()), (0, 69));
}
