//! Drawing a level into an image: for files, thumbnails, and the far-away view of the canvas.

use super::{Art, Bounds, LevelArt, Picture, Shown, Sprite};
use crate::base::{Area, CHUNK_SIDE, Chunk, Flips, Grid, Point, Size};
use crate::content::{Content, Level, Look, Role, microseconds};
use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::{borrow::Cow, ops::Range, time::Duration};

/// A gigabyte of pixels.
pub const MAX_RENDER_PIXELS: usize = 16_384 * 16_384;

const UNTINTED: [u8; 4] = [255; 4];

/// `channel × factor ÷ 255`, rounded.
pub(super) fn scale_by(channel: u8, factor: u8) -> u8 {
    let product = u16::from(channel) * u16::from(factor) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

fn blend(under: &mut [u8; 4], mut over: [u8; 4], tint: [u8; 4]) {
    if tint != UNTINTED {
        over = std::array::from_fn(|channel| scale_by(over[channel], tint[channel]));
    }
    match over[3] {
        0 => {}
        255 => *under = over,
        alpha => {
            *under = std::array::from_fn(|channel| over[channel].saturating_add(scale_by(under[channel], 255 - alpha)))
        }
    }
}

/// Part of a level being drawn at some scale.
pub struct Drawing<'a> {
    art: &'a LevelArt,
    /// Pixels drawn for each of the level's.
    scale: f64,
    /// What is drawn, in scaled pixels.
    area: Area,
    time: u64,
    pixels: &'a mut [[u8; 4]],
    sprites: FxHashMap<(u64, Flips), Cow<'a, Sprite>>,
}

impl<'a> Drawing<'a> {
    pub fn new(art: &'a LevelArt, scale: f64, area: Area, time: u64, pixels: &'a mut [u8]) -> Self {
        Self { art, scale, area, time, pixels: pixels.as_chunks_mut().0, sprites: FxHashMap::default() }
    }

    /// Draws the visible tile and image layers in a range of the level's. Returns when a tile in them next changes.
    pub fn layers(&mut self, range: Range<usize>) -> u64 {
        let art = self.art;
        let mut next_change = u64::MAX;
        for (index, layer, look) in art.visible_layers().filter(|(index, ..)| range.contains(index)) {
            match (layer.grid(), art.image_of(index)) {
                (Some(grid), _) if f64::from(art.level.tile_size.width) * self.scale <= 1.5 => self.specks(grid, look),
                (Some(grid), _) => next_change = next_change.min(self.tiles(grid, look)),
                (_, Some(picture)) => self.image(picture, look),
                _ => {}
            }
        }
        next_change
    }

    /// The level's pixel at the middle of a drawn one.
    fn source_of(&self, pixel: Point, look: Look) -> [f64; 2] {
        let unscale = |pixel: i32, offset: i32| (f64::from(pixel) + 0.5) / self.scale - f64::from(offset);
        [unscale(pixel.x, look.offset.x), unscale(pixel.y, look.offset.y)]
    }

    fn tiles(&mut self, grid: &Grid, look: Look) -> u64 {
        let view = Bounds {
            min: self.source_of(self.area.origin - Point::new(1, 1), look),
            max: self.source_of(self.area.end(), look),
        };
        let (art, tint) = (self.art, look.multiplier());
        art.for_each_tile(grid, view, self.time, |shown| self.sprite(shown, look.offset, tint))
    }

    fn sprite(&mut self, shown: Shown<'a>, offset: Point, tint: [u8; 4]) {
        let scale = self.scale;
        // Corners round down and sizes up, so neighbours may overlap by a pixel but never leave a gap.
        let scaled = |length: i32| (f64::from(length) * scale - 1e-6).ceil() as i32;
        let place = |corner: f64, offset: i32| ((corner + f64::from(offset)) * scale + 1e-6).floor() as i32;
        let size = Size::new(scaled(shown.size.width), scaled(shown.size.height));
        let target = Area::new(Point::new(place(shown.corner[0], offset.x), place(shown.corner[1], offset.y)), size);
        let Some(visible) = target.intersection(self.area) else { return };
        let sprite =
            self.sprites.entry((shown.picture.key, shown.flips)).or_insert_with(|| match shown.picture.sprite() {
                sprite if shown.flips == Flips::default() && super::images::size_of(&sprite.pixels) == size => {
                    Cow::Borrowed(sprite)
                }
                sprite => Cow::Owned(sprite.transformed(shown.flips, size)),
            });
        let (source, width) = (sprite.pixels.as_raw().as_chunks::<4>().0, visible.size.width as usize);
        for y in visible.origin.y..visible.end().y {
            let start = Point::new(visible.origin.x, y);
            let (under, over) =
                (&mut self.pixels[self.area.index_of(start)..][..width], &source[target.index_of(start)..][..width]);
            if sprite.is_opaque && tint == UNTINTED {
                under.copy_from_slice(over);
            } else {
                under.iter_mut().zip(over).for_each(|(under, over)| blend(under, *over, tint));
            }
        }
    }

    /// Tiles of about a pixel or less: each pixel takes the average colour of the cell under it.
    fn specks(&mut self, grid: &Grid, look: Look) {
        let (art, tint) = (self.art, look.multiplier());
        let mut last: Option<(Point, Option<&Chunk>)> = None;
        for (index, pixel) in self.area.points().enumerate() {
            let at = art.projection.cell_at(self.source_of(pixel, look));
            let number = at.block(Size::square(CHUNK_SIDE));
            last = last
                .filter(|(known, _)| *known == number)
                .or_else(|| Some((number, grid.chunk(number).map(AsRef::as_ref))));
            let cell = last.and_then(|(_, chunk)| chunk).map(|chunk| chunk.cells()[Chunk::index_of(at)]);
            if let Some(cell) = cell.filter(|cell| !cell.is_empty() && art.level.bounds.contains(at)) {
                blend(&mut self.pixels[index], art.showing(at, cell, self.time).0.sprite().mean, tint);
            }
        }
    }

    fn image(&mut self, picture: &Picture, look: Look) {
        let (source, tint) = (&picture.sprite().pixels, look.multiplier());
        for (index, pixel) in self.area.points().enumerate() {
            let [x, y] = self.source_of(pixel, look);
            if let Some(colour) = source.get_pixel_checked(x as u32, y as u32).filter(|_| x >= 0.0 && y >= 0.0) {
                blend(&mut self.pixels[index], colour.0, tint);
            }
        }
    }
}

/// How to draw a whole level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rendering {
    pub time: Duration,
    /// The length of the longer side, in pixels. Without one, the level is drawn at its own size.
    pub size: Option<u32>,
    pub objects: bool,
}

/// Draws a whole level, with straight alpha as image files have it. A size past the limit is returned as the error.
pub fn render_level(
    art: &mut Art,
    content: &Content,
    level: &Level,
    rendering: Rendering,
) -> Result<RgbaImage, [u64; 2]> {
    let level_art = LevelArt::new(art, content, level);
    let bounds = level_art.projection.bounds_of(level.bounds);
    let scale = rendering.size.map_or(1.0, |size| f64::from(size) / bounds.size()[0].max(bounds.size()[1]));
    let [width, height] = bounds.size().map(|length| (length * scale).round().max(1.0) as u64);
    if width.saturating_mul(height) > MAX_RENDER_PIXELS as u64 {
        return Err([width, height]);
    }
    let (time, origin) = (microseconds(rendering.time), bounds.min.map(|edge| (edge * scale).floor() as i32));

    let mut objects = Vec::new();
    for (index, layer, look) in level_art.visible_layers().filter(|_| rendering.objects) {
        let placed = layer
            .objects()
            .into_iter()
            .flat_map(|objects| objects.iter())
            .filter(|(_, object)| object.role != Role::Start);
        for (_, object) in placed {
            let sprite =
                object.role.sprite(content).and_then(|tile| Some((art.tileset(content, tile.tileset)?, tile.number)));
            objects.extend(sprite.map(|(tileset, number)| (index, object.at, look, tileset, number)));
        }
    }
    objects.sort_by_key(|(layer, at, _, _, number)| {
        (*layer, level_art.projection.to_pixels([at.x.into(), at.y.into()])[1] as i64, *at, *number)
    });

    let mut image = RgbaImage::new(width as u32, height as u32);
    let band_rows = 128;
    image.par_chunks_mut(width as usize * 4 * band_rows).enumerate().for_each(|(band, pixels)| {
        let size = Size::new(width as i32, (pixels.len() / 4 / width as usize) as i32);
        let area = Area::new(Point::new(origin[0], origin[1]) + Point::new(0, (band * band_rows) as i32), size);
        let mut drawing = Drawing::new(&level_art, scale, area, time, pixels);
        let mut drawn = 0;
        for (layer, at, look, tileset, number) in &objects {
            if drawn < *layer {
                drawing.layers(std::mem::replace(&mut drawn, *layer)..*layer);
            }
            if let Some((picture, _)) = tileset.showing(*number, at.cell(), level.seed, time) {
                let corner = level_art.projection.sprite_corner(*at, picture.size);
                drawing.sprite(
                    Shown { picture, flips: Flips::default(), corner, size: picture.size },
                    look.offset,
                    look.multiplier(),
                );
            }
        }
        drawing.layers(drawn..level.layers.len());
        for [colour @ .., alpha] in
            pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| (1..255).contains(&pixel[3]))
        {
            let alpha = u16::from(*alpha);
            *colour = colour.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    });
    Ok(image)
}
