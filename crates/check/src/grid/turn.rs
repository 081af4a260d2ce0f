//! The ways to turn and mirror a lattice: 8 for squares, and 12 for hexagons and triangles.

use super::{Cell, Lattice, Lines, Size};

/// A way to turn or mirror a lattice. It takes lines to lines, so it is known by what it does to
/// the axes: it reverses some, and then puts them in another order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    lattice: Lattice,
    reverses: [bool; 3],
    /// For each axis after the turn, the one that it was before.
    sources: [usize; 3],
}

impl Turn {
    const NONE: Turn = Turn::of_squares(false, false, false);
    pub const LEFT_RIGHT: Turn = Turn::of_squares(false, true, false);
    pub const TOP_BOTTOM: Turn = Turn::of_squares(true, false, false);
    pub const HALF: Turn = Turn::of_squares(true, true, false);
    pub const DIAGONAL: Turn = Turn::of_squares(false, false, true);
    pub const QUARTER: Turn = Turn::of_squares(false, true, true);
    const QUARTER_BACK: Turn = Turn::of_squares(true, false, true);
    pub const OTHER_DIAGONAL: Turn = Turn::of_squares(true, true, true);
    /// The turns of squares. The first one changes nothing. Encodings depend on the order.
    pub const ALL: [Turn; 8] = [
        Turn::NONE,
        Turn::LEFT_RIGHT,
        Turn::TOP_BOTTOM,
        Turn::HALF,
        Turn::DIAGONAL,
        Turn::QUARTER,
        Turn::QUARTER_BACK,
        Turn::OTHER_DIAGONAL,
    ];
    const OF_HEXAGONS: [Turn; 12] = Turn::twelve(Lattice::Hex);
    const OF_TRIANGLES: [Turn; 12] = Turn::twelve(Lattice::Triangle);

    const fn of_squares(flips_rows: bool, flips_columns: bool, swaps: bool) -> Turn {
        let sources = if swaps { [1, 0, 2] } else { [0, 1, 2] };
        Turn { lattice: Lattice::Square, reverses: [flips_rows, flips_columns, false], sources }
    }

    /// Turns 0 to 5 go round by so many sixths. Turns 6 to 11 are the mirrors, each 30 degrees on
    /// from the last, beginning with left-right. Encodings depend on the order.
    const fn twelve(lattice: Lattice) -> [Turn; 12] {
        let orders = [[0, 1, 2], [2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 1, 0]];
        let mut turns = [Turn::NONE; 12];
        let mut number = 0;
        while number < 12 {
            let sources = orders[number / 6 * 3 + number % 3];
            turns[number] = Turn { lattice, reverses: [number % 2 == 1; 3], sources };
            number += 1;
        }
        turns
    }

    pub fn lattice(self) -> Lattice {
        self.lattice
    }

    pub fn is_mirror(self) -> bool {
        let [a, b, c] = self.sources;
        let swaps = usize::from(a > b) + usize::from(a > c) + usize::from(b > c);
        // Reversing all three axes is a half turn. Reversing one of two is a mirror.
        let reversals = usize::from(self.reverses[0] != self.reverses[1]);
        (swaps + reversals) % 2 == 1
    }

    /// The axis that becomes this one, and whether it is reversed.
    pub fn source_of(self, axis: usize) -> (usize, bool) {
        (self.sources[axis], self.reverses[self.sources[axis]])
    }

    /// The turn is about a hexagon at the origin, or about a corner of squares or triangles there.
    pub fn of_lines(self, lines: Lines) -> Lines {
        let opposite = if self.lattice == Lattice::Hex { 0 } else { -1 };
        self.sources
            .map(|axis| if self.reverses[axis] { opposite - lines[axis] } else { lines[axis] })
    }

    /// Where a cell goes, under the turn about the origin.
    pub fn about_origin(self, cell: Cell) -> Cell {
        let lines = self.of_lines(self.lattice.lines(cell));
        self.lattice.cell_on(lines).expect("a turn takes cells to cells")
    }

    /// The size of a rectangle of squares after the turn.
    pub fn of_size(self, size: Size) -> Size {
        assert!(self.lattice.is_square(), "only squares turn within a rectangle");
        if self.sources[0] == 0 { size } else { Size { height: size.width, width: size.height } }
    }

    /// Where a square goes, in a rectangle that had this size before the turn.
    pub fn of_cell(self, cell: Cell, size: Size) -> Cell {
        assert!(self.lattice.is_square(), "only squares turn within a rectangle");
        let (last_row, last_column) = (size.height as i32 - 1, size.width as i32 - 1);
        let row = if self.reverses[0] { last_row - cell.row } else { cell.row };
        let column = if self.reverses[1] { last_column - cell.column } else { cell.column };
        if self.sources[0] == 0 { Cell { row, column } } else { Cell { row: column, column: row } }
    }
}

impl Lattice {
    /// Every way to turn and mirror the lattice. The first one changes nothing.
    #[doc(hidden)]
    pub fn turns(self) -> &'static [Turn] {
        match self {
            Lattice::Square => &Turn::ALL,
            Lattice::Hex => &Turn::OF_HEXAGONS,
            Lattice::Triangle => &Turn::OF_TRIANGLES,
        }
    }
}
