//! The pzprv3 files that puzz.link saves: a puzzle, with what has been drawn on it.

mod read;
mod tables;
mod write;

pub use read::read;
pub use write::write;

const MARK: &str = "pzprv3";

pub fn is_pzpr(text: &str) -> bool {
    let lines = crate::io::content::first_lines(text);
    lines.iter().find(|line| !line.starts_with("v:")).is_some_and(|line| line.starts_with(MARK))
}
