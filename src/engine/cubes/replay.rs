//! Taking a search along the path that its plan records.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clap::ValueEnum;
use gridproof_check::certificate::Claim;
use sha2::{Digest, Sha256};
use tempfile::SpooledTempFile;

use super::formats::{Plan, Rest, SplitRequest};
use crate::base::error::Result;
use crate::base::watch::{Stop, Watch};
use crate::engine::job::Job;
use crate::engine::solvers::{Context, Delegate, Gather, Packed, Session, Solver, spool};
use crate::output::report::Report;

/// A proof, or `None` if the search has had enough.
pub type Solved = Result<Option<SpooledTempFile>, Stop>;

/// Lets the search go on as if there were no more solutions. The checker accepts no empty proof,
/// so this cannot lead to a verdict.
pub fn as_if_refuted() -> Solved {
    Ok(Some(spool()))
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What one command does with a model whose recorded solutions were not enough for the search.
pub trait Policy: Send + Sync + 'static {
    /// `rest` may be changed, and then goes into the plan with any new solutions.
    fn resume(
        &self,
        key: &str,
        rest: &mut Rest,
        session: &mut Session,
        context: &Context,
    ) -> Solved;
}

pub struct Replay<P> {
    pub policy: P,
    pub plan: Mutex<Plan>,
    /// How many local searches each seed has had in this run.
    gathered: Mutex<BTreeMap<u64, usize>>,
}

impl<P: Policy> Replay<P> {
    pub fn new(plan: Plan, policy: P) -> Arc<Self> {
        Arc::new(Replay { policy, plan: Mutex::new(plan), gathered: Mutex::default() })
    }

    /// The policy may cancel the watch when it has seen enough.
    pub fn run(self: &Arc<Self>, job: &Job, threads: usize, watch: &Watch) -> Result<Report> {
        let plan = lock(&self.plan);
        let SplitRequest { count, seed, ref solver, .. } = plan.question;
        // A build without CaDiCaL takes the same path with the other solver.
        let solver = Solver::from_str(solver, true).unwrap_or(Solver::Varisat);
        drop(plan);
        let context = Context::new(solver, seed, threads, watch.clone()).delegating(self.clone());
        job.run(count, &context)
    }
}

impl<P: Policy> Delegate for Replay<P> {
    fn solve(&self, session: &mut Session, context: &Context) -> Solved {
        let key = key_of(session, context)?;
        // The search may answer a solution by solving another model, so no lock is held meanwhile.
        let mut record = lock(&self.plan).models.get(&key).cloned().unwrap_or_default();
        for solution in &record.solutions {
            context.watch.ensure_running()?;
            if session.replay(solution).is_none() {
                return Ok(None);
            }
        }
        session.finds = Some(Vec::new());
        let solved = self.policy.resume(&key, &mut record.rest, session, context);
        let new: Vec<Packed> =
            session.finds.take().into_iter().flatten().map(|find| find.solution).collect();
        record.solutions.extend(new);
        lock(&self.plan).models.insert(key, record);
        solved
    }

    /// Before a big proof, local search has failed at length. No job should repeat that.
    fn gather(&self, context: &Context, gather: Gather) -> Result<(), Stop> {
        let turn =
            *lock(&self.gathered).entry(context.seed).and_modify(|turn| *turn += 1).or_insert(1);
        let key = format!("{}/{turn}", context.seed);
        let known = lock(&self.plan).lucky.get(&key).cloned();
        let lucky = gather(known.as_deref())?;
        lock(&self.plan).lucky.insert(key, lucky);
        Ok(())
    }

    fn trial_for_trees(&self) -> Option<Duration> {
        let plan = lock(&self.plan);
        plan.allows_trees.then(|| plan.trial())
    }

    fn take_tree(&self, claim: Claim) {
        lock(&self.plan).tree = Some(claim);
    }
}

/// Encodings never change, so a later release gives the same model the same key.
fn key_of(session: &Session, context: &Context) -> Result<String, Stop> {
    let (mut hash, mut bytes) = (Sha256::new(), Vec::from(session.model.encoding));
    for clause in session.model.to_cnf(&context.limits())?.clauses() {
        bytes.extend(clause.iter().map(|literal| literal.0).chain([0]).flat_map(i32::to_le_bytes));
        if bytes.len() > 1 << 16 {
            hash.update(bytes.drain(..));
        }
    }
    Ok(hash.chain_update(bytes).finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect())
}
