//! One undo history for the whole project. A step is the content as it was, so no edit needs inverse code.

use crate::base::{Chunk, Grid};
use crate::content::{Body, Content, Document, Location};
use std::collections::VecDeque;

/// The oldest steps are forgotten once the history alone holds about this much memory.
const BYTE_LIMIT: usize = 256 << 20;

/// What an undo step is called, and where it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub label: String,
    pub location: Option<Location>,
}

#[derive(Clone, Debug)]
struct Step {
    action: Action,
    /// The content on the far side of the step.
    content: Content,
    bytes: usize,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    content: Content,
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// The gesture in progress. Every edit joins it until [`History::end_gesture`].
    open: Option<Step>,
}

impl History {
    pub fn new(content: Content) -> Self {
        Self { content, ..Self::default() }
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The one way to change a project. A closure that changes nothing leaves no trace.
    pub fn edit<R>(&mut self, label: &str, location: Option<Location>, change: impl FnOnce(&mut Content) -> R) -> R {
        let mut edited = self.content.clone();
        let result = change(&mut edited);
        if edited != self.content {
            let content = std::mem::replace(&mut self.content, edited);
            self.open.get_or_insert_with(|| Step {
                action: Action { label: label.into(), location },
                content,
                bytes: 0,
            });
        }
        result
    }

    /// Makes the edits since the last call one undo step.
    pub fn end_gesture(&mut self) {
        let Some(mut step) = self.open.take().filter(|step| step.content != self.content) else { return };
        step.bytes = bytes_kept(&step.content, &self.content);
        self.future.clear();
        self.past.push_back(step);
        let mut total = self.bytes();
        while total > BYTE_LIMIT && self.past.len() > 1 {
            total -= self.past.pop_front().map_or(0, |step| step.bytes);
        }
    }

    /// Takes back the gesture in progress as if it had never begun.
    pub fn cancel_gesture(&mut self) {
        if let Some(step) = self.open.take() {
            self.content = step.content;
        }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.open.is_some()
    }

    pub fn next_undo(&self) -> Option<&Action> {
        self.open.as_ref().or(self.past.back()).map(|step| &step.action)
    }

    pub fn next_redo(&self) -> Option<&Action> {
        self.future.last().filter(|_| self.open.is_none()).map(|step| &step.action)
    }

    pub fn undo(&mut self) -> Option<Action> {
        self.end_gesture();
        let mut step = self.past.pop_back()?;
        std::mem::swap(&mut step.content, &mut self.content);
        Some(self.future.push_mut(step).action.clone())
    }

    pub fn redo(&mut self) -> Option<Action> {
        self.end_gesture();
        let mut step = self.future.pop()?;
        std::mem::swap(&mut step.content, &mut self.content);
        Some(self.past.push_back_mut(step).action.clone())
    }

    /// An estimate of the memory that only the undo steps hold.
    pub fn bytes(&self) -> usize {
        self.past.iter().map(|step| step.bytes).sum()
    }
}

/// Cells are counted by the chunk; everything else is small and shares its parts, so it gets a flat rate.
fn bytes_kept(before: &Content, after: &Content) -> usize {
    const PER_DOCUMENT: usize = 8 << 10;
    let chunks = |before: &Document, after: Option<&Document>| {
        let Body::Level(old) = &before.body else { return 0 };
        let new = after.and_then(Document::view::<crate::content::Level>);
        let replaced = |layer: &crate::content::Layer| {
            let (old, empty) = (layer.grid()?, Grid::default());
            let new = new.and_then(|level| level.data.layer(layer.id.0)?.grid()).unwrap_or(&empty);
            Some(old.changed_chunks(new).filter(|number| old.chunk(*number).is_some()).count())
        };
        old.layers.iter().filter_map(replaced).sum::<usize>()
    };
    let changes = after.changes_since(before);
    changes
        .map(|change| {
            PER_DOCUMENT
                + change.before.map_or(0, |old| chunks(old, change.after.map(AsRef::as_ref))) * size_of::<Chunk>()
        })
        .sum()
}
