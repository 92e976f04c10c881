//! Quests on the graph canvas.

mod form;

pub use form::inspect;

use crate::base::{Id, Point, RawId};
use crate::content::*;
use crate::sim::Outset;
use crate::ui::graph::{GraphView, NodeRow, NodeView, Output, Template};
use crate::ui::icons;
use crate::ui::theme::Tokens;

/// A step that leads nowhere leads to the ending.
fn output(row: Option<usize>, next: &[Id<Step>]) -> Output {
    match next {
        [] => Output { is_implied: true, ..Output::new(row, [Layout::ENDING]) },
        _ => Output::new(row, next.iter().map(|step| step.raw())),
    }
}

fn fork_row(followers: usize, any_one: bool) -> Option<NodeRow> {
    (followers > 1)
        .then(|| NodeRow::faint(if any_one { "Then any one of these" } else { "Then all of these, in any order" }))
}

impl GraphView for Quest {
    const TEMPLATES: &[Template<Step>] = &[
        Template {
            icon: icons::TALK,
            label: "interact",
            tip: "The player talks to someone, or uses something",
            make: || Step::new(Task::Interact { character: Id::UNSET, dialogue: None }),
        },
        Template {
            icon: icons::BAG,
            label: "collect all",
            tip: "The player gathers pickups",
            make: || Step::new(Task::COLLECT),
        },
        Template {
            icon: icons::PLACE,
            label: "reach",
            tip: "The player gets to a tile group or an object",
            make: || Step::new(Task::Reach(Place::Group(Id::UNSET))),
        },
        Template {
            icon: icons::BRANCH,
            label: "branch",
            tip: "The quest goes one of two ways, by a condition",
            make: || Step::new(Task::Branch { when: Condition::default(), otherwise: Vec::new() }),
        },
        Template {
            icon: icons::GOAL,
            label: "goal: count events",
            tip: "Something happens a number of times",
            make: || Step::new(Task::Count { happening: Happening::Ate(None), times: 1 }),
        },
        Template {
            icon: icons::GOAL,
            label: "goal: meet a condition",
            tip: "Something becomes true",
            make: || Step::new(Task::Meet(Condition::default())),
        },
    ];
    const IN_TOOLBAR: usize = 4;
    const IS_PROSE: bool = false;

    fn view(&self, quest: Id<Self>, id: RawId, content: &Content, tokens: &Tokens) -> Option<NodeView> {
        let titled = |icon, title: &str, colour| NodeView::new(id, self.layout.get(id), icon, title, colour);
        if id == Layout::START {
            let giver = self.giver.map_or(NodeRow::faint("Nobody gives it yet"), |giver| {
                NodeRow::new(format!("Given by {}", content.name_of(giver)))
            });
            let requires = (!self.requires.clauses.is_empty())
                .then(|| NodeRow::new(format!("Once {}", self.requires.words(content))));
            let rows =
                [Some(giver), requires, fork_row(self.first.len(), self.any_one)].into_iter().flatten().collect();
            return Some(NodeView {
                rows,
                outputs: vec![output(None, &self.first)],
                ..titled(icons::FLAG, "Offer", tokens.error)
            });
        }
        let (step, own) = (self.steps.get(Id::from_raw(id))?, StepRef { quest, step: Id::from_raw(id) });
        let (icon, title, detail) = match &step.task {
            Task::Branch { otherwise, .. } => {
                let (rows, outputs) = (
                    vec![NodeRow::new(step.summary(content)), NodeRow::new("Otherwise")],
                    vec![output(Some(0), &step.next), output(Some(1), otherwise)],
                );
                return Some(NodeView { rows, outputs, ..titled(icons::BRANCH, "Branch", tokens.violet) });
            }
            Task::Interact { dialogue, .. } => {
                (icons::TALK, "Interact", dialogue.map(|dialogue| format!("Says {}", content.name_of(dialogue))))
            }
            Task::Use { .. } => (icons::TOUCH, "Interact", None),
            Task::CollectAll { goal, .. } => {
                let placed = counted(own.authored_pickups(content), "pickup");
                (
                    icons::BAG,
                    "Collect all",
                    Some(goal.map_or(format!("{placed} placed"), |goal| format!("Needs {goal} of {placed}"))),
                )
            }
            Task::Reach(_) => (icons::PLACE, "Reach", None),
            Task::Count { times, .. } => (icons::GOAL, "Goal", Some(counted(*times as usize, "time"))),
            Task::Meet(_) => (icons::GOAL, "Goal", None),
        };
        let details =
            detail.into_iter().chain(step.effects.iter().map(|effect| effect.words(content))).map(NodeRow::faint);
        let rows = [NodeRow::new(step.summary(content))]
            .into_iter()
            .chain(details)
            .chain(fork_row(step.next.len(), step.any_one))
            .collect();
        let (title, colour) =
            if step.optional { (format!("{title} (optional)"), tokens.blue) } else { (title.into(), tokens.warning) };
        Some(NodeView { rows, outputs: vec![output(None, &step.next)], ..titled(icon, &title, colour) })
    }

    fn ending(&self, content: &Content, tokens: &Tokens) -> Option<NodeView> {
        let rows = NodeRow::of_effects(content, &self.rewards, "No rewards yet");
        Some(NodeView { rows, ..NodeView::new(Layout::ENDING, Point::ZERO, icons::REWARD, "Rewards", tokens.good) })
    }

    fn text_of(content: &Content, step: &Step) -> Option<String> {
        Some(text::with_names(content, &step.text))
    }

    fn set_text(content: &Content, step: &mut Step, typed: &str) {
        step.text = text::with_ids(content, typed.trim());
    }

    fn outset(quest: Id<Self>, node: RawId) -> Outset {
        if node == Layout::START {
            Outset::Quest(quest)
        } else {
            Outset::Step(StepRef { quest, step: Id::from_raw(node) })
        }
    }
}
