//! The three ways to tile the plane with equal, regular cells.
//!
//! On every lattice a cell is known by its row and column in a board file:
//!
//! ```text
//!  squares     hexagons      triangles
//!  0 1 2       0 . 2 . 4     0 1 2 3      0 and 2 point up in the first row,
//!  0 1 2       . 1 . 3 .     0 1 2 3      and down in the second
//! ```

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Cell;

/// The shape of a board's cells.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lattice {
    /// Squares
    #[default]
    Square,
    /// Hexagons, which stand in every second column of a file
    Hex,
    /// Triangles, which point up and down in turn
    Triangle,
}

/// Which line a cell is on, for each of the lattice's axes. Squares have 0 for the third.
///
/// A line is a row of cells in any direction; for triangles, a strip. The first axis counts rows.
/// The three numbers add up to 0 for a hexagon, to -2 for a triangle that points up, and to -1 for
/// one that points down.
pub type Lines = [i32; 3];

impl Lattice {
    #[doc(hidden)]
    pub const ALL: [Lattice; 3] = [Lattice::Square, Lattice::Hex, Lattice::Triangle];

    /// The word that files, flags and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Lattice::Square => "square",
            Lattice::Hex => "hex",
            Lattice::Triangle => "triangle",
        }
    }

    /// What one cell is called.
    #[doc(hidden)]
    pub fn noun(self) -> &'static str {
        match self {
            Lattice::Square => "square",
            Lattice::Hex => "hexagon",
            Lattice::Triangle => "triangle",
        }
    }

    /// What a statement calls a cell. One about squares names no lattice.
    #[doc(hidden)]
    pub fn cell_noun(self) -> &'static str {
        if self.is_square() { "cell" } else { self.noun() }
    }

    #[doc(hidden)]
    pub fn is_square(&self) -> bool {
        *self == Lattice::Square
    }

    /// How many sides a cell has, and so how many neighbours at most.
    pub fn sides(self) -> usize {
        self.steps(Cell::new(0, 0)).len()
    }

    /// The cells that share a side with this one, in reading order.
    #[doc(hidden)]
    pub fn neighbours(self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.steps(cell).iter().map(move |&(down, right)| cell.step(down, right))
    }

    fn steps(self, cell: Cell) -> &'static [(i32, i32)] {
        match self {
            Lattice::Square => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Lattice::Hex => &[(-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)],
            Lattice::Triangle if cell.is_even() => &[(0, -1), (0, 1), (1, 0)],
            Lattice::Triangle => &[(-1, 0), (0, -1), (0, 1)],
        }
    }

    /// Whether both positions can be cells of one board. Hexagons leave out every second column.
    #[doc(hidden)]
    pub fn are_aligned(self, one: Cell, other: Cell) -> bool {
        self != Lattice::Hex || one.is_even() == other.is_even()
    }

    /// Whether a board stays the same when all its cells move by so many rows and columns.
    /// An odd step would turn every triangle over.
    #[doc(hidden)]
    pub fn allows_shift(self, down: i32, right: i32) -> bool {
        self != Lattice::Triangle || (down + right) % 2 == 0
    }

    /// The cell's colour where neighbours always differ: on a chessboard whose first square is
    /// black, or where the triangles that point up are. Hexagons have no such colouring.
    #[doc(hidden)]
    pub fn is_black(self, cell: Cell) -> Option<bool> {
        (self != Lattice::Hex).then_some(cell.is_even())
    }

    /// In how many directions straight lines run.
    #[doc(hidden)]
    pub fn axes(self) -> usize {
        if self.is_square() { 2 } else { 3 }
    }

    /// Hexagons in odd positions get the lines of the positions to their left.
    #[doc(hidden)]
    pub fn lines(self, Cell { row, column }: Cell) -> Lines {
        match self {
            Lattice::Square => [row, column, 0],
            Lattice::Hex => {
                let slant = (column - row).div_euclid(2);
                [row, slant, -row - slant]
            }
            Lattice::Triangle => {
                [row, (column - row - 1).div_euclid(2), -(column + row).div_euclid(2) - 1]
            }
        }
    }

    /// The cell where the lines cross, if they do. A hexagon is given in an even position.
    #[doc(hidden)]
    pub fn cell_on(self, lines: Lines) -> Option<Cell> {
        let [row, second, third] = lines;
        let cell = Cell { row, column: second - third };
        (self.lines(cell) == lines).then_some(cell)
    }

    /// The next cell on this one's line along an axis: to the right or further down.
    #[doc(hidden)]
    pub fn next(self, cell: Cell, axis: usize) -> Cell {
        self.beside(cell, axis)[1]
    }

    /// The cell whose [`Lattice::next`] this one is.
    #[doc(hidden)]
    pub fn previous(self, cell: Cell, axis: usize) -> Cell {
        self.beside(cell, axis)[0]
    }

    /// The two neighbours on the same line, the upper or left one first.
    fn beside(self, cell: Cell, axis: usize) -> [Cell; 2] {
        let [back, on] = match (self, axis, cell.is_even()) {
            (Lattice::Square | Lattice::Triangle, 0, _) => [(0, -1), (0, 1)],
            (Lattice::Square, _, _) => [(-1, 0), (1, 0)],
            (Lattice::Hex, 0, _) => [(0, -2), (0, 2)],
            (Lattice::Hex, 1, _) => [(-1, -1), (1, 1)],
            (Lattice::Hex, _, _) => [(-1, 1), (1, -1)],
            (Lattice::Triangle, 1, true) => [(0, -1), (1, 0)],
            (Lattice::Triangle, 1, false) => [(-1, 0), (0, 1)],
            (Lattice::Triangle, _, true) => [(0, 1), (1, 0)],
            (Lattice::Triangle, _, false) => [(-1, 0), (0, -1)],
        };
        [cell.step(back.0, back.1), cell.step(on.0, on.1)]
    }

    /// The fewest steps from one cell to the other, with nothing in the way.
    #[doc(hidden)]
    pub fn distance(self, from: Cell, to: Cell) -> usize {
        let (from, to) = (self.lines(from), self.lines(to));
        let crossed: u32 = (0..3).map(|axis| from[axis].abs_diff(to[axis])).sum();
        // A step between hexagons changes two of the lines. Any other step changes one.
        crossed as usize / if self == Lattice::Hex { 2 } else { 1 }
    }

    /// The cells that can be reached from `start` by steps onto `open` cells, which must be finite.
    #[doc(hidden)]
    pub fn flood(self, start: Cell, open: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
        let mut reached = BTreeSet::from([start]);
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            for neighbour in self.neighbours(cell) {
                if open(neighbour) && reached.insert(neighbour) {
                    waiting.push(neighbour);
                }
            }
        }
        reached
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Lattice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let known = Lattice::ALL.into_iter().find(|lattice| lattice.name() == text);
        known.ok_or("the lattices are square, hex and triangle")
    }
}
