//! What a scenario's player has to live on, worked out once for all its runs.

use crate::base::{Fixed, Id, Point, Size};
use crate::content::*;
use crate::sim::{ObjectKey, Scene, State, Trail};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// The player goes no further for anything, in tiles.
const FURTHEST: Fixed = Fixed::whole(200);

/// How much of each stat something gives, as a share of the maximum, in the designer's order of stats.
pub(super) type Gains = smallvec::SmallVec<f32, 6>;

/// The way to each resource from one tile, with its length.
type Ways = Vec<Option<(f32, Trail)>>;

/// Something in the level that is worth walking to.
pub(super) struct Resource {
    pub key: ObjectKey,
    pub role: Role,
    tile: Point,
    /// What goes into the bag, and how many on average.
    pub items: Vec<(ItemRef, f32)>,
    /// What its effects give on the spot.
    pub direct: Gains,
}

pub struct Land {
    /// With the scenario's level as the whole world.
    pub(super) content: Content,
    pub(super) scenario: Scenario,
    pub(super) start: State,
    pub(super) resources: Vec<Resource>,
    pub(super) recipes: Vec<Id<Recipe>>,
    gains: FxHashMap<Id<Food>, Gains>,
    ways: RwLock<FxHashMap<Point, Arc<OnceLock<Ways>>>>,
}

/// The content with one level, or an empty one, as the whole of the first world.
pub(super) fn alone_in(content: &Content, level: Option<Id<Level>>) -> Content {
    let mut content = content.clone();
    let level = level.filter(|level| content.get(*level).is_some());
    let level = level.unwrap_or_else(|| crate::edit::documents::add(&mut content, "Nowhere", Level::default()));
    let cell_size = content.get(level).map_or(Level::USUAL_SIZE, |level| level.bounds.size);
    let world = World {
        size: Size::square(1),
        cell_size,
        home: vec![LevelCell { at: Point::ZERO, level }],
        ..World::default()
    };
    let world = crate::edit::documents::add(&mut content, "Alone", world);
    content.get_mut(Game::ID).into_iter().for_each(|game| game.first_world = world);
    content
}

fn shares(content: &Content, amount: impl Fn(Id<Stat>) -> Fixed) -> Gains {
    content.stats().iter().map(|stat| amount(stat.id).to_f32() / stat.maximum.to_f32().max(0.001)).collect()
}

impl Resource {
    fn of(scene: &Scene<'_>, placed: crate::sim::Placed<'_>) -> Option<Self> {
        let (content, role) = (scene.content, &placed.object.role);
        let (mut items, effects) = match role {
            Role::Pickup(Pickup { item, counts_for: None, effects }) => (vec![(*item, 1.0)], effects),
            Role::Wild(wild) => {
                let harvest = wild.get(content)?;
                let average = |loot: &Loot| {
                    (loot.least as f32 + loot.most.max(loot.least) as f32) * loot.percent.min(100) as f32 / 200.0
                };
                (harvest.drops.iter().map(|loot| (loot.item, average(loot))).collect(), &harvest.effects)
            }
            Role::Fixture { duty: Duty::Bed { recovery, .. }, .. } => (Vec::new(), recovery),
            _ => return None,
        };
        let change = |wanted: Id<Stat>| {
            let amounts = effects.iter().filter_map(|effect| match effect {
                Effect::ChangeStat { stat, amount } if *stat == wanted => scene.state.number_of(content, amount),
                _ => None,
            });
            amounts.fold(Fixed::ZERO, |sum, amount| sum + amount)
        };
        for effect in effects {
            if let Effect::GiveItem { item, count } = effect {
                items.push((*item, *count as f32));
            }
        }
        Some(Self {
            key: placed.key,
            role: role.clone(),
            tile: placed.at.cell(),
            items,
            direct: shares(content, change),
        })
    }
}

impl Land {
    pub fn new(content: &Content, scenario: &Scenario) -> Self {
        let content = alone_in(content, scenario.level);
        let mut start = State::new(&content);
        for Portion { item, .. } in scenario.supplies.iter().filter(|portion| portion.item.get(&content).is_some()) {
            let carries = Assumption::Carries(*item, Portion::total(&scenario.supplies, *item));
            crate::sim::step(&content, &mut start, Input::Assume(carries));
        }
        let scene = Scene::new(&content, &start);
        let mut resources: Vec<_> =
            scene.objects_in(Point::ZERO).filter_map(|placed| Resource::of(&scene, placed)).collect();
        resources.sort_by_key(|resource| resource.tile);
        let recipes = content.in_key_order(Kind::Recipe).iter().map(|recipe| Id::from_raw(recipe.id)).collect();
        let gains =
            content.all::<Food>().map(|food| (food.id, shares(&content, |stat| food.effect_on(stat)))).collect();
        Self { scenario: scenario.clone(), resources, recipes, gains, ways: RwLock::default(), start, content }
    }

    /// `None` for what cannot be eaten.
    pub(super) fn gains_of(&self, item: ItemRef) -> Option<&Gains> {
        self.gains.get(&Handle::from(item).typed()?)
    }

    /// The player only ever stands beside a resource, so all the runs share a few searches.
    pub(super) fn with_ways_from<R>(&self, from: Point, work: impl FnOnce(&Ways) -> R) -> R {
        let known = self.ways.read().unwrap_or_else(PoisonError::into_inner).get(&from).cloned();
        let slot = known.unwrap_or_else(|| {
            self.ways.write().unwrap_or_else(PoisonError::into_inner).entry(from).or_default().clone()
        });
        work(slot.get_or_init(|| self.search(from)))
    }

    fn search(&self, from: Point) -> Ways {
        let scene = Scene::new(&self.content, &self.start);
        let (mut goals, mut left) = (vec![None; self.resources.len()], self.resources.len());
        let paths = scene.paths_from(from, |tile, distance| {
            for (resource, goal) in self.resources.iter().zip(&mut goals) {
                if goal.is_none() && scene.reaches(tile, resource.tile) {
                    (*goal, left) = (Some((tile, distance)), left - 1);
                }
            }
            left == 0 || distance > FURTHEST
        });
        goals.into_iter().map(|goal| goal.map(|(tile, distance)| (distance.to_f32(), paths.trail_to(tile)))).collect()
    }
}
