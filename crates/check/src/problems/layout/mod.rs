//! Layouts: symbols on a shape, such that every domino has equally many places.

pub mod arguments;
pub mod best;
pub mod counting;
pub mod degrees;
pub mod design;
pub mod encode;
pub mod faults;
pub mod judge;
pub mod likeness;
pub mod repair;
pub mod rules;
pub mod verify;

pub use arguments::Argument;
pub use design::DesignRules;
pub use rules::LayoutRules;
use serde::{Deserialize, Serialize};

use crate::grid::{Board, Cell};
use crate::problems::shape;
use crate::proof::Refutation;
use crate::proof::tree::{Plan, Tree};
use crate::rules::{Lemma, Objective};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Problem {
    Check(LayoutRules),
    Find(LayoutRules),
    Count(LayoutRules),
    Repair(LayoutRules),
    Design(DesignRules),
    /// How many shapes have a layout?
    Census(DesignRules),
    FindBest {
        among: LayoutRules,
        objective: Objective,
    },
    DesignBest {
        among: DesignRules,
        objective: Objective,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Balanced(bool),
    Layouts(Listing),
    Repaired {
        layout: Layout,
        no_fewer: Option<NoFewer>,
        /// Those that the refutation of fewer changes needs.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        lemmas: Vec<Lemma>,
    },
    /// Every shape, and for each in turn its layouts. Under the designer's own rules, each
    /// orientation of a shape has a listing.
    ByShape {
        shapes: shape::Listing,
        layouts: Vec<Listing>,
    },
    /// The best layout that was found, and its measure.
    Best {
        layout: Layout,
        value: i64,
        bound: Option<Bound>,
    },
    /// For a count.
    Tree(Tree),
}

/// A value of the measure that no layout beats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bound {
    pub value: i64,
    /// The answer `none` to the problem of beating it. That a count is not below 0 needs none.
    pub none_better: Option<Box<Answer>>,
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
    pub fn new(board: Board, cover: Vec<[Cell; 2]>) -> Self {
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
    /// Layouts that become a listed one only if a symbol that a rule names is renamed. The model
    /// tells them apart and a list does not, so a proof may need them ruled out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alike: Vec<Layout>,
    /// Those that the refutation needs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lemmas: Vec<Lemma>,
}

impl Listing {
    pub fn of(layouts: Vec<Layout>) -> Self {
        Listing { layouts, ..Listing::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum NoMore {
    Argument(Argument),
    Refuted(Refutation),
    /// There is no layout even if only these given cells keep their symbols, and only these of the
    /// designer's rules are in force.
    Clash {
        cells: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rules: Vec<usize>,
        proof: Refutation,
    },
    /// These given cells break the designer's rule of this number, whatever the others are.
    Broken {
        rule: usize,
        cells: Vec<Cell>,
    },
    /// The search tree of this plan has no layout.
    Tree(Plan),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum NoFewer {
    Counting { least: usize },
    Refuted(Refutation),
}
