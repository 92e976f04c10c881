//! Deleting something that is in use.

use super::{Answer, Dialog, Flow, buttons};
use crate::app::{App, inspector};
use crate::content::Handle;
use crate::edit::documents;
use crate::ui::pickers::Picker;
use crate::ui::{form, widgets};
use egui::Ui;

pub struct Delete {
    handle: Handle,
    replacement: Option<Handle>,
}

impl Delete {
    pub fn new(handle: Handle) -> Self {
        Self { handle, replacement: None }
    }
}

impl Dialog for Delete {
    fn title(&self, app: &App) -> String {
        app.editor()
            .map(|editor| format!("Delete {}?", editor.bench.history.content().name_of(self.handle)))
            .unwrap_or_default()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(bench) = app.editor.as_mut().map(|editor| &mut editor.bench) else { return Flow::Close };
        let (survey, handle) = (bench.current_survey(), self.handle);
        widgets::heading(ui, "Used by");
        egui::ScrollArea::vertical()
            .max_height(220.0)
            .show(ui, |ui| inspector::users(ui, bench, &survey.content, survey.used_by(handle.id)));
        if documents::is_replaceable(handle.kind) {
            let kinds = [handle.kind];
            let picker = Picker { none: Some("Nothing"), ..Picker::new("Use instead", &kinds) };
            let picked = form::row(ui, "Use instead", "What those places will refer to", |ui| {
                picker.show(ui, bench, self.replacement)
            });
            self.replacement = picked.unwrap_or(self.replacement).filter(|other| *other != handle);
        }
        if self.replacement.is_none() {
            widgets::note(ui, "Those places will be listed under Problems until you mend them.");
        }
        match buttons(ui, "Delete it", true, None) {
            // A link was followed.
            None if bench.requests.is_empty() => return Flow::Stay,
            Some(Answer::Main) => bench
                .history
                .edit("Delete", Some(handle.into()), |content| documents::delete(content, handle, self.replacement)),
            _ => {}
        }
        Flow::Close
    }
}
