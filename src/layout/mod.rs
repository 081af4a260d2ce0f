//! Layouts: symbols on a shape, such that every domino has equally many places.

mod arguments;
#[cfg(feature = "search")]
pub mod command;
mod degrees;
mod design;
mod encode;
mod faults;
mod likeness;
#[cfg(feature = "search")]
mod report;
mod rules;
#[cfg(feature = "search")]
mod search;
#[cfg(all(test, feature = "search"))]
mod tests;
mod verify;

use serde::{Deserialize, Serialize};

pub use verify::verify;

use crate::grid::{Board, Cell};
use crate::proof::Refutation;
use crate::shape;
use arguments::Argument;
use design::Design;
use rules::Rules;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Check(Rules),
    Find(Rules),
    Count(Rules),
    Repair(Rules),
    Design(Design),
    /// How many shapes have a layout?
    Census(Design),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Balanced(bool),
    Layouts(Listing),
    Repaired {
        layout: Layout,
        no_fewer: Option<NoFewer>,
    },
    /// Every shape, and for each in turn its layouts.
    ByShape {
        shapes: shape::Listing,
        layouts: Vec<Listing>,
    },
}

/// A filled board, with the evidence for any further rule.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub board: Board,
    /// Where the dominoes lie when the whole set is laid.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cover: Vec<[Cell; 2]>,
    /// Shows that there is no other cover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_other: Option<Refutation>,
}

impl Layout {
    fn new(board: Board, cover: Vec<[Cell; 2]>) -> Self {
        Layout { board, cover, no_other: None }
    }
}

/// Layouts of which no two are alike, and perhaps a proof that they are all.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    pub layouts: Vec<Layout>,
    pub no_more: Option<NoMore>,
    /// Layouts with a second cover. The model allows them, so a proof may need them ruled out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ambiguous: Vec<(Layout, Vec<[Cell; 2]>)>,
}

impl Listing {
    fn of(layouts: Vec<Layout>) -> Self {
        Listing { layouts, ..Listing::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum NoMore {
    Argument(Argument),
    Refuted(Refutation),
    /// There is no layout even if only these given cells keep their symbols.
    Clash {
        cells: Vec<Cell>,
        proof: Refutation,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum NoFewer {
    Counting { least: usize },
    Refuted(Refutation),
}
