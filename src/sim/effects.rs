//! Running effects. Nothing is given that is already held, placed or completed.

use super::turn::Turn;
use crate::base::Id;
use crate::content::*;

impl Turn<'_> {
    /// All the effects apply before the player's health is judged.
    pub fn run_effects<'e>(&mut self, effects: impl IntoIterator<Item = &'e Effect>) {
        for effect in effects {
            if self.run_effect(effect).is_none() {
                let cause = format!("“{}” cannot be done", effect.words(self.content));
                let source = self.state.talk().map_or(Game::ID.into(), |talk| Location::part(talk.dialogue, talk.node));
                self.events.push(Event::Fault { cause, source });
            }
        }
        self.check_for_the_end();
    }

    fn run_effect(&mut self, effect: &Effect) -> Option<()> {
        let content = self.content;
        match effect {
            Effect::StartQuest { quest } => self.start_quest(content.get(*quest)?.id),
            Effect::GiveGroup { group } => {
                content.get(*group)?;
                if !self.state.groups.contains(group) {
                    self.state.groups.push(*group);
                    self.events.push(Event::GroupGained(*group));
                }
            }
            Effect::GiveItem { item, count } => item.get(content).map(|_| self.give(*item, *count))?,
            Effect::TakeItem { item, count } => {
                let taken = self.remove_from_bag(*item, *count);
                self.events.extend((taken > 0).then_some(Event::ItemLost(*item, taken)));
            }
            Effect::Set { variable, value } => self.set_variable(*variable, self.state.value_of(content, value)?)?,
            Effect::Add { variable, amount } => {
                let sum = self.state.number_of(content, &Expression::Variable(*variable))?
                    + self.state.number_of(content, amount)?;
                self.set_variable(*variable, Value::Number(sum))?;
            }
            Effect::ChangeStat { stat, amount } => {
                self.change_stat(content.get(*stat)?.id, self.state.number_of(content, amount)?)
            }
            Effect::Signal { text } => self.events.push(Event::Signal(text.clone())),
        }
        Some(())
    }

    fn set_variable(&mut self, id: Id<Variable>, value: Value) -> Option<()> {
        self.content.get(id).filter(|variable| variable.start.value_type() == value.value_type())?;
        self.state.variables.insert(id, value.clone());
        self.events.push(Event::VariableSet(id, value));
        Some(())
    }

    pub fn give(&mut self, item: ItemRef, count: u32) {
        match self.state.bag.iter_mut().find(|(held, _)| *held == item) {
            _ if count == 0 => return,
            Some((_, held)) => *held = held.saturating_add(count),
            None => self.state.bag.push((item, count)),
        }
        self.events.push(Event::ItemGained(item, count));
    }

    /// Returns how many there were to take.
    pub fn remove_from_bag(&mut self, item: ItemRef, count: u32) -> u32 {
        let taken = self.state.carried(item).min(count);
        self.state.bag.iter_mut().filter(|(held, _)| *held == item).for_each(|(_, held)| *held -= taken);
        self.state.bag.retain(|(_, held)| *held > 0);
        taken
    }
}
