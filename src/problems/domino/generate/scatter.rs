//! Kris J. Wolff's way to make a shape: lay tiles at random, each new cell touching an old one.

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, Lattice, Size, Symmetry};
use itertools::Itertools;

use super::draft::full_set;
use crate::problems::domino::Cover;
use crate::problems::domino::recipe::Recipe;
use crate::problems::domino::search::rank;
use crate::problems::shape::ShapeRules;

/// Tries to find room for one tile.
const TRIES: usize = 300;
const EMPTY: u8 = u8::MAX;

/// Scattering gives no symmetry. Nor can it start on triangles, where no second tile has both its
/// cells beside the first.
pub fn suits(rules: &ShapeRules) -> bool {
    rules.symmetry == Symmetry::None && rules.lattice != Lattice::Triangle
}

/// Tiles on a field that is wide enough for any shape to grow from its middle.
struct Scattering {
    size: Size,
    symbol: Vec<u8>,
    /// The two cells of each tile in turn.
    cells: Vec<Cell>,
}

impl Scattering {
    fn get(&self, cell: Cell) -> u8 {
        if self.size.holds(cell) { self.symbol[self.size.index(cell)] } else { EMPTY }
    }

    fn of(
        rules: &ShapeRules,
        tiles: impl Iterator<Item = [u8; 2]>,
        rng: &mut Rng,
    ) -> Option<Scattering> {
        let (lattice, reach) = (rules.lattice, 2 * rules.cells.isqrt() + 2);
        let size = Size { height: 2 * reach, width: 2 * reach };
        let mut scattering = Scattering {
            size,
            symbol: vec![EMPTY; size.area()],
            cells: Vec::with_capacity(rules.cells),
        };
        let middle = Cell::new(reach, reach);
        let mut corners = [middle; 2];
        for tile in tiles.take(rules.cells / 2) {
            let (pair, around) = (0..TRIES).find_map(|_| {
                let first = match rng.choice(&scattering.cells) {
                    Some(&old) => rng.choice(lattice.neighbours(old))?,
                    None => middle,
                };
                let pair = [first, rng.choice(lattice.neighbours(first))?];
                let is_free =
                    pair.iter().all(|&cell| size.holds(cell) && scattering.get(cell) == EMPTY);
                let touches = || {
                    scattering.cells.is_empty()
                        || lattice.neighbours(pair[1]).any(|cell| scattering.get(cell) != EMPTY)
                };
                let around = (is_free && touches())
                    .then(|| Size::around(corners.into_iter().chain(pair)))?;
                rules.fits.is_none_or(|fits| around.1.fits(fits)).then_some((pair, around))
            })?;
            corners =
                [around.0, around.0.step(around.1.height as i32 - 1, around.1.width as i32 - 1)];
            let turned = rng.usize(..2);
            for half in 0..2 {
                scattering.symbol[size.index(pair[half])] = tile[half ^ turned];
            }
            scattering.cells.extend(pair);
        }
        Some(scattering)
    }
}

pub fn shape(rules: &ShapeRules, rng: &mut Rng) -> Option<Board> {
    let scattering = Scattering::of(rules, std::iter::repeat([0, 0]), rng)?;
    Some(Board::of_cells(rules.lattice, scattering.cells))
}

/// A board of different tiles with its solution, unless a tile has too few places.
pub fn filled(rules: &ShapeRules, recipe: &Recipe, rng: &mut Rng) -> Option<(Board, Cover)> {
    let mut set = full_set(recipe.symbols.chars().count());
    rng.shuffle(&mut set);
    let scattering = Scattering::of(rules, set.iter().copied(), rng)?;
    let mut places = vec![0; set.len()];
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
    let (corner, alphabet) =
        (Size::around(scattering.cells.iter().copied()).0, recipe.symbols.chars().collect_vec());
    let board = Board::tight(
        rules.lattice,
        scattering
            .cells
            .iter()
            .map(|&cell| (cell, alphabet[usize::from(scattering.get(cell))]))
            .collect(),
    );
    let cells = scattering.cells.iter().map(|cell| cell.step(-corner.row, -corner.column));
    Some((board, cells.tuples().map(|(a, b)| [a, b]).collect()))
}
