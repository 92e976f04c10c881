//! The settings of the selected objects.

use crate::base::Id;
use crate::content::*;
use crate::edit::{objects, story::Aim};
use crate::ui::{Workbench, fields, form, icons, pickers, sentences, widgets};
use egui::Ui;
use std::collections::BTreeSet;

/// Shows the first of the objects. A change to what it is goes to all that are the same.
pub fn show(ui: &mut Ui, bench: &mut Workbench, id: Id<Level>, selected: &BTreeSet<Id<Object>>) {
    let content = bench.content();
    let Some((first, before)) =
        selected.first().and_then(|first| Some((*first, content.get(id)?.data.object(*first)?)))
    else {
        return;
    };
    let title = if selected.len() == 1 { before.label(&content) } else { counted(selected.len(), "object") };
    let mut object = before.clone();
    widgets::section(ui, &title, |ui| {
        if widgets::icon_toggle(ui, icons::DELETE, "Delete from the level", "Shortcut: Delete", false).clicked() {
            bench.edit(id, "Delete objects", |_, level| objects::remove(level, selected));
        }
    });
    let level = content.get(id).map(|level| level.data);
    if selected
        .iter()
        .any(|other| level.and_then(|level| level.object(*other)).is_some_and(|other| other.role != before.role))
    {
        return widgets::note(ui, "They differ. Select one, or several of the same, to change their settings.");
    }
    ui.push_id(first, |ui| {
        if selected.len() == 1 {
            form::row(ui, "Own name", "Without one, it goes by what it is", |ui| {
                form::line(ui, "Own name", &mut object.name)
            });
            form::row(ui, "Place", "In cells", |ui| {
                form::number_in(ui, &mut object.at.x, -1e6..=1e6, "").accessible_name("Place across");
                form::number_in(ui, &mut object.at.y, -1e6..=1e6, "").accessible_name("Place down");
            });
        }
        role(ui, bench, &content, Aim::Door(id, first), &mut object.role);
    });
    if object != *before {
        bench.edit(id, "Change an object", |_, level| {
            for other in selected {
                level.object_mut(*other).into_iter().for_each(|other| other.role.clone_from(&object.role));
            }
            level.object_mut(first).map(|target| *target = object)
        });
    }
}

fn role(ui: &mut Ui, bench: &mut Workbench, content: &Content, aim: Aim, role: &mut Role) {
    match role {
        Role::Start => widgets::note(ui, "A new game begins here, if this level is part of home."),
        Role::Character(character) => {
            form::row(ui, "Character", "Who stands here", |ui| pickers::required(ui, bench, "Character", character));
            widgets::link(ui, bench, content, (*character).into(), "picture and dialogues");
            widgets::new_quest_button(ui, bench, *character);
        }
        Role::Fixture { sprite, duty } => {
            form::row(ui, "Picture", "", |ui| pickers::tile(ui, bench, "Picture", 44.0, sprite));
            duty_form(ui, bench, aim, duty);
        }
        Role::Wild(wild) => widgets::link(ui, bench, content, Handle::from(*wild).into(), "drops and regrowth"),
        Role::Pickup(own) => pickup(ui, bench, content, own),
        Role::Custom { of, values } => {
            widgets::link(ui, bench, content, (*of).into(), "its type");
            for field in content.get(*of).iter().flat_map(|kind| &kind.data.fields) {
                let mut value = field.value_in(values).clone();
                ui.push_id(field.id.0, |ui| {
                    form::row(ui, &field.name, "", |ui| fields::value(ui, bench, field, &mut value))
                });
                if value != *field.value_in(values) {
                    values.retain(|(other, _)| *other != field.id.0);
                    values.extend((value != field.default).then_some((field.id.0, value)));
                    values.sort_by_key(|(field, _)| *field);
                }
            }
        }
    }
}

fn duty_form(ui: &mut Ui, bench: &mut Workbench, aim: Aim, duty: &mut Duty) {
    match duty {
        Duty::MapTable => widgets::note(ui, "Using it opens the map, where the player places tile groups."),
        Duty::Bed { minutes, recovery } => {
            form::row(ui, "Sleep lasts", "The stats keep falling meanwhile", |ui| {
                form::number_in(ui, minutes, 0.0..=1440.0, " minutes")
            });
            sentences::effects(ui, bench, "effect on waking", recovery);
        }
        Duty::Door { to } => {
            form::row(ui, "Leads to", "Any object, in any world", |ui| pickers::object(ui, bench, aim, Some(*to)))
        }
        Duty::Effects { when, effects, pays_again } => {
            sentences::condition(ui, bench, when);
            sentences::paying_effects(ui, bench, effects, pays_again);
        }
    }
}

fn pickup(ui: &mut Ui, bench: &mut Workbench, content: &Content, pickup: &mut Pickup) {
    form::row(ui, "Item", "What is picked up", |ui| pickers::item(ui, bench, "Item", &mut pickup.item));
    form::row(ui, "Counts for", "A Collect all step. The pickup is there only while that step is live", |ui| {
        const NOTHING: &str = "Nothing: it goes in the bag";
        let quests = std::iter::once_with(|| content.in_key_order(Kind::Quest))
            .flatten()
            .filter_map(|document| document.view::<Quest>());
        let steps = quests.flat_map(|quest| {
            let collections = quest
                .data
                .steps_in_order()
                .into_iter()
                .filter(|(_, step)| matches!(step.task, Task::CollectAll { .. }));
            collections.map(move |(step, _)| StepRef { quest: quest.id, step })
        });
        let options =
            [(None, NOTHING.to_owned())].into_iter().chain(steps.map(|step| (Some(step), step.label(content))));
        let current = pickup.counts_for.map_or(NOTHING.into(), |step| step.label(content));
        pickup.counts_for = form::menu(ui, "Counts for", &current, options).unwrap_or(pickup.counts_for);
    });
    sentences::effects(ui, bench, "effect", &mut pickup.effects);
}
