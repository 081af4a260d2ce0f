//! Repairing a shape by moving cells: the rules, the counting argument and the model.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ShapeRules;
use super::variables::SquareVariables;
use crate::grid::{Board, Cell, Lattice, Size};
use crate::limits::{Limits, Stop};
use crate::model::{Lit, Model};

const ENCODING: &str = "shape-repair/1";

/// Make `shape` connected, with this many pairs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub shape: Board,
    pub pairs: usize,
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
        ShapeRules::of(self.shape.cells().count(), self.pairs)
    }

    pub fn after(&self, moves: &MovedCells) -> BTreeSet<Cell> {
        let kept = self.shape.cells().filter(|cell| !moves.removed.contains(cell));
        kept.chain(moves.added.iter().copied()).collect()
    }

    /// The fewest moves that counting allows, and the argument for it.
    ///
    /// While some cells stay, any k cells of a connected shape are in at least k pairs. Moving
    /// every cell is never needed, since the new shape could be slid over the old.
    pub fn least_moves(&self) -> (usize, String) {
        let now = self.shape.pairs().count();
        let wanted = self.pairs;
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
            let why = "A moved cell gives up its pairs, four at most, and must make at least one \
                       to stay connected.";
            (least, format!("{why} So fewer moves cannot go from {now} pairs down to {wanted}."))
        } else {
            // A cell makes four new pairs at most, and gives one up if the shape was connected.
            let gain = if self.shape.pieces().len() == 1 { 3 } else { 4 };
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
        let old: Vec<Cell> =
            self.shape.cells().map(|cell| cell.step(most as i32, most as i32)).collect();
        let was_cell = |cell: Cell| old.binary_search(&cell).is_ok();
        let Size { height, width } = self.shape.size();
        let size = Size { height: height + 2 * most, width: width + 2 * most };
        let mut model = Model::new(ENCODING);
        let mut variables = SquareVariables::new(size, old.len(), false)?;
        for cell in size.cells() {
            limits.ensure_running()?;
            if old.iter().any(|&old_cell| Lattice::Square.distance(old_cell, cell) <= most) {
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
            for other in [cell.step(0, 1), cell.step(1, 0)] {
                let is_pair = model.and(variables.get(cell), variables.get(other));
                if was_cell(cell) && was_cell(other) {
                    lost.push(!is_pair);
                } else {
                    made.push(is_pair);
                }
            }
        }
        // No shape has four pairs to a cell, so any larger number may stand as that.
        let change = lost.len() as i64 - self.pairs.min(4 * old.len()) as i64;
        // A moved cell is in four pairs at most, both where it was and where it goes.
        let lost = model.count(4 * most, lost);
        let made = model.count(4 * most, made);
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
