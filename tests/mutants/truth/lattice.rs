//! The three lattices, from the manual's account of files and from plane geometry.

use super::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lattice {
    Square,
    Hex,
    Triangle,
}

fn points_up(cell: Cell) -> bool {
    (cell.0 + cell.1) % 2 == 0
}

impl Lattice {
    /// That of a stored board, or of a shape's rules.
    pub fn of(value: &Value) -> Lattice {
        match value["lattice"].as_str() {
            Some("hex") => Lattice::Hex,
            Some("triangle") => Lattice::Triangle,
            _ => Lattice::Square,
        }
    }

    pub fn around(self, cell: Cell) -> Vec<Cell> {
        let steps: &[Cell] = match self {
            Lattice::Square => &WAYS,
            Lattice::Hex => &[(0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)],
            Lattice::Triangle => &[(0, 1), (0, -1), (if points_up(cell) { 1 } else { -1 }, 0)],
        };
        steps.iter().map(|&step| plus(cell, step)).collect()
    }

    pub fn pairs(self, board: &Board) -> Vec<[Cell; 2]> {
        let all = board.keys().flat_map(|&x| self.around(x).into_iter().map(move |y| [x, y]));
        all.filter(|[x, y]| x < y && board.contains_key(y)).collect()
    }

    pub fn flood(self, start: Cell, is_open: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
        let next = |&cell: &Cell| self.around(cell).into_iter().filter(|&x| is_open(x)).collect();
        distances(start, next).unwrap().into_keys().collect()
    }

    /// Whether a board is the same after this step. An odd one turns triangles over.
    pub fn can_move(self, step: Cell) -> bool {
        self != Lattice::Triangle || points_up(step)
    }

    /// Moved as far to the top left as it can be.
    pub fn trimmed(self, squares: impl Iterator<Item = (Cell, char)> + Clone) -> Board {
        let top = squares.clone().map(|x| x.0.0).min().unwrap_or(0);
        let left = squares.clone().map(|x| x.0.1).min().unwrap_or(0);
        let left = left - i32::from(!self.can_move((top, left)));
        squares.map(|((r, c), x)| ((r - top, c - left), x)).collect()
    }

    /// By a quarter or a sixth of a turn. Hexagons must be in even positions.
    fn turned(self, (r, c): Cell) -> Cell {
        match self {
            Lattice::Square => (c, -r),
            Lattice::Hex => ((c + r) / 2, (c - 3 * r) / 2),
            Lattice::Triangle => {
                // How far the middle is below the tip of the first triangle, in thirds of a row.
                let y = 3 * r + if points_up((r, c)) { 2 } else { 1 };
                (((3 * c + y) / 2).div_euclid(3), (c - y) / 2)
            }
        }
    }

    /// Turned by 0 to 3 quarters or 0 to 5 sixths, and then the same after a left-right mirror.
    pub fn images(self, board: &Board) -> Vec<Board> {
        let turns = if self == Lattice::Square { 4 } else { 6 };
        let is_odd = self == Lattice::Hex && !board.keys().all(|&x| points_up(x));
        let image = |way: usize| {
            let even = |cell: Cell| plus(cell, (0, i32::from(is_odd)));
            let mirrored = |(r, c): Cell| if way < turns { (r, c) } else { (r, -c) };
            let turned = |cell| (0..way % turns).fold(mirrored(even(cell)), |x, _| self.turned(x));
            self.trimmed(board.iter().map(|(&cell, &x)| (turned(cell), x)))
        };
        (0..2 * turns).map(image).collect()
    }

    pub fn form(self, board: &Board) -> Board {
        self.images(board).iter().map(|image| renamed(image, &[])).min().unwrap()
    }
}
