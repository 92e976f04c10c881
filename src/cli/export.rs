use super::{Failure, Outcome, ensure_readable};
use crate::check::Survey;
use crate::content::{Kind, counted};
use crate::formats::pack_writer::{ExportError, export};
use crate::formats::table_out;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Export {
    project: PathBuf,
    #[arg(long, value_name = "F", value_enum, default_value_t)]
    format: Format,
    /// For a pack, a folder that is new, empty or an earlier pack; for a table, an .xlsx, .csv or .tsv file
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Pack,
    Foods,
    Items,
}

impl Export {
    pub fn run(self) -> Outcome {
        match self.format {
            Format::Pack => self.pack(),
            Format::Foods => self.table(Kind::Food),
            Format::Items => self.table(Kind::Item),
        }
    }

    fn table(&self, kind: Kind) -> Outcome {
        super::with_content(&self.project, |content| {
            let count = table_out::export(content, kind, &self.out)?;
            eprintln!("Exported {} to {}", counted(count, kind.noun()), self.out.display());
            Ok(())
        })
    }

    fn pack(&self) -> Outcome {
        if self.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            return Err(Failure::Input("a pack is a folder; give --out a name without .zip".into()));
        }
        let store = crate::store::open(&self.project)?;
        let survey = Survey::new(store.saved(), store.unreadable());
        survey.problems.iter().for_each(|problem| eprintln!("{}", super::check::line(store.saved(), problem)));
        ensure_readable(&store)?;
        match export(&survey, &self.out) {
            Ok(_) => eprintln!("Exported the pack to {}", self.out.display()),
            Err(ExportError::File(error)) => return Err(error.into()),
            Err(errors) => return Err(Failure::Content(errors.to_string())),
        }
        Ok(())
    }
}
