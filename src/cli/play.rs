use super::{Failure, Outcome, print_lines, with_content};
use crate::base::notation::FileError;
use crate::content::{Playthrough, with_article};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Play {
    /// A project or an exported pack
    project: PathBuf,
    /// A file from a project's playthroughs folder
    #[arg(long, value_name = "FILE")]
    replay: PathBuf,
    /// Print each event as a JSON object
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self) -> Outcome {
        let document = crate::store::read_document(&self.replay)?;
        let other_kind = || {
            FileError::new(
                &self.replay,
                format!("it holds {}, not a playthrough", with_article(document.body.kind().noun())),
            )
        };
        let playthrough = document.view::<Playthrough>().ok_or_else(other_kind)?;
        with_content(&self.project, |content| {
            let run = crate::sim::replay(content, &playthrough);
            print_lines(
                run.events
                    .iter()
                    .map(|event| if self.json { event.to_json(content).to_string() } else { event.words(content) }),
            );
            run.divergence
                .map_or(Ok(()), |divergence| Err(Failure::Content(format!("the playthrough differs {divergence}"))))
        })
    }
}
