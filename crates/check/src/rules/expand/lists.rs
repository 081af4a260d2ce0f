//! Gates for lists: each member has a signal that says whether it is in.

use super::Expander;
use super::term::{Members, Term};
use crate::rules::circuit::Signal;
use crate::rules::tree::{Expression, Over};
use crate::rules::work::COMPARISONS_PER_STEP;
use crate::rules::{RuleError, Thing};

impl Expander<'_> {
    /// `Every`, `Filter`, `Until` or `Map`.
    pub(super) fn go_through(&mut self, kind: &Expression, over: &Over) -> Result<Term, RuleError> {
        let list = self.term(&over.list)?;
        let Some(length) = list.length() else { return Ok(Term::Open) };
        self.spend(length)?;
        if let Expression::Every(_) = kind {
            return self.every(over, &list, length).map(Term::of_signal);
        }
        let (mut results, mut goes_on) = (Vec::with_capacity(length), Signal::TRUE);
        for at in 0..length {
            let (member, is_in) = list.member(at);
            self.slots.set(over.slot, member);
            if let Expression::Map(_) = kind {
                results.push((self.term(&over.body)?, is_in));
                continue;
            }
            let holds = self.signal(&over.body)?;
            let mut is_kept = self.circuit.all([is_in, holds]);
            if let Expression::Until(_) = kind {
                goes_on = self.circuit.all([goes_on, !is_kept]);
                is_kept = self.circuit.all([is_in, goes_on]);
            }
            if goes_on == Signal::FALSE {
                break;
            } else if is_kept != Signal::FALSE {
                results.push((list.member(at).0, is_kept));
            }
        }
        Ok(Term::of_members(results))
    }

    fn every(&mut self, over: &Over, list: &Term, length: usize) -> Result<Signal, RuleError> {
        let mut demands = Vec::new();
        for at in 0..length {
            let (member, is_in) = list.member(at);
            self.slots.set(over.slot, member);
            let holds = self.signal(&over.body)?;
            match self.circuit.any([!is_in, holds]) {
                Signal::TRUE => {}
                Signal::FALSE => return Ok(Signal::FALSE),
                demand => demands.push(demand),
            }
        }
        Ok(self.circuit.all(demands))
    }

    /// A member is the one with this number if it is in, and one fewer are in before it.
    pub(super) fn item(
        &mut self,
        list: &Term,
        number: i64,
        nothing: &Thing,
    ) -> Result<Term, RuleError> {
        if let Term::Known(Thing::List(all)) = list {
            let member = usize::try_from(number - 1).ok().and_then(|at| all.get(at));
            return Ok(Term::Known(member.unwrap_or(nothing).clone()));
        }
        let members = list.members().unwrap_or_default();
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

    pub(super) fn contains(&mut self, list: &Term, it: &Term) -> Result<Signal, RuleError> {
        if let (Term::Known(Thing::List(all)), Term::Known(it)) = (list, it) {
            self.spend(all.len() / COMPARISONS_PER_STEP)?;
            return Ok(Signal::known(all.contains(it)));
        }
        let members = list.members().unwrap_or_default();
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
        let mut takers = Vec::new();
        for (member, is_in) in members.iter() {
            let Some(choices) = self.choices(member)? else { return Ok(self.circuit.open()) };
            self.spend(choices.len())?;
            takers.extend(choices.into_iter().map(|(it, is)| (it, self.circuit.all([*is_in, is]))));
        }
        takers.sort_by(|one, other| one.0.cmp(&other.0));
        let things = takers.chunk_by(|one, next| one.0 == next.0);
        let are_all_in = members.iter().all(|(_, is_in)| *is_in == Signal::TRUE);
        let least = i64::from(are_all_in && things.clone().count() == members.len());
        let (mut demands, mut terms) = (Vec::new(), Vec::new());
        for takers in things.filter(|takers| least == 1 || takers.len() > 1) {
            terms.splice(.., takers.iter().map(|(_, takes)| (*takes, 1)));
            demands.push(self.circuit.between(least, 1, &terms));
        }
        Ok(self.circuit.all(demands))
    }
}
