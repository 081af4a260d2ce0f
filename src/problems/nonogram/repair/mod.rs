//! Making a picture unique with few edits: a greedy search from above, and lower bounds from below.

mod bounds;
mod find;
mod greedy;
pub mod outline;
mod thicken;

use std::time::Duration;

use bounds::{BoundOutcome, BoundSearch};

use super::{Answer, Edits, Reasoning, RepairProblem};
use crate::base::watch::Stop;
use crate::engine::budget::Budget;
use crate::engine::solvers::{Attempt, Context};

/// Greedy repairs that are tried for each stage of the search, until the patience runs out.
const MOST_RETRIES: usize = 200;
/// The first greedy repair gets this much, and so does a pruning.
const FIRST_TRY: Budget = Budget::seconds(1.0);

type Repaired = (Edits, Reasoning);
type Best = Option<Repaired>;

/// The patience is counted as the work of so long.
pub fn search(repair: &RepairProblem, patience: Duration, context: &Context) -> Attempt<Answer> {
    // A delegate would have a round of jobs for each of many small steps.
    let context = &context.alone();
    let none = Answer::Solutions { pictures: Vec::new(), no_more: None };
    Attempt::of(none, |answer| {
        let mut best = first_repair(repair, context)?;
        let outcome = improve(repair, &mut best, patience, context);
        if let Some(mut best) = best {
            let _ = greedy::tidy(repair, &mut best, &context.briefly());
            *answer = Answer::Repaired { edits: best.0, unique: best.1, lower_bounds: None };
        }
        match (outcome, answer) {
            (Ok(BoundOutcome::Reached(proved)), Answer::Repaired { lower_bounds, .. }) => {
                *lower_bounds = Some(proved)
            }
            (Ok(BoundOutcome::Unrepairable(patches, proof)), answer) => {
                *answer = Answer::Unrepairable { patches, proof }
            }
            // The patience has run out. The best repair stands, with no proof that it is least.
            (_, Answer::Repaired { .. }) => context.watch.ensure_running()?,
            (outcome, _) => _ = outcome?,
        }
        Ok(())
    })
}

/// A speck is as bad as one more edit, and so is a gap in the designer's drawing.
fn cost(repair: &RepairProblem, (edits, _): &Repaired) -> usize {
    let erased = edits.iter().filter(|edit| edit.1 == 0 && !repair.reveal).count();
    edits.len() + outline::specks(repair, edits).len() + erased
}

/// The better of a rough repair and a careful one, if that is quick.
fn first_repair(repair: &RepairProblem, context: &Context) -> Result<Best, Stop> {
    let (mut edits, context) = (Vec::new(), context.round(0));
    let rough = thicken::repair(repair, &context)?;
    let hurried =
        if rough.is_some() { context.share(4).within(FIRST_TRY) } else { context.clone() };
    let careful = match greedy::repair(repair, &mut edits, &hurried) {
        Err(stop) if rough.is_none() => return Err(stop),
        outcome => outcome.ok().flatten().map(|unique| (edits, unique)),
    };
    let pruned = |mut repaired| {
        greedy::prune(repair, &mut repaired, &context.share(4).within(FIRST_TRY));
        repaired
    };
    Ok(careful.into_iter().chain(rough).map(pruned).min_by_key(|it| cost(repair, it)))
}

fn improve(
    repair: &RepairProblem,
    best: &mut Best,
    patience: Duration,
    context: &Context,
) -> Result<BoundOutcome, Stop> {
    let mut lower_bounds = BoundSearch::new(repair);
    if best.is_none() {
        return lower_bounds.raise_to(best, context);
    }
    // Time must be left to check the answer.
    let budget = |share: f64| Budget::seconds(share * patience.as_secs_f64());
    let context = context.share(2).within(budget(1.0));
    if let outcome @ Ok(_) = lower_bounds.raise_to(best, &context.share(2).within(budget(0.4))) {
        return outcome;
    }
    if let Some(best) = best {
        greedy::prune(repair, best, &context.share(2).within(budget(0.3)));
    }
    // The fewest edits that undo the known patches are a good start for undoing the rest.
    for round in 1..=MOST_RETRIES {
        let mut edits = if round % 2 == 1 { lower_bounds.edits() } else { Vec::new() };
        let context = context.round(round);
        let Some(unique) = greedy::repair(repair, &mut edits, &context)? else { continue };
        let mut found = (edits, unique);
        greedy::prune(repair, &mut found, &context.within(FIRST_TRY));
        let _ = greedy::tidy(repair, &mut found, &context.within(FIRST_TRY));
        let is_least = found.0.len() == lower_bounds.least();
        if is_least || best.as_ref().is_none_or(|best| cost(repair, &found) < cost(repair, best)) {
            context.watch.report(|| format!("{} edits will do", found.0.len()));
            *best = Some(found);
        }
        if best.as_ref().is_some_and(|best| best.0.len() == lower_bounds.least()) {
            break;
        }
    }
    lower_bounds.raise_to(best, &context)
}
