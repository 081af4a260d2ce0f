//! The `puzzle repair` command.

use std::path::PathBuf;

use super::PuzzleFiles;
use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::problems::puzzle::questions::Repair;
use crate::problems::puzzle::repair::{from_file, from_saved};

#[derive(Debug, Clone, clap::Args)]
pub struct RepairFlags {
    #[command(flatten)]
    puzzles: PuzzleFiles,
    /// The solution to keep [default: the answer that is saved with the puzzle, or else any]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Take no notice of an answer that is saved with the puzzle
    #[arg(long, conflicts_with = "solution")]
    any_solution: bool,
    /// A kind of clue to add, or an unknown to give [default: the genre's clues, or else its unknowns]
    #[arg(long, value_name = "NAME")]
    add: Vec<String>,
}

impl RepairFlags {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        // It is read for each puzzle, and may be a pipe.
        let mut inputs = inputs.clone();
        if let Some(path) = &self.solution {
            inputs.keeping(path)?;
        }
        self.puzzles.jobs_with(&inputs, |puzzle| {
            let rules = puzzle.rules.clone();
            let saved =
                puzzle.saved.as_ref().filter(|it| !it.layers.is_empty() && !self.any_solution);
            let intended = match (&self.solution, saved) {
                (Some(path), _) => Some(from_file(&rules, path, &self.puzzles.flags, &inputs)?),
                (None, Some(saved)) => {
                    let remark = "the saved answer is to be kept; --any-solution lets it go";
                    puzzle.origin.remarks.push(remark.into());
                    Some(from_saved(&rules, saved)?)
                }
                (None, None) => None,
            };
            Ok(Work::asking(Repair { rules, intended, add: self.add.clone() }))
        })
    }
}
