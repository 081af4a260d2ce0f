//! The answer of a count whose search tree was dealt out to jobs.

use gridproof_check::proof::Rejection;
use gridproof_check::verdict::Verdict;

use crate::app::render::shown;
use crate::base::error::{Result, bail};
use crate::engine::cubes::Total;
use crate::engine::job::Job;
use crate::engine::solvers::Context;
use crate::output::report::Report;

/// To check a count is to make it again. Up to this many results, that is soon done.
const MOST_CHECKED: u64 = 1_000_000;

pub fn report(
    Total { count, mut certificate }: Total,
    job: &Job,
    context: &Context,
) -> Result<Report> {
    let mut report = if count > MOST_CHECKED {
        let verdict = Verdict::Counted(usize::try_from(count).unwrap_or(usize::MAX));
        let statement = format!("The counts of the jobs add up to {count}.");
        let reason =
            "`gridproof verify` checks that by counting again, on the cores of one machine.";
        let mut report = Report::unchecked(verdict, statement, reason.into(), ());
        report.details = vec!["This result is unchecked until its certificate is verified.".into()];
        report
    } else {
        match certificate.check(&context.watch) {
            Ok(accepted) => shown(&accepted, context),
            Err(Rejection::Stopped(stop)) => return Ok(Report::default().stopped(&stop)),
            Err(Rejection::Wrong(reason)) => {
                bail!(
                    "a job has miscounted: {reason}; remove the .done files, and do the jobs again"
                )
            }
        }
    };
    report.certificate = Some(certificate);
    Ok(report.about(job.origin.clone(), 1, context.seed))
}
