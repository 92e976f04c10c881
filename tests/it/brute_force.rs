//! Verdicts found the slow way: by sending the simulator every intent in every state, layouts and positions included.

use questloom::base::{Area, Id, Position, Size};
use questloom::content::*;
use questloom::prove::{Proof, Verdict};
use questloom::sim::{self, Mode, Prompt, State};
use rustc_hash::FxHashSet;

const HOARD: u32 = 6;

struct Player<'a> {
    content: &'a Content,
    exploring: Vec<Input>,
    on_the_map: Vec<Input>,
    eating: Vec<Input>,
    regrowing: Vec<Id<Object>>,
}

impl<'a> Player<'a> {
    fn new(content: &'a Content) -> Self {
        let objects = Vec::from_iter(content.all::<Level>().flat_map(|level| level.data.objects()));
        let groups = || content.all::<TileGroup>().map(|group| group.id);
        let world = content.get(content.game().first_world).unwrap();
        let places = groups().flat_map(|group| {
            Area::of(world.size).points().flat_map(move |at| {
                (0..if world.groups_may_turn { 4 } else { 1 }).map(move |turns| Input::Place(group, at, turns))
            })
        });
        let tasks = || content.all::<Quest>().flat_map(|quest| quest.data.steps.iter()).map(|(_, step)| &step.task);
        let reaching = tasks().filter_map(|task| {
            if let Task::Reach(Place::Object(object)) = task { Some(Input::Reach(*object)) } else { None }
        });
        // Only by walking does a player get to the further showing of a level, or out of a group and in again.
        let must_stroll = content.all::<Level>().any(|level| content.times_shown(level.id) > 1)
            || tasks().any(|task| matches!(task, Task::Count { happening: Happening::Entered(_), .. }));
        let tiles =
            Area::of(Size::new(world.size.width * world.cell_size.width, world.size.height * world.cell_size.height));
        let strolling = tiles.points().filter(|_| must_stroll).map(Input::GoTo);
        let regrows = |object: &Object| matches!(object.role, Role::Wild(wild) if wild.get(content).unwrap().regrow_minutes.is_some());
        Self {
            content,
            exploring: objects
                .iter()
                .map(|(id, _)| Input::Use(*id))
                .chain(groups().map(Input::Enter))
                .chain(reaching)
                .chain(strolling)
                .chain(content.all::<Recipe>().map(|recipe| Input::Craft(recipe.id)))
                .collect(),
            on_the_map: places
                .chain(groups().map(Input::Lift))
                .chain(content.all::<World>().map(|world| Input::Travel(world.id)))
                .chain([Input::CloseMap])
                .collect(),
            eating: content.all::<Food>().map(|food| Input::Eat(food.id)).collect(),
            regrowing: objects.iter().filter(|(_, object)| regrows(object)).map(|(id, _)| *id).collect(),
        }
    }

    fn next(&self, state: &State) -> Vec<State> {
        let inputs = match (&state.mode, state.prompt(self.content)) {
            (Mode::Map(_), _) => self.on_the_map.clone(),
            (_, Some(Prompt::Choices(choices))) => choices
                .iter()
                .map(|choice| Input::Choose(choice.id))
                .chain([Input::WalkOff])
                .chain(self.eating.clone())
                .collect(),
            (Mode::Talking(_), _) => [&[Input::Continue, Input::WalkOff], &self.eating[..]].concat(),
            _ => [&self.exploring[..], &self.eating].concat(),
        };
        let mut found = Vec::new();
        for input in inputs {
            for luck in [0, 1] {
                let mut next = state.clone();
                let lucky = [Input::Assume(Assumption::Luck(vec![luck])), input.clone()];
                let events: Vec<_> =
                    lucky.into_iter().flat_map(|input| sim::perform(self.content, &mut next, input)).collect();
                // More than a hoard opens nothing new, and there has to be an end to it.
                next.bag.iter_mut().for_each(|(_, count)| *count = HOARD.min(*count));
                next.forget(self.content, |id| !self.regrowing.contains(&Id::from_raw(id)));
                next.position = Position::centre_of(next.position.cell());
                next.layout.sort_by_key(|placement| placement.group);
                found.extend((next != *state).then_some(next));
                if !events.iter().any(|event| matches!(event, Event::Picked(..) | Event::Harvested(_))) {
                    break;
                }
            }
        }
        found
    }
}

pub struct Truth {
    pub game: Verdict,
    pub quests: Vec<(Id<Quest>, Verdict)>,
    shown: FxHashSet<Location>,
}

/// `None` if the game has more than so many states.
pub fn truth_of(content: &Content, most: usize) -> Option<Truth> {
    let player = Player::new(content);
    let (mut states, mut before) =
        (indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter([State::new(content)]), vec![Vec::new()]);
    let mut index = 0;
    while index < states.len() {
        for next in player.next(&states[index]) {
            let other = states.insert_full(next).0;
            before.resize(states.len(), Vec::new());
            before[other].push(index);
        }
        index += 1;
        (states.len() <= most).then_some(())?;
    }
    let verdict = |quests: &[Id<Quest>]| {
        let is_won = |index: &usize| {
            quests.iter().all(|quest| states[*index].quest_status(content, *quest) == QuestStatus::Completed)
        };
        let (mut waiting, mut hopeful) = (Vec::from_iter((0..states.len()).filter(is_won)), FxHashSet::default());
        while let Some(index) = waiting.pop() {
            waiting.extend(hopeful.insert(index).then_some(&before[index]).into_iter().flatten());
        }
        match hopeful.len() {
            0 => Verdict::Impossible,
            count if count == states.len() => Verdict::Finishable,
            _ => Verdict::CanGetStuck,
        }
    };
    let quests = Vec::from_iter(content.all::<Quest>().map(|quest| quest.id));
    let shown = states.iter().filter_map(State::talk).map(|talk| Location::part(talk.dialogue, talk.node)).collect();
    Some(Truth {
        game: verdict(&quests),
        quests: quests.iter().map(|quest| (*quest, verdict(&[*quest]))).collect(),
        shown,
    })
}

impl Truth {
    /// What is wrong with a proof. Being not sure is never wrong.
    pub fn faults_in(&self, proof: &Proof) -> Vec<String> {
        let (content, mut faults) = (&proof.content, Vec::new());
        let quests = self
            .quests
            .iter()
            .map(|(quest, verdict)| (content.name_of(*quest), Some(*quest), *verdict, &proof.quests[quest]));
        for (name, quest, verdict, finding) in quests.chain([("The game".into(), None, self.game, &proof.game)]) {
            if ![verdict, Verdict::NotSure].contains(&finding.verdict) {
                faults.push(format!("{name} is {verdict:?}, not {:?}: {}", finding.verdict, finding.reason));
            }
            let replay = finding.run.as_ref().map(|run| sim::replay(content, &run.playthrough()));
            faults.extend(
                replay
                    .as_ref()
                    .and_then(|replay| replay.divergence.as_ref())
                    .map(|divergence| format!("{name} diverges {divergence}")),
            );
            let is_completed = |quest| {
                replay
                    .as_ref()
                    .is_some_and(|replay| replay.state.quest_status(content, quest) == QuestStatus::Completed)
            };
            if quest.is_some_and(|quest| is_completed(quest) != (finding.verdict == Verdict::Finishable)) {
                faults.push(format!("The run of {name} does not bear out {:?}", finding.verdict));
            }
        }
        faults.extend(
            proof
                .unseen
                .iter()
                .filter(|at| self.shown.contains(at))
                .map(|at| format!("Wrong: {}", proof.about_unseen(*at))),
        );
        faults
    }
}
