//! The second half of the encoder: from a circuit to clauses and sums.
//!
//! Each gate that is needed gets a literal. Every good board satisfies the clauses when each
//! literal is given its gate's truth. Gates about connection are held only in part, and open gates
//! not at all, so a solution may still break a rule.

mod counter;
mod parts;
mod require;
mod sums;
mod tallies;

use std::collections::BTreeMap;

use sums::Sum;

use super::circuit::{Circuit, Gate, Graph, Signal};
use super::{Connection, Instance, Partial};
use crate::limits::{Limits, Stop};
use crate::model::{Lit, Model};

const GATES_BETWEEN_POLLS: usize = 64;

pub struct Clauses<'a> {
    circuit: &'a Circuit,
    /// By variable and position of the value.
    has: &'a [Vec<Lit>],
    model: &'a mut Model,
    limits: &'a Limits,
    literals: Vec<Option<Lit>>,
    /// For each gate, how many gates and demands have it as an input.
    uses: Vec<usize>,
    counters: counter::Counters<'a>,
    gates_since_poll: usize,
    /// Signals that the clauses make true.
    required: rustc_hash::FxHashSet<Signal>,
    /// By graph and first member: which members are joined to that one.
    joined: BTreeMap<(usize, usize), Vec<Lit>>,
}

impl Instance {
    /// For each variable and each of its values, the literal that says that it has that value.
    pub fn add_variables(&self, fixed: &Partial, model: &mut Model) -> Vec<Vec<Lit>> {
        let mut has = Vec::new();
        for (variable, fixed) in fixed.iter().enumerate() {
            let values = self.values_of(variable);
            if let (None, [_, _]) = (fixed, values) {
                let is_second = model.variable();
                has.push(vec![!is_second, is_second]);
                continue;
            }
            let mut literals = Vec::new();
            for value in values {
                literals
                    .push(fixed.map_or_else(|| model.variable(), |it| Lit::known(it == *value)));
            }
            model.exactly(1, literals.clone());
            has.push(literals);
        }
        has
    }
}

impl<'a> Clauses<'a> {
    /// The model must already give each variable exactly one of its values.
    pub fn new(
        circuit: &'a Circuit,
        has: &'a [Vec<Lit>],
        model: &'a mut Model,
        limits: &'a Limits,
    ) -> Self {
        let mut literals = vec![None; circuit.gates.len()];
        literals[Signal::TRUE.gate()] = Some(Lit::TRUE);
        let (uses, counters) = (require::uses(circuit), Default::default());
        Clauses {
            circuit,
            has,
            model,
            limits,
            literals,
            uses,
            counters,
            gates_since_poll: 0,
            required: Default::default(),
            joined: BTreeMap::new(),
        }
    }

    /// Looks at the limits now and then, since that takes longer than a gate does.
    fn poll(&mut self) -> Result<(), Stop> {
        self.gates_since_poll = (self.gates_since_poll + 1) % GATES_BETWEEN_POLLS;
        if self.gates_since_poll == 1 { self.model.ensure_room(0, self.limits) } else { Ok(()) }
    }

    /// The gates that have literals and are not held in full.
    pub fn loose_gates(&self) -> Vec<(usize, Lit)> {
        let is_loose = |gate: usize| {
            matches!(
                self.circuit.gates[gate],
                Gate::Connected(_) | Gate::Joined { .. } | Gate::Open(_)
            )
        };
        let loose = (0..self.literals.len()).filter(|&gate| is_loose(gate));
        loose.filter_map(|gate| Some((gate, self.literals[gate]?))).collect()
    }

    /// What the literals so far say about connection: first for each list that has to be
    /// connected, then for each group, and then for each tally. This may add literals and clauses.
    pub fn connections(&mut self) -> Result<Vec<Connection>, Stop> {
        let (circuit, mut connections) = (self.circuit, BTreeMap::new());
        self.add_facts()?;
        self.define_tallies()?;
        // Members come before their gate, and may speak of connection themselves.
        for gate in (0..circuit.gates.len()).rev() {
            if let (Gate::Connected(graph), Some(holds)) =
                (&circuit.gates[gate], self.literals[gate])
            {
                let Graph { is_in, touching } = &circuit.graphs[*graph];
                let is_in = self.literals_of(is_in.iter().copied())?;
                connections.insert(
                    gate,
                    Connection { holds, is_in, touching: touching.clone(), counts: None },
                );
            }
        }
        let tallies = self.connections_of_tallies()?;
        let groups = self.joined.iter().map(|(&(graph, _), joined)| Connection {
            holds: Lit::TRUE,
            is_in: joined.clone(),
            touching: circuit.graphs[graph].touching.clone(),
            counts: None,
        });
        Ok(connections.into_values().chain(groups).chain(tallies).collect())
    }

    /// A literal for the signal. The gates are walked without recursion, since they can be deep.
    pub fn literal(&mut self, signal: Signal) -> Result<Lit, Stop> {
        if let (None, &Gate::Has { variable, position }) =
            (self.literals[signal.gate()], &self.circuit.gates[signal.gate()])
        {
            self.literals[signal.gate()] = Some(self.has[variable][position]);
        }
        if self.literals[signal.gate()].is_some() {
            return Ok(self.defined(signal));
        }
        let mut waiting = vec![signal.gate()];
        while let Some(&gate) = waiting.last() {
            let before = waiting.len();
            if self.literals[gate].is_none() {
                let inputs = self.inputs_to_define(gate).into_iter().map(Signal::gate);
                waiting.extend(inputs.filter(|&input| self.literals[input].is_none()).rev());
                if waiting.len() > before {
                    continue;
                }
                self.poll()?;
                self.literals[gate] = Some(self.define(gate)?);
            }
            waiting.pop();
        }
        Ok(self.defined(signal))
    }

    fn inputs_to_define(&self, gate: usize) -> Vec<Signal> {
        match self.circuit.gates[gate] {
            Gate::Connected(_) | Gate::Reaches { .. } | Gate::Level { .. } => Vec::new(),
            Gate::Joined { graph, from, .. } if self.joined.contains_key(&(graph, from)) => {
                Vec::new()
            }
            _ => self.circuit.inputs(gate),
        }
    }

    fn defined(&self, signal: Signal) -> Lit {
        self.literals[signal.gate()].expect("inputs are defined first").is(signal.is_positive())
    }

    fn literals_of(&mut self, signals: impl Iterator<Item = Signal>) -> Result<Vec<Lit>, Stop> {
        signals.map(|signal| self.literal(signal)).collect()
    }

    fn define(&mut self, gate: usize) -> Result<Lit, Stop> {
        let circuit = self.circuit;
        Ok(match circuit.gates[gate] {
            Gate::Has { variable, position } => self.has[variable][position],
            Gate::All(ref inputs) => {
                let inputs: Vec<Lit> = inputs.iter().map(|&input| self.defined(input)).collect();
                if let [one, other] = *inputs {
                    return Ok(self.model.and(one, other));
                }
                let all = self.model.variable();
                for &input in &inputs {
                    self.model.clause([!all, input]);
                }
                self.model.clause(inputs.iter().map(|&input| !input).chain([all]));
                all
            }
            Gate::Between { least, most, ref terms } => {
                self.define_sum(Sum { least, most, terms })?
            }
            Gate::Joined { graph, from, to } => {
                if !self.joined.contains_key(&(graph, from)) {
                    let joined = self.add_group(graph, from)?;
                    self.joined.insert((graph, from), joined);
                }
                self.joined[&(graph, from)][to]
            }
            Gate::Connected(_) | Gate::Reaches { .. } | Gate::Level { .. } | Gate::Open(_) => {
                self.model.variable()
            }
        })
    }

    /// For each member of a graph, a literal for "it is in the group of `from`". The clauses let
    /// through a group with a further piece that is apart from it.
    fn add_group(&mut self, graph: usize, from: usize) -> Result<Vec<Lit>, Stop> {
        let graph = &self.circuit.graphs[graph];
        let is_in: Vec<Lit> = graph.is_in.iter().map(|&signal| self.defined(signal)).collect();
        let mut joined = Vec::new();
        for place in 0..is_in.len() {
            joined.push(if place == from { is_in[from] } else { self.model.variable() });
        }
        for (place, touching) in graph.touching.iter().enumerate() {
            self.model.ensure_room(4 * touching.len(), self.limits)?;
            // The group takes in whatever is in the list and touches it.
            for &other in touching {
                self.model.clause([!joined[place], !is_in[other], joined[other]]);
            }
            // A member of the group is in the list, as is the first, and touches another member.
            if place != from {
                self.model.clause([!joined[place], is_in[place]]);
                self.model.clause([!joined[place], is_in[from]]);
                self.model
                    .clause(touching.iter().map(|&other| joined[other]).chain([!joined[place]]));
            }
        }
        Ok(joined)
    }
}
