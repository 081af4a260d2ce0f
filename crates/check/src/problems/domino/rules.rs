//! What it is to lay a hand of tiles on a board.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::grid::{BLANK, Board, Cell, Tile};
use crate::problems::shape::MOST_CELLS;
use crate::words::counted;

/// The pairs on which tiles lie. The board says which tile each one is.
pub type Cover = Vec<[Cell; 2]>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    pub board: Board,
    /// A tile may be in it more than once.
    pub hand: Vec<Tile>,
}

impl Puzzle {
    pub fn with_full_set(board: Board) -> Self {
        Puzzle { hand: Tile::full_set(&board.symbols()), board }
    }

    pub fn within_limits(&self) -> Result<(), String> {
        if let Some(blank) = self.board.cells().find(|&cell| self.board.get(cell) == BLANK) {
            Err(format!("the cell {blank} has no symbol"))
        } else if !(1..=MOST_CELLS).contains(&self.board.cells().count()) {
            Err(format!("a domino board has at least 1 and at most {MOST_CELLS} cells"))
        } else if !(1..=MOST_CELLS).contains(&self.hand.len()) {
            Err(format!("a hand has at least 1 and at most {MOST_CELLS} tiles"))
        } else {
            Ok(())
        }
    }

    /// How often each different tile is in the hand.
    pub fn copies(&self) -> BTreeMap<Tile, usize> {
        self.hand.iter().copied().counts().into_iter().collect()
    }

    /// The pairs that match a tile of the hand, in reading order.
    pub fn matching_pairs(&self) -> Vec<[Cell; 2]> {
        let copies = self.copies();
        self.board.pairs().filter(|&pair| copies.contains_key(&self.board.tile(pair))).collect()
    }

    /// For each tile of the hand, its number of places.
    pub fn places(&self) -> Vec<usize> {
        let places = self.board.places();
        self.hand.iter().map(|tile| places.get(tile).map_or(0, Vec::len)).collect()
    }

    /// Kris J. Wolff's measure: the product of the tiles' numbers of places.
    pub fn difficulty(&self) -> BigUint {
        self.places().into_iter().product()
    }

    /// The first rule that laying tiles on these pairs breaks. They need not be the whole hand.
    pub fn laying_fault(&self, laid: &Cover) -> Option<String> {
        let mut copies_left = self.copies();
        for &pair @ [a, b] in laid {
            if !self.board.has(a) || !self.board.neighbours(a).contains(&b) {
                return Some(format!("{a} and {b} are not a pair of the board"));
            }
            let copies = copies_left.entry(self.board.tile(pair)).or_insert(0);
            if *copies == 0 {
                return Some(format!("the hand has no tile left for {a}-{b}"));
            }
            *copies -= 1;
        }
        let mut covered = BTreeSet::new();
        for cell in laid.iter().flatten() {
            if !covered.insert(cell) {
                return Some(format!("two tiles lie on {cell}"));
            }
        }
        None
    }

    /// The same for a cover, which uses every tile and leaves no cell bare.
    pub fn cover_fault(&self, cover: &Cover) -> Option<String> {
        if let Some(fault) = self.laying_fault(cover) {
            return Some(fault);
        }
        // No tile and no cell is used too often, so it is enough to count them.
        if cover.len() != self.hand.len() || 2 * cover.len() != self.board.cells().count() {
            return Some("a tile or a cell is left over".into());
        }
        None
    }

    /// Only for a puzzle within the limits.
    pub fn in_words(&self) -> String {
        // The length comes first, as the full set of a board can have millions of tiles.
        let symbols = self.board.symbols();
        let is_full_set = 2 * self.hand.len() == symbols.len() * (symbols.len() + 1)
            && self.hand.iter().copied().sorted().eq(Tile::full_set(&symbols));
        let hand = if is_full_set {
            format!("the full set of {}", counted(self.hand.len(), "tile"))
        } else {
            format!("the hand {}", self.hand.iter().sorted().format(" "))
        };
        let cells = counted(self.board.cells().count(), self.board.lattice().cell_noun());
        format!("this board of {cells} with {hand}")
    }
}

/// Equal for two covers exactly when they have the same pairs.
pub fn sorted(cover: &[[Cell; 2]]) -> Cover {
    cover.iter().map(|&[a, b]| [a.min(b), a.max(b)]).sorted().collect()
}
