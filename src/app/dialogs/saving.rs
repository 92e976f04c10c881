//! Where to save, and whether to.

use super::choosing::{FolderField, usual_folder};
use super::{Answer, Dialog, Flow, buttons, error};
use crate::app::{App, projects::Next};
use crate::base::notation::FileError;
use crate::content::counted;
use crate::store::folder_name;
use crate::ui::{form, widgets};
use egui::Ui;

pub struct SaveAs {
    name: String,
    parent: FolderField,
    next: Option<Next>,
    failure: Option<FileError>,
}

impl SaveAs {
    pub fn new(app: &App, next: Option<Next>) -> Self {
        let name = app.editor().map(|editor| editor.name().into()).unwrap_or_default();
        Self { name, parent: FolderField::new(usual_folder(app)), next, failure: None }
    }
}

impl Dialog for SaveAs {
    fn title(&self, _: &App) -> String {
        "Save the project".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        form::row(ui, "Project name", "", |ui| form::line(ui, "Project name", &mut self.name));
        self.parent.show(ui, &app.jobs, "Inside");
        let (name, folder) = (self.name.trim(), self.parent.path().join(folder_name(&self.name)));
        widgets::note(ui, format!("It gets a folder of its own: {}", folder.display()));
        if let Some(count @ 1..) = app.editor().map(|editor| editor.bench.unreadable.len()) {
            widgets::note(
                ui,
                format!("{} that could not be read will stay in the old folder only.", counted(count, "file")),
            );
        }
        self.failure.iter().for_each(|failure| error(ui, failure));
        match buttons(ui, "Save here", !name.is_empty(), None) {
            None => return Flow::Stay,
            Some(Answer::Main) => self.failure = app.save_as(&folder, name, self.next.clone()).err(),
            Some(_) => return Flow::Close,
        }
        if self.failure.is_some() { Flow::Stay } else { Flow::Close }
    }
}

pub struct Unsaved(pub Next);

impl Dialog for Unsaved {
    fn title(&self, _: &App) -> String {
        "Save your changes first?".into()
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(editor) = app.editor() else { return Flow::Close };
        let changed = editor.bench.history.content().changes_since(&editor.bench.saved).count();
        ui.label(format!("{} has unsaved changes to {}.", editor.name(), counted(changed, "thing")));
        match buttons(ui, "Save", true, Some("Discard the changes")) {
            None => return Flow::Stay,
            Some(Answer::Main) => app.save(Some(self.0.clone())),
            Some(Answer::Other) => app.go(self.0.clone()),
            Some(Answer::Cancel) => {}
        }
        Flow::Close
    }
}
