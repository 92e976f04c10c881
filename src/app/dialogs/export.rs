//! Exporting a pack, or saying what stands in its way.

use super::choosing::{FolderField, usual_folder};
use super::{Answer, Dialog, Flow, buttons, error};
use crate::app::{App, problems};
use crate::check::Severity;
use crate::content::counted;
use crate::formats::pack_writer;
use crate::ui::widgets;
use egui::Ui;

pub struct Export {
    folder: FolderField,
}

impl Export {
    pub fn new(app: &App) -> Self {
        let suggested = |name: &str| usual_folder(app).join(crate::store::folder_name(&format!("{name} pack")));
        let folder =
            app.editor().map(|editor| editor.export_folder.clone().unwrap_or_else(|| suggested(&editor.name())));
        Self { folder: FolderField::new(folder.unwrap_or_default()) }
    }
}

impl Dialog for Export {
    fn title(&self, _: &App) -> String {
        "Export a content pack".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(editor) = &mut app.editor else { return Flow::Close };
        let survey = editor.bench.current_survey();
        let (errors, others) = survey.problems.split_at(survey.count(Severity::Error));
        widgets::note(
            ui,
            "A pack is a folder with the game's data, as RON and JSON, and its images. Private notes stay out of it.",
        );
        self.folder.show(ui, &app.jobs, "Pack folder");
        if !errors.is_empty() {
            error(ui, format!("Mend {} first. Click one to go there.", counted(errors.len(), "error")));
            let list = ui.allocate_ui(egui::vec2(ui.available_width(), 240.0), |ui| {
                problems::list(ui, &mut editor.bench, &survey.content, errors)
            });
            if list.inner {
                return Flow::Close;
            }
        } else if !others.is_empty() {
            widgets::note(ui, format!("{} under Problems will not stop the export.", counted(others.len(), "warning")));
        }
        let folder = self.folder.path();
        match buttons(ui, "Export the pack", errors.is_empty() && !folder.as_os_str().is_empty(), None) {
            None => return Flow::Stay,
            Some(Answer::Main) => {
                editor.export_folder = Some(folder.clone());
                app.remember();
                let export = move || pack_writer::export(&survey, &folder).map(|_| folder);
                app.wait_for("Exporting the pack", export, |app, result| match result {
                    Ok(folder) => app.notices.tell(format!("Exported the pack to {}", folder.display())),
                    Err(cause) => app.complain("The pack was not exported", cause),
                });
            }
            Some(_) => {}
        }
        Flow::Close
    }
}
