//! Finding shapes: counting arguments, then annealing, then a solver frame by frame.

mod anneal;
mod best;
mod block;
mod count;
mod cuts;
mod draft;
mod optimize;
mod repair;
mod steering;

use std::ops::ControlFlow;

pub use anneal::ShapeAnnealer;
pub use count::survey as survey_tree;
use gridproof_check::grid::{BLANK, Board, Cell};
use gridproof_check::rules::RuleError;

use super::arguments::argument;
use super::encode::{Images, encode};
use super::frame::{Frame, frame_noun, frames};
use super::tray::Tray;
use super::{Answer, CutProof, Listing, NoMore, Problem, ShapeRules};
use crate::base::watch::Stop;
use crate::base::words::counted;
use crate::engine::collector::Collector;
use crate::engine::solvers::threads::in_order;
use crate::engine::solvers::{Attempt, Context, Reply, Start, failure};

/// Annealing gives way to the solver after this many attempts in a row bring nothing new.
const PATIENCE: usize = 40;
/// The same under a designer's rules, which make an attempt slow and often help the solver.
const PATIENCE_UNDER_RULES: usize = 8;
/// Each frame costs a solver run and a proof, so more than this cannot be finished.
const MOST_FRAMES: usize = 200_000;

pub fn search(problem: &Problem, count: usize, context: &Context) -> Attempt<Answer> {
    match problem {
        Problem::Find(rules) => list(rules, Some(count), context).map(Answer::Shapes),
        Problem::Count(rules) => list(rules, None, context).map(Answer::Shapes),
        Problem::MaxPairs(rules) => best::search(rules, context),
        Problem::Repair(repair) => repair::search(repair, context),
        Problem::Optimize { shape, objective } => optimize::search(shape, objective, context),
    }
}

/// `wanted` shapes, or all of them with a proof if there are fewer or no number is wanted.
pub fn list(rules: &ShapeRules, wanted: Option<usize>, context: &Context) -> Attempt<Listing> {
    list_in(rules, wanted, Collector::new(wanted, context), context)
}

/// As a count does, unless it comes to so many.
pub fn list_below(rules: &ShapeRules, limit: usize, context: &Context) -> Attempt<Listing> {
    list_in(rules, None, Collector::new(Some(limit), context), context)
}

fn list_in(
    rules: &ShapeRules,
    wanted: Option<usize>,
    mut collector: Collector<Board, Board>,
    context: &Context,
) -> Attempt<Listing> {
    let mut fill = || {
        // These arguments also say which frames a solver has to search, so every engine has them.
        if let Some(argument) = argument(rules) {
            return Ok(Some(NoMore::Argument(argument)));
        }
        if context.is_auto() && wanted.is_some() {
            if let Some(shape) = best::fullest(rules) {
                collector.add(shape.canonical(), shape);
            }
            let annealer = ShapeAnnealer::new(rules);
            collector.gather(patience(rules), context, |_, context| {
                annealer.attempt(context).map(|shape| (shape.canonical(), shape))
            })?;
        }
        if collector.is_full() {
            Ok(None)
        } else {
            solve_frames(rules, wanted, &mut collector, context)
        }
    };
    let Attempt { answer: no_more, stop } = Attempt::ending(fill());
    Attempt { answer: Listing { shapes: collector.results, no_more }, stop }
}

/// Symmetry leaves a hull so few variables that the solver is quick, so it takes over sooner.
fn patience(rules: &ShapeRules) -> usize {
    if rules.has_own_rules() {
        return PATIENCE_UNDER_RULES;
    }
    let share = if rules.lattice.is_square() { 1 } else { rules.symmetry.order() };
    (PATIENCE + rules.cells / 2) / share
}

/// Whether a quick search shows that there is no shape.
pub fn ruled_out(rules: &ShapeRules, context: &Context) -> bool {
    list(rules, Some(1), &context.briefly()).answer.no_more.is_some()
}

fn solve_frames(
    rules: &ShapeRules,
    wanted: Option<usize>,
    collector: &mut Collector<Board, Board>,
    context: &Context,
) -> Result<Option<NoMore>, Stop> {
    let (frames, are_all) = frames_to_solve(rules, context)?;
    let own = rules.own_rules().map_err(RuleError::from)?;
    let known = Images::of(&collector.results).obeying(own.as_ref(), &context.limits())?;
    let missing = collector.missing();
    let mut proofs = Vec::new();
    context
        .watch
        .report(|| format!("solving {}", counted(frames.len(), frame_noun(rules.lattice))));
    let work = |frame: &Frame, context: &Context| {
        let mut found = Vec::new();
        let outcome = solve_frame(rules, frame, &known, wanted.is_some(), context, |shape| {
            found.push(shape);
            found.len() < missing
        });
        (*frame, found, outcome)
    };
    let ended = in_order(frames.iter(), context, work, |(frame, found, outcome)| {
        found.into_iter().for_each(|shape| _ = collector.add(shape.canonical(), shape));
        match outcome {
            _ if collector.is_full() => return ControlFlow::Break(collector.ended_full()),
            Err(stop) => return ControlFlow::Break(Err(stop)),
            Ok(proof) => proofs.push(proof.map(|proof| (frame, proof))),
        }
        ControlFlow::Continue(())
    });
    match (ended, proofs.into_iter().collect()) {
        (Some(ended), _) => ended.map(|()| None),
        _ if !are_all => {
            Err(Stop::GaveUp("there are too many bounding boxes to try; give a --box".into()))
        }
        (None, Some(proofs)) => Ok(Some(NoMore::Frames(proofs))),
        (None, None) => Err(failure("a bounding box was left unfinished")),
    }
}

/// The frames, likeliest first, and whether they are all.
fn frames_to_solve(rules: &ShapeRules, context: &Context) -> Result<(Vec<Frame>, bool), Stop> {
    // Squares have a few million frames at most, but hulls can be too many to go through.
    let most_seen = if rules.lattice.is_square() { usize::MAX } else { 10 * MOST_FRAMES };
    let mut seen = 0;
    let in_time = frames(rules).take_while(|_| {
        seen += 1;
        seen < most_seen && (seen % 256 > 0 || context.watch.ensure_running().is_ok())
    });
    let open = in_time.filter(|frame| !frame.is_blocked(rules));
    let mut frames = block::likeliest(rules, open, MOST_FRAMES + 1);
    context.watch.ensure_running()?;
    let are_all = seen < most_seen && frames.len() <= MOST_FRAMES;
    frames.truncate(MOST_FRAMES);
    Ok((frames, are_all))
}

/// Hands new shapes to `keep` until it returns false, or else proves that there are no more.
fn solve_frame(
    rules: &ShapeRules,
    frame: &Frame,
    known: &Images,
    varied: bool,
    context: &Context,
    mut keep: impl FnMut(Board) -> bool,
) -> Result<Option<CutProof>, Stop> {
    context.watch.ensure_running()?;
    let (mut model, variables) = encode(rules, frame)?;
    known
        .clauses(rules, frame, &variables)
        .into_iter()
        .for_each(|clause| drop(model.exclude(clause)));
    let start = if varied { Start::Random(&variables.literals) } else { Start::Anywhere };
    let (own, limits) = (rules.own_rules().map_err(RuleError::from)?, context.limits());
    cuts::solve(model, &variables, rules, start, context, |shape| {
        let images = Images::of([&shape]).obeying(own.as_ref(), &limits)?;
        let clauses = images.clauses(rules, frame, &variables);
        if keep(placed(frame.corner, rules, &shape)) {
            Ok(Reply::Exclude(clauses))
        } else {
            Ok(Reply::Enough)
        }
    })
}

/// A shape as an answer shows it: at this corner of the template, or else lying in its box, as
/// far as a designer's rules let it turn.
pub fn placed(corner: Cell, rules: &ShapeRules, shape: &Board) -> Board {
    let Some(template) = &rules.template else {
        let is_good = |image: &Board| rules.may_turn() || rules.fault(image).is_none();
        let lies_in = |tray: Tray| {
            shape.images().into_iter().find(|image| tray.holds_along(0, image) && is_good(image))
        };
        return Tray::of(rules).and_then(lies_in).unwrap_or_else(|| shape.trimmed());
    };
    let mut placed = Board::empty(rules.lattice, template.size());
    for cell in shape.cells() {
        placed.set(cell.step(corner.row, corner.column), BLANK);
    }
    placed
}
