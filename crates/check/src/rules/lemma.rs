//! A few values that already break a rule, whatever the others are.
//!
//! This one kind of evidence covers all that the clauses leave out: connectivity, loops and groups.

use serde::{Deserialize, Serialize};

use super::{Evaluator, Instance};
use crate::model::Lit;
use crate::proof::{Rejection, require};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lemma {
    /// The rule's number, from 0.
    pub rule: usize,
    /// The path of the case that is broken.
    pub path: Vec<usize>,
    /// Variables with their values.
    pub values: Vec<(usize, i64)>,
}

impl Lemma {
    /// The board that has just its values. The lemma must be well formed.
    pub fn board(&self, instance: &Instance) -> Vec<Option<i64>> {
        let mut board = vec![None; instance.variables.len()];
        self.values.iter().for_each(|&(variable, value)| board[variable] = Some(value));
        board
    }

    /// The clause that forbids these values together, once the evaluator has found them wrong.
    /// `has` gives the literal for a variable's value, by its position among the values.
    pub fn checked_clause(
        &self,
        evaluator: &mut Evaluator,
        has: &[Vec<Lit>],
    ) -> Result<Vec<Lit>, Rejection> {
        let instance = evaluator.instance();
        require!(
            self.rule < instance.rules.rules.len(),
            "a lemma names a rule that does not exist"
        );
        let (mut board, mut clause) = (vec![None; instance.variables.len()], Vec::new());
        for &(variable, value) in &self.values {
            let is_new = board.get(variable).is_some_and(Option::is_none);
            require!(is_new, "a lemma names a variable twice, or one that does not exist");
            let position = instance.values_of(variable).iter().position(|&other| other == value);
            let Some(position) = position else {
                crate::reject!("a lemma gives a variable a value that it cannot have");
            };
            board[variable] = Some(value);
            clause.push(!has[variable][position]);
        }
        require!(
            evaluator.breaks(self.rule, &self.path, &board)?,
            "a lemma does not break the rule {:?}",
            instance.rules.rules[self.rule].name
        );
        Ok(clause)
    }
}
