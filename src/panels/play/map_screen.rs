//! The map on which the player places and lifts the tile groups that they have earned.

use super::session::Session;
use crate::base::{Area, Id};
use crate::content::*;
use crate::ui::board::{self, Board};
use crate::ui::canvas::Camera;
use crate::ui::theme::DARK;
use crate::ui::{Workbench, icons, widgets};
use egui::Ui;

#[derive(Default)]
pub struct MapScreen {
    camera: Camera,
    in_hand: Option<Id<TileGroup>>,
    turns: u8,
}

impl MapScreen {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
        let (content, state) = (bench.content(), session.state().clone());
        bench.hint = "Click a card, then a cell. Click a placed group to lift it.".into();
        self.in_hand.take_if(|group| state.is_placed(*group));
        let escapes = widgets::pressed(ui, bench, egui::Key::Escape) && self.in_hand.take().is_none();
        widgets::tray(ui, |ui| {
            for step in state.collections_at_risk(&content) {
                ui.colored_label(
                    DARK.warning,
                    format!("{} Closing the map now starts this over: {}", icons::WARNING, step.label(&content)),
                );
            }
            ui.horizontal(|ui| {
                ui.set_min_height(board::CARD_SIZE.y);
                if widgets::main_button(ui, icons::CHECK, "Close the map").clicked() || escapes {
                    session.act(Input::CloseMap);
                }
                ui.vertical(|ui| {
                    for world in state.worlds.iter().filter(|world| **world != state.world) {
                        let label = format!("Travel to {}", content.name_of(*world));
                        widgets::button(ui, icons::of_kind(Kind::World), &label, "Each world keeps its own layout")
                            .clicked()
                            .then(|| session.act(Input::Travel(*world)));
                    }
                    board::turn_button(
                        ui,
                        bench,
                        content.get(state.world).is_some_and(|world| world.groups_may_turn),
                        &mut self.turns,
                    );
                });
                if state.cards().next().is_none() {
                    widgets::note(ui, "No cards in hand. Quests give more.");
                }
                egui::ScrollArea::horizontal().show(ui, |ui| {
                    let clicked = |group: &Id<TileGroup>| {
                        board::card(ui, bench, *group, "", self.in_hand == Some(*group)).clicked()
                    };
                    self.in_hand = state.cards().filter(clicked).last().or(self.in_hand);
                });
            });
        });
        let Some(world) = content.get(state.world) else { return };
        let board = Board::new(ui, bench, "Player's map", &mut self.camera, Area::of(world.size), world.cell_size);
        let sites = board.world(ui, bench, &world, &state.layout);
        let player = board.canvas.view.to_screen([state.position.x.into(), state.position.y.into()]);
        board.canvas.painter.circle(player, 5.0, DARK.strong, (2.0, DARK.well));
        if let Some(misfit) = self.in_hand.zip(board.hovered()).and_then(|(group, at)| {
            board.ghost(ui, bench, &world, &state.layout, Placement { turns: self.turns, ..Placement::new(group, at) })
        }) {
            bench.hint = format!("It cannot go here: {misfit}.");
        }
        let Some(cell) = board.pressed() else { return };
        match (self.in_hand, sites.get(&cell).and_then(|site| site.group)) {
            (Some(group), _) => session.act(Input::Place(group, cell, self.turns)),
            (None, Some(group)) => {
                session.act(Input::Lift(group));
                self.in_hand = Some(group);
            }
            (None, None) => {}
        }
    }
}
