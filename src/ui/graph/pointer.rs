//! What the pointer does on a graph: selecting, moving, wiring, and the menus.

use super::scene::paint_wire;
use super::{Desk, GraphCanvas, GraphView, NodeView, snapped};
use crate::base::{Id, Point, RawId, Size};
use crate::content::{Layout, capitalised};
use crate::edit::graph::Port;
use crate::render::Bounds;
use crate::ui::canvas::Canvas;
use crate::ui::{Request, icons, theme, widgets};
use egui::{Popup, Pos2, Rect, Ui};
use std::collections::BTreeSet;

pub enum Drag {
    Boxing([f64; 2]),
    Moving {
        nodes: BTreeSet<RawId>,
        from: [f64; 2],
        so_far: Point,
    },
    Wiring(Port),
    /// A frame, by its bottom right corner.
    Resizing(RawId),
}

#[derive(Clone, Copy)]
pub struct Menu {
    at: [f64; 2],
    /// The node that was right-clicked.
    node: Option<RawId>,
    /// The output that a new node will follow.
    after: Option<Port>,
}

pub fn frame_size(diagonal: Point) -> Size {
    Size::new(diagonal.x.clamp(140, Size::MAX_SIDE), diagonal.y.clamp(80, Size::MAX_SIDE))
}

impl GraphCanvas {
    pub(super) fn use_pointer<G: GraphView>(&mut self, ui: &Ui, canvas: &Canvas, desk: &mut Desk<'_, G>) {
        self.drag.take_if(|_| canvas.is_cancelled);
        if let Some(at) = canvas.pressed {
            self.drag = Some(self.begin(ui, canvas, at));
        }
        let pointer = canvas.pointer.filter(|_| canvas.response.dragged() || canvas.response.drag_stopped());
        if let Some((drag, at)) = self.drag.take().map(|drag| (drag, pointer)) {
            let drag = if let Some(at) = at { self.follow(ui, canvas, desk, drag, at) } else { drag };
            self.drag = (!canvas.is_released).then_some(drag);
        }
        if let Some(at) = canvas.pointer {
            self.click(canvas, desk, at);
        }
        self.show_menu(ui, canvas, desk);
    }

    fn begin(&mut self, ui: &Ui, canvas: &Canvas, at: Pos2) -> Drag {
        let (view, adds) = (&canvas.view, ui.input(|input| input.modifiers.shift));
        if let Some(port) = self.scene.port_at(view, at) {
            return Drag::Wiring(port);
        }
        let is_corner =
            |frame: &&NodeView| frame.frame_height.is_some() && view.rect_of(frame.bounds()).max.distance(at) < 14.0;
        if let Some(frame) = self.scene.nodes().iter().find(is_corner) {
            return Drag::Resizing(frame.id);
        }
        let node = self.scene.node_at(view, at).map(|node| node.id);
        match node {
            Some(id) if adds => _ = self.selected.remove(&id) || self.selected.insert(id),
            _ if adds || node.is_some_and(|id| self.selected.contains(&id)) => {}
            _ => self.selected = node.into_iter().collect(),
        }
        if node.is_some() {
            Drag::Moving { nodes: self.with_framed(), from: view.to_canvas(at), so_far: Point::ZERO }
        } else {
            Drag::Boxing(view.to_canvas(at))
        }
    }

    /// The selection, and whatever lies inside its frames.
    pub(super) fn with_framed(&self) -> BTreeSet<RawId> {
        let frames: Vec<_> = self
            .selected
            .iter()
            .filter_map(|id| self.scene.get(*id))
            .filter(|node| node.frame_height.is_some())
            .map(NodeView::bounds)
            .collect();
        let framed =
            self.scene.nodes().iter().filter(|node| frames.iter().any(|frame| frame.union(node.bounds()) == *frame));
        framed.map(|node| node.id).chain(self.selected.iter().copied()).collect()
    }

    fn follow<G: GraphView>(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        desk: &mut Desk<'_, G>,
        drag: Drag,
        pointer: Pos2,
    ) -> Drag {
        let (view, accent) = (&canvas.view, theme::tokens(ui).accent);
        let [x, y] = view.to_canvas(pointer);
        match drag {
            Drag::Moving { nodes, from, so_far } => {
                let by = snapped([x - from[0], y - from[1]]);
                Self::move_by(desk, &nodes, by - so_far);
                return Drag::Moving { nodes, from, so_far: by };
            }
            Drag::Boxing(from) => {
                canvas.painter.rect(
                    Rect::from_two_pos(view.to_screen(from), pointer),
                    0.0,
                    accent.gamma_multiply(0.08),
                    (1.0, accent),
                    egui::StrokeKind::Inside,
                );
                let area = Bounds { min: from, max: from }.union(Bounds { min: [x, y], max: [x, y] });
                let inside = self
                    .scene
                    .nodes()
                    .iter()
                    .filter(|node| canvas.is_released && node.grip().intersection(area).is_some());
                self.selected.extend(inside.map(|node| node.id));
            }
            Drag::Resizing(frame) => {
                let size = frame_size(snapped([x, y]) - desk.graph.parts().1.get(frame));
                desk.edit("Resize a frame", |graph| {
                    graph.layout_mut().notes.get_mut(Id::from_raw(frame)).map(|note| note.size = Some(size))
                });
            }
            Drag::Wiring(port) => {
                let from = self
                    .scene
                    .get(port.node)
                    .and_then(|node| Some(view.to_screen(node.output(node.outputs.get(port.index)?))));
                from.into_iter()
                    .for_each(|from| paint_wire(&canvas.painter, [from, pointer], view.zoom as f32, accent));
                match self.scene.node_at(view, pointer).filter(|node| node.frame_height.is_none()) {
                    _ if !canvas.is_released || !view.rect.contains(pointer) => {}
                    Some(target) => _ = desk.edit("Wire", |graph| graph.connect(port, target.id)),
                    None => self.menu = Some(Menu { at: [x, y], node: None, after: Some(port) }),
                }
            }
        }
        drag
    }

    fn click<G: GraphView>(&mut self, canvas: &Canvas, desk: &mut Desk<'_, G>, at: Pos2) {
        let (response, port) = (&canvas.response, self.scene.port_at(&canvas.view, at));
        let node = self.scene.node_at(&canvas.view, at).map(|node| node.id);
        if port.is_some() {
            response.ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
            desk.bench.hint = "Drag to a node to wire it, or into space to add one. Right-click to unwire.".into();
        }
        match (port, node) {
            (Some(port), _) if response.secondary_clicked() => _ = desk.edit("Unwire", |graph| graph.disconnect(port)),
            (None, Some(node)) if response.double_clicked() => self.write_in(desk, node),
            (None, _) if response.secondary_clicked() || response.double_clicked() => {
                if let Some(node) = node.filter(|node| !self.selected.contains(node)) {
                    self.selected = [node].into();
                }
                self.menu = Some(Menu { at: canvas.view.to_canvas(at), node, after: None });
                response.ctx.request_repaint();
            }
            _ => {}
        }
    }

    fn show_menu<G: GraphView>(&mut self, ui: &Ui, canvas: &Canvas, desk: &mut Desk<'_, G>) {
        // The click that opened the menu would otherwise close it.
        let is_opening = canvas.response.double_clicked() || canvas.response.secondary_clicked();
        let Some(Menu { at, node, after }) = self.menu.filter(|_| !is_opening) else { return };
        let (mut is_open, place) = (true, snapped([at[0], at[1] - 15.0]));
        let popup =
            Popup::new(canvas.response.id.with("menu"), ui.ctx().clone(), canvas.view.to_screen(at), ui.layer_id());
        let popup = popup
            .kind(egui::PopupKind::Menu)
            .style(egui::containers::menu::menu_style)
            .layout(egui::Layout::top_down_justified(egui::Align::Min));
        popup.open_bool(&mut is_open).show(|ui| {
            let Some(node) = node else {
                for template in G::TEMPLATES {
                    if widgets::button(ui, template.icon, &capitalised(template.label), template.tip).clicked() {
                        self.add(desk, (template.make)(), (place, after));
                    }
                }
                return self.note_buttons(ui, desk, place);
            };
            if node != Layout::ENDING
                && desk.graph.parts().1.notes.get(Id::from_raw(node)).is_none()
                && widgets::button(ui, icons::PLAY, "Play from here", "With whatever comes before it assumed").clicked()
            {
                desk.bench.requests.push(Request::PlayFrom(G::outset(desk.id, node)));
            }
            if widgets::button(ui, icons::SELECT, "Put a frame around", "It moves the nodes inside with it").clicked() {
                self.add_note(desk, place, true);
            }
            if widgets::button(ui, icons::DUPLICATE, "Duplicate", "Shortcut: Ctrl+D").clicked() {
                self.duplicate(desk);
            }
            if widgets::button(ui, icons::DELETE, "Delete", "Shortcut: Delete").clicked() {
                desk.edit("Delete nodes", |graph| graph.remove(&self.selected));
            }
        });
        self.menu.take_if(|_| !is_open);
    }

    pub(super) fn note_buttons<G: GraphView>(&mut self, ui: &mut Ui, desk: &mut Desk<'_, G>, at: Point) {
        ui.separator();
        for (icon, label, is_frame) in [(icons::NOTE, "A comment", false), (icons::SELECT, "A frame", true)] {
            if widgets::button(ui, icon, label, "For you alone: it is never exported").clicked() {
                self.add_note(desk, at, is_frame);
            }
        }
    }
}
