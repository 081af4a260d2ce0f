//! What becomes of the trays that the generator fills.

use std::collections::BTreeMap;

use gridproof_check::proof::moves::{Line, Moves};
use itertools::Itertools;
use serde::Serialize;

use super::SlideSolution;
use super::beam::BeamSearch;
use super::fill::Filler;
use super::moves::TrayMoves;
use super::questions::Generate;
use super::rules::Level;
use super::search::{BEAMS, bounded, shortest};
use crate::engine::solvers::Context;
use crate::engine::states::{Search, SearchEnd};

/// The most states and moves of a beam search on a candidate.
const BEAM_STATES: usize = 3_000_000;
const LONGEST_BEAM: usize = 200;

/// What became of one candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CandidateOutcome {
    /// It is a level.
    Kept,
    /// It has no solution.
    Unsolvable,
    /// Its solution is too short.
    Trivial,
    /// Its solution is too long.
    TooLong,
    /// It has too many states to solve.
    TooLoose,
    /// The shapes did not fill the tray.
    Unfilled,
    /// It is like a level that was kept before.
    Repeated,
}

const NAMES: [(CandidateOutcome, &str); 7] = [
    (CandidateOutcome::Kept, "kept"),
    (CandidateOutcome::Unsolvable, "unsolvable"),
    (CandidateOutcome::Trivial, "trivial"),
    (CandidateOutcome::TooLong, "too long"),
    (CandidateOutcome::TooLoose, "too loose to solve"),
    (CandidateOutcome::Unfilled, "could not be filled"),
    (CandidateOutcome::Repeated, "repeated"),
];

/// How many candidates came to each end. No certificate covers this.
#[derive(Debug, Clone, Default)]
pub struct CandidateCounts(BTreeMap<CandidateOutcome, usize>);

/// [`CandidateCounts`] in JSON.
#[derive(Serialize)]
pub(super) struct CandidateFields {
    candidates: usize,
    shares: BTreeMap<CandidateOutcome, f64>,
}

impl CandidateCounts {
    /// The number of candidates.
    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// The share of them that came to this end, from 0 to 1.
    pub fn share(&self, outcome: CandidateOutcome) -> f64 {
        self.0.get(&outcome).map_or(0.0, |&number| number as f64 / self.total() as f64)
    }

    pub(super) fn add(&mut self, outcome: CandidateOutcome) {
        *self.0.entry(outcome).or_default() += 1;
    }

    pub(super) fn fields(&self) -> CandidateFields {
        let shares = NAMES.map(|(outcome, _)| (outcome, self.share(outcome)));
        CandidateFields { candidates: self.total(), shares: shares.into() }
    }

    pub(super) fn in_words(&self) -> String {
        let is_shown =
            |outcome| outcome <= CandidateOutcome::Trivial || self.0.contains_key(&outcome);
        let shown = NAMES.into_iter().filter(|&(outcome, _)| is_shown(outcome));
        let shares =
            shown.map(|(outcome, name)| format!("{:.1}% {name}", 100.0 * self.share(outcome)));
        format!("Of {} candidates: {}.", self.total(), shares.format(", "))
    }

    pub(super) fn advice(&self) -> &'static str {
        use CandidateOutcome::*;
        match self.0.iter().max_by_key(|(_, number)| **number).map(|(outcome, _)| outcome) {
            Some(Unsolvable) => "try more empty cells, or smaller shapes",
            Some(Trivial) => "try fewer empty cells, larger shapes, or fewer --moves",
            Some(TooLoose) => "try a smaller tray, fewer empty cells, more --states, or --proved",
            Some(Unfilled) => {
                "the shapes do not fill the tray; give B1 a bias, or leave more cells empty"
            }
            _ => "try a wider range of --moves",
        }
    }
}

/// Fills a tray and solves it. The error says why it is no level.
pub(super) fn try_candidate(
    generator: &Generate,
    filler: &Filler,
    context: &Context,
) -> Result<(Level, SlideSolution), CandidateOutcome> {
    use CandidateOutcome::*;
    let board = filler.fill(&mut context.rng()).ok_or(Unfilled)?;
    let level = Level { board, ..generator.base.0 };
    let moves = TrayMoves::new(&level);
    let mut search = Search::new(&moves, &moves.start());
    // After a stop no candidate is counted, so it does not matter what this one is called.
    let solution = match search
        .run(generator.most_states, usize::MAX, &context.watch)
        .map_err(|_| TooLoose)?
    {
        SearchEnd::Won(_) if search.least < generator.least_moves => Err(Trivial),
        SearchEnd::Won(_) if !generator.lengths().holds(search.least) => Err(TooLong),
        SearchEnd::Won(place) => shortest(&moves, &search, place, context).map_err(|_| TooLoose),
        SearchEnd::Unwinnable => Err(Unsolvable),
        SearchEnd::Paused if generator.proved_moves.is_some_and(|it| it <= search.least) => {
            let line = best_found(&level, &moves, generator, context)?;
            bounded(&search, line, context).map_err(|_| TooLoose)
        }
        SearchEnd::Paused => Err(TooLoose),
    }?;
    Ok((level, solution))
}

/// The shortest solution that beam searches find, if its length fits.
fn best_found(
    level: &Level,
    moves: &TrayMoves,
    generator: &Generate,
    context: &Context,
) -> Result<Line, CandidateOutcome> {
    let (beam, mut best) = (BeamSearch::new(level, moves, BEAM_STATES), None::<Line>);
    // The widest takes many seconds, and seldom finds better.
    for &width in &BEAMS[..BEAMS.len() - 1] {
        let shorter = best.as_ref().map_or(LONGEST_BEAM, |line| line.len() - 2);
        best = beam.run(width, shorter, &context.watch).or(best);
        if best.as_ref().is_some_and(|line| line.len() <= generator.least_moves) {
            return Err(CandidateOutcome::Trivial);
        }
    }
    let best = best.ok_or(CandidateOutcome::TooLoose)?;
    generator.lengths().holds(best.len() - 1).then_some(best).ok_or(CandidateOutcome::TooLong)
}
