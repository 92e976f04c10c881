//! The tools above a level, with the options of the one in hand.

use super::kit::{Kit, TOOLS, Tool};
use crate::content::Stamp;
use crate::ui::canvas::Camera;
use crate::ui::{Workbench, form, icons, widgets};
use egui::{Key, Ui};

pub type Transform = fn(&Stamp) -> Stamp;

const TRANSFORMS: [(&str, &str, Key, Transform); 3] = [
    (icons::FLIP_ACROSS, "Flip across", Key::X, Stamp::flipped_horizontally),
    (icons::FLIP_DOWN, "Flip upside down", Key::Y, Stamp::flipped_vertically),
    (icons::TURN, "Turn", Key::Z, Stamp::turned),
];
const LARGEST_BRUSH: i32 = 64;

/// Returns the flip or turn that was asked for, by button or by key.
pub fn show(ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit, camera: &mut Camera) -> Option<Transform> {
    // The options have a line of their own, so that the level stays where it is when the tool changes.
    widgets::toolbar(ui, |ui| {
        for about in &TOOLS {
            if matches!(about.tool, Tool::Brush | Tool::Picker | Tool::PlayHere) {
                ui.separator();
            }
            let tip = format!("{} Shortcut: {}", about.hint, about.key.name());
            if widgets::icon_toggle(ui, about.icon, about.name, &tip, kit.tool == about.tool).clicked()
                || widgets::pressed(ui, bench, about.key)
            {
                kit.take_tool(about.tool);
            }
        }
        ui.separator();
        view_options(ui, bench, kit, camera);
    });
    bench.hint = TOOLS.iter().find(|about| about.tool == kit.tool).map_or("", |about| about.hint).into();
    ui.add_space(-6.0);
    widgets::toolbar(ui, |ui| tool_options(ui, bench, kit))
}

fn view_options(ui: &mut Ui, bench: &mut Workbench, kit: &mut Kit, camera: &mut Camera) {
    let switches = [
        ("Grid", "Lines between the cells", &mut kit.shows_grid),
        ("Collision", "Tint the cells that block the player red", &mut kit.shows_solid),
        (
            "Reachable ground",
            "Tint green what can be walked to from the player's start, or else from the edges",
            &mut kit.shows_reachable,
        ),
        (
            "Safe round trip",
            "Tint violet how far a new player can walk from the start and back before a stat runs out",
            &mut kit.shows_safe_reach,
        ),
        ("Edge openings", "Green where the player can cross to the next level", &mut kit.shows_openings),
        ("Minimap", "Shown while part of the level is out of view", &mut kit.shows_minimap),
        ("Animate tiles", "Let tiles move while you edit", &mut bench.pictures.animates),
    ];
    let menu =
        egui::Popup::menu(&widgets::button(ui, icons::SHOWN, "Show", "The grid, collision, reachable ground and more"));
    menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        switches.into_iter().for_each(|(label, tip, is_on)| _ = ui.checkbox(is_on, label).on_hover_text(tip));
    });
    if widgets::icon_toggle(
        ui,
        icons::FIT,
        "Show everything",
        "Fit the level in view. Shortcut: F",
        camera.is_fitting(),
    )
    .clicked()
        || widgets::pressed(ui, bench, Key::F)
    {
        camera.fit();
    }
}

fn tool_options(ui: &mut Ui, bench: &Workbench, kit: &mut Kit) -> Option<Transform> {
    if kit.tool.is_for_objects() {
        form::choice(ui, "Snapping", &mut kit.snap);
        return None;
    }
    let asked = |(icon, name, key, _): &&(&str, &str, Key, Transform)| {
        let tip = format!("The brush, or the selected tiles. Shortcut: {}", key.name());
        widgets::icon_toggle(ui, icon, name, &tip, false).clicked() || widgets::pressed(ui, bench, *key)
    };
    let transform = TRANSFORMS.iter().filter(asked).last().map(|(.., transform)| *transform);
    ui.separator();
    match kit.tool {
        Tool::Brush | Tool::Eraser | Tool::Line if !kit.stamps_blocks() => {
            ui.weak("Size");
            form::whole(ui, &mut kit.size, 1..=LARGEST_BRUSH, "")
                .accessible_name("Brush size")
                .on_hover_text("In cells. Shortcuts: [ and ]");
            let change = i32::from(widgets::pressed(ui, bench, Key::CloseBracket))
                - i32::from(widgets::pressed(ui, bench, Key::OpenBracket));
            kit.size = (kit.size + change).clamp(1, LARGEST_BRUSH);
        }
        Tool::Rectangle | Tool::Ellipse => {
            _ = ui.checkbox(&mut kit.is_hollow, "Hollow").on_hover_text("Paint only the outline")
        }
        Tool::Fill | Tool::Wand => {
            ui.checkbox(&mut kit.all_alike, "All alike").on_hover_text("Every cell with this tile, touching or not");
        }
        _ => {}
    }
    if kit.tool.paints() && kit.terrain.is_none() {
        ui.checkbox(&mut kit.is_random, "Random")
            .on_hover_text("Each cell gets one of the brush's tiles, by their weights");
        if kit.is_random {
            form::whole(ui, &mut kit.scatter, 1..=100, "%")
                .accessible_name("Scatter")
                .on_hover_text("The share of cells that get a tile");
        }
    }
    transform
}
