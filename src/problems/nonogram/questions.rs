//! Nonograms: grids whose row and column clues give the lengths of their blocks.
//!
//! ```
//! use gridproof::nonogram::Check;
//! use gridproof::{Question, Settings, Verdict, Watch};
//!
//! let check = Check::new("rows\n2\n1\ncolumns\n2\n1".parse()?);
//! let checked = check.ask(&Settings::default(), &Watch::new())?.answer.unwrap();
//! assert_eq!(checked.proved().verdict, Verdict::Unique);
//! assert_eq!(checked.value().pictures.solutions, [["##", "#."]]);
//! # Ok::<(), gridproof::Error>(())
//! ```

use std::collections::BTreeSet;
use std::time::Duration;

use gridproof_check::grid::{Cell, Size};

pub use super::answers::{
    Cause, Converted, Edit, GeneratedPuzzle, GeneratedPuzzles, LitClues, Pictures, RepairResult,
    Repaired, Solutions,
};
pub use super::formats::images::PictureOptions;
pub use super::grade::{Grade, Ranked, Ranking, Rating};
pub use super::hint::{DecidedCell, Deduction, DeductionKind};
pub use super::puzzle::Nonogram;
use crate::io::origin::Origin;

/// Has the puzzle exactly one solution? The answer has [`Solutions`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Check {
    /// Its picture, if it has one, has to be a solution.
    pub nonogram: Nonogram,
    /// Work from the clues alone, even if there is a picture.
    pub ignore_goal: bool,
    /// If there are several solutions, find exactly the cells on which they differ.
    pub open_cells: bool,
}

impl Check {
    /// Asks about this puzzle.
    pub fn new(nonogram: Nonogram) -> Self {
        Check { nonogram, ignore_goal: false, open_cells: false }
    }
}

/// How many solutions has the puzzle? The answer has [`Solutions`], and its verdict the number.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Count {
    /// Its picture, if it has one, has to be a solution.
    pub nonogram: Nonogram,
    /// Work from the clues alone, even if there is a picture.
    pub ignore_goal: bool,
}

impl Count {
    /// Asks about this puzzle.
    pub fn new(nonogram: Nonogram) -> Self {
        Count { nonogram, ignore_goal: false }
    }
}

/// Which puzzle does a picture make, and has it one solution? The answer has [`Solutions`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Make {
    /// The contents of an image file, or of a puzzle file that has a picture.
    pub picture: Vec<u8>,
    /// The file's suffix, as for [`Nonogram::read`].
    pub suffix: String,
    /// How its pixels become cells.
    pub options: PictureOptions,
    /// The author, for the puzzle's credits.
    pub author: Option<String>,
    /// The title, in the place of any that the file has.
    pub title: Option<String>,
}

impl Make {
    /// Asks about the picture at its own size.
    pub fn new(picture: Vec<u8>) -> Self {
        let (suffix, options, author, title) = Default::default();
        Make { picture, suffix, options, author, title }
    }
}

/// Which are the fewest edits that make a picture unique? The answer has a [`RepairResult`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Repair {
    /// It must have a picture that fits its clues.
    pub nonogram: Nonogram,
    /// Leave the picture alone, and reveal cells to the solver.
    pub reveal: bool,
    /// Line logic alone must solve the result.
    pub line_logic: bool,
    /// Cells that are neither changed nor revealed.
    pub locked: BTreeSet<Cell>,
    /// How long to go on for a smaller repair, or for a proof that there is none.
    pub patience: Option<Duration>,
}

impl Repair {
    /// Asks for pixels to change, with 10 seconds of patience.
    pub fn new(nonogram: Nonogram) -> Self {
        let (locked, patience) = (BTreeSet::new(), Some(Duration::from_secs(10)));
        Repair { nonogram, reveal: false, line_logic: false, locked, patience }
    }
}

/// Asks for random puzzles with one solution. The answer has [`GeneratedPuzzles`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Generate {
    /// The width and height.
    pub size: Size,
    /// The share of cells that are filled, from 0 to 1.
    pub density: f64,
    /// The deepest reasoning that a solver needs.
    pub grade: Grade,
}

impl Generate {
    /// Asks for puzzles that are 55% filled, and that line logic solves.
    pub fn new(size: Size) -> Self {
        Generate { size, density: 0.55, grade: Grade::Line }
    }
}

/// How hard is each of these puzzles? It is `nonogram grade`, and the answer is a [`Ranking`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Rank {
    /// The puzzles, in any order.
    pub nonograms: Vec<Nonogram>,
    /// The file of each, if they come from files.
    pub(crate) origins: Vec<Origin>,
}

impl Rank {
    /// Asks about these puzzles.
    pub fn new(nonograms: Vec<Nonogram>) -> Self {
        Rank { nonograms, origins: Vec::new() }
    }
}

/// What can a player work out next? The answer is a [`Deduction`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Hint {
    /// The player's progress is the file's saved grid, or that of [`Nonogram::with_progress`].
    pub nonogram: Nonogram,
}

impl Hint {
    /// Asks about this puzzle.
    pub fn new(nonogram: Nonogram) -> Self {
        Hint { nonogram }
    }
}

/// Which clues of a line should a game light up? The answer is [`LitClues`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Light {
    /// The lengths of the line's blocks.
    pub clues: Vec<usize>,
    /// The lengths of the runs that the player has filled.
    pub runs: Vec<usize>,
    /// In the place of the runs: for each decided cell, whether it is filled. Then only what is
    /// forced is lit.
    pub line: Option<Vec<Option<bool>>>,
}

impl Light {
    /// Asks which clues the runs match.
    pub fn new(clues: Vec<usize>, runs: Vec<usize>) -> Self {
        Light { clues, runs, line: None }
    }
}

/// Asks for a puzzle as it is, to write in another format. The answer is [`Converted`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Convert {
    /// The puzzle.
    pub nonogram: Nonogram,
    /// Turn every colour of the picture black, which makes a new puzzle.
    pub black_and_white: bool,
    /// Draw the picture in the grid.
    pub(crate) solutions: bool,
}

impl Convert {
    /// Asks for this puzzle.
    pub fn new(nonogram: Nonogram) -> Self {
        Convert { nonogram, black_and_white: false, solutions: false }
    }
}
