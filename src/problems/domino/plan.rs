//! From the wishes for new puzzles to what the generator works from.

use std::str::FromStr;

use gridproof_check::grid::{BLANK, Board, GAP, NEW_SYMBOLS, Size};
use itertools::Itertools;

use super::deduce::Tier;
use super::generate::GenerationPlan;
use super::questions::{Generate, PuzzleShape};
use super::{BoardSource, DifficultyRange, Recipe, formats};
use crate::base::error::{Error, Result, bail};
use crate::base::watch::Limits;
use crate::engine::rules::survey;
use crate::problems::shape;

/// Kris J. Wolff's puzzles have so many tiles of Heptalion's set, within this box of squares.
const USUAL_TILES: usize = 17;
const USUAL_SYMBOLS: usize = 7;
const USUAL_BOX: Size = Size { height: 11, width: 11 };
const MOST_TILES_IN_USUAL_BOX: usize = 45;

pub const MOST_NEW_SYMBOLS: usize = NEW_SYMBOLS.len();
pub const MOST_NEW_TILES: usize = tiles_in_set(MOST_NEW_SYMBOLS);

const fn tiles_in_set(symbols: usize) -> usize {
    symbols * (symbols + 1) / 2
}

/// A range of difficulties, read from a text such as `1e5..1e7` or `..5000`. The default allows any.
#[derive(Debug, Clone, Default)]
pub struct Difficulties(DifficultyRange);

impl FromStr for Difficulties {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Difficulties)
    }
}

impl GenerationPlan {
    /// Refuses rules that do not suit the boards. On a fixed shape, warns of those that apply to
    /// nothing.
    pub(super) fn survey(&self, limits: &Limits) -> Result<Vec<String>> {
        let recipe = &self.recipe;
        let on = |board: &Board| survey(&recipe.rules_on(board, &Limits::none())?, limits);
        match &recipe.source {
            _ if recipe.rules.is_empty() => Ok(Vec::new()),
            BoardSource::Given(board) => on(board),
            BoardSource::Shaped(rules) => {
                on(&shape::survey::smallest_frame(rules)).map(|_| Vec::new())
            }
        }
    }
}

impl Generate {
    /// Fills in what was left open, and refuses wishes that are past a limit or disagree.
    pub(super) fn plan(&self) -> Result<GenerationPlan> {
        if self.tiles.is_some_and(|tiles| !(1..=MOST_NEW_TILES).contains(&tiles)) {
            bail!("a new puzzle has at least 1 and at most {MOST_NEW_TILES} tiles");
        } else if self.symbols.is_some_and(|symbols| !(1..=MOST_NEW_SYMBOLS).contains(&symbols)) {
            bail!("a new puzzle has at least 1 and at most {MOST_NEW_SYMBOLS} symbols");
        }
        let is_dominosa = matches!(self.shape, PuzzleShape::Dominosa(_));
        let mut recipe = Recipe {
            source: self.source()?,
            symbols: String::new(),
            hand: self.hand.iter().copied().sorted().collect(),
            allow_one_place: self.allow_one_place || is_dominosa,
            difficulty: self.difficulty.0.clone(),
            rules: self.rules.0.clone(),
        };
        recipe.within_limits().map_err(Error::new)?;
        let cells = recipe.cells();
        if let Some(wanted) = self.tiles().filter(|wanted| 2 * wanted != cells) {
            bail!("{wanted} tiles cover {} cells, and the shape has {cells}", 2 * wanted);
        }
        recipe.symbols =
            if self.hand.is_empty() { self.set_for(cells / 2)? } else { self.symbols_of_hand()? };
        let forbids_easy_start = is_dominosa && self.tier >= Some(Tier::Hard);
        Ok(GenerationPlan { recipe, tier: self.tier, forbids_easy_start, method: self.method })
    }

    fn tiles(&self) -> Option<usize> {
        if self.hand.is_empty() { self.tiles } else { Some(self.hand.len()) }
    }

    fn symbols_of_hand(&self) -> Result<String> {
        let symbols: String =
            self.hand.iter().flat_map(|tile| tile.symbols()).sorted().dedup().collect();
        let given =
            if let PuzzleShape::Given(board) = &self.shape { board.symbols() } else { Vec::new() };
        if let Some(tile) = self.hand.iter().duplicates().next() {
            bail!("the hand has {tile} twice, and the tiles of a new puzzle all differ");
        } else if let Some(stray) = given.into_iter().find(|&symbol| !symbols.contains(symbol)) {
            bail!("the shape has the symbol {stray}, and no tile of the hand has");
        } else if symbols.chars().count() > MOST_NEW_SYMBOLS || symbols.contains([BLANK, GAP]) {
            bail!("a hand has at most {MOST_NEW_SYMBOLS} symbols, and none is {BLANK} or {GAP}");
        } else if self.symbols.is_some() || self.tiles.is_some_and(|tiles| tiles != self.hand.len())
        {
            bail!("a hand says which tiles and symbols there are, so give no numbers for them");
        }
        Ok(symbols)
    }

    fn source(&self) -> Result<BoardSource> {
        let lattice = self.lattice.unwrap_or_default();
        Ok(match self.shape {
            PuzzleShape::Given(ref board) => {
                if self.lattice.is_some_and(|wanted| wanted != board.lattice()) {
                    bail!(
                        "the shape is of {}s, and not of {}s",
                        board.lattice().noun(),
                        lattice.noun()
                    );
                }
                BoardSource::Given(board.clone())
            }
            PuzzleShape::Dominosa(highest) => {
                if !(1..MOST_NEW_SYMBOLS).contains(&highest) {
                    bail!("the highest number is at least 1 and at most {}", MOST_NEW_SYMBOLS - 1);
                } else if self.symbols.is_some_and(|symbols| symbols != highest + 1) {
                    bail!("Dominosa up to {highest} has {} symbols", highest + 1);
                } else if !lattice.is_square() {
                    bail!(
                        "Dominosa lies on a rectangle of squares; for the same set on {}s, \
                         ask for --tiles {} --symbols {} --allow-one-place",
                        lattice.noun(),
                        tiles_in_set(highest + 1),
                        highest + 1
                    );
                }
                BoardSource::Given(Board::filled(formats::dominosa_size(highest), BLANK))
            }
            PuzzleShape::Any { symmetry, fits } => {
                let tiles = self.tiles().unwrap_or(USUAL_TILES);
                let has_usual_box = lattice.is_square() && tiles <= MOST_TILES_IN_USUAL_BOX;
                BoardSource::Shaped(shape::ShapeRules {
                    lattice,
                    cells: 2 * tiles,
                    fits: fits.or(has_usual_box.then_some(USUAL_BOX)),
                    symmetry,
                    no_tips: true,
                    ..Default::default()
                })
            }
        })
    }

    /// The symbols of the set that so many tiles are taken from.
    fn set_for(&self, tiles: usize) -> Result<String> {
        let (given, wanted) = match &self.shape {
            PuzzleShape::Given(board) => (board.symbols(), self.symbols),
            PuzzleShape::Dominosa(highest) => (Vec::new(), Some(highest + 1)),
            PuzzleShape::Any { .. } => (Vec::new(), self.symbols),
        };
        let has_room = |&symbols: &usize| tiles_in_set(symbols) >= tiles && symbols >= given.len();
        let fewest = (USUAL_SYMBOLS..=MOST_NEW_SYMBOLS).find(has_room);
        let symbols = wanted.or(fewest).unwrap_or(MOST_NEW_SYMBOLS);
        let (on_shape, in_set) = (given.len(), tiles_in_set(symbols));
        if symbols < on_shape {
            bail!("the shape has {on_shape} different symbols, and the set has only {symbols}");
        } else if in_set < tiles {
            bail!("{symbols} symbols make only {in_set} different tiles, and {tiles} are needed");
        }
        Ok(given.into_iter().chain(NEW_SYMBOLS.chars()).unique().take(symbols).sorted().collect())
    }
}
