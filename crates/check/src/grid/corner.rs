//! The corners and sides of cells, in whole numbers, so that neighbours share theirs exactly.

use super::{Cell, Lattice};

/// A point where cells meet. Corners sort in reading order. [`Lattice::position`] gives the scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner {
    pub y: i32,
    pub x: i32,
}

/// A side of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Side {
    /// Clockwise round the cell.
    pub ends: [Corner; 2],
    pub neighbour: Cell,
}

/// Rows down and columns right.
type Step = (i32, i32);

impl Lattice {
    /// For each side, clockwise: the corner where it starts, and the step that crosses it.
    fn outline(self, cell: Cell) -> &'static [(Step, Step)] {
        match self {
            Lattice::Square => {
                &[((0, 0), (-1, 0)), ((0, 1), (0, 1)), ((1, 1), (1, 0)), ((1, 0), (0, -1))]
            }
            Lattice::Hex => &[
                ((0, 1), (-1, 1)),
                ((1, 2), (0, 2)),
                ((3, 2), (1, 1)),
                ((4, 1), (1, -1)),
                ((3, 0), (0, -2)),
                ((1, 0), (-1, -1)),
            ],
            Lattice::Triangle if cell.is_even() => {
                &[((0, 1), (0, 1)), ((1, 2), (1, 0)), ((1, 0), (0, -1))]
            }
            Lattice::Triangle => &[((0, 0), (-1, 0)), ((0, 2), (0, 1)), ((1, 1), (0, -1))],
        }
    }

    /// Clockwise from the top, or from the top left.
    #[doc(hidden)]
    pub fn corners(self, cell: Cell) -> Vec<Corner> {
        let top = if self == Lattice::Hex { 3 * cell.row } else { cell.row };
        let corner = |&((y, x), _): &(Step, Step)| Corner { y: top + y, x: cell.column + x };
        self.outline(cell).iter().map(corner).collect()
    }

    /// Each side starts at the corner of the same number.
    #[doc(hidden)]
    pub fn sides_of(self, cell: Cell) -> Vec<Side> {
        let corners = self.corners(cell);
        let mut sides = Vec::new();
        for (at, &(_, (down, right))) in self.outline(cell).iter().enumerate() {
            let ends = [corners[at], corners[(at + 1) % corners.len()]];
            sides.push(Side { ends, neighbour: cell.step(down, right) });
        }
        sides
    }

    /// A corner's x and y in the plane, where the middles of neighbours are 1 apart.
    #[doc(hidden)]
    pub fn position(self, corner: Corner) -> [f64; 2] {
        let root = 3f64.sqrt();
        let (wide, high) = match self {
            Lattice::Square => (1.0, 1.0),
            Lattice::Hex => (0.5, root / 6.0),
            Lattice::Triangle => (root / 2.0, 1.5),
        };
        [wide * f64::from(corner.x), high * f64::from(corner.y)]
    }

    /// The x and y of a cell's middle, on the scale of [`Lattice::position`].
    #[doc(hidden)]
    pub fn middle(self, cell: Cell) -> [f64; 2] {
        let mut sum = [0.0; 2];
        for [x, y] in self.corners(cell).into_iter().map(|corner| self.position(corner)) {
            sum = [sum[0] + x, sum[1] + y];
        }
        sum.map(|sum| sum / self.sides() as f64)
    }
}
