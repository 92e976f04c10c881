//! Changes to many cells, which can be looked at before they are made.

use super::{Datum, Grid, Holds, Schema, column_letter, numbers::DecimalMark};
use crate::base::RawId;
use crate::content::*;
use crate::edit::documents;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowEdit {
    pub id: RawId,
    pub is_new: bool,
    /// The index of each column that changes, and what it gets.
    pub cells: Vec<(usize, Datum)>,
}

impl RowEdit {
    pub fn get(&self, column: usize) -> Option<&Datum> {
        self.cells.iter().find(|(own, _)| *own == column).map(|(_, datum)| datum)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edits {
    pub schema: Schema,
    /// Only those in which something changes.
    pub rows: Vec<RowEdit>,
}

impl Edits {
    /// What `change` makes of a block of cells. It gets each column and old value, and leaves a cell alone with `None`.
    pub fn of(
        content: &Content,
        schema: &Schema,
        rows: &[Handle],
        columns: &[usize],
        change: impl Fn(&Holds, &Datum) -> Option<Datum>,
    ) -> Self {
        let edit = |document: &Document| {
            let cell = |column: &usize| {
                let holds = &schema.columns[*column].holds;
                let old = holds.get(content, document);
                Some((*column, change(holds, &old).filter(|new| *new != old)?))
            };
            RowEdit { id: document.id, is_new: false, cells: columns.iter().filter_map(cell).collect() }
        };
        let rows = rows.iter().filter_map(|row| content.document(*row)).map(|document| edit(document));
        Self { schema: schema.clone(), rows: rows.filter(|row| !row.cells.is_empty()).collect() }
    }

    /// A block from the clipboard, with its top left at a column of the first of `rows`. What goes past the last row
    /// makes new ones. A blank cell changes nothing, and a bad one stops it all.
    pub fn pasted(
        content: &Content,
        schema: &Schema,
        rows: &[Handle],
        left: usize,
        block: &Grid,
    ) -> Result<Self, String> {
        let texts = block.rows.iter().flat_map(|row| &row.entries);
        let mark = texts.filter_map(|entry| DecimalMark::shown_by(&entry.to_string())).next();
        let mut edits = Self { schema: schema.clone(), rows: Vec::new() };
        for source in &block.rows {
            let document = rows.get(source.number - 1).and_then(|row| content.document(*row));
            let mut cells = Vec::new();
            for (index, entry) in source.entries.iter().enumerate().filter(|(_, entry)| !entry.is_blank()) {
                let place = |cause| {
                    format!("Nothing was pasted. Cell {}{} of the block: {cause}.", column_letter(index), source.number)
                };
                let column =
                    schema.columns.get(left + index).ok_or_else(|| place("there is no column for it".into()))?;
                let old = document.map(|document| column.holds.get(content, document));
                cells.extend(
                    column.holds.change(entry, old.as_ref(), mark).map_err(place)?.map(|new| (left + index, new)),
                );
            }
            let row =
                RowEdit { id: document.map_or_else(RawId::random, |own| own.id), is_new: document.is_none(), cells };
            if row.is_new
                && !row.cells.is_empty()
                && schema.position(&Holds::Name).and_then(|name| row.get(name)).is_none()
            {
                return Err(format!(
                    "Nothing was pasted. Row {} of the block is past the last {}, and has no name for a new one.",
                    source.number,
                    schema.kind.noun()
                ));
            }
            edits.rows.extend(Some(row).filter(|row| !row.cells.is_empty()));
        }
        Ok(edits)
    }

    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }

    pub fn apply(&self, content: &mut Content) {
        let (before, kind, mut added) = (content.clone(), self.schema.kind, Vec::new());
        for row in &self.rows {
            let document = match row.is_new {
                true => Some(added.push_mut(Document { id: row.id, ..documents::unfiled("", kind.blank()) })),
                false => content.document_mut(Handle { kind, id: row.id }),
            };
            if let Some(document) = document {
                row.cells
                    .iter()
                    .for_each(|(column, new)| self.schema.columns[*column].holds.set(&before, document, new));
            }
        }
        documents::file_all(content, added);
    }
}
