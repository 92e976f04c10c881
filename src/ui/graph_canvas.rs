//! The canvas that every graph is edited on. A kind of graph only says what its nodes show.

use super::canvas::{Camera, Canvas, Zooming};
use super::graph_node::{NODE_WIDTH, NodeView};
use super::{Workbench, icons, theme, widgets};
use crate::base::{Id, Point, RawId};
use crate::content::{Content, Data, Layout, Location};
use crate::edit::graph::{Graph, Port};
use crate::render::Bounds;
use egui::{
    Color32, Key, Painter, Popup, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, epaint::CubicBezierShape, vec2,
};
use rustc_hash::FxHashMap;

const GAP: f64 = 60.0;
const ZOOMING: Zooming = Zooming { fit_limit: 1.0, limit: 2.5, is_pixel_art: false };

/// A kind of node that can be added.
pub struct Template<N> {
    pub icon: &'static str,
    pub label: &'static str,
    pub tip: &'static str,
    pub make: fn() -> N,
}

pub trait GraphView: Graph + Data {
    const TEMPLATES: &[Template<Self::Node>];
    fn nodes(&self, id: Id<Self>, content: &Content, tokens: &theme::Tokens) -> Vec<NodeView>;
}

#[derive(Default)]
pub struct GraphCanvas {
    camera: Camera,
    nodes: Vec<NodeView>,
    index: FxHashMap<RawId, usize>,
    /// What `nodes` was made from, and whether in the dark theme.
    source: (Content, bool),
    /// The node being dragged, and where it was taken hold of.
    held: Option<(RawId, [f64; 2])>,
    wire: Option<Port>,
    /// Where the menu of new nodes is open, and the output that the new node will follow.
    menu: Option<([f64; 2], Option<Port>)>,
    /// The selection that has been brought into view.
    revealed: Option<RawId>,
}

/// What the designer did this frame.
enum Change<N> {
    Add(N, Point, Option<Port>),
    Move(RawId, Point),
    Connect(Port, RawId),
    Disconnect(Port),
    Remove(RawId),
}

fn snapped([x, y]: [f64; 2]) -> Point {
    let snap = |value: f64| ((value / 10.0).round() * 10.0).clamp(-1e6, 1e6) as i32;
    Point::new(snap(x), snap(y))
}

impl GraphCanvas {
    /// `live` lists the nodes that the running game is at.
    pub fn show<G: GraphView>(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        camera: &mut Camera,
        id: Id<G>,
        live: &[RawId],
    ) {
        self.camera = *camera;
        let content = bench.content();
        let Some(graph) = content.get(id) else { return };
        if !self.source.0.is_same_version(&content) || self.source.1 != ui.visuals().dark_mode {
            self.nodes = graph.nodes(id, &content, theme::tokens(ui));
            self.nodes.sort_by_key(|node| node.at);
            self.index = self.nodes.iter().enumerate().map(|(index, node)| (node.id, index)).collect();
            self.source = (content.clone(), ui.visuals().dark_mode);
        }
        // A search or a problem may name a line or a choice, for which its node stands.
        if let Some(node) = bench
            .selected_part(id)
            .filter(|part| !self.index.contains_key(part))
            .and_then(|part| graph.node_holding(part))
        {
            bench.selection = Some(Location { document: id.into(), part: Some(node) });
        }
        let mut selected = bench.selected_part(id).filter(|node| self.index.contains_key(node));
        let before = selected;
        let mut change = widgets::toolbar(ui, |ui| self.toolbar::<G>(ui, selected));

        let extent = self
            .nodes
            .iter()
            .map(NodeView::bounds)
            .reduce(Bounds::union)
            .unwrap_or(Bounds { min: [0.0; 2], max: [1.0; 2] });
        let canvas = Canvas::new(ui, bench, "Graph", &mut self.camera, extent, ZOOMING);
        if canvas.is_cancelled {
            (self.held, self.wire) = (None, None);
        }
        if canvas.pressed.is_some() {
            selected = None;
        }
        self.reveal(&canvas, selected);
        self.paint_wires(&canvas, theme::tokens(ui), selected);
        change = self.nodes_ui(ui, bench, &canvas, id.into(), live, &mut selected).or(change);
        change = self.drag_wire(ui, &canvas).or(self.add_menu::<G>(ui, &canvas)).or(change);
        if bench.has_keys && ui.input(|input| input.key_pressed(Key::Delete) || input.key_pressed(Key::Backspace)) {
            change = selected.map(Change::Remove);
        }
        bench.hint =
            "Click a node to edit it. Drag from a dot to wire it, or into space to add a node. Right-click for more."
                .into();

        match change {
            Some(Change::Add(node, at, after)) => {
                selected = bench.edit(id, "Add a node", |_, graph| graph.add(node, at, after))
            }
            Some(Change::Move(node, to)) => {
                _ = bench.edit(id, "Move a node", |_, graph| graph.layout_mut().set(node, to))
            }
            Some(Change::Connect(from, to)) => _ = bench.edit(id, "Wire", |_, graph| graph.connect(from, to)),
            Some(Change::Disconnect(from)) => _ = bench.edit(id, "Unwire", |_, graph| graph.disconnect(from)),
            Some(Change::Remove(node)) => _ = bench.edit(id, "Delete a node", |_, graph| graph.remove(node)),
            None => {}
        }
        *camera = self.camera;
        if selected != before {
            bench.selection = Some(Location { document: id.into(), part: selected });
        }
    }

    fn node(&self, id: RawId) -> Option<&NodeView> {
        self.nodes.get(*self.index.get(&id)?)
    }

    fn toolbar<G: GraphView>(&mut self, ui: &mut Ui, selected: Option<RawId>) -> Option<Change<G::Node>> {
        let mut change = None;
        for template in G::TEMPLATES {
            if widgets::button(ui, template.icon, &format!("Add {}", template.label), template.tip).clicked() {
                let (at, after) = self.place_after(selected);
                change = Some(Change::Add((template.make)(), at, after));
            }
        }
        ui.separator();
        if widgets::icon_toggle(
            ui,
            icons::FIT,
            "Show everything",
            "Fit the whole graph in view",
            self.camera.is_fitting(),
        )
        .clicked()
        {
            self.camera.fit();
        }
        change
    }

    /// Where a new node goes: on the first loose output of the selected node, or else of the rightmost that has one.
    fn place_after(&self, selected: Option<RawId>) -> (Point, Option<Port>) {
        let loose =
            |node: &NodeView| node.outputs.iter().position(|output| output.targets.is_empty() || output.is_implied);
        let rightmost = || self.nodes.iter().filter(|node| loose(node).is_some()).max_by_key(|node| node.at.x);
        let Some(from) =
            selected.and_then(|id| self.node(id)).filter(|node| !node.outputs.is_empty()).or_else(rightmost)
        else {
            return (Point::ZERO, None);
        };
        let mut at = [from.bounds().max[0] + GAP, from.at.y.into()];
        let room = |at: [f64; 2]| Bounds { min: at, max: [at[0] + NODE_WIDTH, at[1] + 100.0] };
        while let Some(other) =
            self.nodes.iter().find(|node| node.id != Layout::ENDING && node.bounds().intersection(room(at)).is_some())
        {
            at[1] = other.bounds().max[1] + GAP / 2.0;
        }
        (snapped(at), loose(from).map(|index| Port { node: from.id, index }))
    }

    /// Pans to a node that was selected from elsewhere, if it is out of view or too small to read.
    fn reveal(&mut self, canvas: &Canvas, selected: Option<RawId>) {
        if std::mem::replace(&mut self.revealed, selected) != selected
            && let Some(bounds) = selected.and_then(|id| self.node(id)).map(NodeView::bounds)
            && (!canvas.view.rect.contains_rect(canvas.view.rect_of(bounds)) || canvas.view.zoom < 0.4)
        {
            self.camera.look_at(bounds.centre(), canvas.view.zoom.max(0.8));
            canvas.painter.ctx().request_repaint();
        }
    }

    fn paint_wires(&self, canvas: &Canvas, tokens: &theme::Tokens, selected: Option<RawId>) {
        for node in &self.nodes {
            for (output, target) in
                node.outputs.iter().flat_map(|output| output.targets.iter().map(move |target| (output, *target)))
            {
                let Some(to) = self.node(target) else { continue };
                let colour =
                    if [Some(node.id), Some(target)].contains(&selected) { tokens.accent } else { tokens.weak };
                let ends = [node.output(output), to.input()].map(|end| canvas.view.to_screen(end));
                paint_wire(
                    &canvas.painter,
                    ends,
                    canvas.view.zoom as f32,
                    colour.gamma_multiply(if output.is_implied { 0.45 } else { 1.0 }),
                );
            }
        }
    }

    fn nodes_ui<N>(
        &mut self,
        ui: &mut Ui,
        bench: &Workbench,
        canvas: &Canvas,
        document: Location,
        live: &[RawId],
        selected: &mut Option<RawId>,
    ) -> Option<Change<N>> {
        let (tokens, view, zoom) = (theme::tokens(ui), &canvas.view, canvas.view.zoom as f32);
        let here =
            |problem: &&crate::check::Problem| problem.location.is_some_and(|at| at.document == document.document);
        let problems: Vec<_> = bench.survey.problems.iter().filter(here).collect();
        let pointer = ui.input(|input| input.pointer.latest_pos()).map(|at| view.to_canvas(at));
        let mut change = None;
        for node in self.nodes.iter().filter(|node| view.rect.intersects(view.rect_of(node.bounds()).expand(12.0))) {
            let (rect, node_id) = (view.rect_of(node.bounds()), canvas.response.id.with(node.id));
            let response = ui.interact(rect.intersect(view.rect), node_id, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, *selected == Some(node.id), format!("Node {}", node.title))
            });
            if response.clicked()
                || response.secondary_clicked()
                || response.drag_started_by(egui::PointerButton::Primary)
            {
                (*selected, self.revealed) = (Some(node.id), Some(node.id));
            }
            if let Some(origin) = ui
                .input(|input| input.pointer.press_origin())
                .filter(|_| response.drag_started_by(egui::PointerButton::Primary) && node.id != Layout::ENDING)
            {
                let [x, y] = view.to_canvas(origin);
                self.held = Some((node.id, [x - f64::from(node.at.x), y - f64::from(node.at.y)]));
                // Refitting under a moving node would move the pointer's target too.
                self.camera.look_at(view.centre(), view.zoom);
            }
            let problem = problems.iter().find(|problem| problem.location.and_then(|at| at.part) == Some(node.id));
            let edge = (*selected == Some(node.id))
                .then_some(tokens.accent)
                .or(live.contains(&node.id).then_some(tokens.good));
            let badge =
                problem.map(|problem| (icons::of_severity(problem.severity), tokens.of_severity(problem.severity)));
            node.paint(
                &canvas.painter,
                view,
                tokens,
                edge,
                badge.or(live.contains(&node.id).then_some((icons::PLAY, tokens.good))),
            );
            if ![Layout::START, Layout::ENDING].contains(&node.id) {
                response.context_menu(|ui| {
                    change = ui.button("Delete the node").clicked().then_some(Change::Remove(node.id)).or(change.take())
                });
            }
            problem.map(|problem| response.on_hover_text(&problem.message));
            if node.id != Layout::START {
                canvas.painter.circle_filled(view.to_screen(node.input()), 3.5 * zoom, tokens.weak);
            }
            for (index, output) in node.outputs.iter().enumerate().filter(|_| zoom >= 0.25) {
                let (port, centre) = (Port { node: node.id, index }, view.to_screen(node.output(output)));
                let dot = ui.interact(
                    Rect::from_center_size(centre, Vec2::splat(20.0 * zoom.max(0.7))).intersect(view.rect),
                    node_id.with(index),
                    Sense::CLICK | Sense::DRAG,
                );
                dot.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("Output {} of {}", index + 1, node.title))
                });
                let fill = if output.targets.is_empty() || output.is_implied { tokens.well } else { node.colour };
                canvas.painter.circle(centre, if dot.hovered() { 7.0 } else { 5.0 } * zoom, fill, (1.5, node.colour));
                if dot.drag_started_by(egui::PointerButton::Primary) {
                    self.wire = Some(port);
                } else if dot.on_hover_text("Drag to wire. Right-click to unwire.").secondary_clicked() {
                    change = Some(Change::Disconnect(port));
                }
            }
        }
        let moved = self
            .held
            .zip(pointer)
            .map(|((node, grip), at)| Change::Move(node, snapped([at[0] - grip[0], at[1] - grip[1]])));
        self.held.take_if(|_| canvas.is_released);
        change.or(moved)
    }

    fn drag_wire<N>(&mut self, ui: &Ui, canvas: &Canvas) -> Option<Change<N>> {
        let port = self.wire?;
        self.wire.take_if(|_| canvas.is_released);
        let (node, pointer) = (self.node(port.node)?, ui.input(|input| input.pointer.latest_pos())?);
        let from = canvas.view.to_screen(node.output(node.outputs.get(port.index)?));
        paint_wire(&canvas.painter, [from, pointer], canvas.view.zoom as f32, theme::tokens(ui).accent);
        if !canvas.is_released || !canvas.view.rect.contains(pointer) {
            return None;
        }
        let target = self
            .nodes
            .iter()
            .rfind(|node| canvas.view.rect_of(node.bounds()).expand(6.0).contains(pointer))
            .map(|node| node.id);
        if target.is_none() {
            self.menu = Some((canvas.view.to_canvas(pointer), Some(port)));
        }
        target.map(|target| Change::Connect(port, target))
    }

    fn add_menu<G: GraphView>(&mut self, ui: &Ui, canvas: &Canvas) -> Option<Change<G::Node>> {
        if let Some(at) = canvas.pointer.filter(|_| canvas.response.secondary_clicked()) {
            self.menu = Some((canvas.view.to_canvas(at), None));
        }
        let ((at, after), mut is_open) = (self.menu?, true);
        let popup =
            Popup::new(canvas.response.id.with("add"), ui.ctx().clone(), canvas.view.to_screen(at), ui.layer_id());
        let popup = popup
            .kind(egui::PopupKind::Menu)
            .style(egui::containers::menu::menu_style)
            .layout(egui::Layout::top_down_justified(egui::Align::Min));
        let picked = popup.open_bool(&mut is_open).show(|ui| {
            let entry = |template: &&Template<_>| {
                widgets::button(ui, template.icon, &crate::content::capitalised(template.label), template.tip).clicked()
            };
            G::TEMPLATES.iter().filter(entry).last()
        });
        self.menu.take_if(|_| !is_open);
        Some(Change::Add((picked?.inner?.make)(), snapped([at[0], at[1] - 15.0]), after))
    }
}

fn paint_wire(painter: &Painter, [from, to]: [Pos2; 2], zoom: f32, colour: Color32) {
    let bend = vec2(((to.x - from.x).abs() / 2.0).clamp(30.0 * zoom, 160.0 * zoom), 0.0);
    let points = [from, from + bend, to - bend, to];
    if painter.clip_rect().intersects(Rect::from_points(&points)) {
        painter.add(CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            ((2.0 * zoom).max(1.0), colour),
        ));
    }
}
