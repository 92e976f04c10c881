//! The forms for a quest's offer, its steps and its rewards.

use crate::base::{Id, RawId};
use crate::content::*;
use crate::edit::story::Aim;
use crate::ui::pickers::{self, Picker};
use crate::ui::{Request, Workbench, form, prover, sentences, widgets};
use egui::Ui;

pub fn inspect(ui: &mut Ui, bench: &mut Workbench, id: Id<Quest>, part: Option<RawId>) {
    let content = bench.content();
    bench.edit(id, "Change the quest", |bench, quest| {
        if let Some((step_id, step)) = part.map(Id::from_raw).and_then(|step| Some((step, quest.steps.get_mut(step)?)))
        {
            return ui.push_id(part, |ui| step_form(ui, bench, StepRef { quest: id, step: step_id }, step)).inner;
        }
        if part != Some(Layout::ENDING) {
            form::prose(ui, &content, "Description", "What the quest log says about it", &mut quest.description);
            form::row(ui, "Given by", "The character with the red mark", |ui| {
                pickers::optional(ui, bench, "Giver", "Nobody", &mut quest.giver)
            });
            let tip =
                "Hearing it out starts the quest. To let the player decline, start the quest with an effect in it";
            form::row(ui, "Offer", tip, |ui| {
                pickers::dialogue(ui, bench, "Offer", &format!("{} offer", content.name_of(id)), &mut quest.offer)
            });
            ui.checkbox(&mut quest.giver_leaves, "The giver leaves")
                .on_hover_text("Once the quest is taken and the talk is over");
            fork(ui, quest.first.len(), &mut quest.any_one);
            widgets::heading(ui, "Locked until");
            sentences::condition(ui, bench, &mut quest.requires);
            exclusives(ui, bench, id, &mut quest.exclusive_with);
        }
        widgets::heading(ui, "Rewards");
        sentences::effects(ui, bench, "reward", &mut quest.rewards);
    });
    if let Some(proof) = bench.prover.proof.clone().filter(|_| part.is_none_or(|part| part == Layout::START))
        && let Some(finding) = proof.quests.get(&id)
    {
        ui.push_id("verdict", |ui| {
            widgets::card(ui, |ui| prover::finding(ui, bench, &content.name_of(id), finding.verdict.label(), finding))
        });
    }
}

fn exclusives(ui: &mut Ui, bench: &mut Workbench, own: Id<Quest>, others: &mut Vec<Id<Quest>>) {
    let tip = "Tells the prover that the player is meant to finish only one of them. It locks nothing";
    form::row(ui, "Exclusive with", tip, |ui| {
        let mut picked = Vec::new();
        for (index, mut other) in others.iter().copied().map(Some).chain([None]).enumerate() {
            let none = if index == 0 { "No other quest" } else { "No further quest" };
            ui.push_id(index, |ui| {
                pickers::optional(ui, bench, &format!("Exclusive quest {}", index + 1), none, &mut other)
            });
            picked.extend(other.filter(|other| *other != own && !picked.contains(other)));
        }
        *others = picked;
    });
}

fn fork(ui: &mut Ui, followers: usize, any_one: &mut bool) {
    let options = [(false, "all, in any order"), (true, "any one of them")];
    if followers > 1 {
        let tip = "With any one, finishing one of the steps that come next drops the others";
        *any_one = form::row(ui, "Next steps", tip, |ui| {
            form::menu(ui, "Next steps", options[usize::from(*any_one)].1, options)
        })
        .unwrap_or(*any_one);
    }
}

fn step_form(ui: &mut Ui, bench: &mut Workbench, own: StepRef, step: &mut Step) {
    let (content, followers) = (bench.content(), step.next.len().max(step.otherwise().len()));
    if let Task::Branch { when, .. } = &mut step.task {
        widgets::heading(ui, "Take the first way if");
        sentences::condition(ui, bench, when);
        return fork(ui, followers, &mut step.any_one);
    }
    widgets::heading(ui, "Step");
    form::prose(ui, &content, "Text in the quest log", &Step::new(step.task.clone()).summary(&content), &mut step.text);
    task_form(ui, bench, own, &mut step.task);
    ui.checkbox(&mut step.optional, "Optional").on_hover_text("Neither required steps nor the quest's end wait for it");
    fork(ui, followers, &mut step.any_one);
    form::row(ui, "Visual", "Shown at its target, and in the quest log, while it is live", |ui| {
        pickers::tile(ui, bench, "Visual", 32.0, &mut step.visual)
    });
    widgets::heading(ui, "When it is done");
    sentences::effects(ui, bench, "effect", &mut step.effects);
}

fn task_form(ui: &mut Ui, bench: &mut Workbench, own: StepRef, task: &mut Task) {
    let (content, aim) = (bench.content(), Aim::Step(own));
    match task {
        Task::Interact { character, dialogue } => {
            form::row(ui, "With", "They get a yellow mark, or a green one for the last step", |ui| {
                pickers::required(ui, bench, "Character", character);
                pickers::object(ui, bench, aim, None);
            });
            let name = format!("{} talk", content.name_of(own.quest));
            form::row(ui, "Dialogue", "The step is done when this has been heard to its end", |ui| {
                pickers::dialogue(ui, bench, "Dialogue", &name, dialogue)
            });
        }
        Task::Use { object } => {
            form::row(ui, "With", "The step is done by using it", |ui| pickers::object(ui, bench, aim, Some(*object)))
        }
        Task::Reach(place) => form::row(ui, "Place", "A tile group, or an object in a level", |ui| {
            let (mut group, object) = match *place {
                Place::Group(group) => (group.chosen(), None),
                Place::Object(object) => (None, Some(object)),
            };
            pickers::optional(ui, bench, "Tile group", "A tile group…", &mut group);
            pickers::object(ui, bench, aim, object);
            *place = group.map_or(*place, Place::Group);
        }),
        Task::Count { happening, times } => {
            form::row(ui, "Goal", "Only what happens while the step is live counts", |ui| {
                sentences::happening(ui, bench, happening);
                form::whole(ui, times, 1..=9999, " times").accessible_name("How many times");
            })
        }
        Task::Meet(condition) => sentences::condition(ui, bench, condition),
        Task::CollectAll { goal, map_rule, stay_visible } => {
            let placed = own.authored_pickups(&content);
            form::row(ui, "Pickups", "Choose an item and put some down, or click those that are already there", |ui| {
                let picker = Picker { none: Some("Place pickups…"), ..Picker::new("Place pickups", ItemRef::KINDS) };
                let item = picker.show(ui, bench, None).flatten().and_then(ItemRef::of);
                bench.requests.extend(item.map(|item| {
                    Request::Place(Role::Pickup(Pickup { item, counts_for: Some(own), effects: Vec::new() }))
                }));
                pickers::object(ui, bench, aim, None);
            });
            form::row(ui, "Goal", "All that are placed anywhere in the project, or a number", |ui| {
                let all = format!("All {placed}");
                let options = [(None, all.as_str()), (Some(goal.unwrap_or(placed.max(1) as u32)), "A number")];
                *goal = form::menu(ui, "Goal", options[usize::from(goal.is_some())].1, options).unwrap_or(*goal);
                goal.as_mut().map(|goal| form::whole(ui, goal, 1..=9999, "").accessible_name("How many"));
            });
            form::row(ui, "On the map", "What using the map screen does before it is finished", |ui| {
                form::choice(ui, "On the map", map_rule)
            });
            ui.checkbox(stay_visible, "Pickups stay visible")
                .on_hover_text("After they have been counted, as lamps that are lit do");
        }
        Task::Branch { .. } => {}
    }
}
