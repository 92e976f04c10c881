//! Carrying out what the panels ask of the window.

use super::App;
use super::dialogs::{self, Delete};
use crate::content::*;
use crate::edit::documents;
use crate::sim;
use crate::store::samples;
use crate::ui::Request;

impl App {
    pub(super) fn serve_requests(&mut self) {
        while let Some(editor) = self.editor.as_mut().filter(|editor| !editor.bench.requests.is_empty()) {
            let request = editor.bench.requests.remove(0);
            self.serve(request);
            self.context.request_repaint();
        }
    }

    fn serve(&mut self, request: Request) {
        let Some(editor) = &mut self.editor else { return };
        let (content, bench) = (editor.bench.content(), &mut editor.bench);
        match request {
            Request::Open(location) => editor.go_to(location),
            Request::Notice(message) => self.notices.tell(message),
            Request::Create(kind) => {
                let created = bench.create(kind, None);
                bench.requests.push(Request::Rename(created));
            }
            Request::Rename(handle) => {
                editor.go_to(handle.into());
                editor.inspector.wants_name = true;
            }
            Request::Duplicate(handle) => {
                let copy = bench.history.edit("Duplicate", None, |content| documents::duplicate(content, handle));
                bench.requests.extend(copy.map(Request::Rename));
            }
            Request::Delete(handle) if bench.current_survey().used_by(handle.id).is_empty() => {
                bench.history.edit("Delete", Some(handle.into()), |content| documents::delete(content, handle, None));
                self.notices.tell(format!("Deleted {}. Undo brings it back.", content.name_of(handle)));
            }
            Request::Delete(handle) => self.ask(Delete::new(handle)),
            Request::ChooseImages(purpose) => dialogs::choose_images(self, purpose),
            Request::Reslice(tileset) => {
                dialogs::Slice::again(&content, tileset).into_iter().for_each(|dialog| self.ask(dialog))
            }
            Request::AddStarterArt => bench
                .history
                .edit("Add the starter art", None, |content| documents::adopt_art(content, &samples::ALL[0].content())),
            Request::Place(role) => {
                editor.panels.kit.take_role(role);
                editor.go_to_level();
            }
            Request::PaintWith(stamp) => {
                editor.panels.kit.take_stamp(stamp);
                editor.go_to_level();
            }
            Request::Aim(aim) => {
                bench.aim = Some(aim);
                editor.panels.kit.take_pointer();
                editor.go_to_level();
                self.notices.tell(if aim.takes_many(&content) {
                    "Click the pickups that count, then press Escape."
                } else {
                    "Click it in a level."
                });
            }
            Request::ChooseSound(cue) => dialogs::choose_sound(self, cue),
            Request::ImportTable(kind) => dialogs::choose_table(self, kind),
            Request::PasteTable(kind, text) => {
                self.ask(dialogs::TableImport::new(kind, dialogs::TableSource::Clipboard(text)))
            }
            Request::ExportTable(kind) => self.ask(dialogs::TableExport::new(self, kind)),
            Request::PlayFrom(outset) => match sim::stage(&content, outset) {
                Ok(inputs) => editor.play(&inputs),
                Err(reason) => self.notices.tell(reason),
            },
            Request::ShowProof => editor.dock.open(crate::panels::Tab::Proof),
            Request::WatchRun(run) => {
                editor.panels.play.watch(&content, &run, 0);
                editor.dock.open(crate::panels::Tab::Play);
            }
            Request::Watch(id) | Request::ShowDivergence(id) => {
                let Some(run) = content.get::<Playthrough>(id) else { return };
                let divergence = matches!(request, Request::ShowDivergence(_))
                    .then(|| sim::replay(&content, &run).divergence)
                    .flatten();
                editor.panels.play.watch(&content, &run, divergence.as_ref().map_or(0, |divergence| divergence.index));
                editor.dock.open(crate::panels::Tab::Play);
                divergence
                    .into_iter()
                    .for_each(|divergence| self.notices.tell(format!("It differs next, {divergence}.")));
            }
        }
    }
}
