//! What lies over the world while playing: stats, the quest log, the bag, and news.

use super::session::Session;
use crate::content::*;
use crate::sim::Mode;
use crate::ui::canvas::name_region;
use crate::ui::theme::DARK;
use crate::ui::{Workbench, icons, theme, widgets};
use egui::{Align, Align2, FontId, Frame, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

/// How long news stays up, in seconds.
const NEWS_TIME: f64 = 3.0;
const MARGIN: f32 = 10.0;

/// A dark, half clear box for text over the world.
pub fn plate() -> Frame {
    Frame::new().fill(DARK.well.gamma_multiply(0.86)).corner_radius(8).inner_margin(8)
}

/// A part of the screen that takes no room from the rest.
pub fn corner(ui: &mut Ui, name: &str, rect: Rect, layout: Layout) -> Ui {
    let mut child = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
    child.spacing_mut().item_spacing = vec2(4.0, 3.0);
    child
}

pub fn show(ui: &mut Ui, bench: &mut Workbench, session: &mut Session, screen: Rect) {
    let (content, room) = (bench.content(), screen.shrink(MARGIN));
    stats(&mut corner(ui, "stats", room, Layout::top_down(Align::Min)), &content, session);
    let width = (room.width() * 0.5).min(230.0);
    quests(
        &mut corner(ui, "quests", room.with_min_x(room.right() - width), Layout::top_down(Align::Min)),
        &content,
        session,
    );
    match session.state.mode {
        Mode::Exploring => bag(
            &mut corner(ui, "bag", room.with_min_y(room.bottom() - 44.0), Layout::left_to_right(Align::Max)),
            bench,
            session,
        ),
        Mode::GameOver => {
            ui.painter().rect_filled(screen, 0.0, theme::ART_SHADOW);
            let mut middle = corner(ui, "end", screen, Layout::top_down(Align::Center));
            widgets::empty_state(
                &mut middle,
                icons::of_kind(Kind::Stat),
                "Game over",
                "Restart to play again.",
                |_| {},
            );
        }
        _ => {}
    }
}

fn stats(ui: &mut Ui, content: &Content, session: &Session) {
    let stats = content.stats();
    if stats.is_empty() {
        return;
    }
    plate().show(ui, |ui| {
        for stat in stats {
            let (value, (rect, _)) =
                (session.state.stat(stat), ui.allocate_exact_size(vec2(112.0, 21.0), Sense::hover()));
            let (share, shown) =
                ((value.to_f32() / stat.maximum.to_f32().max(0.001)).clamp(0.0, 1.0), value.to_f32().ceil());
            let (text, bar) = rect.split_top_bottom_at_y(rect.bottom() - 5.0);
            name_region(ui, stat.id, rect, || format!("{} {shown}", stat.name));
            widgets::paint_line(ui, text.with_max_x(text.right() - 26.0), stat.name, 11.5, DARK.text);
            ui.painter().text(
                text.right_center(),
                Align2::RIGHT_CENTER,
                shown,
                FontId::proportional(11.5),
                if share < 0.2 { DARK.error } else { DARK.weak },
            );
            ui.painter().rect_filled(bar, 2.0, DARK.hover);
            ui.painter().rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 2.0, theme::colour(stat.colour));
        }
    });
}

fn quests(ui: &mut Ui, content: &Content, session: &Session) {
    let (state, quests) = (&session.state, session.state.active_quests(content));
    if quests.is_empty() {
        return;
    }
    plate().show(ui, |ui| {
        ui.take_available_width();
        for quest in quests.iter().take(5) {
            let title = ui.label(RichText::new(format!("{} {}", icons::FLAG, quest.name)).color(DARK.accent));
            (!quest.description.is_empty()).then(|| title.on_hover_text(&quest.description));
            for (id, step) in state.live_steps(*quest) {
                let tally = state.tally(content, id).map(|tally| format!(" ({} of {})", tally.count, tally.goal));
                ui.label(RichText::new(step.summary(content) + &tally.unwrap_or_default()).size(12.5));
            }
        }
        if quests.len() > 5 {
            ui.weak(format!("and {} more", quests.len() - 5));
        }
    });
}

fn bag(ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
    let (content, key) = (bench.content(), super::number_pressed(ui, bench));
    egui::ScrollArea::horizontal().show(ui, |ui| {
        for (index, (item, count)) in session.state.bag.clone().into_iter().enumerate() {
            let (name, (rect, slot)) = (content.name_of(item), ui.allocate_exact_size(Vec2::splat(44.0), Sense::CLICK));
            let food = Handle::from(item).typed::<Food>().and_then(|food| content.get(food));
            slot.widget_info(|| {
                WidgetInfo::labeled(
                    egui::Role::Button,
                    true,
                    format!("{} {name}", if food.is_some() { "Eat" } else { "Carried" }),
                )
            });
            ui.painter().rect(rect, 8.0, plate().fill, ui.style().interact(&slot).bg_stroke, egui::StrokeKind::Inside);
            bench.pictures.document(ui, &content, item.into(), rect.shrink(6.0));
            ui.painter().text(
                rect.max - vec2(4.0, 2.0),
                Align2::RIGHT_BOTTOM,
                count,
                FontId::proportional(12.0),
                DARK.strong,
            );
            let slot = slot.on_hover_ui(|ui| {
                ui.strong(&*name);
                item.get(&content).filter(|item| !item.description.is_empty()).map(|item| ui.label(&item.description));
                for effect in food.iter().flat_map(|food| &food.data.effects) {
                    ui.weak(format!("{} {:+}", content.name_of(effect.stat), effect.amount));
                }
                food.map(|_| {
                    ui.weak(if index < 9 {
                        format!("Click, or press {}, to eat it", index + 1)
                    } else {
                        "Click to eat it".into()
                    })
                });
            });
            if let Some(food) = food.filter(|_| slot.clicked() || key == Some(index)) {
                session.act(Input::Eat(food.id));
            }
        }
    });
}

/// The latest events that a player would want to hear of.
pub fn news(ui: &Ui, content: &Content, session: &Session, screen: Rect) {
    let recent = session.log.iter().rev().take_while(|entry| session.time - entry.time < NEWS_TIME);
    let coloured = recent.filter_map(|entry| match entry.event {
        Event::QuestStarted(_) | Event::QuestCompleted(_) | Event::GroupGained(_) => Some((entry, DARK.accent)),
        Event::Refused(_) | Event::Fault { .. } | Event::StatEmptied(_) | Event::CollectionReset(_) => {
            Some((entry, DARK.error))
        }
        Event::ItemGained(..)
        | Event::ItemLost(..)
        | Event::Collected { .. }
        | Event::Ate(_)
        | Event::GroupEntered(_) => Some((entry, DARK.strong)),
        _ => None,
    });
    let painter = ui.painter_at(screen);
    for (row, (entry, colour)) in (0u8..3).zip(coloured) {
        let at = screen.center_top() + vec2(0.0, (screen.height() * 0.3).min(150.0) + f32::from(row) * 22.0);
        widgets::paint_tag(&painter, at, &entry.event.words(content), colour);
        ui.ctx().request_repaint_after_secs((NEWS_TIME - (session.time - entry.time)) as f32 + 0.05);
    }
}
