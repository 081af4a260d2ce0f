//! Gates for comparing and for arithmetic.

use std::collections::BTreeMap;

use super::Expander;
use super::term::{Term, Weights};
use crate::rules::circuit::Signal;
use crate::rules::tree::Operator;
use crate::rules::{RuleError, Thing};

/// Numbers with few values are added value by value, which tells a solver more than a sum does.
const FEW_WAYS: usize = 100;

fn scaled(weights: Weights, factor: i64) -> impl Iterator<Item = (Signal, i64)> {
    weights.into_iter().map(move |(signal, weight)| (signal, weight * factor))
}

/// `one` less `other`, if either is a sum.
fn difference(one: &Term, other: &Term) -> Option<Weights> {
    if !matches!(one, Term::Sum(_)) && !matches!(other, Term::Sum(_)) {
        return None;
    }
    Some(one.weights()?.into_iter().chain(scaled(other.weights()?, -1)).collect())
}

impl Expander<'_> {
    pub(super) fn equal(&mut self, one: &Term, other: &Term) -> Result<Signal, RuleError> {
        match (one, other) {
            (Term::Known(one), Term::Known(other)) => Ok(Signal::known(one == other)),
            (Term::OneOf(choices), Term::Known(it)) | (Term::Known(it), Term::OneOf(choices)) => {
                let found = choices.binary_search_by(|(thing, _)| thing.cmp(it));
                Ok(found.map_or(Signal::FALSE, |at| choices[at].1))
            }
            _ => self.equal_open_ones(one, other),
        }
    }

    fn equal_open_ones(&mut self, one: &Term, other: &Term) -> Result<Signal, RuleError> {
        if let Some(difference) = difference(one, other) {
            self.spend(difference.len())?;
            return Ok(self.circuit.between(0, 0, &difference));
        }
        let (Some(ones), Some(others)) = (self.choices(one)?, self.choices(other)?) else {
            return Ok(self.circuit.open());
        };
        self.spend(ones.len() + others.len())?;
        if ones == others {
            return Ok(Signal::TRUE);
        }
        // There is a thing that both are.
        let others: BTreeMap<Thing, Signal> = others.into_iter().collect();
        let mut ways = Vec::new();
        for (thing, is_one) in ones {
            ways.extend(others.get(&thing).map(|&is_other| self.circuit.all([is_one, is_other])));
        }
        Ok(self.circuit.any(ways))
    }

    pub(super) fn at_most(&mut self, low: &Term, high: &Term) -> Result<Signal, RuleError> {
        if let (Term::Known(low), Term::Known(high)) = (low, high) {
            return Ok(Signal::known(low <= high));
        } else if let Some(difference) = difference(low, high) {
            self.spend(difference.len())?;
            return Ok(self.circuit.between(i64::MIN, 0, &difference));
        }
        let (Some(lows), Some(highs)) = (self.choices(low)?, self.choices(high)?) else {
            return Ok(self.circuit.open());
        };
        // Whatever the first is, the second is nothing less.
        let mut demands = Vec::new();
        for (number, is_low) in lows {
            self.spend(highs.len())?;
            let less =
                highs.iter().filter(|(other, _)| *other < number).map(|(_, is_high)| *is_high);
            let less: Vec<Signal> = less.collect();
            let is_less =
                if less.len() == highs.len() { Signal::TRUE } else { self.circuit.any(less) };
            demands.push(!self.circuit.all([is_low, is_less]));
        }
        Ok(self.circuit.all(demands))
    }

    pub(super) fn arithmetic(
        &mut self,
        left: Term,
        operator: Operator,
        right: Term,
    ) -> Result<Term, RuleError> {
        if let (Term::Known(left), Term::Known(right)) = (&left, &right) {
            return self.calculated(left, operator, right);
        }
        let (Some(ones), Some(others)) = (left.weights(), right.weights()) else {
            return Ok(Term::Open);
        };
        let has_sum = matches!(left, Term::Sum(_)) || matches!(right, Term::Sum(_));
        if has_sum || (ones.len().min(others.len()) > 1 && ones.len() * others.len() > FEW_WAYS) {
            match (operator, &left, &right) {
                (Operator::Add, ..) => return self.sum([ones, others].concat()),
                (Operator::Subtract, ..) => {
                    return self.sum(ones.into_iter().chain(scaled(others, -1)).collect());
                }
                (Operator::Multiply, _, Term::Known(Thing::Number(factor))) => {
                    return self.sum(scaled(ones, *factor).collect());
                }
                (Operator::Multiply, Term::Known(Thing::Number(factor)), _) => {
                    return self.sum(scaled(others, *factor).collect());
                }
                _ => {}
            }
        }
        self.case_by_case(&[left, right], |it, both| it.calculated(&both[0], operator, &both[1]))
    }

    fn calculated(
        &self,
        left: &Thing,
        operator: Operator,
        right: &Thing,
    ) -> Result<Term, RuleError> {
        let (&Thing::Number(a), &Thing::Number(b)) = (left, right) else { return Ok(Term::Open) };
        let result = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide | Operator::Remainder if b == 0 => 0,
            Operator::Divide => a.div_euclid(b),
            Operator::Remainder => a.rem_euclid(b),
        };
        Ok(Term::Known(Thing::Number(self.work.within_limit(result)?)))
    }
}
