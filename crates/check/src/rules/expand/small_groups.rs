//! A group of at most n places lies within n - 1 steps of each of them. So gates can find it a step
//! at a time, and a solver then sees which places it cannot reach.

use std::collections::btree_map::{BTreeMap, Entry};

use itertools::Itertools;

use super::Expander;
use crate::rules::RuleError;
use crate::rules::circuit::{Facts, Gate, Signal};

/// The gates grow with the cube of the size.
const LARGEST: i64 = 30;
/// Once the circuit has so many parts, tallies take over.
const ROOM: usize = 500_000;
/// A counted member with no known size takes a gate for each place.
const MOST_WITHOUT_SIZE: usize = 8;

pub(super) struct SmallGroup {
    /// If this is true, the group has no other members than these.
    is_whole: Signal,
    /// Each is in the group if its signal is true.
    members: BTreeMap<usize, Signal>,
}

impl Expander<'_> {
    /// Whether the size of a member's group is within the bounds, unless that takes too many gates.
    pub(super) fn small_size(
        &mut self,
        graph: usize,
        from: usize,
        least: Option<i64>,
        most: Option<i64>,
    ) -> Result<Option<Signal>, RuleError> {
        let Some(size) = most.or(least).filter(|&it| it <= LARGEST && self.circuit.size() < ROOM)
        else {
            return Ok(None);
        };
        let members = self.within(graph, from, size - 1)?;
        let terms = members.values().map(|&is_member| (is_member, 1)).collect_vec();
        let fits = self.circuit.between(least.unwrap_or(0), most.unwrap_or(i64::MAX), &terms);
        if most.is_none() {
            return Ok(Some(fits));
        }
        // Whatever is in and touches one of them is one of them.
        let (mut demands, touching) = (vec![fits], self.circuit.graphs[graph].touching.clone());
        for (&member, &is_member) in &members {
            for other in &touching[member] {
                let is_other = members.get(other).copied().unwrap_or(Signal::FALSE);
                let is_in = self.circuit.graphs[graph].is_in[*other];
                demands.push(!self.circuit.all([is_member, is_in, !is_other]));
            }
        }
        let is_whole = self.circuit.all(demands);
        if let Entry::Vacant(first) = self.tallies.small.entry((graph, from)) {
            self.tallies.small_members += members.len();
            first.insert(SmallGroup { is_whole, members });
        }
        Ok(Some(is_whole))
    }

    /// For each member, whether so many steps lead to it through members that are in.
    fn within(
        &mut self,
        graph: usize,
        from: usize,
        steps: i64,
    ) -> Result<BTreeMap<usize, Signal>, RuleError> {
        let touching = self.circuit.graphs[graph].touching.clone();
        let mut reached = BTreeMap::from([(from, self.circuit.graphs[graph].is_in[from])]);
        let mut changed = vec![from];
        for _ in 0..steps {
            let next = changed.iter().flat_map(|&member| &touching[member]).copied();
            let mut further = Vec::new();
            for member in next.sorted().dedup().filter(|&member| member != from) {
                self.spend(touching[member].len())?;
                let near = touching[member].iter().chain([&member]);
                let is_near = self.circuit.any(near.filter_map(|it| reached.get(it).copied()));
                let is_in = self.circuit.graphs[graph].is_in[member];
                further.push((member, self.circuit.all([is_in, is_near])));
            }
            further.retain(|(_, is_reached)| *is_reached != Signal::FALSE);
            changed = further.iter().map(|(member, _)| *member).collect();
            reached.extend(further);
        }
        Ok(reached)
    }

    /// Ties the tallies of some members, such as the clued ones, to the small groups of those.
    pub(super) fn add_facts(&mut self) {
        for (tally, graph) in std::mem::take(&mut self.tallies.of_some) {
            let counts = self.circuit.tallies[tally].counts.clone();
            let counted = counts.iter().positions(|it| *it != Signal::FALSE).collect_vec();
            let is_small = |from: &&usize| self.tallies.small.contains_key(&(graph, **from));
            let small = counted.iter().filter(is_small).count();
            if small == 0
                || counted.len() - small > MOST_WITHOUT_SIZE
                || self.circuit.size() > 2 * ROOM
            {
                continue;
            }
            let (mut given, mut owners) = (Vec::new(), vec![Vec::new(); counts.len()]);
            for from in counted {
                if let Some(SmallGroup { is_whole, members }) =
                    self.tallies.small.get(&(graph, from))
                {
                    given.push(*is_whole);
                    members.iter().for_each(|(&to, &is_member)| owners[to].push((from, is_member)));
                    continue;
                }
                for (to, owners) in owners.iter_mut().enumerate() {
                    owners.push(match to == from {
                        true => (from, self.circuit.graphs[graph].is_in[from]),
                        false => (from, self.circuit.add(Gate::Joined { graph, from, to })),
                    });
                }
            }
            let mut clauses = Vec::new();
            for (member, owners) in owners.iter().enumerate() {
                // A group that counts something is that of a counted member.
                let is_none = !self.reaches(tally, member, 1);
                clauses.push(owners.iter().map(|owner| owner.1).chain([is_none]).collect());
                // A group that is that of two counts both.
                for [&(one, is_ones), &(other, is_others)] in owners.iter().array_combinations() {
                    if clauses.len() >= ROOM / 4 {
                        break;
                    }
                    let has_two = self.reaches(tally, one, 2);
                    clauses.push(vec![!is_ones, !is_others, !counts[one], !counts[other], has_two]);
                }
            }
            self.circuit.add_facts(Facts { given, clauses });
        }
    }
}
