//! What a generated level has to be: Skiddy's placement rules, stated plainly.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::rules::{
    BLOCK, CRATE, GOALS, ICE, INSIDE, MOST_SQUARES, ON_BORDER, PIT, SKIDDIES, count_of, swapped,
};
use super::symmetry::{LevelSymmetry, Pairing, pairings};
use crate::grid::{Board, Cell, Lattice, Size, squares_only};
use crate::proof::moves::Lengths;

/// In a drawing, a cell that the generator may fill.
pub const FREE: char = '?';
/// The letters whose number can be asked for.
const COUNTED: &str = "ryRYico";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacementRules {
    /// The level's size, with the locked cells drawn and the rest [`FREE`].
    pub drawing: Board,
    /// How many there are of each letter, other than blocks and floor.
    pub numbers: Vec<(char, usize)>,
    /// The most blocks on inner cells.
    pub most_blocks: usize,
    /// Goals of different colours may be neighbours.
    pub mixed_goals: bool,
    pub symmetry: LevelSymmetry,
    /// The symmetric copy has red and yellow swapped.
    pub colour_swap: bool,
    /// Of the perfect solution.
    pub lengths: Lengths,
}

/// For each corner of a cell, the two neighbours beside it.
pub fn corners(cell: Cell) -> [[Cell; 2]; 4] {
    [(-1, -1), (-1, 1), (1, -1), (1, 1)]
        .map(|(down, right)| [cell.step(down, 0), cell.step(0, right)])
}

/// Whether a thing could move over the cell.
fn is_open(level: &Board, cell: Cell) -> bool {
    !level.size().is_on_rim(Lattice::Square, cell) && level.get(cell) != BLOCK
}

impl PlacementRules {
    pub fn size(&self) -> Size {
        self.drawing.size()
    }

    /// All else here needs rules that pass this.
    pub fn within_limits(&self) -> Result<(), String> {
        squares_only(&self.drawing, "a level")?;
        let size = self.size();
        if size.width < 3 || size.height < 3 || size.area() > MOST_SQUARES {
            return Err(format!(
                "a level is at least 3x3 and has at most {MOST_SQUARES} squares, border included"
            ));
        }
        if self.symmetry == LevelSymmetry::Diagonal && size.width != size.height {
            return Err(format!("diagonal symmetry needs a square level, not {size}"));
        }
        let mut counted = Vec::new();
        for &(letter, _) in &self.numbers {
            if !COUNTED.contains(letter) || counted.contains(&letter) {
                return Err("the numbers are not of objects, each once".into());
            }
            counted.push(letter);
        }
        for cell in size.cells() {
            let (locked, letters) = (self.drawing.get(cell), self.letters(cell));
            if locked != FREE && !letters.contains(&locked) {
                let letters = letters.iter().join(" ");
                return Err(format!(
                    "the cell {cell} cannot hold `{locked}`; it takes ? or one of {letters}"
                ));
            }
        }
        Ok(())
    }

    /// What a cell can hold. Nothing could reach a goal in a corner of the border.
    pub fn letters(&self, cell: Cell) -> &'static [char] {
        match (self.size().is_on_rim(Lattice::Square, cell), self.front(cell)) {
            (false, _) => &INSIDE,
            (true, Some(_)) => &ON_BORDER,
            (true, None) => &[BLOCK],
        }
    }

    /// The inner cell before a border cell. The corners of the border have none.
    pub fn front(&self, cell: Cell) -> Option<Cell> {
        let size = self.size();
        if !size.is_on_rim(Lattice::Square, cell) {
            return None;
        }
        Lattice::Square.neighbours(cell).find(|&other| !size.is_on_rim(Lattice::Square, other))
    }

    pub fn inner_cells(&self) -> Vec<Cell> {
        self.size().cells().filter(|&cell| !self.size().is_on_rim(Lattice::Square, cell)).collect()
    }

    pub fn pairings(&self) -> Vec<Pairing> {
        pairings(self.symmetry, self.size())
    }

    /// What the symmetric copy of a letter is.
    pub fn copy_of(&self, letter: char) -> char {
        if self.colour_swap { swapped(letter) } else { letter }
    }

    /// The first rule that a level breaks.
    pub fn fault(&self, level: &Board) -> Option<String> {
        if let Some(fault) = self.whole_level_fault(level) {
            return Some(fault.into());
        }
        for cell in self.size().cells() {
            if let Some(fault) = self.cell_fault(level, cell) {
                return Some(format!("the cell {cell} {fault}"));
            }
        }
        None
    }

    fn whole_level_fault(&self, level: &Board) -> Option<&'static str> {
        if level.size() != self.size() {
            return Some("it has another size");
        }
        for &(letter, number) in &self.numbers {
            if count_of(level, letter) != number {
                return Some("it has the wrong number of something");
            }
        }
        let (open, blocks): (Vec<Cell>, Vec<Cell>) =
            self.inner_cells().into_iter().partition(|&cell| is_open(level, cell));
        if blocks.len() > self.most_blocks {
            return Some("it has too many blocks");
        }
        if open.is_empty()
            || Lattice::Square.flood(open[0], |cell| is_open(level, cell)).len() < open.len()
        {
            return Some("its open area is not connected");
        }
        let is_copied =
            |&(cell, copy): &(Cell, Cell)| self.copy_of(level.get(cell)) == level.get(copy);
        if !self.pairings().iter().any(|pairing| pairing.iter().all(is_copied)) {
            return Some("it lacks the symmetry");
        }
        None
    }

    fn cell_fault(&self, level: &Board, cell: Cell) -> Option<&'static str> {
        let letter = level.get(cell);
        let around = [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .map(|(down, right)| level.get(cell.step(down, right)));
        let [up, left, right, down] = around;
        let front = self.front(cell).map(|front| level.get(front));

        let is_goal = GOALS.contains(&letter);
        let is_beside_a_goal = GOALS.iter().any(|goal| around.contains(goal));
        let is_beside_its_like = around.contains(&letter);
        let is_behind_an_obstacle =
            front == Some(BLOCK) || front == Some(letter.to_ascii_lowercase());
        let has_a_clear_line = (up != BLOCK && down != BLOCK) || (left != BLOCK && right != BLOCK);
        let is_in_a_corner = corners(cell)
            .iter()
            .any(|&[one, other]| !is_open(level, one) && !is_open(level, other));
        let needs_a_way_in = SKIDDIES.contains(&letter) || letter == ICE || letter == PIT;

        if self.drawing.get(cell) != FREE && self.drawing.get(cell) != letter {
            Some("is not as it was locked")
        } else if !self.letters(cell).contains(&letter) {
            Some("cannot hold its letter")
        } else if is_goal && is_behind_an_obstacle {
            Some("is a goal behind a block or its own Skiddy")
        } else if is_goal && (is_beside_its_like || (is_beside_a_goal && !self.mixed_goals)) {
            Some("is a goal beside another")
        } else if letter == CRATE && !has_a_clear_line {
            Some("is a crate in an L of blocks")
        } else if letter == PIT && is_in_a_corner && !is_beside_a_goal {
            Some("is a pit in a corner with no goal")
        } else if letter == PIT && is_beside_its_like {
            Some("is a pit beside another")
        } else if needs_a_way_in && around == [BLOCK; 4] {
            Some("is walled in")
        } else {
            None
        }
    }
}
