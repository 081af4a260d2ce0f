//! The `puzzle generate` command.

use std::path::PathBuf;

use gridproof_check::grid::{Size, Symmetry};

use super::Generate;
use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::flags;
use crate::io::inputs::Inputs;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::hints::Grade;
use crate::problems::rule_flags::{RuleFlags, Rules};

#[derive(Debug, Clone, clap::Args)]
pub struct Generating {
    /// A built-in genre such as nurikabe, or a genre file of your own
    #[arg(long, value_name = "NAME|FILE")]
    genre: PathBuf,
    #[command(flatten)]
    further: RuleFlags,
    /// The width and height; without it, the genre's usual size
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    size: Option<Size>,
    /// The grade of the hardest step; without it, any
    #[arg(long, ignore_case = true)]
    grade: Option<Grade>,
    /// The symmetry that the places of the clues and the regions have at least
    #[arg(long, value_parser = flags::symmetry(), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// Draw each puzzle with its solution
    #[arg(long, alias = "solution")]
    solutions: bool,
}

impl Generating {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        let Genre { name, files, .. } = Genre::read(&self.genre, &self.further.names, inputs)?;
        let Generating { size, grade, symmetry, solutions: with_solutions, .. } = *self;
        let question =
            Generate { genre: Rules(files), size, grade, symmetry, name, with_solutions };
        Ok(vec![Ok(Job::new(Work::asking(question)))])
    }
}
