//! Looking ahead: ruling out each colour that would lead line logic to a contradiction.

use super::grid::{Grid, colours_in};
use crate::grid::Cell;
use crate::nonogram::rules::{Colour, Colours};
use crate::watch::{Stop, Watch};

/// Probes until nothing more comes of it or `effort` lines have been solved, and adds each success
/// to `probes`. Returns false if the puzzle has no solution.
pub fn probe(
    grid: &mut Grid,
    probes: &mut Vec<(Cell, Colour)>,
    effort: usize,
    watch: &Watch,
) -> Result<bool, Stop> {
    let limit = grid.work.saturating_add(effort);
    loop {
        // What follows from a harmless guess is harmless too, so it needs no probe in this round.
        let mut harmless: Vec<Colours> = vec![0; grid.may.len()];
        let before = probes.len();
        for square in likeliest(grid) {
            for colour in colours_in(grid.may[square]) {
                if !grid.is_open(square)
                    || (grid.may[square] & !harmless[square]) >> colour & 1 == 0
                {
                    continue;
                } else if grid.work > limit {
                    return Ok(true);
                }
                let mark = grid.mark();
                let holds = grid.suppose(square, 1 << colour);
                for (square, _) in
                    grid.since(mark).filter(|(square, _)| holds && !grid.is_open(*square))
                {
                    harmless[square] |= grid.may[square];
                }
                grid.undo(mark);
                if !holds {
                    probes.push((grid.cell(square), colour));
                    if !grid.suppose(square, !(1 << colour)) {
                        return Ok(false);
                    }
                }
            }
            watch.go_on()?;
        }
        if probes.len() == before {
            return Ok(true);
        }
    }
}

/// The open cells, those with the most settled neighbours first.
pub fn likeliest(grid: &Grid) -> Vec<usize> {
    let open_around = |&square: &usize| {
        let around = grid.cell(square).neighbours().into_iter();
        around.filter(|&x| grid.size.holds(x) && grid.is_open(grid.size.index(x))).count()
    };
    let mut squares: Vec<usize> = grid.open_squares().collect();
    squares.sort_by_cached_key(open_around);
    squares
}
