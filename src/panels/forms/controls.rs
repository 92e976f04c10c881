//! The game's camera, and the keys of the player's actions.

use crate::content::*;
use crate::ui::{form, icons, widgets};
use egui::{Event, Key, Ui};

pub fn camera(ui: &mut Ui, camera: &mut GameCamera) {
    form::row(ui, "Camera", "How the player sees the world", |ui| form::choice(ui, "Camera", &mut camera.viewpoint));
    if camera.viewpoint != Viewpoint::Isometric {
        return;
    }
    let before = if camera.angles.is_empty() { GameCamera::USUAL_ANGLES.into() } else { camera.angles.clone() };
    let mut angles = before.clone();
    form::list(ui, "angle", &mut angles, |ui, index, angle| {
        _ = form::whole(ui, angle, -360..=360, "°").accessible_name(format!("Angle {}", index + 1))
    });
    angles.extend(
        widgets::button(ui, icons::ADD, "Add an angle", "The camera turns through them in order")
            .clicked()
            .then_some(0),
    );
    if angles != before {
        camera.angles = angles;
    }
}

pub fn keys(ui: &mut Ui, controls: &mut Controls) {
    let memory = ui.scope_id().with("listening");
    let mut listening: Option<PlayerAction> = ui.data(|data| data.get_temp(memory)).flatten();
    let pressed = ui.input(|input| {
        input
            .events
            .iter()
            .find_map(|event| if let Event::Key { key, pressed: true, .. } = event { Some(*key) } else { None })
    });
    if let Some((action, key)) = listening.zip(pressed) {
        (key != Key::Escape).then(|| controls.bind(key.name(), Some(action)));
        ui.input_mut(|input| input.events.clear());
        listening = None;
    }
    for action in PlayerAction::ALL {
        form::row(
            ui,
            action.label(),
            if *action == PlayerAction::Attack { "For the game's own code" } else { "" },
            |ui| {
                for key in controls.keys(*action).into_iter().map(String::from).collect::<Vec<_>>() {
                    ui.button(&key)
                        .on_hover_text("Click to remove the key")
                        .clicked()
                        .then(|| controls.bind(&key, None));
                }
                if listening == Some(*action) {
                    ui.weak("Press a key");
                } else if widgets::icon_button(ui, icons::ADD, &format!("Add a key for {}", action.label())).clicked() {
                    listening = Some(*action);
                }
            },
        );
    }
    ui.data_mut(|data| data.insert_temp(memory, listening));
}
