//! A model in which each case of each rule has a switch, and nothing is given.

use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::circuit::{Circuit, Gate, Signal};
use gridproof_check::rules::tree::Expression;
use gridproof_check::rules::{Clauses, Connection, Instance, Layer, Thing, expand_for_cuts};
use itertools::Itertools;

use crate::base::watch::{Limits, Stop};
use crate::problems::puzzle::place_of_case;

/// What a rule says of one cell, row, room or the like.
#[derive(Debug, Clone)]
pub struct RuleCase {
    pub rule: usize,
    /// As for a demand. It has no place if the rule speaks of the board as a whole.
    pub about: Vec<Thing>,
    /// If it is true, the case holds.
    pub switch: Lit,
}

pub struct Cases {
    /// In the order of the rules.
    pub all: Vec<RuleCase>,
    pub model: Model,
    /// For each variable, the literals of its values.
    pub has: Vec<Vec<Lit>>,
    pub connections: Vec<Connection>,
}

impl Cases {
    pub fn of(instance: &Instance, limits: &Limits) -> Result<Self, Stop> {
        let (blank, mut model) = (vec![None; instance.variables.len()], Model::new("cases"));
        let has = instance.add_variables(&blank, &mut model);
        let expansion = expand_for_cuts(instance, instance.all_rules(), &blank, limits)?;
        let circuit = &expansion.circuit;
        let mut clauses = Clauses::new(circuit, &has, &mut model, limits);
        let mut said = Vec::new();
        for demands in expansion.demands.chunk_by(|a, b| (a.rule, &a.about) == (b.rule, &b.about)) {
            let mut parts = parts_of(circuit, demands.iter().map(|demand| demand.signal));
            // A rule such as "one loop" has no cases of its own, but a player takes it a corner
            // at a time. Parts that speak of the same things make one case.
            let has_place = !place_of_case(&demands[0].about).is_empty();
            let subject = |part: &Signal| {
                let inputs = if has_place { Vec::new() } else { circuit.inputs(part.gate()) };
                inputs.into_iter().map(Signal::gate).sorted().collect_vec()
            };
            parts.sort_by_cached_key(subject);
            for (_, parts) in &parts.into_iter().chunk_by(subject) {
                let own: Vec<_> =
                    parts.map(|it| clause_of(it, circuit, &mut clauses)).try_collect()?;
                said.push((&demands[0], own));
            }
        }
        let (connections, mut all) = (clauses.connections()?, Vec::new());
        for (demand, clauses) in said {
            let switch = model.variable();
            clauses.into_iter().for_each(|it| model.clause(it.into_iter().chain([!switch])));
            all.push(RuleCase { rule: demand.rule, about: demand.about.clone(), switch });
        }
        Ok(Cases { all, model, has, connections })
    }

    /// The literal that says that the variable has the value.
    pub fn literal(&self, instance: &Instance, (variable, value): (usize, i64)) -> Lit {
        let position = instance.values_of(variable).iter().position(|it| *it == value);
        position.map_or(Lit::FALSE, |position| self.has[variable][position])
    }
}

/// The layers that have clues somewhere on the board, and that the rule looks at.
pub fn clues_read(instance: &Instance, rule: usize) -> Vec<&Layer> {
    let is_read = |&(number, layer): &(usize, &Layer)| {
        let reads = |part: &Expression| match *part {
            Expression::Value(read, _) | Expression::HasValue(read, _) => read == number,
            ref other => matches!(other, Expression::HasClue(_)),
        };
        let is_placed = !layer.fixed.is_empty() && !instance.rules.layers[number].is_on_board;
        is_placed && instance.rules.rules[rule].has(reads)
    };
    instance.layers.iter().enumerate().filter(is_read).map(|(_, layer)| layer).collect()
}

/// The variables that have values on a board, each with its value.
pub fn values_on(board: &[Option<i64>]) -> impl Iterator<Item = (usize, i64)> {
    board.iter().enumerate().filter_map(|(variable, value)| Some((variable, (*value)?)))
}

/// Signals that are all true if these are, and of which none is an `and`.
fn parts_of(circuit: &Circuit, signals: impl Iterator<Item = Signal>) -> Vec<Signal> {
    let (mut waiting, mut parts) = (signals.collect_vec(), Vec::new());
    let mut seen = std::collections::BTreeSet::new();
    while let Some(signal) = waiting.pop() {
        match &circuit.gates[signal.gate()] {
            _ if !seen.insert(signal) => {}
            Gate::All(inputs) if signal.is_positive() => waiting.extend(inputs),
            _ => parts.push(signal),
        }
    }
    parts
}

fn clause_of(part: Signal, circuit: &Circuit, clauses: &mut Clauses) -> Result<Vec<Lit>, Stop> {
    match &circuit.gates[part.gate()] {
        Gate::All(inputs) => inputs.iter().map(|&input| clauses.literal(!input)).collect(),
        _ => Ok(vec![clauses.literal(part)?]),
    }
}
