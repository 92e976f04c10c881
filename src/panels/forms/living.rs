//! Items, foods, and the ways to come by them.

use super::{PICTURE, place_button};
use crate::base::{Fixed, Id};
use crate::content::*;
use crate::ui::{Workbench, form, icons, pickers, sentences, tags, widgets};
use egui::Ui;

fn looks(ui: &mut Ui, bench: &mut Workbench, handle: Handle, item: &mut Item) {
    form::row(
        ui,
        "Pictures",
        "The icon is for levels and the bag, and the portrait for when it is first found",
        |ui| {
            pickers::tile(ui, bench, "Icon", PICTURE, &mut item.icon);
            pickers::tile(ui, bench, "Portrait", PICTURE, &mut item.portrait);
        },
    );
    form::prose(ui, &bench.content(), "Description", "What the player reads about it", &mut item.description);
    place_button(ui, bench, handle);
    tags::tags(ui, &mut item.tags);
    tags::fields(ui, &mut item.fields);
}

pub fn item(ui: &mut Ui, bench: &mut Workbench, id: Id<Item>, item: &mut Item) {
    looks(ui, bench, id.into(), item);
}

pub fn food(ui: &mut Ui, bench: &mut Workbench, id: Id<Food>, food: &mut Food) {
    looks(ui, bench, id.into(), &mut food.item);
    let content = bench.content();
    widgets::heading(ui, "When eaten");
    egui::Grid::new("effects").spacing([6.0, 4.0]).show(ui, |ui| {
        for (heading, tip) in [
            ("", ""),
            ("Amount", "It may be negative"),
            ("Over", "The amount arrives evenly over this long"),
            ("Maximum", "Added to the stat's maximum for good"),
        ] {
            ui.label(egui::RichText::new(heading).small().weak()).on_hover_text(tip);
        }
        ui.end_row();
        for stat in content.stats() {
            let mut effect = food.effect(stat.id);
            ui.add_sized(
                [88.0, 24.0],
                egui::Label::new(egui::RichText::new(stat.name).weak()).truncate().halign(egui::Align::Min),
            );
            form::number(ui, &mut effect.amount).accessible_name(format!("{} amount", stat.name));
            form::number_in(ui, &mut effect.seconds, 0.0..=86_400.0, " s")
                .accessible_name(format!("{} seconds", stat.name));
            form::number(ui, &mut effect.maximum).accessible_name(format!("{} maximum", stat.name));
            if effect != food.effect(stat.id) {
                food.put_effect(effect);
            }
            ui.end_row();
        }
    });
    let is_stale = |effect: &StatEffect| content.get(effect.stat).is_none();
    if food.effects.iter().any(is_stale)
        && widgets::button(ui, icons::WARNING, "Forget deleted stats", "It has an effect on one").clicked()
    {
        food.effects.retain(|effect| !is_stale(effect));
    }
    if let Some(better) = bench.survey.better_than(id) {
        widgets::link(ui, bench, &content, better.into(), "beats it in every way");
    }
}

fn effort(ui: &mut Ui, effort: &mut Fixed) {
    form::row(ui, "Effort", "How many actions it counts as. Each stat says what an action costs", |ui| {
        form::number_in(ui, effort, 0.0..=1000.0, "")
    });
}

fn harvest(ui: &mut Ui, bench: &mut Workbench, handle: Handle, harvest: &mut Harvest) {
    form::row(ui, "Pictures", "When it can be taken, and then until it is back", |ui| {
        pickers::tile(ui, bench, "Sprite", PICTURE, &mut harvest.sprite);
        pickers::tile(ui, bench, "Sprite once taken", PICTURE, &mut harvest.spent_sprite);
    });
    place_button(ui, bench, handle);
    form::row(ui, "Comes back", "How long after it has been taken", |ui| {
        let mut regrows = harvest.regrow_minutes.is_some();
        ui.checkbox(&mut regrows, "").accessible_name("Comes back");
        harvest.regrow_minutes = harvest.regrow_minutes.or(Harvest::default().regrow_minutes).filter(|_| regrows);
        harvest.regrow_minutes.as_mut().map(|minutes| {
            form::number_in(ui, minutes, 0.0..=1440.0, " minutes").accessible_name("Minutes to come back")
        });
    });
    effort(ui, &mut harvest.effort);
    widgets::heading(ui, "Drops");
    form::list(ui, "drop", &mut harvest.drops, |ui, index, loot| {
        let name = format!("Drop {}", index + 1);
        pickers::item(ui, bench, &name, &mut loot.item);
        ui.horizontal(|ui| {
            if form::whole(ui, &mut loot.least, 0..=9999, "").accessible_name(format!("{name}: least")).changed() {
                loot.most = loot.most.max(loot.least);
            }
            ui.weak("to");
            form::whole(ui, &mut loot.most, loot.least..=9999, "").accessible_name(format!("{name}: most"));
            ui.weak("chance");
            form::whole(ui, &mut loot.percent, 0..=100, "%").accessible_name(format!("{name}: chance"));
        });
    });
    if widgets::button(ui, icons::ADD, "Add a drop", "Each has its own chance").clicked() {
        harvest.drops.push(Loot::one(ItemRef::default()));
    }
    widgets::heading(ui, "Needs");
    sentences::condition(ui, bench, &mut harvest.needs);
    widgets::heading(ui, "Every time");
    sentences::effects(ui, bench, "effect", &mut harvest.effects);
}

pub fn foraging_spot(ui: &mut Ui, bench: &mut Workbench, id: Id<ForagingSpot>, spot: &mut ForagingSpot) {
    harvest(ui, bench, id.into(), &mut spot.0);
}

pub fn prey(ui: &mut Ui, bench: &mut Workbench, id: Id<Prey>, prey: &mut Prey) {
    harvest(ui, bench, id.into(), &mut prey.0);
}

pub fn recipe(ui: &mut Ui, bench: &mut Workbench, _: Id<Recipe>, recipe: &mut Recipe) {
    widgets::note(ui, "The player crafts it in the inventory.");
    effort(ui, &mut recipe.effort);
    widgets::heading(ui, "Takes");
    sentences::portions(ui, bench, "ingredient", &mut recipe.ingredients);
    widgets::heading(ui, "Makes");
    sentences::portions(ui, bench, "result", &mut recipe.makes);
    widgets::heading(ui, "Needs");
    sentences::condition(ui, bench, &mut recipe.needs);
}
