//! Where cells lie in a picture, and their outlines, on every lattice.

use std::collections::BTreeSet;

use gridproof_check::grid::{Cell, Corner, Lattice};
use itertools::Itertools;

use super::scene::{Point, Shape};

/// How far apart the middles of neighbours are, which is the side of a square.
pub const CELL: f64 = 40.0;
pub const FIRST: Cell = Cell { row: 0, column: 0 };
/// The radius of a rounded corner of a square, and how far any other reaches along its sides.
const ROUNDING: f64 = 5.0;

pub fn point_of(lattice: Lattice, corner: Corner) -> Point {
    let [x, y] = lattice.position(corner);
    (CELL * x, CELL * y)
}

pub fn middle(lattice: Lattice, cell: Cell) -> Point {
    let [x, y] = lattice.middle(cell);
    (CELL * x, CELL * y)
}

/// The top left corner and the size of the rectangle round the cells.
pub fn extent(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> (Point, Point) {
    let corners = cells.into_iter().flat_map(|cell| lattice.corners(cell));
    let [first, last] = Shape::Polygon(corners.map(|at| point_of(lattice, at)).collect()).bounds();
    (first, (last.0 - first.0, last.1 - first.1))
}

/// The side of a square or a triangle, or a hexagon from flat to flat.
pub fn width(lattice: Lattice) -> f64 {
    extent(lattice, [FIRST]).1.0
}

/// The cells of a domino that lies at the top left.
pub fn domino(lattice: Lattice) -> [Cell; 2] {
    [FIRST, lattice.next(FIRST, 0)]
}

/// The steps from one such domino to the next in its row, and to the nearest in the row below,
/// where they lie edge to edge.
pub fn domino_steps(lattice: Lattice) -> [Point; 2] {
    let is_below = lattice.are_aligned(FIRST, FIRST.step(1, 0)) && lattice.allows_shift(1, 0);
    let others = [lattice.next(domino(lattice)[1], 0), FIRST.step(1, i32::from(!is_below))];
    let from = middle(lattice, FIRST);
    others.map(|cell| middle(lattice, cell)).map(|to| (to.0 - from.0, to.1 - from.1))
}

/// Room for something small between a cell's glyph and a corner. Corner 0 is straight above or
/// below the middle, and the others follow clockwise.
pub fn nook(lattice: Lattice, cell: Cell, corner: usize) -> Point {
    let (x, y) = middle(lattice, cell);
    let corners = lattice.corners(cell).into_iter().map(|at| point_of(lattice, at)).collect_vec();
    let upright = corners.iter().position(|at| (at.0 - x).abs() < 1.0).unwrap_or(0);
    let to = corners[(upright + corner) % corners.len()];
    let reach = (to.0 - x).hypot(to.1 - y);
    let share = 0.46 + 0.09 * CELL / reach;
    (x + share * (to.0 - x), y + share * (to.1 - y))
}

/// The line round a cell or a domino, with sharp corners.
pub fn edge(lattice: Lattice, cells: &[Cell]) -> Shape {
    let (corner, size) = extent(lattice, cells.iter().copied());
    match lattice.is_square() {
        true => Shape::Rectangle(corner, size, 0.0),
        false => Shape::Polygon(rim(lattice, cells)),
    }
}

/// The same line drawn in by a margin, with round corners.
pub fn face(lattice: Lattice, cells: &[Cell], margin: f64) -> Shape {
    if let Shape::Rectangle((x, y), (width, height), _) = edge(lattice, cells) {
        let size = (width - 2.0 * margin, height - 2.0 * margin);
        return Shape::Rectangle((x + margin, y + margin), size, ROUNDING);
    }
    Shape::Polygon(drawn_in(rim(lattice, cells), margin))
}

/// Such lines round any cells: one for each part, and one for each hole.
pub fn faces(lattice: Lattice, cells: &BTreeSet<Cell>, margin: f64) -> Vec<Vec<Point>> {
    rims(lattice, cells).into_iter().map(|rim| drawn_in(rim, margin)).collect()
}

/// The step of length 1 from one point towards another.
pub fn way(from: Point, to: Point) -> Point {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

fn drawn_in(rim: Vec<Point>, margin: f64) -> Vec<Point> {
    let mut points = Vec::new();
    for (before, corner, after) in rim.into_iter().circular_tuple_windows() {
        let (arriving, leaving) = (way(before, corner), way(corner, after));
        // The rim runs clockwise, so the inside is to the right of both sides.
        let inwards = margin / (1.0 + arriving.0 * leaving.0 + arriving.1 * leaving.1);
        let x = corner.0 - inwards * (arriving.1 + leaving.1);
        let y = corner.1 + inwards * (arriving.0 + leaving.0);
        let reach = ROUNDING * (1.0 - 2.0 * margin / CELL);
        // A parabola from the one side to the other.
        points.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|along: f64| {
            let (back, on) = (reach * (1.0 - along).powi(2), reach * along.powi(2));
            (x - back * arriving.0 + on * leaving.0, y - back * arriving.1 + on * leaving.1)
        }));
    }
    points
}

/// The corners round a cell or a domino, clockwise.
fn rim(lattice: Lattice, cells: &[Cell]) -> Vec<Point> {
    rims(lattice, &cells.iter().copied().collect()).concat()
}

/// The corners of each line round the cells, which has them on its right.
fn rims(lattice: Lattice, cells: &BTreeSet<Cell>) -> Vec<Vec<Point>> {
    let (mut rims, mut passed) = (Vec::new(), BTreeSet::new());
    for (&first, side) in
        cells.iter().flat_map(|it| lattice.sides_of(*it).into_iter().map(move |side| (it, side)))
    {
        let (mut rim, mut cell, mut side) = (Vec::new(), first, side);
        while !cells.contains(&side.neighbour) && passed.insert(side.ends) {
            rim.push(point_of(lattice, side.ends[0]));
            // Going round the corner through the cells keeps apart those that only meet there.
            let corner = side.ends[1];
            let leaving = |cell| lattice.sides_of(cell).into_iter().find(|it| it.ends[0] == corner);
            while let Some(next) = leaving(cell) {
                side = next;
                if !cells.contains(&side.neighbour) {
                    break;
                }
                cell = side.neighbour;
            }
        }
        rims.extend((!rim.is_empty()).then_some(rim));
    }
    rims
}
