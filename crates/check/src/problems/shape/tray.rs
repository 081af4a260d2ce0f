//! What a box is for hexagons and triangles: a tray of so many rows, with so many cells in each.
//!
//! A shape fits if it can be turned to lie in the tray, so its rows may run along any axis.

use std::collections::BTreeMap;

use super::variables::SquareVariables;
use super::{MOST_CELLS, ShapeRules};
use crate::grid::{Board, Cell, Lattice, Size};
use crate::model::{Lit, Model};

#[derive(Debug, Clone, Copy)]
pub struct Tray {
    lattice: Lattice,
    pub rows: i32,
    /// As a file counts them.
    pub columns: i32,
}

/// How many columns of a file go to each cell of a row.
pub fn columns_per_cell(lattice: Lattice) -> usize {
    lattice.next(Cell::new(0, 0), 0).column as usize
}

impl Tray {
    /// Squares have none: their box is a limit on their frames.
    pub fn of(rules: &ShapeRules) -> Option<Tray> {
        let lattice = rules.lattice;
        let Size { height, width } = rules.fits.filter(|_| !lattice.is_square())?;
        // No shape is longer than its cells, so a larger side changes nothing.
        let columns = width.min(MOST_CELLS) * columns_per_cell(lattice);
        Some(Tray { lattice, rows: height.min(MOST_CELLS) as i32, columns: columns as i32 })
    }

    pub fn cells(self) -> usize {
        self.rows as usize * self.columns as usize / columns_per_cell(self.lattice)
    }

    /// A cell's row and column, once the lattice is turned so that the rows run along this axis.
    fn seen_along(self, axis: usize, cell: Cell) -> Cell {
        let lines = self.lattice.lines(cell);
        Cell { row: lines[axis], column: lines[(axis + 1) % 3] - lines[(axis + 2) % 3] }
    }

    /// Whether the shape fits with the tray's rows along this axis.
    pub fn holds_along(self, axis: usize, shape: &Board) -> bool {
        let size = Size::around(shape.cells().map(|cell| self.seen_along(axis, cell))).1;
        size.height <= self.rows as usize && size.width <= self.columns as usize
    }

    pub fn holds(self, shape: &Board) -> bool {
        (0..3).any(|axis| self.holds_along(axis, shape))
    }

    /// The most lines that so many of the tray's rows cross on either other axis. It takes two
    /// rows or columns to get from one such line to the next, or one for the first step.
    fn most_slanting(self, rows: i32) -> i32 {
        (rows + self.columns + 1) / 2
    }

    /// No shape that fits spans more lines on all axes together.
    pub fn most_lines(self) -> usize {
        (self.rows + 2 * self.most_slanting(self.rows)) as usize
    }

    /// False if no shape with these spans fits.
    pub fn may_hold(self, [a, b, c]: [i32; 3]) -> bool {
        let may_lie = |rows, other: i32| rows <= self.rows && other <= self.most_slanting(rows);
        may_lie(a, b.max(c)) || may_lie(b, a.max(c)) || may_lie(c, a.max(b))
    }

    /// Along one of the axes, the shape has neither too many rows nor too many columns.
    pub fn encode(self, variables: &SquareVariables, model: &mut Model) {
        let lies_along: Vec<Lit> = (0..3).map(|_| model.variable()).collect();
        model.clause(lies_along.iter().copied());
        for (axis, &chosen) in lies_along.iter().enumerate() {
            let row = |cell| self.seen_along(axis, cell).row;
            limit_extent(variables, row, self.rows, chosen, model);
            let column = |cell| self.seen_along(axis, cell).column;
            limit_extent(variables, column, self.columns, chosen, model);
        }
    }
}

/// If `chosen`, the shape spans at most `most` rows or columns, as `place` numbers them.
fn limit_extent(
    variables: &SquareVariables,
    place: impl Fn(Cell) -> i32,
    most: i32,
    chosen: Lit,
    model: &mut Model,
) {
    let mut is_used = BTreeMap::new();
    for cell in variables.field() {
        let used = *is_used.entry(place(cell)).or_insert_with(|| model.variable());
        model.clause([!variables.get(cell), used]);
    }
    for (&first, &used) in &is_used {
        // A connected shape skips one place at most, so a longer one uses one of these two.
        for (_, &too_far) in is_used.range(first + most..=first + most + 1) {
            model.clause([!chosen, !used, !too_far]);
        }
    }
}
