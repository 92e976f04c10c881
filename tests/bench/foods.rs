//! A large food table, and many runs of a scenario.

use crate::frames::key;
use crate::screen::{MIDDLE, Screen};
use crate::{report, timed};
use egui::{Event, Key, PointerButton};
use questloom::balance::Report;
use questloom::base::{Dice, Fixed};
use questloom::content::*;
use questloom::edit::documents;
use questloom::formats::table_in::{self, Reading};
use questloom::formats::table_out;
use questloom::store::samples::Sample;
use questloom::table::{Bulk, Filter, Import, Schema, rows_of};
use std::path::Path;

fn import(content: &Content, path: &Path) -> Content {
    let (schema, mut content) = (Schema::of(content, Kind::Food), content.clone());
    let file = table_in::read(path, &|row| schema.recognises(row), &Reading::default()).unwrap();
    let plan = Import::new(&content, Kind::Food, file.grid).unwrap().plan(&content);
    assert!(plan.faults.is_empty());
    plan.apply(&mut content);
    content
}

pub fn table() {
    let (empty, folder, mut dice) = (documents::new_project("Larder"), tempfile::tempdir().unwrap(), Dice(4));
    let mut row = |index| {
        let amounts = [(); 4].map(|()| format!("{:.1}", dice.roll(600) as f64 / 10.0 - 10.0)).join(",");
        format!("Food {index},{amounts},kind {},What the player reads about food {index}\n", dice.roll(12))
    };
    let text: String = ["Name,Health,Hunger,Stamina,Thirst,Tags,Description\n".into()]
        .into_iter()
        .chain((0..10_000).map(&mut row))
        .collect();
    std::fs::write(folder.path().join("new.csv"), text).unwrap();
    report(
        "10,000 rows: import a CSV of new foods",
        (0..5).map(|_| timed(|| import(&empty, &folder.path().join("new.csv")))).collect(),
    );
    let content = import(&empty, &folder.path().join("new.csv"));
    let (schema, rows) = (Schema::of(&content, Kind::Food), rows_of(&content, Kind::Food, &Filter::default(), None));
    let cut = || {
        let mut cut = content.clone();
        Bulk::parse(&schema, "thirst -15%", &[]).unwrap().edits(&content, &schema, &rows).apply(&mut cut);
        cut
    };
    report("change a whole column", (0..5).map(|_| timed(cut)).collect());
    for ending in ["csv", "xlsx"] {
        let (path, cut) = (folder.path().join(format!("foods.{ending}")), cut());
        report(
            &format!("export as {ending}"),
            (0..5).map(|_| timed(|| table_out::export(&cut, Kind::Food, &path).unwrap())).collect(),
        );
        report(
            &format!("import as {ending}, with every row changed"),
            (0..5).map(|_| timed(|| import(&content, &path))).collect(),
        );
    }

    let mut screen = Screen::new();
    screen.app.edit(content.clone());
    screen.editor().bench.open(rows[0]);
    screen.settle();
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -200.0),
        modifiers: Default::default(),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    };
    report("a frame, scrolling", screen.film(120, |_| vec![Event::PointerMoved(MIDDLE), wheel.clone()]));
    screen.film(30, |_| Vec::new());
    report("a frame, selecting", screen.drag(PointerButton::Primary));
    let typing = |index: f32| if index % 3.0 < 2.0 { vec![Event::Text("7".into())] } else { key(Key::Enter) };
    report("a frame, typing in cell after cell", screen.film(120, typing));
    assert!(screen.editor().bench.content().changes_since(&content).count() > 30);
}

pub fn survival() {
    let mut content = Sample::named("castaway").unwrap().content();
    for key in ["a-careful-hour", "a-greedy-hour"] {
        let scenario = Scenario { runs: 1000, ..content.by_key::<Scenario>(key).unwrap().data.clone() };
        report(&format!("1,000 runs of {key}"), (0..5).map(|_| timed(|| Report::new(&content, &scenario))).collect());
    }
    // With less hunger and thirst nobody dies, so every run lasts the whole hour.
    for key in ["hunger", "thirst"] {
        content.get_mut(content.by_key::<Stat>(key).unwrap().id).unwrap().loss_per_minute = Fixed::ONE;
    }
    let saved = content.by_key::<Scenario>("a-careful-hour").unwrap();
    let scenario = Scenario { runs: 1000, ..saved.data.clone() };
    report(
        "1,000 runs that all last the hour",
        (0..5).map(|_| timed(|| assert_eq!(Report::new(&content, &scenario).survivors(), 1000))).collect(),
    );
    let mut screen = Screen::new();
    screen.app.edit(content.clone());
    screen.editor().bench.open(saved.id);
    screen.settle();
    report(
        "a frame of its plots",
        screen.film(60, |index| vec![Event::PointerMoved(MIDDLE + egui::vec2(index, -300.0))]),
    );
}
