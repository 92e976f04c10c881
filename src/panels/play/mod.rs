//! The live preview. It plays the content as it is this moment, and never changes it.

mod hud;
mod inventory;
mod keys;
mod lens;
mod log;
mod map_screen;
mod session;
mod talk_box;
mod transport;
mod watch;
mod world_view;

use crate::base::{Point, RawId};
use crate::content::*;
use crate::sim::{self, Mode, Scene};
use crate::ui::{Workbench, icons, theme, widgets};
use egui::Ui;
use session::Session;
use std::time::Duration;

#[derive(Default)]
pub struct PlayPanel {
    session: Option<Session>,
    world: world_view::WorldView,
    map: map_screen::MapScreen,
    log: log::Log,
    watch: watch::Watch,
}

impl PlayPanel {
    /// Starts a new game, in which some inputs have already been carried out.
    pub fn start(&mut self, content: &Content, done: &[Input]) {
        *self = Self { session: Some(Session::new(content, fastrand::u32(..), done)), ..Self::default() };
    }

    /// Plays a recording from the input with an index. From any but the first, it waits to be told to go on.
    pub fn watch(&mut self, content: &Content, run: &Playthrough, from: usize) {
        let (done, left) = run.inputs.split_at(from.min(run.inputs.len()));
        let mut session = Session::new(content, run.seed, done);
        (session.script, session.is_paused) = (left.iter().cloned().collect(), from > 0);
        *self = Self { session: Some(session), ..Self::default() };
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    pub fn state(&self) -> Option<&sim::State> {
        Some(self.session.as_ref()?.state())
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
                widgets::main_button(ui, icons::PLAY, "Start a game").clicked().then(|| self.start(&content, &[]));
            });
        };
        session.follow_edits(&content);
        if transport::show(ui, bench, session) {
            *session = Session::new(&content, fastrand::u32(..), &[]);
        }
        let keys = keys::steering(ui, bench);
        let steering = lens::steered(&Scene::new(&content, session.state()), self.world.turning.angle(), keys);
        session.advance(ui.input(|input| input.time), steering);

        // The game has one look, whichever theme the editor has.
        ui.set_style(ui.ctx().style_of(egui::Theme::Dark));
        let screen = ui.available_rect_before_wrap();
        ui.painter().rect_filled(screen, 0.0, theme::DARK.panel);
        if matches!(session.state().mode, Mode::Map(_)) {
            self.map.show(ui, bench, session);
        } else {
            let [interact, bag] =
                [PlayerAction::Interact, PlayerAction::Inventory].map(|action| keys::name(&content, action));
            bench.hint =
                format!("Walk with the keys, or click. {interact} uses what is near, and {bag} opens the inventory.");
            self.world.show(ui, bench, session);
            hud::show(ui, bench, session, screen);
            hud::celebration(ui, bench, session, screen);
            talk_box::show(ui, bench, session, screen);
        }
        hud::news(ui, bench, session, screen);
        if session.is_running() {
            // Standing still, only the stats change.
            let is_busy = session.state().walking
                || session.state().is_busy()
                || keys != Point::ZERO
                || !session.script.is_empty();
            ui.ctx().request_repaint_after(Duration::from_millis(if is_busy { 0 } else { 250 }));
        }
    }

    pub fn show_log(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        match self.session.as_mut().filter(|session| !session.tape.log().is_empty()) {
            Some(session) => self.log.show(ui, bench, session),
            None => widgets::note(
                ui,
                "What happens while you play is listed here, with the reason for each thing. Press F5 to play.",
            ),
        }
    }

    pub fn show_watch(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let Some(session) = &mut self.session else {
            return widgets::note(
                ui,
                "While you play, variables, stats and quests can be watched and set here. Press F5 to play.",
            );
        };
        session.follow_edits(bench.history.content());
        self.watch.show(ui, bench, session);
    }
}
