//! The line by which a file names its lattice, as people type it.

use gridproof_check::grid::Lattice;
use itertools::Itertools;

use super::table::DIVIDERS;
use crate::base::error::{Error, Result, bail};
use crate::base::words::suggestion;

const KEY: &str = "lattice";
/// In bytes, without a spreadsheet's padding.
const LONGEST: usize = 400;
const NAMES: [(Lattice, &[&str]); 3] = [
    (Lattice::Square, &["square", "squares"]),
    (Lattice::Hex, &["hex", "hexes", "hexagon", "hexagons", "hexagonal"]),
    (Lattice::Triangle, &["triangle", "triangles", "triangular", "tri"]),
];
/// Words that may stand for the key, or follow the name, and say nothing more.
const FILLERS: [&str; 4] = [KEY, "grid", "cells", "tiling"];

/// A lattice that a file names, and where.
#[derive(Clone, Copy)]
pub struct Named {
    pub lattice: Lattice,
    pub line: usize,
}

impl Named {
    /// The lattice that the line names, if it is such a line.
    pub fn in_line(text: &str, line: usize) -> Result<Option<Named>> {
        let lattice = lattice_in(text).map_err(|error| error.at_line(line))?;
        Ok(lattice.map(|lattice| Named { lattice, line }))
    }

    pub fn ensure_agrees(self, flag: Option<Lattice>) -> Result<()> {
        match flag.filter(|flag| *flag != self.lattice) {
            Some(flag) => Err(Error::new(format!(
                "the file's lattice is {}, but --lattice says {flag}; leave the flag out, or \
                 change this line",
                self.lattice
            ))
            .at_line(self.line)),
            None => Ok(()),
        }
    }
}

/// Refuses a text that names a lattice on which `noun`, such as "a tilt level", cannot be.
pub fn ensure_squares(text: &str, noun: &str) -> Result<()> {
    for (text, line) in text.lines().zip(1..) {
        if let Some(Named { lattice, .. }) = Named::in_line(text, line)?
            && !lattice.is_square()
        {
            let cause = format!(
                "{noun} cannot be on the lattice `{lattice}`, which is only for shapes, layouts \
                 and domino puzzles"
            );
            return Err(Error::new(cause).at_line(line));
        }
    }
    Ok(())
}

pub fn lattice_named(name: &str) -> Result<Lattice> {
    let all = || NAMES.iter().flat_map(|(_, names)| names.iter().copied());
    let words = words_in(name);
    let meant = words.iter().filter(|word| !FILLERS.contains(&word.as_str())).join(" ");
    match (known(&meant), suggestion(&meant, all()).and_then(known)) {
        (Some(lattice), _) => Ok(lattice),
        _ if meant.is_empty() => bail!("no lattice is named; write square, hex or triangle"),
        (_, Some(near)) => bail!("there is no lattice `{name}`; did you mean `{near}`?"),
        _ => bail!("there is no lattice `{name}`; there are square, hex and triangle"),
    }
}

fn known(name: &str) -> Option<Lattice> {
    NAMES.iter().find(|(_, names)| names.contains(&name)).map(|(lattice, _)| *lattice)
}

fn words_in(text: &str) -> Vec<String> {
    let words = text.split(|mark: char| !mark.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The slashes may be missing, as the line would otherwise pass for a title.
fn lattice_in(line: &str) -> Result<Option<Lattice>> {
    let is_padding = |mark: char| mark.is_whitespace() || mark == '"' || DIVIDERS.contains(&mark);
    let text = line.trim_matches(is_padding);
    let is_comment = text.starts_with("//");
    let text = text.trim_start_matches(|mark| "/#".contains(mark) || is_padding(mark));
    let (key, rest) = text.split_at(text.find(|x: char| !x.is_alphabetic()).unwrap_or(text.len()));
    if key.len() < 4 || text.len() > LONGEST {
        return Ok(None);
    }
    let (key, rest) = (key.to_lowercase(), rest.trim_start_matches(is_padding));
    let value = rest.trim_start_matches(|mark| ":=：".contains(mark) || is_padding(mark));
    let has_colon = value.len() < rest.len();
    if key == KEY && has_colon {
        return lattice_named(value).map(Some);
    }
    // Anything else is a note, unless all that follows is the name of a lattice.
    let is_key = FILLERS.contains(&key.as_str()) && (has_colon || is_comment);
    let is_slip = key != KEY && strsim::damerau_levenshtein(&key, KEY) <= 2 && has_colon;
    match (is_key || is_slip || key == KEY).then(|| lattice_named(value)) {
        Some(Ok(_)) if is_slip => bail!("there is no setting `{key}`; did you mean `{KEY}`?"),
        // "Grid: square" may be an old note, and would change nothing.
        Some(Ok(Lattice::Square)) if key != KEY => Ok(None),
        Some(Ok(lattice)) => Ok(Some(lattice)),
        _ => Ok(None),
    }
}
