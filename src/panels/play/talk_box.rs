//! The box in which lines are read and choices made.

use super::hud::{corner, plate};
use super::keys;
use super::session::Session;
use crate::content::*;
use crate::sim::Prompt;
use crate::ui::theme::DARK;
use crate::ui::{Workbench, icons, theme};
use egui::{Align, Button, Layout, Rect, RichText, Sense, Ui, Vec2, vec2};

const PORTRAIT: f32 = 68.0;

pub fn show(ui: &mut Ui, bench: &mut Workbench, session: &mut Session, screen: Rect) {
    let content = bench.content();
    let Some(talk) = session.state().talk().cloned() else { return };
    bench.hint = format!(
        "{} or Continue goes on. Number keys choose. Walking away cancels the talk.",
        keys::name(&content, PlayerAction::Interact)
    );
    let prompt = session.state().prompt(&content);
    let speaker = if let Some(Prompt::Line(line)) = prompt { line.speaker } else { Speaker::Player };
    let (character, player) = (talk.character_of(speaker).and_then(|id| content.get(id)), &content.game().player);
    let portrait = character.map_or(player.portrait.or(player.sprite).filter(|_| speaker == Speaker::Player), |own| {
        own.portrait.or(own.sprite)
    });
    let portrait = if let Some(Prompt::Line(line)) = prompt { line.portrait.or(portrait) } else { portrait };

    // The box grows upwards, so it is placed by the height that it had last time.
    let memory = ui.scope_id().with("talk height");
    let (height, width) =
        (ui.data(|data| data.get_temp(memory)).unwrap_or(0.0), (screen.width() - 20.0).clamp(1.0, 620.0));
    let room =
        Rect::from_min_size(screen.center_bottom() - vec2(width / 2.0, height + 10.0), vec2(width, screen.height()));
    let mut child = corner(ui, "talk", room, Layout::top_down(Align::Min));
    let shown = plate().fill(DARK.panel).stroke((1.5, DARK.weak)).inner_margin(12).show(&mut child, |ui| {
        ui.take_available_width();
        let row = ui.horizontal_top(|ui| {
            if portrait.is_some() {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT), Sense::hover());
                ui.painter().rect_filled(rect, theme::RADIUS, DARK.well);
                bench.pictures.tile(ui.painter(), &content, portrait, rect);
                ui.add_space(8.0);
            }
            let words = ui.vertical(|ui| {
                let colour = character.map_or(DARK.blue, |own| theme::colour(own.colour));
                talk.name_of(&content, speaker).map(|name| ui.label(RichText::new(name).color(colour)));
                answer(ui, bench, session.state(), prompt)
            });
            words.inner
        });
        row.inner
    });
    if (shown.response.rect.height() - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(memory, shown.response.rect.height()));
        ui.ctx().request_discard("the talk box changed height");
    }
    shown.inner.into_iter().for_each(|input| session.act(input));
}

fn answer(ui: &mut Ui, bench: &Workbench, state: &crate::sim::State, prompt: Option<Prompt<'_>>) -> Option<Input> {
    if let Some(Prompt::Choices(choices)) = prompt {
        let key = keys::number(ui, bench);
        let is_chosen = |(index, choice): &(usize, &OfferedChoice)| {
            let button = Button::new(format!("{}.  {}", index + 1, choice.text))
                .wrap()
                .right_text("")
                .min_size(vec2(ui.available_width(), 26.0));
            ui.add_enabled(choice.enabled, button).accessible_name(format!("Choose {}", choice.text)).clicked()
                || choice.enabled && key == Some(*index)
        };
        return choices.iter().enumerate().filter(is_chosen).last().map(|(_, choice)| Input::Choose(choice.id));
    }
    let text = if let Some(Prompt::Line(line)) = prompt {
        state.show(bench.history.content(), &line.text)
    } else {
        "…".into()
    };
    ui.add(egui::Label::new(RichText::new(text).size(15.0).color(DARK.strong)).wrap());
    let go_on = Button::new(RichText::new(format!("Continue {}", icons::CLOSED)).weak()).frame_when_inactive(false);
    let clicked =
        ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(go_on).accessible_name("Continue").clicked()).inner;
    (clicked || keys::does(ui, bench, PlayerAction::Interact)).then_some(Input::Continue)
}
