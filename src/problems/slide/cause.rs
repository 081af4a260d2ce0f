//! What keeps the target from its goal, on a tray with no solution.
//!
//! Taking a piece or a wall out never spoils a solution. So if some of them alone leave the tray
//! with none, they are a cause.

use std::collections::BTreeSet;

use gridproof_check::grid::{Board, Cell, GAP, Lattice};
use gridproof_check::proof::moves::Moves;
use gridproof_check::verdict::Proved;
use itertools::Itertools;
use serde::Serialize;

use super::letters::cells_of;
use super::moves::TrayMoves;
use super::picture;
use super::rules::{Level, Metric, TARGET, WALL};
use super::tray::Tray;
use crate::base::watch::Watch;
use crate::base::words::{counted, listed};
use crate::engine::solvers::Context;
use crate::engine::states::{Search, SearchEnd};
use crate::output::draw::MARKED;
use crate::output::report::Report;

/// A tray with fewer pieces may have far more states. Past this many, it counts as solvable.
const MOST_STATES: usize = 50_000;

/// A tray with no solution.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BlockedTray {
    /// The puzzle.
    pub tray: Tray,
    /// Pieces and walls that leave the tray with no solution when all the others are taken out; or
    /// the target, if its rail misses the goal. The certificate does not cover this.
    pub cells: BTreeSet<Cell>,
}

/// The cells of one piece, or one cell of wall.
type Obstacle = Vec<Cell>;

impl BlockedTray {
    /// Needs a level with no solution. If the time runs out, more is marked than need be.
    pub(super) fn of(level: &Level, context: &Context) -> Self {
        let watch = context.briefly().watch;
        let is_cause = |kept: &[Obstacle]| is_blocked_by(level, kept, &watch);
        let mut kept = some_cause(level, is_cause);
        for at in (0..kept.len()).rev() {
            let obstacle = kept.remove(at);
            if !is_cause(&kept) {
                kept.insert(at, obstacle);
            }
        }
        if kept.is_empty() {
            kept.push(cells_of(&level.board, TARGET));
        }
        BlockedTray { tray: Tray(level.clone()), cells: kept.into_iter().flatten().collect() }
    }

    pub(super) fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Fields<'a> {
            board: &'a Board,
            cells: &'a BTreeSet<Cell>,
        }
        let fields = Fields { board: self.tray.board(), cells: &self.cells };
        let mut report = Report::of_one(proved, fields, picture::marked(&self.tray.0, &self.cells));
        report.details.push(format!("{} The marks are unchecked.", self.in_words()));
        report.unchecked_in(&["cells"])
    }

    fn in_words(&self) -> String {
        let letters = self.cells.iter().map(|&cell| self.tray.board().get(cell));
        let (walls, pieces): (Vec<char>, Vec<char>) = letters.partition(|letter| *letter == WALL);
        if pieces.contains(&TARGET) {
            return format!("{MARKED} is the target, whose rail does not lead to the goal.");
        }
        let pieces = pieces.iter().sorted().dedup().map(char::to_string);
        let walls = (!walls.is_empty()).then(|| counted(walls.len(), "wall"));
        format!(
            "{MARKED} is what keeps {TARGET} from its goal, even with all else taken out: {}.",
            listed(pieces.chain(walls))
        )
    }
}

/// The walls, with as few pieces as a quick look shows to be enough. The likeliest come first.
fn some_cause(level: &Level, is_cause: impl Fn(&[Obstacle]) -> bool) -> Vec<Obstacle> {
    let pieces = level.pieces();
    let ends = pieces[0].at(pieces[0].corner).chain(pieces[0].at(level.goal)).collect_vec();
    let distance = |obstacle: &Obstacle| {
        obstacle
            .iter()
            .cartesian_product(&ends)
            .map(|(cell, end)| Lattice::Square.distance(*cell, *end))
            .min()
    };
    let others = pieces[1..].iter().map(|piece| piece.at(piece.corner).collect_vec());
    let others = others.sorted_by_key(distance).collect_vec();
    let walls = cells_of(&level.board, WALL).into_iter().map(|cell| vec![cell]).collect_vec();
    let with_walls = |pieces: &[Obstacle]| [&walls[..], pieces].concat();
    let nearest = (2..others.len()).map(|number| &others[..number]);
    let tried = [&others[..0]].into_iter().chain(others.chunks(1)).chain(nearest);
    tried.map(with_walls).find(|kept| is_cause(kept)).unwrap_or_else(|| with_walls(&others))
}

/// Whether a brief search shows that the target cannot get past these obstacles.
fn is_blocked_by(level: &Level, kept: &[Obstacle], watch: &Watch) -> bool {
    if watch.ensure_running().is_err() {
        return false;
    }
    let mut board = Board::filled(level.board.size(), GAP);
    for &cell in kept.iter().flatten().chain(&cells_of(&level.board, TARGET)) {
        board.set(cell, level.board.get(cell));
    }
    // Every metric reaches the same states, and this one has the fewest moves.
    let by_steps = Level { board, metric: Metric::Step, ..*level };
    let moves = TrayMoves::new(&by_steps);
    let end = Search::new(&moves, &moves.start()).run(MOST_STATES, usize::MAX, &watch.quiet());
    matches!(end, Ok(SearchEnd::Unwinnable))
}
