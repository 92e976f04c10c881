//! Sprites packed into shared textures as they are first drawn.
//!
//! A whole layer then needs one mesh whatever its tilesets, no sheet is too large for the graphics card, and each
//! sprite's repeated edge keeps its neighbours from bleeding in.

use crate::base::{Flips, Size};
use crate::render::Picture;
use egui::{
    Color32, ColorImage, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions, epaint::Vertex, pos2,
};
use etagere::{AtlasAllocator, size2};
use rustc_hash::FxHashMap;

/// Every graphics card can hold a texture this large.
const PAGE_SIDE: i32 = 2048;
/// A larger picture is shrunk to fit.
pub const LARGEST_SPRITE: i32 = PAGE_SIDE - 2;
const MAX_PAGES: usize = 12;

/// Crisp when enlarged and smooth when reduced.
pub const PIXEL_ART: TextureOptions =
    TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub texture: TextureId,
    pub uv: Rect,
}

pub struct Atlas {
    context: egui::Context,
    pages: Vec<(AtlasAllocator, TextureHandle)>,
    slots: FxHashMap<u64, Slot>,
    /// How many pages make it start afresh.
    page_limit: usize,
}

impl Atlas {
    pub fn new(context: &egui::Context) -> Self {
        Self { context: context.clone(), pages: Vec::new(), slots: FxHashMap::default(), page_limit: MAX_PAGES }
    }

    /// Starts afresh when full. Call it between frames.
    pub fn trim(&mut self) {
        if self.pages.len() > self.page_limit {
            // If one frame needs this many pages, starting afresh every frame would only crawl.
            *self = Self { page_limit: self.pages.len() + 1, ..Self::new(&self.context) };
        }
    }

    pub fn slot(&mut self, picture: &Picture) -> Slot {
        if let Some(slot) = self.slots.get(&picture.key) {
            return *slot;
        }
        let slot = self.pack(picture);
        self.slots.insert(picture.key, slot);
        slot
    }

    fn pack(&mut self, picture: &Picture) -> Slot {
        let sprite = picture.sprite();
        let fit = |length: u32| (length as i32).min(LARGEST_SPRITE);
        let size = Size::new(fit(sprite.pixels.width()), fit(sprite.pixels.height()));
        let pixels = sprite.transformed(Flips::default(), size).pixels;
        let padded = crate::base::Area::of(size).grown(1);
        let colours = padded.points().map(|at| {
            let [red, green, blue, alpha] =
                pixels.get_pixel(at.x.clamp(0, size.width - 1) as u32, at.y.clamp(0, size.height - 1) as u32).0;
            Color32::from_rgba_premultiplied(red, green, blue, alpha)
        });
        let image = ColorImage::new([padded.size.width as usize, padded.size.height as usize], colours.collect());
        loop {
            for (allocator, texture) in self.pages.iter_mut().rev() {
                let Some(place) = allocator.allocate(size2(padded.size.width, padded.size.height)) else { continue };
                let corner = place.rectangle.min;
                texture.set_partial([corner.x as usize, corner.y as usize], image, PIXEL_ART);
                let uv = |x: i32, y: i32| pos2((corner.x + 1 + x) as f32, (corner.y + 1 + y) as f32) / PAGE_SIDE as f32;
                return Slot { texture: texture.id(), uv: Rect::from_min_max(uv(0, 0), uv(size.width, size.height)) };
            }
            let blank = ColorImage::filled([PAGE_SIDE as usize; 2], Color32::TRANSPARENT);
            self.pages.push((
                AtlasAllocator::new(size2(PAGE_SIDE, PAGE_SIDE)),
                self.context.load_texture("atlas", blank, PIXEL_ART),
            ));
        }
    }
}

/// Textured rectangles on their way to a painter, which gets them when this is dropped.
pub struct Quads<'a> {
    painter: &'a Painter,
    meshes: Vec<Mesh>,
    /// Quads that never overlap can be drawn in any order, so each texture needs only one mesh.
    in_any_order: bool,
}

impl<'a> Quads<'a> {
    pub fn new(painter: &'a Painter) -> Self {
        Self { painter, meshes: Vec::new(), in_any_order: false }
    }

    pub fn in_any_order(mut self, allowed: bool) -> Self {
        self.in_any_order = allowed;
        self
    }

    pub fn add(&mut self, slot: Slot, rect: Rect, flips: Flips, tint: Color32) {
        let searched = if self.in_any_order { 0 } else { self.meshes.len().saturating_sub(1) };
        let found = self.meshes[searched..].iter().position(|mesh| mesh.texture_id == slot.texture);
        let mesh = match found {
            Some(index) => &mut self.meshes[searched + index],
            None => self.meshes.push_mut(Mesh::with_texture(slot.texture)),
        };
        let pick = |rect: Rect, right: bool, bottom: bool| -> Pos2 {
            pos2(if right { rect.max.x } else { rect.min.x }, if bottom { rect.max.y } else { rect.min.y })
        };
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend([(false, false), (true, false), (false, true), (true, true)].map(|(right, bottom)| {
            let (across, down) = (right != flips.horizontal, bottom != flips.vertical);
            let uv = if flips.diagonal { pick(slot.uv, down, across) } else { pick(slot.uv, across, down) };
            Vertex { pos: pick(rect, right, bottom), uv, color: tint }
        }));
        mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
    }

    pub fn add_plain(&mut self, rect: Rect, colour: Color32) {
        let white = Slot { texture: TextureId::default(), uv: Rect::from_pos(egui::epaint::WHITE_UV) };
        self.add(white, rect, Flips::default(), colour);
    }

    /// Hands over what has been added, so that other shapes can go on top of it.
    pub fn flush(&mut self) -> &'a Painter {
        self.painter.extend(self.meshes.drain(..).map(egui::Shape::mesh));
        self.painter
    }
}

impl Drop for Quads<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
