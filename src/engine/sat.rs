//! The loop that both SAT solvers run in.

use std::cell::RefCell;
use std::rc::Rc;

use tempfile::SpooledTempFile;

use super::trace::Trace;
use super::{Context, Session, Solution, Start};
use crate::model::{Cnf, Lit};
use crate::watch::Stop;

pub trait Sat {
    fn add(&mut self, clause: &[Lit]);

    /// Values for variables 1 to `variables`, or `None` if there is no solution.
    fn solve(&mut self, variables: usize) -> Result<Option<Solution>, Stop>;
}

#[cfg_attr(not(feature = "cadical"), allow(unused_variables))]
pub fn solve(
    session: &mut Session,
    start: Start,
    context: &Context,
) -> Result<Option<SpooledTempFile>, Stop> {
    let cnf = session.model.to_cnf()?;
    let fixed = cnf.len() - session.added.len();
    let trace = Rc::new(RefCell::new(Trace::default()));
    let run = |solver: &mut dyn Sat| exhaust(solver, cnf, session, context);
    let refuted = match context.solver {
        #[cfg(feature = "cadical")]
        super::Solver::Auto | super::Solver::Cadical => {
            super::cadical::with_solver(&trace, start, context, run)
        }
        _ => super::varisat::with_solver(&trace, &context.watch, run),
    }?;
    let numbering = || session.numbering(fixed + session.added.len());
    refuted.then(|| trace.take().into_proof(&numbering(), &context.watch)).transpose()
}

/// Returns true if the solutions ran out before the session had enough.
fn exhaust(
    solver: &mut dyn Sat,
    cnf: Cnf,
    session: &mut Session,
    context: &Context,
) -> Result<bool, Stop> {
    for (index, clause) in cnf.clauses().enumerate() {
        if index % 8192 == 0 {
            context.watch.go_on()?;
        }
        solver.add(clause);
    }
    drop(cnf);
    while let Some(solution) = solver.solve(session.model.variables())? {
        let Some(clauses) = session.offer(&solution)? else { return Ok(false) };
        clauses.iter().for_each(|clause| solver.add(clause));
        context.watch.go_on()?;
    }
    Ok(true)
}
