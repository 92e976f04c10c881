//! A level seen from far away, as ready-drawn squares. A frame then costs the same however many tiles are in view.
//!
//! The squares are drawn in the background. Until one arrives, an older or coarser one stands in for it.

use super::atlas::PIXEL_ART;
use super::canvas::Viewport;
use super::{Job, Jobs};
use crate::base::{Area, Chunk, Point, Size};
use crate::content::Layer;
use crate::render::{Bounds, Drawing, LevelArt};
use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, pos2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::{
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};

const SIDE: i32 = 256;
/// Past this many, the squares that were shown longest ago are dropped.
const MAX_PATCHES: usize = 200;
/// A job starts no more squares after this long, so that a stroke never waits long for its turn.
const JOB_TIME: Duration = Duration::from_millis(40);
/// With tiles smaller than this on screen, animation holds still.
const SMALLEST_ANIMATED: f64 = 4.0;

/// A square, among those drawn at the level's size halved `halvings` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    halvings: u32,
    at: Point,
}

impl Key {
    fn bounds(self) -> Bounds {
        let side = f64::from(SIDE) * f64::from(self.halvings).exp2();
        let min = [f64::from(self.at.x) * side, f64::from(self.at.y) * side];
        Bounds { min, max: [min[0] + side, min[1] + side] }
    }

    fn covering(bounds: Bounds, halvings: u32) -> impl Iterator<Item = Self> {
        let side = f64::from(SIDE) * f64::from(halvings).exp2();
        let number = |[x, y]: [f64; 2], nudge: f64| {
            Point::new(((x - nudge) / side).floor() as i32, ((y - nudge) / side).floor() as i32)
        };
        Area::spanning(number(bounds.min, 0.0), number(bounds.max, 0.001)).points().map(move |at| Self { halvings, at })
    }
}

struct Patch {
    texture: TextureHandle,
    /// When it goes out of date: at once if the level has been edited under it.
    until: u64,
    last_shown: u64,
}

const EVERYWHERE: Bounds = Bounds { min: [f64::MIN; 2], max: [f64::MAX; 2] };

#[derive(Default)]
pub struct Patches {
    patches: FxHashMap<Key, Patch>,
    art: Option<Arc<LevelArt>>,
    job: Job<Vec<(Key, ColorImage, u64)>>,
    /// Where the level has been edited since the job began.
    edited: Vec<Bounds>,
}

/// Where two versions of a level look different.
fn differences(old: &LevelArt, new: &LevelArt) -> Vec<Bounds> {
    let (before, after) = (&old.level, &new.level);
    let alike =
        |(a, b): (&Layer, &Layer)| a.id == b.id && a.look == b.look && a.group == b.group && a.image() == b.image();
    let same_frame = (before.bounds, before.seed, old.projection, before.layers.len())
        == (after.bounds, after.seed, new.projection, after.layers.len());
    if !same_frame || !before.layers.iter().zip(&after.layers).all(alike) || !new.has_the_tiles_of(old) {
        return vec![EVERYWHERE];
    }
    let overhang = f64::from(new.largest.width.max(new.largest.height));
    let changed = |(a, b): (&Layer, &Layer)| {
        let chunks = a.grid()?.changed_chunks(b.grid()?).map(Chunk::area).reduce(Area::union)?;
        let offset = after.look_of(b).offset;
        let Bounds { min, max } = new.projection.bounds_of(chunks).moved([offset.x.into(), offset.y.into()]);
        Some(Bounds { min: [min[0], min[1] - overhang], max: [max[0] + overhang, max[1]] })
    };
    before.layers.iter().zip(&after.layers).filter_map(changed).collect()
}

impl Patches {
    /// Draws a range of layers. Returns when the picture next changes by itself.
    pub fn draw(
        &mut self,
        painter: &Painter,
        jobs: &Jobs,
        view: &Viewport,
        art: &Arc<LevelArt>,
        layers: Range<usize>,
        time: u64,
    ) -> u64 {
        let (context, frame) = (painter.ctx(), painter.ctx().cumulative_frame_nr());
        for (key, image, until) in self.job.finished().unwrap_or_default() {
            let until =
                if self.edited.iter().any(|edit| edit.intersection(key.bounds()).is_some()) { 0 } else { until };
            match self.patches.get_mut(&key) {
                Some(patch) => (patch.until, ()) = (until, patch.texture.set(image, PIXEL_ART)),
                None => {
                    _ = self.patches.insert(
                        key,
                        Patch { texture: context.load_texture("patch", image, PIXEL_ART), until, last_shown: frame },
                    )
                }
            }
        }
        for edit in self.art.replace(art.clone()).map(|old| differences(&old, art)).unwrap_or_default() {
            self.patches
                .iter_mut()
                .filter(|(key, _)| edit.intersection(key.bounds()).is_some())
                .for_each(|(_, patch)| patch.until = 0);
            self.edited.push(edit);
        }

        let (extent, zoom) = (art.extent(), view.zoom * f64::from(context.pixels_per_point()));
        let coarsest = (extent.size()[0].max(extent.size()[1]) / f64::from(SIDE)).log2().ceil().max(0.0) as u32;
        let halvings = ((-zoom.log2()).round().max(0.0) as u32).min(coarsest);
        let animates = f64::from(art.level.tile_size.width) * view.zoom >= SMALLEST_ANIMATED;
        let Some(visible) = view.visible().intersection(extent) else { return u64::MAX };

        // The coarsest squares come first, so that there is always something to stand in.
        let mut wanted: Vec<_> =
            Key::covering(extent, coarsest).filter(|key| !self.patches.contains_key(key)).map(|key| (0, key)).collect();
        let mut next_change = u64::MAX;
        for key in Key::covering(visible, halvings) {
            match self.patches.get(&key).map(|patch| patch.until) {
                None if halvings == coarsest => {}
                None => wanted.push((1, key)),
                Some(0) => wanted.push((0, key)),
                Some(until) if animates && until <= time => wanted.push((until, key)),
                Some(until) => next_change = next_change.min(if animates { until } else { u64::MAX }),
            }
            self.show(painter, view, key, coarsest, frame);
        }
        if !wanted.is_empty() && !self.job.is_running() {
            wanted.sort_by_key(|(urgency, _)| *urgency);
            self.edited.clear();
            let art = art.clone();
            self.job = jobs.start(move || bake(&art, &layers, wanted.into_iter().map(|(_, key)| key), time));
        }
        while self.patches.len() > MAX_PATCHES {
            let old = self.patches.iter().filter(|(key, patch)| key.halvings < coarsest && patch.last_shown < frame);
            let Some(oldest) = old.min_by_key(|(_, patch)| patch.last_shown).map(|(key, _)| *key) else { break };
            self.patches.remove(&oldest);
        }
        next_change
    }

    /// Shows a square, or its part of the nearest coarser one that is ready.
    fn show(&mut self, painter: &Painter, view: &Viewport, key: Key, coarsest: u32, frame: u64) {
        let mut coarser = std::iter::successors(Some(key), |key| {
            (key.halvings < coarsest).then(|| Key { halvings: key.halvings + 1, at: key.at.block(Size::square(2)) })
        });
        let Some(ready) = coarser.find(|key| self.patches.contains_key(key)) else { return };
        let (part, whole) = (key.bounds(), ready.bounds());
        let uv = |[x, y]: [f64; 2]| {
            pos2(((x - whole.min[0]) / whole.size()[0]) as f32, ((y - whole.min[1]) / whole.size()[1]) as f32)
        };
        if let Some(patch) = self.patches.get_mut(&ready) {
            patch.last_shown = frame;
            painter.image(
                patch.texture.id(),
                view.rect_of(part),
                Rect::from_min_max(uv(part.min), uv(part.max)),
                Color32::WHITE,
            );
        }
    }
}

fn bake(
    art: &LevelArt,
    layers: &Range<usize>,
    keys: impl Iterator<Item = Key> + Send,
    time: u64,
) -> Vec<(Key, ColorImage, u64)> {
    let deadline = Instant::now() + JOB_TIME;
    let in_time = keys.enumerate().take_while(|(index, _)| *index == 0 || Instant::now() < deadline);
    let draw = |(_, key): (usize, Key)| {
        let (size, mut pixels) = (Size::square(SIDE), vec![0; (SIDE * SIDE * 4) as usize]);
        let scale = (-f64::from(key.halvings)).exp2();
        let until =
            Drawing::new(art, scale, Area::new(key.at.times(size), size), time, &mut pixels).layers(layers.clone());
        (key, ColorImage::from_rgba_premultiplied([SIDE as usize; 2], &pixels), until)
    };
    in_time.par_bridge().map(draw).collect()
}
