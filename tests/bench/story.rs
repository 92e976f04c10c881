//! Large graphs, a project with a great deal of writing, and a long game.

use crate::frames::key;
use crate::screen::{MIDDLE, Screen};
use crate::{report, timed};
use egui::{Event, Key, PointerButton};
use questloom::base::{Dice, Point, Position};
use questloom::check::{self, Survey};
use questloom::content::*;
use questloom::edit::graph::{Graph, Port};
use questloom::edit::{documents, objects, story, wording::Wanted};
use questloom::sim::Tape;
use questloom::store::{Store, samples::Sample};

fn sentence(dice: &mut Dice) -> String {
    const WORDS: [&str; 16] = [
        "the", "lantern", "road", "where", "drifts", "tomorrow", "never", "a", "small", "ferry", "keeps", "under",
        "bright", "pines", "you", "gale",
    ];
    (0..6 + dice.roll(8)).map(|_| WORDS[dice.roll(WORDS.len())]).collect::<Vec<_>>().join(" ")
}

/// Rows of 100 nodes. Every fifth is a choice, whose second wire leads to the row above.
fn dialogue(nodes: i32, dice: &mut Dice) -> Dialogue {
    let (mut dialogue, mut ids) =
        (Dialogue { start: None, nodes: Default::default(), layout: Layout::default() }, vec![Layout::START]);
    for index in 0..nodes {
        let [first, second] = [(); 2].map(|()| sentence(dice));
        let node = match index % 5 {
            4 => Node::Choose { choices: vec![Choice::new(&first), Choice::new(&second)] },
            _ => Node::Say {
                lines: vec![Line::new(Speaker::Talker, &first), Line::new(Speaker::Player, &second)],
                next: None,
            },
        };
        let id = dialogue.add(
            node,
            Point::new(200 + index % 100 * 290, index / 100 * 200),
            Some(Port { node: ids[ids.len() - 1], index: 0 }),
        );
        ids.len()
            .checked_sub(99)
            .into_iter()
            .for_each(|above| dialogue.connect(Port { node: id, index: 1 }, ids[above]));
        ids.push(id);
    }
    dialogue
}

pub fn graph() {
    let (mut screen, mut content) = (Screen::new(), documents::new_project("Graph"));
    let id = documents::add(&mut content, "Long", dialogue(5000, &mut Dice(1)));
    screen.app.edit(content);
    screen.editor().bench.open(id);
    let look = |screen: &mut Screen, zoom: f64| {
        // A node lies under the pointer, whatever the zoom.
        let node = [200.0 + 50.0 * 290.0 + 100.0, 25.0 * 200.0 + 40.0];
        screen
            .editor()
            .panels
            .cameras
            .entry(id.into())
            .or_default()
            .look_at([node[0] + 15.0 / zoom, node[1] + 15.0 / zoom], zoom);
        screen.settle();
    };
    for zoom in [0.045, 0.2, 0.5, 0.65, 1.0, 2.0] {
        look(&mut screen, zoom);
        report(&format!("5,000 nodes at zoom {zoom}: a frame, panning"), screen.drag(PointerButton::Middle));
        look(&mut screen, zoom);
        let before = screen.editor().bench.content();
        report(&format!("5,000 nodes at zoom {zoom}: a frame, dragging a node"), screen.drag(PointerButton::Primary));
        assert!(!screen.editor().bench.content().is_same_version(&before), "no node was at {MIDDLE:?}");
    }
    look(&mut screen, 0.8);
    screen.frame(key(Key::Enter));
    screen.settle();
    let before = screen.editor().bench.content();
    report("5,000 nodes: a frame, typing", screen.film(100, |_| vec![Event::Text("a".into())]));
    assert!(screen.editor().bench.content() != before);
}

pub fn epic() {
    let (mut content, mut dice) = (Sample::named("wayfarer").unwrap().content(), Dice(2));
    let (village, item) =
        (content.by_key::<Level>("village").unwrap().id, ItemRef::Item(content.by_key("lantern").unwrap().id));
    content.remove(content.by_key::<Playthrough>("to-the-far-shore").unwrap().id);
    let (mut giver, mut earlier) = (Default::default(), content.by_key("lanterns").unwrap().id);
    for index in 0..1000 {
        let mut place = |content: &mut Content, role| {
            let (level, at) = (
                content.get_mut(village).unwrap(),
                Position::nearest(dice.roll(190) as f32 / 10.0, 6.0 + dice.roll(20) as f32 / 10.0),
            );
            objects::place(level, Some(level.layers[2].id.0), Object::new(at, role));
        };
        if index % 10 == 0 {
            giver = documents::add(&mut content, &format!("Villager {index}"), Character::default());
            place(&mut content, Role::Character(giver));
        }
        let id = story::new_quest(&mut content, giver);
        let quest = content.get_mut(id).unwrap();
        quest.requires =
            Test::Quest { quest: std::mem::replace(&mut earlier, id), status: QuestStatus::Completed }.into();
        let (step, talks) = (StepRef { quest: id, step: quest.first[0] }, Vec::from_iter(quest.talks()));
        place(&mut content, Role::Pickup(Pickup { item, counts_for: Some(step), effects: Vec::new() }));
        talks
            .iter()
            .zip([15, 10])
            .for_each(|((_, talk), nodes)| *content.get_mut(*talk).unwrap() = dialogue(nodes, &mut dice));
    }
    let (folder, mut screen) = (tempfile::tempdir().unwrap(), Screen::new());
    Store::create(folder.path(), &content).unwrap();
    report(
        "1,000 quests and 50,000 lines: open and draw",
        (0..5).map(|_| timed(|| screen.open(folder.path()))).collect(),
    );
    for query in ["lantern", "gale pines tomorrow ferry under small", "zebra"] {
        report(
            &format!("search for “{query}”"),
            (0..9).map(|_| timed(|| check::search(&content, query, 14))).collect(),
        );
    }
    let wanted = Wanted { text: "lantern".into(), ..Wanted::default() };
    report("list every place to replace a common word", (0..5).map(|_| timed(|| wanted.find(&content))).collect());
    report("find all problems afresh", (0..5).map(|_| timed(|| Survey::new(&content, &[]))).collect());
    let (survey, offer) = (Survey::new(&content, &[]), content.get(earlier).unwrap().offer.unwrap());
    *content.get_mut(offer).unwrap() = dialogue(15, &mut dice);
    report("refresh the problems after an edit", (0..9).map(|_| timed(|| survey.updated(&content, &[]))).collect());

    let first = screen.editor().bench.content().get(offer).unwrap().start.unwrap();
    screen.editor().bench.open(Location::part(offer, first));
    screen.settle();
    screen.frame(key(Key::Enter));
    report("a frame, typing while the problems refresh", screen.film(100, |_| vec![Event::Text("a".into())]));
    screen.frame(key(Key::F5));
    screen.settle();
    report("a frame of play, among 100 characters", screen.film(60, |_| key(Key::A)));
}

pub fn timeline() {
    let content = Sample::named("wayfarer").unwrap().content();
    let (mut tape, mut dice) = (Tape::new(&content, 0), Dice(3));
    let hour = timed(|| {
        for second in 0..3600 {
            let way = Point::new(dice.roll(3) as i32 - 1, dice.roll(3) as i32 - 1);
            (0..60).for_each(|_| tape.send(&content, Input::Tick(way)));
            // Fed, so that the game lasts.
            content
                .stats()
                .iter()
                .filter(|_| second % 60 == 0)
                .for_each(|stat| tape.send(&content, Input::Assume(Assumption::Stat(stat.id, stat.maximum))));
        }
    });
    assert_eq!(tape.state().tick, 3600 * 60);
    report("play an hour", vec![hour]);
    report("go to any moment of it", (0..200).map(|_| timed(|| tape.seek(&content, dice.roll(3600 * 60)))).collect());
}
