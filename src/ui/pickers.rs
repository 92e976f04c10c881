//! Choosing what a reference refers to: by searching names, or from a palette. Written once for every kind.

use super::palette::Palette;
use super::widgets::{self, ROW_HEIGHT, Row};
use super::{Workbench, form, icons, theme};
use crate::base::{Id, RawId};
use crate::content::*;
use egui::{
    Key, Popup, PopupCloseBehavior, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};

/// A button that shows a picture and a name, and opens a picker.
fn chip(ui: &mut Ui, name: &str, text: &str, is_wrong: bool, picture: impl FnOnce(&Ui, Rect)) -> Response {
    form::fit_on_line(ui, text, 50.0, |ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, name));
        let (tokens, visuals) = (theme::tokens(ui), ui.style().interact(&response));
        ui.painter().rect(rect, theme::RADIUS, visuals.bg_fill, visuals.bg_stroke, StrokeKind::Inside);
        picture(ui, Rect::from_center_size(pos2(rect.left() + 14.0, rect.center().y), Vec2::splat(18.0)));
        let colour = if is_wrong { tokens.error } else { tokens.text };
        widgets::paint_line(
            ui,
            rect.with_min_x(rect.left() + 28.0).with_max_x(rect.right() - 18.0),
            text,
            13.5,
            colour,
        );
        widgets::paint_line(ui, rect.with_min_x(rect.right() - 19.0), icons::DROP_DOWN, 15.0, tokens.weak);
        response
    })
}

fn popup<R>(button: &Response, contents: impl FnOnce(&mut Ui) -> Option<R>) -> Option<R> {
    let popup =
        Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(2.0);
    let picked = popup.show(|ui| contents(ui).inspect(|_| ui.close()));
    picked?.inner
}

/// Picks a document of some kinds.
pub struct Picker<'a> {
    /// What the field is called.
    pub name: &'a str,
    pub kinds: &'a [Kind],
    /// What "nothing" is called, if it is allowed.
    pub none: Option<&'a str>,
    /// The name that a document made from here gets, unless one is typed.
    pub new_name: Option<&'a str>,
}

impl<'a> Picker<'a> {
    pub fn new(name: &'a str, kinds: &'a [Kind]) -> Self {
        Self { name, kinds, none: None, new_name: None }
    }

    /// Returns the new value on the frame that one is picked.
    pub fn show(&self, ui: &mut Ui, bench: &mut Workbench, current: Option<Handle>) -> Option<Option<Handle>> {
        let (content, kind) = (bench.content(), *self.kinds.first()?);
        let current = current.filter(|handle| handle.id != RawId::default());
        let text = match (current, self.none) {
            (Some(handle), _) => content.name_of(handle),
            (None, Some(none)) => none.into(),
            (None, None) => format!("choose {}", with_article(kind.noun())).into(),
        };
        let is_wrong = current.map_or(self.none.is_none(), |handle| content.document(handle).is_none());
        let shown = current.unwrap_or(Handle { kind, id: RawId::default() });
        let button =
            chip(ui, self.name, &text, is_wrong, |ui, square| bench.pictures.document(ui, &content, shown, square));
        let button = button.on_hover_text(format!("{}: click to choose or make one", self.name));
        let query_id = button.id.with("query");
        if button.clicked() {
            ui.data_mut(|data| data.remove::<String>(query_id));
        }
        popup(&button, |ui| {
            let mut query: String = ui.data(|data| data.get_temp(query_id)).unwrap_or_default();
            let picked = self.list(ui, bench, current, &mut query);
            ui.data_mut(|data| data.insert_temp(query_id, query));
            picked
        })
    }

    fn list(
        &self,
        ui: &mut Ui,
        bench: &mut Workbench,
        current: Option<Handle>,
        query: &mut String,
    ) -> Option<Option<Handle>> {
        ui.set_width(250.0);
        let enters = ui.input(|input| input.key_pressed(Key::Enter));
        form::search(ui, "Search or name a new one", query).request_focus();
        ui.spacing_mut().item_spacing.y = 0.0;
        let (content, typed, tokens) = (bench.content(), query.trim(), theme::tokens(ui));
        let wanted = typed.to_lowercase();
        let all = self
            .kinds
            .iter()
            .flat_map(|kind| content.of_kind(*kind))
            .map(|document| (document.name.to_lowercase(), document));
        let mut found: Vec<_> = all.filter(|(name, _)| name.contains(&wanted)).collect();
        found.sort_by(|(a, first), (b, second)| {
            (!a.starts_with(&wanted), a, &first.key).cmp(&(!b.starts_with(&wanted), b, &second.key))
        });
        let mut picked = found.first().filter(|_| enters).map(|(_, document)| Some(document.handle()));
        if let Some(none) = self.none.filter(|_| typed.is_empty())
            && Row::new(none).with_icon(ui, icons::BLOCK, tokens.weak).clicked()
        {
            picked = Some(None);
        }
        let height = (found.len() as f32 * ROW_HEIGHT).min(260.0);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show_rows(
            ui,
            ROW_HEIGHT,
            found.len(),
            |ui, rows| {
                for (_, document) in found.get(rows).unwrap_or_default() {
                    let row = Row { is_selected: current == Some(document.handle()), ..Row::new(&document.name) };
                    if row.with_picture(ui, bench, &content, document.handle()).clicked() {
                        picked = Some(Some(document.handle()));
                    }
                }
            },
        );
        ui.separator();
        for (index, kind) in self.kinds.iter().enumerate() {
            let label = if typed.is_empty() {
                format!("Create a new {}", kind.noun())
            } else {
                format!("Create {} “{typed}”", kind.noun())
            };
            if Row::new(&label).with_icon(ui, icons::ADD, tokens.accent).clicked()
                || enters && found.is_empty() && index == 0
            {
                let suggested = self.new_name.map(|name| crate::edit::documents::free_name(&content, *kind, name));
                picked = Some(Some(
                    bench.create(*kind, Some(typed).filter(|name| !name.is_empty()).or(suggested.as_deref())),
                ));
            }
        }
        if let Some(handle) = current.filter(|handle| content.document(*handle).is_some())
            && Row::new(&format!("Go to {}", content.name_of(handle))).with_icon(ui, icons::OPEN, tokens.blue).clicked()
        {
            bench.open(handle);
            ui.close();
        }
        picked
    }
}

pub fn required<T: Data>(ui: &mut Ui, bench: &mut Workbench, name: &str, id: &mut Id<T>) {
    *id = Picker::new(name, &[T::KIND])
        .show(ui, bench, Some((*id).into()))
        .flatten()
        .and_then(Handle::typed)
        .unwrap_or(*id);
}

pub fn optional<T: Data>(ui: &mut Ui, bench: &mut Workbench, name: &str, none: &str, id: &mut Option<Id<T>>) {
    if let Some(picked) =
        (Picker { none: Some(none), ..Picker::new(name, &[T::KIND]) }).show(ui, bench, id.map(Handle::from))
    {
        *id = picked.and_then(Handle::typed);
    }
}

/// An optional dialogue, with a button that opens it for writing.
pub fn dialogue(ui: &mut Ui, bench: &mut Workbench, name: &str, new_name: &str, id: &mut Option<Id<Dialogue>>) {
    ui.horizontal(|ui| {
        let width = ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x;
        let picker = Picker { none: Some("None"), new_name: Some(new_name), ..Picker::new(name, &[Kind::Dialogue]) };
        if let Some(picked) = ui.allocate_ui(vec2(width, 24.0), |ui| picker.show(ui, bench, id.map(Handle::from))).inner
        {
            *id = picked.and_then(Handle::typed);
        }
        if widgets::icon_button(ui, icons::RENAME, &format!("Write the {}", name.to_lowercase())).clicked() {
            let name = crate::edit::documents::free_name(bench.history.content(), Kind::Dialogue, new_name);
            let dialogue = *id.get_or_insert_with(|| Id::from_raw(bench.create(Kind::Dialogue, Some(&name)).id));
            bench.open(dialogue);
        }
    });
}

pub fn item(ui: &mut Ui, bench: &mut Workbench, name: &str, item: &mut ItemRef) {
    *item = Picker::new(name, ItemRef::KINDS)
        .show(ui, bench, Some((*item).into()))
        .flatten()
        .and_then(ItemRef::of)
        .unwrap_or(*item);
}

/// A picture of a tile that opens the palettes.
pub fn tile(ui: &mut Ui, bench: &mut Workbench, name: &str, side: f32, tile: &mut Option<TileRef>) {
    let (content, tokens) = (bench.content(), theme::tokens(ui));
    let (rect, button) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, name));
    ui.painter().rect(rect, theme::RADIUS, tokens.well, ui.style().interact(&button).bg_stroke, StrokeKind::Inside);
    if !bench.pictures.tile(ui.painter(), &content, *tile, rect.shrink(2.0)) {
        let (icon, colour) =
            if tile.is_some() { (icons::ERROR, tokens.error) } else { (icons::ADD_IMAGE, tokens.weak) };
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, icon, egui::FontId::proportional(16.0), colour);
    }
    let button = button.on_hover_text(format!("{name}: click to choose a tile"));
    let picked = popup(&button, |ui| {
        ui.set_width(320.0);
        let tilesets = content.in_key_order(Kind::Tileset);
        // The tileset last looked at is the likeliest for the next icon too.
        let memory = egui::Id::unique("tile picker");
        let last: Option<Id<Tileset>> = if button.clicked() { tile.map(|tile| tile.tileset) } else { None }
            .or(ui.data(|data| data.get_temp(memory)));
        let Some(mut shown) =
            last.filter(|id| content.get(*id).is_some()).or(tilesets.first().map(|first| Id::from_raw(first.id)))
        else {
            widgets::note(ui, "Sprites and icons are tiles, and the project has none yet.");
            widgets::add_art_buttons(ui, bench);
            return None;
        };
        ui.horizontal_wrapped(|ui| {
            tilesets
                .iter()
                .for_each(|tileset| _ = ui.selectable_value(&mut shown, Id::from_raw(tileset.id), &tileset.name))
        });
        ui.data_mut(|data| data.insert_temp(memory, shown));
        let marked = tile.filter(|tile| tile.tileset == shown).map(|tile| tile.number);
        let palette = ui
            .allocate_ui(vec2(320.0, 300.0), |ui| {
                Palette::new("Tiles to choose from", shown).fitted(ui, bench, |number| Some(number) == marked)
            })
            .inner;
        let picked =
            palette.and_then(|palette| palette.picked_tile()).map(|number| Some(TileRef { tileset: shown, number }));
        picked.or(widgets::button(ui, icons::BLOCK, "No picture", "Leave it without one").clicked().then_some(None))
    });
    *tile = picked.unwrap_or(*tile);
}

/// A whole image from a file, with buttons to choose and to clear it.
pub fn picture(
    ui: &mut Ui,
    bench: &mut Workbench,
    name: &str,
    purpose: super::ImagePurpose,
    picture: &mut Option<Sheet>,
) {
    if let Some(shown) = *picture {
        let (square, _) = ui.allocate_exact_size(Vec2::splat(44.0), Sense::hover());
        let content = bench.content();
        bench.pictures.sheet(ui.painter(), &content, shown, super::fitted(shown.size, square));
        picture.take_if(|_| widgets::icon_button(ui, icons::CLOSE, &format!("Clear the {name}")).clicked());
    }
    if widgets::icon_button(ui, icons::ADD_IMAGE, &format!("Choose the {name}")).clicked() {
        bench.requests.push(super::Request::ChooseImages(purpose));
    }
}

/// Names an object, with a button that goes to the levels to click another.
pub fn object(ui: &mut Ui, bench: &mut Workbench, aim: crate::edit::story::Aim, current: Option<Id<Object>>) {
    let content = bench.content();
    if let Some((id, level)) = current.and_then(|id| Some((id, content.level_of(id)?)))
        && ui.link(content.label_of(id)).on_hover_text(format!("In {}", level.name)).clicked()
    {
        bench.open(Location::part(level.id, id));
    }
    if widgets::button(ui, icons::PICKER, "Pick in a level", "Then click it, in any level").clicked() {
        bench.requests.push(super::Request::Aim(aim));
    }
}
