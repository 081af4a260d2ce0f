//! The models of layouts, for outside solvers.

use super::encode::{encode_balance, encode_changes, order_spare_symbols};
use super::rules::NumberedRules;
use super::{LayoutRules, Problem};
use crate::base::error::{Result, bail};
use crate::base::words::listed;
use crate::engine::question::{Exported, Exporting, unbuilt};
use crate::engine::rules::add_whole_rules;

pub fn export(problem: &Problem, wanted: &Exporting) -> Result<Exported> {
    match (problem, wanted.bound) {
        (Problem::Check(rules) | Problem::Find(rules) | Problem::Count(rules), _) => {
            model_of(rules, None, wanted)
        }
        (Problem::Repair(rules), Some(most)) => model_of(rules, Some(most), wanted),
        (Problem::Repair(_), None) => {
            bail!("a solver needs a number to reach: give the changes with --bound")
        }
        (Problem::FindBest { among, objective }, Some(bound)) => {
            // To reach a value is to beat the next worse one.
            let worse = bound as i64 + if objective.is_least() { 1 } else { -1 };
            let set = among.set.beating(objective, worse);
            model_of(&LayoutRules { set, ..among.clone() }, None, wanted)
        }
        (Problem::FindBest { .. }, None) => {
            bail!("a solver needs a number to reach: give the measure's value with --bound")
        }
        (Problem::Design(_) | Problem::Census(_) | Problem::DesignBest { .. }, _) => bail!(
            "a design is two models: export `shape find`, and then `layout find` on the shape"
        ),
    }
}

fn model_of(
    rules: &LayoutRules,
    most_changes: Option<usize>,
    wanted: &Exporting,
) -> Result<Exported> {
    let (numbered, limits) = (NumberedRules::with_rules(rules, &wanted.limits)?, &wanted.limits);
    let built = match most_changes {
        Some(most) => encode_changes(&numbered, most, limits),
        None => encode_balance(&numbered, &numbered.given, limits),
    };
    let (mut model, variables) = built.map_err(unbuilt)?;
    if most_changes.is_none() && wanted.breaks_symmetry {
        order_spare_symbols(&numbered, &variables, &mut model, limits).map_err(unbuilt)?;
    }
    if let Some(instance) = &numbered.instance {
        let mut fixed = numbered.given_values();
        if most_changes.is_some() {
            fixed.fill(None);
        }
        add_whole_rules(
            instance,
            &instance.all_rules(),
            &fixed,
            &variables.has,
            &mut model,
            limits,
        )?;
    }
    let mut meanings = Vec::new();
    for (has, cell) in variables.has.iter().zip(&numbered.graph.cells) {
        for (&literal, symbol) in has.iter().zip(&numbered.alphabet) {
            meanings.push((literal, format!("{cell} has symbol {symbol}")));
        }
    }
    for (pair, &laid) in variables.laid.iter().enumerate() {
        let cells = listed(numbered.graph.cells_of(pair));
        meanings.push((laid, format!("a domino lies on {cells}")));
    }
    Ok(Exported::new(model, meanings.into_iter()))
}
