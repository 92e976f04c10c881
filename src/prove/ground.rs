//! Where the player can get to with the groups and worlds that they have.
//!
//! The layout is no part of a searched state, since the player can go back to a map table and build another.

use super::Sentence;
use super::facts::Fact;
use super::geography::Geography;
use super::layouts::{Failure, Puzzle};
use super::regions::{Goal, Stance};
use crate::base::{Area, Id};
use crate::content::*;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

/// What the player has. What a new game gives may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Means {
    pub groups: BTreeSet<Id<TileGroup>>,
    pub worlds: BTreeSet<Id<World>>,
}

impl Means {
    pub fn of(state: &crate::sim::State) -> Self {
        Self { groups: state.groups.iter().copied().collect(), worlds: state.worlds.iter().copied().collect() }
    }

    pub fn all(content: &Content) -> Self {
        Self {
            groups: content.all::<TileGroup>().map(|group| group.id).collect(),
            worlds: content.all::<World>().map(|world| world.id).collect(),
        }
    }

    pub fn among(facts: impl Iterator<Item = Fact>) -> Self {
        let mut means = Self::default();
        for fact in facts {
            match fact {
                Fact::Owned(group) => _ = means.groups.insert(group),
                Fact::Unlocked(world) => _ = means.worlds.insert(world),
                _ => {}
            }
        }
        means
    }

    pub fn facts(self) -> impl Iterator<Item = Fact> {
        self.groups.into_iter().map(Fact::Owned).chain(self.worlds.into_iter().map(Fact::Unlocked))
    }

    pub fn with(mut self, more: &Self) -> Self {
        self.groups.extend(&more.groups);
        self.worlds.extend(&more.worlds);
        self
    }
}

/// So many of some goals, in one layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Need {
    pub goals: Vec<Goal>,
    pub count: usize,
}

impl Need {
    pub fn any(goals: Vec<Goal>) -> Self {
        Self { goals, count: 1 }
    }

    pub fn all(goals: Vec<Goal>) -> Self {
        Self { count: goals.len(), goals }
    }
}

#[derive(Debug)]
pub struct Way {
    /// Where the layout is made.
    pub stand: usize,
    pub layout: Vec<Placement>,
    /// Enough goals, each with the stand that it is walked to from.
    pub goals: Vec<(usize, Goal)>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Yes(Rc<Way>),
    No,
    Unsure(Sentence),
}

impl Answer {
    pub fn way(self) -> Option<Rc<Way>> {
        if let Self::Yes(way) = self { Some(way) } else { None }
    }
}

#[derive(Clone, Debug)]
pub enum Hop {
    Door(Rc<Way>),
    /// By the map screen.
    Travel(Id<World>),
}

/// What is open to a player at one stand.
pub struct Outlook {
    means: Means,
    /// Those that can be placed, by key.
    pub groups: Vec<Id<TileGroup>>,
    /// The stands that the player can go to and come back from, each with the hops to it. Their own is the first.
    pub zone: Vec<(usize, Vec<Hop>)>,
    /// The worlds that the map screen leads to for good.
    pub exits: Vec<Id<World>>,
    answers: RefCell<FxHashMap<Need, Answer>>,
}

impl Outlook {
    pub fn hops_to(&self, stand: usize) -> Option<&[Hop]> {
        self.zone.iter().find(|(own, _)| *own == stand).map(|(_, hops)| &hops[..])
    }
}

pub struct Ground<'a> {
    pub map: Geography<'a>,
    /// Whether the player can get somewhere from which there is no way back, or none to again, so that where they are matters.
    pub has_traps: bool,
    cards: BTreeSet<Id<TileGroup>>,
    outlooks: RefCell<FxHashMap<(usize, Means), Rc<Outlook>>>,
    /// A way that has been found serves anyone who has its groups.
    ways: RefCell<FxHashMap<Need, Vec<Rc<Way>>>>,
}

impl<'a> Ground<'a> {
    /// `is_visited` tells the worlds that an effect leads to.
    pub fn new(content: &'a Content, is_visited: impl Fn(Id<World>) -> bool) -> Self {
        let (map, cards) = (Geography::new(content), crate::sim::State::new(content).groups.into_iter().collect());
        let mut ground = Self { map, has_traps: true, cards, outlooks: RefCell::default(), ways: RefCell::default() };
        // A door unlocks its world too, and the map screen then leads to that world's start.
        let has_a_door =
            |world: Id<World>| ground.map.doors.iter().any(|door| ground.map.world_of(door.to).id == world);
        let visited = ground.map.charts.iter().filter(|chart| is_visited(chart.world.id) || has_a_door(chart.world.id));
        let starts = Vec::from_iter(visited.map(|chart| chart.start));
        let is_trap = |stand: usize| {
            let means = Means { worlds: [ground.map.world_of(stand).id].into(), ..Means::default() };
            let leads = |from: usize, to: usize| ground.onward(from, &means).iter().any(|(other, _)| *other == to);
            !leads(stand, 0) || starts.contains(&stand) && !leads(0, stand)
        };
        ground.has_traps = starts.iter().copied().chain(ground.map.doors.iter().map(|door| door.to)).any(is_trap);
        ground
    }

    pub fn owns(&self, means: &Means, group: Id<TileGroup>) -> bool {
        means.groups.contains(&group) || self.cards.contains(&group)
    }

    fn placeable(&self, means: &Means) -> Vec<Id<TileGroup>> {
        let groups = self.cards.union(&means.groups).filter(|group| !self.map.immovable.contains(group));
        let mut groups = Vec::from_iter(groups.filter_map(|group| self.map.atlas.content.get(*group)));
        groups.sort_by_key(|group| group.key);
        groups.iter().map(|group| group.id).collect()
    }

    /// Every stand that can be got to, the nearest first.
    fn onward(&self, from: usize, means: &Means) -> Vec<(usize, Vec<Hop>)> {
        let is_unlocked =
            |stand: usize| self.map.stands[stand].chart == 0 || means.worlds.contains(&self.map.world_of(stand).id);
        let (mut found, mut index) = (vec![(from, Vec::new())], 0);
        let groups = std::cell::LazyCell::new(|| self.placeable(means));
        while let Some((stand, hops)) = found.get(index).cloned() {
            index += 1;
            let here = &self.map.stands[stand];
            let worlds =
                self.map.charts.iter().enumerate().filter(|(chart, _)| here.table.is_some() && *chart != here.chart);
            for (to, door) in worlds
                .map(|(_, chart)| (chart.start, None))
                .chain(self.map.doors.iter().map(|door| (door.to, Some(door.goal))))
            {
                if is_unlocked(to) && found.iter().all(|(known, _)| *known != to) {
                    let hop = match door {
                        None => Some(Hop::Travel(self.map.world_of(to).id)),
                        Some(door) => {
                            self.way_from(stand, &groups, &Need::any(vec![door])).ok().map(|way| Hop::Door(way.into()))
                        }
                    };
                    found.extend(hop.map(|hop| (to, [&hops[..], &[hop]].concat())));
                }
            }
        }
        found
    }

    pub fn outlook(&self, stand: usize, means: Means) -> Rc<Outlook> {
        let key = (stand, means);
        if let Some(known) = self.outlooks.borrow().get(&key) {
            return known.clone();
        }
        let means = key.1.clone();
        let leads_back = |(other, _): &(usize, _)| {
            !self.has_traps || self.onward(*other, &means).iter().any(|(back, _)| *back == stand)
        };
        let (zone, beyond): (Vec<_>, Vec<_>) = self.onward(stand, &means).into_iter().partition(leads_back);
        let has_table = |outside: usize| {
            zone.iter().any(|(own, _)| {
                self.map.stands[*own].table.is_some() && self.map.stands[*own].chart != self.map.stands[outside].chart
            })
        };
        let starts = beyond
            .iter()
            .map(|(other, _)| *other)
            .filter(|other| self.map.charts.iter().any(|chart| chart.start == *other) && has_table(*other));
        let exits = starts.map(|start| self.map.world_of(start).id).collect();
        let outlook =
            Rc::new(Outlook { groups: self.placeable(&means), means, zone, exits, answers: RefCell::default() });
        self.outlooks.borrow_mut().entry(key).or_insert(outlook).clone()
    }

    /// Without leaving a stand's world, or going through a door.
    fn way_from(&self, index: usize, groups: &[Id<TileGroup>], need: &Need) -> Result<Way, Failure> {
        let near = Vec::from_iter(
            need.goals
                .iter()
                .filter(|goal| self.map.is_near(index, **goal))
                .take(need.count)
                .map(|goal| (index, *goal)),
        );
        if near.len() == need.count {
            return Ok(Way { stand: index, layout: Vec::new(), goals: near });
        }
        let (stand, atlas) = (&self.map.stands[index], &self.map.atlas);
        let (chart, from) =
            (&self.map.charts[stand.chart], *stand.table.and(stand.reached.first()).ok_or(Failure::NoConnection)?);
        let is_to_hand =
            |goal: &&Goal| goal.site.group.is_some_and(|group| groups.contains(&group)) || chart.fixed.shows(goal.site);
        let goals = Vec::from_iter(need.goals.iter().filter(is_to_hand).copied());
        if goals.len() < need.count {
            return Err(Failure::NoConnection);
        }
        if goals.iter().any(|goal| goal.stance == Stance::Laid) {
            let locked = chart.world.locked();
            let places = |goal: Goal| {
                let (group, turns) = (goal.site.group.unwrap_or_default(), chart.world.turns());
                let cells = Area::of(chart.world.size).points().flat_map(move |cell| {
                    turns.clone().map(move |turns| Placement { turns, ..Placement::new(group, cell) })
                });
                cells.map(move |placement| {
                    (
                        goal,
                        Placement {
                            at: placement.at + placement.at - placement.cell_of(goal.site.offset),
                            ..placement
                        },
                    )
                })
            };
            let (goal, placement) = goals
                .into_iter()
                .flat_map(places)
                .find(|(_, placement)| chart.world.fit(atlas.content, &locked, *placement).is_ok())
                .ok_or(Failure::NoRoom)?;
            return Ok(Way { stand: index, layout: vec![placement], goals: vec![(index, goal)] });
        }
        let aims = Vec::from_iter(goals.iter().map(|goal| atlas.aim(*goal, chart.world.cell_size)));
        let layout = Puzzle { atlas, world: &chart.world, fixed: &chart.fixed, from, aims: &aims, count: need.count }
            .solve(groups)?;
        let mut board = atlas.board(&chart.world, &layout);
        board.0.extend(chart.fixed.0.clone());
        let reached = board.flood(from);
        let goals = goals
            .into_iter()
            .zip(&aims)
            .filter(|(_, aim)| board.holds(&reached, aim))
            .take(need.count)
            .map(|(goal, _)| (index, goal))
            .collect();
        Ok(Way { stand: index, layout, goals })
    }

    pub fn answer(&self, outlook: &Outlook, need: &Need) -> Answer {
        if let Some(known) = outlook.answers.borrow().get(need) {
            return known.clone();
        }
        let serves = |way: &&Rc<Way>| {
            way.goals.iter().all(|(stand, _)| *stand == way.stand)
                && outlook.hops_to(way.stand).is_some()
                && way.layout.iter().all(|placement| self.owns(&outlook.means, placement.group))
        };
        let known = self.ways.borrow().get(need).and_then(|ways| ways.iter().find(serves).cloned());
        let answer = known.map_or_else(|| self.search(outlook, need), Answer::Yes);
        outlook.answers.borrow_mut().insert(need.clone(), answer.clone());
        answer
    }

    fn search(&self, outlook: &Outlook, need: &Need) -> Answer {
        // Going through a door keeps a collection, as long as it takes no new layout to get to the door.
        let is_plain = |hop: &Hop| !matches!(hop, Hop::Door(way) if !way.layout.is_empty());
        let plain =
            Vec::from_iter(outlook.zone.iter().filter(|(_, hops)| hops.iter().all(is_plain)).map(|(stand, _)| *stand));
        let mut failures = Vec::new();
        for (stand, _) in &outlook.zone {
            let elsewhere = |goal: &Goal| {
                Some((*plain.iter().find(|other| *other != stand && self.map.is_near(**other, *goal))?, *goal))
            };
            let extra = Vec::from_iter(
                need.goals
                    .iter()
                    .filter(|_| plain.contains(stand))
                    .filter_map(elsewhere)
                    .take(need.count.saturating_sub(1)),
            );
            let goals =
                need.goals.iter().copied().filter(|goal| extra.iter().all(|(_, other)| other != goal)).collect();
            match self.way_from(*stand, &outlook.groups, &Need { goals, count: need.count - extra.len() }) {
                Ok(mut way) => {
                    way.goals.extend(extra);
                    return Answer::Yes(
                        self.ways.borrow_mut().entry(need.clone()).or_default().push_mut(way.into()).clone(),
                    );
                }
                Err(failure) => failures.extend(self.map.stands[*stand].table.map(|_| failure)),
            }
        }
        self.doubt_about(outlook, need, &failures, plain.len() < outlook.zone.len()).map_or(Answer::No, Answer::Unsure)
    }

    /// Whether no layout at all could lead to it: it has no open ground beside it that leads anywhere.
    pub fn is_walled_in(&self, goal: Goal) -> bool {
        let is_sealed = |chart: &super::geography::Chart<'_>| {
            let (aim, regions) = (
                self.map.atlas.aim(goal, chart.world.cell_size),
                self.map.atlas.regions(goal.site.level, chart.world.cell_size),
            );
            !aim.is_at_the_border && !aim.labels.iter().any(|label| regions.opens(*label))
        };
        self.map.charts.iter().all(is_sealed) && !(0..self.map.stands.len()).any(|stand| self.map.is_near(stand, goal))
    }

    /// Why a search that found nothing may have missed something.
    fn doubt_about(
        &self,
        outlook: &Outlook,
        need: &Need,
        failures: &[Failure],
        has_far_doors: bool,
    ) -> Option<Sentence> {
        let (map, content) = (&self.map, self.map.atlas.content);
        let stands =
            || outlook.zone.iter().map(|(stand, _)| (&map.stands[*stand], &map.charts[map.stands[*stand].chart]));
        let is_to_hand = |goal: &&Goal| {
            goal.site.group.is_some_and(|group| outlook.groups.contains(&group))
                || stands().any(|(_, chart)| chart.fixed.shows(goal.site))
        };
        if let Some(goal) = need.goals.iter().filter(is_to_hand).find(|goal| goal.stance == Stance::Laid) {
            let may_lean = outlook.groups.len() > 1
                && stands().any(|(stand, chart)| stand.table.is_some() && chart.world.groups_must_touch);
            let text = "{} has no room beside home. Whether it has beside other groups cannot be analysed.";
            return may_lean
                .then(|| Sentence::of(text, [Sentence::name(content, goal.site.group.unwrap_or_default())]));
        }
        let open = Vec::from_iter(need.goals.iter().filter(is_to_hand).filter(|goal| !self.is_walled_in(**goal)));
        let is_spread = need.count > 1 && (failures.len() > 1 || has_far_doors);
        if open.len() < need.count
            || !is_spread && !failures.is_empty() && failures.iter().all(|failure| matches!(failure, Failure::NoRoom))
        {
            return None;
        }
        let name = |goal: &Goal| {
            goal.object()
                .map_or_else(|| Sentence::name(content, goal.site.level), |object| Sentence::object(content, object))
        };
        let is_porous = |(stand, chart): &(&super::geography::Stand, &super::geography::Chart<'_>)| {
            let is_rebuilt = map.stands.iter().any(|other| other.chart == stand.chart && other.table.is_some());
            stand.table.is_none() && is_rebuilt && chart.fixed.frontier(&chart.world, &stand.reached).next().is_some()
        };
        let is_at_the_border =
            |goal: &&&Goal| stands().any(|(_, chart)| map.atlas.aim(***goal, chart.world.cell_size).is_at_the_border);
        let first = name(open.first()?);
        Some(if failures.iter().any(|failure| matches!(failure, Failure::OutOfSteps)) {
            Sentence::of("The search for a layout that leads to {} ran out of steps.", [first])
        } else if let Some(goal) = open.iter().find(is_at_the_border) {
            Sentence::of("{} is on the very edge of its level, and might be reached from the next one.", [name(goal)])
        } else if let Some(table) =
            map.far_tables.iter().filter(is_to_hand).find(|table| !failures.is_empty() && !self.is_walled_in(**table))
        {
            let text =
                "No layout made from home leads to {}. Layouts made from the map table in {} cannot be analysed.";
            Sentence::of(text, [first, Sentence::name(content, table.site.level)])
        } else if is_spread || stands().any(|stand| is_porous(&stand)) {
            Sentence::of(
                "No single layout leads to {}. Ways that combine a layout with doors or other worlds cannot be analysed.",
                [first],
            )
        } else {
            return None;
        })
    }

    /// The earned groups and worlds that a way depends on.
    pub fn means_for(&self, outlook: &Outlook, way: &Way) -> Means {
        let mut means = Means::default();
        means.groups.extend(way.layout.iter().map(|placement| placement.group));
        for (stand, _) in &way.goals {
            means.worlds.insert(self.map.world_of(*stand).id);
            for hop in outlook.hops_to(*stand).unwrap_or_default() {
                match hop {
                    Hop::Travel(world) => _ = means.worlds.insert(*world),
                    Hop::Door(door) => {
                        means.groups.extend(door.layout.iter().map(|placement| placement.group));
                        means.worlds.insert(self.map.world_of(door.stand).id);
                    }
                }
            }
        }
        means.groups.retain(|group| !self.cards.contains(group));
        means.worlds.remove(&self.map.world_of(0).id);
        means
    }

    /// What must be had for the goals to exist at all.
    pub fn means_under(&self, goals: &[Goal]) -> Means {
        let mut means = Means::default();
        for goal in goals {
            let charts =
                Vec::from_iter(self.map.charts.iter().enumerate().filter(|(_, chart)| chart.fixed.shows(goal.site)));
            match charts[..] {
                [] => means.groups.extend(goal.site.group.filter(|group| !self.cards.contains(group))),
                [(1.., chart)] => _ = means.worlds.insert(chart.world.id),
                _ => {}
            }
        }
        means
    }
}
