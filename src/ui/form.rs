//! Fields for plain values. Looking at a value never changes it, even one that is out of range.

use super::{icons, widgets};
use crate::base::{Fixed, Size};
use crate::content::{Colour, Options};
use egui::{Align, ComboBox, DragValue, Label, Layout, Response, RichText, TextEdit, Ui, emath::Numeric, vec2};
use std::ops::RangeInclusive;

const LABEL_WIDTH: f32 = 88.0;

/// A label and its fields. The tip explains it, and unnamed fields take the label as their name.
pub fn row<R>(ui: &mut Ui, label: &str, tip: &str, fields: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(LABEL_WIDTH, 24.0));
            ui.add(Label::new(RichText::new(label).weak()).truncate()).on_hover_text(if tip.is_empty() {
                label
            } else {
                tip
            });
        });
        ui.push_id(label, |ui| ui.horizontal_wrapped(|ui| ui.name_inputs(label, fields)).inner).inner
    });
    row.inner
}

pub fn line(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(6.0, 4.0))).accessible_name(name)
}

pub fn paragraph(ui: &mut Ui, name: &str, hint: &str, text: &mut String) -> Response {
    let field = TextEdit::multiline(text)
        .hint_text(hint.to_owned())
        .desired_rows(2)
        .desired_width(f32::INFINITY)
        .margin(vec2(6.0, 4.0));
    ui.add(field).accessible_name(name)
}

/// Text that players read, in which a variable's name in braces shows its value.
pub fn prose(ui: &mut Ui, content: &crate::content::Content, name: &str, hint: &str, stored: &mut String) {
    let mut typed = crate::content::text::with_names(content, stored);
    if paragraph(ui, name, hint, &mut typed)
        .on_hover_text("To show a value, put the name of a variable, stat or item in braces: {Coins}")
        .changed()
    {
        *stored = crate::content::text::with_ids(content, &typed);
    }
}

pub fn search(ui: &mut Ui, name: &str, query: &mut String) -> Response {
    let field = TextEdit::singleline(query)
        .hint_text(format!("{} {name}", icons::SEARCH))
        .desired_width(f32::INFINITY)
        .margin(vec2(6.0, 4.0));
    ui.add(field).accessible_name(name)
}

/// Takes a decimal comma as well as a point.
fn parse(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    // "1,000" is one to some people and a thousand to others.
    let is_ambiguous = text
        .split_once(',')
        .is_some_and(|(whole, rest)| rest.len() == 3 && whole.trim_start_matches(['-', '+']) != "0");
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && !is_ambiguous)
}

fn drag_value<'a, T: Numeric>(value: &'a mut T, range: RangeInclusive<T>, unit: &str) -> DragValue<'a> {
    DragValue::new(value).range(range).clamp_existing_to_range(false).custom_parser(parse).suffix(unit.to_owned())
}

pub fn whole<T: Numeric>(ui: &mut Ui, value: &mut T, range: RangeInclusive<T>, unit: &str) -> Response {
    ui.add(drag_value(value, range, unit).speed(0.15))
}

pub fn number_in(ui: &mut Ui, value: &mut Fixed, range: RangeInclusive<f64>, unit: &str) -> Response {
    let mut shown = f64::from(*value);
    let speed = ((range.end() - range.start()) / 200.0).clamp(0.01, 1.0);
    let response = ui.add(
        drag_value(&mut shown, range, unit)
            .speed(speed)
            .custom_formatter(|number, _| Fixed::nearest(number).to_string()),
    );
    if response.changed() {
        *value = Fixed::nearest(shown);
    }
    response
}

pub fn number(ui: &mut Ui, value: &mut Fixed) -> Response {
    number_in(ui, value, -f64::from(Fixed::MAX)..=Fixed::MAX.into(), "")
}

/// Width and height, named "{name} width" and "{name} height".
pub fn size(ui: &mut Ui, name: &str, size: &mut Size, limit: i32) {
    whole(ui, &mut size.width, 1..=limit, "").accessible_name(format!("{name} width"));
    ui.weak("×");
    whole(ui, &mut size.height, 1..=limit, "").accessible_name(format!("{name} height"));
}

pub fn colour(ui: &mut Ui, colour: &mut Colour) -> Response {
    let mut shown = colour.0;
    let response = ui.color_edit_button_srgb(&mut shown);
    if response.changed() {
        colour.0 = shown;
    }
    response
}

/// A menu of labelled values. Returns the one picked this frame.
pub fn menu<T>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    options: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> Option<T> {
    let menu = ComboBox::from_id_salt((name, ui.next_auto_id())).selected_text(current).width(16.0).height(400.0);
    let shown = fit_on_line(ui, current, 34.0, |ui| {
        menu.truncate().show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let entry = |(value, label): (T, _)| {
                ui.selectable_label(AsRef::<str>::as_ref(&label) == current, AsRef::<str>::as_ref(&label))
                    .clicked()
                    .then_some(value)
            };
            options.into_iter().filter_map(entry).last()
        })
    });
    ui.ctx().accesskit_node_builder(shown.response.accessible_name(name).id, |node| node.set_value(current));
    shown.inner.flatten()
}

/// Makes room for a control that shows `text`, on the next line of a sentence if this one is full.
pub fn fit_on_line<R>(ui: &mut Ui, text: &str, padding: f32, control: impl FnOnce(&mut Ui) -> R) -> R {
    let text_width = ui
        .painter()
        .layout_no_wrap(text.into(), egui::TextStyle::Button.resolve(ui.style()), egui::Color32::PLACEHOLDER)
        .size()
        .x;
    let width = (text_width + padding + 2.0).min(ui.max_rect().width());
    ui.allocate_ui_with_layout(vec2(width, ui.spacing().interact_size.y), Layout::left_to_right(Align::Center), control)
        .inner
}

pub fn choice<T: Options>(ui: &mut Ui, name: &str, value: &mut T) {
    *value = menu(ui, name, value.label(), T::ALL.iter().map(|option| (*option, option.label()))).unwrap_or(*value);
}

/// The options side by side.
pub fn tabs<T: Options>(ui: &mut Ui, value: &mut T) -> bool {
    T::ALL.iter().fold(false, |picked, option| ui.selectable_value(value, *option, option.label()).clicked() | picked)
}

/// Cards that can be reordered and removed. `noun` names them in their menus.
pub fn list<T>(ui: &mut Ui, noun: &str, items: &mut Vec<T>, mut fields: impl FnMut(&mut Ui, usize, &mut T)) {
    let (count, mut swap, mut remove) = (items.len(), None, None);
    for (index, item) in items.iter_mut().enumerate() {
        ui.push_id((noun, index), |ui| {
            widgets::card(ui, |ui| {
                ui.horizontal_top(|ui| {
                    let width = ui.available_width() - widgets::ROW_HEIGHT - ui.spacing().item_spacing.x;
                    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                        (ui.set_width(width), fields(ui, index, item))
                    });
                    egui::Popup::menu(&widgets::icon_button(
                        ui,
                        icons::MORE,
                        &format!("Move or remove {noun} {}", index + 1),
                    ))
                    .show(|ui| {
                        if ui.add_enabled(index > 0, egui::Button::new("Move up")).clicked() {
                            swap = Some(index - 1);
                        }
                        if ui.add_enabled(index + 1 < count, egui::Button::new("Move down")).clicked() {
                            swap = Some(index);
                        }
                        if ui.button("Remove").clicked() {
                            remove = Some(index);
                        }
                    });
                });
            });
        });
    }
    swap.into_iter().for_each(|index| items.swap(index, index + 1));
    remove.into_iter().for_each(|index| drop(items.remove(index)));
}

/// A button that offers kinds of thing to add. Returns the one picked.
pub fn add_menu<T>(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    options: impl IntoIterator<Item = (&'static str, T)>,
) -> Option<T> {
    let menu = egui::Popup::menu(&widgets::button(ui, icons::ADD, label, tip));
    menu.show(|ui| options.into_iter().filter(|(label, _)| ui.button(*label).clicked()).last())?
        .inner
        .map(|(_, value)| value)
}
