//! The `puzzle hint` command.

use super::PuzzleFiles;
use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::problems::puzzle::questions::Hint;

#[derive(Debug, Clone, clap::Args)]
pub struct HintFlags {
    #[command(flatten)]
    puzzles: PuzzleFiles,
    /// List every step to the end, and not just the next
    #[arg(long)]
    all: bool,
}

impl HintFlags {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        self.puzzles.jobs_with(inputs, |puzzle| {
            let (rules, saved) = (puzzle.rules.clone(), puzzle.saved.clone());
            Ok(Work::asking(Hint { rules, all: self.all, saved }))
        })
    }
}
