//! Gates over one or two variables as tables, which forget how the rule was worded.

use std::rc::Rc;

use gridproof_check::rules::circuit::{Circuit, Gate, Signal};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// Some of a variable's values, a bit for each.
pub type Values = u64;

/// Sums up to this cannot overflow a counter.
const LARGEST_SUM: usize = 1 << 24;
/// A table is not made for a gate that has more gates than this below it.
const MOST_GATES: usize = 4000;

/// What a gate depends on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    Nothing,
    One(usize),
    /// The lesser variable comes first.
    Two(usize, usize),
    Many,
    /// On something that cannot be scored.
    Open,
}

impl Reach {
    fn and(self, other: Reach) -> Reach {
        use Reach::*;
        match (self, other) {
            (Open, _) | (_, Open) => Open,
            (Nothing, only) | (only, Nothing) => only,
            _ if self == other => self,
            (One(a), One(b)) => Two(a.min(b), a.max(b)),
            (One(c), Two(a, b)) | (Two(a, b), One(c)) if c == a || c == b => Two(a, b),
            _ => Many,
        }
    }
}

pub struct Tables<'a> {
    pub circuit: &'a Circuit,
    /// How many values each variable has.
    pub sizes: Vec<usize>,
    reach: Vec<Reach>,
    known: FxHashMap<(Signal, usize), Option<Rc<[Values]>>>,
}

impl<'a> Tables<'a> {
    pub fn new(circuit: &'a Circuit, sizes: Vec<usize>) -> Self {
        let (mut reach, mut of_graph) = (Vec::<Reach>::new(), vec![None; circuit.graphs.len()]);
        for (number, gate) in circuit.gates.iter().enumerate() {
            let with_inputs = |own: Reach| {
                circuit.inputs(number).iter().fold(own, |all, input| all.and(reach[input.gate()]))
            };
            reach.push(match gate {
                Gate::Has { variable, .. } if sizes[*variable] > Values::BITS as usize => {
                    Reach::Many
                }
                Gate::Has { variable, .. } => Reach::One(*variable),
                Gate::Reaches { .. } | Gate::Level { .. } | Gate::Open(_) => Reach::Open,
                Gate::Between { terms, .. } if total_of(terms) > LARGEST_SUM => Reach::Open,
                Gate::All(_) | Gate::Between { .. } => with_inputs(Reach::Nothing),
                Gate::Connected(graph) | Gate::Joined { graph, .. } => {
                    *of_graph[*graph].get_or_insert_with(|| with_inputs(Reach::Many))
                }
            });
        }
        Tables { circuit, sizes, reach, known: FxHashMap::default() }
    }

    pub fn reach(&self, signal: Signal) -> Reach {
        self.reach[signal.gate()]
    }

    pub fn all_values(&self, variable: usize) -> Values {
        Values::MAX >> (Values::BITS as usize).saturating_sub(self.sizes[variable])
    }

    /// The values of `across` that make the signal true: a row for each value of its other
    /// variable, or one row if it has no other.
    pub fn rows(&mut self, signal: Signal, across: usize) -> Option<Rc<[Values]>> {
        if let Some(rows) = self.known.get(&(signal, across)) {
            return rows.clone();
        }
        let rows = self.work_out(signal, across);
        self.known.insert((signal, across), rows.clone());
        rows
    }

    fn work_out(&self, signal: Signal, across: usize) -> Option<Rc<[Values]>> {
        let height = match self.reach(signal) {
            Reach::Two(a, b) => self.sizes[if a == across { b } else { a }],
            _ => 1,
        };
        let (gates, all) = (self.gates_below(signal)?, self.all_values(across));
        let mut rows = Vec::<Values>::with_capacity(gates.len() * height);
        let row_of = |rows: &[Values], signal: Signal, row: usize| {
            let values = rows[gates.partition_point(|&gate| gate < signal.gate()) * height + row];
            if signal.is_positive() { values } else { all & !values }
        };
        for (&gate, row) in gates.iter().cartesian_product(0..height) {
            rows.push(match &self.circuit.gates[gate] {
                Gate::Has { variable, position } if *variable == across => 1 << position,
                Gate::Has { position, .. } => all * Values::from(*position == row),
                Gate::All(inputs) => {
                    inputs.iter().fold(all, |and, it| and & row_of(&rows, *it, row))
                }
                Gate::Between { least, most, terms } => {
                    let mut sums = vec![0; self.sizes[across]];
                    for &(input, weight) in terms {
                        positions_in(row_of(&rows, input, row)).for_each(|at| sums[at] += weight);
                    }
                    let within = sums.iter().positions(|sum| (least..=most).contains(&sum));
                    within.map(|position| 1 << position).sum()
                }
                _ => return None,
            });
        }
        Some((0..height).map(|row| row_of(&rows, signal, row)).collect())
    }

    /// In rising order, with the signal's own.
    fn gates_below(&self, signal: Signal) -> Option<Vec<usize>> {
        let (mut gates, mut waiting) = (FxHashSet::default(), vec![signal]);
        while let Some(signal) = waiting.pop() {
            if gates.len() > MOST_GATES {
                return None;
            } else if gates.insert(signal.gate()) {
                waiting.extend(self.circuit.inputs(signal.gate()));
            }
        }
        Some(gates.into_iter().sorted_unstable().collect())
    }
}

pub fn total_of(terms: &[(Signal, usize)]) -> usize {
    terms.iter().map(|(_, weight)| weight).sum()
}

pub fn positions_in(mut values: Values) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (values != 0).then(|| values.trailing_zeros() as usize);
        values &= values.wrapping_sub(1);
        lowest
    })
}
