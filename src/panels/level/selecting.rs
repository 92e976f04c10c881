//! Selecting tiles, and moving, copying, flipping and erasing what is selected.

use super::kit::{Clipboard, Tool};
use super::painting::{MAX_GHOST_CELLS, like_cells};
use super::stage::{Order, Stage};
use crate::base::{Area, Point};
use crate::content::*;
use crate::edit::Mask;
use crate::edit::paint::{self, Ink};
use crate::ui::theme;
use std::sync::Arc;

#[derive(Default)]
pub struct Selecting {
    /// While any cells are selected, painting stays inside them.
    pub cells: Arc<Mask>,
    pub bounds: Option<Area>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    Boxing(Point),
    Moving(Point),
}

impl Selecting {
    pub fn set(&mut self, cells: Mask) {
        (self.bounds, self.cells) = (cells.bounds(), Arc::new(cells));
    }

    /// Returns the level as it would be if the tiles being moved were let go.
    pub fn update(&mut self, stage: &mut Stage<'_>) -> Option<Level> {
        let canvas = stage.canvas;
        if canvas.is_cancelled && self.drag.take().is_none() && stage.bench.has_keys {
            self.set(Mask::default());
        }
        if let Some(order) = stage.order() {
            self.obey(stage, order);
        }
        let modifiers = stage.modifiers();
        match (stage.kit.tool, canvas.pressed.map(|at| stage.ground.cell_at(at))) {
            (Tool::Select | Tool::Wand, Some(cell)) if self.cells.contains(cell) && modifiers.is_none() => {
                self.drag = stage.ensure_editable().then_some(Drag::Moving(cell));
            }
            (Tool::Select, Some(cell)) => self.drag = Some(Drag::Boxing(cell)),
            (Tool::Wand, Some(cell)) => self.combine(stage, like_cells(stage, cell)),
            _ => {}
        }
        let drag = self.drag?;
        self.drag.take_if(|_| canvas.is_released);
        let here = stage.ground.cell_at(canvas.pointer?);
        match drag {
            Drag::Boxing(from) if canvas.is_released => {
                let is_click = from == here && modifiers.is_none() && !self.cells.is_empty();
                let area = Area::spanning(from, here).intersection(stage.level.bounds).filter(|_| !is_click);
                self.combine(stage, area.map(Mask::rectangle).unwrap_or_default());
            }
            Drag::Boxing(from) => {
                stage.outline(Area::spanning(from, here), theme::OVER_ART);
                stage.bench.hint = format!("{} cells", Area::spanning(from, here).size);
            }
            Drag::Moving(from) if from == here => {}
            Drag::Moving(from) if canvas.is_released => {
                let (origin, stamp) = self.stamp(stage)?;
                self.replace(stage, "Move tiles", &stamp, origin + here - from);
                self.set(self.cells.moved(here - from).within(stage.level.bounds));
            }
            Drag::Moving(from) => {
                let area = self.bounds?;
                stage.outline(Area::new(area.origin + here - from, area.size), theme::OVER_ART);
                let (origin, stamp) = (area.size.count() <= MAX_GHOST_CELLS).then(|| self.stamp(stage))??;
                return self.replaced(stage, &stamp, origin + here - from);
            }
        }
        None
    }

    fn combine(&mut self, stage: &Stage<'_>, mut cells: Mask) {
        match stage.modifiers() {
            modifiers if modifiers.alt => cells = self.cells.without(&cells),
            modifiers if modifiers.shift => cells.add(&self.cells),
            _ => {}
        }
        self.set(cells);
    }

    /// The selected tiles of the current layer, and their top left cell.
    pub fn stamp(&self, stage: &mut Stage<'_>) -> Option<(Point, Stamp)> {
        if self.bounds?.size.count() > paint::MAX_STAMP_CELLS {
            stage.bench.notify("That is too much to lift at once. The limit is as many cells as 2048×2048.");
        }
        paint::copy(&stage.level.legend, stage.level.layer(stage.layer?)?.grid()?, &self.cells)
    }

    fn replaced(&self, stage: &Stage<'_>, stamp: &Stamp, at: Point) -> Option<Level> {
        let mut level = stage.level.data.clone();
        paint::paint(&mut level, stage.layer?, &self.cells, &Ink::Erase);
        paint::put(&mut level, stage.layer?, stamp, at);
        Some(level)
    }

    fn replace(&self, stage: &mut Stage<'_>, label: &str, stamp: &Stamp, at: Point) {
        if let Some(result) = self.replaced(stage, stamp, at) {
            stage.bench.edit(stage.level.id, label, |_, level| *level = result);
        }
    }

    fn obey(&mut self, stage: &mut Stage<'_>, order: Order) {
        if order == Order::SelectAll {
            return self.set(Mask::rectangle(stage.level.bounds));
        }
        if order != Order::Delete {
            let Some((_, stamp)) = self.stamp(stage) else { return };
            stage.copy(Clipboard::Tiles(stamp));
        }
        if order != Order::Copy && !self.cells.is_empty() && stage.ensure_editable() {
            self.replace(
                stage,
                if order == Order::Cut { "Cut tiles" } else { "Erase" },
                &Stamp::default(),
                Point::ZERO,
            );
        }
    }

    /// Flips or turns the selected tiles where they are, or else the brush.
    pub fn transform(&mut self, stage: &mut Stage<'_>, transform: fn(&Stamp) -> Stamp) {
        if !matches!(stage.kit.tool, Tool::Select | Tool::Wand) || self.cells.is_empty() {
            stage.kit.stamp = transform(&stage.kit.stamp);
        } else if let Some((first, stamp)) = stage.ensure_editable().then(|| self.stamp(stage)).flatten() {
            let result = transform(&stamp);
            let room = stage.level.bounds.end() - Point::new(result.size.width, result.size.height);
            let origin = Point::new(first.x.min(room.x), first.y.min(room.y));
            if !stage.level.bounds.contains(origin) {
                return stage.bench.notify("Turned, the selection would not fit in the level.");
            }
            self.replace(stage, "Flip or turn tiles", &result, origin);
            // The outline goes through the same change as the tiles, so that the next one starts from them.
            let marker = Painted::from(TileRef { tileset: crate::base::Id::UNSET, number: 0 });
            let outline =
                transform(&Stamp::from_fn(stamp.size, |cell| self.cells.contains(first + cell).then_some(marker)));
            self.set(outline.painted().map(|(cell, _)| origin + cell).collect::<Mask>().within(stage.level.bounds));
        }
    }
}
