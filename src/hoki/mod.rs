//! Hoki, Benmiff's proposal for a drop puzzle on a hexagon of triangles.

#[cfg(feature = "search")]
pub mod aim;
#[cfg(feature = "search")]
pub mod command;
#[cfg(feature = "search")]
mod formats;
mod game;
mod geometry;
#[cfg(feature = "search")]
mod picture;
mod pieces;
#[cfg(feature = "search")]
mod place;
#[cfg(feature = "search")]
mod report;
mod score;
#[cfg(feature = "search")]
mod search;
mod setup;
#[cfg(all(test, feature = "search"))]
mod tests;
mod verify;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use verify::verify;

use crate::grid::Cell;
use crate::proof::Refutation;
use game::Shot;
use setup::Setup;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Problem {
    /// `islands` are those that are given.
    Setup {
        outlines: usize,
        landmarks: u8,
        islands: BTreeSet<Cell>,
    },
    MaxOutlines {
        islands: BTreeSet<Cell>,
    },
    Play {
        setup: Setup,
        queue: u64,
        shots: Vec<Shot>,
    },
    Solve {
        setup: Setup,
        queue: u64,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Answer {
    Setups(Vec<Setup>),
    NoRoom(Refutation),
    Fullest { setup: Setup, no_more: Option<Refutation> },
    Replayed { is_won: bool },
    Shots(Vec<Shot>),
}
