//! Clues as gates, where they are open.

use super::Expander;
use super::term::Term;
use crate::rules::circuit::{Gate, Signal};
use crate::rules::instance::Entry;
use crate::rules::{ABSENT, HIDDEN, RuleError, Thing};

impl Expander<'_> {
    pub(super) fn has_value(&mut self, layer: usize, place: &Thing) -> Term {
        Term::of_signal(match self.instance.entry(layer, place) {
            Some(Entry::Open(variable)) => {
                let blank = [ABSENT, HIDDEN].map(|value| self.clue_is(variable, value));
                !self.circuit.any(blank)
            }
            entry => Signal::known(entry.is_some()),
        })
    }

    pub(super) fn has_clue(&mut self, cell: &Thing) -> Term {
        let instance = self.instance;
        if instance.has_clue(cell) {
            return Term::of_signal(Signal::TRUE);
        }
        let open: Vec<Signal> =
            instance.open_clues(cell).map(|variable| !self.clue_is(variable, ABSENT)).collect();
        Term::of_signal(self.circuit.any(open))
    }

    pub(super) fn read_open(&mut self, layer: usize, variable: usize) -> Result<Term, RuleError> {
        let layer = &self.instance.layers[layer];
        let shown = |value| Term::Known(Thing::Number(layer.shown(value)));
        if let Some(value) = self.fixed[variable] {
            return Ok(shown(value));
        }
        let ways = layer.values.iter().map(|&value| (shown(value), self.clue_is(variable, value)));
        let ways = ways.collect();
        self.choose(ways)
    }

    fn clue_is(&mut self, variable: usize, value: i64) -> Signal {
        let values = self.instance.values_of(variable);
        let mut has = |position| self.circuit.add(Gate::Has { variable, position });
        match (self.fixed[variable], values.iter().position(|it| *it == value), values.len()) {
            (Some(fixed), ..) => Signal::known(fixed == value),
            (_, None, _) => Signal::FALSE,
            (_, _, 1) => Signal::TRUE,
            (_, Some(0), 2) => !has(1),
            (_, Some(position), _) => has(position),
        }
    }
}
