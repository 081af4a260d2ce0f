//! The bounding boxes that a shape of squares can have. Every argument here is for squares alone.

use super::ShapeRules;
use super::frame::{Choice, Frame};
use crate::grid::{Board, Cell, Size, Symmetry, Turn};

pub(super) fn frames(
    rules: &ShapeRules,
    Choice { may_turn, by_parity }: Choice,
) -> impl Iterator<Item = Frame> + Send + '_ {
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
        let holds =
            |square: &Cell| frame.holds(square.step(-frame.corner.row, -frame.corner.column));
        rules.symmetry.ways_on_squares()[frame.way].iter().all(keeps_size)
            && required.iter().all(holds)
            && (!by_parity || parity_allows(rules, frame))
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
    corners
        .cells()
        .flat_map(move |corner| (0..ways).map(move |way| Frame { corner, size, way, hull: None }))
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

/// Symmetry makes cells and pairs come in twos or fours, apart from those that it leaves put.
fn parity_allows(rules: &ShapeRules, frame: &Frame) -> bool {
    let (even_height, even_width) =
        (frame.size.height.is_multiple_of(2), frame.size.width.is_multiple_of(2));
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
            let has_middle_line = if frame.way == 0 { !even_width } else { !even_height };
            has_middle_line || rules.cells.is_multiple_of(2)
        }
        // A half turn leaves put only a cell or a pair in the very middle.
        Symmetry::Rot2 => in_twos,
        // Two mirrors make a half turn. If no cell lies on either, all come in fours.
        Symmetry::D2 => in_twos && (!even_height || !even_width || rules.cells.is_multiple_of(4)),
        // A quarter turn leaves put no pair, and no cell but the middle one.
        Symmetry::C4 | Symmetry::D4 => {
            pairs.is_multiple_of(4) && rules.cells % 4 <= usize::from(has_middle_cell)
        }
        // Squares lack these.
        Symmetry::C3 | Symmetry::D3 | Symmetry::C6 | Symmetry::D6 => false,
    }
}
