//! Finding shape and layout together.

use std::ops::ControlFlow;

use gridproof_check::grid::Board;
use gridproof_check::rules::RuleError;

use super::plant::Planter;
use super::{list, obeying, plain_reason};
use crate::base::watch::Stop;
use crate::engine::collector::{Collector, MOST_RESULTS};
use crate::engine::solvers::threads::in_order;
use crate::engine::solvers::{Attempt, Context};
use crate::problems::layout::design::DesignRules;
use crate::problems::layout::rules::NumberedRules;
use crate::problems::layout::{Answer, Layout, Listing, NoMore};
use crate::problems::shape::search::{self as shapes, ShapeAnnealer};

/// Attempts at a layout on each fresh shape.
const TRIES: usize = 3;

pub fn search(design: &DesignRules, count: usize, context: &Context) -> Attempt<Answer> {
    let mut collector = Collector::new(Some(count), context);
    let mut fill = || {
        if context.is_auto() {
            let steered = design.steered_shape().map_err(RuleError::from)?;
            let annealer = ShapeAnnealer::new(&steered);
            let plantings = if design.set.tetromino || design.set.cover.is_some() { 20 } else { 1 };
            collector.gather(plantings * (20 + design.shape.cells), context, |_, context| {
                let layout = quick_layout(design, &annealer.attempt(context)?, context)?;
                Some((layout.board.canonical(), layout))
            })?;
        }
        // Take more and more shapes, until they give enough boards or run out.
        let mut wanted = count;
        while !collector.is_full() {
            if let Some(complete) = by_shape(design, Some(wanted), &mut collector, context)? {
                return Ok(Some(complete));
            }
            wanted *= 4;
        }
        Ok(None)
    };
    let outcome = ruled_out(design).map_or_else(&mut fill, |none| Ok(Some(none)));
    conclude(outcome, collector.results)
}

pub fn census(design: &DesignRules, context: &Context) -> Attempt<Answer> {
    let mut collector = Collector::new(None, context);
    let outcome = ruled_out(design)
        .map_or_else(|| by_shape(design, None, &mut collector, context), |none| Ok(Some(none)));
    conclude(outcome, collector.results)
}

fn ruled_out(design: &DesignRules) -> Option<Answer> {
    let (argument, _) = design.argument()?;
    Some(Answer::Layouts(Listing {
        no_more: Some(NoMore::Argument(argument)),
        ..Listing::default()
    }))
}

fn conclude(outcome: Result<Option<Answer>, Stop>, layouts: Vec<Layout>) -> Attempt<Answer> {
    match outcome {
        Ok(Some(answer)) => Attempt { answer, stop: None },
        other => Attempt { answer: Answer::Layouts(Listing::of(layouts)), stop: other.err() },
    }
}

/// Takes the first of the shape's orientations, in a random order, that nothing plain rules out.
fn quick_layout(design: &DesignRules, shape: &Board, context: &Context) -> Option<Layout> {
    let limits = context.limits();
    let mut boards = design.orientations(shape, &limits).ok()?;
    context.rng().shuffle(&mut boards);
    for board in boards {
        let rules = design.rules_on(&board);
        let numbered = NumberedRules::with_rules(&rules, &limits).ok()?;
        match plain_reason(&numbered, &limits).ok()? {
            Some(NoMore::Broken { .. }) => continue,
            // A counting argument holds however the shape lies.
            Some(_) => return None,
            None => {}
        }
        let planter = Planter::new(&numbered, &limits);
        let attempt =
            |attempt| obeying(planter.attempt(&context.part(attempt))?, &numbered, context);
        return (0..TRIES).find_map(attempt);
    }
    None
}

/// A listing for each orientation of the shape. Once one has the `wanted` layouts, the others are
/// left empty.
fn list_orientations(
    design: &DesignRules,
    shape: &Board,
    wanted: usize,
    context: &Context,
) -> Attempt<Vec<Listing>> {
    Attempt::of(Vec::new(), |listings: &mut Vec<Listing>| {
        let boards = design.orientations(shape, &context.limits())?;
        for board in &boards {
            let Attempt { answer, stop } = list(&design.rules_on(board), Some(wanted), context);
            let is_enough = answer.layouts.len() == wanted;
            listings.push(answer);
            stop.map_or(Ok(()), Err)?;
            if is_enough {
                break;
            }
        }
        listings.resize(boards.len(), Listing::default());
        Ok(())
    })
}

/// Lists `wanted` shapes, or all for a census, and fills each. Returns the answer if that was
/// every shape and the collector still has room.
fn by_shape(
    design: &DesignRules,
    wanted: Option<usize>,
    collector: &mut Collector<Board, Layout>,
    context: &Context,
) -> Result<Option<Answer>, Stop> {
    if wanted.is_some_and(|wanted| wanted > 4 * MOST_RESULTS) {
        return Err(Stop::GaveUp("there are too many shapes to try them all".into()));
    }
    let all_shapes = design.all_shapes().map_err(RuleError::from)?;
    let Attempt { answer: shapes, stop } = shapes::list(&all_shapes, wanted, context);
    stop.map_or(Ok(()), Err)?;
    // Different shapes make the most different boards, so one layout on each is taken if possible.
    let is_last_round = wanted.is_some() && shapes.no_more.is_some();
    let each = if is_last_round { collector.results.len() + collector.missing() } else { 1 };
    let mut layouts = Vec::new();
    let fill = |shape: &Board, context: &Context| list_orientations(design, shape, each, context);
    let ended = in_order(shapes.shapes.iter(), context, fill, |Attempt { answer, stop }| {
        for layout in answer.iter().flat_map(|listing| &listing.layouts) {
            collector.add(layout.board.canonical(), layout.clone());
        }
        layouts.extend(answer);
        match stop {
            _ if collector.is_full() => ControlFlow::Break(Ok(None)),
            Some(stop) => ControlFlow::Break(Err(stop)),
            None => ControlFlow::Continue(()),
        }
    });
    ended.unwrap_or(Ok(shapes.no_more.is_some().then_some(Answer::ByShape { shapes, layouts })))
}
