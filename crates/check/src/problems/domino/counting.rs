//! Counting covers by a search tree: the first bare cell gets each tile that fits there.

use itertools::Itertools;

use super::{Problem, Puzzle};
use crate::grid::{Graph, Tile};
use crate::proof::tree::{self, Counted, Enumerator, Leaf, Plan, Shown, Sums};
use crate::proof::{Checker, Rejection, reject, require};

pub const METHOD: &str = "covers/1";
pub const MOST_CELLS: usize = 128;

/// Cells are known by their positions in the plan's order.
pub struct CoverTree {
    /// For each cell.
    places: Vec<Vec<Place>>,
    /// For each different tile.
    copies: Vec<usize>,
}

/// A pair that matches a tile of the hand.
struct Place {
    /// A bit for each of its two cells.
    cells: u128,
    tile: usize,
    pair: usize,
}

#[derive(Clone)]
pub struct Laying {
    bare: u128,
    copies: Vec<u8>,
    pairs: Vec<u16>,
}

pub(crate) fn count(
    problem: &Problem,
    plan: &Plan,
    checker: &mut Checker,
) -> Result<Counted, Rejection> {
    let Problem::Count(puzzle) = problem else { reject!("only a count has a search tree") };
    let covers = CoverTree::new(puzzle, plan)?;
    let (counts, mut kept) =
        tree::count_leaves(&covers, plan.depth, checker.showing.most(), checker)?;
    let (sums, graph) = (Sums { counts, unchanged: Vec::new() }, Graph::of(&puzzle.board));
    kept.truncate(checker.showing.of(sums.classes()));
    for pairs in kept {
        let cover = pairs.into_iter().sorted().map(|pair| graph.cells_of(pair.into()));
        checker.shown.push(Shown::Cover(cover.collect()));
    }
    tree::conclusion(sums, "cover", &format!("of {}", puzzle.in_words()))
}

impl CoverTree {
    pub fn new(puzzle: &Puzzle, plan: &Plan) -> Result<Self, Rejection> {
        puzzle.within_limits().map_err(Rejection::Wrong)?;
        let graph = Graph::of(&puzzle.board);
        let cells = graph.cells.len();
        require!(cells <= MOST_CELLS, "{METHOD} is for at most {MOST_CELLS} cells");
        require!(cells == 2 * puzzle.hand.len(), "{METHOD} needs two cells for each tile");
        plan.check(METHOD, &Vec::from_iter(0..cells))?;

        let (tiles, copies): (Vec<Tile>, _) = puzzle.copies().into_iter().unzip();
        let mut bits = vec![0; cells];
        for (position, &cell) in plan.order.iter().enumerate() {
            bits[cell] = 1 << position;
        }
        let place = |&pair: &usize| {
            let tile = tiles.binary_search(&puzzle.board.tile(graph.cells_of(pair))).ok()?;
            let [one, other] = graph.pairs[pair];
            Some(Place { cells: bits[one] | bits[other], tile, pair })
        };
        let places = plan.order.iter().map(|&cell| graph.pairs_at[cell].iter().filter_map(place));
        Ok(CoverTree { places: places.map(Iterator::collect).collect(), copies })
    }

    fn places_of_first_bare(&self, laying: &Laying) -> &[Place] {
        &self.places[laying.bare.trailing_zeros() as usize]
    }

    /// The hand has a tile for every two cells, so with no cell bare it is all laid.
    fn lay_rest(&self, laying: &mut Laying, leaf: &mut Leaf<Vec<u16>>) -> Result<(), Rejection> {
        if laying.bare == 0 {
            leaf.add(|| laying.pairs.clone());
            return Ok(());
        }
        leaf.step()?;
        for place in self.places_of_first_bare(laying) {
            if laying.allows(place) {
                laying.lay(place);
                self.lay_rest(laying, leaf)?;
                laying.lift(place);
            }
        }
        Ok(())
    }
}

impl Laying {
    fn allows(&self, place: &Place) -> bool {
        self.bare & place.cells == place.cells && self.copies[place.tile] > 0
    }

    fn lay(&mut self, place: &Place) {
        self.bare ^= place.cells;
        self.copies[place.tile] -= 1;
        self.pairs.push(place.pair as u16);
    }

    fn lift(&mut self, place: &Place) {
        self.bare ^= place.cells;
        self.copies[place.tile] += 1;
        self.pairs.pop();
    }
}

impl Enumerator for CoverTree {
    type Node = Laying;
    /// The numbers of the pairs on which tiles lie.
    type Solution = Vec<u16>;

    fn roots(&self) -> Vec<Laying> {
        let bare = u128::MAX >> (MOST_CELLS - self.places.len());
        // A hand has at most 64 tiles here.
        let copies = self.copies.iter().map(|&copies| copies as u8).collect();
        vec![Laying { bare, copies, pairs: Vec::new() }]
    }

    fn branches(&self, laying: &Laying) -> Option<Vec<Laying>> {
        if laying.bare == 0 {
            return None;
        }
        let mut branches = Vec::new();
        for place in self.places_of_first_bare(laying).iter().filter(|it| laying.allows(it)) {
            let mut branch = laying.clone();
            branch.lay(place);
            branches.push(branch);
        }
        Some(branches)
    }

    fn count(&self, laying: &Laying, leaf: &mut Leaf<Vec<u16>>) -> Result<(), Rejection> {
        self.lay_rest(&mut laying.clone(), leaf)
    }
}
