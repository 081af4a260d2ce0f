//! Rules on one board as gates. Equal gates are made once, and a gate's inputs come before it.

use std::collections::BTreeMap;
use std::ops::Not;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// The output of a gate, or its opposite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signal(u32);

impl Signal {
    pub const TRUE: Signal = Signal(0);
    pub const FALSE: Signal = Signal(1);

    pub fn known(holds: bool) -> Signal {
        if holds { Signal::TRUE } else { Signal::FALSE }
    }

    pub fn gate(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Signal {
    type Output = Signal;

    fn not(self) -> Signal {
        Signal(self.0 ^ 1)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Gate {
    /// The variable has the value in this position of its list.
    Has { variable: usize, position: usize },
    /// Gate 0 has no inputs, and so is true.
    All(Vec<Signal>),
    /// The weights of the true terms add up to a number in the range. All weights are above 0.
    Between { least: usize, most: usize, terms: Vec<(Signal, usize)> },
    /// The members of this graph that are in hang together.
    Connected(usize),
    /// Both members are in, and joined through members that are.
    Joined { graph: usize, from: usize, to: usize },
    /// A statement that gates cannot make, with a number of its own.
    Open(usize),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Graph {
    pub is_in: Vec<Signal>,
    pub touching: Arc<[Vec<usize>]>,
}

#[derive(Debug, Clone)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    pub graphs: Vec<Graph>,
    signals: FxHashMap<Gate, Signal>,
    graph_numbers: FxHashMap<Graph, usize>,
    /// The number of gates and inputs.
    size: usize,
}

impl Circuit {
    pub(super) fn new() -> Self {
        let (gates, graphs, signals, graph_numbers, size) = Default::default();
        let mut circuit = Circuit { gates, graphs, signals, graph_numbers, size };
        circuit.add(Gate::All(Vec::new()));
        circuit
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn inputs(&self, gate: usize) -> Vec<Signal> {
        match &self.gates[gate] {
            Gate::Has { .. } | Gate::Open(_) => Vec::new(),
            Gate::All(inputs) => inputs.clone(),
            Gate::Between { terms, .. } => terms.iter().map(|(input, _)| *input).collect(),
            Gate::Connected(graph) | Gate::Joined { graph, .. } => {
                self.graphs[*graph].is_in.clone()
            }
        }
    }

    pub(super) fn add(&mut self, gate: Gate) -> Signal {
        if let Some(&signal) = self.signals.get(&gate) {
            return signal;
        }
        let signal = Signal(2 * self.gates.len() as u32);
        self.size += match &gate {
            Gate::All(inputs) => 1 + inputs.len(),
            Gate::Between { terms, .. } => 1 + terms.len(),
            _ => 1,
        };
        self.signals.insert(gate.clone(), signal);
        self.gates.push(gate);
        signal
    }

    pub(super) fn add_graph(&mut self, graph: Graph) -> usize {
        *self.graph_numbers.entry(graph).or_insert_with_key(|graph| {
            self.size += graph.touching.iter().map(|others| 1 + others.len()).sum::<usize>();
            self.graphs.push(graph.clone());
            self.graphs.len() - 1
        })
    }

    pub(super) fn open(&mut self) -> Signal {
        self.add(Gate::Open(self.gates.len()))
    }

    pub(super) fn all(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        let mut inputs: Vec<Signal> = inputs.into_iter().filter(|it| *it != Signal::TRUE).collect();
        inputs.sort_unstable();
        inputs.dedup();
        // Sorting has put `FALSE` first, and each signal beside its opposite.
        if inputs.first() == Some(&Signal::FALSE) || inputs.windows(2).any(|two| two[0] == !two[1])
        {
            return Signal::FALSE;
        }
        match *inputs {
            [] => Signal::TRUE,
            [only] => only,
            _ => self.add(Gate::All(inputs)),
        }
    }

    pub(super) fn any(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        !self.all(inputs.into_iter().map(Signal::not))
    }

    /// The weights of the true terms add up to at least `least` and at most `most`.
    pub(super) fn between(&mut self, least: i64, most: i64, terms: &[(Signal, i64)]) -> Signal {
        // A weight w on the opposite of a signal is w, less w on the signal.
        let (mut constant, mut weights) = (0, BTreeMap::new());
        for &(signal, weight) in terms {
            if signal.is_positive() {
                *weights.entry(signal).or_insert(0) += weight;
            } else {
                constant += weight;
                *weights.entry(!signal).or_insert(0) -= weight;
            }
        }
        constant += weights.remove(&Signal::TRUE).unwrap_or(0);
        let mut terms = Vec::new();
        for (signal, weight) in weights.into_iter().filter(|(_, weight)| *weight != 0) {
            constant += weight.min(0);
            terms.push((if weight > 0 { signal } else { !signal }, weight.unsigned_abs() as usize));
        }
        let total: i64 = terms.iter().map(|(_, weight)| *weight as i64).sum();
        let (least, most) =
            (least.saturating_sub(constant).max(0), most.saturating_sub(constant).min(total));
        let signals = terms.iter().map(|(signal, _)| *signal);
        match (least, most) {
            _ if least > most => Signal::FALSE,
            (0, _) if most == total => Signal::TRUE,
            (1, _) if most == total => self.any(signals),
            (0, 0) => !self.any(signals),
            _ if least == total => self.all(signals),
            _ => self.add(Gate::Between { least: least as usize, most: most as usize, terms }),
        }
    }
}
