//! Solving: line logic, then probing, then SAT; with quicker ways to find solutions in between.

mod belief;
mod clash;
mod first;
pub mod grid;
mod guess;
mod line;
pub mod nearby;
mod open;
pub mod probe;
mod sat;

use std::ops::ControlFlow;

use grid::Grid;
use itertools::Itertools;
use open::open_cells;
use sat::StartingGuess;

use super::arguments::argument;
use super::rules::{Pixels, Puzzle};
use super::{Answer, NoMore, Reasoning};
use crate::base::watch::Stop;
use crate::engine::collector::{Collector, MOST_RESULTS};
use crate::engine::solvers::{Attempt, Context};

/// A certificate lists every solution, so their cells together have a limit.
const MOST_PIXELS: usize = 100_000_000;
/// Lines that probing may solve, for each cell.
pub const PROBE_LINES_PER_CELL: usize = 2000;

/// At least two solutions, or all of them with the reason; or on request the open cells.
pub fn check(
    puzzle: &Puzzle,
    picture: Option<&Pixels>,
    count: usize,
    wants_open_cells: bool,
    context: &Context,
) -> Attempt<Answer> {
    match solutions(puzzle, picture, Some(count.max(2)), context) {
        Attempt { answer: Answer::Solutions { pictures, .. }, stop: None }
            if wants_open_cells && pictures.len() > 1 =>
        {
            open_cells(puzzle, pictures, context)
        }
        attempt => attempt,
    }
}

/// `wanted` solutions, or all of them with the reason if there are fewer or no number is wanted.
pub fn solutions(
    puzzle: &Puzzle,
    picture: Option<&Pixels>,
    wanted: Option<usize>,
    context: &Context,
) -> Attempt<Answer> {
    if picture.is_some_and(|picture| puzzle.fault(picture).is_some()) {
        return Attempt { answer: Answer::Mismatch, stop: None };
    }
    let mut attempt = list(puzzle, picture, wanted, context);
    if let (pictures, Some(no_more)) = &mut attempt.answer
        && pictures.is_empty()
    {
        clash::narrow(puzzle, no_more, context);
    }
    attempt.map(|(pictures, no_more)| Answer::Solutions { pictures, no_more })
}

/// A second solution of the picture's puzzle, or the reason why there is none.
pub fn another(
    puzzle: &Puzzle,
    picture: &Pixels,
    context: &Context,
) -> Result<Result<Pixels, Reasoning>, Stop> {
    match list(puzzle, Some(picture), Some(2), context) {
        Attempt { stop: Some(stop), .. } => Err(stop),
        Attempt { answer: (_, Some(NoMore::Reasoned(reasoning))), .. } => Ok(Err(reasoning)),
        Attempt { answer: (mut both, _), .. } => Ok(Ok(both.swap_remove(1))),
    }
}

pub fn list(
    puzzle: &Puzzle,
    picture: Option<&Pixels>,
    wanted: Option<usize>,
    context: &Context,
) -> Attempt<(Vec<Pixels>, Option<NoMore>)> {
    let most = (MOST_PIXELS / puzzle.size().area()).min(MOST_RESULTS);
    let mut collector = Collector::new(Some(wanted.unwrap_or(usize::MAX).min(most + 1)), context);
    picture.into_iter().for_each(|picture| _ = collector.add(picture.clone(), picture.clone()));
    let outcome = match argument(puzzle) {
        Some(argument) if context.is_auto() => Ok(Some(NoMore::Argument(argument))),
        _ if context.is_auto() => {
            staged(puzzle, &mut collector, context).map(|reasoning| reasoning.map(NoMore::Reasoned))
        }
        _ => sat::whole(puzzle, &mut collector, context)
            .map(|reasoning| reasoning.map(NoMore::Reasoned)),
    };
    let Attempt { answer: no_more, mut stop } = Attempt::ending(outcome);
    if collector.results.len() > most {
        collector.results.truncate(2);
        stop = Some(Stop::GaveUp(format!(
            "there are more than {most} solutions, which is the limit at this size"
        )));
    }
    Attempt { answer: (collector.results, no_more), stop }
}

type SolutionCollector = Collector<Pixels, Pixels>;

fn keep(collector: &mut SolutionCollector, picture: Pixels) {
    collector.add(picture.clone(), picture);
}

fn staged(
    puzzle: &Puzzle,
    collector: &mut SolutionCollector,
    context: &Context,
) -> Result<Option<Reasoning>, Stop> {
    let mut reasoning = Reasoning::by_lines();
    let mut grid = Grid::new(puzzle, &context.watch);
    let mut holds = grid.settle()?;
    context.watch.ensure_running()?;
    // Where line logic gets almost nowhere, probing seldom does,
    // and two solutions make it needless.
    let is_stalled = 10 * grid.open_squares().count() > 7 * puzzle.size().area();
    // A sparse picture is different: it stalls line logic, and mostly yields to probing.
    let ink: usize = puzzle.rows.iter().flat_map(|clue| &clue.0).map(|block| block.length).sum();
    let is_sparse = 4 * ink < puzzle.size().area();
    if holds && is_stalled && !is_sparse && collector.results.is_empty() {
        first::quickly(&mut grid, context)?
            .into_iter()
            .for_each(|picture| keep(collector, picture));
    }
    if holds {
        vary(&mut grid, collector, false, context)?;
        if collector.is_full() {
            return Ok(None);
        }
        context.watch.report(|| "looking ahead".into());
        holds = probe::probe(
            &mut grid,
            &mut reasoning.probes,
            PROBE_LINES_PER_CELL * puzzle.size().area(),
            &context.watch,
        )?;
    }
    let only = grid.picture().filter(|_| holds);
    if !holds || only.is_some() {
        only.into_iter().for_each(|picture| keep(collector, picture));
        return Ok(Some(reasoning));
    }
    let mut hint = None;
    if collector.results.is_empty() {
        match first::patiently(&mut grid, context)? {
            Ok(picture) => keep(collector, picture),
            Err(beliefs) => hint = Some(beliefs),
        }
    }
    vary(&mut grid, collector, true, context)?;
    if collector.is_full() {
        return Ok(None);
    }
    let hint = collector.results.first().map(StartingGuess::of).or(hint);
    reasoning.proof = sat::solve(&grid.known(), hint, collector, context)?;
    Ok(reasoning.proof.is_some().then_some(reasoning))
}

/// Looks for more solutions like the first.
fn vary(
    grid: &mut Grid,
    collector: &mut SolutionCollector,
    is_thorough: bool,
    context: &Context,
) -> Result<(), Stop> {
    let Some(first) = collector.results.first().cloned() else { return Ok(()) };
    let mut switches = nearby::SIDES
        .into_iter()
        .take(if is_thorough { usize::MAX } else { 1 })
        .flat_map(|side| nearby::switches(grid, &first, side, &context.watch));
    if let Some(switch) = switches.next() {
        keep(collector, nearby::switched(&first, &switch));
    }
    drop(switches);
    if is_thorough && !collector.is_full() {
        let plan = grid.open_squares().map(|square| (square, first.colours[square])).collect_vec();
        guess::backtrack(grid, &plan, 200, &context.watch, |picture| {
            keep(collector, picture);
            if collector.is_full() || context.watch.ensure_running().is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    }
    if collector.is_full() { Ok(()) } else { context.watch.ensure_running() }
}
