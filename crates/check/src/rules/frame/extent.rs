//! The rectangle of a shape, in a frame that is not that rectangle.

use std::sync::Arc;

use super::{Framer, number, of_frame};
use crate::grid::Lattice;
use crate::rules::Thing;
use crate::rules::geometry::NOWHERE;
use crate::rules::tree::Operator::{self, Add, Remainder, Subtract};
use crate::rules::tree::{Expr, Expression, Type};

impl Framer {
    pub(super) fn height(&mut self) -> Expr {
        let rows = self.used("rows", "row_number");
        self.row_in_shape(last(rows))
    }

    pub(super) fn width(&mut self) -> Expr {
        let columns = self.used("columns", "column_number");
        self.column_in_shape(last(columns))
    }

    /// The number that the shape gives to the frame's row of this number.
    pub(super) fn row_in_shape(&mut self, row: Expr) -> Expr {
        let top = first(self.used("rows", "row_number"));
        reckoned(reckoned(row, Add, number(1)), Subtract, top)
    }

    pub(super) fn column_in_shape(&mut self, column: Expr) -> Expr {
        let left = first(self.used("columns", "column_number"));
        let column = reckoned(reckoned(column, Add, number(1)), Subtract, left.clone());
        if self.lattice != Lattice::Triangle {
            return column;
        }
        // Trimmed triangles keep an empty first column where they would otherwise turn over.
        let top = first(self.used("rows", "row_number"));
        reckoned(column, Add, reckoned(reckoned(top, Add, left), Remainder, number(2)))
    }

    /// The frame's numbers of the rows, or the columns, that the shape has a cell in.
    fn used(&mut self, lines: &str, number_of: &str) -> Expr {
        let used = self.used_lines(of_frame(lines, None));
        let numbers = self.over(Expression::Map, used, |_, line| {
            let cell = Arc::new(Expression::Item(line, number(1), Thing::Cell(NOWHERE)));
            of_frame(number_of, Some((Type::Cell, cell)))
        });
        self.once(numbers)
    }
}

fn first(numbers: Expr) -> Expr {
    Arc::new(Expression::Item(numbers, number(1), Thing::Number(0)))
}

fn last(numbers: Expr) -> Expr {
    first(Arc::new(Expression::Reversed(numbers)))
}

fn reckoned(left: Expr, operator: Operator, right: Expr) -> Expr {
    Arc::new(Expression::Arithmetic(left, operator, right))
}
