//! Listing solutions by trying every tiling, where that is likely to beat a solver.

use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use gridproof_check::grid::Board;
use gridproof_check::rules::Evaluator;
use itertools::Itertools;

use super::Found;
use crate::base::watch::{Limits, Stop};
use crate::engine::solvers::Context;
use crate::engine::solvers::stop_for;
use crate::problems::puzzle::{Demands, METHOD, NoMore, STEPS_BETWEEN_POLLS, Tiler};

/// Random ways down the search tree, from which its size is estimated.
const PROBES: usize = 1000;
/// Some minutes of work. A solver may be quick where the tree is larger.
const MOST_STEPS: f64 = 4e9;
/// A solver is good at finding a few solutions, so then only some seconds are risked.
const MOST_STEPS_FOR_A_FEW: f64 = 2e8;
const A_FEW: usize = 100;
/// An estimate can be far too low, so the work is given up at so many times those limits.
const OVERRUN: f64 = 3.0;
/// Judging a tiling takes as long as many thousands of steps. Where more than this many are in
/// vain, the rules are what matters, and a solver can use them early.
const MOST_IN_VAIN: usize = 50_000;
/// So many are tried even where there seem to be far too many tilings.
const FEW_IN_VAIN: usize = 100;

/// Why the tilings were not all tried.
enum Ending {
    /// There are enough solutions, or the rest is left to a solver.
    Early,
    Stopped(Stop),
}

impl From<Stop> for Ending {
    fn from(stop: Stop) -> Self {
        if stop == Stop::TooLarge { Ending::Early } else { Ending::Stopped(stop) }
    }
}

/// Adds to what is `found`, and gives the evidence that there is no more if it gets to the end.
pub fn list(
    demands: &Demands,
    found: &mut Found,
    context: &Context,
) -> Result<Option<NoMore>, Stop> {
    // A split proof is the solver's work.
    if !context.is_auto() || context.is_delegating() || Tiler::ensure_suits(demands).is_err() {
        return Ok(None);
    }
    let (instance, limits) = (&demands.instance, &context.limits());
    let mut plans = Vec::new();
    for order in orders(&instance.board) {
        let tiler = Tiler::new(demands, &order, limits).map_err(stop_for)?;
        plans.push((Size::of(&tiler), order, tiler));
    }
    let plan = plans.into_iter().min_by(|one, other| one.0.steps.total_cmp(&other.0.steps));
    let is_for_a_few = found.collector.missing() <= A_FEW;
    let most_steps = if is_for_a_few { MOST_STEPS_FOR_A_FEW } else { MOST_STEPS };
    let Some((size, order, mut tiler)) = plan.filter(|plan| plan.0.steps <= most_steps) else {
        return Ok(None);
    };
    let mut rng = context.rng();
    tiler.places.iter_mut().flatten().for_each(|places| rng.shuffle(places));

    let kept = Tiler::rules_kept(&instance.rules);
    let mut others = demands.clone();
    others.rules.retain(|rule| !kept.contains(rule));
    let mut evaluator = Evaluator::new(instance, limits);
    let mut patience = if size.tilings > MOST_IN_VAIN as f64 { FEW_IN_VAIN } else { MOST_IN_VAIN };
    let ending = tiler.each(&within_steps(OVERRUN * most_steps, limits), &mut |tiling| {
        match others.broken_rule(&tiling.board(instance), &mut evaluator).map_err(Stop::from)? {
            Some(_) => patience -= 1,
            None => {
                found.add(tiling);
                patience += 2;
            }
        }
        if patience == 0 || found.collector.is_full() { Err(Ending::Early) } else { Ok(()) }
    });
    match ending {
        Ok(()) => Ok(Some(NoMore::Tilings { method: METHOD.into(), order })),
        Err(Ending::Early) => Ok(None),
        Err(Ending::Stopped(stop)) => Err(stop),
    }
}

/// Steps are counted, and not seconds, so that a seed gives the same solutions on any machine.
fn within_steps(most: f64, limits: &Limits) -> Limits {
    let (steps, limits) = (AtomicU64::new(0), limits.clone());
    Limits::new(move || {
        if steps.fetch_add(STEPS_BETWEEN_POLLS, Ordering::Relaxed) as f64 > most {
            return Err(Stop::TooLarge);
        }
        limits.ensure_running()
    })
}

/// The cells line by line, for each axis of the lattice. Short lines make a far smaller tree.
fn orders(board: &Board) -> impl Iterator<Item = Vec<usize>> {
    let (cells, lattice) = (board.cells().collect_vec(), board.lattice());
    (0..lattice.axes()).map(move |axis| {
        (0..cells.len()).sorted_by_key(|&number| lattice.lines(cells[number])[axis]).collect()
    })
}

/// An estimate of the tiler's work, by the method of Knuth (1975).
struct Size {
    steps: f64,
    tilings: f64,
}

impl Size {
    fn of(tiler: &Tiler) -> Self {
        let (mut size, mut rng) = (Size { steps: 0.0, tilings: 0.0 }, Rng::with_seed(0));
        for _ in 0..PROBES {
            size.probe(tiler, &mut rng);
        }
        size
    }

    /// Takes a random choice at each step, which stands for all the choices there.
    fn probe(&mut self, tiler: &Tiler, rng: &mut Rng) {
        let Some(mut spare) = tiler.spare else { return };
        let mut left = tiler.pieces.iter().map(|piece| piece.times).collect_vec();
        let (mut open, mut weight) = (tiler.board, 1.0 / PROBES as f64);
        while open != 0 {
            let (first, mut choices) = (open.trailing_zeros() as usize, Vec::new());
            for (piece, places) in tiler.places[first].iter().enumerate() {
                let cost = tiler.pieces[piece].cost;
                if left[piece] > 0 && cost <= spare {
                    let fitting = places.iter().filter(|place| place.cells & !open == 0);
                    choices.extend(fitting.map(|place| (Some(piece), place.cells, cost)));
                }
            }
            if spare > 0 && tiler.may_be_bare & (1 << first) != 0 {
                choices.push((None, 1 << first, 1));
            }
            let Some(&(piece, cells, cost)) = rng.choice(&choices) else { return };
            piece.into_iter().for_each(|piece| left[piece] -= 1);
            (open, spare) = (open & !cells, spare - cost);
            weight *= choices.len() as f64;
            self.steps += weight;
        }
        self.tilings += weight;
    }
}
