//! Wiring, for every kind of graph. Nodes go by raw ids so that one canvas can serve them all.

use crate::base::{Id, Point, RawId};
use crate::content::{Dialogue, Layout, Link, Node, Quest, Step};

/// One output of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub node: RawId,
    pub index: usize,
}

pub trait Graph {
    type Node: Clone;

    fn layout_mut(&mut self) -> &mut Layout;
    fn insert(&mut self, node: Self::Node) -> RawId;
    fn connect(&mut self, from: Port, to: RawId);
    fn disconnect(&mut self, from: Port);
    /// Removes a node and the wires into it.
    fn remove(&mut self, node: RawId);

    /// The node that a part with an id of its own is in.
    fn node_holding(&self, _part: RawId) -> Option<RawId> {
        None
    }

    /// Adds a node at a place on the canvas, wired from `after`.
    fn add(&mut self, node: Self::Node, at: Point, after: Option<Port>) -> RawId {
        let id = self.insert(node);
        self.layout_mut().set(id, at);
        if let Some(port) = after {
            self.connect(port, id);
        }
        id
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

impl Graph for Dialogue {
    type Node = Node;

    fn layout_mut(&mut self) -> &mut Layout {
        &mut self.layout
    }

    fn node_holding(&self, part: RawId) -> Option<RawId> {
        let holds = |node: &Node| match node {
            Node::Say { lines, .. } => lines.iter().any(|line| line.id.0.raw() == part),
            Node::Choose { choices } => choices.iter().any(|choice| choice.id.0.raw() == part),
            _ => false,
        };
        self.nodes.iter().find(|(_, node)| holds(node)).map(|(id, _)| id.raw())
    }

    fn insert(&mut self, node: Node) -> RawId {
        self.nodes.add(node).raw()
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

    fn remove(&mut self, node: RawId) {
        let id = Id::from_raw(node);
        if self.nodes.remove(id).is_some() {
            self.layout.remove(node);
            self.start.take_if(|start| *start == id);
            self.nodes.change_where(
                |node| node.links().contains(&Some(id)),
                |node| node.links_mut().into_iter().filter(|link| **link == Some(id)).for_each(|link| *link = None),
            );
        }
    }
}

impl Quest {
    fn next_mut(&mut self, node: RawId) -> Option<&mut Vec<Id<Step>>> {
        if node == Layout::START {
            Some(&mut self.first)
        } else {
            Some(&mut self.steps.get_mut(Id::from_raw(node))?.next)
        }
    }
}

impl Graph for Quest {
    type Node = Step;

    fn layout_mut(&mut self) -> &mut Layout {
        &mut self.layout
    }

    fn insert(&mut self, step: Step) -> RawId {
        self.steps.add(step).raw()
    }

    /// A step that leads nowhere leads to the ending, so wiring to the ending removes its other wires.
    fn connect(&mut self, from: Port, to: RawId) {
        let step = Id::from_raw(to);
        if to == Layout::ENDING {
            self.disconnect(from);
        } else if from.node != to
            && self.steps.get(step).is_some()
            && let Some(next) = self.next_mut(from.node).filter(|next| !next.contains(&step))
        {
            next.push(step);
        }
    }

    fn disconnect(&mut self, from: Port) {
        self.next_mut(from.node).map(Vec::clear);
    }

    /// What followed the step now follows those that led to it.
    fn remove(&mut self, node: RawId) {
        let id = Id::from_raw(node);
        let Some(removed) = self.steps.remove(id) else { return };
        self.layout.remove(node);
        let bridge = |next: &mut Vec<Id<Step>>| {
            if next.contains(&id) {
                next.retain(|step| *step != id && !removed.next.contains(step));
                next.extend(removed.next.iter().filter(|step| **step != id));
            }
        };
        bridge(&mut self.first);
        self.steps.change_where(|step| step.next.contains(&id), |step| bridge(&mut step.next));
    }
}
