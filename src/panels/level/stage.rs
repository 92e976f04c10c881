//! What a tool has to work with during one frame.

use super::kit::Kit;
use crate::base::{Area, Id, Point};
use crate::content::{Content, Layer, Level, View};
use crate::render::Projection;
use crate::ui::canvas::{Canvas, Viewport};
use crate::ui::{Workbench, theme, widgets};
use egui::{Color32, Event, Key, Pos2, Shape, Ui};

/// A layer's tiles on the screen.
#[derive(Clone, Copy)]
pub struct Ground {
    pub view: Viewport,
    pub projection: Projection,
}

impl Ground {
    pub fn tiles_at(&self, at: Pos2) -> [f64; 2] {
        self.projection.to_tiles(self.view.to_canvas(at))
    }

    pub fn cell_at(&self, at: Pos2) -> Point {
        self.projection.cell_at(self.view.to_canvas(at))
    }

    pub fn screen(&self, x: impl Into<f64>, y: impl Into<f64>) -> Pos2 {
        self.view.to_screen(self.projection.to_pixels([x.into(), y.into()]))
    }

    pub fn corners(&self, area: Area) -> Vec<Pos2> {
        let (first, end) = (area.origin, area.end());
        [(first.x, first.y), (end.x, first.y), (end.x, end.y), (first.x, end.y)].map(|(x, y)| self.screen(x, y)).into()
    }

    /// How many points of the screen a tile is tall.
    pub fn tile_height(&self) -> f32 {
        (f64::from(self.projection.tile_size.height) * self.view.zoom) as f32
    }
}

/// A line that shows on art of any colour.
pub fn edged_line(points: Vec<Pos2>, is_closed: bool, colour: Color32) -> Shape {
    let line = if is_closed { Shape::closed_line } else { Shape::line };
    Shape::Vec(vec![
        line(points.clone(), egui::Stroke::new(3.0, theme::ART_SHADOW)),
        line(points, egui::Stroke::new(1.5, colour)),
    ])
}

/// What the keyboard asks of the selection, whether that is tiles or objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Copy,
    Cut,
    Delete,
    SelectAll,
}

pub struct Stage<'a> {
    pub ui: &'a Ui,
    pub bench: &'a mut Workbench,
    pub kit: &'a mut Kit,
    pub canvas: &'a Canvas,
    pub content: &'a Content,
    pub level: View<'a, Level>,
    /// The layer that the tool works on.
    pub layer: Option<Id<Layer>>,
    pub ground: Ground,
    /// Drawn over the level, once the tool has had its turn.
    pub marks: Vec<Shape>,
}

impl Stage<'_> {
    pub fn pressed(&self, key: Key) -> bool {
        widgets::pressed(self.ui, self.bench, key)
    }

    pub fn modifiers(&self) -> egui::Modifiers {
        self.ui.input(|input| input.modifiers)
    }

    pub fn order(&self) -> Option<Order> {
        let order = |event: &Event| match event {
            Event::Copy => Some(Order::Copy),
            Event::Cut => Some(Order::Cut),
            Event::Key { key: Key::Delete | Key::Backspace, pressed: true, .. } => Some(Order::Delete),
            Event::Key { key: Key::A, pressed: true, modifiers, .. } if modifiers.command => Some(Order::SelectAll),
            _ => None,
        };
        self.ui.input(|input| input.events.iter().find_map(order)).filter(|_| self.bench.has_keys)
    }

    pub fn copy(&mut self, clipboard: super::kit::Clipboard) {
        // The window is told of a paste only while the system's clipboard holds text.
        self.ui.ctx().copy_text(format!("Part of the level {}", self.level.name));
        self.kit.clipboard = Some(clipboard);
    }

    pub fn outline(&mut self, area: Area, colour: Color32) {
        self.marks.push(edged_line(self.ground.corners(area), true, colour));
    }

    /// Whether the layer can be changed. If not, the designer is told why.
    pub fn ensure_editable(&mut self) -> bool {
        let refusal = match self.layer.and_then(|layer| self.level.layer(layer)) {
            None => "Choose a tile layer under Layers to paint on, or add one.".into(),
            Some(layer) if self.level.is_locked(layer) => format!("The layer {} is locked.", layer.name),
            Some(layer) if self.level.look_of(layer).hidden => format!("The layer {} is hidden.", layer.name),
            Some(_) => return true,
        };
        self.bench.notify(refusal);
        false
    }
}
