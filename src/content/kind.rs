//! The list of the kinds of document. Browsing, saving, searching and export follow from it.

use super::prelude::*;
use super::*;

/// The data of one kind of document.
pub trait Data: Entity + Clone + Default + PartialEq + Into<Body> {
    const KIND: Kind;
    fn of(body: &Body) -> Option<&Self>;
    fn of_mut(body: &mut Body) -> Option<&mut Self>;
}

macro_rules! kinds {
    ($($kind:ident: $noun:literal, $plural:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind { $($kind),* }

        /// The data of a document of any kind.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
        pub enum Body { $($kind($kind)),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// What a designer calls one, in lower case.
            pub fn noun(self) -> &'static str {
                match self { $(Self::$kind => $noun),* }
            }

            pub fn plural(self) -> &'static str {
                match self { $(Self::$kind => $plural),* }
            }

            pub fn blank(self) -> Body {
                match self { $(Self::$kind => $kind::default().into()),* }
            }
        }

        impl Body {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind),* }
            }
        }

        $(
            impl Entity for $kind {
                const NOUN: &'static str = $noun;
            }

            impl From<$kind> for Body {
                fn from(data: $kind) -> Self {
                    Self::$kind(data)
                }
            }

            impl Data for $kind {
                const KIND: Kind = Kind::$kind;

                fn of(body: &Body) -> Option<&Self> {
                    if let Body::$kind(data) = body { Some(data) } else { None }
                }

                fn of_mut(body: &mut Body) -> Option<&mut Self> {
                    if let Body::$kind(data) = body { Some(data) } else { None }
                }
            }
        )*
    };
}

kinds! {
    Game: "game", "game";
    Level: "level", "levels";
    Tileset: "tileset", "tilesets";
    Stamp: "stamp", "stamps";
    ObjectType: "object type", "object types";
    World: "world", "worlds";
    TileGroup: "tile group", "tile groups";
    Character: "character", "characters";
    Dialogue: "dialogue", "dialogues";
    Quest: "quest", "quests";
    Food: "food", "foods";
    Item: "item", "items";
    ForagingSpot: "foraging spot", "foraging spots";
    Prey: "prey", "prey";
    Recipe: "recipe", "recipes";
    Stat: "stat", "stats";
    Variable: "variable", "variables";
    Cue: "cue", "cues";
    Scenario: "scenario", "scenarios";
    Playthrough: "playthrough", "playthroughs";
}

impl Kind {
    /// The name on the command line, such as `tile-group`.
    pub fn slug(self) -> String {
        self.noun().replace(' ', "-")
    }

    /// The name of the kind's folder in a project and of its file in a pack, such as `tile-groups`.
    pub fn folder(self) -> String {
        self.plural().replace(' ', "-")
    }

    /// Whether a blank one is of any use. The others are recorded, picked up, or there from the start.
    pub fn starts_blank(self) -> bool {
        !matches!(self, Self::Game | Self::Playthrough | Self::Stamp)
    }

    /// Whether a game needs it. The rest only serves the designer.
    pub fn is_exported(self) -> bool {
        !matches!(self, Self::Playthrough | Self::Scenario | Self::Stamp)
    }
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a level", "an item".
pub fn with_article(noun: &str) -> String {
    match noun {
        "prey" => noun.into(),
        _ if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}"),
        _ => format!("a {noun}"),
    }
}

/// "A", "A and B", "A, B and C".
pub fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// "1 level", "3 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
