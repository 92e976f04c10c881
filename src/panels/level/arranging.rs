//! Selecting objects, moving them, and reshaping them by their handles.

use super::kit::Clipboard;
use super::object_view::outline_on;
use super::stage::{Order, Stage, edged_line};
use crate::base::{Id, Point, Position, Table};
use crate::content::*;
use crate::edit::objects;
use crate::ui::theme;
use egui::{Key, Pos2, Rect, Vec2};
use std::collections::BTreeSet;

/// How near the pointer must be to a handle or a line, in points of the screen.
const GRIP: f32 = 7.0;

#[derive(Default)]
pub struct Arranging {
    pub selected: BTreeSet<Id<Object>>,
    /// Where each object that can be selected was last drawn, back to front.
    pub drawn: Vec<(Id<Object>, Rect)>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    Boxing(Pos2),
    Moving { from: [f64; 2], so_far: Position },
    Handle(Id<Object>, usize),
}

/// The index of the side of an outline that is under the pointer.
fn side_at((points, is_closed): &(Vec<Pos2>, bool), at: Pos2) -> Option<usize> {
    let sides = points
        .iter()
        .zip(points.iter().cycle().skip(1))
        .take(points.len() - usize::from(!is_closed && !points.is_empty()));
    let is_near = |(from, to): (&Pos2, &Pos2)| {
        let along = ((at - *from).dot(*to - *from) / (*to - *from).length_sq().max(1e-3)).clamp(0.0, 1.0);
        from.lerp(*to, along).distance(at) <= GRIP
    };
    sides.into_iter().position(is_near)
}

impl Arranging {
    pub fn select(&mut self, objects: impl IntoIterator<Item = Id<Object>>) {
        self.selected = objects.into_iter().collect();
    }

    /// The smallest object under the pointer, so that one inside a large shape can still be reached.
    pub fn object_at(&self, stage: &Stage<'_>, at: Pos2) -> Option<Id<Object>> {
        let is_on = |id: Id<Object>| match stage.level.object(id) {
            Some(path @ Object { shape: Shape::Path(_), .. }) => {
                side_at(&outline_on(&stage.ground, path), at).is_some()
            }
            object => object.is_some(),
        };
        let under = self.drawn.iter().rev().filter(|(id, rect)| rect.expand(2.0).contains(at) && is_on(*id));
        under.min_by(|a, b| a.1.area().total_cmp(&b.1.area())).map(|(id, _)| *id)
    }

    fn only_selected<'a>(&self, stage: &Stage<'a>) -> Option<(Id<Object>, &'a Object)> {
        let id = *self.selected.first().filter(|_| self.selected.len() == 1)?;
        Some((id, stage.level.data.object(id)?))
    }

    fn handles(&self, stage: &Stage<'_>) -> Vec<Pos2> {
        let handles = self.only_selected(stage).map(|(_, object)| objects::handles(object)).unwrap_or_default();
        handles.into_iter().map(|at| stage.ground.screen(at.x, at.y)).collect()
    }

    pub fn update(&mut self, stage: &mut Stage<'_>) {
        let canvas = stage.canvas;
        if canvas.is_cancelled && self.drag.take().is_none() && stage.bench.has_keys {
            self.selected.clear();
        }
        self.take_keys(stage);
        self.add_or_remove_corner(stage);
        if let Some(at) = canvas.pressed {
            self.drag = Some(self.begin(stage, at));
        }
        if let Some((drag, at)) = self.drag.zip(canvas.pointer) {
            self.drag = Some(self.follow(stage, drag, at));
        }
        self.drag.take_if(|_| canvas.is_released);
        for at in self.handles(stage) {
            let square = Rect::from_center_size(at, Vec2::splat(GRIP));
            stage.marks.push(egui::Shape::rect_filled(square.expand(1.5), 1.0, theme::ART_SHADOW));
            stage.marks.push(egui::Shape::rect_filled(square, 1.0, theme::OVER_ART));
        }
    }

    fn begin(&mut self, stage: &Stage<'_>, at: Pos2) -> Drag {
        let handle = self.handles(stage).iter().position(|handle| handle.distance(at) <= GRIP);
        if let Some(((id, _), handle)) = self.only_selected(stage).zip(handle) {
            return Drag::Handle(id, handle);
        }
        let (object, adds) = (self.object_at(stage, at), stage.modifiers().shift);
        match object {
            Some(id) if adds => _ = self.selected.remove(&id) || self.selected.insert(id),
            Some(id) if self.selected.contains(&id) => {}
            None if adds => {}
            _ => self.select(object),
        }
        if object.is_some() {
            Drag::Moving { from: stage.ground.tiles_at(at), so_far: Position::default() }
        } else {
            Drag::Boxing(at)
        }
    }

    fn follow(&mut self, stage: &mut Stage<'_>, drag: Drag, at: Pos2) -> Drag {
        let ([x, y], snap) = (stage.ground.tiles_at(at), stage.kit.snap);
        match drag {
            Drag::Boxing(from) => {
                let rect = Rect::from_two_pos(from, at);
                if stage.canvas.is_released {
                    self.selected.extend(
                        self.drawn.iter().filter(|(_, drawn)| rect.contains(drawn.center())).map(|(id, _)| *id),
                    );
                }
                let corners = vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
                stage.marks.push(edged_line(corners, true, theme::OVER_ART));
            }
            Drag::Moving { from, so_far } => {
                let by = snap.corner([x - from[0], y - from[1]]);
                self.move_by(stage, by - so_far);
                return Drag::Moving { from, so_far: by };
            }
            Drag::Handle(id, handle) if stage.canvas.response.dragged() => {
                let reshape = |object: &mut Object| objects::move_handle(object, handle, snap.corner([x, y]));
                stage.bench.edit(stage.level.id, "Reshape", |_, level| level.object_mut(id).map(reshape));
            }
            Drag::Handle(..) => {}
        }
        drag
    }

    fn move_by(&self, stage: &mut Stage<'_>, by: Position) {
        if by != Position::default() {
            stage.bench.edit(stage.level.id, "Move objects", |_, level| objects::move_by(level, &self.selected, by));
        }
    }

    fn add_or_remove_corner(&mut self, stage: &mut Stage<'_>) -> Option<()> {
        let ((id, object), at, response) = (self.only_selected(stage)?, stage.canvas.pointer?, &stage.canvas.response);
        let (Shape::Polygon(points) | Shape::Path(points)) = &object.shape else { return None };
        stage.bench.hint =
            "Drag a corner to move it. Double-click a side to add a corner, and right-click one to remove it.".into();
        let (mut points, outline) = (points.clone(), outline_on(&stage.ground, object));
        match outline.0.iter().position(|corner| corner.distance(at) <= GRIP) {
            Some(corner) if response.secondary_clicked() && points.len() > 2 + usize::from(outline.1) => {
                _ = points.remove(corner)
            }
            None if response.double_clicked() => {
                points.insert(side_at(&outline, at)? + 1, stage.kit.snap.corner(stage.ground.tiles_at(at)) - object.at);
            }
            _ => return None,
        }
        let shape = if outline.1 { Shape::Polygon(points) } else { Shape::Path(points) };
        stage
            .bench
            .edit(stage.level.id, "Reshape", |_, level| level.object_mut(id).map(|object| object.shape = shape))?
    }

    fn copies(&self, level: &Level) -> Table<Object> {
        let mut copies = Table::default();
        self.selected
            .iter()
            .filter_map(|id| Some((*id, level.object(*id)?)))
            .for_each(|(id, object)| copies.insert(id, object.clone()));
        copies
    }

    /// Adds copies of some objects, under the pointer or else beside the originals.
    pub fn paste(&mut self, stage: &mut Stage<'_>, copies: Table<Object>, at: Option<Pos2>) {
        let Some(first) = copies.iter().map(|(_, object)| object.at.cell()).min() else { return };
        let by = Position::corner_of(at.map_or(Point::new(1, 1), |at| stage.ground.cell_at(at) - first));
        if stage.layer.is_none() || stage.ensure_editable() {
            let layer = stage.layer;
            self.select(
                stage
                    .bench
                    .edit(stage.level.id, "Paste objects", |_, level| objects::paste(level, layer, copies, by))
                    .unwrap_or_default(),
            );
        }
    }

    fn take_keys(&mut self, stage: &mut Stage<'_>) {
        match stage.order() {
            Some(Order::SelectAll) => {
                let level = stage.level;
                let open = level.layers.iter().filter(|layer| !level.is_locked(layer) && !level.look_of(layer).hidden);
                self.select(open.filter_map(Layer::objects).flat_map(Table::iter).map(|(id, _)| id));
            }
            Some(order) if !self.selected.is_empty() => {
                if order != Order::Delete {
                    stage.copy(Clipboard::Objects(self.copies(&stage.level)));
                }
                if order != Order::Copy {
                    stage
                        .bench
                        .edit(stage.level.id, "Delete objects", |_, level| objects::remove(level, &self.selected));
                }
            }
            _ => {}
        }
        let wants_copy = stage.bench.has_keys && !self.selected.is_empty();
        if wants_copy && stage.ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, Key::D)) {
            self.paste(stage, self.copies(&stage.level), None);
        }
        for (key, side) in [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft].into_iter().zip(Point::SIDES)
        {
            if stage.pressed(key) {
                self.move_by(stage, Position::corner_of(side));
            }
        }
    }
}
