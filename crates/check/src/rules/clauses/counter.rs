//! Counting the parts of a sum: a totalizer, as in the model, whose leaves are whole numbers.
//!
//! Each literal here is true exactly when some parts add up to at least its total.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::Clauses;
use super::parts::{Part, parts};
use super::sums::{Sum, Terms};
use crate::limits::Stop;
use crate::model::Lit;
use crate::rules::circuit::Gate;

/// The totals that some parts can make, rising from 0, each with the literal for reaching it.
type Steps = Vec<(usize, Lit)>;

/// All the gates with the same terms share one counter.
#[derive(Default)]
pub(super) struct Counters<'a> {
    /// The lowest and the highest total that any gate asks about.
    asked: FxHashMap<&'a Terms, (usize, usize)>,
    made: FxHashMap<&'a Terms, Rc<Counter>>,
    reached: FxHashMap<(&'a Terms, usize), Lit>,
}

struct Counter {
    halves: [Steps; 2],
    /// What the parts add up to at the least. The steps leave it out.
    base: usize,
    /// The weight of all the terms, if the false ones are counted since they are the fewer.
    opposite_of: Option<usize>,
}

fn reached(steps: &Steps, total: usize) -> Lit {
    steps.get(steps.partition_point(|step| step.0 < total)).map_or(Lit::FALSE, |step| step.1)
}

impl<'a> Clauses<'a> {
    /// A literal for "the true terms add up to at least `total`".
    pub(super) fn reaches(&mut self, terms: &'a Terms, total: usize) -> Result<Lit, Stop> {
        if let Some(&literal) = self.counters.reached.get(&(terms, total)) {
            return Ok(literal);
        }
        let literal = self.model.variable();
        self.require_total(&[!literal], terms, total, true)?;
        self.require_total(&[literal], terms, total, false)?;
        self.counters.reached.insert((terms, total), literal);
        Ok(literal)
    }

    /// The true terms reach the total, or do not, unless a literal of the guard is true.
    pub(super) fn require_total(
        &mut self,
        guard: &[Lit],
        terms: &'a Terms,
        total: usize,
        is_reached: bool,
    ) -> Result<(), Stop> {
        let counter = self.counter(terms)?;
        let (total, is_reached) = match counter.opposite_of {
            Some(all) => (all + 1 - total, !is_reached),
            None => (total, is_reached),
        };
        self.add_up(guard, &counter.halves, total.saturating_sub(counter.base), is_reached)
    }

    fn add_up(
        &mut self,
        guard: &[Lit],
        [left, right]: &[Steps; 2],
        total: usize,
        is_reached: bool,
    ) -> Result<(), Stop> {
        self.poll()?;
        for (at, &(own, reaches)) in left.iter().enumerate() {
            let has_rest = reached(right, total.saturating_sub(own));
            let either = match is_reached {
                // The left half has more than this, or the right half has the rest.
                true => [left.get(at + 1).map_or(Lit::FALSE, |next| next.1), has_rest],
                // If the left half has this much, the right half does not have the rest.
                false => [!reaches, !has_rest],
            };
            self.model.clause(guard.iter().copied().chain(either));
            if own >= total {
                break;
            }
        }
        Ok(())
    }

    fn counter(&mut self, terms: &'a Terms) -> Result<Rc<Counter>, Stop> {
        if let Some(counter) = self.counters.made.get(terms) {
            return Ok(counter.clone());
        }
        let (lowest, highest) = self.asked(terms);
        let all: usize = terms.iter().map(|(_, weight)| weight).sum();
        let opposites = terms.iter().map(|&(signal, weight)| (!signal, weight)).collect_vec();
        let [own, opposite] =
            [(terms, highest), (&opposites[..], all + 1 - lowest)].map(|(terms, most)| {
                let parts = parts(self.circuit, terms);
                let base: usize = parts.iter().map(|part| self.least_of(part)).sum();
                (parts, base, most.saturating_sub(base).max(1))
            });
        let opposite_of = (opposite.2 < own.2).then_some(all);
        let (parts, base, most) = if opposite_of.is_some() { opposite } else { own };
        let counter = Rc::new(Counter { halves: self.halves(&parts, most)?, base, opposite_of });
        self.counters.made.insert(terms, counter.clone());
        Ok(counter)
    }

    fn asked(&mut self, terms: &Terms) -> (usize, usize) {
        if self.counters.asked.is_empty() {
            for gate in &self.circuit.gates {
                let &Gate::Between { least, most, ref terms } = gate else { continue };
                let asked = self.counters.asked.entry(terms).or_insert((usize::MAX, 0));
                for total in (Sum { least, most, terms }).bounds().into_iter().flatten() {
                    *asked = (asked.0.min(total), asked.1.max(total));
                }
            }
        }
        self.counters.asked[terms]
    }

    fn halves(&mut self, parts: &[Part], most: usize) -> Result<[Steps; 2], Stop> {
        let (left, right) = parts.split_at(parts.len() / 2);
        Ok([self.steps(left, most)?, self.steps(right, most)?])
    }

    /// A total above `most` counts as `most`.
    fn steps(&mut self, parts: &[Part], most: usize) -> Result<Steps, Stop> {
        let mut steps = vec![(0, Lit::TRUE)];
        match parts {
            [] => {}
            [part @ Part { variable: Some(variable), .. }] => {
                return Ok(self.steps_of_variable(*variable, part, most));
            }
            [Part { terms, .. }] => {
                let mut total = 0;
                for &(signal, weight) in terms {
                    if total < most {
                        total = most.min(total + weight);
                        steps.push((total, self.literal(signal)?));
                    }
                }
                steps.retain(|step| step.1 != Lit::FALSE);
            }
            _ => {
                let halves = self.halves(parts, most)?;
                let [left, right] = &halves;
                self.model.ensure_room(left.len().saturating_mul(6 * right.len()), self.limits)?;
                let totals = iproduct!(left, right).map(|(one, other)| most.min(one.0 + other.0));
                for total in totals.sorted_unstable().dedup().skip(1) {
                    let reaches = self.model.variable();
                    // Whatever reaches a total reaches the one below it.
                    self.model.clause([!reaches, steps[steps.len() - 1].1]);
                    self.add_up(&[!reaches], &halves, total, true)?;
                    self.add_up(&[reaches], &halves, total, false)?;
                    steps.push((total, reaches));
                }
            }
        }
        Ok(steps)
    }

    fn steps_of_variable(&mut self, variable: usize, part: &Part, most: usize) -> Steps {
        let (least, mut values) = (self.least_of(part), BTreeMap::<usize, Vec<Lit>>::new());
        for (worth, &has) in self.worths(variable, part).into_iter().zip(&self.has[variable]) {
            values.entry(most.min(worth - least)).or_default().push(has);
        }
        let new =
            |&total: &usize| (total, if total == 0 { Lit::TRUE } else { self.model.variable() });
        let steps = values.keys().map(new).collect_vec();
        for (&(total, reaches), values) in steps.iter().zip(values.values()) {
            // The variable is worth this and no more exactly when it has one of these values.
            let has_more = reached(&steps, total + 1);
            self.model.clause([!has_more, reaches]);
            for &has in values {
                self.model.clause([!has, reaches]);
                self.model.clause([!has, !has_more]);
            }
            self.model.clause(values.iter().copied().chain([!reaches, has_more]));
        }
        steps
    }

    fn least_of(&self, part: &Part) -> usize {
        part.variable.and_then(|it| self.worths(it, part).into_iter().min()).unwrap_or(0)
    }

    /// What the part adds up to with each value of its variable.
    fn worths(&self, variable: usize, part: &Part) -> Vec<usize> {
        let opposites = part.terms.iter().filter(|term| !term.0.is_positive());
        let mut worths = vec![opposites.map(|term| term.1).sum(); self.has[variable].len()];
        for &(signal, weight) in &part.terms {
            match self.circuit.gates[signal.gate()] {
                Gate::Has { position, .. } if signal.is_positive() => worths[position] += weight,
                Gate::Has { position, .. } => worths[position] -= weight,
                _ => unreachable!("the terms are about the variable"),
            }
        }
        worths
    }
}
