//! The geometry words that list only what lies round one cell, or in one area.

use itertools::{Itertools, iproduct};

use super::Thing;
use super::geometry::{lists, require_squares, window};
use crate::grid::{Board, Cell, Size};

/// Each once, in reading order.
pub(super) fn cells_on(board: &Board, area: &Thing) -> Vec<Cell> {
    area.cells().into_iter().filter(|&cell| board.has(cell)).sorted().dedup().collect()
}

/// The pairs that have one or two cells in the area.
pub(super) fn pairs(board: &Board, area: &Thing, cells_inside: usize) -> Thing {
    let cells = cells_on(board, area);
    let all = cells.iter().flat_map(|&cell| board.neighbours(cell).map(move |other| (cell, other)));
    let all = all.filter(|(_, other)| cells.binary_search(other).is_ok() == (cells_inside == 2));
    let pairs = all.map(|(cell, other)| [cell.min(other), cell.max(other)]).sorted().dedup();
    Thing::list(pairs.map(Thing::of_cells))
}

/// Those that have the cell, and whose other cells are in the area.
pub(super) fn rectangles_round(
    board: &Board,
    cell: Cell,
    area: &Thing,
    size: Option<i64>,
) -> Result<Thing, String> {
    require_squares(board, "`rectangles`")?;
    let cells = cells_on(board, area);
    let is_free = |other: &Cell| *other == cell || cells.binary_search(other).is_ok();
    // How far the area goes on, from a cell of the column.
    let run = |row: i32, down: i32, right: i32| {
        (0..)
            .map(|steps| Cell { row, ..cell }.step(steps * down, steps * right))
            .take_while(is_free)
            .count() as i32
    };
    let rows = cell.row + 1 - run(cell.row, -1, 0)..cell.row + run(cell.row, 1, 0);
    let runs = rows.clone().map(|row| (run(row, 0, -1), run(row, 0, 1))).collect_vec();
    let mut all = Vec::new();
    for (top, bottom) in iproduct!(rows.start..=cell.row, cell.row..rows.end) {
        let runs = &runs[(top - rows.start) as usize..=(bottom - rows.start) as usize];
        let (left, right) =
            runs.iter().fold(runs[0], |one, other| (one.0.min(other.0), one.1.min(other.1)));
        for (left, right) in iproduct!(0..left, 0..right) {
            all.push((
                Cell { row: top, column: cell.column - left },
                bottom + 1 - top,
                left + 1 + right,
            ));
        }
    }
    all.retain(|(_, height, width)| size.is_none_or(|size| size == i64::from(height * width)));
    lists(all.into_iter().sorted().filter_map(|(first, height, width)| {
        window(board, first, Size { height: height as usize, width: width as usize })
    }))
}
