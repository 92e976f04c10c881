//! The selected cells of a table.

use std::ops::RangeInclusive;

/// By the order in which rows and columns are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Spot {
    pub fn moved(self, down: isize, across: isize) -> Self {
        Self { row: self.row.saturating_add_signed(down), column: self.column.saturating_add_signed(across) }
    }

    fn within(self, last: Self) -> Self {
        Self { row: self.row.min(last.row), column: self.column.min(last.column) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// The cell that typing goes into.
    pub active: Spot,
    /// Opposite corners of the block. The second is the one that moves.
    pub from: Spot,
    pub to: Spot,
}

impl Cursor {
    pub fn at(spot: Spot) -> Self {
        Self { active: spot, from: spot, to: spot }
    }

    pub fn rows(self) -> RangeInclusive<usize> {
        self.from.row.min(self.to.row)..=self.from.row.max(self.to.row)
    }

    pub fn columns(self) -> RangeInclusive<usize> {
        self.from.column.min(self.to.column)..=self.from.column.max(self.to.column)
    }

    pub fn contains(self, spot: Spot) -> bool {
        self.rows().contains(&spot.row) && self.columns().contains(&spot.column)
    }

    pub fn within(self, last: Spot) -> Self {
        Self { active: self.active.within(last), from: self.from.within(last), to: self.to.within(last) }
    }
}
