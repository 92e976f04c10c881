//! Levels reduced to their stretches of connected ground, and boards of such levels side by side.

use crate::base::{Area, Id, Point, Position, Size};
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::rc::Rc;

/// The number of a region of a level, from 1. Closed ground has 0.
pub type Label = u32;

/// A region of the level in a cell of the world.
pub type Patch = (Point, Label);

/// Somewhere to get to, in one showing of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub site: Site,
    pub stance: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    /// Near enough to use it.
    Beside(Id<Object>),
    Inside(Id<Object>),
    Anywhere,
    /// The player only has to place its group.
    Laid,
}

impl Goal {
    pub fn object(self) -> Option<Id<Object>> {
        if let Stance::Beside(object) | Stance::Inside(object) = self.stance { Some(object) } else { None }
    }
}

/// A level as one cell of a world shows it.
pub struct Regions {
    area: Area,
    labels: Vec<Label>,
    /// Along each of [`Point::SIDES`], from the top or the left.
    pub edges: [Vec<Label>; 4],
}

impl Regions {
    fn new(content: &Content, level: &Level, size: Size) -> Self {
        let area = Area::new(level.bounds.origin, size);
        let mut labels: Vec<_> =
            area.points().map(|at| if level.blocks(content, at) { 0 } else { Label::MAX }).collect();
        let (mut count, mut waiting) = (0, Vec::new());
        for first in area.points() {
            count += Label::from(labels[area.index_of(first)] == Label::MAX);
            waiting.push(first);
            while let Some(at) = waiting.pop() {
                if area.contains(at) && labels[area.index_of(at)] == Label::MAX {
                    labels[area.index_of(at)] = count;
                    waiting.extend(Point::SIDES.map(|side| at + side));
                }
            }
        }
        let edges = Point::SIDES.map(|side| area.edge(side).points().map(|at| labels[area.index_of(at)]).collect());
        Self { area, labels, edges }
    }

    /// In the level's own coordinates.
    pub fn label_at(&self, at: Point) -> Label {
        if self.area.contains(at) { self.labels[self.area.index_of(at)] } else { 0 }
    }

    /// The regions of a neighbour on one side that a region of this level opens onto.
    pub fn joins<'a>(&'a self, label: Label, side: usize, neighbour: &'a Self) -> impl Iterator<Item = Label> {
        let pairs = self.edges[side].iter().zip(&neighbour.edges[(side + 2) % 4]);
        pairs.filter(move |(ours, theirs)| **ours == label && **theirs != 0).map(|(_, theirs)| *theirs)
    }

    pub fn opens(&self, label: Label) -> bool {
        self.edges.iter().any(|edge| edge.contains(&label))
    }
}

/// A goal in a world with a known size of cell.
pub struct Aim {
    pub site: Site,
    /// Getting to any of them will do.
    pub labels: SmallVec<Label, 2>,
    /// Whether it might also be reached from the next cell, without entering its own.
    pub is_at_the_border: bool,
}

/// A level in a cell of some size.
type Showing = (Id<Level>, Size);

/// The regions of every level, each worked out when it is first asked for.
pub struct Atlas<'a> {
    pub content: &'a Content,
    known: RefCell<FxHashMap<Showing, Rc<Regions>>>,
}

impl<'a> Atlas<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self { content, known: RefCell::default() }
    }

    pub fn regions(&self, level: Id<Level>, size: Size) -> Rc<Regions> {
        let work_out = || match self.content.get(level) {
            Some(level) => Regions::new(self.content, &level, size),
            None => Regions { area: Area::of(Size::new(0, 0)), labels: Vec::new(), edges: Default::default() },
        };
        self.known.borrow_mut().entry((level, size)).or_insert_with(|| work_out().into()).clone()
    }

    pub fn aim(&self, goal: Goal, size: Size) -> Aim {
        let regions = self.regions(goal.site.level, size);
        let object = goal.object().and_then(|id| self.content.get(goal.site.level)?.data.object(id));
        let (tiles, is_at_the_border): (Vec<_>, _) = match (goal.stance, object) {
            (Stance::Anywhere, _) => (regions.area.points().collect(), false),
            (Stance::Laid, _) | (_, None) => (Vec::new(), false),
            // Across a corner it can only be reached if one of these is open too.
            (Stance::Beside(_), Some(object)) => {
                let (tile, sides) = (object.at.cell(), Point::SIDES.map(|side| object.at.cell() + side));
                let is_cut_off = sides.iter().any(|side| !regions.area.contains(*side));
                (sides.into_iter().chain([tile]).collect(), is_cut_off && regions.label_at(tile) == 0)
            }
            (Stance::Inside(_), Some(object)) => {
                let corners = object.outline().0.into_iter().map(|[x, y]| Position::nearest(x, y).cell());
                let around = Area::around(corners).map_or(regions.area, |area| area.grown(2));
                let is_covered = |tile: &Point| object.covers(Position::centre_of(*tile) - object.at);
                let tiles =
                    around.intersection(regions.area.grown(1)).into_iter().flat_map(Area::points).filter(is_covered);
                (tiles.clone().collect(), tiles.into_iter().any(|tile| !regions.area.contains(tile)))
            }
        };
        let mut labels: Vec<_> =
            tiles.into_iter().map(|tile| regions.label_at(tile)).filter(|label| *label != 0).collect();
        labels.sort_unstable();
        labels.dedup();
        Aim { site: goal.site, labels: labels.into_iter().collect(), is_at_the_border }
    }

    pub fn board(&self, world: &World, layout: &[Placement]) -> Board {
        let cell = |(at, site): (Point, Site)| (at, (site, self.regions(site.level, world.cell_size)));
        Board(world.sites(self.content, layout).into_iter().map(cell).collect())
    }

    /// The region that a tile of the world is in.
    pub fn patch_at(&self, world: &World, board: &Board, tile: Point) -> Patch {
        let cell = tile.block(world.cell_size);
        let label = |(_, regions): &(Site, Rc<Regions>)| {
            regions.label_at(tile - cell.times(world.cell_size) + regions.area.origin)
        };
        (cell, board.0.get(&cell).map_or(0, label))
    }
}

/// What each occupied cell of a world shows.
#[derive(Clone)]
pub struct Board(pub FxHashMap<Point, (Site, Rc<Regions>)>);

impl Board {
    /// All that can be walked to from a region.
    pub fn flood(&self, from: Patch) -> Vec<Patch> {
        let mut reached = Vec::from_iter((from.1 != 0).then_some(from));
        let (mut seen, mut index) = (FxHashSet::from_iter([from]), 0);
        while let Some((cell, label)) = reached.get(index).copied() {
            index += 1;
            for (side, next) in Point::SIDES.map(|side| cell + side).into_iter().enumerate() {
                if let Some(((_, here), (_, there))) = self.0.get(&cell).zip(self.0.get(&next)) {
                    let mut last = 0;
                    let others =
                        here.joins(label, side, there).filter(|other| std::mem::replace(&mut last, *other) != *other);
                    reached.extend(others.map(|other| (next, other)).filter(|patch| seen.insert(*patch)));
                }
            }
        }
        reached
    }

    pub fn shows(&self, wanted: Site) -> bool {
        self.0.values().any(|(site, _)| *site == wanted)
    }

    pub fn holds(&self, reached: &[Patch], aim: &Aim) -> bool {
        reached.iter().any(|(cell, label)| {
            aim.labels.contains(label) && self.0.get(cell).is_some_and(|(site, _)| *site == aim.site)
        })
    }

    /// Each reached region that opens onto a free cell, with the index of that side.
    pub fn frontier<'a>(&'a self, world: &'a World, reached: &'a [Patch]) -> impl Iterator<Item = (Patch, usize)> {
        let is_open = |((cell, label), side): &(Patch, usize)| {
            self.is_free(world, *cell + Point::SIDES[*side])
                && self.0.get(cell).is_some_and(|(_, regions)| regions.edges[*side].contains(label))
        };
        reached.iter().flat_map(|patch| (0..4).map(|side| (*patch, side))).filter(is_open)
    }

    pub fn is_free(&self, world: &World, cell: Point) -> bool {
        !self.0.contains_key(&cell) && world.has_room_at(cell)
    }
}
