//! Proving that quests can be finished, or saying why not. `docs/architecture.md` tells how the parts fit.

mod causes;
mod ceilings;
mod evidence;
mod facts;
mod geography;
mod ground;
mod knots;
mod layouts;
mod logic;
mod moves;
mod outcomes;
mod precedence;
mod regions;
mod scripts;
mod search;
mod sentence;
mod spinning;
mod stage;
mod threads;
mod unseen;
mod verdicts;
mod walker;
mod walkthrough;

pub use sentence::Sentence;

use crate::base::{Effort, Id};
use crate::content::*;
use ground::Ground;
use outcomes::Solver;
use std::sync::Arc;
use threads::Threads;

/// How many situations a proof looks at, and how many the search for unseen dialogue does.
const BUDGET: usize = 300_000;
const DIALOGUE_BUDGET: usize = 60_000;
/// How often a proof starts again after threads stood in each other's way.
const MOST_RETRIES: usize = 8;

/// What every verdict takes for granted.
pub const ASSUMED: &str = "The player stays fed and alive, waits for what grows back, and is lucky in the end at whatever can be tried again.";

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Impossible,
    CanGetStuck,
    NotSure,
    Finishable,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Impossible => "Impossible",
            Self::CanGetStuck => "Can get stuck",
            Self::NotSure => "Not sure",
            Self::Finishable => "Finishable",
        }
    }
}

/// What to draw for a cause that is about space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sketch {
    /// With the object that cannot be got to.
    Level(Id<Level>, Option<Id<Object>>),
    /// With the groups that do not fit.
    Map(Id<World>, Vec<Id<TileGroup>>),
}

/// The first so many inputs of a run, which many findings share.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt(Arc<Playthrough>, usize);

impl Excerpt {
    pub fn playthrough(&self) -> Playthrough {
        let Self(run, length) = self;
        let milestones = run.milestones.iter().filter(|milestone| milestone.input < *length).cloned().collect();
        Playthrough { seed: run.seed, inputs: run.inputs[..*length].into(), milestones }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub verdict: Verdict,
    pub reason: Sentence,
    /// A walkthrough, or the way up to the fatal move. It has been played on the simulator.
    pub run: Option<Excerpt>,
    pub sketch: Option<Sketch>,
}

impl Finding {
    fn new(verdict: Verdict, reason: Sentence) -> Self {
        Self { verdict, reason, run: None, sketch: None }
    }
}

#[derive(Clone, Debug)]
pub struct Proof {
    /// The version that it is about.
    pub content: Content,
    pub game: Finding,
    /// The worst first, and then by key.
    pub quests: indexmap::IndexMap<Id<Quest>, Finding>,
    /// Where each stretch of dialogue begins that no player can see.
    pub unseen: Vec<Location>,
}

fn ground_of<'a>(content: &'a Content, effects: &[Effect]) -> Ground<'a> {
    Ground::new(content, |world| {
        effects.contains(&Effect::UnlockWorld { world }) || effects.contains(&Effect::Travel { world })
    })
}

/// The verdict of each quest as the search finds it, by key. [`Proof`] goes on to play them, and may withdraw some.
pub fn search(content: &Content) -> Vec<(Id<Quest>, Verdict)> {
    let (effects, effort) = (threads::effects_in(content), Effort::default());
    let ground = ground_of(content, &effects);
    if ground.map.doubt.is_some() {
        return content
            .in_key_order(Kind::Quest)
            .iter()
            .map(|quest| (Id::from_raw(quest.id), Verdict::NotSure))
            .collect();
    }
    let mut solver = Solver::new(&ground, Threads::new(&ground, &effects, false), BUDGET, &effort);
    let outcomes = solver.solve();
    verdicts::claims(&solver, &outcomes).iter().map(|claim| (claim.quest, claim.verdict)).collect()
}

impl Proof {
    pub fn new(content: &Content) -> Self {
        Self::followed(content, &Effort::default())
    }

    /// If it is stopped, whatever is left is not sure.
    pub fn followed(content: &Content, effort: &Effort) -> Self {
        let effects = threads::effects_in(content);
        let ground = ground_of(content, &effects);
        let ids = content.in_key_order(Kind::Quest).into_iter().map(|quest| Id::from_raw(quest.id));
        if let Some(doubt) = &ground.map.doubt {
            let game = Finding::new(Verdict::NotSure, doubt.clone());
            return Self {
                content: content.clone(),
                quests: ids.map(|quest| (quest, game.clone())).collect(),
                game,
                unseen: Vec::new(),
            };
        }
        let mut solver = Solver::new(&ground, Threads::new(&ground, &effects, false), BUDGET, effort);
        let mut retries = 0..MOST_RETRIES;
        let (game, findings) = loop {
            let outcomes = solver.solve();
            let claims = verdicts::claims(&solver, &outcomes);
            let evidence = evidence::Evidence::gather(&solver, &outcomes, &claims);
            let (game, evidence::Evidence { findings, clashes, .. }) = (evidence.game(), evidence);
            if clashes.is_empty() || game.verdict == Verdict::Finishable || retries.next().is_none() {
                break (game, findings);
            }
            solver.ties.extend(clashes);
        };
        let mut quests: indexmap::IndexMap<_, _> = ids.zip(findings).collect();
        quests.sort_by(|_, one, _, other| one.verdict.cmp(&other.verdict));
        // What lies behind an impossible quest is unseen for a cause that has been told.
        let unseen = match quests.values().any(|finding| finding.verdict == Verdict::Impossible) {
            true => Vec::new(),
            false => {
                let loosened = unseen::without_prices(content);
                let ground = ground_of(&loosened, &effects);
                unseen::unseen(Solver::new(&ground, Threads::new(&ground, &effects, true), DIALOGUE_BUDGET, effort))
            }
        };
        Self { content: content.clone(), game, quests, unseen }
    }

    /// "No player can ever see “Psst” in Secret."
    pub fn about_unseen(&self, at: Location) -> Sentence {
        let node = self.content.node_at(at);
        let text = text::with_names(&self.content, node.and_then(|node| node.texts().next()).unwrap_or_default());
        Sentence::of(
            "No player can ever see {} in {}.",
            [Sentence::link(format!("“{text}”"), at), Sentence::name(&self.content, at.document)],
        )
    }
}
