//! Lasting random ids. Their order means nothing, and must never decide what a designer or player sees.

use derive_visitor::{Drive, DriveMut, Event, Visitor, VisitorMut};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{cmp::Ordering, fmt, hash, marker::PhantomData};

/// Something that has an id.
pub trait Entity: 'static {
    /// What a designer calls it, in lower case.
    const NOUN: &'static str;
}

/// An id without its type. Written as sixteen hexadecimal digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RawId(pub u64);

impl RawId {
    /// Ids below this are kept for things that exist once, such as a graph's start.
    const FIRST_RANDOM: u64 = 256;

    pub fn random() -> Self {
        Self(fastrand::u64(Self::FIRST_RANDOM..))
    }
}

impl fmt::Display for RawId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl fmt::Debug for RawId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for RawId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for RawId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        u64::from_str_radix(&text, 16)
            .map(Self)
            .map_err(|_| serde::de::Error::custom(format!("\"{text}\" is not an id")))
    }
}

/// A reference to a `T`. The default is "not chosen yet", which refers to nothing.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T> {
    raw: RawId,
    #[serde(skip)]
    entity: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    pub const UNSET: Self = Self::from_raw(RawId(0));

    pub fn random() -> Self {
        Self::from_raw(RawId::random())
    }

    pub const fn from_raw(raw: RawId) -> Self {
        Self { raw, entity: PhantomData }
    }

    pub const fn raw(self) -> RawId {
        self.raw
    }

    /// The id, unless it has not been chosen yet.
    pub fn chosen(self) -> Option<Self> {
        (self != Self::UNSET).then_some(self)
    }
}

// Written out because deriving would demand the same traits of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Id<T> {}
impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::UNSET
    }
}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.raw.cmp(&other.raw)
    }
}
impl<T> hash::Hash for Id<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.raw.hash(state);
    }
}
impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.raw.fmt(formatter)
    }
}

/// The id of the thing that holds this field, as opposed to a reference to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct OwnId<T>(pub Id<T>);

impl<T> OwnId<T> {
    pub fn random() -> Self {
        Self(Id::random())
    }
}

/// What a walk over a document meets at each [`Id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    pub id: RawId,
    pub noun: &'static str,
}

/// What a walk over a document meets on entering and leaving each part that has its own id.
#[derive(Clone, Copy, Debug)]
pub struct Definition(pub RawId);

impl<T: Entity> Drive for Id<T> {
    fn drive<V: Visitor>(&self, visitor: &mut V) {
        visitor.visit(&Reference { id: self.raw, noun: T::NOUN }, Event::Enter);
    }
}

/// A changing walk meets the bare [`RawId`] of references and definitions alike.
impl<T: Entity> DriveMut for Id<T> {
    fn drive_mut<V: VisitorMut>(&mut self, visitor: &mut V) {
        visitor.visit(&mut self.raw, Event::Enter);
    }
}

impl<T: Entity> Drive for OwnId<T> {
    fn drive<V: Visitor>(&self, visitor: &mut V) {
        visitor.visit(&Definition(self.0.raw), Event::Enter);
        visitor.visit(&Definition(self.0.raw), Event::Exit);
    }
}

impl<T: Entity> DriveMut for OwnId<T> {
    fn drive_mut<V: VisitorMut>(&mut self, visitor: &mut V) {
        self.0.drive_mut(visitor);
    }
}
