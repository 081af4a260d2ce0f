//! The checker for answers about sliding blocks.

use super::encode::encode;
use super::moves::TrayMoves;
use super::rules::Level;
use super::{Answer, NoShorter, Problem, SlideSolution};
use crate::grid::Board;
use crate::proof::moves::{Labels, Lengths, Moves};
use crate::proof::states::{check_least, check_win};
use crate::proof::{Checker, Distinct, Generator, Rejection, reject, require};
use crate::sealed::Sealed;
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

pub(crate) fn verify(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    match (problem, answer) {
        (Problem::Solve(level), Answer::Solved(solution)) => solved(level, solution, checker),
        (Problem::Solve(level), Answer::Unsolvable(states)) => unsolvable(level, states, checker),
        (Problem::Generate(lengths), Answer::Levels(levels)) => lengths.check_all(levels, checker),
        _ => reject!("the answer is to another kind of question"),
    }
}

fn solved(
    level: &Level,
    solution: &SlideSolution,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let (moves, least) = check_solution(level, solution, checker)?;
    let takes = format!("A solution of {} takes {}", level.in_words(), counted(moves, "move"));
    if least == moves {
        let statement = format!("{takes}, and none is shorter.");
        let reason = "The moves were replayed, and checked evidence rules out fewer.";
        return Ok(Proved::new(Verdict::Optimal(moves), statement, reason));
    }
    let reason = match least {
        0 => "There may be a shorter one.".into(),
        _ => format!("There may be a shorter one, but none below {least}."),
    };
    Ok(Proved::new(Verdict::Found, format!("{takes}."), reason))
}

/// Play never leaves the listed states, except for one from which the target could not reach its
/// goal even if it were alone. None of them is won.
fn unsolvable(level: &Level, states: &Labels, checker: &mut Checker) -> Result<Proved, Rejection> {
    level.within_limits().map_err(Rejection::Wrong)?;
    let tray = TrayMoves::new(level);
    let start = tray.start();
    check_least(&tray, &start, None, states, checker)?;
    let reason = match tray.least_left(&start) {
        None => "The target could not get there even with no other piece in the tray.",
        Some(_) => {
            "A checked set of states has the start and no goal, and no move leads out of it."
        }
    };
    let statement = format!("There is no solution of {}.", level.in_words());
    Ok(Proved::new(Verdict::None, statement, reason))
}

/// Returns the solution's moves, and the fewest that any could have.
fn check_solution(
    level: &Level,
    solution: &SlideSolution,
    checker: &mut Checker,
) -> Result<(usize, usize), Rejection> {
    level.within_limits().map_err(Rejection::Wrong)?;
    let tray = TrayMoves::new(level);
    let moves = check_win(&tray, &solution.line, &checker.limits)?;
    let Some((least, evidence)) = &solution.least else { return Ok((moves, 0)) };
    require!((1..=moves).contains(least), "the lower bound is 0, or above the solution");
    match evidence {
        NoShorter::States(states) => {
            check_least(&tray, &tray.start(), Some(*least), states, checker)?
        }
        NoShorter::Refuted(proof) => {
            let (shorter_win, _) = encode(level, least - 1, &checker.limits)?;
            checker.refute(&shorter_win, proof)?
        }
    }
    Ok((moves, *least))
}

impl Sealed for Lengths {}

impl Generator for Lengths {
    type Problem = Problem;
    type Answer = Answer;
    type Item = (Level, SlideSolution);
    type Form = Board;
    const NOUN: &'static str = "level";

    fn check_limits(&self) -> Result<(), Rejection> {
        // Any lengths may be asked for.
        Ok(())
    }

    fn check_item(
        &self,
        (level, solution): &Self::Item,
        name: &str,
        checker: &mut Checker,
    ) -> Result<Self::Form, Rejection> {
        let (moves, least) =
            check_solution(level, solution, checker).map_err(|cause| cause.within(name))?;
        // The shortest solution lies between these two.
        require!(self.holds(least) && self.holds(moves), "{name} is not shown to take {self}");
        Ok(level.board.canonical())
    }

    fn conclude(
        &self,
        levels: &[Self::Item],
        _: &Distinct<Self::Form>,
    ) -> Result<Proved, Rejection> {
        // Each level brings its own way to count moves, and a length means nothing without it.
        let mut counting = String::new();
        for (level, _) in levels {
            let own = level.metric_in_words() + level.rails_in_words();
            let agrees = counting.is_empty() || counting == own;
            require!(agrees, "the levels differ in their metric or their rails");
            counting = own;
        }
        let which = format!("whose shortest solution takes {self} by {counting}");
        Proved::of_list(levels.len(), ("sliding level", &which), false, None)
    }

    fn into_parts(self, levels: Vec<Self::Item>) -> (Problem, Answer) {
        (Problem::Generate(self), Answer::Levels(levels))
    }
}
