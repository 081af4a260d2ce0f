//! Searching for a puzzle's solutions.

pub mod adding;
mod best;
pub mod boards;
pub mod cases;
pub mod forced;
mod narrow;
mod sat;
pub mod spare;
pub mod switched;
mod tilings;
pub mod unique;

use std::collections::BTreeSet;

pub use best::for_share;
use gridproof_check::rules::{Evaluator, Instance, Lemma, RuleError};

use super::{Answer, Clash, Demands, Encoded, NoMore, Solution, Task, Turns};
use crate::base::watch::{Limits, Stop};
use crate::engine::budget::Budget;
use crate::engine::collector::Collector;
use crate::engine::solvers::{Attempt, Context};

/// The search for a small clash counts its work, but not the cuts and lemmas that one question
/// needs. So it has a budget as well, and so has the proof of what it finds.
const FOR_CLASH: Budget = Budget::seconds(10.0);
const FOR_ITS_PROOF: Budget = Budget::seconds(40.0);

pub fn search(
    instance: &Instance,
    task: &Task,
    count: usize,
    context: &Context,
) -> Attempt<Answer> {
    let demands = Demands::of(instance, task);
    search_in(|limits| demands.encode(limits), &demands, task, count, context)
}

/// The same, where `encode` gives the model of the demands on any solution.
pub fn search_in(
    encode: impl FnOnce(&Limits) -> Result<Encoded, RuleError>,
    demands: &Demands,
    task: &Task,
    count: usize,
    context: &Context,
) -> Attempt<Answer> {
    let instance = &demands.instance;
    let nothing = Answer::Solutions { solutions: Vec::new(), no_more: None };
    Attempt::of(nothing, |answer| {
        let wanted = match task {
            Task::Optimize(_) | Task::Repair => {
                return best::search(instance, task, answer, context);
            }
            Task::Find => Some(count),
            Task::Check | Task::Add(_) | Task::Spare | Task::Generate => Some(count.max(2)),
            Task::Count | Task::CountUpToSymmetry => None,
        };
        let turns = (*task == Task::Find).then(|| Turns::of(instance, &context.limits()));
        let mut found = Found::new(wanted, turns.transpose()?, context);
        let ending = list(encode, demands, &mut found, context);
        let mut solutions = found.collector.results;
        if wanted.is_none() {
            solutions.sort();
        }
        let no_more = ending.clone().ok().flatten();
        *answer = match no_more {
            Some(no_more) if solutions.is_empty() => clash(demands, no_more, context),
            no_more => Answer::Solutions { solutions, no_more },
        };
        ending.map(drop)
    })
}

/// The solutions so far.
struct Found {
    collector: Collector<Solution, Solution>,
    /// Those that make solutions alike, if any do.
    turns: Option<Turns>,
}

impl Found {
    fn new(wanted: Option<usize>, turns: Option<Turns>, context: &Context) -> Self {
        Found { collector: Collector::new(wanted, context), turns }
    }

    /// The solution and those that count as the same.
    fn alike(&self, solution: &Solution) -> BTreeSet<Solution> {
        self.turns.as_ref().map_or_else(|| [solution.clone()].into(), |it| it.images(solution))
    }

    fn add(&mut self, solution: Solution) {
        let form = self.turns.as_ref().map_or_else(|| solution.clone(), |it| it.form(&solution));
        self.collector.add(form, solution);
    }
}

/// Finds solutions until there are enough, or else gives the evidence that there are no more.
fn list(
    encode: impl FnOnce(&Limits) -> Result<Encoded, RuleError>,
    demands: &Demands,
    found: &mut Found,
    context: &Context,
) -> Result<Option<NoMore>, Stop> {
    let mut no_more = tilings::list(demands, found, context)?;
    if no_more.is_none() && !found.collector.is_full() {
        no_more = sat::list_in(
            encode(&context.limits())?,
            demands,
            &mut BTreeSet::new(),
            found,
            context,
        )?;
    }
    if no_more.is_none() {
        found.collector.ended_full()?;
    }
    Ok(no_more)
}

/// The answer for demands that nothing meets.
fn clash(demands: &Demands, no_more: NoMore, context: &Context) -> Answer {
    context.watch.report(|| "looking for the rules that clash".into());
    let (clash, no_more) =
        narrowed(demands, &no_more, context).unwrap_or_else(|| (demands.as_clash(), no_more));
    Answer::Clash { clash, no_more }
}

/// Fewer cases and given values that clash, with a proof of their own.
fn narrowed(demands: &Demands, no_more: &NoMore, context: &Context) -> Option<(Clash, NoMore)> {
    let refuted = |demands: &Demands, lemmas: &mut BTreeSet<Lemma>, budget| {
        let context = context.share(4).within(budget);
        sat::list(demands, lemmas, &mut Found::new(Some(1), None, &context), &context).ok()?
    };
    let mut lemmas = BTreeSet::new();
    match no_more {
        NoMore::Refuted { lemmas: known, .. } => lemmas.extend(known.iter().cloned()),
        // Trying the tilings does not show which rules are needed, but a solver may be quick too.
        NoMore::Tilings { .. } => _ = refuted(demands, &mut lemmas, Budget::BRIEF)?,
    }
    let (clash, all) =
        narrow::narrow(demands, lemmas, &context.share(4).within(FOR_CLASH)).ok()??;
    let fewer = demands.only(&clash).ok().filter(|_| clash != demands.as_clash())?;
    let mut evaluator = Evaluator::new(&demands.instance, &context.limits());
    let mut is_covered = |lemma: &Lemma| matches!(fewer.covers(lemma, &mut evaluator), Ok(true));
    let mut lemmas = all.into_iter().filter(&mut is_covered).collect();
    let no_more = refuted(&fewer, &mut lemmas, FOR_ITS_PROOF)?;
    lemmas.iter().all(is_covered).then_some((clash, no_more))
}
