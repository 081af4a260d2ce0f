//! Answering the questions about a given puzzle, and exporting their models.

use super::answers::{Covers, Packing};
use super::encode::encode;
use super::questions::{Check, Count, Pack};
use super::{Answer, Goal, Problem, Puzzle, search};
use crate::base::error::{Result, bail};
use crate::engine::counting::{self, FEW};
use crate::engine::question::{Checked, Exported, Exporting, Outcome, Provable, Question, settle};
use crate::engine::solvers::Context;

impl Question for Check {
    type Answer = Checked<Covers>;
    const IS_PROVING: bool = true;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let puzzle = self.puzzle.within_limits()?;
        let attempt = search::covers(&puzzle, Some(count.max(2)), context);
        Ok(settle(&Problem::Check(puzzle.clone()), attempt, context, |accepted| {
            Covers::of(&puzzle, accepted, self.with_steps, context)
        }))
    }

    fn export(&self, _: &Exporting) -> Result<Exported> {
        Ok(export(&self.puzzle.within_limits()?, Goal::Cover))
    }
}

impl Question for Count {
    type Answer = Checked<Covers>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let puzzle = self.puzzle.within_limits()?;
        let problem = Problem::Count(puzzle.clone());
        let read = |accepted: &_| {
            let mut covers = Covers::of(&puzzle, accepted, false, context);
            covers.covers.truncate(self.list.unwrap_or(usize::MAX));
            covers
        };
        let mut plan = Ok(None);
        if counting::is_allowed(context) {
            let few = search::covers(&puzzle, Some(FEW), context);
            if few.stop.is_some() || matches!(few.answer, Answer::Covers { no_more: Some(_), .. }) {
                return Ok(settle(&problem, few, context, read));
            }
            plan = search::plan_for(&puzzle, context);
        }
        let listed = || settle(&problem, search::covers(&puzzle, None, context), context, read);
        Ok(counting::count(&problem, plan, self.list, context, read).unwrap_or_else(listed))
    }

    fn export(&self, _: &Exporting) -> Result<Exported> {
        Ok(export(&self.puzzle.within_limits()?, Goal::Cover))
    }
}

impl Question for Pack {
    type Answer = Checked<Packing>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let puzzle = self.puzzle.within_limits()?;
        let attempt = search::pack(&puzzle, context);
        Ok(settle(&Problem::Pack(puzzle.clone()), attempt, context, |accepted| {
            Packing::of(&puzzle, accepted)
        }))
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        let Some(tiles) = wanted.bound else {
            bail!("a solver needs a number to reach: give the tiles with --bound")
        };
        Ok(export(&self.puzzle.within_limits()?, Goal::Lay(tiles)))
    }
}

fn export(puzzle: &Puzzle, goal: Goal) -> Exported {
    let (model, places) = encode(puzzle, goal);
    let meanings = places.0.into_iter().map(|(pair @ [a, b], is_laid)| {
        (is_laid, format!("{} lies on {a}-{b}", puzzle.board.tile(pair)))
    });
    Exported::new(model, meanings)
}

impl Provable for Problem {
    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        let answer = match answer {
            Answer::Covers { covers, .. } => Answer::Covers { covers, no_more: None },
            // The proof of a bound is short.
            Answer::Packed { laid, bound, .. } => {
                Answer::Packed { laid, no_better: None, barrier: None, bound }
            }
            Answer::Puzzles(_) => answer,
            Answer::Tree(_) => return None,
        };
        let problem = match self.clone() {
            Problem::Count(puzzle) => Problem::Check(puzzle),
            problem => problem,
        };
        Some((problem, answer))
    }
}
