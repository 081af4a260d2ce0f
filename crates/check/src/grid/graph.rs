//! A board's cells by number, for models and searches.

use super::{Board, Cell, Lattice, Turn};

/// Cells are numbered in reading order, and pairs come in the order of [`Board::pairs`].
#[derive(Debug, Clone)]
pub struct Graph {
    pub lattice: Lattice,
    pub cells: Vec<Cell>,
    pub pairs: Vec<[usize; 2]>,
    pub neighbours: Vec<Vec<usize>>,
    /// For each cell, the pairs that it is in.
    pub pairs_at: Vec<Vec<usize>>,
}

impl Graph {
    pub fn of(board: &Board) -> Self {
        let cells: Vec<Cell> = board.cells().collect();
        let number = |cell| cells.partition_point(|&other| other < cell);
        let pairs: Vec<[usize; 2]> = board.pairs().map(|pair| pair.map(number)).collect();
        let mut neighbours = vec![Vec::new(); cells.len()];
        let mut pairs_at = neighbours.clone();
        for (pair, &[a, b]) in pairs.iter().enumerate() {
            for (cell, other) in [(a, b), (b, a)] {
                neighbours[cell].push(other);
                pairs_at[cell].push(pair);
            }
        }
        Graph { lattice: board.lattice(), cells, pairs, neighbours, pairs_at }
    }

    pub fn number_of(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The number of the pair that joins two cells, given in either order.
    pub fn pair_of(&self, [a, b]: [Cell; 2]) -> Option<usize> {
        let (a, b) = (self.number_of(a)?, self.number_of(b)?);
        let side = self.neighbours[a].iter().position(|&other| other == b)?;
        Some(self.pairs_at[a][side])
    }

    /// The turns that take the shape onto itself, each with the cell that each cell goes to.
    /// The first one changes nothing.
    pub fn symmetries(&self) -> Vec<(Turn, Vec<usize>)> {
        let turns = self.lattice.turns().iter();
        turns.filter_map(|&turn| Some((turn, self.destinations(turn)?))).collect()
    }

    fn destinations(&self, turn: Turn) -> Option<Vec<usize>> {
        let turned: Vec<Cell> = self.cells.iter().map(|&cell| turn.about_origin(cell)).collect();
        // Moving cells keeps their order, so the first of the turned ones must come to the first.
        let (from, to) = (turned.iter().min()?, self.cells.first()?);
        let (down, right) = (to.row - from.row, to.column - from.column);
        if !self.lattice.allows_shift(down, right) {
            return None;
        }
        turned.iter().map(|cell| self.number_of(cell.step(down, right))).collect()
    }

    pub fn cells_of(&self, pair: usize) -> [Cell; 2] {
        self.pairs[pair].map(|cell| self.cells[cell])
    }
}
