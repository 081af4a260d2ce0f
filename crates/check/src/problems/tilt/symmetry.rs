//! The symmetries that a generated level can be asked to have.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Lattice, Size};

/// How one half of a tilt level repeats the other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LevelSymmetry {
    /// Any level.
    #[default]
    None,
    /// A mirror across a centre line.
    Linear,
    /// A mirror across a diagonal of a square level.
    Diagonal,
    /// The left half, turned half round, gives the right.
    Rotated,
    /// The inner left half is copied to the right, and the border is mirrored.
    Translated,
}

/// Cells, each with the cell that holds its copy. Any other cell is free.
pub type Pairing = Vec<(Cell, Cell)>;

/// A level has the symmetry if it keeps to any one of these.
pub fn pairings(symmetry: LevelSymmetry, size: Size) -> Vec<Pairing> {
    let last = Cell::new(size.height - 1, size.width - 1);
    let left_to_right = |cell: Cell| Cell { row: cell.row, column: last.column - cell.column };
    let top_to_bottom = |cell: Cell| Cell { row: last.row - cell.row, column: cell.column };
    let half_turn = |cell: Cell| left_to_right(top_to_bottom(cell));
    let over_diagonal = |cell: Cell| Cell { row: cell.column, column: cell.row };
    let over_other_diagonal = |cell: Cell| over_diagonal(half_turn(cell));
    let shifted = |cell: Cell| {
        if size.is_on_rim(Lattice::Square, cell) {
            left_to_right(cell)
        } else {
            cell.step(0, last.column / 2)
        }
    };
    match symmetry {
        LevelSymmetry::None => vec![Pairing::new()],
        LevelSymmetry::Linear => vec![mirrored(size, left_to_right), mirrored(size, top_to_bottom)],
        LevelSymmetry::Diagonal => {
            vec![mirrored(size, over_diagonal), mirrored(size, over_other_diagonal)]
        }
        LevelSymmetry::Rotated => vec![from_left_half(size, half_turn)],
        LevelSymmetry::Translated => vec![from_left_half(size, shifted)],
    }
}

/// Each pair once. The cells on the mirror itself are free.
fn mirrored(size: Size, image: impl Fn(Cell) -> Cell) -> Pairing {
    let mut pairs = Pairing::new();
    for cell in size.cells() {
        if cell < image(cell) {
            pairs.push((cell, image(cell)));
        }
    }
    pairs
}

/// A middle column belongs to neither half, and is free.
fn from_left_half(size: Size, image: impl Fn(Cell) -> Cell) -> Pairing {
    let mut pairs = Pairing::new();
    for row in 0..size.height {
        for column in 0..size.width / 2 {
            let cell = Cell::new(row, column);
            pairs.push((cell, image(cell)));
        }
    }
    pairs
}
