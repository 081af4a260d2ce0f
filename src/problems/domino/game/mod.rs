//! The game: players take turns to cover a matching pair, and whoever cannot is out.
//!
//! Nothing here has a certificate.

mod duel;
pub mod fairness;
mod position;

use duel::MOST_PLACES;
pub use duel::{Player, player};
use gridproof_check::grid::{Board, Cell, Tile};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;
use serde::Serialize;

use super::puzzle::DominoPuzzle;
use super::questions::Duel;
use crate::base::error::{Result, bail};
use crate::base::watch::Stop;
use crate::engine::question::{Outcome, Question, Reported};
use crate::engine::solvers::Context;
use crate::output::draw::Figure;
use crate::output::report::Report;

const TABLE_MEGABYTES: usize = 512;

fn ensure_solvable(board: &Board) -> Result<()> {
    match board.pairs().count() {
        ..=MOST_PLACES => Ok(()),
        pairs => {
            bail!("perfect play is limited to boards of {MOST_PLACES} pairs, and this has {pairs}")
        }
    }
}

/// Who wins with perfect play, and how. It has no certificate.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DuelResult {
    /// The board that is played on.
    pub board: Board,
    /// A first move that wins. It is missing exactly if the second player wins.
    pub winning_move: Option<Placement>,
    /// If the second player wins, a reply to each first move.
    pub replies: Vec<WinningReply>,
}

/// A move of the game.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// The tile that is laid.
    pub tile: Tile,
    /// The cells that it covers.
    pub cells: [Cell; 2],
}

/// How the second player wins after a first move.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct WinningReply {
    /// The first player's move.
    pub opening: Placement,
    /// The second player's.
    #[serde(rename = "move")]
    pub reply: Placement,
}

impl Question for Duel {
    type Answer = DuelResult;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<DuelResult>> {
        self.ensure_within_limits()?;
        Ok(self.solve(context).map_or_else(Outcome::nothing, Outcome::settled))
    }
}

impl Duel {
    pub(super) fn ensure_within_limits(&self) -> Result<()> {
        DominoPuzzle::new(self.board.clone(), self.hand.clone()).within_limits()?;
        if let Some(tile) = self.hand.iter().duplicates().next() {
            bail!("the hand has {tile} twice, and the set has one of each");
        }
        ensure_solvable(&self.board)
    }

    fn solve(&self, context: &Context) -> Result<DuelResult, Stop> {
        let Duel { board, hand } = self;
        let mut rest = Tile::full_set(&board.symbols());
        rest.retain(|tile| !hand.contains(tile));
        let mut player = player(board, [hand, &rest], TABLE_MEGABYTES, &context.watch);
        let placement = |cells| Placement { tile: board.tile(cells), cells };
        let (mut winning_move, mut replies) = (None, Vec::new());
        for opening in player.moves(&[]).into_iter().map(placement) {
            let Some(reply) = player.winning_move(&[opening.cells])?.map(placement) else {
                (winning_move, replies) = (Some(opening), Vec::new());
                break;
            };
            replies.push(WinningReply { opening, reply });
        }
        Ok(DuelResult { board: board.clone(), winning_move, replies })
    }
}

impl Reported for DuelResult {
    fn into_report(self) -> Report {
        #[derive(Serialize)]
        struct Fields<'a> {
            winner: &'a str,
            #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
            winning_move: Option<Placement>,
            #[serde(skip_serializing_if = "Option::is_none")]
            replies: Option<&'a [WinningReply]>,
        }
        let DuelResult { board, winning_move, replies } = self;
        let words = |Placement { tile, cells: [a, b] }| format!("{tile} on {a}-{b}");
        let (advice, played) = match (winning_move, replies.first()) {
            (Some(first), _) => (format!("A winning move is {}.", words(first)), vec![first.cells]),
            (None, Some(&WinningReply { opening, reply })) => {
                let example = format!("after {}, play {}", words(opening), words(reply));
                let advice = format!("Every opening has a winning reply: {example}.");
                (advice, vec![opening.cells, reply.cells])
            }
            (None, None) => ("The first player has no move.".into(), Vec::new()),
        };
        let winner = if winning_move.is_some() { "first" } else { "second" };
        let replies = winning_move.is_none().then_some(replies.as_slice());
        let statement = format!("With perfect play the {winner} player wins.");
        let fields = Fields { winner, winning_move, replies };
        let mut report = Report::unchecked(Verdict::Solved, statement, advice, fields);
        report.show(Figure { tiles: played, ..Figure::of(&board) });
        report
    }
}
