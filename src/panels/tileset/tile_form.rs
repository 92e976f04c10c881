//! The settings of the selected tiles.

use crate::base::Id;
use crate::content::*;
use crate::edit::{paint, tiles};
use crate::ui::{Workbench, form, icons, pickers, tags, widgets};
use egui::Ui;

/// Shows the first tile. What is changed in it is changed in all.
pub fn show(ui: &mut Ui, bench: &mut Workbench, id: Id<Tileset>, selected: &[u32]) {
    let content = bench.content();
    let Some((first, before)) = selected
        .first()
        .map(|number| TileRef { tileset: id, number: *number })
        .and_then(|tile| Some((tile, content.tile(tile)?)))
    else {
        return widgets::note(ui, "Select tiles to make them solid, tag them or animate them.");
    };
    widgets::heading(
        ui,
        &if selected.len() == 1 {
            before.source.label().replace("The tile in ", "")
        } else {
            counted(selected.len(), "tile")
        },
    );
    let mut tile = before.clone();
    form::row(ui, "Solid", "Whether it blocks the player", |ui| {
        ui.checkbox(&mut tile.solid, "").accessible_name("Solid")
    });
    form::row(ui, "Weight", "How likely random brushes and terrains are to pick it, beside others", |ui| {
        form::whole(ui, &mut tile.weight.0, 0..=1000, "")
    });
    tags::tags(ui, &mut tile.tags);
    tags::fields(ui, &mut tile.fields);
    if tile != *before {
        bench.edit(id, "Change tiles", |_, tileset| {
            selected.iter().for_each(|number| {
                tileset.tiles.get_mut(number).into_iter().for_each(|other| follow(other, before, &tile))
            });
        });
    }
    if selected.len() == 1 {
        replace(ui, bench, first);
    }
    if before.source.cell().is_none()
        && widgets::button(ui, icons::DELETE, "Remove from the tileset", "Only tiles with images of their own")
            .clicked()
    {
        bench.edit(id, "Remove tiles", |_, tileset| {
            let loose: Vec<_> = selected
                .iter()
                .filter(|number| tileset.tiles.get(*number).is_some_and(|tile| tile.source.cell().is_none()))
                .collect();
            loose.into_iter().for_each(|number| tiles::remove(tileset, *number));
        });
    }
}

/// Makes in `other` the changes that turned `before` into `after`.
fn follow(other: &mut Tile, before: &Tile, after: &Tile) {
    if after.solid != before.solid {
        other.solid = after.solid;
    }
    if after.weight != before.weight {
        other.weight = after.weight;
    }
    let added: Vec<_> =
        after.tags.iter().filter(|tag| !before.tags.contains(tag) && !other.tags.contains(tag)).cloned().collect();
    other.tags.retain(|tag| after.tags.contains(tag) || !before.tags.contains(tag));
    other.tags.extend(added);
    other.fields.retain(|name, _| after.fields.contains_key(name) || !before.fields.contains_key(name));
    other
        .fields
        .extend(after.fields.clone().into_iter().filter(|(name, value)| before.fields.get(name) != Some(value)));
}

fn replace(ui: &mut Ui, bench: &mut Workbench, old: TileRef) {
    let mut new = None;
    form::row(ui, "Replace", "Paint another tile wherever this one is, in every level", |ui| {
        pickers::tile(ui, bench, "Replace everywhere with", 32.0, &mut new);
        ui.weak(format!("Used in {}", counted(bench.survey.uses_of(old), "place")));
    });
    if let Some(new) = new {
        let count = bench.history.edit("Replace a tile everywhere", Some(Location::tile(old)), |content| {
            paint::replace_everywhere(content, old, new)
        });
        bench.notify(format!("Replaced it in {}.", counted(count, "cell")));
    }
}
