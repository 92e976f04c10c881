//! Objects that are out of place or hold wrong values.

use super::{Survey, problem::Problems};
use crate::base::Point;
use crate::content::*;

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    let content = &survey.content;
    for level in content.all::<Level>() {
        for (id, object) in level.objects() {
            let (at, cell, name) = (Location::part(level.id, id), object.at.cell(), || object.label(content));
            let is_walled_in =
                || level.blocks(content, cell) && Point::SIDES.iter().all(|side| level.blocks(content, cell + *side));
            match &object.role {
                Role::Custom { of, values } => {
                    let fields = content.get(*of).map_or(&[][..], |of| &of.data.fields);
                    for field in fields.iter().filter(|field| !field.allows(field.value_in(values))) {
                        problems.error(
                            at,
                            format!("{} has a value that its field “{}” does not allow.", name(), field.name),
                        );
                    }
                }
                _ if !level.bounds.contains(cell) => {
                    problems.error(at, format!("{} is outside the level. Move it in.", name()));
                }
                Role::Start if level.blocks(content, cell) => {
                    _ = problems.warn(at, "The player starts on a solid tile.")
                }
                _ if is_walled_in() => {
                    problems.warn(at, format!("{} is inside solid tiles, out of the player's reach.", name()));
                }
                _ => {}
            }
            let Some(step) = object.pickup().and_then(|pickup| pickup.counts_for) else { continue };
            if step.get(content).is_some_and(|step| !matches!(step.task, Task::CollectAll { .. })) {
                problems
                    .error(at, format!("{} counts for “{}”, which is not a collection.", name(), step.label(content)));
            } else if content.times_shown(level.id) == 0 {
                problems.error(
                    at,
                    format!("{} cannot be collected, because no home or tile group shows this level.", name()),
                );
            }
        }
    }
}
