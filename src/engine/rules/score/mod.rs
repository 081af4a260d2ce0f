//! How far a full board is from obeying the rules, kept up to date while its values change.
//!
//! ```text
//! Expansion -> faults -+-> patterns -+-> Scoring -> Scorer
//!                      +-> counters -+
//! ```
//!
//! A [`Scoring`] is made once and shared. Each search has a [`Scorer`] of its own. A good board
//! costs 0. So may a bad one, as what gates cannot say is left out: the evaluator has the last word.
//!
//! Values are named by their positions in their variables' lists.

mod compile;
mod faults;
mod groups;
mod lists;
mod patterns;
mod reword;
mod scorer;
mod scoring;
mod tables;
#[cfg(test)]
mod tests;
mod weights;
mod wiring;

pub use scorer::Scorer;
pub use scoring::Scoring;
