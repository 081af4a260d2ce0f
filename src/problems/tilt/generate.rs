//! Making levels: a solver places the objects, and each placement is analysed and kept or dropped.

use std::ops::ControlFlow;

use fastrand::Rng;
use gridproof_check::certificate::Accepted;
use gridproof_check::grid::Board;
use gridproof_check::model::Lit;
use itertools::Itertools;

use super::analysis::Analysis;
use super::answers::Generation;
use super::encode::PlacementModel;
use super::figures::LevelFigures;
use super::generator::Generate;
use super::graph::StateGraph;
use super::placement::PlacementRules;
use super::rules::{BLOCK, FLOOR};
use super::verify::canonical;
use super::{Problem, TiltSolution, clash};
use crate::base::watch::Stop;
use crate::engine::collector::Generated;
use crate::engine::question::{Checked, Exported, Outcome, settle};
use crate::engine::solvers::threads::in_order;
use crate::engine::solvers::{self, Assignment, Attempt, Context, Reply, Start};

/// Placements that one solver gives before another starts afresh.
const BATCH: usize = 100;
/// The search gives up when this many batches in a row bring no new level.
const PATIENCE: usize = 400;
/// A placement with more states is set aside.
const MOST_STATES: usize = 50_000;

/// How some placements fared.
#[derive(Default)]
struct PlacementCounts {
    placements: usize,
    /// Those whose perfect solution has a length that was asked for.
    in_range: usize,
    /// The best rating among those.
    most_stars: usize,
}

/// What one batch came to.
#[derive(Default)]
struct Batch {
    kept: Vec<((Board, TiltSolution), LevelFigures)>,
    counts: PlacementCounts,
    /// There are no other placements at all.
    is_all: bool,
}

struct LevelSearch<'a> {
    rules: &'a PlacementRules,
    placement: PlacementModel<'a>,
    least_stars: usize,
}

pub fn export(rules: &PlacementRules) -> Exported {
    let placement = PlacementModel::new(rules);
    let meanings = rules.size().cells().zip(&placement.holds).flat_map(|(cell, letters)| {
        letters.iter().map(move |&(letter, is_held)| (is_held, format!("{cell} holds {letter}")))
    });
    Exported::new(placement.with(0..placement.demands.len()), meanings)
}

pub fn levels(
    question: &Generate,
    rules: &PlacementRules,
    count: usize,
    context: &Context,
) -> Result<Outcome<Checked<Generation>>, Stop> {
    let read = |accepted: &Accepted<Problem>, figures| {
        Generation::of(accepted, figures, question.shows_turns, context)
    };
    let placement = PlacementModel::new(rules);
    if let Some(answer) = clash::search(&placement, context)? {
        let (problem, attempt) = (Problem::Generate(rules.clone()), Attempt { answer, stop: None });
        return Ok(settle(&problem, attempt, context, |accepted| read(accepted, Vec::new())));
    }
    let mut collector = Generated::checked_by(rules.clone(), count, context)?;
    let search = LevelSearch { rules, placement, least_stars: question.least_stars.into() };
    let stop = search.collect(&mut collector, count, context);
    let answer = collector.finish().map(|(accepted, figures)| {
        Checked::new(accepted, context, |accepted| read(accepted, figures))
    });
    Ok(Outcome { answer, stop })
}

impl LevelSearch<'_> {
    /// Returns why the collector is not full, if it is not.
    fn collect(
        &self,
        collector: &mut Generated<PlacementRules, LevelFigures>,
        count: usize,
        context: &Context,
    ) -> Option<Stop> {
        let (mut total, mut misses) = (PlacementCounts::default(), 0);
        let run_batch = |_: usize, context: &Context| self.batch(context);
        let ending = in_order(0.., &context.alone(), run_batch, |(batch, ending)| {
            let before = collector.results.len();
            for ((level, solution), figures) in batch.kept {
                collector.add(canonical(&level), ((level, solution), figures));
            }
            let found = collector.results.len();
            misses = if found > before { 0 } else { misses + 1 };
            total.placements += batch.counts.placements;
            total.in_range += batch.counts.in_range;
            total.most_stars = total.most_stars.max(batch.counts.most_stars);
            let tried = total.placements;
            context.watch.report(|| format!("{found} of {count} found among {tried} placements"));
            match ending.and_then(|()| collector.ensure_running(context)) {
                _ if collector.is_full() => ControlFlow::Break(None),
                Ok(()) if misses < PATIENCE && !batch.is_all => ControlFlow::Continue(()),
                Ok(()) => ControlFlow::Break(Some(self.given_up(&total, batch.is_all))),
                Err(stop) => ControlFlow::Break(Some(stop)),
            }
        });
        ending.flatten()
    }

    fn given_up(&self, counts: &PlacementCounts, are_all: bool) -> Stop {
        let PlacementCounts { placements, in_range, most_stars } = counts;
        let (all, lengths) = (if are_all { "all " } else { "" }, self.rules.lengths);
        Stop::GaveUp(format!(
            "no more levels turn up: of {all}{placements} placements, {in_range} take {lengths}, \
             and the best of those has {most_stars} stars; try other --moves or --stars, or more room"
        ))
    }

    fn batch(&self, context: &Context) -> (Batch, Result<(), Stop>) {
        let (mut batch, mut judged) = (Batch::default(), Ok(()));
        let scatter = |rng: &mut Rng| self.scatter(rng);
        let model = self.placement.with(0..self.placement.demands.len());
        let sampled = solvers::solve(model, Start::Scattered(&scatter), context, |assignment| {
            let (level, exclusion) = self.level_in(assignment);
            batch.counts.placements += 1;
            judged = self.judge(level, &mut batch, context);
            if batch.counts.placements == BATCH || judged.is_err() {
                Reply::Enough
            } else {
                Reply::Exclude(vec![exclusion])
            }
        });
        batch.is_all = matches!(sampled, Ok(Some(_)));
        (batch, sampled.and(judged))
    }

    /// Also gives the clause that excludes the level.
    fn level_in(&self, assignment: &Assignment) -> (Board, Vec<Lit>) {
        let (mut level, mut exclusion) = (Board::filled(self.rules.size(), FLOOR), Vec::new());
        for (cell, letters) in self.rules.size().cells().zip(&self.placement.holds) {
            for &(letter, is_held) in letters {
                if assignment.holds(is_held) {
                    level.set(cell, letter);
                    exclusion.push(!is_held);
                }
            }
        }
        (level, exclusion)
    }

    /// Objects and blocks on random cells, with no regard for the rules. The solver mends that.
    fn scatter(&self, rng: &mut Rng) -> Vec<Lit> {
        let PlacementRules { ref numbers, most_blocks, .. } = *self.rules;
        let mut squares = self.placement.holds.iter().collect_vec();
        rng.shuffle(&mut squares);
        let blocks = (BLOCK, rng.usize(most_blocks / 2..=most_blocks));
        let literal = |holds: &[(char, Lit)], letter| {
            holds.iter().find(|(held, _)| *held == letter).map(|(_, is_held)| *is_held)
        };
        let mut preferred = Vec::new();
        for (letter, number) in numbers.iter().copied().chain([blocks, (FLOOR, usize::MAX)]) {
            // Blocks are counted on inner cells, which are those that can be floor.
            let needed = if letter == BLOCK { FLOOR } else { letter };
            let chosen = squares.extract_if(.., |holds| literal(holds, needed).is_some());
            preferred.extend(chosen.take(number).filter_map(|holds| literal(holds, letter)));
        }
        preferred
    }

    fn judge(&self, level: Board, batch: &mut Batch, context: &Context) -> Result<(), Stop> {
        let watch = &context.watch;
        let graph = |combos_only| StateGraph::of(&level, combos_only, MOST_STATES, watch).ok();
        if let Some(perfect) = graph(true)
            && perfect.shortest().is_some_and(|length| self.rules.lengths.holds(length))
            && let Some(any) = graph(false)
        {
            let analysis = Analysis { any, perfect };
            let rating = analysis.rating(&level, watch)?;
            batch.counts.in_range += 1;
            batch.counts.most_stars = batch.counts.most_stars.max(rating.stars);
            if rating.stars >= self.least_stars {
                let figures = LevelFigures::rated(&level, &analysis, rating, watch)?;
                batch.kept.push(((level, analysis.evidence(context)?), figures));
            }
        }
        watch.ensure_running()
    }
}
