//! What one puzzle of a genre gives, apart from its rules.

use std::collections::BTreeMap;
use std::fmt::Write;

use gridproof_check::grid::Size;
use itertools::Itertools;

/// The field of a place where nothing is given.
pub const NOTHING: &str = ".";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub size: Size,
    /// By the name of a clue, of regions or of an unknown: a field for each of its places, as in a
    /// `given` picture. Cells come in reading order.
    pub layers: BTreeMap<String, Vec<String>>,
}

impl Grid {
    pub fn blank(size: Size) -> Self {
        Grid { size, layers: BTreeMap::new() }
    }

    /// The statements of the rule language that say the same.
    pub fn statements(&self) -> String {
        let mut text = format!("board {}x{}\n", self.size.width, self.size.height);
        for (name, fields) in &self.layers {
            let widest = fields.iter().map(|field| field.chars().count()).max().unwrap_or(0);
            let _ = write!(text, "\ngiven {name}\n");
            for row in fields.chunks(self.size.width) {
                let row =
                    row.iter().format_with(" ", |it, put| put(&format_args!("{it:>widest$}")));
                let _ = writeln!(text, "  {row}");
            }
        }
        text
    }
}
