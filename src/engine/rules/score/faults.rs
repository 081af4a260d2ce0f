//! Splits a rule into its smallest ways to go wrong, so that mending one of them counts.
//!
//! `every`, `no`, `not some` and `count ... = 0` all come to the same faults.

use gridproof_check::rules::circuit::{Gate, Signal};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::tables::{Reach, Tables};

/// The rule is broken if all these are true.
pub type Fault = Vec<Signal>;

/// A fault is split only if that copies at most this many of its signals into each part.
const MOST_COPIED: usize = 6;

/// Leaves out the faults that depend on open gates.
pub fn faults_of(demands: impl Iterator<Item = Signal>, tables: &Tables) -> Vec<Fault> {
    let mut waiting = demands.map(|demand| vec![!demand]).collect_vec();
    let (mut faults, mut seen) = (Vec::new(), FxHashSet::default());
    // Gates share their inputs, so splitting could otherwise make far more faults than gates.
    let mut room = 2 * tables.circuit.size();
    while let Some(fault) = waiting.pop() {
        let fault = flattened(fault, tables);
        room = room.saturating_sub(fault.len());
        if !seen.insert(fault.clone()) {
            continue;
        }
        // After flattening, these are the signals that say "one of several things".
        let choices = fault.iter().filter_map(|&it| Some((it, inputs_of_all(it, tables)?)));
        match choices.exactly_one() {
            Ok((choice, ways)) if fault.len() <= MOST_COPIED + 1 && room > 0 => {
                let rest = fault.iter().copied().filter(|signal| *signal != choice);
                waiting.extend(ways.iter().map(|&way| rest.clone().chain([!way]).collect_vec()));
            }
            _ if fault.iter().any(|signal| tables.reach(*signal) == Reach::Open) => {}
            _ => faults.push(fault.clone()),
        }
    }
    faults
}

/// The inputs of an `All` gate that is too wide for a table.
fn inputs_of_all<'a>(signal: Signal, tables: &Tables<'a>) -> Option<&'a [Signal]> {
    match (&tables.circuit.gates[signal.gate()], tables.reach(signal)) {
        (Gate::All(inputs), Reach::Many | Reach::Open) => Some(inputs),
        _ => None,
    }
}

fn flattened(mut waiting: Fault, tables: &Tables) -> Fault {
    let (mut fault, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(signal) = waiting.pop() {
        match inputs_of_all(signal, tables) {
            _ if !seen.insert(signal) => {}
            Some(inputs) if signal.is_positive() => waiting.extend(inputs),
            _ => fault.push(signal),
        }
    }
    fault.sort_unstable();
    fault
}
