//! The files and links that state puzzles of a genre.

mod json;
mod lines;
pub mod link;
mod rooms;

use gridproof_check::grid::Size;
pub use lines::has_links;
use link::{Form, Part};

use super::genre::Genre;
use super::grid::{Grid, HIDDEN, NOTHING};
use crate::base::error::{Result, bail};

/// As in the rule language.
const MOST_CELLS: usize = 4000;

/// One puzzle, as a text states it.
#[derive(Debug, Clone)]
pub struct Stated {
    /// The name of a built-in genre or of a file, if the text has one.
    pub genre: Option<String>,
    /// The files with its rules, if the text says that they are not the genre's usual ones.
    pub rule_files: Vec<String>,
    /// The format is one of puzz.link, so its genre is the built-in one and its fields are sound.
    pub form: Option<&'static Form>,
    pub grid: Grid,
    /// Fields of the unknowns that are no givens: the intended solution, or a player's progress.
    pub saved: Option<Grid>,
    pub title: Option<String>,
    /// What had to be decided in reading it.
    pub read_as: Vec<String>,
}

impl Stated {
    fn of(grid: Grid) -> Self {
        let (genre, rule_files, form, saved, title, read_as) = Default::default();
        Stated { genre, rule_files, form, grid, saved, title, read_as }
    }

    fn of_form(form: &'static Form, grid: Grid) -> Result<Self> {
        let mut stated =
            Stated { genre: Some(form.name.into()), form: Some(form), ..Stated::of(grid) };
        if form.has(Part::Digits) {
            stated.settle_digits()?;
        }
        Ok(stated)
    }

    /// The editor lets a Sudoku have any size and any digits.
    fn settle_digits(&mut self) -> Result<()> {
        let (size, name) = (self.grid.size, Part::Digits.layers()[0]);
        if size.width != size.height {
            bail!("a Sudoku is square, and this one is {size}");
        }
        let mut digits = self.grid.layers.remove(name).unwrap_or_default();
        if digits.iter().any(|digit| digit == HIDDEN) {
            self.read_as.push("a Sudoku in which each ? may be any digit".into());
        }
        for (digit, cell) in digits.iter_mut().zip(size.cells()) {
            if digit == HIDDEN {
                *digit = NOTHING.into();
            } else if digit != NOTHING
                && !digit.parse().is_ok_and(|it| (1..=size.width).contains(&it))
            {
                bail!("the `{digit}` at {cell} is no digit of a {size} Sudoku");
            }
        }
        self.grid.put(name, digits);
        Ok(())
    }

    /// Refuses what the genre has no layer for, and fields that would be more than one in a file.
    pub fn ensure_fit(&self, genre: &Genre) -> Result<()> {
        let grids = [Some(&self.grid), self.saved.as_ref()];
        for (name, fields) in grids.into_iter().flatten().flat_map(|grid| &grid.layers) {
            let is_odd = |field: &&String| {
                field.contains("//")
                    || field.contains(|it: char| it.is_whitespace() || it.is_control())
            };
            if genre.layer(name).is_none() && name == rooms::WALL {
                bail!(
                    "this puzzle has borders that enclose no room of their own, which is a variant \
                     that these rules of {} lack",
                    genre.name
                );
            } else if genre.layer(name).is_none() {
                bail!("the puzzle gives `{name}`, and the genre {} has no such layer", genre.name);
            } else if let Some(field) = fields.iter().find(is_odd) {
                bail!("`{field}` cannot be a field of `{name}`");
            }
        }
        Ok(())
    }
}

pub fn ensure_size(size: Size) -> Result<()> {
    if !(1..=MOST_CELLS).contains(&size.width.saturating_mul(size.height)) {
        bail!("a board has at least 1 and at most {MOST_CELLS} cells, and this one is {size}");
    }
    Ok(())
}

/// The puzzles in a text, if it is in a format that names their genre.
pub fn read(text: &str) -> Option<Result<Vec<Result<Stated>>>> {
    if json::is_json(text) {
        Some(json::read(text))
    } else {
        has_links(text).then(|| Ok(lines::read(text)))
    }
}
