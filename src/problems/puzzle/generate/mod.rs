//! Random puzzles of any genre, with exactly one solution.
//!
//! An attempt grows regions and the places of clues while there is a solution, chooses one, and
//! reads the clues off it. It then changes the draft wherever another solution differs, and at last
//! takes away the clues that are not needed. All that it knows of a genre is in its rule files.

mod answer;
mod clues;
mod command;
mod doubts;
mod draft;
mod notes;
mod paths;
mod plan;
mod question;
mod rooms;
mod solutions;
mod start;
#[cfg(test)]
mod tests;
mod thin;
mod unique;

pub use answer::{GeneratedPuzzle, GeneratedPuzzles};
pub use command::Generating;
use draft::{Draft, Filling, Maker};
pub use notes::remarks;
use plan::Plan;
pub use question::Generate;

use super::grid::Grid;
use super::hints::{Grade, grade_within};
use super::search::search;
use super::{Answer, GridForm, Task, UniqueGrid, WantedGrids, grid_form};
use crate::base::watch::Stop;
use crate::engine::collector::Generated;
use crate::engine::question::{Checked, Outcome};
use crate::engine::solvers::Context;

/// The search gives up when attempts on so many cells in all have brought no new puzzle.
const PATIENCE_IN_CELLS: usize = 4000;
const LEAST_PATIENCE: usize = 6;

type Made = (GridForm, (UniqueGrid, Grade));

fn generate(
    plan: &Plan,
    &Generate { grade, with_solutions, .. }: &Generate,
    count: usize,
    context: &Context,
) -> Outcome<Checked<GeneratedPuzzles>> {
    let wanted = WantedGrids(plan.genre.files.clone());
    let mut collector = match Generated::<WantedGrids, Grade>::checked_by(wanted, count, context) {
        Ok(collector) => collector,
        Err(stop) => return Outcome::nothing(stop),
    };
    let patience = (PATIENCE_IN_CELLS / plan.size.area().max(16)).max(LEAST_PATIENCE);
    let gathered = collector.gather(patience, context, |number, context| {
        let mut maker = Maker { plan: &plan.settled(number), context, rng: context.rng() };
        // The collector sees for itself if the work was stopped.
        maker.attempt(grade).ok().flatten()
    });
    let advice = match (grade, plan.turns.len()) {
        (None, 1) => {
            "another size, or notes in the genre's file that say what its puzzles look like"
        }
        (None, _) => "another size or less symmetry",
        (Some(_), 1) => "another size or grade",
        (Some(_), _) => "another size or grade, or less symmetry",
    };
    let short = format!("{patience} fresh starts in a row brought no new puzzle; try {advice}");
    let stop = gathered.err().or((!collector.is_full()).then_some(Stop::GaveUp(short)));
    let answer = collector.finish().map(|(accepted, grades)| {
        Checked::new(accepted, context, |it| {
            let mut puzzles = GeneratedPuzzles::of(it, &plan.genre.name, &grades);
            puzzles.with_solutions = with_solutions;
            puzzles
        })
    });
    Outcome { answer, stop }
}

impl Maker<'_> {
    fn attempt(&mut self, wanted: Option<Grade>) -> Result<Option<Made>, Stop> {
        let player = wanted.unwrap_or(Grade::Expert);
        let Some(start) = self.start()? else {
            return Ok(None);
        };
        let Some(mut made) = self.settle(start, Grade::Expert)? else {
            return Ok(None);
        };
        if player < Grade::Expert {
            let Some(eased) = self.settle(made, player)? else {
                return Ok(None);
            };
            made = eased;
        }
        let (mut draft, filling) = made;
        let is_thinned = self.thin(&mut draft, &filling, player)?;
        let found = match wanted {
            Some(wanted) if !is_thinned => self.harden((draft, filling), wanted)?,
            _ => Some((self.grade(&draft)?, draft)).filter(|it| wanted.is_none() || it.0 == wanted),
        };
        let Some((Some(grade), draft)) = found else { return Ok(None) };
        Ok(self.proved(&draft)?.map(|(form, grid)| (form, (grid, grade))))
    }

    fn grade(&self, draft: &Draft) -> Result<Option<Grade>, Stop> {
        let Some(instance) = self.instance(&self.plan.genre, draft)? else { return Ok(None) };
        grade_within(&instance, Grade::Expert, &self.context.limits())
    }

    /// A puzzle with no clue to take away gets harder only by chance, so it is changed here and
    /// there while it stays unique.
    fn harden(
        &mut self,
        mut made: (Draft, Filling),
        wanted: Grade,
    ) -> Result<Option<(Option<Grade>, Draft)>, Stop> {
        let mut reached = self.grade(&made.0)?;
        for _ in 0..2 * self.plan.size.area() {
            if reached == Some(wanted) {
                return Ok(Some((reached, made.0)));
            } else if let Some(next) = self.step((&made.0, &made.1), None, Vec::new())?
                && next.0.hidden().is_empty()
                && self.doubts((&next.0, &next.1), wanted, 0)?.is_some()
                && let grade = self.grade(&next.0)?
                && grade >= reached
            {
                (made, reached) = (next, grade);
            }
        }
        Ok(None)
    }

    /// What `puzzle check` finds for the draft.
    fn proved(&self, draft: &Draft) -> Result<Option<(GridForm, UniqueGrid)>, Stop> {
        let Some(instance) = self.instance(&self.plan.genre, draft)? else { return Ok(None) };
        let grid = self.plan.genre.puzzle(&Grid::of(&instance, &instance.given)).0.pop();
        let Answer::Solutions { solutions, no_more } =
            search(&instance, &Task::Check, 1, self.context).answer
        else {
            return Ok(None);
        };
        let (Ok([solution]), Some(no_more), Some(grid)) =
            (<[_; 1]>::try_from(solutions), no_more, grid)
        else {
            return Ok(None);
        };
        Ok(Some((grid_form(&instance), UniqueGrid { grid, solution, no_more })))
    }
}
