//! The graph canvas and the forms of the story, through the window.

use crate::fixtures::{sample, with_tiles};
use crate::story::story;
use crate::window::Window;
use egui::{Event, Key, Modifiers, OutputCommand, vec2};
use questloom::base::{Id, Point};
use questloom::check::{Relation, Survey};
use questloom::content::*;
use questloom::edit::{documents, script};

fn chat() -> Window {
    let (mut content, _) = with_tiles();
    documents::add(&mut content, "Miller", Character::default());
    let mut window = Window::editing(content);
    window.create("dialogue", "Chat");
    window
}

/// Each node as a script, from left to right and then from the top down.
fn scripts(window: &Window, name: &str) -> Vec<String> {
    let dialogue = window.named::<Dialogue>(name).1;
    let mut nodes: Vec<_> = dialogue.nodes.iter().collect();
    nodes.sort_by_key(|(id, _)| (dialogue.layout.get(id.raw()).x, dialogue.layout.get(id.raw()).y));
    nodes.into_iter().map(|(_, node)| script::text_of(&window.content(), node).unwrap_or_default()).collect()
}

fn places(window: &Window) -> Vec<Point> {
    let dialogue = window.named::<Dialogue>("Chat").1;
    let mut places: Vec<_> = dialogue.nodes.iter().map(|(id, _)| dialogue.layout.get(id.raw())).collect();
    places.sort_by_key(|at| (at.x, at.y));
    places
}

/// Two nodes, written from the keyboard alone.
fn written() -> Window {
    let mut window = chat();
    [Key::ArrowRight, Key::ArrowRight, Key::Enter].into_iter().for_each(|key| window.key(key));
    window.write("Who goes there?");
    window.key(Key::Enter);
    window.write("mi");
    window.key(Key::Tab);
    window.write("Only me.");
    window.key(Key::Enter);
    window.ctrl(Key::Enter);
    window.write("Guard:");
    window.key(Key::Tab);
    window.write("Pass: friend.");
    window.key(Key::Escape);
    window
}

#[test]
fn writing_is_typing_a_script() {
    let mut window = written();
    assert_eq!(scripts(&window, "Chat"), ["Who goes there?\nMiller: Only me.", "Guard: Pass: friend."]);
    let (dialogue, guard) = (window.named::<Dialogue>("Chat").1, window.named::<Character>("Guard").0);
    let second = dialogue.nodes.get(dialogue.nodes.get(dialogue.start.unwrap()).unwrap().links()[0].unwrap()).unwrap();
    assert_eq!(
        (second.lines()[0].speaker, second.lines()[0].text.as_str()),
        (Speaker::Character(guard), "Pass: friend.")
    );
    window.expect("7 words");
    window.double_click(window.rect("Node Lines").center());
    window.write(" Go.");
    assert_eq!(scripts(&window, "Chat")[1], "Guard: Pass: friend. Go.");
    window.ctrl(Key::Z);
    assert_eq!(scripts(&window, "Chat")[1], "Guard: Pass: friend.");
}

#[test]
fn a_line_keeps_its_id_and_a_choice_its_wire_when_rows_change_around_it() {
    let content = Content::default();
    let wired = |text| Choice { next: Some(Id::random()), ..Choice::new(text) };
    let before = [wired("Yes"), wired("No"), wired("Maybe")];
    let mut node = Node::Choose { choices: before.clone().into() };
    script::set_text(&content, &mut node, "Maybe\nYes\nNo!\nNew");
    assert_eq!(
        Vec::from_iter(
            node.choices()
                .iter()
                .map(|choice| before.iter().position(|old| old.id == choice.id && old.next == choice.next))
        ),
        [Some(2), Some(0), Some(1), None]
    );
}

#[test]
fn a_wire_into_space_adds_a_node() {
    let mut window = chat();
    let dot = window.rect("Output 1 of Lines").center();
    window.drag(&[dot, dot + vec2(20.0, 40.0), dot + vec2(30.0, 120.0)]);
    window.click("Random pick");
    let dialogue = window.named::<Dialogue>("Chat").1;
    let next = dialogue.nodes.get(dialogue.start.unwrap()).unwrap().links()[0].unwrap();
    assert!(matches!(dialogue.nodes.get(next), Some(Node::Pick { .. })));
}

#[test]
fn boxed_nodes_move_together_and_paste_into_another_graph_with_their_wires() {
    let mut window = written();
    window.key(Key::F);
    let (graph, start, before) = (window.rect("Graph"), window.rect("Node Start"), places(&window));
    window.drag(&[start.right_top() + vec2(20.0, -60.0), graph.center(), graph.right_center() + vec2(-4.0, 90.0)]);
    window.holding(Modifiers::SHIFT, |window| window.key(Key::ArrowDown));
    assert_eq!(places(&window), Vec::from_iter(before.iter().map(|at| *at + Point::new(0, 10))));
    window.frame([Event::Copy]);
    let Some(OutputCommand::CopyText(copied)) = window.harness.output().platform_output.commands.first().cloned()
    else {
        panic!("nothing was copied")
    };

    window.create("dialogue", "Other");
    window.send(Event::Paste(copied.clone()));
    let (original, other) = (window.named::<Dialogue>("Chat").1, window.named::<Dialogue>("Other").1);
    assert_eq!(
        (
            other.nodes.len(),
            other
                .nodes
                .iter()
                .flat_map(|(_, node)| node.links())
                .flatten()
                .filter(|to| other.nodes.get(*to).is_some())
                .count()
        ),
        (3, 1)
    );
    assert!(other.nodes.iter().all(|(id, _)| original.nodes.get(id).is_none()));
    window.create("quest", "Errand");
    window.send(Event::Paste(copied));
    window.expect("another kind of graph");
}

#[test]
fn a_frame_carries_its_nodes_and_tidying_happens_only_on_request() {
    let mut window = written();
    let before = places(&window);
    window.clicks(&["Add another kind of node", "A frame"]);
    window.write("The gate");
    window.key(Key::Escape);
    let title = window.rect("Node The gate").center();
    window.drag(&[title, title + vec2(0.0, 50.0), title + vec2(0.0, 100.0)]);
    let moved = places(&window);
    assert!(moved[0] == before[0] && moved[1].y >= before[1].y + 100, "{moved:?}");
    window.clicks(&["Add another kind of node", "A comment"]);
    window.write("Too stern?");
    window.click("Tidy up");
    assert_eq!(places(&window), [Point::new(160, 0), Point::new(450, 0)]);
    assert_eq!(window.named::<Dialogue>("Chat").1.layout.notes.len(), 2);
}

#[test]
fn searching_a_graph_goes_from_match_to_match() {
    let mut window = Window::editing(sample("wayfarer"));
    window.find("pedlar: shop");
    window.ctrl(Key::F);
    window.write("PLEASURE");
    window.key(Key::Enter);
    let first = window.selection();
    window.key(Key::Enter);
    window.expect("2 of 2");
    assert!(window.selection() != first && window.rect("Graph").contains_rect(window.rect("Small map")));
}

#[test]
fn text_is_replaced_across_the_project_as_one_step_sparing_values_and_unticked_places() {
    let mut window = Window::editing(sample("wayfarer"));
    let start = window.content();
    window.ctrl(Key::H);
    window.write("coins");
    window.key(Key::Enter);
    assert!(window.content() == start, "Enter only finds");
    window.fill("Replace with", "$1 pennies");
    window.click("Replace in 1 place");
    assert_eq!(
        scripts(&window, "Pedlar: shop")[0],
        "Water, bread, opinions! I make it {Coins} $1 pennies in that pocket."
    );
    window.ctrl(Key::Z);
    window.ctrl(Key::H);
    window.write("oars");
    window.fill("Replace with", "paddles");
    window.clicks(&["Whole words", "Replace in Ferry: offer", "Replace in 2 places"]);
    assert!(
        window.named::<Quest>("Ferry").1.description.contains("paddles")
            && scripts(&window, "Ferry: offer")[0].contains("oars")
    );
}

#[test]
fn targets_are_picked_by_clicking_in_a_level() {
    let mut window = Window::editing(story().content);
    window.clicks(&["Quest Nails", "Node Collect all", "Pick in a level"]);
    window.stroke(&[(2, 2)]);

    window.key(Key::Escape);
    window.expect("All 2");
    for (button, cell, task) in [("Add interact", (15, 10), "Use Map table"), ("Add reach", (10, 3), "Go to Smith")] {
        window.clicks(&[button, "Pick in a level"]);
        window.stroke(&[cell]);
        let step = window
            .named::<Quest>("Nails")
            .1
            .steps
            .get(Id::from_raw(window.selection().part.unwrap()))
            .unwrap()
            .summary(&window.content());
        assert_eq!(step, task);
    }
}

#[test]
fn a_character_gets_versions_and_a_gift_and_plays_them() {
    let mut story = story();
    story.put(13, 8, Role::Character(story.smith));
    let mut window = Window::editing(story.content);
    window.find("smith");
    window.expect("2. The offer of an available quest");
    window.clicks(&["Add a gift", "Add a present", "Give an item or food"]);
    window.pick("Item", "Nail");
    window.clicks(&["Add a version", "Add a version"]);
    window.expect("can never win");
    window.click("Move or remove version 1");
    window.clicks(&["Move down", "Add a condition", "A quest's progress"]);
    window.pick("Quest", "Nails");
    window.clicks(&["Progress", "active", "Move it up"]);
    window.key(Key::F5);
    for _ in 0..2 {
        window.click("Smith in the game");
        window.walk();
        window.click("Continue");
    }
    let game = window.game();
    assert!(game.bag.len() == 1 && game.position.cell().y >= 28 + 7, "{game:?}");
}

#[test]
fn the_overview_shows_what_opens_gives_and_needs_what() {
    let content = sample("wayfarer");
    let ties: Vec<_> = Survey::new(&content, &[])
        .ties()
        .iter()
        .map(|tie| (content.name_of(tie.from), tie.relation, content.name_of(tie.to)))
        .collect();
    let expected = [
        ("Harvest", Relation::Opens, "The far lights"),
        ("Lanterns", Relation::Gives, "Farmland"),
        ("Lost child", Relation::Gives, "Pinewood"),
        ("Crossroads", Relation::IsNeededBy, "Lost child"),
        ("Standing stones", Relation::IsNeededBy, "Fallen stars"),
        ("Ferry", Relation::Gives, "The far shore"),
    ];
    assert!(
        expected.into_iter().all(|(from, relation, to)| ties.contains(&(from.into(), relation, to.into()))),
        "{ties:?}"
    );
    let mut window = Window::editing(story().content);
    window.find("overview");
    window.double_click(window.rect("Node Nails").center());
    window.expect("Tab Nails");
}
