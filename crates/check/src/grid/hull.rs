//! The bounding hexagon of hexagons or triangles: a range of lines on each of the three axes.

use serde::{Deserialize, Serialize};

use super::{BLANK, Board, Cell, Lattice, Lines, Size, Turn};

/// A large triangle, whose sides are the first lines of the three axes, with its corners cut off
/// by the last lines. Every line of it has a cell, so no two cuts overlap.
///
/// Its cells are given in one standard position: in the rectangle of [`Hull::size`], with the
/// hexagons in even positions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hull {
    pub lattice: Lattice,
    /// How many lines it has on each axis.
    pub spans: [i32; 3],
    /// How many lines the large triangle has on each axis.
    pub side: i32,
}

/// What lies at the point that a shape turns about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Centre {
    Cell,
    Side,
    Corner,
}

/// The first and the last line that the cells are on, for each axis, unless there are no cells.
pub fn line_ranges(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Option<[Lines; 2]> {
    let mut all = cells.into_iter().map(|cell| lattice.lines(cell));
    let mut first = all.next()?;
    let mut last = first;
    for lines in all {
        for axis in 0..3 {
            first[axis] = first[axis].min(lines[axis]);
            last[axis] = last[axis].max(lines[axis]);
        }
    }
    Some([first, last])
}

/// Two cuts may meet on a side of triangles, where they leave the one between them. On a side of
/// hexagons they must stay one cell apart.
fn between_cuts(lattice: Lattice) -> i32 {
    i32::from(lattice == Lattice::Hex)
}

impl Hull {
    /// Every hull with these spans. The cut on an axis takes `side - span` lines.
    pub fn all(lattice: Lattice, spans: [i32; 3]) -> impl Iterator<Item = Hull> {
        let [a, b, c] = spans;
        let largest = (a + b).min(a + c).min(b + c) - between_cuts(lattice);
        (a.max(b).max(c)..=largest).map(move |side| Hull { lattice, spans, side })
    }

    /// The hull of a shape that has a cell, and the shape in the hull's standard position.
    pub fn around(shape: &Board) -> (Hull, Board) {
        let lattice = shape.lattice();
        let [first, last] = line_ranges(lattice, shape.cells()).expect("a shape has a cell");
        let spans = [0, 1, 2].map(|axis| last[axis] - first[axis] + 1);
        let hull = Hull { lattice, spans, side: between_cuts(lattice) - first.iter().sum::<i32>() };
        let mut moved = Board::empty(lattice, hull.size());
        for lines in shape.cells().map(|cell| lattice.lines(cell)) {
            moved.set(hull.cell_at([0, 1, 2].map(|axis| lines[axis] - first[axis])), BLANK);
        }
        (hull, moved)
    }

    /// No hull with room for so many cells has fewer lines on its three axes together.
    ///
    /// With side m and cuts of i, j and k lines, there are L = 3m - i - j - k lines. For given m and
    /// L, equal cuts leave the most cells. Triangles number m² - i² - j² - k² ≤ m² - (3m - L)²/3,
    /// which is greatest at m = L/2, where it is L²/6. For hexagons each x² becomes x(x + 1)/2, and
    /// the same steps give (L² + 3)/12, at m = (L - 1)/2.
    pub fn fewest_lines(lattice: Lattice, cells: usize) -> usize {
        let square = if lattice == Lattice::Hex { 12 * cells - 3 } else { 6 * cells };
        (square - 1).isqrt() + 1
    }

    pub fn lines(self) -> usize {
        self.spans.iter().sum::<i32>() as usize
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        let triangle = |side: i32| {
            if self.lattice == Lattice::Hex { side * (side + 1) / 2 } else { side * side }
        };
        let cut: i32 = self.spans.iter().map(|span| triangle(self.side - span)).sum();
        (triangle(self.side) - cut) as usize
    }

    /// 1 if the standard position leaves the first column empty, and otherwise 0.
    fn indent(self) -> i32 {
        (between_cuts(self.lattice) - self.side + self.spans[2] - 1).rem_euclid(2)
    }

    /// The first line on each axis.
    pub fn first(self) -> Lines {
        // A cell's column is its second line less its third, so the leftmost is in column `indent`.
        let sum = between_cuts(self.lattice) - self.side;
        let difference = self.spans[2] - 1 + self.indent();
        [0, (sum + difference) / 2, (sum - difference) / 2]
    }

    pub fn size(self) -> Size {
        let width = self.indent() + self.spans[1] + self.spans[2] - 1;
        Size { height: self.spans[0] as usize, width: width as usize }
    }

    /// How many lines past the first a cell is, on each axis.
    pub fn depths(self, cell: Cell) -> Lines {
        let (lines, first) = (self.lattice.lines(cell), self.first());
        [0, 1, 2].map(|axis| lines[axis] - first[axis])
    }

    fn cell_at(self, depths: Lines) -> Cell {
        let first = self.first();
        let lines = [0, 1, 2].map(|axis| first[axis] + depths[axis]);
        self.lattice.cell_on(lines).expect("the lines are those of a cell, moved or turned")
    }

    pub fn holds(self, cell: Cell) -> bool {
        let depths = self.depths(cell);
        self.lattice.are_aligned(Cell::new(0, 0), cell)
            && (0..3).all(|axis| (0..self.spans[axis]).contains(&depths[axis]))
    }

    /// The `side` after a half turn, which makes a large triangle of the last lines.
    pub fn opposite_side(self) -> i32 {
        self.lines() as i32 - between_cuts(self.lattice) - self.side
    }

    pub fn is_kept_by(self, turn: Turn) -> bool {
        (0..3).all(|axis| {
            let (source, is_reversed) = turn.source_of(axis);
            self.spans[source] == self.spans[axis]
                && (!is_reversed || self.side == self.opposite_side())
        })
    }

    /// Where a cell goes under a turn that keeps the hull, which stays where it is.
    pub fn turned(self, turn: Turn, cell: Cell) -> Cell {
        let depths = self.depths(cell);
        self.cell_at([0, 1, 2].map(|axis| match turn.source_of(axis) {
            (source, true) => self.spans[source] - 1 - depths[source],
            (source, false) => depths[source],
        }))
    }

    /// For a hull that a half turn keeps. An odd span has a middle line, and the centre is on it.
    pub fn centre_of_half_turn(self) -> Centre {
        match self.spans.iter().filter(|span| *span % 2 == 1).count() {
            3 => Centre::Cell,
            0 => Centre::Corner,
            _ => Centre::Side,
        }
    }

    /// For a hull that a third of a turn keeps. A cell in the centre is equally deep on all axes,
    /// and a cell's depths add up to `side - 1`, or for every other triangle to `side - 2`.
    pub fn centre_of_third_turn(self) -> Centre {
        match (self.side % 3, self.lattice) {
            (1, _) | (2, Lattice::Triangle) => Centre::Cell,
            _ => Centre::Corner,
        }
    }
}
