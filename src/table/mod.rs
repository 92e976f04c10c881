//! A kind of content as rows and columns, and the ways to change many at once. None of it is particular to one kind
//! but the list of columns.

mod bulk;
mod columns;
mod edits;
mod grid;
mod import;
mod matching;
mod numbers;
mod rows;

pub use bulk::Bulk;
pub use columns::{Column, Datum, Holds, Schema};
pub use edits::{Edits, RowEdit};
pub use grid::{Entry, Grid, GridRow, ID_PREFIX, column_letter, defused};
pub use import::{Fault, ID_HEADING, Import, Plan, Target};
pub use numbers::{DecimalMark, read_number};
pub use rows::{Filter, rows_of};
