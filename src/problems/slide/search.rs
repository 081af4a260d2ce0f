//! Solving a tray: A* while the states fit the memory, and a beam search for loose trays.

use gridproof_check::proof::moves::{Line, Moves, Store};

use super::beam::BeamSearch;
use super::encode::{ByCorner, encode};
use super::moves::TrayMoves;
use super::rules::Level;
use super::{Answer, NoShorter, SlideSolution};
use crate::base::watch::Stop;
use crate::engine::solvers::{self, Assignment, Attempt, Context, Start};
use crate::engine::states::{Search, SearchEnd, line_to, out_of_memory, states_within, too_long};

/// A tray with more states than this gets a beam search first, so that there is something to show.
const FEW_STATES: usize = 1_000_000;
/// How many states a beam keeps after each move, for each place of the target.
pub const BEAMS: [usize; 4] = [10, 100, 1000, 5000];

pub fn solve(level: &Level, megabytes: usize, context: &Context) -> Attempt<Answer> {
    Attempt::of(Answer::Solved(SlideSolution::default()), |answer| match context.is_auto() {
        true => by_states(level, megabytes, answer, context),
        false => by_solver(level, context).map(|solution| *answer = Answer::Solved(solution)),
    })
}

/// The way from the start to a state in a store. Every move can be made backwards.
pub fn way_to(moves: &TrayMoves, store: &Store, place: usize) -> Line {
    line_to(store, place, |place, earlier| {
        moves.moves(store.state(place), &mut |other| {
            store.find(other).into_iter().for_each(&mut *earlier)
        })
    })
}

/// A solution, with the lower bound that the search has reached.
pub fn bounded(
    search: &Search<TrayMoves>,
    line: Line,
    context: &Context,
) -> Result<SlideSolution, Stop> {
    let labels = (search.least > 0).then(|| search.labels(context)).transpose()?;
    Ok(SlideSolution {
        line,
        least: labels.map(|labels| (search.least, NoShorter::States(labels))),
    })
}

pub fn shortest(
    moves: &TrayMoves,
    search: &Search<TrayMoves>,
    won: usize,
    context: &Context,
) -> Result<SlideSolution, Stop> {
    bounded(search, way_to(moves, &search.store, won), context)
}

/// `answer` has the best so far whenever this stops.
fn by_states(
    level: &Level,
    megabytes: usize,
    answer: &mut Answer,
    context: &Context,
) -> Result<(), Stop> {
    let unbounded = |line: &Line| Answer::Solved(SlideSolution { line: line.clone(), least: None });
    let moves = TrayMoves::new(level);
    let most = states_within(megabytes, moves.start().len());
    let mut search = Search::new(&moves, &moves.start());
    let mut end = search.run(FEW_STATES.min(most / 2), usize::MAX, &context.watch)?;
    let mut best: Option<Line> = None;
    if let SearchEnd::Paused = end {
        let beam = BeamSearch::new(level, &moves, most.saturating_sub(search.store.len()));
        for width in BEAMS {
            context.watch.report(|| format!("looking for any solution, {width} states at a time"));
            let watch = if best.is_some() { context.share(8).watch } else { context.watch.clone() };
            let shorter = best.as_ref().map_or(u16::MAX.into(), |line| line.len() - 2);
            if let Some(line) = beam.run(width, shorter, &watch) {
                *answer = unbounded(&line);
                best = Some(line);
            }
        }
        end = match &best {
            None => search.run(most, usize::MAX, &context.watch)?,
            // Checking the states takes several times as long as finding them.
            Some(line) => search
                .run(most, line.len() - 1, &context.share(8).watch)
                .unwrap_or(SearchEnd::Paused),
        };
        context.watch.ensure_running()?;
    }
    let line = match (end, best) {
        (SearchEnd::Won(place), _) => way_to(&moves, &search.store, place),
        (SearchEnd::Paused, Some(line)) => line,
        (SearchEnd::Paused, None) => return Err(out_of_memory(megabytes)),
        (SearchEnd::Unwinnable, _) => {
            *answer = Answer::Unsolvable(search.labels(context)?);
            return Ok(());
        }
    };
    *answer = unbounded(&line);
    *answer = Answer::Solved(bounded(&search, line, context)?);
    Ok(())
}

/// Tries one move more at a time. It cannot show that there is no solution at all.
fn by_solver(level: &Level, context: &Context) -> Result<SlideSolution, Stop> {
    let (tray, size) = (TrayMoves::new(level), level.board.size());
    let mut least = None;
    for moves in 0..=usize::from(u16::MAX) {
        context.watch.report(|| format!("trying {moves} moves"));
        let (model, times) = encode(level, moves, &context.limits())?;
        let line = |assignment: &Assignment| {
            let square = |piece: &ByCorner| {
                let held = piece.iter().find(|(_, is_there)| assignment.holds(**is_there));
                held.map_or(0, |(corner, _)| size.index(*corner) as u8)
            };
            let mut line: Line =
                times.iter().map(|pieces| pieces.iter().map(square).collect()).collect();
            line.iter_mut().for_each(|state| tray.sort(state));
            line
        };
        match solvers::solve_once(model, Start::Anywhere, context, line)? {
            Ok(line) => return Ok(SlideSolution { line, least }),
            Err(proof) => least = Some((moves + 1, NoShorter::Refuted(proof))),
        }
    }
    Err(too_long())
}
