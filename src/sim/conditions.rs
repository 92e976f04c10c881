//! Judging conditions and working out expressions.

use super::State;
use crate::base::{Fixed, Id};
use crate::content::*;

/// Part of the answer to "why?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub text: String,
    pub source: Location,
    /// Whether it held, or won. `None` for a plain statement.
    pub holds: Option<bool>,
    /// Whether it explains the reason before it.
    pub is_detail: bool,
}

impl Reason {
    pub fn at(source: impl Into<Location>, text: impl Into<String>) -> Self {
        Self { text: text.into(), source: source.into(), holds: None, is_detail: false }
    }
}

impl State {
    /// Each clause of a condition, whether it holds, and what it found.
    pub fn explain(&self, content: &Content, condition: &Condition, source: Location) -> Vec<Reason> {
        let value = |expression: Expression| self.value_of(content, &expression).map(|value| value.to_string());
        let about = |clause: &Clause| {
            let holds = self.passes(content, &clause.test, &mut Vec::new()) != clause.not;
            let found = match clause.test {
                Test::Quest { quest, .. } => Some(self.quest_status(content, quest).label().into()),
                Test::Carries { item, .. } => value(Expression::Carried(item)),
                Test::Variable { variable, .. } => value(Expression::Variable(variable)),
                Test::Stat { stat, .. } => value(Expression::Stat(stat)),
                Test::Group { .. } | Test::SpokenTo { .. } => None,
            };
            let text = format!(
                "{}: {}{}",
                if holds { "True" } else { "False" },
                clause.words(content),
                found.map(|found| format!(" (it is {found})")).unwrap_or_default()
            );
            Reason { holds: Some(holds), ..Reason::at(source, text) }
        };
        condition.clauses.iter().map(about).collect()
    }

    /// A text as the player reads it, with its values filled in.
    pub fn show(&self, content: &Content, stored: &str) -> String {
        text::with_values(content, stored, |expression| self.value_of(content, expression))
    }

    pub fn holds(&self, content: &Content, condition: &Condition) -> bool {
        self.holds_within(content, condition, &mut Vec::new())
    }

    pub fn quest_status(&self, content: &Content, quest: Id<Quest>) -> QuestStatus {
        self.status_within(content, quest, &mut Vec::new())
    }

    /// `asking` lists the quests whose requirements are being judged, so that a circle of them ends as locked.
    fn status_within(&self, content: &Content, id: Id<Quest>, asking: &mut Vec<Id<Quest>>) -> QuestStatus {
        if let Some(progress) = self.quests.get(&id) {
            return if progress.completed { QuestStatus::Completed } else { QuestStatus::Active };
        }
        let Some(quest) = content.get(id).filter(|_| !asking.contains(&id)) else {
            return QuestStatus::Locked;
        };
        asking.push(id);
        let open = self.holds_within(content, &quest.requires, asking);
        asking.pop();
        if open { QuestStatus::Available } else { QuestStatus::Locked }
    }

    fn holds_within(&self, content: &Content, condition: &Condition, asking: &mut Vec<Id<Quest>>) -> bool {
        let mut results =
            condition.clauses.iter().map(|clause| self.passes(content, &clause.test, asking) != clause.not);
        if condition.any && !condition.clauses.is_empty() { results.any(|held| held) } else { results.all(|held| held) }
    }

    fn passes(&self, content: &Content, test: &Test, asking: &mut Vec<Id<Quest>>) -> bool {
        let compare = |left: Expression, comparison: &Comparison, right: &Expression| {
            let (Some(left), Some(right)) = (self.value_of(content, &left), self.value_of(content, right)) else {
                return false;
            };
            left.value_type() == right.value_type()
                && match comparison {
                    Comparison::Equal => left == right,
                    Comparison::AtLeast => left >= right,
                    Comparison::AtMost => left <= right,
                    Comparison::Above => left > right,
                    Comparison::Below => left < right,
                }
        };
        match test {
            // A quest that was never started is neither of these, whatever it requires.
            Test::Quest { quest, status: QuestStatus::Completed | QuestStatus::Active }
                if !self.quests.contains_key(quest) =>
            {
                false
            }
            Test::Quest { quest, status } => self.status_within(content, *quest, asking) == *status,
            Test::Carries { item, count } => self.carried(*item) >= *count,
            Test::Group { group, status: GroupStatus::Owned } => self.groups.contains(group),
            Test::Group { group, status: GroupStatus::Placed } => self.is_placed(*group),
            Test::SpokenTo { character } => self.spoken_to.contains(character),
            Test::Variable { variable, comparison, value } => {
                compare(Expression::Variable(*variable), comparison, value)
            }
            Test::Stat { stat, comparison, value } => compare(Expression::Stat(*stat), comparison, value),
        }
    }

    /// `None` when it names something deleted, divides by zero or does arithmetic on what is not a number.
    pub fn value_of(&self, content: &Content, expression: &Expression) -> Option<Value> {
        Some(match expression {
            Expression::Value(value) => value.clone(),
            Expression::Variable(id) => {
                let start = &content.get(*id)?.data.start;
                self.variables.get(id).filter(|value| value.value_type() == start.value_type()).unwrap_or(start).clone()
            }
            Expression::Stat(stat) => Value::Number(self.stat(content.get(*stat)?)),
            Expression::Carried(item) => Value::Number(Fixed::nearest(self.carried(*item).into())),
            Expression::Sum(left, operator, right) => {
                let (left, right) = (self.number_of(content, left)?, self.number_of(content, right)?);
                Value::Number(match operator {
                    Operator::Plus => left + right,
                    Operator::Minus => left - right,
                    Operator::Times => left * right,
                    Operator::DividedBy => left.checked_div(right)?,
                })
            }
        })
    }

    pub fn number_of(&self, content: &Content, expression: &Expression) -> Option<Fixed> {
        if let Value::Number(number) = self.value_of(content, expression)? { Some(number) } else { None }
    }
}
