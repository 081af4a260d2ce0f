//! The solvers, and what every search shares. None of it is trusted.

pub mod budget;
pub mod collector;
pub mod counting;
pub mod cubes;
pub mod job;
pub mod matching;
pub mod question;
pub mod rules;
pub mod solvers;
pub mod states;
#[cfg(test)]
pub mod testing;
