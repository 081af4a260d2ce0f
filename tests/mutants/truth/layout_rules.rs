//! What a designer's own rules say of a layout.
//!
//! A mutant's rules can say anything, so they are read and judged by the library's evaluator. Its
//! clauses, lemmas and turns take no part.

use std::sync::Arc;

use gridproof_check::limits::Limits;
use gridproof_check::rules::{Evaluator, Host, Instance, Objective, RuleFiles, Rules};
use serde_json::json;

use super::*;

pub struct OwnRules {
    rules: Arc<Rules>,
    symbols: Vec<char>,
    lattice: Lattice,
    pub is_least: bool,
}

impl OwnRules {
    pub fn of(lattice: Lattice, set: &Value, objective: &Value) -> Self {
        let files: RuleFiles = serde_json::from_value(set["rules"].clone()).unwrap_or_default();
        let objective: Option<Objective> = serde_json::from_value(objective.clone()).unwrap();
        // A claim that there is no layout does not need its measure to make sense.
        let measured = objective.as_ref().and_then(|it| it.read(&files, Host::Layout).ok());
        let rules = measured.unwrap_or_else(|| Rules::read(&files, Host::Layout, None).unwrap());
        let symbols = set["symbols"].as_str().unwrap().chars().collect();
        let is_least = objective.is_some_and(|objective| objective.is_least());
        OwnRules { rules: rules.into(), symbols, lattice, is_least }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.rules.is_empty() && self.rules.measure.is_none()
    }

    pub fn named_symbols(&self) -> Vec<char> {
        self.rules.named_symbols.clone().map_or(self.symbols.clone(), Vec::from_iter)
    }

    /// Of full boards of one shape, in a rectangle of this size or else the least: those that
    /// obey the rules, or just the rules `in_force`, each with its measure.
    pub fn judged(
        &self,
        boards: Vec<Board>,
        size: Option<Cell>,
        in_force: Option<&[usize]>,
    ) -> Option<Vec<(Board, i64)>> {
        let Some(shape) = boards.first().filter(|_| !self.is_empty()) else {
            return Some(boards.into_iter().map(|board| (board, 0)).collect());
        };
        let end = |of: fn(&Cell) -> i32| shape.keys().map(of).max().unwrap() + 1;
        let (height, width) = size.unwrap_or((end(|x| x.0), end(|x| x.1)));
        let row =
            |r| String::from_iter((0..width).map(|c| shape.get(&(r, c)).map_or('.', |_| '#')));
        let rows = (0..height).map(row).collect_vec();
        let stored = match self.lattice {
            Lattice::Square => json!(rows),
            other => json!({"lattice": format!("{other:?}").to_lowercase(), "rows": rows}),
        };
        let (shape, limits) = (serde_json::from_value(stored).unwrap(), Limits::none());
        let instance = Instance::on(self.rules.clone(), &shape, &self.symbols, &limits).ok()?;
        let (mut evaluator, mut good) = (Evaluator::new(&instance, &limits), Vec::new());
        for board in boards {
            let values = board.values().map(|&x| Some(i64::from(u32::from(x)))).collect_vec();
            let mut obeys = true;
            for rule in in_force.map_or(instance.all_rules(), <[usize]>::to_vec) {
                obeys &= evaluator.holds(rule, &values).ok()? == Some(true);
            }
            let measure = evaluator.measure(&values).ok()?.map_or(0, |range| range.0);
            good.extend(obeys.then_some((board, measure)));
        }
        Some(good)
    }

    /// Whether the verdict, the value and the bound in the statement fit these measures.
    pub fn fits_measures(&self, proved: &Proved, values: Vec<i64>) -> bool {
        let after = |words| {
            proved
                .statement
                .rsplit_once(words)?
                .1
                .split([' ', ',', '.'])
                .next()?
                .parse::<i64>()
                .ok()
        };
        let best = if self.is_least { values.iter().min() } else { values.iter().max() };
        let Some(&best) = best else { return fits_count(proved, 0) };
        let is_reached = after("` can be ").is_some_and(|value| values.contains(&value));
        let keeps_bound = after("never less than ")
            .is_none_or(|bound| values.iter().all(|x| *x >= bound))
            && after("never more than ").is_none_or(|bound| values.iter().all(|x| *x <= bound));
        let is_best = proved.verdict == Verdict::optimal(best) && after("` can be ") == Some(best);
        is_reached && keeps_bound && (proved.verdict == Verdict::Found || is_best)
    }
}
