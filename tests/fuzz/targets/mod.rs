//! What is fuzzed. Each target has `run`, which panics on a fault, and `seeds`.

mod answers;
mod edits;
pub mod files;
pub mod flags;
mod models;
pub mod questions;
pub mod rules;
pub mod verify;

use std::fs;
use std::path::{Path, PathBuf};

/// What became of an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Accepted,
    Refused,
    /// A certificate that could be read, and whose evidence does not hold.
    Rejected,
    /// It was not tried, or not to the end.
    Skipped,
}

fn shipped(path: &str) -> Vec<u8> {
    fs::read(Path::new(crate::PROJECT).join(path)).unwrap()
}

/// In the order of their names, since inputs choose among them by number.
fn all_shipped(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(Path::new(crate::PROJECT).join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.is_file());
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn chosen<T>(choices: &[T], number: impl Into<usize>) -> &T {
    &choices[number.into() % choices.len()]
}
