//! Worlds that cannot be started in, and tile groups that cannot be used.

use super::{Survey, problem::Problems};
use crate::base::Area;
use crate::content::*;
use rustc_hash::FxHashSet;

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    let content = &survey.content;
    for world in content.all::<World>() {
        if world.home.is_empty() {
            problems.error(world.id, "It has no home. Mark a cell as home, for the player to start in.");
        } else if world.home.iter().any(|cell| !Area::of(world.size).contains(cell.at)) {
            problems.error(world.id, "A home cell is off the map. Make the map larger.");
        }
        // The designer may lay groups down in any order, so touching is not asked of the starting layout.
        let relaxed = World { groups_must_touch: false, ..world.data.clone() };
        for (index, placement) in
            world.placed.iter().enumerate().filter(|(_, placement)| content.get(placement.group).is_some())
        {
            if let Err(why) = relaxed.fit(content, &world.placed[..index], *placement) {
                problems.error(
                    world.id,
                    format!("{} does not fit where it starts: {why}.", content.name_of(placement.group)),
                );
            }
        }
    }
    let given: FxHashSet<_> = survey
        .effects()
        .filter_map(|(_, effect)| if let Effect::GiveGroup { group } = effect { Some(*group) } else { None })
        .collect();
    for group in content.all::<TileGroup>() {
        if group.cells.is_empty() {
            problems.error(group.id, "It has no cells. Click the grid to shape it.");
        } else if !given.contains(&group.id) && !survey.is_used_by(group.id.raw(), Kind::World) {
            problems.warn(group.id, "The player never gets it. Make it a reward, or put it on a world map.");
        }
    }
    let Some(world) = content.get(content.game().first_world) else { return };
    let shown = || content.all::<Level>().filter(|level| content.times_shown(level.id) > 0);
    for level in shown().filter(|level| content.all::<World>().all(|world| world.cell_size != level.bounds.size)) {
        let message = format!(
            "It is {} tiles, but the cells of {} are {}. Resize one of them.",
            level.bounds.size, world.name, world.cell_size
        );
        problems.warn(level.id, message);
    }
    let has_table = shown().any(|level| {
        level.objects().any(|(_, object)| matches!(object.role, Role::Fixture { duty: Duty::MapTable, .. }))
    });
    if !has_table && (!given.is_empty() || !world.cards.is_empty()) {
        problems.warn(world.id, "The player gets tile groups but cannot open the map. Place a map table at home.");
    }
}
