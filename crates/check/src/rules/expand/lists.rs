//! Gates for lists: each member has a signal that says whether it is in.

use std::collections::BTreeMap;

use super::Expander;
use super::term::{Members, Term};
use crate::rules::circuit::Signal;
use crate::rules::tree::{Expression, Over};
use crate::rules::work::COMPARISONS_PER_STEP;
use crate::rules::{RuleError, Thing};

impl Expander<'_> {
    /// `Every`, `Filter`, `Until` or `Map`.
    pub(super) fn go_through(&mut self, kind: &Expression, over: &Over) -> Result<Term, RuleError> {
        let Some(members) = self.members(&over.list)? else { return Ok(Term::Open) };
        let (mut results, mut demands, mut goes_on) = (Vec::new(), Vec::new(), Signal::TRUE);
        for (member, is_in) in members.iter().cloned() {
            self.slots.set(over.slot, member.clone());
            let body = self.term(&over.body)?;
            if let Expression::Map(_) = kind {
                results.push((body, is_in));
                continue;
            }
            let holds = self.signal_of(&body);
            match kind {
                Expression::Filter(_) => results.push((member, self.circuit.all([is_in, holds]))),
                Expression::Until(_) => {
                    let stops = self.circuit.all([is_in, holds]);
                    goes_on = self.circuit.all([goes_on, !stops]);
                    results.push((member, self.circuit.all([is_in, goes_on])));
                }
                _ => demands.push(self.circuit.any([!is_in, holds])),
            }
            if goes_on == Signal::FALSE || demands.last() == Some(&Signal::FALSE) {
                break;
            }
        }
        Ok(match kind {
            Expression::Every(_) => Term::of_signal(self.circuit.all(demands)),
            _ => Term::of_members(results),
        })
    }

    /// A member is the one with this number if it is in, and one fewer are in before it.
    pub(super) fn item(
        &mut self,
        members: &Members,
        number: i64,
        nothing: &Thing,
    ) -> Result<Term, RuleError> {
        let (mut before, mut ways) = (Vec::new(), Vec::new());
        let mut sure = 0;
        for (member, is_in) in members.iter() {
            self.spend(1 + before.len())?;
            let has_number = self.circuit.between(number - 1 - sure, number - 1 - sure, &before);
            ways.push((member.clone(), self.circuit.all([*is_in, has_number])));
            match *is_in {
                Signal::TRUE => sure += 1,
                _ => before.push((*is_in, 1)),
            }
        }
        let is_none = !self.circuit.any(ways.iter().map(|(_, is_it)| *is_it));
        ways.push((Term::Known(nothing.clone()), is_none));
        self.choose(ways)
    }

    pub(super) fn contains(&mut self, members: &Members, it: &Term) -> Result<Signal, RuleError> {
        self.spend(members.len() / COMPARISONS_PER_STEP)?;
        let mut ways = Vec::new();
        for (member, is_in) in members.iter() {
            let is_it = self.equal(member, it)?;
            if is_it != Signal::FALSE {
                ways.push(self.circuit.all([*is_in, is_it]));
            }
        }
        Ok(self.circuit.any(ways))
    }

    pub(super) fn total(&mut self, members: &Members) -> Result<Term, RuleError> {
        let mut all = Vec::new();
        for (member, is_in) in members.iter() {
            let Some(weights) = member.weights() else { return Ok(Term::Open) };
            self.spend(weights.len())?;
            all.extend(
                weights.into_iter().map(|(is, weight)| (self.circuit.all([*is_in, is]), weight)),
            );
        }
        self.sum(all)
    }

    /// No thing is taken twice. With as many members as things, each is then taken once, which
    /// follows but is hard for a solver to see.
    pub(super) fn different(&mut self, members: &Members) -> Result<Signal, RuleError> {
        let mut takers = BTreeMap::<Thing, Vec<(Signal, i64)>>::new();
        for (member, is_in) in members.iter() {
            let Some(choices) = self.choices(member)? else { return Ok(self.circuit.open()) };
            self.spend(choices.len())?;
            for (thing, is_it) in choices {
                takers.entry(thing).or_default().push((self.circuit.all([*is_in, is_it]), 1));
            }
        }
        let are_all_in = members.iter().all(|(_, is_in)| *is_in == Signal::TRUE);
        let least = i64::from(are_all_in && takers.len() == members.len());
        let demands: Vec<Signal> =
            takers.values().map(|it| self.circuit.between(least, 1, it)).collect();
        Ok(self.circuit.all(demands))
    }
}
