//! Narrowing "no solution" down to a few lines that clash.

use gridproof_check::model::Model;
use itertools::Itertools;

use super::grid::Grid;
use crate::engine::solvers;
use crate::engine::solvers::{Context, Start};
use crate::problems::nonogram::encode::{encode, encode_guarded};
use crate::problems::nonogram::logic::KnownCells;
use crate::problems::nonogram::rules::Puzzle;
use crate::problems::nonogram::{NoMore, Reasoning};

pub fn narrow(puzzle: &Puzzle, no_more: &mut NoMore, context: &Context) {
    let NoMore::Reasoned(reasoning) = no_more else { return };
    context.watch.report(|| "looking for the lines that clash".into());
    let clash = match reasoning {
        Reasoning { probes, proof: None, .. } if probes.is_empty() => {
            Some((by_line_logic(puzzle, &context.briefly()), reasoning.clone()))
        }
        _ => by_solver(puzzle, context),
    };
    if let Some((lines, reasoning)) = clash.filter(|(lines, _)| lines.len() < puzzle.lines().len())
    {
        *no_more = NoMore::Clash { lines, reasoning };
    }
}

/// Drops lines, in ever smaller groups, for as long as line logic still finds a contradiction.
fn by_line_logic(puzzle: &Puzzle, context: &Context) -> Vec<usize> {
    let mut lines = puzzle.lines().collect_vec();
    let mut stride = lines.len();
    while stride > 1 {
        stride = stride.div_ceil(2);
        let mut at = 0;
        while at < lines.len() && context.watch.ensure_running().is_ok() {
            let fewer = [&lines[..at], &lines[lines.len().min(at + stride)..]].concat();
            let is_heeded = |line| fewer.binary_search(&line).is_ok();
            match Grid::heeding(puzzle, &context.watch, is_heeded).settle() {
                Ok(true) => at += stride,
                Ok(false) => lines = fewer,
                Err(_) => return lines,
            }
        }
    }
    lines
}

fn by_solver(puzzle: &Puzzle, context: &Context) -> Option<(Vec<usize>, Reasoning)> {
    // Each line has a variable that switches its clue on.
    let mut guards = Vec::new();
    let guard_of = |_, model: &mut Model| {
        let guard = model.variable();
        guards.push(guard);
        guard
    };
    let (model, _) =
        encode_guarded(&KnownCells::new(puzzle, None), guard_of, &context.limits()).ok()?;
    let lines = solvers::narrow(&model, &guards, context);
    if lines.len() == puzzle.lines().len() {
        return None;
    }
    let (model, _) = encode(&KnownCells::new(puzzle, Some(&lines)), &context.limits()).ok()?;
    let proof =
        solvers::solve_once(model, Start::Anywhere, &context.briefly(), |_| ()).ok()?.err()?;
    Some((lines, Reasoning { proof: Some(proof), ..Reasoning::default() }))
}
