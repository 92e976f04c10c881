//! The world map: home, blocked cells, the starting layout and the starting cards.

use crate::base::{Area, Id, Point, Size};
use crate::content::*;
use crate::edit::documents;
use crate::ui::board::{self, Board};
use crate::ui::canvas::Camera;
use crate::ui::{Request, Workbench, form, icons, pickers, theme, widgets};
use egui::Ui;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Arrange,
    Home,
    Block,
}

#[derive(Default)]
pub struct WorldPanel {
    tool: Tool,
    /// The card that follows the pointer.
    in_hand: Option<Id<TileGroup>>,
    turns: u8,
    selected: Option<Point>,
    /// The placed group being dragged, and the offset of the cell that it is held by.
    held: Option<(Id<TileGroup>, Point)>,
}

fn lift(world: &mut World, group: Id<TileGroup>) {
    world.placed.retain(|placement| placement.group != group);
}

impl WorldPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, camera: &mut Camera, id: Id<World>) {
        let content = bench.content();
        let Some(world) = content.get(id) else { return };
        widgets::toolbar(ui, |ui| {
            self.toolbar(ui, bench, camera);
            board::turn_button(ui, bench, world.groups_may_turn, &mut self.turns);
        });
        widgets::tray(ui, |ui| self.cards(ui, bench, &content, &world));
        let board = Board::new(ui, bench, "World map", camera, Area::of(world.size), world.cell_size);
        let sites = board.world(ui, bench, &world, &world.placed);
        let response = &board.canvas.response;
        if board.canvas.is_cancelled || response.secondary_clicked() {
            (self.in_hand, self.held) = (None, None);
        }
        let dragged = response.dnd_hover_payload::<Handle>().and_then(|handle| handle.typed());
        if let Some(group) = dragged.or(self.in_hand) {
            let is_dropped = dragged.is_some() && response.dnd_release_payload::<Handle>().is_some();
            return self.place(ui, bench, &board, world, (group, Point::ZERO), is_dropped || board.pressed().is_some());
        }
        if let Some(cell) = board.pressed() {
            self.press(bench, world, cell, sites.get(&cell));
        }
        if let Some(held) = self.held.filter(|_| response.dragged() || response.drag_stopped()) {
            self.place(ui, bench, &board, world, held, board.canvas.is_released);
        }
        self.held.take_if(|_| board.canvas.is_released);
        let site = board.hovered().and_then(|cell| sites.get(&cell));
        if let Some(site) = site.filter(|_| response.double_clicked() && self.tool == Tool::Arrange) {
            bench.open(site.level);
        }
        let selected = self.selected.and_then(|cell| sites.get(&cell)?.group);
        let lifted = site.and_then(|site| site.group).filter(|_| response.secondary_clicked());
        if let Some(group) = lifted.or(selected.filter(|_| widgets::pressed(ui, bench, egui::Key::Delete))) {
            bench.edit(id, "Lift a tile group", |_, world| lift(world, group));
        }
        board.outline(self.selected.filter(|cell| sites.contains_key(cell)).as_slice(), theme::tokens(ui).strong);
    }

    fn toolbar(&mut self, ui: &mut Ui, bench: &mut Workbench, camera: &mut Camera) {
        let tools = [
            (
                Tool::Arrange,
                icons::POINTER,
                "Arrange",
                "Click a card, then a cell. Drag a group to move it, and right-click to lift it. Double-click to paint.",
            ),
            (Tool::Home, icons::HOME, "Home", "Click a cell to add it to home, with a new level, or to take it out."),
            (
                Tool::Block,
                icons::BLOCK,
                "Block",
                "Click an empty cell to keep every group off it, or to open it again.",
            ),
        ];
        for (tool, icon, name, hint) in tools {
            if ui
                .selectable_value(&mut self.tool, tool, format!("{icon} {name}"))
                .accessible_name(format!("{name} tool"))
                .on_hover_text(hint)
                .clicked()
            {
                self.in_hand = None;
            }
            if self.tool == tool {
                bench.hint = hint.into();
            }
        }
        ui.separator();
        if widgets::icon_toggle(ui, icons::FIT, "Show everything", "Fit the world in view", camera.is_fitting())
            .clicked()
        {
            camera.fit();
        }
    }

    fn cards(&mut self, ui: &mut Ui, bench: &mut Workbench, content: &Content, world: &World) {
        let groups = content.in_key_order(Kind::TileGroup).into_iter().map(|group| Id::<TileGroup>::from_raw(group.id));
        let unplaced = groups.filter(|group| world.placed.iter().all(|placement| placement.group != *group));
        egui::ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(board::CARD_SIZE.y);
                for group in unplaced {
                    let badge = if world.cards.contains(&group) { icons::CARD } else { "" };
                    let card = board::card(ui, bench, group, badge, self.in_hand == Some(group))
                        .on_hover_text("Click, then click a cell. Double-click to shape it.");
                    card.context_menu(|ui| widgets::document_menu(ui, bench, group.into()));
                    if card.double_clicked() {
                        self.in_hand = None;
                        bench.open(group);
                    } else if card.clicked() {
                        (self.in_hand, self.tool) =
                            (Some(group).filter(|group| self.in_hand != Some(*group)), Tool::Arrange);
                    }
                }
                if widgets::button(ui, icons::ADD, "New tile group", "A shape of cells, each showing a level").clicked()
                {
                    bench.requests.push(Request::Create(Kind::TileGroup));
                }
            })
        });
    }

    /// Shows the ghost of a group held by the cell at an offset, and puts the group down if it `drops` and fits.
    fn place(
        &mut self,
        ui: &Ui,
        bench: &mut Workbench,
        board: &Board,
        world: View<'_, World>,
        (group, grip): (Id<TileGroup>, Point),
        drops: bool,
    ) {
        let Some(cell) = board.cell_under_pointer(ui) else { return };
        let turned = Placement { turns: self.turns, ..Placement::new(group, Point::ZERO) };
        let wanted = Placement { at: cell - turned.cell_of(grip), ..turned };
        let others: Vec<_> = world.placed.iter().copied().filter(|placement| placement.group != group).collect();
        match board.ghost(ui, bench, &world, &others, wanted) {
            Some(misfit) => bench.hint = format!("It cannot go here: {misfit}."),
            None if drops => {
                bench.edit(world.id, "Place a tile group", |_, world| {
                    match world.placed.iter_mut().find(|placement| placement.group == group) {
                        Some(placement) => *placement = Placement { locked: placement.locked, ..wanted },
                        None => world.placed.push(wanted),
                    }
                });
                (self.in_hand, self.selected) = (None, Some(cell));
            }
            None => {}
        }
    }

    fn press(&mut self, bench: &mut Workbench, world: View<'_, World>, cell: Point, site: Option<&Site>) {
        self.selected = Some(cell);
        let is_blocked = world.blocked.contains(&cell);
        match (self.tool, site) {
            (Tool::Arrange, _) => {
                self.held = site.and_then(|site| Some((site.group?, site.offset)));
                self.turns = world
                    .placed
                    .iter()
                    .find(|placement| Some(placement.group) == site.and_then(|site| site.group))
                    .map_or(0, |placement| placement.turns);
            }
            (Tool::Home, Some(Site { group: None, .. })) if world.home.len() == 1 => {
                bench.notify("Home needs at least one cell.")
            }
            (Tool::Home, Some(Site { group: None, .. })) => {
                _ = bench.edit(world.id, "Change home", |_, world| world.home.retain(|home| home.at != cell))
            }
            (Tool::Home, None) if !is_blocked => {
                let name = documents::free_name(bench.history.content(), Kind::Level, "Home");
                let level = Id::from_raw(bench.create(Kind::Level, Some(&name)).id);
                bench.edit(world.id, "Change home", |_, world| world.home.push(LevelCell { at: cell, level }));
            }
            (Tool::Block, None) => {
                bench.edit(world.id, "Block a cell", |_, world| {
                    world.blocked.retain(|blocked| *blocked != cell);
                    world.blocked.extend((!is_blocked).then_some(cell));
                    world.blocked.sort();
                });
            }
            _ => bench.notify("That cell is not empty."),
        }
    }

    pub fn inspect(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<World>) {
        let content = bench.content();
        bench.edit(id, "Change the world", |bench, world| {
            form::row(ui, "Size", "In cells", |ui| form::size(ui, "World", &mut world.size, World::MAX_SIDE));
            form::row(ui, "Cell size", "In tiles. Each level in this world should be this large", |ui| {
                form::size(ui, "Cell", &mut world.cell_size, Size::MAX_SIDE)
            });
            ui.checkbox(&mut world.groups_must_touch, "Groups must touch")
                .on_hover_text("A group must share a side with home or another group");
            ui.checkbox(&mut world.groups_may_turn, "Groups may turn")
                .on_hover_text("Their shapes turn in quarters. Their levels stay upright");
            if let Some(home) = world.home.iter_mut().find(|home| Some(home.at) == self.selected) {
                widgets::heading(ui, "This cell of home");
                form::row(ui, "Shows", "", |ui| pickers::required(ui, bench, "Level", &mut home.level));
            }
            let group = self.selected.and_then(|cell| world.sites(&content, &world.placed).get(&cell)?.group);
            if let Some(placement) = world.placed.iter_mut().find(|placement| Some(placement.group) == group) {
                widgets::heading(ui, "This tile group");
                widgets::link(ui, bench, &content, placement.group.into(), "its shape");
                ui.checkbox(&mut placement.locked, "Locked in place").on_hover_text("The player cannot lift it");
                let group = placement.group;
                if widgets::button(ui, icons::UP, "Lift", "Take it off the starting layout").clicked() {
                    lift(world, group);
                }
            }
            widgets::heading(ui, "Starting cards");
            form::list(ui, "card", &mut world.cards, |ui, _, group| pickers::required(ui, bench, "Tile group", group));
            let added = widgets::button(
                ui,
                icons::ADD,
                "Add a starting card",
                "A tile group that the player holds from the start",
            )
            .clicked();
            world.cards.extend(added.then_some(Id::UNSET));
        });
    }
}
