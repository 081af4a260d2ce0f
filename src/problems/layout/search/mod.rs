//! Finding layouts: counting arguments, then local search, then a solver.

mod clash;
mod design;
mod flips;
mod plant;
mod repair;
mod swaps;
mod unique;
mod walk;

use itertools::Itertools;
use plant::Planter;

use super::arguments::{Argument, simple_arguments};
use super::encode::{Variables, encode};
use super::faults::faults;
use super::likeness::Likeness;
use super::rules::{LayoutRules, NumberedRules};
use super::{Answer, Layout, Listing, NoMore, Problem};
use crate::base::watch::Stop;
use crate::engine::collector::{Collector, MOST_RESULTS};
use crate::engine::solvers::{Assignment, Attempt, Context, Reply, Start};
use crate::engine::{matching, solvers};
use crate::problems::domino::{Cover, colours};

type LayoutCollector = Collector<Option<Vec<u8>>, Layout>;

pub fn search(problem: &Problem, count: usize, context: &Context) -> Attempt<Answer> {
    let explained = |rules, wanted| {
        let started = std::time::Instant::now();
        let mut attempt = list(rules, wanted, context);
        clash::narrow(rules, &mut attempt.answer, started.elapsed(), context);
        attempt.map(Answer::Layouts)
    };
    match problem {
        Problem::Check(rules) => Attempt {
            answer: Answer::Balanced(faults(&rules.board, &rules.set).is_empty()),
            stop: None,
        },
        Problem::Find(rules) => explained(rules, Some(count)),
        Problem::Count(rules) => explained(rules, None),
        Problem::Repair(rules) => repair::search(rules, context),
        Problem::Design(design) => design::search(design, count, context),
        Problem::Census(design) => design::census(design, context),
    }
}

/// `wanted` layouts, or all of them with a proof if there are fewer or no number is wanted.
fn list(rules: &LayoutRules, wanted: Option<usize>, context: &Context) -> Attempt<Listing> {
    let numbered = NumberedRules::new(rules);
    let likeness = Likeness::new(&numbered, wanted.is_none());
    let mut collector = Collector::new(wanted, context);
    let mut ambiguous = Vec::new();
    let mut fill = || {
        if context.is_auto() {
            if let Some(argument) = argument(&numbered) {
                return Ok(Some(NoMore::Argument(argument)));
            }
            if wanted.is_some() {
                let planter = Planter::new(&numbered);
                collector.gather(planter.patience(), context, |_, context| {
                    let layout = planter.attempt(context)?;
                    Some((likeness.form(&numbered.numbers_of(&layout.board)), layout))
                })?;
            }
        }
        if collector.is_full() {
            Ok(None)
        } else {
            solve(&numbered, &likeness, wanted, (&mut collector, &mut ambiguous), context)
        }
    };
    let Attempt { answer: no_more, stop } = Attempt::ending(fill());
    ambiguous.retain(|_| no_more.is_some());
    Attempt { answer: Listing { layouts: collector.results, no_more, ambiguous }, stop }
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

fn solve(
    numbered: &NumberedRules,
    likeness: &Likeness,
    wanted: Option<usize>,
    (collector, ambiguous): (&mut LayoutCollector, &mut Vec<(Layout, Cover)>),
    context: &Context,
) -> Result<Option<NoMore>, Stop> {
    context.watch.report(|| "solving".into());
    let (mut model, variables) = encode(numbered, &context.limits())?;
    for known in &collector.results {
        context.watch.ensure_running()?;
        let clauses = variables.excluding(&numbered.numbers_of(&known.board), likeness);
        clauses.into_iter().for_each(|clause| drop(model.exclude(clause)));
    }
    let choices = variables.has.concat().into_iter().filter(|has| has.variable() > 1).collect_vec();
    let start = if wanted.is_some() { Start::Random(&choices) } else { Start::Anywhere };
    let mut stopped = Ok(());
    let proof = solvers::solve(model, start, context, |solution| {
        let layout = decode(numbered, &variables, solution);
        let numbers = numbered.numbers_of(&layout.board);
        match unique::prove(layout, numbered, context) {
            Ok(Ok(layout)) => _ = collector.add(likeness.form(&numbers), layout),
            Ok(Err(both)) if ambiguous.len() < MOST_RESULTS => ambiguous.push(both),
            Ok(Err(_)) => {
                stopped = Err(Stop::GaveUp("too many layouts have a second cover".into()))
            }
            Err(stop) => stopped = Err(stop),
        }
        if collector.is_full() || stopped.is_err() {
            Reply::Enough
        } else {
            Reply::Exclude(variables.excluding(&numbers, likeness))
        }
    })?;
    stopped?;
    match proof {
        Some(proof) => Ok(Some(NoMore::Refuted(proof))),
        None => collector.ended_full().map(|()| None),
    }
}

fn decode(numbered: &NumberedRules, variables: &Variables, solution: &Assignment) -> Layout {
    let symbol = |has: &Vec<_>| has.iter().position(|&has| solution.holds(has)).unwrap_or(0) as u8;
    let laid = variables.laid.iter().positions(|&laid| solution.holds(laid));
    let board = numbered.board_of(&variables.has.iter().map(symbol).collect_vec());
    Layout::new(board, laid.map(|pair| numbered.graph.cells_of(pair)).collect())
}
