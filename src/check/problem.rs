//! One thing that is wrong, in the designer's words, with the place to mend it.

use crate::content::{Content, Location};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// The game would misbehave. It stops an export.
    Error,
    /// A playthrough no longer plays as recorded. It fails a check, but is no part of a pack.
    Failure,
    /// Probably not what was meant.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    /// `None` for a file that could not be read, which the message names.
    pub location: Option<Location>,
    pub message: String,
    pub fix: Option<super::Fix>,
}

impl Problem {
    /// The message, after the kind and name of the document that it is about.
    pub fn words(&self, content: &Content) -> String {
        match self.location {
            Some(Location { document, .. }) => {
                let noun = crate::content::capitalised(document.kind.noun());
                format!("{noun} “{}”: {}", content.name_of(document), self.message)
            }
            None => self.message.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn add(
        &mut self,
        severity: Severity,
        location: impl Into<Location>,
        message: impl Into<String>,
    ) -> &mut Problem {
        self.0.push_mut(Problem { severity, location: Some(location.into()), message: message.into(), fix: None })
    }

    pub fn error(&mut self, location: impl Into<Location>, message: impl Into<String>) -> &mut Problem {
        self.add(Severity::Error, location, message)
    }

    pub fn warn(&mut self, location: impl Into<Location>, message: impl Into<String>) -> &mut Problem {
        self.add(Severity::Warning, location, message)
    }
}
