//! Sliding blocks, after AI Factory's Move it!, with Klotski and Rush Hour.

mod answers;
mod beam;
mod biases;
mod book;
mod candidates;
mod cause;
mod command;
mod compare;
mod export;
mod family;
mod fill;
mod flags;
mod formats;
mod generate;
mod kind;
mod letters;
mod picture;
pub mod questions;
mod search;
mod setting;
mod sweep;
#[cfg(test)]
mod tests;
mod tray;

pub use gridproof_check::problems::slide::*;
