//! Random games that use most of the rules, and are small enough to be played in every possible way.

use crate::builder::*;
use questloom::base::{Area, Dice, Fixed, Id, OwnId, Point, Size};
use questloom::content::*;

const CELL: Size = Size::square(3);

struct Maker {
    game: Builder,
    dice: Dice,
    levels: Vec<Id<Level>>,
    groups: Vec<Id<TileGroup>>,
    people: Vec<Id<Character>>,
    quests: Vec<Id<Quest>>,
    items: [ItemRef; 2],
    flag: Id<Variable>,
    counter: Id<Variable>,
    abroad: Option<Id<World>>,
}

fn whole(number: usize) -> Expression {
    Expression::Value(Value::Number(Fixed::whole(number as i32)))
}

impl Maker {
    fn one_in(&mut self, odds: usize) -> bool {
        self.dice.roll(odds) == 0
    }

    fn any<T: Copy>(&mut self, of: fn(&Self) -> &[T]) -> T {
        let index = self.dice.roll(of(self).len());
        of(self)[index]
    }

    fn put_in(&mut self, level: Id<Level>, role: impl Into<Role>) -> Id<Object> {
        let open = Vec::from_iter(
            Area::of(CELL).points().filter(|at| !self.game.content.get(level).unwrap().blocks(&self.game.content, *at)),
        );
        let at = open.get(self.dice.roll(open.len())).copied().unwrap_or(Point::new(1, 1));
        self.game.put(level, at, role)
    }

    fn put(&mut self, role: impl Into<Role>) -> Id<Object> {
        let level = if self.one_in(4) { self.any(|own| &own.levels) } else { self.game.home };
        self.put_in(level, role)
    }

    fn condition(&mut self) -> Condition {
        let condition = match self.dice.roll(9) {
            0..=2 => completed(self.any(|own| &own.quests)),
            3 => Test::Quest { quest: self.any(|own| &own.quests), status: QuestStatus::ALL[self.dice.roll(4)] }.into(),
            4 => is_set(self.flag),
            5 => carries(self.any(|own| &own.items), 1 + self.dice.roll(2) as u32),
            6 if !self.groups.is_empty() => {
                Test::Group { group: self.any(|own| &own.groups), status: GroupStatus::Owned }.into()
            }
            7 => Test::Variable {
                variable: self.counter,
                comparison: Comparison::ALL[self.dice.roll(3)],
                value: whole(self.dice.roll(3)),
            }
            .into(),
            _ => Test::SpokenTo { character: self.any(|own| &own.people) }.into(),
        };
        let mut condition = if self.one_in(3) { not(condition) } else { condition };
        if self.one_in(6) {
            condition.any = self.one_in(2);
            condition.clauses.extend(self.condition().clauses);
        }
        condition
    }

    fn effect(&mut self) -> Effect {
        match (self.dice.roll(10), self.abroad) {
            (0 | 1, _) if !self.groups.is_empty() => Effect::GiveGroup { group: self.any(|own| &own.groups) },
            (2 | 3, _) => Effect::GiveItem { item: self.any(|own| &own.items), count: 1 },
            (4, _) => Effect::TakeItem { item: self.any(|own| &own.items), count: 1 },
            (5, _) => Effect::StartQuest { quest: self.any(|own| &own.quests) },
            (6, _) => Effect::Add { variable: self.counter, amount: whole(1) },
            (7, Some(world)) => Effect::Travel { world },
            (8, Some(world)) => Effect::UnlockWorld { world },
            _ => set(self.flag, !self.one_in(4)),
        }
    }

    fn effects(&mut self, odds: usize) -> Vec<Effect> {
        Vec::from_iter(self.one_in(odds).then(|| self.effect()))
    }

    fn choice(&mut self) -> Choice {
        Choice {
            when: if self.one_in(4) { self.condition() } else { Condition::default() },
            once: self.one_in(5),
            ..Choice::new("So be it")
        }
    }

    fn talk(&mut self, depth: usize) -> Talk {
        match if depth == 0 { 0 } else { self.dice.roll(8) } {
            0 => Talk::End,
            1 | 2 => Talk::Say("Well", self.talk(depth - 1).into()),
            3 | 4 => Talk::Do(vec![self.effect()], self.talk(depth - 1).into()),
            5 => Talk::If(self.condition(), self.talk(depth - 1).into(), self.talk(depth - 1).into()),
            6 if depth == 2 && self.one_in(2) => Talk::Pick(vec![self.talk(1), self.talk(1)]),
            _ => Talk::Choose(vec![(self.choice(), self.talk(depth - 1)), (self.choice(), self.talk(depth - 1))]),
        }
    }

    fn dialogue(&mut self, odds: usize) -> Option<Id<Dialogue>> {
        let depth = 2 + self.dice.roll(2);
        let talk = self.one_in(odds).then(|| self.talk(depth))?;
        let id = self.game.dialogue("Talk", talk)?;
        let said = self.game.content.in_key_order(Kind::Dialogue)[0].id;
        let (calls, loops) = (self.one_in(8) && said != id.raw(), self.one_in(8));
        let dialogue = self.game.edit(id);
        let first = dialogue.start;
        if loops && let Some(Node::Choose { choices }) = first.and_then(|first| dialogue.nodes.get_mut(first)) {
            choices[0].next = choices[0].next.or(first);
        }
        if calls {
            dialogue.start = Some(dialogue.nodes.add(Node::Call { dialogue: Id::from_raw(said), next: first }));
        }
        Some(id)
    }

    fn lever(&mut self) -> Id<Object> {
        let (when, effects) = (if self.one_in(3) { self.condition() } else { Condition::default() }, self.effects(1));
        self.put(Duty::Effects { when, effects, pays_again: false })
    }

    fn step(&mut self, quest: Id<Quest>) -> StepRef {
        let task = match self.dice.roll(16) {
            0..=3 => Task::CollectAll {
                goal: self.one_in(4).then(|| 1 + self.dice.roll(2) as u32),
                map_rule: if self.one_in(3) {
                    MapRule::ALL[[1, 1, 1, 2, 2, 2, 3][self.dice.roll(7)]]
                } else {
                    MapRule::ResetOnChange
                },
                stay_visible: false,
            },
            4 => Task::Use { object: self.lever() },
            5 if !self.groups.is_empty() => Task::Reach(Place::Group(self.any(|own| &own.groups))),
            6 => Task::Meet(self.condition()),
            7 => {
                let happenings = [
                    Happening::Ate(None),
                    Happening::Gained(Some(self.any(|own| &own.items))),
                    Happening::TalkedTo(None),
                    Happening::Completed(None),
                ];
                Task::Count { happening: happenings[self.dice.roll(4)].clone(), times: 1 + self.dice.roll(2) as u32 }
            }
            9 if self.one_in(2) => Task::Reach(Place::Object(self.lever())),
            10 if !self.groups.is_empty() && self.one_in(2) => {
                let group = Some(self.any(|own| &own.groups));
                Task::Count {
                    happening: if self.one_in(2) { Happening::Placed(group) } else { Happening::Entered(group) },
                    times: 1,
                }
            }
            8 => Task::Branch { when: self.condition(), otherwise: Vec::new() },
            _ => Task::Interact { character: self.any(|own| &own.people), dialogue: self.dialogue(2) },
        };
        let (is_collection, effects) = (matches!(task, Task::CollectAll { .. }), self.effects(5));
        let step = self.game.step(quest, task);
        self.game.edit(quest).steps.get_mut(step.step).unwrap().effects = effects;
        for _ in 0..if is_collection { 1 + self.dice.roll(3) } else { 0 } {
            let (level, effects) = (self.any(|own| &own.levels), self.effects(8));
            self.put_in(level, Role::Pickup(Pickup { item: self.items[0], counts_for: Some(step), effects }));
        }
        step
    }

    fn quest(&mut self, id: Id<Quest>) {
        let steps: Vec<_> = (0..1 + self.dice.roll(2)).map(|_| self.step(id).step).collect();
        let accept = Talk::Choose(vec![
            (self.choice(), Talk::Do(vec![Effect::StartQuest { quest: id }], self.talk(1).into())),
            (Choice::new("No"), self.talk(1)),
        ]);
        let offer = if self.one_in(3) { self.game.dialogue("Offer", accept) } else { self.dialogue(3) };
        let (giver, requires) = (
            (!self.one_in(20)).then(|| self.any(|own| &own.people)),
            if self.one_in(4) { self.condition() } else { Condition::default() },
        );
        let (giver_leaves, rewards, shape) = (self.one_in(16), self.effects(1), self.dice.roll(8));
        let quest = self.game.edit(id);
        *quest = Quest { giver, offer, requires, giver_leaves, rewards, any_one: shape == 0, ..quest.clone() };
        if shape < 3 && !matches!(quest.steps.get(steps[0]).unwrap().task, Task::Branch { .. }) {
            let first = quest.steps.get_mut(steps[0]).unwrap();
            (first.next, first.optional, quest.first) = (Vec::new(), shape == 2 && steps.len() > 1, steps);
        }
    }

    fn person(&mut self, id: Id<Character>) {
        let place = self.put(Role::Character(id));
        let mut character =
            Character { opening: self.dialogue(3), spoken_to: self.dialogue(6), ..Character::default() };
        character.overrides.extend(self.dialogue(6).map(|dialogue| Override { when: self.condition(), dialogue }));
        character.gifts.extend(character.opening.filter(|_| self.one_in(3)).map(|dialogue| Gift {
            id: OwnId::random(),
            dialogue,
            line: None,
            gives: self.effects(1),
        }));
        if self.one_in(5) {
            character.versions.push(Version::new("Later", self.condition(), self.put(Role::Character(id))));
            character.versions.extend((!self.one_in(3)).then(|| Version::new("Usual", Condition::default(), place)));
        }
        *self.game.edit(id) = character;
    }

    fn land(&mut self) {
        let (world, home) = (self.game.world, self.game.home);
        for index in 0..self.dice.roll(3) {
            let shape: &[_] = [&[(0, 0)][..], &[(0, 0)], &[(0, 0), (1, 0)], &[(0, 0), (0, 1)]][self.dice.roll(4)];
            let (group, levels) = self.game.group(&format!("Group {index}"), shape);
            self.groups.push(group);
            self.levels.extend(levels);
            let (is_a_card, placement) =
                (!self.one_in(4), Placement { locked: self.one_in(2), ..Placement::new(group, Point::ZERO) });
            if self.one_in(5)
                && self
                    .game
                    .content
                    .get(world)
                    .is_some_and(|world| world.fit(&self.game.content, &world.placed, placement).is_ok())
            {
                self.game.edit(world).placed.push(placement);
            }
            if self.one_in(8) {
                self.game.edit(group).cells[0].level = self.levels[self.levels.len() / 2];
            }
            self.game.edit(world).cards.extend(is_a_card.then_some(group));
        }
        let [may_turn, must_touch] = [self.one_in(8), self.one_in(6)];
        (self.game.edit(world).groups_may_turn, self.game.edit(world).groups_must_touch) = (may_turn, must_touch);
        let away = self.one_in(6).then(|| self.game.level("Away"));
        self.levels.extend(away);
        for level in self.levels.clone() {
            let walls = Vec::from_iter(
                Area::of(CELL).points().filter(|at| (level != home || *at != Point::new(1, 1)) && self.one_in(5)),
            );
            self.game.build_walls(level, walls);
        }
        self.game.put(home, Point::new(1, 1), Role::Start);
        let table = (!self.one_in(10)).then(|| self.game.put(home, Point::new(1, 1), Duty::MapTable));
        if let Some(level) = away {
            let abroad = World {
                size: Size::square(1),
                cell_size: CELL,
                home: vec![LevelCell { at: Point::ZERO, level }],
                ..World::default()
            };
            self.abroad = Some(self.game.add("Abroad", abroad));
            let way_back = match (self.dice.roll(3), table) {
                (0, Some(to)) => Duty::Door { to },
                (1, _) => Duty::MapTable,
                _ => Duty::Effects { when: Condition::default(), effects: Vec::new(), pays_again: false },
            };
            let to = self.put_in(level, way_back);
            self.one_in(2).then(|| self.put(Duty::Door { to }));
        }
    }
}

pub fn small_game(seed: u64) -> Content {
    fastrand::seed(seed);
    let mut dice = Dice(Dice(seed).bits());
    let mut game =
        Builder::new([Size::new(2, 1), Size::new(3, 1), Size::new(2, 2), Size::new(4, 1)][dice.roll(4)], CELL);
    // The prover takes the player to be fed.
    game.content.clone().all::<Stat>().for_each(|stat| game.content.remove(stat.id));
    let items = [ItemRef::Item(game.add("Key", Item::default())), ItemRef::Food(game.add("Bun", Food::default()))];
    let (flag, counter) =
        (game.add("Flag", Variable::default()), game.add("Count", Variable { start: Value::Number(Fixed::ZERO) }));
    let people =
        (0..1 + dice.roll(3)).map(|index| game.add(&format!("Person {index}"), Character::default())).collect();
    let quests = (0..1 + dice.roll(4)).map(|index| game.add(&format!("Quest {index}"), Quest::default())).collect();
    let mut maker = Maker {
        levels: vec![game.home],
        game,
        dice,
        groups: Vec::new(),
        people,
        quests,
        items,
        flag,
        counter,
        abroad: None,
    };
    maker.land();
    maker.people.clone().into_iter().for_each(|person| maker.person(person));
    maker.quests.clone().into_iter().for_each(|quest| maker.quest(quest));
    for _ in 0..maker.dice.roll(3) {
        let item = maker.any(|own| &own.items);
        let harvest = Harvest {
            drops: vec![Loot { percent: 50, ..Loot::one(item) }],
            regrow_minutes: maker.one_in(2).then_some(Fixed::ONE),
            ..Harvest::default()
        };
        let [ingredients, makes] = items.map(|item| vec![Portion { item, count: 1 }]);
        match maker.dice.roll(6) {
            0 => _ = maker.lever(),
            1 => _ = maker.game.add("Recipe", Recipe { ingredients, makes, ..Recipe::default() }),
            2 => {
                let spot = maker.game.add("Spot", ForagingSpot(harvest));
                maker.put(Role::Wild(Wild::Spot(spot)));
            }
            _ => _ = maker.put(Role::Pickup(Pickup { item, counts_for: None, effects: Vec::new() })),
        }
    }
    maker.game.content
}
