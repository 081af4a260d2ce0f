//! Lattices, cells, boards and their symmetries. Only this module knows how many sides a cell has.

mod board;
mod cell;
mod corner;
mod graph;
mod hull;
mod lattice;
mod size;
mod stored;
mod symmetry;
#[cfg(test)]
mod tests;
mod tile;
mod turn;

pub use board::{BLANK, Board, GAP, NEW_SYMBOLS, squares_only};
pub use cell::Cell;
pub use corner::{Corner, Side};
pub use graph::Graph;
pub use hull::{Centre, Hull, line_ranges};
pub use lattice::{Lattice, Lines};
pub use size::Size;
pub use stored::LATTICE_LINE;
pub use symmetry::Symmetry;
pub use tile::Tile;
pub use turn::Turn;
