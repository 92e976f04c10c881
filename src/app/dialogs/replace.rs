//! Finding and replacing in everything that players read.

use super::{Answer, Dialog, Flow, buttons};
use crate::app::App;
use crate::content::{Location, counted};
use crate::edit::wording::{Found, Wanted};
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{Job, form};
use egui::Ui;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Replace {
    wanted: Wanted,
    with: String,
    /// What `found` was last asked for. `None` until the dialog has been shown.
    searched: Option<Wanted>,
    search: Job<Vec<Found>>,
    found: Vec<Found>,
    left_alone: BTreeSet<Location>,
}

impl Dialog for Replace {
    fn title(&self, _: &App) -> String {
        "Find and replace".into()
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(bench) = app.editor.as_mut().map(|editor| &mut editor.bench) else { return Flow::Close };
        let field = form::row(ui, "Find", "In lines, choices, quests and descriptions", |ui| {
            form::line(ui, "Find", &mut self.wanted.text)
        });
        (self.wanted.text.is_empty() && ui.memory(|memory| memory.focused().is_none())).then(|| field.request_focus());
        form::row(ui, "Replace with", "", |ui| form::line(ui, "Replace with", &mut self.with));
        form::row(ui, "", "", |ui| {
            (
                ui.checkbox(&mut self.wanted.matches_case, "Match case"),
                ui.checkbox(&mut self.wanted.whole_words, "Whole words"),
            )
        });
        let content = bench.content();
        if self.searched.replace(self.wanted.clone()).as_ref() != Some(&self.wanted) {
            let (wanted, content) = (self.wanted.clone(), content.clone());
            self.search = app.jobs.start(move || wanted.find(&content));
        }
        self.search.finished().into_iter().for_each(|found| self.found = found);

        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().min_scrolled_height(260.0).max_height(260.0).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            self.found.len(),
            |ui, rows| {
                for Found { location, text, .. } in &self.found[rows] {
                    let (name, text) = (content.name_of(location.document), text.replace('\n', " "));
                    let row = Row { detail: &text, reserved: 40.0, ..Row::new(&name) }.with_picture(
                        ui,
                        bench,
                        &content,
                        location.document,
                    );
                    row.clicked().then(|| bench.open(*location));
                    let mut is_replaced = !self.left_alone.contains(location);
                    widgets::at_end_of(ui, row.rect, |ui| {
                        ui.checkbox(&mut is_replaced, "").accessible_name(format!("Replace in {name}"))
                    });
                    _ = if is_replaced { self.left_alone.remove(location) } else { self.left_alone.insert(*location) };
                }
            },
        );
        let chosen = self.found.iter().filter(|found| !self.left_alone.contains(&found.location));
        let count = counted(chosen.clone().map(|found| found.count).sum(), "place");
        // Enter in the first field means "find", and must not replace everything with nothing.
        let is_possible = chosen.clone().next().is_some()
            && !self.search.is_running()
            && !(field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)));
        match buttons(ui, &format!("Replace in {count}"), is_possible, None) {
            None if bench.requests.is_empty() => return Flow::Stay,
            Some(Answer::Main) => {
                bench.history.edit("Replace text", None, |content| {
                    self.wanted.replace(content, &chosen.map(|found| found.location).collect(), &self.with)
                });
                bench.notify(format!("Replaced it in {count}."));
            }
            _ => {}
        }
        Flow::Close
    }
}
