//! The live preview. It plays the content as it is this moment, and never changes it.

mod hud;
mod map_screen;
mod session;
mod talk_box;
mod world_view;

use crate::base::{Point, RawId};
use crate::content::*;
use crate::edit::documents;
use crate::sim::{self, Mode};
use crate::ui::widgets::{self, Row};
use crate::ui::{Workbench, icons, theme};
use egui::{Key, Ui};
use session::Session;
use std::time::Duration;

#[derive(Default)]
pub struct PlayPanel {
    session: Option<Session>,
    world: world_view::WorldView,
    map: map_screen::MapScreen,
}

fn steering(ui: &Ui, bench: &Workbench) -> Point {
    let keys = [[Key::W, Key::ArrowUp], [Key::D, Key::ArrowRight], [Key::S, Key::ArrowDown], [Key::A, Key::ArrowLeft]];
    let is_held = |keys: &[Key; 2]| {
        bench.has_keys && ui.input(|input| !input.modifiers.command && keys.iter().any(|key| input.key_down(*key)))
    };
    keys.iter().zip(Point::SIDES).filter(|(keys, _)| is_held(keys)).fold(Point::ZERO, |sum, (_, side)| sum + side)
}

/// The index of the number key from 1 to 9 that went down.
fn number_pressed(ui: &Ui, bench: &Workbench) -> Option<usize> {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9].into_iter().position(|key| widgets::pressed(ui, bench, key))
}

fn interacts(ui: &Ui, bench: &Workbench) -> bool {
    // Holding the key must not rush through a talk.
    let is_fresh = |event: &egui::Event| matches!(event, egui::Event::Key { key: Key::E | Key::Space | Key::Enter, pressed: true, repeat: false, modifiers, .. } if modifiers.is_none());
    bench.has_keys && ui.input(|input| input.events.iter().any(is_fresh))
}

impl PlayPanel {
    /// Starts a new game, which first carries out some inputs by itself.
    pub fn start(&mut self, content: &Content, script: Vec<Input>) {
        (self.session, self.map) = (Some(Session::new(content, script)), Default::default());
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    pub fn state(&self) -> Option<&sim::State> {
        Some(&self.session.as_ref()?.state)
    }

    /// The nodes or steps of a document that the game is at.
    pub fn live_parts(&self, content: &Content, document: Handle) -> Vec<RawId> {
        let Some(state) = self.state() else { return Vec::new() };
        let steps = document
            .typed()
            .and_then(|quest| content.get(quest))
            .map(|quest| state.live_steps(quest))
            .unwrap_or_default();
        let node = state.talk().filter(|talk| document == talk.dialogue.into()).map(|talk| talk.node.raw());
        steps.into_iter().map(|(step, _)| step.step.raw()).chain(node).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let content = bench.content();
        let Some(session) = &mut self.session else {
            let text = "Walk about in your game while you make it. Edits show at once.";
            return widgets::empty_state(ui, icons::PLAY, "Nothing is playing", text, |ui| {
                if widgets::main_button(ui, icons::PLAY, "Start a game").clicked() {
                    self.start(&content, Vec::new());
                }
            });
        };
        if widgets::toolbar(ui, |ui| toolbar(ui, bench, session)) {
            *session = Session::new(&content, Vec::new());
        }
        let steering = world_view::steered(&content, &session.state, steering(ui, bench));
        session.advance(&content, ui.input(|input| input.time), steering);

        // The game has one look, whichever theme the editor has.
        ui.set_style(ui.ctx().style_of(egui::Theme::Dark));
        let screen = ui.available_rect_before_wrap();
        ui.painter().rect_filled(screen, 0.0, theme::DARK.panel);
        if matches!(session.state.mode, Mode::Map(_)) {
            self.map.show(ui, bench, session);
        } else {
            bench.hint =
                "Walk with the arrows or W, A, S and D, or click. E uses what is near. Click a food to eat it.".into();
            self.world.show(ui, bench, session);
            hud::show(ui, bench, session, screen);
            talk_box::show(ui, bench, session, screen);
        }
        hud::news(ui, &content, session, screen);
        if session.is_running() {
            // Standing still, only the stats change.
            let is_busy = session.is_moving() || steering != Point::ZERO || !session.script.is_empty();
            ui.ctx().request_repaint_after(Duration::from_millis(if is_busy { 0 } else { 250 }));
        }
    }

    /// Everything that has happened, each linked to where it comes from.
    pub fn log(&self, ui: &mut Ui, bench: &mut Workbench) {
        let Some(session) = self.session.as_ref().filter(|session| !session.log.is_empty()) else {
            return widgets::note(ui, "What happens while you play is listed here. Press F5 to play.");
        };
        let (content, tokens) = (bench.content(), theme::tokens(ui));
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        scroll.show_rows(ui, widgets::ROW_HEIGHT, session.log.len(), |ui, rows| {
            for entry in session.log.range(rows) {
                let (seconds, source) = (entry.tick / u64::from(sim::TICKS_PER_SECOND), entry.event.source());
                let (icon, colour) = match entry.event {
                    Event::Refused(_) | Event::Fault { .. } => (icons::WARNING, tokens.warning),
                    _ => (source.map_or(icons::PLAY, |source| icons::of_kind(source.document.kind)), tokens.weak),
                };
                let (words, time) = (entry.event.words(&content), format!("{}:{:02}", seconds / 60, seconds % 60));
                let clicked = Row { detail: &time, ..Row::new(&words) }.with_icon(ui, icon, colour).clicked();
                source.filter(|_| clicked).into_iter().for_each(|source| bench.open(source));
            }
        });
    }
}

/// Returns whether the game should start again.
fn toolbar(ui: &mut Ui, bench: &mut Workbench, session: &mut Session) -> bool {
    let restarts = widgets::button(ui, icons::RESTART, "Restart", "Begin a new game. Shortcut: Shift+F5").clicked();
    widgets::switch(ui, icons::PAUSE, "Pause", "Stop the game's clock", &mut session.is_paused);
    let tip = "Keep this run as a playthrough, which tells you when an edit breaks it";
    let has_run = !session.recorder.playthrough.inputs.is_empty();
    if ui.add_enabled_ui(has_run, |ui| widgets::button(ui, icons::KEEP, "Keep the run", tip)).inner.clicked() {
        let (content, run) = (bench.content(), session.recorder.playthrough.clone());
        if let Some(divergence) = sim::replay(&content, &run).divergence {
            bench.notify(format!("This run does not replay from a new game, {divergence}. Restart and play it again."));
        } else {
            let name = documents::free_name(&content, Kind::Playthrough, "Run");
            bench.selection =
                Some(bench.history.edit("Keep a run", None, |content| documents::add(content, &name, run)).into());
            bench.notify(format!("Kept as the playthrough {name}."));
        }
    }
    if !session.script.is_empty() {
        ui.weak("Watching. Move to take over.");
    }
    restarts
}
