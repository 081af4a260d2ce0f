//! Counts by a search tree: judging how large one is, and having the checker go through it.

use fastrand::Rng;
use gridproof_check::certificate::{Accepted, Countable};
use gridproof_check::proof::tree::{Enumerator, Plan, Showing, Tree};
use gridproof_check::proof::{Checker, Rejection};

use super::collector::MOST_RESULTS;
use super::question::{Checked, Outcome};
use super::solvers::Context;
use crate::base::watch::Stop;

/// Up to so many things are listed, with a proof that outside checkers can follow.
pub const FEW: usize = 1000;
/// A tree is cut where it first has more nodes, and is sampled with so many below that.
const WIDTH: usize = 2000;
/// About the nodes that one core gets through.
pub const STEPS_PER_SECOND: f64 = 1e7;
/// A count is not begun if it is likely to take so many times the time limit.
const MOST_OVERRUN: f64 = 10.0;
/// The same where there is no limit: a month.
const LONGEST_SECONDS: f64 = 3e6;
const CORES_OF_A_CLUSTER: f64 = 1e4;

/// A plan, with estimates of its tree.
#[derive(Debug, Clone)]
pub struct Survey {
    pub plan: Plan,
    pub nodes: f64,
    /// The nodes that have no branches and are no dead ends.
    pub ends: f64,
}

impl Survey {
    /// Goes down the tree with a random part of each level, and chooses the plan's depth.
    pub fn of<E: Enumerator>(tree: &E, plan: Plan, context: &Context) -> Result<Self, Stop> {
        // The certificate is the same whatever the seed.
        let mut rng = Rng::with_seed(0);
        let (mut level, mut weight) = (tree.roots(), 1.0);
        let mut survey = Survey { plan, nodes: 0.0, ends: 0.0 };
        while !level.is_empty() {
            context.watch.ensure_running()?;
            survey.nodes += weight * level.len() as f64;
            survey.plan.depth += usize::from(weight == 1.0);
            let mut below = Vec::new();
            for node in &level {
                match tree.branches(node) {
                    Some(branches) => below.extend(branches),
                    None => survey.ends += weight,
                }
            }
            if below.len() > WIDTH {
                weight *= below.len() as f64 / WIDTH as f64;
                rng.shuffle(&mut below);
                below.truncate(WIDTH);
            }
            level = below;
        }
        Ok(survey)
    }
}

/// A plan with no depth yet.
pub fn plan(method: &str, order: Vec<usize>) -> Plan {
    Plan { method: method.into(), order, depth: 0 }
}

/// No other solver was asked for, and no older split has its jobs for one.
pub fn is_allowed(context: &Context) -> bool {
    context.is_auto() && context.delegate().is_none_or(|it| it.trial_for_trees().is_some())
}

/// Whether work of so many steps has a chance to end in time.
pub fn is_in_reach(steps: f64, context: &Context) -> bool {
    if context.is_delegating() {
        return steps / STEPS_PER_SECOND <= CORES_OF_A_CLUSTER * LONGEST_SECONDS;
    }
    let seconds = context.watch.time_left().map(|left| MOST_OVERRUN * left.as_secs_f64());
    steps / STEPS_PER_SECOND / context.threads as f64 <= seconds.unwrap_or(LONGEST_SECONDS)
}

/// A stop is passed on. Any other refusal means that a tree does not suit the problem.
pub fn if_suited<T>(outcome: Result<T, Rejection>) -> Result<Option<T>, Stop> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Rejection::Wrong(_)) => Ok(None),
        Err(Rejection::Stopped(stop)) => Err(stop),
    }
}

/// Has the checker count, on all cores. There is no answer if a tree does not suit the problem.
pub fn by_tree<P: Countable>(
    problem: &P,
    plan: Plan,
    showing: Showing,
    context: &Context,
) -> Result<Option<Accepted<P>>, Stop> {
    let workers = |jobs, job: &(dyn Fn(usize) + Sync)| context.watch.share_out(jobs, job);
    let mut proofs = context.proofs();
    let checker = Checker::new(&mut *proofs, context.limits());
    if_suited(Accepted::by_counting(problem, plan, checker.with_workers(&workers).showing(showing)))
}

/// Counts by the plan, if there is one. Otherwise the caller has to search in another way.
pub fn count<P: Countable, T>(
    problem: &P,
    plan: Result<Option<Plan>, Stop>,
    list: Option<usize>,
    context: &Context,
    read: impl FnOnce(&Accepted<P>) -> T,
) -> Option<Outcome<Checked<T>>> {
    let showing = match list {
        Some(first) => Showing::First(first.min(MOST_RESULTS)),
        None => Showing::AllUpTo(MOST_RESULTS),
    };
    let by_plan = |plan: Plan| {
        let Some(delegate) = context.delegate() else {
            return by_tree(problem, plan, showing, context);
        };
        let trial = context.limited(delegate.trial_for_trees().unwrap_or_default());
        by_tree(problem, plan.clone(), showing, &trial).inspect_err(|_| {
            let tree = Tree { plan, counts: Vec::new() };
            delegate.take_tree(problem.clone().into_claim(P::answer_of(tree)))
        })
    };
    match plan.and_then(|plan| plan.map_or(Ok(None), by_plan)) {
        Ok(accepted) => Some(Outcome::settled(Checked::new(accepted?, context, read))),
        Err(stop) => Some(Outcome::nothing(stop)),
    }
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct ListFlag {
    /// Show at most so many [default: all, unless there are more than 100000]
    #[arg(long, value_name = "N", value_parser = crate::io::flags::whole(0, MOST_RESULTS))]
    pub list: Option<usize>,
}
