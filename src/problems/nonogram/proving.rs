//! From the questions that have certificates to their problems, searches and checked answers.

use std::time::Duration;

use itertools::Itertools;

use super::answers::{CauseSearch, GeneratedPuzzles, RepairResult, Solutions};
use super::encode::encode;
use super::formats::{self, Entry, images};
use super::logic::KnownCells;
use super::questions::{Check, Count, Generate, Make, Nonogram, Repair};
use super::rules::{Pixels, within_limits};
use super::{Answer, Problem, RepairProblem, WantedPictures, generate, repair, search};
use crate::base::error::{Error, Result, bail};
use crate::engine::question::{
    Checked, Exported, Exporting, Outcome, Provable, Question, settle, unbuilt,
};
use crate::engine::solvers::Context;
use crate::io::limits::{LONGEST_NAME, LONGEST_TITLE, ensure_short};

const NO_MODEL: &str = "only `nonogram check` and `count` have one model to export";
const ENDLESS_PATIENCE: Duration = Duration::from_secs(u32::MAX as u64);

fn goal_of(nonogram: &Nonogram, ignore_goal: bool) -> Option<&Pixels> {
    nonogram.0.picture.as_ref().filter(|_| !ignore_goal)
}

/// The default engine has looked for the clues that clash by the time that it answers.
fn cause_search(context: &Context) -> CauseSearch {
    if context.is_auto() { CauseSearch::Done } else { CauseSearch::Wanted }
}

impl Question for Check {
    type Answer = Checked<Solutions>;
    const IS_PROVING: bool = true;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let (entry, goal) = (&self.nonogram.0, goal_of(&self.nonogram, self.ignore_goal));
        let attempt = search::check(&entry.puzzle, goal, count, self.open_cells, context);
        let problem = Problem::Check { puzzle: entry.puzzle.clone(), picture: goal.cloned() };
        Ok(settle(&problem, attempt, context, |accepted| {
            Solutions::of(accepted, entry, cause_search(context), context)
        }))
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export(&self.nonogram.0, wanted)
    }
}

impl Question for Count {
    type Answer = Checked<Solutions>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let (entry, goal) = (&self.nonogram.0, goal_of(&self.nonogram, self.ignore_goal));
        let attempt = search::solutions(&entry.puzzle, goal, None, context);
        let problem = Problem::Count { puzzle: entry.puzzle.clone(), picture: goal.cloned() };
        Ok(settle(&problem, attempt, context, |accepted| {
            Solutions::of(accepted, entry, cause_search(context), context)
        }))
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export(&self.nonogram.0, wanted)
    }
}

fn export(Entry { puzzle, appearance, .. }: &Entry, wanted: &Exporting) -> Result<Exported> {
    let (model, variables) =
        encode(&KnownCells::new(puzzle, None), &wanted.limits).map_err(unbuilt)?;
    let cells = puzzle.size().cells().enumerate().cartesian_product(1..puzzle.colours() as u8);
    let meanings = cells.map(|((square, cell), colour)| {
        (variables.shows(square, colour), format!("{cell} is {}", appearance.symbol(colour)))
    });
    Ok(Exported::new(model, meanings))
}

impl Make {
    /// The puzzle, without checking it.
    pub fn nonogram(&self) -> Result<Nonogram, Error> {
        let author = self.author.as_deref().unwrap_or_default();
        ensure_short("the name", author, LONGEST_NAME)?;
        self.options.within_limits()?;
        let mut entry = match images::is_image(&self.picture) {
            true => images::read(&self.picture, &self.options)?,
            false => {
                images::redrawn(formats::read_one(&self.picture, &self.suffix)?, &self.options)?
            }
        };
        let title = self.title.as_deref().unwrap_or_default();
        ensure_short("the title", title, LONGEST_TITLE)?;
        entry.appearance.credit("title", title);
        entry.appearance.credit("author", author);
        Ok(Nonogram::of(entry))
    }
}

impl Question for Make {
    type Answer = Checked<Solutions>;
    const IS_PROVING: bool = true;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        Check::new(self.nonogram()?).answer(count, context)
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export(&self.nonogram()?.0, wanted)
    }
}

impl Repair {
    pub(super) fn picture(&self) -> Result<&Pixels> {
        let Some(picture) = &self.nonogram.0.picture else {
            bail!(
                "a repair needs the picture, and the file has only clues; \
                 `nonogram check -o FILE.non` adds one"
            );
        };
        if let Some(fault) = self.nonogram.0.puzzle.fault(picture) {
            bail!(
                "the picture contradicts the clues: {fault}; \
                 `nonogram make` works out the clues afresh"
            );
        }
        Ok(picture)
    }
}

impl Question for Repair {
    type Answer = Checked<RepairResult>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let Entry { puzzle, appearance, .. } = &*self.nonogram.0;
        let repair = RepairProblem {
            picture: self.picture()?.clone(),
            colours: appearance.inks.len() as u8,
            given: puzzle.given.iter().map(|&(cell, _)| cell).collect(),
            locked: self.locked.clone(),
            reveal: self.reveal,
            line_logic: self.line_logic,
        };
        repair.within_limits().map_err(Error::new)?;
        let patience = self.patience.unwrap_or(ENDLESS_PATIENCE).min(ENDLESS_PATIENCE);
        let attempt = repair::search(&repair, patience, context);
        Ok(settle(&Problem::Repair(repair), attempt, context, |accepted| {
            RepairResult::of(accepted, appearance)
        }))
    }

    fn export(&self, _: &Exporting) -> Result<Exported> {
        bail!("{NO_MODEL}")
    }
}

impl Question for Generate {
    type Answer = Checked<GeneratedPuzzles>;
    const IS_PROVING: bool = true;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        within_limits(self.size).map_err(Error::new)?;
        if !(0.0..=1.0).contains(&self.density) {
            bail!("the density is a share from 0 to 1, not {}", self.density);
        }
        let filled = (self.density * self.size.area() as f64).round() as usize;
        let wanted = WantedPictures { size: self.size, filled };
        Ok(generate::generate(wanted, self.grade, count, context))
    }

    fn export(&self, _: &Exporting) -> Result<Exported> {
        bail!("{NO_MODEL}")
    }
}

impl Provable for Problem {
    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        let answer = match answer {
            Answer::Solutions { mut pictures, .. } | Answer::OpenCells { mut pictures, .. } => {
                pictures.truncate(2);
                Answer::Solutions { pictures, no_more: None }
            }
            Answer::Repaired { edits, unique, .. } => {
                Answer::Repaired { edits, unique, lower_bounds: None }
            }
            answer => answer,
        };
        let problem = match self.clone() {
            Problem::Count { puzzle, picture } => Problem::Check { puzzle, picture },
            problem => problem,
        };
        Some((problem, answer))
    }
}
