//! The loop that both SAT solvers run in.

use std::cell::RefCell;
use std::rc::Rc;

use gridproof_check::model::{Cnf, Lit};
use gridproof_check::rules::{Connection, Cut};
use tempfile::SpooledTempFile;

use super::clash::Supposed;
use super::trace::Trace;
use super::{Assignment, Context, Session, Start};
use crate::base::watch::{Stop, Watch};

pub trait Sat {
    fn add(&mut self, clause: &[Lit]);

    /// Values for variables 1 to `variables`, or `None` if there is no solution.
    fn solve(&mut self, variables: usize) -> Result<Option<Assignment>, Stop>;

    /// A solver may take no notice of the limit on `conflicts`.
    fn suppose(&mut self, literals: &[Lit], conflicts: i32) -> Result<Supposed, Stop>;

    /// Values for variables 1 to `variables`, just after something was found possible.
    fn solution(&mut self, variables: usize) -> Assignment;

    /// A solver may take no notice, so its solutions still have to be looked at.
    fn keep(&mut self, _connections: &[Connection], _variables: usize) {}

    /// A solver may take no notice.
    fn prefer(&mut self, _literals: &[Lit], _variables: usize) {}
}

#[cfg_attr(not(feature = "cadical"), allow(unused_variables))]
pub fn with_solver(
    trace: &Rc<RefCell<Trace>>,
    start: Start,
    context: &Context,
    run: impl FnOnce(&mut dyn Sat) -> Result<bool, Stop>,
) -> Result<bool, Stop> {
    match context.solver {
        #[cfg(feature = "cadical")]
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

pub fn solve(session: &mut Session, context: &Context) -> Result<Option<SpooledTempFile>, Stop> {
    let cnf = session.model.to_cnf(&context.limits())?;
    let fixed = cnf.len() - session.added.len();
    // The trace stops the solver when the disk is full.
    let context = &context.cancellable();
    let trace = Rc::new(RefCell::new(Trace::new(&context.watch, session.mentions.take())));
    let start = session.start;
    let run = |solver: &mut dyn Sat| exhaust(solver, cnf, session, context);
    let refuted = with_solver(&trace, start, context, run);
    let mut trace = trace.replace(Trace::ignored());
    session.mentions = trace.mentions.take();
    if let Some(fault) = trace.fault.take().filter(|_| refuted != Ok(false)) {
        return Err(fault.into());
    }
    let numbering = |cuts: Vec<Cut>| {
        cuts.into_iter().try_for_each(|cut| session.add_cut(cut))?;
        Ok(session.numbering(fixed + session.added.len()))
    };
    refuted?.then(|| trace.into_proof(numbering, &context.watch)).transpose()
}

/// Returns true if the solutions ran out before the session had enough.
fn exhaust(
    solver: &mut dyn Sat,
    cnf: Cnf,
    session: &mut Session,
    context: &Context,
) -> Result<bool, Stop> {
    load(solver, &cnf, &context.watch)?;
    drop(cnf);
    solver.keep(session.connections, session.model.variables());
    while let Some(solution) = solver.solve(session.model.variables())? {
        let Some(clauses) = session.offer(&solution)? else { return Ok(false) };
        clauses.iter().for_each(|clause| solver.add(clause));
        context.watch.ensure_running()?;
    }
    Ok(true)
}
