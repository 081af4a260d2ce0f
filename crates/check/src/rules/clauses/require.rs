//! Making signals true. The outer gates of a demand need no literals for that: `if a then b and c`
//! is just two clauses.

use super::Clauses;
use super::sums::Sum;
use crate::limits::Stop;
use crate::model::Lit;
use crate::rules::circuit::{Circuit, Gate, Signal};

/// A guard is repeated in each clause that it guards.
const LONGEST_GUARD: usize = 3;
/// A gate on so few values is written out wherever it is used.
const FEW_VALUES: usize = 16;

pub(super) fn uses(circuit: &Circuit) -> Vec<usize> {
    let mut uses = vec![0; circuit.gates.len()];
    for gate in &circuit.gates {
        match gate {
            Gate::All(inputs) => inputs.iter().for_each(|input| uses[input.gate()] += 1),
            Gate::Between { terms, .. } => terms.iter().for_each(|it| uses[it.0.gate()] += 1),
            _ => {}
        }
    }
    uses
}

impl Clauses<'_> {
    pub fn require(&mut self, signal: Signal) -> Result<(), Stop> {
        self.require_all([signal])
    }

    /// Values that are demanded outright come first, so that the other clauses can leave them out.
    pub fn require_all(&mut self, signals: impl IntoIterator<Item = Signal>) -> Result<(), Stop> {
        let mut waiting: Vec<Signal> = signals.into_iter().collect();
        waiting.iter().for_each(|signal| self.uses[signal.gate()] += 1);
        waiting.reverse();
        let mut others = Vec::new();
        while let Some(signal) = waiting.pop() {
            match &self.circuit.gates[signal.gate()] {
                _ if !self.required.insert(signal) => {}
                Gate::All(inputs) if signal.is_positive() => waiting.extend(inputs.iter().rev()),
                Gate::Has { .. } => {
                    let literal = self.literal(signal)?;
                    self.model.clause([literal]);
                    self.literals[signal.gate()] = Some(Lit::known(signal.is_positive()));
                }
                _ => others.push((Vec::new(), signal)),
            }
        }
        others.reverse();
        while let Some((guard, signal)) = others.pop() {
            self.require_unless(guard, signal, &mut others)?;
        }
        Ok(())
    }

    /// The signal is true unless a literal of the guard is. What remains to be done is `waiting`.
    fn require_unless(
        &mut self,
        mut guard: Vec<Lit>,
        signal: Signal,
        waiting: &mut Vec<(Vec<Lit>, Signal)>,
    ) -> Result<(), Stop> {
        self.poll()?;
        let circuit = self.circuit;
        match (&circuit.gates[signal.gate()], signal.is_positive()) {
            (Gate::All(inputs), true) => {
                let first = waiting.len();
                for &input in inputs {
                    if self.is_written_out(input) {
                        waiting.push((guard.clone(), input));
                    } else {
                        let literal = self.literal(input)?;
                        self.model.clause(guard.iter().copied().chain([literal]));
                    }
                }
                waiting[first..].reverse();
            }
            (Gate::All(inputs), false) => {
                let mut ways = self.ways(inputs);
                let last = ways.iter().rposition(|&way| self.is_written_out(way));
                let last = last.filter(|_| guard.len() + ways.len() <= LONGEST_GUARD + 1);
                let last = last.map(|at| ways.remove(at));
                for way in ways {
                    guard.extend(Some(self.literal(way)?).filter(|it| *it != Lit::FALSE));
                }
                match last {
                    _ if guard.contains(&Lit::TRUE) => {}
                    Some(last) => waiting.push((guard, last)),
                    None => self.model.clause(guard),
                }
            }
            (&Gate::Between { least, most, ref terms }, holds) => {
                if !self.require_sum(&guard, Sum { least, most, terms }, holds)? {
                    guard.push(self.literal(signal)?);
                    self.model.clause(guard);
                }
            }
            _ => {
                guard.push(self.literal(signal)?);
                self.model.clause(guard);
            }
        }
        Ok(())
    }

    /// The signals of which one is true if not all these inputs are.
    fn ways(&self, inputs: &[Signal]) -> Vec<Signal> {
        let (mut ways, mut waiting) = (Vec::with_capacity(inputs.len()), Vec::new());
        for &input in inputs {
            let mut next = Some(input);
            while let Some(input) = next {
                match &self.circuit.gates[input.gate()] {
                    Gate::All(inner) if input.is_positive() && self.is_written_out(input) => {
                        waiting.extend(inner.iter().rev());
                    }
                    _ => ways.push(!input),
                }
                next = waiting.pop();
            }
        }
        ways
    }

    /// Whether the gate's clauses take the place of its literal. A large one that is used several
    /// times would be repeated as often.
    fn is_written_out(&self, signal: Signal) -> bool {
        let (gates, is_used_once) = (&self.circuit.gates, self.uses[signal.gate()] == 1);
        let is_value = |input: &Signal| matches!(gates[input.gate()], Gate::Has { .. });
        self.literals[signal.gate()].is_none()
            && match &gates[signal.gate()] {
                Gate::All(inputs) => {
                    is_used_once || (inputs.len() <= FEW_VALUES && inputs.iter().all(is_value))
                }
                Gate::Between { .. } => is_used_once,
                _ => false,
            }
    }
}
