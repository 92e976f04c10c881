//! The controls above the game: restart, pause, step, speed, the timeline, and keeping the run.

use super::session::Session;
use crate::balance::clock;
use crate::content::*;
use crate::edit::documents;
use crate::sim;
use crate::ui::{Workbench, form, icons, theme, widgets};
use egui::{Sense, Ui, WidgetInfo, vec2};

const MAX_ASSUMED_SHOWN: usize = 6;

/// Returns whether the game should start again.
pub fn show(ui: &mut Ui, bench: &mut Workbench, session: &mut Session) -> bool {
    let restarts = widgets::toolbar(ui, |ui| {
        let restarts =
            widgets::icon_toggle(ui, icons::RESTART, "Restart", "Begin a new game. Shortcut: Shift+F5", false)
                .clicked();
        let icon = if session.is_paused { icons::PLAY } else { icons::PAUSE };
        widgets::switch(ui, icon, "Pause", "Stop the game's clock, or carry on from here", &mut session.is_paused);
        widgets::icon_toggle(ui, icons::STEP, "Step", "Go on by one tick or one input", false)
            .clicked()
            .then(|| session.step());
        let speeds = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0].map(|speed| (speed, format!("{speed}×")));
        session.speed = form::menu(ui, "Speed", &format!("{}×", session.speed), speeds).unwrap_or(session.speed);
        let tip = "As a playthrough, which tells you when an edit breaks it";
        if ui
            .add_enabled_ui(session.tape.has_a_run(), |ui| {
                widgets::icon_toggle(ui, icons::KEEP, "Keep the run", tip, false)
            })
            .inner
            .clicked()
        {
            keep(bench, session);
        }
        (!session.script.is_empty()).then(|| ui.weak("Watching").on_hover_text("Move to take over"));
        timeline(ui, session);
        restarts
    });
    if !session.assumed.is_empty() {
        widgets::toolbar(ui, |ui| {
            let is_read = widgets::icon_button(ui, icons::CLOSE, "Hide what was assumed").clicked();
            let more = session
                .assumed
                .len()
                .checked_sub(MAX_ASSUMED_SHOWN)
                .filter(|more| *more > 0)
                .map(|more| format!("; and {more} more in the play log"));
            let shown = &session.assumed[..session.assumed.len().min(MAX_ASSUMED_SHOWN)];
            widgets::note(
                ui,
                format!("To start here, it is assumed that {}{}.", shown.join("; "), more.unwrap_or_default()),
            );
            is_read.then(|| session.assumed.clear());
        });
    }
    restarts
}

/// The whole run as a bar, with a dot for each milestone.
fn timeline(ui: &mut Ui, session: &mut Session) {
    let (tokens, last) = (theme::tokens(ui), session.tape.last_moment().max(1) as f32);
    let (rect, response) = ui.allocate_exact_size(
        vec2((ui.available_size_before_wrap().x - 48.0).max(60.0), 24.0),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Timeline"));
    let bar = rect.shrink2(vec2(6.0, 10.0));
    if let Some(at) =
        response.on_hover_text("Drag to go back to any moment, and play on from there").interact_pointer_pos()
    {
        session.seek((((at.x - bar.left()) / bar.width()).clamp(0.0, 1.0) * last).round() as usize);
    }
    let place = |moment: usize| bar.lerp_inside(vec2(moment as f32 / last, 0.5));
    ui.painter().rect_filled(bar, 2.0, tokens.hover);
    ui.painter().rect_filled(bar.with_max_x(place(session.tape.moment()).x), 2.0, tokens.weak);
    for entry in session.tape.log().iter().rev().filter(|entry| entry.event.is_milestone()).take(200) {
        ui.painter().circle_filled(place(entry.moment), 3.0, tokens.good);
    }
    ui.painter().circle_filled(place(session.tape.moment()), 6.0, tokens.accent);
    ui.weak(clock(session.state().tick));
}

fn keep(bench: &mut Workbench, session: &Session) {
    let content = bench.content();
    let run = session.tape.playthrough(&content);
    if let Some(divergence) = sim::replay(&content, &run).divergence {
        return bench
            .notify(format!("This run does not replay from a new game, {divergence}. Restart and play it again."));
    }
    let name = documents::free_name(&content, Kind::Playthrough, "Run");
    bench.selection =
        Some(bench.history.edit("Keep a run", None, |content| documents::add(content, &name, run)).into());
    bench.notify(format!("Kept as the playthrough {name}."));
}
