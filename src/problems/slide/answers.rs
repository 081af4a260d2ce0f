//! Answers about sliding blocks, as programs and users see them.

use gridproof_check::grid::{Board, Cell};
use gridproof_check::verdict::{Proved, Verdict};
use itertools::Itertools;
use serde::Serialize;

use super::cause::BlockedTray;
use super::rules::{Level, Metric, TARGET};
use super::tray::Tray;
use super::{Answer, SlideSolution, picture};
use crate::base::words::{counted, listed};
use crate::engine::question::{Described, Reported};
use crate::engine::solvers::Context;
use crate::output::draw::slide::move_to;
use crate::output::report::Report;

/// What came of solving a tray.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum TrayAnswer {
    /// The shortest solution that was found.
    Solved(SolvedTray),
    /// There is no solution.
    Blocked(BlockedTray),
}

/// A tray with a solution.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SolvedTray {
    /// The puzzle.
    pub tray: Tray,
    /// The solution.
    pub moves: Vec<PieceMove>,
    /// No solution has fewer moves than this.
    pub lower_bound: usize,
    /// The pieces that this solution never moves.
    pub idle: Vec<char>,
    shows_steps: bool,
}

/// One move of a solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PieceMove {
    /// The letter of the piece.
    pub piece: char,
    /// Where its top left corner was.
    #[serde(skip)]
    pub from: Cell,
    /// Where that corner goes.
    pub to: Cell,
}

/// Trays that were generated, each with the shortest solution that was found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SolvedTrays {
    /// No two are alike.
    pub trays: Vec<SolvedTray>,
}

/// How many states a tray has. It is unchecked: there is no certificate.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StateCount {
    /// The puzzle.
    pub tray: Tray,
    /// Like pieces other than the target count as the same, and play goes on past the goal.
    pub states: usize,
}

/// A [`SolvedTray`] in JSON.
#[derive(Serialize)]
struct SolvedFields<'a> {
    value: usize,
    lower_bound: usize,
    metric: Metric,
    board: &'a Board,
    goal: Cell,
    rails: bool,
    moves: &'a [PieceMove],
    idle: &'a [char],
}

impl TrayAnswer {
    /// Needs an answer that the checker has accepted for this level.
    pub(super) fn of(level: &Level, answer: &Answer, shows_steps: bool, context: &Context) -> Self {
        match answer {
            Answer::Solved(solution) => {
                TrayAnswer::Solved(SolvedTray { shows_steps, ..SolvedTray::of(level, solution) })
            }
            _ => TrayAnswer::Blocked(BlockedTray::of(level, context)),
        }
    }
}

impl Described for TrayAnswer {
    fn describe(&self, proved: &Proved) -> Report {
        match self {
            TrayAnswer::Solved(solved) => solved.describe(proved),
            TrayAnswer::Blocked(blocked) => blocked.describe(proved),
        }
    }
}

impl SolvedTray {
    fn of(level: &Level, solution: &SlideSolution) -> Self {
        let mut pieces = level.pieces();
        let moves = solution
            .line
            .iter()
            .filter_map(|state| move_to(level, &mut pieces, state))
            .map(|(piece, from, to)| PieceMove { piece, from, to })
            .collect_vec();
        let is_idle = |name: &char| moves.iter().all(|step| step.piece != *name);
        SolvedTray {
            tray: Tray(level.clone()),
            idle: pieces.iter().map(|piece| piece.name).filter(is_idle).sorted().collect(),
            moves,
            lower_bound: solution.least.as_ref().map_or(0, |(least, _)| *least),
            shows_steps: false,
        }
    }

    fn fields(&self) -> SolvedFields<'_> {
        let Level { ref board, goal, rails, metric } = self.tray.0;
        let SolvedTray { ref moves, lower_bound, ref idle, .. } = *self;
        SolvedFields { value: moves.len(), lower_bound, metric, board, goal, rails, moves, idle }
    }

    fn caption(&self) -> String {
        let mut moves = counted(self.moves.len(), "move");
        if self.lower_bound < self.moves.len() {
            moves = format!("{} to {moves}", self.lower_bound);
        }
        match self.idle[..] {
            [] => moves,
            _ => format!("{moves}; idle: {}", String::from_iter(&self.idle)),
        }
    }

    fn describe(&self, proved: &Proved) -> Report {
        let level = &self.tray.0;
        let start = picture::start(level, self.shows_steps.then(|| "Start".into()));
        let mut report = Report::of_one(proved, self.fields(), start);
        if self.shows_steps {
            picture::steps(level, &self.moves).into_iter().for_each(|step| report.show(step));
        }
        if !self.moves.is_empty() {
            let moves =
                self.moves.iter().map(|step| format!("{}→{}", step.piece, step.to)).join(" ");
            let heading = "Each move, with where the piece's top left corner goes";
            report.details.push(format!("{heading}: {moves}"));
        }
        if !self.idle.is_empty() {
            report.details.push(format!("This solution never moves {}.", listed(&self.idle)));
        }
        report
    }
}

impl SolvedTrays {
    /// Needs an answer that the checker has accepted.
    pub(super) fn of(answer: &Answer) -> Self {
        let Answer::Levels(levels) = answer else { return SolvedTrays { trays: Vec::new() } };
        let trays = levels.iter().map(|(level, solution)| SolvedTray::of(level, solution));
        SolvedTrays { trays: trays.collect() }
    }
}

impl Described for SolvedTrays {
    fn describe(&self, proved: &Proved) -> Report {
        let trays = self.trays.iter();
        let shown = trays.map(|solved| {
            (picture::start(&solved.tray.0, Some(solved.caption())), solved.fields())
        });
        let mut report = Report::of_list(proved, shown);
        if self.trays.iter().any(|tray| tray.lower_bound < tray.moves.len()) {
            let range =
                "A range of moves runs from what is proved needed to the best solution found.";
            report.details.push(range.into());
        }
        report
    }
}

impl Reported for StateCount {
    fn into_report(self) -> Report {
        let (size, states) = (self.tray.board().size(), counted(self.states, "state"));
        let statement = format!("On this {size} tray, {states} can be reached.");
        let reason = format!(
            "Like pieces other than {TARGET} count as the same, and play goes on past the goal."
        );
        let mut report = Report::unchecked(Verdict::Counted(self.states), statement, reason, ());
        report.show(picture::start(&self.tray.0, None));
        report
    }
}
