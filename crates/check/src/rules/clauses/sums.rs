//! Clauses for a sum. A short one needs no counter: its clauses name the terms that are too many.

use super::Clauses;
use super::parts::parts;
use crate::limits::Stop;
use crate::model::Lit;
use crate::rules::circuit::Signal;

const SHORT: usize = 6;
/// A sum of more parts is left to the model, where it is also one row of the linear form.
const FEW_PARTS: usize = 10;

pub(super) type Terms = [(Signal, usize)];

/// The weights of the true terms add up to a number in the range.
#[derive(Clone, Copy)]
pub(super) struct Sum<'a> {
    pub least: usize,
    pub most: usize,
    pub terms: &'a Terms,
}

impl Sum<'_> {
    /// The total that has to be reached, and the one that must not be, unless any sum does that.
    pub fn bounds(&self) -> [Option<usize>; 2] {
        let total: usize = self.terms.iter().map(|(_, weight)| weight).sum();
        [
            Some(self.least).filter(|_| self.least > 0),
            Some(self.most + 1).filter(|_| self.most < total),
        ]
    }
}

/// The terms that are not known, and the weight of those that are known to be true.
struct Unsettled {
    terms: Vec<(Lit, usize)>,
    known: usize,
}

impl<'a> Clauses<'a> {
    /// The sum `holds` or does not, unless a literal of the guard is true. Returns false, with
    /// nothing required, if that takes the gate's literal.
    pub(super) fn require_sum(
        &mut self,
        guard: &[Lit],
        sum: Sum<'a>,
        holds: bool,
    ) -> Result<bool, Stop> {
        let parts = parts(self.circuit, sum.terms).len();
        let is_outright = holds && guard.is_empty();
        if parts == sum.terms.len() || (is_outright && parts > FEW_PARTS) {
            let open = self.unsettled(sum.terms)?;
            let is_short = open.terms.len() <= SHORT;
            if is_outright && (!is_short || sum.most == 1) {
                let terms = open.terms.into_iter().chain([(Lit::TRUE, open.known)]);
                self.model.weighted(sum.least..=sum.most, terms);
                return Ok(true);
            } else if is_short {
                self.write_out(guard, sum, &open, holds);
                return Ok(true);
            }
        }
        if holds {
            for (bound, is_reached) in sum.bounds().into_iter().zip([true, false]) {
                if let Some(bound) = bound {
                    self.require_total(guard, sum.terms, bound, is_reached)?;
                }
            }
        }
        Ok(holds)
    }

    pub(super) fn define_sum(&mut self, sum: Sum<'a>) -> Result<Lit, Stop> {
        let open = self.unsettled(sum.terms)?;
        if open.terms.len() <= SHORT && parts(self.circuit, sum.terms).len() == sum.terms.len() {
            let holds = self.model.variable();
            self.write_out(&[!holds], sum, &open, true);
            self.write_out(&[holds], sum, &open, false);
            return Ok(holds);
        }
        let [enough, too_much] = sum.bounds();
        let is_enough = enough.map_or(Ok(Lit::TRUE), |it| self.reaches(sum.terms, it))?;
        let is_too_much = too_much.map_or(Ok(Lit::FALSE), |it| self.reaches(sum.terms, it))?;
        Ok(self.model.and(is_enough, !is_too_much))
    }

    fn unsettled(&mut self, terms: &Terms) -> Result<Unsettled, Stop> {
        let mut open = Unsettled { terms: Vec::with_capacity(terms.len() + 1), known: 0 };
        for &(signal, weight) in terms {
            match self.literal(signal)? {
                Lit::TRUE => open.known += weight,
                Lit::FALSE => {}
                literal => open.terms.push((literal, weight)),
            }
        }
        Ok(open)
    }

    fn write_out(&mut self, guard: &[Lit], sum: Sum, open: &Unsettled, holds: bool) {
        let Unsettled { terms, known } = open;
        let total = known + terms.iter().map(|(_, weight)| weight).sum::<usize>();
        // The terms that take the sum to a number by being true, or below it by being false.
        let reaching = |number: usize| smallest_sets(terms, number.saturating_sub(*known));
        let missing = |number: usize| smallest_sets(terms, (total + 1).saturating_sub(number));
        let mut forbid = |true_ones: usize, false_ones: usize| {
            let named = (0..terms.len()).filter(|at| (true_ones | false_ones) >> at & 1 == 1);
            let literals = named.map(|at| terms[at].0.is(false_ones >> at & 1 == 1));
            self.model.clause(literals.chain(guard.iter().copied()));
        };
        if holds {
            missing(sum.least).for_each(|too_few| forbid(0, too_few));
            reaching(sum.most + 1).for_each(|too_many| forbid(too_many, 0));
            return;
        }
        for enough in reaching(sum.least) {
            let apart = missing(sum.most + 1).filter(|false_ones| false_ones & enough == 0);
            apart.for_each(|false_ones| forbid(enough, false_ones));
        }
    }
}

/// The sets of terms, as bits, that weigh at least so much and have no term to spare.
fn smallest_sets(terms: &[(Lit, usize)], wanted: usize) -> impl Iterator<Item = usize> + use<> {
    // Each set's weight, and that of its lightest term.
    let mut sets = [(0, usize::MAX); 1 << SHORT];
    for set in 1..1usize << terms.len() {
        let (rest, weight) = (sets[set & (set - 1)], terms[set.trailing_zeros() as usize].1);
        sets[set] = (rest.0 + weight, rest.1.min(weight));
    }
    let is_smallest = |&set: &usize| {
        let (weight, lightest) = sets[set];
        weight >= wanted && (set == 0 || weight - lightest < wanted)
    };
    (0..1 << terms.len()).filter(is_smallest).collect::<Vec<_>>().into_iter()
}
