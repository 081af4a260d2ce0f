//! Many questions to one solver, with no proof: can these literals all be true?

use std::cell::RefCell;
use std::rc::Rc;

use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::Connection;

use super::clash::Supposed;
use super::sat::{self, Sat};
use super::trace::Trace;
use super::{Assignment, Context, Start, cuts, failure};
use crate::base::watch::{Stop, Watch};

pub struct Trials<'a> {
    solver: &'a mut dyn Sat,
    variables: usize,
    connections: &'a [Connection],
    watch: &'a Watch,
}

pub enum Trial<T = Assignment> {
    Possible(T),
    /// These of the supposed literals cannot all hold.
    Clash(Vec<Lit>),
    /// The solver has used up its conflicts.
    Undecided,
}

/// Gives `run` a solver whose solutions obey the model and keep the connections.
pub fn with_trials<T>(
    model: &Model,
    connections: &[Connection],
    context: &Context,
    run: impl FnOnce(&mut Trials) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let (cnf, mut result) = (model.to_cnf(&context.limits())?, None);
    let ignored = Rc::new(RefCell::new(Trace::ignored()));
    sat::with_solver(&ignored, Start::Anywhere, context, |solver| {
        sat::load(solver, &cnf, &context.watch)?;
        let (variables, watch) = (cnf.variables(), &context.watch);
        solver.keep(connections, variables);
        result = Some(run(&mut Trials { solver, variables, connections, watch })?);
        Ok(())
    })?;
    result.ok_or_else(|| failure("the solver gave no answer"))
}

impl Trials<'_> {
    /// One that is in no clause yet.
    pub fn variable(&mut self) -> Lit {
        self.variables += 1;
        Lit(self.variables as i32)
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.solver.add(clause);
    }

    /// From now on the solver tries these first. Only CaDiCaL takes notice.
    pub fn prefer(&mut self, literals: &[Lit]) {
        self.solver.prefer(literals, self.variables);
    }

    /// Negative `conflicts` set no limit.
    pub fn suppose(&mut self, literals: &[Lit], conflicts: i32) -> Result<Trial, Stop> {
        loop {
            self.watch.ensure_running()?;
            let solution = match self.solver.suppose(literals, conflicts)? {
                Supposed::Possible => self.solver.solution(self.variables),
                Supposed::Clash(culprits) => return Ok(Trial::Clash(culprits)),
                Supposed::Undecided => return Ok(Trial::Undecided),
            };
            let cuts = cuts::against(self.connections, &solution);
            if cuts.is_empty() {
                return Ok(Trial::Possible(solution));
            }
            cuts.iter().for_each(|(_, clause)| self.solver.add(clause));
        }
    }
}
