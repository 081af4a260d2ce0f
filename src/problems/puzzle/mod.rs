//! Puzzles that rule files state in whole.

mod about;
mod answers;
pub mod book;
mod command;
mod compare;
mod drawing;
mod export;
mod family;
mod formats;
mod generate;
mod genre;
#[cfg(test)]
mod genre_tests;
mod grid;
mod hints;
mod kind;
pub mod questions;
mod repair;
mod search;
mod solve;
mod solved;
mod source;
#[cfg(test)]
mod tests;

pub use gridproof_check::problems::puzzle::*;
