//! The right-hand panel: the selected thing's name, its own form, and what uses it.

use crate::content::*;
use crate::edit::documents;
use crate::panels::Panels;
use crate::ui::widgets::{self, ROW_HEIGHT};
use crate::ui::{Workbench, form, icons, theme};
use egui::{RichText, Sense, TextEdit, Ui, Vec2, vec2};

const MAX_LISTED: usize = 50;

#[derive(Default)]
pub struct Inspector {
    /// Whether the name is to be selected, ready to be typed over.
    pub wants_name: bool,
    /// The key being typed, which is tidied only when it is finished.
    key: Option<(Handle, String)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, panels: &mut Panels) {
        let content = bench.content();
        let Some((selection, document)) =
            bench.selection.and_then(|selected| Some((selected, content.document(selected.document)?)))
        else {
            ui.take_available_space();
            return widgets::empty_state(
                ui,
                icons::SETTINGS,
                "Nothing is selected",
                "The settings of whatever you select show here.",
                |_| {},
            );
        };
        ui.push_id(selection.document, |ui| {
            self.header(ui, bench, &content, document);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                panels.inspect(ui, bench, selection);
                // A level's palette needs the room, and must not move while the level is painted.
                if document.body.kind() != Kind::Level {
                    problems(ui, bench, selection);
                    ui.separator();
                }
                used_by(ui, bench, &content, document);
                widgets::fold(ui, "Key and private note", |ui| self.details(ui, bench, document));
            });
        });
    }

    fn header(&mut self, ui: &mut Ui, bench: &mut Workbench, content: &Content, document: &Document) {
        let (handle, mut name) = (document.handle(), document.name.clone());
        ui.horizontal(|ui| {
            let (square, picture) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::hover());
            bench.pictures.document(ui, content, handle, square);
            picture.on_hover_text(capitalised(handle.kind.noun()));
            let field = TextEdit::singleline(&mut name).font(egui::FontId::proportional(16.0)).margin(vec2(6.0, 5.0));
            let mut field = field.desired_width(ui.available_width() - ROW_HEIGHT - 8.0).show(ui);
            let response = field.response.response.clone().accessible_name("Name");
            if std::mem::take(&mut self.wants_name) {
                response.request_focus();
                field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
                field.state.store(ui.ctx(), response.id);
            }
            if response.lost_focus() && name.trim().is_empty() {
                name = documents::free_name(content, handle.kind, &capitalised(handle.kind.noun()));
            }
            let more = widgets::icon_button(
                ui,
                icons::MORE,
                &format!("Rename, duplicate or delete the {}", handle.kind.noun()),
            );
            egui::Popup::menu(&more).show(|ui| widgets::document_menu(ui, bench, handle));
        });
        if name != document.name {
            bench.rename(handle, &name);
        }
    }

    fn details(&mut self, ui: &mut Ui, bench: &mut Workbench, document: &Document) {
        let (handle, mut note) = (document.handle(), document.note.clone());
        let mut key =
            self.key.take().filter(|(of, _)| *of == handle).map_or_else(|| document.key.clone(), |(_, key)| key);
        let field = form::row(ui, "Key", "What the game's code calls it. Renaming leaves it as it is", |ui| {
            form::line(ui, "Key", &mut key)
        });
        if field.lost_focus() && key != document.key {
            bench.history.edit("Change the key", Some(handle.into()), |content| {
                let key = documents::free_key(content, handle, &key);
                content.document_mut(handle).map(|document| document.key = key)
            });
        }
        self.key = field.has_focus().then_some((handle, key));
        if form::paragraph(ui, "Private note", "A note for yourself. It is never exported", &mut note).changed() {
            bench.history.edit("Write a note", Some(handle.into()), |content| {
                content.document_mut(handle).map(|document| document.note = note)
            });
        }
    }
}

fn problems(ui: &mut Ui, bench: &mut Workbench, selection: Location) {
    let is_graph = matches!(selection.document.kind, Kind::Dialogue | Kind::Quest);
    let is_here = |at: Location| {
        at.document == selection.document
            && (at.part == selection.part
                || at.part.is_none_or(|part| part == Layout::START)
                || selection.part.is_none() && !is_graph)
    };
    for problem in bench.survey.clone().problems.iter().filter(|problem| problem.location.is_some_and(is_here)).take(4)
    {
        let text = format!("{} {}", icons::of_severity(problem.severity), problem.message);
        ui.add(
            egui::Label::new(RichText::new(text).size(12.5).color(theme::tokens(ui).of_severity(problem.severity)))
                .wrap(),
        );
        super::problems::fix_button(ui, bench, problem);
    }
}

/// Links to what refers to a document, one for each document that does.
pub fn users(ui: &mut Ui, bench: &mut Workbench, content: &Content, users: &[Location]) {
    let groups = users.chunk_by(|a, b| a.document == b.document);
    let mut listed: Vec<_> = groups.clone().take(MAX_LISTED).collect();
    listed.sort_by_key(|places| (places[0].document.kind, content.name_of(places[0].document)));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for places in listed {
            let noun = places[0].document.kind.noun();
            let detail =
                if places.len() > 1 { format!("{noun}, {}", counted(places.len(), "place")) } else { noun.into() };
            widgets::link(ui, bench, content, places[0], &detail);
        }
    });
    if let Some(more) = groups.count().checked_sub(MAX_LISTED).filter(|more| *more > 0) {
        widgets::note(ui, format!("and {more} more"));
    }
}

fn used_by(ui: &mut Ui, bench: &mut Workbench, content: &Content, document: &Document) {
    let (survey, kind) = (bench.survey.clone(), document.body.kind());
    let mut list = |ui: &mut Ui| match survey.used_by(document.id) {
        [] => widgets::note(ui, "Nothing refers to it yet."),
        places => users(ui, bench, content, places),
    };
    match kind {
        Kind::Game | Kind::Playthrough | Kind::Stamp => {}
        Kind::Level => widgets::fold(ui, "Used by", list),
        _ => {
            widgets::heading(ui, "Used by");
            list(ui);
        }
    }
}
