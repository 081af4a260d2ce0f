//! Second solutions that differ from a known one within a small window.
//!
//! The window is cut out with a rim of given cells, and solved as a puzzle of its own.

use std::ops::ControlFlow;

use gridproof_check::grid::{Cell, Lattice, Size};
use itertools::{Itertools, iproduct};

use super::grid::Grid;
use super::guess::backtrack;
use crate::base::watch::Watch;
use crate::problems::nonogram::rules::{Colour, Pixels, Puzzle};

/// The sizes of window, in the order in which they are worth trying.
pub const SIDES: [usize; 3] = [6, 12, 20];
const PATIENCE: usize = 60;

/// The cells that a second solution changes, with their colours in it.
pub type Switch = Vec<(Cell, Colour)>;

/// At most one switch for each window of a size. `grid` says which cells are open.
pub fn switches<'a>(
    grid: &'a Grid,
    solution: &'a Pixels,
    side: usize,
    watch: &'a Watch,
) -> impl Iterator<Item = Switch> + 'a {
    let windows = windows(grid.size, side).take_while(|_| watch.ensure_running().is_ok());
    windows.filter_map(|(corner, size)| switch_within(grid, solution, corner, size, watch))
}

/// Windows that overlap by half, each with its rim.
fn windows(whole: Size, side: usize) -> impl Iterator<Item = (Cell, Size)> {
    let spans = move |length: usize| {
        let starts = (0..length.saturating_sub(side / 2).max(1)).step_by(side / 2);
        starts.map(move |start| (start.saturating_sub(1), length.min(start + side + 1)))
    };
    iproduct!(spans(whole.height), spans(whole.width)).map(|((top, bottom), (left, right))| {
        (Cell::new(top, left), Size { height: bottom - top, width: right - left })
    })
}

/// The window as a puzzle with its solution, if it has enough open cells to be in doubt.
pub fn cut_out(
    solution: &Pixels,
    corner: Cell,
    size: Size,
    is_open: impl Fn(Cell) -> bool,
) -> Option<(Puzzle, Pixels)> {
    let outer = |cell: Cell| cell.step(corner.row, corner.column);
    let is_rim = |cell: Cell| {
        Lattice::Square
            .neighbours(cell)
            .any(|near| !size.holds(near) && solution.size.holds(outer(near)))
    };
    let given = size.cells().filter(|&cell| !is_open(outer(cell)) || is_rim(cell)).collect_vec();
    (given.len() + 4 <= size.area()).then(|| {
        let picture =
            Pixels { size, colours: size.cells().map(|cell| solution.get(outer(cell))).collect() };
        (Puzzle::of(&picture, given), picture)
    })
}

fn switch_within(
    grid: &Grid,
    solution: &Pixels,
    corner: Cell,
    size: Size,
    watch: &Watch,
) -> Option<Switch> {
    let (puzzle, picture) =
        cut_out(solution, corner, size, |cell| grid.is_open(grid.size.index(cell)))?;
    let mut window = Grid::new(&puzzle, watch);
    window.settle().ok()?;
    // Following the picture first means that the next solution differs from it little.
    let plan = window.open_squares().map(|square| (square, picture.colours[square])).collect_vec();
    let mut other = None;
    backtrack(&mut window, &plan, PATIENCE, watch, |found| {
        other = Some(found).filter(|found| *found != picture);
        if other.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let other = other?;
    let changed = size.cells().filter(|&cell| other.get(cell) != picture.get(cell));
    Some(changed.map(|cell| (cell.step(corner.row, corner.column), other.get(cell))).collect())
}

pub fn switched(solution: &Pixels, switch: &Switch) -> Pixels {
    let mut other = solution.clone();
    switch.iter().for_each(|&(cell, colour)| other.set(cell, colour));
    other
}
