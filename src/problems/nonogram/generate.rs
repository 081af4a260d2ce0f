//! Random puzzles with one solution: scatter pixels, then move them until the grade is right.

use fastrand::Rng;
use gridproof_check::grid::{Cell, Lattice, Size};
use itertools::Itertools;

use super::answers::GeneratedPuzzles;
use super::grade::Grade;
use super::rules::{Pixels, Puzzle};
use super::search::grid::Grid;
use super::search::probe::probe;
use super::search::{PROBE_LINES_PER_CELL, another};
use super::{Reasoning, WantedPictures};
use crate::base::watch::{Stop, Watch};
use crate::engine::collector::Generated;
use crate::engine::question::{Checked, Outcome};
use crate::engine::solvers::Context;

/// The search gives up when this many attempts in a row bring no new puzzle.
const PATIENCE: usize = 60;
/// Rounds of moves in each of an attempt's two stages.
const ROUNDS: usize = 3000;

pub fn generate(
    wanted: WantedPictures,
    grade: Grade,
    count: usize,
    context: &Context,
) -> Outcome<Checked<GeneratedPuzzles>> {
    let mut collector = match Generated::<WantedPictures, Grade>::checked_by(wanted, count, context)
    {
        Ok(collector) => collector,
        Err(stop) => return Outcome::nothing(stop),
    };
    let gathered = collector.gather(PATIENCE, context, |_, context| {
        let made = attempt(wanted.size, wanted.filled, grade, context)?;
        Some((made.0.canonical(), (made, grade)))
    });
    let short = format!(
        "{PATIENCE} fresh starts in a row brought no new puzzle; try another size, density or grade"
    );
    let stop = gathered.err().or((!collector.is_full()).then_some(Stop::GaveUp(short)));
    let answer = collector.finish().map(|(accepted, grades)| {
        Checked::new(accepted, context, |accepted| GeneratedPuzzles::of(accepted, grades))
    });
    Outcome { answer, stop }
}

fn attempt(
    size: Size,
    filled: usize,
    grade: Grade,
    context: &Context,
) -> Option<(Pixels, Reasoning)> {
    let mut rng = context.rng();
    let mut picture = Pixels {
        size,
        colours: (0..size.area()).map(|square| u8::from(square < filled)).collect(),
    };
    rng.shuffle(&mut picture.colours);
    let picture = ease(picture, &mut rng, context)?;
    match grade {
        Grade::Line => Some((picture, Reasoning::by_lines())),
        _ => harden(picture, grade, &mut rng, context),
    }
}

/// It gives nothing if the work is stopped.
fn open_squares(picture: &Pixels, watch: &Watch) -> Option<Vec<usize>> {
    let puzzle = Puzzle::of(picture, []);
    let mut grid = Grid::new(&puzzle, watch);
    grid.settle().ok()?;
    Some(grid.open_squares().collect())
}

/// Moves pixels among the open cells until line logic solves the picture. Longer blocks tell a
/// solver more, so a pixel goes from a lonely place to one with company.
fn ease(mut picture: Pixels, rng: &mut Rng, context: &Context) -> Option<Pixels> {
    let (size, mut open) = (picture.size, open_squares(&picture, &context.watch)?);
    for _ in 0..ROUNDS {
        context.watch.ensure_running().ok()?;
        if open.is_empty() {
            return Some(picture);
        }
        let mut moved = picture.clone();
        for _ in 0..open.len().div_ceil(100) {
            let company = |square: &usize| {
                let around =
                    Lattice::Square.neighbours(Cell::new(square / size.width, square % size.width));
                around.filter(|&near| size.holds(near) && moved.get(near) != 0).count()
            };
            let picks = (0..6).map(|at| {
                if at == 0 { rng.usize(..size.area()) } else { open[rng.usize(..open.len())] }
            });
            let (empty, full): (Vec<usize>, Vec<usize>) =
                picks.partition(|&square| moved.colours[square] == 0);
            if let Some((from, to)) =
                full.into_iter().min_by_key(company).zip(empty.into_iter().max_by_key(company))
            {
                moved.colours.swap(from, to);
            }
        }
        let now = open_squares(&moved, &context.watch)?;
        if now.len() <= open.len() + open.len() / 16 {
            (picture, open) = (moved, now);
        }
    }
    None
}

/// Moves pixels for as long as the picture stays unique and gets no easier.
fn harden(
    mut picture: Pixels,
    grade: Grade,
    rng: &mut Rng,
    context: &Context,
) -> Option<(Pixels, Reasoning)> {
    let (area, mut hardness) = (picture.size.area(), 0);
    for _ in 0..ROUNDS {
        context.watch.ensure_running().ok()?;
        let mut moved = picture.clone();
        moved.colours.swap(rng.usize(..area), rng.usize(..area));
        let puzzle = Puzzle::of(&moved, []);
        let mut grid = Grid::new(&puzzle, &context.watch);
        grid.settle().ok()?;
        let open = grid.open_squares().collect_vec();
        let before = grid.work;
        probe(&mut grid, &mut Vec::new(), PROBE_LINES_PER_CELL * area, &context.watch).ok()?;
        // The more lines probing has to solve, the nearer it is to failing.
        let work = grid.work - before;
        if moved == picture || work + work / 8 < hardness {
            continue;
        }
        let Err(reasoning) = another(&puzzle, &moved, context).ok()? else { continue };
        match Grade::of(open.is_empty(), grid.picture().is_some()) {
            reached if reached == grade => return Some((moved, reasoning)),
            reached if reached < grade => (picture, hardness) = (moved, work),
            _ => {}
        }
    }
    None
}
