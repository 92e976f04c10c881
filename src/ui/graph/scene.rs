//! Nodes and wires on a canvas. Only what is in view is drawn, and from far away only as boxes and lines.

use super::node::{DETAILED, NodeView};
use crate::base::RawId;
use crate::check::{Problem, Survey};
use crate::content::Handle;
use crate::edit::{arrange::arrange, graph::Port};
use crate::render::Bounds;
use crate::ui::canvas::{self, Camera, Canvas, Viewport, Zooming, name_region};
use crate::ui::{Quads, Workbench, icons, theme};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Ui, Vec2, epaint::CubicBezierShape, vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::BTreeSet;

const ZOOMING: Zooming = Zooming { fit_limit: 1.0, limit: 2.5, is_pixel_art: false };
/// With more wires in view, they are drawn straight.
const MAX_CURVES: usize = 400;
/// With more boxes in view, they are drawn without any words.
const MAX_TITLES: usize = 120;
/// How many nodes the small map shows along its longer side.
const SPOTS: usize = 48;
/// Below this zoom, text is too small to work with.
pub const READABLE: f64 = 0.8;

#[derive(Default)]
pub struct GraphScene {
    nodes: Vec<NodeView>,
    /// Those of each node, side by side so that looking through thousands is quick.
    bounds: Vec<Bounds>,
    index: FxHashMap<RawId, usize>,
    wires: RefCell<Vec<Wire>>,
    /// The nodes whose wires are out of date.
    unwired: RefCell<FxHashSet<RawId>>,
}

struct Wire {
    nodes: [RawId; 2],
    start: [f64; 2],
    /// `None` while there is no such node.
    end: Option<[f64; 2]>,
    is_implied: bool,
}

pub struct Highlights<'a> {
    pub selected: &'a BTreeSet<RawId>,
    pub live: &'a [RawId],
    pub matches: &'a [RawId],
    pub survey: &'a Survey,
    /// The document that the nodes are parts of. Without one, they are documents themselves.
    pub document: Option<Handle>,
}

pub fn paint_wire(painter: &Painter, [from, to]: [Pos2; 2], zoom: f32, colour: Color32) {
    let bend = vec2(((to.x - from.x).abs() / 2.0).clamp(30.0 * zoom, 160.0 * zoom), 0.0);
    painter.add(CubicBezierShape::from_points_stroke(
        [from, from + bend, to - bend, to],
        false,
        Color32::TRANSPARENT,
        ((2.0 * zoom).max(1.0), colour),
    ));
}

impl GraphScene {
    pub fn nodes(&self) -> &[NodeView] {
        &self.nodes
    }

    pub fn get(&self, id: RawId) -> Option<&NodeView> {
        self.nodes.get(*self.index.get(&id)?)
    }

    /// Adds, replaces or removes a node.
    pub fn set(&mut self, id: RawId, node: Option<NodeView>) {
        if let Some(index) = self.index.remove(&id) {
            self.nodes.swap_remove(index);
            self.bounds.swap_remove(index);
            self.index.extend(self.nodes.get(index).map(|moved| (moved.id, index)));
        }
        if let Some(node) = node {
            self.index.insert(id, self.nodes.len());
            self.bounds.push(self.nodes.push_mut(node.measured()).bounds());
        }
        self.unwired.get_mut().insert(id);
    }

    fn extent(&self) -> Bounds {
        self.bounds.iter().copied().reduce(Bounds::union).unwrap_or(Bounds { min: [0.0; 2], max: [1.0; 2] })
    }

    /// The nodes that overlap a part of the screen.
    fn near(&self, view: &Viewport, rect: Rect) -> impl Iterator<Item = &NodeView> {
        let (min, max) = (view.to_canvas(rect.min), view.to_canvas(rect.max));
        let overlaps =
            move |bounds: &Bounds| (0..2).all(|axis| bounds.min[axis] <= max[axis] && min[axis] <= bounds.max[axis]);
        self.nodes.iter().zip(&self.bounds).filter(move |(_, bounds)| overlaps(bounds)).map(|(node, _)| node)
    }

    fn rewire(&self) {
        let (stale, mut wires) = (self.unwired.take(), self.wires.borrow_mut());
        if stale.is_empty() {
            return;
        }
        wires.retain(|wire| !stale.contains(&wire.nodes[0]));
        wires
            .iter_mut()
            .filter(|wire| stale.contains(&wire.nodes[1]))
            .for_each(|wire| wire.end = self.get(wire.nodes[1]).map(NodeView::input));
        for (node, output) in stale
            .iter()
            .filter_map(|id| self.get(*id))
            .flat_map(|node| node.outputs.iter().map(move |output| (node, output)))
        {
            let wire = |to: &RawId| Wire {
                nodes: [node.id, *to],
                start: node.output(output),
                end: self.get(*to).map(NodeView::input),
                is_implied: output.is_implied,
            };
            wires.extend(output.targets.iter().map(wire));
        }
    }

    pub fn canvas(&self, ui: &mut Ui, bench: &Workbench, camera: &mut Camera, name: &str) -> Canvas {
        Canvas::new(ui, bench, name, camera, self.extent(), ZOOMING)
    }

    /// For a first look: unless all of it can be read at once, goes to where it starts.
    pub fn begin_readable(&self, canvas: &Canvas, camera: &mut Camera, start: [f64; 2]) {
        if camera.is_fitting() && canvas.view.zoom < READABLE {
            camera.look_at(
                [start[0] + f64::from(canvas.view.rect.width() / 2.0 - 30.0) / READABLE, start[1] + 120.0],
                READABLE,
            );
            canvas.painter.ctx().request_repaint();
        }
    }

    /// Tidy places for some nodes. Those that nothing leads to keep the order given.
    pub fn arranged(&self, ids: &[RawId]) -> Vec<crate::base::Point> {
        let indices: FxHashMap<_, _> = ids.iter().zip(0..).collect();
        let as_box = |node: &NodeView| {
            let ([width, height], targets) =
                (node.bounds().size(), node.outputs.iter().flat_map(|output| &output.targets));
            (
                crate::base::Size::new(width as i32, height as i32),
                targets.filter_map(|target| indices.get(target).copied()).collect(),
            )
        };
        arrange(&ids.iter().filter_map(|id| self.get(*id)).map(as_box).collect::<Vec<_>>())
    }

    /// The node on top. A frame is held by its title.
    pub fn node_at(&self, view: &Viewport, at: Pos2) -> Option<&NodeView> {
        let [x, y] = view.to_canvas(at);
        let is_under = |node: &&NodeView| {
            node.grip().intersection(Bounds { min: [x - 2.0, y - 2.0], max: [x + 2.0, y + 2.0] }).is_some()
        };
        self.near(view, Rect::from_pos(at).expand(6.0)).filter(is_under).max_by_key(|node| node.depth())
    }

    pub fn port_at(&self, view: &Viewport, at: Pos2) -> Option<Port> {
        let near = view.rect_of(Bounds { min: [0.0; 2], max: [11.0; 2] }).width().max(7.0);
        let port = |node: &NodeView| {
            Some(Port {
                node: node.id,
                index: node
                    .outputs
                    .iter()
                    .position(|output| view.to_screen(node.output(output)).distance(at) <= near)?,
            })
        };
        self.near(view, Rect::from_pos(at).expand(near)).filter(|_| view.zoom >= DETAILED).find_map(port)
    }

    pub fn paint(&self, ui: &Ui, canvas: &Canvas, lit: &Highlights<'_>) {
        let (tokens, view, painter) = (theme::tokens(ui), &canvas.view, &canvas.painter);
        let place = |problem: &Problem| {
            problem.location.and_then(|at| {
                if lit.document.is_none() {
                    Some(at.document.id)
                } else {
                    at.part.filter(|_| Some(at.document) == lit.document)
                }
            })
        };
        let problems: FxHashMap<_, _> =
            lit.survey.problems.iter().rev().filter_map(|problem| Some((place(problem)?, problem))).collect();
        let matches: FxHashSet<_> = lit.matches.iter().collect();
        let edge = |id: &RawId| match () {
            () if lit.selected.contains(id) => Some(tokens.accent),
            () if lit.live.contains(id) => Some(tokens.good),
            () => matches.contains(id).then_some(tokens.strong),
        };
        let mut in_view: Vec<_> =
            self.near(view, view.rect.expand(12.0)).map(|node| (node, view.rect_of(node.bounds()))).collect();
        in_view
            .iter()
            .filter(|(node, _)| node.frame_height.is_some())
            .for_each(|(node, _)| node.paint_frame(painter, view, tokens, edge(&node.id)));
        self.paint_wires(canvas, tokens, lit.selected);
        if view.zoom < DETAILED {
            let mut quads = Quads::new(painter);
            in_view.retain(|(node, _)| node.frame_height.is_none());
            for (node, rect) in &in_view {
                let problem = problems.get(&node.id).map(|problem| tokens.of_severity(problem.severity));
                let fill = tokens.raised.lerp_to_gamma(
                    edge(&node.id).or(problem).unwrap_or(node.colour),
                    if edge(&node.id).or(problem).is_some() { 0.6 } else { 0.25 },
                );
                quads.add_plain(rect.expand(0.5), fill);
            }
            quads.flush();
            for (node, rect) in in_view.iter().filter(|(_, rect)| in_view.len() <= MAX_TITLES && rect.width() >= 44.0) {
                let mut job = egui::text::LayoutJob::simple(
                    node.gist(lit.document.is_none()).into(),
                    egui::FontId::proportional(11.0),
                    tokens.text,
                    rect.width() - 6.0,
                );
                job.wrap.max_rows = ((rect.height() / 13.0) as usize).clamp(1, 3);
                painter.galley(rect.min + vec2(3.0, 1.0), painter.layout_job(job), tokens.text);
            }
            return;
        }
        in_view.sort_by_key(|(node, _)| node.depth());
        for (node, rect) in in_view {
            let problem = problems.get(&node.id);
            name_region(ui, node.id, view.rect_of(node.grip()).intersect(view.rect), || format!("Node {}", node.title));
            if node.frame_height.is_some() {
                continue;
            }
            let badge =
                problem.map(|problem| (icons::of_severity(problem.severity), tokens.of_severity(problem.severity)));
            node.paint(
                painter,
                view,
                tokens,
                edge(&node.id),
                lit.live.contains(&node.id).then_some((icons::PLAY, tokens.good)).or(badge),
            );
            if lit.live.contains(&node.id) {
                name_region(ui, (node.id, "live"), rect.with_max_y(rect.top() + 1.0), || {
                    format!("The game is at {}", node.title)
                });
            }
            for (index, output) in node.outputs.iter().enumerate() {
                let dot = Rect::from_center_size(view.to_screen(node.output(output)), Vec2::splat(14.0));
                name_region(ui, (node.id, index), dot, || format!("Output {} of {}", index + 1, node.title));
            }
            if let Some(problem) = problem.filter(|_| canvas.response.hover_pos().is_some_and(|at| rect.contains(at))) {
                canvas.response.clone().on_hover_text_at_pointer(&problem.message);
            }
        }
    }

    fn paint_wires(&self, canvas: &Canvas, tokens: &theme::Tokens, selected: &BTreeSet<RawId>) {
        let (view, mut wires) = (&canvas.view, Vec::new());
        let near = view.rect.expand(160.0 * view.zoom as f32);
        self.rewire();
        for Wire { nodes, start, end, is_implied } in self.wires.borrow().iter() {
            let ends = end.map(|end| [*start, end].map(|end| view.to_screen(end)));
            if let Some(ends) = ends.filter(|[from, to]| near.intersects(Rect::from_two_pos(*from, *to))) {
                let colour = if nodes.iter().any(|node| selected.contains(node)) { tokens.accent } else { tokens.weak };
                wires.push((ends, if *is_implied { colour.gamma_multiply(0.45) } else { colour }));
            }
        }
        if wires.len() <= MAX_CURVES {
            return wires
                .into_iter()
                .for_each(|(ends, colour)| paint_wire(&canvas.painter, ends, view.zoom as f32, colour));
        }
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(wires.len() * 4);
        mesh.reserve_triangles(wires.len() * 2);
        for ([from, to], colour) in wires {
            let (side, first) = ((to - from).normalized().rot90() * 0.5, mesh.vertices.len() as u32);
            let colour = colour.gamma_multiply(0.6);
            [from + side, from - side, to + side, to - side]
                .into_iter()
                .for_each(|corner| mesh.colored_vertex(corner, colour));
            mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
        }
        canvas.painter.add(mesh);
    }

    pub fn minimap(&self, ui: &Ui, canvas: &Canvas, camera: &mut Camera) {
        canvas::minimap(ui, canvas, camera, self.extent(), |small| {
            let mut quads = Quads::new(&canvas.painter);
            // Many nodes fall on one spot of so small a map, and one of them is enough.
            let (whole, mut drawn) = (*small.to(), [false; SPOTS * SPOTS]);
            for (node, bounds) in self.nodes.iter().zip(&self.bounds) {
                let rect = small.transform_rect(canvas.view.rect_of(*bounds));
                let spot = (rect.min - whole.min) / whole.size().max_elem() * (SPOTS - 1) as f32;
                let is_first = |drawn: &mut bool| !std::mem::replace(drawn, true);
                if drawn.get_mut(spot.y as usize * SPOTS + spot.x as usize).is_some_and(is_first)
                    && node.frame_height.is_none()
                {
                    quads.add_plain(rect.expand(0.6), node.colour.gamma_multiply(0.7));
                }
            }
        });
    }
}
