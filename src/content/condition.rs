//! Questions about a game in progress. Asking one changes nothing.

use super::prelude::*;
use super::*;

/// With no clauses, it always holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// Whether one clause is enough. Otherwise all must hold.
    #[serde(skip_serializing_if = "is_default")]
    pub any: bool,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    #[serde(default, skip_serializing_if = "is_default")]
    pub not: bool,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Test {
    Quest { quest: Id<Quest>, status: QuestStatus },
    Carries { item: ItemRef, count: u32 },
    Group { group: Id<TileGroup>, status: GroupStatus },
    SpokenTo { character: Id<Character> },
    Variable { variable: Id<Variable>, comparison: Comparison, value: Expression },
    Stat { stat: Id<super::Stat>, comparison: Comparison, value: Expression },
}

super::options! {
    GroupStatus {
        Owned = "owned",
        Placed = "placed",
    }
}

super::options! {
    Comparison {
        Equal = "equal to",
        AtLeast = "at least",
        AtMost = "at most",
        Above = "above",
        Below = "below",
    }
}

impl From<Test> for Condition {
    fn from(test: Test) -> Self {
        Self { any: false, clauses: vec![Clause { not: false, test }] }
    }
}

impl Condition {
    pub fn words(&self, content: &Content) -> String {
        if self.clauses.is_empty() {
            return "always".into();
        }
        let clauses: Vec<_> = self.clauses.iter().map(|clause| clause.words(content)).collect();
        clauses.join(if self.any { " or " } else { " and " })
    }
}

impl Clause {
    /// The clause's verb, affirmed and denied.
    pub fn verbs(&self) -> [&'static str; 2] {
        match self.test {
            Test::Carries { .. } => ["carries", "does not carry"],
            Test::SpokenTo { .. } => ["has spoken to", "has not spoken to"],
            _ => ["is", "is not"],
        }
    }

    pub fn words(&self, content: &Content) -> String {
        let verb = self.verbs()[usize::from(self.not)];
        let compared = |subject: &str, comparison: &Comparison, value: &Expression| match comparison {
            Comparison::Equal => format!("{subject} {verb} {}", value.words(content)),
            _ => format!("{subject} {verb} {} {}", comparison.label(), value.words(content)),
        };
        match &self.test {
            Test::Quest { quest, status } => format!("{} {verb} {}", content.name_of(*quest), status.label()),
            Test::Carries { item, count } => format!("the player {verb} {count} × {}", content.name_of(*item)),
            Test::Group { group, status } => format!("{} {verb} {}", content.name_of(*group), status.label()),
            Test::SpokenTo { character } => format!("the player {verb} {}", content.name_of(*character)),
            Test::Variable { variable, comparison, value } => compared(&content.name_of(*variable), comparison, value),
            Test::Stat { stat, comparison, value } => compared(&content.name_of(*stat), comparison, value),
        }
    }
}
