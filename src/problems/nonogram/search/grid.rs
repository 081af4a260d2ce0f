//! A grid being solved by line logic, with guesses that can be taken back.

use std::collections::VecDeque;

use gridproof_check::grid::{Cell, Size};

use super::line::{LineSolver, words_for};
use crate::base::bits;
use crate::base::watch::{Stop, Watch};
use crate::problems::nonogram::logic::KnownCells;
use crate::problems::nonogram::rules::{Colour, Colours, Pixels, Puzzle};

/// Reading the clock takes as long as solving a short line.
const LINES_BETWEEN_LOOKS: usize = 512;
const CELLS_PER_LOOK: usize = 400;

/// Needs a puzzle whose clues are no longer than their lines.
pub struct Grid<'a> {
    pub puzzle: &'a Puzzle,
    watch: &'a Watch,
    pub size: Size,
    pub colours: usize,
    /// By cell: the colours that it may have.
    pub may: Vec<Colours>,
    /// The same by line and colour, as sets of cells.
    sets: Vec<u64>,
    pub words: usize,
    pub solver: LineSolver,
    /// The row, column and colour of each possibility that was ruled out.
    trail: Vec<(u16, u16, Colour)>,
    /// The lines of the last settling, each with the mark before it.
    steps: Vec<(usize, usize)>,
    waiting: VecDeque<usize>,
    /// A line that is ignored counts as waiting, so that it never joins the queue.
    is_waiting: Vec<bool>,
    /// The number of lines solved, as a measure of effort that is the same on any machine.
    pub work: usize,
}

pub fn colours_in(may: Colours) -> impl Iterator<Item = Colour> {
    bits::members(may).map(|colour| colour as Colour)
}

impl<'a> Grid<'a> {
    pub fn new(puzzle: &'a Puzzle, watch: &'a Watch) -> Self {
        Grid::heeding(puzzle, watch, |_| true)
    }

    pub fn heeding(
        puzzle: &'a Puzzle,
        watch: &'a Watch,
        is_heeded: impl Fn(usize) -> bool,
    ) -> Self {
        let (size, colours) = (puzzle.size(), puzzle.colours());
        let longest = size.width.max(size.height);
        let words = words_for(longest);
        // Whoever made the puzzle went over every cell. A stop shows up again in the settling.
        let _ = watch.spend((size.area() / CELLS_PER_LOOK) as u64);
        let mut sets = Vec::with_capacity(puzzle.lines().len() * colours * words);
        for line in puzzle.lines() {
            let length = if line < size.height { size.width } else { size.height };
            let word = |at: usize| ((1_u128 << length.saturating_sub(64 * at).min(64)) - 1) as u64;
            sets.extend((0..colours).flat_map(|_| (0..words).map(word)));
        }
        let mut grid = Grid {
            puzzle,
            watch,
            size,
            colours,
            may: vec![Colours::MAX >> (64 - colours); size.area()],
            sets,
            words,
            solver: LineSolver::new(longest, colours),
            trail: Vec::new(),
            steps: Vec::new(),
            waiting: puzzle.lines().filter(|&line| is_heeded(line)).collect(),
            is_waiting: vec![true; puzzle.lines().len()],
            work: 0,
        };
        puzzle
            .given
            .iter()
            .for_each(|&(cell, colour)| grid.restrict(size.index(cell), 1 << colour));
        grid
    }

    pub fn cell(&self, square: usize) -> Cell {
        Cell::new(square / self.size.width, square % self.size.width)
    }

    pub fn is_open(&self, square: usize) -> bool {
        self.may[square] & self.may[square].wrapping_sub(1) != 0
    }

    pub fn open_squares(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.may.len()).filter(|&square| self.is_open(square))
    }

    /// The picture, if no cell is open.
    pub fn picture(&self) -> Option<Pixels> {
        let colours = self.may.iter().map(|may| may.trailing_zeros() as Colour);
        self.open_squares()
            .next()
            .is_none()
            .then(|| Pixels { size: self.size, colours: colours.collect() })
    }

    /// The same state in the checker's terms, for encoding.
    pub fn known(&self) -> KnownCells<'a> {
        let mut known = KnownCells::new(self.puzzle, None);
        known.may.clone_from(&self.may);
        known
    }

    /// Keeps only these colours of the cell. The consequences wait for [`Self::settle`].
    pub fn restrict(&mut self, square: usize, colours: Colours) {
        let (row, column) = (square / self.size.width, square % self.size.width);
        for colour in colours_in(self.may[square] & !colours) {
            self.rule_out(row, column, colour);
        }
    }

    /// Restricts and settles. Returns false on a contradiction, which then has to be undone.
    pub fn suppose(&mut self, square: usize, colours: Colours) -> Result<bool, Stop> {
        self.restrict(square, colours);
        self.settle()
    }

    /// A point to come back to. It also measures how much is known.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for at in mark..self.trail.len() {
            let (row, column, colour) = self.trail[at];
            self.toggle(row.into(), column.into(), colour);
        }
        self.trail.truncate(mark);
    }

    /// The cells and colours ruled out since a mark.
    pub fn since(&self, mark: usize) -> impl Iterator<Item = (usize, Colour)> + '_ {
        self.trail[mark..].iter().map(|&(row, column, colour)| {
            (usize::from(row) * self.size.width + usize::from(column), colour)
        })
    }

    fn toggle(&mut self, row: usize, column: usize, colour: Colour) {
        self.may[row * self.size.width + column] ^= 1 << colour;
        for (line, at) in [(row, column), (self.size.height + column, row)] {
            self.sets[(line * self.colours + usize::from(colour)) * self.words + at / 64] ^=
                1 << (at % 64);
        }
    }

    fn rule_out(&mut self, row: usize, column: usize, colour: Colour) {
        self.toggle(row, column, colour);
        self.trail.push((row as u16, column as u16, colour));
        for line in [row, self.size.height + column] {
            if !std::mem::replace(&mut self.is_waiting[line], true) {
                self.waiting.push_back(line);
            }
        }
    }

    /// Leaves the line's possibilities in `solver`. Returns false if it has none.
    pub fn look_at(&mut self, line: usize) -> bool {
        let length = if line < self.size.height { self.size.width } else { self.size.height };
        let stride = self.colours * self.words;
        self.work += 1;
        self.solver.solve(self.puzzle.clue(line), length, &self.sets[line * stride..][..stride])
    }

    /// Applies all that one line tells. Returns false on a contradiction.
    pub fn apply(&mut self, line: usize) -> bool {
        if !self.look_at(line) {
            return false;
        }
        let stride = self.colours * self.words;
        for at in 0..stride {
            let lost = self.sets[line * stride + at] & !self.solver.colours[at];
            if lost == 0 {
                continue;
            }
            let (colour, first) = ((at / self.words) as Colour, at % self.words * 64);
            for along in bits::members(lost).map(|bit| first + bit) {
                match line.checked_sub(self.size.height) {
                    None => self.rule_out(line, along, colour),
                    Some(column) => self.rule_out(along, column, colour),
                }
            }
        }
        true
    }

    /// After a contradiction: the line that had it, and before it those that led there, in order.
    pub fn lines_to_contradiction(&self) -> Vec<usize> {
        let (mut lines, mut end) = (Vec::new(), self.mark());
        for &(line, start) in self.steps.iter().rev() {
            let is_heard = |&(row, column, _): &(u16, u16, Colour)| {
                lines.contains(&row.into())
                    || lines.contains(&(self.size.height + usize::from(column)))
            };
            if lines.is_empty() || self.trail[start..end].iter().any(is_heard) {
                lines.push(line);
            }
            end = start;
        }
        lines.reverse();
        lines
    }

    /// Goes over the lines until none tells more. Returns false on a contradiction.
    pub fn settle(&mut self) -> Result<bool, Stop> {
        let (mut holds, mut running) = (true, Ok(()));
        self.steps.clear();
        while let Some(line) = self.waiting.pop_front() {
            if holds && running.is_ok() {
                self.steps.push((line, self.mark()));
                holds = self.apply(line);
                if self.work.is_multiple_of(LINES_BETWEEN_LOOKS) {
                    running = self.watch.spend(4 * self.words as u64);
                }
            }
            self.is_waiting[line] = false;
        }
        running.map(|()| holds)
    }

    /// Settles, and says whether that has solved the puzzle.
    pub fn solve_by_lines(&mut self) -> Result<bool, Stop> {
        Ok(self.settle()? && self.open_squares().next().is_none())
    }
}
