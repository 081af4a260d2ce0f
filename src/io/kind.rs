//! The kinds of file, and telling from a file which kind it is.

use clap::builder::TypedValueParser;
use gridproof_check::grid::Lattice;
use itertools::Itertools;

use super::boards::{Sheet, read_boards_on, read_sheets, set_covering};
use super::flags::{choice, named};
use crate::base::error::Result;

/// The suffixes of the text files that may hold any kind.
pub const TEXT: &[&str] = &["txt", "csv", "tsv"];

/// Gives what to call a text, if it is in some format.
pub type FormatTest = fn(&str) -> Option<&'static str>;

/// A kind of file. A problem that has its own states it with `inventory::submit!`.
#[derive(Debug)]
pub struct FileKind {
    /// Where it comes in lists, and in a book.
    pub place: u8,
    /// For `--kind` and for JSON.
    pub name: &'static str,
    pub help: &'static str,
    /// What messages call such a file.
    pub noun: &'static str,
    /// The command that reads it.
    pub command: &'static str,
    /// The suffixes of the text files that it is written as. Standard output gets the first.
    pub written: &'static [&'static str],
    /// The suffixes of the files that are taken from a folder.
    pub read: &'static [&'static str],
    /// It is a board of symbols, which the reader of any other such kind takes too.
    pub is_board: bool,
    /// Reads the grids of a kind that has grids, on the lattice of `--lattice`.
    pub grids: fn(&str, Option<Lattice>) -> Result<Vec<Sheet>>,
    /// Whether a comment is a part of the puzzle, and not the designer's note.
    pub is_setting: fn(&str) -> bool,
    /// How clearly a grid is of this kind.
    pub sign_in: fn(&Sheet) -> Sign,
    /// What to call a text in a format of this kind alone, told by its look.
    pub format_by_look: FormatTest,
    /// The same for a format that shows only once the whole text is read.
    pub format_by_reading: FormatTest,
    /// Whether a file is of this kind by its suffix or its first bytes, though it may be no text.
    pub claims: fn(&str, &[u8]) -> bool,
    /// Whether it has the puzzles that puzz.link calls by this name.
    pub has_genre: fn(&str) -> bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    None,
    /// It will do where some puzzle is wanted, as in a book.
    AsPuzzle,
    /// It will do where no command says what is wanted.
    Weak,
    Clear,
}

inventory::collect!(&'static FileKind);

/// A grid that is of no other kind. Its fields serve as the usual ones for those.
pub const BOARD: FileKind = FileKind {
    place: 0,
    name: "board",
    help: "A shape, or a game board of symbols",
    noun: "a board",
    command: "layout check",
    written: TEXT,
    read: TEXT,
    is_board: true,
    grids: read_boards_on,
    is_setting: |_| false,
    sign_in: |_| Sign::None,
    format_by_look: |_| None,
    format_by_reading: |_| None,
    claims: |_, _| false,
    has_genre: |_| false,
};
inventory::submit!(&BOARD);

pub const CERTIFICATE: FileKind = FileKind {
    place: u8::MAX,
    name: "certificate",
    help: "A certificate, which is verified first",
    noun: "a certificate",
    command: "verify",
    written: &[],
    read: &[],
    is_board: false,
    ..BOARD
};
inventory::submit!(&CERTIFICATE);

impl PartialEq for FileKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl FileKind {
    pub fn all() -> impl Iterator<Item = &'static FileKind> {
        inventory::iter::<&'static FileKind>().copied().sorted_by_key(|kind| kind.place)
    }

    pub fn named(name: &str) -> Option<&'static FileKind> {
        FileKind::all().find(|kind| kind.name == name)
    }

    /// The values of `--kind`.
    pub fn parser() -> impl TypedValueParser<Value = &'static FileKind> {
        choice(FileKind::all().map(|kind| (kind, named(kind.name, kind.help))))
    }

    /// The files that are taken from a folder, where they may be of any kind.
    pub fn suffixes() -> Vec<&'static str> {
        FileKind::all().flat_map(|kind| kind.read).copied().unique().collect()
    }

    /// Whether the reader of this kind takes a file of the other.
    pub fn takes(&self, other: &FileKind) -> bool {
        self == other || (self.is_board && other.is_board)
    }

    /// The kind of a grid, if it shows clear signs of one.
    pub fn shown_by(sheet: &Sheet) -> Option<&'static FileKind> {
        let board = &sheet.board;
        let is_plain = |symbol: &char| symbol.is_ascii_digit() || sheet.legend.contains_key(symbol);
        let is_covered = set_covering(board.cells().count()).is_some();
        let is_board = !board.lattice().is_square()
            || board.symbols().iter().all(is_plain)
            || (is_covered && board.cells().count() > 20);
        FileKind::with_sign(sheet, Sign::Clear).or(is_board.then_some(&BOARD))
    }

    /// The likeliest kind of the first grid in a text, of those with at least the `least` sign.
    pub fn of_grid(text: &str, least: Sign) -> &'static FileKind {
        let sheets = read_sheets(text).unwrap_or_default();
        sheets.first().and_then(|sheet| FileKind::with_sign(sheet, least)).unwrap_or(&BOARD)
    }

    fn with_sign(sheet: &Sheet, least: Sign) -> Option<&'static FileKind> {
        let kinds =
            FileKind::all().filter(|kind| kind.is_board || sheet.board.lattice().is_square());
        let signs = kinds.map(|kind| ((kind.sign_in)(sheet), kind));
        let signs = signs.filter(|(sign, _)| *sign >= least);
        signs.min_by_key(|(sign, _)| std::cmp::Reverse(*sign)).map(|(_, kind)| kind)
    }

    /// The comments that are no part of the puzzle, such as a credit.
    pub fn notes_of(&self, sheet: &Sheet) -> Vec<String> {
        sheet.comments.iter().filter(|comment| !(self.is_setting)(comment)).cloned().collect()
    }
}
