//! The word `groupings`: the ways to choose among a few cells so that their groups have given sizes.

use itertools::Itertools;

use super::number_list::HIDDEN;
use crate::grid::{Cell, Lattice};

/// As many as surround a triangle.
const MOST_CELLS: usize = 12;

/// The sizes may come in any order, and a hidden one fits any. To choose no cell is to have one
/// group of size 0.
pub(super) fn groupings(
    lattice: Lattice,
    cells: Vec<Cell>,
    sizes: &[i64],
) -> Result<Vec<Vec<Cell>>, String> {
    let cells = cells.into_iter().sorted().dedup().collect_vec();
    if cells.len() > MOST_CELLS {
        return Err(format!("`groupings` chooses among at most {MOST_CELLS} cells"));
    }
    // A set of the cells has a bit for each.
    let beside = |&cell: &Cell| {
        let neighbours = lattice.neighbours(cell).collect_vec();
        cells.iter().positions(|other| neighbours.contains(other)).map(|at| 1u32 << at).sum()
    };
    let beside: Vec<u32> = cells.iter().map(beside).collect();
    let mut found = Vec::new();
    let fits = |&chosen: &u32| {
        list_sizes(chosen, &beside, &mut found);
        let count = |all: &[i64], size: i64| all.iter().filter(|&&other| other == size).count();
        found.len() == sizes.len()
            && sizes.iter().all(|&it| it == HIDDEN || count(sizes, it) <= count(&found, it))
    };
    let members = |chosen: u32| {
        (0..cells.len()).filter(|at| chosen >> at & 1 == 1).map(|at| cells[at]).collect()
    };
    Ok((0..1 << cells.len()).filter(fits).map(members).collect())
}

fn list_sizes(mut rest: u32, beside: &[u32], sizes: &mut Vec<i64>) {
    sizes.clear();
    while rest != 0 || sizes.is_empty() {
        let (mut size, mut waiting) = (0, rest & rest.wrapping_neg());
        while waiting != 0 {
            let at = waiting.trailing_zeros() as usize;
            rest &= !(1 << at);
            waiting = (waiting | beside[at]) & rest;
            size += 1;
        }
        sizes.push(size);
    }
}
