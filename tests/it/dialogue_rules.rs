//! The rules of dialogue and of who is present.

use crate::story::*;
use questloom::base::{Fixed, Id, OwnId, Point};
use questloom::content::*;
use questloom::edit::documents;
use questloom::edit::graph::{Graph, Port};
use questloom::sim::{self, Guise, Mark, Scene, State};

/// The smith has no quest, and says this every time.
fn telling(nodes: impl FnOnce(&mut Story) -> Vec<Node>) -> Story {
    let mut story = story();
    story.edit::<Quest>("nails").giver = None;
    story.edit::<Character>("smith").spoken_to = None;
    let nodes = nodes(&mut story);
    nodes.into_iter().fold(Layout::START, |last, node| then(story.edit::<Dialogue>("hello"), last, node));
    story
}

#[test]
fn a_call_returns_and_a_jump_does_not() {
    let mut story = telling(|story| {
        vec![
            Node::Call { dialogue: story.the("again"), next: None },
            say("Back"),
            Node::Jump { to: story.the("thanks") },
        ]
    });
    assert_eq!(story.lines(), ["Again", "Back", "Thanks"]);
    let mut story = telling(|story| vec![Node::Call { dialogue: story.the("hello"), next: None }]);
    assert!(story.play(&[Input::TalkTo(story.smith)]).iter().any(|event| matches!(event, Event::Fault { .. })));
}

#[test]
fn random_picks_follow_the_seed_and_the_weights_and_disturb_no_others() {
    let mut story = telling(|_| {
        vec![Node::Pick { ways: [30, 10, 0].map(|weight| Way { weight: Weight(weight), next: None }).into() }]
    });
    let other = then(story.edit::<Dialogue>("again"), Layout::START, Node::Pick { ways: vec![Way::default(); 2] });
    let mut picks = |seed: u32, meddles: bool| -> Vec<u32> {
        story.state = State::seeded(&story.content, seed);
        let inputs =
            [Input::TalkTo(story.smith), if meddles { Input::Say(story.the("again"), None) } else { Input::Listen }];
        let way = |event| {
            if let Event::Picked(at, way) = event { (at.part != Some(other)).then_some(way) } else { None }
        };
        (0..400).flat_map(|_| story.play(&inputs)).filter_map(way).collect()
    };
    let first = picks(1, false);
    assert!(first == picks(1, true) && first != picks(2, false));
    assert!((250..350).contains(&first.iter().filter(|way| **way == 0).count()) && !first.contains(&2));
}

#[test]
fn values_are_worked_out_and_shown_in_text_whatever_they_are_renamed_to() {
    let mut story = telling(|story| {
        let coins =
            documents::add(&mut story.content, "Gold coins", Variable { start: Value::Number(Fixed::whole(3)) });
        documents::add(&mut story.content, "Pet-name", Variable { start: Value::Text("Bo".into()) });
        let doubled = Expression::Sum(Expression::Variable(coins).into(), Operator::Times, number(2).into());
        let typed =
            "{Pet-name} has {Gold coins}, or {(Gold coins + 1) / 2 - Nail}; {Health}% {not a value} {Gold coins / 0}";
        assert_eq!(text::with_names(&story.content, &text::with_ids(&story.content, typed)), typed);
        vec![
            Node::Do { effects: vec![Effect::Set { variable: coins, value: doubled }], pays_again: false, next: None },
            say(&text::with_ids(&story.content, typed)),
        ]
    });
    let coins = story.the::<Variable>("gold-coins");
    documents::rename(&mut story.content, coins.into(), "Shells", false);
    assert_eq!(story.lines(), ["Bo has 6, or 3.5; 100% {not a value} ?"]);
}

#[test]
fn the_first_match_wins_and_says_why_the_others_lost() {
    let mut story = story();
    let [early, late] = ["Early", "Late"].map(|text| saying(&mut story.content, text).unwrap());
    let (active, done) = (quest_is(story.quest, QuestStatus::Active), quest_is(story.quest, QuestStatus::Completed));
    story.edit::<Character>("smith").overrides =
        vec![Override { when: done, dialogue: early }, Override { when: active, dialogue: late }];
    assert_eq!([story.talk(), story.talk()], ["Help", "Late"]);
    let reasons: Vec<_> =
        story.state.explain_plan(&story.content, story.smith).into_iter().map(|reason| reason.text).collect();
    let expected = [
        "The offer of Nails lost: the quest has been taken",
        "The override Early lost: its condition does not hold",
        "False: Nails is completed (it is active)",
        "The override Late won",
        "The opening lost: it comes later in the order",
        "The spoken-to dialogue lost: it comes later in the order",
    ];
    assert_eq!(reasons, expected);
}

#[test]
fn hand_ins_come_first_and_then_steps_by_the_quest_s_key() {
    let mut story = story();
    let mut start = |name: &str, steps: usize| {
        let (mut quest, step) = (
            Quest::default(),
            Step::new(Task::Interact { character: story.smith, dialogue: saying(&mut story.content, name) }),
        );
        let last = then(&mut quest, Layout::START, step);
        (steps > 1).then(|| then(&mut quest, last, Step::new(Task::COLLECT)));
        let quest = documents::add(&mut story.content, name, quest);
        story.play(&[Input::Assume(Assumption::Quest(quest, QuestStatus::Active))]);
    };
    [("Beta", 2), ("Zeta", 1), ("Alpha", 2)].into_iter().for_each(|(name, steps)| start(name, steps));
    let heard = [(); 4].map(|()| (story.mark().unwrap(), story.talk()));
    let expected = [
        (Mark::HandsIn, "Zeta"),
        (Mark::AdvancesQuest, "Alpha"),
        (Mark::AdvancesQuest, "Beta"),
        (Mark::GivesQuest, "Help"),
    ];
    assert_eq!(heard, expected.map(|(mark, line)| (mark, line.to_owned())));
}

#[test]
fn an_offer_needs_quests_completed_not_merely_accepted() {
    for any in [false, true] {
        let mut story = story();
        let other = Quest { giver: None, ..story.edit::<Quest>("nails").clone() };
        let before = ["One", "Two"].map(|name| documents::add(&mut story.content, name, other.clone()));
        story.edit::<Quest>("nails").requires = Condition {
            any,
            clauses: before.iter().flat_map(|quest| quest_is(*quest, QuestStatus::Completed).clauses).collect(),
        };
        let steps = [
            (0, QuestStatus::Active),
            (1, QuestStatus::Active),
            (0, QuestStatus::Completed),
            (1, QuestStatus::Completed),
        ];
        let is_open = steps.map(|(index, status)| {
            (
                story.play(&[Input::Assume(Assumption::Quest(before[index], status))]),
                story.status(story.quest) == QuestStatus::Available,
            )
                .1
        });
        assert_eq!(is_open, [false, false, any, true]);
    }
}

#[test]
fn a_gift_comes_at_its_line_once_and_earns_a_red_mark() {
    let mut story = telling(|_| vec![say("Take this"), say("Goodbye")]);
    let (dialogue, item) = (story.content.by_key::<Dialogue>("hello").unwrap(), ItemRef::Item(story.the("nail")));
    let (dialogue, line) = (dialogue.id, dialogue.nodes.get(dialogue.start.unwrap()).unwrap().lines()[0].id.0);
    let gift = |line, effect| Gift { id: OwnId::random(), dialogue, line, gives: vec![effect] };
    story.edit::<Character>("smith").gifts = vec![
        gift(Some(line), Effect::GiveItem { item, count: 1 }),
        gift(None, Effect::StartQuest { quest: story.quest }),
    ];
    story.play(&[Input::TalkTo(story.smith), Input::Continue, Input::WalkOff]);
    assert_eq!((story.state.carried(item), story.mark()), (1, Some(Mark::GivesQuest)));
    assert_eq!(story.lines(), ["Take this", "Goodbye"], "a cancelled talk starts again");
    assert_eq!((story.state.carried(item), story.mark(), story.status(story.quest)), (1, None, QuestStatus::Active));
}

/// The offer starts the quest half way through.
fn accepting_early(story: &mut Story) {
    let (quest, offer) = (story.quest, story.edit::<Dialogue>("help"));
    let line = offer.start.unwrap().raw();
    let accept = then(
        offer,
        Layout::START,
        Node::Do { effects: vec![Effect::StartQuest { quest }], pays_again: false, next: None },
    );
    offer.connect(Port { node: accept, index: 0 }, line);
}

fn smiths(story: &Story) -> Vec<Point> {
    let scene = Scene::new(&story.content, &story.state);
    scene
        .usable(|placed| placed.object.role == Role::Character(story.smith))
        .iter()
        .map(|placed| placed.at.cell() - Point::new(40, 28))
        .collect()
}

#[test]
fn a_giver_leaves_only_after_the_talk() {
    let mut story = story();
    accepting_early(&mut story);
    story.edit::<Quest>("nails").giver_leaves = true;
    story.play(&[Input::TalkTo(story.smith)]);
    assert_eq!((story.status(story.quest), smiths(&story).len()), (QuestStatus::Active, 1));
    story.play(&[Input::Listen]);
    assert_eq!(smiths(&story), []);
}

#[test]
fn the_first_matching_version_is_present_never_changing_in_mid_talk_and_remembers_for_itself() {
    let mut story = story();
    accepting_early(&mut story);
    let (forge, well): (Id<Object>, _) =
        (story.content.places_of(story.smith)[0].1, story.put(4, 11, Role::Character(story.smith)));
    let versions = [(QuestStatus::Active, well), (QuestStatus::Available, forge)]
        .map(|(status, place)| Version::new("Version", quest_is(story.quest, status), place));
    story.edit::<Character>("smith").versions = versions.into();
    story.edit::<Quest>("nails").giver = None;
    assert_eq!([story.talk(), story.talk()], ["Hello", "Again"]);

    story.edit::<Quest>("nails").giver = Some(story.smith);
    story.play(&[Input::TalkTo(story.smith)]);
    assert_eq!((story.status(story.quest), smiths(&story)), (QuestStatus::Active, vec![Point::new(10, 3)]));
    story.play(&[Input::Listen]);
    assert_eq!((smiths(&story), story.talk().as_str()), (vec![Point::new(4, 11)], "Hello"));
    sim::step(&story.content, &mut story.state, Input::Assume(Assumption::Quest(story.quest, QuestStatus::Completed)));
    assert_eq!(story.state.guise(&story.content, story.smith), Guise::Absent);
}
