//! How this problem's files are told from others.

use gridproof_check::grid::{Board, Lattice};

use crate::io::boards::{Sheet, read_levels};
use crate::io::kind::{BOARD, FileKind, Sign};

pub const FILES: FileKind = FileKind {
    place: 4,
    name: "tilt",
    help: "A tilt level",
    noun: "a tilt level",
    command: "tilt solve",
    is_board: false,
    grids: |text, _| read_levels(text),
    sign_in,
    ..BOARD
};
inventory::submit!(&FILES);

fn sign_in(sheet: &Sheet) -> Sign {
    let has_goal = sheet.board.symbols().iter().any(char::is_ascii_uppercase);
    match (is_tilt_level(&sheet.board), has_goal) {
        (true, true) => Sign::Clear,
        (true, false) => Sign::Weak,
        (false, _) => Sign::None,
    }
}

fn is_tilt_level(board: &Board) -> bool {
    let (size, symbols) = (board.size(), board.symbols());
    size.cells()
        .filter(|&cell| size.is_on_rim(Lattice::Square, cell))
        .all(|cell| "#RY?".contains(board.get(cell)))
        && symbols.iter().any(|symbol| "ry?".contains(*symbol))
        && symbols.iter().all(|symbol| "ryRYico?".contains(*symbol))
}
