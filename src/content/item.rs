//! What the player carries. A food is an item that can be eaten.

use super::prelude::*;
use super::{Content, Handle, Kind, Stat, TileRef};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<TileRef>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Food {
    /// A lasting number, for games that keep foods in a numbered list.
    pub number: u32,
    pub item: Item,
    /// At most one for each stat, and none that does nothing.
    pub effects: Vec<StatEffect>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct StatEffect {
    pub stat: Id<Stat>,
    pub amount: Fixed,
}

impl Food {
    pub fn effect_on(&self, stat: Id<Stat>) -> Fixed {
        self.effects.iter().filter(|effect| effect.stat == stat).fold(Fixed::ZERO, |sum, effect| sum + effect.amount)
    }

    pub fn set_effect(&mut self, stat: Id<Stat>, amount: Fixed) {
        self.effects.retain(|effect| effect.stat != stat);
        if amount != Fixed::ZERO {
            self.effects.push(StatEffect { stat, amount });
            self.effects.sort_by_key(|effect| effect.stat);
        }
    }
}

/// A reference to an item or a food.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum ItemRef {
    Item(Id<Item>),
    Food(Id<Food>),
}

impl Default for ItemRef {
    fn default() -> Self {
        Self::Item(Id::UNSET)
    }
}

impl ItemRef {
    pub const KINDS: &[Kind] = &[Kind::Item, Kind::Food];

    pub fn of(handle: Handle) -> Option<Self> {
        handle.typed().map(Self::Item).or(handle.typed().map(Self::Food))
    }

    pub fn get(self, content: &Content) -> Option<&Item> {
        match self {
            Self::Item(item) => Some(content.get(item)?.data),
            Self::Food(food) => Some(&content.get(food)?.data.item),
        }
    }
}

impl From<ItemRef> for Handle {
    fn from(item: ItemRef) -> Self {
        match item {
            ItemRef::Item(item) => item.into(),
            ItemRef::Food(food) => food.into(),
        }
    }
}
