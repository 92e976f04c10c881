//! Working on a graph from the keyboard, and the clipboard.

use super::{Desk, GraphCanvas, GraphView, NodeView, snapped};
use crate::base::{Point, notation};
use crate::edit::{graph::Fragment, script};
use crate::ui::canvas::Canvas;
use egui::{Event, Key, Modifiers, Ui};

/// Starts the text that copied nodes are on the system's clipboard.
const COPIED_NODES: &str = "// Questloom nodes\n";

impl GraphCanvas {
    pub(super) fn use_keys<G: GraphView>(&mut self, ui: &Ui, canvas: &Canvas, desk: &mut Desk<'_, G>) {
        if !desk.bench.has_keys || self.writing.is_some() {
            return;
        }
        let pressed = |modifiers: Modifiers, key: Key| ui.input_mut(|input| input.consume_key(modifiers, key));
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Copy | Event::Cut if !self.selected.is_empty() => {
                    let nodes = self.with_framed();
                    ui.ctx().copy_text(format!(
                        "{COPIED_NODES}{}",
                        notation::write(&desk.graph.copy(&nodes), 1).unwrap_or_default()
                    ));
                    (event == Event::Cut).then(|| desk.edit("Cut nodes", |graph| graph.remove(&nodes)));
                }
                Event::Paste(text) => self.paste(canvas, desk, &text.replace("\r\n", "\n")),
                _ => {}
            }
        }
        for (key, side) in [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft].into_iter().zip(Point::SIDES)
        {
            if pressed(Modifiers::SHIFT, key) {
                Self::move_by(desk, &self.with_framed(), side.times(crate::base::Size::square(10)));
            } else if pressed(Modifiers::NONE, key) {
                self.step_towards(side);
            }
        }
        if pressed(Modifiers::COMMAND, Key::Enter) {
            self.add(desk, (G::TEMPLATES[0].make)(), self.next_place());
        } else if let Some(node) = self.selected.first().copied().filter(|_| pressed(Modifiers::NONE, Key::Enter)) {
            self.write_in(desk, node);
        } else if pressed(Modifiers::NONE, Key::Delete) || pressed(Modifiers::NONE, Key::Backspace) {
            desk.edit("Delete nodes", |graph| graph.remove(&self.selected));
        } else if pressed(Modifiers::COMMAND, Key::A) {
            self.selected = self.scene.nodes().iter().map(|node| node.id).collect();
        } else if !self.selected.is_empty() && pressed(Modifiers::COMMAND, Key::D) {
            self.duplicate(desk);
        } else if pressed(Modifiers::COMMAND, Key::F) {
            self.search = Some(Default::default());
        } else if pressed(Modifiers::NONE, Key::F) {
            desk.camera.fit();
        }
    }

    /// Selects the nearest node that way, preferring one that is wired to the selected one.
    fn step_towards(&mut self, side: Point) {
        let Some(from) = self.selected.first().and_then(|id| self.scene.get(*id)) else {
            return self.select(crate::content::Layout::START);
        };
        let leads_to = |a: &NodeView, b: &NodeView| a.outputs.iter().any(|output| output.targets.contains(&b.id));
        let cost = |node: &NodeView| {
            let way = node.at - from.at;
            let (along, across) = (way.x * side.x + way.y * side.y, (way.x * side.y + way.y * side.x).abs());
            let is_wired = side.x != 0 && (leads_to(from, node) || leads_to(node, from));
            (along > 0).then_some((!is_wired, along + across * 3, node.at, node.id))
        };
        self.scene.nodes().iter().filter_map(cost).min().into_iter().for_each(|(.., id)| self.select(id));
    }

    pub(super) fn duplicate<G: GraphView>(&mut self, desk: &mut Desk<'_, G>) {
        let nodes = self.with_framed();
        let Some(bounds) = nodes
            .iter()
            .filter_map(|id| self.scene.get(*id))
            .map(NodeView::bounds)
            .reduce(crate::render::Bounds::union)
        else {
            return;
        };
        let at = snapped([bounds.min[0], bounds.max[1] + 40.0]);
        self.selected = desk.edit("Duplicate nodes", |graph| graph.paste(graph.copy(&nodes), at)).unwrap_or_default();
    }

    /// Takes copied nodes, or else rows of a script.
    fn paste<G: GraphView>(&mut self, canvas: &Canvas, desk: &mut Desk<'_, G>, text: &str) {
        if text.starts_with(COPIED_NODES) {
            let Ok(copy) = notation::read::<Fragment<G::Node>>("clipboard".as_ref(), text.as_bytes(), u32::MAX) else {
                return desk.bench.notify("Those nodes belong in another kind of graph.");
            };
            let at = canvas.pointer.map_or_else(|| self.next_place().0, |at| snapped(canvas.view.to_canvas(at)));
            self.selected = desk.edit("Paste nodes", |graph| graph.paste(copy, at)).unwrap_or_default();
            self.revealing = self.selected.first().copied().filter(|_| canvas.pointer.is_none());
        } else if G::IS_PROSE && !text.trim().is_empty() {
            desk.bench
                .history
                .edit("Paste lines", Some(desk.id.into()), |content| script::cast_speakers(content, text));
            let (content, mut node) = (desk.bench.content(), (G::TEMPLATES[0].make)());
            G::set_text(&content, &mut node, text);
            G::tidy(&mut node);
            // A new dialogue's one empty node is there to be filled.
            let nodes = desk.graph.parts().0;
            match nodes.iter().find(|(_, only)| {
                nodes.len() == 1
                    && G::has_speakers(only)
                    && G::text_of(&content, only).is_some_and(|text| text.is_empty())
            }) {
                Some((id, _)) => _ = desk.edit("Paste lines", |graph| graph.parts_mut().0.insert(id, node)),
                None => self.add(desk, node, self.next_place()),
            }
        }
    }
}
