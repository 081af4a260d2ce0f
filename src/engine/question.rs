//! Questions as values, and their typed answers.

use std::num::NonZero;
use std::time::Duration;

use gridproof_check::certificate::{Accepted, Problem};
use gridproof_check::model::{Lit, Model};
use gridproof_check::proof::{Checker, Rejection};
use gridproof_check::verdict::Proved;

use super::collector::MOST_RESULTS;
use super::solvers::stop_for;
use super::solvers::threads::with_large_stack;
use super::solvers::{Attempt, Context, Solver};
use crate::base::error::{Error, Result, bail};
use crate::base::watch::{Limits, Stop, Watch, all_cores};
use crate::io::certificate::Certificate;
use crate::output::report::Report;

/// Something that gridproof can be asked. Only this crate implements it.
pub trait Question: Send + Sync + 'static {
    /// It is a [`Checked`] value wherever there is a certificate.
    type Answer: Reported + Send;

    /// Searches, and has the answer checked. The error is a question that is past a limit.
    fn ask(&self, settings: &Settings, watch: &Watch) -> Result<Outcome<Self::Answer>, Error> {
        let Settings { count, seed, timeout, threads, solver } = *settings;
        if !(1..=MOST_RESULTS).contains(&count) {
            bail!("the count is at least 1 and at most {MOST_RESULTS}");
        }
        let context = Context::new(solver, seed, threads.get(), watch.part(timeout));
        with_large_stack(|| self.answer(count, &context))
    }

    /// Every verdict that it gives has passed the checker, so its proof can be split.
    #[doc(hidden)]
    const IS_PROVING: bool;

    /// Checks the limits first, since a program may have set the fields to anything.
    #[doc(hidden)]
    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>, Error>;

    /// The model for outside solvers.
    #[doc(hidden)]
    fn export(&self, _: &Exporting) -> Result<Exported, Error> {
        bail!("this command has no model to export")
    }
}

/// How a question is searched. The fields are the options that all commands share.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Settings {
    /// How many results to find or generate, no two alike. It is 1 at first.
    pub count: usize,
    /// The same seed gives the same boards. It is random at first.
    pub seed: u64,
    /// When to give up, keeping what was found. It is 600 seconds at first.
    pub timeout: Option<Duration>,
    /// How many cores to use. It is all of them at first.
    pub threads: NonZero<usize>,
    /// The engine.
    pub solver: Solver,
}

impl Settings {
    pub(crate) const TIMEOUT: Option<Duration> = Some(Duration::from_secs(600));

    /// It is short, so that it is easy to type again.
    pub(crate) fn random_seed() -> u64 {
        fastrand::u64(..1_000_000_000)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            count: 1,
            seed: Settings::random_seed(),
            timeout: Settings::TIMEOUT,
            threads: all_cores(),
            solver: Solver::Auto,
        }
    }
}

/// What came of a question. Work that was stopped may still have found something.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome<A> {
    /// It is missing only if the work was stopped before it had anything.
    pub answer: Option<A>,
    pub(crate) stop: Option<Stop>,
}

impl<A> Outcome<A> {
    pub(crate) fn settled(answer: A) -> Self {
        Outcome { answer: Some(answer), stop: None }
    }

    pub(crate) fn nothing(stop: Stop) -> Self {
        Outcome { answer: None, stop: Some(stop) }
    }

    /// Why the work ended before the question was settled, if it did.
    pub fn stopped(&self) -> Option<String> {
        self.stop.as_ref().map(Stop::to_string)
    }
}

impl<A: Reported> Outcome<A> {
    /// The text, the JSON and the pictures that the command line would give.
    pub fn into_report(self) -> Report {
        let report = self.answer.map(A::into_report).unwrap_or_default();
        self.stop.iter().fold(report, Report::stopped)
    }
}

/// An answer that can be shown.
pub trait Reported {
    fn into_report(self) -> Report;
}

/// What is read off an accepted claim.
pub trait Described {
    fn describe(&self, proved: &Proved) -> Report;
}

/// An answer that the checker has accepted, with its certificate.
#[derive(Debug)]
pub struct Checked<T> {
    value: T,
    proved: Proved,
    certificate: Certificate,
}

impl<T> Checked<T> {
    /// `read` makes the value of the accepted claim. The search's proofs go into the certificate.
    pub(crate) fn new<P: Problem>(
        accepted: Accepted<P>,
        context: &Context,
        read: impl FnOnce(&Accepted<P>) -> T,
    ) -> Self {
        let (value, proved) = (read(&accepted), accepted.proved().clone());
        let proofs = std::mem::take(&mut *context.proofs());
        Checked { value, proved, certificate: Certificate::of(accepted, Box::new(proofs)) }
    }

    /// The boards and figures of the answer.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The verdict, with what it means in words.
    pub fn proved(&self) -> &Proved {
        &self.proved
    }

    /// The evidence, to save or to check again.
    pub fn certificate(&mut self) -> &mut Certificate {
        &mut self.certificate
    }
}

impl<T: Described> Reported for Checked<T> {
    fn into_report(self) -> Report {
        let mut report = self.value.describe(&self.proved);
        report.certificate = Some(self.certificate);
        report
    }
}

/// A problem of which something can be claimed even when a search or a check does not finish.
pub trait Provable: Problem<Answer: PartialEq> + PartialEq {
    /// What needs no proof, such as the boards found so far.
    fn without_proofs(&self, answer: Self::Answer) -> Option<(Self, Self::Answer)>;
}

/// Has the answer checked. If the search or the check did not finish, keeps what needs no proof.
pub fn settle<P: Provable, T>(
    problem: &P,
    Attempt { answer, stop }: Attempt<P::Answer>,
    context: &Context,
    read: impl FnOnce(&Accepted<P>) -> T,
) -> Outcome<Checked<T>> {
    let whole = stop.is_none().then_some(&answer);
    let stop = match stop {
        Some(stop) => stop,
        None => match check(problem, &answer, context.limits(), context) {
            Ok(accepted) => return Outcome::settled(Checked::new(accepted, context, read)),
            Err(rejection) => stop_for(rejection),
        },
    };
    let Some((lesser, rest)) = problem.without_proofs(answer.clone()) else {
        return Outcome::nothing(stop);
    };
    // Boards are quick to check, so that is done even after the time is up.
    let Ok(accepted) = check(&lesser, &rest, Limits::none(), context) else {
        return Outcome::nothing(stop);
    };
    // If nothing had to be left out, the question is settled after all.
    let is_settled = whole == Some(&rest) && lesser == *problem;
    let answer = Some(Checked::new(accepted, context, read));
    Outcome { answer, stop: (!is_settled).then_some(stop) }
}

fn check<P: Problem>(
    problem: &P,
    answer: &P::Answer,
    limits: Limits,
    context: &Context,
) -> Result<Accepted<P>, Rejection> {
    context.watch.report(|| "checking the answer".into());
    let workers = |jobs, job: &(dyn Fn(usize) + Sync)| context.watch.share_out(jobs, job);
    let mut proofs = context.proofs();
    Accepted::new(problem, answer, Checker::new(&mut *proofs, limits).with_workers(&workers))
}

/// How a model is to be exported.
pub struct Exporting {
    /// The value to reach, if the problem optimises.
    pub bound: Option<usize>,
    pub breaks_symmetry: bool,
    pub limits: Limits,
}

/// A model, with notes that say what its variables mean.
pub struct Exported {
    pub model: Model,
    pub notes: Vec<String>,
}

impl Exported {
    pub fn new(model: Model, meanings: impl Iterator<Item = (Lit, String)>) -> Self {
        let open = meanings.filter(|(literal, _)| literal.variable() != Lit::TRUE.variable());
        let meanings = open.map(|(literal, meaning)| format!("variable {}: {meaning}", literal.0));
        let mut notes = crate::io::models::heading(&model);
        if model.symmetry_breaking.is_some() {
            notes.push("`export --no-symmetry-breaking` leaves that out.".into());
        }
        notes.extend(meanings);
        Exported { notes, model }
    }
}

/// For a model that could not be built. Whoever has a watch looks at that first.
pub fn unbuilt(stop: Stop) -> Error {
    Error::new(stop.to_string())
}
