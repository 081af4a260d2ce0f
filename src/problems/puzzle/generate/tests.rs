//! Generated puzzles are unique, look as they were asked to, and come again with their seed.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Cell, Symmetry, Turn};
use gridproof_check::proof::Checker;
use gridproof_check::rules::{Evaluator, Instance, Layer};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::{Generate, GeneratedPuzzle, Maker, Plan};
use crate::base::watch::{Limits, Watch};
use crate::engine::question::Question;
use crate::engine::solvers::{Context, Solver};
use crate::io::inputs::Inputs;
use crate::io::rules::shipped_genres;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::hints::{Grade, grade_within};
use crate::problems::puzzle::questions::Check;
use crate::problems::puzzle::{Answer, Problem, Solution, Task, UniqueGrid};
use crate::problems::rule_flags::Rules;

/// A genre with no notes.
const MINES: &str = "clue number from 0 to 8\nunknown mine\n\
    rule \"clues\" no clued cell is mine\n\
    rule \"counts\" for every cell c with a number, surroundings of c has (number of c) mine cells\n";

fn context(seed: u64, threads: usize) -> Context {
    Context::new(Solver::Auto, seed, threads, Watch::new())
}

fn sized(genre: Rules, size: &str) -> Generate {
    Generate { size: Some(size.parse().unwrap()), ..Generate::new(genre) }
}

fn shipped(names: &[&str], size: &str) -> Generate {
    sized(Rules::open(names).unwrap(), size)
}

fn puzzles(question: &Generate, count: usize, context: &Context) -> Vec<GeneratedPuzzle> {
    let outcome = question.answer(count, context).unwrap();
    assert_eq!(outcome.stopped(), None, "{}", question.name);
    outcome.answer.unwrap().value().puzzles.clone()
}

fn one(question: &Generate) -> Arc<Instance> {
    let puzzle = puzzles(question, 1, &context(1, 1)).remove(0);
    let check = Check::new(puzzle.rules).answer(1, &context(2, 1)).unwrap();
    assert_eq!(check.answer.unwrap().proved().verdict, Verdict::Unique, "{}", question.name);
    assert!(!puzzle.solution.solution.0.is_empty(), "{}", question.name);
    puzzle.solution.instance
}

fn layer<'a>(instance: &'a Instance, name: &str) -> &'a Layer {
    &instance.layers[instance.rules.layers.iter().position(|it| it.name == name).unwrap()]
}

#[test]
fn every_genre_has_a_small_puzzle() {
    for name in shipped_genres() {
        one(&shipped(&[&name], if name == "sudoku" { "4x4" } else { "5x5" }));
    }
}

#[test]
fn variants_of_sudoku_bring_their_cages_thermometers_and_boxes() {
    let killer = one(&shipped(&["sudoku", "killer"], "4x4"));
    assert_eq!(layer(&killer, "total").fixed.len(), layer(&killer, "cage").places.len());
    assert!(!layer(&one(&shipped(&["sudoku", "thermometers"], "6x6")), "tube").places.is_empty());
    let boxes = |names| layer(&one(&shipped(names, "6x6")), "box").places.clone();
    assert_ne!(boxes(&["sudoku", "irregular"]), boxes(&["sudoku"]));
}

#[test]
fn a_genre_without_notes_has_puzzles_that_brute_force_finds_unique() {
    let question = sized(Rules::parse(MINES).unwrap(), "3x3");
    for puzzle in puzzles(&question, 4, &context(3, 1)) {
        let mut evaluator = Evaluator::new(&puzzle.solution.instance, &Limits::none());
        let boards = (0..9).map(|_| [Some(0), Some(1)]).multi_cartesian_product();
        let good = boards.filter(|board| evaluator.first_unmet(board).unwrap().is_none());
        assert_eq!(good.collect_vec(), [puzzle.solution.board()]);
    }
}

#[test]
fn clues_and_regions_have_the_symmetry() {
    let cases = [
        ("slither", "number", Symmetry::C4, Turn::QUARTER),
        ("lightup", "number", Symmetry::Rot2, Turn::HALF),
        ("heyawake", "room", Symmetry::Mirror, Turn::LEFT_RIGHT),
    ];
    for (genre, name, symmetry, turn) in cases {
        let instance = one(&Generate { symmetry, ..shipped(&[genre], "5x5") });
        let (layer, size) = (layer(&instance, name), instance.board.size());
        let places: BTreeSet<_> = match name {
            "room" => layer.places.iter().cloned().collect(),
            _ => layer.fixed.keys().cloned().collect(),
        };
        let images = places.iter().map(|it| it.moved(&|cell: Cell| turn.of_cell(cell, size)));
        assert!(!places.is_empty());
        assert_eq!(images.collect::<BTreeSet<_>>(), places, "{genre}");
    }
}

#[test]
fn a_puzzle_has_the_grade_that_was_asked_for() {
    for (genre, grade) in
        [("lightup", Grade::Easy), ("slither", Grade::Hard), ("starbattle", Grade::Medium)]
    {
        let instance = one(&Generate { grade: Some(grade), ..shipped(&[genre], "5x5") });
        assert_eq!(
            grade_within(&instance, Grade::Expert, &Limits::none()),
            Ok(Some(grade)),
            "{genre}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    let question = shipped(&["kurodoko"], "4x4");
    let made = |seed, threads| {
        puzzles(&question, 3, &context(seed, threads)).into_iter().map(|it| it.rules).collect_vec()
    };
    assert_eq!(made(5, 1), made(5, 3));
    assert_ne!(made(5, 1), made(6, 1));
}

#[test]
fn a_look_binds_the_solution_and_not_the_player() {
    let text = format!("{MINES}note look \"exactly 2 mine cells\"");
    let puzzle = puzzles(&sized(Rules::parse(&text).unwrap(), "4x4"), 1, &context(1, 1)).remove(0);
    assert_eq!(puzzle.solution.solution.0.len(), 2);
    assert_eq!(puzzle.solution.instance.rules.rules.len(), 2);
}

#[test]
fn a_genre_with_no_puzzle_ends_with_advice() {
    let genre = Rules::parse("unknown taken\nrule \"odd\" exactly 5 taken cells").unwrap();
    let outcome = sized(genre, "2x2").answer(1, &context(1, 1)).unwrap();
    assert!(outcome.answer.is_none());
    assert!(outcome.stopped().unwrap().contains("try another size"));
}

#[test]
fn a_bad_note_is_refused_with_its_place() {
    let cases = [
        ("note size \"big\"", "column 12: this is no size"),
        ("note generate \"numbr stays\"", "did you mean `number`?"),
        ("note generate \"number fills 120%\"", "`120` is not a whole number from 1 to 100"),
        ("note generate \"mine is rectangular\"", "cannot read this of `mine`"),
        ("note generate \"number is once in each mine\"", "`mine` has to be regions"),
        ("note generate \"number from 20 to 30\"", "none of these is a value of `number`"),
        ("note generate \"number from 1 to widht\"", "column 33"),
        ("note look \"no cell is mien\"", "column 23"),
    ];
    for (note, expected) in cases {
        let question = Generate::new(Rules::parse(&format!("{MINES}{note}")).unwrap());
        let error = question.answer(1, &context(1, 1)).unwrap_err().to_string();
        assert!(error.contains("line 5") && error.contains(expected), "{error}");
    }
    let turned = Generate { symmetry: Symmetry::C4, ..shipped(&["slither"], "5x4") };
    let error = turned.answer(1, &context(1, 1)).unwrap_err().to_string();
    assert!(error.contains("needs a square board"), "{error}");
}

#[test]
fn the_checker_rejects_a_false_list_of_puzzles() {
    let genre = Genre::read("lightup".as_ref(), &[], &Inputs::default()).unwrap();
    let plan = Plan::new(&genre, "4x4".parse().ok(), Symmetry::None).unwrap().settled(0);
    let context = context(1, 1);
    let made = || {
        let attempt = |seed| {
            Maker { plan: &plan, context: &context, rng: fastrand::Rng::with_seed(seed) }
                .attempt(None)
                .unwrap()
        };
        (0..).find_map(attempt).unwrap().1.0
    };
    let problem = Problem { rules: genre.files.clone(), task: Task::Generate };
    let judged = |all: Vec<UniqueGrid>| {
        let mut proofs = context.proofs();
        let checker = Checker::new(&mut *proofs, Limits::none());
        Accepted::new(&problem, &Answer::Generated(all), checker).map_err(|it| it.to_string())
    };
    let (honest, again) = (made(), made());
    assert_eq!(judged(vec![honest.clone()]).unwrap().proved().verdict, Verdict::Found);
    let mut with_rule = honest.clone();
    with_rule.grid.text += "rule \"more\" 1 = 1\n";
    let unsolved = UniqueGrid { solution: Solution(Vec::new()), ..honest.clone() };
    let cases = [
        (vec![honest, again], "puzzle 2 is like an earlier one"),
        (vec![with_rule], "that its genre lacks"),
        (vec![unsolved], "breaks the rule"),
        (Vec::new(), "has no puzzle"),
    ];
    for (all, reason) in cases {
        let rejection = judged(all).unwrap_err();
        assert!(rejection.contains(reason), "{rejection}");
    }
}
