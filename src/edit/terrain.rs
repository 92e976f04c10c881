//! Terrain brushes: the designer says what the ground is, and the brush picks tiles that join.
//!
//! A tile follows from the terrain around it and from its cell, never from the stroke, so the order in which cells
//! are painted makes no difference. Corner sets put terrain on the corners between cells. Edge and mixed sets put
//! it in the cells, and join each to its like neighbours.

use super::Mask;
use crate::base::{Area, CHUNK_SIDE, Cell, Chunk, Flips, Grid, Id, Point, Size, cell_hash};
use crate::content::{Legend, Pattern, SLOTS, TerrainShape, TileRef, Tileset};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

const MIDDLE: usize = 8;
/// Each corner's slot in a pattern, and how far it is from the cell's top left corner.
const CORNERS: [(usize, Point); 4] =
    [(1, Point::new(1, 0)), (3, Point::new(1, 1)), (5, Point::new(0, 1)), (7, Point::ZERO)];

/// One terrain of one set, ready to paint with. Terrain 0 erases.
#[derive(Debug)]
pub struct TerrainBrush {
    tileset: Id<Tileset>,
    shape: TerrainShape,
    terrain: u8,
    patterns: FxHashMap<u32, Pattern>,
    /// The tiles that show each pattern, with their weights.
    tiles: BTreeMap<Pattern, Vec<(u32, u16)>>,
    /// For each terrain that tiles lead to, the terrains on the way from the brush's, both ends included.
    ways: FxHashMap<u8, Vec<u8>>,
}

impl TerrainBrush {
    pub fn new(id: Id<Tileset>, tileset: &Tileset, set: usize, terrain: u8) -> Option<Self> {
        let set = tileset.terrain_sets.get(set)?;
        let used = |slot: usize| if slot == MIDDLE { set.shape != TerrainShape::Corners } else { set.shape.uses(slot) };
        let mut brush = Self {
            tileset: id,
            shape: set.shape,
            terrain,
            patterns: FxHashMap::default(),
            tiles: BTreeMap::new(),
            ways: FxHashMap::default(),
        };
        let mut meetings = BTreeSet::new();
        for (number, pattern) in &set.patterns {
            let Some(tile) = tileset.tiles.get(number) else { continue };
            let pattern: Pattern = std::array::from_fn(|slot| if used(slot) { pattern[slot] } else { 0 });
            brush.patterns.insert(*number, pattern);
            brush.tiles.entry(pattern).or_default().push((*number, tile.weight.0));
            meetings.extend(CORNERS.iter().flat_map(|(a, _)| CORNERS.map(|(b, _)| (pattern[*a], pattern[b]))));
        }
        let neighbours =
            |from: &u8| meetings.range((*from, 0)..=(*from, u8::MAX)).map(|(_, to)| (*to, 1u32)).collect::<Vec<_>>();
        let parents = pathfinding::prelude::dijkstra_all(&terrain, neighbours);
        brush.ways = parents
            .keys()
            .chain([&terrain])
            .map(|end| (*end, pathfinding::prelude::build_path(end, &parents)))
            .collect();
        Some(brush)
    }

    pub(super) fn paint(&self, grid: &mut Grid, legend: &mut Legend, bounds: Area, shape: &Mask) {
        let code = legend.cell(TileRef { tileset: self.tileset, number: 0 }.into()).code();
        // Sand put into deep water needs a ring of shallows, and the cells around that need new tiles.
        let reach = self.ways.values().map(Vec::len).max().unwrap_or(0).saturating_sub(1).clamp(1, 16) as i32;
        let Some(touched) = shape.bounds().and_then(|area| area.grown(reach).intersection(bounds)) else { return };
        let near = shape.chunks().flat_map(|(number, _)| Area::spanning(number, number).grown(1).points());
        let numbers: BTreeSet<_> =
            near.filter(|number| touched.blocks(Size::square(CHUNK_SIDE)).contains(*number)).collect();
        let before = grid.clone();
        let refit = |number: &Point| {
            let area = Chunk::area(*number).intersection(touched)?;
            let patch = Patch::read(self, &before, code, shape, area.grown(reach + 1));
            let changes =
                if self.shape == TerrainShape::Corners { patch.refit_corners(area) } else { patch.refit_cells(area) };
            (!changes.is_empty()).then_some((*number, changes))
        };
        // A dab is done sooner than other threads can be woken.
        let refitted: Vec<_> = if numbers.len() > 16 {
            numbers.par_iter().filter_map(refit).collect()
        } else {
            numbers.iter().filter_map(refit).collect()
        };
        for (number, changes) in refitted {
            grid.change_chunk(number, |cells| {
                changes.into_iter().for_each(|(at, cell)| cells[Chunk::index_of(at)] = cell)
            });
        }
    }

    fn pattern_of(&self, cell: Cell) -> Option<Pattern> {
        let (pattern, flips) = (self.patterns.get(&cell.number())?, cell.flips());
        if flips == Flips::default() {
            return Some(*pattern);
        }
        Some(SLOTS.map(|shown| {
            let mirrored = Point::new(
                if flips.horizontal { -shown.x } else { shown.x },
                if flips.vertical { -shown.y } else { shown.y },
            );
            let drawn = if flips.diagonal { Point::new(mirrored.y, mirrored.x) } else { mirrored };
            SLOTS.iter().position(|slot| *slot == drawn).map_or(0, |slot| pattern[slot])
        }))
    }

    /// The tile whose pattern costs least, by weight among equals. A cost of `None` rules a pattern out.
    fn pick(&self, at: Point, exact: &Pattern, cost: impl Fn(&Pattern) -> Option<u32>) -> Option<u32> {
        let nearest = || {
            self.tiles.iter().filter_map(|(pattern, tiles)| Some((cost(pattern)?, tiles))).min_by_key(|(cost, _)| *cost)
        };
        let tiles = self.tiles.get(exact).or_else(|| Some(nearest()?.1))?;
        cell_hash(0, at).weighted(tiles.iter().copied()).or(tiles.first().map(|(number, _)| *number))
    }
}

/// A window onto the grid as it was before the stroke.
struct Patch<'a> {
    brush: &'a TerrainBrush,
    code: u16,
    window: Area,
    patterns: Vec<Option<Pattern>>,
    painted: Vec<bool>,
}

impl<'a> Patch<'a> {
    fn read(brush: &'a TerrainBrush, grid: &Grid, code: u16, shape: &Mask, window: Area) -> Self {
        let mut patterns = vec![None; window.size.count()];
        grid.for_each_in(window, |at, cell| {
            if cell.code() == code {
                patterns[window.index_of(at)] = brush.pattern_of(cell);
            }
        });
        let mut painted = vec![false; window.size.count()];
        for number in window.blocks(Size::square(CHUNK_SIDE)).points() {
            for run in Mask::runs_of(number, &shape.rows(number)).filter_map(|run| run.intersection(window)) {
                painted[window.index_of(run.origin)..][..run.size.width as usize].fill(true);
            }
        }
        Self { brush, code, window, patterns, painted }
    }

    fn cell(&self, number: Option<u32>) -> Cell {
        number.map_or(Cell::EMPTY, |number| Cell::new(self.code, number, Flips::default()))
    }

    /// The terrain at each corner after the stroke, and whether the stroke decided it. A corner goes by the cell
    /// whose top left it is.
    fn corners(&self) -> Vec<(u8, bool)> {
        let window = self.window;
        let mut terrains = vec![0; window.size.count()];
        let mut distances = vec![u8::MAX; window.size.count()];
        for (index, at) in window.points().enumerate() {
            for (slot, corner) in CORNERS.into_iter().filter(|(_, corner)| window.contains(at + *corner)) {
                let corner = window.index_of(at + corner);
                terrains[corner] = terrains[corner].max(self.patterns[index].map_or(0, |pattern| pattern[slot]));
                if self.painted[index] {
                    distances[corner] = 0;
                }
            }
        }
        // Two sweeps give each corner its distance from the stroke, with diagonal steps counting one.
        let width = window.size.width as usize;
        for _ in 0..2 {
            for index in width..distances.len() {
                let (x, above) = (index % width, index - width);
                let sideways = if x > 0 { distances[index - 1].min(distances[above - 1]) } else { u8::MAX };
                let nearest =
                    sideways.min(distances[above]).min(if x + 1 < width { distances[above + 1] } else { u8::MAX });
                distances[index] = distances[index].min(nearest.saturating_add(1));
            }
            distances.reverse();
        }
        let settle = |(terrain, distance): (u8, u8)| match self
            .brush
            .ways
            .get(&terrain)
            .and_then(|way| way.get(usize::from(distance)))
        {
            _ if distance == 0 => (self.brush.terrain, true),
            Some(between) => (*between, *between != terrain),
            None => (terrain, false),
        };
        terrains.into_iter().zip(distances).map(settle).collect()
    }

    fn refit_corners(&self, area: Area) -> Vec<(Point, Cell)> {
        let corners = self.corners();
        let refit = |at: Point| {
            let (mut wanted, mut is_touched) = (Pattern::default(), false);
            for (slot, corner) in CORNERS {
                let (terrain, changed) = corners[self.window.index_of(at + corner)];
                (wanted[slot], is_touched) = (terrain, is_touched || changed);
            }
            let index = self.window.index_of(at);
            let (old, is_painted) = (self.patterns[index], self.painted[index]);
            if !is_touched || old == Some(wanted) {
                return None;
            }
            if wanted == Pattern::default() {
                return (old.is_some() || is_painted).then_some((at, Cell::EMPTY));
            }
            // A set with no tiles that fade to nothing leaves the cells beside the stroke as they are.
            let is_unmade =
                CORNERS.iter().any(|(slot, _)| wanted[*slot] == 0) && !self.brush.tiles.contains_key(&wanted);
            let mismatches = |pattern: &Pattern| {
                Some(CORNERS.iter().filter(|(slot, _)| pattern[*slot] != wanted[*slot]).count() as u32)
            };
            (!is_unmade).then(|| Some((at, self.cell(Some(self.brush.pick(at, &wanted, mismatches)?)))))?
        };
        area.points().filter_map(refit).collect()
    }

    fn refit_cells(&self, area: Area) -> Vec<(Point, Cell)> {
        let is_painted = |at: Point| self.painted[self.window.index_of(at)];
        let terrain_at = |at: Point| match self.patterns[self.window.index_of(at)] {
            _ if is_painted(at) => self.brush.terrain,
            pattern => pattern.map_or(0, |pattern| pattern[MIDDLE]),
        };
        let refit = |at: Point| {
            let own = terrain_at(at);
            if own == 0 || !SLOTS.iter().any(|slot| is_painted(at + *slot)) {
                return is_painted(at).then_some((at, Cell::EMPTY));
            }
            let wanted: Pattern = std::array::from_fn(|slot| {
                let to = SLOTS[slot];
                let sharing = [Point::new(to.x, 0), Point::new(0, to.y), to].map(|offset| terrain_at(at + offset));
                let used = slot == MIDDLE || self.brush.shape.uses(slot);
                if used { sharing.into_iter().find(|terrain| *terrain != own).unwrap_or(own) } else { 0 }
            });
            // Joining up matters most, and edges more than corners; what lies beyond only breaks ties.
            let slot_cost = |pattern: &Pattern, slot: usize| match (pattern[slot] == own) == (wanted[slot] == own) {
                true => u32::from(pattern[slot] != wanted[slot]),
                false if slot.is_multiple_of(2) => 100,
                false => 10,
            };
            let cost = |pattern: &Pattern| {
                (pattern[MIDDLE] == own).then(|| (0..MIDDLE).map(|slot| slot_cost(pattern, slot)).sum())
            };
            let number = self.brush.pick(at, &wanted, cost)?;
            (self.patterns[self.window.index_of(at)] != self.brush.patterns.get(&number).copied())
                .then(|| (at, self.cell(Some(number))))
        };
        area.points().filter_map(refit).collect()
    }
}
