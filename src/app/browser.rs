//! The project's content by kind, with pictures and a filter.

use crate::check::Severity;
use crate::content::*;
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{Request, Workbench, form, icons, theme};
use egui::{Sense, Ui};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Heading(Kind, usize),
    Document(Handle),
}

pub struct Browser {
    query: String,
    folded: BTreeSet<Kind>,
    entries: Vec<Entry>,
    /// The content that `entries` lists; `None` once they are out of date.
    listed: Option<Content>,
}

impl Default for Browser {
    fn default() -> Self {
        Self { query: String::new(), folded: [Kind::Stat].into(), entries: Vec::new(), listed: None }
    }
}

impl Browser {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.horizontal(|ui| {
            let room = egui::vec2(ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x, ROW_HEIGHT);
            self.listed
                .take_if(|_| ui.allocate_ui(room, |ui| form::search(ui, "Filter", &mut self.query)).inner.changed());
            egui::Popup::menu(&widgets::icon_toggle(
                ui,
                icons::ADD,
                "Create something",
                "A level, a character, a quest and so on",
                true,
            ))
            .show(|ui| {
                let is_clicked = |kind: &&Kind| {
                    widgets::button(ui, icons::of_kind(**kind), &widgets::new_label(**kind), "").clicked()
                };
                bench.requests.extend(
                    Kind::ALL
                        .iter()
                        .filter(|kind| kind.starts_blank())
                        .filter(is_clicked)
                        .map(|kind| Request::Create(*kind)),
                );
            });
        });
        let content = bench.content();
        self.list(&content);
        if self.entries.is_empty() {
            widgets::note(ui, "Nothing has that name. Ctrl+K also searches the text.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, self.entries.len(), |ui, rows| {
            for index in rows {
                match self.entries[index] {
                    Entry::Heading(kind, count) => self.heading(ui, bench, kind, count),
                    Entry::Document(handle) => row(ui, bench, &content, handle),
                }
            }
        });
    }

    fn list(&mut self, content: &Content) {
        let is_renamed = |change: Change<'_>| change.before.map(|old| &old.name) != change.after.map(|new| &new.name);
        if self.listed.replace(content.clone()).is_some_and(|listed| !content.changes_since(&listed).any(is_renamed)) {
            return;
        }
        let query = self.query.trim().to_lowercase();
        self.entries.clear();
        for kind in Kind::ALL {
            let named =
                content.of_kind(*kind).map(|document| (document.name.to_lowercase(), &document.key, document.handle()));
            let mut found: Vec<_> = named.filter(|(name, ..)| name.contains(&query)).collect();
            self.entries
                .extend((*kind != Kind::Game && !found.is_empty()).then_some(Entry::Heading(*kind, found.len())));
            if !self.folded.contains(kind) || !query.is_empty() {
                found.sort_unstable();
                self.entries.extend(found.into_iter().map(|(.., handle)| Entry::Document(handle)));
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui, bench: &mut Workbench, kind: Kind, count: usize) {
        let (label, count) = (capitalised(kind.plural()), count.to_string());
        let arrow = if self.folded.contains(&kind) { icons::CLOSED } else { icons::OPENED };
        let row = Row { detail: &count, indent: -6.0, reserved: ROW_HEIGHT, ..Row::new(&label) }.with_icon(
            ui,
            arrow,
            theme::tokens(ui).weak,
        );
        if row.clicked() {
            _ = self.folded.remove(&kind) || self.folded.insert(kind);
            self.listed = None;
        }
        let name = format!("Add {}", with_article(kind.noun()));
        if kind.starts_blank()
            && row.contains_pointer()
            && widgets::at_end_of(ui, row.rect, |ui| widgets::icon_button(ui, icons::ADD, &name)).clicked()
        {
            bench.requests.push(Request::Create(kind));
            self.listed.take_if(|_| self.folded.remove(&kind));
        }
    }
}

fn row(ui: &mut Ui, bench: &mut Workbench, content: &Content, handle: Handle) {
    let (name, tokens, survey) = (content.name_of(handle), theme::tokens(ui), bench.survey.clone());
    let problem = survey.worst_in(handle).map(|worst: Severity| (icons::of_severity(worst), tokens.of_severity(worst)));
    let verdict =
        handle.typed().and_then(|quest| bench.prover.verdict_of(quest)).map(|verdict| bench.prover.badge(ui, verdict));
    let badges = Vec::from_iter(verdict.into_iter().chain(problem));
    let row = Row {
        is_selected: bench.selection.is_some_and(|selected| selected.document == handle),
        indent: if handle.kind == Kind::Game { 0.0 } else { 12.0 },
        reserved: 18.0 * badges.len() as f32,
        sense: Sense::click_and_drag(),
        ..Row::new(&name)
    };
    let response = ui
        .push_id(handle, |ui| row.with_picture(ui, bench, content, handle))
        .inner
        .accessible_name(format!("{} {name}", capitalised(handle.kind.noun())));
    for (place, (icon, colour)) in (0u8..).zip(badges) {
        widgets::paint_line(
            ui,
            response.rect.with_min_x(response.rect.right() - 20.0 - 18.0 * f32::from(place)),
            icon,
            13.0,
            colour,
        );
    }
    response.dnd_set_drag_payload(handle);
    if let Some(at) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let above = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
        widgets::paint_tag(&above, at - egui::vec2(0.0, 8.0), &name, theme::OVER_ART);
    }
    response.context_menu(|ui| widgets::document_menu(ui, bench, handle));
    if response.clicked() {
        bench.open(handle);
    }
}
