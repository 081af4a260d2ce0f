//! A nonogram as a picture.

use std::collections::BTreeSet;
use std::sync::Arc;

use anstyle::RgbColor;
use gridproof_check::grid::Cell;
use itertools::Itertools;

use super::formats::{self, Entry};
use super::rules::{Colour, Pixels};
use crate::base::error::Result;
use crate::output::draw::nonogram::{CELL, Nonogram};
use crate::output::draw::{Footer, Label, Look, Picture, Rgb, Scene, ink_on};
use crate::output::style::{alarming, faint, styled};

/// The terminal draws two columns for a cell up to the first width, and one up to the second.
const WIDTHS: [usize; 2] = [48, 200];

#[derive(Clone)]
pub struct Drawing {
    pub entry: Arc<Entry>,
    /// What is drawn in the grid. It is written as the goal, if the entry has none.
    pub shown: Option<Arc<Pixels>>,
    pub marks: BTreeSet<Cell>,
    /// Lines whose clues are at fault. In a grid that shows no picture, their cells are marked too.
    pub lines: Vec<usize>,
    /// What the marks mean. It stands below the grid.
    pub note: Option<String>,
    /// A further solution, which a puzzle file leaves out.
    pub is_extra: bool,
}

impl Drawing {
    pub fn of(entry: &Arc<Entry>, shown: Option<&Pixels>) -> Self {
        Drawing {
            entry: entry.clone(),
            shown: shown.cloned().map(Arc::new),
            note: None,
            marks: BTreeSet::new(),
            lines: Vec::new(),
            is_extra: false,
        }
    }

    fn shade(&self, colour: Colour) -> Rgb {
        self.entry.appearance.inks[usize::from(colour)].rgb
    }

    /// The grid with only its given cells, if there are marks to show on it.
    fn unsolved_grid(&self) -> Option<Pixels> {
        if self.lines.is_empty() && self.marks.is_empty() {
            return None;
        }
        let Entry { puzzle, appearance, .. } = &*self.entry;
        let mut grid = Pixels { size: puzzle.size(), colours: vec![0; puzzle.size().area()] };
        for &(cell, colour) in &puzzle.given {
            if usize::from(colour) < appearance.inks.len() {
                grid.set(cell, colour);
            }
        }
        Some(grid)
    }

    fn is_marked(&self, cell: Cell) -> bool {
        let (row, column) =
            (cell.row as usize, self.entry.puzzle.rows.len() + cell.column as usize);
        let is_on = |line| self.lines.binary_search(&line).is_ok();
        self.marks.contains(&cell) || (self.shown.is_none() && (is_on(row) || is_on(column)))
    }

    fn square(&self, cell: Cell, colour: Colour, width: usize) -> String {
        let (appearance, is_marked) = (&self.entry.appearance, self.is_marked(cell));
        let symbol = appearance.symbol(colour);
        let text = match (colour, appearance.inks.len(), is_marked) {
            (0, _, false) => return faint(&format!("{:width$}", '·')),
            (0, _, true) => return alarming(&"░".repeat(width)),
            (_, 2, false) => return "█".repeat(width),
            (_, 2, true) => return alarming(&"▓".repeat(width)),
            (.., true) if width == 1 => "?".into(),
            (.., true) => format!("{symbol}?"),
            _ => format!("{symbol:width$}"),
        };
        let ([red, green, blue], [r, g, b]) = (self.shade(colour), ink_on(self.shade(colour)));
        styled(RgbColor(r, g, b).on(RgbColor(red, green, blue)), &text)
    }
}

impl Picture for Drawing {
    fn bytes(&self) -> usize {
        let Entry { puzzle, appearance, .. } = &*self.entry;
        let clues = puzzle.rows.iter().chain(&puzzle.columns);
        let blocks: usize = clues.map(|clue| size_of_val(clue.0.as_slice())).sum();
        let credits: usize = appearance.credits.values().map(String::len).sum();
        // The author's picture, the one that is shown, and a player's progress.
        let grids = 4 * puzzle.size().area();
        size_of::<Entry>() + blocks + credits + grids + self.marks.len() * size_of::<Cell>()
    }

    fn lines(&self, _: bool) -> Vec<String> {
        let unsolved = if self.shown.is_none() { self.unsolved_grid() } else { None };
        let Some(picture) = self.shown.as_deref().or(unsolved.as_ref()) else { return Vec::new() };
        let size = picture.size;
        let Some(width) = WIDTHS.iter().position(|&most| size.width <= most).map(|at| 2 - at)
        else {
            return vec![faint(&format!(
                "A picture of {size} is too wide to draw here; -o FILE.svg does."
            ))];
        };
        let row = |row| {
            (0..size.width)
                .map(|column| Cell::new(row, column))
                .map(|cell| self.square(cell, picture.get(cell), width))
                .join("")
        };
        (0..size.height).map(row).collect()
    }

    fn scene(&self, _: &Look) -> Scene {
        let (puzzle, shown) = (&self.entry.puzzle, self.shown.as_deref());
        let shades = self.entry.appearance.inks.iter().map(|ink| ink.rgb).collect();
        Nonogram { puzzle, shades, shown, marks: &self.marks, lines: &self.lines }.scene()
    }

    fn needs_colour(&self) -> bool {
        self.entry.appearance.inks.len() > 2
    }

    fn footer(&self, _: &Look) -> Footer {
        let credits = ["author", "copyright", "license"]
            .iter()
            .filter_map(|kind| self.entry.appearance.credits.get(kind));
        let credits = Some(credits.format("; ").to_string()).filter(|text| !text.is_empty());
        Footer { keys: Vec::new(), lines: self.note.iter().cloned().chain(credits).collect() }
    }

    fn apart(&self, look: &Look) -> [Scene; 2] {
        [Drawing::of(&self.entry, None).scene(look), self.scene(look)]
    }

    fn cell(&self) -> f64 {
        CELL
    }

    fn document(&self, suffix: &str, label: &Label) -> Result<String> {
        let mut entry = Entry::clone(&self.entry);
        match suffix {
            "txt" | "pbm" => entry.picture = self.shown.as_deref().cloned().or(entry.picture),
            _ if self.is_extra => return Ok(String::new()),
            _ => entry.picture = entry.picture.or(self.shown.as_deref().cloned()),
        }
        if let Some(title) = label.title.clone().or(label.caption.clone()) {
            entry.appearance.credit("title", &title);
        }
        formats::write(&entry, suffix)
    }

    fn bind(&self, documents: &[String], suffix: &str) -> String {
        formats::bind(documents, suffix)
    }

    fn loss(&self, suffix: &str) -> Option<String> {
        formats::loss(&self.entry, suffix)
    }
}
