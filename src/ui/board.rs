//! A grid of world cells with pictures of their levels: the world map, a tile group's shape, and the player's map.

use super::canvas::{Camera, Canvas, Zooming, name_region};
use super::{Workbench, icons, theme, widgets};
use crate::base::{Area, Id, Point, Size};
use crate::content::*;
use crate::render::Bounds;
use egui::{Align2, Color32, FontId, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

pub struct Board {
    pub canvas: Canvas,
    area: Area,
    /// In tiles, which are the canvas's units.
    cell_size: Size,
}

impl Board {
    /// Draws the empty cells of an area.
    pub fn new(ui: &mut Ui, bench: &Workbench, name: &str, camera: &mut Camera, area: Area, cell_size: Size) -> Self {
        let zooming = Zooming {
            fit_limit: 320.0 / f64::from(cell_size.width),
            limit: 900.0 / f64::from(cell_size.width),
            is_pixel_art: false,
        };
        let board =
            Self { canvas: Canvas::new(ui, bench, name, camera, bounds_of(area, cell_size), zooming), area, cell_size };
        let in_view =
            Area::spanning(board.cell_at(board.canvas.view.rect.min), board.cell_at(board.canvas.view.rect.max));
        let mut quads = super::Quads::new(&board.canvas.painter);
        let cells = in_view.intersection(area).filter(|cells| cells.size.count() <= (World::MAX_SIDE as usize).pow(2));
        for cell in cells.into_iter().flat_map(Area::points) {
            quads.add_plain(board.rect_of(cell).shrink(1.0), theme::tokens(ui).panel);
            if area.size.count() <= 400 {
                name_region(ui, cell, board.rect_of(cell), || format!("{name} cell {}, {}", cell.x, cell.y));
            }
        }
        drop(quads);
        board
    }

    pub fn rect_of(&self, cell: Point) -> Rect {
        self.canvas.view.rect_of(bounds_of(Area::spanning(cell, cell), self.cell_size))
    }

    fn cell_at(&self, at: egui::Pos2) -> Point {
        let [x, y] = self.canvas.view.to_canvas(at);
        Point::new(x.floor() as i32, y.floor() as i32).block(self.cell_size)
    }

    pub fn hovered(&self) -> Option<Point> {
        self.canvas.pointer.map(|at| self.cell_at(at)).filter(|cell| self.area.contains(*cell))
    }

    /// The same, but also while something is dragged here from elsewhere.
    pub fn cell_under_pointer(&self, ui: &Ui) -> Option<Point> {
        let at = ui.input(|input| input.pointer.latest_pos()).filter(|_| self.canvas.response.contains_pointer());
        at.map(|at| self.cell_at(at)).filter(|cell| self.area.contains(*cell))
    }

    pub fn pressed(&self) -> Option<Point> {
        self.canvas.pressed.map(|at| self.cell_at(at)).filter(|cell| self.area.contains(*cell))
    }

    pub fn level(&self, ui: &Ui, bench: &mut Workbench, cell: Point, level: Id<Level>, opacity: f32) {
        let rect = self.rect_of(cell);
        if self.canvas.view.rect.intersects(rect) {
            self.canvas.painter.rect_filled(rect, 0.0, theme::tokens(ui).hover.gamma_multiply(opacity));
            bench.pictures.level(&self.canvas.painter, level, rect, Color32::WHITE.gamma_multiply(opacity));
            if let Some(level) = bench.history.content().get(level).filter(|_| rect.width() >= 90.0) {
                let Area { origin, size } = level.bounds;
                let screen = |x: i32, y: i32| {
                    rect.shrink(4.0).lerp_inside(vec2(
                        (x - origin.x) as f32 / size.width as f32,
                        (y - origin.y) as f32 / size.height as f32,
                    ))
                };
                openings(&self.canvas.painter, bench.history.content(), &level, screen);
            }
        }
    }

    pub fn icon(&self, cell: Point, icon: &str, colour: Color32) {
        let rect = self.rect_of(cell);
        let size = ((rect.height() * 0.4).clamp(8.0, 40.0) / 4.0).round() * 4.0;
        self.canvas.painter.text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(size), colour);
    }

    pub fn label(&self, cell: Point, text: &str) {
        let rect = self.rect_of(cell);
        if rect.width() > 56.0 {
            widgets::paint_tag(
                &self.canvas.painter.with_clip_rect(rect),
                rect.center_bottom() - vec2(0.0, 6.0),
                text,
                theme::OVER_ART,
            );
        }
    }

    /// A line around the outside of some cells.
    pub fn outline(&self, cells: &[Point], colour: Color32) {
        for cell in cells {
            let sides = widgets::outer_sides(self.rect_of(*cell).shrink(1.0), |side| cells.contains(&(*cell + side)));
            sides.for_each(|side| _ = self.canvas.painter.line_segment(side, (2.0, colour)));
        }
    }

    /// Draws a world with a layout, and returns what is where.
    pub fn world(&self, ui: &Ui, bench: &mut Workbench, world: &World, layout: &[Placement]) -> Sites {
        let (content, tokens) = (bench.content(), theme::tokens(ui));
        for cell in &world.blocked {
            self.canvas.painter.rect_filled(self.rect_of(*cell).shrink(2.0), 0.0, tokens.well);
            self.icon(*cell, icons::BLOCK, tokens.weak.gamma_multiply(0.6));
        }
        let sites = world.sites(&content, layout);
        sites.iter().for_each(|(cell, site)| self.level(ui, bench, *cell, site.level, 1.0));
        let groups = layout.iter().map(|placement| {
            let lock = if placement.locked { icons::LOCKED } else { "" };
            (Some(placement.group), format!("{lock} {}", content.name_of(placement.group)), tokens.blue)
        });
        for (group, name, colour) in groups.chain([(None, format!("{} Home", icons::HOME), tokens.accent)]) {
            let cells: Vec<_> = sites.iter().filter(|(_, site)| site.group == group).map(|(cell, _)| *cell).collect();
            let picture = group.and_then(|group| content.get(group)?.map_picture);
            if let Some((picture, area)) = picture.zip(Area::around(cells.iter().copied())) {
                let whole = self.rect_of(area.origin).union(self.rect_of(area.last()));
                cells.iter().for_each(|cell| {
                    bench.pictures.sheet(
                        &self.canvas.painter.with_clip_rect(self.rect_of(*cell)),
                        &content,
                        picture,
                        whole,
                    )
                });
            }
            self.outline(&cells, colour);
            cells.first().into_iter().for_each(|cell| self.label(*cell, name.trim_start()));
        }
        sites
    }

    /// Shows where a group would go, and which cells are wrong. Returns why it cannot go there.
    pub fn ghost(
        &self,
        ui: &Ui,
        bench: &mut Workbench,
        world: &World,
        layout: &[Placement],
        wanted: Placement,
    ) -> Option<Misfit> {
        let (content, tokens) = (bench.content(), theme::tokens(ui));
        let misfit = world.fit(&content, layout, wanted).err();
        let mut cells = Vec::new();
        for cell in content.get(wanted.group).iter().flat_map(|group| &group.data.cells) {
            let at = *cells.push_mut(wanted.cell_of(cell.at));
            self.level(ui, bench, at, cell.level, 0.65);
            if matches!(&misfit, Some(Misfit::Cells(wrong)) if wrong.contains(&at)) {
                self.canvas.painter.rect_filled(self.rect_of(at), 0.0, tokens.error.gamma_multiply(0.55));
                self.icon(at, icons::CLOSE, theme::OVER_ART);
            }
        }
        self.outline(&cells, if misfit.is_some() { tokens.error } else { tokens.good });
        misfit
    }
}

/// Green bars where a level's edges are open. `screen` places a corner between its cells.
pub fn openings(painter: &egui::Painter, content: &Content, level: &Level, screen: impl Fn(i32, i32) -> egui::Pos2) {
    /// The edges of a larger level are too long to look along in every frame.
    const LONGEST: i32 = 256;
    for side in Point::SIDES.into_iter().filter(|_| level.bounds.size.width.max(level.bounds.size.height) <= LONGEST) {
        for (first, end) in level.openings(content, side).into_iter().map(|stretch| (stretch.origin, stretch.end())) {
            let from = screen(if side.x > 0 { end.x } else { first.x }, if side.y > 0 { end.y } else { first.y });
            let to = screen(if side.x < 0 { first.x } else { end.x }, if side.y < 0 { first.y } else { end.y });
            painter.line_segment([from, to], (5.0, theme::ART_SHADOW));
            painter.line_segment([from, to], (3.0, theme::DARK.good));
        }
    }
}

fn bounds_of(cells: Area, cell_size: Size) -> Bounds {
    let [min, max] =
        [cells.origin, cells.end()].map(|cell| cell.times(cell_size)).map(|tile| [tile.x.into(), tile.y.into()]);
    Bounds { min, max }
}

pub const CARD_SIZE: egui::Vec2 = vec2(112.0, 96.0);

/// A tile group's card: its shape, its name, and an icon in the corner.
pub fn card(ui: &mut Ui, bench: &mut Workbench, group: Id<TileGroup>, badge: &str, is_selected: bool) -> Response {
    let (content, tokens) = (bench.content(), theme::tokens(ui));
    let (name, (rect, response)) = (content.name_of(group), ui.allocate_exact_size(CARD_SIZE, Sense::click()));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, format!("Card {name}")));
    if ui.is_rect_visible(rect) {
        let edge = if is_selected { (2.0, tokens.accent).into() } else { ui.style().interact(&response).bg_stroke };
        ui.painter().rect(
            rect,
            8.0,
            if is_selected { tokens.selection } else { tokens.raised },
            edge,
            StrokeKind::Inside,
        );
        let (picture, caption) = rect.shrink(8.0).split_top_bottom_at_y(rect.bottom() - 26.0);
        bench.pictures.document(ui, &content, group.into(), picture);
        widgets::paint_line(
            ui,
            caption.translate(vec2(0.0, 3.0)),
            format!("{badge} {name}").trim_start(),
            12.5,
            tokens.text,
        );
    }
    response
}

/// Turns the group in hand, in a world that allows it.
pub fn turn_button(ui: &mut Ui, bench: &Workbench, is_allowed: bool, turns: &mut u8) {
    let is_asked = is_allowed
        && (widgets::button(ui, icons::TURN, "Turn", "Turn the shape of the group in hand. Shortcut: Z").clicked()
            || widgets::pressed(ui, bench, egui::Key::Z));
    *turns = if is_allowed { (*turns + u8::from(is_asked)) % 4 } else { 0 };
}
