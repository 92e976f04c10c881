//! Editing the value of a field that the designer defined.

use super::pickers::Picker;
use super::{ObjectPick, Workbench, form, icons, widgets};
use crate::base::Id;
use crate::content::*;
use egui::Ui;

pub fn value(ui: &mut Ui, bench: &mut Workbench, field: &Field, value: &mut FieldValue) {
    if !field.allows(value)
        && widgets::button(ui, icons::WARNING, "Mend", "The value no longer fits the field").clicked()
    {
        *value = field.blank();
    }
    let FieldValue::List(values) = value else { return single(ui, bench, field, value) };
    ui.vertical(|ui| {
        form::list(ui, "entry", values, |ui, _, value| _ = ui.horizontal_wrapped(|ui| single(ui, bench, field, value)));
        if widgets::button(ui, icons::ADD, "Add an entry", "One more value in the list").clicked() {
            values.push(field.holds.blank());
        }
    });
}

fn single(ui: &mut Ui, bench: &mut Workbench, field: &Field, value: &mut FieldValue) {
    let name = field.name.as_str();
    match (&field.holds, value) {
        (FieldType::Number { least, most }, FieldValue::Number(number)) => {
            form::number_in(ui, number, f64::from(*least)..=f64::from(*most.max(least)), "").accessible_name(name);
        }
        (FieldType::Text, FieldValue::Text(text)) => _ = form::line(ui, name, text),
        (FieldType::YesNo, FieldValue::YesNo(yes)) => _ = ui.checkbox(yes, "").accessible_name(name),
        (FieldType::Colour, FieldValue::Colour(colour)) => _ = form::colour(ui, colour).accessible_name(name),
        (FieldType::Choice(options), FieldValue::Choice(chosen)) => {
            let current =
                options.iter().find(|option| Some(option.id.0) == *chosen).map_or("None", |option| &option.name);
            let options = options.iter().map(|option| (Some(option.id.0), option.name.as_str()));
            *chosen = form::menu(ui, name, current, [(None, "None")].into_iter().chain(options)).unwrap_or(*chosen);
        }
        (FieldType::Reference(kind), FieldValue::Reference(target)) => {
            let (kinds, current) = ([*kind], target.map(|id| Handle { kind: *kind, id: id.raw() }));
            if let Some(picked) = (Picker { none: Some("None"), ..Picker::new(name, &kinds) }).show(ui, bench, current)
            {
                *target = picked.map(|handle| Id::from_raw(handle.id));
            }
        }
        (FieldType::Object, FieldValue::Object(target)) => object(ui, bench, name, target),
        _ => {}
    }
}

/// A button that waits for a click on an object in a level.
fn object(ui: &mut Ui, bench: &mut Workbench, name: &str, target: &mut Option<Id<Object>>) {
    let (content, asker) = (bench.content(), ui.next_auto_id());
    if let Some(pick) = bench.object_pick.take_if(|pick| pick.asker == asker && pick.answer.is_some()) {
        *target = pick.answer;
    }
    let is_waiting = bench.object_pick.is_some_and(|pick| pick.asker == asker);
    let label = match *target {
        _ if is_waiting => "Click an object".into(),
        Some(id) => content.label_of(id),
        None => "None".into(),
    };
    let button = ui.add(egui::Button::new(format!("{} {label}", icons::PICKER)).selected(is_waiting).truncate());
    if button.accessible_name(name).on_hover_text("Click, then click an object in the level").clicked() {
        bench.object_pick = (!is_waiting).then_some(ObjectPick { asker, answer: None });
    }
    if target.is_some() && widgets::icon_button(ui, icons::CLOSE, &format!("Clear {name}")).clicked() {
        *target = None;
    }
}
