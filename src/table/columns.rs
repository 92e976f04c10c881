//! The columns of each kind that has a table.

use super::Entry;
use super::numbers::{DecimalMark, exact, read_number};
use crate::base::{Fixed, Id};
use crate::content::*;
use std::collections::{BTreeMap, HashSet};

/// What one cell holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Datum {
    Number(Fixed),
    Text(String),
    /// A field that the row does not have.
    Blank,
}

impl Datum {
    pub fn number(&self) -> Option<Fixed> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl std::fmt::Display for Datum {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
            Self::Blank => Ok(()),
        }
    }
}

/// Which part of a document a column shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holds {
    Number,
    Name,
    Amount(Id<Stat>),
    Seconds(Id<Stat>),
    Maximum(Id<Stat>),
    Tags,
    Description,
    Field(String, ValueType),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// No two of a table have the same, whatever the case.
    pub heading: String,
    pub holds: Holds,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub kind: Kind,
    pub columns: Vec<Column>,
}

impl Schema {
    pub const KINDS: [Kind; 2] = [Kind::Food, Kind::Item];

    /// Every column that the kind can have.
    pub fn of(content: &Content, kind: Kind) -> Self {
        let mut schema = Self { kind, columns: Vec::new() };
        let stats = content.stats().into_iter().filter(|_| kind == Kind::Food);
        if kind == Kind::Food {
            schema.add("Number", Holds::Number);
        }
        schema.add("Name", Holds::Name);
        // These two come later, but keep their headings even from a stat of the same name.
        let tags = schema.add("Tags", Holds::Tags);
        schema.add("Description", Holds::Description);
        stats.clone().for_each(|stat| _ = schema.add(stat.name, Holds::Amount(stat.id)));
        for stat in stats {
            schema.add(&format!("{} seconds", stat.name), Holds::Seconds(stat.id));
            schema.add(&format!("{} maximum", stat.name), Holds::Maximum(stat.id));
        }
        schema.columns[tags..].rotate_left(2);
        let mut fields = BTreeMap::new();
        for (name, value) in
            content.of_kind(kind).filter_map(|document| document.body.item()).flat_map(|item| &item.fields)
        {
            let holds = fields.entry(name).or_insert(value.value_type());
            *holds = if *holds == value.value_type() { *holds } else { ValueType::Text };
        }
        fields.into_iter().for_each(|(name, holds)| _ = schema.add(name, Holds::Field(name.clone(), holds)));
        schema
    }

    /// Without the rarer columns in which no row has anything.
    pub fn in_use(content: &Content, kind: Kind) -> Self {
        let mut schema = Self::of(content, kind);
        let (mut timed, mut raised) = (HashSet::new(), HashSet::new());
        for effect in content.all::<Food>().flat_map(|food| &food.data.effects) {
            timed.extend((effect.seconds != Fixed::ZERO).then_some(effect.stat));
            raised.extend((effect.maximum != Fixed::ZERO).then_some(effect.stat));
        }
        schema.columns.retain(|column| match &column.holds {
            Holds::Seconds(stat) => timed.contains(stat),
            Holds::Maximum(stat) => raised.contains(stat),
            _ => true,
        });
        schema
    }

    /// Whether it has a column for everything in a document.
    pub fn covers(&self, document: &Document) -> bool {
        let has = |amount: Fixed, holds: Holds| amount == Fixed::ZERO || self.position(&holds).is_some();
        let has_field = |(name, value): (&String, &Value)| {
            [value.value_type(), ValueType::Text]
                .iter()
                .any(|holds| self.position(&Holds::Field(name.clone(), *holds)).is_some())
        };
        let mut effects = Food::of(&document.body).into_iter().flat_map(|food| &food.effects);
        effects.all(|effect| {
            has(effect.seconds, Holds::Seconds(effect.stat)) && has(effect.maximum, Holds::Maximum(effect.stat))
        }) && document.body.item().into_iter().flat_map(|item| &item.fields).all(has_field)
    }

    /// Returns the new column's index.
    pub fn add(&mut self, heading: &str, holds: Holds) -> usize {
        let is_taken =
            |heading: &String| self.columns.iter().any(|other| other.heading.to_lowercase() == heading.to_lowercase());
        let mut headings = std::iter::once(heading.trim().to_owned())
            .chain((2..).map(|number| format!("{} {number}", heading.trim())));
        let heading = headings.find(|heading| !is_taken(heading)).unwrap_or_default();
        self.columns.push(Column { heading, holds });
        self.columns.len() - 1
    }

    pub fn position(&self, holds: &Holds) -> Option<usize> {
        self.columns.iter().position(|column| column.holds == *holds)
    }

    /// The column that a heading names, whatever its case, spaces and punctuation.
    pub fn find(&self, heading: &str) -> Option<usize> {
        let position = |form: fn(&str) -> String| {
            let wanted = Some(form(heading)).filter(|wanted| !wanted.is_empty())?;
            self.columns.iter().position(|column| form(&column.heading) == wanted)
        };
        position(|text| text.trim().to_lowercase()).or_else(|| position(letters_of))
    }
}

pub(super) fn letters_of(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Holds {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number | Self::Field(_, ValueType::Number)) || self.stat().is_some()
    }

    pub fn stat(&self) -> Option<Id<Stat>> {
        if let Self::Amount(stat) | Self::Seconds(stat) | Self::Maximum(stat) = self { Some(*stat) } else { None }
    }

    pub fn get(&self, content: &Content, document: &Document) -> Datum {
        let (food, item) = (Food::of(&document.body), document.body.item());
        let datum = match self {
            Self::Name => Some(Datum::Text(document.name.clone())),
            Self::Number => food.map(|food| Datum::Number(Fixed::nearest(food.number.into()))),
            Self::Amount(stat) => food.map(|food| Datum::Number(food.effect(*stat).amount)),
            Self::Seconds(stat) => food.map(|food| Datum::Number(food.effect(*stat).seconds)),
            Self::Maximum(stat) => food.map(|food| Datum::Number(food.effect(*stat).maximum)),
            Self::Tags => item.map(|item| Datum::Text(item.tags.join(", "))),
            Self::Description => item.map(|item| Datum::Text(text::with_names(content, &item.description))),
            Self::Field(name, holds) => item.and_then(|item| item.fields.get(name)).map(|value| match value {
                Value::Number(number) if *holds == ValueType::Number => Datum::Number(*number),
                other => Datum::Text(other.to_string()),
            }),
        };
        datum.unwrap_or(Datum::Blank)
    }

    /// Takes what [`Holds::read`] or [`Holds::get`] gave.
    pub fn set(&self, content: &Content, document: &mut Document, datum: &Datum) {
        let (number, text) = (datum.number().unwrap_or_default(), || datum.to_string());
        match (self, &mut document.body) {
            (Self::Name, _) => document.name = text(),
            (Self::Number, Body::Food(food)) => food.number = number.floor().unsigned_abs(),
            (Self::Amount(stat), Body::Food(food)) => food.set_effect(*stat, number),
            (Self::Seconds(stat), Body::Food(food)) => {
                food.put_effect(StatEffect { seconds: number, ..food.effect(*stat) })
            }
            (Self::Maximum(stat), Body::Food(food)) => {
                food.put_effect(StatEffect { maximum: number, ..food.effect(*stat) })
            }
            (_, Body::Food(Food { item, .. }) | Body::Item(item)) => match (self, datum) {
                (Self::Tags, _) => item.tags = tags_in(&text()),
                (Self::Description, _) => item.description = text::with_ids(content, &text()),
                (Self::Field(name, _), Datum::Blank) => drop(item.fields.remove(name)),
                (Self::Field(name, holds), _) => {
                    let value = match (holds, datum) {
                        (_, Datum::Number(number)) => Value::Number(*number),
                        (ValueType::YesNo, _) => Value::YesNo(text() == "yes"),
                        _ => Value::Text(text()),
                    };
                    item.fields.insert(name.clone(), value);
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// What clearing a cell leaves in it. `None` if it cannot be cleared.
    pub fn cleared(&self) -> Option<Datum> {
        match self {
            Self::Name | Self::Number => None,
            Self::Tags | Self::Description => Some(Datum::Text(String::new())),
            Self::Field(..) => Some(Datum::Blank),
            _ => Some(Datum::Number(Fixed::ZERO)),
        }
    }

    /// Makes sense of a cell from outside, or says why it cannot.
    pub fn read(&self, entry: &Entry, mark: Option<DecimalMark>) -> Result<Datum, String> {
        let text = match entry {
            Entry::Unusable(what) => return Err(format!("it holds {what}")),
            Entry::Number(number) if self.is_number() => return self.allow(exact(*number)?),
            Entry::Text(text) if self.is_number() => return self.allow(read_number(text, mark)?),
            Entry::Number(number) => number.to_string(),
            Entry::Text(text) => text.replace("\r\n", "\n"),
        };
        Ok(Datum::Text(match self {
            Self::Name if text.trim().contains(['\n', '\r']) => return Err("a name cannot have several lines".into()),
            Self::Tags => tags_in(&text).join(", "),
            Self::Field(_, ValueType::YesNo) => match text.trim().to_lowercase().as_str() {
                "yes" | "true" | "1" => "yes".into(),
                "no" | "false" | "0" => "no".into(),
                _ => return Err(format!("“{text}” is neither yes nor no")),
            },
            _ => text.trim().into(),
        }))
    }

    /// What a cell from outside changes the old value to, if it changes it.
    pub fn change(
        &self,
        entry: &Entry,
        old: Option<&Datum>,
        mark: Option<DecimalMark>,
    ) -> Result<Option<Datum>, String> {
        let plain = entry.rearmed();
        // Whatever else it could mean, what reads just like the old value is that value.
        if old
            .map(Datum::to_string)
            .is_some_and(|old| [entry, &plain].iter().any(|new| new.to_string().trim() == old.trim()))
        {
            return Ok(None);
        }
        let is_same = |new: &Datum| match (new, old) {
            (Datum::Text(new), Some(Datum::Text(old))) => new == old.replace("\r\n", "\n").trim(),
            _ => Some(new) == old,
        };
        Ok(Some(self.read(&plain, mark)?).filter(|new| !is_same(new)))
    }

    pub fn allow(&self, number: Fixed) -> Result<Datum, String> {
        match self {
            Self::Number if number < Fixed::ONE || number != Fixed::whole(number.floor()) => {
                Err(format!("{number} is not a whole number from 1 up"))
            }
            Self::Seconds(_) if number < Fixed::ZERO => Err(format!("{number} seconds is less than none")),
            _ => Ok(Datum::Number(number)),
        }
    }
}

fn tags_in(text: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    text.split([',', ';']).map(str::trim).filter(|tag| !tag.is_empty() && seen.insert(*tag)).map(String::from).collect()
}
