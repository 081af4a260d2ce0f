//! Shapes: connected sets of cells with a given number of adjacent pairs.

pub mod arguments;
pub mod encode;
pub mod frame;
mod hulls;
pub mod moves;
mod rectangles;
pub mod rules;
pub mod tray;
pub mod variables;
pub mod verify;

pub use arguments::Argument;
pub use frame::Frame;
pub use moves::{MovedCells, Repair};
pub use rules::{MOST_CELLS, ShapeRules};
use serde::{Deserialize, Serialize};
pub use variables::Cut;
pub use verify::check_listing;

use crate::grid::Board;
use crate::proof::Refutation;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Find(ShapeRules),
    Count(ShapeRules),
    MaxPairs(ShapeRules),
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
        moves: MovedCells,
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
    pub cuts: Vec<Cut>,
    pub proof: Refutation,
}
