//! Tutte and Berge's bound on the tiles that can lie at once. It holds on every lattice, and it is
//! the one that hexagons need, since they have no two colours to count.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::grid::{Board, Cell};
use crate::words::{counted, listed};

/// Cells whose removal breaks a board into pieces.
///
/// Each method takes the `pairs` of the board on which a tile may lie.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Barrier(pub BTreeSet<Cell>);

impl Barrier {
    /// Whether it shows that so many tiles cannot lie at once.
    pub fn rules_out(&self, tiles: usize, board: &Board, pairs: &[[Cell; 2]]) -> bool {
        self.0.iter().all(|&cell| board.has(cell)) && self.most_tiles(board, pairs) < tiles
    }

    /// A tile either has a cell of the barrier to itself, or takes two cells of one piece.
    pub fn most_tiles(&self, board: &Board, pairs: &[[Cell; 2]]) -> usize {
        let within_pieces: usize =
            self.pieces(board, pairs).iter().map(|piece| piece.len() / 2).sum();
        self.0.len() + within_pieces
    }

    /// The pieces that their own tiles cannot cover.
    pub fn odd_pieces(&self, board: &Board, pairs: &[[Cell; 2]]) -> Vec<BTreeSet<Cell>> {
        self.pieces(board, pairs).into_iter().filter(|piece| piece.len() % 2 == 1).collect()
    }

    /// The board's other cells, in the groups that the pairs join.
    fn pieces(&self, board: &Board, pairs: &[[Cell; 2]]) -> Vec<BTreeSet<Cell>> {
        let mut joined: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        for &[a, b] in pairs {
            joined.entry(a).or_default().push(b);
            joined.entry(b).or_default().push(a);
        }
        let mut left: BTreeSet<Cell> =
            board.cells().filter(|cell| !self.0.contains(cell)).collect();
        let mut pieces = Vec::new();
        while let Some(start) = left.pop_first() {
            let (mut piece, mut waiting) = (BTreeSet::new(), vec![start]);
            while let Some(cell) = waiting.pop() {
                piece.insert(cell);
                for &other in joined.get(&cell).into_iter().flatten() {
                    if left.remove(&other) {
                        waiting.push(other);
                    }
                }
            }
            pieces.push(piece);
        }
        pieces
    }

    /// The start of a sentence that goes on with "at most so many tiles can lie at once".
    pub fn in_words(&self, board: &Board, pairs: &[[Cell; 2]]) -> String {
        let odd = counted(self.odd_pieces(board, pairs).len(), "piece");
        let pieces = format!("{odd} of an odd number of cells, with no place between two pieces");
        if self.0.is_empty() {
            return format!("The board has {pieces}. Each keeps a cell bare, so");
        }
        format!(
            "Without {} the board has {pieces}. Each keeps a cell bare unless it gets one of \
             those taken out, so",
            listed(&self.0)
        )
    }
}
