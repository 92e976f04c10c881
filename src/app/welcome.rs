//! The first screen: a new project, recent ones, and the samples.

use super::commands::Command;
use super::projects::Next;
use super::settings::Recent;
use crate::content::{Kind, Level};
use crate::render::{Art, Rendering, render_level};
use crate::store::samples::{self, Sample};
use crate::ui::widgets::{self, Row};
use crate::ui::{Job, Jobs, icons, theme};
use egui::{
    ColorImage, FontId, Rect, RichText, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2,
};

const CARD: egui::Vec2 = vec2(330.0, 280.0);
const GAP: f32 = 20.0;

#[derive(Default)]
pub struct Welcome {
    covers: Vec<TextureHandle>,
    drawing: Job<Vec<ColorImage>>,
}

fn cover(sample: &Sample) -> ColorImage {
    let content = sample.content();
    let draw = |level: &Level| {
        render_level(&mut Art::default(), &content, level, Rendering { objects: true, ..Rendering::default() }).ok()
    };
    let image = content
        .by_key::<Level>(sample.cover)
        .and_then(|level| draw(&level))
        .unwrap_or_else(|| image::RgbaImage::new(1, 1));
    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image)
}

impl Welcome {
    pub fn show(&mut self, ui: &mut Ui, jobs: &Jobs, recent: &[Recent]) -> Option<Command> {
        if let Some(images) = self.drawing.finished() {
            self.covers = images
                .into_iter()
                .map(|image| ui.ctx().load_texture("cover", image, TextureOptions::NEAREST))
                .collect();
        } else if self.covers.is_empty() && !self.drawing.is_running() {
            self.drawing = jobs.start(|| samples::ALL.iter().map(cover).collect());
        }
        let panel = egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(theme::tokens(ui).well));
        let shown = panel.show(ui, |ui| {
            let (width, height) = (CARD.x * 2.0 + GAP, 480.0 + recent.len() as f32 * widgets::ROW_HEIGHT);
            let margin = ((ui.available_size() - vec2(width, height)) * vec2(0.5, 0.35)).max(vec2(8.0, 8.0));
            let page = egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let room = Rect::from_min_size(ui.cursor().min + margin, vec2(width, height));
                ui.scope_builder(egui::UiBuilder::new().max_rect(room), |ui| self.page(ui, recent)).inner
            });
            page.inner
        });
        shown.inner
    }

    fn page(&self, ui: &mut Ui, recent: &[Recent]) -> Option<Command> {
        let mut chosen = None;
        ui.label(RichText::new("Questloom").size(40.0).strong());
        ui.label(
            RichText::new("Paint levels, write dialogue and quests, tune foods, and play it all as you go.")
                .size(15.0)
                .weak(),
        );
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = vec2(16.0, 8.0);
            if widgets::main_button(ui, icons::ADD, "Start a new project").on_hover_text("Shortcut: Ctrl+N").clicked() {
                chosen = Some(Command::Go(Next::New));
            }
            if widgets::button(
                ui,
                icons::FOLDER,
                "Open a project",
                "Or drop its folder on this window. Shortcut: Ctrl+O",
            )
            .clicked()
            {
                chosen = Some(Command::Open);
            }
        });
        ui.add_space(12.0);
        widgets::heading(ui, "Start from your own copy of a sample");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
            for (index, sample) in samples::ALL.iter().enumerate() {
                if card(ui, sample, self.covers.get(index)) {
                    chosen = Some(Command::Go(Next::Sample(sample)));
                }
            }
        });
        if !recent.is_empty() {
            ui.add_space(8.0);
            widgets::heading(ui, "Recent projects");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for Recent { name, folder } in recent {
            let detail = folder.display().to_string();
            let row = Row { detail: &detail, ..Row::new(name) }.with_icon(
                ui,
                icons::of_kind(Kind::Game),
                theme::tokens(ui).weak,
            );
            if row.accessible_name(format!("Open {name}")).clicked() {
                chosen = Some(Command::Go(Next::Open(folder.clone())));
            }
        }
        chosen
    }
}

fn card(ui: &mut Ui, sample: &Sample, cover: Option<&TextureHandle>) -> bool {
    let (tokens, (rect, response)) = (theme::tokens(ui), ui.allocate_exact_size(CARD, Sense::click()));
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, sample.title));
    let edge = if response.hovered() || response.has_focus() { (2.0, tokens.accent) } else { (1.0, tokens.border) };
    ui.painter().rect(rect, 10.0, tokens.panel, edge, StrokeKind::Inside);
    let (picture, words) = rect.shrink(9.0).split_top_bottom_at_y(rect.bottom() - 79.0);
    if let Some(cover) = cover {
        // The middle of the level, pixel for pixel.
        let uv = Rect::from_center_size(egui::pos2(0.5, 0.5), (picture.size() / cover.size_vec2()).min(vec2(1.0, 1.0)));
        egui::Image::new(cover).uv(uv).corner_radius(5).paint_at(ui, picture);
    }
    ui.painter().text(
        words.min + vec2(4.0, 9.0),
        egui::Align2::LEFT_TOP,
        sample.title,
        FontId::proportional(17.0),
        tokens.strong,
    );
    let about = ui.painter().layout(sample.about.into(), FontId::proportional(12.5), tokens.weak, words.width() - 8.0);
    ui.painter().galley(words.min + vec2(4.0, 34.0), about, tokens.weak);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
