//! The most tiles that can lie at once: a walk finds a good packing, and ILP or a barrier bounds it.

use gridproof_check::grid::Graph;
use gridproof_check::proof::Refutation;
use itertools::Itertools;

use super::{Deal, cover_of, decode};
use crate::base::watch::Stop;
use crate::engine::budget::Budget;
use crate::engine::solvers::{Attempt, Context, Solver, Start};
use crate::engine::{matching, solvers};
use crate::problems::domino::encode::{Goal, encode};
use crate::problems::domino::{Answer, Barrier, Cover, Puzzle, colours};

/// Steps of the walk, for each place.
const STEPS: usize = 3000;

pub fn pack(puzzle: &Puzzle, context: &Context) -> Attempt<Answer> {
    let mut laid = Vec::new();
    let mut context = context.clone();
    let (pairs, mut barrier) = (puzzle.matching_pairs(), None);
    if context.is_auto() {
        let graph = Graph::of(&puzzle.board);
        laid = cover_of(&graph, &walk(&graph, &Deal::of(puzzle, &graph).0, &context));
        // The bound is a matter of counting, at which SAT solvers are poor.
        context.solver = Solver::Ilp;
        // Without two colours, half tiles can cover an odd piece, and ILP must branch in each one.
        if colours(&puzzle.board).is_none() {
            let allowed = pairs.iter().filter_map(|&pair| graph.pair_of(pair)).collect_vec();
            barrier = Some(matching::barrier(&graph, &allowed));
        }
    }
    // A few LPs. Their cost grows with the square of the places.
    let budget = Budget::seconds(0.1 + (pairs.len() as f64 / 800.0).powi(2));
    let (mut bound, mut is_hurried) = (None, context.solver == Solver::Ilp);
    let (mut no_better, mut stop) = (None, None);
    while laid.len() < puzzle.hand.len() && no_better.is_none() && stop.is_none() {
        let is_enough =
            |barrier: &mut Barrier| barrier.rules_out(laid.len() + 1, &puzzle.board, &pairs);
        if let barrier @ Some(_) = barrier.take_if(is_enough) {
            let answer = Answer::Packed { laid, no_better, barrier, bound: None };
            return Attempt { answer, stop };
        } else if let Some((_, proof)) = bound.take_if(|(most, _)| *most == laid.len()) {
            no_better = Some(proof);
            break;
        }
        context.watch.report(|| format!("{} tiles fit; trying one more", laid.len()));
        let within = if is_hurried { context.within(budget) } else { context.clone() };
        match lay(puzzle, laid.len() + 1, &within) {
            Ok(Ok(more)) => laid = more,
            Ok(Err(proof)) => no_better = Some(proof),
            Err(_) if is_hurried => {
                (bound, is_hurried) = (quick_bound(puzzle, laid.len(), budget, &context), false);
            }
            Err(why) => stop = Some(why),
        }
    }
    let bound = bound.filter(|_| stop.is_some());
    Attempt { answer: Answer::Packed { laid, no_better, barrier: None, bound }, stop }
}

/// A way to lay so many tiles, or the proof that there is none.
fn lay(
    puzzle: &Puzzle,
    tiles: usize,
    context: &Context,
) -> Result<Result<Cover, Refutation>, Stop> {
    let (model, places) = encode(puzzle, Goal::Lay(tiles));
    solvers::solve_once(model, Start::Anywhere, context, |solution| decode(&places, solution))
}

/// The least bound that is proved within the budget, so that a search which is stopped has one.
fn quick_bound(
    puzzle: &Puzzle,
    laid: usize,
    budget: Budget,
    context: &Context,
) -> Option<(usize, Refutation)> {
    let (mut open, mut bound) = (laid + 1..puzzle.hand.len(), None);
    while !open.is_empty() {
        let most = open.start.midpoint(open.end);
        context.watch.report(|| format!("{laid} tiles fit; ruling out {}", most + 1));
        match lay(puzzle, most + 1, &context.within(budget)) {
            Ok(Err(proof)) => (open.end, bound) = (most, Some((most, proof))),
            _ => open.start = most + 1,
        }
    }
    bound
}

/// Lays tiles at random. One may push out another, and now and then two.
fn walk(graph: &Graph, deal: &Deal, context: &Context) -> Vec<usize> {
    let mut rng = context.rng();
    let places = deal
        .tile_of
        .iter()
        .enumerate()
        .filter_map(|(pair, tile)| Some((pair, usize::from((*tile)?))));
    let places = places.collect_vec();
    let tiles = deal.copies.iter().map(|&copies| usize::from(copies)).sum();
    let most = matching::most_pairs(graph, places.iter().map(|place| place.0)).len().min(tiles);
    let mut on_cell: Vec<Option<(usize, usize)>> = vec![None; graph.cells.len()];
    let mut of_tile: Vec<Vec<usize>> = vec![Vec::new(); deal.copies.len()];
    let (mut number, mut best, mut pushed) = (0, Vec::new(), Vec::new());
    for step in 0..STEPS * places.len() {
        if best.len() == most || (step % 4096 == 0 && context.watch.ensure_running().is_err()) {
            break;
        }
        let (pair, tile) = places[rng.usize(..places.len())];
        pushed.clear();
        pushed.extend(graph.pairs[pair].iter().filter_map(|&cell| on_cell[cell]).dedup());
        if of_tile[tile].len() == usize::from(deal.copies[tile])
            && pushed.iter().all(|&(_, its_tile)| its_tile != tile)
        {
            pushed.push((of_tile[tile][rng.usize(..of_tile[tile].len())], tile));
        }
        if pushed.len() > 2 || (pushed.len() == 2 && rng.usize(..4 * places.len()) > 0) {
            continue;
        }
        for &(old, its_tile) in &pushed {
            graph.pairs[old].iter().for_each(|&cell| on_cell[cell] = None);
            of_tile[its_tile].retain(|&other| other != old);
        }
        graph.pairs[pair].iter().for_each(|&cell| on_cell[cell] = Some((pair, tile)));
        of_tile[tile].push(pair);
        number = number + 1 - pushed.len();
        if number > best.len() {
            best = of_tile.concat();
        }
    }
    best
}
