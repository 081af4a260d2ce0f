//! Designs boards and puzzles, and proves its answers with certificates.
//!
//! Searches are not trusted: a verdict is given only once the checker has accepted its evidence,
//! which a [`Certificate`] holds for anyone else to check.
//!
//! Without the `search` feature the crate links no solver, and only verifies.
//!
#![cfg_attr(feature = "search", doc = include_str!("../docs/library.md"))]

#[cfg(feature = "search")]
mod app;
mod base;
mod cli;
#[cfg(feature = "search")]
mod engine;
mod io;
mod output;
#[cfg(feature = "search")]
mod problems;
#[cfg(feature = "search")]
mod studio;

#[cfg(feature = "search")]
pub use app::request::Request;
pub use base::error::Error;
pub use base::light::{forced_clues, matched_clues};
pub use base::watch::Watch;
#[doc(hidden)]
pub use cli::command_line;
#[cfg(feature = "search")]
pub use engine::question::{Checked, Outcome, Question, Settings};
#[cfg(feature = "search")]
pub use engine::rules::Broken;
#[cfg(feature = "search")]
pub use engine::solvers::Solver;
pub use gridproof_check::grid::{Board, Cell, Lattice, Size, Symmetry, Tile};
pub use gridproof_check::verdict::{Proved, Verdict};
pub use io::certificate::{Certificate, Verification};
#[cfg(feature = "search")]
pub use output::report::Report;
#[cfg(feature = "search")]
pub use problems::domino::questions as domino;
#[cfg(feature = "search")]
pub use problems::hoki::questions as hoki;
#[cfg(feature = "search")]
pub use problems::layout::questions as layout;
#[cfg(feature = "search")]
pub use problems::nonogram::questions as nonogram;
#[cfg(feature = "search")]
pub use problems::puzzle::questions as puzzle;
#[cfg(feature = "search")]
pub use problems::rule_flags::Rules;
#[cfg(feature = "search")]
pub use problems::shape::questions as shape;
#[cfg(feature = "search")]
pub use problems::slide::questions as slide;
#[cfg(feature = "search")]
pub use problems::tilt::questions as tilt;
