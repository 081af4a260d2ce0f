//! Where on the board the cause lies, when there is no layout.

use std::collections::BTreeSet;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Board, Cell};
use gridproof_check::verdict::Proved;
use serde::Serialize;

use super::answers::{board_in, set_in};
use super::{Answer, Argument, Listing, NoMore, Problem};
use crate::engine::question::Described;
use crate::output::draw::Figure;
use crate::output::report::Report;
use crate::problems::domino::Barrier;

const NO_SHAPE: &str = "No shape can meet these rules, so there is no board to mark.";
const NO_DESIGN: &str = "No shape has a layout under these rules, so there is no board to mark.";
const TOTAL: &str = "No cell is marked, because the cause is a total over the whole board.";
const BARE_SHAPE: &str =
    "No cell is marked, because the bare shape is the cause: it has no layout, whatever is given.";
const RULES_ALONE: &str =
    "No cell is marked, because the rules leave this shape no layout, whatever is given.";
const CELLS_AND_RULES: &str = "The marked cells, in brackets, are a cause: no layout of this shape \
                               keeps all their symbols and obeys the rules that are named.";
const GIVEN_CELLS: &str =
    "The marked cells, in brackets, are a cause: no layout of this shape keeps all their symbols.";
const BLOCKERS: &str = "The marked cells, in brackets, are the cause: every domino would need one \
                        of them, and they are too few.";
const BARRIER: &str = "The marked cells, in brackets, are the cause: they are too few to serve the \
                       odd pieces that lie between them.";

/// Why there is no layout. The certificate proves it of these very cells.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Cause {
    /// It is empty if the cause is the board as a whole.
    pub cells: BTreeSet<Cell>,
    /// A sentence that says what is wrong with the cells, or why there are none.
    pub meaning: &'static str,
    /// The names of those of your own rules that are a part of the cause.
    pub rules: Vec<String>,
    has_rules: bool,
    board: Option<Board>,
}

impl Cause {
    /// Needs an answer that has no layout.
    pub(super) fn of(accepted: &Accepted<Problem>) -> Self {
        let has_rules = set_in(accepted.problem()).has_rules();
        let rules = clashing_rules(accepted);
        let board = board_in(accepted.problem());
        let (cells, mut meaning) = match (board, accepted.answer()) {
            (Some(board), Answer::Tree(_)) => {
                let cells: BTreeSet<Cell> = board.given().map(|(cell, _)| cell).collect();
                let meaning = if cells.is_empty() { BARE_SHAPE } else { GIVEN_CELLS };
                (cells, meaning)
            }
            (Some(board), Answer::Layouts(Listing { no_more: Some(why), .. })) => {
                match accepted.problem() {
                    // A repair may change any symbol, so its proof is about the shape.
                    Problem::Repair(_) => marks(why, &board.shape()),
                    _ => marks(why, board),
                }
            }
            _ => {
                let meaning = if rules.is_empty() { NO_SHAPE } else { NO_DESIGN };
                return Cause { cells: BTreeSet::new(), meaning, rules, has_rules, board: None };
            }
        };
        if !rules.is_empty() {
            meaning = if cells.is_empty() { RULES_ALONE } else { CELLS_AND_RULES };
        }
        Cause { cells, meaning, rules, has_rules, board: board.cloned() }
    }
}

/// The rules that any of the evidence rests on.
fn clashing_rules(accepted: &Accepted<Problem>) -> Vec<String> {
    let listings = match accepted.answer() {
        Answer::Layouts(listing) => std::slice::from_ref(listing),
        Answer::ByShape { layouts, .. } => layouts,
        _ => &[],
    };
    let is_used = |number: usize| {
        matches!(accepted.answer(), Answer::Tree(_))
            || listings.iter().any(|listing| match &listing.no_more {
                Some(NoMore::Refuted(_) | NoMore::Tree(_)) => true,
                Some(NoMore::Clash { rules, .. }) => rules.contains(&number),
                Some(NoMore::Broken { rule, .. }) => *rule == number,
                Some(NoMore::Argument(_)) | None => false,
            })
    };
    let read = set_in(accepted.problem()).read_rules().expect("the checker has read them");
    let all = read.into_iter().flat_map(|read| read.rules).enumerate();
    // The proof that the shapes are all may use any rule that is about the shape alone.
    let has_shapes = matches!(accepted.answer(), Answer::ByShape { .. });
    all.filter(|(number, rule)| is_used(*number) || (has_shapes && rule.is_about_shape()))
        .map(|(_, rule)| rule.name)
        .collect()
}

fn marks(why: &NoMore, board: &Board) -> (BTreeSet<Cell>, &'static str) {
    let given: BTreeSet<Cell> = board.given().map(|(cell, _)| cell).collect();
    let named = match why {
        NoMore::Argument(Argument::Cells { .. } | Argument::Pairs { .. }) => {
            return (BTreeSet::new(), TOTAL);
        }
        NoMore::Argument(Argument::Blockers(cells)) => return (cells.clone(), BLOCKERS),
        NoMore::Argument(Argument::Barrier(Barrier(cells))) => {
            return (cells.clone(), if cells.is_empty() { BARE_SHAPE } else { BARRIER });
        }
        NoMore::Argument(Argument::DominoTooOften { places, .. }) => places.concat(),
        NoMore::Argument(Argument::SymbolTooOften { cells, .. })
        | NoMore::Argument(Argument::Degrees { given: Some(cells), .. })
        | NoMore::Clash { cells, .. }
        | NoMore::Broken { cells, .. } => cells.clone(),
        NoMore::Argument(Argument::Degrees { given: None, .. })
        | NoMore::Refuted(_)
        | NoMore::Tree(_) => given.iter().copied().collect(),
    };
    let cells: BTreeSet<Cell> = named.into_iter().filter(|cell| given.contains(cell)).collect();
    let meaning = if cells.is_empty() { BARE_SHAPE } else { GIVEN_CELLS };
    (cells, meaning)
}

impl Described for Cause {
    fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Marked<'a> {
            count: usize,
            cells: &'a BTreeSet<Cell>,
            #[serde(skip_serializing_if = "Option::is_none")]
            clashing_rules: Option<&'a [String]>,
        }
        let clashing_rules = self.has_rules.then_some(&self.rules[..]);
        let marked = Marked { count: 0, cells: &self.cells, clashing_rules };
        let mut report = Report::proved(proved, marked);
        if let Some(board) = &self.board {
            report.show(Figure { marks: self.cells.clone(), ..Figure::of(board) });
        }
        report.details.push(self.meaning.into());
        report
    }
}
