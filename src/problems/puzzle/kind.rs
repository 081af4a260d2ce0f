//! How this problem's files are told from others.

use crate::io::content::first_lines;
use crate::io::kind::{BOARD, FileKind};
use crate::io::rules::SUFFIX;

pub const FILES: FileKind = FileKind {
    place: 6,
    name: "puzzle",
    help: "A rule file that states a puzzle",
    noun: "a rule file",
    command: "puzzle find",
    written: &[],
    read: &[SUFFIX],
    is_board: false,
    format_by_look: |text| has_statements(text).then_some("a rule file"),
    claims: |suffix, _| suffix == SUFFIX,
    ..BOARD
};
inventory::submit!(&FILES);

/// No other format starts a line with one of these words and a quoted name.
fn has_statements(text: &str) -> bool {
    let starts = ["rule \"", "puzzle \"", "piece \"", "include \""];
    first_lines(text).iter().any(|line| starts.iter().any(|start| line.starts_with(start)))
}
