//! Lines of cells, such as thermometers, that a clue numbers from one end.

use fastrand::Rng;
use gridproof_check::grid::{Cell, Lattice, Size};
use itertools::Itertools;

use crate::problems::puzzle::grid::NOTHING;

fn beside(cell: Cell, path: &[Cell]) -> impl Iterator<Item = Cell> {
    Lattice::Square.neighbours(cell).filter(|it| path.contains(it))
}

/// It has `about` so many cells and at least 2, and does not touch itself.
pub fn random(
    start: Cell,
    about: usize,
    is_free: impl Fn(Cell) -> bool,
    rng: &mut Rng,
) -> Option<Vec<Cell>> {
    let mut path = vec![start];
    for _ in 1..rng.usize(about - about / 3..=about + about / 3).max(2) {
        let leads_on =
            |&it: &Cell| is_free(it) && !path.contains(&it) && beside(it, &path).count() == 1;
        let next = Lattice::Square.neighbours(*path.last()?).filter(leads_on).collect_vec();
        path.push(rng.choice(next)?);
    }
    Some(path)
}

/// The paths count 1, 2, 3 and 11, 12, 13 and so on, so that none runs on into the next.
pub fn fields(size: Size, paths: &[Vec<Cell>]) -> Vec<String> {
    let mut fields = vec![NOTHING.to_owned(); size.area()];
    let stride = if paths.iter().all(|path| path.len() < 10) { 10 } else { 100 };
    for (number, path) in paths.iter().enumerate() {
        let ends = path.iter().filter(|&&cell| beside(cell, path).count() == 1);
        // Any choice will do that favours no direction, and stays as other paths are added.
        let mut next = ends.min_by_key(|end| (7 * end.row + 3 * end.column) % 11).copied();
        let mut passed = Vec::new();
        while let Some(cell) = next {
            passed.push(cell);
            fields[size.index(cell)] = (stride * number + passed.len()).to_string();
            next = beside(cell, path).find(|it| !passed.contains(it));
        }
    }
    fields
}
