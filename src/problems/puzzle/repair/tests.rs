//! Repairs and spare clues against brute force on tiny boards, and the reasons for rejections.

use std::sync::Arc;

use fastrand::Rng;
use gridproof_check::grid::Size;
use gridproof_check::rules::{ABSENT, Edit, Evaluator, Instance, RuleFiles};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::{layers, problem};
use crate::base::watch::Limits;
use crate::engine::question::Question;
use crate::engine::solvers::testing::context;
use crate::engine::solvers::{Attempt, Solver};
use crate::engine::testing::searched;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::Grid;
use crate::problems::puzzle::questions::{Repair, Rules, Solved, Spare as SpareClues};
use crate::problems::puzzle::search::{adding, spare, unique};
use crate::problems::puzzle::{Added, Adding, Answer, Clue, Effect, Loss, Needed, Problem};
use crate::problems::puzzle::{Rivals, Solution, Spare, Task};

type Board = Vec<Option<i64>>;
/// The layers of a clue, each with the field that it has in a random puzzle.
type Fields = &'static [(&'static str, &'static [&'static str])];

const NUMBERS: Fields = &[("number", &["1", "2", "2", "3", "?", "?"])];
const GENRES: [(&str, (usize, usize), Fields); 11] = [
    ("slither", (3, 1), NUMBERS),
    ("nurikabe", (3, 2), NUMBERS),
    ("lightup", (3, 2), &[("number", &["0", "1", "?", "?"])]),
    ("shikaku", (3, 2), NUMBERS),
    ("kurodoko", (3, 2), NUMBERS),
    ("hashi", (2, 2), &[("number", &["2", "3", "?", "?"])]),
    ("mashu", (3, 3), &[("pearl", &["W"])]),
    ("fillomino", (2, 2), NUMBERS),
    ("tapa", (3, 1), &[("runs", &["?", "1", "?,?"])]),
    ("yajilin", (3, 2), &[("number", &["0", "?"]), ("arrow", &[">", "^"])]),
    ("sudoku", (3, 3), &[("digit", &["1", "2", "3"])]),
];
/// It has 12 solutions, and needs two digits.
const LATIN: &str = "board 3x3\nunknown digit from 1 to 3\n\
    rule \"lines\" for every line, the digits of the line are all different\n";

fn instance(rules: &Rules) -> Instance {
    problem(rules, Task::Check).instance(&Limits::none()).unwrap()
}

/// Up to two, by the evaluator alone.
fn solutions(puzzle: &Instance) -> Vec<Board> {
    let mut evaluator = Evaluator::new(puzzle, &Limits::none());
    let (mut found, mut waiting) = (Vec::new(), vec![puzzle.given.clone()]);
    while let Some(board) = waiting.pop().filter(|_| found.len() < 2) {
        if puzzle.all_rules().iter().any(|&it| evaluator.holds(it, &board).unwrap() == Some(false))
        {
            continue;
        }
        match board.iter().position(Option::is_none) {
            None => found.push(board),
            Some(open) => waiting.extend(puzzle.values_of(open).iter().map(|&value| {
                let mut further = board.clone();
                further[open] = Some(value);
                further
            })),
        }
    }
    found
}

fn leaves(puzzle: &Instance, edits: &[Edit], intended: Option<&Board>) -> bool {
    let Ok(edited) = puzzle.edited(edits, &Limits::none()) else { return false };
    let Ok(only) = solutions(&edited).into_iter().exactly_one() else { return false };
    intended.is_none_or(|intended| edited.same_board(puzzle, intended) == Some(only))
}

/// The fewest clues, if they are at most so many.
fn fewest(puzzle: &Instance, intended: Option<&Board>, most: usize) -> Option<usize> {
    let layers = layers(puzzle, &[]).unwrap();
    let ways = |place: usize| {
        let parts = layers.iter().map(|&layer| {
            let values = puzzle.values_to_add(layer, place).into_iter();
            values.map(|value| Some(Edit { layer, place, value })).chain([None]).collect_vec()
        });
        let ways = parts.multi_cartesian_product().map(|it| it.into_iter().flatten().collect_vec());
        ways.filter(|edits| !edits.is_empty()).collect_vec()
    };
    let places = (0..puzzle.layers[layers[0]].places.len()).map(ways).collect_vec();
    let is_enough = |&clues: &usize| {
        let chosen = places.iter().cloned().combinations(clues);
        let mut all = chosen.flat_map(|places| places.into_iter().multi_cartesian_product());
        all.any(|edits| leaves(puzzle, &edits.concat(), intended))
    };
    (0..=most).find(is_enough)
}

fn random_puzzles(seed: u64, each: usize, chance: f32) -> Vec<(&'static str, Rules)> {
    let (mut rng, mut all) = (Rng::with_seed(seed), Vec::new());
    for ((name, (width, height), layers), _) in GENRES.into_iter().cartesian_product(0..each) {
        let mut grid = Grid::blank(Size { width, height });
        let is_clued = (0..width * height).map(|_| rng.f32() < chance).collect_vec();
        for (layer, fields) in layers {
            let field =
                |&is_clued: &bool| if is_clued { rng.choice(*fields).unwrap() } else { "." };
            grid.put(layer, is_clued.iter().map(field).map(String::from).collect());
        }
        all.push((name, Rules(Genre::shipped(name).unwrap().unwrap().puzzle(&grid))));
    }
    all
}

fn verdict(question: &Repair) -> Verdict {
    let outcome = question.answer(1, &context(Solver::Auto, 1)).unwrap();
    assert_eq!(outcome.stop, None, "{question:?}");
    outcome.answer.unwrap().proved().verdict
}

#[test]
fn the_fewest_clues_are_those_of_brute_force() {
    let (mut seen, mut tried) = (Vec::new(), Vec::new());
    for (name, rules) in random_puzzles(1, 30, 0.35) {
        let puzzle = Arc::new(instance(&rules));
        let two = solutions(&puzzle);
        if two.len() < 2 || tried.iter().filter(|it| **it == name).count() == 3 {
            continue;
        }
        tried.push(name);
        for intended in [None, two.last()] {
            let solved =
                |it: &Board| Solved { instance: puzzle.clone(), solution: Solution::of(it) };
            let found =
                verdict(&Repair { intended: intended.map(solved), ..Repair::new(rules.clone()) });
            let most = if let Verdict::Optimal(clues) = found { clues } else { 2 };
            let expected = fewest(&puzzle, intended, most).map_or(Verdict::None, Verdict::Optimal);
            assert_eq!(found, expected, "{name} {intended:?}\n{}", rules.0.0.last().unwrap().text);
            seen.push(found);
        }
    }
    assert!(tried.iter().unique().count() >= 9, "{tried:?}");
    assert!(
        [Verdict::None, Verdict::Optimal(1), Verdict::Optimal(2)]
            .iter()
            .all(|it| seen.contains(it))
    );
}

#[test]
fn the_spare_clues_are_those_of_brute_force() {
    let mut seen = [0; 3];
    for (name, rules) in random_puzzles(2, 25, 0.5) {
        let puzzle = instance(&rules);
        let Ok(only) = solutions(&puzzle).into_iter().exactly_one() else { continue };
        assert_eq!(verdict(&Repair::new(rules.clone())), Verdict::Optimal(0));
        let outcome = SpareClues::new(rules).answer(1, &context(Solver::Auto, 1)).unwrap();
        let found = outcome.answer.unwrap().value().clone();
        let (clues, mut gone) = (Clue::all(&puzzle), Vec::new());
        for clue in &clues {
            let [can_go, can_hide] = [false, true].map(|hides| {
                let edits = clue.taken_away(&puzzle, hides);
                !edits.is_empty() && leaves(&puzzle, &edits, Some(&only))
            });
            let lists = [&found.spare, &found.needed, &found.hideable];
            let expected = [can_go, !can_go, !can_go && can_hide];
            assert_eq!(lists.map(|it| it.contains(&clue.place.cells())), expected, "{name}");
            seen.iter_mut().zip(expected).for_each(|(seen, is_so)| *seen += usize::from(is_so));
            if found.together.contains(&clue.place.cells()) {
                gone.extend(clue.taken_away(&puzzle, false));
            }
        }
        assert!(leaves(&puzzle, &gone, Some(&only)) && gone.is_empty() == found.spare.is_empty());
    }
    assert!(seen.iter().all(|&times| times > 3), "{seen:?}");
}

#[test]
fn a_clue_is_corrected_if_that_will_do_and_else_removed() {
    for (genre, fields, to) in [("slither", "3 4", Some("3")), ("nurikabe", "1 1", None)] {
        let mut grid = Grid::blank(Size { width: 2, height: 1 });
        grid.put("number", fields.split(' ').map(String::from).collect());
        let rules = Rules(Genre::shipped(genre).unwrap().unwrap().puzzle(&grid));
        let answer =
            Repair::new(rules).answer(1, &context(Solver::Auto, 1)).unwrap().answer.unwrap();
        let change = answer.value().changes.iter().exactly_one().unwrap();
        assert_eq!(answer.proved().verdict, Verdict::Optimal(1));
        assert_eq!(change.to.is_some(), to.is_some(), "{change:?}");
    }
}

#[test]
fn wrong_claims_about_added_clues_are_rejected() {
    let rules = Rules(RuleFiles::one("test", LATIN));
    let (puzzle, asked) = (instance(&rules), Adding { layers: vec![0], intended: None });
    let two: [Board; 2] = solutions(&puzzle).try_into().unwrap();
    let two = two.map(|board| Solution::of(&board));
    let with = |asked: &Adding| problem(&rules, Task::Add(asked.clone()));
    let found = searched(&with(&asked), Solver::Auto, |context| Attempt {
        answer: adding::search(&puzzle, &asked, &two, context).unwrap(),
        stop: None,
    });
    assert_eq!(found.proved.verdict, Verdict::Optimal(2));
    let Answer::Added(added) = &found.answer else { panic!("{:?}", found.answer) };
    let Some(Needed::Several { no_fewer, .. }) = &added.needed else { panic!("{added:?}") };
    let rejects = |change: &dyn Fn(&mut Added), reason| {
        let mut added = added.clone();
        change(&mut added);
        found.assert_rejects(&with(&asked), &Answer::Added(added), reason);
    };
    rejects(&|it| it.edits.reverse(), "not in rising order");
    rejects(&|it| it.edits[0].value = ABSENT, "not the adding of a clue");
    rejects(&|it| it.edits[1].place = 9, "not the adding of a clue");
    rejects(&|it| it.edits[0].value = it.edits[0].value % 3 + 1, "changes a given value");
    rejects(&|it| _ = it.edits.pop(), ".lrat");
    let same = [two[0].clone(), two[0].clone()];
    rejects(&|it| it.needed = Some(Needed::One(same.clone())), "are the same");
    let ones = Solution((0..9).map(|variable| (variable, 1)).collect());
    rejects(&|it| it.needed = Some(Needed::One([two[0].clone(), ones.clone()])), "breaks the rule");
    for (clues, rivals, reason) in [
        (3, no_fewer.rivals.clone(), ".lrat"),
        (2, no_fewer.rivals[..1].to_vec(), ".lrat"),
        (2, vec![ones.clone()], "the rivals: solution 1 breaks"),
    ] {
        let no_fewer = Rivals { rivals, ..no_fewer.clone() };
        rejects(
            &|it| it.needed = Some(Needed::Several { clues, no_fewer: no_fewer.clone() }),
            reason,
        );
    }
    found.assert_rejects(&with(&asked), &Answer::NoneToAdd(no_fewer.clone()), ".lrat");
    let other = two.iter().find(|it| **it != added.solution).cloned();
    for (layers, intended, reason) in [
        (vec![0], other, "the intended solution is not kept"),
        (vec![0], Some(ones), "the intended solution: solution 1 breaks"),
        (vec![], None, "not the adding of a clue"),
        (vec![0, 1], None, "takes no clues"),
    ] {
        found.assert_rejects(&with(&Adding { layers, intended }), &found.answer, reason);
    }
    found.assert_rejects(&problem(&rules, Task::Check), &found.answer, "another kind of question");
}

#[test]
fn wrong_claims_about_spare_clues_are_rejected() {
    let text = format!("{LATIN}given digit\n  123\n  2..\n  ...");
    let asked = Problem { rules: RuleFiles::one("test", &text), task: Task::Spare };
    let puzzle = asked.instance(&Limits::none()).unwrap();
    let solution = Solution::of(&solutions(&puzzle)[0]);
    let found = searched(&asked, Solver::Auto, |context| {
        let no_more = unique::proof(&puzzle, &solution, context).unwrap();
        let mut found = Spare { solution: solution.clone(), no_more, losses: Vec::new() };
        spare::search(&puzzle, &mut found, context).unwrap();
        Attempt { answer: Answer::Spare(Box::new(found)), stop: None }
    });
    let Answer::Spare(spare) = &found.answer else { panic!("{:?}", found.answer) };
    assert_eq!((spare.each(false, true), spare.each(false, false)), (vec![0, 1, 2], vec![3]));
    let unique = spare.losses[0].effect.clone();
    for (clues, hides, effect, reason) in [
        (vec![3], false, unique.clone(), ".lrat"),
        (vec![0, 0], false, unique.clone(), "not in rising order"),
        (vec![4], false, unique.clone(), "does not exist"),
        (vec![0], true, unique, "no number to hide"),
        (vec![0], false, Effect::Spoilt, "still obeys the rules"),
        (vec![0], false, Effect::Rival(solution.clone()), "the solution itself"),
        (vec![0], false, spare.losses[3].effect.clone(), "changes a given value"),
    ] {
        let wrong = Spare { losses: vec![Loss { clues, hides, effect }], ..(**spare).clone() };
        found.assert_rejects(&asked, &Answer::Spare(Box::new(wrong)), reason);
    }
}

#[test]
fn an_edit_stays_at_its_place_when_another_changes_the_places_of_its_layer() {
    let genre = "board 2x1\nclue number from 1 to 1\nunknown mark on every unclued cell\n";
    let puzzle = instance(&Rules(RuleFiles::one("test", genre)));
    let added = |layer, place| Edit { layer, place, value: 1 };
    let edited = puzzle.edited(&[added(0, 0), added(1, 1)], &Limits::none()).unwrap();
    assert_eq!(edited.given, [Some(1)]);
    let on_one_cell = puzzle.edited(&[added(0, 0), added(1, 0)], &Limits::none());
    assert!(on_one_cell.unwrap_err().to_string().contains("a place that another edit takes away"));

    // Either clue can go, but not both.
    let text = format!(
        "{genre}given number\n  1.\ngiven mark\n  .x\nrule \"a\" cell(1, 1) is not mark\n\
         rule \"b\" if cell(1, 1) is clued then cell(1, 2) is mark"
    );
    let question = SpareClues::new(Rules(RuleFiles::one("test", &text)));
    let answer = question.answer(1, &context(Solver::Auto, 1)).unwrap().answer.unwrap();
    assert_eq!((answer.value().spare.len(), answer.value().together.len()), (2, 1));
}
