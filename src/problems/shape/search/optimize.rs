//! Finding the shape on which a designer's measure is least or most.

use gridproof_check::grid::Board;
use gridproof_check::rules::{Host, Objective, RuleError};

use super::{ShapeAnnealer, list};
use crate::base::watch::Stop;
use crate::engine::collector::Collector;
use crate::engine::solvers::{Attempt, Context, failure};
use crate::problems::shape::{Answer, NoMore, OwnRules, ShapeRules};

/// Attempts at each value that is only a guess.
const PATIENCE: usize = 3;

/// Finds any shape first, so that there is something to show.
pub fn search(rules: &ShapeRules, objective: &Objective, context: &Context) -> Attempt<Answer> {
    let Attempt { answer: any, stop } = list(rules, Some(1), context);
    let Some(mut shape) = any.shapes.first().cloned() else {
        return Attempt { answer: Answer::Shapes(any), stop };
    };
    Attempt::ending(improve(rules, objective, &mut shape, context))
        .map(|no_better| Answer::Best { shape, no_better })
}

/// Asks for a better shape until there is none. Annealing asks for ever larger gains while it
/// finds them, and the solver is needed only for the smallest.
fn improve(
    rules: &ShapeRules,
    objective: &Objective,
    shape: &mut Board,
    context: &Context,
) -> Result<Option<NoMore>, Stop> {
    let own = objective.read(&rules.rules, Host::Shape).and_then(OwnRules::new);
    let (own, is_least) = (own.map_err(RuleError::from)?, objective.is_least());
    let mut lead = 0;
    for round in 0.. {
        let value = own.measure(shape, &context.limits())?;
        let value = value.ok_or_else(|| failure("the measure has no value"))?;
        context.watch.report(|| format!("trying to do better than {value}"));
        let to_beat = if is_least { value - lead } else { value + lead };
        let (better, context) =
            (rules.obeying(own.beating(to_beat, is_least)), context.round(round));
        if lead == 0 {
            let Attempt { mut answer, stop } = list(&better, Some(1), &context);
            let Some(found) = answer.shapes.pop() else {
                return stop.map_or(Ok(answer.no_more), Err);
            };
            (*shape, lead) = (found, i64::from(context.is_auto()));
            continue;
        }
        let (annealer, mut collector) =
            (ShapeAnnealer::new(&better), Collector::new(Some(1), &context));
        collector
            .gather(PATIENCE, &context, |_, context| Some(((), annealer.attempt(context)?)))?;
        match collector.results.pop() {
            Some(found) => (*shape, lead) = (found, 2 * lead),
            None => lead = 0,
        }
    }
    Ok(None)
}
