//! The level editor: a canvas to paint and place things on, with its layers and palette in the inspector.

mod arranging;
mod kit;
mod layer_list;
mod object_form;
mod object_view;
mod overlays;
mod painting;
mod placing;
mod selecting;
mod settings;
mod shelf;
mod stage;
mod toolbar;

pub use kit::Kit;

use crate::base::{Id, RawId};
use crate::content::*;
use crate::edit::{Mask, objects};
use crate::render::{LevelArt, Projection};
use crate::ui::canvas::{Camera, Canvas, Zooming, minimap, name_region};
use crate::ui::{LevelView, MaskView, ObjectLook, Quads, Workbench, theme, widgets};
use egui::{StrokeKind, Ui};
use kit::{Clipboard, Tool};
use stage::{Ground, Stage};
use std::sync::Arc;

#[derive(Default)]
pub struct LevelPanel {
    view: LevelView,
    layer: Option<Id<Layer>>,
    painting: painting::Painting,
    selecting: selecting::Selecting,
    selection_view: MaskView,
    placing: placing::Placing,
    arranging: arranging::Arranging,
    overlays: overlays::Overlays,
    layer_list: layer_list::LayerList,
    settings: settings::Settings,
    /// The object that the rest of the window last knew to be selected.
    announced: Option<RawId>,
    has_been_shown: bool,
}

/// What would be there after a click.
#[derive(Default)]
struct Ghost {
    level: Option<Level>,
    object: Option<Object>,
}

impl LevelPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit, camera: &mut Camera, id: Id<Level>) {
        let content = bench.content();
        let Some(level) = content.get(id) else { return };
        let is_blank = level.grids().all(|grid| grid.is_empty()) && level.objects().next().is_none();
        if !std::mem::replace(&mut self.has_been_shown, true)
            && is_blank
            && kit.tool == Tool::Pointer
            && bench.aim.is_none()
        {
            kit.take_tool(Tool::Brush);
        }
        let transform = toolbar::show(ui, bench, kit, camera);
        let art = Arc::new(LevelArt::new(&mut bench.pictures.art, &content, &level));
        let tile = f64::from(level.tile_size.width);
        let zooming = Zooming { fit_limit: (96.0 / tile).max(1.0), limit: (512.0 / tile).max(4.0), is_pixel_art: true };
        let bounds = art.projection.bounds_of(level.bounds);
        let canvas = Canvas::new(ui, bench, "Level canvas", camera, bounds, zooming);
        name_region(ui, "area", canvas.view.rect_of(bounds), || "Level area".into());
        self.follow_selection(bench, kit, camera, &canvas, level);

        let dropped =
            canvas.response.dnd_release_payload::<Handle>().and_then(|handle| objects::role_for(&content, *handle));
        let pasted =
            ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Paste(_)))) && bench.has_keys;
        let pasted = pasted.then(|| kit.clipboard.clone()).flatten();
        if dropped.is_some() || matches!(pasted, Some(Clipboard::Objects(_))) {
            kit.take_tool(Tool::Pointer);
        }
        let layer = self.working_layer(&level, kit.tool);
        let look = layer.and_then(|layer| level.layer(layer)).map(|layer| level.look_of(layer)).unwrap_or_default();
        let ground = Ground { view: LevelView::of_layer(&art, &canvas.view, look), projection: art.projection };
        let mut stage =
            Stage { ui, bench, kit, canvas: &canvas, content: &content, level, layer, ground, marks: Vec::new() };
        if let Some((role, at)) = dropped.zip(ui.input(|input| input.pointer.latest_pos())) {
            self.arranging.select(placing::drop_at(&mut stage, role, at));
        }
        match pasted {
            Some(Clipboard::Objects(copies)) => self.arranging.paste(&mut stage, copies, canvas.pointer),
            Some(Clipboard::Tiles(stamp)) => {
                self.selecting.set(Mask::default());
                (stage.kit.tool, stage.kit.is_random) = (Tool::Brush, false);
                stage.kit.take_stamp(stamp);
            }
            None => {}
        }
        transform.into_iter().for_each(|transform| self.selecting.transform(&mut stage, transform));
        let ghost = self.use_tool(&mut stage);
        self.draw(stage, ghost, art);
        self.announce_selection(bench, id);
        if kit.shows_minimap {
            minimap(ui, &canvas, camera, bounds, |small| {
                bench.pictures.level(&canvas.painter, id, *small.to(), egui::Color32::WHITE)
            });
        }
    }

    /// The current layer if the tool can work on it, or else the likeliest one that it can.
    fn working_layer(&mut self, level: &Level, tool: Tool) -> Option<Id<Layer>> {
        let current = self.layer.and_then(|layer| level.layer(layer));
        if tool.is_for_objects() {
            let mut open = level.layers.iter().rev().filter(|layer| layer.objects().is_some());
            let fallback = open.clone().find(|layer| !level.is_locked(layer)).or(open.next());
            return current.filter(|layer| layer.objects().is_some()).or(fallback).map(|layer| layer.id.0);
        }
        let first = || level.layers.iter().find(|layer| layer.grid().is_some());
        self.layer = current.filter(|layer| layer.objects().is_none()).or_else(first).map(|layer| layer.id.0);
        self.layer.filter(|layer| level.layer(*layer).is_some_and(|layer| layer.grid().is_some()))
    }

    fn use_tool(&mut self, stage: &mut Stage<'_>) -> Ghost {
        let canvas = stage.canvas;
        if let Some(mut pick) = stage.bench.object_pick {
            stage.bench.hint = "Click the object that the field should name. Escape stops.".into();
            pick.answer = pick.answer.or(canvas.pressed.and_then(|at| self.arranging.object_at(stage, at)));
            stage.bench.object_pick = (!canvas.is_cancelled && !self.arranging.selected.is_empty()).then_some(pick);
            return Ghost::default();
        }
        if self.aim(stage) {
            return Ghost::default();
        }
        if stage.kit.tool != Tool::Place {
            self.placing.stop();
        }
        match stage.kit.tool {
            Tool::Place if canvas.is_cancelled && stage.bench.has_keys || canvas.response.secondary_clicked() => {
                stage.kit.tool = if self.placing.is_drawing() { Tool::Place } else { Tool::Pointer };
                self.placing.stop();
            }
            Tool::Place => {
                let (placed, object) = self.placing.update(stage);
                placed.into_iter().for_each(|placed| self.arranging.select([placed]));
                return Ghost { level: None, object };
            }
            Tool::Pointer => self.arranging.update(stage),
            _ => {
                self.arranging.selected.clear();
                let moved = self.selecting.update(stage);
                return Ghost { level: self.painting.update(stage, &self.selecting.cells).or(moved), object: None };
            }
        }
        Ghost::default()
    }

    /// Takes a click for a step's target, a door's end, or a place to play from. Returns whether one is awaited.
    fn aim(&mut self, stage: &mut Stage<'_>) -> bool {
        let (canvas, level) = (stage.canvas, stage.level);
        if stage.kit.tool == Tool::PlayHere {
            let cell = canvas.pressed.map(|at| stage.ground.cell_at(at)).filter(|cell| level.bounds.contains(*cell));
            stage
                .bench
                .requests
                .extend(cell.map(|cell| crate::ui::Request::PlayFrom(crate::sim::Outset::Spot(level.id, cell))));
            cell.inspect(|_| stage.kit.take_tool(Tool::Pointer));
            return true;
        }
        let Some(aim) = stage.bench.aim.filter(|_| stage.kit.tool == Tool::Pointer) else {
            stage.bench.aim = None;
            return false;
        };
        let takes_many = aim.takes_many(stage.content);
        let advice = if takes_many {
            "Click pickups to count them or not, in any level. Escape when done."
        } else {
            "Click the object, in this or any other level. Escape stops."
        };
        stage.bench.hint = advice.into();
        if let crate::edit::story::Aim::Step(step) = aim {
            let counts =
                |id| level.object(id).and_then(Object::pickup).is_some_and(|pickup| pickup.counts_for == Some(step));
            let counted = self.arranging.drawn.iter().filter(|(id, _)| counts(*id));
            stage.marks.extend(
                counted.map(|(_, rect)| {
                    egui::Shape::rect_stroke(*rect, 2.0, (2.5, theme::DARK.good), StrokeKind::Outside)
                }),
            );
        }
        let target = canvas.pressed.and_then(|at| self.arranging.object_at(stage, at));
        let outcome = target.map(|target| {
            stage.bench.history.edit("Pick a target", Some(aim.location()), |content| aim.take(content, target))
        });
        if let Some(Err(refusal)) = outcome {
            stage.bench.notify(refusal);
        } else if canvas.is_cancelled || outcome.is_some() && !takes_many {
            (stage.bench.aim, self.announced) = (None, None);
            self.arranging.selected.clear();
            stage.bench.open(aim.location());
        }
        true
    }

    /// Goes to an object or layer that was selected from elsewhere, such as a problem.
    fn follow_selection(
        &mut self,
        bench: &Workbench,
        kit: &mut Kit,
        camera: &mut Camera,
        canvas: &Canvas,
        level: View<'_, Level>,
    ) {
        self.arranging.selected.retain(|id| level.object(*id).is_some());
        let Some(part) = bench.selected_part(level.id).filter(|part| Some(*part) != self.announced) else { return };
        self.announced = Some(part);
        if let Some(object) = level.object(Id::from_raw(part)) {
            kit.take_tool(Tool::Pointer);
            self.arranging.select([Id::from_raw(part)]);
            let at = Projection::of(&level).to_pixels([object.at.x.into(), object.at.y.into()]);
            let zoom = canvas.view.zoom.max(16.0 / f64::from(level.tile_size.height));
            if zoom != canvas.view.zoom || !canvas.view.rect.contains(canvas.view.to_screen(at)) {
                camera.look_at(at, zoom);
            }
        } else if level.layer(Id::from_raw(part)).is_some() {
            self.layer = Some(Id::from_raw(part));
        }
    }

    fn announce_selection(&mut self, bench: &mut Workbench, id: Id<Level>) {
        let part = self.arranging.selected.first().map(|object| object.raw());
        if std::mem::replace(&mut self.announced, part) != part {
            bench.selection = Some(Location { document: id.into(), part });
        }
    }

    fn draw(&mut self, stage: Stage<'_>, ghost: Ghost, mut art: Arc<LevelArt>) {
        let Stage { ui, bench, kit, canvas, level, ground, marks, .. } = stage;
        let (content, painter, tokens) = (bench.content(), &canvas.painter, theme::tokens(ui));
        let Some(level) = content.get(level.id) else { return };
        // From far away a ghost would be too small to see, and would have the squares under it drawn again.
        let is_far = LevelView::is_far(&art, &canvas.view);
        if let Some(shown) =
            ghost.level.as_ref().filter(|_| !is_far).or(Some(level.data).filter(|level| **level != art.level))
        {
            art = Arc::new(LevelArt::new(&mut bench.pictures.art, &content, shown));
        }
        let floor = Ground { view: canvas.view, projection: art.projection }.corners(level.bounds);
        painter.add(egui::Shape::convex_polygon(floor, tokens.raised, (1.0, tokens.border)));

        let mut undrawn = 0..level.layers.len();
        self.arranging.drawn.clear();
        for (index, layer, look) in art.visible_layers() {
            let Some(objects) = layer.objects().filter(|objects| !objects.is_empty()) else { continue };
            let end = if is_far { undrawn.end } else { index };
            self.view.draw(bench, painter, &canvas.view, &art, std::mem::replace(&mut undrawn.start, end)..end);
            let (ground, is_open) =
                (Ground { view: LevelView::of_layer(&art, &canvas.view, look), ..ground }, !level.is_locked(layer));
            let note = |id, rect| self.arranging.drawn.extend(is_open.then_some((id, rect)));
            object_view::draw_layer(&mut bench.pictures, painter, &content, &ground, objects, look, note);
        }
        self.view.draw(bench, painter, &canvas.view, &art, undrawn);

        self.overlays.draw(bench, kit, painter, &ground, level);
        object_view::draw_arrows(painter, &ground, &level, self.arranging.drawn.iter().map(|(id, _)| *id));
        if let Some(area) = self.selecting.bounds.filter(|_| !kit.tool.is_for_objects()) {
            self.selection_view.draw(
                painter,
                &ground.view,
                ground.projection,
                level.bounds,
                &self.selecting.cells,
                theme::DARK.blue.gamma_multiply(0.4),
            );
            painter.add(stage::edged_line(ground.corners(area), true, theme::DARK.blue));
        }
        if let Some(object) = ghost.object {
            let look =
                ObjectLook { tint: egui::Color32::from_white_alpha(200), ..ObjectLook::of(&content, &object.role) };
            object_view::draw(&mut bench.pictures, &mut Quads::new(painter), &content, &ground, &object, look);
        }
        self.mark_objects(canvas, &content, &level, kit);
        painter.extend(marks);
        if let Some(cell) = canvas.pointer.map(|at| ground.cell_at(at)).filter(|cell| level.bounds.contains(*cell)) {
            let from_corner = cell - level.bounds.origin;
            bench.hint = format!("{}, {}   {}", from_corner.x, from_corner.y, bench.hint);
        }
    }

    /// Outlines the selected objects, flags the pickups of quests, and names the one under the pointer.
    fn mark_objects(&self, canvas: &Canvas, content: &Content, level: &Level, kit: &Kit) {
        let drawn = &self.arranging.drawn;
        for (_, rect) in drawn.iter().filter(|(id, _)| self.arranging.selected.contains(id)) {
            canvas.painter.rect_stroke(*rect, 2.0, (2.0, theme::DARK.accent), StrokeKind::Outside);
        }
        let counts = |id| level.object(id).and_then(Object::pickup).is_some_and(|pickup| pickup.counts_for.is_some());
        for (_, rect) in drawn.iter().filter(|(id, rect)| rect.width() >= 16.0 && counts(*id)) {
            canvas.painter.circle_filled(rect.right_top(), 7.0, theme::ART_SHADOW);
            canvas.painter.text(
                rect.right_top(),
                egui::Align2::CENTER_CENTER,
                crate::ui::icons::FLAG,
                egui::FontId::proportional(11.0),
                theme::DARK.warning,
            );
        }
        let under = canvas
            .pointer
            .filter(|_| kit.tool == Tool::Pointer)
            .and_then(|at| drawn.iter().rfind(|(_, rect)| rect.contains(at)));
        if let Some((object, rect)) = under.and_then(|(id, rect)| Some((level.object(*id)?, rect))) {
            widgets::paint_tag(
                &canvas.painter,
                rect.center_top() - egui::vec2(0.0, 4.0),
                &object.label(content),
                theme::OVER_ART,
            );
        }
    }

    pub fn inspect(&mut self, ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit, id: Id<Level>) {
        if kit.tool == Tool::Pointer && !self.arranging.selected.is_empty() {
            object_form::show(ui, bench, id, &self.arranging.selected);
            ui.separator();
        }
        self.layer_list.show(ui, bench, kit, id, &mut self.layer);
        ui.separator();
        shelf::show(ui, bench, kit);
        ui.separator();
        widgets::fold(ui, "Level settings", |ui| self.settings.show(ui, bench, id));
    }
}
