//! How much of an item or a number is enough, so that a search of something that can be farmed comes to an end.

use super::facts::Fact;
use crate::content::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::Any;

/// In thousandths: the sum of every amount by which each is compared or changed, which only repeating can go beyond.
/// What is worked out from something else has none.
pub fn ceilings_in(content: &Content, facts: &FxHashSet<Fact>) -> Vec<(Fact, i64)> {
    let start = |fact: &Fact| match *fact {
        Fact::Carried(_) => Some((*fact, Some(1000))),
        Fact::Variable(id) => {
            if let Value::Number(start) = content.get(id)?.start {
                Some((*fact, Some(start.thousandths().abs() + 1000)))
            } else {
                None
            }
        }
        _ => None,
    };
    let mut sums: FxHashMap<_, Option<i64>> = facts.iter().filter_map(start).collect();
    let size = |expression: &Expression| {
        if let Expression::Value(Value::Number(number)) = expression { Some(number.thousandths().abs()) } else { None }
    };
    let items = |item: &ItemRef, count: u32| Some((Fact::Carried(*item), Some(i64::from(count) * 1000)));
    let documents = Vec::from_iter(content.documents().filter(|_| !sums.is_empty()));
    let mut meet = |item: &dyn Any, _| {
        let mention = None
            .or_else(|| match item.downcast_ref()? {
                Test::Carries { item, count } => items(item, *count),
                Test::Variable { variable, value, .. } => Some((Fact::Variable(*variable), size(value))),
                _ => None,
            })
            .or_else(|| match item.downcast_ref()? {
                Effect::GiveItem { item, count } | Effect::TakeItem { item, count } => items(item, *count),
                Effect::Set { variable, value } | Effect::Add { variable, amount: value } => {
                    Some((Fact::Variable(*variable), size(value)))
                }
                _ => None,
            })
            .or_else(|| match item.downcast_ref()? {
                Expression::Variable(variable) => Some((Fact::Variable(*variable), None)),
                Expression::Carried(item) => Some((Fact::Carried(*item), None)),
                _ => None,
            })
            .or_else(|| item.downcast_ref().and_then(|Portion { item, count }| items(item, *count)))
            .or_else(|| item.downcast_ref().and_then(|Pickup { item, .. }| items(item, 1)))
            .or_else(|| item.downcast_ref().and_then(|Loot { item, least, most, .. }| items(item, *least.max(most))));
        if let Some((sum, amount)) = mention.and_then(|(fact, amount)| Some((sums.get_mut(&fact)?, amount))) {
            *sum = sum.zip(amount).map(|(sum, amount)| sum.saturating_add(amount));
        }
    };
    documents.into_iter().for_each(|document| crate::check::walk(document, &mut meet));
    sums.into_iter().filter_map(|(fact, sum)| Some((fact, sum?))).collect()
}
