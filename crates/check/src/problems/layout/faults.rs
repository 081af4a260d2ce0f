//! Everything that keeps a board from being balanced.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use super::Layout;
use super::rules::SetRules;
use crate::grid::{BLANK, Board, Cell, Tile};
use crate::words::{counted, listed};

/// One way in which a board is not balanced.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "fault")]
#[non_exhaustive]
pub enum Fault {
    /// Cells that have no symbol.
    Blank { cells: Vec<Cell> },
    /// A symbol that is not in the set.
    Stray { symbol: char, cells: Vec<Cell> },
    /// So many symbols cannot share so many cells equally.
    Uneven { cells: usize, symbols: usize },
    /// A symbol that fills another number of cells than is `wanted`.
    Symbol { symbol: char, wanted: usize, cells: Vec<Cell> },
    /// A domino that has another number of places than is `wanted`.
    Domino { domino: Tile, wanted: usize, places: Vec<[Cell; 2]> },
    /// The double's places do not join exactly four cells, as those of a tetromino do.
    Scattered { domino: Tile, places: Vec<[Cell; 2]> },
}

/// Looks at everything but the cover.
pub fn faults(board: &Board, set: &SetRules) -> Vec<Fault> {
    let mut faults = symbol_faults(board, set);
    let mut places_of = board.places();
    for domino in Tile::full_set(&set.alphabet()) {
        let places = places_of.remove(&domino).unwrap_or_default();
        let [first, second] = domino.symbols();
        if places.len() != set.times {
            faults.push(Fault::Domino { domino, wanted: set.times, places });
        } else if set.tetromino && first == second {
            // Three pairs on four cells hang together on every lattice, since two groups of two
            // would have only two. Three hexagons around a corner have three pairs, and fail.
            let cells: BTreeSet<Cell> = places.iter().flatten().copied().collect();
            if cells.len() != 4 {
                faults.push(Fault::Scattered { domino, places });
            }
        }
    }
    faults
}

/// Every cell must have a symbol of the set, and each symbol must fill equally many.
fn symbol_faults(board: &Board, set: &SetRules) -> Vec<Fault> {
    let mut cells_of: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
    for cell in board.cells() {
        cells_of.entry(board.get(cell)).or_default().push(cell);
    }
    let mut faults = Vec::new();
    if let Some(cells) = cells_of.remove(&BLANK) {
        faults.push(Fault::Blank { cells });
    }
    let (cells, symbols) = (board.cells().count(), set.size());
    let (share, is_even) = (cells / symbols, cells % symbols == 0);
    if !is_even {
        faults.push(Fault::Uneven { cells, symbols });
    }
    for symbol in set.alphabet() {
        let own = cells_of.remove(&symbol).unwrap_or_default();
        if is_even && own.len() != share {
            faults.push(Fault::Symbol { symbol, wanted: share, cells: own });
        }
    }
    for (symbol, cells) in cells_of {
        faults.push(Fault::Stray { symbol, cells });
    }
    faults
}

/// The first rule that a layout breaks, its cover included.
pub fn first_fault(layout: &Layout, set: &SetRules) -> Option<String> {
    match faults(&layout.board, set).first() {
        Some(fault) => Some(fault.in_words()),
        None => cover_fault(layout, set).map(String::from),
    }
}

fn cover_fault(Layout { board, cover, .. }: &Layout, set: &SetRules) -> Option<&'static str> {
    if set.cover.is_none() {
        return (!cover.is_empty()).then_some("It has a cover that nobody asked for.");
    }
    for &[first, second] in cover {
        if !board.has(first) || !board.neighbours(first).contains(&second) {
            return Some("A domino of its cover is not on a pair.");
        }
    }
    if !cover.iter().flatten().all_unique() {
        return Some("Two dominoes of its cover overlap.");
    }
    let mut laid: Vec<Tile> = cover.iter().map(|&pair| board.tile(pair)).collect();
    laid.sort();
    (laid != Tile::full_set(&set.alphabet())).then_some("Its cover is not the whole set.")
}

pub fn places_in_words(places: &[[Cell; 2]]) -> String {
    listed(places.iter().map(|[a, b]| format!("{a}-{b}")))
}

impl Fault {
    /// The fault as a sentence.
    pub fn in_words(&self) -> String {
        let at = |list: String| if list.is_empty() { list } else { format!(": {list}") };
        match self {
            Fault::Blank { cells } => {
                format!(
                    "There is no symbol on {}{}.",
                    counted(cells.len(), "cell"),
                    at(listed(cells))
                )
            }
            Fault::Stray { symbol, cells } => {
                format!("Symbol {symbol} is not in the set{}.", at(listed(cells)))
            }
            Fault::Uneven { cells, symbols } => {
                format!("{symbols} symbols cannot share {} equally.", counted(*cells, "cell"))
            }
            Fault::Symbol { symbol, wanted, cells } => {
                let has = counted(cells.len(), "cell");
                format!("Symbol {symbol} fills {has}, not {wanted}{}.", at(listed(cells)))
            }
            Fault::Domino { domino, wanted, places } => {
                let has = counted(places.len(), "place");
                format!("Domino {domino} has {has}, not {wanted}{}.", at(places_in_words(places)))
            }
            Fault::Scattered { domino, places } => {
                let how = match places.iter().flatten().unique().count() {
                    3 => "join three cells, and a tetromino has four",
                    _ => "are not in one tetromino",
                };
                format!("The places of {domino} {how}{}.", at(places_in_words(places)))
            }
        }
    }
}
