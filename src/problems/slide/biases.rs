//! The generator's parameters: how likely each shape is to be tried, and how full the tray gets.

use gridproof_check::grid::{Board, Cell, Lattice};
use itertools::Itertools;

use crate::base::error::{Result, bail};
use crate::base::words::{listed, suggestion};
use crate::io::limits::{LONGEST_NAME, ensure_short};

/// In the order in which the generator tries them. The docs say which are the designers' own.
pub const SHAPES: [(&str, &str); 23] = [
    ("B1", "#"),
    ("B2", "##"),
    ("Horiz2", "##"),
    ("Vert2", "#/#"),
    ("B3", "###"),
    ("Horiz3", "###"),
    ("B4", "####"),
    ("Sq2x2", "##/##"),
    ("L", "##/#"),
    ("LS", "###/#"),
    ("L3", "###/#/#"),
    ("T", "###/.#"),
    ("U", "#.#/###"),
    ("Z", "##/.##"),
    ("LongZ", "##/.#/.##"),
    ("S", "###/..##"),
    ("j", "####/#"),
    ("H", "#.#/###/#.#"),
    ("OT", "###/.#/.#"),
    ("OL", "###/##"),
    ("OZ", "##/.##/..#"),
    ("D2", "#/.#"),
    ("D3", "#/.#/..#"),
];
const COUNTS: [&str; 3] = ["EmptyCells", "HoleInMiddle", "Wall"];

/// A bar whose name gives its direction is made in that direction only.
pub fn orientations(shape: usize) -> Vec<Vec<Cell>> {
    let (name, rows) = SHAPES[shape];
    let cells = rows.split('/').enumerate().flat_map(|(row, text)| {
        text.match_indices('#').map(move |(column, _)| Cell::new(row, column))
    });
    let turns = if name.starts_with("Horiz") || name.starts_with("Vert") { 1 } else { 8 };
    Board::of_cells(Lattice::Square, cells)
        .images()
        .iter()
        .take(turns)
        .map(|image| image.cells().collect_vec())
        .unique()
        .collect()
}

/// The parameters of Move it!'s generator. At first all are 0.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Biases {
    pub(super) of_shape: [f64; SHAPES.len()],
    pub(super) empty_cells: usize,
    pub(super) hole_in_middle: bool,
    pub(super) walls: usize,
}

impl Biases {
    /// Sets how likely a shape is to be tried, or one of `EmptyCells`, `HoleInMiddle` and `Wall`.
    /// Takes a name as the designers write it, such as `iB1_Bias`, or bare, such as `B1`.
    pub fn set(&mut self, name: &str, value: f64) -> Result<()> {
        ensure_short("the name", name, LONGEST_NAME)?;
        let bare = name
            .strip_prefix('i')
            .unwrap_or(name)
            .trim_end_matches("_Bias")
            .trim_end_matches("_bias");
        let names = || SHAPES.iter().map(|shape| shape.0).chain(COUNTS);
        let Some(at) = names().position(|known| known.eq_ignore_ascii_case(bare)) else {
            let lower = names().map(str::to_lowercase).collect_vec();
            match suggestion(bare, lower.iter().map(String::as_str))
                .and_then(|near| names().find(|known| known.eq_ignore_ascii_case(near)))
            {
                Some(near) => bail!("there is no parameter `{name}`; did you mean `{near}`?"),
                None => bail!("there is no parameter `{name}`; there are {}", listed(names())),
            }
        };
        match at.checked_sub(SHAPES.len()) {
            None if (0.0..=1.0).contains(&value) => self.of_shape[at] = value,
            None => bail!("the bias `{name}` is a probability from 0 to 1, not {value}"),
            Some(_) if !(0.0..=128.0).contains(&value) || value.fract() != 0.0 => {
                bail!("`{name}` is a whole number from 0 to 128, not {value}")
            }
            Some(0) => self.empty_cells = value as usize,
            Some(1) => self.hole_in_middle = value != 0.0,
            Some(_) => self.walls = value as usize,
        }
        Ok(())
    }

    /// Reads lines of `value name`, with `//` comments. `name = value` is taken too.
    pub fn read(&mut self, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            bail!("the file is empty");
        }
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.starts_with("```"));
        lines.try_for_each(|(line, number)| {
            self.read_one(line).map_err(|error| error.at_line(number))
        })
    }

    pub(super) fn read_one(&mut self, line: &str) -> Result<()> {
        let content = line.split("//").next().unwrap_or_default().replace(',', ".");
        let words = content.split(|mark: char| mark.is_whitespace() || mark == '=');
        match words.filter(|word| !word.is_empty()).take(3).collect_vec()[..] {
            [] => Ok(()),
            [number, name] | [name, number] if let Ok(value) = number.parse() => {
                self.set(name, value)
            }
            _ => bail!("`{}` is not a value and a name, such as 0.4 iB1_Bias", line.trim()),
        }
    }
}
