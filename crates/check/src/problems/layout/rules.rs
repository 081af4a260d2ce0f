//! What a layout has to be.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::grid::{BLANK, Board, Cell, GAP, Graph, Lattice, NEW_SYMBOLS};
use crate::problems::shape::MOST_CELLS;
use crate::rules::{Instance, Mistake, Objective, RuleFiles};
use crate::words::{counted, is_unprintable};

pub const MOST_SYMBOLS: usize = NEW_SYMBOLS.len();
const MOST_TIMES: usize = 2 * MOST_CELLS;

/// Fill `board`, keeping its symbols.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayoutRules {
    pub board: Board,
    pub set: SetRules,
}

/// The set of dominoes, and how it has to fit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetRules {
    /// Each symbol once. Each must fill equally many cells.
    pub symbols: String,
    /// The number of places for each domino.
    pub times: usize,
    pub cover: Option<CoverRule>,
    /// The three places of each double must join four cells: a tetromino, or its like on another
    /// lattice.
    pub tetromino: bool,
    /// The designer's own rules.
    #[serde(default, skip_serializing_if = "RuleFiles::is_empty")]
    pub rules: RuleFiles,
    /// The measure must be better than this. It serves to state a bound, and is never read from a
    /// file.
    #[serde(skip)]
    pub beating: Option<(Objective, i64)>,
}

/// How the whole set has to lie on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CoverRule {
    /// The whole set can be laid at once
    Any,
    /// The whole set can be laid in exactly one way
    Unique,
}

impl SetRules {
    /// The set with no further rule.
    pub fn plain(symbols: String, times: usize) -> Self {
        let (cover, tetromino, rules, beating) = Default::default();
        SetRules { symbols, times, cover, tetromino, rules, beating }
    }

    pub fn alphabet(&self) -> Vec<char> {
        self.symbols.chars().collect()
    }

    pub fn size(&self) -> usize {
        self.symbols.chars().count()
    }

    pub fn tiles(&self) -> usize {
        self.size() * (self.size() + 1) / 2
    }

    /// How many pairs a balanced board has. Within the limits, that is a few million at most.
    pub fn pairs(&self) -> usize {
        self.tiles() * self.times
    }

    pub fn within_limits(&self) -> Result<(), String> {
        if !(1..=MOST_SYMBOLS).contains(&self.size()) {
            return Err(format!("a set has at least 1 and at most {MOST_SYMBOLS} symbols"));
        }
        let is_symbol = |mark: char| {
            mark != GAP && mark != BLANK && !is_unprintable(mark) && !mark.is_whitespace()
        };
        if !self.symbols.chars().all(is_symbol) || !self.symbols.chars().all_unique() {
            return Err("the symbols must differ from each other, and from . and #".into());
        }
        if !(1..=MOST_TIMES).contains(&self.times) {
            return Err(format!("--times must be at least 1 and at most {MOST_TIMES}"));
        }
        if self.tetromino && self.times != 3 {
            let cause = "a tetromino has 3 places for a double, so --tetromino needs --times 3";
            return Err(cause.into());
        }
        Ok(())
    }

    /// Such as "with 7 symbols (0123456) and 3 places per domino".
    pub fn in_words(&self, lattice: Lattice) -> Result<String, Mistake> {
        let (symbols, places) = (counted(self.size(), "symbol"), counted(self.times, "place"));
        let tetromino = match self.tetromino {
            false => String::new(),
            true if lattice.is_square() => ", each double's places in one tetromino".into(),
            true => format!(", each double's places joining exactly four {}s", lattice.noun()),
        };
        let cover = match self.cover {
            None => "",
            Some(CoverRule::Any) => ", on which the whole set can be laid",
            Some(CoverRule::Unique) => ", on which the whole set can be laid in exactly one way",
        };
        let (marks, rules) = (&self.symbols, self.rules_in_words()?);
        Ok(format!("with {symbols} ({marks}) and {places} per domino{tetromino}{cover}{rules}"))
    }
}

impl LayoutRules {
    pub fn within_limits(&self) -> Result<(), String> {
        if !(1..=MOST_CELLS).contains(&self.board.cells().count()) {
            return Err(format!("a layout has at least 1 and at most {MOST_CELLS} cells"));
        }
        self.set.within_limits()
    }

    pub fn given_cells(&self) -> Vec<Cell> {
        self.board.given().map(|(cell, _)| cell).collect()
    }

    /// The same rules with only these cells keeping their symbols.
    pub fn keeping(&self, cells: &[Cell]) -> LayoutRules {
        let mut board = self.board.shape();
        for &cell in cells {
            if self.board.has(cell) {
                board.set(cell, self.board.get(cell));
            }
        }
        LayoutRules { board, set: self.set.clone() }
    }

    pub fn in_words(&self) -> Result<String, Mistake> {
        let lattice = self.board.lattice();
        let cells = counted(self.board.cells().count(), lattice.cell_noun());
        let given = match self.board.given().count() {
            0 => String::new(),
            given => format!(", {given} of them given,"),
        };
        Ok(format!("of this board of {cells}{given} {}", self.set.in_words(lattice)?))
    }
}

fn number_in(alphabet: &[char], symbol: char) -> usize {
    alphabet.iter().position(|&other| other == symbol).unwrap_or(alphabet.len())
}

/// The rules with cells and symbols by number.
pub struct NumberedRules<'a> {
    pub rules: &'a LayoutRules,
    pub graph: Graph,
    pub alphabet: Vec<char>,
    /// Each cell's given symbol. One that is not in the alphabet has the number after the last.
    pub given: Vec<Option<usize>>,
    /// The designer's own rules. Its variables are the cells, and their values the alphabet.
    pub instance: Option<Instance>,
}

impl<'a> NumberedRules<'a> {
    /// Leaves the designer's own rules aside, as a counting argument may.
    pub fn new(rules: &'a LayoutRules) -> Self {
        let (graph, alphabet) = (Graph::of(&rules.board), rules.set.alphabet());
        let mut given = Vec::new();
        for &cell in &graph.cells {
            let mark = rules.board.get(cell);
            given.push(if mark == BLANK { None } else { Some(number_in(&alphabet, mark)) });
        }
        NumberedRules { rules, graph, alphabet, given, instance: None }
    }

    /// How many cells each symbol fills, if they divide evenly.
    pub fn share(&self) -> Option<usize> {
        let (cells, symbols) = (self.graph.cells.len(), self.alphabet.len());
        (cells % symbols == 0).then_some(cells / symbols)
    }

    /// What the numbers of neighbours of one symbol's cells add up to: the symbol is on one half
    /// of K - 1 dominoes and on both halves of its double.
    pub fn degree_sum(&self) -> usize {
        self.rules.set.times * (self.alphabet.len() + 1)
    }

    /// The symbols that no given cell has and no rule names. Any of them could stand for any other.
    pub fn spare_symbols(&self) -> Vec<usize> {
        let named = self.named_symbols();
        let is_spare =
            |symbol: &usize| !self.given.contains(&Some(*symbol)) && !named.contains(symbol);
        (0..self.alphabet.len()).filter(is_spare).collect()
    }

    pub fn numbers_of(&self, board: &Board) -> Vec<u8> {
        self.graph
            .cells
            .iter()
            .map(|&cell| number_in(&self.alphabet, board.get(cell)) as u8)
            .collect()
    }

    pub fn board_of(&self, numbers: &[u8]) -> Board {
        let mut board = self.rules.board.clone();
        for (&cell, &number) in self.graph.cells.iter().zip(numbers) {
            board.set(cell, self.alphabet[usize::from(number)]);
        }
        board
    }
}
