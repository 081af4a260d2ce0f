//! The simplest next deduction, and the grade of a puzzle. Neither has a certificate.

mod connection;
mod deduction;
mod deep;
mod grade;
mod graded;
mod hint;
mod next;
mod player;
mod progress;
mod steps;
#[cfg(test)]
mod tests;
mod trail;
mod words;

pub use deduction::Deduction;
pub use grade::{Grade, grade_within, left_open};
pub use graded::Graded;
pub use hint::{HintKind, Hinted};
pub use progress::add_moves;
