//! A level with its art looked up, and the one walk over its tiles that the window and the rasteriser share.

use super::{Art, Bounds, Picture, Projection, TilesetArt};
use crate::base::{Cell, Flips, Grid, Point, Size};
use crate::content::{Content, Layer, Level, Look};
use std::sync::Arc;

/// It owns all that it needs, so it can go to another thread.
#[derive(Debug)]
pub struct LevelArt {
    pub level: Level,
    pub projection: Projection,
    /// The width of the widest tile that it can show and the height of the tallest.
    pub largest: Size,
    /// Sorted by code.
    tilesets: Vec<(u16, Arc<TilesetArt>)>,
    /// The picture of each image layer, by the layer's index.
    images: Vec<Option<Arc<Picture>>>,
    missing: Picture,
}

/// One tile to draw.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a> {
    pub picture: &'a Picture,
    pub flips: Flips,
    /// Its top left, in the level's pixels.
    pub corner: [f64; 2],
    /// After flipping.
    pub size: Size,
}

impl LevelArt {
    pub fn new(art: &mut Art, content: &Content, level: &Level) -> Self {
        let tilesets: Vec<_> =
            level.legend.iter().filter_map(|(code, id)| Some((code, art.tileset(content, id)?))).collect();
        let widen = |all: Size, one: Size| Size::new(all.width.max(one.width), all.height.max(one.height));
        Self {
            projection: Projection::of(level),
            largest: tilesets.iter().map(|(_, tileset)| tileset.largest).fold(level.tile_size, widen),
            images: level
                .layers
                .iter()
                .map(|layer| layer.image().map(|(name, size)| art.whole_image(content, name, size)))
                .collect(),
            missing: Picture::missing(level.tile_size),
            level: level.clone(),
            tilesets,
        }
    }

    /// Whether every tile that both can show looks the same in both.
    pub fn has_the_tiles_of(&self, other: &Self) -> bool {
        let agree = |(code, art): &(u16, Arc<TilesetArt>)| match other.tilesets.iter().find(|(other, _)| other == code)
        {
            Some((_, other)) => Arc::ptr_eq(art, other),
            None => other.level.legend.iter().all(|(other, _)| other != *code),
        };
        let lost = |(code, _): &(u16, _)| {
            self.level.legend.iter().any(|(own, _)| own == *code) && self.tilesets.iter().all(|(own, _)| own != code)
        };
        self.tilesets.iter().all(agree) && !other.tilesets.iter().any(lost)
    }

    /// The layers that are not hidden, from the bottom up, with their indices.
    pub fn visible_layers(&self) -> impl Iterator<Item = (usize, &Layer, Look)> {
        let layers =
            self.level.layers.iter().enumerate().map(|(index, layer)| (index, layer, self.level.look_of(layer)));
        layers.filter(|(_, _, look)| !look.hidden)
    }

    /// All the pixels that its tiles and images can cover.
    pub fn extent(&self) -> Bounds {
        let mut cells = self.projection.bounds_of(self.level.bounds);
        cells.min[1] -= f64::from(self.largest.height - self.level.tile_size.height);
        cells.max[0] += f64::from(self.largest.width - self.level.tile_size.width);
        let covered = |(_, layer, look): (usize, &Layer, Look)| {
            layer
                .image()
                .map_or(cells, |(_, size)| Bounds::at([0.0; 2], size))
                .moved([look.offset.x.into(), look.offset.y.into()])
        };
        self.visible_layers().map(covered).fold(cells, Bounds::union)
    }

    pub fn image_of(&self, layer: usize) -> Option<&Picture> {
        self.images.get(layer)?.as_deref()
    }

    /// What a painted cell shows at a time, and until when.
    pub fn showing(&self, at: Point, cell: Cell, time: u64) -> (&Picture, u64) {
        let tileset = self
            .tilesets
            .binary_search_by_key(&cell.code(), |(code, _)| *code)
            .ok()
            .map(|index| &self.tilesets[index].1);
        tileset
            .and_then(|tileset| tileset.showing(cell.number(), at, self.level.seed, time))
            .unwrap_or((&self.missing, u64::MAX))
    }

    /// Calls `draw` for each tile of a grid that can show in `view`, back to front. Returns when one next changes.
    pub fn for_each_tile<'a>(&'a self, grid: &Grid, view: Bounds, time: u64, mut draw: impl FnMut(Shown<'a>)) -> u64 {
        let mut next_change = u64::MAX;
        let Some(cells) = self.projection.cells_showing_in(view, self.largest).intersection(self.level.bounds) else {
            return next_change;
        };
        // Row by row is back to front for isometric levels too: a tile can only cover those with no greater X and Y.
        grid.for_each_in(cells, |at, cell| {
            let ((picture, until), flips) = (self.showing(at, cell, time), cell.flips());
            let size = if flips.diagonal { Size::new(picture.size.height, picture.size.width) } else { picture.size };
            let [left, bottom] = self.projection.foot_of(at);
            let top = bottom - f64::from(size.height);
            if left < view.max[0]
                && top < view.max[1]
                && bottom > view.min[1]
                && left + f64::from(size.width) > view.min[0]
            {
                next_change = next_change.min(until);
                draw(Shown { picture, flips, corner: [left, top], size });
            }
        });
        next_change
    }
}
