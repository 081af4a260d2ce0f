//! Solve, count, check and repair a puzzle that a rule file states.
//!
//! ```
//! use gridproof::puzzle::Count;
//! use gridproof::{Question, Rules, Settings, Verdict, Watch};
//!
//! let rooks = Rules::parse(
//!     r#"
//! board 4x4
//! unknown taken
//! rule "one to a line" every line has exactly 1 taken cell
//! "#,
//! )?;
//! let outcome = Count::new(rooks).ask(&Settings::default(), &Watch::new())?;
//! let answer = outcome.answer.ok_or("the count was stopped")?;
//! assert_eq!(answer.proved().verdict, Verdict::Counted(24));
//! assert_eq!(answer.value().solutions[0].places("taken").len(), 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use gridproof_check::rules::Objective;

pub use super::answers::Solutions;
pub use super::generate::{Generate, GeneratedPuzzle, GeneratedPuzzles};
use super::grid::Grid;
pub use super::hints::{Deduction, Grade, Graded, HintKind, Hinted};
pub use super::repair::{Change, Repaired, Spared};
pub use super::solved::{Place, Solved};
pub(super) use crate::problems::rule_flags::Rules;

/// Finds as many solutions as the settings ask for. None is another one turned or mirrored.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Find {
    /// The files that state the puzzle.
    pub rules: Rules,
}

impl Find {
    /// Asks about the puzzle that these files state.
    pub fn new(rules: Rules) -> Self {
        Find { rules }
    }
}

/// Which solution has the least or the greatest measure?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Optimize {
    /// The files that state the puzzle.
    pub rules: Rules,
    pub(super) objective: Objective,
}

impl Optimize {
    /// Asks for the least value of a number in the rule language.
    pub fn least(rules: Rules, measure: &str) -> Self {
        Optimize { rules, objective: Objective::Minimize(measure.into()) }
    }

    /// Asks for its greatest value.
    pub fn greatest(rules: Rules, measure: &str) -> Self {
        Optimize { rules, objective: Objective::Maximize(measure.into()) }
    }
}

/// How many solutions has the puzzle?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Count {
    /// The files that state the puzzle.
    pub rules: Rules,
    /// Counts classes, under those turns and mirrors of the board that take the set of solutions
    /// onto itself. It is false at first.
    pub up_to_symmetry: bool,
}

impl Count {
    /// Asks about the puzzle that these files state.
    pub fn new(rules: Rules) -> Self {
        Count { rules, up_to_symmetry: false }
    }
}

/// Has the puzzle exactly one solution?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Check {
    /// The files that state the puzzle.
    pub rules: Rules,
}

impl Check {
    /// Asks about the puzzle that these files state.
    pub fn new(rules: Rules) -> Self {
        Check { rules }
    }
}

/// What is the simplest thing that a player can work out next?
///
/// ```
/// use gridproof::puzzle::{Grade, Hint};
/// use gridproof::{Question, Rules, Settings, Watch};
///
/// let rooks = Rules::parse(
///     r#"
/// unknown taken
/// given taken
///   x.
///   ..
/// rule "one to a line" every line has exactly 1 taken cell
/// "#,
/// )?;
/// let outcome = Hint::new(rooks).ask(&Settings::default(), &Watch::new())?;
/// let hint = outcome.answer.ok_or("the search was stopped")?;
/// assert!(hint.words.starts_with("(1,2) is not taken"));
/// assert_eq!(hint.deductions[0].grade, Grade::Easy);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Hint {
    /// The files that state the puzzle. The given values of its unknowns are the player's moves.
    pub rules: Rules,
    /// Gives every step to the end, and not just the next. It is false at first.
    pub all: bool,
    /// The moves, where a file keeps them apart from what the puzzle gives.
    pub(super) saved: Option<Grid>,
}

impl Hint {
    /// Asks about the puzzle that these files state.
    pub fn new(rules: Rules) -> Self {
        Hint { rules, all: false, saved: None }
    }
}

/// Has the puzzle exactly one solution, and how hard is the hardest step to it?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Grading {
    /// The files that state the puzzle.
    pub rules: Rules,
}

impl Grading {
    /// Asks about the puzzle that these files state.
    pub fn new(rules: Rules) -> Self {
        Grading { rules }
    }
}

/// How few clues have to be added, for the puzzle to have exactly one solution? If it has none:
/// how few given values have to change or go, for it to have one?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Repair {
    /// The files that state the puzzle. A clue is added or changed only if they list its values.
    pub rules: Rules,
    /// The solution that is to be left. At first any will do.
    pub intended: Option<Solved>,
    /// The names of the clues and unknowns that may get values. With none, they are the clues, or
    /// else the unknowns.
    pub add: Vec<String>,
}

/// Which clues can go, with the puzzle keeping its solution as the only one?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Spare {
    /// The files that state the puzzle.
    pub rules: Rules,
}

impl Spare {
    /// Asks about the puzzle that these files state.
    pub fn new(rules: Rules) -> Self {
        Spare { rules }
    }
}

impl Repair {
    /// Asks about the puzzle that these files state.
    pub fn new(rules: Rules) -> Self {
        Repair { rules, intended: None, add: Vec::new() }
    }
}
