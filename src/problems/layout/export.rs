//! The models of layouts, for outside solvers.

use super::Problem;
use super::encode::{encode_balance, encode_changes, order_spare_symbols};
use super::rules::NumberedRules;
use crate::base::error::{Result, bail};
use crate::base::words::listed;
use crate::engine::question::{Exported, Exporting, unbuilt};

pub fn export(problem: &Problem, wanted: &Exporting) -> Result<Exported> {
    let (rules, most_changes) = match (problem, wanted.bound) {
        (Problem::Check(rules) | Problem::Find(rules) | Problem::Count(rules), _) => (rules, None),
        (Problem::Repair(rules), Some(most)) => (rules, Some(most)),
        (Problem::Repair(_), None) => {
            bail!("a solver needs a number to reach: give the changes with --bound")
        }
        (Problem::FindBest { .. }, _) => bail!("a measure cannot be exported"),
        (Problem::Design(_) | Problem::Census(_) | Problem::DesignBest { .. }, _) => bail!(
            "a design is two models: export `shape find`, and then `layout find` on the shape"
        ),
    };
    if rules.set.has_rules() {
        bail!("rules cannot be exported");
    }
    let (numbered, limits) = (NumberedRules::with_rules(rules, &wanted.limits)?, &wanted.limits);
    let built = match most_changes {
        Some(most) => encode_changes(&numbered, most, limits),
        None => encode_balance(&numbered, &numbered.given, limits),
    };
    let (mut model, variables) = built.map_err(unbuilt)?;
    if most_changes.is_none() && wanted.breaks_symmetry {
        order_spare_symbols(&numbered, &variables, &mut model, limits).map_err(unbuilt)?;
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
