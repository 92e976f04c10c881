//! Finding one layout in which some goals can all be walked to, by growing tile groups outward from the player.

use super::regions::{Aim, Atlas, Board, Label, Patch, Regions};
use crate::base::{Area, Id, Point};
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

/// How many layouts one search looks at.
const BUDGET: usize = 60_000;

#[derive(Debug)]
pub enum Failure {
    /// The groups that the goals are on have no room together, connected or not.
    NoRoom,
    NoConnection,
    OutOfSteps,
}

pub struct Puzzle<'a> {
    pub atlas: &'a Atlas<'a>,
    pub world: &'a World,
    /// What cannot be moved.
    pub fixed: &'a Board,
    pub from: Patch,
    pub aims: &'a [Aim],
    /// How many of the aims are enough.
    pub count: usize,
}

struct Piece {
    group: Id<TileGroup>,
    cells: Vec<(Site, Rc<Regions>)>,
    /// An earlier piece that is no different for walking through, and so is to be used first.
    twin: Option<usize>,
}

/// The index of a piece, where it is, and its turns.
type Laid = (usize, Point, u8);

impl Piece {
    fn cells_at(&self, at: Point, turns: u8) -> impl Iterator<Item = (Point, &(Site, Rc<Regions>))> {
        let placement = Placement { turns, ..Placement::new(self.group, at) };
        self.cells.iter().map(move |cell| (placement.cell_of(cell.0.offset), cell))
    }
}

impl Puzzle<'_> {
    /// The groups to place, in an order in which each touches what is there.
    pub fn solve(&self, groups: &[Id<TileGroup>]) -> Result<Vec<Placement>, Failure> {
        let (own, others): (Vec<_>, Vec<_>) =
            groups.iter().partition(|group| self.aims.iter().any(|aim| aim.site.group == Some(**group)));
        let pieces = self.pieces(&own, &[]);
        let failure = match self.grow(&pieces) {
            Ok(layout) => return Ok(layout),
            Err(failure) => failure,
        };
        let mut budget = BUDGET;
        if self.count == self.aims.len() && !self.may_pack(&mut self.fixed.clone(), &pieces, &mut budget) {
            return Err(Failure::NoRoom);
        }
        let pieces = self.pieces(&own, &others);
        match self.may_connect(&pieces) {
            false => Err(Failure::NoConnection),
            true if others.is_empty() => Err(failure),
            true => self.grow(&pieces),
        }
    }

    fn pieces(&self, own: &[Id<TileGroup>], others: &[Id<TileGroup>]) -> Vec<Piece> {
        let (mut pieces, mut latest) = (Vec::new(), FxHashMap::default());
        for (index, group) in own.iter().chain(others).enumerate() {
            let cell = |cell: &LevelCell| {
                (
                    Site { group: Some(*group), offset: cell.at, level: cell.level },
                    self.atlas.regions(cell.level, self.world.cell_size),
                )
            };
            let cells: Vec<_> =
                self.atlas.content.get(*group).iter().flat_map(|group| &group.data.cells).map(cell).collect();
            let likeness = || Vec::from_iter(cells.iter().map(|(site, regions)| (site.offset, regions.edges.clone())));
            let twin = (index >= own.len()).then(|| latest.insert(likeness(), index)).flatten();
            pieces.push(Piece { group: *group, cells, twin });
        }
        pieces
    }

    fn fits(&self, board: &Board, piece: &Piece, at: Point, turns: u8) -> bool {
        piece.cells_at(at, turns).all(|(cell, _)| board.is_free(self.world, cell))
    }

    /// Looks at the board with more pieces on it, and takes them off again.
    fn with<R>(board: &mut Board, pieces: &[Piece], layout: &[Laid], look: impl FnOnce(&mut Board) -> R) -> R {
        let cells = || layout.iter().flat_map(|(piece, at, turns)| pieces[*piece].cells_at(*at, *turns));
        board.0.extend(cells().map(|(at, cell)| (at, cell.clone())));
        let result = look(board);
        cells().for_each(|(at, _)| drop(board.0.remove(&at)));
        result
    }

    /// False only if the pieces surely have no room together.
    fn may_pack(&self, board: &mut Board, pieces: &[Piece], budget: &mut usize) -> bool {
        let Some(piece) = pieces.first() else { return true };
        let free: Vec<_> = Area::of(self.world.size).points().filter(|cell| board.is_free(self.world, *cell)).collect();
        let needed: usize =
            pieces.iter().map(|piece| FxHashSet::from_iter(piece.cells.iter().map(|cell| cell.0.offset)).len()).sum();
        *budget = budget.saturating_sub(free.len());
        let mut places = free.iter().flat_map(|cell| self.world.turns().map(move |turns| (*cell, turns)));
        needed <= free.len()
            && (*budget == 0
                || places.any(|(cell, turns)| {
                    let at = cell - piece.cells_at(Point::ZERO, turns).next().map_or(Point::ZERO, |(first, _)| first);
                    self.fits(board, piece, at, turns)
                        && Self::with(board, pieces, &[(0, at, turns)], |board| {
                            self.may_pack(board, &pieces[1..], budget)
                        })
                }))
    }

    /// False only if the openings would not lead to enough aims even if any level could go anywhere.
    fn may_connect(&self, pieces: &[Piece]) -> bool {
        let levels: Vec<_> = self.fixed.0.values().chain(pieces.iter().flat_map(|piece| &piece.cells)).collect();
        let start = self.fixed.0.get(&self.from.0).and_then(|start| levels.iter().position(|level| level.0 == start.0));
        let mut waiting = Vec::from_iter(start.map(|level| (level, self.from.1)));
        let (mut reached, mut openings) = (FxHashSet::<(usize, Label)>::default(), FxHashSet::default());
        while let Some((level, label)) = waiting.pop() {
            if label == 0 || !reached.insert((level, label)) {
                continue;
            }
            for (side, edge) in levels[level].1.edges.iter().enumerate() {
                for place in (0..edge.len()).filter(|place| edge[*place] == label && openings.insert((side, *place))) {
                    waiting.extend(
                        levels
                            .iter()
                            .enumerate()
                            .filter_map(|(other, level)| Some((other, *level.1.edges[(side + 2) % 4].get(place)?))),
                    );
                }
            }
        }
        let is_reached = |aim: &&Aim| {
            reached.iter().any(|(level, label)| levels[*level].0 == aim.site && aim.labels.contains(label))
        };
        self.aims.iter().filter(is_reached).count() >= self.count
    }

    /// How far a board seems from a solution. Zero for one that is.
    fn shortfall(&self, board: &Board) -> usize {
        let reached = board.flood(self.from);
        let missing: Vec<_> = self.aims.iter().filter(|aim| !board.holds(&reached, aim)).collect();
        let distance = |aim: &&Aim| {
            let (there, _) = board.0.iter().find(|(_, (site, _))| *site == aim.site)?;
            reached.iter().map(|(cell, _)| (cell.x.abs_diff(there.x) + cell.y.abs_diff(there.y)) as usize).min()
        };
        match (self.count + missing.len()).saturating_sub(self.aims.len()) {
            0 => 0,
            short => 3 * short + 2 * missing.iter().filter_map(distance).sum::<usize>(),
        }
    }

    /// Every way to put one more piece where it can be walked into.
    fn additions(&self, board: &Board, pieces: &[Piece], layout: &[Laid]) -> Vec<Laid> {
        let (reached, mut additions) = (board.flood(self.from), Vec::new());
        let is_laid = |index: usize| layout.iter().any(|laid| laid.0 == index);
        for ((cell, label), side) in board.frontier(self.world, &reached) {
            let here = &board.0[&cell].1;
            for (index, piece) in
                pieces.iter().enumerate().filter(|(index, piece)| !is_laid(*index) && piece.twin.is_none_or(is_laid))
            {
                for turns in self.world.turns() {
                    let entrances = piece
                        .cells_at(Point::ZERO, turns)
                        .filter(|(_, (_, there))| here.joins(label, side, there).next().is_some());
                    let places = entrances.map(|(offset, _)| cell + Point::SIDES[side] - offset);
                    additions
                        .extend(places.filter(|at| self.fits(board, piece, *at, turns)).map(|at| (index, at, turns)));
                }
            }
        }
        additions
    }

    fn grow(&self, pieces: &[Piece]) -> Result<Vec<Placement>, Failure> {
        let mut board = self.fixed.clone();
        if self.shortfall(&board) == 0 {
            return Ok(Vec::new());
        }
        let (mut seen, mut waiting) = (FxHashSet::default(), BinaryHeap::from([Reverse((0, 0, Vec::<Laid>::new()))]));
        while let Some(Reverse((_, _, layout))) = waiting.pop() {
            let solved = Self::with(&mut board, pieces, &layout, |board| {
                for addition in self.additions(board, pieces, &layout) {
                    let larger = [&layout[..], &[addition]].concat();
                    let mut sorted = larger.clone();
                    sorted.sort_unstable();
                    if seen.insert(sorted) {
                        match Self::with(board, pieces, &[addition], |board| self.shortfall(board)) {
                            0 => return Some(larger),
                            shortfall => waiting.push(Reverse((shortfall + larger.len(), seen.len(), larger))),
                        }
                    }
                }
                None
            });
            if let Some(layout) = solved {
                return Ok(layout
                    .into_iter()
                    .map(|(piece, at, turns)| Placement { turns, ..Placement::new(pieces[piece].group, at) })
                    .collect());
            }
            if seen.len() > BUDGET {
                return Err(Failure::OutOfSteps);
            }
        }
        Err(Failure::NoConnection)
    }
}
