//! The pictures in the manual, which are also the snapshot tests. To draw them again:
//! `UPDATE_SNAPSHOTS=1 cargo test --test it -- --ignored screenshots::`

use crate::fixtures::sample;
use crate::window::Window;

fn shoot(window: &mut Window, name: &str) {
    window.send(egui::Event::PointerGone);
    window.wait(6.0);
    // Graphics drivers smooth edges a little differently.
    let options =
        egui_kittest::SnapshotOptions::new().output_path("docs/images").threshold(2.0).max_failed_pixels(2000);
    window.harness.snapshot_options(name, &options);
}

fn talk_to(window: &mut Window, name: &str) {
    window.click(&format!("{name} in the game"));
    window.walk();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_editor_beside_the_game() {
    let mut window = Window::editing(sample("wayfarer"));
    window.harness.set_size(egui::vec2(1600.0, 820.0));
    window.settle();
    window.find("lanterns");
    window.click("Play from the selected node");
    window.clicks(&["Hide what was assumed", "Tab Village"]);
    talk_to(&mut window, "Keeper");
    shoot(&mut window, "editor");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn tiles_and_levels() {
    let mut window = Window::editing(sample("castaway"));
    window.clicks(&["Terrains", "Sand"]);
    shoot(&mut window, "level");
    window.click("Tileset Overworld");
    window.pick_tiles("Tiles of the tileset", 16, (0, 0), (3, 3));
    shoot(&mut window, "tileset");
    window.clicks(&["View", "Switch dark and light"]);
    window.find("pineapple");
    shoot(&mut window, "foods");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn importing_and_balancing() {
    let mut window = Window::editing(sample("castaway"));
    window.find("food table");
    let table = "Food;Hunger;Thirst;Price\nCoconut;14;18,5;3\nMango;1O;12;4\nLime;2;6;1\nPapaya;11;14;4\nMelon;;36;5\n";
    std::fs::write(window.path("foods.csv"), table).unwrap();
    window.drop_files(&[&window.path("foods.csv")]);
    shoot(&mut window, "import");
    window.click("Cancel");
    window.find("careful hour");
    window.fill("Thirst lost a minute, as a number", "10");
    window.key(egui::Key::Enter);
    shoot(&mut window, "balance");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn story_and_world() {
    let mut content = sample("wayfarer");
    // It would no longer play on the layout below.
    content.remove(content.by_key::<questloom::content::Playthrough>("to-the-far-shore").unwrap().id);
    let mut window = Window::editing(content);
    window.find("harvest: the child");
    window.click("Node Choices");
    shoot(&mut window, "dialogue");
    window.find("lost child");
    window.click("Node Branch");
    shoot(&mut window, "quest");
    window.find("overview");
    window.click("Node Harvest");
    shoot(&mut window, "overview");
    window.find("world map");
    window.clicks(&[
        "Card Crossroads",
        "World map cell 2, 0",
        "Card Farmland",
        "World map cell 1, 1",
        "Card Firefly fen",
        "World map cell 3, 1",
        "Card Pinewood",
        "World map cell 3, 0",
    ]);
    shoot(&mut window, "world");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_proof_that_fails() {
    let mut content = sample("wayfarer");
    content.remove(content.by_key::<questloom::content::Playthrough>("to-the-far-shore").unwrap().id);
    let world = content.get_mut(content.game().first_world).unwrap();
    world.blocked.extend(
        questloom::base::Area::of(world.size)
            .points()
            .filter(|cell| cell.x < 2 || cell.x > 3 || cell.y == 0 || cell.y > 1 + cell.x % 2),
    );
    let mut window = Window::editing(content);
    window.clicks(&["Verdict on the game", "Levels", "Tilesets", "Tile groups", "Characters", "Dialogues"]);
    window.find("far lights");
    window.key(egui::Key::F6);
    shoot(&mut window, "proof");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn asking_why() {
    let mut window = Window::editing(sample("wayfarer"));
    window.find("lost child");
    window.clicks(&["Play from the selected node", "Hide what was assumed"]);
    talk_to(&mut window, "Pedlar");
    window.clicks(&["Play log", "Why: Talking to Pedlar"]);
    window.find("pedlar");
    shoot(&mut window, "playing");
}
