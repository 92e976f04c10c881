//! A balance scenario: what becomes of many simulated players, now and before the latest changes.

mod form;
mod plots;
mod runner;

use crate::balance::{Report, SafeReach};
use crate::base::Id;
use crate::content::*;
use crate::ui::{Workbench, icons, widgets};
use egui::{RichText, Ui};
use runner::Runner;

const MOST_LISTED: usize = 8;

#[derive(Default)]
pub struct ScenarioPanel {
    /// What is compared with. At first, the project as it was saved.
    baseline: Option<Content>,
    now: Runner,
    before: Runner,
    tuned: Option<Id<Food>>,
}

impl ScenarioPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<Scenario>, shows_safe_reach: &mut bool) {
        let content = bench.content();
        let Some(scenario) = content.get(id) else { return };
        bench.hint = "A line is the middle player, and its band holds eight in ten. The dashed line is from before your changes.".into();
        let baseline = self.baseline.get_or_insert_with(|| bench.saved.clone());
        self.now.follow(&bench.jobs, &content, &scenario);
        match runner::earlier(baseline, id, &scenario).filter(|_| !baseline.is_same_version(&content)) {
            Some(earlier) => self.before.follow(&bench.jobs, baseline, &earlier),
            None => self.before = Runner::default(),
        }
        let Some(now) = &self.now.report else {
            ui.centered_and_justified(Ui::spinner);
            return;
        };
        let before = self.before.report.as_ref().filter(|before| *before != now && before.runs == now.runs);
        self.tuned = self.tuned.or(now.eaten.first().map(|(food, _)| *food));
        widgets::toolbar(ui, |ui| ui.label(RichText::new(now.summary()).size(15.0).strong()));
        widgets::toolbar(ui, |ui| {
            let tip = "Later changes are compared with the project as it is now";
            if ui
                .add_enabled_ui(before.is_some(), |ui| {
                    widgets::icon_toggle(ui, icons::KEEP, "Compare from here", tip, false)
                })
                .inner
                .clicked()
            {
                *baseline = content.clone();
            }
            ui.weak(before.map_or("Change a number to compare before and after.".into(), |before| {
                format!("Before: {}", before.summary())
            }));
            if let Some(share) = self.now.progress() {
                ui.add(egui::ProgressBar::new(share).desired_width(90.0).desired_height(8.0));
                ui.ctx().request_repaint_after_secs(0.1);
            }
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::new().inner_margin(10).show(ui, |ui| {
                let columns = (ui.available_width() / 230.0).floor().clamp(1.0, 3.0);
                let size = egui::vec2((ui.available_width() / columns - 8.0).floor(), 164.0);
                ui.horizontal_wrapped(|ui| {
                    plots::survival(ui, size, now, before);
                    content.stats().into_iter().for_each(|stat| plots::stat(ui, size, stat, now, before));
                });
                findings(ui, bench, now);
                widgets::heading(ui, "From home");
                ui.label(SafeReach::words(SafeReach::of(&content), &content));
                if let Some(level) = scenario.level
                    && widgets::button(
                        ui,
                        icons::MAP,
                        "Show it on the level",
                        "Tint the ground within a safe round trip",
                    )
                    .clicked()
                {
                    *shows_safe_reach = true;
                    bench.open(level);
                }
            })
        });
    }

    pub fn inspect(&mut self, ui: &mut Ui, bench: &mut Workbench, handle: Handle) {
        super::form(ui, bench, handle, form::settings);
        form::tuning(ui, bench, &mut self.tuned);
        super::form(ui, bench, handle, form::supplies);
    }
}

fn findings(ui: &mut Ui, bench: &mut Workbench, report: &Report) {
    let (content, survey) = (bench.content(), bench.survey.clone());
    ui.columns(3, |columns| {
        columns.iter_mut().zip(["Causes of death", "Eaten in a run", "Beaten in every way"]).for_each(|(ui, title)| {
            widgets::heading(ui, title);
            ui.spacing_mut().item_spacing.y = 0.0;
        });
        for (cause, count) in report.causes.iter().take(MOST_LISTED) {
            columns[0].label(format!("{}: {count}", cause.words(&content)));
        }
        for (food, count) in report.eaten.iter().take(MOST_LISTED) {
            widgets::link(&mut columns[1], bench, &content, (*food).into(), &format!("× {count:.1}"));
        }
        let beaten = survey.beaten_foods();
        for (worse, better) in beaten.iter().take(MOST_LISTED) {
            widgets::link(
                &mut columns[2],
                bench,
                &content,
                (*worse).into(),
                &format!("by {}", content.name_of(*better)),
            );
        }
        for (ui, count) in columns.iter_mut().zip([report.causes.len(), report.eaten.len(), beaten.len()]) {
            match count {
                0 => widgets::note(ui, "None."),
                1..=MOST_LISTED => {}
                _ => widgets::note(ui, format!("and {} more", count - MOST_LISTED)),
            }
        }
    });
}
