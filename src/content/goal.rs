//! Things that happen in play and can be counted towards a goal.

use super::prelude::*;
use super::*;

/// Without its detail, any event of the sort counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Happening {
    Ate(Option<Id<Food>>),
    Gained(Option<ItemRef>),
    TalkedTo(Option<Id<Character>>),
    Completed(Option<Id<Quest>>),
    Placed(Option<Id<TileGroup>>),
    Entered(Option<Id<TileGroup>>),
    Foraged(Option<Id<ForagingSpot>>),
    Hunted(Option<Id<Prey>>),
    Crafted(Option<Id<Recipe>>),
    Slept,
    Signal(String),
}

impl Happening {
    /// How much an event counts for.
    pub fn amount_in(&self, event: &Event) -> u32 {
        fn fits<T: PartialEq>(wanted: &Option<T>, found: &T) -> u32 {
            wanted.as_ref().is_none_or(|wanted| wanted == found).into()
        }
        match (self, event) {
            (Self::Ate(wanted), Event::Ate(food)) => fits(wanted, food),
            (Self::Gained(wanted), Event::ItemGained(item, count)) => fits(wanted, item) * count,
            (Self::TalkedTo(wanted), Event::TalkFinished(character)) => fits(wanted, character),
            (Self::Completed(wanted), Event::QuestCompleted(quest)) => fits(wanted, quest),
            (Self::Placed(wanted), Event::GroupPlaced(group, _))
            | (Self::Entered(wanted), Event::GroupEntered(group)) => fits(wanted, group),
            (Self::Foraged(wanted), Event::Harvested(Wild::Spot(spot))) => fits(wanted, spot),
            (Self::Hunted(wanted), Event::Harvested(Wild::Prey(prey))) => fits(wanted, prey),
            (Self::Crafted(wanted), Event::Crafted(recipe)) => fits(wanted, recipe),
            (Self::Slept, Event::Slept) => 1,
            (Self::Signal(wanted), Event::Signal(text)) => (wanted == text).into(),
            _ => 0,
        }
    }

    /// The one thing that it is about, if it is not about any.
    pub fn detail(&self) -> Option<Handle> {
        match *self {
            Self::Ate(food) => food.map(Handle::from),
            Self::Gained(item) => item.map(Handle::from),
            Self::TalkedTo(character) => character.map(Handle::from),
            Self::Completed(quest) => quest.map(Handle::from),
            Self::Placed(group) | Self::Entered(group) => group.map(Handle::from),
            Self::Foraged(spot) => spot.map(Handle::from),
            Self::Hunted(prey) => prey.map(Handle::from),
            Self::Crafted(recipe) => recipe.map(Handle::from),
            Self::Slept | Self::Signal(_) => None,
        }
    }

    pub fn words(&self, content: &Content) -> String {
        let (verb, anything) = match self {
            Self::Ate(_) => ("Eat", "anything"),
            Self::Gained(_) => ("Get", "anything"),
            Self::TalkedTo(_) => ("Talk to", "anyone"),
            Self::Completed(_) => ("Complete", "any quest"),
            Self::Placed(_) => ("Place", "any tile group"),
            Self::Entered(_) => ("Enter", "any tile group"),
            Self::Foraged(_) => ("Forage", "anywhere"),
            Self::Hunted(_) => ("Hunt", "any prey"),
            Self::Crafted(_) => ("Craft", "anything"),
            Self::Slept => return "Sleep".into(),
            Self::Signal(text) => return format!("Signal “{text}”"),
        };
        format!("{verb} {}", self.detail().map_or(anything.into(), |detail| content.name_of(detail)))
    }
}
