//! Everything that has happened in a game, each with a link to its source and an answer to "why?".

use super::session::Session;
use crate::balance::clock;
use crate::content::*;
use crate::sim::Reason;
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{Workbench, icons, theme};
use egui::Ui;

#[derive(Default)]
pub struct Log {
    /// The index of the entry whose reasons are showing.
    asked: Option<usize>,
}

pub fn reasons(ui: &mut Ui, bench: &mut Workbench, reasons: &[Reason]) {
    let tokens = theme::tokens(ui);
    ui.spacing_mut().item_spacing.y = 0.0;
    for reason in reasons {
        let (icon, colour) = reason.holds.map_or((icons::CLOSED, tokens.weak), |holds| {
            if holds { (icons::CHECK, tokens.good) } else { (icons::CLOSE, tokens.error) }
        });
        let row = Row { indent: if reason.is_detail { 20.0 } else { 0.0 }, ..Row::new(&reason.text) }
            .with_icon(ui, icon, colour);
        row.on_hover_text(&reason.text).clicked().then(|| bench.open(reason.source));
    }
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
        let (content, tokens, log, mut rewind) = (bench.content(), theme::tokens(ui), session.tape.log(), None);
        if let Some(entry) = self.asked.and_then(|index| log.get(index)) {
            let side = egui::Panel::right("why")
                .exact_size(ui.available_width() * 0.55)
                .frame(egui::Frame::new().inner_margin(egui::Margin::symmetric(6, 0)));
            side.show(ui, |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    reasons(ui, bench, &entry.reasons);
                    if entry.reasons.is_empty() {
                        widgets::note(ui, "It follows straight from what the player did.");
                    }
                });
            });
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            ROW_HEIGHT,
            log.len(),
            |ui, rows| {
                for (index, entry) in rows.clone().zip(&log[rows]) {
                    let source = entry.event.source().or(entry.reasons.first().map(|reason| reason.source));
                    let (icon, colour) = match entry.event {
                        Event::Refused(_) | Event::Fault { .. } => (icons::WARNING, tokens.warning),
                        _ => (source.map_or(icons::PLAY, |source| icons::of_kind(source.document.kind)), tokens.weak),
                    };
                    let (words, time, is_asked) =
                        (entry.event.words(&content), clock(entry.tick), self.asked == Some(index));
                    let row =
                        Row { detail: &time, is_selected: is_asked, reserved: ROW_HEIGHT * 2.5, ..Row::new(&words) }
                            .with_icon(ui, icon, colour);
                    source.filter(|_| row.clicked()).into_iter().for_each(|source| bench.open(source));
                    widgets::at_end_of(ui, row.rect.shrink2(egui::vec2(10.0, 0.0)), |ui| {
                        if widgets::icon_toggle(ui, icons::WHY, "Why?", "", is_asked)
                            .accessible_name(format!("Why: {words}"))
                            .clicked()
                        {
                            self.asked = (!is_asked).then_some(index);
                        }
                        rewind = widgets::icon_button(ui, icons::RESTART, "Go back to just before this")
                            .clicked()
                            .then_some(entry.moment - 1)
                            .or(rewind);
                    });
                }
            },
        );
        rewind.into_iter().for_each(|moment| session.seek(moment));
    }
}
