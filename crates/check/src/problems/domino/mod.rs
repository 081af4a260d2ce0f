//! Domino puzzles: a board of symbols, and a hand of tiles to lay on it.

pub mod arguments;
mod barrier;
pub mod counting;
mod difficulty;
pub mod encode;
pub mod recipe;
pub mod rules;
pub mod verify;

pub use arguments::{Argument, colours};
pub use barrier::Barrier;
pub use difficulty::DifficultyRange;
pub use encode::Goal;
pub use recipe::{BoardSource, Recipe};
pub use rules::{Cover, Puzzle, sorted};
use serde::{Deserialize, Serialize};
pub use verify::check_no_other;

use crate::proof::Refutation;
use crate::proof::tree::Tree;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Check(Puzzle),
    Count(Puzzle),
    /// How many of the tiles can lie on the board at once?
    Pack(Puzzle),
    Generate(Recipe),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Covers {
        covers: Vec<Cover>,
        no_more: Option<NoMore>,
    },
    Packed {
        laid: Cover,
        no_better: Option<Refutation>,
        /// Shows by counting that no more tiles fit. It serves where `no_better` is missing.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        barrier: Option<Barrier>,
        /// Where both are missing: the most tiles that may fit, and the proof against one more.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        bound: Option<(usize, Refutation)>,
    },
    Puzzles(Vec<GeneratedPuzzle>),
    /// For a count.
    Tree(Tree),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoMore {
    Argument(Argument),
    Refuted(Refutation),
}

/// A generated puzzle, with its solution and the proof that there is no other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GeneratedPuzzle {
    pub puzzle: Puzzle,
    pub cover: Cover,
    pub no_other: Refutation,
}
