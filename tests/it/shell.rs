//! The window around the panels: what every kind shares, and what guards the designer's work.

use crate::fixtures::{files_in, sample, with_tiles};
use crate::window::Window;
use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use questloom::content::*;
use questloom::store::{self, Store};
use std::time::Duration;

#[test]
fn every_kind_is_created_renamed_duplicated_deleted_and_brought_back() {
    let mut window = Window::editing(with_tiles().0);
    let start = window.content();
    for kind in Kind::ALL.iter().filter(|kind| kind.starts_blank()) {
        let names = |window: &Window| {
            window
                .content()
                .in_key_order(*kind)
                .iter()
                .filter(|own| own.key.starts_with("zed"))
                .map(|own| own.name.clone())
                .collect::<Vec<_>>()
        };
        window.create(kind.noun(), "Zed");
        window.ctrl(Key::D);
        window.key(Key::Enter);
        assert_eq!(names(&window), ["Zed", "Zed copy"], "{kind:?}");
        window.clicks(&["Edit", "Delete…"]);
        assert_eq!(names(&window), ["Zed"]);
        (0..4).for_each(|_| window.ctrl(Key::Z));
        assert!(window.content() == start, "{kind:?}");
    }
}

#[test]
fn deleting_shows_the_users_and_offers_a_replacement() {
    let mut window = Window::editing(sample("wayfarer"));
    window.find("keeper");
    window.clicks(&["Edit", "Delete…"]);
    window.expect("The far lights");
    window.pick("Use instead", "Gardener");
    window.click("Delete it");
    assert_eq!(window.named::<Quest>("Lanterns").1.giver, Some(window.named("Gardener").0));
    assert!(window.content().by_key::<Character>("keeper").is_none());
}

#[test]
fn an_error_stops_the_export_and_links_to_its_step() {
    let mut window = Window::editing(sample("wayfarer"));
    window.find("ferry");
    window.click("Add interact");
    let step = window.selection();
    window.clicks(&["Level Marsh", "Export"]);
    window.expect("Mend 1 error first");
    let problem = window.harness.state().editor().unwrap().bench.survey.problems[0].words(&window.content());
    window.click(&problem);
    assert_eq!(window.selection(), step);
}

#[test]
fn the_palette_finds_a_line_of_text_and_opens_it_for_writing() {
    let mut window = Window::editing(sample("wayfarer"));
    window.find("land won't wait");
    window.fill("Line 1", "Soon, then.");
    let says = |node: &Node| matches!(node, Node::Say { lines, .. } if lines[0].text == "Soon, then.");
    assert!(window.named::<Dialogue>("Lanterns: offer").1.nodes.iter().any(|(_, node)| says(node)));
}

#[test]
fn nodes_are_wired_moved_and_deleted_on_the_canvas() {
    let mut window = Window::editing(with_tiles().0);
    window.create("dialogue", "Chat");
    window.click("Add branch");
    let (from, to) = (window.rect("Output 2 of Branch").center(), window.rect("Node Lines").center());
    window.drag(&[from, from.lerp(to, 0.5), to]);
    let dialogue = window.named::<Dialogue>("Chat").1;
    let (branch, links) =
        dialogue.nodes.iter().map(|(id, node)| (id, node.links())).find(|(_, links)| links.len() == 2).unwrap();
    assert_eq!(links, [None, dialogue.start]);
    let at = window.rect("Node Branch").center();
    window.drag(&[at, at + egui::vec2(0.0, 40.0), at + egui::vec2(0.0, 100.0)]);
    assert!(window.named::<Dialogue>("Chat").1.layout.get(branch.raw()).y >= 90);
    window.key(Key::Delete);
    assert_eq!(
        window.named::<Dialogue>("Chat").1.nodes.iter().map(|(_, node)| node.links()).collect::<Vec<_>>(),
        [[None]]
    );
}

fn asks_to_close(window: &mut Window) -> Vec<ViewportCommand> {
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.frame([]);
    let commands = window.harness.output().viewport_output[&ViewportId::ROOT].commands.clone();
    window.settle();
    commands
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let mut window = Window::editing(with_tiles().0);
    let folder = window.save_as("Guarded");
    window.create("item", "Rope");
    assert!(asks_to_close(&mut window).contains(&ViewportCommand::CancelClose));
    window.click("Cancel");
    window.ctrl(Key::N);
    window.click("Save");
    assert!(store::open(&folder).unwrap().saved().by_key::<Item>("rope").is_some());
    assert!(window.content().by_key::<Item>("rope").is_none(), "a new project is open");
    assert!(!asks_to_close(&mut window).contains(&ViewportCommand::CancelClose));
}

#[test]
fn a_failed_save_keeps_the_work_and_the_window() {
    let mut window = Window::editing(with_tiles().0);
    let folder = window.save_as("Shared");
    std::fs::write(folder.join("levels/home.ron"), "someone else's").unwrap();
    window.fill("Name", "Mine");
    window.ctrl(Key::N);
    window.click("Save");
    window.expect("changed outside the editor");
    window.named::<Level>("Mine");
}

#[test]
fn a_project_with_a_broken_file_opens_and_names_it() {
    let mut window = Window::welcome();
    let folder = window.path("game");
    Store::create(&folder, &sample("castaway")).unwrap();
    std::fs::write(folder.join("stats/thirst.ron"), "(\nformat: 1,\nid: 7").unwrap();
    let before = files_in(&folder);
    window.drop_files(&[&folder]);
    window.expect("thirst.ron, line 3");
    window.expect("Level Island");
    window.ctrl(Key::S);
    assert!(files_in(&folder) == before);
}

#[test]
fn the_theme_the_tabs_and_the_view_are_remembered() {
    let mut window = Window::welcome();
    window.clicks(&["Wayfarer", "View", "Switch dark and light", "Level Marsh"]);
    window.drag_with(egui::PointerButton::Middle, &[window.cell(2, 2), window.cell(4, 4), window.cell(6, 5)]);
    let (folder, area) = (window.save_as("Mine"), window.rect("Level area"));
    let window = Window::start(window.folder.clone(), Some(&folder));
    window.expect("Tab Village");
    assert_eq!(
        (window.rect("Level area"), window.selection().document),
        (area, window.named::<Level>("Marsh").0.into())
    );
    assert_eq!(window.harness.ctx.theme(), egui::Theme::Light);
}

#[test]
fn the_window_sleeps_until_something_moves() {
    let mut window = Window::welcome();
    assert_eq!(window.next_repaint(), Duration::MAX);
    window.harness.state_mut().edit(with_tiles().0);
    window.wait(1.0);
    assert_eq!(window.next_repaint(), Duration::MAX);

    let mut window = Window::editing(sample("castaway"));
    window.wait(1.0);
    assert!(
        (Duration::from_millis(1)..Duration::from_secs(1)).contains(&window.next_repaint()),
        "{:?}",
        window.next_repaint()
    );
    window.clicks(&["Show", "Animate tiles"]);
    window.key(Key::Escape);
    window.send(egui::Event::PointerGone);
    window.wait(2.0);
    assert_eq!(window.next_repaint(), Duration::MAX);
}

#[test]
fn a_playthrough_is_watched_to_its_end() {
    let content = sample("castaway");
    let (mut window, run) = (Window::editing(content.clone()), content.all::<Playthrough>().next().unwrap());
    window.find(run.name);
    window.click("Watch");
    while window.shows("Watching") {
        window.wait(10.0);
    }
    assert!(content.all::<Quest>().all(|quest| window.game().quests[&quest.id].completed));
}
