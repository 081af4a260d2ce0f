//! What the tests of all problems share.

use fastrand::Rng;
use gridproof_check::certificate::{Accepted, Countable, Problem};
use gridproof_check::model::Model;
use gridproof_check::proof::tree::{MOST_SHOWN, Plan, Showing};
use gridproof_check::proof::{Checker, Rejection};
use gridproof_check::verdict::{Proved, Verdict};
use sha2::{Digest, Sha256};

use crate::base::watch::Limits;
use crate::engine::solvers::testing::{checked, context};
use crate::engine::solvers::{Attempt, Context, Solver};
use crate::io::models::{write_dimacs, write_lp};
use crate::output::report::Report;

/// A finished search, whose proofs stay at hand for trying other claims against them.
pub struct Searched<P: Problem> {
    pub answer: P::Answer,
    pub proved: Proved,
    context: Context,
}

pub fn searched<P: Problem + std::fmt::Debug>(
    problem: &P,
    solver: Solver,
    search: impl FnOnce(&Context) -> Attempt<P::Answer>,
) -> Searched<P> {
    let context = context(solver, 1);
    let Attempt { answer, stop } = search(&context);
    assert_eq!(stop, None, "{problem:?} by {solver:?}");
    match checked(&context, |checker| problem.verify(&answer, checker)) {
        Ok(proved) => Searched { answer, proved, context },
        Err(rejection) => panic!("{problem:?} by {solver:?}: {rejection}"),
    }
}

impl<P: Problem> Searched<P> {
    #[track_caller]
    pub fn accept(&self, problem: &P, answer: &P::Answer) -> Proved {
        checked(&self.context, |checker| problem.verify(answer, checker)).unwrap()
    }

    #[track_caller]
    pub fn assert_rejects(&self, problem: &P, answer: &P::Answer, reason: &str) {
        match checked(&self.context, |checker| problem.verify(answer, checker)) {
            Err(Rejection::Wrong(given)) => assert!(given.contains(reason), "{given}"),
            other => panic!("expected a rejection with {reason:?}, got {other:?}"),
        }
    }
}

/// Counts by a search tree of a random depth, with the open cells in a random order, on two cores.
/// The answer has to verify, and to show as many things as it counts.
pub fn by_tree<P: Countable + std::fmt::Debug>(
    problem: &P,
    (method, mut order): (&str, Vec<usize>),
    rng: &mut Rng,
) -> Accepted<P> {
    rng.shuffle(&mut order);
    let plan = Plan { method: method.into(), order, depth: rng.usize(..7) };
    let context = context(Solver::Auto, 1);
    let workers = |jobs, job: &(dyn Fn(usize) + Sync)| context.watch.share_out(jobs, job);
    let counted = {
        let mut proofs = context.proofs();
        let checker = Checker::new(&mut *proofs, Limits::none()).with_workers(&workers);
        Accepted::by_counting(problem, plan, checker.showing(Showing::AllUpTo(MOST_SHOWN)))
    };
    let counted = counted.unwrap_or_else(|rejection| panic!("{problem:?}: {rejection}"));
    let verified = checked(&context, |checker| problem.verify(counted.answer(), checker));
    assert_eq!(&verified.unwrap(), counted.proved());
    let shown = counted.shown().len();
    let verdict = if shown == 0 { Verdict::None } else { Verdict::Counted(shown) };
    assert_eq!(counted.proved().verdict, verdict, "{problem:?}");
    counted
}

/// The answer in the certificate of work that has finished.
pub fn answer_in<P: gridproof_check::certificate::ProblemKind>(mut report: Report) -> P::Answer {
    assert_ne!(report.verdict(), Some(crate::Verdict::Unknown), "{report}");
    let checked = report.certificate().unwrap().check(&crate::Watch::new()).unwrap();
    checked.of_kind::<P>().unwrap().answer().clone()
}

/// Changes whenever a clause or a row of the models does.
pub fn fingerprint(models: impl IntoIterator<Item = Model>) -> String {
    let mut text = Vec::new();
    for model in models {
        write_dimacs(
            &model.to_cnf(&Limits::none()).unwrap(),
            &[model.encoding.to_owned()],
            &mut text,
        )
        .unwrap();
        write_lp(&model.to_linear(&Limits::none()).unwrap(), &[], &mut text).unwrap();
    }
    Sha256::digest(&text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
