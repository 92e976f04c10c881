//! Buttons, rows and headings that look the same everywhere.

use super::{Request, Workbench, icons, theme};
use crate::content::{Content, Handle, Kind, Location, capitalised};
use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Layout, Margin, Rect, Response, RichText, Role, Sense, Stroke, Ui,
    Vec2, WidgetInfo, pos2, text::LayoutJob, vec2,
};

pub const ROW_HEIGHT: f32 = 26.0;

/// A button with an icon before its label.
pub fn button(ui: &mut Ui, icon: &str, label: &str, tip: &str) -> Response {
    ui.button(format!("{icon} {label}")).accessible_name(label).on_hover_text(tip).on_disabled_hover_text(tip)
}

/// The button that a dialog or an empty panel is for.
pub fn main_button(ui: &mut Ui, icon: &str, label: &str) -> Response {
    let tokens = theme::tokens(ui);
    let text = RichText::new(format!("{icon} {label}").trim_start()).color(tokens.on_colour);
    ui.add(Button::new(text).fill(tokens.accent).stroke(Stroke::new(1.0, tokens.accent)).min_size(vec2(76.0, 24.0)))
        .accessible_name(label)
}

/// An icon that stays lit while `is_on`. The tip follows the name in the tooltip.
pub fn icon_toggle(ui: &mut Ui, icon: &str, name: &str, tip: &str, is_on: bool) -> Response {
    let (tokens, (rect, response)) =
        (theme::tokens(ui), ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::click()));
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    paint_highlight(ui, rect, &response, is_on);
    let colour = if is_on {
        tokens.accent
    } else if response.hovered() {
        tokens.strong
    } else {
        tokens.weak
    };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(17.0), colour);
    response.on_hover_ui(|ui| {
        ui.strong(name);
        if !tip.is_empty() {
            ui.weak(tip);
        }
    })
}

pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    icon_toggle(ui, icon, name, "", false)
}

/// An icon that switches `value` on and off.
pub fn switch(ui: &mut Ui, icon: &str, name: &str, tip: &str, value: &mut bool) {
    *value ^= icon_toggle(ui, icon, name, tip, *value).clicked();
}

pub fn paint_highlight(ui: &Ui, rect: Rect, response: &Response, is_selected: bool) {
    let tokens = theme::tokens(ui);
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, if is_selected { tokens.selection } else { tokens.hover });
    }
}

/// One line of text in a rectangle, ending in an ellipsis if it is too long.
pub fn paint_line(ui: &Ui, rect: Rect, text: &str, size: f32, colour: Color32) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = ui.painter().layout_job(job);
    let placed = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(placed.min, galley, colour);
    placed
}

/// A row of a list, as wide as there is room for.
pub struct Row<'a> {
    pub label: &'a str,
    /// Fainter, after the label.
    pub detail: &'a str,
    pub is_selected: bool,
    pub indent: f32,
    /// Room kept free at the right end.
    pub reserved: f32,
    pub sense: Sense,
}

impl<'a> Row<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, detail: "", is_selected: false, indent: 0.0, reserved: 0.0, sense: Sense::click() }
    }

    /// `picture` draws into the square before the label.
    pub fn show(self, ui: &mut Ui, picture: impl FnOnce(&Ui, Rect)) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), self.sense);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_selected, self.label));
        if ui.is_rect_visible(rect) {
            let tokens = theme::tokens(ui);
            paint_highlight(ui, rect, &response, self.is_selected);
            let square =
                Rect::from_center_size(pos2(rect.left() + self.indent + 15.0, rect.center().y), Vec2::splat(22.0));
            picture(ui, square);
            let room = rect.with_min_x(square.right() + 6.0).with_max_x(rect.right() - 4.0 - self.reserved);
            let label =
                paint_line(ui, room, self.label, 13.5, if self.is_selected { tokens.strong } else { tokens.text });
            if !self.detail.is_empty() && label.right() + 40.0 < room.right() {
                paint_line(ui, room.with_min_x(label.right() + 8.0), self.detail, 12.0, tokens.weak);
            }
        }
        response
    }

    pub fn with_icon(self, ui: &mut Ui, icon: &str, colour: Color32) -> Response {
        self.show(ui, |ui, square| {
            _ = ui.painter().text(square.center(), Align2::CENTER_CENTER, icon, FontId::proportional(16.0), colour)
        })
    }

    pub fn with_picture(self, ui: &mut Ui, bench: &mut Workbench, content: &Content, of: Handle) -> Response {
        self.show(ui, |ui, square| bench.pictures.document(ui, content, of, square))
    }
}

/// A row that names a place, and goes there when clicked.
pub fn link(ui: &mut Ui, bench: &mut Workbench, content: &Content, to: Location, detail: &str) {
    let row = Row { detail, ..Row::new("") };
    if (Row { label: &content.name_of(to.document), ..row })
        .with_picture(ui, bench, content, to.document)
        .on_hover_text("Go there")
        .clicked()
    {
        bench.open(to);
    }
}

/// The right-click menu of any document.
pub fn document_menu(ui: &mut Ui, bench: &mut Workbench, handle: Handle) {
    let entries = [
        (icons::RENAME, "Rename", Request::Rename(handle)),
        (icons::DUPLICATE, "Duplicate", Request::Duplicate(handle)),
        (icons::DELETE, "Delete", Request::Delete(handle)),
    ];
    for (icon, label, request) in entries.into_iter().take(if handle.kind == Kind::Game { 1 } else { 3 }) {
        if ui.button(format!("{icon} {label}")).accessible_name(label).clicked() {
            bench.requests.push(request);
        }
    }
}

pub fn new_label(kind: Kind) -> String {
    format!("New {}", kind.noun())
}

/// A heading inside a panel, with controls at its right end.
pub fn section(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.with_layout(Layout::right_to_left(Align::Center), controls);
    });
}

pub fn heading(ui: &mut Ui, title: &str) {
    section(ui, title, |_| {});
}

/// A sentence of help.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).weak()).wrap());
}

/// The strip of tools above a canvas.
pub fn toolbar<R>(ui: &mut Ui, tools: impl FnOnce(&mut Ui) -> R) -> R {
    let result = Frame::new().inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.horizontal_wrapped(tools).inner
    });
    ui.add_space(-ui.spacing().item_spacing.y);
    result.inner
}

/// A box around things that belong together.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let tokens = theme::tokens(ui);
    let frame = Frame::new()
        .fill(tokens.hover.gamma_multiply(0.25))
        .stroke((1.0, tokens.border))
        .corner_radius(theme::RADIUS + 1)
        .inner_margin(6);
    frame.show(ui, |ui| (ui.take_available_width(), contents(ui)).1).inner
}

/// What a panel with nothing in it shows: what it is for, and the first step.
pub fn empty_state(ui: &mut Ui, icon: &str, title: &str, text: &str, first_step: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space(((ui.available_height() - 190.0) * 0.4).clamp(4.0, 220.0));
        ui.set_max_width(ui.available_width().min(380.0));
        ui.label(RichText::new(icon).size(36.0).weak());
        ui.label(RichText::new(capitalised(title)).size(16.0).strong());
        ui.weak(text);
        ui.add_space(4.0);
        first_step(ui);
    });
}

/// The two ways to get art into a project.
pub fn add_art_buttons(ui: &mut Ui, bench: &mut Workbench) {
    if main_button(ui, icons::ADD_IMAGE, "Add an image")
        .on_hover_text("Choose a sheet of tiles, or drop one on the window")
        .clicked()
    {
        bench.requests.push(Request::ChooseImages(super::ImagePurpose::NewTileset));
    }
    if button(
        ui,
        icons::TERRAIN,
        "Use the starter art",
        "Copy the samples' tiles, characters and icons into this project",
    )
    .clicked()
    {
        bench.requests.push(Request::AddStarterArt);
    }
}

/// Text on a dark pill, legible over any art. `at` is the middle of its bottom edge.
pub fn paint_tag(painter: &egui::Painter, at: egui::Pos2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), colour);
    let rect = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 2.0), galley.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), theme::RADIUS, theme::ART_SHADOW);
    painter.galley(rect.min, galley, colour);
}

/// A heading that hides its contents until it is clicked.
pub fn fold(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let id = egui::Id::unique(("fold", title));
    let was_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let icon = if was_open { icons::OPENED } else { icons::CLOSED };
    let is_open = was_open ^ Row::new(title).with_icon(ui, icon, theme::tokens(ui).weak).clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    if is_open {
        contents(ui);
    }
}

/// Controls over the right end of a row that has already been drawn.
pub fn at_end_of<R>(ui: &mut Ui, row: Rect, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let mut end = ui.new_child(egui::UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center)));
    end.spacing_mut().item_spacing.x = 0.0;
    controls(&mut end)
}

/// A strip along the bottom of a tab, under its canvas.
pub fn tray<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(theme::tokens(ui).panel).inner_margin(8);
    egui::Panel::bottom(ui.scope_id().with("tray")).resizable(false).frame(frame).show(ui, contents).inner
}

/// Whether a key went down with no modifier, in the panel that has the keyboard.
pub fn pressed(ui: &Ui, bench: &Workbench, key: egui::Key) -> bool {
    bench.has_keys && ui.input(|input| input.key_pressed(key) && input.modifiers.is_none())
}

pub fn new_quest_button(ui: &mut Ui, bench: &mut Workbench, giver: crate::base::Id<crate::content::Character>) {
    if button(ui, icons::FLAG, "New quest here", "An offer, a collection and a hand-in, already connected").clicked() {
        let quest = bench.history.edit("New quest", None, |content| crate::edit::story::new_quest(content, giver));
        bench.requests.push(Request::Rename(quest.into()));
    }
}

/// The sides of a cell's rectangle that face no other cell of the same set.
pub fn outer_sides(
    rect: Rect,
    has_neighbour: impl Fn(crate::base::Point) -> bool,
) -> impl Iterator<Item = [egui::Pos2; 2]> {
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    (0..4)
        .filter(move |index| !has_neighbour(crate::base::Point::SIDES[*index]))
        .map(move |index| [corners[index], corners[(index + 1) % 4]])
}
