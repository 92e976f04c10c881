//! Aseprite files: visible layers flattened, with each tag as an animation.

use super::sheet::{Clip, ensure_frames_fit};
use crate::content::AnimationMode;
use ah_asefile::{AnimationDirection, AsepriteFile};
use image::RgbaImage;

type Frames = Vec<(RgbaImage, u32)>;

/// Whether the header's magic number is Aseprite's.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// The frames with their lengths in milliseconds, and the clips that the tags make of them.
pub fn read(bytes: &[u8]) -> Result<(Frames, Vec<Clip>), String> {
    let word = |at: usize| bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]));
    ensure_frames_fit(word(8).into(), word(10).into(), word(6).into())?;
    let damaged = |cause: &dyn std::fmt::Display| format!("it cannot be read as an Aseprite file: {cause}");
    // The library panics on some damaged files instead of returning an error.
    let flatten = || {
        let file = AsepriteFile::read(bytes).map_err(|error| damaged(&error))?;
        let frames =
            (0..file.num_frames()).map(|index| file.frame(index)).map(|frame| (frame.image(), frame.duration()));
        let clip = |tag: &ah_asefile::Tag| {
            let mut frames: Vec<_> = (tag.from_frame()..=tag.to_frame())
                .take_while(|frame| *frame < file.num_frames())
                .map(|frame| frame as usize)
                .collect();
            let direction = tag.animation_direction();
            if direction == AnimationDirection::Reverse {
                frames.reverse();
            }
            let mode = if direction == AnimationDirection::PingPong {
                AnimationMode::PingPong
            } else {
                AnimationMode::Sequential
            };
            Clip { tag: Some(tag.name().into()), frames, mode }
        };
        Ok((frames.collect(), (0..file.num_tags()).map(|index| clip(file.tag(index))).collect()))
    };
    std::panic::catch_unwind(flatten).unwrap_or_else(|_| Err(damaged(&"it is damaged")))
}
