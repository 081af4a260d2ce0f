//! Shapes: connected sets of cells with a given number of adjacent pairs.

mod arguments;
#[cfg(feature = "search")]
pub mod command;
mod encode;
#[cfg(feature = "search")]
mod export;
mod field;
mod frame;
#[cfg(feature = "search")]
mod info;
mod moves;
#[cfg(feature = "search")]
mod report;
mod rules;
#[cfg(feature = "search")]
pub mod search;
#[cfg(all(test, feature = "search"))]
mod tests;
mod verify;

use serde::{Deserialize, Serialize};

pub use rules::{MOST_CELLS, Rules};
pub use verify::{check_listing, verify};

use crate::grid::Board;
use crate::proof::Refutation;
use arguments::Argument;
use field::Cut;
use frame::Frame;
use moves::{Moves, Repair};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Find(Rules),
    Count(Rules),
    MaxPairs(Rules),
    Repair(Repair),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Shapes(Listing),
    /// `no_better` shows that no shape has more pairs.
    Best {
        shape: Board,
        no_better: Option<NoMore>,
    },
    Moved {
        moves: Moves,
        no_fewer: Option<NoFewer>,
    },
}

/// Shapes of which no two are alike, and perhaps a proof that they are all.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    pub shapes: Vec<Board>,
    pub no_more: Option<NoMore>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoMore {
    Argument(Argument),
    /// The checker works out which frames it needs.
    Frames(Vec<(Frame, CutProof)>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum NoFewer {
    Counting { least: usize },
    Refuted(CutProof),
}

/// A refutation that relies on cuts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CutProof {
    cuts: Vec<Cut>,
    proof: Refutation,
}
