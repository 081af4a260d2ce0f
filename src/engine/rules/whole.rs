//! Rules as a model that is complete: its solutions are exactly the good boards.
//!
//! The clauses of a certificate hold connection only in part, and leave the rest to lemmas. Someone
//! else's solver has no lemmas, so an export says all of it. No proof refers to these clauses.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use gridproof_check::limits::{Limits, Stop};
use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::circuit::{Circuit, Gate};
use gridproof_check::rules::{Clauses, Instance, Partial, RuleError, expand};
use itertools::Itertools;

/// Takes the place of [`Instance::add_rules`]. A rule that clauses cannot state is refused by name.
pub fn add_whole_rules(
    instance: &Instance,
    rules: &[usize],
    fixed: &Partial,
    has: &[Vec<Lit>],
    model: &mut Model,
    limits: &Limits,
) -> Result<(), RuleError> {
    let expansion = expand(instance, rules.iter().copied(), fixed, limits)?;
    let circuit = &expansion.circuit;
    let mut clauses = Clauses::new(circuit, has, model, limits);
    let mut members = BTreeMap::new();
    for demands in expansion.demands.chunk_by(|one, other| one.rule == other.rule) {
        demands.iter().try_for_each(|demand| clauses.require(demand.signal))?;
        if !define_members(circuit, &mut clauses, &mut members)? {
            let rule = &instance.rules.rules[demands[0].rule];
            let cause = format!(
                "the rule {:?} cannot be exported, since on this board it has too many cases to \
                 be written as clauses",
                rule.name
            );
            return Err(rule.span.mistake(cause).advising("it can still be solved here").into());
        }
    }
    let loose = clauses.loose_gates();
    let mut links = BTreeMap::new();
    for (graph, is_in) in members {
        links.insert(graph, Links::new(is_in, &circuit.graphs[graph].touching, model, limits)?);
    }
    let mut groups = BTreeMap::new();
    for (gate, literal) in loose {
        let truth = match circuit.gates[gate] {
            Gate::Connected(graph) => links[&graph].is_connected(model),
            Gate::Joined { graph, from, to } => match groups.entry((graph, from)) {
                Entry::Vacant(it) => it.insert(links[&graph].group_of(from, model))[to],
                Entry::Occupied(it) => it.get()[to],
            },
            _ => unreachable!("open gates were refused"),
        };
        model.equal(literal, truth);
        model.ensure_room(0, limits)?;
    }
    Ok(())
}

/// For each graph that a loose gate is about, notes the literals that say which members are in.
/// Those may bring further loose gates. Returns false on meeting an open one.
fn define_members(
    circuit: &Circuit,
    clauses: &mut Clauses,
    members: &mut BTreeMap<usize, Vec<Lit>>,
) -> Result<bool, Stop> {
    loop {
        let known = members.len();
        for (gate, _) in clauses.loose_gates() {
            let (Gate::Connected(graph) | Gate::Joined { graph, .. }) = circuit.gates[gate] else {
                return Ok(false);
            };
            if let Entry::Vacant(entry) = members.entry(graph) {
                let is_in = circuit.graphs[graph].is_in.iter().map(|&it| clauses.literal(it));
                entry.insert(is_in.try_collect()?);
            }
        }
        if members.len() == known {
            return Ok(true);
        }
    }
}

/// The members of a graph are taken away one by one, and those that each was linked to are linked
/// to each other in its place. So what was joined stays joined. On a board this takes far fewer
/// clauses than spreading out a step at a time, and each literal follows from the board.
struct Links {
    is_in: Vec<Lit>,
    /// The members in the order in which they go, each with its links to those that are left.
    /// A link is true if both ends are in, and touch or are joined through members that have gone.
    gone: Vec<(usize, BTreeMap<usize, Lit>)>,
}

impl Links {
    fn new(
        is_in: Vec<Lit>,
        touching: &[Vec<usize>],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let mut links = Vec::new();
        for (one, others) in touching.iter().enumerate() {
            model.ensure_room(7 * others.len(), limits)?;
            let all = others.iter().map(|&other| (other, model.and(is_in[one], is_in[other])));
            links.push(BTreeMap::from_iter(all.filter(|(_, link)| *link != Lit::FALSE)));
        }
        // The member with the fewest links goes first, which makes few new ones.
        let mut left: BTreeSet<(usize, usize)> = links.iter().map(BTreeMap::len).zip(0..).collect();
        let mut gone = Vec::new();
        while let Some((_, member)) = left.pop_first() {
            let own = std::mem::take(&mut links[member]);
            for (&one, &to_one) in &own {
                model.ensure_room(14 * own.len(), limits)?;
                left.remove(&(links[one].len(), one));
                links[one].remove(&member);
                for (&other, &to_other) in own.iter().filter(|(other, _)| **other != one) {
                    let link = links[one].entry(other).or_insert(Lit::FALSE);
                    *link = or_both(model, *link, [to_one, to_other]);
                }
                left.insert((links[one].len(), one));
            }
            gone.push((member, own));
        }
        Ok(Links { is_in, gone })
    }

    /// Just one member of each group goes with no link left, so there must not be two such.
    fn is_connected(&self, model: &mut Model) -> Lit {
        let (mut has_one, mut has_two) = (Lit::FALSE, Lit::FALSE);
        for (member, links) in &self.gone {
            let is_last =
                links.values().fold(self.is_in[*member], |it, &link| model.and(it, !link));
            has_two = or_both(model, has_two, [has_one, is_last]);
            has_one = !model.and(!has_one, !is_last);
        }
        !has_two
    }

    /// For each member, whether it is joined to `from`. The links lead from there to the last
    /// member of the group, and backwards from that one to all the others.
    fn group_of(&self, from: usize, model: &mut Model) -> Vec<Lit> {
        let mut joined = vec![Lit::FALSE; self.is_in.len()];
        joined[from] = self.is_in[from];
        for (member, links) in &self.gone {
            for (&later, &link) in links {
                joined[later] = or_both(model, joined[later], [joined[*member], link]);
            }
        }
        for (member, links) in self.gone.iter().rev() {
            for (&later, &link) in links {
                joined[*member] = or_both(model, joined[*member], [joined[later], link]);
            }
        }
        joined
    }
}

fn or_both(model: &mut Model, either: Lit, [one, other]: [Lit; 2]) -> Lit {
    let both = model.and(one, other);
    !model.and(!either, !both)
}
