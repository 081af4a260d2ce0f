//! The simplest next deduction, and the grade of a puzzle. Neither has a certificate.

mod connection;
mod grade;
mod player;
mod trail;

pub use grade::{Grade, grade_within};
