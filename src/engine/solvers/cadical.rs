//! CaDiCaL, with its proof traced.

use std::cell::RefCell;
use std::ffi::OsString;
use std::rc::Rc;
use std::sync::LazyLock;

use cadical_sys::{CaDiCal, ProofTracer, Status, Terminator};
use fastrand::Rng;
use gridproof_check::model::Lit;
use gridproof_check::rules::Connection;

use super::clash::Supposed;
use super::propagator::Propagator;
use super::sat::Sat;
use super::trace::Trace;
use super::{Assignment, Context, Start, failure};
use crate::base::watch::{Stop, Watch};

/// A formula that takes more is worth the other cores. It is about a second of work.
const HARD_CONFLICTS: i32 = 20_000;

struct Cadical<'a> {
    solver: CaDiCal,
    start: Start<'a>,
    rng: Rng,
    trace: Rc<RefCell<Trace>>,
    watch: &'a Watch,
}

pub(super) fn with_solver(
    trace: &Rc<RefCell<Trace>>,
    start: Start,
    context: &Context,
    run: impl FnOnce(&mut dyn Sat) -> Result<(), Stop>,
) -> Result<(), Stop> {
    // CaDiCaL takes its options from the environment, where one could spoil a proof.
    static VARIABLE: LazyLock<Option<OsString>> =
        LazyLock::new(|| variables_in_environment().next());
    if let Some(name) = &*VARIABLE {
        return Err(Stop::GaveUp(format!(
            "the variable {} would change the SAT solver; unset it",
            name.display()
        )));
    }
    let mut solver = CaDiCal::new();
    let mut rng = context.rng();
    // `factor` would need RAT steps in the proof. `lucky` would override the start, and goes over
    // every clause again for each solution of a count.
    for (option, value) in [("factor", 0), ("lucky", 0), ("seed", rng.i32(0..1 << 30))] {
        if !solver.set(option, value) {
            return Err(failure(format!("CaDiCaL has no option {option}")));
        }
    }
    if trace.borrow().is_wanted() {
        solver.connect_proof_tracer1(trace.clone(), true, false);
    }
    solver.connect_terminator(Alarm(context.watch.clone()));
    run(&mut Cadical { solver, start, rng, trace: trace.clone(), watch: &context.watch })
}

/// The names of the environment's variables that CaDiCaL may read.
pub fn variables_in_environment() -> impl Iterator<Item = OsString> {
    let is_read = |name: &OsString| {
        let name = name.to_string_lossy().to_uppercase();
        name.starts_with("CADICAL_") || name == "CADICALLIDRUPTRACE"
    };
    std::env::vars_os().map(|(name, _)| name).filter(is_read)
}

impl Sat for Cadical<'_> {
    fn add(&mut self, clause: &[Lit]) {
        clause.iter().for_each(|literal| self.solver.add(literal.0));
        self.solver.add(0);
    }

    fn suppose(&mut self, literals: &[Lit], conflicts: i32) -> Result<Supposed, Stop> {
        literals.iter().for_each(|literal| self.solver.assume(literal.0));
        self.solver.limit("conflicts", conflicts);
        Ok(match self.solver.solve() {
            Status::SATISFIABLE => Supposed::Possible,
            Status::UNSATISFIABLE => Supposed::Clash(
                literals.iter().copied().filter(|literal| self.solver.failed(literal.0)).collect(),
            ),
            Status::UNKNOWN => self.watch.ensure_running().map(|()| Supposed::Undecided)?,
        })
    }

    fn solution(&mut self, variables: usize) -> Assignment {
        let known = self.solver.vars();
        let holds = |variable| (1..=known).contains(&variable) && self.solver.val(variable) > 0;
        Assignment((0..=variables as i32).map(holds).collect())
    }

    fn keep(&mut self, connections: &[Connection], variables: usize) {
        if connections.is_empty() {
            return;
        }
        let propagator = Propagator::new(connections, self.trace.clone());
        let observed = propagator.variables();
        self.solver.resize(variables as i32);
        self.solver.connect_external_propagator(propagator);
        observed.into_iter().for_each(|variable| self.solver.add_observed_var(variable));
    }

    fn prefer(&mut self, literals: &[Lit], variables: usize) {
        self.solver.resize(variables as i32);
        literals.iter().for_each(|literal| self.solver.phase(literal.0));
    }

    fn solve(&mut self, variables: usize) -> Result<Supposed, Stop> {
        self.solver.resize(variables as i32);
        // A set phase is obeyed for ever. That slows a refutation, so the phases are released after
        // so many conflicts; but a search for a solution keeps coming back to them.
        let (phases, mut conflicts): (Vec<Lit>, i32) = match self.start {
            Start::Anywhere | Start::Scattered(_) => (Vec::new(), 0),
            Start::Random(among) => {
                (among.iter().map(|literal| literal.is(self.rng.bool())).collect(), 50)
            }
            Start::Near(literals) => (literals.to_vec(), 3000),
            Start::Towards(literals) => (literals.to_vec(), 40_000),
        };
        let mut status = Status::UNKNOWN;
        if let Start::Scattered(scatter) = self.start {
            let mut wishes = scatter(&mut self.rng);
            while status == Status::UNKNOWN && !wishes.is_empty() {
                match self.suppose(&wishes, 100)? {
                    Supposed::Possible => status = Status::SATISFIABLE,
                    Supposed::Clash(culprits) => {
                        let dropped = self.rng.choice(culprits);
                        wishes.retain(|&wish| dropped.is_some_and(|dropped| wish != dropped));
                    }
                    Supposed::Undecided => wishes.truncate(wishes.len() / 2),
                }
            }
        }
        while status == Status::UNKNOWN && self.watch.ensure_running().is_ok() {
            if !phases.is_empty() {
                phases.iter().for_each(|literal| self.solver.phase(literal.0));
                self.solver.limit("conflicts", conflicts);
                status = self.solver.solve();
            }
            if status == Status::UNKNOWN {
                phases.iter().for_each(|literal| self.solver.unphase(literal.0));
                if !matches!(self.start, Start::Towards(_)) {
                    return self.suppose(&[], HARD_CONFLICTS);
                }
                self.solver.limit("conflicts", conflicts / 2);
                status = self.solver.solve();
            }
            conflicts = conflicts.saturating_mul(2);
        }
        match status {
            Status::SATISFIABLE => Ok(Supposed::Possible),
            Status::UNSATISFIABLE => Ok(Supposed::Clash(Vec::new())),
            Status::UNKNOWN => Err(self.watch.ensure_running().err().unwrap_or(Stop::Cancelled)),
        }
    }
}

struct Alarm(Watch);

impl Terminator for Alarm {
    fn terminated(&mut self) -> bool {
        self.0.ensure_running().is_err()
    }
}

impl ProofTracer for Trace {
    fn add_original_clause(&mut self, id: i64, _: bool, _: &[i32], restored: bool) {
        // A restored clause comes back under its old id, and the trace never forgets one.
        if !restored {
            self.input(id);
        }
    }

    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], hints: &[i64]) {
        self.derived(id, clause.iter().map(|&literal| literal.into()), hints.iter().copied());
    }

    fn delete_clause(&mut self, _: i64, _: bool, _: &[i32]) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
