//! Following tiles from one version of a sheet to the next by their pictures, so that no level is scrambled.
//!
//! A tile keeps its number and all its settings, and only its place in the sheet changes. It never gets a picture
//! that is unlike its own unless the designer says so.

use super::sheet::{SheetFile, keep_picture};
use crate::base::{Area, Id, Point};
use crate::content::{Content, Slicing, Source, Tileset};
use crate::edit::tiles;
use crate::render::{Art, Sprite, images};
use crate::store::user::SheetOrigins;
use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The share of pixels that a retouched tile must have kept, where it is expected and anywhere else.
const ALIKE_IN_PLACE: f32 = 0.6;
const ALIKE_ELSEWHERE: f32 = 0.8;
/// Past this many pairs, retouched tiles are looked for only where they are expected.
const MAX_COMPARISONS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Unchanged,
    /// The same picture, in this cell.
    Moved(Point),
    /// Nearly the same picture, in this cell.
    Repainted(Point),
    /// This cell may be it, but looks too different to be sure. Unless the designer agrees, the tile is missing.
    Unclear(Point),
    Missing,
}

#[derive(Clone, Debug)]
pub struct SheetMatch {
    pub slicing: Slicing,
    /// By tile number.
    pub fates: BTreeMap<u32, Fate>,
    /// The cells with a picture that no old tile accounts for.
    pub added: Vec<Point>,
    /// How many tiles with a picture were found again.
    pub recognised: usize,
    grid: Area,
}

struct OldTile {
    number: u32,
    /// `None` for a tile that an earlier version of the sheet lost.
    cell: Option<Point>,
    pixels: RgbaImage,
}

fn is_blank(pixels: &RgbaImage) -> bool {
    pixels.iter().all(|byte| *byte == 0)
}

/// The share of the pixels drawn in either picture that are about the same in both.
fn likeness(a: &RgbaImage, b: &RgbaImage) -> f32 {
    let drawn = a.pixels().zip(b.pixels()).filter(|(a, b)| a[3] > 0 || b[3] > 0);
    let (same, all) = drawn.fold((0u32, 0u32), |(same, all), (a, b)| {
        (same + u32::from((0..4).all(|channel| a[channel].abs_diff(b[channel]) <= 12)), all + 1)
    });
    if a.dimensions() == b.dimensions() { same as f32 / all.max(1) as f32 } else { 0.0 }
}

struct Matcher {
    grid: Area,
    new: Vec<RgbaImage>,
    found: FxHashMap<u32, Point>,
    taken: FxHashSet<Point>,
    /// How far the tile from each old cell has moved.
    shifts: FxHashMap<Point, Point>,
}

impl Matcher {
    fn pair(&mut self, tile: &OldTile, cell: Point) {
        self.found.insert(tile.number, cell);
        self.taken.insert(cell);
        self.shifts.extend(tile.cell.map(|old| (old, cell - old)));
    }

    fn free_picture(&self, cell: Point) -> Option<&RgbaImage> {
        (self.grid.contains(cell) && !self.taken.contains(&cell)).then(|| &self.new[self.grid.index_of(cell)])
    }

    /// Where a tile would be if it moved as its nearest neighbours did, likeliest first; last, where it was.
    fn expected(&self, tile: &OldTile) -> Vec<Point> {
        let Some(old) = tile.cell else { return Vec::new() };
        let mut votes: BTreeMap<Point, i32> = BTreeMap::new();
        for near in Area::spanning(old, old).grown(3).points() {
            let distance = (near.x - old.x).abs() + (near.y - old.y).abs();
            self.shifts
                .get(&near)
                .into_iter()
                .for_each(|shift| *votes.entry(*shift).or_default() += 1 << (12 - 2 * distance));
        }
        let mut shifts: Vec<_> = votes.into_iter().collect();
        shifts.sort_by_key(|(_, votes)| -votes);
        shifts.into_iter().map(|(shift, _)| old + shift).chain([old]).collect()
    }

    fn pair_identical(&mut self, old: &[OldTile]) {
        let mut groups: FxHashMap<&[u8], (Vec<&OldTile>, Vec<Point>)> = FxHashMap::default();
        old.iter().for_each(|tile| groups.entry(tile.pixels.as_raw()).or_default().0.push(tile));
        for (cell, pixels) in self.grid.points().zip(&self.new) {
            groups.get_mut(&pixels.as_raw()[..]).into_iter().for_each(|(_, cells)| cells.push(cell));
        }
        for (tiles, cells) in groups.values() {
            if let ([tile], [cell]) = (&tiles[..], &cells[..]) {
                self.pair(tile, *cell);
            }
        }
        // Pictures that occur several times are told apart by how their neighbours moved.
        for tile in old {
            let is_identical = |cell: &Point| self.free_picture(*cell) == Some(&tile.pixels);
            if let Some(cell) = (!self.found.contains_key(&tile.number))
                .then(|| self.expected(tile).into_iter().find(is_identical))
                .flatten()
            {
                self.pair(tile, cell);
            }
        }
        self.pair_alike(old, false);
        for tile in old.iter().filter(|tile| !is_blank(&tile.pixels)) {
            let twins = groups.get(&tile.pixels.as_raw()[..]).map_or(&[][..], |(_, cells)| cells);
            if let Some(cell) =
                twins.iter().find(|cell| !self.found.contains_key(&tile.number) && !self.taken.contains(cell))
            {
                self.pair(tile, *cell);
            }
        }
    }

    /// Pairs retouched tiles, the most alike first: where they are expected, or else `anywhere` if there is no rival.
    fn pair_alike(&mut self, old: &[OldTile], anywhere: bool) {
        let lost: Vec<_> =
            old.iter().filter(|tile| !self.found.contains_key(&tile.number) && !is_blank(&tile.pixels)).collect();
        let free: Vec<_> = self
            .grid
            .points()
            .filter(|cell| self.free_picture(*cell).is_some_and(|pixels| !is_blank(pixels)))
            .collect();
        let best_for = |tile: &OldTile| {
            let cells = if anywhere { free.clone() } else { self.expected(tile) };
            let mut scored: Vec<_> = cells
                .into_iter()
                .filter_map(|cell| Some((likeness(&tile.pixels, self.free_picture(cell)?), cell)))
                .collect();
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (best, rival) = (*scored.first()?, scored.get(1).map_or(0.0, |rival| rival.0));
            (if anywhere { best.0 >= ALIKE_ELSEWHERE && best.0 - rival > 0.05 } else { best.0 >= ALIKE_IN_PLACE })
                .then_some(best)
        };
        let affordable = !anywhere || lost.len() * free.len() <= MAX_COMPARISONS;
        let mut pairs: Vec<_> =
            lost.par_iter().filter(|_| affordable).filter_map(|tile| Some((best_for(tile)?, *tile))).collect();
        pairs.sort_by(|a, b| b.0.0.total_cmp(&a.0.0));
        for ((_, cell), tile) in pairs {
            if !self.taken.contains(&cell) {
                self.pair(tile, cell);
            }
        }
    }
}

impl SheetMatch {
    /// The tileset that a file is a new version of: the one that came from this very file, or one of the same name
    /// that shares tiles with it. `slicing` gives the new slicing from the tileset's.
    pub fn find(
        content: &Content,
        file: &SheetFile,
        origins: &SheetOrigins,
        slicing: impl Fn(Slicing) -> Slicing,
    ) -> Option<(Id<Tileset>, Self)> {
        let key = crate::edit::documents::slug_of(&file.name(), crate::content::Kind::Tileset);
        let is_origin = |id: Id<Tileset>| origins.0.get(&id).is_some_and(|origin| origin.file == file.path);
        let mut candidates: Vec<_> = content
            .all::<Tileset>()
            .filter(|tileset| tileset.sheet.is_some() && (is_origin(tileset.id) || tileset.key == key))
            .collect();
        candidates.sort_by_key(|tileset| (!is_origin(tileset.id), tileset.key));
        candidates.into_iter().find_map(|tileset| {
            let matched = Self::new(content, tileset.id, file, slicing(tileset.slicing)).ok()?;
            (is_origin(tileset.id) || matched.recognised > 0).then_some((tileset.id, matched))
        })
    }

    pub fn new(content: &Content, id: Id<Tileset>, file: &SheetFile, slicing: Slicing) -> Result<Self, String> {
        let (tileset, art) =
            content.get(id).zip(Art::default().tileset(content, id)).ok_or("the tileset has been deleted")?;
        let grid = tiles::grid_of(slicing, file.sheet.size).map_err(|error| error.to_string())?;
        let old_tile = |(number, tile): (&u32, &crate::content::Tile)| {
            Some(OldTile {
                number: *number,
                cell: tile.source.cell(),
                pixels: art.tile(*number)?.picture.sprite().pixels.clone(),
            })
        };
        let old: Vec<_> = tileset.tiles.iter().filter_map(old_tile).collect();
        let picture =
            |cell| Sprite::from_straight(images::cut(&file.pixels, slicing.pixels_of(cell)), slicing.colour_key).pixels;
        let new = grid.points().map(picture).collect();
        let mut matcher = Matcher {
            grid,
            new,
            found: FxHashMap::default(),
            taken: FxHashSet::default(),
            shifts: FxHashMap::default(),
        };
        matcher.pair_identical(&old);
        matcher.pair_alike(&old, true);

        let (mut fates, mut recognised) = (BTreeMap::new(), 0);
        for tile in &old {
            let fate = match matcher.found.get(&tile.number).copied() {
                Some(cell) if matcher.new[grid.index_of(cell)] != tile.pixels => Fate::Repainted(cell),
                Some(cell) if tile.cell == Some(cell) => Fate::Unchanged,
                Some(cell) => Fate::Moved(cell),
                None if is_blank(&tile.pixels) => Fate::Missing,
                None => {
                    let likeliest = matcher.expected(tile).into_iter().next();
                    let candidate =
                        likeliest.filter(|cell| matcher.free_picture(*cell).is_some_and(|pixels| !is_blank(pixels)));
                    matcher.taken.extend(candidate);
                    candidate.map_or(Fate::Missing, Fate::Unclear)
                }
            };
            recognised += usize::from(matcher.found.contains_key(&tile.number) && !is_blank(&tile.pixels));
            fates.insert(tile.number, fate);
        }
        let added =
            grid.points().filter(|cell| matcher.free_picture(*cell).is_some_and(|pixels| !is_blank(pixels))).collect();
        Ok(Self { slicing, fates, added, recognised, grid })
    }

    /// Switches the tileset to the new sheet. A tile that is gone keeps its old picture if anything still shows it.
    pub fn apply(
        &self,
        content: &mut Content,
        id: Id<Tileset>,
        file: &SheetFile,
        uses: &FxHashMap<u32, usize>,
    ) -> Result<(), String> {
        let old = content.get(id).ok_or("the tileset has been deleted")?.data.clone();
        let mut tileset = Tileset { sheet: Some(file.sheet), slicing: self.slicing, ..old.clone() };
        let stays = |number: &u32| {
            uses.contains_key(number) || !matches!(self.fates.get(number), Some(Fate::Missing | Fate::Unclear(_)))
        };
        let animations =
            old.tiles.iter().filter(|(number, _)| stays(number)).filter_map(|(_, tile)| tile.animation.as_ref());
        let frames: FxHashSet<_> = animations.flat_map(|animation| &animation.frames).map(|frame| frame.tile).collect();
        let old_sheet =
            old.sheet.and_then(|sheet| images::decode(content.assets.get(&sheet.image)?).ok()).unwrap_or_default();
        for (number, fate) in &self.fates {
            let Some(tile) = tileset.tiles.get_mut(number) else { continue };
            match (*fate, tile.source) {
                (Fate::Moved(cell) | Fate::Repainted(cell), _) => tile.source = Source::Cell(cell),
                (Fate::Unchanged, _) => {}
                _ if !stays(number) && !frames.contains(number) => tiles::remove(&mut tileset, *number),
                (_, Source::Cell(cell)) => {
                    tile.source = keep_picture(content, &images::cut(&old_sheet, old.slicing.pixels_of(cell)))?
                }
                (_, Source::Image(..)) => {}
            }
        }
        let occupied = tileset.numbers_by_cell();
        for cell in self.grid.points().filter(|cell| !occupied.contains_key(cell)) {
            tiles::add(&mut tileset, Source::Cell(cell)).map_err(|error| error.to_string())?;
        }
        file.animate(&mut tileset);
        file.copy_into(content);
        content.get_mut(id).into_iter().for_each(|target| target.clone_from(&tileset));
        Ok(())
    }

    /// The tiles worth telling the designer about. A blank tile that nothing uses comes and goes unremarked.
    pub fn changes<'a>(
        &'a self,
        art: &'a crate::render::TilesetArt,
        uses: &'a FxHashMap<u32, usize>,
    ) -> impl Iterator<Item = (u32, Fate)> + 'a {
        let matters = |number: u32| {
            uses.contains_key(&number) || art.tile(number).is_some_and(|tile| !is_blank(&tile.picture.sprite().pixels))
        };
        self.fates
            .iter()
            .map(|(number, fate)| (*number, *fate))
            .filter(move |(number, fate)| *fate != Fate::Unchanged && matters(*number))
    }

    /// "12 moved, 2 repainted, 4 new, 1 missing".
    pub fn summary(&self, art: &crate::render::TilesetArt, uses: &FxHashMap<u32, usize>) -> String {
        let count = |wanted: fn(&Fate) -> bool| self.changes(art, uses).filter(|(_, fate)| wanted(fate)).count();
        let counts = [
            (count(|fate| matches!(fate, Fate::Moved(_))), "moved"),
            (count(|fate| matches!(fate, Fate::Repainted(_))), "repainted"),
            (self.added.len(), "new"),
            (count(|fate| matches!(fate, Fate::Missing)), "missing"),
            (count(|fate| matches!(fate, Fate::Unclear(_))), "unclear"),
        ];
        let parts: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
        if parts.is_empty() { "no tile changed".into() } else { parts.join(", ") }
    }
}
