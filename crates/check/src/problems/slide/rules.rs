//! A tray of sliding blocks, and where one move can take a piece.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::grid::{BLANK, Board, Cell, Size, squares_only};

pub const TARGET: char = 'A';
pub const WALL: char = 'x';
/// So that the number of a square fits a byte.
pub const MOST_SQUARES: usize = 128;
/// Up, left, right and down, each as rows down and columns to the right.
pub const DIRECTIONS: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// What counts as one move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// A move takes one piece one cell.
    Step,
    /// A move takes one piece any distance in a straight line.
    Slide,
    /// A move takes one piece by any route.
    #[default]
    Path,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// A gap is an empty cell, and equal letters are one piece.
    pub board: Board,
    /// Where the target's corner must arrive.
    pub goal: Cell,
    /// A piece that is longer one way moves only that way.
    pub rails: bool,
    pub metric: Metric,
}

#[derive(Debug, Clone)]
pub struct Piece {
    pub name: char,
    /// Counted from the corner.
    pub cells: Vec<Cell>,
    /// The top left corner of its bounding box, at the start.
    pub corner: Cell,
    pub size: Size,
}

impl Piece {
    /// The cells that it covers when its corner is there.
    pub fn at(&self, corner: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().map(move |cell| cell.step(corner.row, corner.column))
    }

    /// Like pieces can swap places and leave the puzzle the same. The target is like no other.
    pub fn is_like(&self, other: &Piece) -> bool {
        self.cells == other.cells && self.name != TARGET && other.name != TARGET
    }
}

impl Level {
    /// The target first, and then the others by shape, so that like pieces are next to each other.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut cells_by_letter: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        for cell in self.board.cells() {
            let letter = self.board.get(cell);
            if letter != WALL {
                cells_by_letter.entry(letter).or_default().push(cell);
            }
        }
        let mut pieces = Vec::new();
        for (name, covered) in cells_by_letter {
            let (corner, size) = Size::around(covered.iter().copied());
            let cells = covered.iter().map(|cell| cell.step(-corner.row, -corner.column)).collect();
            pieces.push(Piece { name, cells, corner, size });
        }
        pieces.sort_by_key(|piece| (piece.name != TARGET, piece.cells.clone(), piece.corner));
        pieces
    }

    /// All else here needs a level that passes this.
    pub fn within_limits(&self) -> Result<(), String> {
        squares_only(&self.board, "a tray")?;
        let (size, goal) = (self.board.size(), self.goal);
        if size.area() > MOST_SQUARES {
            return Err(format!("a tray of {size} is over the limit of {MOST_SQUARES} squares"));
        }
        if !self.board.is_full() {
            // People read it as a wall, and the rules here would move it as a piece.
            return Err(format!("a wall is written {WALL} here, not {BLANK}"));
        }
        let pieces = self.pieces();
        let Some(target) = pieces.iter().find(|piece| piece.name == TARGET) else {
            return Err(format!("there is no piece {TARGET}, which is the target"));
        };
        // The goal is looked at first, so that nothing is added to a huge row or column.
        if !size.holds(goal) || !target.at(goal).all(|cell| size.holds(cell)) {
            return Err(format!("at the goal {goal}, piece {TARGET} would stick out of the tray"));
        }
        Ok(())
    }

    /// Whether the piece lies in the tray there, and on no wall.
    pub fn has_room(&self, piece: &Piece, corner: Cell) -> bool {
        piece.at(corner).all(|cell| self.board.size().holds(cell) && self.board.get(cell) != WALL)
    }

    /// On rails a wide piece moves only across, a tall one only up and down, and a square one freely.
    pub fn may_go(&self, piece: &Piece, (down, _): (i32, i32)) -> bool {
        let Size { width, height } = piece.size;
        if !self.rails || width == height {
            return true;
        }
        let goes_across = down == 0;
        goes_across == (width > height)
    }

    /// The cell of a square. Squares are numbered from 0, row by row.
    pub fn cell_of(&self, square: u8) -> Cell {
        let (square, width) = (usize::from(square), self.board.size().width);
        Cell::new(square / width, square % width)
    }

    /// The corners that one move can take a piece to. Walls stop it, and cells that are not free.
    pub fn reach(&self, piece: &Piece, from: Cell, is_free: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let fits = |corner: Cell| self.has_room(piece, corner) && piece.at(corner).all(&is_free);
        let mut reached = Vec::new();
        // The corners at which the piece may set off in a new direction.
        let mut turning_points = vec![from];
        while let Some(point) = turning_points.pop() {
            for (down, right) in DIRECTIONS {
                if !self.may_go(piece, (down, right)) {
                    continue;
                }
                let mut corner = point.step(down, right);
                while fits(corner) && corner != from && !reached.contains(&corner) {
                    reached.push(corner);
                    match self.metric {
                        Metric::Step => break,
                        Metric::Slide => corner = corner.step(down, right),
                        Metric::Path => {
                            turning_points.push(corner);
                            break;
                        }
                    }
                }
            }
        }
        reached
    }

    pub fn in_words(&self) -> String {
        let (size, goal) = (self.board.size(), self.goal);
        let (rails, metric) = (self.rails_in_words(), self.metric_in_words());
        format!("this {size} tray{rails}, with {TARGET} to {goal} and {metric}")
    }

    pub fn rails_in_words(&self) -> &'static str {
        if self.rails { " on rails" } else { "" }
    }

    pub fn metric_in_words(&self) -> String {
        format!("the {:?} metric", self.metric).to_lowercase()
    }
}
