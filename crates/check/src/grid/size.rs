//! The size of a rectangle.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, Lattice};

/// The size of a rectangle. As text it has the width first, such as `11x8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    /// The number of rows.
    pub height: usize,
    /// The number of columns.
    pub width: usize,
}

impl Size {
    /// The top left corner and the size of the smallest rectangle that holds the cells.
    #[doc(hidden)]
    pub fn around(mut cells: impl Iterator<Item = Cell>) -> (Cell, Size) {
        let Some(mut first) = cells.next() else {
            return (Cell { row: 0, column: 0 }, Size { height: 0, width: 0 });
        };
        let mut last = first;
        for cell in cells {
            first = Cell { row: first.row.min(cell.row), column: first.column.min(cell.column) };
            last = Cell { row: last.row.max(cell.row), column: last.column.max(cell.column) };
        }
        let height = (last.row - first.row + 1) as usize;
        let width = (last.column - first.column + 1) as usize;
        (first, Size { height, width })
    }

    /// An area too large for a `usize` is given as the largest one, which is past every limit.
    #[doc(hidden)]
    pub fn area(self) -> usize {
        self.height.saturating_mul(self.width)
    }

    /// Every square, in reading order.
    #[doc(hidden)]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Cell::new(row, column)))
    }

    #[doc(hidden)]
    pub fn holds(self, cell: Cell) -> bool {
        cell.row >= 0
            && cell.column >= 0
            && (cell.row as usize) < self.height
            && (cell.column as usize) < self.width
    }

    /// The place in reading order of a cell that the rectangle holds.
    #[doc(hidden)]
    pub fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.width + cell.column as usize
    }

    #[doc(hidden)]
    pub fn is_on_rim(self, lattice: Lattice, cell: Cell) -> bool {
        lattice.neighbours(cell).any(|other| !self.holds(other))
    }

    /// Whether this rectangle fits the other, either way round.
    #[doc(hidden)]
    pub fn fits(self, other: Size) -> bool {
        self.height.min(self.width) <= other.height.min(other.width)
            && self.height.max(self.width) <= other.height.max(other.width)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |part: &str| part.trim().parse::<u32>().ok().filter(|side| *side > 0);
        text.split_once(['x', 'X', '×', '*'])
            .and_then(|(width, height)| Some((side(width)? as usize, side(height)? as usize)))
            .map(|(width, height)| Size { height, width })
            .ok_or("write a box as WIDTHxHEIGHT, such as 11x8")
    }
}
