//! Making an assumption come true.

use super::turn::{Outcome, Turn};
use crate::base::Position;
use crate::content::*;

impl Turn<'_> {
    pub fn assume(&mut self, assumption: &Assumption) -> Outcome {
        let (content, source) = (self.content, Game::ID.into());
        let gone = || format!("It cannot be assumed that {}", assumption.words(content));
        self.report(Event::Assumed(assumption.clone()));
        match *assumption {
            Assumption::Quest(quest, QuestStatus::Completed) => {
                self.start_quest(quest);
                self.complete_quest(content.get(quest).ok_or_else(gone)?);
            }
            Assumption::Quest(quest, status) => {
                self.state.quests.remove(&quest);
                if status == QuestStatus::Active {
                    self.start_quest(quest);
                }
            }
            Assumption::StepDone(step) => self.complete_step(step),
            Assumption::Branch(step, holds) => _ = self.state.forced.insert(step.step, holds),
            Assumption::Owns(group) => self.run_effects(&[Effect::GiveGroup { group }], source),
            Assumption::Placed(placement) => self.put_down(placement)?,
            Assumption::Carries(item, count) => {
                self.remove_from_bag(item, u32::MAX);
                self.state.bag.extend((count > 0).then_some((item, count)));
            }
            Assumption::Variable(variable, ref value) => _ = self.state.variables.insert(variable, value.clone()),
            Assumption::Stat(stat, value) => {
                self.change_stat(stat, value - self.state.stat(content.get(stat).ok_or_else(gone)?));
                self.check_for_the_end(None);
            }
            Assumption::SpokenTo(character) => _ = self.state.spoken_to.insert(character),
            Assumption::Luck(ref luck) => self.state.luck = luck.iter().copied().collect(),
            Assumption::InWorld(world) => self.travel(world),
            Assumption::StandsAt(tile) => {
                (self.state.position, self.state.route) = (Position::centre_of(tile), None);
                self.step_out_of_walls();
            }
        }
        Ok(())
    }
}
