//! Kris J. Wolff's way to make a shape: lay tiles at random, each new cell touching an old one.

use std::iter::successors;

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, Lattice, Size};
use gridproof_check::problems::shape::tray::Tray;
use itertools::Itertools;

use super::draft::tiles_of;
use crate::problems::domino::Cover;
use crate::problems::domino::recipe::Recipe;
use crate::problems::domino::search::rank;
use crate::problems::shape::ShapeRules;

/// Tries to find room for one tile.
const TRIES: usize = 300;
const EMPTY: u8 = u8::MAX;

/// Tiles on a field that is wide enough for any shape to grow from its middle.
struct Scattering<'a> {
    rules: &'a ShapeRules,
    size: Size,
    symbol: Vec<u8>,
    /// The two cells of each tile in turn.
    cells: Vec<Cell>,
    /// Opposite corners of the rectangle round the cells.
    corners: [Cell; 2],
}

impl<'a> Scattering<'a> {
    fn of(
        rules: &'a ShapeRules,
        mut tiles: impl Iterator<Item = [u8; 2]>,
        rng: &mut Rng,
    ) -> Option<Self> {
        let reach = 2 * rules.cells.isqrt() + 2;
        let size = Size { height: 2 * reach, width: 2 * reach };
        let mut scattering = Scattering {
            rules,
            size,
            symbol: vec![EMPTY; size.area()],
            cells: Vec::with_capacity(rules.cells),
            corners: [Cell::new(reach, reach); 2],
        };
        while scattering.cells.len() < rules.cells {
            // No second tile has both its triangles beside the first, so they come in rings.
            if rules.lattice == Lattice::Triangle {
                for pair in (0..TRIES).find_map(|_| scattering.rest_of_a_ring(rng))? {
                    scattering.lay(tiles.next()?, pair, rng);
                }
            } else {
                let pair = (0..TRIES).find_map(|_| scattering.pair_alongside(rng))?;
                scattering.lay(tiles.next()?, pair, rng);
            }
        }
        Some(scattering)
    }

    fn get(&self, cell: Cell) -> u8 {
        if self.size.holds(cell) { self.symbol[self.size.index(cell)] } else { EMPTY }
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.size.holds(cell) && self.get(cell) == EMPTY
    }

    /// Two free cells that each touch an old one.
    fn pair_alongside(&self, rng: &mut Rng) -> Option<[Cell; 2]> {
        let lattice = self.rules.lattice;
        let first = match rng.choice(&self.cells) {
            Some(&old) => rng.choice(lattice.neighbours(old))?,
            None => self.corners[0],
        };
        let second = rng.choice(lattice.neighbours(first))?;
        let touches = || {
            self.cells.is_empty() || lattice.neighbours(second).any(|cell| self.get(cell) != EMPTY)
        };
        let pair = [first, second];
        (self.is_free(first) && self.is_free(second) && touches() && self.fits_box(&pair))
            .then_some(pair)
    }

    /// Pairs that fill all the gaps round one corner of an old cell.
    fn rest_of_a_ring(&self, rng: &mut Rng) -> Option<Vec<[Cell; 2]>> {
        let lattice = self.rules.lattice;
        let start = rng.choice(&self.cells).copied().unwrap_or(self.corners[0]);
        let corner = rng.choice(lattice.corners(start))?;
        let next = |&cell: &Cell| {
            let side = lattice.sides_of(cell).into_iter().find(|side| side.ends[0] == corner)?;
            Some(side.neighbour).filter(|&next| next != start)
        };
        let gaps =
            successors(Some(start), next).filter(|&cell| self.get(cell) == EMPTY).collect_vec();
        let pairs = gaps.iter().copied().tuples().map(|(a, b)| [a, b]).collect_vec();
        let is_tiled = 2 * pairs.len() == gaps.len()
            && pairs.iter().all(|&[a, b]| lattice.distance(a, b) == 1);
        let has_room = (1..=self.rules.cells - self.cells.len()).contains(&gaps.len())
            && gaps.iter().all(|&cell| self.is_free(cell))
            && self.fits_box(&gaps);
        (is_tiled && has_room).then_some(pairs)
    }

    fn fits_box(&self, new: &[Cell]) -> bool {
        let Some(fits) = self.rules.fits else { return true };
        let size = Size::around(self.corners.iter().chain(new).copied()).1;
        match Tray::of(self.rules) {
            Some(tray) => size.height <= tray.rows as usize && size.width <= tray.columns as usize,
            None => size.fits(fits),
        }
    }

    fn lay(&mut self, tile: [u8; 2], pair: [Cell; 2], rng: &mut Rng) {
        let [first, last] = &mut self.corners;
        for Cell { row, column } in pair {
            *first = Cell { row: first.row.min(row), column: first.column.min(column) };
            *last = Cell { row: last.row.max(row), column: last.column.max(column) };
        }
        let turned = rng.usize(..2);
        for half in 0..2 {
            self.symbol[self.size.index(pair[half])] = tile[half ^ turned];
        }
        self.cells.extend(pair);
    }
}

pub fn shape(rules: &ShapeRules, rng: &mut Rng) -> Option<Board> {
    let scattering = Scattering::of(rules, std::iter::repeat([0, 0]), rng)?;
    Some(Board::of_cells(rules.lattice, scattering.cells))
}

/// A board of different tiles with its solution, unless a tile has too few places.
pub fn filled(rules: &ShapeRules, recipe: &Recipe, rng: &mut Rng) -> Option<(Board, Cover)> {
    let mut set = tiles_of(recipe);
    rng.shuffle(&mut set);
    let scattering = Scattering::of(rules, set.iter().copied(), rng)?;
    let mut places = vec![0; rank(0, recipe.symbols.chars().count() as u8)];
    for &cell in &scattering.cells {
        let later = rules.lattice.neighbours(cell).filter(|&other| other > cell);
        for other in later.map(|other| scattering.get(other)).filter(|&symbol| symbol != EMPTY) {
            places[rank(scattering.get(cell), other)] += 1;
        }
    }
    if !recipe.allow_one_place
        && set[..rules.cells / 2].iter().any(|&[a, b]| places[rank(a, b)] < 2)
    {
        return None;
    }
    let alphabet = recipe.symbols.chars().collect_vec();
    let with_symbol = |&cell: &Cell| (cell, alphabet[usize::from(scattering.get(cell))]);
    let board = Board::tight(rules.lattice, scattering.cells.iter().map(with_symbol).collect());
    let (from, to) = (*scattering.cells.iter().min()?, board.cells().next()?);
    let moved = |cell: &Cell| cell.step(to.row - from.row, to.column - from.column);
    let cover = scattering.cells.iter().map(moved).tuples().map(|(a, b)| [a, b]).collect();
    Some((board, cover))
}
