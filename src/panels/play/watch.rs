//! Watching and setting a game's variables, stats, items and quests while it runs.

use super::session::Session;
use crate::content::*;
use crate::sim::State;
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{Workbench, form, icons, sentences};
use egui::Ui;

const KINDS: [Kind; 6] = [Kind::Variable, Kind::Stat, Kind::Quest, Kind::Character, Kind::Item, Kind::Food];

#[derive(Default)]
pub struct Watch {
    query: String,
    /// The quest or character that is being explained.
    asked: Option<Handle>,
}

/// The control for one thing's value. Returns what the designer set it to.
fn value(ui: &mut Ui, content: &Content, state: &State, document: &Document) -> Option<Assumption> {
    let (name, handle) = (format!("{} now", document.name), document.handle());
    if let Some(variable) = handle.typed() {
        let before = state.value_of(content, &Expression::Variable(variable))?;
        let mut value = before.clone();
        sentences::value(ui, &name, &mut value);
        (value != before).then_some(Assumption::Variable(variable, value))
    } else if let Some(stat) = document.view::<Stat>() {
        let mut value = crate::base::Fixed::whole(state.stat(stat).to_f32().ceil() as i32);
        form::number_in(ui, &mut value, 0.0..=f64::from(state.maximum(stat)).max(0.0), "")
            .accessible_name(name)
            .changed()
            .then_some(Assumption::Stat(stat.id, value))
    } else if let Some(quest) = handle.typed() {
        let options = [
            (QuestStatus::Available, "not started"),
            (QuestStatus::Active, "active, from its start"),
            (QuestStatus::Completed, "completed"),
        ];
        form::menu(ui, &name, state.quest_status(content, quest).label(), options)
            .map(|status| Assumption::Quest(quest, status))
    } else {
        let item = ItemRef::of(handle)?;
        let mut count = state.carried(item);
        form::whole(ui, &mut count, 0..=9999, " carried")
            .accessible_name(name)
            .changed()
            .then_some(Assumption::Carries(item, count))
    }
}

impl Watch {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
        let (content, state, mut set) = (bench.content(), session.state(), None);
        let side = egui::Panel::right("watch why")
            .exact_size(ui.available_width() * 0.45)
            .frame(egui::Frame::new().inner_margin(egui::Margin::symmetric(6, 0)));
        side.show(ui, |ui| {
            form::search(ui, "Filter what is watched", &mut self.query);
            let quest = self.asked.and_then(|asked| content.get(asked.typed::<Quest>()?)).map(|quest| {
                let steps = state
                    .live_steps(quest)
                    .into_iter()
                    .map(|(id, step)| crate::sim::Reason::at(id, format!("Live: {}", step.summary(&content))));
                steps.chain(state.explain(&content, &quest.requires, quest.id.into())).collect()
            });
            let character = self.asked.and_then(|asked| content.get(asked.typed::<Character>()?));
            let reasons = quest.or(character
                .map(|own| [state.explain_guise(&content, own), state.explain_plan(&content, own.id)].concat()));
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| super::log::reasons(ui, bench, &reasons.unwrap_or_default()));
        });
        let query = self.query.trim().to_lowercase();
        let documents: Vec<_> = KINDS
            .iter()
            .flat_map(|kind| content.in_key_order(*kind))
            .filter(|document| query.is_empty() || document.name.to_lowercase().contains(&query))
            .collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, documents.len(), |ui, rows| {
            for document in &documents[rows] {
                let (handle, is_asked) = (document.handle(), self.asked == Some(document.handle()));
                let row = Row { is_selected: is_asked, reserved: 150.0, ..Row::new(&document.name) }
                    .with_picture(ui, bench, &content, handle);
                row.clicked().then(|| bench.open(handle));
                let room = row.rect.with_min_x(row.rect.right() - 160.0).with_max_x(row.rect.right() - 10.0);
                let mut end = ui.new_child(
                    egui::UiBuilder::new()
                        .id_salt(handle)
                        .max_rect(room)
                        .layout(egui::Layout::left_to_right(egui::Align::Center)),
                );
                set = value(&mut end, &content, state, document).or(set.take());
                let name = format!("Explain {}", document.name);
                if matches!(handle.kind, Kind::Quest | Kind::Character)
                    && widgets::icon_toggle(&mut end, icons::WHY, &name, "", is_asked).clicked()
                {
                    self.asked = (!is_asked).then_some(handle);
                }
            }
        });
        set.into_iter().for_each(|assumption| session.send(Input::Assume(assumption)));
    }
}
