//! How one parameter changes what the generator yields.

use std::ops::ControlFlow;

use serde::Serialize;

use super::candidates::{CandidateCounts, CandidateFields, CandidateOutcome, try_candidate};
use super::fill::Filler;
use super::questions::{Generate, Sweep};
use crate::base::watch::Stop;
use crate::engine::question::{Outcome, Reported};
use crate::engine::solvers::Context;
use crate::engine::solvers::threads::in_order;
use crate::output::report::Report;

/// The yield for each value of a parameter. These are estimates, and have no certificate.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SweepTable {
    /// The name of the parameter.
    pub parameter: String,
    /// The candidates for each value.
    pub samples: usize,
    /// One for each value that was finished.
    pub rows: Vec<SweepRow>,
}

/// The yield for one value.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SweepRow {
    /// The value of the parameter.
    pub value: f64,
    /// What became of the candidates.
    pub candidates: CandidateCounts,
    /// The most moves that a level which was kept takes.
    pub longest: usize,
}

/// `generators` has one for each value.
pub(super) fn table(
    sweep: &Sweep,
    generators: &[Generate],
    context: &Context,
) -> Outcome<SweepTable> {
    let Sweep { ref parameter, samples, .. } = *sweep;
    let mut rows = Vec::new();
    let ending = sweep.values.iter().zip(generators).try_for_each(|(&value, generator)| {
        context.watch.report(|| format!("{parameter} = {value}"));
        sample(generator, value, samples, context).map(|row| rows.push(row))
    });
    let table = SweepTable { parameter: parameter.clone(), samples, rows };
    Outcome { answer: Some(table), stop: ending.err() }
}

fn sample(
    generator: &Generate,
    value: f64,
    samples: usize,
    context: &Context,
) -> Result<SweepRow, Stop> {
    let mut row = SweepRow { value, candidates: CandidateCounts::default(), longest: 0 };
    // A context of its own, so that the evidence, which nobody asked for, is dropped.
    let fresh = Context::new(context.solver, context.seed, context.threads, context.watch.clone());
    let filler = Filler::new(generator);
    let try_one = |_, context: &Context| try_candidate(generator, &filler, context);
    let stop = in_order(0..samples, &fresh, try_one, |candidate| {
        if let Ok((_, solution)) = &candidate {
            row.longest = row.longest.max(solution.line.len() - 1);
        }
        row.candidates.add(candidate.err().unwrap_or(CandidateOutcome::Kept));
        context.watch.ensure_running().map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    stop.map_or(Ok(row), Err)
}

impl SweepRow {
    fn text(&self) -> String {
        use CandidateOutcome::*;
        let SweepRow { value, candidates, longest } = self;
        let [kept, unsolvable, trivial] =
            [Kept, Unsolvable, Trivial].map(|outcome| 100.0 * candidates.share(outcome));
        let other = (100.0 - kept - unsolvable - trivial).max(0.0);
        let shares = format!("{kept:>5.1}%  {unsolvable:>9.1}%  {trivial:>6.1}%  {other:>5.1}%");
        let bar = "█".repeat((kept / 2.0).ceil() as usize);
        format!("{value:>12}  {shares}  {longest:>7}  {bar}")
    }
}

impl Reported for SweepTable {
    fn into_report(self) -> Report {
        #[derive(Serialize)]
        struct RowFields<'a> {
            #[serde(flatten)]
            candidates: CandidateFields,
            parameter: &'a str,
            setting: f64,
            longest: usize,
            checked: bool,
        }
        let SweepTable { parameter, samples, rows } = &self;
        let heading = format!("{parameter:>12}    Kept  Unsolvable  Trivial   Other  Longest");
        let text = [heading].into_iter().chain(rows.iter().map(SweepRow::text));
        let lines = rows.iter().map(|row| RowFields {
            candidates: row.candidates.fields(),
            parameter,
            setting: row.value,
            longest: row.longest,
            checked: false,
        });
        let mut report = Report::table(text.collect(), lines.collect());
        let caveat = "The shares are unchecked estimates.";
        report.details.push(format!("Each row has {samples} candidates. {caveat}"));
        report
    }
}
