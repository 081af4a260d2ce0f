//! The checker for answers about nonograms.

use std::collections::HashSet;

use itertools::Itertools;

use super::arguments::argument;
use super::encode::{Variables, encode};
use super::logic::Known;
use super::rules::{Pixels, Puzzle, SYMBOLS, line_name};
use super::verify_repair::{check_beyond, check_repair};
use super::{Answer, NoMore, Probe, Problem, Reasoning};
use crate::grid::Size;
use crate::model::Lit;
use crate::proof::{Checker, Rejection, reject, require};
use crate::verdict::{Proved, Verdict};
use crate::words::{counted, listed};

pub fn verify(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    match (problem, answer) {
        (Problem::Check { puzzle, picture } | Problem::Count { puzzle, picture }, _) => {
            puzzle.within_limits().map_err(Rejection::Wrong)?;
            let counting = matches!(problem, Problem::Count { .. });
            match (picture.as_ref().and_then(|picture| puzzle.fault(picture)), answer) {
                (Some(fault), Answer::Mismatch) => {
                    let fits =
                        |x: &Pixels| x.size == puzzle.size() && puzzle.broken_lines(x).is_empty();
                    let what = if picture.as_ref().is_some_and(fits) {
                        "a given cell"
                    } else {
                        "its clues"
                    };
                    let statement =
                        format!("The picture of {} contradicts {what}.", puzzle.in_words());
                    Ok(Proved::new(
                        Verdict::Invalid,
                        statement,
                        format!("In the picture, {fault}."),
                    ))
                }
                (Some(fault), _) => reject!("the picture contradicts the clues: {fault}"),
                (None, Answer::Solutions { pictures, no_more }) => {
                    check_solutions(puzzle, pictures, no_more.as_ref(), counting, checker)
                }
                (None, Answer::OpenCells { pictures, no_others }) if !counting => {
                    check_open_cells(puzzle, pictures, no_others, checker)
                }
                _ => reject!("the answer is to another kind of question, or the picture fits"),
            }
        }
        (Problem::Repair(repair), Answer::Repaired { edits, unique, hurdles }) => {
            check_repair(repair, edits, unique, hurdles.as_deref(), checker)
        }
        (Problem::Repair(repair), Answer::Beyond { snags, proof }) => {
            check_beyond(repair, snags, proof, checker)
        }
        (&Problem::Generate { size, filled }, Answer::Made(made)) => {
            check_made(size, filled, made, checker)
        }
        _ => reject!("the answer is to another kind of question"),
    }
}

fn check_pictures(
    puzzle: &Puzzle,
    pictures: &[Pixels],
    checker: &Checker,
) -> Result<(), Rejection> {
    let mut met = HashSet::new();
    for (picture, number) in pictures.iter().zip(1..) {
        checker.watch.go_on()?;
        if let Some(fault) = puzzle.fault(picture) {
            reject!("solution {number} breaks the rules: {fault}");
        }
        require!(met.insert(picture), "solution {number} is the same as an earlier one");
    }
    Ok(())
}

fn check_solutions(
    puzzle: &Puzzle,
    pictures: &[Pixels],
    no_more: Option<&NoMore>,
    counting: bool,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    check_pictures(puzzle, pictures, checker)?;
    let reason = match no_more {
        None => None,
        Some(NoMore::Argument(given)) => {
            require!(
                argument(puzzle).as_ref() == Some(given),
                "the counting argument does not apply"
            );
            Some(given.in_words(puzzle))
        }
        Some(NoMore::Reasoned(reasoning)) => {
            Some(check_no_other(puzzle, pictures, reasoning, checker)?)
        }
        Some(NoMore::Clash { lines, reasoning }) => {
            let is_list = lines.is_sorted() && lines.len() <= puzzle.lines().len();
            require!(
                is_list && lines.iter().all(|x| puzzle.lines().contains(x)),
                "the lines are not a list of the puzzle's"
            );
            follow(Known::new(puzzle, Some(lines)), reasoning, None, checker)?;
            let names = listed(lines.iter().map(|&line| line_name(puzzle.size(), line)));
            let given = if puzzle.given.is_empty() { "" } else { " with the given cells" };
            Some(format!("These clues clash{given}, whatever the others are: {names}."))
        }
    };
    let is_complete = reason.is_some();
    let mut proved = Proved::of_list(
        pictures.len(),
        ("solution", &format!("of {}", puzzle.in_words())),
        counting,
        reason,
    )?;
    if !counting {
        proved.verdict = proved.verdict.of_puzzle(pictures.len(), is_complete);
    }
    Ok(proved)
}

/// Accepts only if the puzzle has no solution but the `solutions`, and says why.
pub fn check_no_other(
    puzzle: &Puzzle,
    solutions: &[Pixels],
    reasoning: &Reasoning,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    let excluding =
        |variables: &Variables| solutions.iter().map(|x| variables.excluding(x)).collect();
    follow(
        Known::new(puzzle, None),
        reasoning,
        (!solutions.is_empty()).then_some(&excluding),
        checker,
    )
}

type Excluding<'a> = &'a dyn Fn(&Variables) -> Vec<Vec<Lit>>;

/// Accepts only if no solution meets the `excluding` clauses. If there are any, a solution must be
/// known that does not.
fn follow(
    mut known: Known,
    Reasoning { line_logic, probes, proof }: &Reasoning,
    excluding: Option<Excluding>,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    let (size, watch) = (known.puzzle.size(), checker.watch);
    let mut holds = !line_logic || known.settle(watch)?;
    for &Probe(cell, colour, ref lines) in probes {
        watch.go_on()?;
        require!(
            size.holds(cell) && usize::from(colour) < SYMBOLS.len(),
            "the probe at {cell} is off the grid"
        );
        require!(
            known.refutes(size.index(cell), colour, lines, watch)?,
            "the probe at {cell} leads to no contradiction"
        );
        holds &= known.restrict(size.index(cell), !(1 << colour), watch)?;
    }
    let Some(proof) = proof else {
        require!(
            !holds || (excluding.is_some() && known.is_complete()),
            "the reasoning leaves cells open, and has no proof"
        );
        let how = match probes.len() {
            0 => "Line logic alone".into(),
            number => {
                format!("Line logic, with {} ruled out by looking ahead,", counted(number, "guess"))
            }
        };
        return Ok(format!(
            "{how} {}.",
            if holds { "solves it" } else { "runs into a contradiction" }
        ));
    };
    let (mut model, variables) = encode(&known, false)?;
    model.exclude_all(excluding.into_iter().flat_map(|clauses| clauses(&variables)))?;
    checker.refute(&model, proof)?;
    Ok(format!(
        "A checked proof rules out any {}.",
        if excluding.is_some() { "other" } else { "solution" }
    ))
}

/// By cell: whether the pictures differ there.
pub fn differences(pictures: &[Pixels]) -> Vec<bool> {
    let squares = 0..pictures.first().map_or(0, |first| first.colours.len());
    squares
        .map(|square| !pictures.iter().map(|picture| picture.colours[square]).all_equal())
        .collect()
}

fn check_open_cells(
    puzzle: &Puzzle,
    pictures: &[Pixels],
    no_others: &Reasoning,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    check_pictures(puzzle, pictures, checker)?;
    require!(pictures.len() > 1, "open cells need two solutions");
    let is_open = differences(pictures);
    let elsewhere =
        |variables: &Variables| vec![variables.differing(&pictures[0], |square| !is_open[square])];
    follow(Known::new(puzzle, None), no_others, Some(&elsewhere), checker)?;
    let open = is_open.iter().filter(|is_open| **is_open).count();
    let statement = format!(
        "There are at least 2 solutions of {}, and exactly {open} cells are open.",
        puzzle.in_words()
    );
    let reason =
        "Checked solutions differ on each of them, and a checked proof fixes every other cell.";
    Ok(Proved::new(Verdict::Multiple, statement, reason))
}

fn check_made(
    size: Size,
    filled: usize,
    made: &[(Pixels, Reasoning)],
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let mut forms = HashSet::new();
    for ((picture, unique), number) in made.iter().zip(1..) {
        checker.watch.go_on()?;
        let pixels = picture.colours.iter().filter(|colour| **colour != 0);
        require!(
            picture.size == size && pixels.eq(std::iter::repeat_n(&1, filled)),
            "picture {number} has the wrong size or density"
        );
        require!(forms.insert(picture.canonical()), "picture {number} is like an earlier one");
        check_no_other(&Puzzle::of(picture, []), std::slice::from_ref(picture), unique, checker)
            .map_err(|rejection| rejection.within(format_args!("picture {number}")))?;
    }
    let which = format!("of {size} with {} and one solution", counted(filled, "filled cell"));
    Proved::of_list(made.len(), ("nonogram", &which), false, None)
}
