//! What the player carries. A food is an item that can be eaten.

use super::prelude::*;
use super::{Content, Handle, Kind, Stat, TileRef, Value};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<TileRef>,
    /// A larger picture, shown when it is first found.
    #[serde(skip_serializing_if = "is_default")]
    pub portrait: Option<TileRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Values for the game's own code.
    #[serde(skip_serializing_if = "is_default")]
    pub fields: BTreeMap<String, Value>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct StatEffect {
    pub stat: Id<Stat>,
    pub amount: Fixed,
    /// The amount arrives evenly over this long. With zero, at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: Fixed,
    /// Added to the stat's maximum for the rest of the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maximum: Fixed,
}

impl StatEffect {
    /// "Thirst +20 over 30 s, maximum +5".
    pub fn words(self, content: &Content) -> String {
        let over = if self.seconds > Fixed::ZERO { format!(" over {} s", self.seconds) } else { String::new() };
        let parts =
            [(self.amount, format!("{:+}{over}", self.amount)), (self.maximum, format!("maximum {:+}", self.maximum))];
        let parts: Vec<_> =
            parts.into_iter().filter(|(size, _)| *size != Fixed::ZERO).map(|(_, words)| words).collect();
        format!("{} {}", content.name_of(self.stat), if parts.is_empty() { "+0".into() } else { parts.join(", ") })
    }
}

impl Food {
    pub fn effect(&self, stat: Id<Stat>) -> StatEffect {
        self.effects
            .iter()
            .copied()
            .find(|effect| effect.stat == stat)
            .unwrap_or(StatEffect { stat, ..Default::default() })
    }

    pub fn effect_on(&self, stat: Id<Stat>) -> Fixed {
        self.effect(stat).amount
    }

    pub fn put_effect(&mut self, effect: StatEffect) {
        self.effects.retain(|other| other.stat != effect.stat);
        if effect != self.effect(effect.stat) {
            self.effects.push(effect);
            self.effects.sort_by_key(|effect| effect.stat);
        }
    }

    pub fn set_effect(&mut self, stat: Id<Stat>, amount: Fixed) {
        self.put_effect(StatEffect { amount, ..self.effect(stat) });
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

impl super::Body {
    pub fn item_mut(&mut self) -> Option<&mut Item> {
        if let Self::Food(Food { item, .. }) | Self::Item(item) = self { Some(item) } else { None }
    }

    /// Of an item or a food.
    pub fn item(&self) -> Option<&Item> {
        if let Self::Food(Food { item, .. }) | Self::Item(item) = self { Some(item) } else { None }
    }
}
