//! What a generated puzzle has to be, apart from having one solution.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{DifficultyRange, Puzzle};
use crate::grid::{Board, Lattice, Tile};
use crate::limits::Limits;
use crate::problems::shape;
use crate::rules::{Evaluator, Host, Instance, RuleError, RuleFiles, Rules};
use crate::words::counted;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(rename = "ground")]
    pub source: BoardSource,
    /// The hand has different tiles from the set that these make.
    pub symbols: String,
    /// The very tiles that it has, if they are given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hand: Vec<Tile>,
    pub allow_one_place: bool,
    pub difficulty: DifficultyRange,
    /// The designer's own. Each board obeys them as it is written, as a layout of the set's symbols.
    #[serde(default, skip_serializing_if = "RuleFiles::is_empty")]
    pub rules: RuleFiles,
}

/// Where the shape of a generated puzzle comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoardSource {
    /// Any shape that meets these rules.
    Shaped(shape::ShapeRules),
    /// This shape, keeping its symbols.
    Given(Board),
}

impl Recipe {
    pub fn cells(&self) -> usize {
        match &self.source {
            BoardSource::Shaped(rules) => rules.cells,
            BoardSource::Given(board) => board.cells().count(),
        }
    }

    pub fn lattice(&self) -> Lattice {
        match &self.source {
            BoardSource::Shaped(rules) => rules.lattice,
            BoardSource::Given(board) => board.lattice(),
        }
    }

    pub fn within_limits(&self) -> Result<(), String> {
        if self.symbols.chars().count() > shape::MOST_CELLS {
            return Err(format!("a set has at most {} symbols", shape::MOST_CELLS));
        }
        match &self.source {
            BoardSource::Shaped(rules) if rules.has_own_rules() => {
                Err("a recipe's rules stand beside its shape, and not in it".into())
            }
            BoardSource::Shaped(rules) => rules.within_limits(),
            BoardSource::Given(_) => shape::ShapeRules::of(self.cells(), 0).within_limits(),
        }
    }

    pub fn rules_on(&self, board: &Board, limits: &Limits) -> Result<Instance, RuleError> {
        let rules = Rules::read(&self.rules, Host::Layout, None)?;
        Instance::on(Arc::new(rules), board, &self.symbols.chars().unique().collect_vec(), limits)
    }

    /// The first of the designer's rules that a board breaks, which is full of the set's symbols.
    pub fn own_fault(&self, board: &Board, limits: &Limits) -> Result<Option<String>, RuleError> {
        if self.rules.is_empty() {
            return Ok(None);
        }
        let instance = self.rules_on(board, limits)?;
        let broken = Evaluator::new(&instance, limits).first_unmet(&instance.values_on(board))?;
        Ok(broken.map(|rule| format!("it does not obey {}", instance.rules.in_words(&[rule]))))
    }

    /// The first rule that a puzzle with a cover breaks, apart from the designer's own.
    pub fn fault(&self, puzzle: &Puzzle) -> Option<String> {
        let board = &puzzle.board;
        if board.lattice() != self.lattice() {
            return Some(format!("it is of {}s", board.lattice().noun()));
        }
        if !board.symbols().iter().all(|&symbol| self.symbols.contains(symbol)) {
            return Some("it has a symbol that is not in the set".into());
        }
        if !puzzle.hand.iter().all_unique() {
            return Some("its hand has a tile twice".into());
        }
        if !self.hand.is_empty() && !puzzle.hand.iter().sorted().eq(self.hand.iter().sorted()) {
            return Some("its hand is not the given one".into());
        }
        if !self.allow_one_place && puzzle.places().contains(&1) {
            return Some("a tile has only one place".into());
        }
        if !self.difficulty.holds(&puzzle.difficulty()) {
            return Some("its difficulty is out of range".into());
        }
        match &self.source {
            BoardSource::Shaped(rules) => rules.fault(&board.shape()),
            BoardSource::Given(given) => {
                if given.shape() != board.shape() {
                    return Some("it is on another shape".into());
                }
                for (cell, symbol) in given.given() {
                    if board.get(cell) != symbol {
                        return Some(format!("it changes the given cell {cell}"));
                    }
                }
                None
            }
        }
    }

    pub fn in_words(&self) -> String {
        let noun = if self.hand.is_empty() { "different tile" } else { "given tile" };
        let tiles = counted(self.cells() / 2, noun);
        let places = if self.allow_one_place { "" } else { ", each with at least two places," };
        let board = match &self.source {
            BoardSource::Shaped(rules) => format!("a shape {}", rules.in_words()),
            BoardSource::Given(board) => {
                format!("the given board of {}", counted(self.cells(), board.lattice().cell_noun()))
            }
        };
        let mut words = format!("with one solution, of {tiles}{places} on {board}");
        if self.difficulty != DifficultyRange::default() {
            words += &format!(", of difficulty {}", self.difficulty);
        }
        if let Ok(own) = Rules::read(&self.rules, Host::Layout, None)
            && !own.rules.is_empty()
        {
            words += &format!(", under {}", own.in_words(&(0..own.rules.len()).collect_vec()));
        }
        words
    }
}
