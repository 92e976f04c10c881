//! Tinting a set of cells. It goes through a small texture, so that a million cells cost no more than ten.

use super::canvas::Viewport;
use crate::base::{Area, CHUNK_SIDE, Point, Size};
use crate::edit::Mask;
use crate::render::Projection;
use egui::{Color32, ColorImage, Mesh, Painter, TextureHandle, TextureOptions, epaint::Vertex, pos2};
use std::sync::Arc;

/// With more cells than this across the view, only every second, fourth and so on is looked at.
const MAX_TEXELS: i32 = 320;

#[derive(Default)]
pub struct MaskView(Option<Sampled>);

struct Sampled {
    mask: Arc<Mask>,
    /// In texels, each of which stands for `stride` cells a side.
    area: Area,
    stride: Size,
    texture: TextureHandle,
}

impl MaskView {
    pub fn draw(
        &mut self,
        painter: &Painter,
        view: &Viewport,
        projection: Projection,
        bounds: Area,
        mask: &Arc<Mask>,
        colour: Color32,
    ) {
        let Some(cells) = projection
            .cells_showing_in(view.visible(), Size::square(1))
            .intersection(bounds)
            .filter(|_| !mask.is_empty())
        else {
            return;
        };
        let stride = Size::square(
            ((cells.size.width.max(cells.size.height) / MAX_TEXELS + 1) as u32).next_power_of_two() as i32,
        );
        let needed = cells.blocks(stride);
        let serves = |old: &Sampled| {
            Arc::ptr_eq(&old.mask, mask) && old.stride == stride && old.area.intersection(needed) == Some(needed)
        };
        let sampled = self.0.take().filter(serves).unwrap_or_else(|| {
            // A margin lets the view pan a little before it is sampled again.
            let area = needed.grown(16);
            let texture = painter.ctx().load_texture("cells", sample(mask, area, stride), TextureOptions::NEAREST);
            Sampled { mask: mask.clone(), area, stride, texture }
        });
        let (first, end) = (sampled.area.origin.times(stride), sampled.area.end().times(stride));
        let mut mesh = Mesh::with_texture(sampled.texture.id());
        for (x, y, uv) in [
            (first.x, first.y, pos2(0.0, 0.0)),
            (end.x, first.y, pos2(1.0, 0.0)),
            (first.x, end.y, pos2(0.0, 1.0)),
            (end.x, end.y, pos2(1.0, 1.0)),
        ] {
            mesh.vertices.push(Vertex {
                pos: view.to_screen(projection.to_pixels([x.into(), y.into()])),
                uv,
                color: colour,
            });
        }
        mesh.indices = vec![0, 1, 2, 2, 1, 3];
        painter.add(mesh);
        self.0 = Some(sampled);
    }
}

fn sample(mask: &Mask, area: Area, stride: Size) -> ColorImage {
    let mut image = ColorImage::filled([area.size.width as usize, area.size.height as usize], Color32::TRANSPARENT);
    for (number, rows) in mask.chunks() {
        let chunk = crate::base::Chunk::area(number);
        for texel in chunk.blocks(stride).intersection(area).into_iter().flat_map(Area::points) {
            let Point { x, y } = texel.times(stride) - chunk.origin;
            if (0..CHUNK_SIDE).contains(&x) && rows.get(y as usize).is_some_and(|row| row >> x & 1 == 1) {
                image.pixels[area.index_of(texel)] = Color32::WHITE;
            }
        }
    }
    image
}
