//! Which Skiddies keep a level from having a perfect solution.

use std::collections::BTreeSet;

use gridproof_check::grid::{Board, Cell};
use gridproof_check::proof::moves::Moves;
use itertools::Itertools;

use super::fast::FastMoves;
use super::moves::GONE;
use super::rules::SKIDDIES;
use crate::engine::solvers::Context;
use crate::engine::states::{Search, SearchEnd};
use crate::output::draw::MARKED;

/// Past this many states, a search for a cause counts as having found none.
const MOST_STATES: usize = 200_000;

/// The cause of a level's having no perfect solution.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct StuckSkiddies {
    /// Where they start.
    pub cells: BTreeSet<Cell>,
    /// What they cannot do.
    pub reason: StuckReason,
}

/// What some Skiddies cannot do, however the level is tilted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StuckReason {
    /// None of them can ever leave.
    NeverLeave,
    /// They have one colour, and never all leave in one move.
    NeverTogether,
    /// They have both colours, and no one game clears each at once.
    NeverBothColours,
}

impl StuckSkiddies {
    /// Needs a level with no perfect solution. If the time runs out, more is marked than need be.
    pub(super) fn of(level: &Board, context: &Context) -> Self {
        let watch = context.briefly().watch.quiet();
        let moves = FastMoves::new(level, false);
        let is_impossible = |aim: Aim| {
            let game = AimedGame { moves: &moves, aim };
            let end = Search::new(&game, &game.start()).run(MOST_STATES, usize::MAX, &watch);
            matches!(end, Ok(SearchEnd::Unwinnable))
        };
        let colours = SKIDDIES.map(|colour| {
            level.size().cells().filter(|&cell| level.get(cell) == colour).collect_vec()
        });
        let stuck = |cells: &[Cell], reason| StuckSkiddies {
            cells: cells.iter().copied().collect(),
            reason,
        };

        let mut never_leave = colours.concat();
        never_leave
            .retain(|&cell| is_impossible(Aim::SkiddyLeaves(level.size().index(cell) as u8)));
        if !never_leave.is_empty() {
            return stuck(&never_leave, StuckReason::NeverLeave);
        }
        for (colour, cells) in colours.iter().enumerate() {
            let is_only_colour = colours[1 - colour].is_empty();
            if is_only_colour || is_impossible(Aim::ColourLeavesAtOnce(colour)) {
                return stuck(cells, StuckReason::NeverTogether);
            }
        }
        stuck(&colours.concat(), StuckReason::NeverBothColours)
    }

    pub(super) fn in_words(&self) -> String {
        let which = match self.reason {
            StuckReason::NeverLeave => "is each Skiddy that was found never to leave",
            StuckReason::NeverTogether => "are Skiddies that can never all leave in one move",
            StuckReason::NeverBothColours => {
                "are the Skiddies of two colours that cannot each leave at once in the same game"
            }
        };
        format!("{MARKED} {which}. The marks are unchecked.")
    }
}

#[derive(Clone, Copy)]
enum Aim {
    /// The one that starts on this square.
    SkiddyLeaves(u8),
    /// Its number in [`SKIDDIES`].
    ColourLeavesAtOnce(usize),
}

/// A level played for a lesser aim than a win. A state does not tell like Skiddies apart, so here
/// it has one more byte: the square of the Skiddy that is followed, if any.
struct AimedGame<'a> {
    moves: &'a FastMoves,
    aim: Aim,
}

impl Moves for AimedGame<'_> {
    fn start(&self) -> Vec<u8> {
        let followed = if let Aim::SkiddyLeaves(square) = self.aim { square } else { GONE };
        [&[followed], &self.moves.start()[..]].concat()
    }

    fn moves(&self, state: &[u8], next: &mut dyn FnMut(&[u8])) {
        self.moves.tilts_following(&state[1..], state[0], &mut |_, tilted, followed| {
            let is_spoilt = match self.aim {
                Aim::SkiddyLeaves(_) => false,
                Aim::ColourLeavesAtOnce(colour) => self.moves.is_colour_split(tilted, colour),
            };
            if !is_spoilt {
                next(&[&[followed], tilted].concat());
            }
        });
    }

    fn is_won(&self, state: &[u8]) -> bool {
        match self.aim {
            Aim::SkiddyLeaves(_) => state[0] == GONE,
            Aim::ColourLeavesAtOnce(colour) => self.moves.is_colour_gone(&state[1..], colour),
        }
    }
}
