//! Shapes: connected sets of cells with a given number of adjacent pairs.

pub mod arguments;
pub mod counting;
pub mod encode;
pub mod frame;
mod hulls;
pub mod moves;
pub mod own_rules;
mod rectangles;
pub mod rules;
pub mod tray;
pub mod variables;
pub mod verify;

pub use arguments::Argument;
pub use frame::Frame;
pub use moves::{MovedCells, Repair};
pub use own_rules::OwnRules;
pub use rules::{MOST_CELLS, ShapeRules};
use serde::{Deserialize, Serialize};
pub use variables::Cut;
pub use verify::check_listing;

use crate::grid::Board;
use crate::proof::Refutation;
use crate::proof::tree::Tree;
use crate::rules::{Lemma, Objective};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Problem {
    Find(ShapeRules),
    Count(ShapeRules),
    MaxPairs(ShapeRules),
    Repair(Repair),
    Optimize { shape: ShapeRules, objective: Objective },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Shapes(Listing),
    /// `no_better` shows that no shape has more pairs, or a better measure.
    Best {
        shape: Board,
        no_better: Option<NoMore>,
    },
    Moved {
        moves: MovedCells,
        no_fewer: Option<NoFewer>,
    },
    /// For a count.
    Tree(Tree),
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

/// A refutation that relies on cuts, and on what the clauses of a designer's rules let through.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CutProof {
    pub cuts: Vec<Cut>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lemmas: Vec<Lemma>,
    /// Shapes that break a rule for which the frame has no lemma, each in its place there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<Board>,
    pub proof: Refutation,
}
