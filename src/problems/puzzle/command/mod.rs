//! The `puzzle` commands.

mod genres;
mod hint;
mod inputs;
mod repair;

pub use inputs::{GenreFlags, PuzzleFiles};

use super::generate::Generating;
use super::questions::{Check, Count, Find, Grading, Optimize, Spare};
use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::problems::rule_flags::ObjectiveFlags;

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Find solutions, or the best one by a measure
    #[command(after_help = "Examples:\n  \
        gridproof puzzle find models/puzzles/scott.rules --count 3\n  \
        gridproof puzzle find models/puzzles/pentominoes.rules --minimize \
        \"count of cells in the row of cell(1, 1) where piece of the cell = piece of cell(1, 1)\"")]
    Find {
        #[command(flatten)]
        puzzles: PuzzleFiles,
        #[command(flatten)]
        objective: ObjectiveFlags,
    },
    /// Count the solutions
    #[command(after_help = "Example: gridproof puzzle count models/puzzles/pentominoes.rules \
        --up-to-symmetry")]
    Count {
        #[command(flatten)]
        puzzles: PuzzleFiles,
        /// Count solutions as one if turning or mirroring the board takes one to the other
        #[arg(long)]
        up_to_symmetry: bool,
    },
    /// Say whether there is exactly one solution, or else what differs or clashes
    #[command(after_help = "Examples:\n  \
        gridproof puzzle check \"https://puzz.link/p?nurikabe/3/3/j1j\"\n  \
        gridproof puzzle check models/puzzles/misprint.rules")]
    Check(PuzzleFiles),
    /// Give the simplest next deduction, or point out a mistake
    #[command(
        after_help = "Example: gridproof puzzle hint \"https://puzz.link/p?lightup/3/3/j4j\""
    )]
    Hint(hint::HintFlags),
    /// Check a puzzle, and grade it by its hardest step
    #[command(
        after_help = "Example: gridproof puzzle grade \"https://puzz.link/p?lightup/3/3/j4j\""
    )]
    Grade(PuzzleFiles),
    /// Add the fewest clues that leave one solution, or change the fewest so that there is one
    #[command(after_help = "Example: gridproof puzzle repair models/puzzles/misprint.rules")]
    Repair(repair::RepairFlags),
    /// List the clues that could go, with the solution staying the only one
    #[command(
        after_help = "Example: gridproof puzzle spare \"https://puzz.link/p?slither/2/2/2222\""
    )]
    Spare(PuzzleFiles),
    /// Make random pencil puzzles with exactly one solution
    #[command(
        after_help = "Example: gridproof puzzle generate --genre slither --size 5x5 --count 2"
    )]
    Generate(Generating),
    /// List the genres of pencil puzzles, or show the rules and layers of one
    #[command(after_help = "Example: gridproof puzzle genres nurikabe")]
    Genres(genres::Genres),
}

impl Command {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        match self {
            Command::Find { puzzles, objective } => {
                puzzles.jobs(inputs, |rules| match objective.objective() {
                    Some(objective) => Work::asking(Optimize { rules, objective }),
                    None => Work::asking(Find { rules }),
                })
            }
            &Command::Count { ref puzzles, up_to_symmetry } => {
                puzzles.jobs(inputs, |rules| Work::asking(Count { rules, up_to_symmetry }))
            }
            Command::Check(puzzles) => puzzles.jobs(inputs, |rules| Work::asking(Check { rules })),
            Command::Generate(generating) => generating.jobs(inputs),
            Command::Genres(genres) => genres.jobs(inputs),
            Command::Hint(flags) => flags.jobs(inputs),
            Command::Grade(puzzles) => {
                puzzles.jobs(inputs, |rules| Work::asking(Grading { rules }))
            }
            Command::Repair(flags) => flags.jobs(inputs),
            Command::Spare(puzzles) => puzzles.jobs(inputs, |rules| Work::asking(Spare { rules })),
        }
    }
}
