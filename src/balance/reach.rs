//! How far from home a new player can go and still get back.

use crate::base::{Area, Fixed, Id, Point};
use crate::content::*;
use crate::edit::Mask;
use crate::sim::{Scene, State};

/// The search stops here, in tiles, so that it stays quick in a huge level.
const FURTHEST: Fixed = Fixed::whole(400);

/// A walk out and back on a new game's stats, eating nothing, on which no stat runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SafeReach {
    /// One way, in tiles.
    pub distance: Fixed,
    /// The stat that would run out first.
    pub limit: Id<Stat>,
}

impl SafeReach {
    /// `None` if no stat ever runs out.
    pub fn of(content: &Content) -> Option<Self> {
        let (range, limit) = State::new(content).walking_range(content)?;
        Some(Self { distance: Fixed::from_thousandths(range.thousandths() / 2), limit })
    }

    pub fn words(reach: Option<Self>, content: &Content) -> String {
        reach.map_or("No stat runs out on a walk, however long.".into(), |Self { distance, limit }| {
            format!(
                "A safe round trip reaches {} from the start. Beyond that, {} runs out.",
                counted(distance.floor() as usize, "tile"),
                content.name_of(limit)
            )
        })
    }

    /// The cells of a level that are within reach of the game's start, or of the level's own if a new game does
    /// not show it.
    pub fn cells_of(content: &Content, id: Id<Level>) -> Mask {
        let is_shown = Scene::new(content, &State::new(content)).sites.values().any(|site| site.level == id);
        let content = &if is_shown { content.clone() } else { super::land::alone_in(content, Some(id)) };
        let (state, mut mask) = (State::new(content), Mask::default());
        let (scene, reach) =
            (Scene::new(content, &state), Self::of(content).map_or(FURTHEST, |own| own.distance.min(FURTHEST)));
        let Some(level) = content.get(id) else { return mask };
        let paths = scene.paths_from(state.position.cell(), |_, distance| distance > reach);
        let is_in_level = |tile: Point| scene.site_of(tile).is_some_and(|site| site.level == id);
        for (tile, _) in paths.tiles().filter(|(tile, distance)| *distance <= reach && is_in_level(*tile)) {
            let cell = tile - scene.shift(tile.block(scene.cell_size), &level);
            mask.add_area(Area::spanning(cell, cell));
        }
        mask
    }
}
