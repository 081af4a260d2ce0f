//! The certificate's container and claim, and the one way from a claim to a verdict.

mod accepted;
pub mod archive;
mod claim;

pub use accepted::{Accepted, AcceptedList};
pub use claim::{AnyAnswer, AnyProblem, Claim, Countable, Problem, ProblemKind, Unreadable};
