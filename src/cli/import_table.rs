//! The part of `import` that takes tables.

use super::Failure;
use crate::base::notation::{FileError, InFile};
use crate::content::*;
use crate::formats::table_in::{self, Reading, TableError};
use crate::table::{DecimalMark, Import, Schema, Target};
use encoding_rs::Encoding;
use std::path::Path;

/// Further faults are only counted.
const MOST_FAULTS: usize = 50;

#[derive(clap::Args)]
#[command(next_help_heading = "Tables")]
pub struct TableOptions {
    /// Take the rows as items instead of foods
    #[arg(long)]
    items: bool,
    /// Say what a column is, such as foodPoints=Hunger. After the sign, `field` keeps it as a field and nothing leaves it out
    #[arg(long, value_name = "HEADING=COLUMN")]
    column: Vec<String>,
    /// For text that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = |name: &str| Encoding::for_label(name.as_bytes()).ok_or("no encoding has this name"))]
    encoding: Option<&'static Encoding>,
    /// For numbers such as 1,250, if the file does not show which it uses
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// The sheet of a workbook; guessed if left out
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Leave these rows out
    #[arg(long, value_name = "7,12", value_delimiter = ',')]
    skip_rows: Vec<usize>,
    /// Delete whatever the project has and the table does not
    #[arg(long)]
    delete_missing: bool,
}

impl TableOptions {
    pub fn bring_in(&self, content: &mut Content, path: &Path, report: &mut Vec<String>) -> Result<(), Failure> {
        let (kind, reading) = (
            if self.items { Kind::Item } else { Kind::Food },
            Reading { encoding: self.encoding, sheet: self.sheet.clone() },
        );
        let schema = Schema::of(content, kind);
        let file = table_in::read(path, &|row| schema.recognises(row), &reading).map_err(|error| match error {
            TableError::Encoding(error) => Failure::Input(format!("{error}. Save it as “CSV UTF-8”, or name its encoding, such as --encoding windows-1252 for Excel's plain CSV")),
            TableError::Other(error) => error.into(),
        })?;
        let mut import = Import::new(content, kind, file.grid).in_file(path)?;
        self.column.iter().try_for_each(|choice| map(&mut import, choice)).in_file(path)?;
        import.mark =
            self.decimal.as_ref().map(|mark| if mark == "point" { DecimalMark::Point } else { DecimalMark::Comma });
        (import.skipped_rows, import.deletes_missing) = (self.skip_rows.iter().copied().collect(), self.delete_missing);
        let plan = import.plan(content);
        if !plan.faults.is_empty() {
            plan.faults
                .iter()
                .take(MOST_FAULTS)
                .for_each(|fault| eprintln!("{}", FileError::new(path, &fault.message)));
            let count = counted(plan.faults.len(), "fault");
            return Err(Failure::Input(format!(
                "nothing was imported, because of {count}; see --column, --decimal and --skip-rows in --help"
            )));
        }
        report.push(format!("{}: {}", capitalised(kind.plural()), plan.summary()));
        report.extend(plan.lines(content).map(|line| format!("  {line}")));
        report.extend(plan.missing.iter().map(|handle| format!("  {}: not in the file", content.name_of(*handle))));
        report.extend(import.left_out().map(|column| format!("  Column {} was left out", import.label_of(column))));
        report.extend(file.sheets.iter().skip(1).map(|sheet| format!("  Sheet “{sheet}” was left out")));
        plan.apply(content);
        Ok(())
    }
}

fn map(import: &mut Import, choice: &str) -> Result<(), String> {
    let (heading, wanted) = choice.rsplit_once('=').ok_or("--column takes a heading of the file, =, and what it is")?;
    let source = import.headings.iter().position(|own| own.to_lowercase() == heading.trim().to_lowercase());
    let source = source.ok_or_else(|| format!("no column is headed “{heading}”, only {}", listed(&import.headings)))?;
    let target = match (wanted, import.schema.find(wanted)) {
        ("", _) => Target::LeftOut,
        (_, Some(column)) => Target::Column(column),
        ("field", None) => import.field_for(source),
        (_, None) => {
            return Err(format!(
                "“{wanted}” is none of {}",
                listed(import.schema.columns.iter().map(|column| &column.heading))
            ));
        }
    };
    import.take(source, target);
    Ok(())
}
