//! Looking ahead: ruling out each colour that would lead line logic to a contradiction.

use gridproof_check::grid::Lattice;

use super::grid::{Grid, colours_in};
use crate::base::watch::{Stop, Watch};
use crate::problems::nonogram::Probe;
use crate::problems::nonogram::rules::Colours;

/// Probes until nothing more comes of it or `effort` lines have been solved, and adds each success
/// to `probes`. Returns false if the puzzle has no solution.
pub fn probe(
    grid: &mut Grid,
    probes: &mut Vec<Probe>,
    effort: usize,
    watch: &Watch,
) -> Result<bool, Stop> {
    let limit = grid.work.saturating_add(effort);
    loop {
        // What follows from a harmless guess is harmless too, so it needs no probe in this round.
        let mut harmless: Vec<Colours> = vec![0; grid.may.len()];
        let before = probes.len();
        let mut waiting = likeliest(grid);
        waiting.reverse();
        while let Some(square) = waiting.pop() {
            for colour in colours_in(grid.may[square]) {
                if !grid.is_open(square)
                    || (grid.may[square] & !harmless[square]) >> colour & 1 == 0
                {
                    continue;
                } else if grid.work > limit {
                    return Ok(true);
                }
                let mark = grid.mark();
                let holds = grid.suppose(square, 1 << colour)?;
                for (square, _) in
                    grid.since(mark).filter(|(square, _)| holds && !grid.is_open(*square))
                {
                    harmless[square] |= grid.may[square];
                }
                probes.extend(
                    (!holds)
                        .then(|| Probe(grid.cell(square), colour, grid.lines_to_contradiction())),
                );
                grid.undo(mark);
                if holds {
                    continue;
                } else if !grid.suppose(square, !(1 << colour))? {
                    return Ok(false);
                }
                // The next success is likeliest beside this one, and has the shortest reason there.
                let around = grid
                    .since(mark)
                    .flat_map(|(square, _)| Lattice::Square.neighbours(grid.cell(square)));
                for near in
                    around.filter(|&cell| grid.size.holds(cell)).map(|cell| grid.size.index(cell))
                {
                    harmless[near] = 0;
                    waiting.extend(grid.is_open(near).then_some(near));
                }
            }
            if waiting.len().is_multiple_of(16) {
                watch.ensure_running()?;
            }
        }
        if probes.len() == before {
            return Ok(true);
        }
    }
}

/// The open cells, those with the most settled neighbours first.
pub fn likeliest(grid: &Grid) -> Vec<usize> {
    let open_around = |&square: &usize| {
        let around = Lattice::Square.neighbours(grid.cell(square));
        around.filter(|&near| grid.size.holds(near) && grid.is_open(grid.size.index(near))).count()
    };
    let mut squares: Vec<usize> = grid.open_squares().collect();
    squares.sort_by_cached_key(open_around);
    squares
}
