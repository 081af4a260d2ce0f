//! Finding layouts: counting arguments, then local search, then a solver.

mod best;
mod clash;
mod count;
mod design;
mod flips;
mod guide;
mod plant;
mod repair;
mod solve;
mod swaps;
mod tree;
mod unique;
mod walk;

pub use best::plain_bound;
pub use count::{greedy_order, plan_for};
use gridproof_check::rules::Evaluator;
use itertools::Itertools;
use plant::Planter;

use super::arguments::{Argument, simple_arguments};
use super::best::Among;
use super::faults::faults;
use super::judge::Judge;
use super::likeness::Likeness;
use super::rules::{LayoutRules, NumberedRules};
use super::{Answer, Layout, Listing, NoMore, Problem};
use crate::base::watch::{Limits, Stop};
use crate::engine::collector::Collector;
use crate::engine::matching;
use crate::engine::rules::Lemmas;
use crate::engine::solvers::{Attempt, Context, failure};
use crate::problems::domino::colours;

type LayoutCollector = Collector<Option<Vec<u8>>, Layout>;

pub fn search(problem: &Problem, count: usize, context: &Context) -> Attempt<Answer> {
    let explained = |rules, wanted| {
        let mut attempt = list(rules, wanted, context);
        clash::narrow(rules, &mut attempt.answer, context);
        attempt.map(Answer::Layouts)
    };
    match problem {
        Problem::Check(rules) => Attempt::of(Answer::Layouts(Listing::default()), |answer| {
            is_balanced(rules, &context.limits()).map(|is| *answer = Answer::Balanced(is))
        }),
        Problem::Find(rules) => explained(rules, Some(count)),
        Problem::Count(rules) => explained(rules, None),
        Problem::Repair(rules) => repair::search(rules, context),
        Problem::Design(design) => design::search(design, count, context),
        Problem::Census(design) => design::census(design, context),
        Problem::FindBest { among, objective } => {
            best::search(Among::Layouts(among), objective, context)
        }
        Problem::DesignBest { among, objective } => {
            best::search(Among::Designs(among), objective, context)
        }
    }
}

fn is_balanced(rules: &LayoutRules, limits: &Limits) -> Result<bool, Stop> {
    let numbered = NumberedRules::with_rules(rules, limits)?;
    Ok(faults(&rules.board, &rules.set).is_empty()
        && Judge::new(&numbered, limits).allows(&numbered.numbers_of(&rules.board))?)
}

/// `wanted` layouts, or all of them with a proof if there are fewer or no number is wanted.
fn list(rules: &LayoutRules, wanted: Option<usize>, context: &Context) -> Attempt<Listing> {
    let mut collector = Collector::new(wanted, context);
    let Attempt { answer: evidence, stop } = Attempt::of(Listing::default(), |evidence| {
        fill(rules, wanted.is_none(), &mut collector, context).map(|found| *evidence = found)
    });
    Attempt { answer: Listing { layouts: collector.results, ..evidence }, stop }
}

/// Returns the evidence that there are no more, if the collector is not full.
fn fill(
    rules: &LayoutRules,
    counting: bool,
    collector: &mut LayoutCollector,
    context: &Context,
) -> Result<Listing, Stop> {
    let numbered = NumberedRules::with_rules(rules, &context.limits())?;
    let likeness = Likeness::new(&numbered, counting);
    if context.is_auto() {
        if let Some(plain) = plain_reason(&numbered, &context.limits())? {
            return Ok(Listing { no_more: Some(plain), ..Listing::default() });
        }
        if !counting {
            let planter = Planter::new(&numbered, &context.limits());
            collector.gather(planter.patience(), context, |_, context| {
                let layout = obeying(planter.attempt(context)?, &numbered, context)?;
                Some((likeness.form(&numbered.numbers_of(&layout.board)), layout))
            })?;
        }
    }
    if collector.is_full() {
        return Ok(Listing::default());
    }
    if !counting && let Some(evidence) = tree::settle(&numbered, &likeness, collector, context)? {
        return Ok(evidence);
    }
    let evidence = solve::solve(&numbered, &likeness, counting, collector, context)?;
    if counting && numbered.instance.is_some() {
        collector.results = classes(&numbered, &likeness, &collector.results, context)?;
    }
    Ok(evidence)
}

/// A layout of the local search, unless it breaks one of the designer's rules.
fn obeying(layout: Layout, numbered: &NumberedRules, context: &Context) -> Option<Layout> {
    let numbers = numbered.numbers_of(&layout.board);
    Judge::new(numbered, &context.limits()).allows(&numbers).ok()?.then_some(layout)
}

/// One layout of each class of a count. `found` has one for all the turns of the board, but the
/// count is only up to those that never break a rule.
fn classes(
    numbered: &NumberedRules,
    likeness: &Likeness,
    found: &[Layout],
    context: &Context,
) -> Result<Vec<Layout>, Stop> {
    let mut judge = Judge::new(numbered, &context.limits());
    let numbers = found.iter().map(|layout| numbered.numbers_of(&layout.board)).collect_vec();
    let confirmed = likeness.confirmed(&numbers, &mut judge)?;
    let mut classes = LayoutCollector::new(None, context);
    for (layout, numbers) in found.iter().zip(&numbers) {
        context.watch.ensure_running()?;
        classes.add(confirmed.form(numbers), layout.clone());
        for image in likeness.good_images(numbers, &mut judge)? {
            let form = confirmed.form(&image);
            if !classes.has(&form) {
                classes.add(form, with_cover(numbered, &image, context)?);
            }
        }
        if classes.is_full() {
            classes.ended_full()?;
        }
    }
    Ok(classes.results)
}

/// Needs a good layout. Adds its cover and the proof about that, if they are asked for.
fn with_cover(numbered: &NumberedRules, layout: &[u8], context: &Context) -> Result<Layout, Stop> {
    let full = LayoutRules { board: numbered.board_of(layout), set: numbered.rules.set.clone() };
    if full.set.cover.is_none() {
        return Ok(Layout::new(full.board, Vec::new()));
    }
    let Attempt { answer: mut listing, stop } = list(&full, Some(1), &context.alone());
    listing.layouts.pop().ok_or_else(|| stop.unwrap_or_else(|| failure("a turn lost its cover")))
}

/// Why there is no layout, if that needs no solver.
fn plain_reason(numbered: &NumberedRules, limits: &Limits) -> Result<Option<NoMore>, Stop> {
    match argument(numbered) {
        Some(argument) => Ok(Some(NoMore::Argument(argument))),
        None => broken_rule(numbered, limits),
    }
}

/// A rule that a few of the given cells break by themselves.
fn broken_rule(numbered: &NumberedRules, limits: &Limits) -> Result<Option<NoMore>, Stop> {
    let Some(instance) = &numbered.instance else { return Ok(None) };
    let (mut evaluator, given) = (Evaluator::new(instance, limits), numbered.given_values());
    for rule in instance.all_rules() {
        let cases = evaluator.cases(rule, &given)?;
        if let Some(case) = cases.iter().find(|case| case.holds == Some(false)) {
            let lemma = Lemmas::new(instance, &[], &[], limits).narrowed(rule, case, &given)?;
            let cells = lemma.values.iter().map(|&(cell, _)| numbered.graph.cells[cell]).collect();
            return Ok(Some(NoMore::Broken { rule, cells }));
        }
    }
    Ok(None)
}

fn argument(numbered: &NumberedRules) -> Option<Argument> {
    let no_cover = || why_no_cover(numbered);
    let degrees = || {
        Some(Argument::Degrees { sum: numbered.degree_sum(), given: None })
            .filter(|argument| argument.holds(numbered))
    };
    simple_arguments(numbered).into_iter().next().or_else(no_cover).or_else(degrees)
}

/// If the set must be laid, and not even so many blank dominoes fit.
fn why_no_cover(numbered: &NumberedRules) -> Option<Argument> {
    numbered.rules.set.cover?;
    let graph = &numbered.graph;
    let pairs = (0..graph.pairs.len()).collect_vec();
    let arguments = match colours(&numbered.rules.board) {
        // The rarer colour is the plainest set of blockers, where it suffices.
        Some([black, white]) => {
            let fewest =
                matching::blockers(graph, &pairs).into_iter().map(|cell| graph.cells[cell]);
            [black, white, fewest.collect()].map(Argument::Blockers).into()
        }
        None => vec![Argument::Barrier(matching::barrier(graph, &pairs))],
    };
    arguments.into_iter().find(|argument| argument.holds(numbered))
}
