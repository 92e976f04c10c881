//! Mending a problem in one click, where the way to is obvious.

use crate::base::{Id, RawId};
use crate::content::*;
use crate::edit::graph::{Graph, Port};
use crate::edit::{documents, script};
use std::collections::BTreeSet;

/// Each applies at its problem's location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    WireStart(Id<Node>),
    Unwire(Port),
    DeleteNodes(BTreeSet<RawId>),
    DropEmptyLines,
    NeedAllPickups,
    MoveVersion {
        from: usize,
        to: usize,
    },
    /// Makes a blank document in place of a deleted one.
    Recreate(Handle),
    /// Makes the character of the quest's last talk its giver.
    GiveBy(Id<Character>),
}

impl Fix {
    pub fn label(&self, content: &Content) -> String {
        match self {
            Self::WireStart(_) => "Wire the first node".into(),
            Self::Unwire(_) => "End it here".into(),
            Self::DeleteNodes(nodes) => format!("Delete {}", counted(nodes.len(), "node")),
            Self::DropEmptyLines => "Remove it".into(),
            Self::NeedAllPickups => "Need all that are placed".into(),
            Self::MoveVersion { .. } => "Move it up".into(),
            Self::Recreate(handle) => format!("Make a new {}", handle.kind.noun()),
            Self::GiveBy(character) => format!("Let {} give it", content.name_of(*character)),
        }
    }

    /// `None` if the content has changed so that it no longer applies.
    pub fn apply(&self, content: &mut Content, at: Location) -> Option<()> {
        if let Self::Recreate(handle) = self {
            content.document(*handle).is_none().then_some(())?;
            let blank = documents::create(content, handle.kind, None);
            let document = Document { id: handle.id, ..Document::clone(content.document(blank)?) };
            content.remove(blank);
            content.insert(document);
            return Some(());
        }
        match (self, &mut content.document_mut(at.document)?.body) {
            (Self::WireStart(node), Body::Dialogue(dialogue)) => {
                dialogue.connect(Port { node: Layout::START, index: 0 }, node.raw())
            }
            (Self::Unwire(port), Body::Dialogue(dialogue)) => dialogue.disconnect(*port),
            (Self::DeleteNodes(nodes), Body::Dialogue(dialogue)) => dialogue.remove(nodes),
            (Self::DeleteNodes(steps), Body::Quest(quest)) => quest.remove(steps),
            (Self::DropEmptyLines, Body::Dialogue(dialogue)) => {
                script::tidy(dialogue.nodes.get_mut(Id::from_raw(at.part?))?)
            }
            (Self::NeedAllPickups, Body::Quest(quest)) => {
                let Task::CollectAll { goal, .. } = &mut quest.steps.get_mut(Id::from_raw(at.part?))?.task else {
                    return None;
                };
                *goal = None;
            }
            (Self::GiveBy(character), Body::Quest(quest)) => quest.giver = Some(*character),
            (Self::MoveVersion { from, to }, Body::Character(character)) => {
                character.versions.get_mut(*to..=*from)?.rotate_right(1)
            }
            _ => return None,
        }
        Some(())
    }
}
