//! An artist's file as a sheet. The frames of a GIF or Aseprite file are laid out side by side, a row for each
//! animation.

use super::{aseprite, slicing_guess};
use crate::base::notation::{FileError, InFile};
use crate::base::{Area, Point, Size};
use crate::content::*;
use crate::edit::tiles::{self, SlicingError};
use crate::render::images;
use image::{AnimationDecoder, ImageDecoder, RgbaImage, codecs::gif::GifDecoder};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The file endings of the formats that can be read.
pub const EXTENSIONS: &[&str] = &["png", "gif", "jpg", "jpeg", "webp", "bmp", "ase", "aseprite"];
/// Frames wrap to a new row past this many pixels.
const ROW_WIDTH: i32 = 4096;

/// Some of a file's frames, in the order played.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub tag: Option<String>,
    pub frames: Vec<usize>,
    pub mode: AnimationMode,
}

/// A clip on the sheet: the top left pixel of each frame, and its length in milliseconds.
#[derive(Clone, Debug)]
struct Strip {
    clip: Clip,
    frames: Vec<(Point, u32)>,
}

#[derive(Clone, Debug)]
pub struct SheetFile {
    pub path: PathBuf,
    /// The hash of the file's bytes.
    pub hash: String,
    pub pixels: RgbaImage,
    pub sheet: Sheet,
    png: Arc<[u8]>,
    /// The size of one frame, if the file has several.
    frame_size: Option<Size>,
    strips: Vec<Strip>,
}

pub(super) fn ensure_frames_fit(width: u64, height: u64, count: u64) -> Result<(), String> {
    let frame = images::allowed_size(width, height).map_err(|error| error.to_string())?;
    let too_many =
        || format!("its frames hold more than the {} million pixels that a sheet can", images::MAX_PIXELS / 1_000_000);
    if frame.count() as u64 * count > images::MAX_PIXELS as u64 { Err(too_many()) } else { Ok(()) }
}

fn read_gif(bytes: &[u8]) -> Result<Vec<(RgbaImage, u32)>, String> {
    let unreadable = |error: image::ImageError| images::ImageError::from(error).to_string();
    let decoder = GifDecoder::new(std::io::Cursor::new(bytes)).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    ensure_frames_fit(width.into(), height.into(), 1)?;
    let frame = |(count, frame): (u64, image::ImageResult<image::Frame>)| {
        ensure_frames_fit(width.into(), height.into(), count)?;
        let frame = frame.map_err(unreadable)?;
        let milliseconds = std::time::Duration::from(frame.delay()).as_millis() as u32;
        // Browsers show a frame with no delay for a tenth of a second, and artists go by what they see.
        Ok((frame.into_buffer(), if milliseconds <= 10 { 100 } else { milliseconds }))
    };
    (1..).zip(decoder.into_frames()).map(frame).collect()
}

/// Puts each clip on a row of its own, followed by the frames that no clip uses.
fn lay_out(frames: &[(RgbaImage, u32)], mut clips: Vec<Clip>, frame: Size) -> Result<(RgbaImage, Vec<Strip>), String> {
    let unused = (0..frames.len()).filter(|index| !clips.iter().any(|clip| clip.frames.contains(index))).collect();
    clips.push(Clip { tag: None, frames: unused, mode: AnimationMode::Sequential });
    let longest = clips.iter().map(|clip| clip.frames.len()).max().unwrap_or(1) as i32;
    let columns = longest.min(ROW_WIDTH / frame.width).max(1);
    let (mut strips, mut rows) = (Vec::new(), 0);
    for clip in clips.into_iter().filter(|clip| !clip.frames.is_empty()) {
        let place = |(index, source): (i32, &usize)| {
            (Point::new(index % columns, rows + index / columns).times(frame), frames[*source].1)
        };
        let placed = (0..).zip(&clip.frames).map(place).collect();
        rows = rows.saturating_add((clip.frames.len() as i32 + columns - 1) / columns);
        strips.push(Strip { clip, frames: placed });
    }
    let size = images::allowed_size((columns * frame.width) as u64, rows as u64 * frame.height as u64)
        .map_err(|error| error.to_string())?;
    let mut sheet = RgbaImage::new(size.width as u32, size.height as u32);
    for (source, (corner, _)) in strips.iter().flat_map(|strip| strip.clip.frames.iter().zip(&strip.frames)) {
        image::imageops::replace(&mut sheet, &frames[*source].0, corner.x.into(), corner.y.into());
    }
    Ok((sheet, strips))
}

impl SheetFile {
    /// Reads any supported format, whatever the file is called.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::decode(&std::path::absolute(path).in_file(path)?, &super::read_file(path)?).in_file(path)
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let (mut frames, clips) = match image::guess_format(bytes) {
            Ok(image::ImageFormat::Gif) => (read_gif(bytes)?, Vec::new()),
            Ok(_) => (vec![(images::decode(bytes).map_err(|error| error.to_string())?, 0)], Vec::new()),
            Err(_) if aseprite::recognises(bytes) => aseprite::read(bytes)?,
            Err(_) => return Err("it is not a PNG, GIF, JPEG, WebP, BMP or Aseprite file".into()),
        };
        let first = images::size_of(&frames.first().ok_or("it has no frames")?.0);
        let frame_size = (frames.len() > 1).then_some(first);
        let (pixels, strips) = match frame_size {
            Some(frame) => lay_out(&frames, clips, frame)?,
            None => (frames.swap_remove(0).0, Vec::new()),
        };
        let png = images::encode_png(&pixels).map_err(|error| error.to_string())?;
        let sheet = Sheet { image: AssetName::of(&png), size: images::size_of(&pixels) };
        Ok(Self {
            path: path.into(),
            hash: crate::pack::hash_of(bytes),
            pixels,
            sheet,
            png: png.into(),
            frame_size,
            strips,
        })
    }

    /// "Forest tiles" for `forest_tiles.png`.
    pub fn name(&self) -> String {
        capitalised(self.path.file_stem().unwrap_or_default().to_string_lossy().replace(['_', '-'], " ").trim())
    }

    pub fn is_animated(&self) -> bool {
        self.frame_size.is_some()
    }

    pub fn suggested_slicing(&self) -> Slicing {
        self.frame_size.map_or_else(|| slicing_guess::guess(&self.pixels), Slicing::plain)
    }

    pub fn copy_into(&self, content: &mut Content) {
        content.assets.entry(self.sheet.image).or_insert_with(|| self.png.clone());
    }

    /// A new tileset of this sheet. It needs [`SheetFile::copy_into`] to show anything.
    pub fn tileset(&self, slicing: Slicing) -> Result<Tileset, SlicingError> {
        let mut tileset = tiles::slice(&Tileset::default(), self.sheet, slicing)?;
        self.animate(&mut tileset);
        Ok(tileset)
    }

    /// Gives the file's animations to the tiles of their first frames. A mode that the designer chose stays.
    pub fn animate(&self, tileset: &mut Tileset) {
        let (slicing, numbers) = (tileset.slicing, tileset.numbers_by_cell());
        let fits = |frame: &Size| {
            slicing.margin == 0
                && slicing.spacing == 0
                && Point::new(frame.width, frame.height).block(slicing.tile_size).times(slicing.tile_size)
                    == Point::new(frame.width, frame.height)
        };
        let Some(frame) = self.frame_size.filter(fits) else { return };
        for strip in &self.strips {
            for cell in Area::of(slicing.grid_in(frame)).points() {
                let frame_at = |(corner, length): &(Point, u32)| {
                    Some(Frame {
                        tile: *numbers.get(&(corner.block(slicing.tile_size) + cell))?,
                        milliseconds: Some(*length),
                    })
                };
                let frames: Vec<_> = strip.frames.iter().filter_map(frame_at).collect();
                let Some(tile) = frames.first().and_then(|first| tileset.tiles.get_mut(&first.tile)) else { continue };
                let tag = strip.clip.tag.clone().filter(|tag| !tile.tags.contains(tag));
                tile.tags.extend(tag);
                if frames.len() > 1 {
                    tile.animation
                        .get_or_insert_with(|| Animation { mode: strip.clip.mode, ..Animation::default() })
                        .frames = frames;
                }
            }
        }
    }

    /// Adds the file to a tileset of separate images: as one tile, or as a tile for each frame.
    pub fn add_as_tiles(&self, content: &mut Content, id: crate::base::Id<Tileset>) -> Result<(), String> {
        let size = self.frame_size.unwrap_or(self.sheet.size);
        let cut = self.tileset(Slicing::plain(size)).map_err(|error| error.to_string())?;
        let used = |cell: &Point| {
            self.strips.is_empty()
                || self.strips.iter().flat_map(|strip| &strip.frames).any(|(corner, _)| *corner == cell.times(size))
        };
        let mut renumbered = std::collections::BTreeMap::new();
        for (old, cell) in
            cut.tiles.iter().filter_map(|(number, tile)| Some((*number, tile.source.cell().filter(used)?)))
        {
            let source = keep_picture(content, &images::cut(&self.pixels, cut.slicing.pixels_of(cell)))?;
            let tileset = content.get_mut(id).ok_or("the tileset has been deleted")?;
            renumbered.insert(old, tiles::add(tileset, source).map_err(|error| error.to_string())?);
        }
        for (old, new) in &renumbered {
            let (Some(from), Some(tile)) =
                (cut.tiles.get(old), content.get_mut(id).and_then(|tileset| tileset.tiles.get_mut(new)))
            else {
                continue;
            };
            *tile = Tile { source: tile.source, ..from.clone() };
            for frame in tile.animation.iter_mut().flat_map(|animation| &mut animation.frames) {
                frame.tile = renumbered.get(&frame.tile).copied().unwrap_or(*new);
            }
        }
        Ok(())
    }
}

/// Stores some pixels as an image of their own.
pub(super) fn keep_picture(content: &mut Content, pixels: &RgbaImage) -> Result<Source, String> {
    let png = images::encode_png(pixels).map_err(|error| error.to_string())?;
    let name = AssetName::of(&png);
    content.assets.entry(name).or_insert_with(|| png.into());
    Ok(Source::Image(name, images::size_of(pixels)))
}
