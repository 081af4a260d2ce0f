//! Whether a known solution is the only one.

use gridproof_check::rules::{Instance, Partial};
use itertools::Itertools;

use super::boards::with_boards;
use super::{Found, sat};
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, Trial, failure};
use crate::problems::puzzle::{Demands, NoMore, Solution, Task};

/// As many solutions as there are, up to two, with no proof.
pub fn first_two(puzzle: &Instance, context: &Context) -> Result<Vec<Solution>, Stop> {
    let demands = Demands::of(puzzle, &Task::Check);
    with_boards(&demands, context, |boards| {
        let mut solutions = Vec::new();
        while solutions.len() < 2 {
            let solution = match boards.find(&[], -1)? {
                Trial::Possible(board) => Solution::of(&board),
                Trial::Clash(_) => break,
                Trial::Undecided => return Err(failure("the solver gave no answer")),
            };
            boards.trials.add(&demands.other_than(&solution, boards.has));
            solutions.push(solution);
        }
        Ok(solutions)
    })
}

/// Another solution, with no proof if there is none. One that differs little tells the most, so
/// the solver starts from the known one. Negative `conflicts` set no limit.
pub fn rival(
    puzzle: &Instance,
    solution: &Partial,
    conflicts: i32,
    context: &Context,
) -> Result<Trial<Vec<Option<i64>>>, Stop> {
    let demands = Demands::of(puzzle, &Task::Check);
    with_boards(&demands, context, |boards| {
        let same = demands.literals_of(solution, boards.has).into_iter().map(|(_, it)| it);
        boards.trials.prefer(&same.collect_vec());
        boards.trials.add(&demands.other_than(&Solution::of(solution), boards.has));
        boards.find(&[], conflicts)
    })
}

/// The proof for a solution that has no rival.
pub fn proof(puzzle: &Instance, solution: &Solution, context: &Context) -> Result<NoMore, Stop> {
    let (demands, mut found) =
        (Demands::of(puzzle, &Task::Check), Found::new(Some(2), None, context));
    found.add(solution.clone());
    sat::list(&demands, &mut Default::default(), &mut found, context)?
        .ok_or_else(|| failure("a puzzle that seemed to have one solution has two"))
}
