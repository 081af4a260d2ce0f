//! Solving: line logic, then belief propagation and nearby switches, then probing, then SAT.

mod belief;
mod clash;
pub mod grid;
mod guess;
mod line;
pub mod nearby;
mod open;
pub mod probe;
mod sat;

use std::ops::ControlFlow;
use std::time::Instant;

use itertools::Itertools;

pub use open::open_cells;

use super::arguments::argument;
use super::rules::{Pixels, Puzzle};
use super::{Answer, NoMore, Reasoning};
use crate::engine::{Attempt, Context, Haul, MOST_RESULTS};
use crate::watch::Stop;
use belief::{Beliefs, tune};
use grid::Grid;
use sat::Hint;

/// A certificate lists every solution, so their cells together have a limit.
const MOST_PIXELS: usize = 100_000_000;
/// Lines that probing may solve, for each cell.
pub const PROBING: usize = 2000;

/// `wanted` solutions, or all of them with the reason if there are fewer or no number is wanted.
pub fn solutions(
    puzzle: &Puzzle,
    picture: Option<&Pixels>,
    wanted: Option<usize>,
    context: &Context,
) -> Attempt<Answer> {
    let started = Instant::now();
    let mut attempt = list(puzzle, picture, wanted, context);
    if let (pictures, Some(no_more)) = &mut attempt.answer
        && pictures.is_empty()
    {
        clash::narrow(puzzle, no_more, started.elapsed(), context);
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
    let mut haul = Haul::new(Some(wanted.unwrap_or(usize::MAX).min(most + 1)), context);
    picture.into_iter().for_each(|picture| keep(&mut haul, picture.clone()));
    let outcome = match argument(puzzle) {
        Some(argument) if context.is_auto() => Ok(Some(NoMore::Argument(argument))),
        _ if context.is_auto() => {
            staged(puzzle, &mut haul, context).map(|x| x.map(NoMore::Reasoned))
        }
        _ => sat::whole(puzzle, &mut haul, context).map(|x| x.map(NoMore::Reasoned)),
    };
    let (no_more, mut stop) =
        outcome.map_or_else(|stop| (None, Some(stop)), |no_more| (no_more, None));
    if haul.results.len() > most {
        haul.results.truncate(2);
        stop = Some(Stop::GaveUp(format!(
            "there are more than {most} solutions, which is the limit at this size"
        )));
    }
    Attempt { answer: (haul.results, no_more), stop }
}

type Pictures = Haul<Pixels, Pixels>;

fn keep(haul: &mut Pictures, picture: Pixels) {
    haul.add(picture.clone(), picture);
}

fn staged(
    puzzle: &Puzzle,
    haul: &mut Pictures,
    context: &Context,
) -> Result<Option<Reasoning>, Stop> {
    let mut reasoning = Reasoning { line_logic: true, ..Reasoning::default() };
    let mut grid = Grid::new(puzzle);
    let mut holds = grid.settle();
    let mut hint = None;
    // Finding solutions is quicker than probing, and enough of them make it needless.
    for is_probed in [false, true] {
        if is_probed {
            context.watch.report(|| "looking ahead".into());
            holds = probe::probe(
                &mut grid,
                &mut reasoning.probes,
                PROBING * puzzle.size().area(),
                &context.watch,
            )?;
        }
        if let Some(picture) = holds.then(|| grid.picture()).map_or(Some(None), |x| x.map(Some)) {
            picture.into_iter().for_each(|picture| keep(haul, picture));
            return Ok(Some(reasoning));
        }
        if haul.results.is_empty() {
            hint = believe(&mut grid, haul, if is_probed { tune(5) as usize } else { 1 }, context)?;
        }
        if !is_probed || hint.is_some() {
            vary(&mut grid, haul, context)?;
        }
        if haul.is_full() {
            return Ok(None);
        }
    }
    let hint = haul.results.first().map(Hint::of).or(hint);
    if std::env::var("V").is_ok() {
        eprintln!("SAT with {} found, {} open", haul.results.len(), grid.open_squares().count());
    }
    reasoning.proof = sat::solve(&grid.known(), hint, haul, context)?;
    Ok(reasoning.proof.is_some().then_some(reasoning))
}

/// Looks for a first solution. Returns what the beliefs came to.
fn believe(
    grid: &mut Grid,
    haul: &mut Pictures,
    starts: usize,
    context: &Context,
) -> Result<Option<Hint>, Stop> {
    context.watch.report(|| "weighing the chances of each cell".into());
    let (mut beliefs, mut rng) = (Beliefs::new(grid), context.round(starts).rng());
    let _ = beliefs.size();
    for start in 0..starts {
        beliefs.shake(&mut rng);
        let slow = if starts > 1 { tune(7).powi(start as i32 + 1) } else { 1.0 };
        for sweep in 1..=(tune(3) * slow) as usize {
            context.watch.go_on()?;
            beliefs.sweep();
            beliefs.reinforce(tune(4) / slow);
            if sweep % (tune(1) * slow) as usize == 0 {
                guess::backtrack(grid, &beliefs.plan(), tune(2) as usize, |picture| {
                    ControlFlow::Break(keep(haul, picture))
                });
                if let Some(found) = haul.results.first() {
                    if std::env::var("V").is_ok() {
                        eprintln!("BP {starts} {start} {sweep}");
                    }
                    return Ok(Some(Hint::of(found)));
                }
            }
        }
    }
    Ok(Some(Hint { cells: beliefs.plan(), starts: beliefs.starts(grid.puzzle.lines().len()) }))
}

/// Looks for more solutions like the first.
fn vary(grid: &mut Grid, haul: &mut Pictures, context: &Context) -> Result<(), Stop> {
    let Some(first) = haul.results.first().cloned() else { return Ok(()) };
    let mut switches = nearby::SIDES
        .into_iter()
        .flat_map(|side| nearby::switches(grid, &first, side, &context.watch));
    if let Some(switch) = switches.next() {
        keep(haul, nearby::switched(&first, &switch));
    }
    drop(switches);
    if !haul.is_full() {
        let plan = grid.open_squares().map(|square| (square, first.colours[square])).collect_vec();
        guess::backtrack(grid, &plan, 1000, |picture| {
            keep(haul, picture);
            if haul.is_full() || context.watch.go_on().is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    }
    if haul.is_full() { Ok(()) } else { context.watch.go_on() }
}
