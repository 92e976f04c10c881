//! Making things out of others.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// All are taken, or none.
    pub ingredients: Vec<Portion>,
    pub makes: Vec<Portion>,
    /// How many actions it counts as.
    pub effort: Fixed,
    /// For example a tool, which is not used up.
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Condition,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { ingredients: Vec::new(), makes: Vec::new(), effort: Fixed::ONE, needs: Condition::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Portion {
    pub item: ItemRef,
    pub count: u32,
}

impl Portion {
    /// How many of an item a list holds, which may name it twice.
    pub fn total(portions: &[Self], item: ItemRef) -> u32 {
        let own = portions.iter().filter(|portion| portion.item == item);
        own.fold(0, |sum, portion| sum.saturating_add(portion.count))
    }

    pub fn words(self, content: &Content) -> String {
        format!("{} × {}", self.count, content.name_of(self.item))
    }
}
