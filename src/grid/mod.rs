//! Cells, boards, their symmetries, and board files.

mod board;
mod cell;
mod graph;
#[cfg(feature = "search")]
pub mod matching;
#[cfg(feature = "search")]
mod read;
#[cfg(feature = "search")]
mod sheet;
mod symmetry;
#[cfg(feature = "search")]
mod table;
mod tile;

pub use board::{BLANK, Board, GAP, NEW_SYMBOLS};
pub use cell::{Cell, flood};
pub use graph::Graph;
#[cfg(feature = "search")]
pub use read::read_sheets;
#[cfg(feature = "search")]
pub use sheet::{Legend, Sheet, title_in};
pub use symmetry::{Size, Symmetry, Turn};
pub use tile::Tile;
