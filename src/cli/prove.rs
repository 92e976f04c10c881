use super::{Failure, Outcome, print_lines, with_content};
use crate::base::notation::{self, InFile};
use crate::content::*;
use crate::edit::documents;
use crate::prove::{ASSUMED, Proof, Verdict};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Prove {
    /// A project or an exported pack
    project: PathBuf,
    /// Print {"verdict", "reason", "assumed", "quests": [{"key", "verdict", "reason"}], "unseen": [{"key", "reason"}]}
    #[arg(long)]
    json: bool,
    /// Write the winning run, or else the way up to a fatal move, as a playthrough for `play --replay`
    #[arg(long, value_name = "FILE")]
    walkthrough: Option<PathBuf>,
}

impl Prove {
    pub fn run(self) -> Outcome {
        with_content(&self.project, |content| {
            let proof = Proof::new(content);
            print_lines(if self.json { vec![as_json(&proof).to_string()] } else { as_text(&proof) });
            match (&self.walkthrough, &proof.game.run) {
                (Some(path), Some(run)) => {
                    let document = Document {
                        key: "walkthrough".into(),
                        ..documents::unfiled("Walkthrough", run.playthrough().into())
                    };
                    crate::formats::write_file(path, notation::write(&document, 3).in_file(path)?.as_bytes())?;
                }
                (Some(path), None) => eprintln!("There is no run to write to {}", path.display()),
                (None, _) => {}
            }
            let unproved = proof.quests.values().filter(|finding| finding.verdict != Verdict::Finishable).count();
            match proof.game.verdict {
                Verdict::Finishable => Ok(()),
                _ if unproved == 0 => Err(Failure::Content("the quests are not proved finishable together".into())),
                _ => Err(Failure::Content(format!(
                    "{unproved} of {} not proved finishable",
                    counted(proof.quests.len(), "quest")
                ))),
            }
        })
    }
}

fn as_text(proof: &Proof) -> Vec<String> {
    let mut lines = vec![format!("{}. {}", proof.game.verdict.label(), proof.game.reason)];
    for (quest, finding) in &proof.quests {
        let reason =
            if finding.verdict == Verdict::Finishable { String::new() } else { format!(" {}", finding.reason) };
        lines.push(format!("  {}: {}.{reason}", proof.content.name_of(*quest), finding.verdict.label().to_lowercase()));
    }
    lines.extend(proof.unseen.iter().map(|at| proof.about_unseen(*at).to_string()));
    lines.push(format!("Assumed: {ASSUMED}"));
    lines
}

fn as_json(proof: &Proof) -> serde_json::Value {
    let key = |handle: Handle| proof.content.document(handle).map(|document| &document.key);
    let quests = proof.quests.iter().map(|(quest, finding)| json!({"key": key((*quest).into()), "verdict": finding.verdict, "reason": finding.reason.to_string()}));
    let unseen =
        proof.unseen.iter().map(|at| json!({"key": key(at.document), "reason": proof.about_unseen(*at).to_string()}));
    json!({
        "verdict": proof.game.verdict,
        "reason": proof.game.reason.to_string(),
        "assumed": ASSUMED,
        "quests": Vec::from_iter(quests),
        "unseen": Vec::from_iter(unseen),
    })
}
