//! A scenario's settings, and sliders for the numbers that decide it.

use crate::base::{Fixed, Id};
use crate::content::*;
use crate::ui::{Workbench, form, pickers, sentences, widgets};
use egui::Ui;

pub fn settings(ui: &mut Ui, bench: &mut Workbench, _: Id<Scenario>, scenario: &mut Scenario) {
    let habits =
        "Careful eats when in need, keeps a store, cooks and sleeps. Greedy eats whatever is near. Idle does nothing";
    form::row(ui, "Player", habits, |ui| form::choice(ui, "Player", &mut scenario.habit));
    form::row(ui, "Lives off", "The pickups, foraging spots, prey and beds of a level", |ui| {
        pickers::optional(ui, bench, "Lives off", "Only the supplies", &mut scenario.level)
    });
    form::row(ui, "Lasts", "", |ui| form::whole(ui, &mut scenario.minutes, 1..=Scenario::MOST_MINUTES, " minutes"));
    form::row(ui, "Runs", "Each has its own luck, which follows from the seed", |ui| {
        form::whole(ui, &mut scenario.runs, 1..=Scenario::MOST_RUNS, "");
        ui.weak("from seed");
        form::whole(ui, &mut scenario.seed, 0..=u32::MAX, "").accessible_name("Seed");
    });
}

pub fn supplies(ui: &mut Ui, bench: &mut Workbench, _: Id<Scenario>, scenario: &mut Scenario) {
    widgets::heading(ui, "In the bag at the start");
    sentences::portions(ui, bench, "supply", &mut scenario.supplies);
}

fn slider(ui: &mut Ui, label: &str, name: &str, value: &mut Fixed, range: std::ops::RangeInclusive<f64>) {
    form::row(ui, label, name, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 62.0).max(40.0);
        let (mut shown, step) = (f64::from(*value), if range.end() - range.start() > 50.0 { 1.0 } else { 0.1 });
        let slider = egui::Slider::new(&mut shown, range).clamping(egui::SliderClamping::Never).show_value(false);
        if ui.add(slider).accessible_name(name).changed() {
            *value = Fixed::nearest((shown / step).round() * step);
        }
        form::number(ui, value).accessible_name(format!("{name}, as a number"));
    });
}

/// These change the project's own stats and foods.
pub fn tuning(ui: &mut Ui, bench: &mut Workbench, food: &mut Option<Id<Food>>) {
    let content = bench.content();
    widgets::heading(ui, "Loss a minute");
    for stat in content.stats() {
        let range = 0.0..=f64::from(stat.maximum).max(1.0) / 5.0;
        bench.edit(stat.id, "Tune a stat", |_, own| {
            slider(ui, stat.name, &format!("{} lost a minute", stat.name), &mut own.loss_per_minute, range)
        });
    }
    widgets::heading(ui, "A food");
    pickers::optional(ui, bench, "Food to tune", "choose a food", food);
    let Some(shown) = food.and_then(|id| content.get(id)) else { return };
    bench.edit(shown.id, "Tune a food", |_, food| {
        ui.push_id("food", |ui| {
            for stat in content.stats() {
                let (mut amount, most) = (food.effect_on(stat.id), f64::from(stat.maximum).max(1.0));
                slider(ui, stat.name, &format!("{} from {}", stat.name, shown.name), &mut amount, -most / 2.0..=most);
                if amount != food.effect_on(stat.id) {
                    food.set_effect(stat.id, amount);
                }
            }
        })
    });
}
