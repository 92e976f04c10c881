//! Choosing how a sheet is cut into tiles, over a picture of it.

use super::{Answer, Dialog, Flow, buttons, error};
use crate::app::{App, Editor};
use crate::base::{Area, Flips, Id, Point, Size};
use crate::content::*;
use crate::edit::{documents, tiles};
use crate::formats::sheet::SheetFile;
use crate::render::{Bounds, Sprite, images};
use crate::ui::canvas::{Camera, Canvas, Zooming};
use crate::ui::{Workbench, form, theme, widgets};
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};
use image::RgbaImage;

const LARGEST_PREVIEW: i32 = 2048;
const LARGEST_TILE: i32 = Size::MAX_SIDE;

enum Source {
    /// Each with its suggested slicing. The last is showing.
    Files(Vec<(SheetFile, Slicing)>),
    /// The sheet that a tileset already has.
    Own(RgbaImage),
}

pub struct Slice {
    source: Source,
    /// The tileset to change. Without one, a new one is made.
    target: Option<Id<Tileset>>,
    name: String,
    slicing: Slicing,
    camera: Camera,
    /// The sheet as it looks with this colour key.
    preview: Option<(Option<Colour>, TextureHandle)>,
}

impl Slice {
    fn new(source: Source, target: Option<Id<Tileset>>, name: String, slicing: Slicing) -> Self {
        Self { source, target, name, slicing, camera: Camera::default(), preview: None }
    }

    pub fn of_files(mut files: Vec<(SheetFile, Slicing)>, target: Option<Id<Tileset>>) -> Option<Self> {
        let (name, slicing) = files.first().map(|(file, slicing)| (file.name(), *slicing))?;
        files.reverse();
        Some(Self::new(Source::Files(files), target, name, slicing))
    }

    pub fn again(content: &Content, id: Id<Tileset>) -> Option<Self> {
        let tileset = content.get(id)?;
        let pixels = images::decode(content.assets.get(&tileset.sheet?.image)?).ok()?;
        Some(Self::new(Source::Own(pixels), Some(id), tileset.name.into(), tileset.slicing))
    }

    fn pixels(&self) -> Option<&RgbaImage> {
        match &self.source {
            Source::Files(files) => files.last().map(|(file, _)| &file.pixels),
            Source::Own(pixels) => Some(pixels),
        }
    }

    fn texture(&mut self, ui: &Ui) -> Option<egui::TextureId> {
        let key = self.slicing.colour_key;
        if self.preview.as_ref().is_none_or(|(shown, _)| *shown != key) {
            let size = images::size_of(self.pixels()?);
            let shrink = (size.width.max(size.height) - 1) / LARGEST_PREVIEW + 1;
            let sprite = Sprite::from_straight(self.pixels()?.clone(), key)
                .transformed(Flips::default(), Size::new(size.width / shrink, size.height / shrink));
            let image = ColorImage::from_rgba_premultiplied(
                [sprite.pixels.width() as usize, sprite.pixels.height() as usize],
                &sprite.pixels,
            );
            self.preview = Some((
                key,
                ui.ctx().load_texture(
                    "sheet",
                    image,
                    TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR },
                ),
            ));
        }
        Some(self.preview.as_ref()?.1.id())
    }

    fn picture(&mut self, ui: &mut Ui, bench: &Workbench, size: Size) -> Option<()> {
        let (texture, whole) = (self.texture(ui)?, Bounds::at([0.0; 2], size));
        let canvas = Canvas::new(
            ui,
            bench,
            "The sheet",
            &mut self.camera,
            whole,
            Zooming { fit_limit: 8.0, limit: 32.0, is_pixel_art: true },
        );
        let (view, painter) = (&canvas.view, &canvas.painter);
        painter.rect_filled(view.rect_of(whole), 0.0, theme::tokens(ui).hover);
        painter.image(texture, view.rect_of(whole), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        let grid = self.slicing.grid_in(size);
        let tile = |x: i32, y: i32| {
            let Area { origin, size } = self.slicing.pixels_of(Point::new(x, y));
            view.rect_of(Bounds::at([origin.x.into(), origin.y.into()], size))
        };
        let (all, stroke) =
            (tile(0, 0).union(tile(grid.width - 1, grid.height - 1)), (1.0, theme::OVER_ART.gamma_multiply(0.4)));
        if tile(0, 0).size().min_elem() >= 4.0 && grid.count() > 0 {
            (0..grid.width)
                .flat_map(|x| [tile(x, 0).left(), tile(x, 0).right()])
                .for_each(|x| _ = painter.vline(x, all.y_range(), stroke));
            (0..grid.height)
                .flat_map(|y| [tile(0, y).top(), tile(0, y).bottom()])
                .for_each(|y| _ = painter.hline(all.x_range(), y, stroke));
        }
        let [x, y] = view.to_canvas(
            canvas.pressed.filter(|at| self.slicing.colour_key.is_some() && view.rect_of(whole).contains(*at))?,
        );
        let [red, green, blue, _] = self.pixels()?.get_pixel_checked(x as u32, y as u32)?.0;
        self.slicing.colour_key = Some(Colour([red, green, blue]));
        Some(())
    }

    fn fields(&mut self, ui: &mut Ui) {
        if self.target.is_none() {
            form::row(ui, "Name", "", |ui| form::line(ui, "Tileset name", &mut self.name));
        }
        let corner = self
            .pixels()
            .and_then(|pixels| pixels.get_pixel_checked(0, 0))
            .map(|pixel| Colour([pixel[0], pixel[1], pixel[2]]));
        let slicing = &mut self.slicing;
        form::row(ui, "Tile size", "In pixels", |ui| form::size(ui, "Tile", &mut slicing.tile_size, LARGEST_TILE));
        form::row(ui, "Margin", "Pixels around the sheet", |ui| form::whole(ui, &mut slicing.margin, 0..=255, ""));
        form::row(ui, "Spacing", "Pixels between tiles", |ui| form::whole(ui, &mut slicing.spacing, 0..=255, ""));
        form::row(ui, "Colour key", "A colour that stands for transparency", |ui| {
            if ui.checkbox(&mut slicing.colour_key.is_some(), "").accessible_name("Use a colour key").changed() {
                slicing.colour_key = corner.filter(|_| slicing.colour_key.is_none());
            }
            slicing.colour_key.as_mut().map(|key| (form::colour(ui, key), ui.weak("or click it")));
        });
    }

    /// Cuts the sheet that is showing.
    fn cut(&mut self, editor: &mut Editor) -> Result<(), String> {
        let mut content = editor.bench.content();
        let name = documents::free_name(
            &content,
            Kind::Tileset,
            Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Tileset"),
        );
        let id = self.target.unwrap_or_else(|| documents::add(&mut content, &name, Tileset::default()));
        let file = if let Source::Files(files) = &self.source { files.last().map(|(file, _)| file) } else { None };
        file.into_iter().for_each(|file| file.copy_into(&mut content));
        let tileset = content.get_mut(id).ok_or("The tileset has been deleted.")?;
        let sheet = file.map(|file| file.sheet).or(tileset.sheet).ok_or("The tileset has no sheet.")?;
        *tileset = tiles::slice(tileset, sheet, self.slicing).map_err(|cause| cause.to_string())?;
        if let Some(file) = file {
            file.animate(tileset);
            editor.sheets.note(id, file);
        }
        finish(editor, content, id);
        Ok(())
    }

    fn collect(files: &[(SheetFile, Slicing)], editor: &mut Editor) -> Result<(), String> {
        let mut content = editor.bench.content();
        let name = documents::free_name(&content, Kind::Tileset, "Images");
        let id = documents::add(&mut content, &name, Tileset::default());
        files.iter().rev().try_for_each(|(file, _)| file.add_as_tiles(&mut content, id))?;
        finish(editor, content, id);
        Ok(())
    }
}

fn finish(editor: &mut Editor, content: Content, id: Id<Tileset>) {
    editor.bench.history.edit("Slice a sheet", Some(id.into()), |current| *current = content);
    editor.panels.kit.tileset = Some(id);
    editor.bench.open(id);
}

impl Dialog for Slice {
    fn title(&self, _: &App) -> String {
        "Cut the sheet into tiles".into()
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let Some((editor, size)) = app.editor.as_mut().zip(self.pixels().map(images::size_of)) else {
            return Flow::Close;
        };
        let grid = tiles::grid_of(self.slicing, size);
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(520.0, 400.0), |ui| self.picture(ui, &editor.bench, size));
            ui.add_space(8.0);
            ui.vertical(|ui| {
                self.fields(ui);
                match grid {
                    Ok(grid) => widgets::note(ui, format!("{} tiles from {size} pixels.", grid.size)),
                    Err(cause) => error(ui, cause),
                }
                if matches!(&self.source, Source::Files(files) if files.last().is_some_and(|(file, _)| file.is_animated())) {
                    widgets::note(ui, "These are the file's frames, side by side. The first tile of each row will play them.");
                }
                if self.target.is_some_and(|id| !editor.bench.survey.used_by(id.raw()).is_empty()) {
                    widgets::note(
                        ui,
                        "Painted tiles keep their column and row, so they will show what is there after the cut.",
                    );
                }
            });
        });
        let whole = match &self.source {
            Source::Files(files) if self.target.is_none() && files.len() > 1 => {
                Some(format!("Keep all {} whole, in one tileset", files.len()))
            }
            Source::Files(_) if self.target.is_none() => Some("Keep it whole".into()),
            _ => None,
        };
        let outcome = match (buttons(ui, "Cut into tiles", grid.is_ok(), whole.as_deref()), &self.source) {
            (None, _) => return Flow::Stay,
            (Some(Answer::Other), Source::Files(files)) => Self::collect(files, editor),
            (Some(Answer::Main), _) => self.cut(editor).map(|()| {
                let Source::Files(files) = &mut self.source else { return };
                let rest = std::mem::take(files).into_iter().rev().skip(1).collect();
                Self::of_files(rest, None).into_iter().for_each(|next| app.ask(next));
            }),
            _ => Ok(()),
        };
        outcome.unwrap_or_else(|cause| app.complain("Nothing was added", cause));
        Flow::Close
    }
}
