//! The rules of exploring, of the map and of stats, on the simulator alone.

use crate::fixtures::{home, put_object};
use crate::story::*;
use questloom::base::{Area, Fixed, Id, Point, Position};
use questloom::content::*;
use questloom::edit::graph::{Graph, Port};
use questloom::edit::{Mask, documents, paint};
use questloom::sim::{self, Mark, Mode, Scene};

#[test]
fn marks_agree_with_the_next_talk_and_the_reward_is_paid_once() {
    let mut story = story();
    assert!(is_refused(&story.play(&[Input::Use(story.nails[0])])), "its objects are off until the step is live");
    story.on_the_map(&[Input::Place(story.field, Point::new(3, 2), 0)]);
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
    assert!(story.play(&vec![Input::Tick(Point::new(0, 1)); 60]).contains(&Event::TalkCancelled));
    assert_eq!((story.state.quests.len(), story.talk().as_str()), (0, "Help"));
}

#[test]
fn the_goal_is_all_that_were_authored_and_a_changed_layout_resets_the_count() {
    let mut story = story();
    story.talk();
    story.play(&story.nails.map(Input::Use));
    assert_eq!(story.tally(), (2, 3));
    let place = |at| Input::Place(story.field, at, 0);
    let (east, west, lift) = (place(Point::new(3, 2)), place(Point::new(1, 2)), Input::Lift(story.field));
    assert!(story.on_the_map(std::slice::from_ref(&east)).contains(&Event::CollectionReset(story.collect)));
    story.play(&[Input::Use(story.nails[2])]);
    story.on_the_map(&[lift.clone(), west, lift, east]);
    assert_eq!(story.tally(), (1, 3), "putting a group back where it was changes nothing");
}

#[test]
fn a_group_fits_wholly_or_not_at_all_and_corners_do_not_connect() {
    let mut story = story();
    let level = home(&story.content);
    let cells = [(0, 0), (1, 0), (0, -1)].map(|(x, y)| LevelCell { at: Point::new(x, y), level }).into();
    let (bend, world) = (
        documents::add(&mut story.content, "Bend", TileGroup { cells, ..TileGroup::default() }),
        story.content.get(story.state.world).unwrap(),
    );
    let sites = world.sites(&story.content, &[Placement::new(bend, Point::new(3, 3))]);
    assert_eq!(sites.keys().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(), [(2, 2), (3, 2), (3, 3), (4, 3)]);
    assert_eq!(
        world.fit(&story.content, &[], Placement::new(bend, Point::new(2, 3))),
        Err(Misfit::Cells(vec![Point::new(2, 2)]))
    );
    assert!(is_refused(&story.play(&[Input::Place(story.field, Point::new(3, 2), 0)])), "the map is not open");
    story.on_the_map(&[Input::Place(story.field, Point::new(3, 3), 0)]);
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
    story.play(&vec![Input::Tick(Point::new(1, 1)); 60]);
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
        Food {
            effects: vec![StatEffect { stat: hunger, amount: Fixed::whole(-30), ..StatEffect::default() }],
            ..Food::default()
        },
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

#[test]
fn the_nearest_object_is_the_target_and_the_inventory_stops_time() {
    let mut story = story();
    let [far, near] = [(11, 8), (10, 8)].map(|(x, y)| story.put(x, y, Duty::MapTable));
    let target = |story: &Story| Scene::new(&story.content, &story.state).target().map(|placed| placed.key.object);
    assert_eq!(target(&story), Some(near));
    story.play(&[Input::GoTo(Point::new(52, 35))]);
    assert_eq!(target(&story), Some(far));
    let before = (story.state.tick, story.state.position);
    story.play(&[Input::OpenBag, Input::Wait(600), Input::Tick(Point::new(1, 0)), Input::CloseBag]);
    assert_eq!((story.state.tick, story.state.position), before);
}

#[test]
fn sleeping_restores_stamina_while_the_other_stats_keep_falling() {
    let mut story = story();
    let bed = story.put(10, 8, questloom::edit::objects::fixtures(&story.content)[2].clone());
    story.play(&[Input::Assume(Assumption::Stat(story.the("stamina"), Fixed::whole(10))), Input::Use(bed)]);
    let stats = ["stamina", "thirst"].map(|key| story.state.stat(story.content.by_key(key).unwrap()));
    assert_eq!(stats, [100, 92].map(Fixed::whole));
}

#[test]
fn an_object_gives_nothing_that_is_already_held_or_completed() {
    let mut story = story();
    let item = ItemRef::Item(story.the("nail"));
    let effects = vec![
        Effect::StartQuest { quest: story.quest },
        Effect::GiveGroup { group: story.field },
        Effect::GiveItem { item, count: 1 },
    ];
    let shrine = story.put(10, 8, Duty::Effects { when: Condition::default(), effects, pays_again: false });
    let scene = Scene::new(&story.content, &story.state);
    assert_eq!(scene.mark_over(&scene.target().unwrap()), Some(Mark::GivesQuest));
    assert_eq!(
        story.play(&[Input::Use(shrine)]),
        [Event::QuestStarted(story.quest), Event::ItemGained(item, 1), Event::FirstFound(item)]
    );
    story.play(&[Input::Assume(Assumption::Quest(story.quest, QuestStatus::Completed))]);
    assert_eq!(story.play(&[Input::Use(shrine)]), []);
}

#[test]
fn movement_follows_the_camera_and_keys_are_rebound() {
    let camera = GameCamera { viewpoint: Viewpoint::Isometric, angles: vec![30, 90] };
    assert_eq!([0, 1, 2, -1].map(|turns| camera.angle(turns).unwrap()), [30, 90, 30, 90]);
    let mut story = story();
    let start = story.state.position;
    story.play(&vec![Input::Tick(GameCamera::steer(30.0, Point::new(1, 0))); 60]);
    let [across, down] = (story.state.position - start).to_f32();
    assert!((across - 4.8 * 0.866).abs() < 0.07 && (down + 4.8 * 0.5).abs() < 0.07, "{across}, {down}");

    let mut controls = Controls::default();
    controls.bind("W", Some(PlayerAction::Interact));
    assert_eq!(
        [PlayerAction::Up, PlayerAction::Interact].map(|action| controls.keys(action).contains(&"W")),
        [false, true]
    );
}

#[test]
fn groups_must_touch_or_may_turn_only_where_the_world_says_so() {
    let mut story = story();
    let level = story.the("far");
    story.edit::<TileGroup>("field").cells.push(LevelCell { at: Point::new(1, 0), level });
    let turned = Input::Place(story.field, Point::new(0, 0), 1);
    assert!(is_refused(&story.on_the_map(std::slice::from_ref(&turned))));
    let world = story.edit::<World>("world");
    (world.groups_may_turn, world.groups_must_touch) = (true, true);
    assert!(is_refused(&story.on_the_map(&[turned])));
    story.on_the_map(&[Input::Place(story.field, Point::new(2, 0), 1)]);
    assert_eq!(
        Vec::from_iter(Scene::new(&story.content, &story.state).sites.keys().map(|cell| (cell.x, cell.y))),
        [(2, 0), (2, 1), (2, 2)]
    );
}

#[test]
fn a_lifted_group_is_a_card_again_and_its_objects_keep_their_state() {
    let mut story = story();
    let (far, item) = (story.the("far"), ItemRef::Item(story.the("nail")));
    let loose = put_object(&mut story.content, far, 5, 5, Role::Pickup(Pickup { item, ..Pickup::default() }));
    story.on_the_map(&[Input::Place(story.field, Point::new(3, 2), 0)]);
    assert!(
        is_refused(&story.on_the_map(&[Input::Place(story.field, Point::new(1, 2), 0)])),
        "a group is placed at most once"
    );
    story.play(&[Input::Use(loose)]);
    story.on_the_map(&[Input::Lift(story.field)]);
    assert_eq!(Vec::from_iter(story.state.cards()), [story.field]);
    story.on_the_map(&[Input::Place(story.field, Point::new(1, 2), 0)]);
    assert!(is_refused(&story.play(&[Input::Use(loose)])) && story.state.carried(item) == 1);

    story.edit::<World>("world").placed =
        vec![Placement { locked: true, ..Placement::new(story.field, Point::new(3, 2)) }];
    story.state = sim::State::new(&story.content);
    assert!(is_refused(&story.on_the_map(&[Input::Lift(story.field)])));
}

#[test]
fn each_world_keeps_its_layout_and_is_reached_by_effects_doors_and_the_map() {
    let mut story = story();
    let cellar = documents::add(&mut story.content, "Cellar", Level::default());
    let below = documents::add(
        &mut story.content,
        "Below",
        World { home: vec![LevelCell { at: Point::ZERO, level: cellar }], ..World::default() },
    );
    let [stairs, table] = [Duty::Door { to: story.table }, Duty::MapTable]
        .map(|duty| put_object(&mut story.content, cellar, 3 + i32::from(duty == Duty::MapTable), 3, duty.into()));
    let above = story.state.world;
    story.on_the_map(&[Input::Place(story.field, Point::new(3, 2), 0)]);
    assert!(is_refused(&story.on_the_map(&[Input::Travel(below)])), "it is locked");

    let offer = story.edit::<Dialogue>("help");
    let travel = then(
        offer,
        Layout::START,
        Node::Do { effects: vec![Effect::Travel { world: below }], pays_again: false, next: None },
    );
    then(offer, travel, say("Mind the steps"));
    story.play(&[Input::TalkTo(story.smith)]);
    assert_eq!(story.state.world, above, "not in mid-talk");
    story.play(&[Input::Listen]);
    assert_eq!((story.state.world, story.state.layout.len()), (below, 0));
    assert!(
        is_refused(&story.play(&[Input::Use(table), Input::Place(story.field, Point::new(1, 0), 0), Input::CloseMap])),
        "it lies in the other world"
    );
    story.play(&[Input::Use(stairs)]);
    assert_eq!(
        (story.state.world, story.state.layout.len(), story.state.position),
        (above, 1, Position::centre_of(Point::new(55, 38)))
    );
    story.play(&[Input::Use(story.table), Input::Travel(below)]);
    assert_eq!(story.state.world, below);
}
