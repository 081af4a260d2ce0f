//! What an input file said besides its puzzle.

use std::path::Path;
use std::sync::Arc;

use gridproof_check::grid::Lattice;
use gridproof_draw::Art;
use serde_json::{Map, Value};

use crate::base::error::{Error, Result};
use crate::io::art::ArtFile;
use crate::io::boards::{Legend, Sheet, set_covering};
use crate::io::files;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;

#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub file: Option<String>,
    /// The puzzle's number in a file that has several.
    pub number: Option<usize>,
    pub title: Option<String>,
    pub legend: Legend,
    /// Each with its symbol or that symbol's name. A fault in a file matters only to a print.
    pub art: Vec<(String, Result<Arc<Art>>)>,
    /// A board that is a puzzle is to be printed with its solution.
    pub shows_solution: bool,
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

    /// Reads the art that its notes name.
    pub fn read_art(&mut self, inputs: &Inputs) {
        let board = Path::new(self.file.as_deref().unwrap_or_default());
        self.add_art(Vec::from_iter(ArtFile::named_in(&self.notes, board)), inputs);
    }

    pub fn add_art(&mut self, files: impl IntoIterator<Item = ArtFile>, inputs: &Inputs) {
        for file in files {
            // The studio and the jobs of a split get no files but their own, and can do without.
            if !inputs.is_sealed || inputs.bytes(&file.path).is_ok() {
                self.art.push((file.symbol, inputs.art(&file.path)));
            }
        }
    }

    /// The title, unless it is only the number that the puzzle had in a list.
    pub fn own_title(&self) -> Option<String> {
        let is_number = |part: &str| {
            part.strip_prefix("No. ").is_some_and(|number| number.parse::<usize>().is_ok())
        };
        let title = self.title.as_deref().filter(|title| !is_number(title))?;
        let numbered = title.rsplit_once(", ").filter(|(_, last)| is_number(last));
        Some(numbered.map_or(title, |(title, _)| title).to_owned())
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
        title,
        legend,
        lattice: board.lattice(),
        read_as,
        notes,
        remarks,
        ..Origin::default()
    }
}
