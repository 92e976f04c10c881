//! Conditions and effects that mix numbers, text and yes or no.

use super::{Survey, problem::Problems};
use crate::content::*;

pub(super) fn check(survey: &Survey, problems: &mut Problems) {
    let content = &survey.content;
    let type_of = |variable| Expression::Variable(variable).value_type(content);
    let mut expect = |at: Location, wanted: Option<ValueType>, expression: &Expression| {
        if let Some(cause) = wanted.and_then(|wanted| mismatch(content, wanted, expression)) {
            problems.error(at, cause);
        }
    };
    let number = Some(ValueType::Number);
    for (at, effect) in survey.effects() {
        match effect {
            Effect::Set { variable, value } => expect(*at, type_of(*variable), value),
            Effect::Add { variable, amount } => {
                expect(*at, number, &Expression::Variable(*variable));
                expect(*at, number, amount);
            }
            Effect::ChangeStat { amount, .. } => expect(*at, number, amount),
            _ => {}
        }
    }
    for (at, test) in survey.summaries.values().flat_map(|summary| &summary.tests) {
        match test {
            Test::Variable { variable, value, .. } => expect(*at, type_of(*variable), value),
            Test::Stat { value, .. } => expect(*at, number, value),
            _ => {}
        }
    }
}

fn mismatch(content: &Content, wanted: ValueType, expression: &Expression) -> Option<String> {
    let found = expression.value_type(content)?;
    match expression {
        _ if found != wanted => {
            Some(format!("{} is {}, but {} is needed here.", expression.words(content), found.label(), wanted.label()))
        }
        Expression::Sum(_, Operator::DividedBy, right) if **right == Expression::Value(ValueType::Number.blank()) => {
            Some(format!("{} divides by zero.", expression.words(content)))
        }
        Expression::Sum(left, _, right) => mismatch(content, wanted, left).or_else(|| mismatch(content, wanted, right)),
        _ => None,
    }
}
