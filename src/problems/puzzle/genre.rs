//! A genre: rule files that have no board of their own.

use std::path::{Path, PathBuf};

use gridproof_check::rules::{Host, RuleFile, RuleFiles, Rules};

use super::drawing::check_marks;
use super::grid::Grid;
use crate::base::error::Result;
use crate::io::inputs::Inputs;
use crate::io::rules;

/// What a certificate calls the file that has a puzzle's board and clues.
const GRID_FILE: &str = "the grid";

#[derive(Debug, Clone)]
pub struct Genre {
    /// Its own, and then those of `--rule`.
    pub files: RuleFiles,
    pub rules: Rules,
}

impl Genre {
    /// The genre is a file or a built-in one, and has `further` rule files after it.
    pub fn read(name: &Path, further: &[PathBuf], inputs: &Inputs) -> Result<Self> {
        let files = rules::read(&[&[name.to_owned()], further].concat(), inputs)?;
        let rules = Rules::read(&files, Host::Puzzle, None)?;
        check_marks(&rules)?;
        Ok(Genre { files, rules })
    }

    /// The files that state one puzzle of this genre.
    pub fn puzzle(&self, grid: &Grid) -> RuleFiles {
        let mut files = self.files.clone();
        files.0.push(RuleFile { name: GRID_FILE.into(), text: grid.statements() });
        files
    }
}
