//! One puzzle as a text states it, and making sure that it fits its genre.

use std::collections::BTreeMap;

use gridproof_check::rules::tree::Kind;
use gridproof_check::rules::{Instance, RuleError};
use itertools::Itertools;

use super::answer::{Marks, completed, saved_grid, values_in};
use super::choice::Named;
use super::link::{Form, Part};
use super::rooms::WALL;
use crate::base::error::{Error, Result, bail};
use crate::base::watch::Limits;
use crate::problems::puzzle::genre::{GRID_FILE, Genre};
use crate::problems::puzzle::grid::{Grid, HIDDEN, NOTHING};

/// For any other size the editor draws boxes that are no Sudoku's.
const SUDOKU_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

#[derive(Debug, Clone)]
pub struct Stated {
    pub named: Named,
    pub grid: Grid,
    /// Fields of the unknowns that are no givens: the intended solution, or a player's progress.
    pub saved: Option<Grid>,
    pub title: Option<String>,
    /// What had to be decided in reading it.
    pub read_as: Vec<String>,
    /// What a pzprv3 file has in the place of `saved`.
    pub(super) marks: Option<Marks>,
    /// Its reader has checked all that the built-in genre asks of the fields.
    pub(super) is_sound: bool,
}

impl Stated {
    pub(super) fn of(grid: Grid) -> Self {
        let (named, saved, title, read_as, marks) = Default::default();
        Stated { named, grid, saved, title, read_as, marks, is_sound: false }
    }

    /// A puzzle from a link or a file of puzz.link.
    pub(super) fn of_form(form: &Form, grid: Grid) -> Result<Self> {
        let named = Named { genre: Some(form.name.into()), further: Vec::new() };
        let mut stated = Stated { named, is_sound: true, ..Stated::of(grid) };
        if form.has(Part::Digits) {
            stated.settle_digits()?;
        }
        Ok(stated)
    }

    /// The editor lets a Sudoku have any size and any digits.
    fn settle_digits(&mut self) -> Result<()> {
        let (size, name) = (self.grid.size, Part::Digits.layers()[0]);
        if size.width != size.height || !SUDOKU_SIDES.contains(&size.width) {
            bail!(
                "puzz.link has the boxes of a Sudoku only on a square of 4, 6, 9, 16 or 25, and \
                 this one is {size}"
            );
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

    /// Refuses what does not fit the genre, and gives a saved answer the fields of its unknowns.
    pub fn settle(&mut self, genre: &Genre) -> Result<()> {
        self.grid
            .layers
            .iter_mut()
            .try_for_each(|(name, fields)| settle_layer(name, fields, genre))?;
        let is_marked =
            self.marks.as_ref().is_some_and(|it| !it.cells.is_empty() || !it.lines.is_empty());
        // Most links need no second look, and the time of one would count in a large batch.
        if self.is_sound && genre.is_shipped() && !is_marked && self.saved.is_none() {
            return Ok(());
        }
        let instance = instance_of(genre, &self.grid)?;
        let values = match (&self.saved, &self.marks) {
            (Some(saved), _) => values_in(saved, &instance)?,
            (None, Some(marks)) => marks.values(&instance),
            (None, None) => return Ok(()),
        };
        if values.iter().any(Option::is_some) {
            let whole = completed(&values, &instance);
            let what = if whole.is_some() { "solution" } else { "answer, which is no solution," };
            if self.read_as.is_empty() {
                self.read_as.push(format!("a puzzle of {}", self.grid.size));
            }
            self.read_as.push(format!("its saved {what} is not among the clues"));
            self.saved = Some(saved_grid(&whole.unwrap_or(values), &instance));
        }
        Ok(())
    }
}

/// Each field has to stay one field in a rule file. Regions are numbered in reading order, so that
/// a puzzle gives the same certificate from any format.
fn settle_layer(name: &str, fields: &mut [String], genre: &Genre) -> Result<()> {
    let Some(layer) = genre.layer(name) else {
        match name {
            WALL => bail!(
                "this puzzle has borders that enclose no room of their own, which is a variant \
                 that the rules of {} lack",
                genre.name
            ),
            _ => bail!("the puzzle gives `{name}`, and the genre {} has no such layer", genre.name),
        }
    };
    if matches!(layer.kind, Kind::Regions) {
        let names = fields.iter().filter(|field| *field != NOTHING).unique().cloned();
        let numbers: BTreeMap<String, usize> = names.zip(1..).collect();
        for field in fields.iter_mut() {
            *field = numbers.get(field).map_or(NOTHING.into(), usize::to_string);
        }
    }
    let is_odd = |field: &&String| {
        field.contains("//") || field.contains(|it: char| it.is_whitespace() || it.is_control())
    };
    match fields.iter().find(is_odd) {
        Some(field) => bail!("`{field}` cannot be a field of `{name}`"),
        None => Ok(()),
    }
}

/// The user has never seen the file of the grid, so its mistakes are told without it.
fn instance_of(genre: &Genre, grid: &Grid) -> Result<Instance> {
    genre.instance(grid, &Limits::none()).map_err(|error| {
        let RuleError::Mistake(mistake) = error else { return error.into() };
        let (file, span) = (&mistake.span.file, &mistake.span);
        let place = if file.name == GRID_FILE {
            let given = file.text[..span.bytes.end].rsplit_once("given ").map(|(_, rest)| rest);
            let layer = given.and_then(|rest| rest.split_whitespace().next()).unwrap_or("board");
            format!("`{}` in `{layer}`", span.text().lines().next().unwrap_or_default().trim())
        } else {
            format!("line {} of {}", span.line_and_column().0, file.name)
        };
        let error = Error::new(format!("{} ({place})", mistake.cause));
        mistake.advice.iter().fold(error, |error, advice| error.adding(advice))
    })
}
