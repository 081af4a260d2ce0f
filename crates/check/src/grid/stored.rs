//! A board as text and as JSON. One of squares is just its rows; any other names its lattice.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, Lattice};
use crate::words::is_unprintable;

/// With a lattice's name after it, this is the first line of a board's text.
pub const LATTICE_LINE: &str = "// lattice: ";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OnLattice {
    lattice: Lattice,
    rows: Vec<String>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.lattice() {
            Lattice::Square => self.rows().serialize(out),
            lattice => OnLattice { lattice, rows: self.rows() }.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(BoardVisitor)
    }
}

/// An untagged enum would do the same, but would lose the cause of a failure.
struct BoardVisitor;

impl<'de> Visitor<'de> for BoardVisitor {
    type Value = Board;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a sequence of rows, or a lattice with its rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Board, A::Error> {
        let rows = Vec::<String>::deserialize(SeqAccessDeserializer::new(rows))?;
        Board::try_from(rows).map_err(Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Board, A::Error> {
        let OnLattice { lattice, rows } =
            OnLattice::deserialize(MapAccessDeserializer::new(fields))?;
        Board::try_from(rows).and_then(|board| board.on(lattice)).map_err(Error::custom)
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        // Padding would let one long row and many empty ones ask for megabytes.
        if !rows.iter().map(|row| row.chars().count()).all_equal() {
            return Err("the rows of a board must be equally long".into());
        }
        let rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
        match rows
            .iter()
            .flatten()
            .find(|square| is_unprintable(**square) || square.is_whitespace())
        {
            Some(bad) => Err(format!("a board cannot hold the character {bad:?}")),
            None => Board::from_rows(&rows),
        }
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board.rows()
    }
}

impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut lines = text.trim_matches(['\r', '\n']).lines().peekable();
        let lattice = match lines.next_if(|line| line.starts_with(LATTICE_LINE)) {
            Some(line) => line[LATTICE_LINE.len()..].parse()?,
            None => Lattice::Square,
        };
        let rows: Vec<String> = lines.map(String::from).collect();
        if rows.is_empty() {
            return Err("a board needs at least one row".into());
        }
        Board::try_from(rows)?.on(lattice)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.lattice().is_square() {
            writeln!(out, "{LATTICE_LINE}{}", self.lattice())?;
        }
        out.write_str(&self.rows().join("\n"))
    }
}
