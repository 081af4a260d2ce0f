//! A puzzle as programs hold it, and as a file states it.

use gridproof_check::grid::{Board, Tile};
use itertools::Itertools;

use super::{Puzzle, formats};
use crate::base::error::{Error, Result, bail};
use crate::base::words::counted;
use crate::io::boards::{Sheet, set_covering};
use crate::io::kind::FileKind;

/// Searches keep a symbol in a byte.
const MOST_SYMBOLS: usize = 255;

/// A board of symbols, and a hand of tiles to lay on it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DominoPuzzle {
    /// Every cell has a symbol.
    pub board: Board,
    /// A tile may be in it more than once.
    pub hand: Vec<Tile>,
}

impl DominoPuzzle {
    /// The puzzle of laying this hand on this board.
    pub fn new(board: Board, hand: Vec<Tile>) -> Self {
        DominoPuzzle { board, hand }
    }

    /// The hand has one of each tile that the board's symbols make, doubles included.
    pub fn with_full_set(board: Board) -> Self {
        // The set could have millions of tiles, and every question refuses such a board.
        let symbols = board.symbols();
        let hand = Tile::full_set(&symbols[..symbols.len().min(MOST_SYMBOLS + 1)]);
        DominoPuzzle { board, hand }
    }

    /// The puzzles in the text of a file: boards, each with any `// hand:` line, or Dominosa IDs.
    pub fn read(text: &str) -> Result<Vec<Self>, Error> {
        let mut sheets = formats::read_puzzles(text, None)?;
        sheets.iter_mut().map(|sheet| DominoPuzzle::in_sheet(sheet, None)).collect()
    }

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        DominoPuzzle::new(puzzle.board.clone(), puzzle.hand.clone())
    }

    /// The puzzle as the checker has it.
    pub(super) fn for_checker(&self) -> Puzzle {
        Puzzle { board: self.board.clone(), hand: self.hand.clone() }
    }

    /// The same, unless it is past a limit.
    pub(super) fn within_limits(&self) -> Result<Puzzle> {
        ensure_few_symbols(&self.board)?;
        let puzzle = self.for_checker();
        puzzle.within_limits().map_err(Error::new)?;
        Ok(puzzle)
    }

    /// The puzzle with the hand of `--hand`, or else of the file. The sheet gets how it was read.
    pub(super) fn in_sheet(sheet: &mut Sheet, flag: Option<&str>) -> Result<Self> {
        match flag {
            Some(hand) => formats::fit_to_hand(sheet, Some(hand)),
            None => FileKind::ensure_board(sheet)?,
        }
        sheet.ensure_no_doubt()?;
        let board = sheet.board.clone();
        ensure_few_symbols(&board)?;
        let stated = flag.map(|hand| (hand, "the --hand"));
        let stated = stated.or(formats::hand_beside(sheet).map(|hand| (hand, "the file's hand")));
        let (puzzle, source) = match stated.filter(|_| board.is_full()) {
            Some((hand, source)) => {
                (DominoPuzzle::new(board, formats::read_hand(hand, sheet)?), source)
            }
            None => {
                ensure_no_stray_name(sheet)?;
                (DominoPuzzle::with_full_set(board), "the full set")
            }
        };
        sheet.reading.insert(0, format!("{source} of {}", counted(puzzle.hand.len(), "tile")));
        sheet.read_as("a board");
        Ok(puzzle)
    }
}

fn ensure_few_symbols(board: &Board) -> Result<()> {
    if board.given().map(|(_, symbol)| symbol).unique().count() > MOST_SYMBOLS {
        bail!("a domino board has at most {MOST_SYMBOLS} different symbols");
    }
    Ok(())
}

/// Refuses a field such as `n/a` or `#REF!` on a board that has a full set without it.
fn ensure_no_stray_name(sheet: &Sheet) -> Result<()> {
    let uses = sheet.board.given().map(|(_, symbol)| symbol).counts();
    let has_one_more =
        set_covering(sheet.board.cells().count()).is_some_and(|symbols| symbols + 1 == uses.len());
    let mut names = sheet.board.given().filter(|(_, symbol)| uses[symbol] == 1 && has_one_more);
    match names.find_map(|(cell, symbol)| Some((cell, sheet.legend.get(&symbol)?))) {
        Some((cell, name)) if sheet.board.is_full() => {
            bail!("the cell {cell} has `{name}`, which no other cell has; it seems to be a slip")
        }
        _ => Ok(()),
    }
}
