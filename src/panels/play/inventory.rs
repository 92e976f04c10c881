//! The inventory: what is carried, the cards in hand, and the whole quest log. Time stands still in it.

use super::hud::{corner, item_slot, plate};
use super::keys;
use super::session::Session;
use crate::content::*;
use crate::ui::theme::DARK;
use crate::ui::{Workbench, board, icons, theme, widgets};
use egui::{Align, Layout, Rect, RichText, Ui};

pub fn show(ui: &mut Ui, bench: &mut Workbench, session: &mut Session, screen: Rect) {
    let (content, state) = (bench.content(), session.state().clone());
    bench.hint = "The game is paused. Click a food to eat it.".into();
    ui.painter().rect_filled(screen, 0.0, theme::ART_SHADOW);
    let room =
        Rect::from_center_size(screen.center(), (screen.size() - egui::vec2(24.0, 24.0)).min(egui::vec2(560.0, 520.0)));
    let mut closes = keys::does(ui, bench, PlayerAction::Inventory) || widgets::pressed(ui, bench, egui::Key::Escape);
    plate().fill(DARK.panel).stroke((1.5, DARK.weak)).inner_margin(14).show(
        &mut corner(ui, "inventory", room, Layout::top_down(Align::Min)),
        |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
            widgets::section(ui, "Carried", |ui| {
                closes |= widgets::icon_button(ui, icons::CLOSE, "Close the inventory").clicked()
            });
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    (0..state.bag.len()).for_each(|index| item_slot(ui, bench, session, index));
                    state.bag.is_empty().then(|| ui.weak("Nothing yet."));
                });
                recipes(ui, bench, session);
                widgets::heading(ui, "Cards");
                ui.horizontal_wrapped(|ui| {
                    state.groups.iter().for_each(|group| {
                        _ = board::card(ui, bench, *group, if state.is_placed(*group) { icons::MAP } else { "" }, false)
                    });
                    state.groups.is_empty().then(|| ui.weak("None yet."));
                });
                widgets::heading(ui, "Quests");
                for quest in state.active_quests(&content) {
                    super::hud::quest(ui, bench, &state, quest);
                    widgets::note(ui, state.show(&content, &quest.description));
                }
                state.quests.is_empty().then(|| ui.weak("None yet. Look for a red mark."));
                let mut completed: Vec<_> = state
                    .quests
                    .iter()
                    .filter(|(_, progress)| progress.completed)
                    .map(|(quest, _)| content.name_of(*quest))
                    .collect();
                completed.sort();
                completed
                    .iter()
                    .for_each(|name| _ = ui.label(RichText::new(format!("{} {name}", icons::CHECK)).color(DARK.good)));
            });
        },
    );
    closes.then(|| session.act(Input::CloseBag));
}

/// Those that can be crafted come first. The others say what they lack.
fn recipes(ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
    let content = bench.content();
    let mut recipes: Vec<_> =
        content.all::<Recipe>().map(|recipe| (session.state().cannot_craft(&content, &recipe), recipe)).collect();
    recipes.sort_by_key(|(obstacle, recipe)| (obstacle.is_some(), recipe.name, recipe.key));
    (!recipes.is_empty()).then(|| widgets::heading(ui, "Recipes"));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (obstacle, recipe) in recipes {
            let ingredients = listed(recipe.ingredients.iter().map(|portion| portion.words(&content)));
            let row = widgets::Row { detail: &ingredients, reserved: 70.0, ..widgets::Row::new(recipe.name) }
                .with_picture(ui, bench, &content, recipe.id.into());
            let craft = widgets::at_end_of(ui, row.rect.shrink2(egui::vec2(10.0, 1.0)), |ui| {
                ui.add_enabled(obstacle.is_none(), egui::Button::new("Craft"))
            });
            let craft = craft
                .accessible_name(format!("Craft {}", recipe.name))
                .on_disabled_hover_text(capitalised(&obstacle.unwrap_or_default()));
            craft.clicked().then(|| session.act(Input::Craft(recipe.id)));
        }
    });
}
