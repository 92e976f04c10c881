//! Dialogues on the graph canvas, and the form for the selected node.

use crate::base::{Id, RawId};
use crate::content::*;
use crate::edit::script;
use crate::sim::Outset;
use crate::ui::graph::{GraphView, NodeRow, NodeView, Output, Template};
use crate::ui::theme::{self, Tokens};
use crate::ui::{Workbench, form, icons, pickers, sentences, widgets};
use egui::Ui;

const BLANK: &str = "Double-click to write";
/// The form lists no more of a node's lines than this, since each has several fields.
const MAX_LISTED: usize = 40;

impl GraphView for Dialogue {
    const TEMPLATES: &[Template<Node>] = &[
        Template {
            icon: icons::TALK,
            label: "lines",
            tip: "Someone speaks",
            make: || Node::Say { lines: vec![Line::new(Speaker::Talker, "")], next: None },
        },
        Template {
            icon: icons::CHOICES,
            label: "choices",
            tip: "The player answers",
            make: || Node::Choose { choices: vec![Choice::new(""), Choice::new("")] },
        },
        Template {
            icon: icons::BRANCH,
            label: "branch",
            tip: "Go one of two ways, by a condition",
            make: || Node::Branch { when: Condition::default(), yes: None, no: None },
        },
        Template {
            icon: icons::EFFECT,
            label: "effects",
            tip: "Give, take or change something",
            make: || Node::Do { effects: Vec::new(), pays_again: false, next: None },
        },
        Template {
            icon: icons::DICE,
            label: "random pick",
            tip: "Go one of several ways, by chance",
            make: || Node::Pick { ways: vec![Way::default(); 2] },
        },
        Template {
            icon: icons::JUMP,
            label: "jump",
            tip: "Go on in another dialogue",
            make: || Node::Jump { to: Id::UNSET },
        },
        Template {
            icon: icons::CALL,
            label: "call",
            tip: "Say another dialogue, then come back",
            make: || Node::Call { dialogue: Id::UNSET, next: None },
        },
    ];
    const IN_TOOLBAR: usize = 4;
    const IS_PROSE: bool = true;

    fn view(&self, _: Id<Self>, id: RawId, content: &Content, tokens: &Tokens) -> Option<NodeView> {
        let titled = |icon, title: &str, colour| NodeView::new(id, self.layout.get(id), icon, title, colour);
        if id == Layout::START {
            return Some(NodeView {
                width: 100.0,
                outputs: vec![Output::new(None, self.start.map(Id::raw))],
                ..titled(icons::PLAY, "Start", tokens.good)
            });
        }
        let node = self.nodes.get(Id::from_raw(id))?;
        let (view, rows) = match node {
            Node::Say { lines, .. } => (
                titled(icons::TALK, "Lines", tokens.blue),
                lines.iter().map(|line| line_row(content, tokens, line)).collect(),
            ),
            Node::Choose { choices } => (
                titled(icons::CHOICES, "Choices", tokens.accent),
                choices.iter().map(|choice| choice_row(content, tokens, choice)).collect(),
            ),
            Node::Branch { when, .. } => (
                titled(icons::BRANCH, "Branch", tokens.violet),
                vec![NodeRow::new(format!("If {}", when.words(content))), NodeRow::new("Otherwise")],
            ),
            Node::Do { effects, .. } => {
                (titled(icons::EFFECT, "Effects", tokens.good), NodeRow::of_effects(content, effects, "No effects yet"))
            }
            Node::Pick { ways } => {
                let total: u32 = ways.iter().map(|way| u32::from(way.weight.0)).sum();
                let share =
                    |way: &Way| NodeRow::new(format!("{}% of the time", u32::from(way.weight.0) * 100 / total.max(1)));
                (titled(icons::DICE, "Random pick", tokens.violet), ways.iter().map(share).collect())
            }
            Node::Jump { to } => (titled(icons::JUMP, "Jump", tokens.violet), vec![NodeRow::new(content.name_of(*to))]),
            Node::Call { dialogue, .. } => {
                (titled(icons::CALL, "Call", tokens.violet), vec![NodeRow::new(content.name_of(*dialogue))])
            }
        };
        let is_by_row = matches!(node, Node::Choose { .. } | Node::Branch { .. } | Node::Pick { .. });
        let outputs = node
            .links()
            .into_iter()
            .enumerate()
            .map(|(row, link)| Output::new(is_by_row.then_some(row), link.map(Id::raw)))
            .collect();
        Some(NodeView { rows, outputs, ..view })
    }

    fn text_of(content: &Content, node: &Node) -> Option<String> {
        script::text_of(content, node)
    }

    fn set_text(content: &Content, node: &mut Node, text: &str) {
        script::set_text(content, node, text);
    }

    fn tidy(node: &mut Node) {
        script::tidy(node);
    }

    fn has_speakers(node: &Node) -> bool {
        matches!(node, Node::Say { .. })
    }

    fn outset(id: Id<Self>, node: RawId) -> Outset {
        Outset::Node(id, (node != Layout::START).then_some(Id::from_raw(node)))
    }
}

fn line_row(content: &Content, tokens: &Tokens, line: &Line) -> NodeRow {
    let colour = match line.speaker {
        Speaker::Character(id) => {
            content.get(id).map_or(tokens.error, |own| theme::colour(own.colour).lerp_to_gamma(tokens.text, 0.3))
        }
        Speaker::Player => tokens.blue,
        Speaker::Talker | Speaker::Narrator => tokens.weak,
    };
    NodeRow {
        lead: script::speaker_name(content, line.speaker).map(|name| (name + ":", colour)),
        ..NodeRow::or_blank(&text::with_names(content, &line.text), BLANK)
    }
}

fn choice_row(content: &Content, tokens: &Tokens, choice: &Choice) -> NodeRow {
    let lead = (!choice.when.clauses.is_empty()).then(|| (icons::BRANCH.to_owned(), tokens.violet));
    NodeRow { lead, ..NodeRow::or_blank(&text::with_names(content, &choice.text), BLANK) }
}

pub fn inspect(ui: &mut Ui, bench: &mut Workbench, id: Id<Dialogue>, part: Option<RawId>) {
    bench.edit(id, "Write", |bench, dialogue| {
        // A plain chat has one node, so there is nothing to select first.
        let only = dialogue.start.filter(|_| dialogue.nodes.len() == 1);
        match part.map(Id::from_raw).or(only).and_then(|node| dialogue.nodes.get_mut(node)) {
            Some(node) => ui.push_id(part, |ui| node_form(ui, bench, node)).inner,
            None => widgets::note(ui, "Select a node for its settings. A dot that leads nowhere ends the talk. Rows such as “Name: line” can be pasted onto the canvas."),
        }
    });
}

fn node_form(ui: &mut Ui, bench: &mut Workbench, node: &mut Node) {
    let content = bench.content();
    match node {
        Node::Say { lines, .. } if lines.len() > MAX_LISTED => {
            widgets::note(ui, format!("{}. Double-click the node to write in them.", counted(lines.len(), "line")))
        }
        Node::Say { lines, .. } => lines_form(ui, bench, lines),
        Node::Choose { choices } => {
            widgets::heading(ui, "Choices");
            form::list(ui, "choice", choices, |ui, index, choice| {
                form::prose(ui, &content, &format!("Choice {}", index + 1), "What the player says", &mut choice.text);
                sentences::condition(ui, bench, &mut choice.when);
                ui.horizontal_wrapped(|ui| {
                    ui.checkbox(&mut choice.once, "Once only").on_hover_text("It is gone after it has been chosen");
                    if !choice.when.clauses.is_empty() {
                        ui.checkbox(&mut choice.show_disabled, "Show greyed")
                            .on_hover_text("While its condition fails, instead of hiding it");
                    }
                });
            });
            choices.extend(
                widgets::button(ui, icons::ADD, "Add a choice", "One more answer").clicked().then(|| Choice::new("")),
            );
        }
        Node::Branch { when, .. } => {
            widgets::heading(ui, "Take the first way if");
            sentences::condition(ui, bench, when);
        }
        Node::Do { effects, pays_again, .. } => {
            widgets::heading(ui, "Effects");
            sentences::paying_effects(ui, bench, effects, pays_again);
        }
        Node::Pick { ways } => {
            widgets::heading(ui, "Ways");
            form::list(ui, "way", ways, |ui, _, way| {
                _ = form::row(ui, "Weight", "How likely it is, beside the others", |ui| {
                    form::whole(ui, &mut way.weight.0, 0..=1000, "")
                })
            });
            ways.extend(widgets::button(ui, icons::ADD, "Add a way", "One more output").clicked().then(Way::default));
        }
        Node::Jump { to: other } | Node::Call { dialogue: other, .. } => {
            form::row(ui, "Dialogue", "", |ui| pickers::required(ui, bench, "Other dialogue", other))
        }
    }
}

fn lines_form(ui: &mut Ui, bench: &mut Workbench, lines: &mut Vec<Line>) {
    let content = &bench.content();
    let name_of = |speaker| script::speaker_name(content, speaker).unwrap_or("Whoever is talked to".into());
    widgets::heading(ui, "Lines");
    form::list(ui, "line", lines, |ui, index, line| {
        ui.horizontal(|ui| {
            pickers::tile(ui, bench, &format!("Own portrait of line {}", index + 1), 26.0, &mut line.portrait);
            let characters = std::iter::once_with(|| content.in_key_order(Kind::Character)).flatten();
            let speakers = [Speaker::Talker, Speaker::Player, Speaker::Narrator]
                .into_iter()
                .chain(characters.map(|own| Speaker::Character(Id::from_raw(own.id))));
            let picked = form::menu(
                ui,
                &format!("Speaker of line {}", index + 1),
                &name_of(line.speaker),
                speakers.map(|speaker| (speaker, name_of(speaker))),
            );
            line.speaker = picked.unwrap_or(line.speaker);
        });
        form::prose(ui, content, &format!("Line {}", index + 1), "What is said", &mut line.text);
    });
    if widgets::button(ui, icons::ADD, "Add a line", "The player dismisses one line at a time").clicked() {
        lines.push(Line::new(lines.last().map_or(Speaker::Talker, |last| last.speaker), ""));
    }
}
