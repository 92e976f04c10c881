//! What never changes about a game's space: the ground that cannot be moved, the places where the player turns up
//! on it, and the doors and map tables between them.

use super::Sentence;
use super::regions::{Atlas, Board, Goal, Patch, Stance};
use crate::base::{Id, Point};
use crate::content::*;
use crate::sim::{Scene, State};
use rustc_hash::{FxHashMap, FxHashSet};

/// A world, with its home and the groups that the player can never lift.
pub struct Chart<'a> {
    pub world: View<'a, World>,
    pub fixed: Board,
    /// The index of the stand at which the player arrives.
    pub start: usize,
}

/// Connected ground that cannot be moved, on which the player starts, or comes out of a door.
pub struct Stand {
    pub chart: usize,
    pub tile: Point,
    pub reached: Vec<Patch>,
    /// With one, the player can always come back here and change the layout.
    pub table: Option<Goal>,
}

pub struct Door {
    pub goal: Goal,
    /// The index of a stand.
    pub to: usize,
}

pub struct Geography<'a> {
    pub atlas: Atlas<'a>,
    /// The first world comes first, and so does its start among the stands.
    pub charts: Vec<Chart<'a>>,
    pub stands: Vec<Stand>,
    pub doors: Vec<Door>,
    /// Map tables that no stand has.
    pub far_tables: Vec<Goal>,
    pub immovable: FxHashSet<Id<TileGroup>>,
    /// Every object of a level that is shown, by the level's key and then from the top left.
    pub objects: indexmap::IndexMap<Id<Object>, (Id<Level>, &'a Object)>,
    /// Why nothing can be proved.
    pub doubt: Option<Sentence>,
    sites: FxHashMap<Id<Level>, Vec<Site>>,
}

impl<'a> Geography<'a> {
    pub fn new(content: &'a Content) -> Self {
        let mut worlds: Vec<_> = content.all::<World>().collect();
        worlds.sort_by_key(|world| (world.id != content.game().first_world, world.key));
        let homes = worlds.iter().flat_map(|world| &world.data.home).map(|cell| (None, cell));
        let groups =
            content.in_key_order(Kind::TileGroup).into_iter().filter_map(|document| document.view::<TileGroup>());
        let mut sites = FxHashMap::<_, Vec<_>>::default();
        for (group, cell) in
            homes.chain(groups.flat_map(|group| group.data.cells.iter().map(move |cell| (Some(group.id), cell))))
        {
            let (site, others) =
                (Site { group, offset: cell.at, level: cell.level }, sites.entry(cell.level).or_default());
            others.extend((!others.contains(&site)).then_some(site));
        }
        let levels = content.in_key_order(Kind::Level).into_iter().filter_map(|document| document.view::<Level>());
        let in_order = |level: View<'a, Level>| {
            let mut objects = Vec::from_iter(level.data.objects().map(|(id, object)| (id, (level.id, object))));
            objects.sort_by_key(|(_, (_, object))| object.at);
            objects
        };
        let objects = levels.filter(|level| sites.contains_key(&level.id)).flat_map(in_order).collect();
        let (charts, stands, doors, far_tables, immovable) = Default::default();
        let mut geography = Self {
            atlas: Atlas::new(content),
            charts,
            stands,
            doors,
            far_tables,
            immovable,
            objects,
            doubt: None,
            sites,
        };
        if content.get(content.game().first_world).is_none() {
            geography.doubt = Some(Sentence::of("{} has no first world.", [Sentence::name(content, Game::ID)]));
            return geography;
        }
        let duties = |wanted: fn(&Duty) -> bool| {
            let objects = geography
                .objects
                .iter()
                .filter(move |(_, (_, object))| matches!(&object.role, Role::Fixture { duty, .. } if wanted(duty)));
            Vec::from_iter(objects.flat_map(|(id, _)| geography.copies(Stance::Beside(*id))))
        };
        let (tables, doors) =
            (duties(|duty| *duty == Duty::MapTable), duties(|duty| matches!(duty, Duty::Door { .. })));
        worlds.into_iter().for_each(|world| geography.chart(world, &tables, &doors));
        let is_near = |table: &Goal| (0..geography.stands.len()).any(|stand| geography.is_near(stand, *table));
        geography.far_tables = tables.into_iter().filter(|table| !is_near(table)).collect();
        doors.into_iter().for_each(|door| geography.check_door(door));
        geography
    }

    /// One goal for each showing of the level that an object is in.
    pub fn copies(&self, stance: Stance) -> Vec<Goal> {
        let (Stance::Beside(object) | Stance::Inside(object)) = stance else { return Vec::new() };
        let sites = self.objects.get(&object).and_then(|(level, _)| self.sites.get(level));
        sites.into_iter().flatten().map(|site| Goal { site: *site, stance }).collect()
    }

    /// Whether a goal can be walked to from a stand whatever the layout is.
    pub fn is_near(&self, stand: usize, goal: Goal) -> bool {
        let (stand, chart) = (&self.stands[stand], &self.charts[self.stands[stand].chart]);
        let is_there = stand.reached.iter().any(|(cell, _)| chart.fixed.0[cell].0 == goal.site);
        is_there && chart.fixed.holds(&stand.reached, &self.atlas.aim(goal, chart.world.cell_size))
    }

    pub fn is_laid_at_first(&self, group: Id<TileGroup>) -> bool {
        self.charts.iter().any(|chart| chart.world.placed.iter().any(|placement| placement.group == group))
    }

    pub fn world_of(&self, stand: usize) -> View<'a, World> {
        self.charts[self.stands[stand].chart].world
    }

    pub fn start_of(&self, world: Id<World>) -> Option<usize> {
        self.charts.iter().find(|chart| chart.world.id == world).map(|chart| chart.start)
    }

    fn exit_of(&self, door: Goal) -> Option<Id<Object>> {
        if let Role::Fixture { duty: Duty::Door { to }, .. } = self.objects.get(&door.object()?)?.1.role {
            Some(to)
        } else {
            None
        }
    }

    fn chart(&mut self, world: View<'a, World>, tables: &[Goal], doors: &[Goal]) {
        let content = self.atlas.content;
        let mut state = State::default();
        (state.world, state.layout) = (world.id, world.placed.clone());
        let scene = Scene::new(content, &state);
        let arrival = |tile: Point| scene.open_tile_near(tile).unwrap_or(tile);
        let exit = |door: &Goal| Some((Some(*door), arrival(scene.copies_of(self.exit_of(*door)?).next()?.at.cell())));
        let arrivals: Vec<_> =
            [(None, arrival(scene.start().cell()))].into_iter().chain(doors.iter().filter_map(exit)).collect();
        let aims: Vec<_> = tables.iter().map(|table| (*table, self.atlas.aim(*table, world.cell_size))).collect();
        let survey = |board: &Board, tile: Point| {
            let reached = board.flood(self.atlas.patch_at(&world, board, tile));
            let table = aims.iter().find(|(_, aim)| board.holds(&reached, aim)).map(|(table, _)| *table);
            Stand { chart: self.charts.len(), tile, reached, table }
        };
        let has_table = |board: &Board| arrivals.iter().any(|(_, tile)| survey(board, *tile).table.is_some());
        let locked = world.locked();
        let [bare, whole] = [&locked, &world.placed].map(|layout| self.atlas.board(&world, layout));
        let is_free = has_table(&bare);
        let is_murky = !is_free && has_table(&whole);
        let (fixed, layout) = if is_free { (bare, &locked) } else { (whole, &world.placed) };
        let stands = Vec::from_iter(arrivals.iter().map(|(door, tile)| (*door, survey(&fixed, *tile))));
        if is_murky {
            let text = "In {}, the way to the map table leads over groups that the player can lift. Lock them, or move the table home.";
            self.doubt = Some(Sentence::of(text, [Sentence::name(content, world.id)]));
        }
        self.immovable.extend(layout.iter().map(|placement| placement.group));
        let start = self.stands.len();
        for (door, stand) in stands.into_iter().filter(|(door, stand)| door.is_none() || !stand.reached.is_empty()) {
            let known =
                (start..self.stands.len()).find(|other| self.stands[*other].reached.contains(&stand.reached[0]));
            self.doors.extend(door.map(|goal| Door { goal, to: known.unwrap_or(self.stands.len()) }));
            self.stands.extend(known.is_none().then_some(stand));
        }
        self.charts.push(Chart { world, fixed, start });
    }

    fn check_door(&mut self, door: Goal) {
        let exits = self.exit_of(door).map_or(0, |exit| self.copies(Stance::Beside(exit)).len());
        if exits > 1 || exits != self.doors.iter().filter(|known| known.goal == door).count() {
            let name = Sentence::object(self.atlas.content, door.object().unwrap_or_default());
            self.doubt = Some(Sentence::of("Where {} leads depends on the layout, which cannot be analysed.", [name]));
        }
    }
}
