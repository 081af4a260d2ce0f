//! Finding the fewest cells to change.

use std::ops::ControlFlow;

use gridproof_check::proof::Refutation;
use gridproof_check::rules::Lemma;
use itertools::Itertools;

use super::guide::Steering;
use super::plant::fill_at_random;
use super::solve::{Gaps, decode};
use super::walk::Walk;
use super::{clash, list, obeying, unique};
use crate::base::watch::Stop;
use crate::engine::solvers;
use crate::engine::solvers::threads::in_order;
use crate::engine::solvers::{Attempt, Context, Reply, Start, failure};
use crate::problems::layout::encode::encode_repair;
use crate::problems::layout::faults::faults;
use crate::problems::layout::repair::least_changes;
use crate::problems::layout::rules::{LayoutRules, NumberedRules};
use crate::problems::layout::{Answer, Layout, Listing, NoFewer};

const WALKS: usize = 48;
/// Steps in one walk, for each cell.
const STEPS: usize = 200;
/// Once a repair has a second cover, no larger one can be proved the smallest. So the search for
/// a better one ends when it has met this many within one number of changes.
const MOST_AMBIGUOUS: usize = 1000;

pub fn search(rules: &LayoutRules, context: &Context) -> Attempt<Answer> {
    Attempt::of(Answer::Layouts(Listing::default()), |answer| {
        fewest(&NumberedRules::with_rules(rules, &context.limits())?, answer, context)
    })
}

/// What the solver says of the repairs with at most some number of changes.
enum Within {
    Found(Layout),
    Refuted(Refutation, Vec<Lemma>),
    /// Each has a second cover. A certificate of a repair has no way to show that.
    AllAmbiguous,
    TooManyAmbiguous,
}

/// Local search finds a repair. Then the solver climbs towards it, since small numbers are quick.
fn fewest(numbered: &NumberedRules, answer: &mut Answer, context: &Context) -> Result<(), Stop> {
    let rules = numbered.rules;
    let mut least = if context.is_auto() { least_changes(&rules.board, &rules.set).0 } else { 0 };
    let (mut no_fewer, mut lemmas) = (NoFewer::Counting { least }, Vec::new());
    let mut best = None;
    if context.is_auto() {
        let Some(layout) = any_layout(rules, answer, context)? else { return Ok(()) };
        best = Some(best_of_walks(numbered, layout, least, context));
    }
    let given = rules.board.given().count();
    let mut open = least..best.as_ref().map_or(given, |layout| changes(rules, layout));
    while let Some(most) = context.next_bound(&open, best.is_some()) {
        if let Some(layout) = best.clone() {
            *answer = Answer::Repaired { layout, no_fewer: None, lemmas: Vec::new() };
        }
        context.watch.report(|| format!("ruling out {most} changes"));
        match within(numbered, most, context)? {
            Within::Found(layout) => {
                open.end = changes(rules, &layout).min(most);
                best = Some(layout);
            }
            Within::Refuted(proof, needed) => {
                (least, no_fewer, lemmas) = (most + 1, NoFewer::Refuted(proof), needed);
                open.start = least;
            }
            Within::AllAmbiguous => open.start = most + 1,
            Within::TooManyAmbiguous => break,
        }
    }
    if best.is_none() {
        best = any_layout(rules, answer, context)?;
    }
    if let Some(layout) = best {
        let no_fewer = (changes(rules, &layout) == least).then_some(no_fewer);
        lemmas.retain(|_| no_fewer.is_some());
        *answer = Answer::Repaired { layout, no_fewer, lemmas };
    }
    Ok(())
}

fn changes(rules: &LayoutRules, layout: &Layout) -> usize {
    rules.board.given().filter(|&(cell, symbol)| layout.board.get(cell) != symbol).count()
}

fn within(numbered: &NumberedRules, most: usize, context: &Context) -> Result<Within, Stop> {
    let (model, variables) = encode_repair(numbered, most, &context.limits())?;
    let by_cell = numbered.given.iter().zip(&variables.has);
    let kept = by_cell.filter_map(|(given, has)| has.get((*given)?).copied()).collect_vec();
    let (mut ambiguous, mut ending) = (0, Err(failure("the solver gave no answer")));
    let rules = numbered.all_rules();
    let mut gaps = Gaps::new(numbered, &rules, &variables, &context.limits());
    let proof = solvers::solve(model, Start::Near(&kept), context, |solution| {
        match gaps.against(solution) {
            Ok(clauses) if clauses.is_empty() => {}
            Ok(clauses) => return Reply::Exclude(clauses),
            Err(stop) => {
                ending = Err(stop);
                return Reply::Enough;
            }
        }
        ending = match unique::prove(decode(numbered, &variables, solution), numbered, context) {
            Ok(Ok(layout)) => Ok(Within::Found(layout)),
            Ok(Err((layout, _))) if ambiguous < MOST_AMBIGUOUS => {
                ambiguous += 1;
                return Reply::Exclude(vec![
                    variables.other_than(&numbered.numbers_of(&layout.board)),
                ]);
            }
            Ok(Err(_)) => Ok(Within::TooManyAmbiguous),
            Err(stop) => Err(stop),
        };
        Reply::Enough
    })?;
    match proof {
        Some(proof) if ambiguous == 0 => Ok(Within::Refuted(proof, gaps.into_lemmas())),
        Some(_) => Ok(Within::AllAmbiguous),
        None => ending,
    }
}

/// A layout of the bare shape. If it has none, the proof of that becomes the answer.
fn any_layout(
    rules: &LayoutRules,
    answer: &mut Answer,
    context: &Context,
) -> Result<Option<Layout>, Stop> {
    let bare = rules.keeping(&[]);
    match list(&bare, Some(1), context) {
        Attempt { stop: Some(stop), .. } => Err(stop),
        Attempt { answer: mut none @ Listing { no_more: Some(_), .. }, .. } => {
            clash::narrow(&bare, &mut none, context);
            *answer = Answer::Layouts(none);
            Ok(None)
        }
        Attempt { answer: mut found, .. } => {
            found.layouts.pop().map(Some).ok_or_else(|| failure("no layout came back"))
        }
    }
}

/// Improves on `best`, and ends early at a repair with the `least` changes.
fn best_of_walks(
    numbered: &NumberedRules,
    mut best: Layout,
    least: usize,
    context: &Context,
) -> Layout {
    context.watch.report(|| "looking for a small repair".into());
    let changes = |layout: &Layout| changes(numbered.rules, layout);
    let steering = numbered.instance.as_ref().and_then(|instance| {
        Steering::new(instance, &vec![None; numbered.given.len()], &context.limits())
    });
    let attempt = |_, context: &Context| walk(numbered, steering.as_ref(), context);
    in_order(0..WALKS, context, attempt, |found| {
        if let Some(found) = found.filter(|found| changes(found) < changes(&best)) {
            best = found;
        }
        if changes(&best) == least { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    best
}

/// Starts from the given symbols, as far as their shares allow, and is drawn back to them.
fn walk(
    numbered: &NumberedRules,
    steering: Option<&Steering>,
    context: &Context,
) -> Option<Layout> {
    let mut rng = context.rng();
    let mut free = (0..numbered.given.len()).collect_vec();
    rng.shuffle(&mut free);
    let mut room = vec![numbered.share()?; numbered.alphabet.len()];
    let mut kept = vec![None; free.len()];
    for &cell in &free {
        if let Some(symbol) = numbered.given[cell]
            && room.get(symbol).is_some_and(|room| *room > 0)
        {
            kept[cell] = Some(symbol);
            room[symbol] -= 1;
        }
    }
    let (start, steps) = (fill_at_random(numbered, &kept, &mut rng)?, STEPS * free.len());
    let (change_cost, watch) = (Some(rng.i32(16..96)), &context.watch);
    let walk = Walk {
        numbered,
        start,
        free,
        cover: &[],
        flips: None,
        change_cost,
        steering,
        steps,
        watch,
    };
    let symbols = walk.run(&mut rng)?;
    // The walk knows nothing of covers and tetrominoes.
    let (board, set) = (numbered.board_of(&symbols), &numbered.rules.set);
    if !faults(&board, set).is_empty() {
        return None;
    }
    let cover = if set.cover.is_some() { unique::any_cover(numbered, &symbols)? } else { vec![] };
    let layout = obeying(Layout::new(board, cover), numbered, context)?;
    unique::prove(layout, numbered, context).ok()?.ok()
}
