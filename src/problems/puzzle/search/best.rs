//! Searching for the best solution by a measure, or for the smallest repair.

use std::collections::BTreeSet;

use gridproof_check::rules::{Evaluator, Instance, LARGEST_NUMBER, Lemma};

use super::{Found, clash, sat, tilings};
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, failure};
use crate::problems::puzzle::verify::{plain_bound, value_of};
use crate::problems::puzzle::{Answer, Bound, Demands, NoMore, Solution, Task};

/// The parts of the time that is left: for better solutions, and then for a better bound. The
/// rest is for the check.
const SHARE_FOR_SOLUTIONS: f64 = 0.8;
const SHARE_FOR_BOUND: f64 = 0.5;

/// A cost is a value with the sign that makes less the better.
struct Search<'a> {
    instance: &'a Instance,
    task: &'a Task,
    evaluator: Evaluator<'a>,
    sign: i64,
    /// Those about the files' own rules, which hold for every bound.
    lemmas: BTreeSet<Lemma>,
    best: Option<(i64, Solution)>,
    /// No solution costs less.
    least: i64,
    no_better: Option<NoMore>,
}

pub fn search(
    instance: &Instance,
    task: &Task,
    answer: &mut Answer,
    context: &Context,
) -> Result<(), Stop> {
    let demands = Demands::of(instance, task);
    let mut evaluator = Evaluator::new(instance, &context.limits());
    let sign = if matches!(task, Task::Optimize(it) if !it.is_least()) { -1 } else { 1 };
    let least = plain_bound(task, &mut evaluator)?.map_or(-LARGEST_NUMBER - 1, |it| sign * it);
    let (lemmas, best, no_better) = Default::default();
    let mut search = Search { instance, task, evaluator, sign, lemmas, best, least, no_better };
    if let Some(no_more) = search.improve(&demands, context)? {
        *answer = clash(&demands, no_more, context);
        return Ok(());
    }
    let ending = search.close_in(context);
    let Some((cost, solution)) = search.best else { return ending };
    let bound = search.no_better.map(|no_better| Bound { value: sign * search.least, no_better });
    *answer = Answer::Best { solution, bound };
    if cost == search.least { Ok(()) } else { ending }
}

pub fn for_share(share: f64, context: &Context) -> Context {
    let mut part = context.clone();
    part.watch = context.watch.part(context.watch.time_left().map(|left| left.mul_f64(share)));
    part
}

impl Search<'_> {
    fn close_in(&mut self, context: &Context) -> Result<(), Stop> {
        // Each bound may cost a delegate a round of jobs, so it gets only those that could be the last.
        if context.is_delegating() {
            while let Some(cost) = self.open_cost() {
                self.try_below(cost, context)?;
            }
            return Ok(());
        } else if *self.task == Task::Repair {
            // Few changes are usual, and quick to rule out.
            return self.climb(1, &for_share(SHARE_FOR_SOLUTIONS, context));
        }
        let ending = self.descend(&for_share(SHARE_FOR_SOLUTIONS, context));
        if ending == Err(Stop::TimeLimit) {
            return self.climb(2, &for_share(SHARE_FOR_BOUND, context));
        }
        ending
    }

    /// The cost of the best solution, unless it is proved the least.
    fn open_cost(&self) -> Option<i64> {
        self.best.as_ref().map(|best| best.0).filter(|&cost| cost > self.least)
    }

    /// Asks for ever larger gains while they come, so that a wide range takes few steps.
    fn descend(&mut self, context: &Context) -> Result<(), Stop> {
        let mut leap = 0;
        while let Some(cost) = self.open_cost() {
            let is_beaten = self.try_below(cost - leap.min((cost - self.least) / 2), context)?;
            leap = if is_beaten { (2 * leap + 1).min(LARGEST_NUMBER) } else { 0 };
        }
        Ok(())
    }

    /// Raises the bound, by steps that grow by this factor.
    fn climb(&mut self, growth: i64, context: &Context) -> Result<(), Stop> {
        let mut step: i64 = 1;
        while let Some(cost) = self.open_cost() {
            self.try_below(self.least + step.min((cost - self.least + 1) / 2), context)?;
            step = step.saturating_mul(growth);
        }
        Ok(())
    }

    /// Whether a solution costs less than this. Either way the range that is open shrinks.
    fn try_below(&mut self, cost: i64, context: &Context) -> Result<bool, Stop> {
        let value = self.sign * cost;
        context.watch.report(|| format!("looking for better than {value}"));
        let no_better =
            self.improve(&Demands::beating(self.instance, self.task, value), context)?;
        let is_beaten = no_better.is_none();
        if !is_beaten {
            (self.least, self.no_better) = (cost, no_better);
        }
        Ok(is_beaten)
    }

    /// Takes a solution of the demands as the best, or gives the evidence that there is none.
    fn improve(&mut self, demands: &Demands, context: &Context) -> Result<Option<NoMore>, Stop> {
        let mut found = Found::new(Some(1), None, context);
        let mut no_more = tilings::list(demands, &mut found, context)?;
        if no_more.is_none() && !found.collector.is_full() {
            self.lemmas.retain(|lemma| lemma.rule < self.instance.rules.rules.len());
            no_more = sat::list(demands, &mut self.lemmas, &mut found, context)?;
        }
        if let Some(solution) = found.collector.results.pop() {
            let value = value_of(&solution, &mut self.evaluator)?;
            let value = value.ok_or_else(|| failure("a solution has no measure"))?;
            self.best = Some((self.sign * value, solution));
        }
        Ok(no_more)
    }
}
