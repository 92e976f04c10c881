//! Variables, their values, and arithmetic on them.

use super::prelude::*;
use super::{Content, ItemRef, Options, Stat};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Value {
    YesNo(bool),
    Number(Fixed),
    Text(String),
}

super::options! {
    ValueType {
        YesNo = "yes or no",
        Number = "a number",
        Text = "text",
    }
}

impl ValueType {
    pub fn blank(self) -> Value {
        match self {
            Self::YesNo => Value::YesNo(false),
            Self::Number => Value::Number(Fixed::ZERO),
            Self::Text => Value::Text(String::new()),
        }
    }
}

impl Value {
    pub fn value_type(&self) -> ValueType {
        match self {
            Self::YesNo(_) => ValueType::YesNo,
            Self::Number(_) => ValueType::Number,
            Self::Text(_) => ValueType::Text,
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::YesNo(yes) => formatter.write_str(if *yes { "yes" } else { "no" }),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// Something that the game remembers. Its starting value decides its type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    pub start: Value,
}

impl Default for Variable {
    fn default() -> Self {
        Self { start: Value::YesNo(false) }
    }
}

super::options! {
    Operator {
        Plus = "plus",
        Minus = "minus",
        Times = "times",
        DividedBy = "divided by",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Expression {
    Value(Value),
    Variable(Id<Variable>),
    Stat(Id<Stat>),
    /// How many the player carries.
    Carried(ItemRef),
    Sum(Box<Expression>, Operator, Box<Expression>),
}

impl Expression {
    /// `None` when it names a variable that does not exist.
    pub fn value_type(&self, content: &Content) -> Option<ValueType> {
        match self {
            Self::Value(value) => Some(value.value_type()),
            Self::Variable(variable) => Some(content.get(*variable)?.start.value_type()),
            Self::Stat(_) | Self::Carried(_) | Self::Sum(..) => Some(ValueType::Number),
        }
    }

    pub fn words(&self, content: &Content) -> String {
        match self {
            Self::Value(Value::Text(text)) => format!("“{text}”"),
            Self::Value(value) => value.to_string(),
            Self::Variable(variable) => content.name_of(*variable).into(),
            Self::Stat(stat) => content.name_of(*stat).into(),
            Self::Carried(item) => format!("{} carried", content.name_of(*item)),
            Self::Sum(left, operator, right) => {
                format!("({} {} {})", left.words(content), operator.label(), right.words(content))
            }
        }
    }
}
