//! Images and sounds are immutable files named by their content, so undo always finds the old ones.

use super::Options;
use super::prelude::*;
use derive_visitor::{Event, Visitor, VisitorMut};

super::options! {
    /// The label is the file's ending.
    AssetFormat {
        Png = "png",
        Wav = "wav",
        Ogg = "ogg",
        Mp3 = "mp3",
        Flac = "flac",
    }
}

/// A hash of a file's bytes, and its format. It is written as the file's name, and can never be a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct AssetName(RawId, AssetFormat);

impl AssetName {
    pub fn of(png: &[u8]) -> Self {
        Self::new(png, AssetFormat::Png)
    }

    pub fn new(bytes: &[u8], format: AssetFormat) -> Self {
        let hash = blake3::hash(bytes);
        Self(RawId(hash.as_bytes()[..8].iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte))), format)
    }

    /// Where the file is, inside a project or a pack.
    pub fn path(self) -> String {
        format!("{}/{}", if self.1 == AssetFormat::Png { "images" } else { "sounds" }, String::from(self))
    }
}

impl From<AssetName> for String {
    fn from(AssetName(hash, format): AssetName) -> Self {
        format!("{hash}.{}", format.label())
    }
}

impl TryFrom<String> for AssetName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let parts = name.split_once('.').and_then(|(hash, ending)| {
            Some(Self(
                RawId(u64::from_str_radix(hash, 16).ok()?),
                *AssetFormat::ALL.iter().find(|format| format.label() == ending)?,
            ))
        });
        parts.ok_or_else(|| format!("\"{name}\" is not the name of an image or a sound"))
    }
}

impl Drive for AssetName {
    fn drive<V: Visitor>(&self, visitor: &mut V) {
        visitor.visit(self, Event::Enter);
    }
}

impl DriveMut for AssetName {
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
    /// The files that the document uses, perhaps with repeats.
    pub fn assets(&self) -> Vec<AssetName> {
        let mut names = Vec::new();
        self.body.drive(&mut derive_visitor::visitor_enter_fn(|name: &AssetName| names.push(*name)));
        names
    }
}
