//! A sound file, which is carried as it is.

use crate::base::notation::{FileError, InFile};
use crate::content::{AssetFormat, AssetName, Options};
use std::{path::Path, sync::Arc};

/// The endings of the files that are taken for sounds.
pub fn extensions() -> Vec<&'static str> {
    AssetFormat::ALL.iter().filter(|format| **format != AssetFormat::Png).map(|format| format.label()).collect()
}

pub fn read(path: &Path) -> Result<(AssetName, Arc<[u8]>), FileError> {
    let bytes = super::read_file(path)?;
    let format = match bytes[..] {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Ok(AssetFormat::Wav),
        [b'O', b'g', b'g', b'S', ..] => Ok(AssetFormat::Ogg),
        [b'f', b'L', b'a', b'C', ..] => Ok(AssetFormat::Flac),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Ok(AssetFormat::Mp3),
        _ => Err("it is not a WAV, Ogg, MP3 or FLAC file"),
    };
    Ok((AssetName::new(&bytes, format.in_file(path)?), bytes.into()))
}
