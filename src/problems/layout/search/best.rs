//! Finding the best layout by a measure: ask for a better one until there is none.

use gridproof_check::rules::Objective;

use super::{broken_rule, design, list};
use crate::base::watch::{Limits, Stop};
use crate::engine::solvers::stop_for;
use crate::engine::solvers::{Attempt, Context, failure};
use crate::problems::layout::best::Among;
use crate::problems::layout::judge::measure_range;
use crate::problems::layout::rules::NumberedRules;
use crate::problems::layout::{Answer, Bound, Layout, LayoutRules, Listing, Problem};

/// The best layout so far, and the bound so far.
struct Gap<'a> {
    among: Among<'a>,
    objective: &'a Objective,
    layout: Layout,
    value: i64,
    bound: Option<Bound>,
}

pub fn search(among: Among, objective: &Objective, context: &Context) -> Attempt<Answer> {
    let first = super::search(&among.any(), 1, context);
    let Some(layout) = first_layout(&first.answer) else { return first };
    let value = match among.value_of(&layout, objective, &Limits::none()) {
        Ok(value) => value,
        Err(rejection) => return Attempt { stop: Some(stop_for(rejection)), ..first },
    };
    let bound = context.is_auto().then(|| plain_bound(among, objective)).flatten();
    let mut gap = Gap { among, objective, layout, value, bound };

    // A part of the time is kept back for a better bound, and for checking it. A delegate could
    // not repeat work that depends on the clock.
    let part_of_time = |quarters: u32| match context.watch.time_left() {
        Some(left) if !context.is_delegating() => context.limited(left / 4 * quarters),
        _ => context.clone(),
    };
    let stop = gap.improve(&part_of_time(3)).err();
    if stop == Some(Stop::TimeLimit) {
        gap.tighten(&part_of_time(2));
    }
    let stop = stop.filter(|_| !gap.is_closed());
    Attempt {
        answer: Answer::Best { layout: gap.layout, value: gap.value, bound: gap.bound },
        stop,
    }
}

/// A bound that needs no solver: what the measure's own words allow.
pub fn plain_bound(among: Among, objective: &Objective) -> Option<Bound> {
    let Among::Layouts(rules) = among else {
        return among
            .ends_at_zero(objective)
            .ok()?
            .then_some(Bound { value: 0, none_better: None });
    };
    let limits = Limits::none();
    let (least, most) = measure_range(rules, objective, &limits).ok()??;
    let value = if objective.is_least() { least } else { most };
    let better = LayoutRules { set: rules.set.beating(objective, value), ..rules.clone() };
    let no_more =
        broken_rule(&NumberedRules::with_rules(&better, &limits).ok()?, &limits).ok()??;
    let none = Answer::Layouts(Listing { no_more: Some(no_more), ..Listing::default() });
    Some(Bound { value, none_better: Some(none.into()) })
}

fn first_layout(answer: &Answer) -> Option<Layout> {
    let Answer::Layouts(listing) = answer else { return None };
    listing.layouts.first().cloned()
}

impl Gap<'_> {
    fn is_closed(&self) -> bool {
        self.bound.as_ref().is_some_and(|bound| bound.value == self.value)
    }

    fn improve(&mut self, context: &Context) -> Result<(), Stop> {
        let mut round = 0;
        while !self.is_closed() {
            round += 1;
            self.try_to_beat(self.value, &context.round(round))?;
        }
        Ok(())
    }

    /// Moves the bound towards the best value by halves, since far values are quick to rule out.
    /// Whatever stops it, the bound that it has still holds.
    fn tighten(&mut self, context: &Context) {
        let mut too_hard = self.value;
        while let Some(bound) = &self.bound {
            let middle = bound.value + (too_hard - bound.value) / 2;
            if middle == bound.value || context.watch.ensure_running().is_err() {
                return;
            }
            let before = self.value;
            match self.try_to_beat(middle, &context.share(3)) {
                Ok(()) if self.value == before => {}
                Ok(()) => too_hard = self.value,
                Err(_) => too_hard = middle,
            }
        }
    }

    /// Ends with a better layout, or with this value as the bound.
    fn try_to_beat(&mut self, value: i64, context: &Context) -> Result<(), Stop> {
        context.watch.ensure_running()?;
        context.watch.report(|| format!("the best so far is {}", self.value));
        let mut quiet = context.clone();
        quiet.watch = context.watch.quiet();
        let Attempt { answer, stop } = match self.among.beating(self.objective, value) {
            Problem::Find(rules) => list(&rules, Some(1), &quiet).map(Answer::Layouts),
            Problem::Design(better) => design::search(&better, 1, &quiet),
            _ => return Err(failure("only a layout or a design can be improved")),
        };
        if let Some(layout) = first_layout(&answer) {
            let measured = self.among.value_of(&layout, self.objective, &Limits::none());
            (self.value, self.layout) = (measured.map_err(stop_for)?, layout);
            return Ok(());
        }
        stop.map_or(Ok(()), Err)?;
        self.bound = Some(Bound { value, none_better: Some(answer.into()) });
        Ok(())
    }
}
