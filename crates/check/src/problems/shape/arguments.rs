//! Counting arguments that rule out every shape. Each holds on all three lattices.

use serde::{Deserialize, Serialize};

use super::ShapeRules;
use super::frame::{frames, roomy_frames};
use super::hulls::parts_of_turn;
use super::rules::runs_per_pair;
use crate::grid::{Hull, Lattice};
use crate::words::counted;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Argument {
    /// Each cell but the first needs a pair of its own to join the others.
    TooFewPairs { least: usize },
    /// See [`most_pairs`].
    TooManyPairs { most: usize },
    /// No frame that the rules allow has room for the cells and the pairs.
    NoRoom,
    /// Some have, but in each of them the symmetry cannot give these numbers.
    Parity,
}

/// The fewest lines, on all axes together, of a frame that has room for the cells.
fn fewest_lines(lattice: Lattice, cells: usize) -> usize {
    match lattice {
        Lattice::Square => (1..=cells).map(|rows| rows + cells.div_ceil(rows)).min().unwrap_or(0),
        _ => Hull::fewest_lines(lattice, cells),
    }
}

/// No connected shape of so many cells has more pairs. On each axis a cell makes at most a pair
/// with the next cell of its line, and the last cell of each line lacks that.
pub fn most_pairs(lattice: Lattice, cells: usize) -> usize {
    (lattice.axes() * cells - fewest_lines(lattice, cells)) / runs_per_pair(lattice)
}

/// The plainest argument that applies, if one does.
pub fn argument(rules: &ShapeRules) -> Option<Argument> {
    let (least, most) = (rules.cells - 1, most_pairs(rules.lattice, rules.cells));
    Some(if *rules.pair_range().end() < least {
        Argument::TooFewPairs { least }
    } else if *rules.pair_range().start() > most {
        Argument::TooManyPairs { most }
    } else if roomy_frames(rules).next().is_none() {
        Argument::NoRoom
    } else if frames(rules).next().is_none() {
        Argument::Parity
    } else {
        return None;
    })
}

impl Argument {
    pub fn in_words(&self, rules: &ShapeRules) -> String {
        let lattice = rules.lattice;
        let cells = counted(rules.cells, lattice.cell_noun());
        let (sum, lines) = (lattice.axes() * rules.cells, fewest_lines(lattice, rules.cells));
        let symmetry = rules.symmetry.in_words();
        match (self, lattice) {
            (Argument::TooFewPairs { least }, _) => {
                format!("It takes at least {} to connect {cells}.", counted(*least, "pair"))
            }
            (Argument::TooManyPairs { most }, Lattice::Square) => format!(
                "A shape has at most two pairs for each cell, less one for each row and each \
                 column. Room for {cells} takes at least {lines} rows and columns together, \
                 which leaves at most {sum} - {lines} = {most} pairs."
            ),
            (Argument::TooManyPairs { most }, Lattice::Hex) => format!(
                "A shape has at most three pairs for each hexagon, less one for each line that it \
                 is on. Room for {cells} takes at least {lines} lines in the three directions \
                 together, which leaves at most {sum} - {lines} = {most} pairs."
            ),
            (Argument::TooManyPairs { most }, Lattice::Triangle) => format!(
                "A pair takes two sides, and a shape has a free side at least for each strip that \
                 it is on. Room for {cells} takes at least {lines} strips in the three directions \
                 together, which leaves at most {sum} - {lines} sides, enough for {}.",
                counted(*most, "pair")
            ),
            (Argument::NoRoom, Lattice::Square) => format!(
                "No rectangle that the rules allow has the right room. It must hold {cells}; the \
                 pairs are then at most twice the cells less its rows and columns, and each empty \
                 square in it costs at most two more."
            ),
            (Argument::NoRoom, _) => format!(
                "No bounding hexagon that the rules allow has the right room. It must hold \
                 {cells}, within any box or template; its lines then set the most pairs, and its \
                 gaps the fewest."
            ),
            (Argument::Parity, Lattice::Square) => format!(
                "With {symmetry}, cells and pairs come in twos or fours around the centre, and no \
                 centre that the rules allow gives these numbers."
            ),
            (Argument::Parity, _) => format!(
                "With {symmetry}, cells and pairs come in {} around the centre, and no centre \
                 that the rules allow gives these numbers.",
                match parts_of_turn(rules.symmetry) {
                    6 => "sixes",
                    3 => "threes",
                    _ => "twos",
                }
            ),
        }
    }
}
