//! What is drawn over a level to help: the grid, solid and reachable ground, and the openings in its edges.

use super::kit::Kit;
use super::stage::Ground;
use crate::base::{Area, Point, Size};
use crate::content::*;
use crate::edit::{Mask, shapes};
use crate::ui::{Job, MaskView, Workbench, theme};
use egui::{Color32, Painter};
use std::sync::Arc;

#[derive(Default)]
pub struct Overlays {
    /// What the masks were last asked for.
    source: (Content, bool),
    job: Job<[Arc<Mask>; 3]>,
    /// The solid cells, those that the player can reach, and those within a safe round trip.
    masks: [Arc<Mask>; 3],
    views: [MaskView; 3],
}

/// The open ground that can be reached from the player's start or, in a level without one, from its edges.
fn reachable(level: &Level, solid: &Mask) -> Mask {
    let mut seeds: Vec<_> =
        level.objects().filter(|(_, object)| object.role == Role::Start).map(|(_, start)| start.at.cell()).collect();
    if seeds.is_empty() {
        let (first, last) = (level.bounds.origin, level.bounds.last());
        let corners = [first, Point::new(last.x, first.y), last, Point::new(first.x, last.y), first];
        seeds.extend(corners.windows(2).flat_map(|ends| shapes::line(ends[0], ends[1])));
    }
    shapes::flood(level.bounds, seeds, |number| solid.rows(number).map(|row| !row))
}

impl Overlays {
    pub fn draw(&mut self, bench: &Workbench, kit: &Kit, painter: &Painter, ground: &Ground, level: View<'_, Level>) {
        if kit.shows_solid || kit.shows_reachable || kit.shows_safe_reach {
            self.refresh(bench, level, kit.shows_safe_reach);
        }
        let looks = [
            (kit.shows_solid, theme::DARK.error),
            (kit.shows_reachable, theme::DARK.good),
            (kit.shows_safe_reach, theme::DARK.violet),
        ];
        for (index, (_, colour)) in looks.into_iter().enumerate().filter(|(_, (is_shown, _))| *is_shown) {
            self.views[index].draw(
                painter,
                &ground.view,
                ground.projection,
                level.bounds,
                &self.masks[index],
                colour.gamma_multiply(0.45),
            );
        }
        if kit.shows_openings && bench.history.content().times_shown(level.id) > 0 {
            crate::ui::board::openings(painter, bench.history.content(), &level, |x, y| ground.screen(x, y));
        }
        if kit.shows_grid && ground.tile_height() >= 10.0 {
            draw_grid(painter, ground, level.bounds);
        }
    }

    fn refresh(&mut self, bench: &Workbench, level: View<'_, Level>, wants_safe: bool) {
        if let Some(masks) = self.job.finished() {
            self.masks = masks;
        }
        let is_current = self.source.0.is_same_version(bench.history.content()) && self.source.1 == wants_safe;
        if !self.job.is_running() && !is_current {
            self.source = (bench.content(), wants_safe);
            let (content, id, level) = (bench.content(), level.id, level.data.clone());
            self.job = bench.jobs.start(move || {
                let solid = shapes::solid_cells(&content, &level);
                let reachable = reachable(&level, &solid);
                let safe = if wants_safe { crate::balance::SafeReach::cells_of(&content, id) } else { Mask::default() };
                [solid, reachable, safe].map(Arc::new)
            });
        }
    }
}

fn draw_grid(painter: &Painter, ground: &Ground, bounds: Area) {
    let Some(cells) = ground.projection.cells_showing_in(ground.view.visible(), Size::square(1)).intersection(bounds)
    else {
        return;
    };
    // Close lines would darken the art.
    let colour =
        Color32::from_rgba_premultiplied(14, 14, 16, 58).gamma_multiply((ground.tile_height() / 32.0).min(1.0));
    let (first, end, stroke) = (cells.origin, cells.end(), (1.0, colour));
    for x in first.x..=end.x {
        painter.line_segment([ground.screen(x, first.y), ground.screen(x, end.y)], stroke);
    }
    for y in first.y..=end.y {
        painter.line_segment([ground.screen(first.x, y), ground.screen(end.x, y)], stroke);
    }
}
