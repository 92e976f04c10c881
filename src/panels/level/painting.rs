//! The tools that put tiles down, take them away and pick them up.

use super::kit::Tool;
use super::stage::{Stage, edged_line};
use crate::base::{Area, Point};
use crate::content::*;
use crate::edit::{Mask, paint, shapes};
use crate::ui::theme;
use egui::{Event, PointerButton};

/// A larger shape shows only its outline until it is painted.
pub const MAX_GHOST_CELLS: usize = 10_000;

#[derive(Default)]
pub struct Painting {
    drag: Option<Drag>,
    /// Where a right-drag began.
    picking: Option<Point>,
}

#[derive(Clone, Copy)]
struct Drag {
    from: Point,
    last: Point,
}

/// The cells that filling or the wand takes.
pub fn like_cells(stage: &Stage<'_>, cell: Point) -> Mask {
    let find = if stage.kit.all_alike { shapes::all_alike } else { shapes::touching };
    let grid =
        stage.layer.and_then(|layer| stage.level.layer(layer)?.grid()).filter(|_| stage.level.bounds.contains(cell));
    grid.map(|grid| find(grid, stage.level.bounds, cell)).unwrap_or_default()
}

impl Painting {
    /// Returns the level as it would be after a click, or once the drag ends.
    pub fn update(&mut self, stage: &mut Stage<'_>, selection: &Mask) -> Option<Level> {
        let (canvas, tool) = (stage.canvas, stage.kit.tool);
        if canvas.is_cancelled {
            *self = Self::default();
        }
        if self.pick_with_right_button(stage) || !(tool.paints() || [Tool::Eraser, Tool::Picker].contains(&tool)) {
            self.drag = None;
            return None;
        }
        if let Some(from) = canvas.pressed.map(|at| stage.ground.cell_at(at)) {
            self.drag = (tool == Tool::Picker || is_ready(stage)).then_some(Drag { from, last: from });
        }
        let drag = self.drag;
        self.drag.take_if(|_| canvas.is_released);
        let here = canvas.pointer.map(|at| stage.ground.cell_at(at)).or(drag.map(|drag| drag.last))?;
        self.drag.iter_mut().for_each(|drag| drag.last = here);
        match (tool, drag) {
            (Tool::Picker, _) => {
                let area = Area::spanning(drag.map_or(here, |drag| drag.from), here);
                stage.outline(area, theme::OVER_ART);
                if drag.is_some() && canvas.is_released {
                    pick(stage, area);
                }
            }
            (Tool::Brush | Tool::Eraser, Some(drag)) => {
                let stroke = stroke(stage, drag, here);
                if commit(stage, &stroke, drag.from, selection) {
                    self.drag = None;
                }
                stage.outline(dab(stage, drag.from, here), theme::OVER_ART);
            }
            (_, Some(drag)) if canvas.is_released => {
                commit(stage, &shape(stage, drag.from, here), drag.from, selection);
            }
            _ => return ghost(stage, drag.map_or(here, |drag| drag.from), here, selection),
        }
        if canvas.is_released && drag.is_some() {
            stage.kit.seed = fastrand::u64(..);
        }
        None
    }

    fn pick_with_right_button(&mut self, stage: &mut Stage<'_>) -> bool {
        let (response, ground) = (&stage.canvas.response, stage.ground);
        if response.drag_started_by(PointerButton::Secondary) {
            self.picking = stage.ui.input(|input| input.pointer.press_origin()).map(|at| ground.cell_at(at));
        }
        let from = self.picking;
        self.picking.take_if(|_| !response.dragged_by(PointerButton::Secondary));
        let here = stage.canvas.pointer.map(|at| ground.cell_at(at));
        let Some(here) = here.filter(|_| from.is_some() || response.secondary_clicked()) else { return false };
        let area = Area::spanning(from.unwrap_or(here), here);
        stage.outline(area, theme::OVER_ART);
        if self.picking.is_none() {
            pick(stage, area);
        }
        true
    }
}

fn is_ready(stage: &mut Stage<'_>) -> bool {
    let has_ink = stage.kit.ink(stage.content, Point::ZERO).is_some();
    if !has_ink {
        stage.bench.notify("Pick a tile or a terrain on the right first.");
    }
    has_ink && stage.ensure_editable()
}

/// Takes the tiles of the current layer or, where that has none, of the topmost that has.
fn pick(stage: &mut Stage<'_>, area: Area) {
    let (level, cells) = (stage.level, area.intersection(stage.level.bounds).map(Mask::rectangle).unwrap_or_default());
    let others = level.layers.iter().rev().filter(|layer| !level.look_of(layer).hidden);
    let grids = stage.layer.and_then(|layer| level.layer(layer)).into_iter().chain(others).filter_map(Layer::grid);
    let mut stamps = grids.filter_map(|grid| paint::copy(&level.legend, grid, &cells)).map(|(_, stamp)| stamp);
    if let Some(stamp) = stamps.find(|stamp| !stamp.is_blank()) {
        stage.kit.take_stamp(stamp);
    }
}

/// The cells under the brush. During a stroke, a block of tiles moves by whole blocks, so that none is cut in half.
fn dab(stage: &Stage<'_>, from: Point, here: Point) -> Area {
    let size = stage.kit.brush_size();
    let first = shapes::footprint(from, size);
    if stage.kit.stamps_blocks() {
        Area::new(first.origin + (here - first.origin).block(size).times(size), size)
    } else {
        shapes::footprint(here, size)
    }
}

fn dabs(stage: &Stage<'_>, from: Point, path: &[Point]) -> Mask {
    let mut areas: Vec<_> =
        path.windows(2).flat_map(|ends| shapes::line(ends[0], ends[1])).map(|cell| dab(stage, from, cell)).collect();
    areas.dedup();
    let mut mask = Mask::default();
    areas.into_iter().filter_map(|area| area.intersection(stage.level.bounds)).for_each(|area| mask.add_area(area));
    mask
}

/// Follows every place that the pointer passed since the last frame, so that a quick curve stays one.
fn stroke(stage: &Stage<'_>, drag: Drag, here: Point) -> Mask {
    let mut path = vec![drag.last];
    stage.ui.input(|input| {
        for event in &input.events {
            match event {
                Event::PointerMoved(at) => path.push(stage.ground.cell_at(*at)),
                Event::PointerButton { pressed: true, .. } => path.truncate(1),
                Event::PointerButton { pressed: false, .. } => break,
                _ => {}
            }
        }
    });
    path.push(if stage.canvas.is_released { path[path.len() - 1] } else { here });
    dabs(stage, drag.from, &path)
}

fn dragged_area(stage: &Stage<'_>, from: Point, here: Point) -> Area {
    let way = here - from;
    let side = way.x.abs().max(way.y.abs());
    let square = from + Point::new(if way.x < 0 { -side } else { side }, if way.y < 0 { -side } else { side });
    Area::spanning(from, if stage.modifiers().shift { square } else { here })
}

fn shape(stage: &Stage<'_>, from: Point, here: Point) -> Mask {
    let (area, near) = (dragged_area(stage, from, here), stage.level.bounds.grown(1));
    let solid = match stage.kit.tool {
        Tool::Fill => return like_cells(stage, from),
        Tool::Rectangle => area.intersection(near).map(Mask::rectangle).unwrap_or_default(),
        Tool::Ellipse => shapes::ellipse(area, near),
        _ => return dabs(stage, from, &[from, here]),
    };
    if stage.kit.is_hollow { shapes::outline(&solid) } else { solid }
}

fn painted(stage: &mut Stage<'_>, shape: &Mask, from: Point, selection: &Mask) -> Option<Level> {
    let is_dabbed = matches!(stage.kit.tool, Tool::Brush | Tool::Line);
    let anchor = if is_dabbed { dab(stage, from, from).origin } else { from };
    let (ink, mut level) = (stage.kit.ink(stage.content, anchor)?, stage.level.data.clone());
    let inside = (!selection.is_empty()).then(|| shape.intersection(selection));
    paint::paint(&mut level, stage.layer?, inside.as_ref().unwrap_or(shape), &ink);
    Some(level)
}

/// The size of the brush's tiles, if they are the first in the level and its cells are of another size.
fn size_to_adopt(stage: &Stage<'_>) -> Option<crate::base::Size> {
    let level = stage.level;
    let is_new = level.orientation == Orientation::Orthogonal
        && level.tile_size == Level::default().tile_size
        && level.grids().all(|grid| grid.is_empty());
    let brush = || {
        stage
            .kit
            .terrain
            .map(|choice| choice.tileset)
            .or_else(|| Some(stage.kit.stamp.painted().next()?.1.tile.tileset))
    };
    let tileset = stage.content.get(is_new.then(brush)??).filter(|tileset| tileset.sheet.is_some())?;
    // A few sprites of an odd size say nothing about the cells.
    stage
        .content
        .all::<Tileset>()
        .all(|other| other.tiles.len() <= tileset.tiles.len() || other.slicing.tile_size != level.tile_size)
        .then_some(())?;
    Some(tileset.slicing.tile_size).filter(|size| *size != level.tile_size && stage.kit.tool != Tool::Eraser)
}

/// Returns whether the cells changed size under the pointer.
fn commit(stage: &mut Stage<'_>, shape: &Mask, from: Point, selection: &Mask) -> bool {
    let Some(mut result) = painted(stage, shape, from, selection) else { return false };
    let adopted = size_to_adopt(stage).filter(|_| result != *stage.level);
    result.tile_size = adopted.unwrap_or(result.tile_size);
    let label = if stage.kit.tool == Tool::Eraser { "Erase" } else { "Paint" };
    stage.bench.edit(stage.level.id, label, |_, level| *level = result);
    adopted
        .inspect(|size| stage.bench.notify(format!("The level's cells are now {size} pixels, to fit these tiles.")))
        .is_some()
}

fn ghost(stage: &mut Stage<'_>, from: Point, here: Point, selection: &Mask) -> Option<Level> {
    let tool = stage.kit.tool;
    let area = match tool {
        Tool::Rectangle | Tool::Ellipse => dragged_area(stage, from, here),
        Tool::Fill => Area::spanning(here, here),
        _ => dab(stage, from, here),
    };
    stage.outline(area, theme::OVER_ART);
    if tool == Tool::Line && from != here {
        let ends = [from, here].map(|cell| stage.ground.screen(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5));
        stage.marks.push(edged_line(ends.into(), false, theme::OVER_ART));
    } else if from != here {
        stage.bench.hint = format!("{} cells. {}", area.size, stage.bench.hint);
    }
    let reach = if tool == Tool::Line { area.union(dab(stage, from, from)) } else { area };
    // A fill that showed before the click would make the whole level flicker under a passing pointer.
    let is_shown = ![Tool::Eraser, Tool::Fill].contains(&tool)
        && reach.size.count() <= MAX_GHOST_CELLS
        && size_to_adopt(stage).is_none();
    let shape = is_shown.then(|| shape(stage, from, here))?;
    painted(stage, &shape, from, selection)
}
