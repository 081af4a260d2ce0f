//! The cells that a shape can have, given its first cell and a way to move it onto itself.

use crate::grid::{Cell, Lattice};

/// Shapes are made of whole orbits: a cell with all that the move takes it to, again and again.
pub struct Region {
    lattice: Lattice,
    cells: usize,
    /// The first has the shape's first cell first.
    pub orbits: Vec<Vec<Cell>>,
    /// For each orbit, those that have a neighbour of one of its cells.
    pub beside: Vec<Vec<u16>>,
    /// By [`Region::slot`].
    orbit_at: Vec<Option<u16>>,
}

/// No turn of a lattice takes more steps to come round.
const LARGEST_ORBIT: usize = 6;

/// The orbit of a cell, if a shape of so many cells that starts at `first` can have all of it.
pub fn orbit_of(
    cell: Cell,
    (lattice, cells, first): (Lattice, usize, Cell),
    moved: impl Fn(Cell) -> Cell,
) -> Option<Vec<Cell>> {
    let (mut orbit, mut next) = (Vec::new(), cell);
    while orbit.len() < LARGEST_ORBIT && next >= first && lattice.distance(first, next) < cells {
        orbit.push(next);
        next = moved(next);
        if next == cell {
            return Some(orbit);
        }
    }
    None
}

impl Region {
    /// For shapes of so many cells. `first` is in row 0, and in column 0 or 1.
    pub fn new(lattice: Lattice, cells: usize, first: Cell, moved: impl Fn(Cell) -> Cell) -> Self {
        let orbit_at = vec![None; cells * Region::width(cells)];
        let mut region =
            Region { lattice, cells, orbits: Vec::new(), beside: Vec::new(), orbit_at };
        let number_of = |region: &mut Region, cell: Cell| {
            if let Some(number) = region.orbit_at[region.slot(cell)?] {
                return Some(number);
            }
            let orbit = orbit_of(cell, (lattice, cells, first), &moved)?;
            let number = region.orbits.len() as u16;
            for &member in &orbit {
                let slot = region.slot(member)?;
                region.orbit_at[slot] = Some(number);
            }
            region.orbits.push(orbit);
            Some(number)
        };
        number_of(&mut region, first);
        // The move takes neighbours to neighbours, so one cell of an orbit speaks for all.
        while let Some(orbit) = region.orbits.get(region.beside.len()) {
            let neighbours = lattice.neighbours(orbit[0]);
            let beside = neighbours.filter_map(|cell| number_of(&mut region, cell)).collect();
            region.beside.push(beside);
        }
        region
    }

    /// A step goes at most two columns.
    fn width(cells: usize) -> usize {
        4 * cells + 1
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.row).ok().filter(|&row| row < self.cells)?;
        let column = usize::try_from(cell.column + 2 * self.cells as i32).ok()?;
        let width = Region::width(self.cells);
        (column < width).then_some(row * width + column)
    }

    /// Orbits that hang together can still be two shapes that the move exchanges.
    pub fn is_one_piece(&self, chosen: &[u16], reached: &mut Vec<Cell>) -> bool {
        let is_chosen = |cell: Cell| {
            let orbit = self.slot(cell).and_then(|slot| self.orbit_at[slot]);
            orbit.is_some_and(|orbit| chosen.contains(&orbit))
        };
        reached.clear();
        reached.push(self.orbits[0][0]);
        let mut done = 0;
        while let Some(&cell) = reached.get(done) {
            for neighbour in self.lattice.neighbours(cell) {
                if is_chosen(neighbour) && !reached.contains(&neighbour) {
                    reached.push(neighbour);
                }
            }
            done += 1;
        }
        reached.len() == self.cells
    }
}
