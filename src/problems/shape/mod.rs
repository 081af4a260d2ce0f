//! Shapes: connected sets of cells with a given number of adjacent pairs.

mod answers;
mod cause;
pub mod command;
mod export;
mod family;
#[cfg(test)]
mod hull_tests;
mod info;
pub mod questions;
#[cfg(test)]
mod rule_tests;
pub mod search;
pub mod survey;
#[cfg(test)]
mod tests;

pub use gridproof_check::problems::shape::*;
