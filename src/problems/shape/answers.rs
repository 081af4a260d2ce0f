//! Accepted answers about shapes, as programs and users see them.

use std::collections::BTreeSet;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{BLANK, Board, Cell, Size};
use gridproof_check::proof::tree::Shown;
use gridproof_check::verdict::{Proved, Verdict};
use serde::Serialize;

use super::cause::NoShape;
use super::{Answer, MovedCells, Problem, Repair, search, survey};
use crate::base::watch::Limits;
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
    /// Shapes of which no two are alike. A count may give only some, or none.
    List(Vec<Shape>),
    /// The shape with the most pairs that was found, and their number.
    Best(Shape, usize),
    /// The repair with the fewest moves that was found.
    Repaired(Moved),
    /// The shape with the best value of a measure that was found.
    Optimized(Optimum),
}

/// A shape with the value of a measure on it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    /// What the measure is on the shape, turned as it is.
    pub value: i64,
    /// The best value that is not ruled out, where this one is not proved the best and a bound is
    /// known. It is unchecked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    /// Its cells are `#`.
    pub board: Board,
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
    pub(super) fn of(accepted: &Accepted<Problem>, context: &Context) -> Self {
        match accepted.proved().verdict {
            Verdict::None => Shapes::None(NoShape::of(accepted.problem(), context)),
            _ => Shapes::results_in(accepted),
        }
    }

    fn results_in(accepted: &Accepted<Problem>) -> Self {
        let shape = |board: &Board| Shape { board: board.clone() };
        match (accepted.problem(), accepted.answer()) {
            (Problem::Repair(repair), Answer::Moved { moves, .. }) => {
                Shapes::Repaired(Moved::of(repair, moves))
            }
            (problem @ Problem::Optimize { .. }, Answer::Best { shape: best, no_better }) => {
                let own = survey::own_rules(problem).ok().flatten();
                let value = own.and_then(|own| own.measure(best, &Limits::none()).ok()?);
                Shapes::Optimized(Optimum {
                    value: value.expect("the checker has worked it out"),
                    bound: no_better.is_none().then(|| survey::bound(problem)).flatten(),
                    board: best.clone(),
                })
            }
            (_, Answer::Best { shape: best, .. }) => {
                Shapes::Best(shape(best), best.pairs().count())
            }
            (_, Answer::Shapes(listing)) => {
                Shapes::List(listing.shapes.iter().map(shape).collect())
            }
            (problem, Answer::Tree(_)) => {
                let (rules, shown) = (survey::shape_rules(problem), accepted.shown().iter());
                let placed =
                    |board| Shape { board: search::placed(Cell::new(0, 0), &rules, board) };
                Shapes::List(shown.filter_map(Shown::board).map(placed).collect())
            }
            (_, Answer::Moved { .. }) => Shapes::List(Vec::new()),
        }
    }

    pub(super) fn up_to(mut self, most: Option<usize>) -> Self {
        if let (Shapes::List(shapes), Some(most)) = (&mut self, most) {
            shapes.truncate(most);
        }
        self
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
            Shapes::List(shapes) => Report::of_some(
                proved,
                shapes.iter().map(|shape| (Figure::of(&shape.board), shape)),
            ),
            Shapes::Best(Shape { board }, pairs) => {
                Report::of_one(proved, Best { value: *pairs, board }, Figure::of(board))
            }
            Shapes::Repaired(moved) => moved.describe(proved),
            Shapes::Optimized(best) => {
                let mut report = Report::of_one(proved, best, Figure::of(&best.board));
                let line =
                    |bound| format!("No shape does better than {bound} (this is unchecked).");
                report.details.extend(best.bound.map(line));
                report.unchecked_in(&["bound"])
            }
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
        problem => {
            survey::shape_rules(problem).template.map(|template| ("the template".into(), template))
        }
    };
    let results: Vec<_> = match Shapes::results_in(accepted) {
        Shapes::None(_) => Vec::new(),
        Shapes::List(shapes) => numbered(shapes.into_iter().map(|shape| shape.board)).collect(),
        Shapes::Best(shape, _) => vec![("the result".into(), shape.board)],
        Shapes::Optimized(best) => vec![("the result".into(), best.board)],
        Shapes::Repaired(moved) => vec![("the repaired shape".into(), moved.board)],
    };
    given.into_iter().chain(results).collect()
}
