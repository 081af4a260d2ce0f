//! Choosing how to count the layouts of a board: by a search tree, by a solver, or not at all.

use std::f64::consts::LN_10;
use std::panic::resume_unwind;
use std::thread::Builder;

use fastrand::Rng;
use gridproof_check::proof::tree::Plan;
use itertools::Itertools;

use super::plain_reason;
use crate::base::watch::Stop;
use crate::engine::collector::MOST_RESULTS;
use crate::engine::counting::{self, FEW, Survey};
use crate::engine::solvers::Context;
use crate::problems::layout::counting::{LayoutTree, METHOD, MOST_SYMBOLS};
use crate::problems::layout::estimate::{Sampler, rounded};
use crate::problems::layout::rules::{LayoutRules, NumberedRules};

/// How a blank ranks as the next to fill, from its degree and its neighbours that are filled.
type Rank = fn(usize, usize) -> [usize; 2];

/// Inner cells first is mostly the best. The others are tried for a large tree.
const RANKS: [Rank; 3] = [
    |degree, filled| [degree, filled],
    |degree, filled| [degree + filled, filled],
    |degree, filled| [filled, degree],
];
/// Another order takes up to a second and 150 MB to try, and seldom wins.
const LARGE_TREE: f64 = 2e9;
/// A solver is slower than a tree of more nodes, even where there are few layouts.
const NODES_FOR_SOLVER: f64 = 1e5;
/// The cells that the drafts of a rough estimate fill in all, without rules and with them.
const ROUGH_WORK: [usize; 2] = [60_000, 6_000];
/// What it takes to count one layout, to find its class, and to judge it, in nodes.
const STEPS_PER_LAYOUT: [f64; 3] = [1.0, 50.0, 1000.0];

/// Without a plan, a solver is to list the layouts.
pub fn plan_for(rules: &LayoutRules, context: &Context) -> Result<Option<Plan>, Stop> {
    let numbered = NumberedRules::with_rules(rules, &context.limits())?;
    if rules.set.cover.is_some() || plain_reason(&numbered, &context.limits())?.is_some() {
        return Ok(None);
    }
    // The survey is mostly needed, so another core makes it beside the rough estimate.
    let beside = context.cancellable();
    std::thread::scope(|scope| {
        let survey = || smallest_tree(&numbered, &beside);
        let thread = (context.threads > 1).then(|| Builder::new().spawn_scoped(scope, survey));
        let plan = choose(&numbered, context, || match thread {
            Some(Ok(thread)) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            _ => survey(),
        });
        beside.watch.cancel();
        plan
    })
}

fn choose(
    numbered: &NumberedRules,
    context: &Context,
    survey: impl FnOnce() -> Result<Option<Survey>, Stop>,
) -> Result<Option<Plan>, Stop> {
    let rules = numbered.rules;
    let Some(sampler) = Sampler::new(numbered) else { return Ok(None) };
    let drafts = ROUGH_WORK[usize::from(rules.set.has_rules())] / sampler.blanks().max(1);
    let rough = sampler.sample(drafts.max(1), &mut Rng::with_seed(0), &context.limits())?;
    let layouts = rough.log.exp();
    if rough.is_exact && layouts < FEW as f64 {
        return Ok(None);
    }
    let is_judged = rules.set.has_rules() || rules.set.tetromino;
    let has_turns = numbered.graph.symmetries().len() > 1 && rules.board.given().next().is_none();
    let each = STEPS_PER_LAYOUT[if is_judged { 2 } else { usize::from(has_turns) }];
    let is_in_reach =
        |survey: &Survey| counting::is_in_reach(survey.nodes + each * survey.ends, context);
    let survey = match counting::is_in_reach(layouts, context) {
        true => survey()?.filter(is_in_reach),
        false => None,
    };
    match survey {
        Some(survey) if layouts >= FEW as f64 => Ok(Some(survey.plan)),
        // Rules prune a solver's search, and not the tree. Jobs for a solver need no second count.
        Some(survey)
            if survey.nodes > NODES_FOR_SOLVER && !is_judged && !context.is_delegating() =>
        {
            Ok(Some(survey.plan))
        }
        // Jobs may have more time than this search.
        None if layouts > 10.0 * MOST_RESULTS as f64 && !context.is_delegating() => {
            Err(Stop::GaveUp(format!(
                "at a rough guess there are {} layouts, too many to count in this time; `layout \
             estimate` gives their number with an interval",
                rounded(rough.log / LN_10)
            )))
        }
        _ => Ok(None),
    }
}

pub fn smallest_tree(rules: &NumberedRules, context: &Context) -> Result<Option<Survey>, Stop> {
    let mut best: Option<Survey> = None;
    for order in RANKS.iter().map(|&rank| greedy_order(rules, rank)).unique() {
        let plan = counting::plan(METHOD, order);
        let tree = LayoutTree::<MOST_SYMBOLS>::new(rules, &plan, &context.limits());
        let Some(tree) = counting::if_suited(tree)? else { break };
        let survey = Survey::of(&tree, plan, context)?;
        let is_small = survey.nodes < LARGE_TREE;
        best = best.filter(|best| best.nodes <= survey.nodes).or(Some(survey));
        if is_small {
            break;
        }
    }
    Ok(best)
}

/// The blank cells, with the one of the highest rank next.
pub fn greedy_order(rules: &NumberedRules, rank: Rank) -> Vec<usize> {
    let neighbours = &rules.graph.neighbours;
    let given = |cell: usize| neighbours[cell].iter().filter(|&&it| rules.given[it].is_some());
    let mut filled = (0..neighbours.len()).map(|cell| given(cell).count()).collect_vec();
    let mut open = rules.given.iter().positions(Option::is_none).rev().collect_vec();
    let mut order = Vec::new();
    while let Some(at) =
        open.iter().map(|&it| rank(neighbours[it].len(), filled[it])).position_max()
    {
        let cell = open.remove(at);
        neighbours[cell].iter().for_each(|&neighbour| filled[neighbour] += 1);
        order.push(cell);
    }
    order
}
