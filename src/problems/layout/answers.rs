//! Accepted layouts and repairs, as programs and users see them.

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Board, Cell};
use gridproof_check::rules::Objective;
use gridproof_check::verdict::{Proved, Verdict};
use serde::Serialize;

use super::cause::Cause;
use super::design::different_layouts;
use super::rules::{CoverRule, SetRules};
use super::{Answer, Problem};
use crate::engine::question::Described;
use crate::output::draw::{Figure, PlaceCounts};
use crate::output::report::Report;

/// The answer to a search or a count.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Layouts {
    /// No two are alike. A count may give only some, or none.
    pub layouts: Vec<Layout>,
    /// Why there is no layout, if there is none.
    pub cause: Option<Cause>,
}

/// A balanced board.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// Every cell has a symbol.
    pub board: Board,
    /// Where the dominoes lie when the whole set is laid. It is empty if no cover was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cover: Vec<[Cell; 2]>,
    #[serde(skip)]
    place_counts: PlaceCounts,
    #[serde(skip)]
    has_one_cover: bool,
}

/// The answer to a repair.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Repaired {
    /// The repair with the fewest changes that was found.
    By(Changes),
    /// The shape has no layout at all.
    Impossible(Cause),
}

/// The changes that make a board meet the rules.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// The board after them.
    #[serde(flatten)]
    pub layout: Layout,
    /// They are in reading order.
    pub changes: Vec<Change>,
}

/// A given cell that gets another symbol.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Where it is.
    pub cell: Cell,
    /// The symbol that it had.
    pub from: char,
    /// The symbol that it gets.
    pub to: char,
}

pub(super) fn place_counts_of(set: &SetRules) -> PlaceCounts {
    PlaceCounts { symbols: set.alphabet(), wanted: set.times }
}

pub(super) fn set_in(problem: &Problem) -> &SetRules {
    match problem {
        Problem::Check(rules)
        | Problem::Find(rules)
        | Problem::Count(rules)
        | Problem::Repair(rules)
        | Problem::FindBest { among: rules, .. } => &rules.set,
        Problem::Design(design)
        | Problem::Census(design)
        | Problem::DesignBest { among: design, .. } => &design.set,
    }
}

pub(super) fn objective_in(problem: &Problem) -> Option<&Objective> {
    match problem {
        Problem::FindBest { objective, .. } | Problem::DesignBest { objective, .. } => {
            Some(objective)
        }
        _ => None,
    }
}

/// The board of the question, unless it asks for a shape too.
pub(super) fn board_in(problem: &Problem) -> Option<&Board> {
    match problem {
        Problem::Check(rules)
        | Problem::Find(rules)
        | Problem::Count(rules)
        | Problem::Repair(rules)
        | Problem::FindBest { among: rules, .. } => Some(&rules.board),
        Problem::Design(_) | Problem::Census(_) | Problem::DesignBest { .. } => None,
    }
}

impl Layout {
    /// Every layout that the answer gives as a result.
    pub(super) fn all_in(accepted: &Accepted<Problem>) -> Vec<Layout> {
        let results: Vec<&super::Layout> = match accepted.answer() {
            Answer::Balanced(_) | Answer::Tree(_) => Vec::new(),
            Answer::Repaired { layout, .. } | Answer::Best { layout, .. } => vec![layout],
            Answer::Layouts(listing) => listing.layouts.iter().collect(),
            Answer::ByShape { layouts, .. } => different_layouts(layouts),
        };
        let place_counts = place_counts_of(set_in(accepted.problem()));
        let layout = |(board, cover): (&Board, &[[Cell; 2]])| Layout {
            board: board.clone(),
            cover: cover.to_vec(),
            place_counts: place_counts.clone(),
            has_one_cover: set_in(accepted.problem()).cover == Some(CoverRule::Unique),
        };
        let listed = results.into_iter().map(|result| (&result.board, &result.cover[..]));
        let shown = accepted.shown().iter().filter_map(|shown| Some((shown.board()?, &[][..])));
        listed.chain(shown).map(layout).collect()
    }

    pub(super) fn figure(&self) -> Figure {
        let (tiles, place_counts) = (self.cover.clone(), Some(self.place_counts.clone()));
        Figure {
            tiles,
            are_tiles_secret: self.has_one_cover,
            place_counts,
            ..Figure::of(&self.board)
        }
    }
}

impl Layouts {
    pub(super) fn of(accepted: &Accepted<Problem>) -> Self {
        let layouts = Layout::all_in(accepted);
        let cause = (accepted.proved().verdict == Verdict::None).then(|| Cause::of(accepted));
        Layouts { layouts, cause }
    }

    pub(super) fn up_to(mut self, most: Option<usize>) -> Self {
        self.layouts.truncate(most.unwrap_or(usize::MAX));
        self
    }
}

impl Described for Layouts {
    fn describe(&self, proved: &Proved) -> Report {
        match &self.cause {
            Some(cause) => cause.describe(proved),
            None => {
                Report::of_some(proved, self.layouts.iter().map(|layout| (layout.figure(), layout)))
            }
        }
    }
}

impl Repaired {
    pub(super) fn of(accepted: &Accepted<Problem>) -> Self {
        let Some(layout) = Layout::all_in(accepted).pop() else {
            return Repaired::Impossible(Cause::of(accepted));
        };
        let given = board_in(accepted.problem()).into_iter().flat_map(Board::given);
        let changes = given
            .map(|(cell, from)| Change { cell, from, to: layout.board.get(cell) })
            .filter(|change| change.from != change.to)
            .collect();
        Repaired::By(Changes { layout, changes })
    }
}

impl Described for Repaired {
    fn describe(&self, proved: &Proved) -> Report {
        match self {
            Repaired::By(changes) => changes.describe(proved),
            Repaired::Impossible(cause) => cause.describe(proved),
        }
    }
}

impl Described for Changes {
    fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Counted<'a> {
            value: usize,
            #[serde(flatten)]
            changes: &'a Changes,
        }
        let marks = self.changes.iter().map(|change| change.cell).collect();
        let fields = Counted { value: self.changes.len(), changes: self };
        let mut report = Report::of_one(proved, fields, Figure { marks, ..self.layout.figure() });
        for Change { cell, from, to } in &self.changes {
            report.details.push(format!("Change {cell} from {from} to {to}."));
        }
        report
    }
}
