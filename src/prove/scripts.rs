//! What a talk can do, as far as that shows without playing it.

use crate::base::Id;
use crate::content::*;
use rustc_hash::FxHashSet;

/// A dialogue with all that it jumps to and calls, as one character says it.
pub struct Script<'a> {
    pub dialogues: Vec<View<'a, Dialogue>>,
    pub effects: Vec<(Location, &'a Effect)>,
    pub conditions: Vec<(Location, &'a Condition)>,
    /// Those that go differently a second time, whoever started them.
    pub remembering: Vec<Id<Dialogue>>,
}

impl<'a> Script<'a> {
    pub fn new(content: &'a Content, talker: Id<Character>, first: Id<Dialogue>) -> Self {
        let dialogues: Vec<_> = content.dialogues_from(first).collect();
        let (mut effects, mut conditions, mut remembering) = (Vec::new(), Vec::new(), Vec::new());
        for dialogue in &dialogues {
            let mut remembers = false;
            for (id, node) in dialogue.data.nodes.iter() {
                let at = Location::part(dialogue.id, id);
                effects.extend(node.effects().iter().map(|effect| (at, effect)));
                conditions.extend(node.choices().iter().map(|choice| (at, &choice.when)));
                match node {
                    Node::Branch { when, .. } => conditions.push((at, when)),
                    Node::Do { effects, pays_again: false, .. } => remembers |= effects.iter().any(Effect::is_payment),
                    _ => remembers |= node.choices().iter().any(|choice| choice.once),
                }
            }
            for gift in content
                .get(talker)
                .into_iter()
                .flat_map(|talker| &talker.data.gifts)
                .filter(|gift| gift.dialogue == dialogue.id)
            {
                effects.extend(gift.gives.iter().map(|effect| (Location::part(talker, gift.id.0), effect)));
                remembers = true;
            }
            remembering.extend(remembers.then_some(dialogue.id));
        }
        Self { dialogues, effects, conditions, remembering }
    }

    /// Whether the player can always get to its end, or else to an effect, whatever is true of the game.
    pub fn surely_leads_to(&self, first: Id<Dialogue>, wanted: Option<&Effect>) -> bool {
        let mut sure = FxHashSet::<Id<Node>>::default();
        let start = |dialogue: Id<Dialogue>| self.dialogues.iter().find(|own| own.id == dialogue).map(|own| own.start);
        let ends = wanted.is_none();
        loop {
            let known = sure.len();
            for (id, node) in self.dialogues.iter().flat_map(|dialogue| dialogue.data.nodes.iter()) {
                let leads = |link: Link| link.map_or(ends, |next| sure.contains(&next));
                let is_sure = match node {
                    _ if wanted.is_some_and(|wanted| node.effects().contains(wanted)) => true,
                    Node::Say { next, .. } | Node::Do { next, .. } => leads(*next),
                    Node::Branch { yes, no, .. } => leads(*yes) && leads(*no),
                    Node::Choose { choices } => {
                        let is_always_open = |choice: &&Choice| !choice.once && choice.when.clauses.is_empty();
                        choices.iter().filter(is_always_open).any(|choice| leads(choice.next))
                            || ends && choices.iter().all(|choice| leads(choice.next))
                    }
                    Node::Pick { ways } => {
                        ways.iter().all(|way| leads(way.next)) && (ends || ways.iter().any(|way| way.weight.0 > 0))
                    }
                    Node::Jump { to } => start(*to).is_some_and(leads),
                    Node::Call { dialogue, next } => start(*dialogue).is_some_and(leads) && (!ends || leads(*next)),
                };
                sure.extend(is_sure.then_some(id));
            }
            if sure.len() == known {
                return start(first).is_some_and(|link| link.map_or(ends, |node| sure.contains(&node)));
            }
        }
    }
}
