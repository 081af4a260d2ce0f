//! Counting arguments that rule out every layout.
//!
//! Each holds on every lattice: it looks only at which cells make pairs.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::degrees;
use super::faults::{Fault, faults, places_in_words};
use super::rules::{LayoutRules, NumberedRules};
use crate::grid::{Cell, Tile};
use crate::problems::domino::{Barrier, colours};
use crate::words::{counted, listed};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Argument {
    /// The symbols cannot share the cells equally.
    Cells { cells: usize },
    /// Each pair is a place of one domino, so the dominoes' places must add up to the pairs.
    Pairs { has: usize, needs: usize },
    /// Given cells have a symbol more often than its share, which is 0 if it is not in the set.
    SymbolTooOften { symbol: char, share: usize, cells: Vec<Cell> },
    /// Given cells make more places for a domino than it may have.
    DominoTooOften { domino: Tile, places: Vec<[Cell; 2]> },
    /// The cells cannot be shared out so that each symbol gets this many neighbours.
    Degrees {
        sum: usize,
        /// That is so even if only these given cells keep their symbols. Without it, all do.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        given: Option<Vec<Cell>>,
    },
    /// Every pair has one of these cells, and they are fewer than the dominoes to be laid.
    Blockers(BTreeSet<Cell>),
    /// Without these cells the board has so many odd pieces that the dominoes cannot all be laid.
    /// On hexagons that can be so where there are no blockers.
    Barrier(Barrier),
}

/// The arguments that need no search, simplest first.
pub fn simple_arguments(numbered: &NumberedRules) -> Vec<Argument> {
    let LayoutRules { board, set } = numbered.rules;
    let mut arguments = Vec::new();
    if numbered.share().is_none() {
        arguments.push(Argument::Cells { cells: numbered.graph.cells.len() });
    }
    let (has, needs) = (numbered.graph.pairs.len(), set.pairs());
    if has != needs {
        arguments.push(Argument::Pairs { has, needs });
    }
    // Filling blank cells adds to a symbol's cells and a domino's places, and never takes any away.
    for fault in faults(board, set) {
        match fault {
            Fault::Stray { symbol, cells } => {
                arguments.push(Argument::SymbolTooOften { symbol, share: 0, cells });
            }
            Fault::Symbol { symbol, wanted, cells } if cells.len() > wanted => {
                arguments.push(Argument::SymbolTooOften { symbol, share: wanted, cells });
            }
            Fault::Domino { domino, wanted, places } if places.len() > wanted => {
                arguments.push(Argument::DominoTooOften { domino, places });
            }
            _ => {}
        }
    }
    arguments
}

impl Argument {
    pub fn holds(&self, numbered: &NumberedRules) -> bool {
        match self {
            Argument::Degrees { sum, .. } if *sum != numbered.degree_sum() => false,
            Argument::Degrees { given: None, .. } => degrees::cannot_be_shared(numbered),
            // A layout that keeps all the given cells keeps any few of them.
            Argument::Degrees { given: Some(cells), .. } => {
                degrees::cannot_be_shared(&NumberedRules::new(&numbered.rules.keeping(cells)))
            }
            // Laid dominoes do not overlap, so each needs one of the cells to itself.
            Argument::Blockers(cells) => {
                let LayoutRules { board, set } = numbered.rules;
                let is_blocked = |[a, b]: [Cell; 2]| cells.contains(&a) || cells.contains(&b);
                set.cover.is_some() && cells.len() < set.tiles() && board.pairs().all(is_blocked)
            }
            Argument::Barrier(barrier) => {
                let LayoutRules { board, set } = numbered.rules;
                let pairs = board.pairs().collect_vec();
                set.cover.is_some() && barrier.rules_out(set.tiles(), board, &pairs)
            }
            simple => simple_arguments(numbered).contains(simple),
        }
    }

    pub fn in_words(&self, numbered: &NumberedRules) -> String {
        let LayoutRules { board, set } = numbered.rules;
        let (tiles, times) = (counted(set.tiles(), "domino"), counted(set.times, "place"));
        match self {
            Argument::Cells { cells } => {
                Fault::Uneven { cells: *cells, symbols: set.size() }.in_words()
            }
            Argument::Pairs { has, needs } => {
                let advice = match (has / set.tiles(), has % set.tiles()) {
                    (times @ 1.., 0) => {
                        format!("That suits {} per domino", counted(times, "place"))
                    }
                    _ => "No number of places per domino gives that".into(),
                };
                format!(
                    "It takes {needs} pairs to give {tiles} {times} each, and the board has \
                     {has}. {advice}."
                )
            }
            Argument::SymbolTooOften { symbol, share: 0, cells } => {
                Fault::Stray { symbol: *symbol, cells: cells.clone() }.in_words()
            }
            Argument::SymbolTooOften { symbol, share, cells } => format!(
                "Symbol {symbol} may fill {}, and is given on {}: {}.",
                counted(*share, "cell"),
                cells.len(),
                listed(cells)
            ),
            Argument::DominoTooOften { domino, places } => format!(
                "Domino {domino} may have {times}, and the given cells make {}: {}.",
                places.len(),
                places_in_words(places)
            ),
            Argument::Degrees { sum, given } => {
                let kept = given.as_ref().map(|cells| numbered.rules.keeping(cells).given_cells());
                let condition = match kept {
                    None => String::new(),
                    Some(kept) if kept.is_empty() => ", whatever is given".into(),
                    Some(kept) => format!(" with the symbols given at {}", listed(kept)),
                };
                format!(
                    "The cells of each symbol must have {sum} neighbours in all, one for each half \
                     of a domino's place that shows it. The cells cannot be shared out in that \
                     way{condition}."
                )
            }
            Argument::Blockers(cells) => {
                let why = if !colours(board).is_some_and(|colours| colours.contains(cells)) {
                    format!("Every pair has one of the cells {}, so", listed(cells))
                } else if board.lattice().is_square() {
                    "Coloured as a chessboard, the board has so few cells of one colour that".into()
                } else {
                    "Each domino covers a triangle that points up and one that points down, and \
                     the board has so few of one kind that"
                        .into()
                };
                format!("{why} at most {} of the {tiles} can be laid at once.", cells.len())
            }
            Argument::Barrier(barrier) => {
                let pairs = board.pairs().collect_vec();
                let (why, most) =
                    (barrier.in_words(board, &pairs), barrier.most_tiles(board, &pairs));
                format!("{why} at most {most} of the {tiles} can be laid at once.")
            }
        }
    }
}
