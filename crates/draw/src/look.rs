//! How symbols are to look in print.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::scene::Point;

/// A designer's picture, as an SVG that has no script and refers to nothing outside it.
#[derive(Debug, PartialEq)]
pub struct Art {
    pub svg: String,
    pub size: Point,
}

#[derive(Debug, Clone, Default)]
pub struct Look {
    /// The names of symbols.
    pub legend: BTreeMap<char, String>,
    /// Each with its symbol, or that symbol's name. A later one takes the place of an earlier.
    pub art: Vec<(String, Arc<Art>)>,
    /// Numerals stand for the symbols.
    pub is_black_and_white: bool,
    /// A board that is a puzzle is drawn with its solution all the same.
    pub shows_solution: bool,
}

impl Look {
    pub fn names(&self, name: &str, symbol: char) -> bool {
        name.chars().eq([symbol])
            || self.legend.get(&symbol).is_some_and(|own| own.to_lowercase() == name.to_lowercase())
    }

    pub fn art_of(&self, symbol: char) -> Option<&Arc<Art>> {
        self.art.iter().rev().find(|(name, _)| self.names(name, symbol)).map(|(_, art)| art)
    }
}
