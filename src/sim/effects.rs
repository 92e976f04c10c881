//! Running effects. Nothing is given that is already held, placed or completed.

use super::{Reason, turn::Turn};
use crate::base::Id;
use crate::content::*;

impl Turn<'_> {
    pub fn run_effects(&mut self, effects: &[Effect], source: Location) {
        self.run_paying(effects, true, source);
    }

    /// Leaves out gifts and costs unless it `pays`. All the effects apply before the player's health is judged.
    pub fn run_paying(&mut self, effects: &[Effect], pays: bool, source: Location) {
        for effect in effects.iter().filter(|effect| pays || !effect.is_payment()) {
            self.because(|_, content| {
                vec![Reason::at(
                    source,
                    format!("{} has the effect “{}”", content.name_of(source.document), effect.words(content)),
                )]
            });
            if self.run_effect(effect).is_none() {
                self.report(Event::Fault {
                    cause: format!("“{}” cannot be done", effect.words(self.content)), source
                });
            }
        }
        self.because(|_, _| Vec::new());
        self.check_for_the_end(Some(source));
    }

    fn run_effect(&mut self, effect: &Effect) -> Option<()> {
        let content = self.content;
        match effect {
            Effect::StartQuest { quest } => self.start_quest(content.get(*quest)?.id),
            Effect::GiveGroup { group } => {
                content.get(*group)?;
                if !self.state.groups.contains(group) {
                    self.state.groups.push(*group);
                    self.report(Event::GroupGained(*group));
                }
            }
            Effect::GiveItem { item, count } => item.get(content).map(|_| self.give(*item, *count))?,
            Effect::TakeItem { item, count } => self.take(*item, *count),
            Effect::Set { variable, value } => self.set_variable(*variable, self.state.value_of(content, value)?)?,
            Effect::Add { variable, amount } => {
                let sum = self.state.number_of(content, &Expression::Variable(*variable))?
                    + self.state.number_of(content, amount)?;
                self.set_variable(*variable, Value::Number(sum))?;
            }
            Effect::ChangeStat { stat, amount } => {
                self.change_stat(content.get(*stat)?.id, self.state.number_of(content, amount)?)
            }
            Effect::UnlockWorld { world } => self.unlock_world(content.get(*world)?.id),
            Effect::Travel { world } => self.state.bound_for = Some(content.get(*world)?.id),
            Effect::Cue { cue } => self.report(Event::Cue(content.get(*cue)?.id)),
            Effect::Signal { text } => self.report(Event::Signal(text.clone())),
        }
        Some(())
    }

    fn set_variable(&mut self, id: Id<Variable>, value: Value) -> Option<()> {
        self.content.get(id).filter(|variable| variable.start.value_type() == value.value_type())?;
        self.state.variables.insert(id, value.clone());
        self.report(Event::VariableSet(id, value));
        Some(())
    }

    pub fn give(&mut self, item: ItemRef, count: u32) {
        match self.state.bag.iter_mut().find(|(held, _)| *held == item) {
            _ if count == 0 => return,
            Some((_, held)) => *held = held.saturating_add(count),
            None => self.state.bag.push((item, count)),
        }
        self.report(Event::ItemGained(item, count));
        self.notice_find(item);
    }

    pub fn notice_find(&mut self, item: ItemRef) {
        if self.state.found.insert(item) {
            self.report(Event::FirstFound(item));
        }
    }

    /// Takes as many as there are, up to a count.
    pub fn take(&mut self, item: ItemRef, count: u32) {
        let taken = self.remove_from_bag(item, count);
        if taken > 0 {
            self.report(Event::ItemLost(item, taken));
        }
    }

    /// Returns how many there were to take.
    pub fn remove_from_bag(&mut self, item: ItemRef, count: u32) -> u32 {
        let taken = self.state.carried(item).min(count);
        self.state.bag.iter_mut().filter(|(held, _)| *held == item).for_each(|(_, held)| *held -= taken);
        self.state.bag.retain(|(_, held)| *held > 0);
        taken
    }
}
