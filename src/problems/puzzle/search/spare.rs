//! Searching for the clues that a puzzle with one solution could do without.

use gridproof_check::rules::{Evaluator, Instance, Partial, RuleError};
use itertools::Itertools;

use super::unique::{proof, rival};
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, Trial};
use crate::problems::puzzle::{Clue, Effect, Loss, Solution, Spare};

/// Each clue that goes makes the puzzle harder, so the set that goes together stops growing here.
const CONFLICTS_TOGETHER: i32 = 20_000;

struct Search<'a> {
    puzzle: &'a Instance,
    clues: Vec<Clue>,
    solution: &'a Partial,
    context: &'a Context,
}

/// Adds each loss as soon as it is settled, so that a search which is stopped keeps them.
pub fn search(puzzle: &Instance, spare: &mut Spare, context: &Context) -> Result<(), Stop> {
    let solution = &spare.solution.board(puzzle);
    let search = Search { puzzle, clues: Clue::all(puzzle), solution, context };
    let all = search.clues.len();
    for clue in 0..all {
        context.watch.report(|| format!("trying clue {} of {all}", clue + 1));
        spare.losses.extend(search.loss(vec![clue], false)?);
    }
    for clue in spare.each(false, false) {
        spare.losses.extend(search.loss(vec![clue], true)?);
    }
    context.watch.report(|| "looking for clues that can go together".into());
    let mut together = Vec::new();
    for clue in spare.each(false, true) {
        together.push(clue);
        let tried = search.without(&together, false, CONFLICTS_TOGETHER)?;
        if !matches!(tried, Some(Tried::Unique(..))) {
            together.pop();
        }
    }
    if together.len() > 1 {
        spare.losses.extend(search.loss(together, false)?);
    }
    Ok(())
}

enum Tried {
    /// The puzzle that is left and its solution, which is not yet proved the only one.
    Unique(Box<Instance>, Solution),
    Not(Effect),
}

impl Search<'_> {
    fn loss(&self, clues: Vec<usize>, hides: bool) -> Result<Option<Loss>, Stop> {
        let effect = match self.without(&clues, hides, -1)? {
            None => return Ok(None),
            Some(Tried::Not(effect)) => effect,
            Some(Tried::Unique(lighter, solution)) => {
                Effect::Unique(proof(&lighter, &solution, self.context)?)
            }
        };
        Ok(Some(Loss { clues, hides, effect }))
    }

    /// It is `None` if there is nothing to take away, or the genre refuses what would be left.
    fn without(&self, clues: &[usize], hides: bool, conflicts: i32) -> Result<Option<Tried>, Stop> {
        let taken = clues.iter().flat_map(|&clue| self.clues[clue].taken_away(self.puzzle, hides));
        let (edits, limits) = (taken.collect_vec(), &self.context.limits());
        let lighter = match self.puzzle.edited(&edits, limits) {
            Ok(lighter) if !edits.is_empty() => lighter,
            Err(RuleError::Stopped(stop)) => return Err(stop),
            _ => return Ok(None),
        };
        let Some(board) = lighter.same_board(self.puzzle, self.solution) else {
            return Ok(Some(Tried::Not(Effect::Spoilt)));
        };
        if Evaluator::new(&lighter, limits).first_unmet(&board)?.is_some() {
            return Ok(Some(Tried::Not(Effect::Spoilt)));
        }
        Ok(match rival(&lighter, &board, conflicts, self.context)? {
            Trial::Possible(rival) => Some(Tried::Not(Effect::Rival(Solution::of(&rival)))),
            Trial::Clash(_) => Some(Tried::Unique(Box::new(lighter), Solution::of(&board))),
            Trial::Undecided => None,
        })
    }
}
