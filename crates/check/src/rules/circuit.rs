//! Rules on one board as gates. Equal gates are made once, and a gate's inputs come before it.

use std::hash::BuildHasher;
use std::ops::Not;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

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
    /// The member's group counts at least so many, which is 1 or more.
    Reaches { tally: usize, member: usize, least: usize },
    /// The groups of these two members count as many.
    Level { tally: usize, members: (usize, usize) },
    /// A statement that gates cannot make, with a number of its own.
    Open(usize),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Graph {
    pub is_in: Vec<Signal>,
    pub touching: Arc<[Vec<usize>]>,
}

/// Links join members into groups, and each group counts some of its members.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Tally {
    /// For each member, whether it is counted.
    pub counts: Vec<Signal>,
    /// For each member, others that are in its group if the signal is true. Both ends have a link.
    pub links: Arc<[Vec<(usize, Signal)>]>,
}

impl Tally {
    pub fn inputs(&self) -> impl Iterator<Item = Signal> + '_ {
        self.counts.iter().copied().chain(self.links.iter().flatten().map(|link| link.1))
    }
}

/// On any board where the `given` signals are true, so is a signal of each clause. That follows
/// from what the gates mean, but is hard for a solver to see.
#[derive(Debug, Clone)]
pub struct Facts {
    pub given: Vec<Signal>,
    pub clauses: Vec<Vec<Signal>>,
}

#[derive(Debug, Clone)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    pub graphs: Vec<Graph>,
    pub tallies: Vec<Tally>,
    pub facts: Vec<Facts>,
    /// Each gate's signal, by the gate's hash.
    signals: HashTable<(u32, Signal)>,
    graph_numbers: FxHashMap<Graph, usize>,
    tally_numbers: FxHashMap<Tally, usize>,
    /// The number of gates and inputs.
    size: usize,
}

impl Circuit {
    pub(super) fn new() -> Self {
        let (gates, graphs, signals, graph_numbers, size) = Default::default();
        let (tallies, facts, tally_numbers) = Default::default();
        let mut circuit =
            Circuit { gates, graphs, tallies, facts, signals, graph_numbers, tally_numbers, size };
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
            Gate::Reaches { tally, .. } | Gate::Level { tally, .. } => {
                self.tallies[*tally].inputs().collect()
            }
        }
    }

    pub(super) fn add(&mut self, gate: Gate) -> Signal {
        // The table needs all 64 bits to differ.
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let hash = FxBuildHasher.hash_one(&gate) as u32;
        let is_it = |it: &(u32, Signal)| it.0 == hash && self.gates[it.1.gate()] == gate;
        if let Some(&(_, signal)) = self.signals.find(spread(hash), is_it) {
            return signal;
        }
        let signal = Signal(2 * self.gates.len() as u32);
        self.size += match &gate {
            Gate::All(inputs) => 1 + inputs.len(),
            Gate::Between { terms, .. } => 1 + terms.len(),
            _ => 1,
        };
        self.signals.insert_unique(spread(hash), (hash, signal), |it| spread(it.0));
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

    pub(super) fn add_tally(&mut self, tally: Tally) -> usize {
        *self.tally_numbers.entry(tally).or_insert_with_key(|tally| {
            self.size += tally.inputs().count();
            self.tallies.push(tally.clone());
            self.tallies.len() - 1
        })
    }

    pub(super) fn add_facts(&mut self, facts: Facts) {
        self.size += facts.clauses.iter().map(Vec::len).sum::<usize>();
        self.facts.push(facts);
    }

    pub(super) fn open(&mut self) -> Signal {
        self.add(Gate::Open(self.gates.len()))
    }

    #[inline]
    pub(super) fn all(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        let mut inputs = inputs.into_iter().filter(|it| *it != Signal::TRUE);
        let Some(first) = inputs.next() else { return Signal::TRUE };
        let Some(second) = inputs.next() else { return first };
        let mut several = vec![first, second];
        several.extend(inputs);
        self.all_of_several(several)
    }

    fn all_of_several(&mut self, mut inputs: Vec<Signal>) -> Signal {
        inputs.sort_unstable();
        inputs.dedup();
        // Sorting has put `FALSE` first, and each signal beside its opposite.
        if inputs[0] == Signal::FALSE || inputs.windows(2).any(|two| two[0] == !two[1]) {
            return Signal::FALSE;
        }
        match *inputs {
            [only] => only,
            _ => self.add(Gate::All(inputs)),
        }
    }

    #[inline]
    pub(super) fn any(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        !self.all(inputs.into_iter().map(Signal::not))
    }

    /// The weights of the true terms add up to at least `least` and at most `most`.
    pub(super) fn between(&mut self, least: i64, most: i64, terms: &[(Signal, i64)]) -> Signal {
        // A weight w on the opposite of a signal is w, less w on the signal.
        let (mut constant, mut weights) = (0, Vec::with_capacity(terms.len()));
        for &(signal, weight) in terms {
            constant += if signal.is_positive() { 0 } else { weight };
            weights.push(if signal.is_positive() { (signal, weight) } else { (!signal, -weight) });
        }
        weights.sort_unstable_by_key(|(signal, _)| *signal);
        let mut terms = Vec::with_capacity(weights.len());
        for same in weights.chunk_by(|one, next| one.0 == next.0) {
            match (same[0].0, same.iter().map(|(_, weight)| weight).sum::<i64>()) {
                (Signal::TRUE, weight) => constant += weight,
                (_, 0) => {}
                (signal, weight) => {
                    constant += weight.min(0);
                    let signal = if weight > 0 { signal } else { !signal };
                    terms.push((signal, as_weight(weight.abs())));
                }
            }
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
            _ => {
                // The clauses add up weights, which then cannot overflow.
                as_weight(total);
                self.add(Gate::Between { least: as_weight(least), most: as_weight(most), terms })
            }
        }
    }
}

/// Every sum of a rule fits with 64 bits. With 32, as in a browser, one that does not must end the
/// check, since a sum that wrapped round would give other clauses.
fn as_weight(number: i64) -> usize {
    let weight = usize::try_from(number).ok().filter(|weight| *weight <= usize::MAX / 4);
    weight.expect("a sum is too large for this computer")
}
