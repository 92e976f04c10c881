//! Anything that talks.

use super::prelude::*;
use super::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<TileRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub portrait: Option<TileRef>,
    pub colour: Colour,
    /// Said until it has been heard to its end.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: Option<Id<Dialogue>>,
    /// Said after that; without one, the opening again.
    #[serde(skip_serializing_if = "is_default")]
    pub spoken_to: Option<Id<Dialogue>>,
    /// The first whose condition holds beats both, though not quest business.
    #[serde(skip_serializing_if = "is_default")]
    pub overrides: Vec<Override>,
    #[serde(skip_serializing_if = "is_default")]
    pub gifts: Vec<Gift>,
    /// With any, the character is present only as the first whose condition holds.
    #[serde(skip_serializing_if = "is_default")]
    pub versions: Vec<Version>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            sprite: None,
            portrait: None,
            colour: Colour([240, 190, 110]),
            opening: None,
            spoken_to: None,
            overrides: Vec::new(),
            gifts: Vec::new(),
            versions: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(default, deny_unknown_fields)]
pub struct Override {
    pub when: Condition,
    pub dialogue: Id<Dialogue>,
}

/// Given once, when the character has said a line or finished a dialogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Gift {
    pub id: OwnId<Gift>,
    pub dialogue: Id<Dialogue>,
    /// Without one, it is given at the dialogue's end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub line: Option<Id<Line>>,
    pub gives: Vec<Effect>,
}

impl Entity for Gift {
    const NOUN: &'static str = "gift";
}

/// A character at one stage of the story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct Version {
    pub id: OwnId<Version>,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Condition,
    /// One of the places where the character stands.
    pub place: Id<Object>,
    /// Without one, the version has the character's own opening and spoken-to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening: Option<Id<Dialogue>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spoken_to: Option<Id<Dialogue>>,
}

impl Entity for Version {
    const NOUN: &'static str = "version";
}

impl Version {
    pub fn new(name: &str, when: Condition, place: Id<Object>) -> Self {
        Self { id: OwnId::random(), name: name.into(), when, place, opening: None, spoken_to: None }
    }
}

impl Character {
    /// Every dialogue that the character has apart from quests.
    pub fn dialogues(&self) -> impl Iterator<Item = Id<Dialogue>> {
        let versions = self.versions.iter().flat_map(|version| [version.opening, version.spoken_to]);
        [self.opening, self.spoken_to]
            .into_iter()
            .chain(versions)
            .flatten()
            .chain(self.overrides.iter().map(|own| own.dialogue))
    }
}

impl Content {
    /// Who says a dialogue, themselves or by way of a jump or a call.
    pub fn talker_of(&self, dialogue: Id<Dialogue>) -> Option<Id<Character>> {
        let own = self
            .all::<Character>()
            .flat_map(|character| character.data.dialogues().map(move |said| (character.id, said)));
        let talks: Vec<_> = own.chain(self.all::<Quest>().flat_map(|quest| quest.data.talks())).collect();
        let first = |wanted: &dyn Fn(Id<Dialogue>) -> bool| {
            talks
                .iter()
                .filter(|(_, said)| wanted(*said))
                .filter_map(|(talker, _)| self.get(*talker))
                .min_by_key(|talker| talker.key)
        };
        Some(
            first(&|said| said == dialogue)
                .or_else(|| first(&|said| self.dialogues_from(said).any(|reached| reached.id == dialogue)))?
                .id,
        )
    }

    /// Every place where a character stands, by the level's key and then from the top left.
    pub fn places_of(&self, character: Id<Character>) -> Vec<(View<'_, Level>, Id<Object>, &Object)> {
        let objects =
            self.all::<Level>().flat_map(|level| level.data.objects().map(move |(id, object)| (level, id, object)));
        let mut places: Vec<_> = objects.filter(|(.., object)| object.role == Role::Character(character)).collect();
        places.sort_by_key(|(level, _, object)| (level.key, object.at));
        places
    }
}
