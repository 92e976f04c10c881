//! Each cause is one problem, and its fix mends it.

use crate::story::*;
use crate::window::Window;
use questloom::base::Point;
use questloom::check::Survey;
use questloom::content::*;
use questloom::edit::documents;
use questloom::edit::graph::{Graph, Port};

#[track_caller]
fn is_found_and_mended(words: &str, has_fix: bool, damage: impl FnOnce(&mut Story)) {
    let mut story = story();
    assert_eq!(Survey::new(&story.content, &[]).problems, []);
    damage(&mut story);
    let problems = Survey::new(&story.content, &[]).problems;
    assert!(
        problems.len() == 1 && problems[0].message.contains(words) && problems[0].fix.is_some() == has_fix,
        "{problems:#?}"
    );
    if let Some(fix) = &problems[0].fix {
        fix.apply(&mut story.content, problems[0].location.unwrap()).unwrap();
        assert_eq!(Survey::new(&story.content, &[]).problems, []);
    }
}

#[test]
fn a_missing_reference() {
    is_found_and_mended("an item that has been deleted", true, |story| {
        let item = ItemRef::Item(documents::add(&mut story.content, "Prize", Item::default()));
        story.edit::<Quest>("nails").rewards = vec![Effect::GiveItem { item, count: 1 }; 2];
        story.content.remove(item);
    });
}

#[test]
fn nodes_that_nothing_leads_to() {
    is_found_and_mended("Nothing leads to this node", true, |story| {
        let dialogue = story.edit::<Dialogue>("hello");
        let first = dialogue.add(say("Lost"), Point::new(500, 500), None);
        then(dialogue, first, say("Also lost"));
    });
}

#[test]
fn a_loop_with_no_way_out() {
    is_found_and_mended("no way out", true, |story| {
        let dialogue = story.edit::<Dialogue>("hello");
        let first = dialogue.start.unwrap().raw();
        let last = then(dialogue, first, say("Round"));
        dialogue.connect(Port { node: last, index: 0 }, first);
    });
}

#[test]
fn a_quest_that_nobody_gives() {
    is_found_and_mended("No one gives it", true, |story| story.edit::<Quest>("nails").giver = None);
}

#[test]
fn too_few_pickups() {
    is_found_and_mended("needs 5 pickups, and has only 3", true, |story| {
        let step = story.collect.step;
        story.edit::<Quest>("nails").steps.get_mut(step).unwrap().task =
            Task::CollectAll { goal: Some(5), map_rule: MapRule::default(), stay_visible: false };
    });
}

#[test]
fn a_version_that_can_never_win() {
    is_found_and_mended("Later can never win", true, |story| {
        let (place, later) = (story.content.places_of(story.smith)[0].1, quest_is(story.quest, QuestStatus::Completed));
        story.edit::<Character>("smith").versions =
            vec![Version::new("Always", Condition::default(), place), Version::new("Later", later, place)];
    });
}

#[test]
fn a_problem_appears_in_the_window_and_is_mended_by_its_button() {
    let mut window = Window::editing(story().content);
    window.clicks(&["Quest Nails", "Giver", "Nobody", "Problems"]);
    window.expect("Quest “Nails”: No one gives it");
    window.click("Let Smith give it");
    window.expect("Nothing is wrong");
}
