//! Quests that cannot be started or finished, as far as that shows without playing.

use super::{Fix, Survey, problem::Problems};
use crate::base::Id;
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    let content = &survey.content;
    let started: FxHashSet<_> = survey
        .effects()
        .filter_map(|(_, effect)| if let Effect::StartQuest { quest } = effect { Some(*quest) } else { None })
        .collect();
    let mut placed = FxHashSet::default();
    let mut pickups: FxHashMap<StepRef, usize> = FxHashMap::default();
    for level in content.all::<Level>() {
        let times_shown = content.times_shown(level.id);
        for (_, object) in level.objects() {
            match &object.role {
                Role::Character(character) if times_shown > 0 => drop(placed.insert(*character)),
                Role::Pickup(Pickup { counts_for: Some(step), .. }) => {
                    *pickups.entry(*step).or_default() += times_shown.max(1)
                }
                _ => {}
            }
        }
    }
    let absence = |id: Id<Character>| {
        let absent = content.get(id).filter(|_| !placed.contains(&id))?;
        Some(format!("{} is nowhere in the world. Place them in a level of home or of a tile group.", absent.name))
    };
    for quest in content.all::<Quest>() {
        let start = Location { document: quest.id.into(), part: Some(Layout::START) };
        match quest.giver {
            None if !started.contains(&quest.id) => {
                let talker = |(_, step): (_, &Step)| {
                    if let Task::Interact { character, .. } = step.task { character.chosen() } else { None }
                };
                problems.warn(start, "No one gives it. Choose a giver, or start it with an effect.").fix =
                    quest.steps_in_order().into_iter().rev().find_map(talker).map(Fix::GiveBy);
            }
            giver => giver.and_then(absence).into_iter().for_each(|message| _ = problems.error(start, message)),
        }
        if quest.first.is_empty() {
            problems.warn(start, "It has no first step, so it is completed as soon as it starts.");
        }
        let reached: Vec<_> = quest.steps_in_order().into_iter().map(|(id, _)| id).collect();
        let next =
            |id: &Id<Step>| quest.steps.get(*id).map(|step| step.followers().collect::<Vec<_>>()).unwrap_or_default();
        if let Err(looping) = pathfinding::prelude::topological_sort(&reached, next) {
            problems.error(Location::part(quest.id, looping), "This step waits for itself. Remove a wire of the loop.");
        }
        for (id, step) in quest.steps.iter() {
            let at = StepRef { quest: quest.id, step: id };
            match (&step.task, pickups.get(&at).copied().unwrap_or(0)) {
                // What follows a loose step is loose for the same cause.
                _ if !reached.contains(&id)
                    && quest.steps.iter().any(|(_, other)| other.followers().any(|next| next == id)) => {}
                _ if !reached.contains(&id) => {
                    problems.warn(at, "Nothing leads to this step.").fix = Some(Fix::DeleteNodes([id.raw()].into()))
                }
                (Task::Use { object } | Task::Reach(Place::Object(object)), _)
                    if content.level_of(*object).is_some_and(|level| content.times_shown(level.id) == 0) =>
                {
                    problems.error(
                        at,
                        format!("{} is in a level that no home or tile group shows.", content.label_of(*object)),
                    );
                }
                (Task::Interact { character, .. }, _) => {
                    absence(*character).into_iter().for_each(|message| _ = problems.error(at, message))
                }
                (Task::CollectAll { .. }, 0) => {
                    problems.error(at, "There is nothing to collect. Place pickups that count for this step.");
                }
                (Task::CollectAll { goal: Some(goal), .. }, count) if *goal as usize > count => {
                    problems.error(at, format!("It needs {goal} pickups, and has only {count}.")).fix =
                        Some(Fix::NeedAllPickups);
                }
                _ => {}
            }
        }
    }
}
