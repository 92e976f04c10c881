//! Tables from spreadsheets, from JSON lists and from the clipboard.

use crate::base::notation::{FileError, InFile};
use crate::table::{Entry, Grid, GridRow};
use calamine::{Data, Reader, Sheets};
use encoding_rs::Encoding;
use serde_json::Value;
use std::path::Path;

pub const EXTENSIONS: &[&str] = &["csv", "tsv", "txt", "xlsx", "ods", "json"];

/// What people's spreadsheets save plain CSV as, with the names that they know them by.
pub static ENCODINGS: [(&Encoding, &str); 12] = [
    (encoding_rs::WINDOWS_1252, "Western European (Windows)"),
    (encoding_rs::WINDOWS_1250, "Central European (Windows)"),
    (encoding_rs::WINDOWS_1251, "Cyrillic (Windows)"),
    (encoding_rs::WINDOWS_1253, "Greek (Windows)"),
    (encoding_rs::WINDOWS_1254, "Turkish (Windows)"),
    (encoding_rs::WINDOWS_1257, "Baltic (Windows)"),
    (encoding_rs::MACINTOSH, "Western European (Mac)"),
    (encoding_rs::SHIFT_JIS, "Japanese"),
    (encoding_rs::GBK, "Simplified Chinese"),
    (encoding_rs::BIG5, "Traditional Chinese"),
    (encoding_rs::EUC_KR, "Korean"),
    (encoding_rs::UTF_16LE, "UTF-16"),
];

const MOST_BYTES: u64 = 64 << 20;
const MOST_ROWS: usize = 200_000;
const MOST_COLUMNS: usize = 256;

#[derive(Clone, Debug, thiserror::Error)]
pub enum TableError {
    /// Choosing another encoding may mend it.
    #[error(transparent)]
    Encoding(FileError),
    #[error(transparent)]
    Other(#[from] FileError),
}

/// How to read a file where it does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct TableFile {
    pub grid: Grid,
    /// Of a workbook: the sheet that was read, then the others.
    pub sheets: Vec<String>,
}

/// Counts the expected headings in a row, which tells which separator or sheet is meant.
pub type KnownIn<'a> = &'a dyn Fn(&GridRow) -> usize;

pub fn is_table(path: &Path) -> bool {
    EXTENSIONS.contains(&super::extension_of(path).as_str())
}

pub fn read(path: &Path, known_in: KnownIn<'_>, reading: &Reading) -> Result<TableFile, TableError> {
    let bytes = super::read_up_to(path, MOST_BYTES)?;
    let text = || decode(path, &bytes, reading.encoding).map_err(TableError::Encoding);
    let grid = match super::extension_of(path).as_str() {
        "xlsx" | "ods" => return Ok(workbook(&bytes, known_in, reading.sheet.as_deref()).in_file(path)?),
        "json" => json(&text()?),
        _ => separated(&text()?, known_in),
    };
    Ok(TableFile { grid: grid.in_file(path)?, sheets: Vec::new() })
}

/// A byte order mark decides, then the encoding that was chosen, then UTF-8.
pub(super) fn decode(path: &Path, bytes: &[u8], chosen: Option<&'static Encoding>) -> Result<String, FileError> {
    let (text, used, is_malformed) = chosen.unwrap_or(encoding_rs::UTF_8).decode(bytes);
    match text.find(|letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER) {
        None => Ok(text.into()),
        Some(at) => Err(FileError {
            line: Some(text[..at].matches('\n').count() + 1),
            ..FileError::new(
                path,
                format!("the text is not {}, and no byte order mark says which encoding it has", used.name()),
            )
        }),
    }
}

fn within_limits(rows: usize, columns: usize) -> Result<(), String> {
    let is_within = rows <= MOST_ROWS && columns <= MOST_COLUMNS;
    is_within
        .then_some(())
        .ok_or_else(|| format!("a table can have at most {MOST_ROWS} rows and {MOST_COLUMNS} columns"))
}

/// How many of a grid's headings are known, and how many it has.
fn likeness(grid: &Grid, known_in: KnownIn<'_>) -> (usize, usize) {
    grid.headings(known_in).map_or((0, 0), |top| (known_in(&grid.rows[top]), grid.rows[top].filled()))
}

/// Splits at whichever separator gives the best headings.
fn separated(text: &str, known_in: KnownIn<'_>) -> Result<Grid, String> {
    let top = &text[..text.floor_char_boundary(1 << 14)];
    let fit = |separator: &u8| likeness(&Grid { rows: records(top, *separator).collect(), separator: None }, known_in);
    split(text, (*b"|;\t,").into_iter().max_by_key(fit).unwrap_or(b','))
}

/// An empty line counts as a row, as it does in a spreadsheet.
fn records(text: &str, separator: u8) -> impl Iterator<Item = GridRow> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().scan(0, move |number, record| {
        // The position is that of any line ends before the record.
        let (before, after) = text.split_at_checked(record.position()?.byte() as usize).unwrap_or_default();
        let gap = &after[..after.len() - after.trim_start_matches(['\r', '\n']).len()];
        let gap = if before.ends_with('\r') { gap.strip_prefix('\n').unwrap_or(gap) } else { gap };
        *number += 1 + gap.replace("\r\n", "\n").len();
        Some(GridRow { number: *number, entries: record.iter().map(|cell| Entry::Text(cell.into())).collect() })
    })
}

fn split(text: &str, separator: u8) -> Result<Grid, String> {
    // A quote that is never closed swallows all that follows, this last row too.
    const END: &str = "\0";
    let (text, mut rows) = (format!("{text}\n{END}"), Vec::new());
    for row in records(&text, separator) {
        within_limits(rows.len(), row.entries.len())?;
        rows.push(row);
    }
    match rows.pop() {
        Some(last) if last.entries != [Entry::Text(END.into())] => {
            Err(format!("row {}: a quote is opened and never closed", last.number))
        }
        _ => Ok(Grid { rows, separator: Some(separator) }),
    }
}

/// What a spreadsheet puts on the clipboard.
pub fn pasted(text: &str) -> Result<Grid, String> {
    split(text, b'\t')
}

fn entry_of(data: &Data) -> Entry {
    match data {
        Data::Int(number) => Entry::Number(*number as f64),
        Data::Float(number) => Entry::Number(*number),
        Data::Error(error) => Entry::Unusable(format!("the error {error}")),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Entry::Unusable("a date or a time, which the spreadsheet may have made of what was typed".into())
        }
        other => Entry::Text(other.to_string()),
    }
}

fn sheet(book: &mut Sheets<std::io::Cursor<&[u8]>>, name: &str) -> Result<Grid, Box<dyn std::error::Error>> {
    let mut rows = std::collections::BTreeMap::new();
    let mut put = |row: usize, column: usize, data: &Data| {
        if *data != Data::Empty {
            within_limits(rows.len(), column + 1)?;
            rows.entry(row).or_insert(GridRow { number: row + 1, entries: Vec::new() }).put(column, entry_of(data));
        }
        Ok::<_, String>(())
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, or one stray cell far away would claim memory for all between.
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            put(cell.get_position().0 as usize, cell.get_position().1 as usize, &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, data)| put(top as usize + row, left as usize + column, data))?;
    }
    Ok(Grid { rows: rows.into_values().collect(), separator: None })
}

/// The sheet that is asked for, or else the first of those with the best headings.
fn workbook(bytes: &[u8], known_in: KnownIn<'_>, wanted: Option<&str>) -> Result<TableFile, String> {
    let mut book = calamine::open_workbook_auto_from_rs(std::io::Cursor::new(bytes))
        .map_err(|_| "it is not an XLSX or ODS workbook, or it is damaged or has a password")?;
    let mut sheets = book.sheet_names();
    let candidates = sheets
        .iter()
        .enumerate()
        .filter(|(_, name)| wanted.is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase()));
    let read = candidates
        .map(|(index, name)| (index, sheet(&mut book, name).map_err(|cause| format!("sheet “{name}”: {cause}"))));
    let rank = |grid: &Grid| (likeness(grid, known_in).0, !grid.rows.is_empty());
    let best = read.min_by_key(|(_, grid)| std::cmp::Reverse(grid.as_ref().map_or((1, false), rank)));
    let (index, grid) =
        best.ok_or_else(|| format!("it has no such sheet, only {}", crate::content::listed(&sheets)))?;
    sheets[..=index].rotate_right(1);
    Ok(TableFile { grid: grid?, sheets })
}

/// A list of objects, alone or as the one list of an object. Each entry's row number is its place in the list.
fn json(text: &str) -> Result<Grid, String> {
    const SHAPE: &str = "it must be a list of objects, such as [{\"name\": \"Apple\", \"hunger\": 5}]";
    let value: Value = serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}"))?;
    let inner: Vec<_> =
        value.as_object().into_iter().flat_map(|fields| fields.values().filter_map(Value::as_array)).collect();
    let list = value.as_array().or(inner.first().copied().filter(|_| inner.len() == 1)).ok_or(SHAPE)?;
    let (mut headings, mut rows) = (Vec::new(), Vec::new());
    for (number, object) in (1..).zip(list) {
        let row = rows.push_mut(GridRow { number, entries: Vec::new() });
        for (key, value) in object.as_object().ok_or_else(|| format!("entry {number}: {SHAPE}"))? {
            let column = headings.iter().position(|known| *known == key).unwrap_or(headings.len());
            headings.extend((column == headings.len()).then_some(key));
            within_limits(number, headings.len())?;
            let entry = match value {
                Value::Null => Entry::BLANK,
                Value::Number(number) => Entry::Number(number.as_f64().unwrap_or(f64::NAN)),
                Value::String(text) => Entry::Text(text.clone()),
                Value::Array(parts) if parts.iter().all(Value::is_string) => {
                    Entry::Text(parts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "))
                }
                other => Entry::Text(other.to_string()),
            };
            row.put(column, entry);
        }
    }
    rows.insert(0, GridRow { number: 0, entries: headings.into_iter().cloned().map(Entry::Text).collect() });
    Ok(Grid { rows, separator: None })
}
