//! The free-form tags and fields of tiles and items.

use super::{form, icons, sentences, widgets};
use crate::content::{Options, Value, ValueType};
use egui::Ui;
use std::collections::BTreeMap;

/// A line to type in, which gives its text up on Enter.
fn entry(ui: &mut Ui, name: &str) -> Option<String> {
    let memory = ui.scope_id().with(name);
    let mut text: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let field = ui.add(
        egui::TextEdit::singleline(&mut text)
            .hint_text(name.to_owned())
            .desired_width(110.0)
            .margin(egui::vec2(6.0, 4.0)),
    );
    let is_entered = field.accessible_name(name).on_hover_text("Type a name and press Enter").lost_focus();
    let entered = is_entered.then(|| std::mem::take(&mut text).trim().to_owned());
    ui.data_mut(|data| data.insert_temp(memory, text));
    entered.filter(|text| !text.is_empty())
}

pub fn tags(ui: &mut Ui, tags: &mut Vec<String>) {
    form::row(ui, "Tags", "Words to filter by, and for the game's own code", |ui| {
        tags.retain(|tag| !ui.button(format!("{tag} {}", icons::CLOSE)).on_hover_text("Remove the tag").clicked());
        // A table keeps all the tags in one cell, with these signs between them.
        for tag in entry(ui, "Add a tag").iter().flat_map(|text| text.split([',', ';'])).map(str::trim) {
            if !tag.is_empty() && !tags.iter().any(|known| known == tag) {
                tags.push(tag.into());
            }
        }
    });
}

pub fn fields(ui: &mut Ui, fields: &mut BTreeMap<String, Value>) {
    fields.retain(|name, value| {
        form::row(ui, name, "", |ui| {
            sentences::value(ui, name, value);
            let mut is_kept = true;
            egui::Popup::menu(&widgets::icon_button(ui, icons::MORE, &format!("Change or remove {name}"))).show(|ui| {
                let clicked = |kind: &&ValueType| ui.button(format!("Hold {}", kind.label())).clicked();
                ValueType::ALL.iter().filter(clicked).for_each(|kind| *value = kind.blank());
                is_kept = !ui.button("Remove").clicked();
            });
            is_kept
        })
    });
    if let Some(name) = form::row(ui, "Fields", "Named values for the game's own code", |ui| entry(ui, "Add a field")) {
        fields.entry(name).or_insert(ValueType::Number.blank());
    }
}
