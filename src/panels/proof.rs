//! What the prover says of the whole game, and of each quest.

use crate::content::*;
use crate::prove::{ASSUMED, Proof, Verdict};
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{Request, Workbench, icons, prover};
use egui::Ui;

const MOST_UNSEEN: usize = 20;

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let Some(proof) = bench.prover.proof.clone() else {
        if bench.prover.is_stale {
            return widgets::empty_state(ui, icons::PROOF, "Proving", "The verdicts will be here in a moment.", |_| {});
        }
        let text = "Once there are quests, this tells whether each can be finished, whatever the player does first.";
        return widgets::empty_state(ui, icons::PROOF, "No quests yet", text, |ui| {
            bench.requests.extend(
                widgets::main_button(ui, icons::ADD, "Add a quest").clicked().then_some(Request::Create(Kind::Quest)),
            );
        });
    };
    bench.hint =
        "The quests are proved again after every edit. Click one for its own reason, and click a name to go there."
            .into();
    egui::Frame::new().inner_margin(10).show(ui, |ui| {
        let summary = egui::ScrollArea::vertical().id_salt("game").max_height(ui.available_height() * 0.7);
        summary.show(ui, |ui| game(ui, bench, &proof));
        widgets::section(ui, "Quests", |ui| _ = ui.weak(tally(&proof)));
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, proof.quests.len(), |ui, rows| {
            for (quest, finding) in rows.filter_map(|row| proof.quests.get_index(row)) {
                let (name, (icon, colour)) = (proof.content.name_of(*quest), bench.prover.badge(ui, finding.verdict));
                let is_selected = bench.selection.is_some_and(|selected| selected.document == (*quest).into());
                let row = Row { detail: &finding.reason.to_string(), is_selected, ..Row::new(&name) }
                    .with_icon(ui, icon, colour);
                if row.accessible_name(format!("{name}: {}", finding.verdict.label())).clicked() {
                    bench.selection = Some((*quest).into());
                }
            }
        });
    });
}

/// "1 impossible, 6 finishable".
fn tally(proof: &Proof) -> String {
    let verdicts = Vec::from_iter(proof.quests.values().map(|finding| finding.verdict));
    let count = |alike: &[Verdict]| format!("{} {}", alike.len(), alike[0].label().to_lowercase());
    Vec::from_iter(verdicts.chunk_by(PartialEq::eq).map(count)).join(", ")
}

fn game(ui: &mut Ui, bench: &mut Workbench, proof: &Proof) {
    let state = if bench.prover.is_stale { ", before your latest edit" } else { "" };
    let heading = format!("The whole game: {}{state}", proof.game.verdict.label().to_lowercase());
    widgets::card(ui, |ui| prover::finding(ui, bench, "Whole game", &heading, &proof.game));
    widgets::note(ui, format!("Assumed: {ASSUMED}"));
    if !proof.unseen.is_empty() {
        widgets::heading(ui, "Dialogue that is never seen");
        for at in proof.unseen.iter().take(MOST_UNSEEN) {
            ui.push_id(at, |ui| prover::sentence(ui, bench, &proof.about_unseen(*at)));
        }
        proof
            .unseen
            .len()
            .checked_sub(MOST_UNSEEN)
            .filter(|more| *more > 0)
            .into_iter()
            .for_each(|more| widgets::note(ui, format!("and {more} more")));
    }
}
