//! The checker for answers about domino puzzles.

use super::encode::{Goal, encode};
use super::rules::{Cover, Puzzle, sorted};
use super::{Answer, Barrier, GeneratedPuzzle, NoMore, Problem, Recipe};
use crate::grid::Board;
use crate::proof::{
    Checker, Distinct, Generator, Refutation, Rejection, check_distinct, reject, require,
};
use crate::sealed::Sealed;
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

pub(crate) fn verify(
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
            let which = format!("of {}", puzzle.in_words());
            Proved::of_list(covers.len(), ("cover", &which), true, no_more)
        }
        (Problem::Pack(puzzle), Answer::Packed { laid, no_better, barrier, bound }) => {
            let mut proved =
                check_packing(puzzle, laid, no_better.as_ref(), barrier.as_ref(), checker)?;
            if let Some((most, proof)) = bound {
                let is_open = proved.verdict == Verdict::Found;
                require!(is_open && *most < puzzle.hand.len(), "the bound says nothing");
                check_no_other(puzzle, Goal::Lay(most + 1), &[], proof, checker)?;
                proved.reason = format!("More may fit, but a checked proof allows at most {most}.");
            }
            Ok(proved)
        }
        (Problem::Generate(recipe), Answer::Puzzles(puzzles)) => recipe.check_all(puzzles, checker),
        (Problem::Count(_), Answer::Tree(tree)) => {
            tree.agrees_with(super::counting::count(problem, &tree.plan, checker)?)
        }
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
    check_distinct("cover", covers, checker, |cover, name, _| match puzzle.cover_fault(cover) {
        Some(fault) => reject!("{name} breaks the rules: {fault}"),
        None => Ok(sorted(cover)),
    })?;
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
    model.exclude_all(known.iter().map(|cover| places.excluding(cover)), &checker.limits)?;
    checker.refute(&model, proof)
}

fn check_packing(
    puzzle: &Puzzle,
    laid: &Cover,
    no_better: Option<&Refutation>,
    barrier: Option<&Barrier>,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    puzzle.within_limits().map_err(Rejection::Wrong)?;
    if let Some(fault) = puzzle.laying_fault(laid) {
        reject!("the packing breaks the rules: {fault}");
    }
    let statement =
        format!("On {}, {} can lie at once", puzzle.in_words(), counted(laid.len(), "tile"));
    let reason = match (no_better, barrier) {
        _ if laid.len() == puzzle.hand.len() => "That is all of them.".into(),
        (None, None) => return Ok(Proved::new(Verdict::Found, statement + ".", "More may fit.")),
        (None, Some(barrier)) => {
            let (board, pairs) = (&puzzle.board, puzzle.matching_pairs());
            require!(
                barrier.rules_out(laid.len() + 1, board, &pairs),
                "the counting argument does not apply"
            );
            format!("{} at most {} can lie at once.", barrier.in_words(board, &pairs), laid.len())
        }
        (Some(proof), _) => {
            // The model asks for at least one more tile, so it takes in every larger packing.
            check_no_other(puzzle, Goal::Lay(laid.len() + 1), &[], proof, checker)?;
            format!("A checked proof rules out {} or more.", laid.len() + 1)
        }
    };
    Ok(Proved::new(Verdict::Optimal(laid.len()), statement + ", and no more.", reason))
}

impl Sealed for Recipe {}

impl Generator for Recipe {
    type Problem = Problem;
    type Answer = Answer;
    type Item = GeneratedPuzzle;
    type Form = Board;
    const NOUN: &'static str = "puzzle";

    fn check_limits(&self) -> Result<(), Rejection> {
        self.within_limits().map_err(Rejection::Wrong)
    }

    fn check_item(
        &self,
        GeneratedPuzzle { puzzle, cover, no_other }: &Self::Item,
        name: &str,
        checker: &mut Checker,
    ) -> Result<Self::Form, Rejection> {
        let covers = std::slice::from_ref(cover);
        check_covers(puzzle, covers, None, checker).map_err(|cause| cause.within(name))?;
        if let Some(fault) = self.fault(puzzle) {
            reject!("{name} breaks the rules: {fault}");
        }
        if let Some(fault) = self.own_fault(&puzzle.board, &checker.limits)? {
            reject!("{name} breaks the rules: {fault}");
        }
        check_no_other(puzzle, Goal::Cover, covers, no_other, checker)
            .map_err(|cause| cause.within(name))?;
        Ok(puzzle.board.canonical())
    }

    fn conclude(
        &self,
        puzzles: &[Self::Item],
        _: &Distinct<Self::Form>,
    ) -> Result<Proved, Rejection> {
        let mut proved = Proved::of_list(puzzles.len(), ("puzzle", &self.in_words()), false, None)?;
        proved.reason += " A checked proof rules out any second solution.";
        Ok(proved)
    }

    fn into_parts(self, puzzles: Vec<Self::Item>) -> (Problem, Answer) {
        (Problem::Generate(self), Answer::Puzzles(puzzles))
    }
}
