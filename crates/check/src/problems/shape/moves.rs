//! Repairing a shape by moving cells: the rules, the counting argument and the model.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ShapeRules;
use super::tray::columns_per_cell;
use super::variables::SquareVariables;
use crate::grid::{Board, Cell, Size};
use crate::limits::{Limits, Stop};
use crate::model::{Lit, Model};
use crate::rules::RuleFiles;

const ENCODING_OF_SQUARES: &str = "shape-repair/1";
const ENCODING_OF_OTHERS: &str = "shape-lattice-repair/1";

/// Make `shape` connected, with this many pairs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub shape: Board,
    pub pairs: usize,
    /// The repaired shape obeys these as it lies.
    #[serde(default, skip_serializing_if = "RuleFiles::is_empty")]
    pub rules: RuleFiles,
}

/// Cells may be added outside the board's rectangle, even above it or to its left.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MovedCells {
    pub removed: BTreeSet<Cell>,
    pub added: BTreeSet<Cell>,
}

impl Repair {
    /// The rules for the repaired shape.
    pub fn rules(&self) -> ShapeRules {
        let (lattice, rules) = (self.shape.lattice(), self.rules.clone());
        ShapeRules { lattice, rules, ..ShapeRules::of(self.shape.cells().count(), self.pairs) }
    }

    /// The rectangle that reaches so many steps beyond the shape's, and where the shape's own corner
    /// lies in it. Triangles move by as many rows as columns, so none turns over.
    pub fn with_margin(&self, steps: usize) -> (Size, Cell) {
        let Size { height, width } = self.shape.size();
        let columns = steps * columns_per_cell(self.shape.lattice());
        (Size { height: height + 2 * steps, width: width + 2 * columns }, Cell::new(steps, columns))
    }

    pub fn after(&self, moves: &MovedCells) -> BTreeSet<Cell> {
        let kept = self.shape.cells().filter(|cell| !moves.removed.contains(cell));
        kept.chain(moves.added.iter().copied()).collect()
    }

    /// The fewest moves that counting allows, and the argument for it. It holds on every lattice.
    ///
    /// While some cells stay, any k cells of a connected shape are in at least k pairs. Moving
    /// every cell is never needed, since the new shape could be slid over the old: two
    /// triangles or more that hang together point both ways.
    pub fn least_moves(&self) -> (usize, String) {
        let now = self.shape.pairs().count();
        let (wanted, sides) = (self.pairs, self.shape.lattice().sides());
        if wanted < now {
            // At best the cells with the most neighbours move, and each makes just one new pair.
            let degrees = self.shape.cells().map(|cell| self.shape.degree(cell));
            let (mut least, mut lost) = (1, 0);
            for degree in degrees.sorted().rev() {
                lost += degree.saturating_sub(1);
                if lost >= now - wanted {
                    break;
                }
                least += 1;
            }
            let sides = match sides {
                3 => "three",
                4 => "four",
                _ => "six",
            };
            let why = format!(
                "A moved cell gives up its pairs, {sides} at most, and must make at least one to \
                 stay connected."
            );
            (least, format!("{why} So fewer moves cannot go from {now} pairs down to {wanted}."))
        } else {
            // A cell makes a new pair on each side at most, and gives one up if the shape was connected.
            let gain = if self.shape.pieces().len() == 1 { sides - 1 } else { sides };
            let least = (wanted - now).div_ceil(gain);
            let why = format!("Each moved cell gains {gain} pairs at most.");
            (least, format!("{why} So fewer moves cannot go from {now} pairs up to {wanted}."))
        }
    }

    /// The model of repairs with at most `most` moves, which must be fewer than the cells.
    ///
    /// One cell at least stays, so no new cell is further than `most` steps from the old shape.
    /// The variables reach over a margin of that width.
    pub fn encode(&self, most: usize, limits: &Limits) -> Result<(Model, SquareVariables), Stop> {
        let (lattice, (size, corner)) = (self.shape.lattice(), self.with_margin(most));
        let old: Vec<Cell> =
            self.shape.cells().map(|cell| cell.step(corner.row, corner.column)).collect();
        let was_cell = |cell: Cell| old.binary_search(&cell).is_ok();
        let mut model =
            Model::new(if lattice.is_square() { ENCODING_OF_SQUARES } else { ENCODING_OF_OTHERS });
        let mut variables = SquareVariables::new(lattice, size, old.len(), false)?;
        for cell in size.cells() {
            limits.ensure_running()?;
            let is_near =
                |&old: &Cell| lattice.are_aligned(old, cell) && lattice.distance(old, cell) <= most;
            if old.iter().any(is_near) {
                variables.set(cell, model.variable());
            }
        }
        variables.require_neighbours(&mut model, false);

        // As many cells arrive as leave.
        let removed = model.count(most, old.iter().map(|&cell| !variables.get(cell)));
        let old_gaps = size.cells().filter(|&cell| !was_cell(cell));
        let added = model.count(most, old_gaps.map(|cell| variables.get(cell)));
        require_difference(&mut model, &removed, &added, 0);

        // The pairs lost and the pairs made differ by the change that is wanted.
        let (mut lost, mut made) = (Vec::new(), Vec::new());
        for cell in size.cells() {
            for other in lattice.neighbours(cell).filter(|&other| other > cell) {
                let is_pair = model.and(variables.get(cell), variables.get(other));
                if was_cell(cell) && was_cell(other) {
                    lost.push(!is_pair);
                } else {
                    made.push(is_pair);
                }
            }
        }
        let sides = lattice.sides();
        // No shape has as many pairs as its cells have sides, so any larger number may stand as that.
        let change = lost.len() as i64 - self.pairs.min(sides * old.len()) as i64;
        // A moved cell is in one pair for each side at most, both where it was and where it goes.
        let lost = model.count(sides * most, lost);
        let made = model.count(sides * most, made);
        require_difference(&mut model, &lost, &made, change);
        Ok((model, variables))
    }
}

/// The first count is the second plus `difference`. Both are results of [`Model::count`].
fn require_difference(model: &mut Model, first: &[Lit], second: &[Lit], difference: i64) {
    // Every count reaches 0 and less, and none goes past its last literal.
    let reaches = |count: &[Lit], number: i64| match usize::try_from(number - 1) {
        Ok(index) => count.get(index).copied().unwrap_or(Lit::FALSE),
        Err(_) => Lit::TRUE,
    };
    for number in difference.min(0)..=first.len().max(second.len()) as i64 + difference.max(0) {
        model.equal(reaches(first, number), reaches(second, number - difference));
    }
}
