//! Things placed in a level, and the designer's own types of them.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Object {
    /// Where it stands; for a rectangle or an ellipse, its top left.
    pub at: Position,
    pub role: Role,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Shape,
    /// When empty, the object goes by the name of what it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
}

impl Entity for Object {
    const NOUN: &'static str = "object";
}

/// What an object is in the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Role {
    /// Where the player begins, in a home level.
    Start,
    Character(Id<Character>),
    Pickup(Pickup),
    Wild(Wild),
    /// Something that the player can use.
    Fixture {
        sprite: Option<TileRef>,
        duty: Duty,
    },
    /// One of the designer's types, for the game's own code.
    Custom {
        of: Id<ObjectType>,
        /// Only those that differ from the type's defaults.
        #[serde(default, skip_serializing_if = "is_default")]
        values: Vec<(Id<Field>, FieldValue)>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Pickup {
    pub item: ItemRef,
    /// The Collect all step that it counts for. Such a pickup is there only while the step is live, and is
    /// counted instead of going into the bag.
    #[serde(skip_serializing_if = "is_default")]
    pub counts_for: Option<StepRef>,
    /// Run the first time that it is picked up.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Duty {
    /// Opens the map screen.
    MapTable,
    /// Lets this many minutes pass, then runs the effects.
    Bed { minutes: Fixed, recovery: Vec<Effect> },
    /// Takes the player to another object, in any world.
    Door { to: Id<Object> },
    /// Runs effects, such as giving a quest or a tile group. Gifts and costs happen once, unless it pays again.
    Effects {
        #[serde(default, skip_serializing_if = "is_default")]
        when: Condition,
        effects: Vec<Effect>,
        #[serde(default, skip_serializing_if = "is_default")]
        pays_again: bool,
    },
}

impl Duty {
    pub fn label(&self) -> &'static str {
        match self {
            Self::MapTable => "Map table",
            Self::Bed { .. } => "Bed",
            Self::Door { .. } => "Door",
            Self::Effects { .. } => "Usable thing",
        }
    }
}

impl From<Duty> for Role {
    fn from(duty: Duty) -> Self {
        Self::Fixture { sprite: None, duty }
    }
}

/// Sizes and points are in tiles, from the object's own position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Shape {
    #[default]
    Point,
    Rectangle(Position),
    Ellipse(Position),
    Polygon(Vec<Position>),
    Path(Vec<Position>),
}

impl Object {
    pub fn new(at: Position, role: Role) -> Self {
        Self { at, role, shape: Shape::Point, name: String::new() }
    }

    pub fn pickup(&self) -> Option<&Pickup> {
        if let Role::Pickup(pickup) = &self.role { Some(pickup) } else { None }
    }

    pub fn label(&self, content: &Content) -> String {
        if self.name.is_empty() { self.role.label(content) } else { self.name.clone() }
    }

    /// Whether a place, measured from the object's own, is inside its shape or else within a step of it.
    pub fn covers(&self, place: Position) -> bool {
        let exact = |position: Position| {
            [position.x, position.y].map(|length| i128::from(length.thousandths().clamp(-1 << 28, 1 << 28)))
        };
        let [x, y] = exact(place);
        let is_near = |point: &Position| exact(place - *point).iter().all(|length| length.abs() <= 1000);
        match &self.shape {
            Shape::Point => is_near(&Position::default()),
            Shape::Path(points) => points.iter().any(is_near),
            Shape::Rectangle(size) => (0..=exact(*size)[0]).contains(&x) && (0..=exact(*size)[1]).contains(&y),
            Shape::Ellipse(size) => {
                let [width, height] = exact(*size);
                ((2 * x - width) * height).pow(2) + ((2 * y - height) * width).pow(2) <= (width * height).pow(2)
            }
            Shape::Polygon(points) => {
                let crosses = |([x1, y1], [x2, y2]): &([i128; 2], [i128; 2])| {
                    (*y1 > y) != (*y2 > y) && ((x2 - x1) * (y - y1) > (x - x1) * (y2 - y1)) == (y2 > y1)
                };
                points
                    .iter()
                    .zip(points.iter().cycle().skip(1))
                    .map(|(from, to)| (exact(*from), exact(*to)))
                    .filter(crosses)
                    .count()
                    % 2
                    == 1
            }
        }
    }

    /// The points of its outline in the level, and whether the last joins the first.
    pub fn outline(&self) -> (Vec<[f32; 2]>, bool) {
        let [x, y] = self.at.to_f32();
        let placed = |points: &[Position]| points.iter().map(|point| (self.at + *point).to_f32()).collect();
        match &self.shape {
            Shape::Point => (vec![[x, y]], false),
            Shape::Rectangle(size) => {
                let [width, height] = size.to_f32();
                (vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]], true)
            }
            Shape::Ellipse(size) => {
                let [width, height] = size.to_f32();
                let angles = (0..48u8).map(|step| f32::from(step) / 48.0 * std::f32::consts::TAU);
                let point =
                    |angle: f32| [x + width * (1.0 + angle.cos()) / 2.0, y + height * (1.0 + angle.sin()) / 2.0];
                (angles.map(point).collect(), true)
            }
            Shape::Polygon(points) => (placed(points), true),
            Shape::Path(points) => (placed(points), false),
        }
    }
}

impl Role {
    /// What the player does with it, as the start of a sentence.
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Character(_) => "Talk to",
            Self::Pickup(_) => "Pick up",
            Self::Wild(Wild::Spot(_)) => "Forage",
            Self::Wild(Wild::Prey(_)) => "Hunt",
            Self::Start | Self::Fixture { .. } | Self::Custom { .. } => "Use",
        }
    }

    pub fn is_prey(&self) -> bool {
        matches!(self, Self::Wild(Wild::Prey(_)))
    }

    pub fn label(&self, content: &Content) -> String {
        match self {
            Self::Start => "Player start".into(),
            Self::Character(character) => content.name_of(*character).into(),
            Self::Pickup(pickup) => content.name_of(pickup.item).into(),
            Self::Wild(wild) => content.name_of(*wild).into(),
            Self::Fixture { duty, .. } => duty.label().into(),
            Self::Custom { of, .. } => content.name_of(*of).into(),
        }
    }

    pub fn sprite(&self, content: &Content) -> Option<TileRef> {
        match self {
            Self::Start => content.game().player.sprite,
            Self::Character(character) => content.get(*character)?.sprite,
            Self::Pickup(pickup) => pickup.item.get(content)?.icon,
            Self::Wild(wild) => wild.get(content)?.sprite,
            Self::Fixture { sprite, .. } => *sprite,
            Self::Custom { of, .. } => content.get(*of)?.sprite,
        }
    }
}

super::options! {
    /// The shape that objects of a type are drawn with.
    ShapeKind {
        Point = "Point",
        Rectangle = "Rectangle",
        Ellipse = "Ellipse",
        Polygon = "Polygon",
        Path = "Path",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct ObjectType {
    pub shape: ShapeKind,
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<TileRef>,
    pub colour: Colour,
    pub fields: Vec<Field>,
}

impl Default for ObjectType {
    fn default() -> Self {
        Self { shape: ShapeKind::Point, sprite: None, colour: Colour([120, 200, 255]), fields: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub id: OwnId<Field>,
    pub name: String,
    pub holds: FieldType,
    /// Whether it holds any number of such values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub list: bool,
    pub default: FieldValue,
}

impl Entity for Field {
    const NOUN: &'static str = "field";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum FieldType {
    Number {
        least: Fixed,
        most: Fixed,
    },
    Text,
    YesNo,
    Choice(Vec<FieldOption>),
    Colour,
    /// Another placed object.
    Object,
    /// A document of this kind.
    Reference(#[drive(skip)] super::Kind),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct FieldOption {
    pub id: OwnId<FieldOption>,
    pub name: String,
}

impl Entity for FieldOption {
    const NOUN: &'static str = "choice";
}

/// Stands for a document whose kind only the field knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyDocument {}

impl Entity for AnyDocument {
    const NOUN: &'static str = "piece of content";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum FieldValue {
    Number(Fixed),
    Text(String),
    YesNo(bool),
    Choice(Option<Id<FieldOption>>),
    Colour(Colour),
    Object(Option<Id<Object>>),
    Reference(Option<Id<AnyDocument>>),
    List(Vec<FieldValue>),
}

impl FieldType {
    pub fn blank(&self) -> FieldValue {
        match self {
            Self::Number { least, most } => FieldValue::Number(Fixed::ZERO.max(*least).min(*most)),
            Self::Text => FieldValue::Text(String::new()),
            Self::YesNo => FieldValue::YesNo(false),
            Self::Choice(_) => FieldValue::Choice(None),
            Self::Colour => FieldValue::Colour(Colour::WHITE),
            Self::Object => FieldValue::Object(None),
            Self::Reference(_) => FieldValue::Reference(None),
        }
    }

    fn allows(&self, value: &FieldValue) -> bool {
        match (self, value) {
            (Self::Number { least, most }, FieldValue::Number(number)) => (least..=most).contains(&number),
            _ => std::mem::discriminant(value) == std::mem::discriminant(&self.blank()),
        }
    }
}

impl Field {
    pub fn new(name: &str, holds: FieldType) -> Self {
        Self { id: OwnId::random(), name: name.into(), default: holds.blank(), holds, list: false }
    }

    pub fn blank(&self) -> FieldValue {
        if self.list { FieldValue::List(Vec::new()) } else { self.holds.blank() }
    }

    /// Whether the value is of the field's type and in its range.
    pub fn allows(&self, value: &FieldValue) -> bool {
        match value {
            FieldValue::List(values) => self.list && values.iter().all(|value| self.holds.allows(value)),
            value => !self.list && self.holds.allows(value),
        }
    }

    /// An object's own value for this field, or else the default.
    pub fn value_in<'a>(&'a self, values: &'a [(Id<Field>, FieldValue)]) -> &'a FieldValue {
        values.iter().find(|(field, _)| *field == self.id.0).map_or(&self.default, |(_, value)| value)
    }
}
