//! Varisat, with its proof traced.

use std::cell::RefCell;

use gridproof_check::model::Lit;
use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};
use varisat::{ExtendFormula, Solver};

use super::clash::Supposed;
use super::sat::Sat;
use super::trace::Trace;
use super::{Assignment, failure};
use crate::base::watch::{Stop, Watch};

pub fn with_solver(
    trace: &RefCell<Trace>,
    watch: &Watch,
    run: impl FnOnce(&mut dyn Sat) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut recorder = Recorder { trace, watch, next_id: 0 };
    let mut solver = Solver::new();
    solver.add_proof_processor(&mut recorder);
    run(&mut Varisat { solver, watch })
}

struct Varisat<'a> {
    solver: Solver<'a>,
    watch: &'a Watch,
}

impl Sat for Varisat<'_> {
    fn add(&mut self, clause: &[Lit]) {
        self.solver.add_clause(&theirs(clause));
    }

    fn suppose(&mut self, literals: &[Lit], _: i32) -> Result<Supposed, Stop> {
        self.solver.assume(&theirs(literals));
        self.solve(0)
    }

    fn solve(&mut self, _: usize) -> Result<Supposed, Stop> {
        if let Err(error) = self.solver.solve() {
            return self
                .watch
                .ensure_running()
                .and(Err(failure(format!("varisat failed: {error}"))));
        }
        let ours = |literal: &varisat::Lit| Lit(literal.to_dimacs() as i32);
        let clash = self.solver.failed_core().map(|core| core.iter().map(ours).collect());
        Ok(clash.map_or(Supposed::Possible, Supposed::Clash))
    }

    fn solution(&mut self, variables: usize) -> Assignment {
        let (model, mut values) = (self.solver.model(), vec![false; variables + 1]);
        for literal in model.into_iter().flatten().filter(|literal| literal.index() < variables) {
            values[literal.index() + 1] = literal.is_positive();
        }
        Assignment(values)
    }
}

fn theirs(literals: &[Lit]) -> Vec<varisat::Lit> {
    literals.iter().map(|literal| varisat::Lit::from_dimacs(literal.0 as isize)).collect()
}

struct Recorder<'a> {
    trace: &'a RefCell<Trace>,
    watch: &'a Watch,
    next_id: u64,
}

impl ProofProcessor for Recorder<'_> {
    fn process_step(&mut self, step: &CheckedProofStep, data: CheckerData) -> anyhow::Result<()> {
        let (id, clause, hints) = match *step {
            CheckedProofStep::AddClause { id, .. }
            | CheckedProofStep::DuplicatedClause { id, .. }
            | CheckedProofStep::TautologicalClause { id, .. } => {
                self.next_id = id + 1;
                self.trace.borrow_mut().input(id as i64 + 1);
                return Ok(());
            }
            CheckedProofStep::AtClause { id, clause, propagations, .. } => {
                (id, clause, propagations)
            }
            // With nothing assumed, this is the empty clause.
            CheckedProofStep::FailedAssumptions { failed_core, propagations } => {
                (self.next_id, failed_core, propagations)
            }
            _ => return Ok(()),
        };
        self.next_id = id + 1;
        let ours = |literal: &varisat::Lit| {
            literal.map_var(|var| data.user_from_proof_var(var).unwrap_or(var)).to_dimacs() as i64
        };
        let hints = hints.iter().map(|&hint| hint as i64 + 1);
        self.trace.borrow_mut().derived(id as i64 + 1, clause.iter().map(ours), hints);
        // Varisat has no time limit of its own, but an error here stops it.
        Ok(self.watch.ensure_running()?)
    }
}
