//! A rectangle of "is there a cell here?" variables, and the cuts that keep a shape in one piece.
//!
//! Connectivity makes a large and slow formula. So a search leaves it out, and answers each
//! solution that falls apart with a cut. The checker confirms each cut and derives its clauses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Lattice, Size, line_ranges};
use crate::limits::Stop;
use crate::model::{Lit, Model};
use crate::proof::{Rejection, require};

const LARGEST_AREA: usize = 250_000;

pub struct SquareVariables {
    pub lattice: Lattice,
    pub size: Size,
    pub literals: Vec<Lit>,
    /// How many cells the shape has.
    pub cells: usize,
    /// Whether the shape touches all sides of the field.
    pub spanning: bool,
}

/// A wall, and one square of the region that it closes off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Cut {
    /// The region cannot hold the whole shape, so a cell in it needs a cell in the wall.
    Island { inside: Cell, wall: BTreeSet<Cell> },
    /// The region does not reach the rim, so a gap in it needs a gap in the wall.
    Hole { inside: Cell, wall: BTreeSet<Cell> },
}

impl SquareVariables {
    /// Starts with no square able to be a cell.
    pub fn new(lattice: Lattice, size: Size, cells: usize, spanning: bool) -> Result<Self, Stop> {
        if size.area() > LARGEST_AREA {
            return Err(Stop::TooLarge);
        }
        Ok(SquareVariables {
            lattice,
            size,
            literals: vec![Lit::FALSE; size.area()],
            cells,
            spanning,
        })
    }

    pub fn get(&self, cell: Cell) -> Lit {
        if self.size.holds(cell) { self.literals[self.size.index(cell)] } else { Lit::FALSE }
    }

    pub fn set(&mut self, cell: Cell, literal: Lit) {
        self.literals[self.size.index(cell)] = literal;
    }

    /// The field is the whole rectangle for squares, and otherwise the cells that have a variable.
    /// No shape has a cell outside it.
    pub fn is_in_field(&self, cell: Cell) -> bool {
        if self.lattice.is_square() { self.size.holds(cell) } else { self.get(cell) != Lit::FALSE }
    }

    /// In reading order.
    pub fn field(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.is_in_field(cell))
    }

    pub fn is_on_rim(&self, cell: Cell) -> bool {
        self.lattice.neighbours(cell).any(|other| !self.is_in_field(other))
    }

    /// Every cell has a neighbour, unless it is the whole shape; or two, if tips are forbidden.
    pub fn require_neighbours(&self, model: &mut Model, no_tips: bool) {
        if self.cells <= 1 {
            return;
        }
        for cell in self.field() {
            let is_gap = !self.get(cell);
            let neighbours: Vec<Lit> =
                self.lattice.neighbours(cell).map(|other| self.get(other)).collect();
            if !no_tips {
                model.clause(neighbours.into_iter().chain([is_gap]));
                continue;
            }
            // With two neighbours, one is left whichever side is ignored.
            for ignored in 0..neighbours.len() {
                let others = (0..neighbours.len())
                    .filter(|&side| side != ignored)
                    .map(|side| neighbours[side]);
                model.clause(others.chain([is_gap]));
            }
        }
    }

    /// The clauses that follow from a cut, if it is sound. Each has the whole wall.
    pub fn clauses(
        &self,
        cut: &Cut,
        no_holes: bool,
    ) -> Result<impl ExactSizeIterator<Item = Vec<Lit>>, Rejection> {
        let region = self.region(cut, no_holes)?;
        let (Cut::Island { wall, .. } | Cut::Hole { wall, .. }) = cut;
        // A cell on an island has to be joined to the rest by a cell in the wall. A gap in a hole
        // has to be joined to the outside by a gap in the wall.
        let is_cell = matches!(cut, Cut::Island { .. });
        Ok(region.into_iter().map(move |inside| {
            let way_out = wall.iter().map(|&cell| self.get(cell).is(is_cell));
            way_out.chain([self.get(inside).is(!is_cell)]).collect()
        }))
    }

    /// The region that a cut closes off, if the cut is sound.
    pub fn region(&self, cut: &Cut, no_holes: bool) -> Result<BTreeSet<Cell>, Rejection> {
        let (Cut::Island { inside, wall } | Cut::Hole { inside, wall }) = cut;
        let open = |cell| self.is_in_field(cell) && !wall.contains(&cell);
        require!(open(*inside), "the cut at {inside} starts outside its region");
        let region = self.lattice.flood(*inside, open);
        if let Cut::Island { .. } = cut {
            let misses_a_side = || {
                line_ranges(self.lattice, region.iter().copied())
                    != line_ranges(self.lattice, self.field())
            };
            let too_small = region.len() < self.cells || (self.spanning && misses_a_side());
            require!(too_small, "the cut at {inside} leaves room for a whole shape");
        } else {
            require!(no_holes, "the cut at {inside} forbids a hole, and holes are allowed");
            let is_closed = !region.iter().any(|&cell| self.is_on_rim(cell));
            require!(is_closed, "the cut at {inside} is open to the outside");
        }
        Ok(region)
    }
}
