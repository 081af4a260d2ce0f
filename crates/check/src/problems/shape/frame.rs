//! The frames that a shape can fill. Each is searched, and refuted, on its own.
//!
//! A frame is a range of lines on each axis: a bounding box of squares, or a bounding hexagon on
//! the other lattices. A symmetry of a shape is also one of its frame, which settles the centre.

use itertools::Either;
use serde::{Deserialize, Serialize};

use super::{ShapeRules, hulls, rectangles};
use crate::grid::{Board, Cell, Hull, Lattice, Size, Turn, line_ranges};

/// A region that the shape touches on all sides. Its cells count from its rectangle's corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// Where the rectangle lies on the template.
    pub corner: Cell,
    pub size: Size,
    /// Which of [`crate::grid::Symmetry::ways`] the shape has.
    pub way: usize,
    /// The part of the rectangle that hexagons or triangles fill. Squares fill all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hull: Option<Hull>,
}

/// Which frames to list.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// Leaves out those that a shape need not be in, if it may be turned and mirrored first.
    pub may_turn: bool,
    /// Leaves out those whose centre cannot give the numbers of cells and pairs.
    pub by_parity: bool,
}

/// Every shape that meets the rules has a turned or mirrored image in one of these frames.
pub fn frames(rules: &ShapeRules) -> impl Iterator<Item = Frame> + Send + '_ {
    chosen(rules, Choice { may_turn: rules.may_turn(), by_parity: true })
}

/// Every shape that meets the rules lies in one of these frames as it is, without being turned.
pub fn frames_without_turning(rules: &ShapeRules) -> impl Iterator<Item = Frame> + Send + '_ {
    chosen(rules, Choice { may_turn: false, by_parity: true })
}

/// The frames that have the right amount of room.
pub fn roomy_frames(rules: &ShapeRules) -> impl Iterator<Item = Frame> + Send + '_ {
    chosen(rules, Choice { may_turn: rules.may_turn(), by_parity: false })
}

/// There can be millions, so they are made one at a time.
fn chosen(rules: &ShapeRules, choice: Choice) -> impl Iterator<Item = Frame> + Send + '_ {
    match rules.lattice {
        Lattice::Square => Either::Left(rectangles::frames(rules, choice)),
        _ => Either::Right(hulls::frames(rules, choice)),
    }
}

/// What users are told that a frame is.
pub fn frame_noun(lattice: Lattice) -> &'static str {
    if lattice.is_square() { "bounding box" } else { "bounding hexagon" }
}

impl Frame {
    pub fn holds(&self, cell: Cell) -> bool {
        self.hull.map_or(self.size.holds(cell), |hull| hull.holds(cell))
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.holds(cell))
    }

    /// Such as "bounding box 11x8".
    pub fn in_words(&self) -> String {
        match self.hull {
            None => format!("bounding box {}", self.size),
            Some(Hull { spans: [a, b, c], side, .. }) => {
                format!("bounding hexagon of {a}, {b} and {c} lines in a triangle of {side}")
            }
        }
    }

    pub fn turns(&self, rules: &ShapeRules) -> Vec<Turn> {
        rules.symmetry.ways(rules.lattice).swap_remove(self.way)
    }

    fn turned(&self, turn: Turn, cell: Cell) -> Cell {
        match self.hull {
            None => turn.of_cell(cell, self.size),
            Some(hull) => hull.turned(turn, cell),
        }
    }

    /// The cells that the frame's [`Frame::turns`] tie to this one.
    pub fn orbit(&self, turns: &[Turn], cell: Cell) -> Vec<Cell> {
        let mut orbit = vec![cell];
        let mut next = 0;
        while let Some(&cell) = orbit.get(next) {
            next += 1;
            for image in turns.iter().map(|&turn| self.turned(turn, cell)) {
                if !orbit.contains(&image) {
                    orbit.push(image);
                }
            }
        }
        orbit
    }

    /// What the template wants of a cell of the frame.
    pub fn demand_at(&self, rules: &ShapeRules, cell: Cell) -> Option<bool> {
        rules.demand_at(cell.step(self.corner.row, self.corner.column))
    }

    /// Whether the template's gaps and their images leave too few cells of a hull, or none on one
    /// of its sides. Many hulls jut out of a template, and these need no proof. Every frame of
    /// squares needs one.
    pub fn is_blocked(&self, rules: &ShapeRules) -> bool {
        if self.hull.is_none() || rules.template.is_none() {
            return false;
        }
        let turns = self.turns(rules);
        let is_gap = |cell| self.demand_at(rules, cell) == Some(false);
        let is_open = |cell: &Cell| !self.orbit(&turns, *cell).into_iter().any(is_gap);
        let open: Vec<Cell> = self.cells().filter(is_open).collect();
        open.len() < rules.cells
            || line_ranges(rules.lattice, open) != line_ranges(rules.lattice, self.cells())
    }

    /// Whether an image of a good shape, which touches all the frame's sides, is a solution here.
    pub fn admits(&self, rules: &ShapeRules, image: &Board) -> bool {
        let is_kept_by = |turn| image.cells().all(|cell| image.has(self.turned(turn, cell)));
        let follows =
            |cell| self.demand_at(rules, cell).is_none_or(|wanted| wanted == image.has(cell));
        self.turns(rules).into_iter().all(is_kept_by) && self.cells().all(follows)
    }
}
