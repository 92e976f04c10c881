//! Wiring, for every kind of graph. Nodes go by raw ids so that one canvas can serve them all.

use super::documents::renew_parts;
use crate::base::{Entity, Id, Point, RawId, Table};
use crate::content::*;
use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeSet;

/// One output of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub node: RawId,
    pub index: usize,
}

/// Nodes and notes that have been copied, with the wires between them.
#[derive(Clone, Debug, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Fragment<N: Clone + Entity + Drive + DriveMut> {
    pub nodes: Table<N>,
    pub layout: Layout,
}

impl<N: Clone + Entity + Drive + DriveMut> Fragment<N> {
    fn ids(&self) -> impl Iterator<Item = RawId> {
        self.nodes.iter().map(|(id, _)| id.raw()).chain(self.layout.notes.iter().map(|(id, _)| id.raw()))
    }
}

pub trait Graph {
    type Node: Clone + PartialEq + Entity + Drive + DriveMut + Serialize + DeserializeOwned;

    fn parts(&self) -> (&Table<Self::Node>, &Layout);
    fn parts_mut(&mut self) -> (&mut Table<Self::Node>, &mut Layout);
    /// Cuts a node's wires to those that are not kept.
    fn keep_wires(node: &mut Self::Node, keep: &BTreeSet<RawId>);
    fn connect(&mut self, from: Port, to: RawId);
    fn disconnect(&mut self, from: Port);
    /// Removes nodes and notes, and the wires into them.
    fn remove(&mut self, nodes: &BTreeSet<RawId>);

    /// The node that a part with an id of its own is in.
    fn node_holding(&self, _part: RawId) -> Option<RawId> {
        None
    }

    fn layout_mut(&mut self) -> &mut Layout {
        self.parts_mut().1
    }

    /// Adds a node at a place on the canvas, wired from `after`.
    fn add(&mut self, node: Self::Node, at: Point, after: Option<Port>) -> RawId {
        let id = self.parts_mut().0.add(node).raw();
        self.layout_mut().set(id, at);
        after.into_iter().for_each(|port| self.connect(port, id));
        id
    }

    fn copy(&self, ids: &BTreeSet<RawId>) -> Fragment<Self::Node> {
        let ((nodes, layout), mut copy) =
            (self.parts(), Fragment { nodes: Table::default(), layout: Layout::default() });
        for id in ids {
            if let Some(mut node) = nodes.get(Id::from_raw(*id)).cloned() {
                Self::keep_wires(&mut node, ids);
                copy.nodes.insert(Id::from_raw(*id), node);
            } else if let Some(note) = layout.notes.get(Id::from_raw(*id)) {
                copy.layout.notes.insert(Id::from_raw(*id), note.clone());
            } else {
                continue;
            }
            copy.layout.set(*id, layout.get(*id));
        }
        copy
    }

    /// Adds copies with their top left at a place, and returns their ids.
    fn paste(&mut self, mut copy: Fragment<Self::Node>, at: Point) -> BTreeSet<RawId> {
        renew_parts(&mut copy, Default::default());
        let corner = crate::base::Area::around(copy.ids().map(|id| copy.layout.get(id))).map_or(at, |area| area.origin);
        let (nodes, layout) = self.parts_mut();
        copy.nodes.iter().for_each(|(id, node)| nodes.insert(id, node.clone()));
        copy.layout.notes.iter().for_each(|(id, note)| layout.notes.insert(id, note.clone()));
        copy.ids().for_each(|id| layout.set(id, copy.layout.get(id) - corner + at));
        copy.ids().collect()
    }
}

impl Dialogue {
    fn link_mut(&mut self, port: Port) -> Option<&mut Link> {
        if port.node == Layout::START {
            return Some(&mut self.start);
        }
        self.nodes.get_mut(Id::from_raw(port.node))?.links_mut().into_iter().nth(port.index)
    }
}

fn cut_links(node: &mut Node, is_cut: impl Fn(RawId) -> bool) {
    node.links_mut().into_iter().for_each(|link| _ = link.take_if(|to| is_cut(to.raw())));
}

impl Graph for Dialogue {
    type Node = Node;

    fn parts(&self) -> (&Table<Node>, &Layout) {
        (&self.nodes, &self.layout)
    }

    fn parts_mut(&mut self) -> (&mut Table<Node>, &mut Layout) {
        (&mut self.nodes, &mut self.layout)
    }

    fn keep_wires(node: &mut Node, keep: &BTreeSet<RawId>) {
        cut_links(node, |to| !keep.contains(&to));
    }

    fn node_holding(&self, part: RawId) -> Option<RawId> {
        let holds = |node: &Node| {
            node.lines().iter().any(|line| line.id.0.raw() == part)
                || node.choices().iter().any(|choice| choice.id.0.raw() == part)
        };
        self.nodes.iter().find(|(_, node)| holds(node)).map(|(id, _)| id.raw())
    }

    fn connect(&mut self, from: Port, to: RawId) {
        let to = Id::from_raw(to);
        if self.nodes.get(to).is_some()
            && let Some(link) = self.link_mut(from)
        {
            *link = Some(to);
        }
    }

    fn disconnect(&mut self, from: Port) {
        self.link_mut(from).map(Option::take);
    }

    fn remove(&mut self, ids: &BTreeSet<RawId>) {
        for id in ids.iter().filter(|id| **id != Layout::START) {
            self.nodes.remove(Id::from_raw(*id));
            self.layout.remove(*id);
        }
        self.start.take_if(|start| ids.contains(&start.raw()));
        self.nodes.change_where(
            |node| node.links().iter().flatten().any(|to| ids.contains(&to.raw())),
            |node| cut_links(node, |to| ids.contains(&to)),
        );
    }
}

impl Step {
    fn outputs_mut(&mut self) -> impl Iterator<Item = &mut Vec<Id<Step>>> {
        let otherwise = if let Task::Branch { otherwise, .. } = &mut self.task { Some(otherwise) } else { None };
        [&mut self.next].into_iter().chain(otherwise)
    }
}

impl Quest {
    fn next_mut(&mut self, port: Port) -> Option<&mut Vec<Id<Step>>> {
        if port.node == Layout::START {
            Some(&mut self.first)
        } else {
            self.steps.get_mut(Id::from_raw(port.node))?.outputs_mut().nth(port.index)
        }
    }
}

impl Graph for Quest {
    type Node = Step;

    fn parts(&self) -> (&Table<Step>, &Layout) {
        (&self.steps, &self.layout)
    }

    fn parts_mut(&mut self) -> (&mut Table<Step>, &mut Layout) {
        (&mut self.steps, &mut self.layout)
    }

    fn keep_wires(step: &mut Step, keep: &BTreeSet<RawId>) {
        step.outputs_mut().for_each(|next| next.retain(|to| keep.contains(&to.raw())));
    }

    /// A step that leads nowhere leads to the ending, so wiring to the ending removes its other wires.
    fn connect(&mut self, from: Port, to: RawId) {
        let step = Id::from_raw(to);
        if to == Layout::ENDING {
            self.disconnect(from);
        } else if from.node != to
            && self.steps.get(step).is_some()
            && let Some(next) = self.next_mut(from).filter(|next| !next.contains(&step))
        {
            next.push(step);
        }
    }

    fn disconnect(&mut self, from: Port) {
        self.next_mut(from).map(Vec::clear);
    }

    /// What followed a step now follows those that led to it.
    fn remove(&mut self, ids: &BTreeSet<RawId>) {
        for id in ids.iter().filter(|id| **id != Layout::START).map(|id| Id::from_raw(*id)) {
            self.layout.remove(id.raw());
            let Some(removed) = self.steps.remove(id) else { continue };
            let bridge = |next: &mut Vec<Id<Step>>| {
                if next.contains(&id) {
                    next.retain(|step| *step != id && !removed.next.contains(step));
                    next.extend(removed.next.iter().filter(|step| **step != id));
                }
            };
            bridge(&mut self.first);
            self.steps.change_where(
                |step| step.followers().any(|next| next == id),
                |step| step.outputs_mut().for_each(bridge),
            );
        }
    }
}
