//! Reading off a rule's circuit why a full board breaks it.
//!
//! That takes one pass, where dropping values and asking the evaluator each time takes hundreds.
//! What comes out is a guess, which the evaluator has to confirm.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gridproof_check::rules::circuit::{Circuit, Gate, Graph, Signal};
use gridproof_check::rules::{Instance, Partial};
use itertools::Itertools;

/// A group that fails to reach so many places is best explained by the wall round it.
const MANY_PLACES: usize = 4;
/// About what a wall or a path costs, in values.
const COST_OF_CONNECTION: f32 = 8.0;

/// The gates on one board.
pub struct Reasons<'a> {
    circuit: &'a Circuit,
    /// `None` where an open gate decides.
    truths: Vec<Option<bool>>,
    /// Roughly how many values it takes to explain each gate.
    costs: Vec<f32>,
    /// By graph, once all its members are known.
    pieces: Vec<Option<Pieces>>,
}

/// The members of a graph that are in, as far as they hang together.
struct Pieces {
    of: Vec<Option<usize>>,
    members: Vec<Vec<usize>>,
    /// The members that are out and touch each piece.
    walls: Vec<BTreeSet<usize>>,
}

/// One explanation while it grows.
#[derive(Default)]
struct Draft {
    waiting: Vec<Signal>,
    explained: BTreeSet<usize>,
    /// By graph and first place, the places that its group does not reach.
    unreached: BTreeMap<(usize, usize), Vec<usize>>,
    variables: Vec<usize>,
}

impl Pieces {
    fn of(graph: &Graph, is_in: &[bool]) -> Self {
        let mut pieces =
            Pieces { of: vec![None; is_in.len()], members: Vec::new(), walls: Vec::new() };
        for first in 0..is_in.len() {
            if !is_in[first] || pieces.of[first].is_some() {
                continue;
            }
            let (mut members, mut wall, mut waiting) = (Vec::new(), BTreeSet::new(), vec![first]);
            while let Some(place) = waiting.pop() {
                if !is_in[place] {
                    wall.insert(place);
                } else if pieces.of[place].replace(pieces.members.len()).is_none() {
                    members.push(place);
                    waiting.extend(&graph.touching[place]);
                }
            }
            pieces.members.push(members);
            pieces.walls.push(wall);
        }
        pieces
    }

    /// The places on a shortest way between two members of one piece.
    fn path(&self, graph: &Graph, from: usize, to: usize) -> Vec<usize> {
        let (mut before, mut waiting) = (BTreeMap::from([(from, from)]), VecDeque::from([from]));
        while let Some(place) = waiting.pop_front().filter(|_| !before.contains_key(&to)) {
            for &other in graph.touching[place].iter().filter(|&&it| self.of[it].is_some()) {
                before.entry(other).or_insert_with(|| {
                    waiting.push_back(other);
                    place
                });
            }
        }
        std::iter::successors(Some(to), |it| before.get(it).copied().filter(|_| *it != from))
            .collect()
    }
}

impl<'a> Reasons<'a> {
    /// Variables that are not `open` cost nothing.
    pub fn on(
        circuit: &'a Circuit,
        instance: &Instance,
        board: &Partial,
        is_open: &[bool],
    ) -> Self {
        let pieces = circuit.graphs.iter().map(|_| None).collect();
        let mut reasons = Reasons { circuit, truths: Vec::new(), costs: Vec::new(), pieces };
        for gate in &circuit.gates {
            let (truth, cost) = match *gate {
                Gate::Has { variable, position } => {
                    let has = board[variable] == Some(instance.values_of(variable)[position]);
                    (Some(has), f32::from(is_open[variable]))
                }
                Gate::All(ref inputs) => reasons.all(inputs),
                Gate::Between { least, most, ref terms } => {
                    let holds = reasons.total(terms).map(|total| (least..=most).contains(&total));
                    (holds, terms.iter().map(|(it, _)| reasons.costs[it.gate()]).sum())
                }
                Gate::Connected(graph) => {
                    (reasons.pieces(graph).map(|it| it.members.len() <= 1), COST_OF_CONNECTION)
                }
                Gate::Joined { graph, from, to } => {
                    let is_joined = |it: &Pieces| it.of[from].is_some() && it.of[from] == it.of[to];
                    (reasons.pieces(graph).map(is_joined), COST_OF_CONNECTION)
                }
                Gate::Reaches { .. } | Gate::Level { .. } | Gate::Open(_) => (None, 0.0),
            };
            reasons.truths.push(truth);
            reasons.costs.push(cost);
        }
        reasons
    }

    pub fn truth(&self, signal: Signal) -> Option<bool> {
        self.truths[signal.gate()].map(|holds| holds == signal.is_positive())
    }

    fn all(&self, inputs: &[Signal]) -> (Option<bool>, f32) {
        let cost = |input: &Signal| self.costs[input.gate()];
        let false_ones = inputs.iter().filter(|&&input| self.truth(input) == Some(false));
        match false_ones.map(cost).min_by(f32::total_cmp) {
            Some(cheapest) => (Some(false), cheapest),
            None => {
                let are_known = inputs.iter().all(|&input| self.truth(input).is_some());
                (are_known.then_some(true), inputs.iter().map(cost).sum())
            }
        }
    }

    fn total(&self, terms: &[(Signal, usize)]) -> Option<usize> {
        terms.iter().map(|&(term, weight)| Some(weight * usize::from(self.truth(term)?))).sum()
    }

    fn pieces(&mut self, number: usize) -> Option<&Pieces> {
        let graph = &self.circuit.graphs[number];
        if self.pieces[number].is_none() {
            let is_in: Option<Vec<bool>> = graph.is_in.iter().map(|&it| self.truth(it)).collect();
            self.pieces[number] = Some(Pieces::of(graph, &is_in?));
        }
        self.pieces[number].as_ref()
    }

    /// Variables whose values give the signal its truth. Where a graph is in several pieces,
    /// `choice` says which one is walled in.
    pub fn variables_for(&self, signal: Signal, choice: usize) -> Vec<usize> {
        let mut draft = Draft { waiting: vec![signal], ..Draft::default() };
        loop {
            while let Some(signal) = draft.waiting.pop() {
                if draft.explained.insert(signal.gate()) {
                    self.explain(signal.gate(), choice, &mut draft);
                }
            }
            let Some(((graph, from), places)) = draft.unreached.pop_first() else {
                return draft.variables.into_iter().sorted().dedup().collect();
            };
            self.explain_unreached(graph, from, &places, &mut draft);
        }
    }

    /// The cheapest first. What is explained already costs nothing more.
    fn by_cost<T>(
        &self,
        all: impl Iterator<Item = (Signal, T)>,
        draft: &Draft,
    ) -> Vec<(Signal, T)> {
        let cost = |it: Signal| {
            if draft.explained.contains(&it.gate()) { -1.0 } else { self.costs[it.gate()] }
        };
        all.sorted_by(|one, other| cost(one.0).total_cmp(&cost(other.0))).collect()
    }

    fn explain(&self, gate: usize, choice: usize, draft: &mut Draft) {
        let holds = self.truths[gate] == Some(true);
        match self.circuit.gates[gate] {
            Gate::Has { variable, .. } => draft.variables.push(variable),
            Gate::All(ref inputs) if holds => draft.waiting.extend(inputs),
            Gate::All(ref inputs) => {
                let false_ones = inputs.iter().filter(|&&it| self.truth(it) == Some(false));
                let cheapest = self.by_cost(false_ones.map(|&it| (it, ())), draft).first().copied();
                draft.waiting.extend(cheapest.map(|(input, ())| input));
            }
            Gate::Between { least, most, ref terms } => {
                let whole: usize = terms.iter().map(|(_, weight)| weight).sum();
                // How much has to be shown true, and how much false.
                let needed = match self.total(terms) {
                    Some(total) if total > most => [most + 1, 0],
                    Some(total) if total < least => [0, whole + 1 - least],
                    _ => [least, whole - most],
                };
                for (truth, mut needed) in [true, false].into_iter().zip(needed) {
                    let these = terms.iter().copied().filter(|it| self.truth(it.0) == Some(truth));
                    for (term, weight) in self.by_cost(these, draft) {
                        draft.waiting.extend((needed > 0).then_some(term));
                        needed = needed.saturating_sub(weight);
                    }
                }
            }
            Gate::Connected(graph) if holds => {
                draft.waiting.extend(&self.circuit.graphs[graph].is_in)
            }
            // Two members, and a wall round one of them.
            Gate::Connected(graph) => {
                let Some(Pieces { members, walls, .. }) = &self.pieces[graph] else { return };
                let by_size = (0..members.len()).sorted_by_key(|&it| walls[it].len()).collect_vec();
                let largest = by_size[by_size.len() - 1];
                let piece = by_size[choice % (by_size.len() - 1)];
                for piece in [piece, largest] {
                    let is_in =
                        members[piece].iter().map(|&it| (self.circuit.graphs[graph].is_in[it], ()));
                    let cheapest = self.by_cost(is_in, draft)[0].0;
                    draft.waiting.push(cheapest);
                }
                self.add_places(graph, &walls[piece], draft);
            }
            Gate::Joined { graph, from, to } => match &self.pieces[graph] {
                Some(pieces) if holds => {
                    self.add_places(
                        graph,
                        &pieces.path(&self.circuit.graphs[graph], from, to),
                        draft,
                    );
                }
                _ => draft.unreached.entry((graph, from)).or_default().push(to),
            },
            Gate::Reaches { .. } | Gate::Level { .. } | Gate::Open(_) => {}
        }
    }

    /// A group misses a place if either end is out, or is walled in.
    fn explain_unreached(&self, graph: usize, from: usize, places: &[usize], draft: &mut Draft) {
        let Some(Pieces { of, walls, .. }) = &self.pieces[graph] else { return };
        let Some(own) = of[from] else { return self.add_places(graph, &[from], draft) };
        if places.len() >= MANY_PLACES {
            return self.add_places(graph, &walls[own], draft);
        }
        for &to in places {
            match of[to] {
                Some(other) => self.add_places(graph, &walls[other], draft),
                None => self.add_places(graph, &[to], draft),
            }
        }
    }

    fn add_places<'b>(
        &self,
        graph: usize,
        places: impl IntoIterator<Item = &'b usize>,
        draft: &mut Draft,
    ) {
        draft
            .waiting
            .extend(places.into_iter().map(|&place| self.circuit.graphs[graph].is_in[place]));
    }
}
