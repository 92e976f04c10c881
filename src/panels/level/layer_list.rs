//! A level's layers, from the top down, and the look of the current one.

use super::kit::{Kit, Tool};
use crate::base::{Grid, Id, Table};
use crate::content::*;
use crate::edit::layers::{self, Beside};
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{ImagePurpose, Request, Workbench, form, icons, theme};
use egui::{Response, Sense, Ui};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct LayerList {
    shows_settings: bool,
    closed_groups: BTreeSet<Id<Layer>>,
}

impl LayerList {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        kit: &mut Kit,
        id: Id<Level>,
        current: &mut Option<Id<Layer>>,
    ) {
        let before = *current;
        bench.edit(id, "Change layers", |bench, level| {
            widgets::section(ui, "Layers", |ui| self.buttons(ui, bench, id, level, current));
            egui::ScrollArea::vertical().id_salt("layers").max_height(ROW_HEIGHT * 6.5).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for layer in level.layers.clone().iter().rev() {
                    if !level.groups_of(layer).any(|group| self.closed_groups.contains(&group.id.0)) {
                        ui.push_id(layer.id.0, |ui| self.row(ui, level, layer, current));
                    }
                }
            });
            if let Some(layer) = current.and_then(|layer| level.layer_mut(layer)).filter(|_| self.shows_settings) {
                widgets::card(ui, |ui| settings(ui, bench, id, layer));
            }
            // The tool follows the kind of layer that was just chosen.
            let chosen = current.filter(|_| *current != before).and_then(|layer| level.layer(layer));
            if let Some(layer) = chosen.filter(|layer| layer.objects().is_some() != kit.tool.is_for_objects()) {
                kit.take_tool(if layer.objects().is_some() { Tool::Pointer } else { Tool::Brush });
            }
        });
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        id: Id<Level>,
        level: &mut Level,
        current: &mut Option<Id<Layer>>,
    ) {
        widgets::switch(
            ui,
            icons::SETTINGS,
            "Layer settings",
            "Name, opacity, tint, offset and parallax",
            &mut self.shows_settings,
        );
        if let Some(layer) = *current {
            egui::Popup::menu(&widgets::icon_button(ui, icons::MORE, "Arrange the layer"))
                .show(|ui| self.menu(ui, level, layer, current));
        }
        egui::Popup::menu(&widgets::icon_button(ui, icons::ADD, "Add a layer")).show(|ui| {
            let kinds = [
                ("Tile layer", "Tiles", LayerContent::Tiles(Grid::default())),
                ("Object layer", "Objects", LayerContent::Objects(Table::default())),
                ("Image layer", "Image", LayerContent::Image(None)),
                ("Group of layers", "Group", LayerContent::Group),
            ];
            for (_, name, content) in kinds.into_iter().filter(|(label, ..)| ui.button(*label).clicked()) {
                let is_image = content == LayerContent::Image(None);
                *current = layers::add(level, name, content, *current);
                bench.requests.extend(
                    current.filter(|_| is_image).map(|layer| Request::ChooseImages(ImagePurpose::Layer(id, layer))),
                );
            }
        });
    }

    fn menu(&mut self, ui: &mut Ui, level: &mut Level, layer: Id<Layer>, current: &mut Option<Id<Layer>>) {
        if ui.button("Rename or restyle").clicked() {
            (*current, self.shows_settings) = (Some(layer), true);
        }
        for (_, up) in
            [("Move up", true), ("Move down", false)].into_iter().filter(|(label, _)| ui.button(*label).clicked())
        {
            layers::nudge(level, layer, up);
        }
        if ui.button("Put in a new group").clicked() {
            layers::add(level, "Group", LayerContent::Group, Some(layer))
                .map(|group| layers::move_to(level, layer, Beside::Inside(group)));
        }
        if ui.button("Duplicate the layer").clicked() {
            *current = layers::duplicate(level, layer);
        }
        if ui.button("Delete the layer").clicked() {
            layers::remove(level, layer);
        }
    }

    fn row(&mut self, ui: &mut Ui, level: &mut Level, layer: &Layer, current: &mut Option<Id<Layer>>) {
        let id = layer.id.0;
        let icon = match layer.content {
            LayerContent::Tiles(_) => icons::GRID,
            LayerContent::Objects(_) => icons::PLACE,
            LayerContent::Image(_) => icons::IMAGE,
            LayerContent::Group => icons::GROUP,
        };
        let (indent, is_selected) = (level.groups_of(layer).count() as f32 * 14.0, *current == Some(id));
        let row = Row {
            indent,
            is_selected,
            reserved: ROW_HEIGHT * 3.0,
            sense: Sense::click_and_drag(),
            ..Row::new(&layer.name)
        };
        let response = row.with_icon(ui, icon, theme::tokens(ui).weak).accessible_name(format!("Layer {}", layer.name));
        if response.clicked() || response.drag_started() {
            *current = Some(id);
        }
        self.shows_settings |= response.double_clicked();
        response.dnd_set_drag_payload(id);
        drop_on(ui, &response, level, layer);
        response.context_menu(|ui| self.menu(ui, level, id, current));
        let Some(own) = level.layer_mut(id) else { return };
        widgets::at_end_of(ui, response.rect, |ui| {
            let eye = if own.look.hidden { icons::HIDDEN } else { icons::SHOWN };
            widgets::switch(
                ui,
                eye,
                &format!("Hide {}", layer.name),
                "Hidden tiles still block the player",
                &mut own.look.hidden,
            );
            let lock = if own.locked {
                icons::LOCKED
            } else if response.contains_pointer() {
                icons::UNLOCKED
            } else {
                ""
            };
            widgets::switch(ui, lock, &format!("Lock {}", layer.name), "Keep it from being changed", &mut own.locked);
            let arrow = if self.closed_groups.contains(&id) { icons::CLOSED } else { icons::OPENED };
            if layer.content == LayerContent::Group
                && widgets::icon_button(ui, arrow, &format!("Fold {}", layer.name)).clicked()
                && !self.closed_groups.remove(&id)
            {
                self.closed_groups.insert(id);
            }
        });
    }
}

/// Shows where a dragged layer would go, and puts it there when it is let go.
fn drop_on(ui: &Ui, row: &Response, level: &mut Level, layer: &Layer) -> Option<()> {
    let (dragged, at) = (*row.dnd_hover_payload::<Id<Layer>>()?, ui.input(|input| input.pointer.latest_pos())?);
    let (place, y) = match at.y < row.rect.center().y {
        true => (Beside::Above(layer.id.0), row.rect.top()),
        false if layer.content == LayerContent::Group => (Beside::Inside(layer.id.0), row.rect.bottom()),
        false => (Beside::Below(layer.id.0), row.rect.bottom()),
    };
    ui.painter().hline(row.rect.x_range(), y, (2.0, theme::tokens(ui).accent));
    row.dnd_release_payload::<Id<Layer>>().and_then(|_| layers::move_to(level, dragged, place))
}

fn settings(ui: &mut Ui, bench: &mut Workbench, level: Id<Level>, layer: &mut Layer) {
    form::row(ui, "Layer name", "", |ui| form::line(ui, "Layer name", &mut layer.name));
    let look = &mut layer.look;
    form::row(ui, "Opacity", "From 0, unseen, to 1", |ui| form::number_in(ui, &mut look.opacity, 0.0..=1.0, ""));
    form::row(ui, "Tint", "Multiplies the layer's colours", |ui| form::colour(ui, &mut look.tint));
    form::row(ui, "Offset", "In pixels. It moves the picture, and not what blocks the player", |ui| {
        form::whole(ui, &mut look.offset.x, -16_384..=16_384, "").accessible_name("Offset across");
        form::whole(ui, &mut look.offset.y, -16_384..=16_384, "").accessible_name("Offset down");
    });
    form::row(ui, "Parallax", "1 moves with the level, and 0 stands still behind it", |ui| {
        form::number_in(ui, &mut look.parallax.x, 0.0..=4.0, "").accessible_name("Parallax across");
        form::number_in(ui, &mut look.parallax.y, 0.0..=4.0, "").accessible_name("Parallax down");
    });
    if matches!(layer.content, LayerContent::Image(_))
        && widgets::button(ui, icons::ADD_IMAGE, "Choose the image", "The layer's picture").clicked()
    {
        bench.requests.push(Request::ChooseImages(ImagePurpose::Layer(level, layer.id.0)));
    }
}
