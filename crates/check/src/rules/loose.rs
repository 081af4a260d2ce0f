//! Which rules the clauses hold only in part. That spares a search work, and no verdict rests on it.

use itertools::Itertools;

use super::Expansion;
use super::circuit::{Gate, Signal};

impl Expansion {
    /// The rules that a solution of the clauses may break, even if it keeps their connections.
    pub fn loose_rules(&self) -> Vec<usize> {
        // For each gate: whether the clauses may wrongly take it for false, and for true.
        let mut errs: Vec<[bool; 2]> = Vec::with_capacity(self.circuit.gates.len());
        let may_pass = |errs: &[[bool; 2]], signal: Signal| {
            errs[signal.gate()][usize::from(signal.is_positive())]
        };
        for gate in &self.circuit.gates {
            let is_loose = |signal: &Signal| errs[signal.gate()] != [false; 2];
            errs.push(match gate {
                Gate::Has { .. } => [false; 2],
                Gate::All(inputs) => [
                    inputs.iter().any(|&input| may_pass(&errs, !input)),
                    inputs.iter().any(|&input| may_pass(&errs, input)),
                ],
                Gate::Between { terms, .. } => [terms.iter().any(|term| is_loose(&term.0)); 2],
                Gate::Connected(graph) => {
                    [true, self.circuit.graphs[*graph].is_in.iter().any(is_loose)]
                }
                _ => [true; 2],
            });
        }
        let loose = self.demands.iter().filter(|demand| may_pass(&errs, demand.signal));
        loose.map(|demand| demand.rule).dedup().collect()
    }
}
