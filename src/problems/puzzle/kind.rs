//! How this problem's files are told from others.

use super::formats::{self, link, write};
use crate::io::kind::{BOARD, FileKind};
use crate::io::rules::SUFFIX;

/// The files of Sudoku programs.
pub const SUDOKU_SUFFIXES: [&str; 2] = ["sdk", "sdm"];

pub const FILES: FileKind = FileKind {
    place: 6,
    name: "puzzle",
    help: "A pencil puzzle, or a rule file that states a puzzle",
    noun: "a rule file or a pencil puzzle",
    command: "puzzle check",
    written: write::SUFFIXES,
    read: &[SUFFIX, "txt", "csv", "tsv", "url", "pzprv3", "sdk", "sdm"],
    is_board: false,
    format_by_look: format_of,
    claims: |suffix, bytes| {
        suffix == SUFFIX
            || SUDOKU_SUFFIXES.contains(&suffix)
            || str::from_utf8(bytes).is_ok_and(formats::is_link_or_result)
    },
    has_genre: |name| link::form_named(name).is_some(),
    ..BOARD
};
inventory::submit!(&FILES);

fn format_of(text: &str) -> Option<&'static str> {
    // No other format starts a line with one of these words and a quoted name.
    let starts = ["rule \"", "puzzle \"", "piece \"", "include \"", "note generate \""];
    formats::has_statements(text, &starts)
        .then_some("a rule file")
        .or_else(|| formats::format_of(text))
}
