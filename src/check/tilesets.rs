//! Animations that cannot play, and tiles that their sheet has lost.

use super::{Survey, problem::Problems};
use crate::content::*;

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    for tileset in survey.content.all::<Tileset>() {
        let uses = std::cell::LazyCell::new(|| survey.tile_uses(tileset.id));
        for (number, tile) in tileset.tiles.iter() {
            let at = Location::tile(TileRef { tileset: tileset.id, number: *number });
            let name = || tile.source.label();
            match &tile.animation {
                Some(animation) if animation.frames.is_empty() => {
                    problems
                        .error(at, format!("{} is animated but has no frames. Add one, or stop animating it.", name()));
                }
                Some(animation) if animation.frames.iter().any(|frame| !tileset.tiles.contains_key(&frame.tile)) => {
                    problems.error(at, format!("{} has a frame whose tile has been removed.", name()));
                }
                _ => {}
            }
            if tileset.sheet.is_some()
                && tile.source.cell().is_none()
                && let Some(count) = uses.get(number)
            {
                let message = format!(
                    "A tile is gone from the sheet, and keeps its old picture in {}. Replace it everywhere.",
                    counted(*count, "place")
                );
                problems.warn(at, message);
            }
        }
    }
}
