//! The set of dominoes that a board is for, and how it follows from the board.

use std::cmp::Reverse;

use gridproof_check::grid::{Board, NEW_SYMBOLS};
use itertools::Itertools;

use super::rules::{CoverRule, LayoutRules, MOST_SYMBOLS, SetRules};
use crate::base::error::{Error, Result, bail};
use crate::io::boards::set_covering;
use crate::problems::rule_flags::Rules;

/// A full set of dominoes, and how it has to fit a board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DominoSet {
    /// A character for each symbol. Each must fill equally many cells.
    pub symbols: String,
    /// The number of places that each domino must have.
    pub times: usize,
    /// Asks that the whole set can be laid on the board at once.
    pub cover: Option<CoverRule>,
    /// Asks that each double's three places lie in one tetromino.
    pub tetromino: bool,
    /// Rules of your own, which every layout must obey too.
    pub rules: Rules,
}

impl DominoSet {
    /// The set with so many symbols, `0` to `9` and then `A` to `Z`, and `times` places for each
    /// domino.
    pub fn new(symbols: usize, times: usize) -> Result<Self, Error> {
        DominoSet::starting_with("", symbols, times)
    }

    /// The set that the command line takes a board to be for: that of the symbols on a full
    /// board, or else the one that covers its cells.
    pub fn suiting(board: &Board) -> Result<Self, Error> {
        let Some(symbols) = usual_symbols(board) else {
            bail!("no domino set covers exactly {} cells", board.cells().count());
        };
        DominoSet::on(board, symbols, "")
    }

    /// So many symbols: first those on the board, then the `further` ones, and then new ones.
    pub(crate) fn on(board: &Board, symbols: usize, further: &str) -> Result<Self> {
        // If the board has too many symbols, the rare ones are likeliest to be slips.
        let uses = board.given().map(|(_, symbol)| symbol).counts();
        let given = uses.keys().copied().sorted_by_key(|symbol| (Reverse(uses[symbol]), *symbol));
        let own: String = given.chain(further.chars()).collect();
        let set = DominoSet::starting_with(&own, symbols, 1)?;
        Ok(DominoSet { times: usual_times(board, &set.rules()), ..set })
    }

    fn starting_with(own: &str, symbols: usize, times: usize) -> Result<Self> {
        if !(1..=MOST_SYMBOLS).contains(&symbols) {
            bail!("a set has at least 1 and at most {MOST_SYMBOLS} symbols, not {symbols}");
        }
        let chosen = own.chars().chain(NEW_SYMBOLS.chars()).unique().take(symbols);
        let (cover, tetromino, rules) = Default::default();
        Ok(DominoSet { symbols: chosen.sorted().collect(), times, cover, tetromino, rules })
    }

    pub(super) fn rules(&self) -> SetRules {
        let DominoSet { symbols, times, cover, tetromino, rules } = self.clone();
        SetRules { cover, tetromino, rules: rules.0, ..SetRules::plain(symbols, times) }
    }

    pub(super) fn rules_on(&self, board: &Board) -> Result<LayoutRules> {
        let rules = LayoutRules { board: board.clone(), set: self.rules() };
        rules.within_limits().map_err(Error::new)?;
        Ok(rules)
    }
}

/// The number of symbols that a board has if nobody says otherwise.
pub fn usual_symbols(board: &Board) -> Option<usize> {
    if board.is_full() { Some(board.symbols().len()) } else { set_covering(board.cells().count()) }
}

/// The number of places per domino that comes nearest to the board's pairs.
pub fn usual_times(board: &Board, set: &SetRules) -> usize {
    ((board.pairs().count() + set.tiles() / 2) / set.tiles()).max(1)
}
