//! A grid as text: one string for each row of each chunk, such as `"32,5: 7f:12*4 13h -*3 9"`.
//!
//! The string starts with the column and row of its first cell. Each run is a tile number, its flips (`h`, `v`,
//! `d`) and a count; `-` is an empty cell. A run names its tileset's code whenever that changes. Every string
//! stands alone, so a line-by-line merge cannot put a tile in the wrong place.

use super::{CHUNK_SIDE, Cell, Chunk, Flips, Grid, Point, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeSeq};
use std::{collections::BTreeMap, fmt::Write, sync::Arc};

const SIDE: usize = CHUNK_SIDE as usize;

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rows = serializer.serialize_seq(self.is_empty().then_some(0))?;
        let mut text = String::new();
        for (number, chunk) in self.chunks() {
            let origin = Chunk::area(number).origin;
            for (y, row) in (origin.y..).zip(chunk.cells().chunks(SIDE)) {
                if let Some(last) = row.iter().rposition(|cell| !cell.is_empty()) {
                    text.clear();
                    write_row(&mut text, Point::new(origin.x, y), &row[..=last]).map_err(serde::ser::Error::custom)?;
                    rows.serialize_element(&text)?;
                }
            }
        }
        rows.end()
    }
}

fn write_row(text: &mut String, start: Point, row: &[Cell]) -> std::fmt::Result {
    write!(text, "{},{}:", start.x, start.y)?;
    let mut digits = itoa::Buffer::new();
    let mut code = 0;
    for run in row.chunk_by(|a, b| a == b) {
        let cell = run[0];
        text.push(' ');
        if cell.is_empty() {
            text.push('-');
        } else {
            if cell.code() != code {
                code = cell.code();
                write!(text, "{code:x}:")?;
            }
            text.push_str(digits.format(cell.number()));
            let flips = cell.flips();
            let letters = [(flips.horizontal, 'h'), (flips.vertical, 'v'), (flips.diagonal, 'd')];
            text.extend(letters.into_iter().filter(|(flipped, _)| *flipped).map(|(_, letter)| letter));
        }
        if run.len() > 1 {
            text.push('*');
            text.push_str(digits.format(run.len()));
        }
    }
    Ok(())
}

/// Chunks being read, each with a bit for every row already met.
#[derive(Default)]
struct Rows(BTreeMap<Point, (Arc<Chunk>, u32)>);

impl Rows {
    fn read(&mut self, text: &str) -> Result<(), String> {
        let (start, runs) = parse_start(text).ok_or("a row of cells must start like \"32,5:\"")?;
        let place = format_args!("the row of cells at {},{}", start.x, start.y);
        let number = start.block(Size::square(CHUNK_SIDE));
        let (chunk, seen) = self.0.entry(number).or_insert_with(|| (Arc::new(Chunk::filled(Cell::EMPTY)), 0));
        let bit = 1 << start.y.rem_euclid(CHUNK_SIDE);
        if *seen & bit != 0 {
            return Err(format!("{place} is there twice"));
        }
        *seen |= bit;
        let mut free = &mut Arc::make_mut(chunk).cells_mut()[Chunk::index_of(start)..][..SIDE];
        let mut code = 0;
        for run in runs.split_ascii_whitespace() {
            let (cell, count) = parse_run(run.as_bytes(), &mut code)
                .ok_or_else(|| format!("{place} has \"{run}\", which is not a tile"))?;
            free.split_off_mut(..count).ok_or_else(|| format!("{place} is longer than {SIDE}"))?.fill(cell);
        }
        Ok(())
    }
}

fn parse_start(text: &str) -> Option<(Point, &str)> {
    let (start, runs) = text.split_once(':')?;
    let (x, y) = start.split_once(',')?;
    let start = Point::try_from((x.parse().ok()?, y.parse().ok()?)).ok()?;
    (start.x % CHUNK_SIDE == 0).then_some((start, runs))
}

fn parse_run(mut run: &[u8], code: &mut u16) -> Option<(Cell, usize)> {
    if let Some(colon) = run.iter().position(|byte| *byte == b':') {
        *code = u16::from_str_radix(str::from_utf8(&run[..colon]).ok()?, 16).ok()?;
        run = &run[colon + 1..];
    }
    let cell = if take(&mut run, b'-') {
        Cell::EMPTY
    } else {
        let number = take_number(&mut run)?;
        let flips =
            Flips { horizontal: take(&mut run, b'h'), vertical: take(&mut run, b'v'), diagonal: take(&mut run, b'd') };
        (1..=Cell::MAX_CODE).contains(code).then(|| Cell::new(*code, number, flips))?
    };
    let count = if take(&mut run, b'*') { take_number(&mut run)? } else { 1 };
    run.is_empty().then_some((cell, count as usize))
}

fn take(run: &mut &[u8], byte: u8) -> bool {
    run.first() == Some(&byte) && run.split_off_first().is_some()
}

fn take_number(run: &mut &[u8]) -> Option<u32> {
    let digits = run.split_off(..run.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
    digits.first()?;
    digits
        .iter()
        .try_fold(0, |sum, digit| Some(sum * 10 + u32::from(digit - b'0')).filter(|sum| *sum <= Cell::MAX_NUMBER))
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows::default())
    }
}

impl<'de> de::Visitor<'de> for Rows {
    type Value = Grid;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a list of rows of cells")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut rows: A) -> Result<Grid, A::Error> {
        while let Some(row) = rows.next_element::<String>()? {
            self.read(&row).map_err(de::Error::custom)?;
        }
        let mut grid = Grid::default();
        self.0.into_iter().for_each(|(number, (chunk, _))| grid.set_chunk(number, chunk));
        Ok(grid)
    }
}
