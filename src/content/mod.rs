//! What designers author, as plain data: one file for each kind, and the conditions and effects that they share.
//!
//! A reference to something deleted stays in place; whoever follows it must expect to find nothing.

mod animation;
mod asset;
mod assumption;
mod character;
mod condition;
mod controls;
mod cue;
mod dialogue;
mod document;
mod effect;
mod event;
mod expression;
mod game;
mod goal;
mod graph;
mod harvest;
mod input;
mod item;
mod kind;
mod level;
mod object;
mod playthrough;
mod project;
mod quest;
mod recipe;
mod scenario;
mod stamp;
mod stat;
mod terrain;
pub mod text;
mod tileset;
mod world;

pub use animation::*;
pub use asset::*;
pub use assumption::*;
pub use character::*;
pub use condition::*;
pub use controls::*;
pub use cue::*;
pub use dialogue::*;
pub use document::*;
pub use effect::*;
pub use event::*;
pub use expression::*;
pub use game::*;
pub use goal::*;
pub use graph::*;
pub use harvest::*;
pub use input::*;
pub use item::*;
pub use kind::*;
pub use level::*;
pub use object::*;
pub use playthrough::*;
pub use project::*;
pub use quest::*;
pub use recipe::*;
pub use scenario::*;
pub use stamp::*;
pub use stat::*;
pub use terrain::*;
pub use tileset::*;
pub use world::*;

/// What every content file needs.
mod prelude {
    pub(super) use crate::base::{
        Area, Entity, Fixed, Id, OwnId, Point, Position, RawId, Size, Table, is_default, leaf,
    };
    pub use derive_visitor::{Drive, DriveMut};
    pub use serde::{Deserialize, Serialize};
}

/// One of a fixed set of options, as a menu offers them.
pub trait Options: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    fn label(self) -> &'static str;
}

/// Declares an enum of [`Options`] with their labels. The first is the default.
macro_rules! options {
    ($(#[$about:meta])* $name:ident {
        $(#[$first_about:meta])* $first:ident = $first_label:literal,
        $($(#[$option_about:meta])* $option:ident = $label:literal,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            #[default]
            $(#[$first_about])* $first,
            $($(#[$option_about])* $option,)*
        }

        impl $crate::content::Options for $name {
            const ALL: &'static [Self] = &[Self::$first, $(Self::$option),*];

            fn label(self) -> &'static str {
                match self {
                    Self::$first => $first_label,
                    $(Self::$option => $label,)*
                }
            }
        }

        $crate::base::leaf!($name);
    };
}
pub(crate) use options;
