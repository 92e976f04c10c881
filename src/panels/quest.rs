//! Quests on the graph canvas, and the forms for the offer, the steps and the rewards.

use crate::base::{Id, Point, RawId};
use crate::content::*;
use crate::ui::graph_canvas::{GraphView, Template};
use crate::ui::graph_node::{NodeRow, NodeView, Output};
use crate::ui::pickers::{self, Picker};
use crate::ui::theme::Tokens;
use crate::ui::{Request, Workbench, form, icons, sentences, widgets};
use egui::Ui;

impl GraphView for Quest {
    const TEMPLATES: &[Template<Step>] = &[
        Template {
            icon: icons::TALK,
            label: "an Interact step",
            tip: "The player talks to someone",
            make: || Step::new(Task::Interact { character: Id::UNSET, dialogue: None }),
        },
        Template {
            icon: icons::BAG,
            label: "a Collect all step",
            tip: "The player gathers pickups",
            make: || Step::new(Task::CollectAll { goal: None, map_rule: MapRule::default() }),
        },
    ];

    fn nodes(&self, id: Id<Self>, content: &Content, tokens: &Tokens) -> Vec<NodeView> {
        let output = |next: &[Id<Step>]| match next {
            [] => vec![Output { is_implied: true, ..Output::new(None, [Layout::ENDING]) }],
            _ => vec![Output::new(None, next.iter().map(|step| step.raw()))],
        };
        let mut start =
            NodeView::new(Layout::START, self.layout.get(Layout::START), icons::FLAG, "Offer", tokens.error);
        start.rows.push(self.giver.map_or(NodeRow::faint("Nobody gives it yet"), |giver| {
            NodeRow::new(format!("Given by {}", content.name_of(giver)))
        }));
        start.rows.extend(
            (!self.requires.clauses.is_empty()).then(|| NodeRow::new(format!("Once {}", self.requires.words(content)))),
        );
        start.outputs = output(&self.first);
        let view = |(step_id, step): (Id<Step>, &Step)| {
            let (icon, title, detail) = match step.task {
                Task::Interact { dialogue, .. } => {
                    (icons::TALK, "Interact", dialogue.map(|dialogue| format!("Says {}", content.name_of(dialogue))))
                }
                Task::CollectAll { goal, .. } => {
                    let placed = counted(StepRef { quest: id, step: step_id }.authored_pickups(content), "pickup");
                    (
                        icons::BAG,
                        "Collect all",
                        Some(goal.map_or(format!("{placed} placed"), |goal| format!("Needs {goal} of {placed}"))),
                    )
                }
            };
            NodeView {
                rows: [NodeRow::new(step.summary(content))].into_iter().chain(detail.map(NodeRow::faint)).collect(),
                outputs: output(&step.next),
                ..NodeView::new(step_id.raw(), self.layout.get(step_id.raw()), icon, title, tokens.warning)
            }
        };
        let mut nodes: Vec<_> = self.steps.iter().map(view).chain([start]).collect();
        let last = nodes.iter().map(|node| (node.at.x + node.width as i32, -node.at.y)).max().unwrap_or_default();
        let ending =
            NodeView::new(Layout::ENDING, Point::new(last.0 + 60, -last.1), icons::REWARD, "Rewards", tokens.good);
        nodes.push(NodeView { rows: NodeRow::of_effects(content, &self.rewards, "No rewards yet"), ..ending });
        nodes
    }
}

pub fn inspect(ui: &mut Ui, bench: &mut Workbench, id: Id<Quest>, part: Option<RawId>) {
    let name = bench.history.content().name_of(id).into_owned();
    bench.edit(id, "Change the quest", |bench, quest| {
        if let Some((step_id, step)) = part.map(Id::from_raw).and_then(|step| Some((step, quest.steps.get_mut(step)?)))
        {
            return ui
                .push_id(part, |ui| step_form(ui, bench, &name, StepRef { quest: id, step: step_id }, step))
                .inner;
        }
        if part != Some(Layout::ENDING) {
            form::paragraph(ui, "Description", "What the quest log says about it", &mut quest.description);
            form::row(ui, "Given by", "The character with the red mark", |ui| {
                pickers::optional(ui, bench, "Giver", "Nobody", &mut quest.giver)
            });
            let tip =
                "Hearing it out starts the quest. To let the player decline, start the quest with an effect in it";
            form::row(ui, "Offer", tip, |ui| {
                pickers::dialogue(ui, bench, "Offer", &format!("{name} offer"), &mut quest.offer)
            });
            widgets::heading(ui, "Locked until");
            sentences::condition(ui, bench, &mut quest.requires);
        }
        widgets::heading(ui, "Rewards");
        sentences::effects(ui, bench, "reward", &mut quest.rewards);
    });
}

fn step_form(ui: &mut Ui, bench: &mut Workbench, quest_name: &str, own: StepRef, step: &mut Step) {
    let content = bench.content();
    widgets::heading(ui, "Step");
    let usual = Step::new(step.task.clone()).summary(&content);
    form::paragraph(ui, "Text in the quest log", &usual, &mut step.text);
    match &mut step.task {
        Task::Interact { character, dialogue } => {
            form::row(ui, "Talk to", "They get a yellow mark, or a green one for the last step", |ui| {
                pickers::required(ui, bench, "Character", character)
            });
            let tip = "The step is done when this has been heard to its end";
            form::row(ui, "Dialogue", tip, |ui| {
                pickers::dialogue(ui, bench, "Dialogue", &format!("{quest_name} talk"), dialogue)
            });
        }
        Task::CollectAll { goal, map_rule } => {
            let placed = own.authored_pickups(&content);
            form::row(ui, "Pickups", "Choose an item, then click in a level to put them down", |ui| {
                let picker = Picker { none: Some("Place pickups…"), ..Picker::new("Place pickups", ItemRef::KINDS) };
                let item = picker.show(ui, bench, None).flatten().and_then(ItemRef::of);
                bench.requests.extend(item.map(|item| {
                    Request::Place(Role::Pickup(Pickup { item, counts_for: Some(own), effects: Vec::new() }))
                }));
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
        }
    }
}
