//! The bounding boxes that a shape can have. Each is searched, and refuted, on its own.
//!
//! A symmetry of a shape is also one of its bounding box, so the box settles where the centre is.

use serde::{Deserialize, Serialize};

use super::ShapeRules;
use crate::grid::{Board, Cell, Size, Symmetry, Turn};

/// A rectangle that the shape touches on all four sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// Where it lies on the template.
    pub corner: Cell,
    pub size: Size,
    /// Which of [`Symmetry::ways`] the shape has.
    pub way: usize,
}

/// Every shape that meets the rules has a turned or mirrored image in one of these frames.
pub fn frames(rules: &ShapeRules) -> impl Iterator<Item = Frame> + Send + '_ {
    roomy_frames(rules).filter(|frame| frame.parity_allows(rules))
}

/// Every shape that meets the rules lies in one of these frames as it is, without being turned.
pub fn frames_without_turning(rules: &ShapeRules) -> impl Iterator<Item = Frame> + Send + '_ {
    placed_frames(rules, false).filter(|frame| frame.parity_allows(rules))
}

/// The frames that have the right amount of room.
pub fn roomy_frames(rules: &ShapeRules) -> impl Iterator<Item = Frame> + Send + '_ {
    placed_frames(rules, rules.template.is_none())
}

/// There can be millions, so they are made one at a time.
fn placed_frames(rules: &ShapeRules, may_turn: bool) -> impl Iterator<Item = Frame> + Send + '_ {
    // A shape that is free to turn can always be given the first way, and be laid on its long
    // side; except that laying it down would change the direction of a single mirror.
    let ways = if may_turn { 1 } else { rules.symmetry.ways_on_squares().len() };
    let may_stand = !may_turn || rules.symmetry == Symmetry::Mirror;
    let required = corners_of_required_cells(rules);

    let sizes = roomy_sizes(rules).filter(move |size| may_stand || size.height <= size.width);
    let frames = sizes.flat_map(move |size| frames_of_size(rules, size, ways));
    frames.filter(move |frame| {
        // A quarter turn or a diagonal mirror needs a square frame.
        let keeps_size = |turn: &Turn| turn.of_size(frame.size) == frame.size;
        frame.turns(rules).iter().all(keeps_size) && required.iter().all(|&cell| frame.holds(cell))
    })
}

/// Two opposite corners of the rectangle around the cells that the template requires, if there are
/// any. A frame holds all those cells exactly when it holds both corners.
fn corners_of_required_cells(rules: &ShapeRules) -> Vec<Cell> {
    let Some(template) = &rules.template else { return Vec::new() };
    let required = template.size().cells().filter(|&cell| rules.demand_at(cell) == Some(true));
    let (first, size) = Size::around(required);
    if size.area() == 0 {
        return Vec::new();
    }
    vec![first, first.step(size.height as i32 - 1, size.width as i32 - 1)]
}

/// A frame for each position on the template and each way. Without a template there is one position.
fn frames_of_size(
    rules: &ShapeRules,
    size: Size,
    ways: usize,
) -> impl Iterator<Item = Frame> + use<> {
    let room = rules.template.as_ref().map_or(size, Board::size);
    let corners = Size {
        height: (room.height + 1).saturating_sub(size.height),
        width: (room.width + 1).saturating_sub(size.width),
    };
    corners.cells().flat_map(move |corner| (0..ways).map(move |way| Frame { corner, size, way }))
}

/// The sizes that hold the cells, fit the box, and allow the number of runs.
///
/// There are at most 4,001 runs, so no area is above 2,001 squared.
fn roomy_sizes(rules: &ShapeRules) -> impl Iterator<Item = Size> + Send + '_ {
    let (least_runs, most_runs) = rules.run_range().into_inner();
    // Each row and each column of a connected shape has a run.
    let sizes = (1..most_runs).flat_map(move |height| {
        let widths = rules.cells.div_ceil(height)..=most_runs - height;
        widths.map(move |width| Size { height, width })
    });
    sizes.filter(move |size| {
        // Each gap in the frame adds at most two more runs: one in its row and one in its column.
        let gaps = size.area() - rules.cells;
        let has_enough_runs = size.height + size.width + 2 * gaps >= least_runs;
        least_runs <= most_runs && has_enough_runs && rules.fits.is_none_or(|fits| size.fits(fits))
    })
}

impl Frame {
    /// Whether a square of the template lies within the frame.
    fn holds(&self, square: Cell) -> bool {
        self.size.holds(square.step(-self.corner.row, -self.corner.column))
    }

    pub fn turns(&self, rules: &ShapeRules) -> &'static [Turn] {
        rules.symmetry.ways_on_squares()[self.way]
    }

    /// Symmetry makes cells and pairs come in twos or fours, apart from those that it leaves put.
    fn parity_allows(&self, rules: &ShapeRules) -> bool {
        let (even_height, even_width) =
            (self.size.height.is_multiple_of(2), self.size.width.is_multiple_of(2));
        let has_middle_cell = !even_height && !even_width;
        let has_middle_pair = even_height != even_width;
        // Where the number of pairs is not fixed, 0 stands in, since it passes every test.
        let pairs = rules.pairs.filter(|_| !rules.or_more).unwrap_or(0);
        let in_twos = (has_middle_cell || rules.cells.is_multiple_of(2))
            && (has_middle_pair || pairs.is_multiple_of(2));
        match rules.symmetry {
            Symmetry::None => true,
            // No pair lies along a diagonal or across it.
            Symmetry::Diagonal => pairs.is_multiple_of(2),
            // Only a cell on the mirror's line has no twin, and an even side has no such line.
            Symmetry::Mirror => {
                let has_middle_line = if self.way == 0 { !even_width } else { !even_height };
                has_middle_line || rules.cells.is_multiple_of(2)
            }
            // A half turn leaves put only a cell or a pair in the very middle.
            Symmetry::Rot2 => in_twos,
            // Two mirrors make a half turn. If no cell lies on either, all come in fours.
            Symmetry::D2 => {
                in_twos && (!even_height || !even_width || rules.cells.is_multiple_of(4))
            }
            // A quarter turn leaves put no pair, and no cell but the middle one.
            Symmetry::C3 | Symmetry::D3 | Symmetry::C6 | Symmetry::D6 => false,
            Symmetry::C4 | Symmetry::D4 => {
                pairs.is_multiple_of(4) && rules.cells % 4 <= usize::from(has_middle_cell)
            }
        }
    }

    /// The squares, within the frame, that the symmetry ties to this one.
    pub fn orbit(&self, rules: &ShapeRules, cell: Cell) -> Vec<Cell> {
        let mut orbit = vec![cell];
        let mut next = 0;
        while let Some(&cell) = orbit.get(next) {
            next += 1;
            for image in self.turns(rules).iter().map(|turn| turn.of_cell(cell, self.size)) {
                if !orbit.contains(&image) {
                    orbit.push(image);
                }
            }
        }
        orbit
    }

    /// What the template wants of a square within the frame.
    pub fn demand_at(&self, rules: &ShapeRules, cell: Cell) -> Option<bool> {
        rules.demand_at(cell.step(self.corner.row, self.corner.column))
    }

    /// Whether an image of a good shape, which has the frame's size, is a solution here.
    pub fn admits(&self, rules: &ShapeRules, image: &Board) -> bool {
        let is_symmetric = self.turns(rules).iter().all(|&turn| image.turned(turn) == *image);
        let follows =
            |cell| self.demand_at(rules, cell).is_none_or(|wanted| wanted == image.has(cell));
        is_symmetric && self.size.cells().all(follows)
    }
}
