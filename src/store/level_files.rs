//! A large level spans several files, so that saving one dab rewrites only a small one.
//!
//! The cells near the origin are in the level's own file. The rest are in a folder beside it, with a file for each
//! layer and region.

use crate::base::{CHUNK_SIDE, Grid, Id, Point, Size};
use crate::content::{Body, Document, FORMAT, Layer, Level};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// In chunks. Region (0, 0) is centred on the origin, so growing a level to the left adds no file.
const REGION: Size = Size::square(512 / CHUNK_SIDE);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub format: u32,
    pub layer: Id<Layer>,
    pub cells: Grid,
}

pub fn regions_folder(level_file: &Path) -> PathBuf {
    level_file.with_extension("cells")
}

/// The document as its own file holds it, and the regions that go beside it by their paths.
pub fn split(document: &Document, file: &Path) -> (Document, BTreeMap<PathBuf, Region>) {
    let (mut core, mut regions) = (document.clone(), BTreeMap::new());
    let Body::Level(level) = &mut core.body else { return (core, regions) };
    for layer in &mut level.layers {
        let id = layer.id.0;
        let Some(grid) = layer.grid_mut() else { continue };
        let mut pieces: BTreeMap<Point, Grid> = BTreeMap::new();
        for (number, chunk) in grid.chunks() {
            pieces
                .entry((number + Point::new(REGION.width / 2, REGION.height / 2)).block(REGION))
                .or_default()
                .share_chunk(number, chunk);
        }
        *grid = pieces.remove(&Point::ZERO).unwrap_or_default();
        for (at, cells) in pieces {
            let path = regions_folder(file).join(format!("{}_{}_{}.ron", id.raw(), at.x, at.y));
            regions.insert(path, Region { format: FORMAT, layer: id, cells });
        }
    }
    (core, regions)
}

pub fn join(level: &mut Level, region: &Region) -> Result<(), &'static str> {
    let grid = level.layer_mut(region.layer).and_then(Layer::grid_mut);
    let grid = grid.ok_or("its layer is no longer in the level; delete this file if the layer was meant to go")?;
    for (number, chunk) in region.cells.chunks() {
        if grid.chunk(number).is_some() {
            return Err("another file holds the same cells; delete the one that is a copy");
        }
        grid.share_chunk(number, chunk);
    }
    Ok(())
}
