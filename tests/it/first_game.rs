//! One designer's way from an empty project, through every panel, to an exported pack.

use crate::fixtures::{numbered, saved, sheet_of};
use crate::window::Window;
use egui::Key;
use questloom::base::{Fixed, Point};
use questloom::content::*;
use questloom::{pack::Pack, sim};

const COLUMNS: i32 = 8;

fn paint_home(window: &mut Window) {
    window.drop_files(&[&saved(&sheet_of(&numbered(8, 4)), window.path("meadow_tiles.png"))]);
    window.expect("8×4 tiles");
    window.click("Cut into tiles");
    window.pick_tiles("Tiles of the tileset", COLUMNS, (0, 1), (3, 1));
    window.click("Random start");
    window.pick_tiles("Tiles of the tileset", COLUMNS, (1, 0), (1, 0));
    window.click("Solid");
    let (_, tileset) = window.named::<Tileset>("Meadow tiles");
    assert_eq!(
        tileset.tiles[&8].animation,
        Some(Animation { mode: AnimationMode::RandomStart, ..Animation::of(8..12) })
    );
    assert!(tileset.tiles[&1].solid);

    window.click("Level Home");
    window.pick_tiles("Palette", COLUMNS, (0, 0), (0, 0));
    window.click("Fill");
    window.stroke(&[(5, 5)]);
    window.pick_tiles("Palette", COLUMNS, (0, 1), (0, 1));
    window.click("Rectangle");
    window.stroke(&[(1, 10), (4, 12)]);
    window.click("Layer Details");
    window.pick_tiles("Palette", COLUMNS, (1, 0), (1, 0));
    window.click("Brush");
    window.stroke(&[(13, 2), (13, 11)]);
    window.click("Eraser");
    window.stroke(&[(13, 4)]);
    assert_eq!(
        [window.tile_at(0, 19, 13), window.tile_at(0, 3, 11), window.tile_at(1, 13, 7), window.tile_at(1, 13, 4)],
        [Some(0), Some(8), Some(1), None]
    );
}

fn add_a_food(window: &mut Window) {
    window.find("food table");
    window.click("Add a food");
    window.write("Plum");
    window.key(Key::Enter);
    window.click("Hunger of Plum");
    window.write("12,5");
    window.key(Key::Enter);
    window.click("Icon of Plum");
    window.pick_tiles("Tiles to choose from", COLUMNS, (2, 2), (2, 2));
    let (_, plum) = window.named::<Food>("Plum");
    assert_eq!(
        (plum.effect_on(window.named("Hunger").0), plum.item.icon.map(|icon| icon.number)),
        (Fixed::nearest(12.5), Some(18))
    );
    window.click("Place in a level");
    window.stroke(&[(9, 9)]);
}

fn people_home(window: &mut Window) {
    window.pick("Thing to place", "Miller");
    window.stroke(&[(7, 5)]);
    window.click("Place Map table");
    window.stroke(&[(11, 9)]);
    window.click("Place Player start");
    window.stroke(&[(10, 7)]);
}

fn shape_groups(window: &mut Window) {
    window.create("tile group", "Marsh");
    window.clicks(&["Shape cell 0, 0", "Shape cell 0, 1"]);
    window.create("tile group", "Hill");
    window.click("Shape cell 0, 0");
    window.clicks(&["World World", "Card Hill", "World map cell 2, 2"]);
    assert!(window.named::<World>("World").1.placed.is_empty(), "home is in the way");
    window.click("World map cell 2, 1");
    assert_eq!(window.named::<World>("World").1.placed[0].at, Point::new(2, 1));
}

fn write_the_quest(window: &mut Window) {
    window.create("quest", "Sacks");
    window.pick("Giver", "Miller");
    window.click("Add collect all");
    window.pick("Place pickups", "Sack");
    window.stroke(&[(6, 8)]);
    window.stroke(&[(15, 7)]);
    window.clicks(&["Quest Sacks", "Add interact"]);
    window.pick("Character", "Miller");
    window.click("Write the dialogue");
    window.fill("Line 1", "Both sacks! Take the marsh.");
    window.clicks(&["Quest Sacks", "Add a reward", "Give a tile group"]);
    window.pick("Tile group", "Marsh");

    window.click("Write the offer");
    window.fill("Line 1", "The wind took my sacks.");
    window.click("Add choices");
    window.fill("Choice 1", "I will look.");
    window.fill("Choice 2", "Not now.");
    window.clicks(&["Add effects", "Add an effect", "Start a quest"]);
    window.pick("Quest", "Sacks");
    window.clicks(&["Add branch", "Add a condition", "What the player carries"]);
    window.pick("Item", "Plum");
    window.click("Add lines");
    window.fill("Line 1", "Eat that plum first.");
    assert_eq!(window.named::<Dialogue>("Sacks offer").1.nodes.len(), 5);
}

fn go_to(window: &mut Window, name: &str) {
    window.click(&format!("{name} in the game"));
    window.walk();
}

fn play(window: &mut Window) {
    window.key(Key::F5);
    window.expect("Red mark over Miller");
    go_to(window, "Plum");
    go_to(window, "Miller");
    window.expect("The wind took my sacks.");
    window.clicks(&["Continue", "Choose I will look."]);
    window.expect("Eat that plum first.");
    window.key(Key::E);
    window.expect("0 of 2");
    go_to(window, "Sack");
    window.expect("1 of 2");
    go_to(window, "Sack");
    window.expect("Green mark over Miller");

    // An edit shows in the running game.
    window.click("Dialogue Sacks talk");
    window.fill("Line 1", "Both! The marsh is yours.");
    window.key(Key::F5);
    go_to(window, "Miller");
    window.expect("Both! The marsh is yours.");
    window.click("Continue");
    assert!(window.game().quests[&window.named("Sacks").0].completed);

    go_to(window, "Map table");
    window.clicks(&["Card Marsh", "Player's map cell 3, 2", "Close the map"]);
    for (key, seconds) in [(Key::S, 1.0), (Key::D, 3.0)] {
        window.set_key(key, true);
        window.wait(seconds);
        window.set_key(key, false);
    }
    assert_eq!(
        window.game().position.cell().block(Level::USUAL_SIZE),
        Point::new(3, 2),
        "the player has walked into the marsh"
    );

    let hunger = |window: &Window| window.game().stat(window.content().by_key("hunger").unwrap());
    assert!(hunger(window) < Fixed::whole(100));
    window.click("Eat Plum");
    assert_eq!(hunger(window), Fixed::whole(100));
    ["Health 100", "Hunger 100", "Stamina 9", "Thirst "].into_iter().for_each(|stat| window.expect(stat));
    window.click("Keep the run");
}

#[test]
fn a_designer_makes_plays_saves_reopens_and_exports_a_game() {
    let mut window = Window::welcome();
    window.click("Start a new project");
    paint_home(&mut window);
    add_a_food(&mut window);
    people_home(&mut window);
    shape_groups(&mut window);
    write_the_quest(&mut window);
    play(&mut window);

    window.save_as("Été au moulin");
    let made = window.content();
    let mut window = Window::start(window.folder.clone(), None);
    window.click("Open Été au moulin");
    assert_eq!(window.content(), made);
    window.expect("Tab Sacks offer");

    let pack = window.path("pack");
    window.click("Export");
    window.fill("Pack folder", pack.to_str().unwrap());
    window.click("Export the pack");
    let replay = sim::replay(&Pack::load(&pack).unwrap().content, &window.named::<Playthrough>("Run").1);
    assert_eq!(replay.divergence, None);
    assert!(replay.events.contains(&Event::GroupEntered(window.named("Marsh").0)));
}
