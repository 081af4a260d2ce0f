//! The loop that both SAT solvers run in.

use std::cell::RefCell;
use std::rc::Rc;

use gridproof_check::model::{Cnf, Lit};
use gridproof_check::rules::{Connection, Cut};
use tempfile::SpooledTempFile;

use super::clash::Supposed;
use super::helpers::{Winner, race};
use super::trace::Trace;
use super::{Assignment, Context, Session, Start, failure};
use crate::base::watch::{Stop, Watch};

pub trait Sat {
    fn add(&mut self, clause: &[Lit]);

    /// It may leave a hard formula undecided, and then goes on when nothing is supposed.
    fn solve(&mut self, variables: usize) -> Result<Supposed, Stop>;

    /// A solver may take no notice of the limit on `conflicts`.
    fn suppose(&mut self, literals: &[Lit], conflicts: i32) -> Result<Supposed, Stop>;

    /// Values for variables 1 to `variables`, just after something was found possible.
    fn solution(&mut self, variables: usize) -> Assignment;

    /// A solver may take no notice, so its solutions still have to be looked at.
    fn keep(&mut self, _connections: &[Connection], _variables: usize) {}

    /// A solver may take no notice.
    fn prefer(&mut self, _literals: &[Lit], _variables: usize) {}
}

#[cfg_attr(not(cadical), allow(unused_variables))]
pub fn with_solver(
    trace: &Rc<RefCell<Trace>>,
    start: Start,
    context: &Context,
    run: impl FnOnce(&mut dyn Sat) -> Result<(), Stop>,
) -> Result<(), Stop> {
    match context.solver {
        #[cfg(cadical)]
        solver if solver != super::Solver::Varisat => {
            super::cadical::with_solver(trace, start, context, run)
        }
        _ => super::varisat::with_solver(trace, &context.watch, run),
    }
}

pub fn load(solver: &mut dyn Sat, cnf: &Cnf, watch: &Watch) -> Result<(), Stop> {
    for (index, clause) in cnf.clauses().enumerate() {
        if index % 8192 == 0 {
            watch.ensure_running()?;
        }
        solver.add(clause);
    }
    Ok(())
}

/// How a solver's work on a model ended.
enum Ending {
    /// The session wanted no more solutions.
    Enough,
    /// The proof is in the solver's trace.
    Refuted,
    RefutedByHelpers(SpooledTempFile),
}

pub fn solve(session: &mut Session, context: &Context) -> Result<Option<SpooledTempFile>, Stop> {
    let cnf = session.model.to_cnf(&context.limits())?;
    let fixed = cnf.len() - session.added.len();
    // The solver is stopped by its trace when the disk is full, and by helpers that are quicker.
    let own = &context.cancellable();
    let trace = Rc::new(RefCell::new(Trace::new(&own.watch, session.mentions.take())));
    let (start, mut ending) = (session.start, Ending::Enough);
    let outcome = with_solver(&trace, start, own, |solver| {
        ending = exhaust(solver, cnf, session, context, &own.watch)?;
        Ok(())
    });
    let mut trace = trace.replace(Trace::ignored());
    session.mentions = trace.mentions.take();
    let numbering = |cuts: Vec<Cut>| {
        cuts.into_iter().try_for_each(|cut| session.add_cut(cut))?;
        Ok(session.numbering(fixed + session.added.len()))
    };
    match (outcome, ending, trace.fault.take()) {
        (Ok(()), Ending::Enough, _) => Ok(None),
        (Ok(()), Ending::RefutedByHelpers(proof), _) => Ok(Some(proof)),
        (_, _, Some(fault)) => Err(fault.into()),
        (Err(stop), ..) => Err(stop),
        (Ok(()), Ending::Refuted, None) => trace.into_proof(numbering, &own.watch).map(Some),
    }
}

fn exhaust(
    solver: &mut dyn Sat,
    cnf: Cnf,
    session: &mut Session,
    context: &Context,
    watch: &Watch,
) -> Result<Ending, Stop> {
    let variables = session.model.variables();
    load(solver, &cnf, watch)?;
    drop(cnf);
    solver.keep(session.connections, variables);
    loop {
        let mut outcome = solver.solve(variables)?;
        if let Supposed::Undecided = outcome {
            outcome = match race(session, context, watch, || solver.suppose(&[], -1))? {
                Winner::Solver(outcome) => outcome,
                Winner::Helpers(proof) => return Ok(Ending::RefutedByHelpers(proof)),
            };
        }
        match outcome {
            Supposed::Possible => {}
            Supposed::Clash(_) => return Ok(Ending::Refuted),
            Supposed::Undecided => return Err(failure("the solver gave no answer")),
        }
        let Some(clauses) = session.offer(&solver.solution(variables))? else {
            return Ok(Ending::Enough);
        };
        clauses.iter().for_each(|clause| solver.add(clause));
        watch.ensure_running()?;
    }
}
