use super::{Failure, Outcome, named, print_lines, with_content};
use crate::balance::{Band, Report, SafeReach};
use crate::check::Survey;
use crate::content::*;
use crate::sim::TICKS_PER_SECOND;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Balance {
    project: PathBuf,
    /// A scenario's key or name
    scenario: String,
    /// How many runs, instead of the scenario's own number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Scenario::MOST_RUNS)))]
    runs: Option<u32>,
    /// The seed of the first run, instead of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print the figures, and each stat's curve, as one JSON object
    #[arg(long)]
    json: bool,
}

impl Balance {
    pub fn run(self) -> Outcome {
        with_content(&self.project, |content| {
            let saved = named::<Scenario>(content, &self.scenario)?;
            let survey = Survey::default().updated(content, &[]);
            if let Some(problem) = survey.problems.iter().find(|problem| problem.location == Some(saved.id.into())) {
                return Err(Failure::Content(problem.words(content)));
            }
            let scenario = Scenario {
                runs: self.runs.unwrap_or(saved.runs),
                seed: self.seed.unwrap_or(saved.seed),
                ..saved.data.clone()
            };
            let report = Report::new(content, &scenario);
            print_lines(if self.json {
                vec![as_json(&survey, saved.key, scenario.seed, &report).to_string()]
            } else {
                as_text(&survey, &report)
            });
            Ok(())
        })
    }
}

fn as_text(survey: &Survey, report: &Report) -> Vec<String> {
    let content = &survey.content;
    let mut lines = vec![report.summary()];
    lines.extend(
        report.causes.iter().map(|(cause, count)| format!("  {}: {}", cause.words(content), counted(*count, "death"))),
    );
    for (curve, Band { low, median, high }) in
        report.curves.iter().filter_map(|curve| Some((curve, *curve.bands.last()?)))
    {
        let [low, median, high] = [low, median, high].map(f64::from);
        lines.push(format!(
            "{}: ends at {median:.1} ({low:.1} to {high:.1}), {:.1} wasted",
            content.name_of(curve.stat),
            curve.waste
        ));
    }
    lines.extend(
        report.eaten.iter().map(|(food, count)| format!("Eaten in a run: {count:.1} × {}", content.name_of(*food))),
    );
    let beats = |(worse, better)| format!("{} beats {} in every way", content.name_of(better), content.name_of(worse));
    lines.extend(survey.beaten_foods().iter().copied().map(beats));
    lines.push(SafeReach::words(SafeReach::of(content), content));
    lines
}

fn as_json(survey: &Survey, scenario: &str, seed: u32, report: &Report) -> serde_json::Value {
    let content = &survey.content;
    let key = |handle: Handle| content.document(handle).map(|document| &document.key);
    let seconds = |tick: u64| tick as f64 / f64::from(TICKS_PER_SECOND);
    let stats = report.curves.iter().map(|curve| {
        let point = |(moment, band): (usize, &Band<_>)| json!({"seconds": seconds(report.tick_of(moment)), "low": band.low, "median": band.median, "high": band.high});
        json!({"stat": key(curve.stat.into()), "waste": curve.waste, "curve": Vec::from_iter(curve.bands.iter().enumerate().map(point))})
    });
    json!({
        "scenario": scenario,
        "runs": report.runs,
        "seed": seed,
        "seconds": seconds(report.length),
        "survivors": report.survivors(),
        "death_seconds": report.time_of_death().map(|band| json!({"low": seconds(band.low), "median": seconds(band.median), "high": seconds(band.high)})),
        "causes": Vec::from_iter(report.causes.iter().map(|(cause, count)| json!({"cause": cause.words(content), "deaths": count}))),
        "stats": Vec::from_iter(stats),
        "eaten": Vec::from_iter(report.eaten.iter().map(|(food, count)| json!({"food": key((*food).into()), "count": count}))),
        "beaten": Vec::from_iter(survey.beaten_foods().iter().copied().map(|(worse, better)| json!({"food": key(worse.into()), "by": key(better.into())}))),
        "safe_reach": SafeReach::of(content).map(|reach| json!({"tiles": reach.distance, "stat": key(reach.limit.into())})),
    })
}
