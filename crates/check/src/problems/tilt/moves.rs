//! The states of a tilt level, and the checker's moves between them.
//!
//! A state has the square of each thing that moves: the red Skiddies, the yellow, the ice and the
//! crates, each kind in rising order, with [`GONE`] for a Skiddy that has left.

use super::rules::{BLOCK, CRATE, FLOOR, ICE, MOVERS, PIT, SKIDDIES, count_of};
use crate::grid::{Board, Cell, Lattice};
use crate::proof::moves::Moves;
use crate::proof::states::CheckedMoves;

pub const GONE: u8 = u8::MAX;
/// Up, left, right and down, each as rows down and columns to the right.
pub const TILTS: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub struct TiltMoves<'a> {
    level: &'a Board,
    /// What each byte of a state stands for.
    letters: Vec<char>,
    /// Allow only moves that leave each colour whole or gone.
    combos_only: bool,
}

impl<'a> TiltMoves<'a> {
    /// Needs a level without fault.
    pub fn new(level: &'a Board, combos_only: bool) -> Self {
        let mut letters = Vec::new();
        for letter in MOVERS {
            letters.extend(vec![letter; count_of(level, letter)]);
        }
        TiltMoves { level, letters, combos_only }
    }

    /// The things that move, alone on a board of their own.
    pub fn things(&self, state: &[u8]) -> Board {
        let mut things = Board::filled(self.level.size(), FLOOR);
        for (&square, &letter) in state.iter().zip(&self.letters) {
            if square != GONE {
                things.set(self.cell_of(square), letter);
            }
        }
        things
    }

    /// The state after a tilt.
    pub fn tilted(&self, state: &[u8], (down, right): (i32, i32)) -> Vec<u8> {
        let mut things = self.things(state);
        // Crates do not slide. The rest go frontmost first, so that each makes room for the next.
        let mut sliding: Vec<(Cell, char)> =
            things.given().filter(|&(_, letter)| letter != CRATE).collect();
        sliding.sort_by_key(|(cell, _)| -(cell.row * down + cell.column * right));
        let mut at_their_goal = Vec::new();
        for (from, letter) in sliding {
            things.set(from, FLOOR);
            let (end, is_at_goal) = self.slide(&mut things, from, letter, (down, right));
            things.set(end, letter);
            if is_at_goal {
                at_their_goal.push((end, letter));
            }
        }
        // Once all lie still, a Skiddy at its goal leaves with all of its colour that hang together.
        for (cell, colour) in at_their_goal {
            for leaving in Lattice::Square.flood(cell, |other| things.get(other) == colour) {
                things.set(leaving, FLOOR);
            }
        }
        self.state_of(&things)
    }

    /// Where one thing stops, and whether its own goal stopped it. It may push a crate in `things`.
    fn slide(
        &self,
        things: &mut Board,
        from: Cell,
        letter: char,
        (down, right): (i32, i32),
    ) -> (Cell, bool) {
        let mut cell = from;
        while self.is_free(things, cell.step(down, right)) {
            cell = cell.step(down, right);
            // A pit halts what enters it, but not what starts in it.
            if self.level.get(cell) == PIT {
                return (cell, false);
            }
        }
        let next = cell.step(down, right);
        let beyond = next.step(down, right);
        // A Skiddy pushes a crate one cell, and stops where the crate was.
        if letter != ICE && things.get(next) == CRATE && self.is_free(things, beyond) {
            things.set(next, FLOOR);
            things.set(beyond, CRATE);
            return (next, false);
        }
        (cell, self.level.get(next) == letter.to_ascii_uppercase())
    }

    fn is_free(&self, things: &Board, cell: Cell) -> bool {
        !self.level.size().is_on_rim(Lattice::Square, cell)
            && self.level.get(cell) != BLOCK
            && !things.has(cell)
    }

    /// Squares are numbered from 0, row by row.
    fn cell_of(&self, square: u8) -> Cell {
        let (square, width) = (usize::from(square), self.level.size().width);
        Cell::new(square / width, square % width)
    }

    fn state_of(&self, things: &Board) -> Vec<u8> {
        let mut state = Vec::with_capacity(self.letters.len());
        for like in self.letters.chunk_by(|letter, next| letter == next) {
            let end = state.len() + like.len();
            for (cell, letter) in things.given() {
                if letter == like[0] {
                    state.push(things.size().index(cell) as u8);
                }
            }
            state.resize(end, GONE);
        }
        state
    }

    /// How many Skiddies of a colour have left, and how many remain.
    fn gone_and_remaining(&self, state: &[u8], colour: char) -> (usize, usize) {
        let (mut gone, mut remaining) = (0, 0);
        for (&square, &letter) in state.iter().zip(&self.letters) {
            if letter == colour && square == GONE {
                gone += 1;
            } else if letter == colour {
                remaining += 1;
            }
        }
        (gone, remaining)
    }

    /// Whether some Skiddies of a colour have left, and others have not.
    pub fn is_split(&self, state: &[u8]) -> bool {
        SKIDDIES.iter().any(|&colour| {
            let (gone, remaining) = self.gone_and_remaining(state, colour);
            gone > 0 && remaining > 0
        })
    }
}

impl Moves for TiltMoves<'_> {
    fn start(&self) -> Vec<u8> {
        self.state_of(self.level)
    }

    /// A win ends the game, and a tilt that changes nothing is no move.
    fn moves(&self, state: &[u8], next: &mut dyn FnMut(&[u8])) {
        if self.is_won(state) {
            return;
        }
        for tilt in TILTS {
            let tilted = self.tilted(state, tilt);
            let is_forbidden = self.combos_only && self.is_split(&tilted);
            if tilted != state && !is_forbidden {
                next(&tilted);
            }
        }
    }

    fn is_won(&self, state: &[u8]) -> bool {
        SKIDDIES.iter().all(|&colour| {
            let (_, remaining) = self.gone_and_remaining(state, colour);
            remaining == 0
        })
    }
}

impl CheckedMoves for TiltMoves<'_> {
    /// A square beyond the level counts as on the rim. Things on one square or on a block do no
    /// harm: no true line of play gets to such a state.
    fn is_state(&self, state: &[u8]) -> bool {
        let size = self.level.size();
        state
            .iter()
            .all(|&square| square == GONE || !size.is_on_rim(Lattice::Square, self.cell_of(square)))
    }
}
