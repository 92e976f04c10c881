//! The drawer under the tabs, with the problems and the play log, and its switches in the status bar.

use crate::check::{Problem, Severity};
use crate::content::{Content, counted};
use crate::panels::Panels;
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{Workbench, icons, theme};
use egui::{Rect, RichText, Ui};

#[derive(Default)]
pub struct Drawer {
    pub is_open: bool,
    shows_log: bool,
}

impl Drawer {
    /// Returns the room that is left in the status bar.
    pub fn switches(&mut self, ui: &mut Ui, bench: &Workbench) -> Rect {
        let (tokens, problems) = (theme::tokens(ui), &bench.survey.problems);
        let warnings = bench.survey.count(Severity::Warning);
        let counts =
            [(problems.len() - warnings, "error"), (warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
        let summary = match problems.first() {
            None => RichText::new(format!("{} No problems", icons::FINE)).color(tokens.good),
            Some(worst) => {
                let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
                RichText::new(format!("{} {}", icons::of_severity(worst.severity), counts.join(", ")))
                    .color(tokens.of_severity(worst.severity))
            }
        };
        let switches =
            [(false, "Problems", summary), (true, "Play log", RichText::new(format!("{} Play log", icons::CHOICES)))];
        let bar = ui.horizontal(|ui| {
            for (is_log, name, text) in switches {
                let is_showing = self.is_open && self.shows_log == is_log;
                if ui
                    .selectable_label(is_showing, text.size(12.5))
                    .accessible_name(name)
                    .on_hover_text("Show or hide the list")
                    .clicked()
                {
                    (self.is_open, self.shows_log) = (!is_showing, is_log);
                }
            }
            ui.separator();
            ui.available_rect_before_wrap()
        });
        bar.inner
    }

    pub fn show(&self, ui: &mut Ui, bench: &mut Workbench, panels: &Panels) {
        ui.take_available_space();
        let survey = bench.survey.clone();
        if self.shows_log {
            panels.play.log(ui, bench);
        } else if survey.problems.is_empty() {
            widgets::note(ui, "Nothing is wrong. Problems are listed here as you work, each with a link to its place.");
        } else {
            list(ui, bench, &survey.content, &survey.problems);
        }
    }
}

/// Returns whether one was clicked, which goes to its place.
pub fn list(ui: &mut Ui, bench: &mut Workbench, content: &Content, problems: &[Problem]) -> bool {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink([false, true]).show_rows(
            ui,
            ROW_HEIGHT,
            problems.len(),
            |ui, rows| {
                for problem in problems.get(rows).unwrap_or_default() {
                    let words = problem.words(content);
                    let row = Row::new(&words).with_icon(
                        ui,
                        icons::of_severity(problem.severity),
                        theme::tokens(ui).of_severity(problem.severity),
                    );
                    clicked = problem.location.filter(|_| row.clicked()).or(clicked);
                    row.on_hover_text(words);
                }
            },
        );
    });
    clicked.map(|location| bench.open(location)).is_some()
}
