//! Where on the grid the cause of a `none` lies.

use std::collections::BTreeSet;

use gridproof_check::grid::{Cell, Size};
use serde::Serialize;

use crate::base::words::counted;
use crate::engine::solvers::{Context, Solver};
use crate::output::report::Report;
use crate::problems::nonogram::arguments::Argument;
use crate::problems::nonogram::drawing::Drawing;
use crate::problems::nonogram::logic::KnownCells;
use crate::problems::nonogram::rules::{Puzzle, line_name, squares};
use crate::problems::nonogram::{Answer, NoMore, search};

/// Why a puzzle has no solution, or a picture no repair. Nothing is marked only if the totals of
/// the row clues and the column clues disagree.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// The cells of the lines that clash; or for a repair, the cells that stay in doubt.
    pub cells: BTreeSet<Cell>,
    /// The lines that clash, such as "row 2"; or for a repair, the lines through the cells.
    pub lines: Vec<String>,
    /// What the marks mean, in a sentence.
    #[serde(skip)]
    pub meaning: String,
    /// Whether the certificate proves that the cause lies there.
    #[serde(skip)]
    pub is_checked: bool,
    /// The lines that are marked as a whole.
    #[serde(skip)]
    marked_lines: Vec<usize>,
}

/// Whether to look for the clues that clash, if the claim does not name them.
#[derive(Clone, Copy, PartialEq)]
pub enum CauseSearch {
    Wanted,
    Done,
}

impl Cause {
    pub(super) fn of_no_solution(
        puzzle: &Puzzle,
        no_more: &NoMore,
        search: CauseSearch,
        context: &Context,
    ) -> Cause {
        if let Some(cause) = Cause::named_by(puzzle, no_more) {
            return cause;
        }
        if search == CauseSearch::Wanted
            && let Some(cause) = Cause::searched(puzzle, context)
        {
            return cause;
        }
        let meaning = "Every line is marked, as no smaller set of clues was found to clash.";
        Cause::of_lines(puzzle.size(), puzzle.lines().collect(), meaning)
    }

    fn named_by(puzzle: &Puzzle, no_more: &NoMore) -> Option<Cause> {
        let of_lines = |lines, meaning| Cause::of_lines(puzzle.size(), lines, meaning);
        Some(match no_more {
            NoMore::Reasoned(_) => return None,
            NoMore::Argument(Argument::Totals { .. }) => of_lines(
                Vec::new(),
                "Nothing is marked, as the cause is the totals of the whole grid.",
            ),
            NoMore::Argument(Argument::TooLong { line, .. }) => {
                of_lines(vec![*line], "The marked line is too short for its clue.")
            }
            NoMore::Clash { lines, .. } if lines.is_empty() => {
                let (size, known) = (puzzle.size(), KnownCells::new(puzzle, None));
                let cells = size.cells().filter(|&cell| known.may[size.index(cell)] == 0).collect();
                let meaning =
                    "Each marked cell is given in two colours, or in one that no clue has.";
                Cause { cells, ..of_lines(Vec::new(), meaning) }
            }
            NoMore::Clash { lines, .. } => {
                of_lines(lines.clone(), "The clues of the marked lines cannot all be met.")
            }
        })
    }

    /// Asks the default engine, whose proofs are kept apart and never checked.
    fn searched(puzzle: &Puzzle, context: &Context) -> Option<Cause> {
        let watch = context.briefly().watch;
        let context = Context::new(Solver::Auto, context.seed, 1, watch);
        let Answer::Solutions { no_more: Some(no_more), .. } =
            search::solutions(puzzle, None, Some(1), &context).answer
        else {
            return None;
        };
        let cause = Cause::named_by(puzzle, &no_more)?;
        Some(Cause { is_checked: false, meaning: cause.meaning + " This is unchecked.", ..cause })
    }

    fn of_lines(size: Size, lines: Vec<usize>, meaning: &str) -> Cause {
        let squares = lines.iter().flat_map(|&line| squares(size, line));
        Cause {
            cells: squares.map(|at| Cell::new(at / size.width, at % size.width)).collect(),
            lines: lines.iter().map(|&line| line_name(size, line)).collect(),
            meaning: meaning.into(),
            is_checked: true,
            marked_lines: lines,
        }
    }

    /// `cells` are the doubtful cells of ambiguous patches, of which one always remains.
    pub(super) fn of_no_repair(size: Size, cells: BTreeSet<Cell>) -> Cause {
        let through = |cell: &Cell| [cell.row as usize, size.height + cell.column as usize];
        let lines: BTreeSet<usize> = cells.iter().flat_map(through).collect();
        Cause {
            lines: lines.into_iter().map(|line| line_name(size, line)).collect(),
            meaning: format!(
                "Whatever is edited, an ambiguous patch remains among the {}.",
                counted(cells.len(), "marked cell")
            ),
            cells,
            is_checked: true,
            marked_lines: Vec::new(),
        }
    }

    /// Adds the marked drawing, the sentence and the fields.
    pub(super) fn add_to(&self, mut report: Report, mut drawing: Drawing) -> Report {
        drawing.lines.clone_from(&self.marked_lines);
        if self.marked_lines.is_empty() {
            drawing.marks.clone_from(&self.cells);
        }
        drawing.note = Some(self.meaning.clone());
        report.show(drawing);
        report.details.push(self.meaning.clone());
        report.with(self).unchecked_in(if self.is_checked { &[] } else { &["cells", "lines"] })
    }
}
