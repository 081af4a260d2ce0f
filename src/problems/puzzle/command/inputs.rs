//! The puzzles that a command names: links, files of links or grids, and rule files.

use std::path::PathBuf;

use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::kind::FILES;
use crate::problems::puzzle::source::{Puzzle, Source};
use crate::problems::reading::jobs_for_files;
use crate::problems::rule_flags::{RuleFlags, Rules};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct GenreFlags {
    /// The genre of typed grids: a built-in one such as sudoku, or a rule file of your own
    #[arg(long, value_name = "NAME|FILE")]
    pub genre: Option<PathBuf>,
    #[command(flatten)]
    pub further: RuleFlags,
}

#[derive(Debug, Clone, clap::Args)]
pub struct PuzzleFiles {
    /// Links from puzz.link, files of links or grids, rule files, or folders; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub puzzle: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: GenreFlags,
}

impl PuzzleFiles {
    /// A job for each puzzle, or an error in its place.
    pub fn jobs(&self, inputs: &Inputs, work: impl Fn(Rules) -> Work) -> Result<Vec<Result<Job>>> {
        self.jobs_with(inputs, |puzzle| Ok(work(puzzle.rules.clone())))
    }

    /// The same for work that needs more than the rules. It may add to the puzzle's origin.
    pub fn jobs_with(
        &self,
        inputs: &Inputs,
        work: impl Fn(&mut Puzzle) -> Result<Work>,
    ) -> Result<Vec<Result<Job>>> {
        // A file that is named by a flag is read for each puzzle, and may be a pipe.
        let (mut inputs, flags) = (inputs.clone(), &self.flags);
        for name in self.puzzle.iter().chain(&flags.genre).chain(&flags.further.names) {
            if inputs.has(name) {
                inputs.keeping(name)?;
            }
        }
        // A flag that is wrong is one error, and not one for each puzzle.
        flags.read(&inputs)?;
        let job = |mut puzzle: Puzzle| match work(&mut puzzle) {
            Ok(work) => Ok(Job::from(work, puzzle.origin)),
            Err(error) => Err(puzzle.origin.blame(error)),
        };
        Ok(jobs_for_files(&inputs, &self.puzzle, FILES.read, |path| {
            Ok(flags
                .source()
                .puzzles(path, &inputs)?
                .into_iter()
                .map(|it| it.and_then(job))
                .collect())
        }))
    }
}

impl GenreFlags {
    /// The genre that the flags name, with its further rules.
    pub fn read(&self, inputs: &Inputs) -> Result<Option<Genre>> {
        self.genre.as_ref().map(|name| Genre::read(name, &self.further.names, inputs)).transpose()
    }

    pub fn source(&self) -> Source<'_> {
        Source { genre: self.genre.as_deref(), usual: None, further: &self.further.names }
    }
}
