//! A value for each variable, as a certificate holds it.

use serde::{Deserialize, Serialize};

use crate::proof::{Rejection, require};
use crate::rules::{Instance, Partial};

/// The variables whose value is not 0, in rising order, each with its value. Most places of a
/// piece are empty, so this is short. Each solution has only this one form.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Solution(pub Vec<(usize, i64)>);

impl Solution {
    /// Every variable has a value on the `board`.
    pub fn of(board: &Partial) -> Self {
        let values = board.iter().enumerate().filter_map(|(at, value)| Some((at, (*value)?)));
        Solution(values.filter(|(_, value)| *value != 0).collect())
    }

    /// The value of each variable. The solution must be well formed.
    pub fn board(&self, instance: &Instance) -> Vec<Option<i64>> {
        let mut board = vec![Some(0); instance.variables.len()];
        for &(variable, value) in &self.0 {
            board[variable] = Some(value);
        }
        board
    }

    /// The same, for one that may not be well formed.
    pub(super) fn checked_board(&self, instance: &Instance) -> Result<Vec<Option<i64>>, Rejection> {
        require!(
            self.0.is_sorted_by(|one, next| one.0 < next.0) && self.0.iter().all(|it| it.1 != 0),
            "it lists a value of 0, or its variables are not in rising order"
        );
        require!(
            self.0.iter().all(|it| it.0 < instance.variables.len()),
            "it names a variable that does not exist"
        );
        let board = self.board(instance);
        for (variable, value) in board.iter().flatten().enumerate() {
            require!(
                instance.values_of(variable).contains(value),
                "it gives a variable a value that it cannot have"
            );
        }
        Ok(board)
    }

    /// The variables whose given values it does not keep.
    pub fn changes(&self, instance: &Instance) -> Vec<usize> {
        let (board, given) = (self.board(instance), &instance.given);
        (0..board.len()).filter(|&at| given[at].is_some() && given[at] != board[at]).collect()
    }
}
