//! Looking for a counting argument that rules out every cover.

use std::collections::BTreeSet;

use gridproof_check::grid::{Cell, Graph};
use itertools::Itertools;

use crate::engine::matching;
use crate::problems::domino::{Argument, Puzzle, colours};

/// The plainest argument that applies, if one does.
pub fn counting_argument(puzzle: &Puzzle) -> Option<Argument> {
    let Puzzle { board, hand } = puzzle;
    let (cells, tiles) = (board.cells().count(), hand.len());
    if cells != 2 * tiles {
        return Some(Argument::Area { cells, tiles });
    }
    let halves = hand.iter().flat_map(|tile| tile.symbols()).counts();
    for (symbol, cells) in board.given().map(|(_, symbol)| symbol).counts().into_iter().sorted() {
        let halves = halves.get(&symbol).copied().unwrap_or(0);
        if cells != halves {
            return Some(Argument::Symbol { symbol, cells, halves });
        }
    }
    let places = board.places();
    for (tile, copies) in puzzle.copies() {
        let places = places.get(&tile).map_or(0, Vec::len);
        if places < copies {
            return Some(Argument::TooFewPlaces { tile, copies, places });
        }
    }
    let pairs = puzzle.matching_pairs();
    let reached: BTreeSet<Cell> = pairs.iter().flatten().copied().collect();
    if let Some(cell) = board.cells().find(|cell| !reached.contains(cell)) {
        return Some(Argument::Stranded(cell));
    }
    let graph = Graph::of(board);
    let pairs = pairs.into_iter().filter_map(|pair| graph.pair_of(pair)).collect_vec();
    let Some([black, white]) = colours(board) else {
        let barrier = Argument::Barrier(matching::barrier(&graph, &pairs));
        return barrier.holds(puzzle).then_some(barrier);
    };
    let fewest = matching::blockers(&graph, &pairs).into_iter().map(|cell| graph.cells[cell]);
    let blockers = [black, white, fewest.collect()].map(Argument::Blockers);
    blockers.into_iter().find(|argument| argument.holds(puzzle))
}
