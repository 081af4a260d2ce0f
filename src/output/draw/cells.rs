//! Where cells lie in a picture, and their outlines, on every lattice.

use gridproof_check::grid::{Cell, Corner, Lattice, Side};
use itertools::Itertools;

use super::scene::{Point, Shape};

/// How far apart the middles of neighbours are, which is the side of a square.
pub const CELL: f64 = 40.0;
pub const FIRST: Cell = Cell { row: 0, column: 0 };
/// The radius of a rounded corner of a square, and how far any other reaches along its sides.
const ROUNDING: f64 = 5.0;

fn point_of(lattice: Lattice, corner: Corner) -> Point {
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
    let way = |from: Point, to: Point| {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        ((to.0 - from.0) / length, (to.1 - from.1) / length)
    };
    let mut points = Vec::new();
    for (before, corner, after) in rim(lattice, cells).into_iter().circular_tuple_windows() {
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
    Shape::Polygon(points)
}

/// The corners round a cell or a domino, clockwise.
fn rim(lattice: Lattice, cells: &[Cell]) -> Vec<Point> {
    let sides = cells.iter().flat_map(|&cell| lattice.sides_of(cell));
    let outer = sides.filter(|side| !cells.contains(&side.neighbour)).collect_vec();
    let following = |side: &&Side| outer.iter().find(|next| next.ends[0] == side.ends[1]);
    let round = std::iter::successors(outer.first(), following).take(outer.len());
    round.map(|side| point_of(lattice, side.ends[0])).collect()
}
