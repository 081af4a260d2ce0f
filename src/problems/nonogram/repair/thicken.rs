//! A repair that is sure to be quick: thicken the outline where line logic is stuck, many cells at a
//! time, until line logic solves the picture.

use std::collections::HashSet;

use gridproof_check::grid::Cell;
use itertools::{Itertools, iproduct};

use super::Best;
use super::outline::{is_speck, roughness};
use crate::base::watch::Stop;
use crate::engine::solvers::Context;
use crate::problems::nonogram::rules::{Colour, Pixels};
use crate::problems::nonogram::search::grid::Grid;
use crate::problems::nonogram::{Edits, Reasoning, RepairProblem};

/// A round edits one in so many of the open cells.
const OPEN_PER_EDIT: usize = 60;

/// Gives `None` if it gets stuck, as it may among locked cells.
pub fn repair(repair: &RepairProblem, context: &Context) -> Result<Best, Stop> {
    let (mut edits, mut rng) = (Edits::new(), context.rng());
    loop {
        context.watch.ensure_running()?;
        context.watch.report(|| format!("{} edits so far", edits.len()));
        let (puzzle, picture) = repair.after(&edits);
        let mut grid = Grid::new(&puzzle, &context.watch);
        grid.settle()?;
        let mut open = grid.open_squares().collect_vec();
        if open.is_empty() {
            return Ok(Some((edits, Reasoning::by_lines())));
        }
        rng.shuffle(&mut open);
        let before = edits.len();
        let old: HashSet<Cell> = edits.iter().map(|edit| edit.0).collect();
        let free = open.iter().map(|&square| grid.cell(square));
        let free = free.filter(|&cell| repair.may_edit(cell) && !old.contains(&cell)).collect_vec();
        if repair.reveal {
            // Ink tells more than background.
            for cell in free.into_iter().sorted_by_key(|&cell| picture.get(cell) == 0) {
                if grid.is_open(picture.size.index(cell)) {
                    grid.suppose(picture.size.index(cell), 1 << picture.get(cell))?;
                    edits.push((cell, picture.get(cell)));
                }
            }
        } else {
            let smoothest = smoothest(&picture, repair.colours, free);
            edits.extend(apart(smoothest).take(open.len().div_ceil(OPEN_PER_EDIT)));
        }
        if edits.len() == before {
            return Ok(None);
        }
    }
}

/// An edit for each cell, the best first. Ink lengthens blocks, and so gives line logic more to go on.
fn smoothest(
    picture: &Pixels,
    colours: u8,
    cells: Vec<Cell>,
) -> impl Iterator<Item = (Cell, Colour)> {
    let rank =
        |&edit: &(Cell, Colour)| (is_speck(picture, edit), edit.1 == 0, roughness(picture, edit));
    let best = cells.into_iter().filter_map(|cell| {
        let others = (0..colours).filter(|&colour| colour != picture.get(cell));
        others.map(|colour| (cell, colour)).min_by_key(rank)
    });
    best.sorted_by_cached_key(rank)
}

/// Leaves out each edit that is near an earlier one, which may be enough for both.
fn apart(edits: impl Iterator<Item = (Cell, Colour)>) -> impl Iterator<Item = (Cell, Colour)> {
    let mut near = HashSet::new();
    edits.filter(move |&(cell, _)| {
        let is_apart = !near.contains(&cell);
        if is_apart {
            near.extend(iproduct!(-2..=2, -2..=2).map(|(down, right)| cell.step(down, right)));
        }
        is_apart
    })
}
