//! The canvas that every graph is edited on. A kind of graph only says what its nodes show.

mod keys;
mod node;
mod pointer;
mod scene;
mod toolbar;
mod writing;

pub use node::{NodeRow, NodeView, Output};
pub use scene::{GraphScene, Highlights};

use super::canvas::{Camera, Canvas};
use super::{Workbench, icons, theme};
use crate::base::{Id, Point, RawId};
use crate::content::*;
use crate::edit::graph::{Graph, Port};
use crate::render::Bounds;
use egui::Ui;
use node::NODE_WIDTH;
use scene::READABLE;
use std::collections::BTreeSet;

const GAP: f64 = 60.0;

/// A kind of node that can be added.
pub struct Template<N> {
    pub icon: &'static str,
    pub label: &'static str,
    pub tip: &'static str,
    pub make: fn() -> N,
}

pub trait GraphView: Graph + Data {
    /// The first is the one that the keyboard adds.
    const TEMPLATES: &[Template<Self::Node>];
    /// How many of those have buttons of their own.
    const IN_TOOLBAR: usize;
    /// Whether a new node is there to be written in straight away.
    const IS_PROSE: bool;

    /// A node, or the start.
    fn view(&self, id: Id<Self>, node: RawId, content: &Content, tokens: &theme::Tokens) -> Option<NodeView>;

    /// The node that is drawn after all the others, if there is one.
    fn ending(&self, _content: &Content, _tokens: &theme::Tokens) -> Option<NodeView> {
        None
    }

    /// What can be typed in a node, if anything.
    fn text_of(content: &Content, node: &Self::Node) -> Option<String>;
    fn set_text(content: &Content, node: &mut Self::Node, text: &str);
    fn tidy(_node: &mut Self::Node) {}

    /// Whether rows of the node's text may begin with a speaker's name.
    fn has_speakers(_node: &Self::Node) -> bool {
        false
    }

    fn outset(id: Id<Self>, node: RawId) -> crate::sim::Outset;
}

#[derive(Default)]
pub struct GraphCanvas {
    scene: GraphScene,
    /// What the scene was made from, and whether in the dark theme.
    source: Option<(Content, bool)>,
    selected: BTreeSet<RawId>,
    /// The node that the rest of the window last knew to be selected.
    announced: Option<RawId>,
    /// A node that is to be brought into view.
    revealing: Option<RawId>,
    drag: Option<pointer::Drag>,
    menu: Option<pointer::Menu>,
    writing: Option<writing::Writing>,
    search: Option<toolbar::Search>,
}

/// What the canvas works with during one frame.
struct Desk<'a, G> {
    bench: &'a mut Workbench,
    camera: &'a mut Camera,
    id: Id<G>,
    graph: &'a G,
    content: &'a Content,
}

impl<G: GraphView> Desk<'_, G> {
    fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut G) -> R) -> Option<R> {
        self.bench.edit(self.id, label, |_, graph| change(graph))
    }
}

fn snapped([x, y]: [f64; 2]) -> Point {
    let snap = |value: f64| ((value / 10.0).round() * 10.0).clamp(-1e6, 1e6) as i32;
    Point::new(snap(x), snap(y))
}

fn note_view(id: Id<Note>, note: &Note, at: Point, tokens: &theme::Tokens) -> NodeView {
    match note.size {
        Some(size) => {
            let title = Some(note.text.as_str()).filter(|text| !text.is_empty()).unwrap_or("Frame");
            NodeView {
                width: size.width.into(),
                frame_height: Some(size.height.into()),
                takes_wires: false,
                ..NodeView::new(id.raw(), at, icons::SELECT, title, tokens.weak)
            }
        }
        None => {
            let rows = note
                .text
                .split('\n')
                .map(|row| NodeRow::or_blank(row, if note.text.is_empty() { "Double-click to write" } else { "" }))
                .collect();
            NodeView { rows, takes_wires: false, ..NodeView::new(id.raw(), at, icons::NOTE, "Comment", tokens.weak) }
        }
    }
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
        let content = bench.content();
        let Some(graph) = content.get(id).map(|graph| graph.data) else { return };
        let (is_first_look, mut desk) = (self.source.is_none(), Desk { bench, camera, id, graph, content: &content });
        self.refresh(ui, &desk);
        self.follow_selection(&desk);
        desk.bench.hint = "Double-click a node to write in it. Drag from a dot to wire it, or into space to add a node. Right-click for more.".into();
        self.toolbar(ui, &mut desk);

        let canvas = self.scene.canvas(ui, desk.bench, desk.camera, "Graph");
        if is_first_look {
            self.scene.begin_readable(
                &canvas,
                desk.camera,
                self.scene.get(Layout::START).map_or([0.0; 2], NodeView::input),
            );
        }
        self.reveal(&canvas, desk.camera);
        let matches = self.search.as_ref().map(|search| &search.matches[..]).unwrap_or_default();
        self.scene.paint(
            ui,
            &canvas,
            &scene::Highlights {
                selected: &self.selected,
                live,
                matches,
                survey: &desk.bench.survey,
                document: Some(id.into()),
            },
        );
        self.use_pointer(ui, &canvas, &mut desk);
        self.use_keys(ui, &canvas, &mut desk);
        self.scene.minimap(ui, &canvas, desk.camera);
        self.write(ui, &canvas, &mut desk);

        let part = self.selected.first().copied().filter(|_| self.selected.len() == 1);
        if std::mem::replace(&mut self.announced, part) != part {
            desk.bench.selection = Some(Location { document: id.into(), part });
        }
        if !desk.bench.history.content().is_same_version(&content) {
            // Refitting under an edit would move what the designer is looking at.
            if desk.camera.is_fitting() && self.revealing.is_none() {
                desk.camera.look_at(canvas.view.centre(), canvas.view.zoom);
            }
            ui.ctx().request_repaint();
        }
    }

    /// Makes the nodes that have changed again: all of them if anything outside the graph has.
    fn refresh<G: GraphView>(&mut self, ui: &Ui, Desk { id, graph, content, .. }: &Desk<'_, G>) {
        let (is_dark, tokens, (nodes, layout)) = (ui.visuals().dark_mode, theme::tokens(ui), graph.parts());
        let earlier = self
            .source
            .replace(((*content).clone(), is_dark))
            .filter(|(_, was_dark)| *was_dark == is_dark)
            .map(|(earlier, _)| earlier);
        if earlier.as_ref().is_some_and(|earlier| earlier.is_same_version(content)) {
            return;
        }
        let is_only_this =
            |earlier: &&Content| content.changes_since(earlier).all(|change| change.handle == (*id).into());
        let changed: Vec<_> = match earlier.as_ref().filter(is_only_this).and_then(|earlier| earlier.get(*id)) {
            Some(old) => nodes.changed(old.parts().0).map(Id::raw).chain(layout.changed(old.parts().1)).collect(),
            None => {
                self.scene = GraphScene::default();
                nodes.iter().map(|(id, _)| id.raw()).chain(layout.notes.iter().map(|(id, _)| id.raw())).collect()
            }
        };
        for node in changed.into_iter().chain([Layout::START, Layout::ENDING]) {
            let note = layout
                .notes
                .get(Id::from_raw(node))
                .map(|note| note_view(Id::from_raw(node), note, layout.get(node), tokens));
            self.scene.set(node, note.or_else(|| graph.view(*id, node, content, tokens)));
        }
        if let Some(ending) = graph.ending(content, tokens) {
            let last = self
                .scene
                .nodes()
                .iter()
                .filter(|node| !node.outputs.is_empty())
                .map(|node| (node.at.x + node.width as i32, -node.at.y))
                .max()
                .unwrap_or_default();
            self.scene.set(Layout::ENDING, Some(NodeView { at: Point::new(last.0 + GAP as i32, -last.1), ..ending }));
        }
        self.selected.retain(|node| self.scene.get(*node).is_some());
        self.search.iter_mut().for_each(|search| search.is_stale = true);
    }

    /// Goes to a node that was selected from elsewhere. A line or a choice stands for its node.
    fn follow_selection<G: GraphView>(&mut self, desk: &Desk<'_, G>) {
        let Some(Location { part, .. }) = desk
            .bench
            .selection
            .filter(|selected| selected.document == desk.id.into() && selected.part != self.announced)
        else {
            return;
        };
        let node =
            part.and_then(|part| self.scene.get(part).map(|node| node.id).or_else(|| desk.graph.node_holding(part)));
        (self.announced, self.selected, self.revealing) = (part, node.into_iter().collect(), node);
    }

    fn select(&mut self, node: RawId) {
        (self.selected, self.revealing) = ([node].into(), Some(node));
    }

    /// Pans no further than it must to show a node, at a size that can be read.
    fn reveal(&mut self, canvas: &Canvas, camera: &mut Camera) {
        let Some(bounds) = self.revealing.and_then(|id| self.scene.get(id)).map(NodeView::bounds) else { return };
        let (zoom, mut centre) = (canvas.view.zoom.max(READABLE), canvas.view.centre());
        for (axis, room) in [canvas.view.rect.width(), canvas.view.rect.height()].into_iter().enumerate() {
            let half = f64::from(room / 2.0 - 70.0).max(0.0) / zoom;
            centre[axis] = centre[axis].max(bounds.max[axis] - half).min(bounds.min[axis] + half);
        }
        camera.look_at(centre, zoom);
        self.revealing = None;
        canvas.painter.ctx().request_repaint();
    }

    /// Where a new node goes: on the first loose output of the selected node, or else of the rightmost that has one.
    fn next_place(&self) -> (Point, Option<Port>) {
        let loose =
            |node: &NodeView| node.outputs.iter().position(|output| output.targets.is_empty() || output.is_implied);
        let rightmost = || {
            self.scene.nodes().iter().filter(|node| loose(node).is_some()).max_by_key(|node| (node.at.x, -node.at.y))
        };
        let selected = self.selected.first().and_then(|id| self.scene.get(*id)).filter(|node| !node.outputs.is_empty());
        let Some(from) = selected.or_else(rightmost) else { return (Point::ZERO, None) };
        let mut at = [from.bounds().max[0] + GAP, from.at.y.into()];
        let room = |at: [f64; 2]| Bounds { min: at, max: [at[0] + NODE_WIDTH, at[1] + 100.0] };
        let is_solid = |node: &&NodeView| node.id != Layout::ENDING && node.frame_height.is_none();
        while let Some(other) =
            self.scene.nodes().iter().filter(is_solid).find(|node| node.bounds().intersection(room(at)).is_some())
        {
            at[1] = other.bounds().max[1] + GAP / 2.0;
        }
        (snapped(at), loose(from).map(|index| Port { node: from.id, index }))
    }

    fn add<G: GraphView>(&mut self, desk: &mut Desk<'_, G>, node: G::Node, (at, after): (Point, Option<Port>)) {
        let is_blank = G::text_of(desk.content, &node).filter(|text| G::IS_PROSE && text.trim().is_empty());
        if let Some(id) = desk.edit("Add a node", |graph| graph.add(node, at, after)) {
            self.select(id);
            is_blank.into_iter().for_each(|text| self.start_writing(desk, id, text));
        }
    }

    /// Adds a comment, or else a frame around the selected nodes.
    fn add_note<G: GraphView>(&mut self, desk: &mut Desk<'_, G>, at: Point, is_frame: bool) {
        let around = self
            .selected
            .iter()
            .filter_map(|id| self.scene.get(*id))
            .map(NodeView::bounds)
            .reduce(Bounds::union)
            .filter(|_| is_frame);
        let (at, end) = around.map_or((at, at + Point::new(560, 300)), |Bounds { min, max }| {
            (snapped([min[0] - 30.0, min[1] - 60.0]), snapped([max[0] + 30.0, max[1] + 30.0]))
        });
        let note = Note { text: String::new(), size: is_frame.then(|| pointer::frame_size(end - at)) };
        let add = |graph: &mut G| {
            let id = graph.layout_mut().notes.add(note).raw();
            graph.layout_mut().set(id, at);
            id
        };
        if let Some(id) = desk.edit("Add a comment", add) {
            self.selected = [id].into();
            self.start_writing(desk, id, String::new());
        }
    }

    fn move_by<G: GraphView>(desk: &mut Desk<'_, G>, nodes: &BTreeSet<RawId>, by: Point) {
        desk.edit("Move nodes", |graph| {
            for node in nodes.iter().filter(|node| **node != Layout::ENDING && by != Point::ZERO) {
                let to = graph.layout_mut().get(*node) + by;
                graph.layout_mut().set(*node, snapped([to.x.into(), to.y.into()]));
            }
        });
    }
}
