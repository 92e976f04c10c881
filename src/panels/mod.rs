//! The editors for each kind of content. They know nothing of each other, and ask the window for what they need.

mod dialogue;
mod forms;
mod level;
mod overview;
mod play;
mod proof;
mod quest;
mod scenario;
mod table;
mod tile_group;
mod tileset;
mod world;

use crate::base::Id;
use crate::content::*;
use crate::ui::Workbench;
use crate::ui::canvas::Camera;
use crate::ui::graph::GraphCanvas;
use egui::Ui;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a tab in the middle of the window shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Document(Handle),
    Table(Kind),
    Overview,
    Proof,
    Play,
}

impl Tab {
    /// `None` for the kinds that are edited wholly in the inspector.
    pub fn of(handle: Handle) -> Option<Self> {
        match handle.kind {
            Kind::Level
            | Kind::Tileset
            | Kind::Dialogue
            | Kind::Quest
            | Kind::World
            | Kind::TileGroup
            | Kind::Scenario => Some(Self::Document(handle)),
            Kind::Food => Some(Self::Table(Kind::Food)),
            _ => None,
        }
    }
}

/// What the editors remember while a project is open. None of it is content.
#[derive(Default)]
pub struct Panels {
    pub cameras: BTreeMap<Handle, Camera>,
    pub kit: level::Kit,
    pub play: play::PlayPanel,
    levels: FxHashMap<Handle, level::LevelPanel>,
    tilesets: FxHashMap<Handle, tileset::TilesetPanel>,
    graphs: FxHashMap<Handle, GraphCanvas>,
    worlds: FxHashMap<Handle, world::WorldPanel>,
    groups: FxHashMap<Handle, tile_group::TileGroupPanel>,
    tables: FxHashMap<Kind, table::TablePanel>,
    scenarios: FxHashMap<Handle, scenario::ScenarioPanel>,
    overview: overview::Overview,
}

/// Draws a form on a copy of a document's data, and keeps what it changes.
fn form<T: Data>(
    ui: &mut Ui,
    bench: &mut Workbench,
    handle: Handle,
    fields: fn(&mut Ui, &mut Workbench, Id<T>, &mut T),
) {
    let id = Id::from_raw(handle.id);
    bench.edit(id, &format!("Change the {}", T::NOUN), |bench, data| fields(ui, bench, id, data));
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, tab: Tab) {
        let handle = match tab {
            Tab::Document(handle) => handle,
            Tab::Table(kind) => {
                return self
                    .tables
                    .entry(kind)
                    .or_insert_with(|| table::TablePanel::new(bench.history.content(), kind))
                    .show(ui, bench);
            }
            Tab::Overview => {
                let active =
                    self.play.state().map(|state| state.active_quests(bench.history.content())).unwrap_or_default();
                let live: Vec<_> = active.iter().map(|quest| quest.id.raw()).collect();
                return self.overview.show(ui, bench, &live);
            }
            Tab::Proof => return proof::show(ui, bench),
            Tab::Play => return self.play.show(ui, bench),
        };
        let (id, camera) = (handle.id, self.cameras.entry(handle).or_default());
        let live = self.play.live_parts(bench.history.content(), handle);
        match handle.kind {
            Kind::Level => {
                self.levels.entry(handle).or_default().show(ui, bench, &mut self.kit, camera, Id::from_raw(id))
            }
            Kind::Tileset => self.tilesets.entry(handle).or_default().show(ui, bench, Id::from_raw(id)),
            Kind::Dialogue => {
                self.graphs.entry(handle).or_default().show::<Dialogue>(ui, bench, camera, Id::from_raw(id), &live)
            }
            Kind::Quest => {
                self.graphs.entry(handle).or_default().show::<Quest>(ui, bench, camera, Id::from_raw(id), &live)
            }
            Kind::Scenario => self.scenarios.entry(handle).or_default().show(
                ui,
                bench,
                Id::from_raw(id),
                &mut self.kit.shows_safe_reach,
            ),
            Kind::World => self.worlds.entry(handle).or_default().show(ui, bench, camera, Id::from_raw(id)),
            Kind::TileGroup => self.groups.entry(handle).or_default().show(ui, bench, camera, Id::from_raw(id)),
            _ => {}
        }
    }

    /// The part of the inspector that belongs to the kind.
    pub fn inspect(&mut self, ui: &mut Ui, bench: &mut Workbench, Location { document: handle, part }: Location) {
        let id = handle.id;
        match handle.kind {
            Kind::Level => self.levels.entry(handle).or_default().inspect(ui, bench, &mut self.kit, Id::from_raw(id)),
            Kind::Tileset => self.tilesets.entry(handle).or_default().inspect(ui, bench, Id::from_raw(id)),
            Kind::World => self.worlds.entry(handle).or_default().inspect(ui, bench, Id::from_raw(id)),
            Kind::TileGroup => self.groups.entry(handle).or_default().inspect(ui, bench, Id::from_raw(id)),
            Kind::Dialogue => dialogue::inspect(ui, bench, Id::from_raw(id), part),
            Kind::Quest => quest::inspect(ui, bench, Id::from_raw(id), part),
            Kind::Game => form(ui, bench, handle, forms::game),
            Kind::Stamp => form(ui, bench, handle, forms::stamp),
            Kind::ObjectType => form(ui, bench, handle, forms::object_type),
            Kind::Character => form(ui, bench, handle, forms::character),
            Kind::Food => form(ui, bench, handle, forms::food),
            Kind::Item => form(ui, bench, handle, forms::item),
            Kind::ForagingSpot => form(ui, bench, handle, forms::foraging_spot),
            Kind::Prey => form(ui, bench, handle, forms::prey),
            Kind::Recipe => form(ui, bench, handle, forms::recipe),
            Kind::Scenario => self.scenarios.entry(handle).or_default().inspect(ui, bench, handle),
            Kind::Stat => form(ui, bench, handle, forms::stat),
            Kind::Variable => form(ui, bench, handle, forms::variable),
            Kind::Cue => form(ui, bench, handle, forms::cue),
            Kind::Playthrough => form(ui, bench, handle, forms::playthrough),
        }
    }

    /// Lets go of what closed tabs held, such as their textures.
    pub fn keep_only(&mut self, tabs: &[Tab]) {
        self.levels.retain(|handle, _| tabs.contains(&Tab::Document(*handle)));
        self.graphs.retain(|handle, _| tabs.contains(&Tab::Document(*handle)));
        self.scenarios.retain(|handle, _| tabs.contains(&Tab::Document(*handle)));
        if !tabs.contains(&Tab::Play) {
            self.play.stop();
        }
    }
}
