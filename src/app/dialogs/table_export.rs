//! Writing a kind's table for a spreadsheet.

use super::choosing::{FolderField, usual_folder};
use super::{Answer, Dialog, Flow, buttons};
use crate::app::App;
use crate::content::{Kind, counted};
use crate::formats::table_out;
use crate::ui::{form, icons, theme, widgets};
use egui::Ui;

pub struct TableExport {
    kind: Kind,
    folder: FolderField,
    name: String,
    ending: &'static str,
}

impl TableExport {
    pub fn new(app: &App, kind: Kind) -> Self {
        let name = app.editor().map(|editor| format!("{} {}", editor.name(), kind.plural())).unwrap_or_default();
        Self { kind, folder: FolderField::new(usual_folder(app)), name, ending: table_out::EXTENSIONS[0] }
    }
}

impl Dialog for TableExport {
    fn title(&self, _: &App) -> String {
        format!("Export the {}", self.kind.plural())
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(content) = app.editor().map(|editor| editor.bench.content()) else { return Flow::Close };
        widgets::note(ui, "Keep the questloom_id column. By it, each row is known again however you sort or rename.");
        self.folder.show(ui, &app.jobs, "Inside");
        form::row(ui, "File name", "", |ui| form::line(ui, "File name", &mut self.name));
        form::row(ui, "Format", "", |ui| {
            table_out::EXTENSIONS
                .iter()
                .for_each(|ending| _ = ui.selectable_value(&mut self.ending, ending, ending.to_uppercase()))
        });
        let (kind, path) =
            (self.kind, self.folder.path().join(format!("{}.{}", crate::store::folder_name(&self.name), self.ending)));
        let replaces = path.exists();
        if replaces {
            ui.colored_label(
                theme::tokens(ui).warning,
                format!(
                    "{} A file has this name. Any changes in it that you have not imported would be lost.",
                    icons::WARNING
                ),
            );
        }
        // Enter alone never replaces a file.
        match buttons(
            ui,
            "Write the file",
            !replaces && !self.name.trim().is_empty(),
            replaces.then_some("Replace the file"),
        ) {
            None => return Flow::Stay,
            Some(Answer::Cancel) => {}
            Some(_) => app.wait_for(
                "Writing the table",
                move || table_out::export(&content, kind, &path).map(|count| (count, path)),
                move |app, result| match result {
                    Ok((count, path)) => {
                        app.notices.tell(format!("Exported {} to {}", counted(count, kind.noun()), path.display()))
                    }
                    Err(cause) => app.complain("The table was not exported", cause),
                },
            ),
        }
        Flow::Close
    }
}
