//! A rectangle of characters: gaps, blank cells and cells with symbols.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Cell, Lattice, Size, Turn};

/// No cell here.
pub const GAP: char = '.';
/// A cell with no symbol yet.
pub const BLANK: char = '#';
/// The symbols that searches hand out, in order.
pub const NEW_SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const LONGEST_SIDE: usize = 4000;
const LARGEST_AREA: usize = 4_100_000;

/// Cells of one [`Lattice`], written in a rectangle of characters in a fixed position.
///
/// A `.` is a gap, `#` is a cell with no symbol, and any other character is a cell with that symbol.
/// As text, for [`str::parse`] and for printing, a board has one row to a line, all equally long,
/// such as `"01.\n#12"`, after a line such as `// lattice: hex` unless its cells are squares. JSON
/// has a board of squares as a list of rows, and any other as `{"lattice": "hex", "rows": [...]}`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    lattice: Lattice,
    size: Size,
    squares: Vec<char>,
}

impl Board {
    /// A rectangle of squares that all have this character.
    #[doc(hidden)]
    pub fn filled(size: Size, square: char) -> Self {
        Board { lattice: Lattice::Square, size, squares: vec![square; size.area()] }
    }

    /// A board with no cells yet.
    #[doc(hidden)]
    pub fn empty(lattice: Lattice, size: Size) -> Self {
        Board { lattice, ..Board::filled(size, GAP) }
    }

    /// The same characters as cells of this lattice. Fails if a hexagon is in the wrong column.
    pub fn on(self, lattice: Lattice) -> Result<Self, String> {
        let board = Board { lattice, ..self };
        let first = board.cells().next().unwrap_or(Cell::new(0, 0));
        let misplaced = board.cells().find(|&cell| !lattice.are_aligned(first, cell));
        match misplaced {
            Some(cell) => Err(format!("the hexagon at {cell} is in the wrong column")),
            None => Ok(board),
        }
    }

    /// The shape of the cells.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// A board of squares. Pads short rows with gaps.
    #[doc(hidden)]
    pub fn from_rows(rows: &[Vec<char>]) -> Result<Self, String> {
        let size = Size { height: rows.len(), width: rows.iter().map(Vec::len).max().unwrap_or(0) };
        if size.height.max(size.width) > LONGEST_SIDE || size.area() > LARGEST_AREA {
            return Err(format!(
                "a board of {size} is over the limit of {LONGEST_SIDE} a side \
                 and {LARGEST_AREA} squares"
            ));
        }
        let mut squares = Vec::with_capacity(size.area());
        for row in rows {
            squares.extend(row);
            squares.extend(std::iter::repeat_n(GAP, size.width - row.len()));
        }
        Ok(Board { lattice: Lattice::Square, size, squares })
    }

    /// Blank cells in the smallest rectangle that holds them.
    #[doc(hidden)]
    pub fn of_cells(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        Board::tight(lattice, cells.into_iter().map(|cell| (cell, BLANK)).collect())
    }

    /// Cells with their symbols in the smallest rectangle that holds them. Triangles keep an empty
    /// first column where they would otherwise turn over.
    #[doc(hidden)]
    pub fn tight(lattice: Lattice, cells: Vec<(Cell, char)>) -> Self {
        let (mut corner, mut size) = Size::around(cells.iter().map(|(cell, _)| *cell));
        if !lattice.allows_shift(corner.row, corner.column) {
            corner.column -= 1;
            size.width += 1;
        }
        let mut board = Board::empty(lattice, size);
        for (cell, square) in cells {
            board.set(cell.step(-corner.row, -corner.column), square);
        }
        board
    }

    /// The size of the rectangle, with any empty margins.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The character on a square. Everything outside the rectangle is a gap, which is `.`.
    pub fn get(&self, cell: Cell) -> char {
        if self.size.holds(cell) { self.squares[self.size.index(cell)] } else { GAP }
    }

    #[doc(hidden)]
    pub fn set(&mut self, cell: Cell, square: char) {
        assert!(self.size.holds(cell), "{cell} is outside the board");
        self.squares[self.size.index(cell)] = square;
    }

    #[doc(hidden)]
    pub fn has(&self, cell: Cell) -> bool {
        self.get(cell) != GAP
    }

    /// The squares that are not gaps, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.has(cell))
    }

    /// The cells that have a symbol, in reading order.
    #[doc(hidden)]
    pub fn given(&self) -> impl Iterator<Item = (Cell, char)> + '_ {
        self.cells().map(|cell| (cell, self.get(cell))).filter(|(_, symbol)| *symbol != BLANK)
    }

    /// The different symbols, sorted.
    pub fn symbols(&self) -> Vec<char> {
        self.given().map(|(_, symbol)| symbol).sorted().dedup().collect()
    }

    #[doc(hidden)]
    pub fn is_full(&self) -> bool {
        !self.squares.contains(&BLANK)
    }

    /// Every two cells that share an edge, in reading order.
    #[doc(hidden)]
    pub fn pairs(&self) -> impl Iterator<Item = [Cell; 2]> + '_ {
        self.cells().flat_map(|cell| {
            self.neighbours(cell).filter(move |&other| other > cell).map(move |other| [cell, other])
        })
    }

    /// The board's cells that share a side with this one, in reading order.
    #[doc(hidden)]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.lattice.neighbours(cell).filter(|&other| self.has(other))
    }

    #[doc(hidden)]
    pub fn degree(&self, cell: Cell) -> usize {
        self.neighbours(cell).count()
    }

    /// The groups of cells that hang together by their edges.
    #[doc(hidden)]
    pub fn pieces(&self) -> Vec<BTreeSet<Cell>> {
        self.regions(|cell| self.has(cell))
    }

    /// The groups of gaps that have no way out between the cells. A corner is no way out.
    #[doc(hidden)]
    pub fn holes(&self) -> Vec<BTreeSet<Cell>> {
        let Some(first) = self.cells().next() else { return Vec::new() };
        let could_be_cell = |cell| self.size.holds(cell) && self.lattice.are_aligned(first, cell);
        let mut regions = self.regions(|cell| could_be_cell(cell) && !self.has(cell));
        regions
            .retain(|region| !region.iter().any(|&cell| self.size.is_on_rim(self.lattice, cell)));
        regions
    }

    fn regions(&self, open: impl Fn(Cell) -> bool) -> Vec<BTreeSet<Cell>> {
        let mut seen = vec![false; self.size.area()];
        let mut regions = Vec::new();
        for start in self.size.cells() {
            if open(start) && !seen[self.size.index(start)] {
                let region = self.lattice.flood(start, &open);
                for &cell in &region {
                    seen[self.size.index(cell)] = true;
                }
                regions.push(region);
            }
        }
        regions
    }

    /// The board with each symbol replaced. Gaps and blank cells stay.
    #[doc(hidden)]
    pub fn renamed(&self, mut rename: impl FnMut(char) -> char) -> Board {
        let squares = self
            .squares
            .iter()
            .map(|&square| if square == GAP || square == BLANK { square } else { rename(square) });
        Board { squares: squares.collect(), ..*self }
    }

    /// The same cells with no symbols.
    #[doc(hidden)]
    pub fn shape(&self) -> Board {
        self.renamed(|_| BLANK)
    }

    /// The board without its empty margins.
    #[doc(hidden)]
    pub fn trimmed(&self) -> Board {
        Board::tight(self.lattice, self.cells().map(|cell| (cell, self.get(cell))).collect())
    }

    /// A board of squares turns with its margins. Any other loses them.
    #[doc(hidden)]
    pub fn turned(&self, turn: Turn) -> Board {
        assert_eq!(turn.lattice(), self.lattice, "a turn is of one lattice");
        if !self.lattice.is_square() {
            let cells = self.cells().map(|cell| (turn.about_origin(cell), self.get(cell)));
            return Board::tight(self.lattice, cells.collect());
        }
        let mut image = Board::filled(turn.of_size(self.size), GAP);
        for cell in self.cells() {
            image.set(turn.of_cell(cell, self.size), self.get(cell));
        }
        image
    }

    /// The trimmed board in every way of turning and mirroring it.
    #[doc(hidden)]
    pub fn images(&self) -> Vec<Board> {
        let trimmed = self.trimmed();
        self.lattice.turns().iter().map(|&turn| trimmed.turned(turn)).collect()
    }

    /// Equal for two boards exactly when they differ by moving, turning, mirroring and renaming.
    ///
    /// It is the least of the images, once each has its symbols numbered.
    #[doc(hidden)]
    pub fn canonical(&self) -> Board {
        let images = self.images().into_iter().map(|image| image.with_numbered_symbols());
        images.min().expect("every lattice has a turn")
    }

    /// The symbols become numbers in the order in which they first appear, whatever they were.
    fn with_numbered_symbols(&self) -> Board {
        // Above the surrogates, so that every number is a character of its own.
        const FIRST_CHARACTER: u32 = 0xe000;
        let mut met = Vec::new();
        self.renamed(|symbol| {
            let number = met.iter().position(|&other| other == symbol).unwrap_or(met.len());
            if number == met.len() {
                met.push(symbol);
            }
            char::from_u32(FIRST_CHARACTER + number as u32).unwrap_or(char::MAX)
        })
    }

    /// The rows from the top, with one character to a square.
    pub fn rows(&self) -> Vec<String> {
        self.squares.chunks(self.size.width.max(1)).map(String::from_iter).collect()
    }

    /// A small board that is written in the code, with `/` between its rows, and perhaps a lattice
    /// before them, as in `hex:#.#/.#.`.
    #[doc(hidden)]
    pub fn of(text: &str) -> Board {
        let named = text.split_once(':').and_then(|(name, rows)| Some((name.parse().ok()?, rows)));
        let (lattice, rows) = named.unwrap_or((Lattice::Square, text));
        let rows = rows.split('/').map(|row| row.chars().collect()).collect_vec();
        Board::from_rows(&rows).unwrap().on(lattice).unwrap()
    }
}

/// For a problem whose rules are for squares alone, and which calls its board such as "a tray".
pub fn squares_only(board: &Board, noun: &str) -> Result<(), String> {
    match board.lattice {
        Lattice::Square => Ok(()),
        other => Err(format!("{noun} is made of squares, and this one of {}s", other.noun())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_reads_from_its_lines_and_prints_as_them() {
        let board: Board = "\n01.\r\n#12\n".parse().unwrap();
        assert_eq!((&board, board.to_string().as_str()), (&Board::of("01./#12"), "01.\n#12"));
        for (text, cause) in [
            ("\n", "at least one row"),
            ("01\n2", "equally long"),
            ("01\n\n23", "equally long"),
            ("0 1", "the character ' '"),
        ] {
            assert!(text.parse::<Board>().unwrap_err().contains(cause), "{text:?}");
        }
    }

    #[test]
    fn a_gap_closed_off_at_a_corner_is_a_hole() {
        assert_eq!(Board::of("###/#.#/##.").holes().len(), 1);
        assert_eq!(Board::of("###/#.#/#..").holes().len(), 0);
        assert_eq!(Board::of("#./.#").pieces().len(), 2);
    }

    #[test]
    fn the_canonical_form_ignores_position_turning_and_names_only() {
        let form = Board::of("ab/a./c.").canonical();
        assert_eq!(Board::of("..../.122/...0").canonical(), form);
        assert_ne!(Board::of("ab/c./a.").canonical(), form);
        assert_ne!(Board::of("ab/a./#.").canonical(), form);
    }
}
