//! The SAT and ILP solvers behind one function, and the context that a search runs in.

#[cfg(cadical)]
pub mod cadical;
pub mod cases;
mod clash;
#[cfg(test)]
mod comparison;
mod counting;
mod cuts;
mod delegate;
mod helpers;
mod ilp;
mod proof_store;
#[cfg(cadical)]
mod propagator;
mod relaxation;
mod sat;
mod session;
#[cfg(test)]
mod tests;
pub mod threads;
mod trace;
mod trials;
mod varisat;
mod walk;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use clash::narrow;
pub use counting::Counting;
pub use delegate::{Delegate, Gather};
use fastrand::Rng;
use gridproof_check::model::{Lit, Model};
use gridproof_check::proof::{Refutation, Rejection, System};
use gridproof_check::rules::{Connection, Cut};
pub use proof_store::{ProofStore, spool};
pub use session::{Find, Packed, Session};
pub use trials::{Trial, Trials, with_trials};
pub use walk::Walk;

use super::budget::Budget;
use crate::base::watch::{Limits, Stop, Watch};

/// The engine that searches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Solver {
    /// Counting arguments, then a fast special search, then SAT
    #[default]
    Auto,
    /// The SAT solver CaDiCaL alone
    #[cfg(cadical)]
    Cadical,
    /// The SAT solver varisat alone
    Varisat,
    /// Integer linear programming alone
    Ilp,
}

/// How one problem is to be searched, and where its proofs go.
#[derive(Clone)]
pub struct Context {
    pub solver: Solver,
    pub seed: u64,
    pub threads: usize,
    pub watch: Watch,
    proofs: Arc<Mutex<ProofStore>>,
    delegate: Option<Arc<dyn Delegate>>,
    /// This is one of several parts of the work that do not depend on each other.
    pub is_part: bool,
}

impl Context {
    pub fn new(solver: Solver, seed: u64, threads: usize, watch: Watch) -> Self {
        let (proofs, delegate, watch) = (Arc::default(), None, watch.on_cores(threads));
        Context { solver, seed, threads, watch, proofs, delegate, is_part: false }
    }

    pub fn delegating(self, delegate: Arc<dyn Delegate>) -> Context {
        Context { delegate: Some(delegate), ..self }
    }

    pub fn delegate(&self) -> Option<&dyn Delegate> {
        self.delegate.as_deref()
    }

    /// The same context with a watch that can be cancelled alone.
    pub fn cancellable(&self) -> Context {
        Context { watch: self.watch.part(None), ..self.clone() }
    }

    pub fn is_delegating(&self) -> bool {
        self.delegate.is_some()
    }

    /// The bound to try next, of those that are `open`, in a search for the fewest of something.
    /// Small bounds are quick, so it climbs. But each bound may cost a delegate a round of jobs, so
    /// it then tries the one that would prove the best so far.
    pub fn next_bound(&self, open: &Range<usize>, has_best: bool) -> Option<usize> {
        if has_best && self.is_delegating() { open.clone().last() } else { open.clone().next() }
    }

    /// For work that is never handed to a delegate.
    pub fn alone(&self) -> Context {
        Context { delegate: None, ..self.clone() }
    }

    /// Whether arguments and special searches may run ahead of the solver.
    pub fn is_auto(&self) -> bool {
        self.solver == Solver::Auto
    }

    /// The context for part `index` of the work: one thread, no progress, and a seed of its own.
    pub fn part(&self, index: usize) -> Context {
        // Neighbouring seeds must not give the same parts in another order.
        let seed = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ index as u64).u64(..);
        Context {
            seed,
            threads: 1,
            watch: self.watch.quiet().on_cores(1),
            is_part: true,
            ..self.clone()
        }
    }

    /// The same cores with another seed, for round `index` of a search.
    pub fn round(&self, index: usize) -> Context {
        Context { seed: self.part(index).seed, ..self.clone() }
    }

    /// What comes of such work depends on the clock, so a delegate could not repeat it.
    pub fn limited(&self, limit: Duration) -> Context {
        Context { watch: self.watch.part(Some(limit)), ..self.alone() }
    }

    /// With only a part of the time that is left.
    pub fn share(&self, parts: u32) -> Context {
        Context {
            watch: self.watch.part(self.watch.time_left().map(|left| left / parts)),
            ..self.clone()
        }
    }

    /// For work that may be given up. It gets one core, so that it always ends at the same step.
    pub fn within(&self, budget: Budget) -> Context {
        Context { watch: budget.on(&self.watch).on_cores(1), threads: 1, ..self.alone() }
    }

    /// For explaining an answer. Time stays over to check its proof.
    pub fn briefly(&self) -> Context {
        self.share(4).within(Budget::BRIEF)
    }

    pub fn limits(&self) -> Limits {
        self.watch.limits()
    }

    pub fn rng(&self) -> Rng {
        Rng::with_seed(self.seed)
    }

    pub fn proofs(&self) -> MutexGuard<'_, ProofStore> {
        self.proofs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a search has to show. If it was stopped, the answer is what it had by then.
pub struct Attempt<A> {
    pub answer: A,
    pub stop: Option<Stop>,
}

impl<A> Attempt<A> {
    /// Runs a search that fills in its answer as it goes.
    pub fn of(mut answer: A, search: impl FnOnce(&mut A) -> Result<(), Stop>) -> Self {
        let stop = search(&mut answer).err();
        Attempt { answer, stop }
    }

    pub fn map<B>(self, change: impl FnOnce(A) -> B) -> Attempt<B> {
        Attempt { answer: change(self.answer), stop: self.stop }
    }
}

impl<T> Attempt<Option<T>> {
    /// For a search that may end with a result, and has none if it is stopped.
    pub fn ending(outcome: Result<Option<T>, Stop>) -> Self {
        Attempt::of(None, |answer| outcome.map(|result| *answer = result))
    }
}

/// The value of each variable of a model.
pub struct Assignment(Vec<bool>);

impl Assignment {
    pub fn holds(&self, literal: Lit) -> bool {
        self.0[literal.variable()] == literal.is_positive()
    }
}

/// What a search makes of a solution.
pub enum Reply {
    Enough,
    /// Go on with these clauses, of which one at least rules the solution out.
    Exclude(Vec<Vec<Lit>>),
}

/// Where a solver starts to look. Only CaDiCaL takes notice.
#[derive(Clone, Copy)]
#[cfg_attr(not(cadical), allow(dead_code))]
pub enum Start<'a> {
    Anywhere,
    /// Afresh for each solution, with these variables set at random, so that solutions differ.
    Random(&'a [Lit]),
    /// Afresh for each solution, keeping as much as it can of a random choice of literals.
    /// Phases alone would be overruled by those of the variables that count.
    Scattered(&'a dyn Fn(&mut Rng) -> Vec<Lit>),
    /// With these literals true.
    Near(&'a [Lit]),
    /// The same, where they are a good guess at a solution that is hard to find.
    Towards(&'a [Lit]),
}

/// Shows solutions to `reply` until it has had enough, which gives `None`, or there are no more,
/// which gives a refutation of the model with every excluding clause added.
pub fn solve(
    model: Model,
    start: Start,
    context: &Context,
    reply: impl FnMut(&Assignment) -> Reply,
) -> Result<Option<Refutation>, Stop> {
    Ok(solve_connected(model, &[], start, context, reply)?.map(|(refutation, _)| refutation))
}

/// As [`solve`], for the solutions that keep the connections. The refutation comes with its cuts.
pub fn solve_connected(
    model: Model,
    connections: &[Connection],
    start: Start,
    context: &Context,
    mut reply: impl FnMut(&Assignment) -> Reply,
) -> Result<Option<(Refutation, Vec<Cut>)>, Stop> {
    context.watch.ensure_running()?;
    let mut cuts = Vec::new();
    let mut reply = |solution: &Assignment| {
        let (broken, clauses): (Vec<_>, Vec<_>) =
            cuts::against(connections, solution).into_iter().unzip();
        cuts.extend(broken);
        if clauses.is_empty() { reply(solution) } else { Reply::Exclude(clauses) }
    };
    let mut session = Session::new(model, start, &mut reply);
    let (system, suffix, proof) = match (context.solver, &context.delegate) {
        (Solver::Ilp, _) => (System::BranchTree, "tree", ilp::solve(&mut session, context)?),
        (_, Some(delegate)) => (System::Lrat, "lrat", delegate.solve(&mut session, context)?),
        (_, None) => {
            session.connections = connections;
            (System::Lrat, "lrat", session.solve(context)?)
        }
    };
    let Some(proof) = proof else { return Ok(None) };
    let (encoding, propagated) = (session.model.encoding.to_owned(), session.cuts);
    let member = context.proofs().keep(suffix, proof)?;
    cuts.extend(propagated);
    Ok(Some((Refutation { encoding, system, member }, cuts)))
}

/// One solution as `decode` reads it, or a refutation.
pub fn solve_once<T>(
    model: Model,
    start: Start,
    context: &Context,
    decode: impl Fn(&Assignment) -> T,
) -> Result<Result<T, Refutation>, Stop> {
    let mut found = None;
    let refutation = solve(model, start, context, |solution| {
        found = Some(decode(solution));
        Reply::Enough
    })?;
    found.map(Ok).or(refutation.map(Err)).ok_or_else(|| failure("the solver gave no answer"))
}

/// A fault of ours or of a solver. It ends in `unknown`, never in a verdict.
pub fn failure(cause: impl std::fmt::Display) -> Stop {
    Stop::GaveUp(format!("{cause}; this is a fault in gridproof, please report it"))
}

pub fn stop_for(rejection: Rejection) -> Stop {
    match rejection {
        Rejection::Stopped(stop) => stop,
        Rejection::Wrong(reason) => failure(format!("the checker refused the answer: {reason}")),
    }
}

#[cfg(test)]
pub mod testing {
    use clap::ValueEnum;
    use gridproof_check::proof::Checker;

    use super::*;

    pub fn context(solver: Solver, seed: u64) -> Context {
        Context::new(solver, seed, 2, Watch::new())
    }

    pub fn all_solvers() -> impl Iterator<Item = Solver> + Clone {
        Solver::value_variants().iter().copied()
    }

    pub fn random_model(clauses: usize, rng: &mut Rng) -> Model {
        let mut model = Model::new("test");
        let variables = (0..40).map(|_| model.variable()).collect::<Vec<_>>();
        for _ in 0..clauses {
            let chosen = rng.choose_multiple(&variables, 3);
            model.clause(chosen.into_iter().map(|literal| literal.is(rng.bool())));
        }
        model.between(15..=25, variables);
        model
    }

    /// Runs a check against the proofs that searches have left in the context.
    pub fn checked<T>(context: &Context, check: impl FnOnce(&mut Checker) -> T) -> T {
        check(&mut Checker::new(&mut *context.proofs(), context.limits()))
    }
}
