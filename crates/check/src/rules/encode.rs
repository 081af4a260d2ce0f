//! Adding rules to a model.

use super::{Clauses, Evaluator, Instance, Lemma, Partial, RuleError, expand};
use crate::limits::Limits;
use crate::model::{Lit, Model};
use crate::proof::{Rejection, require};

impl Instance {
    /// The numbers of all the rules.
    pub fn all_rules(&self) -> Vec<usize> {
        (0..self.rules.rules.len()).collect()
    }

    /// Adds clauses that every board meets which has the `fixed` values and obeys these rules.
    /// `has` is as from [`Instance::add_variables`].
    pub fn add_rules(
        &self,
        rules: &[usize],
        fixed: &Partial,
        has: &[Vec<Lit>],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<(), RuleError> {
        let expansion = expand(self, rules.iter().copied(), fixed, limits)?;
        let mut clauses = Clauses::new(&expansion.circuit, has, model, limits);
        Ok(clauses.require_all(expansion.demands.iter().map(|demand| demand.signal))?)
    }

    /// Checks each lemma, which must be about one of these rules, and adds its clause.
    pub fn add_lemmas(
        &self,
        rules: &[usize],
        lemmas: &[Lemma],
        has: &[Vec<Lit>],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<(), Rejection> {
        let mut evaluator = Evaluator::new(self, limits);
        for lemma in lemmas {
            require!(rules.contains(&lemma.rule), "a lemma is about a rule that is not in force");
            model.exclude_all([lemma.checked_clause(&mut evaluator, has)?], limits)?;
        }
        Ok(())
    }
}
