//! The question that asks for new puzzles.

use gridproof_check::grid::{Size, Symmetry};

use super::plan::Plan;
use super::{GeneratedPuzzles, generate};
use crate::base::error::Result;
use crate::engine::question::{Checked, Outcome, Question};
use crate::engine::solvers::Context;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::hints::Grade;
use crate::problems::rule_flags::Rules;

/// Asks for random puzzles of a genre, each with exactly one solution.
///
/// ```
/// use gridproof::puzzle::Generate;
/// use gridproof::{Question, Rules, Settings, Watch};
///
/// let mut question = Generate::new(Rules::open(["slither"])?);
/// question.size = Some("5x5".parse()?);
/// let outcome = question.ask(&Settings::default(), &Watch::new())?;
/// let answer = outcome.answer.ok_or("the search was stopped")?;
/// let link = answer.value().puzzles[0].link.as_ref().ok_or("there is no link")?;
/// assert!(link.contains("slither/5/5/"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Generate {
    /// The file of the genre, and any further rules. They have no board.
    pub genre: Rules,
    /// At first there is none, and the genre's usual size is taken.
    pub size: Option<Size>,
    /// That of the hardest step. At first there is none, and any will do.
    pub grade: Option<Grade>,
    /// What the places of the clues and the regions have at least.
    pub symmetry: Symmetry,
    /// What results call the genre, if it has no links.
    pub(super) name: String,
    pub(super) with_solutions: bool,
}

impl Generate {
    /// Asks for puzzles of the genre's usual size, with any grade and no symmetry.
    pub fn new(genre: Rules) -> Self {
        let name = genre.0.0.first().map(|file| file.name.clone()).unwrap_or_default();
        Generate {
            genre,
            size: None,
            grade: None,
            symmetry: Symmetry::None,
            name,
            with_solutions: false,
        }
    }
}

impl Question for Generate {
    type Answer = Checked<GeneratedPuzzles>;
    const IS_PROVING: bool = true;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let genre = Genre::of(self.name.clone(), self.genre.0.clone())?;
        Ok(generate(&Plan::new(&genre, self.size, self.symmetry)?, self, count, context))
    }
}
