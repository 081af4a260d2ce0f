//! Makes the counters of a [`Scoring`] from patterns and gates.

use std::rc::Rc;

use gridproof_check::rules::circuit::{Gate, Signal};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::faults::Fault;
use super::groups::Groups;
use super::lists::Lists;
use super::patterns::Pattern;
use super::scoring::{Lookup, Node, Remedy, Scoring, Wire};
use super::tables::{Reach, Tables, Values, positions_in, total_of};
use crate::base::watch::{Limits, Stop};

/// A case's variables are looked for among this many nodes at most.
const MOST_TRACED: usize = 200;
/// For all cases together. Further cases blame every variable.
const MOST_REMEDIES: usize = 2_000_000;
/// What a case's counter can hold.
const LARGEST_COUNT: usize = 1 << 29;

/// A constant, and sources with their weights.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Sum {
    constant: i32,
    terms: Vec<(u32, i32)>,
}

impl Sum {
    fn constant(constant: i32) -> Sum {
        Sum { constant, terms: Vec::new() }
    }

    fn of(source: u32) -> Sum {
        Sum { constant: 0, terms: vec![(source, 1)] }
    }

    fn plus(mut self, weight: i32, other: &Sum) -> Sum {
        self.constant += weight * other.constant;
        self.terms.extend(other.terms.iter().map(|&(source, own)| (source, weight * own)));
        self
    }

    /// With each source once, in rising order.
    fn tidied(mut self) -> Sum {
        self.terms.sort_unstable();
        let runs = self.terms.chunk_by(|one, next| one.0 == next.0);
        let terms = runs.map(|run| (run[0].0, run.iter().map(|term| term.1).sum()));
        Sum { terms: terms.filter(|(_, weight)| *weight != 0).collect(), ..self }
    }
}

pub struct Wiring<'a> {
    pub tables: Tables<'a>,
    scoring: Scoring,
    /// By gate: a sum that is 1 if it is true, and else 0.
    outputs: FxHashMap<usize, Sum>,
    /// By graph: the source of its number of groups.
    graphs: FxHashMap<usize, u32>,
    /// By source: those that it depends on, or `None` for very many.
    inputs: Vec<Option<Vec<u32>>>,
    known_cases: FxHashSet<Sum>,
    known_rows: FxHashMap<Rc<[Values]>, u32>,
    known_lookups: FxHashMap<[u32; 3], u32>,
    to_cases: Vec<(u32, Wire)>,
    to_counters: Vec<(u32, (Wire, u32))>,
    lookups: Vec<(u32, Lookup)>,
}

impl<'a> Wiring<'a> {
    pub fn new(tables: Tables<'a>) -> Self {
        let (scoring, outputs, graphs, inputs, to_cases, to_counters, lookups) = Default::default();
        let (known_cases, known_rows, known_lookups) = Default::default();
        let mut wiring = Wiring {
            tables,
            scoring,
            outputs,
            graphs,
            inputs,
            known_cases,
            known_rows,
            known_lookups,
            to_cases,
            to_counters,
            lookups,
        };
        wiring.scoring.first_source.push(0);
        for size in wiring.tables.sizes.clone() {
            (0..size).for_each(|_| _ = wiring.add_source(Node::Set, Vec::new()));
            wiring.scoring.first_source.push(wiring.inputs.len());
        }
        wiring
    }

    pub fn finish(mut self) -> Scoring {
        // A graded case reads the inputs of its gate, which may leave the gate's own node unread.
        let nodes = self.scoring.nodes.iter();
        let mut is_read = nodes.map(|node| matches!(node, Node::Groups(_))).collect_vec();
        self.to_cases.iter().for_each(|(source, _)| is_read[*source as usize] = true);
        for &(source, (_, node)) in self.to_counters.iter().rev() {
            is_read[source as usize] |= is_read[node as usize];
        }
        self.to_counters.retain(|(_, (_, node))| is_read[*node as usize]);
        Scoring {
            to_cases: Lists::new(self.inputs.len(), self.to_cases),
            to_counters: Lists::new(self.inputs.len(), self.to_counters),
            lookups: Lists::new(self.tables.sizes.len(), self.lookups),
            ..self.scoring
        }
    }

    pub fn add_rule(
        &mut self,
        patterns: &[Pattern],
        faults: &[Fault],
        limits: &Limits,
    ) -> Result<(), Stop> {
        self.scoring.weights.push(1);
        for pattern in patterns {
            let start = Sum::constant(1 - pattern.len() as i32);
            let add =
                |sum: Sum, &(variable, values)| sum.plus(1, &self.has_one_of(variable, values));
            self.add_case(pattern.iter().fold(start, add));
        }
        for fault in faults {
            limits.ensure_running()?;
            fault.iter().for_each(|&signal| self.wire(signal));
            self.add_fault(fault);
        }
        Ok(())
    }

    /// One signal of the fault is graded, if any can be. Each other that is false takes more from
    /// the case than that one can ever add.
    fn add_fault(&mut self, fault: &Fault) {
        let graded =
            fault.iter().filter_map(|&signal| Some((Some(signal), self.excesses(signal)?)));
        let graded = graded.filter(|(_, (_, most))| most * fault.len() < LARGEST_COUNT);
        let plain = (None, (vec![Sum::constant(1)], 1));
        let (graded, (excesses, most)) = graded.max_by_key(|(_, (_, most))| *most).unwrap_or(plain);
        for excess in excesses {
            let others = fault.iter().filter(|&&signal| Some(signal) != graded);
            self.add_case(
                others.fold(excess, |sum, &it| sum.plus(-(most as i32), &self.output(!it))),
            );
        }
    }

    /// Sums of which one is above 0 just if the signal is true, and the most that they can be.
    fn excesses(&self, signal: Signal) -> Option<(Vec<Sum>, usize)> {
        match &self.tables.circuit.gates[signal.gate()] {
            Gate::Connected(graph) if !signal.is_positive() => {
                let members = self.tables.circuit.graphs[*graph].is_in.len();
                Some((vec![Sum::constant(-1).plus(1, &Sum::of(self.graphs[graph]))], members))
            }
            Gate::Between { least, most, terms } if self.tables.reach(signal) == Reach::Many => {
                let (sum, total) = (self.sum_of(terms)?, total_of(terms));
                let over = |limit: usize| Sum::constant(-(limit as i32)).plus(1, &sum);
                let under = |limit: usize| Sum::constant(limit as i32).plus(-1, &sum);
                let excesses = match (signal.is_positive(), *least > 0, *most < total) {
                    (false, true, true) => vec![under(*least), over(*most)],
                    (false, true, false) => vec![under(*least)],
                    (false, false, _) => vec![over(*most)],
                    (true, true, true) => return None,
                    (true, true, false) => vec![over(least - 1)],
                    (true, false, _) => vec![under(most + 1)],
                };
                Some((excesses, total))
            }
            _ => None,
        }
    }

    fn add_case(&mut self, sum: Sum) {
        let sum = sum.tidied();
        if !self.known_cases.insert(sum.clone()) {
            return;
        }
        let to = self.scoring.cases.len() as u32;
        self.scoring.cases.push(sum.constant);
        self.scoring.rules.push(self.scoring.weights.len() as u32 - 1);
        self.to_cases
            .extend(sum.terms.iter().map(|&(source, weight)| (source, Wire { to, weight })));
        let remedies = self.remedies(&sum).unwrap_or(vec![(Remedy::Anything, i32::MAX)]);
        self.scoring.remedies.push(remedies);
    }

    fn remedies(&self, case: &Sum) -> Option<Vec<(Remedy, i32)>> {
        if self.scoring.remedies.size() > MOST_REMEDIES {
            return None;
        }
        let (mut remedies, mut waiting) = (Vec::new(), Vec::new());
        for &(source, weight) in &case.terms {
            match self.variable_of(source) {
                Some(variable) if weight > 0 => {
                    remedies.push((Remedy::Losing { source, variable }, weight))
                }
                Some(variable) => remedies.push((Remedy::Taking { source, variable }, -weight)),
                None => waiting.push(source),
            }
        }
        let (mut traced, mut variables) = (FxHashSet::default(), Vec::new());
        while let Some(source) = waiting.pop() {
            match self.variable_of(source) {
                Some(variable) => variables.push(variable),
                None if traced.len() == MOST_TRACED => return None,
                None if !traced.insert(source) => {}
                None => waiting.extend(self.inputs[source as usize].as_ref()?),
            }
        }
        remedies.extend(variables.into_iter().unique().map(|it| (Remedy::Changing(it), i32::MAX)));
        Some(remedies)
    }

    fn variable_of(&self, source: u32) -> Option<u32> {
        let firsts = &self.scoring.first_source;
        let next = firsts.partition_point(|&first| first <= source as usize);
        (next < firsts.len()).then_some(next as u32 - 1)
    }

    fn source_of(&self, variable: usize, position: usize) -> u32 {
        (self.scoring.first_source[variable] + position) as u32
    }

    /// A variable has just one value, so this can count the values that it lacks if those are fewer.
    fn has_one_of(&self, variable: usize, values: Values) -> Sum {
        let others = self.tables.all_values(variable) & !values;
        let (constant, weight, counted) = if others.count_ones() < values.count_ones() {
            (1, -1, others)
        } else {
            (0, 1, values)
        };
        let terms = positions_in(counted).map(|it| (self.source_of(variable, it), weight));
        Sum { constant, terms: terms.collect() }
    }

    /// The signal must have been wired.
    fn output(&self, signal: Signal) -> Sum {
        let output = &self.outputs[&signal.gate()];
        if signal.is_positive() { output.clone() } else { Sum::constant(1).plus(-1, output) }
    }

    /// `None` if a term is not yet wired.
    fn sum_of(&self, terms: &[(Signal, usize)]) -> Option<Sum> {
        terms.iter().try_fold(Sum::default(), |sum, &(term, weight)| {
            let is_wired = self.outputs.contains_key(&term.gate());
            is_wired.then(|| sum.plus(weight as i32, &self.output(term)))
        })
    }

    /// Gives an output to the signal's gate, and first to those that it needs.
    fn wire(&mut self, signal: Signal) {
        let mut waiting = vec![signal];
        while let Some(signal) = waiting.pop() {
            let signal = if signal.is_positive() { signal } else { !signal };
            if self.outputs.contains_key(&signal.gate()) {
                continue;
            }
            match self.as_table(signal).map_or_else(|| self.as_node(signal.gate()), Ok) {
                Ok(output) => _ = self.outputs.insert(signal.gate(), output),
                Err(needed) => waiting.extend([signal].into_iter().chain(needed)),
            }
        }
    }

    fn as_table(&mut self, signal: Signal) -> Option<Sum> {
        let (down, across) = match self.tables.reach(signal) {
            Reach::One(only) => {
                let values = self.tables.rows(signal, only)?[0];
                return Some(self.has_one_of(only, values));
            }
            Reach::Two(down, across) => (down, across),
            _ => return None,
        };
        let rows = self.tables.rows(signal, across)?;
        // A counter hears only of its own values, and a lookup of every change.
        if rows.iter().map(|row| row.count_ones()).sum::<u32>() == 1 {
            return None;
        }
        let first_row = *self.known_rows.entry(rows.clone()).or_insert_with(|| {
            self.scoring.rows.extend(rows.iter());
            (self.scoring.rows.len() - rows.len()) as u32
        });
        let inputs = vec![self.source_of(down, 0), self.source_of(across, 0)];
        let (down, across) = (down as u32, across as u32);
        if let Some(&source) = self.known_lookups.get(&[first_row, down, across]) {
            return Some(Sum::of(source));
        }
        let source = self.add_source(Node::Set, inputs);
        self.known_lookups.insert([first_row, down, across], source);
        self.lookups
            .extend([down, across].map(|it| (it, Lookup { source, first_row, down, across })));
        Some(Sum::of(source))
    }

    /// The error has the inputs that are not yet wired.
    fn as_node(&mut self, gate: usize) -> Result<Sum, Vec<Signal>> {
        let circuit = self.tables.circuit;
        let (least, most, terms) = match &circuit.gates[gate] {
            Gate::Has { variable, position } => {
                return Ok(Sum::of(self.source_of(*variable, *position)));
            }
            Gate::All(all) if all.is_empty() => return Ok(Sum::constant(1)),
            Gate::All(all) => (all.len(), all.len(), &all.iter().map(|&it| (it, 1)).collect_vec()),
            Gate::Between { least, most, terms } => (*least, *most, terms),
            Gate::Connected(graph) => {
                let groups = self.groups_of(*graph)?;
                return Ok(self.add_range(Sum::of(groups), 0, 1));
            }
            Gate::Joined { graph, from, to } => {
                let groups = self.groups_of(*graph)?;
                let source = self.add_source(Node::Set, vec![groups]);
                if let Node::Groups(groups) = &mut self.scoring.nodes[groups as usize] {
                    groups.report(*from, *to, source);
                }
                return Ok(Sum::of(source));
            }
            Gate::Reaches { .. } | Gate::Level { .. } | Gate::Open(_) => {
                unreachable!("faults with open gates are left out")
            }
        };
        let sum = self.sum_of(terms).ok_or_else(|| circuit.inputs(gate))?;
        Ok(self.add_range(sum, least as i32, most as i32))
    }

    fn groups_of(&mut self, number: usize) -> Result<u32, Vec<Signal>> {
        let graph = &self.tables.circuit.graphs[number];
        if let Some(&source) = self.graphs.get(&number) {
            return Ok(source);
        } else if graph.is_in.iter().any(|is_in| !self.outputs.contains_key(&is_in.gate())) {
            return Err(graph.is_in.clone());
        }
        let groups = Groups::new(&graph.touching, self.scoring.counters.len());
        let members = graph.is_in.iter().map(|&is_in| self.output(is_in)).collect_vec();
        let source = self.add_node(Node::Groups(Box::new(groups)), &members);
        self.graphs.insert(number, source);
        Ok(source)
    }

    fn add_range(&mut self, sum: Sum, least: i32, most: i32) -> Sum {
        let node = Node::Within { counter: self.scoring.counters.len(), least, most };
        Sum::of(self.add_node(node, &[sum.tidied()]))
    }

    /// The node gets the next counters, one for each sum.
    fn add_node(&mut self, node: Node, sums: &[Sum]) -> u32 {
        let inputs = sums.iter().flat_map(|sum| &sum.terms).map(|(source, _)| *source);
        let node = self.add_source(node, inputs.collect());
        for sum in sums {
            let to = self.scoring.counters.len() as u32;
            self.scoring.counters.push(sum.constant);
            let wires = sum.terms.iter().map(|&(from, weight)| (from, (Wire { to, weight }, node)));
            self.to_counters.extend(wires);
        }
        node
    }

    fn add_source(&mut self, node: Node, inputs: Vec<u32>) -> u32 {
        let levels = inputs.iter().map(|&input| self.scoring.levels[input as usize] + 1);
        let level = levels.max().unwrap_or(0);
        let is_wide = matches!(node, Node::Groups(_)) || inputs.len() > MOST_TRACED;
        self.scoring.levels.push(level);
        self.scoring.nodes.push(node);
        self.inputs.push((!is_wide).then_some(inputs));
        self.inputs.len() as u32 - 1
    }
}
