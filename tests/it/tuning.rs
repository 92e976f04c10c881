//! The food table, its files, and survival, through the window.

use crate::fixtures::{sample, with_tiles};
use crate::window::Window;
use egui::{Event, Key, Modifiers, vec2};
use questloom::base::Fixed;
use questloom::content::*;
use questloom::edit::documents;
use questloom::pack::Pack;

impl Window {
    fn amount(&self, food: &str, stat: &str) -> f64 {
        self.named::<Food>(food).1.effect_on(self.named(stat).0).into()
    }

    fn copy(&mut self) -> String {
        self.frame([Event::Copy]);
        let text = |command: &egui::OutputCommand| {
            if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
        };
        self.harness.output().platform_output.commands.iter().find_map(text).expect("nothing was copied")
    }
}

fn table() -> Window {
    let mut window = Window::editing(sample("castaway"));
    window.find("food table");
    window
}

#[test]
fn cells_are_typed_in_filled_copied_and_pasted() {
    let mut window = table();
    window.click("Hunger of Coconut");
    window.write("7,5");
    window.key(Key::Enter);
    window.write("1O");
    window.key(Key::Enter);
    window.expect("The cell is as it was: “1O” is not a number.");
    assert_eq!([window.amount("Coconut", "Hunger"), window.amount("Berries", "Hunger")], [7.5, 4.0]);

    window.key(Key::ArrowUp);
    window.holding(Modifiers::SHIFT, |window| {
        [Key::ArrowDown, Key::ArrowDown, Key::ArrowRight].into_iter().for_each(|key| window.key(key))
    });
    assert_eq!(window.copy(), "7.5\t3\r\n4\t4\r\n9\t6\r\n");
    window.ctrl(Key::D);
    assert_eq!([window.amount("Apple", "Hunger"), window.amount("Apple", "Stamina")], [7.5, 3.0]);
    window.ctrl(Key::Z);
    assert_eq!(window.amount("Apple", "Hunger"), 9.0);

    window.click("Hunger of Banana");
    let before = window.content();
    window.send(Event::Paste("1\t2\r\n3\tmany\r\n".into()));
    window.expect("Nothing was pasted. Cell B2 of the block: “many” is not a number.");
    assert_eq!(window.content(), before);
    window.send(Event::Paste("1\t2\r\n3\t4,5\r\n".into()));
    assert_eq!([window.amount("Banana", "Hunger"), window.amount("Mango", "Stamina")], [1.0, 4.5]);
}

#[test]
fn rows_are_sorted_and_filtered_and_say_where_they_come_from() {
    let mut window = table();
    window.click("Sort by Thirst");
    assert!(window.rect("Name of Melon").top() < window.rect("Name of Fruit salad").top());
    window.fill("Filter foods", "sea, hunger < 10");
    window.expect("2 foods");
    window.expect("Clam is found in Clam bed");
    window.expect("Clam is beaten by");
}

/// What a spreadsheet makes of an export: sorted, with other columns in another order, and in a German's notation.
fn reworked(exported: &str) -> String {
    let rows: Vec<Vec<&str>> = exported.lines().map(|row| row.split('\t').collect()).collect();
    let column = |heading: &str| rows[0].iter().position(|own| *own == heading).unwrap();
    let columns = ["Thirst", "questloom_id", "Name", "Hunger"].map(column);
    let row =
        |cells: &Vec<&str>| format!("{};a remark\r\n", columns.map(|column| cells[column].replace('.', ",")).join(";"));
    let body: String = rows[1..].iter().rev().filter(|cells| cells[1] != "Food 80").map(row).collect();
    let body = body
        .replace(";Food 1;1;", ";Quince;;")
        .replace(";Food 2;2;", ";Medlar;2,5;")
        .replace(";Food 3;3;", ";Food 3;1O;");
    format!("Thirst;questloom_id;Name;Hunger;Remarks\r\n{body}1;;Sloe;1\r\n2;;Haw;2\r\n3;;Hip;3\r\n4;;Haw;4\r\n")
}

#[test]
fn eighty_foods_go_through_a_spreadsheet_and_their_thirst_is_cut() {
    let mut content = documents::new_project("Larder");
    let [hunger, thirst] = ["hunger", "thirst"].map(|key| content.by_key(key).unwrap().id);
    let mut supplies = Vec::new();
    for number in 1..=80 {
        let mut food = Food::default();
        food.item.tags.extend((number <= 8).then(|| "fruit".into()));
        food.set_effect(hunger, Fixed::whole(number));
        food.set_effect(thirst, Fixed::nearest(10.5));
        let item = ItemRef::Food(documents::add(&mut content, &format!("Food {number}"), food));
        supplies.extend((number <= 8).then_some(Portion { item, count: 1 }));
    }
    documents::add(&mut content, "Picnic", Scenario { supplies, runs: 10, minutes: 90, ..Scenario::default() });
    let mut window = Window::editing(content.clone());
    window.find("food table");
    window.click("Export the table");
    window.fill("Inside", window.folder.clone().path().to_str().unwrap());
    window.clicks(&["TSV", "Write the file"]);
    std::fs::write(
        window.path("back.csv"),
        reworked(&std::fs::read_to_string(window.path("Larder foods.tsv")).unwrap()),
    )
    .unwrap();

    window.drop_files(&[&window.path("back.csv")]);
    window.expect("Row 78, column D (Hunger): “1O” is not a number");
    window.expect("Row 84, column C (Name): “Haw” is a duplicate of row 82");
    window.click("Apply");
    assert_eq!(window.content(), content);
    window.fill("Correct D78", "10");
    window.key(Key::Tab);
    window.click("Leave row 84 out");
    window.expect("3 added, 3 changed, 76 unchanged, 1 not in the file and kept");
    window.expect("Hunger 2 to 2.5");
    window.click("Apply");
    assert_eq!(
        ["Quince", "Medlar", "Food 3", "Food 80", "Haw"].map(|food| window.amount(food, "Hunger")),
        [1.0, 2.5, 10.0, 80.0, 2.0]
    );
    assert_eq!(window.named::<Food>("Quince").0, content.by_key("food-1").unwrap().id);
    window.ctrl(Key::Z);
    assert_eq!(window.content(), content);
    window.ctrl(Key::Y);
    window.save_as("Larder");

    window.fill("Filter foods", "fruit");
    window.fill("Change many", "thirst -15%");
    window.expect("Quince: 10.5 becomes 8.925");
    window.click("Apply to 8 foods");
    assert_eq!([window.amount("Quince", "Thirst"), window.amount("Food 9", "Thirst")], [8.925, 10.5]);
    window.find("picnic");
    window.expect("Before: 0 of 10 survive 90:00. All die at");
    window.click("Compare from here");
    assert!(!window.shows("Before: "));

    // The figures follow a slider before it is let go.
    let slider = window.rect("Thirst lost a minute");
    window.hover(slider.center());
    window.button(slider.center(), egui::PointerButton::Primary, true);
    window.hover(slider.right_center() - vec2(10.0, 0.0));
    window.settle();
    window.expect("Before: ");
}

#[test]
fn plain_csv_from_excel_on_windows_gets_an_encoding_picker() {
    let mut window = Window::editing(documents::new_project("Test"));
    std::fs::write(window.path("foods.csv"), b"Name;Points\r\nCr\xe8me;4\r\n").unwrap();
    window.drop_files(&[&window.path("foods.csv")]);
    window.expect("the text is not UTF-8");
    window.clicks(&["Encoding", "Western European (Windows)", "Column B (Points)", "Hunger", "Apply"]);
    assert_eq!(window.amount("Crème", "Hunger"), 4.0);
}

#[test]
fn a_designer_makes_a_living_from_nothing_and_plays_and_exports_it() {
    let mut window = Window::editing(with_tiles().0);
    for (noun, name, drop, x) in [("foraging spot", "Thicket", "Berry", 12), ("prey", "Hare", "Meat", 8)] {
        window.create("food", drop);
        window.create(noun, name);
        window.click("Add a drop");
        window.pick("Drop 1", drop);
        window.click("Place in a level");
        window.stroke(&[(x, 7)]);
    }
    window.create("food", "Pie");
    window.fill("Health amount", "-100");
    window.key(Key::Enter);
    window.create("recipe", "Baking");
    for (index, name) in (1..).zip(["Berry", "Meat"]) {
        window.click("Add an ingredient");
        window.pick(&format!("Ingredient {index}"), name);
    }
    window.click("Add a result");
    window.pick("Result 1", "Pie");
    window.create("scenario", "An hour");
    window.pick("Lives off", "Home");
    window.expect("of 100 survive 60:00");
    window.click("Show it on the level");

    window.key(Key::F5);
    for (name, find) in [("Thicket", "Berry"), ("Hare", "Meat")] {
        window.click(&format!("{name} in the game"));
        window.walk();
        window.expect(&format!("First find: {find}"));
        window.wait(5.0);
    }
    window.key(Key::I);
    window.clicks(&["Craft Baking", "Eat Pie"]);
    window.expect("Ate Pie");
    assert_eq!(window.game().mode, questloom::sim::Mode::GameOver);
    window.click("Keep the run");

    let (project, made) = (window.save_as("Living"), window.content());
    let mut window = Window::start(window.folder.clone(), Some(&project));
    assert_eq!(window.content(), made);
    let pack = window.path("pack");
    window.click("Export");
    window.fill("Pack folder", pack.to_str().unwrap());
    window.click("Export the pack");
    let replay = questloom::sim::replay(&Pack::load(&pack).unwrap().content, &window.named::<Playthrough>("Run").1);
    assert_eq!((replay.divergence, replay.events.last()), (None, Some(&questloom::content::Event::GameOver)));
}
