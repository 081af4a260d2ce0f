//! Forced values, clashes, hints and grades against brute force on tiny puzzles.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridproof_check::grid::{Cell, Size};
use gridproof_check::rules::{Case, Evaluator, Instance, Lemma, Partial, RuleFiles, Thing};
use itertools::Itertools;

use super::steps::is_written;
use super::{Deduction, Grade, HintKind, Hinted, grade_within};
use crate::base::watch::Limits;
use crate::engine::question::{Question, Reported};
use crate::engine::rules::testing::{all_boards, good_boards};
use crate::engine::solvers::Solver;
use crate::engine::solvers::testing::context;
use crate::engine::testing::{Searched, searched};
use crate::problems::puzzle::answers::cells_of;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::Grid;
use crate::problems::puzzle::questions::{Check, Grading, Hint, Rules};
use crate::problems::puzzle::search::cases::{clues_read, values_on};
use crate::problems::puzzle::search::search;
use crate::problems::puzzle::solved::partial_json;
use crate::problems::puzzle::{Answer, Clash, METHOD, NoMore, Problem, Task, place_of_case};

type Values = Vec<Option<i64>>;

/// Each with a size, a layer, and the fields to choose from.
const GENRES: [(&str, [usize; 2], &str, &str); 11] = [
    ("nurikabe", [3, 3], "number", "1234?............"),
    ("kurodoko", [3, 3], "number", "2345............"),
    ("lightup", [3, 3], "number", "012?............"),
    ("hitori", [3, 3], "number", "123"),
    ("norinori", [3, 3], "room", "AAB"),
    ("slither", [3, 1], "number", "123.."),
    ("mashu", [3, 3], "pearl", "WB.............."),
    ("shikaku", [3, 2], "number", "23?....."),
    ("tapa", [3, 3], "runs", "1235..................."),
    ("nurimisaki", [3, 3], "number", "23?............"),
    ("sudoku", [3, 3], "digit", "123..."),
];

fn grid_of([width, height]: [usize; 2], layer: &str, fields: &str) -> Grid {
    let mut grid = Grid::blank(Size { width, height });
    grid.put(layer, fields.chars().filter(|it| *it != ' ').map(String::from).collect());
    grid
}

fn puzzle(genre: &str, grid: &Grid) -> Problem {
    Problem { rules: Genre::shipped(genre).unwrap().unwrap().puzzle(grid), task: Task::Check }
}

/// Each with its instance and all its solutions.
fn tiny_puzzles(seed: u64, rounds: usize) -> Vec<(Problem, Instance, Vec<Values>)> {
    let mut rng = Rng::with_seed(seed);
    let all = (0..rounds).flat_map(|_| GENRES).map(|(genre, size, layer, choices)| {
        let field = |_| char::from(*rng.choice(choices.as_bytes()).unwrap());
        let fields: String = (0..size[0] * size[1]).map(field).collect();
        let problem = puzzle(genre, &grid_of(size, layer, &fields));
        let instance = problem.instance(&Limits::none()).unwrap();
        let solutions = good_boards(&instance, &instance.given);
        (problem, instance, solutions)
    });
    all.collect()
}

fn hint(problem: &Problem, all: bool, saved: Option<Grid>) -> Hinted {
    let hint = Hint { rules: Rules(problem.rules.clone()), all, saved };
    hint.answer(1, &context(Solver::Auto, 1)).unwrap().answer.unwrap()
}

fn common(solutions: &[Vec<Option<i64>>]) -> Vec<Option<i64>> {
    let value = |at: usize| solutions.iter().map(|it| it[at]).all_equal_value().ok().flatten();
    (0..solutions[0].len()).map(value).collect()
}

/// The boards with these values on which none of the chosen cases is broken.
fn boards_under(
    instance: &Instance,
    (values, rules): (&Partial, &[usize]),
    is_chosen: impl Fn(usize, &Case) -> bool,
) -> Vec<Vec<Option<i64>>> {
    let mut evaluator = Evaluator::new(instance, &Limits::none());
    let mut boards = all_boards(instance, values);
    boards.retain(|board| {
        rules.iter().all(|&rule| {
            evaluator.holds(rule, board).unwrap() == Some(true) || {
                let cases = evaluator.cases(rule, board).unwrap();
                cases.iter().all(|case| case.holds == Some(true) || !is_chosen(rule, case))
            }
        })
    });
    boards
}

/// It has only the rules that it names, at the clues that it names, and the values in its cells.
fn assert_follows(deduction: &Deduction, instance: &Instance, before: &Partial) {
    let is_named = |variable: usize| {
        let mut cells = instance.variables[variable].place.cells().into_iter();
        cells.all(|cell| deduction.cells.contains(&cell) || !instance.board.has(cell))
    };
    let values = (0..before.len()).map(|it| before[it].filter(|_| is_named(it))).collect_vec();
    let mut rules = instance.all_rules();
    rules.retain(|&rule| deduction.rules.contains(&instance.rules.rules[rule].name));
    let is_chosen = |rule: usize, case: &Case| match case.about.first() {
        Some(place @ Thing::Cell(cell)) if !deduction.clues.contains(cell) => {
            clues_read(instance, rule).iter().all(|layer| !layer.fixed.contains_key(place))
        }
        _ => true,
    };
    for board in boards_under(instance, (&values, &rules), is_chosen) {
        let mut decided = deduction.step.decided.iter();
        assert!(decided.all(|&(at, value)| board[at] == Some(value)), "{}", deduction.words);
    }
}

#[test]
fn the_forced_values_are_those_that_all_solutions_share() {
    let mut partly_forced = 0;
    for (problem, instance, solutions) in tiny_puzzles(1, 5).into_iter().filter(|it| it.2.len() > 1)
    {
        let outcome = Check::new(Rules(problem.rules)).answer(1, &context(Solver::Auto, 1));
        let report = outcome.unwrap().into_report();
        let json: serde_json::Value = serde_json::from_str(&report.json_lines()[0]).unwrap();
        let common = common(&solutions);
        let open = common.iter().positions(Option::is_none);
        let cells = cells_of(&instance, open);
        assert_eq!(json["forced"], partial_json(&instance, &common));
        assert_eq!(json["cells"], serde_json::json!(cells));
        assert_eq!(json["forced_complete"], true);
        assert_eq!(json["unchecked"], serde_json::json!(["forced", "forced_complete", "cells"]));
        partly_forced += usize::from(common != instance.given);
    }
    assert!(partly_forced > 5, "{partly_forced}");
}

#[test]
fn the_cases_of_a_clash_really_clash() {
    let mut with_cases = 0;
    for (problem, instance, _) in tiny_puzzles(2, 4).into_iter().filter(|it| it.2.is_empty()) {
        let Answer::Clash { clash, .. } = checked(&problem).answer else { panic!("{problem:?}") };
        let given = instance.given.iter().enumerate();
        let values = given.map(|(at, it)| it.filter(|_| clash.given.contains(&at))).collect_vec();
        let is_chosen = |rule: usize, case: &Case| {
            clash.cases.iter().all(|it| it.0 != rule)
                || clash.cases.contains(&(rule, place_of_case(&case.about)))
        };
        let boards = boards_under(&instance, (&values, &clash.rules), is_chosen);
        assert!(boards.is_empty(), "{problem:?}: {clash:?}");
        with_cases += usize::from(!clash.cases.is_empty());
    }
    assert!(with_cases > 8, "{with_cases}");
}

fn checked(problem: &Problem) -> Searched<Problem> {
    let instance = problem.instance(&Limits::none()).unwrap();
    searched(problem, Solver::Auto, |context| search(&instance, &Task::Check, 1, context))
}

#[test]
fn a_clash_has_only_the_clues_that_matter_and_cannot_be_made_stronger() {
    let rules = "clue number\nunknown mine\ngiven number\n  1....\n  ..4..\n  ...0.\n  1....\n\
        rule \"counts\" every cell with a number has (number of the cell) mine neighbours\n\
        rule \"some\" some cell is mine";
    let problem = Problem { rules: RuleFiles::one("test", rules), task: Task::Check };
    let found = checked(&problem);
    let Answer::Clash { clash, no_more } = found.answer.clone() else { panic!() };
    let [four, zero] = [Cell::new(1, 2), Cell::new(2, 3)].map(|cell| (0, vec![cell]));
    assert_eq!(
        clash,
        Clash { rules: vec![0], given: vec![], cases: vec![four.clone(), zero.clone()] }
    );
    assert!(found.proved.reason.ends_with("the rule \"counts\" at (2,3) and (3,4)."));

    let mut with_lemma = no_more.clone();
    if let NoMore::Refuted { lemmas, .. } = &mut with_lemma {
        // It breaks the 1 in the corner.
        lemmas.push(Lemma { rule: 0, path: Vec::new(), values: vec![(1, 0), (5, 0)] });
    }
    let tilings = NoMore::Tilings { method: METHOD.into(), order: Vec::new() };
    for (cases, no_more, reason) in [
        (vec![four.clone()], &no_more, "lrat"),
        (vec![zero.clone(), four.clone()], &no_more, "not in rising order"),
        (vec![four, (1, zero.1)], &no_more, "a case of a rule that is not in force"),
        (clash.cases.clone(), &with_lemma, "a lemma is about a case that is not in force"),
        (clash.cases.clone(), &tilings, "tilings cannot show that single cases clash"),
    ] {
        let answer =
            Answer::Clash { clash: Clash { cases, ..clash.clone() }, no_more: no_more.clone() };
        found.assert_rejects(&problem, &answer, reason);
    }
}

#[test]
fn the_steps_follow_from_what_they_name_and_reach_all_that_is_forced() {
    let mut grades = BTreeSet::new();
    for (problem, instance, solutions) in tiny_puzzles(3, 5) {
        let hinted = hint(&problem, true, None);
        let grade = grade_within(&instance, Grade::Hard, &Limits::none()).unwrap();
        assert!(grade.is_none() || solutions.len() == 1, "{problem:?}");
        if solutions.is_empty() {
            assert!(matches!(hinted.kind, HintKind::Unsolvable | HintKind::Mistake), "{problem:?}");
            continue;
        }
        let (common, mut board) = (common(&solutions), instance.given.clone());
        // What goes without saying is no step, and puts nothing on the board but a clue.
        let said =
            hinted.deductions.iter().flat_map(|it| &it.step.decided).map(|it| it.0).collect_vec();
        let has_clues = instance.layers.iter().any(|layer| !layer.fixed.is_empty());
        for at in (0..board.len()).filter(|at| has_clues && !said.contains(at)) {
            let is_clue = instance
                .layers
                .iter()
                .any(|it| it.fixed.contains_key(&instance.variables[at].place));
            board[at] = common[at].filter(|&value| is_clue || !is_written(&instance, (at, value)));
        }
        for deduction in &hinted.deductions {
            assert_follows(deduction, &instance, &board);
            for &(variable, value) in &deduction.step.decided {
                assert_eq!(common[variable], Some(value), "{problem:?}: {}", deduction.words);
                board[variable] = Some(value);
            }
            grades.insert(deduction.grade);
        }
        let written =
            |board| values_on(board).filter(|&it| is_written(&instance, it)).collect_vec();
        assert_eq!(written(&board), written(&common), "{problem:?}");
        assert_eq!(hinted.is_ambiguous, solutions.len() > 1, "{problem:?}");
        let first = hint(&problem, false, None);
        assert_eq!((first.kind, first.words), (hinted.kind, hinted.words));
    }
    assert!(grades.len() > 2, "{grades:?}");
}

#[test]
fn a_hint_names_its_rule_and_clue_and_points_out_mistakes() {
    let problem = puzzle("lightup", &grid_of([3, 3], "number", "... .4. ..."));
    let saved = |fields| Some(grid_of([3, 3], "light", fields));
    let next = hint(&problem, false, saved(".x. x.. ..."));
    assert_eq!(next.kind, HintKind::Deduction);
    let all = hint(&problem, true, None).deductions;
    let words = "(1,2), (2,1), (2,3) and (3,2) have a light, by the rule";
    assert!(
        all[0].words.starts_with(words) && all[0].words.ends_with("and the 4 at (2,2)."),
        "{all:?}"
    );

    let wrong = hint(&problem, false, saved("xx. ... ..."));
    assert_eq!((wrong.kind, &wrong.mistakes), (HintKind::Mistake, &[Cell::new(0, 0)].into()));
    assert!(wrong.words.starts_with("There is a mistake: take back (1,1)."), "{}", wrong.words);
    assert_eq!(hint(&problem, false, saved(".x. x.x .x.")).kind, HintKind::Solved);

    let open = puzzle("lightup", &Grid::blank(Size { width: 2, height: 2 }));
    assert_eq!(hint(&open, false, None).kind, HintKind::Ambiguous);
    let both = hint(&open, false, Some(grid_of([2, 2], "light", "xx ..")));
    assert!(both.words.contains("(1,1) and (1,2) cannot all be right"), "{}", both.words);
    assert!(both.into_report().json_lines()[0].contains("\"checked\":false"));
}

#[test]
fn singles_are_easy_and_a_grade_stops_at_its_limit() {
    let sudoku = puzzle("sudoku", &grid_of([4, 4], "digit", "1... ..2. .3.. ...4"));
    let outcome = Grading::new(Rules(sudoku.rules)).answer(1, &context(Solver::Auto, 1)).unwrap();
    assert_eq!(outcome.answer.unwrap().grade, Some(Grade::Easy));

    // Either value of (1,2) calls for (1,1), which no one rule shows.
    let rules = "board 2x1\nunknown lit\n\
        rule \"one\" cell(1, 1) is lit or cell(1, 2) is lit\n\
        rule \"two\" cell(1, 1) is lit or cell(1, 2) is not lit\n\
        rule \"three\" cell(1, 1) is not lit or cell(1, 2) is lit";
    let problem = Problem { rules: RuleFiles::one("test", rules), task: Task::Check };
    let instance = problem.instance(&Limits::none()).unwrap();
    let within = |most| grade_within(&instance, most, &Limits::none()).unwrap();
    assert_eq!([Grade::Easy, Grade::Hard].map(within), [None, Some(Grade::Medium)]);
}
