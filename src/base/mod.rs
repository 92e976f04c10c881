//! Building blocks that know nothing about games: ids, exact numbers, geometry, grids and the file notation.

mod effort;
mod fixed;
mod geometry;
mod grid;
mod grid_rows;
mod id;
pub mod notation;
mod random;
mod table;

pub use effort::Effort;
pub use fixed::Fixed;
pub use geometry::{Area, Point, Position, Size};
pub use grid::{CHUNK_SIDE, Cell, Chunk, Flips, Grid};
pub use id::{Definition, Entity, Id, OwnId, RawId, Reference};
pub use random::{Dice, cell_hash};
pub use table::Table;

/// For `skip_serializing_if`: files hold only what differs from the default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Lets a walk over a document pass by types that hold no ids or text.
macro_rules! leaf {
    ($($name:ty),*) => {$(
        impl derive_visitor::Drive for $name {
            fn drive<V: derive_visitor::Visitor>(&self, _: &mut V) {}
        }
        impl derive_visitor::DriveMut for $name {
            fn drive_mut<V: derive_visitor::VisitorMut>(&mut self, _: &mut V) {}
        }
    )*};
}
pub(crate) use leaf;

leaf!(Fixed, Point, Position, Size, Area, Grid, Flips);
