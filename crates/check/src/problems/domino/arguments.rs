//! Counting arguments that rule out every cover.
//!
//! Each holds on every lattice: it looks only at which cells make pairs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Barrier, Puzzle};
use crate::grid::{Board, Cell, Tile};
use crate::words::{counted, listed};

/// The numbers in an argument are claims too: [`Argument::holds`] counts each of them again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Argument {
    /// A cover has two cells for each tile, and the board has another number.
    Area { cells: usize, tiles: usize },
    /// In a cover each cell lies under one half of a tile, which shows the cell's symbol. But the
    /// board and the hand show this symbol a different number of times.
    Symbol { symbol: char, cells: usize, halves: usize },
    /// Each copy of a tile needs a place of its own, and this tile has fewer.
    TooFewPlaces { tile: Tile, copies: usize, places: usize },
    /// A cover leaves no cell bare, and no tile of the hand fits on this one.
    Stranded(Cell),
    /// Every place of every tile has one of these cells. No two tiles share a cell, so no more
    /// tiles can lie at once than there are such cells, and those are fewer than the hand.
    Blockers(BTreeSet<Cell>),
    /// Without these cells, the places leave so many odd pieces that the hand cannot all lie.
    Barrier(Barrier),
}

/// The board's black cells and its white ones, on a lattice where neighbours always differ.
pub fn colours(board: &Board) -> Option<[BTreeSet<Cell>; 2]> {
    let (mut black, mut white) = (BTreeSet::new(), BTreeSet::new());
    for cell in board.cells() {
        if board.lattice().is_black(cell)? {
            black.insert(cell)
        } else {
            white.insert(cell)
        };
    }
    Some([black, white])
}

impl Argument {
    /// The puzzle must be within the limits.
    pub fn holds(&self, puzzle: &Puzzle) -> bool {
        let Puzzle { board, hand } = puzzle;
        match self {
            &Argument::Area { cells, tiles } => {
                cells == board.cells().count() && tiles == hand.len() && cells != 2 * tiles
            }
            &Argument::Symbol { symbol, cells, halves } => {
                let on_board = board.given().filter(|&(_, shown)| shown == symbol).count();
                let all_halves = hand.iter().flat_map(|tile| tile.symbols());
                let in_hand = all_halves.filter(|&shown| shown == symbol).count();
                on_board > 0 && cells == on_board && halves == in_hand && cells != halves
            }
            &Argument::TooFewPlaces { tile, copies, places } => {
                let in_hand = hand.iter().filter(|&&other| other == tile).count();
                let on_board = board.pairs().filter(|&pair| board.tile(pair) == tile).count();
                copies == in_hand && places == on_board && places < copies
            }
            Argument::Stranded(cell) => {
                let is_in_a_place = puzzle.matching_pairs().iter().any(|pair| pair.contains(cell));
                board.has(*cell) && !is_in_a_place
            }
            Argument::Blockers(cells) => {
                for [first, second] in puzzle.matching_pairs() {
                    if !cells.contains(&first) && !cells.contains(&second) {
                        return false;
                    }
                }
                cells.len() < hand.len()
            }
            Argument::Barrier(barrier) => {
                barrier.rules_out(hand.len(), board, &puzzle.matching_pairs())
            }
        }
    }

    /// Only for an argument that holds.
    pub fn in_words(&self, puzzle: &Puzzle) -> String {
        let (board, tiles) = (&puzzle.board, puzzle.hand.len());
        match self {
            Argument::Area { cells, tiles } => {
                format!("The hand covers {} cells, and the board has {cells}.", 2 * tiles)
            }
            Argument::Symbol { symbol, cells, halves } => format!(
                "Symbol {symbol} is on {} of the board, and the hand shows it {}.",
                counted(*cells, "cell"),
                counted(*halves, "time")
            ),
            Argument::TooFewPlaces { tile, places: 0, .. } => format!("Tile {tile} fits nowhere."),
            Argument::TooFewPlaces { tile, copies, places } => {
                let places = counted(*places, "place");
                format!("Tile {tile} is in the hand {copies} times, and has {places}.")
            }
            Argument::Stranded(cell) => format!("No tile of the hand fits on the cell {cell}."),
            Argument::Blockers(cells) => {
                let why = if !colours(board).is_some_and(|colours| colours.contains(cells)) {
                    format!("Every place of every tile has one of the cells {}, so", listed(cells))
                } else if board.lattice().is_square() {
                    "On a chessboard each tile covers both colours, and this board has so few \
                     cells of one that"
                        .to_owned()
                } else {
                    "Each tile covers a triangle that points up and one that points down, and \
                     this board has so few of one kind that"
                        .to_owned()
                };
                format!("{why} at most {} of the {tiles} tiles can lie at once.", cells.len())
            }
            Argument::Barrier(barrier) => {
                let pairs = puzzle.matching_pairs();
                let (why, most) =
                    (barrier.in_words(board, &pairs), barrier.most_tiles(board, &pairs));
                format!("{why} at most {most} of the {tiles} tiles can lie at once.")
            }
        }
    }
}
