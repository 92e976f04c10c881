//! The rules of quests' steps, and of runs that are recorded, staged and wound back.

use crate::fixtures::sample;
use crate::story::*;
use proptest::prelude::*;
use questloom::base::{Fixed, Id, Point, Position, RawId};
use questloom::content::*;
use questloom::edit::documents;
use questloom::edit::graph::{Graph, Port};
use questloom::sim::{self, Mark, Outset, Scene, State, Tape};

/// A started quest of levers to pull, with a step for each letter and these wires. `^` is the start.
struct Levers {
    story: Story,
    steps: Vec<(char, RawId, Id<Object>)>,
}

fn levers(letters: &str, wires: &str, change: impl FnOnce(&mut Quest, &dyn Fn(char) -> Id<Step>)) -> Levers {
    let (mut story, mut quest) = (story(), Quest::default());
    let lever = Duty::Effects { when: Condition::default(), effects: Vec::new(), pays_again: false };
    let mut add = |(x, letter): (i32, char)| {
        let object = story.put(x * 3, 12, lever.clone());
        (letter, quest.add(Step { text: letter.into(), ..Step::new(Task::Use { object }) }, Point::ZERO, None), object)
    };
    let steps: Vec<_> = (0..).zip(letters.chars()).map(&mut add).collect();
    let id = |letter: char| steps.iter().find(|step| step.0 == letter).map_or(Layout::START, |step| step.1);
    for wire in wires.split(' ').map(|wire| wire.chars().map(id).collect::<Vec<_>>()) {
        quest.connect(Port { node: wire[0], index: 0 }, wire[1]);
    }
    change(&mut quest, &|letter| Id::from_raw(id(letter)));
    *story.edit("nails") = quest;
    story.play(&[Input::Assume(Assumption::Quest(story.quest, QuestStatus::Active))]);
    Levers { story, steps }
}

impl Levers {
    /// The live steps after each pull, or `!` once the quest is completed.
    fn pull(&mut self, letters: &str) -> Vec<String> {
        let pull = |letter: char| {
            self.story.play(&[Input::Use(self.steps.iter().find(|step| step.0 == letter).unwrap().2)]);
            if self.story.status(self.story.quest) == QuestStatus::Completed {
                "!".into()
            } else {
                self.story.live().concat()
            }
        };
        letters.chars().map(pull).collect()
    }
}

#[test]
fn only_a_live_step_advances_and_several_are_done_in_any_order() {
    assert_eq!(levers("abc", "^a ^b ac bc", |_, _| {}).pull("cbcac"), ["ab", "a", "a", "c", "!"]);
}

#[test]
fn any_one_of_several_drops_the_others_with_what_follows_them() {
    let fork = || levers("abcd", "^a ^b bc ad cd", |quest, _| quest.any_one = true);
    assert_eq!(fork().pull("abd"), ["d", "d", "!"]);
    assert_eq!(fork().pull("bacd"), ["c", "c", "d", "!"]);
}

#[test]
fn nothing_required_waits_for_an_optional_step() {
    let optional = || {
        levers("abc", "^a ab bc", |quest, id| {
            ['a', 'b'].into_iter().for_each(|letter| quest.steps.get_mut(id(letter)).unwrap().optional = true)
        })
    };
    assert_eq!(optional().pull("bc"), ["ac", "!"]);
    assert_eq!(optional().pull("abc"), ["bc", "c", "!"]);
}

#[test]
fn a_branch_is_judged_once_when_it_is_reached() {
    for (has_spoken, live) in [(true, "c"), (false, "d")] {
        let mut levers = levers("abcde", "^a ab bc ce de", |_, _| {});
        let (smith, [branch, otherwise]) =
            (levers.story.smith, [1, 3].map(|index| Id::from_raw(levers.steps[index].1)));
        levers.story.edit::<Quest>("nails").steps.get_mut(branch).unwrap().task =
            Task::Branch { when: Test::SpokenTo { character: smith }.into(), otherwise: vec![otherwise] };
        has_spoken.then(|| levers.story.talk());
        assert_eq!(levers.pull("a"), [live]);
        levers.story.talk();
        assert_eq!(levers.pull(&format!("e{live}e")), [live, "e", "!"]);
    }
}

#[test]
fn an_object_s_mark_is_yellow_then_green_and_rewards_follow_an_appended_step() {
    let mut levers = levers("ab", "^a", |_, _| {});
    let mark = |levers: &Levers, index: usize| {
        let scene = Scene::new(&levers.story.content, &levers.story.state);
        scene.copies_of(levers.steps[index].2).find_map(|placed| scene.mark_over(&placed))
    };
    assert_eq!([0, 1].map(|index| mark(&levers, index)), [Some(Mark::HandsIn), None]);
    let item = ItemRef::Item(levers.story.the("nail"));
    let quest = levers.story.edit::<Quest>("nails");
    quest.rewards.push(Effect::GiveItem { item, count: 1 });
    quest.connect(Port { node: levers.steps[0].1, index: 0 }, levers.steps[1].1);
    assert_eq!(mark(&levers, 0), Some(Mark::AdvancesQuest));
    assert_eq!((levers.pull("a"), levers.story.state.carried(item)), (vec!["b".to_owned()], 0));
    assert_eq!((levers.pull("b"), levers.story.state.carried(item)), (vec!["!".to_owned()], 1));
}

fn with_steps(tasks: impl FnOnce(&mut Story) -> Vec<Task>) -> Story {
    let (mut story, mut quest) = (story(), Quest::default());
    tasks(&mut story).into_iter().fold(Layout::START, |last, task| then(&mut quest, last, Step::new(task)));
    *story.edit("nails") = Quest { giver: Some(story.smith), ..quest };
    story
}

#[test]
fn eating_advances_a_quest_but_only_while_its_step_is_live() {
    let mut story = with_steps(|story| {
        let bun = documents::add(&mut story.content, "Bun", Food::default());
        vec![
            Task::Count { happening: Happening::Ate(Some(bun)), times: 2 },
            Task::Count { happening: Happening::TalkedTo(None), times: 1 },
        ]
    });
    let (bun, smith) = (story.the("bun"), Input::TalkTo(story.smith));
    story.play(&[Input::Assume(Assumption::Carries(ItemRef::Food(bun), 5)), Input::Eat(bun), smith, Input::Eat(bun)]);
    assert_eq!(story.live(), ["Eat Bun"]);
    story.play(&[Input::Eat(bun)]);
    assert_eq!(story.live(), ["Talk to anyone"]);
    story.talk();
    assert_eq!(story.status(story.quest), QuestStatus::Completed);
}

#[test]
fn a_press_leaves_a_step_that_is_already_true_for_the_next_tick() {
    let mut story = with_steps(|story| {
        vec![Task::Interact { character: story.smith, dialogue: None }, Task::Meet(Condition::default())]
    });
    story.play(&[Input::TalkTo(story.smith)]);
    let finished = |input| {
        sim::step(&story.content, &mut story.state, input)
            .iter()
            .filter(|event| matches!(event, Event::StepCompleted(_)))
            .count()
    };
    assert_eq!([Input::Interact, Input::Tick(Point::ZERO)].map(finished), [1, 1]);
}

#[test]
fn a_step_waits_for_its_group_and_strolling_to_places_is_recorded() {
    let mut story = with_steps(|story| {
        let of = documents::add(&mut story.content, "Pond", ObjectType::default());
        let pond = story.put(14, 3, Role::Custom { of, values: Vec::new() });
        story.edit::<Level>("home").object_mut(pond).unwrap().shape =
            Shape::Ellipse(Position::corner_of(Point::new(4, 4)));
        let thirsty = Test::Stat { stat: story.the("thirst"), comparison: Comparison::Below, value: number(98) };
        vec![Task::Reach(Place::Object(pond)), Task::Reach(Place::Group(story.field)), Task::Meet(thirsty.into())]
    });
    let mut tape = Tape::new(&story.content, 0);
    let (east, smith, table, field) = (vec![Input::Tick(Point::new(1, 0)); 200], story.smith, story.table, story.field);
    let mut play = |inputs: Vec<Input>| {
        for input in inputs {
            tape.send(&story.content, input);
            while tape.state().is_busy() {
                tape.send(&story.content, Input::Tick(Point::ZERO));
            }
        }
        story.state = tape.state().clone();
        story.live()
    };
    assert_eq!(play([vec![Input::TalkTo(smith)], east.clone()].concat()), ["Go to Field"]);
    play(vec![Input::Use(table), Input::Place(field, Point::new(3, 2), 0), Input::CloseMap]);
    assert_eq!(play(east), ["See that Thirst is below 98"]);
    assert_eq!(play(vec![Input::Tick(Point::ZERO); 1800]), [""; 0]);
    let run = tape.playthrough(&story.content);
    assert!(run.inputs.len() < 10 && sim::replay(&story.content, &run).divergence.is_none(), "{run:?}");
}

#[test]
fn each_map_rule_does_what_it_says_and_pickup_effects_pay_once() {
    let cases = [
        (MapRule::ResetOnChange, [1, 0]),
        (MapRule::ResetOnVisit, [0, 0]),
        (MapRule::NeverReset, [1, 1]),
        (MapRule::LockMap, [1, 1]),
    ];
    for (map_rule, counts) in cases {
        let mut story = story();
        let (step, nail, stamina) = (story.collect.step, story.nails[0], story.the("health"));
        story.edit::<Quest>("nails").steps.get_mut(step).unwrap().task =
            Task::CollectAll { goal: Some(2), map_rule, stay_visible: true };
        let Role::Pickup(pickup) = &mut story.edit::<Level>("home").object_mut(nail).unwrap().role else {
            panic!("it is a pickup")
        };
        pickup.effects.push(Effect::ChangeStat { stat: stamina, amount: number(-1) });
        story.talk();
        let after = [vec![], vec![Input::Place(story.field, Point::new(3, 2), 0)]].map(|on_the_map| {
            story.play(&[Input::Use(nail), Input::Use(nail)]);
            let scene = Scene::new(&story.content, &story.state);
            assert!(
                story.tally() == (1, 2) && scene.copies_of(nail).all(|placed| scene.is_present(&placed)),
                "it counts once, and stays"
            );
            story.on_the_map(&on_the_map);
            story.tally().0
        });
        assert_eq!((after, story.state.is_placed(story.field)), (counts, map_rule != MapRule::LockMap), "{map_rule:?}");
        assert_eq!(story.state.stat(story.content.get(stamina).unwrap()), Fixed::whole(99));
    }
}

#[test]
fn every_step_of_the_sample_can_be_played_from() {
    let content = sample("wayfarer");
    for quest in content.all::<Quest>() {
        for (step, data) in quest.steps.iter().filter(|(_, step)| !matches!(step.task, Task::Branch { .. })) {
            let (step, mut state) = (StepRef { quest: quest.id, step }, State::new(&content));
            let events: Vec<_> = sim::stage(&content, Outset::Step(step))
                .unwrap()
                .into_iter()
                .flat_map(|input| sim::perform(&content, &mut state, input))
                .collect();
            assert!(state.is_live(&content, step) && !is_refused(&events), "{}: {events:?}", step.label(&content));
            if let Task::Interact { character, .. } = data.task {
                assert_eq!(
                    Scene::new(&content, &state).target().map(|placed| &placed.object.role),
                    Some(&Role::Character(character)),
                    "{}",
                    step.label(&content)
                );
            }
        }
    }
}

#[test]
fn a_playthrough_survives_a_moved_tree_and_a_typo_and_names_what_really_differs() {
    let mut content = sample("wayfarer");
    let run = content.all::<Playthrough>().next().unwrap().data.clone();
    let (village, offer) =
        (content.by_key::<Level>("village").unwrap().id, content.by_key::<Dialogue>("harvest-offer").unwrap().id);
    let grid = content.get_mut(village).unwrap().layers[0].grid_mut().unwrap();
    grid.set(Point::new(11, 8), grid.get(Point::ZERO));
    content.get_mut(offer).unwrap().nodes.change_where(
        |_| true,
        |node| *node = Node::Say { lines: vec![Line::new(Speaker::Talker, "Mended"); 3], next: None },
    );
    assert_eq!(sim::replay(&content, &run).divergence, None);
    content.get_mut(content.by_key::<Quest>("harvest").unwrap().id).unwrap().rewards.clear();
    assert!(
        sim::replay(&content, &run)
            .divergence
            .unwrap()
            .to_string()
            .ends_with("(Listen): “New tile group: Firefly fen” no longer happens")
    );
}

#[test]
fn only_some_layouts_let_the_stars_be_gathered() {
    let content = sample("wayfarer");
    let mut run = content.all::<Playthrough>().next().unwrap().data.clone();
    let stones = content.by_key::<TileGroup>("standing-stones").unwrap().id;
    run.milestones.clear();
    let index =
        run.inputs.iter().position(|input| matches!(input, Input::Place(group, ..) if *group == stones)).unwrap();
    run.inputs[index] = Input::Place(stones, Point::new(4, 2), 0);
    assert_eq!(sim::replay(&content, &run).divergence.unwrap().cause, "There is no way to walk to Star");
}

proptest! {
    #![proptest_config(crate::properties::config(16))]

    #[test]
    fn any_moment_is_found_again_and_waiting_is_the_same_in_any_portions(keys in prop::collection::vec((-1..2, -1..2, 1..90usize, any::<bool>()), 1..12), moment in 0..400usize) {
        let story = story();
        let (mut tape, mut states) = (Tape::new(&story.content, 3), Vec::new());
        for input in keys.iter().flat_map(|(x, y, ticks, presses)| vec![Input::Tick(Point::new(*x, *y)); *ticks].into_iter().chain(presses.then_some(Input::Interact))) {
            states.push(tape.state().clone());
            tape.send(&story.content, input);
        }
        let moment = moment % states.len();
        tape.seek(&story.content, moment);
        prop_assert_eq!(tape.state(), &states[moment]);
        let mut at_once = tape.state().clone();
        sim::step(&story.content, &mut at_once, Input::Wait(100));
        (0..100).for_each(|_| tape.send(&story.content, Input::Tick(Point::ZERO)));
        prop_assert_eq!((tape.state(), tape.last_moment()), (&at_once, moment + 100));
    }
}
