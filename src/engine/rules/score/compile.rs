//! From rules to a [`Scoring`], rule by rule.

use gridproof_check::rules::{Expansion, Instance, Partial, RuleError, expand};

use super::faults::faults_of;
use super::patterns::patterns_of;
use super::reword::plainly_worded;
use super::scoring::Scoring;
use super::tables::Tables;
use super::wiring::Wiring;
use crate::base::watch::{Limits, Stop};

impl Scoring {
    /// All the rules, for the boards that have the `fixed` values.
    pub fn of_rules(
        instance: &Instance,
        fixed: &Partial,
        limits: &Limits,
    ) -> Result<Self, RuleError> {
        let (reworded, rules) = (plainly_worded(instance), 0..instance.rules.rules.len());
        Ok(Scoring::new(instance, &expand(&reworded, rules, fixed, limits)?, limits)?)
    }

    pub fn new(instance: &Instance, expansion: &Expansion, limits: &Limits) -> Result<Self, Stop> {
        let sizes = (0..instance.variables.len()).map(|it| instance.values_of(it).len());
        let mut wiring = Wiring::new(Tables::new(&expansion.circuit, sizes.collect()));
        for demands in expansion.demands.chunk_by(|one, next| one.rule == next.rule) {
            let faults = faults_of(demands.iter().map(|demand| demand.signal), &wiring.tables);
            let (patterns, faults) = patterns_of(faults, &mut wiring.tables, limits)?;
            wiring.add_rule(&patterns, &faults, limits)?;
        }
        Ok(wiring.finish())
    }
}
