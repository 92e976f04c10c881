//! Where items come from, which foods are outdone, and recipes and drops that cannot work.

use super::{Survey, problem::Problems};
use crate::base::{Fixed, Id};
use crate::content::*;
use rustc_hash::FxHashMap;

impl Survey {
    /// The levels, foraging spots, prey, recipes, dialogues and quests that give an item, by name.
    pub fn sources_of(&self, item: ItemRef) -> Vec<Handle> {
        let (content, mut sources) = (&self.content, Vec::new());
        for user in self.used_by(Handle::from(item).id) {
            let Some(summary) = self.summaries.get(&user.document) else { continue };
            let holds_it = match &summary.document.body {
                Body::Level(level) => user
                    .part
                    .and_then(|part| level.object(Id::from_raw(part))?.pickup())
                    .is_some_and(|pickup| pickup.item == item),
                Body::ForagingSpot(ForagingSpot(harvest)) | Body::Prey(Prey(harvest)) => {
                    harvest.drops.iter().any(|loot| loot.item == item && loot.can_drop())
                }
                Body::Recipe(recipe) => Portion::total(&recipe.makes, item) > 0,
                _ => false,
            };
            let gives_it =
                |(_, effect): &(_, Effect)| matches!(effect, Effect::GiveItem { item: given, .. } if *given == item);
            if sources.last() != Some(&user.document) && (holds_it || summary.effects.iter().any(gives_it)) {
                sources.push(user.document);
            }
        }
        sources.sort_by_key(|source| content.name_of(*source));
        sources
    }

    /// A food that is at least as good for every stat, and better for one.
    pub fn better_than(&self, food: Id<Food>) -> Option<Id<Food>> {
        self.beaten.betters.get(&food).copied()
    }

    /// Each food that another beats, with that other, by name.
    pub fn beaten_foods(&self) -> &[(Id<Food>, Id<Food>)] {
        &self.beaten.by_name
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Beaten {
    betters: FxHashMap<Id<Food>, Id<Food>>,
    by_name: Vec<(Id<Food>, Id<Food>)>,
}

/// Only a food that nothing beats needs comparing with, and taking the best first finds those as it goes.
pub(super) fn beaten(content: &Content) -> Beaten {
    let stats = content.stats();
    let effects = |food: View<'_, Food>| stats.iter().map(|stat| food.effect(stat.id)).collect::<Vec<_>>();
    let mut foods: Vec<_> = content.all::<Food>().map(|food| (food, effects(food))).collect();
    foods.sort_by_cached_key(|(food, effects)| {
        let total = |part: fn(&StatEffect) -> i64| effects.iter().map(part).sum::<i64>();
        let delay = total(|effect| effect.seconds.thousandths() * effect.amount.thousandths().signum());
        (-total(|effect| effect.amount.thousandths() + effect.maximum.thousandths()), delay, food.key)
    });
    let is_no_worse = |(ours, theirs): (&StatEffect, &StatEffect)| {
        let is_in_time = match (ours.amount < Fixed::ZERO, theirs.amount > Fixed::ZERO) {
            (true, _) => ours.seconds >= theirs.seconds,
            (_, true) => ours.seconds <= theirs.seconds,
            _ => true,
        };
        ours.amount >= theirs.amount && ours.maximum >= theirs.maximum && is_in_time
    };
    let covers = |ours: &[StatEffect], theirs: &[StatEffect]| ours.iter().zip(theirs).all(is_no_worse);
    let (mut unbeaten, mut beaten) = (Vec::<(Id<Food>, &[StatEffect])>::new(), FxHashMap::default());
    for (food, effects) in &foods {
        match unbeaten.iter().find(|(_, better)| covers(better, effects)) {
            Some((_, equal)) if covers(effects, equal) => {}
            Some((better, _)) => _ = beaten.insert(food.id, *better),
            None => unbeaten.push((food.id, effects)),
        }
    }
    foods.sort_unstable_by_key(|(food, _)| (food.name, food.key));
    let by_name = foods.iter().filter_map(|(food, _)| Some((food.id, *beaten.get(&food.id)?))).collect();
    Beaten { betters: beaten, by_name }
}

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    let content = &survey.content;
    let mut foods: Vec<_> = content.all::<Food>().collect();
    foods.sort_unstable_by_key(|food| (food.number, food.key));
    for pair in foods.windows(2).filter(|pair| pair[0].number == pair[1].number) {
        problems.error(pair[1].id, format!("Another food has the number {}. Change one of them.", pair[1].number));
    }
    for recipe in content.all::<Recipe>() {
        if recipe.makes.is_empty() {
            problems.warn(recipe.id, "It makes nothing.");
        } else if recipe.ingredients.is_empty() {
            problems.warn(recipe.id, "It has no ingredients, so it can be crafted without end.");
        }
        for item in recipe.ingredients.iter().map(|portion| portion.item) {
            if item.get(content).is_some() && survey.sources_of(item).is_empty() {
                problems.warn(recipe.id, format!("It takes {}, which is found nowhere.", content.name_of(item)));
            }
        }
    }
    let spots = content.all::<ForagingSpot>().map(|spot| (Handle::from(spot.id), &spot.data.0));
    for (handle, harvest) in spots.chain(content.all::<Prey>().map(|prey| (prey.id.into(), &prey.data.0))) {
        if harvest.effects.is_empty() && !harvest.drops.iter().any(|loot| loot.can_drop()) {
            problems.warn(handle, "It gives nothing. Add a drop or an effect.");
        }
    }
}
