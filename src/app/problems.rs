//! The drawer under the tabs, with the problems, the play log and the watch, and its switches in the status bar.

use crate::check::{Problem, Severity};
use crate::content::{Content, counted};
use crate::panels::Panels;
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{Workbench, icons, theme};
use egui::{Rect, RichText, Ui};

#[derive(Default)]
pub struct Drawer {
    pub is_open: bool,
    page: Page,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Problems,
    Log,
    Watch,
}

impl Drawer {
    /// Returns the room that is left in the status bar.
    pub fn switches(&mut self, ui: &mut Ui, bench: &mut Workbench) -> Rect {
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
        let plain = |icon: &str, name: &str| RichText::new(format!("{icon} {name}"));
        let switches = [
            (Page::Problems, "Problems", summary),
            (Page::Log, "Play log", plain(icons::CHOICES, "Play log")),
            (Page::Watch, "Watch values", plain(icons::SHOWN, "Watch")),
        ];
        let bar = ui.horizontal(|ui| {
            for (page, name, text) in switches {
                let is_showing = self.is_open && self.page == page;
                if ui
                    .selectable_label(is_showing, text.size(12.5))
                    .accessible_name(name)
                    .on_hover_text("Show or hide the list")
                    .clicked()
                {
                    (self.is_open, self.page) = (!is_showing, page);
                }
            }
            proof_button(ui, bench);
            ui.separator();
            ui.available_rect_before_wrap()
        });
        bar.inner
    }

    pub fn show(&self, ui: &mut Ui, bench: &mut Workbench, panels: &mut Panels) {
        ui.take_available_space();
        let survey = bench.survey.clone();
        if self.page == Page::Log {
            panels.play.show_log(ui, bench);
        } else if self.page == Page::Watch {
            panels.play.show_watch(ui, bench);
        } else if survey.problems.is_empty() {
            widgets::note(ui, "Nothing is wrong. Problems are listed here as you work, each with a link to its place.");
        } else {
            list(ui, bench, &survey.content, &survey.problems);
        }
    }
}

fn proof_button(ui: &mut Ui, bench: &mut Workbench) {
    let Some(verdict) = bench.prover.proof.as_ref().map(|proof| proof.game.verdict) else { return };
    let (icon, colour) = bench.prover.badge(ui, verdict);
    let button =
        ui.selectable_label(false, RichText::new(format!("{icon} {}", verdict.label())).size(12.5).color(colour));
    let tip = "Whether the quests can be finished, and why not. Shortcut: F6";
    bench.requests.extend(
        button
            .accessible_name("Verdict on the game")
            .on_hover_text(tip)
            .clicked()
            .then_some(crate::ui::Request::ShowProof),
    );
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
                    let row = Row { reserved: if problem.fix.is_some() { 190.0 } else { 0.0 }, ..Row::new(&words) }
                        .with_icon(
                            ui,
                            icons::of_severity(problem.severity),
                            theme::tokens(ui).of_severity(problem.severity),
                        );
                    clicked = problem.location.filter(|_| row.clicked()).or(clicked);
                    widgets::at_end_of(ui, row.rect.shrink2(egui::vec2(10.0, 0.0)), |ui| {
                        fix_button(ui, bench, problem)
                    });
                    row.on_hover_text(words);
                }
            },
        );
    });
    clicked.map(|location| bench.open(location)).is_some()
}

pub fn fix_button(ui: &mut Ui, bench: &mut Workbench, problem: &Problem) {
    let Some((fix, at)) = problem.fix.as_ref().zip(problem.location) else { return };
    let label = fix.label(bench.history.content());
    // A problem that is a moment old may no longer be one.
    if widgets::button(ui, icons::FIX, &label, "Mend it").clicked() && bench.current_survey().problems.contains(problem)
    {
        bench.history.edit(&label, Some(at), |content| fix.apply(content, at));
    }
}
