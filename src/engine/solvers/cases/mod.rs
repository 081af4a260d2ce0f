//! Cutting a formula into cubes, and stitching their proofs into one.

mod lookahead;
mod propagate;
mod stitch;
#[cfg(test)]
mod tests;

pub use lookahead::cubes;
pub use stitch::{Piece, Stitcher};
