//! Puzzles that rule files state in whole: the board, what is unknown, what is given, and the rules.

mod added;
mod additions;
mod demands;
mod generated;
mod prepared;
mod solution;
mod spare;
mod tiler;
mod turns;
pub mod verify;
mod wording;

use std::sync::Arc;

pub use added::{Added, Adding, Needed, Rivals};
pub use additions::{Additions, Vacancy};
pub use demands::{Demands, Encoded, place_of_case};
pub use generated::{GridForm, UniqueGrid, WantedGrids, grid_form};
pub use prepared::Prepared;
use serde::{Deserialize, Serialize};
pub use solution::Solution;
pub use spare::{Clue, Effect, Loss, Spare};
pub use tiler::{METHOD, Piece, Place, STEPS_BETWEEN_POLLS, Tiler};
pub use turns::Turns;

use crate::grid::Cell;
use crate::limits::Limits;
use crate::proof::Refutation;
use crate::rules::{Clues, Cut, Host, Instance, Lemma, Objective, RuleError, RuleFiles, Rules};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    pub rules: RuleFiles,
    pub task: Task,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// Puzzles with one solution each. The rules are those of a genre, and have no board.
    Generate,
    /// Solutions of which none is another one turned or mirrored.
    Find,
    /// Is there exactly one solution?
    Check,
    Count,
    /// The answer lists every solution, and the checker sorts them into classes.
    CountUpToSymmetry,
    Optimize(Objective),
    /// The fewest given values to change, so that there is a solution.
    Repair,
    /// The fewest clues to add, so that exactly one solution is left.
    Add(Adding),
    /// Which clues can go, with the one solution staying the only one?
    Spare,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Solutions {
        solutions: Vec<Solution>,
        no_more: Option<NoMore>,
    },
    Generated(Vec<UniqueGrid>),
    /// There is no solution, even with only these rules and given values.
    Clash {
        clash: Clash,
        no_more: NoMore,
    },
    /// For a measure or a repair.
    Best {
        solution: Solution,
        bound: Option<Bound>,
    },
    Added(Box<Added>),
    /// No added clues leave exactly one solution.
    NoneToAdd(Rivals),
    Spare(Box<Spare>),
}

/// Each list is in rising order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clash {
    pub rules: Vec<usize>,
    /// The variables that keep their given values.
    pub given: Vec<usize>,
    /// A rule that is named here is in force only for its cases at these places.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<(usize, Vec<Cell>)>,
}

/// No solution has a better measure than `value`, or no repair has fewer changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bound {
    pub value: i64,
    pub no_better: NoMore,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum NoMore {
    Refuted {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cuts: Vec<Cut>,
        lemmas: Vec<Lemma>,
        proof: Refutation,
    },
    /// The checker is to try every way to lay the pieces, filling the cells in this order. They
    /// are numbered from 0 in reading order.
    Tilings { method: String, order: Vec<usize> },
}

impl Problem {
    /// The rules on their board.
    pub fn instance(&self, limits: &Limits) -> Result<Instance, RuleError> {
        let rules = match &self.task {
            Task::Optimize(objective) => objective.read(&self.rules, Host::Puzzle)?,
            _ => Rules::read(&self.rules, Host::Puzzle, None)?,
        };
        let clues = if self.task == Task::Repair { Clues::Changeable } else { Clues::Fixed };
        Instance::with_clues(Arc::new(rules), clues, limits)
    }
}

impl Answer {
    pub fn solutions(&self) -> &[Solution] {
        match self {
            Answer::Solutions { solutions, .. } => solutions,
            Answer::Clash { .. } => &[],
            Answer::Added(_) | Answer::NoneToAdd(_) | Answer::Generated(_) => &[],
            Answer::Spare(spare) => std::slice::from_ref(&spare.solution),
            Answer::Best { solution, .. } => std::slice::from_ref(solution),
        }
    }
}
