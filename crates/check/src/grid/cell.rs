//! A position on a board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A position on a board. Cells sort in reading order.
///
/// The fields count from 0. Text and JSON count from 1, so the top left cell is `(1,1)` there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// From 0 at the top.
    pub row: i32,
    /// From 0 at the left.
    pub column: i32,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub fn new(row: usize, column: usize) -> Self {
        Cell { row: row as i32, column: column as i32 }
    }

    #[doc(hidden)]
    pub fn step(self, down: i32, right: i32) -> Cell {
        Cell { row: self.row + down, column: self.column + right }
    }

    /// Whether the row and the column add up to an even number.
    pub(super) fn is_even(self) -> bool {
        (self.row + self.column) % 2 == 0
    }
}

// Files hold small numbers only, so that no arithmetic on cells can overflow.
impl From<[i16; 2]> for Cell {
    fn from([row, column]: [i16; 2]) -> Self {
        Cell { row: i32::from(row) - 1, column: i32::from(column) - 1 }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row + 1, cell.column + 1]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({},{})", self.row + 1, self.column + 1)
    }
}

impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |part: &str| part.trim().parse::<i16>().ok().filter(|number| *number > 0);
        text.trim_matches(['(', ')'])
            .split_once([',', ' '])
            .and_then(|(row, column)| Some(Cell::from([number(row)?, number(column)?])))
            .ok_or("write a cell as ROW,COLUMN, counting from 1, such as 3,5")
    }
}
