//! A designer's first ten minutes, and a new area with its quest.

use crate::fixtures::{numbered, saved, sheet_of};
use crate::window::Window;
use egui::{Event, Key};
use questloom::base::Point;
use questloom::content::*;
use questloom::sim::{self, Mode, Prompt, Scene};

impl Window {
    /// Clicks the ground towards something until it is in view, then clicks it.
    pub fn go_and_use(&mut self, name: &str) {
        let label = format!("{name} in the game");
        for _ in 0..20 {
            if self.shows(&label) && self.rect("Game").shrink(60.0).contains(self.rect(&label).center()) {
                break;
            }
            let (content, game) = (self.content(), self.game());
            let way = Scene::new(&content, &game).usable(|placed| placed.object.label(&content) == name)[0].at
                - game.position;
            let screen = self.rect("Game");
            self.drag(&[screen.center() + egui::Vec2::from(way.to_f32()).normalized() * 140.0]);
            self.walk();
        }
        self.click(&label);
        self.walk();
    }

    fn listen(&mut self) {
        while matches!(self.game().prompt(&self.content()), Some(Prompt::Line(_))) {
            self.key(Key::E);
        }
    }
}

#[test]
fn a_designer_learns_why_a_quest_cannot_be_finished_and_mends_it() {
    let mut window = Window::editing(crate::proving::troubled_game().0.content);
    window.clicks(&["Verdict on the game", "Lanterns: Impossible"]);
    window
        .expect("The fifth lantern is on Marsh. Marsh is the reward for Ferry. Ferry needs Lanterns completed first.");
    window.clicks(&["Ferry", "Node Offer", "Move or remove condition 1", "Remove"]);

    window.key(Key::F6);
    window.expect("These three groups cannot fit and connect on this 5×5 map: Heath, Marsh and Orchard.");
    window.expect("Card Orchard");
    window.click("this 5×5 map");
    for side in ["World width", "World height"] {
        window.fill(side, "7");
        window.key(Key::Enter);
    }

    window.key(Key::F6);
    window.expect("If the player completes Harvest first, Ferry cannot be finished.");
    window.click("Watch it go wrong: Whole game");
    window.wait(12.0);
    assert!(window.game().quests[&window.named("Harvest").0].completed && window.game().groups.len() == 2);
    window.find("harvest");
    window.click("Exclusive quest 1");
    window.write("Ferry");
    window.key(Key::Enter);
    window.key(Key::F6);
    window.expect("Ferry: Finishable");
    window.expect("Lanterns: Can get stuck");
    window.ctrl(Key::Z);
    window.clicks(&["Add a condition", "A quest's progress"]);
    window.pick("Quest", "Ferry");

    window.key(Key::F6);
    window.expect("The whole game: finishable");
    window.clicks(&["Keep the run of Whole game", "Watch the walkthrough: Whole game"]);
    window.wait(90.0);
    assert_eq!(window.game().quests.values().filter(|progress| progress.completed).count(), 3);
    assert_eq!(questloom::sim::replay(&window.content(), &window.named("Whole game").1).state.quests.len(), 3);
}

#[test]
fn the_first_ten_minutes() {
    let mut window = Window::welcome();
    window.clicks(&["Wayfarer", "Play the game"]);
    window.go_and_use("Keeper");
    window.listen();
    window.key(Key::Num1);
    window.listen();
    ["Lantern", "Lantern", "Keeper"].into_iter().for_each(|name| window.go_and_use(name));
    window.listen();
    window.go_and_use("Map table");
    window.clicks(&["Card Farmland", "Player's map cell 3, 1", "Close the map"]);
    window.go_and_use("Gardener");
    assert_eq!(window.game().position.cell().block(Level::USUAL_SIZE), Point::new(3, 1));
    window.listen();

    window.find("cabbages don't mind");
    window.key(Key::Enter);
    window.write(" Mostly.");
    window.key(Key::F5);
    window.key(Key::E);
    window.expect("learn from them. Mostly.");

    window.drop_files(&[&saved(&sheet_of(&numbered(4, 2)), window.path("shore.png"))]);
    window.key(Key::Enter);
    window.pick_tiles("Tiles of the tileset", 4, (0, 0), (3, 0));
    window.click("Ping-pong");
    window.pick_tiles("Tiles of the tileset", 4, (0, 0), (0, 0));
    window.click("Paint");
    let before = window.level();
    window.stroke(&[(1, 1), (6, 1)]);
    let after_one = window.level();
    window.stroke(&[(1, 2), (6, 3)]);
    for earlier in [after_one, before] {
        assert!(window.level() != earlier);
        window.ctrl(Key::Z);
        assert!(window.level() == earlier);
    }

    let (folder, area, content) = (window.save_as("Forêt d’été 1"), window.rect("Level area"), window.content());
    let window = Window::start(window.folder.clone(), Some(&folder));
    assert!(window.content() == content && window.rect("Level area") == area);
}

#[test]
fn a_new_area_and_its_quest() {
    let mut window = Window::welcome();
    window.clicks(&["Start a new project", "Use the starter art", "Objects", "Place Map table"]);
    window.stroke(&[(9, 9)]);
    window.create("tile group", "Bend");
    window.clicks(&["Shape cell 0, 0", "Shape cell 1, 0", "Shape cell 0, -1"]);
    window.double_click(window.rect("Shape cell 0, 0").center());
    window.clicks(&["Terrains", "Grass", "Fill"]);
    window.stroke(&[(5, 5)]);
    window.clicks(&["Thicket", "Line"]);
    window.stroke(&[(0, 0), (19, 0)]);
    let openings = |side| window.level().openings(&window.content(), side).len();
    assert_eq!(Point::SIDES.map(openings), [0, 1, 1, 1]);

    window.create("character", "Wren");
    window.drag(&[window.rect("Character Wren").center(), window.rect("Level area").center()]);
    window.click("New quest here");
    window.write("Feathers");
    window.clicks(&["Node Offer", "Write the offer"]);
    window.ctrl(Key::A);
    window.key(Key::Delete);
    window.send(Event::Paste(
        (1..=6).map(|number| format!("Wren: Feather {number} is lost.\r\nOld Tam: So it is.\r\n")).collect(),
    ));
    let (quest, wren) = (window.named::<Quest>("Feathers").1, window.named::<Character>("Wren").0);
    let offer = window.content().get(quest.offer.unwrap()).unwrap().data.clone();
    let speakers: Vec<_> =
        offer.nodes.get(offer.start.unwrap()).unwrap().lines().iter().map(|line| line.speaker).collect();
    assert_eq!(speakers, [wren, window.named("Old Tam").0].map(Speaker::Character).repeat(6));

    window.clicks(&["Tab Feathers", "Node Collect all"]);
    window.pick("Place pickups", "Feather");
    (0..5).for_each(|index| window.stroke(&[(3 + index * 3, 10)]));
    window.clicks(&["Tab Feathers", "Node Collect all"]);
    window.expect("All 5");

    window.key(Key::ArrowRight);
    window.click("Play from the selected node");
    window.expect("it is assumed that Feathers is active; “Feathers: Collect them all” is done; the player has Bend; Bend is placed at");
    window.key(Key::E);
    window.listen();
    assert!(window.game().mode == Mode::Exploring && window.game().quests.values().all(|progress| progress.completed));

    window.find("wren");
    window.fill("Name", "Robin");
    window.find("feathers");
    window.ctrl(Key::D);
    window.key(Key::F5);
    window.click("Keep the run");
    let (content, (copy_id, copy)) = (window.content(), window.named::<Quest>("Feathers copy"));
    assert!(copy.giver == Some(wren) && content.name_of(wren) == "Robin" && copy.talks().count() == 2);
    assert!(copy.talks().all(|(_, dialogue)| quest.talks().all(|(_, other)| other != dialogue)));
    assert_eq!(StepRef { quest: copy_id, step: copy.first[0] }.authored_pickups(&content), 5);
    assert_eq!(sim::replay(&content, &window.named::<Playthrough>("Run").1).divergence, None);
}
