//! Repairing a puzzle, and finding the clues that it could do without.

mod intended;
mod repaired;
mod spared;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use gridproof_check::rules::tree::Kind;
use gridproof_check::rules::{ABSENT, Evaluator, HIDDEN, Instance, RuleError};
use gridproof_check::words::listed;
pub use intended::{from_file, from_saved};
use itertools::Itertools;
pub use repaired::{Change, Repaired};
pub use spared::Spared;

use super::questions::{Repair, Rules, Spare as SpareClues};
use super::search::{self, for_share, unique};
use super::solve::settle_best;
use super::{Added, Adding, Answer, Problem, Solution, Spare, Task, drawing, export};
use crate::base::error::{Result, bail};
use crate::base::watch::Stop;
use crate::engine::question::{Checked, Exported, Exporting, Outcome, Question, settle};
use crate::engine::solvers::{Attempt, Context};

/// The part of the time for trying clues. The rest is for checking what was found by then.
const SHARE_FOR_SPARE: f64 = 0.7;

/// Gives up the question if the work is stopped.
macro_rules! unless_stopped {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(stop) => return Ok(Outcome::nothing(stop)),
        }
    };
}

impl Question for Repair {
    type Answer = Checked<Repaired>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let puzzle = &unless_stopped!(instance(&self.rules, Task::Check, context)?);
        let intended = self.intended.as_ref().map(|it| intended::checked(puzzle, it, context));
        let adding = Adding { layers: layers(puzzle, &self.add)?, intended: intended.transpose()? };
        let answer = match &*unless_stopped!(unique::first_two(puzzle, context)) {
            [] => return self.changing(context),
            [solution] => unique::proof(puzzle, solution, context).map(|no_more| {
                let (edits, solution) = (Vec::new(), solution.clone());
                Answer::Added(Box::new(Added { edits, solution, no_more, needed: None }))
            }),
            [one, other, ..] => {
                search::adding::search(puzzle, &adding, &[one.clone(), other.clone()], context)
            }
        };
        let attempt = Attempt { answer: unless_stopped!(answer), stop: None };
        let problem = problem(&self.rules, Task::Add(adding));
        Ok(settle(&problem, attempt, context, |it| Repaired::of(puzzle.clone(), it)))
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export::model(&problem(&self.rules, Task::Repair), wanted)
    }
}

impl Repair {
    /// For a puzzle with no solution.
    fn changing(&self, context: &Context) -> Result<Outcome<Checked<Repaired>>> {
        let changeable = unless_stopped!(instance(&self.rules, Task::Repair, context)?);
        let mut attempt = search::search(&changeable, &Task::Repair, 1, context);
        if let Answer::Best { solution, .. } = &mut attempt.answer {
            // If time is up, the clues that are removed stay so.
            _ = correct_clues(&changeable, solution, context);
        }
        let problem = problem(&self.rules, Task::Repair);
        Ok(settle_best(&problem, attempt, context, |it| Repaired::of(changeable, it)))
    }
}

impl Question for SpareClues {
    type Answer = Checked<Spared>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let puzzle = &unless_stopped!(instance(&self.rules, Task::Check, context)?);
        let read = |accepted: &_| Spared::of(puzzle.clone(), accepted, context);
        let (solution, no_more) = match search::search(puzzle, &Task::Check, 1, context) {
            Attempt {
                answer: Answer::Solutions { mut solutions, no_more: Some(proof) },
                stop: None,
            } if solutions.len() == 1 => (solutions.remove(0), proof),
            other => return Ok(settle(&problem(&self.rules, Task::Check), other, context, read)),
        };
        let mut spare = Spare { solution, no_more, losses: Vec::new() };
        let stop = search::spare::search(puzzle, &mut spare, &for_share(SHARE_FOR_SPARE, context));
        let attempt = Attempt { answer: Answer::Spare(Box::new(spare)), stop: None };
        let outcome = settle(&problem(&self.rules, Task::Spare), attempt, context, read);
        Ok(Outcome { stop: stop.err().or(outcome.stop), answer: outcome.answer })
    }
}

fn problem(rules: &Rules, task: Task) -> Problem {
    Problem { rules: rules.0.clone(), task }
}

/// The outer error is a mistake in the files.
fn instance(rules: &Rules, task: Task, context: &Context) -> Result<Result<Instance, Stop>> {
    match problem(rules, task).instance(&context.limits()) {
        Ok(instance) => {
            drawing::check_marks(&instance.rules).map(|()| Ok(instance)).map_err(Into::into)
        }
        Err(RuleError::Mistake(mistake)) => Err(mistake.into()),
        Err(RuleError::Stopped(stop)) => Ok(Err(stop)),
    }
}

/// The layers with these names. With no name they are the clues that come with the unknowns, or
/// else the unknowns: so a Sudoku gets digits, even if a variant brings clues of its own.
fn layers(puzzle: &Instance, names: &[String]) -> Result<Vec<usize>> {
    let declared = &puzzle.rules.layers;
    let possible = (0..declared.len()).filter(|&layer| puzzle.can_add_to(layer)).collect_vec();
    let is_named = |name: &String| possible.iter().any(|&layer| declared[layer].name == *name);
    if let Some(name) = names.iter().find(|name| !is_named(name)) {
        let known = possible.iter().map(|&layer| format!("`{}`", declared[layer].name));
        let known = if possible.is_empty() { "none".into() } else { listed(known) };
        bail!("`{name}` is no unknown, and no clue with a list of values; this puzzle has {known}");
    } else if !names.is_empty() {
        return Ok(possible.into_iter().filter(|&it| names.contains(&declared[it].name)).collect());
    }
    let (unknowns, mut clues): (Vec<usize>, Vec<usize>) =
        possible.into_iter().partition(|&layer| matches!(declared[layer].kind, Kind::Unknown));
    let file = |layer: usize| &declared[layer].span.file;
    clues.retain(|&clue| unknowns.first().is_none_or(|&it| Arc::ptr_eq(file(it), file(clue))));
    Ok(if clues.is_empty() { unknowns } else { clues })
}

/// Gives each clue that the repair takes away another value, if the solution obeys one.
fn correct_clues(
    changeable: &Instance,
    solution: &mut Solution,
    context: &Context,
) -> Result<(), Stop> {
    let mut evaluator = Evaluator::new(changeable, &context.limits());
    for variable in solution.changes(changeable) {
        let mut board = solution.board(changeable);
        if !matches!(board[variable], Some(ABSENT | HIDDEN)) {
            continue;
        }
        for &value in &changeable.layers[changeable.variables[variable].layer].listed {
            board[variable] = Some(value);
            if evaluator.first_unmet(&board)?.is_none() {
                *solution = Solution::of(&board);
                break;
            }
        }
    }
    Ok(())
}
