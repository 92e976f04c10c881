//! Small pictures of levels, drawn in the background when they are wanted and out of date.

use super::atlas::PIXEL_ART;
use super::{Job, Jobs};
use crate::base::Id;
use crate::content::{Content, Kind, Level};
use crate::render::{Art, Projection, Rendering, render_level};
use egui::{ColorImage, TextureHandle, TextureId};
use rustc_hash::{FxHashMap, FxHashSet};

/// The longer side of a thumbnail, in pixels, unless the level is smaller.
const SIDE: f64 = 384.0;
/// How many are drawn before the window gets any of them.
const BATCH: usize = 16;

pub struct Thumbnails {
    context: egui::Context,
    jobs: Jobs,
    content: Content,
    textures: FxHashMap<Id<Level>, TextureHandle>,
    /// Those that are up to date, or being drawn from the latest content.
    fresh: FxHashSet<Id<Level>>,
    wanted: Vec<Id<Level>>,
    job: Job<Vec<(Id<Level>, ColorImage)>>,
}

impl Thumbnails {
    pub fn new(context: &egui::Context, jobs: &Jobs) -> Self {
        let (textures, fresh) = Default::default();
        Self {
            context: context.clone(),
            jobs: jobs.clone(),
            content: Content::default(),
            textures,
            fresh,
            wanted: Vec::new(),
            job: Job::default(),
        }
    }

    pub fn begin_frame(&mut self, content: &Content, is_dragging: bool) {
        for (level, image) in self.job.finished().unwrap_or_default() {
            self.textures.insert(level, self.context.load_texture("thumbnail", image, PIXEL_ART));
        }
        if is_dragging || content.is_same_version(&self.content) {
            return;
        }
        let icon = |document: Option<&std::sync::Arc<crate::content::Document>>| document?.body.item()?.icon;
        for change in content.changes_since(&self.content) {
            match change.handle.kind {
                Kind::Level => _ = self.fresh.remove(&Id::from_raw(change.handle.id)),
                // Tuning a food changes no picture.
                Kind::Item | Kind::Food if icon(change.before) == icon(change.after) => {}
                Kind::Tileset
                | Kind::Character
                | Kind::Item
                | Kind::Food
                | Kind::ForagingSpot
                | Kind::Prey
                | Kind::ObjectType => self.fresh.clear(),
                _ => {}
            }
        }
        self.content = content.clone();
    }

    pub fn of(&mut self, level: Id<Level>) -> Option<TextureId> {
        if !self.fresh.contains(&level) && !self.wanted.contains(&level) && self.wanted.len() < BATCH {
            self.wanted.push(level);
        }
        self.textures.get(&level).map(TextureHandle::id)
    }

    pub fn end_frame(&mut self, art: &Art) {
        let wanted = std::mem::take(&mut self.wanted);
        if wanted.is_empty() || self.job.is_running() {
            return;
        }
        self.fresh.extend(&wanted);
        let (mut art, content) = (art.clone(), self.content.clone());
        let draw = move |id: Id<Level>| {
            let level = content.get(id)?;
            let [width, height] = Projection::of(&level).bounds_of(level.bounds).size();
            let rendering =
                Rendering { size: Some(width.max(height).min(SIDE) as u32), objects: true, ..Rendering::default() };
            let image = render_level(&mut art, &content, &level, rendering).ok()?;
            Some((id, ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image)))
        };
        self.job = self.jobs.start(move || wanted.into_iter().filter_map(draw).collect());
    }
}
