//! Random games of any size, shaped like those that designers make: a story of quests that open each other.

use crate::builder::*;
use questloom::base::{Area, Dice, Id, Point, Size};
use questloom::content::*;

const CELL: Size = Level::USUAL_SIZE;

/// What a player has for certain once a quest is completed.
#[derive(Clone, Default)]
struct Past {
    levels: Vec<Id<Level>>,
    flags: Vec<Id<Variable>>,
    keys: Vec<ItemRef>,
}

struct Maker {
    game: Builder,
    dice: Dice,
}

impl Maker {
    fn any<T: Copy>(&mut self, of: &[T]) -> Option<T> {
        of.get(self.dice.roll(of.len())).copied()
    }

    fn put(&mut self, level: Id<Level>, role: Role) -> Id<Object> {
        let at = Point::new(2 + self.dice.roll(16) as i32, 2 + self.dice.roll(10) as i32);
        self.game.put(level, at, role)
    }

    /// Walls all round, with a gate in the middle of most sides, and sometimes off it.
    fn fence(&mut self, level: Id<Level>) {
        for side in Point::SIDES {
            let (edge, gate) = (Area::of(CELL).edge(side), self.dice.roll(8));
            let is_gate = |at: &Point| gate > 1 && *at == edge.centre() || gate % 2 == 1 && edge.index_of(*at) == 3;
            self.game.build_walls(level, edge.points().filter(|at| !is_gate(at)));
        }
    }

    /// Lines and choices that change nothing, with some branches on what has gone before.
    fn chatter(&mut self, depth: usize, past: &Past, next: Talk) -> Talk {
        let flag = self.any(&past.flags);
        match (depth, self.dice.roll(4), flag) {
            (0, ..) => next,
            (_, 0, _) => Talk::Choose(vec![
                (Choice::new("Go on"), self.chatter(depth - 1, past, next.clone())),
                (Choice::new("Why?"), Talk::Say("Because", next.into())),
            ]),
            (_, 1, Some(flag)) => Talk::If(
                is_set(flag),
                self.chatter(depth - 1, past, next.clone()).into(),
                Talk::Say("So", next.into()).into(),
            ),
            _ => Talk::Say("Listen", self.chatter(depth - 1, past, next).into()),
        }
    }
}

/// One quest in five gives a tile group. Of a hundred quests, about `traps` wait for a choice that can go wrong.
pub fn large_game(seed: u64, count: usize, traps: usize) -> Content {
    fastrand::seed(seed);
    let mut maker = Maker {
        game: Builder::new(Size::square(if count > 200 { 31 } else { 7 }), CELL),
        dice: Dice(Dice(seed).bits()),
    };
    let (home, item) = (maker.game.home, ItemRef::Item(maker.game.add("Trinket", Item::default())));
    maker.game.put(home, Point::new(10, 8), Duty::MapTable);
    let people: Vec<_> = (0..count.div_ceil(10) + 2)
        .map(|index| maker.game.add(&format!("Villager {index}"), Character::default()))
        .collect();
    people.iter().for_each(|person| _ = maker.put(home, Role::Character(*person)));
    let mut quests: Vec<(Id<Quest>, Past)> = Vec::new();
    for index in 0..count {
        let (giver, other) = (maker.any(&people).unwrap(), maker.any(&people).unwrap());
        let id = maker.game.add(&format!("Quest {index}"), Quest { giver: Some(giver), ..Quest::default() });
        let mut past = Past::default();
        for _ in 0..maker.dice.roll(3).max(usize::from(index > 10)).min(index) {
            let (earlier, known) = &quests[index - 1 - maker.dice.roll(index.min(30))];
            maker.game.edit(id).requires.clauses.extend(completed(*earlier).clauses);
            past.levels.extend(known.levels.iter().rev().take(6).rev());
            past.flags.extend(known.flags.last());
            past.keys.extend(known.keys.last());
        }
        if let Some(flag) = maker.any(&past.flags).filter(|_| maker.dice.roll(100) < traps) {
            maker.game.edit(id).requires.clauses.extend(is_set(flag).clauses);
        }
        let accept = Talk::Choose(vec![
            (Choice::new("Yes"), Talk::Do(vec![Effect::StartQuest { quest: id }], Talk::line("Good").into())),
            (Choice::new("No"), Talk::line("Pity")),
        ]);
        let offer = maker.chatter(3, &past, accept);
        maker.game.edit(id).offer = maker.game.dialogue("Offer", offer);

        let counts_for = Some(maker.game.step(id, Task::COLLECT));
        for _ in 0..1 + maker.dice.roll(4) {
            let level = maker.any(&past.levels).unwrap_or(home);
            maker.put(level, Role::Pickup(Pickup { item, counts_for, effects: Vec::new() }));
        }
        if maker.dice.roll(3) == 0 {
            let flag = maker.game.add("Kind", Variable::default());
            let answers = Talk::Choose(vec![
                (Choice::new("Kindly"), Talk::doing(set(flag, true))),
                (Choice::new("Curtly"), Talk::line("Hm")),
            ]);
            let talk = maker.chatter(2, &past, answers);
            let dialogue = maker.game.dialogue("Visit", talk);
            maker.game.step(id, Task::Interact { character: other, dialogue });
            past.flags.push(flag);
        }
        if let Some(key) = maker.any(&past.keys).filter(|_| maker.dice.roll(10) == 0) {
            maker.game.step(id, Task::Meet(carries(key, 1)));
        }
        let thanks = maker.chatter(4, &past, Talk::doing(Effect::GiveItem { item, count: 1 }));
        let dialogue = maker.game.dialogue("Thanks", thanks);
        maker.game.step(id, Task::Interact { character: giver, dialogue });

        if index % 5 == 0 {
            let shape: &[_] =
                [&[(0, 0)][..], &[(0, 0), (1, 0)], &[(0, 0), (0, 1)], &[(0, 0), (1, 0), (1, 1)]][maker.dice.roll(4)];
            let (group, levels) = maker.game.group(&format!("Land {index}"), shape);
            levels.iter().for_each(|level| maker.fence(*level));
            maker.game.edit(id).rewards.push(Effect::GiveGroup { group });
            past.levels.push(levels[0]);
        }
        if index % 10 == 3 {
            let item = *past.keys.push_mut(ItemRef::Item(maker.game.add("Key", Item::default())));
            maker.game.edit(id).rewards.push(Effect::GiveItem { item, count: 1 });
        }
        if index % 20 == 7 && maker.game.edit(giver).versions.is_empty() {
            let places = [
                maker.game.content.places_of(giver)[0].1,
                maker.put(past.levels.last().copied().unwrap_or(home), Role::Character(giver)),
            ];
            maker.game.edit(giver).versions = vec![
                Version::new("Moved", completed(id), places[1]),
                Version::new("Usual", Condition::default(), places[0]),
            ];
        }
        quests.push((id, past));
    }
    maker.game.content
}
