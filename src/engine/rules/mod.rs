//! Searching under a designer's rules, for every problem that takes them.

mod lemmas;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use lemmas::Lemmas;
