use super::{Failure, Outcome, ensure_readable, print_lines};
use crate::check::{Problem, Severity, Survey};
use crate::content::{Content, Playthrough, counted};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Check {
    project: PathBuf,
    /// Print {"problems": [{"severity", "kind", "key", "message"}], "playthroughs": [{"key", "passed"}]}
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let store = crate::store::open(&self.project)?;
        let (content, survey) = (store.saved(), Survey::new(store.saved(), store.unreadable()));
        let runs = content.in_key_order(<Playthrough as crate::content::Data>::KIND);
        if self.json {
            let problem = |problem: &Problem| {
                let document = problem.location.and_then(|location| content.document(location.document));
                let (kind, key) = document.map(|document| (document.body.kind().slug(), &document.key)).unzip();
                json!({"severity": problem.severity, "kind": kind, "key": key, "message": problem.words(content)})
            };
            let failed = |handle| {
                survey
                    .problems
                    .iter()
                    .any(|problem| problem.severity == Severity::Failure && problem.location == Some(handle))
            };
            let playthroughs: Vec<_> =
                runs.iter().map(|run| json!({"key": run.key, "passed": !failed(run.handle().into())})).collect();
            print_lines([
                json!({"problems": survey.problems.iter().map(problem).collect::<Vec<_>>(), "playthroughs": playthroughs}),
            ]);
        } else {
            print_lines(survey.problems.iter().map(|problem| line(content, problem)));
        }
        let [errors, failures, warnings] =
            [Severity::Error, Severity::Failure, Severity::Warning].map(|severity| survey.count(severity));
        let summary = format!(
            "{}, {}; {} of {} passed",
            counted(errors, "error"),
            counted(warnings, "warning"),
            runs.len() - failures,
            counted(runs.len(), "playthrough")
        );
        ensure_readable(&store)?;
        if errors + failures > 0 {
            return Err(Failure::Content(summary));
        }
        eprintln!("{summary}");
        Ok(())
    }
}

pub fn line(content: &Content, problem: &Problem) -> String {
    let severity = match problem.severity {
        Severity::Error => "error",
        Severity::Failure => "failed",
        Severity::Warning => "warning",
    };
    format!("{severity}: {}", problem.words(content))
}
