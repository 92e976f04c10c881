use super::{Outcome, print_lines, with_content};
use crate::content::Kind;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct List {
    project: PathBuf,
    /// Print [{"kind", "key", "name"}]
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Outcome {
        with_content(&self.project, |content| {
            let documents = Kind::ALL.iter().flat_map(|kind| content.in_key_order(*kind));
            let rows = documents.map(|document| (document.body.kind().slug(), &document.key, &document.name));
            if self.json {
                print_lines([rows
                    .map(|(kind, key, name)| json!({"kind": kind, "key": key, "name": name}))
                    .collect::<serde_json::Value>()]);
            } else {
                print_lines(rows.map(|(kind, key, name)| format!("{kind:<12} {key:<28} {name}")));
            }
            Ok(())
        })
    }
}
