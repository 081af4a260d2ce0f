//! A value as it depends on the gates.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Expander;
use crate::rules::circuit::Signal;
use crate::rules::{RuleError, Thing};

/// A value that can be more things than this is left open where it has to be one of them.
pub const MOST_CHOICES: usize = 2000;

/// The number that the weights of the true signals add up to.
pub type Weights = Vec<(Signal, i64)>;
/// Exactly one of the signals is true, and the value is the thing beside it.
pub type Choices = Vec<(Thing, Signal)>;
/// The same for several values together.
type Ways = Vec<(Vec<Thing>, Signal)>;
/// The list has those terms whose signals are true, in this order.
pub type Members = Rc<[(Term, Signal)]>;

#[derive(Debug, Clone)]
pub enum Term {
    Known(Thing),
    Truth(Signal),
    /// The things are sorted, and are not lists.
    OneOf(Rc<Choices>),
    Sum(Rc<Weights>),
    List(Members),
    /// A group that is listed only when a name that stands for it is read.
    Group(Rc<super::groups::Unlisted>),
    /// Gates cannot say what it is.
    Open,
}

impl Term {
    pub fn of_signal(signal: Signal) -> Term {
        match signal {
            Signal::TRUE | Signal::FALSE => Term::Known(Thing::Truth(signal == Signal::TRUE)),
            _ => Term::Truth(signal),
        }
    }

    pub fn of_weights(mut weights: Weights) -> Term {
        weights.retain(|it| it.0 != Signal::FALSE && it.1 != 0);
        match weights.iter().all(|(signal, _)| *signal == Signal::TRUE) {
            true => Term::Known(Thing::Number(weights.iter().map(|(_, weight)| weight).sum())),
            false => Term::Sum(weights.into()),
        }
    }

    /// A list whose members are all known becomes a known list.
    pub fn of_members(mut members: Vec<(Term, Signal)>) -> Term {
        members.retain(|(_, is_in)| *is_in != Signal::FALSE);
        if !members.iter().all(|member| matches!(member, (Term::Known(_), Signal::TRUE))) {
            return Term::List(members.into());
        }
        Term::Known(Thing::list(members.into_iter().map(|member| match member.0 {
            Term::Known(thing) => thing,
            _ => unreachable!("all are known"),
        })))
    }

    /// How many members it may have, if it is a list.
    pub fn length(&self) -> Option<usize> {
        match self {
            Term::Known(Thing::List(things)) => Some(things.len()),
            Term::List(members) => Some(members.len()),
            _ => None,
        }
    }

    /// One of [`Term::members`], without a copy of them all.
    #[inline]
    pub fn member(&self, at: usize) -> (Term, Signal) {
        match self {
            Term::Known(Thing::List(things)) => (Term::Known(things[at].clone()), Signal::TRUE),
            Term::List(members) => members[at].clone(),
            _ => unreachable!("it has a length"),
        }
    }

    pub fn members(&self) -> Option<Members> {
        match self {
            Term::Known(Thing::List(things)) => Some(
                things.iter().map(|thing| (Term::Known(thing.clone()), Signal::TRUE)).collect(),
            ),
            Term::List(members) => Some(members.clone()),
            _ => None,
        }
    }

    pub fn weights(&self) -> Option<Weights> {
        let weight = |thing: &Thing, signal| match thing {
            Thing::Number(number) => Some((signal, *number)),
            _ => None,
        };
        match self {
            Term::Known(thing) => Some(vec![weight(thing, Signal::TRUE)?]),
            Term::OneOf(choices) => {
                choices.iter().map(|(thing, signal)| weight(thing, *signal)).collect()
            }
            Term::Sum(weights) => Some(weights.to_vec()),
            _ => None,
        }
    }
}

impl Expander<'_> {
    pub(super) fn signal_of(&mut self, term: &Term) -> Signal {
        match term {
            Term::Known(Thing::Truth(holds)) => Signal::known(*holds),
            Term::Truth(signal) => *signal,
            _ => self.circuit.open(),
        }
    }

    /// A sum within the limit on numbers.
    pub(super) fn sum(&mut self, weights: Weights) -> Result<Term, RuleError> {
        self.work.spend(weights.len())?;
        let mut size = 0;
        for (_, weight) in &weights {
            size = self.work.within_limit(size + weight.abs())?;
        }
        Ok(Term::of_weights(weights))
    }

    /// Each thing that the term can be.
    pub(super) fn choices(&mut self, term: &Term) -> Result<Option<Choices>, RuleError> {
        Ok(match term {
            Term::Known(thing) => Some(vec![(thing.clone(), Signal::TRUE)]),
            Term::Truth(holds) => {
                Some(vec![(Thing::Truth(false), !*holds), (Thing::Truth(true), *holds)])
            }
            Term::OneOf(choices) => Some(choices.to_vec()),
            Term::Sum(weights) => {
                let sure = |signal: &Signal| *signal == Signal::TRUE;
                let least: i64 =
                    weights.iter().filter(|it| it.1 < 0 || sure(&it.0)).map(|it| it.1).sum();
                let most: i64 =
                    weights.iter().filter(|it| it.1 > 0 || sure(&it.0)).map(|it| it.1).sum();
                if most - least >= MOST_CHOICES as i64 {
                    return Ok(None);
                }
                let mut choices = Vec::new();
                for total in least..=most {
                    self.spend(weights.len())?;
                    choices
                        .push((Thing::Number(total), self.circuit.between(total, total, weights)));
                }
                Some(choices)
            }
            // A list with a fixed number of members is a choice of each.
            Term::List(members) if members.iter().all(|(_, is_in)| *is_in == Signal::TRUE) => {
                let terms: Vec<Term> = members.iter().map(|(term, _)| term.clone()).collect();
                let lists = self.combinations(&terms)?;
                lists.map(|lists| {
                    lists.into_iter().map(|(all, is)| (Thing::list(all), is)).collect()
                })
            }
            Term::List(_) | Term::Group(_) | Term::Open => None,
        })
    }

    /// Each way that the terms can be together.
    fn combinations(&mut self, terms: &[Term]) -> Result<Option<Ways>, RuleError> {
        let mut ways = vec![(Vec::new(), Signal::TRUE)];
        for term in terms {
            let Some(choices) = self.choices(term)? else { return Ok(None) };
            if ways.len() * choices.len() > MOST_CHOICES {
                return Ok(None);
            }
            let mut longer = Vec::new();
            for (things, so_far) in &ways {
                self.spend(choices.len() * (1 + things.len()))?;
                for (thing, is_it) in &choices {
                    let all = things.iter().chain([thing]).cloned().collect();
                    longer.push((all, self.circuit.all([*so_far, *is_it])));
                }
            }
            longer.retain(|(_, is_so)| *is_so != Signal::FALSE);
            ways = longer;
        }
        Ok(Some(ways))
    }

    /// Applies something that needs known things, to each way that the terms can be.
    pub(super) fn case_by_case(
        &mut self,
        terms: &[Term],
        mut apply: impl FnMut(&mut Self, Vec<Thing>) -> Result<Term, RuleError>,
    ) -> Result<Term, RuleError> {
        let Some(ways) = self.combinations(terms)? else { return Ok(Term::Open) };
        let mut results = Vec::new();
        for (things, is_so) in ways {
            results.push((apply(self, things)?, is_so));
        }
        self.choose(results)
    }

    /// The term whose signal is true, where exactly one is. They are all of one type.
    pub(super) fn choose(&mut self, mut terms: Vec<(Term, Signal)>) -> Result<Term, RuleError> {
        terms.retain(|(_, is_it)| *is_it != Signal::FALSE);
        if let [(only, _)] = terms.as_slice() {
            return Ok(only.clone());
        }
        let (mut members, mut things) = (Vec::new(), BTreeMap::<Thing, Vec<Signal>>::new());
        for (term, is_it) in &terms {
            if let Some(list) = term.members() {
                // Only one list's members are in, so they keep their order.
                self.spend(list.len())?;
                members.extend(
                    list.iter().map(|(it, is_in)| (it.clone(), self.circuit.all([*is_it, *is_in]))),
                );
                continue;
            }
            let Some(choices) = self.choices(term)? else { return Ok(Term::Open) };
            self.spend(choices.len())?;
            for (thing, is_so) in choices {
                things.entry(thing).or_default().push(self.circuit.all([*is_it, is_so]));
            }
        }
        if let Some(Thing::Truth(_)) = things.keys().next() {
            let ways = things.remove(&Thing::Truth(true)).unwrap_or_default();
            return Ok(Term::of_signal(self.circuit.any(ways)));
        }
        let choices: Choices =
            things.into_iter().map(|(it, ways)| (it, self.circuit.any(ways))).collect();
        Ok(match choices.as_slice() {
            _ if terms.is_empty() => Term::Open,
            [] => Term::of_members(members),
            [(only, _)] => Term::Known(only.clone()),
            _ => Term::OneOf(choices.into()),
        })
    }
}
