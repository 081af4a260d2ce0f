//! The checker's own line logic. It is plain, and shares nothing with the search's.

use std::collections::VecDeque;

use super::rules::{Clue, Colour, Colours, Puzzle, squares};
use crate::watch::{Stop, Watch};

/// What the ways to fill one line have in them.
pub struct Ways {
    /// By cell: the colours that some way gives it.
    pub colours: Vec<Colours>,
    /// By block: the starts that some way gives it, last first.
    pub starts: Vec<Vec<usize>>,
}

/// Looks at every way to lay the clue on cells that may have these colours, if there is one.
///
/// A way is a path through states (b, s): b blocks are laid, and s spare cells have been left
/// empty. From there the next cell is either left empty too, or starts the next block.
pub fn ways(clue: &Clue, may: &[Colours]) -> Option<Ways> {
    let (blocks, earliest) = (&clue.0, clue.earliest());
    let states = may.len().checked_sub(earliest[blocks.len()])? + 1;
    let may_be = |cell: usize, colour: Colour| may[cell] >> colour & 1 == 1;
    // For each state: whether a path from the start gets there by a spare cell, and by a block.
    let mut ways_in = vec![(false, false); earliest.len() * states];
    for (laid, &first) in earliest.iter().enumerate() {
        let (block, gap) =
            (laid.checked_sub(1).map(|b| blocks[b]), usize::from(clue.needs_gap(laid)));
        // How many cells in a row, up to the end of the last block, may have its colour.
        let mut run = block.map_or(0, |x| {
            (0..first - gap).rev().take(x.length).take_while(|&at| may_be(at, x.colour)).count()
        });
        for spare in 0..states {
            let (next, state) = (first + spare, laid * states + spare);
            let by_block = block.map_or(spare == 0, |block| {
                if spare > 0 {
                    run = if may_be(next - gap - 1, block.colour) { run + 1 } else { 0 };
                }
                ways_in[state - states] != (false, false)
                    && run >= block.length
                    && (gap == 0 || may_be(next - 1, 0))
            });
            ways_in[state] = (
                spare > 0 && ways_in[state - 1] != (false, false) && may_be(next - 1, 0),
                by_block,
            );
        }
    }
    // Go back from the end, along every step that a path from the start has reached.
    let mut is_on_path = vec![false; ways_in.len()];
    *is_on_path.last_mut()? = true;
    let mut found = Ways { colours: vec![0; may.len()], starts: vec![Vec::new(); blocks.len()] };
    for (laid, &first) in earliest.iter().enumerate().rev() {
        let mut painted_from = may.len();
        for spare in (0..states).rev() {
            let (next, state) = (first + spare, laid * states + spare);
            if !is_on_path[state] {
                continue;
            }
            let (by_spare, by_block) = ways_in[state];
            if by_spare || (by_block && clue.needs_gap(laid)) {
                found.colours[next - 1] |= 1;
                is_on_path[state - 1] |= by_spare;
            }
            if by_block && laid > 0 {
                let (block, start) = (blocks[laid - 1], earliest[laid - 1] + spare);
                is_on_path[state - states] = true;
                found.starts[laid - 1].push(start);
                (start..painted_from.min(start + block.length))
                    .for_each(|x| found.colours[x] |= 1 << block.colour);
                painted_from = start;
            }
        }
    }
    (ways_in.last() != Some(&(false, false))).then_some(found)
}

/// The colours that each cell may have in a solution.
pub struct Known<'a> {
    pub puzzle: &'a Puzzle,
    /// By line: whether its clue is heeded.
    pub is_heeded: Vec<bool>,
    pub may: Vec<Colours>,
    /// The earlier values, while something is supposed.
    trail: Option<Vec<(usize, Colours)>>,
}

impl<'a> Known<'a> {
    /// Only what is given. A cell given twice may be left with no colour.
    pub fn new(puzzle: &'a Puzzle, heeded: Option<&[usize]>) -> Self {
        let mut may = vec![Colours::MAX >> (64 - puzzle.colours()); puzzle.size().area()];
        puzzle
            .given
            .iter()
            .for_each(|&(cell, colour)| may[puzzle.size().index(cell)] &= 1 << colour);
        let is_heeded =
            puzzle.lines().map(|line| heeded.is_none_or(|x| x.contains(&line))).collect();
        Known { puzzle, is_heeded, may, trail: None }
    }

    pub fn line(&self, line: usize) -> Vec<Colours> {
        squares(self.puzzle.size(), line).map(|square| self.may[square]).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.may.iter().all(|may| may.is_power_of_two())
    }

    /// Goes over the lines until none tells more. Returns false on a contradiction.
    pub fn settle(&mut self, watch: &Watch) -> Result<bool, Stop> {
        self.settle_from(self.puzzle.lines().collect(), watch)
    }

    /// Takes colours from a cell, and settles. Returns false on a contradiction.
    pub fn restrict(
        &mut self,
        square: usize,
        colours: Colours,
        watch: &Watch,
    ) -> Result<bool, Stop> {
        self.set(square, self.may[square] & colours);
        self.settle_from(self.lines_through(square).into(), watch)
    }

    /// Whether giving the cell this colour leads to a contradiction. It changes nothing.
    pub fn refutes(&mut self, square: usize, colour: Colour, watch: &Watch) -> Result<bool, Stop> {
        self.trail = Some(Vec::new());
        let holds = self.restrict(square, 1 << colour, watch)?;
        self.trail
            .take()
            .into_iter()
            .flatten()
            .rev()
            .for_each(|(square, old)| self.may[square] = old);
        Ok(!holds)
    }

    fn lines_through(&self, square: usize) -> [usize; 2] {
        let size = self.puzzle.size();
        [square / size.width, size.height + square % size.width]
    }

    fn set(&mut self, square: usize, colours: Colours) {
        let old = std::mem::replace(&mut self.may[square], colours);
        self.trail.iter_mut().for_each(|trail| trail.push((square, old)));
    }

    fn settle_from(&mut self, mut waiting: VecDeque<usize>, watch: &Watch) -> Result<bool, Stop> {
        let mut is_waiting = vec![false; self.is_heeded.len()];
        waiting.iter().for_each(|&line| is_waiting[line] = true);
        while let Some(line) = waiting.pop_front() {
            watch.go_on()?;
            if !self.is_heeded[line] {
                continue;
            }
            let Some(ways) = ways(self.puzzle.clue(line), &self.line(line)) else {
                return Ok(false);
            };
            for (square, colours) in squares(self.puzzle.size(), line).zip(ways.colours) {
                if colours != self.may[square] {
                    self.set(square, colours);
                    let crossing = self.lines_through(square).into_iter();
                    waiting
                        .extend(crossing.filter(|&x| !std::mem::replace(&mut is_waiting[x], true)));
                }
            }
            is_waiting[line] = false;
        }
        Ok(true)
    }
}
