//! Dialogues on the graph canvas, and the form for the selected node.

use crate::base::{Id, RawId};
use crate::content::*;
use crate::ui::graph_canvas::{GraphView, Template};
use crate::ui::graph_node::{NodeRow, NodeView, Output};
use crate::ui::theme::{self, Tokens};
use crate::ui::{Workbench, form, icons, sentences, widgets};
use egui::Ui;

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
            label: "a branch",
            tip: "Go one of two ways, by a condition",
            make: || Node::Branch { when: Condition::default(), yes: None, no: None },
        },
        Template {
            icon: icons::EFFECT,
            label: "effects",
            tip: "Give, take or change something",
            make: || Node::Do { effects: Vec::new(), pays_again: false, next: None },
        },
    ];

    fn nodes(&self, _: Id<Self>, content: &Content, tokens: &Tokens) -> Vec<NodeView> {
        let output = |row: Option<usize>, link: Link| Output::new(row, link.map(Id::raw));
        let start = NodeView::new(Layout::START, self.layout.get(Layout::START), icons::PLAY, "Start", tokens.good);
        let view = |(id, node): (Id<Node>, &Node)| {
            let titled =
                |icon, title: &str, colour| NodeView::new(id.raw(), self.layout.get(id.raw()), icon, title, colour);
            match node {
                Node::Say { lines, next } => NodeView {
                    rows: lines.iter().map(|line| line_row(content, tokens, line)).collect(),
                    outputs: vec![output(None, *next)],
                    ..titled(icons::TALK, "Lines", tokens.blue)
                },
                Node::Choose { choices } => NodeView {
                    rows: choices.iter().map(|choice| choice_row(tokens, choice)).collect(),
                    outputs: choices.iter().enumerate().map(|(row, choice)| output(Some(row), choice.next)).collect(),
                    ..titled(icons::CHOICES, "Choices", tokens.accent)
                },
                Node::Branch { when, yes, no } => NodeView {
                    rows: vec![NodeRow::new(format!("If {}", when.words(content))), NodeRow::new("Otherwise")],
                    outputs: vec![output(Some(0), *yes), output(Some(1), *no)],
                    ..titled(icons::BRANCH, "Branch", tokens.violet)
                },
                Node::Do { effects, next, .. } => NodeView {
                    rows: NodeRow::of_effects(content, effects, "No effects yet"),
                    outputs: vec![output(None, *next)],
                    ..titled(icons::EFFECT, "Effects", tokens.good)
                },
            }
        };
        self.nodes
            .iter()
            .map(view)
            .chain([NodeView { width: 100.0, outputs: vec![output(None, self.start)], ..start }])
            .collect()
    }
}

fn speaker_name(content: &Content, speaker: Speaker) -> String {
    match speaker {
        Speaker::Talker => "Whoever is talked to".into(),
        Speaker::Player => "Player".into(),
        Speaker::Narrator => "Narrator".into(),
        Speaker::Character(character) => content.name_of(character).into(),
    }
}

fn line_row(content: &Content, tokens: &Tokens, line: &Line) -> NodeRow {
    let colour = match line.speaker {
        Speaker::Talker => None,
        Speaker::Player => Some(tokens.blue),
        Speaker::Narrator => Some(tokens.weak),
        Speaker::Character(id) => {
            Some(content.get(id).map_or(tokens.error, |own| theme::colour(own.colour).lerp_to_gamma(tokens.text, 0.3)))
        }
    };
    NodeRow {
        lead: colour.map(|colour| (format!("{}:", speaker_name(content, line.speaker)), colour)),
        ..NodeRow::or_blank(&line.text, "Click to write")
    }
}

fn choice_row(tokens: &Tokens, choice: &Choice) -> NodeRow {
    let lead = (!choice.when.clauses.is_empty()).then(|| (icons::BRANCH.to_owned(), tokens.violet));
    NodeRow { lead, ..NodeRow::or_blank(&choice.text, "Click to write") }
}

pub fn inspect(ui: &mut Ui, bench: &mut Workbench, id: Id<Dialogue>, part: Option<RawId>) {
    bench.edit(id, "Write", |bench, dialogue| {
        // A plain chat has one node, so there is nothing to select first.
        let only = dialogue.start.filter(|_| dialogue.nodes.len() == 1);
        match part.map(Id::from_raw).or(only).and_then(|node| dialogue.nodes.get_mut(node)) {
            Some(node) => ui.push_id(part, |ui| node_form(ui, bench, node)).inner,
            None => widgets::note(ui, "Click a node to write in it. A dot that leads nowhere ends the talk."),
        }
    });
}

fn node_form(ui: &mut Ui, bench: &mut Workbench, node: &mut Node) {
    match node {
        Node::Say { lines, .. } => lines_form(ui, &bench.content(), lines),
        Node::Choose { choices } => {
            widgets::heading(ui, "Choices");
            form::list(ui, "choice", choices, |ui, index, choice| {
                form::paragraph(ui, &format!("Choice {}", index + 1), "What the player says", &mut choice.text);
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
            sentences::effects(ui, bench, "effect", effects);
            if effects.iter().any(Effect::is_payment) {
                ui.checkbox(pays_again, "Pays every time")
                    .on_hover_text("As in a shop. Otherwise gifts and costs happen only the first time");
            }
        }
    }
}

fn lines_form(ui: &mut Ui, content: &Content, lines: &mut Vec<Line>) {
    widgets::heading(ui, "Lines");
    form::list(ui, "line", lines, |ui, index, line| {
        let characters = std::iter::once_with(|| content.in_key_order(Kind::Character)).flatten();
        let speakers = [Speaker::Talker, Speaker::Player, Speaker::Narrator]
            .into_iter()
            .chain(characters.map(|own| Speaker::Character(Id::from_raw(own.id))));
        let options = speakers.map(|speaker| (speaker, speaker_name(content, speaker)));
        line.speaker =
            form::menu(ui, &format!("Speaker of line {}", index + 1), &speaker_name(content, line.speaker), options)
                .unwrap_or(line.speaker);
        form::paragraph(ui, &format!("Line {}", index + 1), "What is said", &mut line.text);
    });
    if widgets::button(ui, icons::ADD, "Add a line", "The player dismisses one line at a time").clicked() {
        lines.push(Line::new(lines.last().map_or(Speaker::Talker, |last| last.speaker), ""));
    }
}
