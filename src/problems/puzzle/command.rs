//! The `puzzle` commands.

use std::path::{Path, PathBuf};

use gridproof_check::rules::{self as language, Host};

use super::drawing::check_marks;
use super::kind::FILES;
use super::questions::{Check, Count, Find, Optimize, Repair, Rules};
use crate::base::error::{Error, Result};
use crate::engine::job::{Job, Work};
use crate::io::content::Content;
use crate::io::files::name_of;
use crate::io::inputs::Inputs;
use crate::io::origin::Origin;
use crate::io::rules;
use crate::problems::reading::jobs_for_files;
use crate::problems::rule_flags::{ObjectiveFlags, RuleFlags};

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
    #[command(after_help = "Example: gridproof puzzle check models/puzzles/misprint.rules")]
    Check(PuzzleFiles),
    /// Change the fewest given values so that there is a solution
    #[command(after_help = "Example: gridproof puzzle repair models/puzzles/misprint.rules")]
    Repair(PuzzleFiles),
}

#[derive(Debug, Clone, clap::Args)]
pub struct PuzzleFiles {
    /// Rule files that each state a puzzle, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    puzzle: Vec<PathBuf>,
    #[command(flatten)]
    further: RuleFlags,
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
            Command::Repair(puzzles) => {
                puzzles.jobs(inputs, |rules| Work::asking(Repair { rules }))
            }
        }
    }
}

impl PuzzleFiles {
    fn jobs(&self, inputs: &Inputs, work: impl Fn(Rules) -> Work) -> Result<Vec<Result<Job>>> {
        // A file that is named by `--rule` is read for each puzzle, and may be a pipe.
        let mut inputs = inputs.clone();
        for name in self.puzzle.iter().chain(&self.further.names) {
            if inputs.has(name) {
                inputs.keeping(name)?;
            }
        }
        Ok(jobs_for_files(&inputs, &self.puzzle, FILES.read, |path| {
            let (rules, origin) = read(path, &self.further.names, &inputs)?;
            Ok(vec![Ok(Job::from(work(rules), origin))])
        }))
    }
}

/// The puzzle in a file, with `further` rule files after it.
pub fn read(path: &Path, further: &[PathBuf], inputs: &Inputs) -> Result<(Rules, Origin)> {
    let names = [&[path.to_owned()], further].concat();
    let read = || {
        let files = rules::read(&names, inputs)?;
        let read = language::Rules::read(&files, Host::Puzzle, None)?;
        check_marks(&read)?;
        let title = read.title;
        Ok((Rules(files), Origin { file: Some(name_of(path)), title, ..Origin::default() }))
    };
    read().map_err(|error: Error| {
        let content = inputs.parse(path, |text| Ok(Content::identified(text))).ok().flatten();
        // Rules read like prose.
        match content.filter(|it| *it != Content::Prose && it.kind() != Some(&FILES)) {
            Some(other) => other.refusal(FILES.noun).in_file(&name_of(path)),
            None => error,
        }
    })
}
