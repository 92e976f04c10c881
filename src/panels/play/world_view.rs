//! The world around the player: levels, objects, and the marks over characters.

use super::session::Session;
use crate::base::{Area, Id, Point, Position};
use crate::content::*;
use crate::render::{Bounds, LevelArt, Projection};
use crate::sim::{Mark, Mode, Placed, Scene, State};
use crate::ui::canvas::{Viewport, name_region};
use crate::ui::{LevelView, ObjectLook, Quads, Workbench, theme, widgets};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// About this many tiles are in view, whatever the shape of the tab.
const TILES_IN_VIEW: f64 = 16.0 * 13.0;

#[derive(Default)]
pub struct WorldView {
    levels: FxHashMap<Point, LevelView>,
}

/// The projection of the level that the player is in, which the whole world is drawn with.
fn projection(scene: &Scene<'_>) -> Projection {
    let level = scene.site_of(scene.state.position.cell()).and_then(|site| scene.content.get(site.level));
    level.map_or_else(|| Projection::of(&Level::default()), |level| Projection::of(&level))
}

/// Turns a direction on the screen into one in the world.
pub fn steered(content: &Content, state: &State, keys: Point) -> Point {
    let is_turned =
        keys != Point::ZERO && projection(&Scene::new(content, state)).orientation == Orientation::Isometric;
    if is_turned { Point::new(keys.x + keys.y, keys.y - keys.x) } else { keys }
}

/// Follows the player, without showing more than it must of what lies outside the world.
fn camera(ui: &Ui, scene: &Scene<'_>, projection: Projection, rect: Rect) -> Viewport {
    let (room, scale) = ([f64::from(rect.width()), f64::from(rect.height())], f64::from(ui.pixels_per_point()));
    let tile = [f64::from(projection.tile_size.width), f64::from(projection.tile_size.height)];
    let zoom = (room[0] * room[1] / (tile[0] * tile[1] * TILES_IN_VIEW)).sqrt().max(0.01);
    let zoom = if zoom * scale >= 1.0 { (zoom * scale).round() / scale } else { zoom };
    let mut centre = projection.to_pixels([scene.state.position.x.into(), scene.state.position.y.into()]);
    let cells = scene.sites.keys().map(|cell| Area::new(cell.times(scene.cell_size), scene.cell_size));
    if let Some(world) = cells.reduce(Area::union).map(|tiles| projection.bounds_of(tiles)) {
        for axis in 0..2 {
            let half = (room[axis] / zoom).min(world.size()[axis]) / 2.0;
            centre[axis] = centre[axis].max(world.min[axis] + half).min(world.max[axis] - half);
        }
    }
    Viewport::new(rect, centre, zoom, ui.pixels_per_point())
}

fn player_look(content: &Content, state: &State, projection: Projection) -> ObjectLook {
    let (player, facing) = (&content.game().player, state.facing);
    let [across, down] = projection.to_pixels([facing.x.into(), facing.y.into()]);
    let walking = match (across != 0.0, down < 0.0) {
        (true, _) => player.walking_right,
        (false, true) => player.walking_up,
        (false, false) => player.walking_down,
    };
    let walking = walking.filter(|_| state.walking);
    ObjectLook {
        sprite: walking.or(player.sprite),
        mirrored: walking.is_some() && across < 0.0,
        ..ObjectLook::of(content, &Role::Start)
    }
}

impl WorldView {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
        let (content, (rect, response)) = (bench.content(), ui.allocate_exact_size(ui.available_size(), Sense::CLICK));
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Game"));
        let (scene, painter) = (Scene::new(&content, &session.state), ui.painter_at(rect));
        painter.rect_filled(rect, 0.0, theme::DARK.well);
        let projection = projection(&scene);
        let view = camera(ui, &scene, projection, rect);
        let near = Bounds { min: view.to_canvas(rect.expand(200.0).min), max: view.to_canvas(rect.expand(200.0).max) };
        let tiles = projection.cells_showing_in(near, projection.tile_size);
        let cells: Vec<_> =
            scene.sites.keys().copied().filter(|cell| tiles.blocks(scene.cell_size).contains(*cell)).collect();
        self.levels.retain(|cell, _| cells.contains(cell));

        self.draw_levels(bench, &painter, &scene, &view, &cells, false);
        let present = cells
            .iter()
            .flat_map(|cell| scene.objects_in(*cell))
            .filter(|placed| tiles.contains(placed.at.cell()) && scene.is_present(placed));
        let drawn = draw_objects(bench, &painter, &scene, &view, present.collect());
        self.draw_levels(bench, &painter, &scene, &view, &cells, true);
        draw_marks(ui, &painter, &scene, &drawn);
        if session.state.mode != Mode::Exploring {
            return;
        }

        let usable = |at: Pos2| {
            drawn.iter().rfind(|(placed, rect)| rect.contains(at) && scene.is_usable(placed)).map(|(placed, _)| placed)
        };
        if response.hover_pos().and_then(usable).is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| match usable(at) {
            Some(Placed { object: Object { role: Role::Character(character), .. }, .. }) => Input::TalkTo(*character),
            Some(placed) => Input::Use(placed.key.object),
            None => Input::GoTo(projection.cell_at(view.to_canvas(at))),
        });
        let pressed = (super::interacts(ui, bench) && scene.target().is_some()).then_some(Input::Interact);
        if let Some(input) = clicked.or(pressed) {
            session.act(input);
            // The key that began a talk must not dismiss its first line too.
            bench.has_keys = false;
        }
    }

    /// Draws the layers under the objects, or those over them.
    fn draw_levels(
        &mut self,
        bench: &mut Workbench,
        painter: &Painter,
        scene: &Scene<'_>,
        view: &Viewport,
        cells: &[Point],
        is_overhead: bool,
    ) {
        let projection = projection(scene);
        for (cell, level) in
            cells.iter().filter_map(|cell| Some((*cell, scene.content.get::<Level>(scene.sites.get(cell)?.level)?)))
        {
            let shift = scene.shift(cell, &level);
            let scale = f64::from(projection.tile_size.width) / f64::from(level.tile_size.width);
            let own = view.nested(projection.to_pixels([shift.x.into(), shift.y.into()]), scale);
            let split = level.layers.iter().rposition(|layer| layer.objects().is_some()).unwrap_or(level.layers.len());
            let art = Arc::new(LevelArt::new(&mut bench.pictures.art, scene.content, &level));
            if !is_overhead && level.grids().all(|grid| grid.is_empty()) && level.orientation == Orientation::Orthogonal
            {
                painter.rect_filled(
                    own.rect_of(art.projection.bounds_of(level.bounds)).shrink(1.0),
                    0.0,
                    theme::DARK.raised,
                );
            }
            self.levels.entry(cell).or_default().draw(
                bench,
                painter,
                &own,
                &art,
                if is_overhead { split..level.layers.len() } else { 0..split },
            );
        }
    }
}

/// Draws the objects and the player, back to front. Returns where each object is on screen.
fn draw_objects<'a>(
    bench: &mut Workbench,
    painter: &Painter,
    scene: &Scene<'a>,
    view: &Viewport,
    objects: Vec<Placed<'a>>,
) -> Vec<(Placed<'a>, Rect)> {
    let (content, projection) = (scene.content, projection(scene));
    let looks =
        objects.into_iter().map(|placed| (placed.at, ObjectLook::of(content, &placed.object.role), Some(placed)));
    // The designer's own objects without a sprite are triggers and paths, which a player does not see.
    let seen = looks
        .filter(|(_, look, placed)| look.sprite.is_some() || placed.is_some_and(|placed| scene.is_usable(&placed)));
    let mut all: Vec<_> =
        seen.chain([(scene.state.position, player_look(content, scene.state, projection), None)]).collect();
    let depth = |at: Position| projection.to_pixels([at.x.into(), at.y.into()])[1];
    all.sort_by(|a, b| depth(a.0).total_cmp(&depth(b.0)));
    let mut quads = Quads::new(painter);
    let draw = |(at, look, placed): (Position, ObjectLook, Option<Placed<'a>>)| {
        placed.zip(Some(look.draw(&mut bench.pictures, &mut quads, content, view, projection, at)))
    };
    all.into_iter().filter_map(draw).collect()
}

fn draw_marks(ui: &Ui, painter: &Painter, scene: &Scene<'_>, drawn: &[(Placed<'_>, Rect)]) {
    let (content, state) = (scene.content, scene.state);
    let target = scene.target().filter(|_| state.mode == Mode::Exploring).map(|placed| placed.key);
    let mark_of = |character: Id<Character>| {
        state.plan(content, character)?.mark().filter(|_| state.talk().is_none_or(|talk| talk.talker != character))
    };
    for (placed, rect) in
        drawn.iter().filter(|(placed, rect)| painter.clip_rect().intersects(*rect) && scene.is_usable(placed))
    {
        let (name, mut top) = (placed.object.label(content), rect.center_top());
        name_region(ui, placed.key, *rect, || format!("{name} in the game"));
        let verb = match placed.object.role {
            Role::Character(character) => {
                if let Some(mark) = mark_of(character) {
                    let place = Rect::from_center_size(top - vec2(0.0, 14.0), Vec2::splat(24.0));
                    let mark = draw_mark(painter, place, mark);
                    name_region(ui, (placed.key, mark), place, || format!("{mark} over {name}"));
                    top = place.center_top();
                }
                "Talk to"
            }
            Role::Pickup(_) => "Pick up",
            _ => "Use",
        };
        if target == Some(placed.key) {
            widgets::paint_tag(painter, top - vec2(0.0, 3.0), &format!("E  {verb} {name}"), theme::OVER_ART);
        } else if let Some(step) = placed.object.pickup().and_then(|pickup| pickup.counts_for) {
            widgets::paint_tag(painter, top, &content.name_of(step.quest), theme::DARK.warning);
        }
    }
}

/// Each mark has its own shape and sign as well as its colour. Returns its name.
fn draw_mark(painter: &Painter, rect: Rect, mark: Mark) -> &'static str {
    let (name, colour, corners, sign) = match mark {
        Mark::GivesQuest => ("Red mark", Color32::from_rgb(255, 88, 88), 4, "!"),
        Mark::AdvancesQuest => ("Yellow mark", theme::DARK.warning, 24, "?"),
        Mark::HandsIn => ("Green mark", theme::DARK.good, 6, crate::ui::icons::CHECK),
    };
    let radius = rect.width() * if corners == 4 { 0.58 } else { 0.48 };
    let corner = |index: u8| {
        rect.center() + Vec2::angled(f32::from(index) / f32::from(corners) * std::f32::consts::TAU) * radius
    };
    painter.add(egui::Shape::convex_polygon((0..corners).map(corner).collect(), colour, (2.0, theme::DARK.well)));
    for nudge in [-0.4, 0.4] {
        painter.text(
            rect.center() + vec2(nudge, 0.0),
            Align2::CENTER_CENTER,
            sign,
            FontId::proportional(16.0),
            theme::DARK.on_colour,
        );
    }
    name
}
