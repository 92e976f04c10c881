//! What lies over the world while playing: stats, the quest log, the bag, and news.

use super::keys;
use super::session::{NEWS_TIME, Session};
use crate::content::*;
use crate::sim::Mode;
use crate::ui::canvas::name_region;
use crate::ui::theme::DARK;
use crate::ui::{Workbench, icons, theme, widgets};
use egui::{Align, Align2, FontId, Frame, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

const MARGIN: f32 = 10.0;
const SLOT: f32 = 44.0;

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
        bench,
        session,
    );
    match session.state().mode {
        Mode::Exploring => bag(
            &mut corner(ui, "bag", room.with_min_y(room.bottom() - SLOT), Layout::left_to_right(Align::Max)),
            bench,
            session,
        ),
        Mode::Bag => super::inventory::show(ui, bench, session, screen),
        Mode::GameOver => {
            ui.painter().rect_filled(screen, 0.0, theme::ART_SHADOW);
            let mut middle = corner(ui, "end", screen, Layout::top_down(Align::Center));
            let cause = session.state().death.as_ref().map(|death| death.words(&content)).unwrap_or_default();
            let text = format!(
                "{cause}, at {}.\nRestart, or drag the timeline back.",
                crate::balance::clock(session.state().tick)
            );
            widgets::empty_state(&mut middle, icons::of_kind(Kind::Stat), "Game over", &text, |_| {});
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
                (session.state().stat(stat), ui.allocate_exact_size(vec2(112.0, 21.0), Sense::hover()));
            let (share, shown) = (
                (value.to_f32() / session.state().maximum(stat).to_f32().max(0.001)).clamp(0.0, 1.0),
                value.to_f32().ceil(),
            );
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

/// A quest's name and its live steps.
pub fn quest(ui: &mut Ui, bench: &mut Workbench, state: &crate::sim::State, quest: View<'_, Quest>) {
    let content = &bench.content();
    ui.label(RichText::new(format!("{} {}", icons::FLAG, quest.name)).color(DARK.accent));
    for (id, step) in state.live_steps(quest) {
        let words = if step.text.is_empty() { step.summary(content) } else { state.show(content, &step.text) };
        let tally =
            state.tally(content, id).map(|tally| format!(" ({} of {})", tally.count, tally.goal)).unwrap_or_default();
        ui.horizontal_top(|ui| {
            if step.visual.is_some() {
                let (square, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
                bench.pictures.tile(ui.painter(), content, step.visual, square);
            }
            ui.add(
                egui::Label::new(
                    RichText::new(format!("{}{words}{tally}", if step.optional { "Optional: " } else { "" }))
                        .size(12.5),
                )
                .wrap(),
            );
        });
    }
}

fn quests(ui: &mut Ui, bench: &mut Workbench, session: &Session) {
    const MAX_SHOWN: usize = 4;
    let content = bench.content();
    let quests = session.state().active_quests(&content);
    if quests.is_empty() {
        return;
    }
    plate().show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().interact_size.y = 0.0;
        quests.iter().take(MAX_SHOWN).for_each(|own| quest(ui, bench, session.state(), *own));
        if quests.len() > MAX_SHOWN {
            ui.weak(format!("and {} more in the inventory", quests.len() - MAX_SHOWN));
        }
    });
}

fn bag(ui: &mut Ui, bench: &mut Workbench, session: &mut Session) {
    let (rect, button) = ui.allocate_exact_size(Vec2::splat(SLOT), Sense::CLICK);
    button.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Open the inventory"));
    ui.painter().rect(rect, 8.0, plate().fill, ui.style().interact(&button).bg_stroke, egui::StrokeKind::Inside);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icons::BAG, FontId::proportional(22.0), DARK.text);
    let tip = format!("Inventory. Shortcut: {}", keys::name(bench.history.content(), PlayerAction::Inventory));
    button.on_hover_text(tip).clicked().then(|| session.act(Input::OpenBag));
    let fitting = (ui.available_width() / (SLOT + 4.0)) as usize;
    (0..session.state().bag.len().min(fitting)).for_each(|index| item_slot(ui, bench, session, index));
}

/// The thing at a place in the bag. A food is eaten by a click or by its number.
pub fn item_slot(ui: &mut Ui, bench: &mut Workbench, session: &mut Session, index: usize) {
    let (content, state) = (bench.content(), session.state());
    let Some((item, count)) = state.bag.get(index).copied() else { return };
    let (name, (rect, slot)) = (content.name_of(item), ui.allocate_exact_size(Vec2::splat(SLOT), Sense::CLICK));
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
    ui.painter().text(rect.max - vec2(4.0, 2.0), Align2::RIGHT_BOTTOM, count, FontId::proportional(12.0), DARK.strong);
    let slot = slot.on_hover_ui(|ui| {
        ui.strong(&*name);
        item.get(&content)
            .filter(|item| !item.description.is_empty())
            .map(|item| ui.label(state.show(&content, &item.description)));
        for effect in food.iter().flat_map(|food| &food.data.effects) {
            ui.weak(effect.words(&content));
        }
        food.map(|_| {
            ui.weak(if index < 9 {
                format!("Click, or press {}, to eat it", index + 1)
            } else {
                "Click to eat it".into()
            })
        });
    });
    if let Some(food) = food.filter(|_| slot.clicked() || keys::number(ui, bench) == Some(index)) {
        session.act(Input::Eat(food.id));
    }
}

/// The latest events that a player would want to hear of. A cue shows its picture, and its sound as a caption.
pub fn news(ui: &Ui, bench: &mut Workbench, session: &Session, screen: Rect) {
    let (content, painter) = (bench.content(), ui.painter_at(screen));
    let mut at = screen.center_top() + vec2(0.0, (screen.height() * 0.3).min(150.0));
    for (index, (time, event)) in session.news.iter().rev().enumerate().take(12) {
        ui.ctx().request_repaint_after_secs((NEWS_TIME - (session.time - time)).max(0.0) as f32 + 0.05);
        let (words, colour) = match event {
            Event::QuestStarted(_)
            | Event::QuestCompleted(_)
            | Event::GroupGained(_)
            | Event::WorldUnlocked(_)
            | Event::Travelled(_) => (event.words(&content), DARK.accent),
            Event::Refused(_) | Event::Fault { .. } | Event::StatEmptied(_) | Event::CollectionReset(_) => {
                (event.words(&content), DARK.error)
            }
            Event::ItemGained(..)
            | Event::ItemLost(..)
            | Event::Collected { .. }
            | Event::Ate(_)
            | Event::GroupEntered(_)
            | Event::Slept
            | Event::Crafted(_)
            | Event::Harvested(_)
            | Event::Missed => (event.words(&content), DARK.strong),
            Event::Cue(cue) => {
                let Some(cue) = content.get(*cue) else { continue };
                if let Some(picture) = cue.picture {
                    bench.pictures.sheet(
                        &painter,
                        &content,
                        picture,
                        crate::ui::fitted(picture.size, Rect::from_center_size(screen.center(), screen.size() * 0.4)),
                    );
                }
                let caption = Some(session.state().show(&content, &cue.caption)).filter(|caption| !caption.is_empty());
                let Some(caption) = caption.or(cue.sound.map(|_| cue.name.into())) else { continue };
                (format!("{} {caption}", icons::SOUND), DARK.blue)
            }
            _ => continue,
        };
        widgets::paint_tag(&painter, at, &words, colour);
        name_region(ui, ("news", index), Rect::from_pos(at), || words.clone());
        at.y += 22.0;
    }
}

/// A card for the latest thing that has been found for the first time.
pub fn celebration(ui: &mut Ui, bench: &mut Workbench, session: &Session, screen: Rect) {
    let content = bench.content();
    let found = session
        .news
        .iter()
        .rev()
        .find_map(|(_, event)| if let Event::FirstFound(item) = event { Some(*item) } else { None });
    let Some((id, item)) =
        found.and_then(|id| Some((id, id.get(&content)?))).filter(|_| session.state().mode == Mode::Exploring)
    else {
        return;
    };
    let room =
        Rect::from_min_size(screen.center_bottom() - vec2(150.0, SLOT + 112.0), vec2(300.0, 200.0)).intersect(screen);
    plate().stroke((1.5, DARK.accent)).show(&mut corner(ui, "first find", room, Layout::top_down(Align::Min)), |ui| {
        ui.take_available_width();
        ui.horizontal_top(|ui| {
            let (square, _) = ui.allocate_exact_size(Vec2::splat(64.0), Sense::hover());
            if !bench.pictures.tile(ui.painter(), &content, item.portrait, square) {
                bench.pictures.document(ui, &content, id.into(), square);
            }
            ui.vertical(|ui| {
                ui.label(
                    RichText::new(format!("{} First find: {}", icons::REWARD, content.name_of(id)))
                        .size(15.0)
                        .color(DARK.accent),
                );
                widgets::note(ui, session.state().show(&content, &item.description));
            });
        });
    });
}
