//! The designer's own types of object, and their fields.

use crate::base::{Fixed, Id, OwnId};
use crate::content::*;
use crate::edit::documents::first_free;
use crate::ui::{Workbench, fields, form, icons, pickers, widgets};
use egui::Ui;

pub fn object_type(ui: &mut Ui, bench: &mut Workbench, id: Id<ObjectType>, own: &mut ObjectType) {
    form::row(ui, "Shape", "How new objects of this type are drawn", |ui| form::choice(ui, "Shape", &mut own.shape));
    form::row(ui, "Sprite", "", |ui| pickers::tile(ui, bench, "Sprite", super::PICTURE, &mut own.sprite));
    form::row(ui, "Colour", "Of its outline, or of its token while it has no sprite", |ui| {
        form::colour(ui, &mut own.colour)
    });
    super::place_button(ui, bench, id.into());
    widgets::heading(ui, "Fields");
    form::list(ui, "field", &mut own.fields, |ui, index, field| field_form(ui, bench, index, field));
    let types = [
        ("Number", FieldType::Number { least: Fixed::ZERO, most: Fixed::whole(100) }),
        ("Text", FieldType::Text),
        ("Yes or no", FieldType::YesNo),
        ("Choice", FieldType::Choice(Vec::new())),
        ("Colour", FieldType::Colour),
        ("Another object", FieldType::Object),
        ("Content", FieldType::Reference(Kind::Item)),
    ];
    let options = types.map(|(label, holds)| (label, (label, holds)));
    if let Some((label, holds)) =
        form::add_menu(ui, "Add a field", "A value that each object of this type has, for the game's own code", options)
    {
        let name = first_free(label, ' ', &own.fields.iter().map(|field| field.name.as_str()).collect());
        own.fields.push(Field::new(&name, holds));
    }
}

fn field_form(ui: &mut Ui, bench: &mut Workbench, index: usize, field: &mut Field) {
    form::line(ui, &format!("Name of field {}", index + 1), &mut field.name);
    let before = (field.holds.clone(), field.list);
    match &mut field.holds {
        FieldType::Number { least, most } => form::row(ui, "Range", "", |ui| {
            form::number_in(ui, least, -1e9..=f64::from(*most), "").accessible_name("Least");
            form::number_in(ui, most, f64::from(*least)..=1e9, "").accessible_name("Most");
        }),
        FieldType::Choice(options) => {
            form::list(ui, "option", options, |ui, index, option| {
                _ = form::line(ui, &format!("Option {}", index + 1), &mut option.name)
            });
            if widgets::button(ui, icons::ADD, "Add an option", "One more thing to choose").clicked() {
                options.push(FieldOption { id: OwnId::random(), name: format!("Option {}", options.len() + 1) });
            }
        }
        FieldType::Reference(kind) => form::row(ui, "Names", "The kind of content that it refers to", |ui| {
            let kinds = Kind::ALL
                .iter()
                .filter(|kind| kind.is_exported() && **kind != Kind::Game)
                .map(|kind| (*kind, with_article(kind.noun())));
            if let Some(picked) =
                form::menu(ui, "Kind of content", &with_article(kind.noun()), kinds).filter(|picked| picked != kind)
            {
                *kind = picked;
                field.default = if field.list { FieldValue::List(Vec::new()) } else { FieldValue::Reference(None) };
            }
        }),
        _ => {}
    }
    ui.checkbox(&mut field.list, "A list").on_hover_text("It holds any number of such values");
    if (field.holds.clone(), field.list) != before && !field.allows(&field.default) {
        field.default = field.blank();
    }
    if field.holds != FieldType::Object {
        let mut default = field.default.clone();
        form::row(ui, "Default", "What a new object has", |ui| fields::value(ui, bench, field, &mut default));
        field.default = default;
    }
}
