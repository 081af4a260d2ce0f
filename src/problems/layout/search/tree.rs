//! Going through every case of a board on which local search has found nothing.

use gridproof_check::proof::tree::Showing;

use super::count::smallest_tree;
use super::{LayoutCollector, solve};
use crate::base::watch::Stop;
use crate::engine::budget::Budget;
use crate::engine::counting::{self, STEPS_PER_SECOND, Survey};
use crate::engine::solvers::Context;
use crate::problems::layout::counting::MOST_BLANKS;
use crate::problems::layout::likeness::Likeness;
use crate::problems::layout::rules::NumberedRules;
use crate::problems::layout::{Layout, Listing, NoMore, Problem};

/// A solver's proof is quicker to check, and shows which cells clash. So a solver goes first, with
/// this much work; and then again with as much as the tree would take.
const FIRST_TRY: Budget = Budget::seconds(1.0);
/// It depends on neither the time limit nor the cores, which must not change what a seed finds.
const LARGEST_TREE: f64 = 3e9;

/// The evidence that there are no more layouts, which is empty if the collector is full. There is
/// none if that is left to a solver.
pub fn settle(
    rules: &NumberedRules,
    likeness: &Likeness,
    collector: &mut LayoutCollector,
    context: &Context,
) -> Result<Option<Listing>, Stop> {
    let (set, blanks) = (&rules.rules.set, rules.given.iter().filter(|it| it.is_none()).count());
    // Rules prune a solver's search, and not the tree. A delegate is there to split the solver's.
    let is_plain = set.cover.is_none() && !set.has_rules() && !set.tetromino;
    let is_wanted = context.is_auto() && !context.is_delegating() && collector.results.is_empty();
    if !is_plain || !is_wanted || blanks > MOST_BLANKS {
        return Ok(None);
    }
    let mut by_solver =
        |budget| match solve::solve(rules, likeness, false, collector, &context.within(budget)) {
            Ok(evidence) => Ok(Some(evidence)),
            Err(_) => context.watch.ensure_running().map(|()| None),
        };
    if let evidence @ Some(_) = by_solver(FIRST_TRY)? {
        return Ok(evidence);
    }
    let Some(Survey { plan, nodes, .. }) = smallest_tree(rules, context)? else { return Ok(None) };
    let seconds = nodes / STEPS_PER_SECOND;
    if nodes > LARGEST_TREE {
        return Ok(None);
    } else if seconds > 1.0
        && let evidence @ Some(_) = by_solver(Budget::seconds(seconds))?
    {
        return Ok(evidence);
    }
    let (problem, showing) =
        (Problem::Count(rules.rules.clone()), Showing::First(collector.missing()));
    let Some(counted) = counting::by_tree(&problem, plan.clone(), showing, context)? else {
        return Ok(None);
    };
    for board in counted.shown().iter().filter_map(|shown| shown.board()) {
        let form = likeness.form(&rules.numbers_of(board));
        collector.add(form, Layout::new(board.clone(), Vec::new()));
    }
    let no_more = counted.shown().is_empty().then_some(NoMore::Tree(plan));
    Ok((no_more.is_some() || collector.is_full())
        .then(|| Listing { no_more, ..Listing::default() }))
}
