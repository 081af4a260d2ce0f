//! Each genre file against a plain statement of its rules, on tiny random boards.
//!
//! `GENRES=N` tries N times as many boards.

mod board;
mod dividing;
mod language;
mod lines;
mod shading;
mod sudoku;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use board::{Answer, Board};
use fastrand::Rng;
use gridproof_check::rules::{Evaluator, Instance, RuleFiles};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::genre::Genre;
use super::search::search;
use super::{Problem, Task};
use crate::base::watch::Limits;
use crate::engine::solvers::Solver;
use crate::engine::testing::{Searched, searched};
use crate::io::inputs::Inputs;

/// On each board, until enough puzzles have had no, one and several solutions.
const TRIES: usize = 60;
const OF_EACH_VERDICT: usize = 2;
const MOST_SOLUTIONS: usize = 50;
const NEAR_MISSES: usize = 25;

/// A value for each variable.
type Values = Vec<Option<i64>>;

/// A genre's rules, stated with no help from the rule language.
struct Plain {
    /// The genre, and then any variants.
    files: &'static [&'static str],
    /// As width and height.
    sizes: &'static [(usize, usize)],
    /// Every answer that obeys the rules which need no clue. It may first place some clues.
    answers: fn(&mut Board, &mut Rng) -> Vec<Answer>,
    /// Gives clues, of which most are true of this answer.
    give: fn(&mut Board, &Answer, &mut Rng),
    /// The other rules.
    fits: fn(&Board, &Answer) -> bool,
}

impl Plain {
    fn compare(&self) {
        let variants = self.files[1..].iter().map(PathBuf::from).collect_vec();
        let genre = Genre::read(Path::new(self.files[0]), &variants, &Inputs::default()).unwrap();
        let rounds = std::env::var("GENRES").map_or(1, |number| number.parse().unwrap());
        let (mut rng, mut met) = (Rng::with_seed(16), [0; 3]);
        for &(width, height) in self.sizes.iter().cycle().take(rounds * self.sizes.len()) {
            let mut blank = Board::new(width, height);
            let answers = (self.answers)(&mut blank, &mut rng);
            let mut met_here = [0; 3];
            for _ in 0..TRIES {
                let mut board = blank.clone();
                let intended = rng.choice(&answers).cloned().unwrap_or_else(|| blank.no_answer());
                (self.give)(&mut board, &intended, &mut rng);
                let solutions = answers.iter().filter(|it| (self.fits)(&board, it)).collect_vec();
                let verdict = solutions.len().min(2);
                if met_here[verdict] < OF_EACH_VERDICT && solutions.len() <= MOST_SOLUTIONS {
                    let others =
                        (0..NEAR_MISSES).filter_map(|_| rng.choice(&answers)).collect_vec();
                    compare_puzzle(&genre, &board, &solutions, &others, &mut rng);
                    met_here[verdict] += 1;
                    met[verdict] += 1;
                }
                if met_here == [OF_EACH_VERDICT; 3] {
                    break;
                }
            }
        }
        assert!(!met.contains(&0), "none, unique and multiple were met {met:?} times");
    }
}

fn compare_puzzle(
    genre: &Genre,
    board: &Board,
    solutions: &[&Answer],
    others: &[&Answer],
    rng: &mut Rng,
) {
    let (rules, text) = (genre.puzzle(&board.grid), board.grid.statements());
    let instance = instance_of(&rules).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let values = |answer: &&Answer| board.values(answer, &instance);
    let expected: BTreeSet<Values> = solutions.iter().map(values).collect();
    assert_eq!(expected.len(), solutions.len(), "two solutions look alike in\n{text}");

    let counted = proved(&rules, Task::Count);
    let listed = counted.answer.solutions().iter().map(|it| it.board(&instance));
    assert_eq!(listed.collect::<BTreeSet<_>>(), expected, "\n{text}");
    let verdict = [Verdict::None, Verdict::Unique, Verdict::Multiple][solutions.len().min(2)];
    assert_eq!(proved(&rules, Task::Check).proved.verdict, verdict, "\n{text}");

    // The clauses could shut out a wrong answer that the checker would accept.
    let mut misses = others.iter().map(values).collect_vec();
    for mut near in solutions.iter().chain(others).take(NEAR_MISSES).map(values) {
        if let Some(variable) = rng.choice(0..near.len()) {
            near[variable] = rng.choice(instance.values_of(variable)).copied();
        }
        misses.push(near);
    }
    let mut evaluator = Evaluator::new(&instance, &Limits::none());
    for miss in misses.iter().filter(|miss| can_be_filled_in(&instance, miss)) {
        let is_good = evaluator.first_unmet(miss).unwrap().is_none();
        assert_eq!(is_good, expected.contains(miss), "{miss:?} in\n{text}");
    }
}

fn can_be_filled_in(instance: &Instance, values: &Values) -> bool {
    values.iter().zip(&instance.given).enumerate().all(|(variable, (value, given))| {
        (given.is_none() || given == value)
            && value.is_some_and(|value| instance.values_of(variable).contains(&value))
    })
}

fn instance_of(rules: &RuleFiles) -> Result<Instance, String> {
    let problem = Problem { rules: rules.clone(), task: Task::Count };
    problem.instance(&Limits::none()).map_err(|error| error.to_string())
}

fn proved(rules: &RuleFiles, task: Task) -> Searched<Problem> {
    let problem = Problem { rules: rules.clone(), task };
    let instance = problem.instance(&Limits::none()).unwrap();
    searched(&problem, Solver::Auto, |context| search(&instance, &problem.task, 1, context))
}
