//! The preview as a debugger, through the window.

use crate::fixtures::{files_in, sample};
use crate::story::story;
use crate::window::Window;
use egui::Key;
use questloom::base::Point;
use questloom::content::*;
use questloom::sim::Mode;

fn playing() -> Window {
    let mut window = Window::editing(story().content);
    window.key(Key::F5);
    window
}

fn hold(window: &mut Window, key: Key, seconds: f64) {
    window.set_key(key, true);
    window.wait(seconds);
    window.set_key(key, false);
    window.wait(0.25);
}

#[test]
fn the_game_is_paused_stepped_sped_up_wound_back_and_carried_on() {
    let mut window = playing();
    window.click("Smith in the game");
    window.walk();
    window.clicks(&["Continue", "Pause"]);
    let paused = window.game().tick;
    window.wait(2.0);
    window.click("Step");
    assert_eq!(window.game().tick, paused + 1);
    window.clicks(&["Speed", "4×", "Pause"]);
    let before = window.game().tick;
    window.wait(1.0);
    assert!(window.game().tick.abs_diff(before + 240) <= 1);

    let timeline = window.rect("Timeline");
    window.drag(&[timeline.center(), timeline.left_center() + egui::vec2(8.0, 0.0)]);
    assert!(window.game().quests.is_empty() && window.game().tick < 20);
    window.drag(&[timeline.center(), timeline.right_center()]);
    assert_eq!(window.game().quests.len(), 1, "nothing is forgotten until the game goes on");
    window.drag(&[timeline.center(), timeline.left_center()]);
    hold(&mut window, Key::S, 0.25);
    window.drag(&[timeline.center(), timeline.right_center()]);
    assert!(window.game().quests.is_empty());
}

#[test]
fn values_are_watched_and_set_and_the_log_answers_why() {
    let mut window = playing();
    window.click("Watch values");
    window.fill("Filter what is watched", "nails");
    window.clicks(&["Nails now", "completed"]);
    window.fill("Filter what is watched", "hunger");
    window.fill("Hunger now", "7");
    window.key(Key::Enter);
    window.expect("Hunger 7");
    window.click("Smith in the game");
    window.walk();
    window.clicks(&["Play log", "Why: Talking to Smith"]);
    window.expect("The offer of Nails lost: the quest has been taken");
    window.click("The opening won");
    window.expect("The game is at Lines");
    assert_eq!(window.selection().document, window.named::<Dialogue>("Hello").0.into());
}

#[test]
fn a_game_starts_from_a_node_or_a_spot() {
    let mut window = Window::editing(sample("wayfarer"));
    window.find("wasn't lost");
    window.click("Play from the selected node");
    window.expect("It's the apple person!");
    window.clicks(&["Play log"]);
    window.expect("Assumed: the player has walked here");
    window.clicks(&["Level Harbour", "Play from a spot"]);
    window.stroke(&[(10, 6)]);
    window.expect("the player is in The far shore");
    assert_eq!(window.game().position.cell(), Point::new(10, 14 + 6));
}

#[test]
fn a_broken_playthrough_leads_to_the_moment_that_differs() {
    let mut window = Window::editing(sample("wayfarer"));
    window.find("harvest");
    window.clicks(&["Move or remove reward 1", "Remove"]);
    window.find("to the far shore");
    window.click("Go to where it differs");
    window.expect("It differs next");
    assert_eq!(window.game().talk().map(|talk| talk.talker), Some(window.named("Gardener").0));
}

#[test]
fn the_isometric_camera_turns_and_movement_follows_it_on_rebound_keys() {
    let mut window = Window::editing(story().content);
    window.clicks(&["Game Test", "Camera", "Isometric", "Keys", "Add a key for Move up"]);
    window.key(Key::T);
    window.key(Key::F5);
    let step = |window: &mut Window| {
        let before = window.game().position;
        hold(window, Key::T, 0.25);
        (window.game().position - before).to_f32().map(f32::signum)
    };
    assert_eq!(step(&mut window), [-1.0, -1.0]);
    window.key(Key::R);
    window.wait(5.0);
    assert_eq!(step(&mut window), [-1.0, 1.0]);
    window.key(Key::I);
    window.expect("Card Field");
    assert_eq!(window.game().mode, Mode::Bag);
}

#[test]
fn a_cue_is_captioned_in_play_and_its_sound_is_saved_and_exported() {
    let mut window = Window::editing(story().content);
    window.create("cue", "Gong");
    let sound = b"RIFF\x24\0\0\0WAVEfmt ";
    std::fs::write(window.path("gong.wav"), sound).unwrap();
    window.drop_files(&[&window.path("gong.wav")]);
    window.fill("Caption", "A deep gong");
    window.clicks(&["Level Home", "Objects", "Place Usable thing"]);
    window.stroke(&[(10, 8)]);
    window.key(Key::Escape);
    window.clicks(&["Add an effect", "Play a cue"]);
    window.pick("Cue", "Gong");
    window.key(Key::F5);
    window.key(Key::E);
    window.expect("A deep gong");

    let store = questloom::store::open(&window.save_as("Loud")).unwrap();
    questloom::formats::pack_writer::export(&questloom::check::Survey::new(store.saved(), &[]), &window.path("pack"))
        .unwrap();
    assert!(files_in(&window.path("pack/sounds")).values().eq([sound]));
}
