//! Accepted answers about shapes, as programs and users see them.

use std::collections::BTreeSet;
use std::time::Duration;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{BLANK, Board, Cell, Size};
use gridproof_check::verdict::{Proved, Verdict};
use serde::Serialize;

use super::cause::NoShape;
use super::{Answer, MovedCells, Problem, Repair};
use crate::base::words::listed;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::output::draw::Figure;
use crate::output::report::Report;
use crate::problems::comparing::numbered;

/// The answer to a question about shapes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Shapes {
    /// There is no such shape.
    None(NoShape),
    /// One shape or more, of which no two are alike.
    List(Vec<Shape>),
    /// The shape with the most pairs that was found, and their number.
    Best(Shape, usize),
    /// The repair with the fewest moves that was found.
    Repaired(Moved),
}

/// One result of a search.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Shape {
    /// Its cells are `#`.
    pub board: Board,
}

/// A repaired shape. Its board grows where it must, and the cells are those of that board.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Moved {
    /// How many cells move.
    #[serde(rename = "value")]
    pub moves: usize,
    /// The shape after the moves.
    pub board: Board,
    /// How many rows and columns have come before the old ones.
    pub offset: [i32; 2],
    /// Where cells are taken away.
    pub removed: BTreeSet<Cell>,
    /// Where they are put.
    pub added: BTreeSet<Cell>,
}

impl Shapes {
    /// The claim `took` so long to prove, and about as long may go into finding a cause.
    pub(super) fn of(accepted: &Accepted<Problem>, took: Duration, context: &Context) -> Self {
        match accepted.proved().verdict {
            Verdict::None => Shapes::None(NoShape::of(accepted.problem(), took, context)),
            _ => Shapes::results_in(accepted),
        }
    }

    fn results_in(accepted: &Accepted<Problem>) -> Self {
        let shape = |board: &Board| Shape { board: board.clone() };
        match (accepted.problem(), accepted.answer()) {
            (Problem::Repair(repair), Answer::Moved { moves, .. }) => {
                Shapes::Repaired(Moved::of(repair, moves))
            }
            (_, Answer::Best { shape: best, .. }) => {
                Shapes::Best(shape(best), best.pairs().count())
            }
            (_, Answer::Shapes(listing)) => {
                Shapes::List(listing.shapes.iter().map(shape).collect())
            }
            (_, Answer::Moved { .. }) => Shapes::List(Vec::new()),
        }
    }
}

impl Described for Shapes {
    fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Best<'a> {
            value: usize,
            board: &'a Board,
        }
        match self {
            Shapes::None(no_shape) => no_shape.describe(proved),
            Shapes::List(shapes) => Report::of_list(
                proved,
                shapes.iter().map(|shape| (Figure::of(&shape.board), shape)),
            ),
            Shapes::Best(Shape { board }, pairs) => {
                Report::of_one(proved, Best { value: *pairs, board }, Figure::of(board))
            }
            Shapes::Repaired(moved) => moved.describe(proved),
        }
    }
}

impl Moved {
    fn of(repair: &Repair, moves: &MovedCells) -> Self {
        let Size { height, width } = repair.shape.size();
        let corners = [Cell::new(0, 0), Cell::new(height - 1, width - 1)];
        let (mut corner, mut size) = Size::around(moves.added.iter().chain(&corners).copied());
        let lattice = repair.shape.lattice();
        if !lattice.allows_shift(corner.row, corner.column) {
            (corner.column, size.width) = (corner.column - 1, size.width + 1);
        }
        let shift = |cell: &Cell| cell.step(-corner.row, -corner.column);
        let mut board = Board::empty(lattice, size);
        repair.after(moves).iter().for_each(|cell| board.set(shift(cell), BLANK));
        Moved {
            moves: moves.removed.len(),
            board,
            offset: [-corner.row, -corner.column],
            removed: moves.removed.iter().map(shift).collect(),
            added: moves.added.iter().map(shift).collect(),
        }
    }

    fn describe(&self, proved: &Proved) -> Report {
        let (marks, ghosts) = (self.added.clone(), self.removed.clone());
        let mut report =
            Report::of_one(proved, self, Figure { marks, ghosts, ..Figure::of(&self.board) });
        if self.moves > 0 {
            let (removed, added) = (listed(&self.removed), listed(&self.added));
            report
                .details
                .push(format!("Take away {removed}, marked x, and add {added}, in brackets."));
        }
        report
    }
}

/// The shapes that a certificate has, each with what it is there.
pub(super) fn named_shapes(accepted: &Accepted<Problem>) -> Vec<(String, Board)> {
    let given = match accepted.problem() {
        Problem::Repair(repair) => Some(("the given shape".into(), repair.shape.clone())),
        Problem::Find(rules) | Problem::Count(rules) | Problem::MaxPairs(rules) => {
            rules.template.clone().map(|template| ("the template".into(), template))
        }
    };
    let results: Vec<_> = match Shapes::results_in(accepted) {
        Shapes::None(_) => Vec::new(),
        Shapes::List(shapes) => numbered(shapes.into_iter().map(|shape| shape.board)).collect(),
        Shapes::Best(shape, _) => vec![("the result".into(), shape.board)],
        Shapes::Repaired(moved) => vec![("the repaired shape".into(), moved.board)],
    };
    given.into_iter().chain(results).collect()
}
