//! A shape that can be changed a cell at a time, with its counts kept up to date.

use gridproof_check::grid::{BLANK, Board, Cell, Lattice, Size};
use itertools::{Itertools, iproduct};

use crate::problems::shape::rules::runs_per_pair;

/// The empty columns on either side of the grid, which has an empty row above and below too.
const BORDER: usize = 2;

/// Squares are numbered in a grid with an empty border, so that neighbours always exist.
///
/// The grid's width is odd, so a number is even exactly when its row plus its column is.
pub struct ShapeDraft {
    lattice: Lattice,
    size: Size,
    stride: usize,
    filled: Vec<bool>,
    /// For even and for odd numbers, the steps to the cells that share a side.
    sides: [Vec<isize>; 2],
    /// Likewise to all that share a corner, in order around the cell. Each of these is a neighbour
    /// of the next.
    rings: [Vec<isize>; 2],
    no_holes: bool,
    /// What a cell adds to the runs, and what a pair takes from them.
    runs_per: [i32; 2],
    pub cells: i32,
    pub pairs: i32,
    /// Cells with a single neighbour.
    pub tips: i32,
}

/// The cells that share a corner with this one, in order around it.
fn ring(lattice: Lattice, cell: Cell) -> Vec<Cell> {
    let (corners, [x, y]) = (lattice.corners(cell), lattice.middle(cell));
    let near = iproduct!(-1..=1, -2..=2).map(|(down, right)| cell.step(down, right));
    let touching = near.filter(|&other| {
        other != cell
            && lattice.are_aligned(cell, other)
            && lattice.corners(other).iter().any(|corner| corners.contains(corner))
    });
    let with_angle = touching.map(|other| {
        let [other_x, other_y] = lattice.middle(other);
        ((other_y - y).atan2(other_x - x), other)
    });
    with_angle.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other).collect()
}

impl ShapeDraft {
    pub fn new(
        lattice: Lattice,
        start: impl IntoIterator<Item = Cell>,
        size: Size,
        no_holes: bool,
    ) -> Self {
        let stride = (size.width + 2 * BORDER) | 1;
        let steps = |others: &dyn Fn(Cell) -> Vec<Cell>| {
            // The border puts the first of these on an even number.
            [Cell::new(0, 1), Cell::new(0, 0)].map(|cell| {
                let step = |other: Cell| other.row * stride as i32 + other.column - cell.column;
                others(cell).into_iter().map(|other| step(other) as isize).collect()
            })
        };
        let mut draft = ShapeDraft {
            lattice,
            size,
            stride,
            filled: vec![false; (size.height + 2) * stride],
            sides: steps(&|cell| lattice.neighbours(cell).collect()),
            rings: steps(&|cell| ring(lattice, cell)),
            no_holes,
            runs_per: [lattice.axes() as i32, runs_per_pair(lattice) as i32],
            cells: 0,
            pairs: 0,
            tips: 0,
        };
        start.into_iter().for_each(|cell| draft.toggle(draft.square(cell)));
        draft
    }

    pub fn square(&self, cell: Cell) -> usize {
        (cell.row as usize + 1) * self.stride + cell.column as usize + BORDER
    }

    /// One more than the highest number.
    pub fn squares(&self) -> usize {
        self.filled.len()
    }

    pub fn has(&self, square: usize) -> bool {
        self.filled[square]
    }

    pub fn runs(&self) -> i32 {
        self.runs_per[0] * self.cells - self.runs_per[1] * self.pairs
    }

    fn sides(&self, square: usize) -> impl Iterator<Item = usize> + '_ {
        self.sides[square % 2].iter().map(move |&step| square.wrapping_add_signed(step))
    }

    pub fn degree(&self, square: usize) -> i32 {
        self.sides(square).map(|side| i32::from(self.filled[side])).sum()
    }

    pub fn toggle(&mut self, square: usize) {
        self.filled[square] = !self.filled[square];
        let is_added = self.filled[square];
        let (mut degree, mut tips) = (0, 0);
        for side in self.sides(square).filter(|&side| self.filled[side]) {
            degree += 1;
            let others = self.degree(side) - i32::from(is_added);
            tips += i32::from(others == 0) - i32::from(others == 1);
        }
        let sign = if is_added { 1 } else { -1 };
        self.tips += sign * (tips + i32::from(degree == 1));
        self.cells += sign;
        self.pairs += sign * degree;
    }

    /// Whether the ring of cells alone shows that a sound shape stays so after this toggle.
    pub fn is_safe(&self, square: usize) -> bool {
        let ring = &self.rings[square % 2];
        let has = |at: usize| self.filled[square.wrapping_add_signed(ring[at])];
        // There are two changes round a ring with one arc, and this leaves out one at most.
        let one_arc = (1..ring.len()).filter(|&at| has(at) != has(at - 1)).count() <= 2;
        match (self.degree(square), self.no_holes) {
            (0, _) => false,
            (degree, true) => one_arc && degree < self.sides[0].len() as i32,
            (_, false) => one_arc || !self.filled[square],
        }
    }

    /// In one piece, and without holes if they are forbidden.
    pub fn is_sound(&self) -> bool {
        let Some(first) = self.filled.iter().position(|filled| *filled) else { return false };
        let cells = self.cells as usize;
        // Hexagons have only the even numbers, or only the odd ones.
        let has_all = self.lattice.are_aligned(Cell::new(0, 0), Cell::new(0, 1));
        let (outside, every) = if has_all { (0, 1) } else { (first % 2, 2) };
        let places = (self.filled.len() - outside).div_ceil(every);
        self.reach(first) == cells && (!self.no_holes || self.reach(outside) + cells == places)
    }

    /// How many squares like `start` hang together with it.
    fn reach(&self, start: usize) -> usize {
        let mut open: Vec<bool> =
            self.filled.iter().map(|filled| *filled == self.filled[start]).collect();
        let mut waiting = vec![start];
        let mut reached = 0;
        while let Some(square) = waiting.pop() {
            if open.get_mut(square).is_some_and(std::mem::take) {
                reached += 1;
                waiting.extend(self.sides(square));
            }
        }
        reached
    }

    pub fn board(&self) -> Board {
        let mut board = Board::empty(self.lattice, self.size);
        self.size
            .cells()
            .filter(|&cell| self.has(self.square(cell)))
            .for_each(|cell| board.set(cell, BLANK));
        board
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn a_draft_agrees_with_its_board_and_safe_toggles_keep_it_sound() {
        let (mut rng, size) = (Rng::with_seed(1), Size { height: 5, width: 8 });
        for (lattice, no_holes, column) in iproduct!(Lattice::ALL, [false, true], 3..5) {
            let start = Cell::new(2, column);
            let places = size.cells().filter(|&cell| lattice.are_aligned(start, cell));
            let places = places.collect_vec();
            let mut draft = ShapeDraft::new(lattice, [start], size, no_holes);
            for _ in 0..400 {
                let square = draft.square(places[rng.usize(..places.len())]);
                let is_safe = draft.is_safe(square);
                draft.toggle(square);
                let board = draft.board();
                let tips = board.cells().filter(|&cell| board.degree(cell) == 1).count();
                assert_eq!((draft.pairs, draft.tips), (board.pairs().count() as i32, tips as i32));
                let is_sound = board.pieces().len() == 1 && (!no_holes || board.holes().is_empty());
                assert!(draft.is_sound() == is_sound && (is_sound || !is_safe), "{board}");
                // Most cells stay, so that the shape grows large enough for holes.
                if !is_sound || (!draft.has(square) && rng.bool()) {
                    draft.toggle(square);
                }
            }
        }
    }
}
