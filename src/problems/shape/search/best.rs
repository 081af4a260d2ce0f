//! Finding the most pairs.

use gridproof_check::grid::{Board, Cell, Symmetry};

use super::{ShapeAnnealer, list, placed};
use crate::engine::collector::Collector;
use crate::engine::solvers::{Attempt, Context};
use crate::problems::shape::arguments::most_pairs;
use crate::problems::shape::frame::{Frame, frames};
use crate::problems::shape::{Answer, ShapeRules};

/// Attempts at each number of pairs that is only a guess.
const PATIENCE: usize = 4;

/// Finds any shape first, so that there is something to show.
pub fn search(rules: &ShapeRules, context: &Context) -> Attempt<Answer> {
    let most = most_pairs(rules.lattice, rules.cells);
    if let Some(shape) = fullest(&rules.with_at_least(most)).filter(|_| context.is_auto()) {
        return climb(rules, shape, context);
    }
    let Attempt { answer: any, stop } = list(rules, Some(1), context);
    match any.shapes.first().cloned() {
        None => Attempt { answer: Answer::Shapes(any), stop },
        Some(shape) if rules.lattice.is_square() => come_down(rules, shape, context),
        Some(shape) => climb(rules, shape, context),
    }
}

/// A shape with the most pairs that its hexagons or triangles can have, if the rules ask for that.
///
/// The first hulls have the fewest lines. Filled row by row, one has a single run on each line.
pub fn fullest(rules: &ShapeRules) -> Option<Board> {
    let is_plain = rules.symmetry == Symmetry::None && rules.template.is_none();
    let wants_most = rules.pairs == Some(most_pairs(rules.lattice, rules.cells));
    if rules.lattice.is_square() || !is_plain || !wants_most {
        return None;
    }
    let filled = |frame: Frame| Board::of_cells(rules.lattice, frame.cells().take(rules.cells));
    let shape = frames(rules).take(20).map(filled).find(|shape| rules.fault(shape).is_none())?;
    Some(placed(Cell::new(0, 0), rules, &shape))
}

/// Tries each number from the bound down.
fn come_down(rules: &ShapeRules, mut shape: Board, context: &Context) -> Attempt<Answer> {
    let mut no_better = None;
    for pairs in (shape.pairs().count() + 1..=most_pairs(rules.lattice, rules.cells) + 1).rev() {
        context.watch.report(|| format!("trying {pairs} pairs"));
        let Attempt { mut answer, stop } = list(&rules.with_at_least(pairs), Some(1), context);
        if let Some(better) = answer.shapes.pop() {
            shape = better;
            break;
        } else if stop.is_some() {
            return Attempt { answer: Answer::Best { shape, no_better: None }, stop };
        }
        no_better = answer.no_more;
    }
    Attempt { answer: Answer::Best { shape, no_better }, stop: None }
}

/// Asks for one pair more until there is no such shape. A refutation takes many more hulls than it
/// would bounding boxes, and this way needs only one.
fn climb(rules: &ShapeRules, mut shape: Board, context: &Context) -> Attempt<Answer> {
    if context.is_auto() {
        shape = annealed(rules, shape, context);
    }
    loop {
        let pairs = shape.pairs().count() + 1;
        context.watch.report(|| format!("trying {pairs} pairs"));
        let Attempt { mut answer, stop } = list(&rules.with_at_least(pairs), Some(1), context);
        match answer.shapes.pop() {
            Some(better) => shape = better,
            None => {
                return Attempt { answer: Answer::Best { shape, no_better: answer.no_more }, stop };
            }
        }
    }
}

/// The best shape that a little annealing finds, by halving the range of pairs.
fn annealed(rules: &ShapeRules, mut shape: Board, context: &Context) -> Board {
    let mut too_many = most_pairs(rules.lattice, rules.cells) + 1;
    while shape.pairs().count() + 1 < too_many {
        let pairs = (shape.pairs().count() + too_many) / 2;
        let better = rules.with_at_least(pairs);
        let (annealer, mut collector) =
            (ShapeAnnealer::new(&better), Collector::new(Some(1), context));
        let attempt = |_, context: &Context| Some(((), annealer.attempt(context)?));
        if collector.gather(PATIENCE, &context.round(pairs), attempt).is_err() {
            break;
        }
        match collector.results.pop() {
            Some(found) => shape = found,
            None => too_many = pairs,
        }
    }
    shape
}
