//! Sliding searches and their checker, against a plain breadth-first search of whole boards.

use std::collections::{BTreeSet, HashMap, VecDeque};

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, GAP, Size};
use gridproof_check::proof::moves::Moves;
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::biases::{SHAPES, orientations};
use super::cause::BlockedTray;
use super::moves::TrayMoves;
use super::questions::{Biases, Count, Generate, Solve, Sweep, Tray};
use super::rules::{DIRECTIONS, Metric, TARGET, WALL};
use super::*;
use crate::base::watch::{Limits, Watch};
use crate::engine::question::{Question, Settings};
use crate::engine::solvers::Solver;
use crate::engine::solvers::testing::context;
use crate::engine::states::explore;
use crate::engine::testing::{Searched, fingerprint, searched};

fn solved(level: &Level, megabytes: usize, solver: Solver) -> Searched<Problem> {
    searched(&problem(level), solver, |context| search::solve(level, megabytes, context))
}

fn problem(level: &Level) -> Problem {
    Problem::Solve(level.clone())
}

fn random_level(rng: &mut Rng) -> Level {
    let size = Size { height: rng.usize(2..=3), width: rng.usize(3..=4) };
    let mut board = Board::filled(size, GAP);
    for name in "ABxCD".chars().take(rng.usize(2..=5)) {
        for _ in 0..20 {
            let shape = [0, 0, 1, 1, 8, 21][rng.usize(..if name == WALL { 1 } else { 6 })];
            let shape = rng.choice(orientations(shape)).unwrap();
            let corner = rng.choice(size.cells().collect_vec()).unwrap();
            let cells = shape.iter().map(|cell| cell.step(corner.row, corner.column)).collect_vec();
            if cells.iter().all(|&cell| size.holds(cell) && !board.has(cell)) {
                cells.into_iter().for_each(|cell| board.set(cell, name));
                break;
            }
        }
    }
    let metric = [Metric::Step, Metric::Slide, Metric::Path][rng.usize(..3)];
    let level = Level {
        board,
        goal: rng.choice(size.cells().collect_vec()).unwrap(),
        rails: rng.u8(..4) == 0,
        metric,
    };
    if level.within_limits().is_ok() { level } else { random_level(rng) }
}

/// Goes one cell at a time. A step is free if it carries on the last move.
fn brute_force(level: &Level) -> Option<usize> {
    let (mut waiting, mut seen) =
        (VecDeque::from([(level.board.clone(), None, 0)]), HashMap::new());
    while let Some((board, last, moves)) = waiting.pop_front() {
        let pieces = Level { board: board.clone(), ..level.clone() }.pieces();
        if pieces[0].corner == level.goal {
            return Some(moves);
        } else if seen.insert((board.clone(), last), ()).is_some() {
            continue;
        }
        for (piece, way) in pieces
            .iter()
            .cartesian_product(DIRECTIONS)
            .filter(|(piece, way)| level.may_go(piece, *way))
        {
            let mut next = board.clone();
            piece.at(piece.corner).for_each(|cell| next.set(cell, GAP));
            let cells = piece.at(piece.corner.step(way.0, way.1)).collect_vec();
            if cells.iter().all(|&cell| next.size().holds(cell) && !next.has(cell)) {
                cells.into_iter().for_each(|cell| next.set(cell, piece.name));
                let now =
                    Some((piece.name, if level.metric == Metric::Slide { way } else { (0, 0) }));
                match level.metric != Metric::Step && now == last {
                    true => waiting.push_front((next, now, moves)),
                    false => waiting.push_back((next, now, moves + 1)),
                }
            }
        }
    }
    None
}

fn moves_by_cells(level: &Level, tray: &TrayMoves, state: &[u8]) -> BTreeSet<Vec<u8>> {
    let cells_of = |number: usize| tray.pieces[number].at(level.cell_of(state[number]));
    let mut all = BTreeSet::new();
    for (number, piece) in tray.pieces.iter().enumerate() {
        let others = (0..state.len()).filter(|&it| it != number).flat_map(cells_of).collect_vec();
        for to in level.reach(piece, level.cell_of(state[number]), |it| !others.contains(&it)) {
            let mut next = state.to_vec();
            next[number] = level.board.size().index(to) as u8;
            tray.sort(&mut next);
            all.insert(next);
        }
    }
    all
}

#[test]
fn both_engines_find_what_brute_force_does() {
    let (mut rng, mut lengths) = (Rng::with_seed(1), BTreeSet::new());
    for round in 0..250 {
        let level = random_level(&mut rng);
        let least = brute_force(&level);
        let expected = least.map_or(Verdict::None, Verdict::Optimal);
        assert_eq!(solved(&level, 100, Solver::Auto).proved.verdict, expected, "{level:?}");
        if least.is_some_and(|moves| moves < 7) && round % 2 == 0 {
            assert_eq!(solved(&level, 100, Solver::Varisat).proved.verdict, expected, "{level:?}");
        }
        let tray = TrayMoves::new(&level);
        let states = explore(&tray, 1 << 20, &Watch::new(), |_, _| ()).unwrap().unwrap();
        for state in (0..states.len()).take(50).map(|place| states.state(place)) {
            let mut by_tables = BTreeSet::new();
            tray.moves(state, &mut |next| assert!(by_tables.insert(next.to_vec())));
            assert_eq!(by_tables, moves_by_cells(&level, &tray, state), "{level:?}");
        }
        lengths.insert(least);
    }
    assert!(lengths.len() > 7, "{lengths:?}");
}

#[test]
fn a_loose_tray_gets_a_solution_and_a_lower_bound_within_the_memory() {
    let board = Board::of(".BB.CD/E.FFCG/EHI.J./K.ILL./AAM.NO/AAMP.O");
    let level = Level { board, goal: Cell::new(0, 4), rails: false, metric: Metric::Path };
    let found = solved(&level, 8, Solver::Auto);
    let Answer::Solved(SlideSolution { line, least: Some((least, _)) }) = found.answer else {
        panic!("no bound")
    };
    assert!(found.proved.verdict == Verdict::Found && (4..line.len() - 1).contains(&least));
}

#[test]
fn the_published_shapes_have_their_orientations() {
    let of = |name| orientations(SHAPES.iter().position(|shape| shape.0 == name).unwrap()).len();
    assert_eq!(
        ["B1", "B2", "B3", "L", "LS", "Z", "LongZ", "Vert2"].map(of),
        [1, 2, 2, 4, 8, 4, 4, 1]
    );
}

#[test]
fn false_claims_are_rejected_for_the_right_reason() {
    let level = Level {
        board: Board::of("..B./CCBB/.DA./.DAA"),
        goal: Cell::new(0, 0),
        rails: false,
        metric: Metric::Path,
    };
    let honest = solved(&level, 100, Solver::Auto);
    let Answer::Solved(solution) = &honest.answer else { panic!("no solution") };
    let Some((_, NoShorter::States(labels))) = &solution.least else { panic!("no labels") };
    let reject = |reason, forge: &dyn Fn(&mut SlideSolution)| {
        let mut forged = solution.clone();
        forge(&mut forged);
        honest.assert_rejects(&problem(&level), &Answer::Solved(forged), reason);
    };
    reject("do not begin at the start", &|forged| drop(forged.line.remove(0)));
    reject("move 2 breaks the rules", &|forged| drop(forged.line.remove(2)));
    reject("do not win", &|forged| drop(forged.line.pop()));
    reject("leads to one that is missing", &|forged| {
        forged.line.splice(0..0, solution.line[..2].to_vec());
        forged.least = Some((forged.line.len() - 1, NoShorter::States(labels.clone())));
    });
    honest.assert_rejects(
        &problem(&level),
        &Answer::Unsolvable(labels.clone()),
        "leads to one that is missing",
    );
    let other = Level { goal: Cell::new(2, 1), ..level.clone() };
    honest.assert_rejects(&problem(&other), &Answer::Unsolvable(labels.clone()), "state");
    let walled = Level { board: Board::of("x.B./CCBB/xDA./xDAA"), goal: Cell::new(0, 2), ..level };
    honest.assert_rejects(
        &problem(&walled),
        &Answer::Unsolvable(labels.clone()),
        "no state of this puzzle",
    );
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encoding_never_changes() {
    let level = |metric| Level {
        board: Board::of("AB./.Bx/CC."),
        goal: Cell::new(0, 2),
        rails: metric == Metric::Step,
        metric,
    };
    let model = |metric| encode::encode(&level(metric), 2, &Limits::none()).unwrap().0;
    let models = [Metric::Step, Metric::Slide, Metric::Path].map(model);
    assert_eq!(fingerprint(models), "a4e6c5ea4bf0f16d");
}

#[test]
fn the_marked_cells_alone_leave_a_tray_with_no_solution() {
    let (mut rng, mut with_fewer) = (Rng::with_seed(3), 0);
    for _ in 0..400 {
        let level = random_level(&mut rng);
        if brute_force(&level).is_some() {
            continue;
        }
        let marks = BlockedTray::of(&level, &context(Solver::Auto, 1)).cells;
        let mut bare = level.clone();
        for cell in level.board.cells() {
            let letter = level.board.get(cell);
            let is_piece_marked = marks.iter().any(|&mark| level.board.get(mark) == letter);
            assert!(letter == WALL || marks.contains(&cell) == is_piece_marked, "{level:?}");
            if letter != TARGET && !marks.contains(&cell) {
                bare.board.set(cell, GAP);
            }
        }
        assert!(!marks.is_empty() && brute_force(&bare).is_none(), "{level:?}");
        with_fewer += usize::from(bare != level);
    }
    assert!(with_fewer > 30, "{with_fewer}");
}

#[test]
fn a_goal_far_outside_the_tray_is_refused() {
    let far = Cell { row: i32::MAX, column: i32::MAX };
    let error = Tray::new(Board::of("AA./AA."), far.step(-1, -1)).unwrap_err();
    assert!(error.to_string().contains("would stick out"), "{error}");
}

#[test]
fn a_question_checks_its_own_limits() {
    fn refusal(question: impl Question) -> String {
        question.ask(&Settings::default(), &Watch::new()).err().unwrap().to_string()
    }
    let tray = Tray::read("A..\n...").unwrap().remove(0);
    let generator = Generate::new(tray.clone(), Biases::default());
    for (refusal, reason) in [
        (refusal(Solve { megabytes: 0, ..Solve::new(tray.clone()) }), "the megabytes must"),
        (refusal(Count { megabytes: usize::MAX, tray }), "the megabytes must"),
        (refusal(Generate { most_states: 0, ..generator.clone() }), "the most states must"),
        (refusal(Generate { most_moves: Some(3), ..generator.clone() }), "fewer than the least"),
        (refusal(Sweep::new(generator.clone(), "Wall", vec![6.0])), "do not fit"),
        (refusal(Sweep::new(generator, "B1", Vec::new())), "the number of values must"),
    ] {
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn trays_too_loose_to_solve_give_levels_whose_certificate_says_only_what_is_proved() {
    let base = Board::of("....../....../....../....../AA..../AA....");
    let base = Level { board: base, goal: Cell::new(0, 4), rails: false, metric: Metric::Path };
    let mut biases = Biases::default();
    biases.read("11 EmptyCells\n0.4 B1\n0.3 B2").unwrap();
    let generator = Generate {
        least_moves: 9,
        proved_moves: Some(4),
        most_states: 20_000,
        ..Generate::new(Tray(base), biases)
    };
    let settings = Settings { seed: 1, count: 2, ..Settings::default() };
    let levels = generator.ask(&settings, &Watch::new()).unwrap().answer.unwrap().levels.unwrap();
    assert!(levels.proved().statement.contains("takes 4 or more moves"), "{:?}", levels.proved());
    for tray in &levels.value().trays {
        assert!(tray.moves.len() >= 9 && (4..tray.moves.len()).contains(&tray.lower_bound));
    }
}
