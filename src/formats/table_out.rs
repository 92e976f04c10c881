//! Tables for spreadsheets, as files and for the clipboard. Text never becomes a formula.

use crate::base::notation::{FileError, InFile};
use crate::content::{Content, Kind, capitalised};
use crate::table::{Entry, Filter, Grid, Schema, defused, rows_of};
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use std::path::Path;

pub const EXTENSIONS: &[&str] = &["xlsx", "csv", "tsv"];

/// Writes all the documents of a kind, and returns how many there are.
pub fn export(content: &Content, kind: Kind, path: &Path) -> Result<usize, FileError> {
    let rows = rows_of(content, kind, &Filter::default(), None);
    write(path, &capitalised(kind.plural()), &Grid::exported(content, &Schema::in_use(content, kind), &rows))?;
    Ok(rows.len())
}

/// The path's ending decides the format. The first row of the grid is its headings.
pub fn write(path: &Path, title: &str, grid: &Grid) -> Result<(), FileError> {
    // Without the mark, Excel garbles every accent.
    let marked = |separator| format!("\u{feff}{}", separated(grid, separator)).into_bytes();
    let bytes = match super::extension_of(path).as_str() {
        "csv" => marked(","),
        "tsv" => marked("\t"),
        "xlsx" => workbook(title, grid).in_file(path)?,
        _ => return Err(FileError::new(path, "a table's file must end in .xlsx, .csv or .tsv")),
    };
    super::write_file(path, &bytes)
}

pub fn copied(grid: &Grid) -> String {
    separated(grid, "\t")
}

fn separated(grid: &Grid, separator: &str) -> String {
    let cell = |entry: &Entry| match entry {
        Entry::Number(number) => number.to_string(),
        Entry::Text(text) | Entry::Unusable(text) => {
            let text = defused(text);
            // More is quoted than CSV asks: a spreadsheet that splits at another separator must find no formula after it.
            let needs_quotes = text.contains(['"', '\n', '\r', '\t']) || separator != "\t" && text.contains([',', ';']);
            if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }
        }
    };
    grid.rows.iter().map(|row| row.entries.iter().map(cell).collect::<Vec<_>>().join(separator) + "\r\n").collect()
}

fn workbook(title: &str, grid: &Grid) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name(title)?.set_freeze_panes(1, 0)?;
    // With the text format, a cell stays text even after it has been edited.
    let text_format = Format::new().set_num_format("@");
    let heading_format = text_format.clone().set_bold();
    // Importing takes an apostrophe off, as the workbook may have been made from a CSV.
    let as_text = |text: String| if text.starts_with('\'') { defused(&text).into() } else { text };
    for (row, source) in (0..).zip(&grid.rows) {
        for (column, entry) in (0..).zip(&source.entries).filter(|(_, entry)| !entry.is_blank()) {
            match entry {
                Entry::Number(number) => sheet.write_number(row, column, *number)?,
                text => sheet.write_string_with_format(
                    row,
                    column,
                    as_text(text.to_string()),
                    if row == 0 { &heading_format } else { &text_format },
                )?,
            };
        }
    }
    sheet.set_autofit_max_width(400).autofit();
    book.save_to_buffer()
}
