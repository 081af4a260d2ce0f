//! What an input file said besides its puzzle.

use std::path::Path;

use gridproof_check::grid::Lattice;
use serde_json::{Map, Value};

use crate::base::error::Error;
use crate::io::boards::{Legend, Sheet, set_covering};
use crate::io::files;
use crate::io::kind::FileKind;

#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub file: Option<String>,
    /// The puzzle's number in a file that has several.
    pub number: Option<usize>,
    pub title: Option<String>,
    pub legend: Legend,
    pub lattice: Lattice,
    /// How the file was read, such as "a board of 56 cells on 11x11". It follows "Read as".
    pub read_as: Option<String>,
    /// The designer's comments, which a board file keeps.
    pub notes: Vec<String>,
    pub remarks: Vec<String>,
    /// What every line of JSON says of the puzzle, whatever the result.
    pub fields: Map<String, Value>,
}

impl Origin {
    /// The file, with the puzzle's number if it has one.
    pub fn name(&self) -> Option<String> {
        let number = self.number.map(|number| format!(" #{number}")).unwrap_or_default();
        self.file.as_ref().map(|file| format!("{file}{number}"))
    }

    pub fn blame(&self, error: Error) -> Error {
        match self.name() {
            Some(name) => error.in_file(&name),
            None => error,
        }
    }
}

/// All that a file said besides its board, and how it was read.
pub fn origin_of(path: &Path, sheet: Sheet, kind: &FileKind) -> Origin {
    let notes = kind.notes_of(&sheet);
    let is_settled = set_covering(sheet.board.cells().count()).is_some() && kind.is_board;
    let Sheet { board, title, legend, mut remarks, reading, doubts, .. } = sheet;
    remarks.extend(doubts.into_iter().filter(|_| !is_settled));
    let read_as = (!reading.is_empty()).then(|| reading.join("; "));
    Origin {
        file: Some(files::name_of(path)),
        number: None,
        title,
        legend,
        lattice: board.lattice(),
        read_as,
        notes,
        remarks,
        fields: Map::new(),
    }
}
