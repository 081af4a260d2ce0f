//! The checker for answers about domino puzzles.

use std::collections::HashSet;

use super::encode::{Goal, encode};
use super::rules::{Cover, Puzzle, sorted};
use super::{Answer, Made, NoMore, Problem, Recipe};
use crate::proof::{Checker, Refutation, Rejection, reject, require};
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

pub fn verify(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    match (problem, answer) {
        (Problem::Check(puzzle), Answer::Covers { covers, no_more }) => {
            let no_more = check_covers(puzzle, covers, no_more.as_ref(), checker)?;
            let which = format!("of {}", puzzle.in_words());
            let is_complete = no_more.is_some();
            let mut proved = Proved::of_list(covers.len(), ("cover", &which), false, no_more)?;
            proved.verdict = proved.verdict.of_puzzle(covers.len(), is_complete);
            Ok(proved)
        }
        (Problem::Count(puzzle), Answer::Covers { covers, no_more }) => {
            let no_more = check_covers(puzzle, covers, no_more.as_ref(), checker)?;
            Proved::of_list(
                covers.len(),
                ("cover", &format!("of {}", puzzle.in_words())),
                true,
                no_more,
            )
        }
        (Problem::Pack(puzzle), Answer::Packed { laid, no_better }) => {
            check_packing(puzzle, laid, no_better.as_ref(), checker)
        }
        (Problem::Generate(recipe), Answer::Puzzles(made)) => check_made(recipe, made, checker),
        _ => reject!("the answer is to another kind of question"),
    }
}

/// Returns the reason why there are no more covers, if one is given.
fn check_covers(
    puzzle: &Puzzle,
    covers: &[Cover],
    no_more: Option<&NoMore>,
    checker: &mut Checker,
) -> Result<Option<String>, Rejection> {
    puzzle.within_limits().map_err(Rejection::Wrong)?;
    let mut met = HashSet::new();
    for (cover, number) in covers.iter().zip(1..) {
        checker.watch.go_on()?;
        if let Some(fault) = puzzle.cover_fault(cover) {
            reject!("cover {number} breaks the rules: {fault}");
        }
        require!(met.insert(sorted(cover)), "cover {number} is the same as an earlier one");
    }
    Ok(match no_more {
        None => None,
        Some(NoMore::Argument(argument)) => {
            require!(argument.holds(puzzle), "the counting argument does not apply");
            Some(argument.in_words(puzzle))
        }
        Some(NoMore::Refuted(proof)) => {
            check_no_other(puzzle, Goal::Cover, covers, proof, checker)?;
            let other = if covers.is_empty() { "" } else { " other" };
            Some(format!("A checked proof rules out every{other} way to lay the tiles."))
        }
    })
}

/// Accepts only if the goal cannot be met in any but the `known` ways, each of the whole hand.
pub fn check_no_other(
    puzzle: &Puzzle,
    goal: Goal,
    known: &[Cover],
    proof: &Refutation,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let (mut model, places) = encode(puzzle, goal);
    model.exclude_all(known.iter().map(|cover| places.excluding(cover)))?;
    checker.refute(&model, proof)
}

fn check_packing(
    puzzle: &Puzzle,
    laid: &Cover,
    no_better: Option<&Refutation>,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    puzzle.within_limits().map_err(Rejection::Wrong)?;
    if let Some(fault) = puzzle.laying_fault(laid) {
        reject!("the packing breaks the rules: {fault}");
    }
    let statement =
        format!("On {}, {} can lie at once", puzzle.in_words(), counted(laid.len(), "tile"));
    let reason = match no_better {
        _ if laid.len() == puzzle.hand.len() => "That is all of them.".into(),
        None => return Ok(Proved::new(Verdict::Found, statement + ".", "More may fit.")),
        Some(proof) => {
            check_no_other(puzzle, Goal::Lay(laid.len() + 1), &[], proof, checker)?;
            format!("A checked proof rules out {} or more.", laid.len() + 1)
        }
    };
    Ok(Proved::new(Verdict::Optimal(laid.len()), statement + ", and no more.", reason))
}

fn check_made(recipe: &Recipe, made: &[Made], checker: &mut Checker) -> Result<Proved, Rejection> {
    recipe.within_limits().map_err(Rejection::Wrong)?;
    let mut forms = HashSet::new();
    for (Made { puzzle, cover, no_other }, number) in made.iter().zip(1..) {
        let within = |rejection: Rejection| rejection.within(format_args!("puzzle {number}"));
        let covers = std::slice::from_ref(cover);
        check_covers(puzzle, covers, None, checker).map_err(within)?;
        if let Some(fault) = recipe.fault(puzzle) {
            reject!("puzzle {number} breaks the rules: {fault}");
        }
        require!(forms.insert(puzzle.board.canonical()), "puzzle {number} is like an earlier one");
        check_no_other(puzzle, Goal::Cover, covers, no_other, checker).map_err(within)?;
    }
    let mut proved = Proved::of_list(made.len(), ("puzzle", &recipe.in_words()), false, None)?;
    proved.reason += " A checked proof rules out any second solution.";
    Ok(proved)
}
