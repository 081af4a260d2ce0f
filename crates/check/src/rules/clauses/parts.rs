//! The terms of a sum that are one number already: the values of one variable, or cells in a line
//! of which each counts only if the one before does.

use rustc_hash::FxHashMap;

use super::sums::Terms;
use crate::rules::circuit::{Circuit, Gate, Signal};

pub(super) struct Part {
    /// If there are several terms about one variable. Otherwise each term implies the one before.
    pub variable: Option<usize>,
    pub terms: Vec<(Signal, usize)>,
}

pub(super) fn parts(circuit: &Circuit, terms: &Terms) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::with_capacity(terms.len());
    let (mut by_variable, mut by_last_term) = (FxHashMap::default(), FxHashMap::default());
    for &(signal, weight) in terms {
        let (mut earlier, mut variable) = (None, None);
        match &circuit.gates[signal.gate()] {
            Gate::Has { variable: own, .. } => {
                earlier = Some(*by_variable.entry(*own).or_insert(parts.len()));
                earlier =
                    earlier.filter(|&at| at < parts.len() && is_about_values(circuit, &parts[at]));
                variable = earlier.map(|_| *own);
            }
            // A gate implies each of its inputs, and the opposite of an input implies its opposite.
            Gate::All(inputs) => {
                earlier = inputs.iter().find_map(|&input| {
                    let last = if signal.is_positive() { input } else { !input };
                    let at: usize = *by_last_term.get(&last)?;
                    let Part { variable, terms } = &parts[at];
                    let runs_alike = terms.len() == 1 || last.is_positive() == signal.is_positive();
                    (variable.is_none() && terms[terms.len() - 1].0 == last && runs_alike)
                        .then_some(at)
                });
            }
            _ => {}
        }
        let at = earlier.unwrap_or(parts.len());
        if at == parts.len() {
            parts.push(Part { variable, terms: Vec::new() });
        }
        parts[at].variable = variable;
        parts[at].terms.push((signal, weight));
        by_last_term.insert(signal, at);
    }
    for Part { variable, terms } in &mut parts {
        if variable.is_none() && !terms[terms.len() - 1].0.is_positive() {
            terms.reverse();
        }
    }
    parts
}

fn is_about_values(circuit: &Circuit, part: &Part) -> bool {
    matches!(circuit.gates[part.terms[part.terms.len() - 1].0.gate()], Gate::Has { .. })
}
