//! Keeping the proof up to date in the background, and showing what it says.

use super::board::{self, Board};
use super::canvas::Camera;
use super::{Job, Jobs, Request, Workbench, icons, theme, widgets};
use crate::base::{Area, Effort, Id};
use crate::content::*;
use crate::edit::documents;
use crate::prove::{Finding, Proof, Sentence, Sketch, Verdict};
use egui::{Color32, RichText, Ui, vec2};
use std::sync::Arc;

#[derive(Default)]
pub struct Prover {
    /// The latest. There is none for a project without quests.
    pub proof: Option<Arc<Proof>>,
    /// Whether the project has been edited since.
    pub is_stale: bool,
    asked: Content,
    job: Job<Proof>,
    effort: Effort,
}

impl Prover {
    /// Nothing new is begun while `is_busy`.
    pub fn follow(&mut self, jobs: &Jobs, content: &Content, is_busy: bool) {
        if !self.asked.is_same_version(content) {
            self.effort.stop();
        }
        if let Some(proof) = self.job.finished().filter(|_| !self.effort.is_stopped()) {
            self.proof = Some(proof.into());
        }
        let has_quests = content.of_kind(Kind::Quest).next().is_some();
        self.proof.take_if(|_| !has_quests);
        self.is_stale = has_quests && self.proof.as_ref().is_none_or(|proof| !proof.content.is_same_version(content));
        if self.is_stale && !self.job.is_running() && !is_busy {
            (self.asked, self.effort) = (content.clone(), Effort::default());
            let (content, effort) = (content.clone(), self.effort.clone());
            self.job = jobs.start(move || {
                // Whatever the designer is waiting for comes first. Where that cannot be had, the proof is the same.
                let _ = thread_priority::set_current_thread_priority(thread_priority::ThreadPriority::Min);
                Proof::followed(&content, &effort)
            });
        }
    }

    pub fn verdict_of(&self, quest: Id<Quest>) -> Option<Verdict> {
        Some(self.proof.as_ref()?.quests.get(&quest)?.verdict)
    }

    /// An icon and its colour, which is faint while the verdict may be out of date.
    pub fn badge(&self, ui: &Ui, verdict: Verdict) -> (&'static str, Color32) {
        let tokens = theme::tokens(ui);
        (icons::of_verdict(verdict), if self.is_stale { tokens.weak } else { tokens.of_verdict(verdict) })
    }
}

impl Drop for Prover {
    fn drop(&mut self) {
        self.effort.stop();
    }
}

pub fn sentence(ui: &mut Ui, bench: &mut Workbench, sentence: &Sentence) {
    let paragraph = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        ui.spacing_mut().interact_size.y = 16.0;
        for (text, target) in sentence.0.iter().filter(|(text, _)| !text.is_empty()) {
            match target {
                Some(target) if ui.link(text).clicked() => bench.open(*target),
                Some(_) => {}
                None => _ = ui.label(text),
            }
        }
    });
    super::canvas::name_region(ui, "sentence", egui::Rect::from_pos(paragraph.response.rect.min), || {
        sentence.to_string()
    });
}

/// A verdict with its reason, its picture and its run. `subject` names the quest or the game.
pub fn finding(ui: &mut Ui, bench: &mut Workbench, subject: &str, heading: &str, finding: &Finding) {
    let (icon, colour) = bench.prover.badge(ui, finding.verdict);
    ui.label(RichText::new(format!("{icon} {heading}")).size(15.0).color(colour));
    sentence(ui, bench, &finding.reason);
    finding.sketch.iter().for_each(|picture| sketch(ui, bench, picture));
    let Some(run) = finding.run.as_ref().filter(|_| !bench.prover.is_stale) else { return };
    let (what, tip) = match finding.verdict {
        Verdict::Finishable => ("the walkthrough", "A winning run, played in the preview"),
        _ => ("it go wrong", "The way up to the fatal move, played in the preview"),
    };
    ui.horizontal_wrapped(|ui| {
        let watch = widgets::button(ui, icons::PLAY, &format!("Watch {what}"), tip)
            .accessible_name(format!("Watch {what}: {subject}"));
        bench.requests.extend(watch.clicked().then(|| Request::WatchRun(run.playthrough())));
        let tip = "As a playthrough, which tells you when an edit breaks it";
        if widgets::icon_toggle(ui, icons::KEEP, &format!("Keep the run of {subject}"), tip, false).clicked() {
            let name = documents::free_name(bench.history.content(), Kind::Playthrough, subject);
            bench.history.edit("Keep a run", None, |content| documents::add(content, &name, run.playthrough()));
            bench.notify(format!("Kept as the playthrough {name}."));
        }
    });
}

fn sketch(ui: &mut Ui, bench: &mut Workbench, sketch: &Sketch) {
    let (content, room) = (bench.content(), vec2(ui.available_width().min(320.0), 200.0));
    match sketch {
        Sketch::Level(id, object) => {
            let Some(level) = content.get(*id) else { return };
            let cells = vec2(level.bounds.size.width as f32, level.bounds.size.height as f32);
            let (rect, response) = ui.allocate_exact_size(cells * (room / cells).min_elem(), egui::Sense::click());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Picture of {}", level.name))
            });
            ui.painter().rect_filled(rect, 0.0, theme::tokens(ui).hover);
            bench.pictures.level(ui.painter(), *id, rect, Color32::WHITE);
            if let Some(object) = object.and_then(|object| level.data.object(object)) {
                let origin = crate::base::Position::corner_of(level.bounds.origin);
                let centre = rect.lerp_inside(egui::Vec2::from((object.at - origin).to_f32()) / cells);
                ui.painter().circle_stroke(centre, 13.0, (5.0, theme::ART_SHADOW));
                ui.painter().circle_stroke(centre, 13.0, (2.5, theme::DARK.error));
            }
            response
                .on_hover_text("Go there")
                .clicked()
                .then(|| bench.open(Location { document: (*id).into(), part: object.map(Id::raw) }));
        }
        Sketch::Map(id, groups) => {
            let Some(world) = content.get(*id) else { return };
            ui.horizontal_wrapped(|ui| {
                ui.allocate_ui(room, |ui| {
                    let locked = world.locked();
                    Board::new(
                        ui,
                        bench,
                        "Room on the map",
                        &mut Camera::default(),
                        Area::of(world.size),
                        world.cell_size,
                    )
                    .world(ui, bench, &world, &locked)
                });
                for group in groups {
                    board::card(ui, bench, *group, "", false).clicked().then(|| bench.open(*group));
                }
            });
        }
    }
}
