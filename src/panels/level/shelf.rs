//! What there is to paint with and to place: palettes, terrains, stamps and objects.

use super::kit::{Kit, Shelf, TerrainChoice, Tool};
use crate::base::Id;
use crate::content::*;
use crate::edit::{documents, objects};
use crate::ui::palette::{Palette, stamp_of};
use crate::ui::widgets::{self, ROW_HEIGHT, Row};
use crate::ui::{ImagePurpose, ObjectLook, Request, Workbench, form, icons, theme};
use egui::{ScrollArea, Ui, vec2};

const PLACEABLE: [Kind; 6] =
    [Kind::Character, Kind::Item, Kind::Food, Kind::ForagingSpot, Kind::Prey, Kind::ObjectType];

pub fn show(ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit) {
    if ui.horizontal(|ui| form::tabs(ui, &mut kit.shelf)).inner
        && (kit.shelf == Shelf::Objects) != kit.tool.is_for_objects()
    {
        kit.tool = if kit.shelf == Shelf::Objects { Tool::Pointer } else { Tool::Brush };
    }
    // It takes the rest of the inspector, but for the folded headings below.
    let height = (ui.clip_rect().height() - (ui.cursor().top() - ui.min_rect().top()) - 4.0 * ROW_HEIGHT).max(200.0);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| match kit.shelf {
        Shelf::Tiles => tiles(ui, bench, kit),
        Shelf::Terrains => _ = ScrollArea::vertical().show(ui, |ui| terrains(ui, bench, kit)),
        Shelf::Stamps => stamps(ui, bench, kit),
        Shelf::Objects => placeable(ui, bench, kit),
    });
}

fn tiles(ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit) {
    let content = bench.content();
    let largest = || content.all::<Tileset>().max_by_key(|tileset| (tileset.tiles.len(), tileset.key));
    let Some(tileset) = kit.tileset.and_then(|id| content.get(id)).or_else(largest) else {
        let text = "Levels are painted with tiles, which are cut from an image.";
        return widgets::empty_state(ui, icons::of_kind(Kind::Tileset), "No tiles yet", text, |ui| {
            widgets::add_art_buttons(ui, bench)
        });
    };
    let in_hand = kit
        .stamp
        .painted()
        .map(|(_, painted)| painted.tile)
        .filter(|tile| tile.tileset == tileset.id && kit.terrain.is_none());
    let in_hand: Vec<_> = in_hand.take(1024).collect();
    ui.horizontal(|ui| {
        let all = content.in_key_order(Kind::Tileset).into_iter().map(|other| (Id::from_raw(other.id), &other.name));
        let room = vec2(ui.available_width() - 2.0 * ROW_HEIGHT - 12.0, ROW_HEIGHT);
        kit.tileset = ui.allocate_ui(room, |ui| form::menu(ui, "Tileset", tileset.name, all)).inner.or(kit.tileset);
        if widgets::icon_toggle(
            ui,
            icons::RENAME,
            "Edit these tiles",
            "Make them solid, animate them, or mark terrains",
            false,
        )
        .clicked()
        {
            bench.open(in_hand.first().map_or(tileset.id.into(), |tile| Location::tile(*tile)));
        }
        if widgets::icon_toggle(ui, icons::ADD_IMAGE, "Add an image", "Cut another sheet into tiles", false).clicked() {
            bench.requests.push(Request::ChooseImages(ImagePurpose::NewTileset));
        }
    });
    let palette = Palette { animates: true, ..Palette::new("Palette", tileset.id) };
    let Some(shown) = palette.fitted(ui, bench, |number| in_hand.iter().any(|tile| tile.number == number)) else {
        return;
    };
    if let Some(stamp) =
        shown.picked.map(|block| stamp_of(tileset.id, &shown.art, block)).filter(|stamp| !stamp.is_blank())
    {
        kit.take_stamp(stamp);
    }
}

fn terrains(ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit) {
    let content = bench.content();
    let tilesets = content.in_key_order(Kind::Tileset).into_iter().filter_map(|document| document.view::<Tileset>());
    let sets: Vec<_> = tilesets
        .flat_map(|tileset| tileset.data.terrain_sets.iter().enumerate().map(move |set| (tileset.id, set)))
        .collect();
    if sets.is_empty() {
        widgets::note(
            ui,
            "A terrain draws shorelines and walls by itself. Open a tileset and choose Terrains to mark which tiles join.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (tileset, (index, set)) in sets {
        widgets::heading(ui, &set.name);
        for (terrain, about) in (1..=u8::MAX).zip(&set.terrains) {
            let choice = TerrainChoice { tileset, set: index, terrain };
            let share = |pattern: &Pattern| pattern.iter().filter(|slot| **slot == terrain).count();
            let purest = set
                .patterns
                .iter()
                .rev()
                .max_by_key(|(_, pattern)| share(pattern))
                .map(|(number, _)| TileRef { tileset, number: *number });
            let row = Row { is_selected: kit.terrain == Some(choice), ..Row::new(&about.name) };
            if row.show(ui, |ui, square| _ = bench.pictures.tile(ui.painter(), &content, purest, square)).clicked() {
                kit.take_terrain(choice);
            }
        }
    }
}

fn stamps(ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit) {
    let content = bench.content();
    let tip = "Keep the tiles in hand for later. Right-drag in the level to pick some up.";
    if ui
        .add_enabled_ui(!kit.stamp.is_blank(), |ui| widgets::button(ui, icons::KEEP, "Keep the brush as a stamp", tip))
        .inner
        .clicked()
    {
        let name = documents::free_name(&content, Kind::Stamp, "Stamp");
        bench.history.edit("New stamp", None, |content| documents::add(content, &name, kit.stamp.clone()));
    }
    let stamps = content.in_key_order(Kind::Stamp);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().show_rows(ui, ROW_HEIGHT, stamps.len(), |ui, rows| {
        for stamp in stamps.get(rows).unwrap_or_default().iter().filter_map(|document| document.view::<Stamp>()) {
            let (size, is_selected) = (stamp.size.to_string(), kit.terrain.is_none() && kit.stamp == *stamp);
            let row = Row { is_selected, detail: &size, ..Row::new(stamp.name) }.with_picture(
                ui,
                bench,
                &content,
                stamp.id.into(),
            );
            row.context_menu(|ui| widgets::document_menu(ui, bench, stamp.id.into()));
            if row.accessible_name(format!("Paint with {}", stamp.name)).clicked() {
                kit.take_stamp(stamp.data.clone());
            }
        }
    });
}

fn document_of(role: &Role) -> Option<Handle> {
    match role {
        Role::Character(character) => Some((*character).into()),
        Role::Pickup(pickup) => Some(pickup.item.into()),
        Role::Wild(wild) => Some((*wild).into()),
        Role::Custom { of, .. } => Some((*of).into()),
        Role::Start | Role::Fixture { .. } => None,
    }
}

fn placeable(ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit) {
    let content = bench.content();
    let picker = crate::ui::pickers::Picker {
        none: Some("Find or create…"),
        ..crate::ui::pickers::Picker::new("Thing to place", &PLACEABLE)
    };
    let mut picked = picker.show(ui, bench, None).flatten();
    let in_hand = kit.role.clone().filter(|_| kit.tool == Tool::Place);
    let documents: Vec<_> = PLACEABLE.iter().flat_map(|kind| content.in_key_order(*kind)).collect();
    let fixtures = objects::fixtures(&content);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().show_rows(ui, ROW_HEIGHT, fixtures.len() + documents.len(), |ui, rows| {
        for index in rows {
            if let Some(role) = fixtures.get(index) {
                let (label, look) = (role.label(&content), ObjectLook::of(&content, role));
                let row = Row { is_selected: in_hand.as_ref() == Some(role), ..Row::new(&label) };
                if row
                    .with_icon(ui, look.icon, theme::tokens(ui).blue)
                    .accessible_name(format!("Place {label}"))
                    .clicked()
                {
                    kit.take_role(role.clone());
                }
            } else if let Some(document) = documents.get(index - fixtures.len()) {
                let (handle, name) = (document.handle(), &document.name);
                let row = Row {
                    is_selected: in_hand.as_ref().and_then(document_of) == Some(handle),
                    detail: handle.kind.noun(),
                    ..Row::new(name)
                };
                picked = row
                    .with_picture(ui, bench, &content, handle)
                    .accessible_name(format!("Place {name}"))
                    .clicked()
                    .then_some(handle)
                    .or(picked);
            }
        }
    });
    picked
        .and_then(|handle| objects::role_for(bench.history.content(), handle))
        .into_iter()
        .for_each(|role| kit.take_role(role));
}
