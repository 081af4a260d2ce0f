//! Everything that a verdict of gridproof rests on, and nothing else.
//!
//! There is no solver here, and no use of threads, clocks or files. The one way to a verdict is
//! [`certificate::Accepted`], for fresh answers and for saved certificates alike.
//!
//! This API is internal, and changes between releases. Programs use the `gridproof` crate.

pub mod certificate;
pub mod grid;
pub mod limits;
pub mod model;
pub mod problems;
pub mod proof;
mod range;
mod rejection;
pub mod rules;
mod sealed;
pub mod verdict;
pub mod words;

pub use rejection::Rejection;
