//! The kinds of content that need no tab, and are edited wholly in the inspector.

mod character;
mod controls;
mod living;
mod object_type;

use crate::base::Id;
use crate::content::*;
use crate::ui::{Request, Workbench, form, icons, pickers, sentences, widgets};
use egui::Ui;

pub use character::character;
pub use living::{food, foraging_spot, item, prey, recipe};
pub use object_type::object_type;

const PICTURE: f32 = 52.0;

/// A button that takes the designer to a level, ready to put the document down.
fn place_button(ui: &mut Ui, bench: &mut Workbench, handle: Handle) {
    if widgets::button(ui, icons::PLACE, "Place in a level", "Or drag it there from the list on the left").clicked() {
        bench.requests.extend(crate::edit::objects::role_for(bench.history.content(), handle).map(Request::Place));
    }
}

pub fn stat(ui: &mut Ui, _: &mut Workbench, _: Id<Stat>, stat: &mut Stat) {
    let numbers = [
        ("Start", "In a new game", &mut stat.start, 0.0),
        ("Maximum", "Anything over this is lost", &mut stat.maximum, 1.0),
        ("Loss a minute", "Below zero, it recovers by itself", &mut stat.loss_per_minute, -1e6),
        ("Loss a tile", "For each tile walked", &mut stat.loss_per_tile, 0.0),
        ("Loss an action", "For each attack, and for foraging or crafting", &mut stat.loss_per_action, 0.0),
    ];
    for (label, tip, number, least) in numbers {
        form::row(ui, label, tip, |ui| form::number_in(ui, number, least..=1e6, ""));
    }
    form::row(ui, "At zero", "What happens when it runs out", |ui| form::choice(ui, "At zero", &mut stat.when_empty));
    form::row(ui, "Colour", "Of its bar", |ui| form::colour(ui, &mut stat.colour));
    form::row(ui, "Order", "Its place among the stats, lowest first", |ui| {
        form::whole(ui, &mut stat.order, 0..=999, "")
    });
}

pub fn variable(ui: &mut Ui, _: &mut Workbench, _: Id<Variable>, variable: &mut Variable) {
    let mut holds = variable.start.value_type();
    form::row(ui, "Holds", "", |ui| form::choice(ui, "Holds", &mut holds));
    if holds != variable.start.value_type() {
        variable.start = holds.blank();
    }
    form::row(ui, "Starts as", "In a new game", |ui| sentences::value(ui, "Starts as", &mut variable.start));
    widgets::note(ui, "The game remembers it. Effects change it, and conditions ask about it.");
}

pub fn game(ui: &mut Ui, bench: &mut Workbench, _: Id<Game>, game: &mut Game) {
    form::row(ui, "First world", "Where a new game begins", |ui| {
        pickers::required(ui, bench, "First world", &mut game.first_world)
    });
    let tip = "Health lost each minute while any other stat is at zero";
    form::row(ui, "Starvation", tip, |ui| form::number_in(ui, &mut game.starvation, 0.0..=1e6, " a minute"));
    ui.checkbox(&mut game.starvation_stacks, "For each empty stat").on_hover_text("Two empty stats cost twice as much");
    controls::camera(ui, &mut game.camera);
    widgets::fold(ui, "Keys", |ui| controls::keys(ui, &mut game.controls));
    widgets::heading(ui, "The player");
    let player = &mut game.player;
    form::row(ui, "Speed", "", |ui| form::number_in(ui, &mut player.speed, 0.5..=30.0, " tiles a second"));
    let pictures = [
        ("Standing", "Also shown wherever a walking sprite is missing", &mut player.sprite),
        ("Walking down", "", &mut player.walking_down),
        ("Walking up", "", &mut player.walking_up),
        ("Walking right", "Mirrored for walking left", &mut player.walking_right),
        ("Portrait", "Shown beside the player's lines", &mut player.portrait),
    ];
    for (label, tip, tile) in pictures {
        form::row(ui, label, tip, |ui| pickers::tile(ui, bench, label, 40.0, tile));
    }
}

pub fn cue(ui: &mut Ui, bench: &mut Workbench, id: Id<Cue>, cue: &mut Cue) {
    widgets::note(ui, "An effect plays it. The game's code gets its key as a signal, and the pack carries its files.");
    form::row(ui, "Animation", "Played over the player", |ui| {
        pickers::tile(ui, bench, "Animation", PICTURE, &mut cue.animation)
    });
    form::row(ui, "Picture", "", |ui| {
        pickers::picture(ui, bench, "picture", crate::ui::ImagePurpose::Cue(id), &mut cue.picture)
    });
    form::row(ui, "Sound", "A WAV, Ogg, MP3 or FLAC file. The preview shows its caption instead of playing it", |ui| {
        let label = if cue.sound.is_some() { "Change the sound" } else { "Choose a sound" };
        bench.requests.extend(
            widgets::button(ui, icons::SOUND, label, "Or drop one on the window")
                .clicked()
                .then_some(Request::ChooseSound(id)),
        );
        cue.sound.take_if(|_| widgets::icon_button(ui, icons::CLOSE, "Clear the sound").clicked());
    });
    form::prose(ui, &bench.content(), "Caption", "What the sound is, in words", &mut cue.caption);
}

pub fn stamp(ui: &mut Ui, bench: &mut Workbench, _: Id<Stamp>, stamp: &mut Stamp) {
    let (room, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 160.0), egui::Sense::hover());
    bench.pictures.stamp(ui.painter(), &bench.content(), stamp, room);
    if widgets::button(ui, icons::BRUSH, "Paint with it", "Go to a level with this as the brush").clicked() {
        bench.requests.push(Request::PaintWith(stamp.clone()));
    }
}

pub fn playthrough(ui: &mut Ui, bench: &mut Workbench, id: Id<Playthrough>, playthrough: &mut Playthrough) {
    widgets::note(
        ui,
        "A recorded run. It is replayed after every edit, and shows up under Problems if it no longer plays the same.",
    );
    bench.requests.extend(widgets::main_button(ui, icons::PLAY, "Watch").clicked().then_some(Request::Watch(id)));
    if bench.survey.worst_in(id.into()) == Some(crate::check::Severity::Failure) {
        let button = widgets::button(
            ui,
            icons::STEP,
            "Go to where it differs",
            "The game waits just before the first input that goes another way",
        );
        bench.requests.extend(button.clicked().then_some(Request::ShowDivergence(id)));
    }
    widgets::heading(ui, &counted(playthrough.inputs.len(), "input"));
    let (content, inputs) = (bench.content(), &playthrough.inputs);
    egui::ScrollArea::vertical().max_height(320.0).show_rows(ui, 16.0, inputs.len(), |ui, rows| {
        for index in rows {
            ui.add(egui::Label::new(format!("{}. {}", index + 1, inputs[index].words(&content))).truncate());
        }
    });
}
