//! Searching under a designer's rules, for every problem that takes them.

mod clash;
#[cfg(test)]
mod clue_tests;
mod explain;
mod lemmas;
mod reasons;
pub mod score;
#[cfg(test)]
mod tally_tests;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod wall_tests;
mod whole;

pub use clash::clashing;
pub use explain::{Broken, broken, idle_rules, survey, warnings};
pub use lemmas::Lemmas;
pub use whole::add_whole_rules;
