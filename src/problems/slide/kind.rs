//! How this problem's files are told from others.

use gridproof_check::grid::{Board, Lattice};
use itertools::Itertools;

use super::formats::{is_rush_hour, read_trays};
use super::setting::is_setting;
use crate::io::boards::{Sheet, set_covering};
use crate::io::kind::{BOARD, FileKind, Sign};

pub const FILES: FileKind = FileKind {
    place: 3,
    name: "slide",
    help: "A tray of sliding blocks",
    noun: "a tray of sliding blocks",
    command: "slide solve",
    is_board: false,
    grids: |text, _| read_trays(text),
    is_setting,
    sign_in,
    format_by_look: |text| is_rush_hour(text).then_some("a Rush Hour line"),
    ..BOARD
};
inventory::submit!(&FILES);

fn sign_in(sheet: &Sheet) -> Sign {
    let has_setting = sheet.comments.iter().any(|comment| is_setting(comment));
    let is_covered = set_covering(sheet.board.cells().count()).is_some();
    match long_pieces(&sheet.board) {
        Some(_) if has_setting => Sign::Clear,
        Some(3..) if !is_covered && sheet.legend.is_empty() => Sign::Clear,
        Some(_) if sheet.legend.is_empty() => Sign::Weak,
        _ if has_setting => Sign::Weak,
        _ => Sign::None,
    }
}

/// The number of pieces of several cells, if the board is a tray. There each letter is one piece,
/// while a domino board scatters its symbols.
fn long_pieces(board: &Board) -> Option<usize> {
    let pieces = board.given().filter(|(_, letter)| !"xo".contains(*letter));
    let pieces = pieces.map(|(cell, letter)| (letter, cell)).into_group_map();
    let is_tray = (pieces.contains_key(&'A') || pieces.contains_key(&'X'))
        && (board.cells().count() < board.size().area() || board.symbols().contains(&'o'))
        && pieces.iter().all(|(&letter, cells)| {
            Lattice::Square.flood(cells[0], |cell| board.get(cell) == letter).len() == cells.len()
        });
    is_tray.then(|| pieces.values().filter(|cells| cells.len() > 1).count())
}
