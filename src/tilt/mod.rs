//! Tilt levels, after Skiddy.

#[cfg(feature = "search")]
mod analysis;
#[cfg(feature = "search")]
pub mod command;
mod encode;
#[cfg(feature = "search")]
mod fast;
#[cfg(feature = "search")]
mod generate;
#[cfg(feature = "search")]
mod picture;
#[cfg(feature = "search")]
pub mod play;
mod recipe;
#[cfg(feature = "search")]
mod report;
mod rules;
#[cfg(all(test, feature = "search"))]
mod tests;
mod verify;

use serde::{Deserialize, Serialize};

pub use verify::verify;

use crate::grid::Board;
use crate::proof::Refutation;
use crate::space::{Labels, Line};
use recipe::Recipe;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Solve(Board),
    Generate(Recipe),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Solved(Solution),
    Levels(Vec<(Board, Solution)>),
    /// No placement meets even these of the model's demands.
    Clash {
        demands: Vec<usize>,
        proof: Refutation,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    pub perfect: Option<Line>,
    /// No max-combo solution is shorter; or, without a perfect one, there is none.
    pub no_shorter: Labels,
    /// The way to a state that cannot be won, if there is one.
    pub dead_end: Option<Line>,
    /// Shows that it cannot; or, without one, that every state can.
    pub outlook: Labels,
}
