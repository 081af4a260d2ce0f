//! Listing layouts with a solver, and what its proof that they are all will need.

use gridproof_check::model::Lit;
use gridproof_check::rules::Lemma;
use itertools::Itertools;

use super::{LayoutCollector, unique};
use crate::base::watch::{Limits, Stop};
use crate::engine::collector::MOST_RESULTS;
use crate::engine::rules::Lemmas;
use crate::engine::solvers::{self, Assignment, Context, Reply, Start};
use crate::problems::layout::encode::{Variables, encode};
use crate::problems::layout::judge::Judge;
use crate::problems::layout::likeness::Likeness;
use crate::problems::layout::rules::NumberedRules;
use crate::problems::layout::{Layout, Listing, NoMore};

/// Holds a solver's solutions to the designer's rules, which the clauses hold only in part.
pub struct Gaps<'a>(Option<Lemmas<'a>>);

impl<'a> Gaps<'a> {
    pub fn new(
        numbered: &'a NumberedRules,
        rules: &'a [usize],
        variables: &'a Variables,
        limits: &Limits,
    ) -> Self {
        let lemmas = |instance| Lemmas::new(instance, rules, &variables.has, limits);
        Gaps(numbered.instance.as_ref().map(lemmas))
    }

    /// Clauses that rule the solution out. There are none if it obeys the rules.
    pub fn against(&mut self, solution: &Assignment) -> Result<Vec<Vec<Lit>>, Stop> {
        let Some(lemmas) = &mut self.0 else { return Ok(Vec::new()) };
        lemmas.against(&lemmas.board_of(solution))
    }

    pub fn into_lemmas(self) -> Vec<Lemma> {
        self.0.into_iter().flat_map(|lemmas| lemmas.found).collect()
    }
}

/// Fills the collector. If there are too few for that, returns all the evidence but the layouts.
pub fn solve(
    numbered: &NumberedRules,
    likeness: &Likeness,
    counting: bool,
    collector: &mut LayoutCollector,
    context: &Context,
) -> Result<Listing, Stop> {
    context.watch.report(|| "solving".into());
    let (limits, rules) = (context.limits(), numbered.all_rules());
    let (mut model, variables) = encode(numbered, &limits)?;
    for known in &collector.results {
        context.watch.ensure_running()?;
        let clauses = variables.excluding(&numbered.numbers_of(&known.board), likeness);
        clauses.into_iter().for_each(|clause| drop(model.exclude(clause)));
    }
    let mut gaps = Gaps::new(numbered, &rules, &variables, &limits);
    let mut judge = Judge::new(numbered, &limits);
    let is_renaming_limited = !counting && !numbered.named_symbols().is_empty();
    let (mut ambiguous, mut alike) = (Vec::new(), Vec::new());
    let mut clauses_against = |solution: &Assignment, collector: &mut LayoutCollector| {
        let lemmas = gaps.against(solution)?;
        if !lemmas.is_empty() {
            return Ok(lemmas);
        }
        let layout = decode(numbered, &variables, solution);
        let numbers = numbered.numbers_of(&layout.board);
        let form = likeness.form(&numbers);
        if is_renaming_limited && collector.has(&form) {
            set_aside(&mut alike, layout, "differ only in the names of their symbols")?;
            return Ok(variables.excluding(&numbers, likeness));
        }
        match unique::prove(layout, numbered, context)? {
            Ok(layout) => _ = collector.add(form, layout),
            Err(both) => {
                set_aside(&mut ambiguous, both, "have a second cover")?;
                return Ok(variables.excluding(&numbers, likeness));
            }
        }
        // A count will list the good images, or show that they are like those that it lists.
        let images = if counting {
            likeness.good_images(&numbers, &mut judge)?
        } else {
            likeness.images(&numbers)
        };
        Ok(images.iter().map(|image| variables.other_than(image)).collect())
    };

    let choices = variables.has.concat().into_iter().filter(|has| has.variable() > 1).collect_vec();
    let start = if counting { Start::Anywhere } else { Start::Random(&choices) };
    let mut stopped: Result<(), Stop> = Ok(());
    let proof = solvers::solve(model, start, context, |solution| {
        match clauses_against(solution, collector) {
            Ok(clauses) if !collector.is_full() => return Reply::Exclude(clauses),
            other => stopped = other.map(drop),
        }
        Reply::Enough
    })?;
    stopped?;
    let Some(proof) = proof else { return collector.ended_full().map(|()| Listing::default()) };
    let (no_more, lemmas) = (Some(NoMore::Refuted(proof)), gaps.into_lemmas());
    Ok(Listing { layouts: Vec::new(), no_more, ambiguous, alike, lemmas })
}

fn set_aside<T>(aside: &mut Vec<T>, layout: T, why: &str) -> Result<(), Stop> {
    if aside.len() == MOST_RESULTS {
        return Err(Stop::GaveUp(format!("too many layouts {why}")));
    }
    aside.push(layout);
    Ok(())
}

pub fn decode(numbered: &NumberedRules, variables: &Variables, solution: &Assignment) -> Layout {
    let symbol = |has: &Vec<_>| has.iter().position(|&has| solution.holds(has)).unwrap_or(0) as u8;
    let laid = variables.laid.iter().positions(|&laid| solution.holds(laid));
    let board = numbered.board_of(&variables.has.iter().map(symbol).collect_vec());
    Layout::new(board, laid.map(|pair| numbered.graph.cells_of(pair)).collect())
}
