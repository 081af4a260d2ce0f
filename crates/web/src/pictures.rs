//! The pictures of an accepted claim: what was asked, and apart from that what answers it.

use std::collections::BTreeSet;

use gridproof_check::certificate::{Accepted, AnyAnswer, AnyProblem};
use gridproof_check::grid::{Board, Cell};
use gridproof_check::limits::Limits;
use gridproof_check::problems::hoki::game::{Game, Shot};
use gridproof_check::problems::hoki::setup::StartingBoard;
use gridproof_check::problems::layout::design::different_layouts;
use gridproof_check::problems::nonogram::rules::{Pixels, Puzzle as Clues, SYMBOLS};
use gridproof_check::problems::tilt::moves::TiltMoves;
use gridproof_check::problems::{domino, hoki, layout, nonogram, puzzle, shape, slide, tilt};
use gridproof_check::proof::tree::Shown;
use gridproof_draw::nonogram::{BLACK, Nonogram};
use gridproof_draw::pencil::sketch_of;
use gridproof_draw::slide::TrayView;
use gridproof_draw::{self as draw, Figure, Look, PAPER, Scene, strong_colour, svg};
use itertools::Itertools;
use serde::Serialize;

pub const MOST_DRAWN: usize = 24;
/// Of a solution that is a line of moves.
const MOST_STEPS: usize = 200;
const NO_MARKS: &BTreeSet<Cell> = &BTreeSet::new();

/// Each is an SVG file.
#[derive(Default, Serialize)]
pub struct Pictures {
    pub puzzles: Vec<String>,
    pub solutions: Vec<String>,
    /// There are more than are drawn.
    more: bool,
}

fn board(board: &Board, tiles: &[[Cell; 2]]) -> Scene {
    Figure { tiles: tiles.to_vec(), ..Figure::of(board) }.scene_in(&Look::default())
}

/// A certificate keeps no shades.
fn grid(puzzle: &Clues, shown: Option<&Pixels>) -> Scene {
    let further = (2..SYMBOLS.len()).map(strong_colour);
    let drawn =
        shown.and_then(|picture| picture.colours.iter().max()).map_or(0, |&it| usize::from(it) + 1);
    let shades = [PAPER, BLACK].into_iter().chain(further).take(puzzle.colours().max(drawn).max(2));
    Nonogram { puzzle, shades: shades.collect(), shown, marks: NO_MARKS, lines: &[] }.scene()
}

/// The positions after each move, on one sheet.
fn steps(positions: impl Iterator<Item = Scene>) -> Scene {
    let numbered = positions.enumerate().skip(1).take(MOST_STEPS);
    let titled = numbered.map(|(number, scene)| scene.titled(Some(&format!("Move {number}"))));
    Scene::contact_sheet(titled.collect(), None)
}

impl Pictures {
    pub fn of(accepted: &Accepted<AnyProblem>) -> Self {
        let (mut it, shown) = (Pictures::default(), accepted.shown());
        match (accepted.problem(), accepted.answer()) {
            (AnyProblem::Shape(problem), AnyAnswer::Shape(answer)) => it.shape(problem, answer),
            (AnyProblem::Layout(problem), AnyAnswer::Layout(answer)) => it.layout(problem, answer),
            (AnyProblem::Domino(problem), AnyAnswer::Domino(answer)) => {
                it.domino(problem, answer, shown)
            }
            (AnyProblem::Nonogram(problem), AnyAnswer::Nonogram(answer)) => {
                it.nonogram(problem, answer)
            }
            (AnyProblem::Slide(problem), AnyAnswer::Slide(answer)) => it.slide(problem, answer),
            (AnyProblem::Tilt(problem), AnyAnswer::Tilt(answer)) => it.tilt(problem, answer),
            (AnyProblem::Hoki(problem), AnyAnswer::Hoki(answer)) => it.hoki(problem, answer),
            (AnyProblem::Puzzle(problem), AnyAnswer::Puzzle(answer)) => it.pencil(problem, answer),
            _ => {}
        }
        shown.iter().filter_map(Shown::board).for_each(|found| it.solution(|| board(found, &[])));
        it.more |= shown.len() == MOST_DRAWN;
        it
    }

    fn puzzle(&mut self, scene: impl FnOnce() -> Scene) {
        add(&mut self.puzzles, &mut self.more, scene);
    }

    fn solution(&mut self, scene: impl FnOnce() -> Scene) {
        add(&mut self.solutions, &mut self.more, scene);
    }

    fn shape(&mut self, problem: &shape::Problem, answer: &shape::Answer) {
        if let shape::Problem::Repair(repair) = problem {
            self.puzzle(|| board(&repair.shape, &[]));
            if let shape::Answer::Moved { moves, .. } = answer {
                self.solution(|| {
                    board(&Board::of_cells(repair.shape.lattice(), repair.after(moves)), &[])
                });
            }
        }
        let shapes = match answer {
            shape::Answer::Shapes(listing) => &listing.shapes[..],
            shape::Answer::Best { shape, .. } => std::slice::from_ref(shape),
            _ => &[],
        };
        shapes.iter().for_each(|shape| self.solution(|| board(shape, &[])));
    }

    fn layout(&mut self, problem: &layout::Problem, answer: &layout::Answer) {
        use layout::{Answer, Problem};
        let layouts = match answer {
            Answer::Balanced(_) | Answer::Tree(_) => Vec::new(),
            Answer::Repaired { layout, .. } | Answer::Best { layout, .. } => vec![layout],
            Answer::Layouts(listing) => listing.layouts.iter().collect(),
            Answer::ByShape { layouts, .. } => different_layouts(layouts),
        };
        let given = match problem {
            Problem::Check(rules) | Problem::Find(rules) | Problem::Count(rules) => {
                Some(&rules.board)
            }
            Problem::Repair(rules) | Problem::FindBest { among: rules, .. } => Some(&rules.board),
            Problem::Design(_) | Problem::Census(_) | Problem::DesignBest { .. } => None,
        };
        given.into_iter().for_each(|given| self.puzzle(|| board(given, &[])));
        for layout in layouts {
            // A board with one cover is a puzzle itself.
            if layout.no_other.is_some() && given != Some(&layout.board) {
                self.puzzle(|| board(&layout.board, &[]));
            }
            self.solution(|| board(&layout.board, &layout.cover));
        }
    }

    fn domino(&mut self, problem: &domino::Problem, answer: &domino::Answer, shown: &[Shown]) {
        use domino::{Answer, Problem};
        let mut add = |puzzle: &domino::Puzzle, covers: Vec<&[[Cell; 2]]>| {
            let hand = puzzle.hand.clone();
            self.puzzle(|| Figure { hand, ..Figure::of(&puzzle.board) }.scene_in(&Look::default()));
            covers.into_iter().for_each(|cover| self.solution(|| board(&puzzle.board, cover)));
        };
        match (problem, answer) {
            (Problem::Check(puzzle) | Problem::Count(puzzle), Answer::Covers { covers, .. }) => {
                add(puzzle, covers.iter().map(Vec::as_slice).collect())
            }
            (Problem::Count(puzzle), _) => {
                add(puzzle, shown.iter().filter_map(Shown::cover).collect())
            }
            (Problem::Pack(puzzle), Answer::Packed { laid, .. }) => add(puzzle, vec![laid]),
            (_, Answer::Puzzles(puzzles)) => {
                puzzles.iter().for_each(|it| add(&it.puzzle, vec![&it.cover]))
            }
            _ => {}
        }
    }

    fn nonogram(&mut self, problem: &nonogram::Problem, answer: &nonogram::Answer) {
        use nonogram::{Answer, Problem};
        let mut add = |puzzle: &Clues, pictures: &[Pixels]| {
            self.puzzle(|| grid(puzzle, None));
            pictures.iter().for_each(|picture| self.solution(|| grid(puzzle, Some(picture))));
        };
        match (problem, answer) {
            (Problem::Check { puzzle, .. } | Problem::Count { puzzle, .. }, _) => match answer {
                Answer::Solutions { pictures, .. } | Answer::OpenCells { pictures, .. } => {
                    add(puzzle, pictures)
                }
                _ => add(puzzle, &[]),
            },
            (Problem::Repair(repair), Answer::Repaired { edits, .. }) => {
                let (puzzle, picture) = repair.after(edits);
                add(&puzzle, &[picture]);
            }
            (Problem::Repair(repair), _) => add(&repair.after(&[]).0, &[]),
            (_, Answer::Generated(pictures)) => {
                for (picture, _) in pictures {
                    add(&Clues::of(picture, []), std::slice::from_ref(picture));
                }
            }
            _ => {}
        }
    }

    fn slide(&mut self, problem: &slide::Problem, answer: &slide::Answer) {
        let levels = match (problem, answer) {
            (slide::Problem::Solve(level), slide::Answer::Solved(solution)) => {
                vec![(level, Some(solution))]
            }
            (slide::Problem::Solve(level), _) => vec![(level, None)],
            (_, slide::Answer::Levels(levels)) => {
                levels.iter().map(|it| (&it.0, Some(&it.1))).collect()
            }
            _ => Vec::new(),
        };
        for (level, solution) in levels {
            let mut pieces = level.pieces();
            self.puzzle(|| TrayView::of(level, &pieces).scene());
            let position = |state: &Vec<u8>| {
                let moved = draw::slide::move_to(level, &mut pieces, state).map(|(name, ..)| name);
                TrayView { moved, ..TrayView::of(level, &pieces) }.scene()
            };
            if let Some(solution) = solution {
                self.solution(|| steps(solution.line.iter().map(position)));
            }
        }
    }

    fn tilt(&mut self, problem: &tilt::Problem, answer: &tilt::Answer) {
        let levels = match (problem, answer) {
            (tilt::Problem::Solve(level), tilt::Answer::Solved(solution)) => {
                vec![(level, &solution.perfect)]
            }
            (_, tilt::Answer::Levels(levels)) => {
                levels.iter().map(|it| (&it.0, &it.1.perfect)).collect()
            }
            (tilt::Problem::Generate(rules), _) => vec![(&rules.drawing, &None)],
            _ => Vec::new(),
        };
        for (level, line) in levels {
            self.puzzle(|| draw::tilt::scene(level, level, NO_MARKS));
            if let Some(line) = line {
                let moves = TiltMoves::new(level, true);
                let position =
                    |state: &Vec<u8>| draw::tilt::scene(level, &moves.things(state), NO_MARKS);
                self.solution(|| steps(line.iter().map(position)));
            }
        }
    }

    fn hoki(&mut self, problem: &hoki::Problem, answer: &hoki::Answer) {
        use hoki::{Answer, Problem};
        let after = |setup: &StartingBoard, queue: u64, shots: &[Shot]| {
            let mut game = Game::new(setup, queue);
            // A game that is lost is drawn as it ends.
            let _ = shots.iter().try_for_each(|&shot| game.play(shot));
            draw::hoki::scene(&game, NO_MARKS)
        };
        match (problem, answer) {
            (Problem::Play { setup, queue, shots }, _)
            | (Problem::Solve { setup, queue }, Answer::Shots(shots)) => {
                self.puzzle(|| after(setup, *queue, &[]));
                self.solution(|| after(setup, *queue, shots));
            }
            (_, Answer::Setups(setups)) => {
                setups.iter().for_each(|it| self.puzzle(|| after(it, 0, &[])))
            }
            (_, Answer::Fullest { setup, .. }) => self.puzzle(|| after(setup, 0, &[])),
            _ => {}
        }
    }

    fn pencil(&mut self, problem: &puzzle::Problem, answer: &puzzle::Answer) {
        if let puzzle::Answer::Generated(grids) = answer {
            self.more |= grids.len() > MOST_DRAWN;
            let grids = grids.iter().take(MOST_DRAWN);
            return grids
                .for_each(|grid| self.pencil(&grid.problem(&problem.rules), &grid.answer()));
        }
        let Ok(mut instance) = problem.instance(&Limits::none()) else { return };
        let mut solutions = answer.solutions().iter().collect_vec();
        if let puzzle::Answer::Added(added) = answer {
            let Ok(edited) = instance.edited(&added.edits, &Limits::none()) else { return };
            (instance, solutions) = (edited, vec![&added.solution]);
        }
        self.puzzle(|| sketch_of(&instance, &instance.given).scene());
        for solution in solutions {
            self.solution(|| sketch_of(&instance, &solution.board(&instance)).scene());
        }
    }
}

fn add(pictures: &mut Vec<String>, has_more: &mut bool, scene: impl FnOnce() -> Scene) {
    match pictures.len() {
        ..MOST_DRAWN => pictures.push(svg::write(&Scene::contact_sheet(vec![scene()], None), None)),
        _ => *has_more = true,
    }
}
