//! The cells that show why a board has no cover.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_check::grid::{Board, Cell, Graph};
use gridproof_check::model::Lit;
use itertools::Itertools;

use super::encode::encode;
use super::search::counting_argument;
use super::{Argument, Barrier, Goal, NoMore, Puzzle, colours};
use crate::engine::solvers::{Context, Solver};
use crate::engine::{matching, solvers};

/// Where on the board the cause of a `none` lies.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Cause {
    /// It is empty if the cause is the board as a whole.
    pub cells: BTreeSet<Cell>,
    /// What the cells have to do with it, in a sentence or two.
    pub meaning: String,
    /// Whether the certificate proves that these very cells are a cause.
    pub is_checked: bool,
}

impl Cause {
    /// For a puzzle that is proved to have no cover.
    pub(super) fn of(puzzle: &Puzzle, proof: &NoMore, context: &Context) -> Self {
        if let NoMore::Argument(argument) = proof {
            let (cells, meaning) = cells_of(argument, puzzle);
            return Cause { cells, meaning: meaning + ".", is_checked: true };
        }
        let (cells, meaning) = match counting_argument(puzzle) {
            Some(argument) => {
                let (cells, meaning) = cells_of(&argument, puzzle);
                (cells, format!("{} {meaning}", argument.in_words(puzzle)))
            }
            None => {
                let cells = uncoverable(puzzle, context);
                (cells, "The hand cannot cover all the cells in brackets at once".into())
            }
        };
        Cause::unchecked(cells, &meaning)
    }

    /// For a shape that blank dominoes cannot cover.
    pub(super) fn of_shape(shape: &Board) -> Option<Self> {
        let graph = Graph::of(shape);
        let all_pairs = (0..graph.pairs.len()).collect_vec();
        let Some(colours) = colours(shape) else {
            let (barrier, pairs) =
                (matching::barrier(&graph, &all_pairs), shape.pairs().collect_vec());
            let (cells, meaning) = odd_cells(&barrier, shape, &pairs);
            let leaves_bare = 2 * barrier.most_tiles(shape, &pairs) < graph.cells.len();
            return leaves_bare.then(|| Cause::unchecked(cells, meaning));
        };
        let blockers = matching::blockers(&graph, &all_pairs);
        let is_blocker = |cell: &usize| blockers.binary_search(cell).is_ok();
        // Every neighbour of any other cell is a blocker, and has the other colour.
        let crowded = colours.into_iter().find_map(|colour| {
            let of_colour = graph.cells.iter().positions(|cell| colour.contains(cell));
            let cells = of_colour.filter(|cell| !is_blocker(cell)).collect_vec();
            let neighbours = cells.iter().flat_map(|&cell| &graph.neighbours[cell]).unique();
            (neighbours.count() < cells.len()).then_some(cells)
        })?;
        let meaning = "The cells in brackets have too few neighbours for a domino each";
        Some(Cause::unchecked(crowded.into_iter().map(|cell| graph.cells[cell]).collect(), meaning))
    }

    pub(super) fn unchecked(cells: BTreeSet<Cell>, meaning: &str) -> Self {
        let ending = if cells.is_empty() { "." } else { " (the marks are unchecked)." };
        Cause { cells, meaning: format!("{meaning}{ending}"), is_checked: false }
    }
}

/// The cells that an argument counts, and what they are, without a full stop.
fn cells_of(argument: &Argument, puzzle: &Puzzle) -> (BTreeSet<Cell>, String) {
    let board = &puzzle.board;
    let showing = |symbols: &[char]| {
        board.cells().filter(|&cell| symbols.contains(&board.get(cell))).collect()
    };
    let (cells, meaning): (BTreeSet<Cell>, String) = match *argument {
        Argument::Area { .. } => Default::default(),
        Argument::Symbol { symbol, .. } => {
            (showing(&[symbol]), format!("The cells with symbol {symbol} are in brackets"))
        }
        Argument::TooFewPlaces { tile, places: 0, .. } => (
            showing(&tile.symbols()),
            format!("The cells in brackets have the symbols of {tile}, and no two make that tile"),
        ),
        Argument::TooFewPlaces { tile, .. } => (
            board.pairs().filter(|&pair| board.tile(pair) == tile).flatten().collect(),
            format!("The places of {tile} are in brackets"),
        ),
        Argument::Stranded(cell) => {
            ([cell].into(), "The cell that no tile fits is in brackets".into())
        }
        Argument::Blockers(ref cells) => (
            cells.iter().copied().filter(|&cell| board.has(cell)).collect(),
            "Each tile needs one of the cells in brackets".into(),
        ),
        Argument::Barrier(ref barrier) => {
            let (cells, meaning) = odd_cells(barrier, board, &puzzle.matching_pairs());
            (cells, meaning.into())
        }
    };
    if cells.is_empty() {
        return (cells, "No cell is marked, since the cause is the board as a whole".into());
    }
    (cells, meaning)
}

/// The cells that a barrier takes out, or its smallest odd piece if it takes none out.
fn odd_cells(
    barrier: &Barrier,
    board: &Board,
    pairs: &[[Cell; 2]],
) -> (BTreeSet<Cell>, &'static str) {
    if !barrier.0.is_empty() {
        let meaning = "The cells in brackets are too few for the odd pieces that they cut off";
        return (barrier.0.clone(), meaning);
    }
    let smallest = barrier.odd_pieces(board, pairs).into_iter().min_by_key(BTreeSet::len);
    (smallest.unwrap_or_default(), "The cells in brackets make a piece with an odd number of cells")
}

/// A few cells that the hand cannot all cover, even if the others stay bare. The board has two
/// cells for each tile and no cover, so all its cells are such a set to start from.
fn uncoverable(puzzle: &Puzzle, context: &Context) -> BTreeSet<Cell> {
    context.watch.report(|| "looking for the cells that cannot all be covered".into());
    let (mut model, places) = encode(puzzle, Goal::Lay(0));
    let mut on_cell: BTreeMap<Cell, Vec<Lit>> = BTreeMap::new();
    for (pair, is_laid) in places.0 {
        pair.into_iter().for_each(|cell| on_cell.entry(cell).or_default().push(is_laid));
    }
    // Cells with few places are likeliest to matter, so they are tried last.
    let by_places = on_cell.into_iter().sorted_by_key(|(_, places)| usize::MAX - places.len());
    let (mut cells, mut switches) = (Vec::new(), Vec::new());
    for (cell, places) in by_places {
        let must_be_covered = model.variable();
        model.clause(places.into_iter().chain([!must_be_covered]));
        cells.push(cell);
        switches.push(must_be_covered);
    }
    // The marks should not depend on the engine or the seed.
    let context = Context::new(Solver::Auto, 0, 1, context.watch.clone());
    solvers::narrow(&model, &switches, &context).into_iter().map(|at| cells[at]).collect()
}
