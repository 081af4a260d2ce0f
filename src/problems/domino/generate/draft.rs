//! A puzzle in the making: a shape, a way to tile it, and a symbol for each cell.

use fastrand::Rng;
use gridproof_check::grid::{Board, Graph};
use itertools::Itertools;

use crate::engine::matching;
use crate::problems::domino::recipe::Recipe;
use crate::problems::domino::search::cover_of;
use crate::problems::domino::{Cover, Puzzle};

/// What stays fixed during one attempt.
pub struct BoardToFill {
    pub board: Board,
    pub graph: Graph,
    pub alphabet: Vec<char>,
    pub given: Vec<Option<u8>>,
    /// The tiles that may be used.
    pub set: Vec<[u8; 2]>,
}

#[derive(Clone, Default)]
pub struct Draft {
    /// By cell.
    pub symbol: Vec<u8>,
    /// By cell: the other cell of its tile in the intended solution.
    pub partner: Vec<usize>,
}

impl BoardToFill {
    pub fn new(board: &Board, recipe: &Recipe) -> Self {
        let (graph, alphabet) = (Graph::of(board), recipe.symbols.chars().collect_vec());
        let number = |&cell| {
            alphabet.iter().position(|&symbol| symbol == board.get(cell)).map(|number| number as u8)
        };
        let given = graph.cells.iter().map(number).collect();
        BoardToFill { board: board.clone(), set: tiles_of(recipe), graph, alphabet, given }
    }

    /// The given symbols on a tiling, if it covers every cell.
    pub fn tiled(&self, pairs: &[usize]) -> Option<Draft> {
        let mut partner = vec![0; self.given.len()];
        for [a, b] in pairs.iter().map(|&pair| self.graph.pairs[pair]) {
            (partner[a], partner[b]) = (b, a);
        }
        let symbol = self.given.iter().map(|given| given.unwrap_or(0)).collect();
        (2 * pairs.len() == partner.len()).then_some(Draft { symbol, partner })
    }

    pub fn draft_of(&self, cover: &Cover) -> Option<Draft> {
        self.tiled(&cover.iter().filter_map(|&pair| self.graph.pair_of(pair)).collect_vec())
    }

    /// Different tiles on a random tiling, except that given cells keep their symbols.
    pub fn random_draft(&self, rng: &mut Rng) -> Option<Draft> {
        let pairs = matching::random_tiling(&self.graph, rng);
        let (mut draft, mut set) = (self.tiled(&pairs)?, self.set.clone());
        rng.shuffle(&mut set);
        for (pair, tile) in pairs.into_iter().zip(set) {
            self.put(&mut draft, self.graph.pairs[pair][rng.usize(..2)], tile);
        }
        Some(draft)
    }

    /// Lays a tile with its first half on the cell, as far as the given symbols allow.
    pub fn put(&self, draft: &mut Draft, cell: usize, tile: [u8; 2]) {
        for (cell, symbol) in [cell, draft.partner[cell]].into_iter().zip(tile) {
            draft.symbol[cell] = self.given[cell].unwrap_or(symbol);
        }
    }

    pub fn puzzle(&self, draft: &Draft) -> (Puzzle, Cover) {
        let mut board = self.board.clone();
        for (&cell, &symbol) in self.graph.cells.iter().zip(&draft.symbol) {
            board.set(cell, self.alphabet[usize::from(symbol)]);
        }
        let laid = self.graph.pairs.iter().positions(|&[a, b]| draft.partner[a] == b).collect_vec();
        let cover = cover_of(&self.graph, &laid);
        let hand = cover.iter().map(|&pair| board.tile(pair)).sorted().collect();
        (Puzzle { board, hand }, cover)
    }
}

/// The given hand, or else the full set.
pub fn tiles_of(recipe: &Recipe) -> Vec<[u8; 2]> {
    let number = |symbol| recipe.symbols.chars().position(|it| it == symbol).unwrap_or(0) as u8;
    match recipe.hand.is_empty() {
        true => full_set(recipe.symbols.chars().count()),
        false => recipe.hand.iter().map(|tile| tile.symbols().map(number)).collect(),
    }
}

/// In order of [`crate::problems::domino::search::rank`].
pub fn full_set(symbols: usize) -> Vec<[u8; 2]> {
    (0..symbols as u8).flat_map(|a| (0..=a).map(move |b| [a, b])).collect()
}

impl Draft {
    /// The tile on a cell, with that cell's half first.
    pub fn tile(&self, cell: usize) -> [u8; 2] {
        [self.symbol[cell], self.symbol[self.partner[cell]]]
    }
}
