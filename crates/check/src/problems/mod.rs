//! Each problem's rules, its encodings, and the checker of its answers.

pub mod domino;
pub mod hoki;
pub mod layout;
pub mod nonogram;
pub mod puzzle;
pub mod shape;
pub mod slide;
pub mod tilt;
