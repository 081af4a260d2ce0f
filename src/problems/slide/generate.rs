//! Making levels as Move it!'s designers do: fill a tray at random, solve it, keep or discard it.

use std::ops::ControlFlow;

use gridproof_check::proof::moves::Lengths;

use super::answers::SolvedTrays;
use super::candidates::{CandidateCounts, CandidateOutcome, try_candidate};
use super::fill::Filler;
use super::questions::Generate;
use crate::base::watch::Stop;
use crate::engine::collector::Generated;
use crate::engine::question::{Checked, Outcome, Reported};
use crate::engine::solvers::Context;
use crate::engine::solvers::threads::in_order;
use crate::output::report::Report;

/// The search gives up after this many candidates in a row bring nothing.
const PATIENCE: usize = 20_000;
/// One that could not be filled or had too many states takes far longer, and counts as this many.
const SLOW_CANDIDATE: usize = 100;

/// What the generator came to. The counts are there even if it made no level.
#[derive(Debug)]
#[non_exhaustive]
pub struct GeneratedTrays {
    /// The levels with their certificate, if there are any.
    pub levels: Option<Checked<SolvedTrays>>,
    /// What became of the candidates. It is unchecked.
    pub candidates: CandidateCounts,
}

impl Reported for GeneratedTrays {
    fn into_report(self) -> Report {
        let mut report = self.levels.map(Reported::into_report).unwrap_or_default();
        report.details.push(self.candidates.in_words());
        with_counts(report, &self.candidates)
    }
}

/// The line that says why the generator stopped has the counts too, as it may be the only one.
pub(super) fn report(outcome: Outcome<GeneratedTrays>) -> Report {
    let counts = outcome.answer.as_ref().map(|generated| generated.candidates.clone());
    counts.iter().fold(outcome.into_report(), with_counts)
}

fn with_counts(report: Report, counts: &CandidateCounts) -> Report {
    report.with(counts.fields()).unchecked_in(&["candidates", "shares"])
}

pub(super) fn levels(
    generator: &Generate,
    count: usize,
    context: &Context,
) -> Outcome<GeneratedTrays> {
    let mut collector =
        match Generated::<Lengths, ()>::checked_by(generator.proved_lengths(), count, context) {
            Ok(collector) => collector,
            Err(stop) => return Outcome::nothing(stop),
        };
    let (mut candidates, mut wasted) = (CandidateCounts::default(), 0);
    let filler = Filler::new(generator);
    let try_one = |_: usize, context: &Context| try_candidate(generator, &filler, context);
    let ending = in_order(0.., context, try_one, |candidate| {
        let outcome = match candidate {
            Ok((level, solution)) => {
                let is_new = collector.add(level.board.canonical(), ((level, solution), ()));
                if is_new { CandidateOutcome::Kept } else { CandidateOutcome::Repeated }
            }
            Err(outcome) => outcome,
        };
        match collector.ensure_running(context) {
            Err(stop) if !collector.is_full() => return ControlFlow::Break(Some(stop)),
            _ => candidates.add(outcome),
        }
        let (found, tried) = (collector.results.len(), candidates.total());
        context.watch.report(|| format!("{found} of {count} found among {tried} candidates"));
        wasted = match outcome {
            CandidateOutcome::Kept => 0,
            CandidateOutcome::TooLoose | CandidateOutcome::Unfilled => wasted + SLOW_CANDIDATE,
            _ => wasted + 1,
        };
        if collector.is_full() {
            ControlFlow::Break(None)
        } else if wasted < PATIENCE {
            ControlFlow::Continue(())
        } else {
            let reason = format!("the candidates bring no new level: {}", candidates.advice());
            ControlFlow::Break(Some(Stop::GaveUp(reason)))
        }
    });
    let levels = collector.finish().map(|(accepted, _)| {
        Checked::new(accepted, context, |accepted| SolvedTrays::of(accepted.answer()))
    });
    Outcome { answer: Some(GeneratedTrays { levels, candidates }), stop: ending.flatten() }
}
