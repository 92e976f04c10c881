//! Shorthand for putting games together in code, for the prover's tests and benchmark.

use questloom::base::{Area, Id, Point, Position, Size};
use questloom::content::*;
use questloom::edit::{documents, paint};

pub struct Builder {
    pub content: Content,
    pub home: Id<Level>,
    pub world: Id<World>,
    wall: TileRef,
    cell_size: Size,
}

pub fn completed(quest: Id<Quest>) -> Condition {
    Test::Quest { quest, status: QuestStatus::Completed }.into()
}

pub fn not(mut condition: Condition) -> Condition {
    condition.clauses.iter_mut().for_each(|clause| clause.not ^= true);
    condition
}

pub fn is_set(variable: Id<Variable>) -> Condition {
    Test::Variable { variable, comparison: Comparison::Equal, value: Expression::Value(Value::YesNo(true)) }.into()
}

pub fn set(variable: Id<Variable>, to: bool) -> Effect {
    Effect::Set { variable, value: Expression::Value(Value::YesNo(to)) }
}

pub fn carries(item: ItemRef, count: u32) -> Condition {
    Test::Carries { item, count }.into()
}

/// A dialogue as a tree.
#[derive(Clone)]
pub enum Talk {
    End,
    Say(&'static str, Box<Talk>),
    Do(Vec<Effect>, Box<Talk>),
    If(Condition, Box<Talk>, Box<Talk>),
    Choose(Vec<(Choice, Talk)>),
    Pick(Vec<Talk>),
}

impl Talk {
    pub fn line(text: &'static str) -> Self {
        Self::Say(text, Self::End.into())
    }

    pub fn doing(effect: Effect) -> Self {
        Self::Do(vec![effect], Self::End.into())
    }

    fn plant(self, dialogue: &mut Dialogue) -> Link {
        let node = match self {
            Self::End => return None,
            Self::Say(text, next) => {
                Node::Say { lines: vec![Line::new(Speaker::Talker, text)], next: next.plant(dialogue) }
            }
            Self::Do(effects, next) => Node::Do { effects, pays_again: false, next: next.plant(dialogue) },
            Self::If(when, yes, no) => Node::Branch { when, yes: yes.plant(dialogue), no: no.plant(dialogue) },
            Self::Choose(choices) => Node::Choose {
                choices: choices
                    .into_iter()
                    .map(|(choice, next)| Choice { next: next.plant(dialogue), ..choice })
                    .collect(),
            },
            Self::Pick(ways) => Node::Pick {
                ways: ways.into_iter().map(|next| Way { next: next.plant(dialogue), ..Way::default() }).collect(),
            },
        };
        Some(dialogue.nodes.add(node))
    }
}

impl Builder {
    /// With an open home in the middle of the map, and no map table yet.
    pub fn new(size: Size, cell_size: Size) -> Self {
        let mut content = documents::new_project("Test");
        let mut tileset = Tileset { next_number: 1, ..Tileset::default() };
        tileset.tiles.insert(0, Tile { solid: true, ..Tile::new(Source::Cell(Point::ZERO)) });
        let wall = TileRef { tileset: documents::add(&mut content, "Walls", tileset), number: 0 };
        let (home, world) = (content.by_key::<Level>("home").unwrap().id, content.game().first_world);
        content.get_mut(home).unwrap().bounds = Area::of(cell_size);
        *content.get_mut(world).unwrap() = World {
            size,
            cell_size,
            home: vec![LevelCell { at: Area::of(size).centre(), level: home }],
            ..World::default()
        };
        Self { content, home, world, wall, cell_size }
    }

    pub fn add<T: Data>(&mut self, name: &str, data: T) -> Id<T> {
        documents::add(&mut self.content, name, data)
    }

    pub fn edit<T: Data>(&mut self, id: Id<T>) -> &mut T {
        self.content.get_mut(id).unwrap()
    }

    pub fn level(&mut self, name: &str) -> Id<Level> {
        self.add(name, Level { bounds: Area::of(self.cell_size), ..Level::default() })
    }

    pub fn build_walls(&mut self, level: Id<Level>, cells: impl IntoIterator<Item = Point>) {
        let (stamp, level) = (Stamp::single(self.wall), self.edit(level));
        cells.into_iter().for_each(|cell| paint::put(level, level.layers[0].id.0, &stamp, cell));
    }

    /// A group with an open level at each offset.
    pub fn group(&mut self, name: &str, offsets: &[(i32, i32)]) -> (Id<TileGroup>, Vec<Id<Level>>) {
        let cells: Vec<_> = offsets
            .iter()
            .map(|(x, y)| LevelCell { at: Point::new(*x, *y), level: self.level(&format!("{name} level")) })
            .collect();
        let levels = cells.iter().map(|cell| cell.level).collect();
        (self.add(name, TileGroup { cells, ..TileGroup::default() }), levels)
    }

    pub fn put(&mut self, level: Id<Level>, at: Point, role: impl Into<Role>) -> Id<Object> {
        self.edit(level).layers[2].objects_mut().unwrap().add(Object::new(Position::centre_of(at), role.into()))
    }

    pub fn dialogue(&mut self, name: &str, talk: Talk) -> Option<Id<Dialogue>> {
        let mut dialogue = Dialogue { start: None, nodes: Default::default(), layout: Layout::default() };
        dialogue.start = talk.plant(&mut dialogue);
        Some(self.add(name, dialogue))
    }

    /// Adds a step after the last one of a quest whose steps are in sequence.
    pub fn step(&mut self, id: Id<Quest>, task: Task) -> StepRef {
        let quest = self.edit(id);
        let (last, step) = (quest.steps_in_order().last().map(|(id, _)| *id), quest.steps.add(Step::new(task)));
        quest.layout.set(step.raw(), Point::new(290 * quest.steps.len() as i32, 0));
        match last.and_then(|last| quest.steps.get_mut(last)) {
            Some(last) => last.next.push(step),
            None => quest.first.push(step),
        }
        StepRef { quest: id, step }
    }
}
