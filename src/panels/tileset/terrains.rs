//! Marking which terrain each corner and edge of a tile shows.

use crate::base::{Area, Point};
use crate::content::*;
use crate::edit::{documents::first_free, terrain_templates, tiles};
use crate::ui::palette::ShownPalette;
use crate::ui::{Workbench, form, icons, theme, widgets};
use egui::{Pos2, Rect, Ui, vec2};

const COLOURS: [[u8; 3]; 6] =
    [[255, 92, 120], [80, 200, 255], [255, 214, 70], [180, 120, 255], [90, 240, 150], [255, 150, 60]];
const MIDDLE: usize = 8;

pub struct TerrainEditor {
    set: usize,
    /// The terrain being marked, counting from 1.
    terrain: u8,
    uses_template: bool,
    /// What the terrain lies on in a template; 0 is nothing.
    under: u8,
}

impl Default for TerrainEditor {
    fn default() -> Self {
        Self { set: 0, terrain: 1, uses_template: false, under: 0 }
    }
}

/// The part of a tile that stands for a slot.
fn slot_rect(shape: TerrainShape, tile: Rect, slot: usize) -> Option<Rect> {
    let Point { x, y } = SLOTS[slot];
    let parts = if shape == TerrainShape::Corners { 2.0 } else { 3.0 };
    let size = tile.size() / parts;
    let is_used = if slot == MIDDLE { shape != TerrainShape::Corners } else { shape.uses(slot) };
    is_used.then(|| Rect::from_center_size(tile.center() + vec2(x as f32, y as f32) * size * (parts - 1.0) / 2.0, size))
}

fn slot_at(shape: TerrainShape, tile: Rect, at: Pos2) -> Option<usize> {
    (0..SLOTS.len()).find(|slot| slot_rect(shape, tile, *slot).is_some_and(|rect| rect.contains(at)))
}

fn paint_pattern(shown: &ShownPalette, set: &TerrainSet, tile: Rect, pattern: &Pattern) {
    for (slot, terrain) in pattern.iter().enumerate() {
        let terrain = usize::from(*terrain).checked_sub(1).and_then(|index| set.terrains.get(index));
        if let Some((terrain, rect)) = terrain.zip(slot_rect(set.shape, tile, slot)) {
            shown.painter.rect_filled(rect.shrink(0.5), 1.0, theme::colour(terrain.colour).gamma_multiply(0.55));
        }
    }
}

fn add_terrain(set: &mut TerrainSet) -> u8 {
    let name = first_free("Terrain", ' ', &set.terrains.iter().map(|terrain| terrain.name.as_str()).collect());
    set.terrains.push(Terrain { name, colour: Colour(COLOURS[set.terrains.len() % COLOURS.len()]) });
    set.terrains.len() as u8
}

impl TerrainEditor {
    pub fn mark(&mut self, ui: &Ui, bench: &mut Workbench, tileset: View<'_, Tileset>, shown: &ShownPalette) {
        let Some(set) =
            tileset.terrain_sets.get(self.set).filter(|set| usize::from(self.terrain) <= set.terrains.len())
        else {
            bench.hint = "Add a terrain set and a terrain, on the right.".into();
            return;
        };
        for (pattern, rect) in
            shown.visible_tiles().filter_map(|(number, rect)| Some((set.patterns.get(&number)?, rect)))
        {
            paint_pattern(shown, set, rect, pattern);
        }
        bench.hint = match self.uses_template {
            true => "Click the top left tile of a block that is laid out like the ghost.".into(),
            false => "Drag over the parts of tiles that show the terrain. The right button clears them.".into(),
        };
        let Some(at) = shown.response.interact_pointer_pos().or(shown.response.hover_pos()) else { return };
        let cell = shown.cell_at(at);
        let rect_of = |cell: Point| shown.rect_of(Area::spanning(cell, cell));
        if self.uses_template {
            terrain_templates::patterns(set.shape, self.terrain, self.under)
                .for_each(|(offset, pattern)| paint_pattern(shown, set, rect_of(cell + offset), &pattern));
            shown.outline(Area::new(cell, terrain_templates::size_of(set.shape)), theme::OVER_ART);
            if shown.response.clicked() {
                bench.edit(tileset.id, "Mark a terrain", |_, tileset| {
                    terrain_templates::apply(tileset, self.set, cell, self.terrain, self.under)
                });
                self.uses_template = false;
            }
            return;
        }
        let Some((number, slot)) = shown.art.palette.get(&cell).zip(slot_at(set.shape, rect_of(cell), at)) else {
            return;
        };
        slot_rect(set.shape, rect_of(cell), slot)
            .map(|rect| shown.painter.rect_stroke(rect, 1.0, (1.5, theme::OVER_ART), egui::StrokeKind::Inside));
        if shown.response.interact_pointer_pos().is_some() {
            let clears = ui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released());
            bench.edit(tileset.id, "Mark a terrain", |_, tileset| {
                let patterns = &mut tileset.terrain_sets[self.set].patterns;
                patterns.entry(*number).or_default()[slot] = if clears { 0 } else { self.terrain };
                patterns.retain(|_, pattern| *pattern != Pattern::default());
            });
        }
    }

    pub fn form(&mut self, ui: &mut Ui, tileset: &mut Tileset) {
        let sets = &mut tileset.terrain_sets;
        self.set = self.set.min(sets.len().saturating_sub(1));
        widgets::heading(ui, "Terrain sets");
        ui.horizontal_wrapped(|ui| {
            sets.iter().enumerate().for_each(|(index, set)| _ = ui.selectable_value(&mut self.set, index, &set.name));
            if widgets::button(ui, icons::ADD, "Add a terrain set", "Terrains that meet each other belong in one set")
                .clicked()
            {
                let name = first_free("Ground", ' ', &sets.iter().map(|set| set.name.as_str()).collect());
                *self = Self {
                    set: sets.len(),
                    terrain: add_terrain(sets.push_mut(TerrainSet { name, ..TerrainSet::default() })),
                    ..Self::default()
                };
            }
        });
        let Some(set) = sets.get_mut(self.set) else {
            return widgets::note(
                ui,
                "Mark which ground the corners or edges of tiles show, and a brush will pick the tiles that join up.",
            );
        };
        form::row(ui, "Set name", "", |ui| form::line(ui, "Set name", &mut set.name));
        form::row(ui, "Joins by", "Corners suit shores, edges suit fences and paths, and both suit walls", |ui| {
            form::choice(ui, "Joins by", &mut set.shape)
        });
        self.terrain_list(ui, set);
        let tip = format!(
            "Mark a whole block of {} tiles in the usual layout with one click",
            terrain_templates::size_of(set.shape)
        );
        ui.horizontal_wrapped(|ui| {
            ui.toggle_value(&mut self.uses_template, "Use the template").on_hover_text(tip);
            let names = || std::iter::once("nothing").chain(set.terrains.iter().map(|terrain| terrain.name.as_str()));
            ui.weak("on");
            self.under = form::menu(
                ui,
                "What it lies on",
                names().nth(self.under.into()).unwrap_or("nothing"),
                (0..=u8::MAX).zip(names()),
            )
            .unwrap_or(self.under);
        });
        if widgets::button(ui, icons::DELETE, "Delete the set", "Painted tiles stay as they are").clicked() {
            sets.remove(self.set);
        }
    }

    fn terrain_list(&mut self, ui: &mut Ui, set: &mut TerrainSet) {
        widgets::section(ui, "Terrains", |ui| {
            if set.terrains.len() < u8::MAX.into() && widgets::icon_button(ui, icons::ADD, "Add a terrain").clicked() {
                self.terrain = add_terrain(set);
            }
        });
        let mut removed = None;
        for (number, terrain) in (1..=u8::MAX).zip(&mut set.terrains) {
            ui.horizontal(|ui| {
                if widgets::icon_toggle(ui, icons::BRUSH, &format!("Mark {}", terrain.name), "", self.terrain == number)
                    .clicked()
                {
                    self.terrain = number;
                }
                form::colour(ui, &mut terrain.colour).accessible_name(format!("Colour of terrain {number}"));
                let room = vec2(ui.available_width() - widgets::ROW_HEIGHT - 6.0, 24.0);
                ui.allocate_ui(room, |ui| form::line(ui, &format!("Name of terrain {number}"), &mut terrain.name));
                removed = widgets::icon_button(ui, icons::CLOSE, &format!("Remove terrain {number}"))
                    .clicked()
                    .then_some(number)
                    .or(removed);
            });
        }
        removed.into_iter().for_each(|terrain| tiles::remove_terrain(set, terrain));
        let count = set.terrains.len() as u8;
        (self.terrain, self.under) = (self.terrain.min(count).max(1), self.under.min(count));
    }
}
