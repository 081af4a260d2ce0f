//! The letters of a tilt level, and where each may stand.

use crate::grid::{Board, Lattice, squares_only};

pub const BLOCK: char = '#';
pub const FLOOR: char = '.';
pub const PIT: char = 'o';
pub const ICE: char = 'i';
pub const CRATE: char = 'c';
/// Red and yellow. The goal of each has its letter as a capital.
pub const SKIDDIES: [char; 2] = ['r', 'y'];
pub const GOALS: [char; 2] = ['R', 'Y'];
pub const MOVERS: [char; 4] = ['r', 'y', ICE, CRATE];
pub const ON_BORDER: [char; 3] = [BLOCK, 'R', 'Y'];
pub const INSIDE: [char; 7] = [FLOOR, BLOCK, PIT, 'r', 'y', ICE, CRATE];
/// So that the number of a square fits a byte.
pub const MOST_SQUARES: usize = 128;

/// Why the board is no level.
pub fn fault(level: &Board) -> Option<String> {
    if let Err(fault) = squares_only(level, "a level") {
        return Some(fault);
    }
    let size = level.size();
    if size.area() > MOST_SQUARES {
        return Some(format!("a level of {size} is over the limit of {MOST_SQUARES} squares"));
    }
    for cell in size.cells() {
        let letter = level.get(cell);
        let allowed: &[char] =
            if size.is_on_rim(Lattice::Square, cell) { &ON_BORDER } else { &INSIDE };
        if allowed.contains(&letter) {
            continue;
        }
        let cause = if GOALS.contains(&letter) {
            "is a goal, and goals lie only on the border".into()
        } else if INSIDE.contains(&letter) {
            "is on the border, which holds only blocks (#) and goals (R, Y)".into()
        } else {
            format!("has `{letter}`, which is none of # . r y R Y i c o")
        };
        return Some(format!("the cell {cell} {cause}"));
    }
    if SKIDDIES.iter().all(|&colour| count_of(level, colour) == 0) {
        return Some("there is no Skiddy (r or y)".into());
    }
    None
}

/// How many cells hold this object or goal.
pub fn count_of(level: &Board, letter: char) -> usize {
    level.given().filter(|&(_, held)| held == letter).count()
}

/// The same thing in the other colour.
pub fn swapped(letter: char) -> char {
    match letter {
        'r' => 'y',
        'y' => 'r',
        'R' => 'Y',
        'Y' => 'R',
        other => other,
    }
}
