//! Tiles' pixels, cut from their images when first needed and kept until the tileset changes.

use super::images;
use crate::base::{Area, Flips, Id, Point, Size};
use crate::content::*;
use image::{Rgba, RgbaImage, imageops};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{
    hash::BuildHasher,
    sync::{Arc, OnceLock},
};

/// An image that is decoded by whichever thread first needs it.
#[derive(Debug)]
struct Lazy {
    png: Arc<[u8]>,
    pixels: OnceLock<Option<RgbaImage>>,
}

/// A rectangle of an image.
#[derive(Debug)]
pub struct Picture {
    /// The same for the same pixels, whichever tile shows them.
    pub key: u64,
    pub size: Size,
    origin: Point,
    colour_key: Option<Colour>,
    image: Option<Arc<Lazy>>,
    sprite: OnceLock<Sprite>,
}

impl Picture {
    fn new(name: AssetName, image: Option<Arc<Lazy>>, area: Area, colour_key: Option<Colour>) -> Self {
        let key = FxBuildHasher.hash_one((name, area, colour_key, image.is_some()));
        Self { key, size: area.size, origin: area.origin, colour_key, image, sprite: OnceLock::new() }
    }

    /// What stands in for a tile that no longer exists.
    pub fn missing(size: Size) -> Self {
        Self::new(AssetName::default(), None, Area::of(size), None)
    }

    pub fn sprite(&self) -> &Sprite {
        self.sprite.get_or_init(|| {
            let decoded = self
                .image
                .as_ref()
                .and_then(|image| image.pixels.get_or_init(|| images::decode(&image.png).ok()).as_ref());
            let area = decoded
                .and_then(|image| Area::new(self.origin, self.size).intersection(Area::of(images::size_of(image))));
            match decoded.zip(area) {
                Some((image, area)) => Sprite::from_straight(images::cut(image, area), self.colour_key),
                None => Sprite::cross(),
            }
        })
    }
}

#[derive(Clone, Debug)]
pub struct Sprite {
    pub pixels: RgbaImage,
    pub is_opaque: bool,
    /// The average colour, which is all that shows from far away.
    pub mean: [u8; 4],
}

impl Sprite {
    fn new(pixels: RgbaImage) -> Self {
        let count = (pixels.len() / 4).max(1) as u64;
        let sums = pixels
            .pixels()
            .fold([0u64; 4], |sums, pixel| std::array::from_fn(|channel| sums[channel] + u64::from(pixel[channel])));
        Self { is_opaque: sums[3] == count * 255, mean: sums.map(|sum| (sum / count) as u8), pixels }
    }

    pub fn from_straight(mut pixels: RgbaImage, colour_key: Option<Colour>) -> Self {
        for Rgba([red, green, blue, alpha]) in pixels.pixels_mut() {
            if colour_key == Some(Colour([*red, *green, *blue])) {
                *alpha = 0;
            }
            [*red, *green, *blue] = [*red, *green, *blue].map(|channel| super::raster::scale_by(channel, *alpha));
        }
        Self::new(pixels)
    }

    fn cross() -> Self {
        let is_ink = |x: u32, y: u32| x.abs_diff(y) <= 1 || (x + y).abs_diff(15) <= 1;
        Self::new(RgbaImage::from_fn(16, 16, |x, y| {
            Rgba(if is_ink(x, y) { [255, 64, 129, 255] } else { [48, 8, 24, 160] })
        }))
    }

    /// Flipped, then brought to `size`: averaged when that is smaller, and kept crisp when it is larger.
    pub fn transformed(&self, flips: Flips, size: Size) -> Self {
        let mut pixels = self.pixels.clone();
        if flips.diagonal {
            pixels = imageops::flip_horizontal(&imageops::rotate90(&pixels));
        }
        if flips.horizontal {
            imageops::flip_horizontal_in_place(&mut pixels);
        }
        if flips.vertical {
            imageops::flip_vertical_in_place(&mut pixels);
        }
        let (width, height) = (size.width.max(1) as u32, size.height.max(1) as u32);
        if width < pixels.width() && height < pixels.height() {
            pixels = imageops::thumbnail(&pixels, width, height);
        } else if (width, height) != pixels.dimensions() {
            pixels = imageops::resize(&pixels, width, height, imageops::FilterType::Nearest);
        }
        Self { pixels, ..*self }
    }
}

#[derive(Debug)]
pub struct TileArt {
    pub picture: Picture,
    pub timeline: Option<Timeline>,
}

/// One version of a tileset, ready to draw.
#[derive(Debug)]
pub struct TilesetArt {
    document: Arc<Document>,
    tiles: Vec<Option<TileArt>>,
    /// The width of the widest tile and the height of the tallest.
    pub largest: Size,
    /// The tile at each cell of the palette, and the cells' extent.
    pub palette: std::collections::HashMap<Point, u32>,
    pub palette_area: Option<Area>,
}

impl TilesetArt {
    pub fn tile(&self, number: u32) -> Option<&TileArt> {
        self.tiles.get(number as usize)?.as_ref()
    }

    /// What a tile shows in a cell at a time, and until when. `None` if the tile or its frame is gone.
    pub fn showing(&self, number: u32, cell: Point, seed: u32, time: u64) -> Option<(&Picture, u64)> {
        let tile = self.tile(number)?;
        let Some(timeline) = &tile.timeline else { return Some((&tile.picture, u64::MAX)) };
        let Showing { tile, until } = timeline.at(number, cell, seed, time);
        Some((&self.tile(tile)?.picture, until))
    }
}

/// A cache. Ask it with the current content and it gives the current art.
#[derive(Clone, Debug, Default)]
pub struct Art {
    images: FxHashMap<AssetName, std::sync::Weak<Lazy>>,
    tilesets: FxHashMap<Id<Tileset>, Arc<TilesetArt>>,
    whole_images: FxHashMap<AssetName, Arc<Picture>>,
}

impl Art {
    fn image(&mut self, content: &Content, name: AssetName) -> Option<Arc<Lazy>> {
        if let Some(image) = self.images.get(&name).and_then(std::sync::Weak::upgrade) {
            return Some(image);
        }
        let image = Arc::new(Lazy { png: content.assets.get(&name)?.clone(), pixels: OnceLock::new() });
        self.images.insert(name, Arc::downgrade(&image));
        Some(image)
    }

    pub fn whole_image(&mut self, content: &Content, name: AssetName, size: Size) -> Arc<Picture> {
        let image = self.image(content, name);
        self.whole_images
            .entry(name)
            .or_insert_with(|| Arc::new(Picture::new(name, image, Area::of(size), None)))
            .clone()
    }

    pub fn tileset(&mut self, content: &Content, id: Id<Tileset>) -> Option<Arc<TilesetArt>> {
        let document = content.document(id)?;
        if let Some(art) = self.tilesets.get(&id).filter(|art| Arc::ptr_eq(&art.document, document)) {
            return Some(art.clone());
        }
        let tileset = document.view::<Tileset>()?;
        let (mut tiles, mut largest) = (Vec::new(), Size::square(1));
        for (number, tile) in tileset.tiles.range(..=crate::base::Cell::MAX_NUMBER) {
            let Some((name, area)) = tileset.picture_of(tile) else { continue };
            largest = Size::new(largest.width.max(area.size.width), largest.height.max(area.size.height));
            let picture = Picture::new(name, self.image(content, name), area, tileset.slicing.colour_key);
            tiles.resize_with(*number as usize, || None);
            tiles.push(Some(TileArt { picture, timeline: tile.animation.as_ref().and_then(Timeline::new) }));
        }
        let palette = tileset.palette();
        let art = Arc::new(TilesetArt {
            document: document.clone(),
            tiles,
            largest,
            palette_area: Area::around(palette.keys().copied()),
            palette,
        });
        self.tilesets.insert(id, art.clone());
        Some(art)
    }
}
