//! A surface that pans and zooms, the same way under levels, maps and graphs.

use super::{Workbench, theme};
use crate::render::Bounds;
use egui::{
    CursorIcon, Event, Key, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use serde::{Deserialize, Serialize};

/// Where a canvas is looking. Until the designer moves it, it keeps everything in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Camera(Option<Look>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Look {
    centre: [f64; 2],
    zoom: f64,
}

impl Camera {
    pub fn fit(&mut self) {
        self.0 = None;
    }

    pub fn is_fitting(&self) -> bool {
        self.0.is_none()
    }

    pub fn look_at(&mut self, centre: [f64; 2], zoom: f64) {
        self.0 = Some(Look { centre, zoom });
    }
}

/// Between a canvas's own units and the screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub rect: Rect,
    pub zoom: f64,
    /// Where the canvas's origin is on screen.
    origin: [f64; 2],
}

impl Viewport {
    /// The origin is put on a whole pixel of the screen, which keeps pixel art crisp.
    pub fn new(rect: Rect, centre: [f64; 2], zoom: f64, pixels_per_point: f32) -> Self {
        let scale = f64::from(pixels_per_point);
        let origin = |middle: f32, centre: f64| ((f64::from(middle) - centre * zoom) * scale).round() / scale;
        Self { rect, zoom, origin: [origin(rect.center().x, centre[0]), origin(rect.center().y, centre[1])] }
    }

    pub fn to_screen(&self, [x, y]: [f64; 2]) -> Pos2 {
        pos2((self.origin[0] + x * self.zoom) as f32, (self.origin[1] + y * self.zoom) as f32)
    }

    pub fn to_canvas(&self, at: Pos2) -> [f64; 2] {
        [(f64::from(at.x) - self.origin[0]) / self.zoom, (f64::from(at.y) - self.origin[1]) / self.zoom]
    }

    pub fn rect_of(&self, bounds: Bounds) -> Rect {
        Rect::from_min_max(self.to_screen(bounds.min), self.to_screen(bounds.max))
    }

    pub fn visible(&self) -> Bounds {
        Bounds { min: self.to_canvas(self.rect.min), max: self.to_canvas(self.rect.max) }
    }

    pub fn centre(&self) -> [f64; 2] {
        self.to_canvas(self.rect.center())
    }

    /// The view of something whose origin is at `at`, and whose units are `scale` of this one's.
    pub fn nested(&self, at: [f64; 2], scale: f64) -> Self {
        let origin = [self.origin[0] + at[0] * self.zoom, self.origin[1] + at[1] * self.zoom];
        Self { rect: self.rect, zoom: self.zoom * scale, origin }
    }
}

/// How a canvas may be zoomed.
#[derive(Clone, Copy, Debug)]
pub struct Zooming {
    /// The most that fitting enlarges, and the most that the wheel does.
    pub fit_limit: f64,
    pub limit: f64,
    /// Whether enlargements are whole numbers.
    pub is_pixel_art: bool,
}

pub struct Canvas {
    pub response: Response,
    pub painter: Painter,
    pub view: Viewport,
    /// Where the main button went down this frame, unless that was to pan or to close a menu.
    pub pressed: Option<Pos2>,
    /// Where the pointer is, while it is over the canvas or dragging from it.
    pub pointer: Option<Pos2>,
    /// Whether the main button is up, and so any drag is over.
    pub is_released: bool,
    /// Whether Escape was pressed.
    pub is_cancelled: bool,
}

impl Canvas {
    /// Fills the rest of `ui`. `extent` is what fitting shows.
    pub fn new(
        ui: &mut Ui,
        bench: &Workbench,
        name: &str,
        camera: &mut Camera,
        extent: Bounds,
        zooming: Zooming,
    ) -> Self {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, theme::tokens(ui).well);

        let (scale, [width, height]) = (f64::from(ui.pixels_per_point()), extent.size());
        let room = (rect.size() - Vec2::splat(32.0)).max(vec2(8.0, 8.0));
        let whole = (f64::from(room.x) / width.max(1.0)).min(f64::from(room.y) / height.max(1.0));
        let crisp = |zoom: f64, round: fn(f64) -> f64| {
            if zooming.is_pixel_art && zoom * scale >= 2.0 { round(zoom * scale) / scale } else { zoom }
        };
        let mut look =
            camera.0.unwrap_or(Look { centre: extent.centre(), zoom: crisp(whole.min(zooming.fit_limit), f64::floor) });
        let view_of =
            |look: Look| Viewport::new(rect, look.centre, crisp(look.zoom, f64::round), ui.pixels_per_point());

        let is_over = response.contains_pointer();
        let (holds_space, wheel, pointer, delta) = ui.input(|input| {
            let wheel = f64::from(input.zoom_delta()) * (f64::from(input.smooth_scroll_delta().y) / 260.0).exp();
            (input.key_down(Key::Space), wheel, input.pointer.latest_pos(), input.pointer.delta())
        });
        let holds_space = holds_space && !ui.ctx().text_edit_focused();
        let is_panning = is_over && ui.input(|input| input.pointer.middle_down())
            || response.dragged_by(PointerButton::Middle)
            || holds_space && response.dragged();
        if is_panning {
            let zoom = view_of(look).zoom;
            look.centre = [look.centre[0] - f64::from(delta.x) / zoom, look.centre[1] - f64::from(delta.y) / zoom];
            camera.0 = Some(look);
        }
        if is_panning || holds_space && is_over {
            ui.ctx().set_cursor_icon(if is_panning { CursorIcon::Grabbing } else { CursorIcon::Grab });
        }
        if let Some(at) = pointer.filter(|_| is_over && wheel != 1.0) {
            let held = view_of(look).to_canvas(at);
            look.zoom = (look.zoom * wheel).min(zooming.limit).max((whole / 2.0).min(0.25));
            let (zoom, from_middle) = (view_of(look).zoom, at - rect.center());
            look.centre = [held[0] - f64::from(from_middle.x) / zoom, held[1] - f64::from(from_middle.y) / zoom];
            camera.0 = Some(look);
        }

        // Read from the events, because a quick click presses and releases within one frame.
        let press = |event: &Event| match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(*pos),
            _ => None,
        };
        let is_ours = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        let pressed = ui
            .input(|input| input.events.iter().find_map(press))
            .filter(|_| is_ours && !holds_space && !bench.menu_was_open);
        Self {
            pointer: pointer.filter(|_| (response.hovered() || is_ours) && !is_panning),
            is_released: ui.input(|input| !input.pointer.primary_down()),
            is_cancelled: ui.input(|input| input.key_pressed(Key::Escape)),
            view: view_of(look),
            response,
            painter,
            pressed,
        }
    }
}

/// Gives a part of a canvas a name, for screen readers and tests.
pub fn name_region(ui: &Ui, salt: impl egui::AsIdSalt, rect: Rect, name: impl Fn() -> String) {
    ui.interact(rect, ui.scope_id().with(salt), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));
}

/// All of `extent` in a corner, while part of it is out of view. Clicking it goes there. `draw` gets the way from
/// the screen to the small picture.
pub fn minimap(
    ui: &Ui,
    canvas: &Canvas,
    camera: &mut Camera,
    extent: Bounds,
    draw: impl FnOnce(egui::emath::RectTransform),
) {
    const SIDE: f32 = 150.0;
    let (whole, room) = (canvas.view.rect_of(extent), canvas.view.rect);
    if room.expand(1.0).contains_rect(whole) || room.size().min_elem() < SIDE * 2.0 {
        return;
    }
    let size = (whole.size() * SIDE / whole.size().max_elem()).max(Vec2::splat(12.0));
    let rect = Rect::from_min_size(room.max - size - vec2(12.0, 12.0), size);
    let response = ui.interact(rect.expand(5.0), canvas.response.id.with("minimap"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Small map"));
    let (tokens, shrink) = (theme::tokens(ui), egui::emath::RectTransform::from_to(whole, rect));
    canvas.painter.rect(rect.expand(5.0), 3.0, tokens.panel, (1.0, tokens.border), egui::StrokeKind::Outside);
    draw(shrink);
    canvas.painter.rect_stroke(
        shrink.transform_rect(room).expand(1.0).intersect(rect.expand(4.0)),
        0.0,
        (1.5, tokens.strong),
        egui::StrokeKind::Inside,
    );
    if let Some(at) = response.interact_pointer_pos() {
        camera.look_at(canvas.view.to_canvas(shrink.inverse().transform_pos_clamped(at)), canvas.view.zoom);
    }
}
