//! The world around the player: levels, objects, and the marks over them.

use super::keys;
use super::lens::{Lens, Turning};
use super::session::Session;
use crate::base::{Point, Position};
use crate::content::*;
use crate::render::{Bounds, LevelArt};
use crate::sim::{Mark, Mode, Placed, Scene};
use crate::ui::canvas::name_region;
use crate::ui::{LevelView, ObjectLook, Quads, Workbench, theme, widgets};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct WorldView {
    pub turning: Turning,
    levels: FxHashMap<Point, LevelView>,
}

fn player_look(scene: &Scene<'_>, lens: &Lens) -> ObjectLook {
    let (game, state) = (scene.content.game(), scene.state);
    let way = lens.screen(state.position + Position::corner_of(state.facing)) - lens.screen(state.position);
    let walking = match (way.x.abs() * 2.0 > way.y.abs() || game.camera.viewpoint == Viewpoint::Side, way.y < 0.0) {
        (true, _) => game.player.walking_right,
        (false, true) => game.player.walking_up,
        (false, false) => game.player.walking_down,
    };
    let walking = walking.filter(|_| state.walking);
    ObjectLook {
        sprite: walking.or(game.player.sprite),
        mirrored: walking.is_some() && way.x < 0.0,
        ..ObjectLook::of(scene.content, &Role::Start)
    }
}

impl WorldView {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
        let (content, (rect, response)) = (bench.content(), ui.allocate_exact_size(ui.available_size(), Sense::CLICK));
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Game"));
        let (scene, painter) = (Scene::new(&content, session.state()), ui.painter_at(rect));
        painter.rect_filled(rect, 0.0, theme::DARK.well);
        self.turning.turns += i32::from(keys::does(ui, bench, PlayerAction::TurnRight))
            - i32::from(keys::does(ui, bench, PlayerAction::TurnLeft));
        self.turning.ease(ui, &content.game().camera);
        let lens = Lens::new(ui, &scene, rect, self.turning.angle());
        let near = lens.flat.rect.expand(200.0);
        let tiles = lens.projection.cells_showing_in(
            Bounds { min: lens.flat.to_canvas(near.min), max: lens.flat.to_canvas(near.max) },
            lens.projection.tile_size,
        );
        let cells: Vec<_> =
            scene.sites.keys().copied().filter(|cell| tiles.blocks(scene.cell_size).contains(*cell)).collect();
        self.levels.retain(|cell, _| cells.contains(cell));

        lens.on_the_ground(&painter, || self.draw_levels(bench, &painter, &scene, &lens, &cells, false));
        let present = cells
            .iter()
            .flat_map(|cell| scene.objects_in(*cell))
            .filter(|placed| tiles.contains(placed.at.cell()) && scene.is_present(placed));
        let drawn = draw_objects(bench, &painter, &scene, &lens, present.collect());
        self.draw_levels(bench, &painter, &scene, &lens, &cells, true);
        draw_visuals(bench, &painter, session, &scene, &lens, &drawn);
        draw_marks(ui, &painter, &scene, &drawn);
        if scene.state.mode != Mode::Exploring {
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
            None => Input::GoTo(lens.tile_at(at)),
        });
        let pressed =
            (keys::does(ui, bench, PlayerAction::Interact) && scene.target().is_some()).then_some(Input::Interact);
        let pressed = pressed.or(keys::does(ui, bench, PlayerAction::Attack).then_some(Input::Attack));
        if let Some(input) =
            clicked.or(pressed).or(keys::does(ui, bench, PlayerAction::Inventory).then_some(Input::OpenBag))
        {
            session.act(input);
            // The key that began a talk must not dismiss its first line too.
            bench.has_keys = false;
        }
    }

    /// Draws the layers under the objects, or those over them. On turned ground, nothing can lie over them.
    fn draw_levels(
        &mut self,
        bench: &mut Workbench,
        painter: &Painter,
        scene: &Scene<'_>,
        lens: &Lens,
        cells: &[Point],
        is_overhead: bool,
    ) {
        for (cell, level) in
            cells.iter().filter_map(|cell| Some((*cell, scene.content.get::<Level>(scene.sites.get(cell)?.level)?)))
        {
            let (shift, count) = (scene.shift(cell, &level), level.layers.len());
            let scale = f64::from(lens.projection.tile_size.width) / f64::from(level.tile_size.width);
            let own = lens.flat.nested(lens.projection.to_pixels([shift.x.into(), shift.y.into()]), scale);
            let split = level
                .layers
                .iter()
                .rposition(|layer| layer.objects().is_some())
                .filter(|_| !lens.is_turned())
                .unwrap_or(count);
            let art = Arc::new(LevelArt::new(&mut bench.pictures.art, scene.content, &level));
            if !is_overhead && level.orientation == Orientation::Orthogonal && level.grids().all(|grid| grid.is_empty())
            {
                Quads::new(painter)
                    .add_plain(own.rect_of(art.projection.bounds_of(level.bounds)).shrink(1.0), theme::DARK.raised);
            }
            self.levels.entry(cell).or_default().draw(
                bench,
                painter,
                &own,
                &art,
                if is_overhead { split..count } else { 0..split },
            );
        }
    }
}

/// Draws the objects and the player, back to front. Returns where each object is on screen.
fn draw_objects<'a>(
    bench: &mut Workbench,
    painter: &Painter,
    scene: &Scene<'a>,
    lens: &Lens,
    objects: Vec<Placed<'a>>,
) -> Vec<(Placed<'a>, Rect)> {
    let content = scene.content;
    let look_of = |placed: &Placed<'_>| match (&placed.object.role, ObjectLook::of(content, &placed.object.role)) {
        (Role::Wild(wild), look) if !scene.is_usable(placed) => {
            ObjectLook { sprite: wild.get(content).and_then(|harvest| harvest.spent_sprite), ..look }
        }
        (_, look) => look,
    };
    let looks = objects.into_iter().map(|placed| (placed.at, look_of(&placed), Some(placed)));
    // The designer's own objects without a sprite are triggers and paths, which a player does not see.
    let seen = looks.filter(|(_, look, placed)| {
        look.sprite.is_some()
            || placed
                .is_some_and(|placed| !matches!(placed.object.role, Role::Custom { .. }) || scene.is_usable(&placed))
    });
    let mut all: Vec<_> = seen.chain([(scene.state.position, player_look(scene, lens), None)]).collect();
    all.sort_by(|a, b| lens.screen(a.0).y.total_cmp(&lens.screen(b.0).y));
    let mut quads = Quads::new(painter);
    let draw = |(at, look, placed): (Position, ObjectLook, Option<Placed<'a>>)| {
        placed.zip(Some(look.draw(&mut bench.pictures, &mut quads, content, &lens.upright(at), lens.projection, at)))
    };
    all.into_iter().filter_map(draw).collect()
}

/// The visuals of live steps at their targets, and the animations of cues at the player.
fn draw_visuals(
    bench: &mut Workbench,
    painter: &Painter,
    session: &Session,
    scene: &Scene<'_>,
    lens: &Lens,
    drawn: &[(Placed<'_>, Rect)],
) {
    let (content, mut visuals) = (scene.content, Vec::new());
    for (id, step, visual) in
        scene.state.all_live_steps(content).into_iter().filter_map(|(id, step)| Some((id, step, step.visual?)))
    {
        let is_target = |placed: &&Placed<'_>| match (&step.task, &placed.object.role) {
            (Task::Interact { character, .. }, Role::Character(own)) => character == own,
            (_, Role::Pickup(pickup)) => pickup.counts_for == Some(id) && scene.is_usable(placed),
            _ => false,
        };
        visuals.extend(drawn.iter().map(|(placed, _)| placed).filter(is_target).map(|placed| (placed.at, visual)));
        if let Task::Use { object } | Task::Reach(Place::Object(object)) = step.task {
            visuals.extend(scene.copies_of(object).map(|placed| (placed.at, visual)));
        }
    }
    let cues = session
        .news
        .iter()
        .filter_map(|(_, event)| if let Event::Cue(cue) = event { content.get(*cue)?.animation } else { None });
    let mut quads = Quads::new(painter);
    for (at, sprite) in visuals.into_iter().chain(cues.map(|animation| (scene.state.position, animation))) {
        ObjectLook { sprite: Some(sprite), ..ObjectLook::of(content, &Role::Start) }.draw(
            &mut bench.pictures,
            &mut quads,
            content,
            &lens.upright(at),
            lens.projection,
            at,
        );
    }
}

fn draw_marks(ui: &Ui, painter: &Painter, scene: &Scene<'_>, drawn: &[(Placed<'_>, Rect)]) {
    let (content, state) = (scene.content, scene.state);
    let targets = [scene.target(), scene.prey_in_reach()]
        .map(|target| Some(target.filter(|_| state.mode == Mode::Exploring)?.key));
    for (placed, rect) in
        drawn.iter().filter(|(placed, rect)| painter.clip_rect().contains(rect.center()) && scene.is_usable(placed))
    {
        let (name, mut top) = (placed.object.label(content), rect.center_top());
        name_region(ui, placed.key, *rect, || format!("{name} in the game"));
        let is_talking = state.talk().is_some_and(|talk| placed.object.role == Role::Character(talk.talker));
        if let Some(mark) = scene.mark_over(placed).filter(|_| !is_talking) {
            let place = Rect::from_center_size(top - vec2(0.0, 14.0), Vec2::splat(24.0));
            let mark = draw_mark(painter, place, mark);
            name_region(ui, (placed.key, mark), place, || format!("{mark} over {name}"));
            top = place.center_top();
        }
        if targets.contains(&Some(placed.key)) {
            let (role, verb) = (&placed.object.role, placed.object.role.verb());
            let action = if role.is_prey() { PlayerAction::Attack } else { PlayerAction::Interact };
            widgets::paint_tag(
                painter,
                top - vec2(0.0, 3.0),
                &format!("{}   {verb} {name}", keys::name(content, action)),
                theme::OVER_ART,
            );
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
