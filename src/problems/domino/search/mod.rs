//! Finding covers: counting arguments, then backtracking, then a solver.

mod arguments;
mod count;
mod coverer;
mod pack;

use std::ops::ControlFlow;

pub use arguments::counting_argument;
pub use count::plan_for;
pub use coverer::Coverer;
use gridproof_check::grid::{Graph, Tile};
use gridproof_check::proof::Refutation;
use itertools::Itertools;
pub use pack::pack;

use super::encode::{Goal, Places, encode};
use super::rules::{Cover, Puzzle};
use super::{Answer, NoMore};
use crate::base::watch::Stop;
use crate::engine::collector::Collector;
use crate::engine::solvers;
use crate::engine::solvers::{Assignment, Attempt, Context, Reply, Start};

/// Backtracking learns nothing, so a solver takes over after this many dead ends in a row.
pub const PATIENCE: usize = 3000;

/// A hand on a board, with tiles and symbols by number.
#[derive(Clone, Default)]
pub struct Deal {
    /// By cell.
    pub symbol: Vec<u8>,
    /// By pair: the tile of the hand that matches it.
    pub tile_of: Vec<Option<u16>>,
    /// By tile.
    pub copies: Vec<u16>,
}

/// The number of a tile in a full set.
pub fn rank(a: u8, b: u8) -> usize {
    let (low, high) = (usize::from(a.min(b)), usize::from(a.max(b)));
    high * (high + 1) / 2 + low
}

impl Deal {
    pub fn of_full_set(graph: &Graph, symbol: &[u8], symbols: usize) -> Deal {
        let tile_of = graph.pairs.iter().map(|&[a, b]| Some(rank(symbol[a], symbol[b]) as u16));
        let copies = vec![1; symbols * (symbols + 1) / 2];
        Deal { symbol: symbol.to_vec(), tile_of: tile_of.collect(), copies }
    }

    /// Also gives the tile that each number stands for.
    pub fn of(puzzle: &Puzzle, graph: &Graph) -> (Deal, Vec<Tile>) {
        let (board, symbols) = (&puzzle.board, puzzle.board.symbols());
        let (tiles, copies): (Vec<Tile>, _) =
            puzzle.copies().into_iter().map(|(tile, copies)| (tile, copies as u16)).unzip();
        let symbol = graph
            .cells
            .iter()
            .map(|&cell| symbols.partition_point(|&symbol| symbol < board.get(cell)) as u8);
        let tile_of = board
            .pairs()
            .map(|pair| tiles.binary_search(&board.tile(pair)).ok().map(|tile| tile as u16));
        (Deal { symbol: symbol.collect(), tile_of: tile_of.collect(), copies }, tiles)
    }
}

/// `wanted` covers, or all of them with a proof if there are fewer or no number is wanted.
pub fn covers(puzzle: &Puzzle, wanted: Option<usize>, context: &Context) -> Attempt<Answer> {
    let mut collector = Collector::new(wanted, context);
    let mut fill = || {
        if context.is_auto() {
            if let Some(argument) = counting_argument(puzzle) {
                return Ok(Some(NoMore::Argument(argument)));
            }
            let graph = Graph::of(&puzzle.board);
            let (deal, _) = Deal::of(puzzle, &graph);
            Coverer::new(&graph).watched(&context.watch).search(&deal, PATIENCE, |pairs| {
                let cover = cover_of(&graph, pairs);
                collector.add(cover.clone(), cover);
                let is_done = collector.is_full() || context.watch.ensure_running().is_err();
                if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        let proof =
            if collector.is_full() { None } else { solve(puzzle, &mut collector, context)? };
        proof.map_or_else(
            || collector.ended_full().map(|()| None),
            |proof| Ok(Some(NoMore::Refuted(proof))),
        )
    };
    let Attempt { answer: no_more, stop } = Attempt::ending(fill());
    Attempt { answer: Answer::Covers { covers: collector.results, no_more }, stop }
}

pub fn cover_of(graph: &Graph, pairs: &[usize]) -> Cover {
    pairs.iter().sorted().map(|&pair| graph.cells_of(pair)).collect()
}

/// A second way to lay the whole hand, or a proof that there is none.
pub fn another(
    puzzle: &Puzzle,
    cover: &Cover,
    context: &Context,
) -> Result<Result<Cover, Refutation>, Stop> {
    let (mut model, places) = encode(puzzle, Goal::whole_hand(puzzle));
    model.exclude(places.excluding(cover));
    solvers::solve_once(model, Start::Anywhere, context, |solution| decode(&places, solution))
}

fn solve(
    puzzle: &Puzzle,
    collector: &mut Collector<Cover, Cover>,
    context: &Context,
) -> Result<Option<Refutation>, Stop> {
    context.watch.report(|| "solving".into());
    let (mut model, places) = encode(puzzle, Goal::Cover);
    collector.results.iter().for_each(|cover| drop(model.exclude(places.excluding(cover))));
    solvers::solve(model, Start::Anywhere, context, |solution| {
        let cover = decode(&places, solution);
        let clause = places.excluding(&cover);
        collector.add(cover.clone(), cover);
        if collector.is_full() { Reply::Enough } else { Reply::Exclude(vec![clause]) }
    })
}

fn decode(places: &Places, solution: &Assignment) -> Cover {
    places.0.iter().filter(|(_, laid)| solution.holds(**laid)).map(|(pair, _)| *pair).collect()
}
