//! Bringing a table in: what its columns are, what is wrong in it, and each cell that it would change.

use super::{Answer, Dialog, Flow, buttons, error};
use crate::app::App;
use crate::base::notation::InFile;
use crate::content::*;
use crate::formats::table_in::{self, ENCODINGS, Reading, TableError, TableFile};
use crate::panels::Tab;
use crate::table::{Datum, DecimalMark, Entry, Fault, Holds, Import, Plan, RowEdit, Schema, Target, column_letter};
use crate::ui::widgets::{ROW_HEIGHT, Row};
use crate::ui::{Job, Workbench, form, icons, theme, widgets};
use egui::Ui;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub enum TableSource {
    File(PathBuf),
    Clipboard(String),
}

impl TableSource {
    fn read(&self, content: &Content, kind: Kind, reading: &Reading) -> Result<Opened, TableError> {
        let schema = Schema::of(content, kind);
        let (path, file) = match self {
            Self::File(path) => (path.as_path(), table_in::read(path, &|row| schema.recognises(row), reading)?),
            Self::Clipboard(text) => {
                let path = Path::new("The clipboard");
                (path, TableFile { grid: table_in::pasted(text).in_file(path)?, sheets: Vec::new() })
            }
        };
        let import = Import::new(content, kind, file.grid).in_file(path)?;
        Ok(Opened {
            plan: import.plan(content),
            import: import.into(),
            sheets: file.sheets,
            planning: Job::default(),
            is_stale: false,
            correction: None,
        })
    }
}

struct Opened {
    import: Arc<Import>,
    sheets: Vec<String>,
    plan: Plan,
    planning: Job<Plan>,
    /// Whether a choice has changed since the plan was asked for.
    is_stale: bool,
    /// What is being typed into a cell that has a fault.
    correction: Option<((usize, usize), String)>,
}

pub struct TableImport {
    source: TableSource,
    kind: Kind,
    reading: Reading,
    /// What the latest reading was for.
    asked: Option<(Kind, Reading)>,
    job: Job<Result<Opened, TableError>>,
    opened: Option<Result<Opened, TableError>>,
}

impl TableImport {
    pub fn new(kind: Kind, source: TableSource) -> Self {
        Self { source, kind, reading: Reading::default(), asked: None, job: Job::default(), opened: None }
    }

    fn choices(&mut self, ui: &mut Ui) {
        ui.weak("The rows are");
        self.kind = form::menu(ui, "The rows are", self.kind.plural(), Schema::KINDS.map(|kind| (kind, kind.plural())))
            .unwrap_or(self.kind);
        if self.reading.encoding.is_some() || matches!(self.opened, Some(Err(TableError::Encoding(_)))) {
            ui.weak("Encoding");
            let current = ENCODINGS
                .iter()
                .find(|(encoding, _)| Some(*encoding) == self.reading.encoding)
                .map_or("Choose one", |(_, name)| name);
            self.reading.encoding = form::menu(ui, "Encoding", current, ENCODINGS).or(self.reading.encoding);
        }
        let Some(Ok(opened)) = &mut self.opened else { return };
        if let [current, _, ..] = &opened.sheets[..] {
            ui.weak("Sheet");
            self.reading.sheet =
                form::menu(ui, "Sheet", current, opened.sheets.iter().map(|name| (name.clone(), name)))
                    .or(self.reading.sheet.take());
        }
        ui.weak("Decimal mark");
        let label = |mark: Option<DecimalMark>| mark.map_or("As the file shows", DecimalMark::label);
        let marks = [None, Some(DecimalMark::Point), Some(DecimalMark::Comma)].map(|mark| (mark, label(mark)));
        form::menu(ui, "Decimal mark", label(opened.import.mark), marks)
            .into_iter()
            .for_each(|mark| opened.change().mark = mark);
    }
}

impl Dialog for TableImport {
    fn title(&self, _: &App) -> String {
        match &self.source {
            TableSource::File(path) => format!("Import {}", path.file_name().unwrap_or_default().display()),
            TableSource::Clipboard(_) => "Import the pasted table".into(),
        }
    }

    fn width(&self) -> f32 {
        820.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some(editor) = &mut app.editor else { return Flow::Close };
        let content = editor.bench.content();
        self.opened = self.job.finished().or(self.opened.take());
        ui.horizontal(|ui| self.choices(ui));
        let wanted = (self.kind, self.reading.clone());
        if self.asked.replace(wanted.clone()).as_ref() != Some(&wanted) {
            let (source, content) = (self.source.clone(), content.clone());
            (self.job, self.opened) = (app.jobs.start(move || source.read(&content, wanted.0, &wanted.1)), None);
        }
        match &mut self.opened {
            None => _ = ui.spinner(),
            Some(Err(cause)) => {
                error(ui, &cause);
                if matches!(cause, TableError::Encoding(_)) {
                    widgets::note(
                        ui,
                        "Excel's plain CSV is like this. Choose the encoding above and look at the names, or save the file as “CSV UTF-8”.",
                    );
                }
            }
            Some(Ok(opened)) => opened.show(ui, &mut editor.bench),
        }
        let ready = self.opened.iter().flatten().next().filter(|opened| opened.is_ready());
        match (buttons(ui, "Apply", ready.is_some(), None), ready) {
            (None, _) => return Flow::Stay,
            (Some(Answer::Main), Some(Opened { plan, .. })) => {
                editor.bench.history.edit("Import a table", None, |content| plan.apply(content));
                editor.bench.notify(format!("{}: {}.", capitalised(self.kind.plural()), plan.summary()));
                editor.dock.open(Tab::Table(self.kind));
            }
            _ => {}
        }
        Flow::Close
    }
}

impl Opened {
    fn is_ready(&self) -> bool {
        self.plan.faults.is_empty() && !self.plan.changes_nothing() && !self.planning.is_running()
    }

    fn change(&mut self) -> &mut Import {
        self.is_stale = true;
        Arc::make_mut(&mut self.import)
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let content = bench.content();
        self.planning.finished().into_iter().for_each(|plan| self.plan = plan);
        widgets::heading(ui, "Columns");
        egui::ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal_top(|ui| {
                (0..self.import.headings.len()).for_each(|source| _ = ui.push_id(source, |ui| self.column(ui, source)))
            });
            ui.add_space(8.0);
        });
        let (faults, edits) = (self.plan.faults.len(), self.plan.edits.rows.len());
        match faults {
            0 => _ = ui.strong(capitalised(&self.plan.summary())),
            _ => error(
                ui,
                format!(
                    "Nothing is imported while there {} {}.",
                    if faults == 1 { "is" } else { "are" },
                    counted(faults, "fault")
                ),
            ),
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = egui::ScrollArea::vertical().min_scrolled_height(250.0).max_height(250.0).auto_shrink(false);
            list.show_rows(ui, ROW_HEIGHT, faults + edits + self.plan.missing.len(), |ui, rows| {
                for index in rows {
                    if let Some(fault) = self.plan.faults.get(index).cloned() {
                        self.fault(ui, &fault);
                    } else if let Some(edit) = self.plan.edits.rows.get(index - faults) {
                        changed_row(ui, bench, &self.plan.edits.schema, edit);
                    } else if let Some(handle) = self.plan.missing.get(index - faults - edits) {
                        let detail = if self.import.deletes_missing {
                            "is not in the file, and is deleted"
                        } else {
                            "is not in the file, and is kept"
                        };
                        Row { detail, ..Row::new(&content.name_of(*handle)) }
                            .with_picture(ui, bench, &content, *handle);
                    }
                }
            });
        });
        ui.horizontal(|ui| {
            let mut deletes = self.import.deletes_missing;
            if !self.plan.missing.is_empty() && ui.checkbox(&mut deletes, "Delete what is not in the file").changed() {
                self.change().deletes_missing = deletes;
            }
            let skipped = self.import.skipped_rows.len();
            if skipped > 0 && ui.button(format!("Take back {} left out", counted(skipped, "row"))).clicked() {
                self.change().skipped_rows.clear();
            }
        });
        if std::mem::take(&mut self.is_stale) {
            let import = self.import.clone();
            self.planning = bench.jobs.start(move || import.plan(&content));
        }
    }

    /// A column of the file: its heading, its first value, and what it is taken for.
    fn column(&mut self, ui: &mut Ui, source: usize) {
        let import = self.import.clone();
        let label = |target: Target| match target {
            Target::LeftOut => "Left out",
            Target::Id => "Its id here",
            Target::Column(column) => &import.schema.columns[column].heading,
        };
        ui.vertical(|ui| {
            ui.set_width(96.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            let first = import.rows.iter().take(50).map(|row| row.get(source)).find(|entry| !entry.is_blank());
            ui.add(egui::Label::new(format!("{}  {}", column_letter(source), import.headings[source])).truncate());
            ui.add(
                egui::Label::new(egui::RichText::new(first.map_or("(empty)".into(), Entry::to_string)).small().weak())
                    .truncate(),
            );
            let targets = [Target::LeftOut].into_iter().chain((0..import.schema.columns.len()).map(Target::Column));
            let options = targets.map(|target| (Some(target), label(target))).chain([(None, "A new field")]);
            let options = options.chain(import.is_id_column(source).then_some((Some(Target::Id), label(Target::Id))));
            if let Some(picked) =
                form::menu(ui, &format!("Column {}", import.label_of(source)), label(import.targets[source]), options)
            {
                let import = self.change();
                let target = picked.unwrap_or_else(|| import.field_for(source));
                import.take(source, target);
            }
        });
    }

    fn fault(&mut self, ui: &mut Ui, fault: &Fault) {
        let message = capitalised(&fault.message);
        let row = Row { reserved: if fault.cell.is_some() { 240.0 } else { 0.0 }, ..Row::new(&message) };
        let row = row.with_icon(ui, icons::ERROR, theme::tokens(ui).error).on_hover_text(&message);
        let Some(cell @ (number, column)) = fault.cell else { return };
        let Ok(index) = self.import.rows.binary_search_by_key(&number, |row| row.number) else { return };
        widgets::at_end_of(ui, row.rect.shrink2(egui::vec2(10.0, 1.0)), |ui| {
            if ui.button("Leave the row out").accessible_name(format!("Leave row {number} out")).clicked() {
                self.change().skipped_rows.insert(number);
            }
            ui.add_space(6.0);
            let held = self.import.rows[index].get(column).to_string();
            let mut text = self.correction.take_if(|(own, _)| *own == cell).map_or(held.clone(), |(_, text)| text);
            let field = egui::TextEdit::singleline(&mut text)
                .id(egui::Id::unique(("correction", &fault.message)))
                .desired_width(90.0);
            let field = ui
                .add(field)
                .accessible_name(format!("Correct {}{number}", column_letter(column)))
                .on_hover_text("Correct it here. The file stays as it is");
            if field.has_focus() {
                self.correction = Some((cell, text));
            } else if text != held {
                self.change().rows[index].put(column, Entry::Text(text));
            }
        });
    }
}

fn changed_row(ui: &mut Ui, bench: &mut Workbench, schema: &Schema, edit: &RowEdit) {
    let (content, handle, tokens) = (bench.content(), Handle { kind: schema.kind, id: edit.id }, theme::tokens(ui));
    let document = content.document(handle);
    let new_name = schema.position(&Holds::Name).and_then(|name| edit.get(name)).map(Datum::to_string);
    let name = document.map(|own| own.name.clone()).or(new_name).unwrap_or_default();
    let row = Row { reserved: ui.available_width() - 190.0, ..Row::new(&name) };
    let row = if document.is_some() {
        row.with_picture(ui, bench, &content, handle)
    } else {
        row.with_icon(ui, icons::ADD, tokens.good)
    };
    let mut job = egui::text::LayoutJob::default();
    for (column, new) in edit
        .cells
        .iter()
        .map(|(column, new)| (&schema.columns[*column], new))
        .filter(|(column, _)| document.is_some() || column.holds != Holds::Name)
    {
        let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(13.0), colour);
        job.append(&format!("{} ", column.heading), 0.0, format(tokens.weak));
        if let Some(old) = document.map(|own| column.holds.get(&content, own).to_string()).filter(|old| !old.is_empty())
        {
            job.append(&old, 0.0, egui::TextFormat { strikethrough: (1.0, tokens.weak).into(), ..format(tokens.text) });
            job.append(" to ", 0.0, format(tokens.weak));
        }
        job.append(&format!("{new}     "), 0.0, format(tokens.good));
    }
    let room = egui::UiBuilder::new()
        .max_rect(row.rect.with_min_x(row.rect.left() + 190.0))
        .layout(egui::Layout::left_to_right(egui::Align::Center));
    ui.new_child(room).add(egui::Label::new(job).truncate());
}
