//! Images are immutable PNG files named by their content, so undo always finds the old pixels.

use super::prelude::*;
use derive_visitor::{Event, Visitor, VisitorMut};

/// A hash of an image's bytes. Being a number, it can never be a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ImageName(RawId);

impl ImageName {
    pub fn of(png: &[u8]) -> Self {
        let hash = blake3::hash(png);
        Self(RawId(hash.as_bytes()[..8].iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte))))
    }

    /// Where the image is, inside a project or a pack.
    pub fn path(self) -> String {
        format!("images/{}.png", self.0)
    }
}

impl Drive for ImageName {
    fn drive<V: Visitor>(&self, visitor: &mut V) {
        visitor.visit(self, Event::Enter);
    }
}

impl DriveMut for ImageName {
    fn drive_mut<V: VisitorMut>(&mut self, _: &mut V) {}
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Self = Self([255; 3]);
}

impl Default for Colour {
    fn default() -> Self {
        Self::WHITE
    }
}

leaf!(Colour);

impl super::Document {
    /// The images that the document shows, perhaps with repeats.
    pub fn images(&self) -> Vec<ImageName> {
        let mut names = Vec::new();
        self.body.drive(&mut derive_visitor::visitor_enter_fn(|name: &ImageName| names.push(*name)));
        names
    }
}
