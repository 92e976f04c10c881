//! Keeping a scenario's figures up to date in the background: a few runs at once, then all of them.

use crate::balance::Report;
use crate::base::{Effort, Id};
use crate::content::{Content, Scenario};
use crate::ui::{Job, Jobs};

/// Few enough to follow a slider.
const QUICK_RUNS: u32 = 100;

#[derive(Default)]
pub struct Runner {
    pub report: Option<Report>,
    /// What the latest job was given.
    asked: Option<(Content, Scenario)>,
    job: Job<Report>,
    effort: Effort,
}

impl Runner {
    pub fn follow(&mut self, jobs: &Jobs, content: &Content, scenario: &Scenario) {
        self.report = self.job.finished().or(self.report.take());
        let quick = Scenario { runs: scenario.runs.min(QUICK_RUNS), ..scenario.clone() };
        let asked = self.asked.as_ref().filter(|(old, _)| old.is_same_version(content)).map(|(_, asked)| asked);
        let is_quick_running =
            self.job.is_running() && self.asked.as_ref().is_some_and(|(_, asked)| asked.runs <= QUICK_RUNS);
        if asked == Some(scenario) || is_quick_running {
            return;
        }
        let next = if asked == Some(&quick) { scenario.clone() } else { quick };
        std::mem::take(&mut self.effort).stop();
        self.asked = Some((content.clone(), next.clone()));
        let (content, effort) = (content.clone(), self.effort.clone());
        self.job = jobs.start(move || Report::followed(&content, &next, &effort));
    }

    /// The share of a long job that is done.
    pub fn progress(&self) -> Option<f32> {
        let runs = self
            .asked
            .as_ref()
            .map(|(_, asked)| asked.runs)
            .filter(|runs| *runs > QUICK_RUNS && self.job.is_running())?;
        Some(self.effort.done() as f32 / runs as f32)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.effort.stop();
    }
}

/// The same experiment on earlier content, if that has what it needs.
pub fn earlier(before: &Content, id: Id<Scenario>, now: &Scenario) -> Option<Scenario> {
    let old = before.get(id).map_or(now, |old| old.data);
    let is_whole = old.level.is_none_or(|level| before.get(level).is_some())
        && old.supplies.iter().all(|portion| portion.item.get(before).is_some());
    is_whole.then(|| Scenario { minutes: now.minutes, runs: now.runs, seed: now.seed, ..old.clone() })
}
