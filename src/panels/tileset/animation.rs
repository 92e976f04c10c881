//! The animation editor: the five modes as moving patches, and the strip of frames.

use crate::base::{Area, Flips, Id, Size};
use crate::content::*;
use crate::edit::tiles::{self, FramesLie};
use crate::render::TilesetArt;
use crate::ui::{Quads, Workbench, fitted, form, icons, theme, widgets};
use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

const PATCH: Size = Size::new(4, 2);
const MAX_FRAMES: usize = 1024;

pub struct AnimationEditor {
    /// Whether tiles that are clicked become frames instead of being selected.
    pub takes_frames: bool,
    lie: FramesLie,
    block_frames: u32,
}

impl Default for AnimationEditor {
    fn default() -> Self {
        Self { takes_frames: false, lie: FramesLie::Right, block_frames: 4 }
    }
}

/// Adds frames to the first selected tile, whose own picture is the first frame if it has none yet.
pub fn add_frames(bench: &mut Workbench, id: Id<Tileset>, selected: &[u32], frames: &[u32]) {
    bench.edit(id, "Add frames", |_, tileset| {
        let first = selected.first()?;
        let animation = tileset.tiles.get_mut(first)?.animation.get_or_insert_with(|| Animation::of([*first]));
        let room = MAX_FRAMES.saturating_sub(animation.frames.len());
        animation.frames.extend(Animation::of(frames.iter().copied().take(room)).frames);
        Some(())
    });
}

fn about(mode: AnimationMode) -> &'static str {
    match mode {
        AnimationMode::Sequential => "Every copy shows the same frame",
        AnimationMode::RandomStart => "Each cell starts on its own frame, then keeps the order",
        AnimationMode::Random => "Each cell draws every next frame by chance",
        AnimationMode::Shuffled => "Each cell loops an order of its own",
        AnimationMode::PingPong => "Forward and back",
    }
}

impl AnimationEditor {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<Tileset>, selected: &[u32]) {
        // The height is the same whatever is selected, so the tiles above never move under the pointer.
        ui.set_min_height(176.0);
        let content = bench.content();
        let first = selected.first().and_then(|number| content.tile(TileRef { tileset: id, number: *number }));
        let Some((art, tile)) = bench.pictures.art.tileset(&content, id).zip(first) else {
            self.takes_frames = false;
            return widgets::empty_state(
                ui,
                icons::ANIMATION,
                "Animation",
                "Drag over the frames of an animation above, then pick how it plays.",
                |_| {},
            );
        };
        let (is_new, before) = (
            tile.animation.is_none(),
            tile.animation.clone().unwrap_or_else(|| Animation::of(selected.iter().copied().take(MAX_FRAMES))),
        );
        let (mut animation, mut is_removed) = (before.clone(), false);
        ui.horizontal_wrapped(|ui| {
            form::number_in(ui, &mut animation.speed, 0.1..=60.0, " a second")
                .accessible_name("Frames a second")
                .on_hover_text("Frames a second");
            if animation.mode == AnimationMode::Random {
                ui.checkbox(&mut animation.avoid_repeats, "No repeats")
                    .on_hover_text("Never the same frame twice running");
            }
            let add = egui::Button::new(format!("{} Add frames", icons::ADD)).selected(self.takes_frames);
            self.takes_frames ^= ui
                .add(add)
                .accessible_name("Add frames")
                .on_hover_text("While this is on, tiles that you click above become frames")
                .clicked();
            self.block(ui, bench, id, &art, selected);
            is_removed = !is_new && widgets::icon_button(ui, icons::DELETE, "Remove the animation").clicked();
        });
        let mut is_chosen = false;
        ScrollArea::horizontal().id_salt("modes").show(ui, |ui| {
            ui.horizontal(|ui| {
                for mode in AnimationMode::ALL {
                    let is_current = !is_new && animation.mode == *mode;
                    if patch(ui, bench, &art, selected[0], &Animation { mode: *mode, ..animation.clone() }, is_current)
                    {
                        (animation.mode, is_chosen) = (*mode, true);
                    }
                }
            })
        });
        ScrollArea::horizontal()
            .id_salt("frames")
            .show(ui, |ui| ui.horizontal(|ui| strip(ui, bench, id, &mut animation)));
        if is_removed || is_chosen || animation != before {
            bench.edit(id, "Animate", |_, tileset| {
                apply(tileset, selected, &before, (!is_removed).then_some(animation))
            });
        }
        self.takes_frames &= !ui.input(|input| input.key_pressed(egui::Key::Escape));
    }

    fn block(&mut self, ui: &mut Ui, bench: &mut Workbench, id: Id<Tileset>, art: &TilesetArt, selected: &[u32]) {
        ui.separator();
        let tip = "Animate every selected tile at once, with frames from the blocks beside the selection";
        if widgets::button(ui, icons::ANIMATION, "Animate the block", tip).clicked()
            && let Some(block) = super::block_of(art, selected)
        {
            bench.edit(id, "Animate a block", |_, tileset| {
                tiles::animate_block(tileset, block, self.lie, self.block_frames)
            });
        }
        form::whole(ui, &mut self.block_frames, 2..=256, " frames").accessible_name("Frames of the block");
        form::choice(ui, "Where the frames are", &mut self.lie);
    }
}

/// The first tile gets the animation. The other animated ones keep their frames, and follow its timing and mode.
fn apply(tileset: &mut Tileset, selected: &[u32], before: &Animation, after: Option<Animation>) {
    for (index, number) in selected.iter().enumerate() {
        let Some(tile) = tileset.tiles.get_mut(number) else { continue };
        match (&after, &mut tile.animation) {
            (Some(after), Some(other)) if index > 0 => {
                (other.mode, other.speed, other.avoid_repeats) = (after.mode, after.speed, after.avoid_repeats);
                if before.frames.len() == after.frames.len() && other.frames.len() == after.frames.len() {
                    other
                        .frames
                        .iter_mut()
                        .zip(&after.frames)
                        .for_each(|(frame, lead)| frame.milliseconds = lead.milliseconds);
                }
            }
            (Some(_), None) if index > 0 => {}
            _ => tile.animation.clone_from(&after),
        }
    }
}

/// A few cells playing an animation. Returns whether it was clicked.
fn patch(
    ui: &mut Ui,
    bench: &mut Workbench,
    art: &TilesetArt,
    number: u32,
    animation: &Animation,
    is_current: bool,
) -> bool {
    let (tokens, side, label) = (theme::tokens(ui), 24.0, animation.mode.label());
    let cells = vec2(PATCH.width as f32, PATCH.height as f32) * side;
    let (rect, response) = ui.allocate_exact_size(cells + vec2(10.0, 28.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_current, label));
    let edge = if is_current { (2.0, tokens.accent).into() } else { ui.style().interact(&response).bg_stroke };
    ui.painter().rect(
        rect,
        theme::RADIUS,
        if is_current { tokens.selection } else { tokens.raised },
        edge,
        StrokeKind::Inside,
    );
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 5.0),
        Align2::CENTER_BOTTOM,
        label,
        FontId::proportional(12.5),
        tokens.text,
    );
    let (timeline, mut quads) = (Timeline::new(animation), Quads::new(ui.painter()));
    for (cell, timeline) in Area::of(PATCH).points().filter_map(|cell| Some((cell, timeline.as_ref()?))) {
        let Showing { tile, until } = timeline.at(number, cell, 0, bench.pictures.time);
        let room = Rect::from_min_size(
            rect.min + vec2(5.0, 5.0) + vec2(cell.x as f32, cell.y as f32) * side,
            Vec2::splat(side),
        );
        if let Some(picture) = art.tile(tile).map(|tile| &tile.picture) {
            let place = if picture.size.width == picture.size.height { room } else { fitted(picture.size, room) };
            bench.pictures.add(&mut quads, picture, place, Flips::default(), Color32::WHITE);
            bench.pictures.changes_at(until);
        }
    }
    response.on_hover_text(about(animation.mode)).clicked()
}

fn strip(ui: &mut Ui, bench: &mut Workbench, id: Id<Tileset>, animation: &mut Animation) {
    let (content, count, mut moved, mut removed) = (bench.content(), animation.frames.len(), None, None);
    for index in 0..count {
        let (rect, picture) = ui.allocate_exact_size(vec2(62.0, 62.0), Sense::hover());
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let (frame, (top, bottom)) = (animation.frames[index], rect.split_top_bottom_at_y(rect.bottom() - 24.0));
        let handle = ui
            .interact(top, picture.id.with("picture"), Sense::click_and_drag())
            .on_hover_text("Drag to reorder. Right-click for more.");
        handle.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Frame {}", index + 1)));
        ui.painter().rect_filled(top, theme::RADIUS, theme::tokens(ui).well);
        widgets::paint_highlight(ui, top, &handle, handle.dnd_hover_payload::<usize>().is_some());
        bench.pictures.tile(ui.painter(), &content, Some(TileRef { tileset: id, number: frame.tile }), top.shrink(2.0));
        handle.dnd_set_drag_payload(index);
        moved = handle.dnd_release_payload::<usize>().map(|from| (*from, index)).or(moved);
        handle.context_menu(|ui| {
            if ui.add_enabled(frame.milliseconds.is_some(), egui::Button::new("Follow the speed")).clicked() {
                animation.frames[index].milliseconds = None;
            }
            removed =
                ui.add_enabled(count > 1, egui::Button::new("Remove the frame")).clicked().then_some(index).or(removed);
        });
        let mut length = (animation.length_of(frame) / 1000) as u32;
        let field = widgets::at_end_of(ui, bottom, |ui| {
            ui.spacing_mut().interact_size.x = bottom.width();
            ui.spacing_mut().button_padding.x = 2.0;
            form::whole(ui, &mut length, 1..=600_000, " ms")
        });
        if field.accessible_name(format!("Length of frame {}", index + 1)).changed() {
            animation.frames[index].milliseconds = Some(length);
        }
    }
    if let Some((from, to)) = moved.filter(|(from, _)| *from < count) {
        let frame = animation.frames.remove(from);
        animation.frames.insert(to, frame);
    }
    removed.into_iter().for_each(|index| _ = animation.frames.remove(index));
}
