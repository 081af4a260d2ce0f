//! Each problem: its questions, searches, file formats, pictures and commands.
//!
//! The other half of each, its rules and its checker, is in the `gridproof-check` crate.

pub mod comparing;
pub mod domino;
pub mod hoki;
pub mod layout;
pub mod nonogram;
pub mod puzzle;
pub mod reading;
pub mod registry;
pub mod rule_flags;
pub mod shape;
pub mod slide;
pub mod tilt;
