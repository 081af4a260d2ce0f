//! The search's own moves, with a bit for each square.

use gridproof_check::grid::{Board, Cell, Lattice};
use gridproof_check::proof::moves::Moves;

use super::moves::GONE;
use super::play::Direction;
use super::rules::{BLOCK, GOALS, MOST_SQUARES, MOVERS, PIT};
use crate::base::bits::members;

pub struct FastMoves {
    width: isize,
    open: u128,
    pits: u128,
    goals: [u128; 2],
    /// The squares of each kind of [`MOVERS`] at the start.
    first: [u128; 4],
    combos_only: bool,
}

fn squares(set: u128) -> impl Iterator<Item = u8> {
    members(set).map(|square| square as u8)
}

impl FastMoves {
    pub fn new(level: &Board, combos_only: bool) -> Self {
        let size = level.size();
        let set = |is_in: &dyn Fn(Cell) -> bool| {
            size.cells()
                .filter(|&cell| is_in(cell))
                .fold(0, |all, cell| all | 1 << size.index(cell))
        };
        let of = |letter: char| set(&|cell| level.get(cell) == letter);
        let open = set(&|cell| !size.is_on_rim(Lattice::Square, cell) && level.get(cell) != BLOCK);
        FastMoves {
            width: size.width as isize,
            open,
            pits: of(PIT),
            goals: GOALS.map(of),
            first: MOVERS.map(of),
            combos_only,
        }
    }

    fn sets(&self, state: &[u8]) -> [u128; 4] {
        let mut rest = state.iter().copied();
        self.first.map(|first| {
            rest.by_ref()
                .take(first.count_ones() as usize)
                .filter(|square| *square != GONE)
                .fold(0, |all, square| all | 1 << square)
        })
    }

    fn write(&self, sets: [u128; 4], state: &mut [u8]) {
        let all = sets.into_iter().zip(self.first).flat_map(|(set, first)| {
            squares(set).chain(std::iter::repeat(GONE)).take(first.count_ones() as usize)
        });
        state.iter_mut().zip(all).for_each(|(byte, square)| *byte = square);
    }

    /// Whether some Skiddies of a colour have left, and others have not.
    pub fn is_split(&self, state: &[u8]) -> bool {
        self.splits(self.sets(state))
    }

    /// The same for one colour, by its number.
    pub fn is_colour_split(&self, state: &[u8], colour: usize) -> bool {
        self.splits_colour(self.sets(state), colour)
    }

    pub fn is_colour_gone(&self, state: &[u8], colour: usize) -> bool {
        self.sets(state)[colour] == 0
    }

    fn splits(&self, sets: [u128; 4]) -> bool {
        self.splits_colour(sets, 0) || self.splits_colour(sets, 1)
    }

    fn splits_colour(&self, sets: [u128; 4], colour: usize) -> bool {
        ![0, self.first[colour].count_ones()].contains(&sets[colour].count_ones())
    }

    /// `followed` has the square of one Skiddy or none. Also returns where that one is afterwards.
    fn tilted(&self, mut sets: [u128; 4], mut followed: u128, step: isize) -> ([u128; 4], u128) {
        let ahead = |square: u128| if step > 0 { square << step } else { square >> -step };
        let (mut waiting, mut leaving) = (sets[0] | sets[1] | sets[2], [0; 2]);
        while waiting != 0 {
            let mut here = 1 << if step > 0 { waiting.ilog2() } else { waiting.trailing_zeros() };
            let kind = sets.iter().position(|set| set & here != 0).unwrap_or(0);
            (waiting, sets[kind]) = (waiting ^ here, sets[kind] ^ here);
            let (free, from) = (self.open & !sets.iter().fold(0, |all, set| all | set), here);
            while ahead(here) & free != 0 && (here == from || here & self.pits == 0) {
                here = ahead(here);
            }
            if kind < 2 && (here == from || here & self.pits == 0) {
                if ahead(here) & sets[3] != 0 && ahead(ahead(here)) & free != 0 {
                    here = ahead(here);
                    sets[3] ^= here | ahead(here);
                } else if ahead(here) & self.goals[kind] != 0 {
                    leaving[kind] |= here;
                }
            }
            sets[kind] |= here;
            if from == followed {
                followed = here;
            }
        }
        for (set, mut group) in sets.iter_mut().zip(leaving) {
            while group != 0 {
                *set &= !group;
                group =
                    *set & (group << 1 | group >> 1 | group << self.width | group >> self.width);
            }
        }
        (sets, followed & (sets[0] | sets[1]))
    }

    /// Shows each move with the state after it.
    pub fn tilts(&self, state: &[u8], next: &mut dyn FnMut(Direction, &[u8])) {
        self.tilts_following(state, GONE, &mut |tilt, tilted, _| next(tilt, tilted));
    }

    /// Also shows where each move takes the Skiddy on the square `followed`, which may be [`GONE`].
    pub fn tilts_following(
        &self,
        state: &[u8],
        followed: u8,
        next: &mut impl FnMut(Direction, &[u8], u8),
    ) {
        let (sets, mut buffer) = (self.sets(state), [0; MOST_SQUARES]);
        if sets[0] | sets[1] == 0 {
            return;
        }
        let followed = if followed == GONE { 0 } else { 1 << followed };
        for tilt in Direction::ALL {
            let (down, right) = tilt.step();
            let step = down as isize * self.width + right as isize;
            let (tilted, followed) = self.tilted(sets, followed, step);
            if tilted != sets && !(self.combos_only && self.splits(tilted)) {
                self.write(tilted, &mut buffer[..state.len()]);
                next(tilt, &buffer[..state.len()], squares(followed).next().unwrap_or(GONE));
            }
        }
    }
}

impl Moves for FastMoves {
    fn start(&self) -> Vec<u8> {
        self.first.into_iter().flat_map(squares).collect()
    }

    fn moves(&self, state: &[u8], next: &mut dyn FnMut(&[u8])) {
        self.tilts(state, &mut |_, state| next(state));
    }

    fn is_won(&self, state: &[u8]) -> bool {
        state[..(self.first[0] | self.first[1]).count_ones() as usize]
            .iter()
            .all(|&square| square == GONE)
    }
}
