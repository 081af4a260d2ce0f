//! Tiny boards for the plain statements of the genres. Cells are numbered in reading order.

use fastrand::Rng;
use gridproof_check::grid::{Cell, Size};
use gridproof_check::rules::{Instance, Thing, Variable};
use itertools::Itertools;

use super::Values;
use crate::problems::puzzle::grid::{Grid, NOTHING};

/// So many rows down and columns right.
pub type Step = (i32, i32);
pub const SIDES: [Step; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
/// Clockwise.
pub const RING: [Step; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Answer {
    /// A mark is 1. In a board that is divided up, each cell has the size of its block.
    pub cells: Vec<i64>,
    /// The lines that join each pair, or 1 for a pair within a block.
    pub pairs: Vec<i64>,
}

impl Answer {
    pub fn has(&self, cell: usize) -> bool {
        self.cells[cell] != 0
    }

    pub fn count(&self, cells: impl IntoIterator<Item = usize>) -> usize {
        cells.into_iter().filter(|&cell| self.has(cell)).count()
    }
}

#[derive(Clone)]
pub struct Board {
    pub grid: Grid,
    pub pairs: Vec<(usize, usize)>,
    /// For each cell its neighbours, each with the number of their pair.
    pub beside: Vec<Vec<(usize, usize)>>,
}

impl Board {
    pub fn new(width: usize, height: usize) -> Self {
        let (grid, beside) = (Grid::blank(Size { height, width }), vec![vec![]; width * height]);
        let mut board = Board { grid, pairs: Vec::new(), beside };
        for (cell, step) in board.cells().cartesian_product([(0, 1), (1, 0)]) {
            if let Some(other) = board.step(cell, step) {
                board.beside[cell].push((other, board.pairs.len()));
                board.beside[other].push((cell, board.pairs.len()));
                board.pairs.push((cell, other));
            }
        }
        board
    }

    /// The board whose cells are this one's corners.
    pub fn corners(&self) -> Board {
        Board::new(self.width() + 1, self.grid.size.height + 1)
    }

    pub fn no_answer(&self) -> Answer {
        Answer { cells: vec![0; self.beside.len()], pairs: vec![0; self.pairs.len()] }
    }

    pub fn width(&self) -> usize {
        self.grid.size.width
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.beside.len()
    }

    pub fn step(&self, cell: usize, (down, right): Step) -> Option<usize> {
        let to = Cell::new(cell / self.width(), cell % self.width()).step(down, right);
        self.grid.size.holds(to).then(|| self.grid.size.index(to))
    }

    pub fn ray(&self, from: usize, step: Step) -> impl Iterator<Item = usize> {
        std::iter::successors(self.step(from, step), move |&cell| self.step(cell, step))
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.beside[cell].iter().map(|(other, _)| *other)
    }

    pub fn pair(&self, one: usize, other: usize) -> Option<usize> {
        self.beside[one].iter().find(|(cell, _)| *cell == other).map(|(_, pair)| *pair)
    }

    /// Rows and columns.
    pub fn lines(&self) -> Vec<Vec<usize>> {
        let width = self.width();
        let rows = self.cells().step_by(width).map(|first| (first..first + width).collect());
        rows.chain((0..width).map(|first| self.cells().skip(first).step_by(width).collect()))
            .collect()
    }

    /// Each 2x2 block, clockwise from its top left.
    pub fn windows(&self) -> impl Iterator<Item = [usize; 4]> {
        self.cells().filter_map(|at| self.step(at, (1, 1)).map(|last| [at, at + 1, last, last - 1]))
    }

    /// The parts into which some pairs join some cells. Each is in reading order.
    pub fn groups(
        &self,
        is_in: impl Fn(usize) -> bool,
        joins: impl Fn(usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let (mut groups, mut is_seen) = (Vec::new(), vec![false; self.beside.len()]);
        for first in self.cells() {
            let (mut group, mut waiting) = (Vec::new(), vec![first]);
            while let Some(cell) = waiting.pop() {
                if is_in(cell) && !std::mem::replace(&mut is_seen[cell], true) {
                    group.push(cell);
                    waiting
                        .extend(self.beside[cell].iter().filter(|it| joins(it.1)).map(|it| it.0));
                }
            }
            group.sort_unstable();
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }

    pub fn field(&self, layer: &str, at: usize) -> &str {
        self.grid.layers.get(layer).map_or(NOTHING, |fields| &fields[at])
    }

    pub fn set(&mut self, layer: &str, at: usize, field: impl ToString) {
        let places = if layer == "wall" { self.pairs.len() } else { self.beside.len() };
        let fields = self.grid.layers.entry(layer.into());
        fields.or_insert_with(|| vec![NOTHING.into(); places])[at] = field.to_string();
    }

    pub fn is_clued(&self, cell: usize) -> bool {
        self.field("number", cell) != NOTHING
    }

    /// Whether the cell has this number, a `?` or no number.
    pub fn allows(&self, cell: usize, number: impl FnOnce() -> usize) -> bool {
        self.field("number", cell).parse().ok().is_none_or(|given: usize| given == number())
    }

    /// Now and then the number is hidden, or wrong.
    pub fn give_number(&mut self, cell: usize, number: usize, rng: &mut Rng) {
        match rng.u8(..20) {
            0..4 => self.set("number", cell, "?"),
            4 => self.set("number", cell, number + 1),
            _ => self.set("number", cell, number),
        }
    }

    /// Anything from none of the cells to all of them.
    pub fn some_cells(&self, rng: &mut Rng) -> Vec<usize> {
        let share = rng.f64();
        self.cells().filter(|_| rng.f64() < share).collect()
    }

    /// At most so many rooms, each of which hangs together.
    pub fn give_rooms(&mut self, layer: &str, most: usize, rng: &mut Rng) {
        let mut rooms = vec![None; self.beside.len()];
        for room in 0..most {
            rooms[rng.usize(self.cells())] = Some(room);
        }
        while rooms.contains(&None) {
            let cell = rng.usize(self.cells());
            rooms[cell] = rooms[cell].or(rng.choice(&self.beside[cell]).and_then(|it| rooms[it.0]));
        }
        for (cell, room) in rooms.into_iter().flatten().enumerate() {
            self.set(layer, cell, room);
        }
    }

    pub fn rooms(&self, layer: &str) -> Vec<Vec<usize>> {
        let cells = self.cells().filter(|&cell| self.field(layer, cell) != NOTHING);
        cells.into_group_map_by(|&cell| self.field(layer, cell)).into_values().sorted().collect()
    }

    /// Now and then, one wall that may be inside a room.
    pub fn give_wall(&mut self, rng: &mut Rng) {
        if let Some(pair) = rng.choice(0..self.pairs.len()).filter(|_| rng.u8(..3) == 0) {
            self.set("wall", pair, 1);
        }
    }

    pub fn is_walled(&self, pair: usize) -> bool {
        let (one, other) = self.pairs[pair];
        self.field("room", one) != self.field("room", other) || self.field("wall", pair) == "1"
    }

    /// What an answer makes of each variable. Only its place counts, and not what the file calls it.
    pub fn values(&self, answer: &Answer, instance: &Instance) -> Values {
        let (size, corners) = (self.grid.size, self.corners());
        let value = |Variable { place, .. }: &Variable| match place {
            Thing::Cell(cell) => answer.cells[size.index(*cell)],
            Thing::Edge([one, other]) => {
                let from = corners.grid.size.index(*other);
                let to = from + if one.row == other.row { corners.width() } else { 1 };
                answer.pairs[corners.pair(from, to).unwrap()]
            }
            _ => {
                let cells = place.cells().into_iter().map(|cell| size.index(cell)).collect_vec();
                answer.pairs[self.pair(cells[0], cells[1]).unwrap()]
            }
        };
        instance.variables.iter().map(value).map(Some).collect()
    }
}

/// Every list of so many ones and zeros.
pub fn subsets(length: usize) -> impl Iterator<Item = Vec<i64>> {
    (0..1i64 << length).map(move |bits| (0..length).map(|at| bits >> at & 1).collect())
}
