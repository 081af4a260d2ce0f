//! Layouts: symbols on a shape, such that every domino has equally many places.

mod answers;
mod balance;
mod cause;
mod command;
mod compare;
mod drawn;
mod estimate;
mod export;
mod family;
mod optimized;
pub mod questions;
mod search;
mod set;
mod survey;
#[cfg(test)]
mod tests;

pub use gridproof_check::problems::layout::*;
