//! Puzzles as states and moves.
//!
//! A state is a few bytes, equally many throughout one puzzle.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use super::store::Store;

/// The rules of a puzzle. A search may have a faster set than the checker.
pub trait Moves {
    fn start(&self) -> Vec<u8>;

    /// Shows each state that one move leads to.
    fn moves(&self, state: &[u8], next: &mut dyn FnMut(&[u8]));

    fn is_won(&self, state: &[u8]) -> bool;

    /// It takes at least so many moves to win from here, and `None` means that it cannot be done.
    /// One move lowers it by 1 at most.
    fn least_left(&self, state: &[u8]) -> Option<usize> {
        Some(usize::from(!self.is_won(state)))
    }
}

/// The states of a game in order, from the start.
pub type Line = Vec<Vec<u8>>;

/// Names a file in the certificate that holds states, each with a number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Labels {
    pub member: String,
}

/// Numbers of moves, written as `10..40`, `10..` or `12`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lengths {
    pub least: usize,
    pub most: Option<usize>,
}

impl Lengths {
    pub fn holds(self, length: usize) -> bool {
        self.least <= length && self.most.is_none_or(|most| length <= most)
    }
}

impl FromStr for Lengths {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().is_empty() {
            return Ok(Lengths { least: 0, most: None });
        } else if let Ok(length) = text.trim().parse() {
            return Ok(Lengths { least: length, most: Some(length) });
        }
        match crate::range::ends(text, str::parse) {
            Ok((least, most)) => Ok(Lengths { least: least.unwrap_or(0), most }),
            Err(_) => Err("write a range such as 10..40 or 10.."),
        }
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            Some(most) => write!(out, "{} to {most} moves", self.least),
            None => write!(out, "{} or more moves", self.least),
        }
    }
}
