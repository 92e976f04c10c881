//! The tools in the designer's hand. They stay the same from level to level.

use crate::base::{Id, Point, Position, Size};
use crate::content::*;
use crate::edit::{paint::Ink, terrain::TerrainBrush};
use crate::ui::icons;
use egui::Key;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pointer,
    Place,
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Picker,
    Select,
    Wand,
    PlayHere,
}

pub struct About {
    pub tool: Tool,
    pub icon: &'static str,
    pub name: &'static str,
    pub key: Key,
    pub hint: &'static str,
}

#[rustfmt::skip]
pub const TOOLS: [About; 12] = [
    About { tool: Tool::Pointer, icon: icons::POINTER, name: "Select objects", key: Key::V, hint: "Click or box objects to select them, and drag to move them. Shift adds." },
    About { tool: Tool::Place, icon: icons::PLACE, name: "Place objects", key: Key::P, hint: "Click to place the object chosen on the right. Escape stops." },
    About { tool: Tool::Brush, icon: icons::BRUSH, name: "Brush", key: Key::B, hint: "Drag to paint. Right-drag picks up tiles. X and Y flip them, and Z turns them." },
    About { tool: Tool::Eraser, icon: icons::ERASER, name: "Eraser", key: Key::E, hint: "Drag to erase tiles from the current layer." },
    About { tool: Tool::Line, icon: icons::LINE, name: "Line", key: Key::L, hint: "Drag from one end to the other." },
    About { tool: Tool::Rectangle, icon: icons::RECTANGLE, name: "Rectangle", key: Key::R, hint: "Drag from corner to corner. Shift makes a square." },
    About { tool: Tool::Ellipse, icon: icons::ELLIPSE, name: "Ellipse", key: Key::O, hint: "Drag from corner to corner. Shift makes a circle." },
    About { tool: Tool::Fill, icon: icons::FILL, name: "Fill", key: Key::G, hint: "Click to fill the cells that are like this one." },
    About { tool: Tool::Picker, icon: icons::PICKER, name: "Picker", key: Key::I, hint: "Click or drag to make a brush of painted tiles." },
    About { tool: Tool::Select, icon: icons::SELECT, name: "Select tiles", key: Key::M, hint: "Drag to select, and drag the selection to move it. Shift adds and Alt takes away." },
    About { tool: Tool::Wand, icon: icons::WAND, name: "Wand", key: Key::W, hint: "Click to select the cells that are like this one. Shift adds and Alt takes away." },
    About { tool: Tool::PlayHere, icon: icons::WALK, name: "Play from a spot", key: Key::H, hint: "Click where the player should start." },
];

impl Tool {
    pub fn is_for_objects(self) -> bool {
        matches!(self, Self::Pointer | Self::Place | Self::PlayHere)
    }

    /// Whether it puts the brush's tiles down.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }
}

options! {
    /// What the side of the window offers to paint or place.
    Shelf {
        Tiles = "Tiles",
        Terrains = "Terrains",
        Stamps = "Stamps",
        Objects = "Objects",
    }
}

options! {
    Snap {
        Cells = "Snap to cells",
        Halves = "Snap to half cells",
        Free = "No snapping",
    }
}

impl Snap {
    /// The nearest place for a corner of a shape, or the nearest distance to move by.
    pub fn corner(self, [x, y]: [f64; 2]) -> Position {
        let steps = match self {
            Self::Cells => 1.0,
            Self::Halves => 2.0,
            Self::Free => 1000.0,
        };
        let snap = |value: f64| crate::base::Fixed::nearest((value.clamp(-1e6, 1e6) * steps).round() / steps);
        Position::new(snap(x), snap(y))
    }

    /// The nearest place for something that stands in the middle of a cell.
    pub fn middle(self, [x, y]: [f64; 2]) -> Position {
        self.corner([x - 0.5, y - 0.5]) + Position::centre_of(Point::ZERO)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainChoice {
    pub tileset: Id<Tileset>,
    pub set: usize,
    pub terrain: u8,
}

#[derive(Clone, Debug)]
pub enum Clipboard {
    Tiles(Stamp),
    Objects(crate::base::Table<Object>),
}

pub struct Kit {
    pub tool: Tool,
    pub shelf: Shelf,
    /// The one whose palette is showing.
    pub tileset: Option<Id<Tileset>>,
    pub stamp: Stamp,
    /// While there is one, it paints instead of the stamp.
    pub terrain: Option<TerrainChoice>,
    pub role: Option<Role>,
    pub size: i32,
    /// Whether each cell gets one of the stamp's tiles by weight, and in what share of the cells.
    pub is_random: bool,
    pub scatter: u8,
    /// Whether filling and the wand take every like cell, touching or not.
    pub all_alike: bool,
    pub is_hollow: bool,
    pub snap: Snap,
    pub clipboard: Option<Clipboard>,
    pub shows_grid: bool,
    pub shows_minimap: bool,
    pub shows_openings: bool,
    pub shows_solid: bool,
    pub shows_reachable: bool,
    pub shows_safe_reach: bool,
    /// Changes after each stroke, so that the ghost of a random brush shows what a click will paint.
    pub seed: u64,
    terrain_brush: Option<(Arc<Document>, TerrainChoice, Arc<TerrainBrush>)>,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            shelf: Shelf::Tiles,
            tileset: None,
            stamp: Stamp::default(),
            terrain: None,
            role: None,
            size: 1,
            is_random: false,
            scatter: 100,
            all_alike: false,
            is_hollow: false,
            snap: Snap::Cells,
            clipboard: None,
            shows_grid: true,
            shows_minimap: true,
            shows_openings: true,
            shows_solid: false,
            shows_reachable: false,
            shows_safe_reach: false,
            seed: fastrand::u64(..),
            terrain_brush: None,
        }
    }
}

impl Kit {
    pub fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool.is_for_objects() {
            self.shelf = Shelf::Objects;
        } else if self.shelf == Shelf::Objects {
            self.shelf = if self.terrain.is_some() { Shelf::Terrains } else { Shelf::Tiles };
        }
    }

    fn take_painting_tool(&mut self) {
        self.take_tool(if self.tool.paints() { self.tool } else { Tool::Brush });
    }

    pub fn take_stamp(&mut self, stamp: Stamp) {
        self.tileset = stamp.painted().next().map(|(_, painted)| painted.tile.tileset).or(self.tileset);
        (self.stamp, self.terrain) = (stamp, None);
        self.take_painting_tool();
    }

    pub fn take_terrain(&mut self, terrain: TerrainChoice) {
        self.terrain = Some(terrain);
        self.take_painting_tool();
    }

    /// Makes ready for clicking on objects.
    pub fn take_pointer(&mut self) {
        self.take_tool(Tool::Pointer);
    }

    pub fn take_role(&mut self, role: Role) {
        self.role = Some(role);
        self.take_tool(Tool::Place);
    }

    /// Whether the brush puts down a whole block of tiles at a time.
    pub fn stamps_blocks(&self) -> bool {
        self.tool != Tool::Eraser && self.terrain.is_none() && !self.is_random && self.stamp.size.count() > 1
    }

    pub fn brush_size(&self) -> Size {
        if self.stamps_blocks() { self.stamp.size } else { Size::square(self.size) }
    }

    /// What the current tool puts into cells, with a stamp's top left at `anchor`. `None` until something is chosen.
    pub fn ink(&mut self, content: &Content, anchor: Point) -> Option<Ink> {
        match (self.terrain, self.tool == Tool::Eraser) {
            // Erasing with a terrain in hand mends the edges that it leaves.
            (Some(choice), true) => {
                Some(self.terrain_ink(content, TerrainChoice { terrain: 0, ..choice }).unwrap_or(Ink::Erase))
            }
            (None, true) => Some(Ink::Erase),
            (Some(choice), false) => self.terrain_ink(content, choice),
            (None, false) if self.stamp.is_blank() => None,
            (None, false) if self.is_random => Some(Ink::random(content, &self.stamp, self.scatter, self.seed)),
            (None, false) => Some(Ink::Stamp { stamp: self.stamp.clone(), anchor }),
        }
    }

    fn terrain_ink(&mut self, content: &Content, choice: TerrainChoice) -> Option<Ink> {
        let document = content.document(choice.tileset)?;
        if !self
            .terrain_brush
            .as_ref()
            .is_some_and(|(made_from, old, _)| Arc::ptr_eq(made_from, document) && *old == choice)
        {
            let brush =
                TerrainBrush::new(choice.tileset, document.view::<Tileset>()?.data, choice.set, choice.terrain)?;
            self.terrain_brush = Some((document.clone(), choice, Arc::new(brush)));
        }
        Some(Ink::Terrain(self.terrain_brush.as_ref()?.2.clone()))
    }
}
