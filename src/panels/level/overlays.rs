//! What is drawn over a level to help: the grid, solid and reachable ground, and the minimap.

use super::kit::Kit;
use super::stage::Ground;
use crate::base::{Area, Point, Size};
use crate::content::*;
use crate::edit::{Mask, shapes};
use crate::ui::canvas::{Camera, Canvas};
use crate::ui::{Job, MaskView, Workbench, theme};
use egui::{Color32, Painter, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use std::sync::Arc;

const MINIMAP_SIDE: f32 = 150.0;

#[derive(Default)]
pub struct Overlays {
    /// What the masks were last asked for.
    source: Content,
    job: Job<[Arc<Mask>; 2]>,
    /// The solid cells, then those that the player can reach.
    masks: [Arc<Mask>; 2],
    views: [MaskView; 2],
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
        if kit.shows_solid || kit.shows_reachable {
            self.refresh(bench, level);
        }
        let looks = [(kit.shows_solid, theme::DARK.error), (kit.shows_reachable, theme::DARK.good)];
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
        if kit.shows_grid && ground.tile_height() >= 10.0 {
            draw_grid(painter, ground, level.bounds);
        }
    }

    fn refresh(&mut self, bench: &Workbench, level: View<'_, Level>) {
        if let Some(masks) = self.job.finished() {
            self.masks = masks;
        }
        if !self.job.is_running() && !self.source.is_same_version(bench.history.content()) {
            self.source = bench.content();
            let (content, level) = (bench.content(), level.data.clone());
            self.job = bench.jobs.start(move || {
                let solid = shapes::solid_cells(&content, &level);
                let reachable = reachable(&level, &solid);
                [solid, reachable].map(Arc::new)
            });
        }
    }
}

fn draw_grid(painter: &Painter, ground: &Ground, bounds: Area) {
    let Some(cells) = ground.projection.cells_showing_in(ground.view.visible(), Size::square(1)).intersection(bounds)
    else {
        return;
    };
    let (first, end, stroke) = (cells.origin, cells.end(), (1.0, Color32::from_rgba_premultiplied(14, 14, 16, 34)));
    for x in first.x..=end.x {
        painter.line_segment([ground.screen(x, first.y), ground.screen(x, end.y)], stroke);
    }
    for y in first.y..=end.y {
        painter.line_segment([ground.screen(first.x, y), ground.screen(end.x, y)], stroke);
    }
}

/// The whole level in a corner, while part of it is out of view. Clicking it goes there.
pub fn minimap(ui: &Ui, bench: &mut Workbench, canvas: &Canvas, camera: &mut Camera, level: View<'_, Level>) {
    let bounds = crate::render::Projection::of(&level).bounds_of(level.bounds);
    let (whole, room) = (canvas.view.rect_of(bounds), canvas.view.rect);
    if room.expand(1.0).contains_rect(whole) || room.size().min_elem() < MINIMAP_SIDE * 2.0 {
        return;
    }
    let size = (whole.size() * MINIMAP_SIDE / whole.size().max_elem()).max(Vec2::splat(12.0));
    let rect = Rect::from_min_size(room.max - size - vec2(12.0, 12.0), size);
    let response = ui.interact(rect, canvas.response.id.with("minimap"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap of the level"));
    let (tokens, shrink) = (theme::tokens(ui), egui::emath::RectTransform::from_to(whole, rect));
    canvas.painter.rect(rect.expand(3.0), 3.0, tokens.panel, (1.0, tokens.border), StrokeKind::Outside);
    bench.pictures.level(&canvas.painter, level.id, rect, Color32::WHITE);
    let in_view = shrink.transform_rect(room).expand(1.0).intersect(rect);
    canvas.painter.rect_stroke(in_view, 0.0, (1.5, theme::OVER_ART), StrokeKind::Inside);
    if let Some(at) = response.interact_pointer_pos() {
        camera.look_at(canvas.view.to_canvas(shrink.inverse().transform_pos_clamped(at)), canvas.view.zoom);
    }
}
