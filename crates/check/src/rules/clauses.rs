//! The second half of the encoder: from a circuit to clauses and sums.
//!
//! Each gate that is needed gets a literal. Every good board satisfies the clauses when each
//! literal is given its gate's truth. Gates about connection are held only in part, and open gates
//! not at all, so a solution may still break a rule.

use std::collections::BTreeMap;

use super::circuit::{Circuit, Gate, Graph, Signal};
use super::{Connection, Instance, Partial};
use crate::limits::{Limits, Stop};
use crate::model::{Lit, Model};

pub struct Clauses<'a> {
    circuit: &'a Circuit,
    /// By variable and position of the value.
    has: &'a [Vec<Lit>],
    model: &'a mut Model,
    limits: &'a Limits,
    literals: Vec<Option<Lit>>,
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
        Clauses { circuit, has, model, limits, literals, joined: BTreeMap::new() }
    }

    /// Makes the signal true. The outermost gates need no literals for that.
    pub fn require(&mut self, signal: Signal) -> Result<(), Stop> {
        let (mut waiting, mut done) = (vec![signal], std::collections::BTreeSet::new());
        while let Some(signal) = waiting.pop() {
            if !done.insert(signal) {
                continue;
            }
            self.model.ensure_room(0, self.limits)?;
            match (&self.circuit.gates[signal.gate()], signal.is_positive()) {
                (Gate::All(inputs), true) => waiting.extend(inputs.iter().rev()),
                (Gate::All(inputs), false) => {
                    let literals = self.literals_of(inputs.iter().map(|&input| !input))?;
                    self.model.clause(literals);
                }
                (Gate::Between { least, most, terms }, true) => {
                    let terms = self.terms(terms)?;
                    self.model.weighted(*least..=*most, terms);
                }
                _ => {
                    let literal = self.literal(signal)?;
                    self.model.clause([literal]);
                }
            }
        }
        Ok(())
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
    /// connected, and then for each group. This may add literals for the members.
    pub fn connections(&mut self) -> Result<Vec<Connection>, Stop> {
        let (circuit, mut connections) = (self.circuit, BTreeMap::new());
        // Members come before their gate, and may speak of connection themselves.
        for gate in (0..circuit.gates.len()).rev() {
            if let (Gate::Connected(graph), Some(holds)) =
                (&circuit.gates[gate], self.literals[gate])
            {
                let Graph { is_in, touching } = &circuit.graphs[*graph];
                let is_in = self.literals_of(is_in.iter().copied())?;
                connections.insert(gate, Connection { holds, is_in, touching: touching.clone() });
            }
        }
        let groups = self.joined.iter().map(|(&(graph, _), joined)| Connection {
            holds: Lit::TRUE,
            is_in: joined.clone(),
            touching: circuit.graphs[graph].touching.clone(),
        });
        Ok(connections.into_values().chain(groups).collect())
    }

    /// A literal for the signal. The gates are walked without recursion, since they can be deep.
    pub fn literal(&mut self, signal: Signal) -> Result<Lit, Stop> {
        let mut waiting = vec![signal.gate()];
        while let Some(&gate) = waiting.last() {
            let before = waiting.len();
            if self.literals[gate].is_none() {
                let inputs = self.inputs_to_define(gate).into_iter().map(Signal::gate);
                waiting.extend(inputs.filter(|&input| self.literals[input].is_none()).rev());
                if waiting.len() > before {
                    continue;
                }
                self.model.ensure_room(0, self.limits)?;
                self.literals[gate] = Some(self.define(gate)?);
            }
            waiting.pop();
        }
        Ok(self.defined(signal))
    }

    fn inputs_to_define(&self, gate: usize) -> Vec<Signal> {
        match self.circuit.gates[gate] {
            Gate::Connected(_) => Vec::new(),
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

    fn terms(&mut self, terms: &[(Signal, usize)]) -> Result<Vec<(Lit, usize)>, Stop> {
        terms.iter().map(|&(signal, weight)| Ok((self.literal(signal)?, weight))).collect()
    }

    fn define(&mut self, gate: usize) -> Result<Lit, Stop> {
        Ok(match self.circuit.gates[gate] {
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
                let terms = self.terms(terms)?;
                let (is_enough, is_too_much) =
                    (self.reaches(least, &terms)?, self.reaches(most + 1, &terms)?);
                self.model.and(is_enough, !is_too_much)
            }
            Gate::Joined { graph, from, to } => {
                if !self.joined.contains_key(&(graph, from)) {
                    let joined = self.add_group(graph, from)?;
                    self.joined.insert((graph, from), joined);
                }
                self.joined[&(graph, from)][to]
            }
            Gate::Connected(_) | Gate::Open(_) => self.model.variable(),
        })
    }

    /// A literal for "the true terms add up to at least `wanted`", counted a term at a time.
    fn reaches(&mut self, wanted: usize, terms: &[(Lit, usize)]) -> Result<Lit, Stop> {
        let total: usize = terms.iter().map(|(_, weight)| weight).sum();
        if wanted == 0 || wanted > total {
            return Ok(Lit::known(wanted == 0));
        } else if wanted > total - wanted + 1 {
            // Then the false terms are the fewer to count: they must not take away too much.
            let opposites: Vec<(Lit, usize)> =
                terms.iter().map(|&(it, weight)| (!it, weight)).collect();
            return Ok(!self.reaches(total - wanted + 1, &opposites)?);
        }
        // For each total up to `wanted` that the terms so far can make, whether they reach it.
        let mut so_far = BTreeMap::from([(0, Lit::TRUE)]);
        let reached = |totals: &BTreeMap<usize, Lit>, total| {
            totals.range(total..).next().map_or(Lit::FALSE, |(_, literal)| *literal)
        };
        for &(term, weight) in terms {
            self.model.ensure_room(28 * so_far.len(), self.limits)?;
            let mut further = BTreeMap::new();
            for total in so_far.keys().flat_map(|&total| [total, wanted.min(total + weight)]) {
                let with_term =
                    self.model.and(term, reached(&so_far, total.saturating_sub(weight)));
                further.insert(total, !self.model.and(!reached(&so_far, total), !with_term));
            }
            so_far = further;
        }
        Ok(reached(&so_far, wanted))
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
