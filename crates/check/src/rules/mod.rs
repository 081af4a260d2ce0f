//! The rule language: what a designer's own rules say, and what follows from them.
//!
//! ```text
//! RuleFiles -> grammar -> meaning -> Rules -> Instance -+-> Evaluator: is this board good?
//!                                                       +-> Circuit -> Clauses
//! ```
//!
//! Boards are judged by the evaluator alone. The clauses only have to allow every good board, so
//! they may leave hard rules out, and a [`Cut`] or a [`Lemma`] then rules out what they let through.
//! The two share the parsed rules and the board's geometry, and nothing else.

pub mod circuit;
mod clauses;
mod clues;
mod counts;
mod cut;
mod encode;
mod evaluate;
mod expand;
mod files;
mod frame;
pub mod geometry;
mod grammar;
mod groupings;
mod instance;
mod lemma;
mod loose;
mod meaning;
mod network;
mod number_list;
mod objective;
mod picture;
mod requirements;
mod reuse;
mod syntax;
#[cfg(test)]
mod tests;
mod thing;
pub mod tree;
mod within;
mod work;

pub use clauses::Clauses;
pub use clues::{ABSENT, Clues, Edit, HIDDEN, Offer};
pub use counts::Counts;
pub use cut::{Connection, Cut};
pub use evaluate::{Case, Evaluator};
pub use expand::{Demand, Expansion, expand, expand_for_cuts};
pub use files::{Mistake, RuleError, RuleFile, RuleFiles, Span};
pub use grammar::includes;
pub use instance::{Instance, Layer, MOST_CELLS, Partial, Variable};
pub use lemma::Lemma;
pub use meaning::{Host, vocabulary};
pub use objective::Objective;
pub use thing::{Direction, Thing};
pub use tree::Rules;
pub use work::{LARGEST_NUMBER, MOST_STEPS};
