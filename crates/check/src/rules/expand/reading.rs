//! What the board says: its geometry, and the values of its layers.

use super::Expander;
use super::term::Term;
use crate::rules::circuit::{Gate, Signal};
use crate::rules::geometry::Word;
use crate::rules::instance::Entry;
use crate::rules::tree::Expr;
use crate::rules::{RuleError, Thing};

impl Expander<'_> {
    pub(super) fn geometry(&mut self, word: &'static Word, of: &[Expr]) -> Result<Term, RuleError> {
        let (board, first) = (&self.instance.board, self.arguments.len());
        for (at, argument) in of.iter().enumerate() {
            match self.term(argument)? {
                Term::Known(thing) => self.arguments.push(thing),
                term => {
                    let known = self.arguments.drain(first..).map(Term::Known);
                    let mut terms: Vec<Term> = known.chain([term]).collect();
                    for later in &of[at + 1..] {
                        terms.push(self.term(later)?);
                    }
                    return self.case_by_case(&terms, |it, things| {
                        it.work.geometry(word, board, &things).map(Term::Known)
                    });
                }
            }
        }
        let thing = self.work.geometry(word, board, &self.arguments[first..])?;
        self.arguments.truncate(first);
        Ok(Term::Known(thing))
    }

    pub(super) fn read(&mut self, layer: usize, place: &Thing) -> Result<Term, RuleError> {
        match self.instance.entry(layer, place) {
            None => Ok(Term::Known(Thing::Number(self.instance.layers[layer].nothing))),
            Some(Entry::Fixed(value)) => Ok(Term::Known(Thing::Number(value))),
            Some(Entry::Open(variable) | Entry::Variable(variable)) => {
                if let Some(term) = &self.variables[variable] {
                    return Ok(term.clone());
                }
                let term = match self.instance.layers[layer].is_open {
                    true => self.read_open(layer, variable)?,
                    false => self.value_of(variable),
                };
                self.spend(self.instance.values_of(variable).len())?;
                Ok(self.variables[variable].insert(term).clone())
            }
        }
    }

    fn value_of(&mut self, variable: usize) -> Term {
        let values = self.instance.values_of(variable);
        let mut has = |position| self.circuit.add(Gate::Has { variable, position });
        let signals: Vec<Signal> = match (self.fixed[variable], values) {
            (Some(value), _) | (None, &[value]) => return Term::Known(Thing::Number(value)),
            (None, [_, _]) => vec![!has(1), has(1)],
            (None, _) => (0..values.len()).map(has).collect(),
        };
        let mut choices: Vec<_> = values.iter().copied().map(Thing::Number).zip(signals).collect();
        choices.sort();
        Term::OneOf(choices.into())
    }
}
