//! Perfect play for two.
//!
//! No tile is in both hands, so the places that are still open say all that matters about a
//! position. Many different orders and choices of moves leave the same ones.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::grid::{Board, Cell, Tile};
use crate::watch::{Stop, Watch};

/// A bit for each place. The places of one tile are next to each other.
type Places = u128;

/// The table needs the two top bits.
pub const MOST_PLACES: usize = 126;
const WON: u128 = 1 << 127;

#[derive(Clone, Copy)]
pub struct Position {
    open: Places,
    /// The player to move: 0 or 1.
    pub side: usize,
}

pub struct Duel<'a> {
    pairs: Vec<[Cell; 2]>,
    /// For each place, those that a tile there closes: itself, its tile's others, any it overlaps.
    closes: [Places; 128],
    owned: [Places; 2],
    /// The first and the last place of each tile.
    firsts: Places,
    lasts: Places,
    /// Positions with their outcomes. A newer one pushes an older one out.
    table: Vec<u128>,
    most_entries: usize,
    searched: usize,
    /// The scored moves of each position on the path.
    choices: Vec<(i32, u8)>,
    watch: &'a Watch,
}

fn members(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (places != 0).then(|| places.trailing_zeros() as usize % 128);
        places &= places.wrapping_sub(1);
        lowest
    })
}

impl<'a> Duel<'a> {
    pub fn new(board: &Board, hands: [&[Tile]; 2], most_entries: usize, watch: &'a Watch) -> Self {
        let (mut pairs, mut owned, mut firsts, mut lasts) = (Vec::new(), [0; 2], 0, 0);
        for (tile, places) in board.places() {
            let Some(side) = hands.iter().position(|hand| hand.contains(&tile)) else { continue };
            firsts |= 1 << pairs.len();
            owned[side] |= ((1 << places.len()) - 1) << pairs.len();
            pairs.extend(places);
            lasts |= 1 << (pairs.len() - 1);
        }
        let mut closes = [0; 128];
        for (closed, &pair) in closes.iter_mut().zip(&pairs) {
            let clashes = |x: &[Cell; 2]| {
                board.tile(*x) == board.tile(pair) || x.iter().any(|x| pair.contains(x))
            };
            *closed = pairs.iter().positions(clashes).fold(0, |all, other| all | 1 << other);
        }
        let (table, choices) = (vec![0; 1 << 12], Vec::new());
        Duel {
            pairs,
            closes,
            owned,
            firsts,
            lasts,
            table,
            most_entries,
            searched: 0,
            choices,
            watch,
        }
    }

    pub fn start(&self) -> Position {
        Position { open: self.owned[0] | self.owned[1], side: 0 }
    }

    pub fn cells(&self, place: usize) -> [Cell; 2] {
        self.pairs[place]
    }

    pub fn after(&self, Position { open, side }: Position, place: usize) -> Position {
        Position { open: open & !self.closes[place], side: 1 - side }
    }

    /// The moves that look best come first.
    pub fn moves(&self, position: Position) -> Vec<usize> {
        let moves = members(position.open & self.owned[position.side]);
        moves.sorted_by_key(|&place| self.outlook(self.after(position, place))).collect()
    }

    pub fn winning_move(&mut self, position: Position) -> Result<Option<usize>, Stop> {
        for place in self.moves(position) {
            if !self.wins(self.after(position, place))? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// How many tiles have one of these places. The addition carries into each tile's last bit.
    fn tiles(&self, places: Places) -> i32 {
        let below = !self.lasts;
        (((places & below).wrapping_add(below) | places) & self.lasts).count_ones() as i32
    }

    /// A guess at how well the player to move stands. A tile with more places is safer.
    fn outlook(&self, Position { open, side }: Position) -> i32 {
        let worth = |places: Places| {
            let all_but_one = places & ((places | self.lasts) - self.firsts);
            tune(0) * self.tiles(places)
                + tune(1) * self.tiles(all_but_one)
                + tune(2) * places.count_ones() as i32
        };
        worth(open & self.owned[side]) - worth(open & self.owned[1 - side])
    }

    /// How many of `own` can be played whatever the other player does with `other`.
    fn sure_moves(&self, own: Places, other: Places, moves_first: bool) -> i32 {
        let (mut once, mut left) = (0, own);
        let mut sure = 0;
        for place in members(own) {
            if left >> place & 1 == 1 && self.closes[place] & other == 0 {
                sure += 1;
                left &= !self.closes[place];
            }
        }
        // If no move of the other's closes two of some further places, half of those can be played.
        let mut contested = i32::from(moves_first);
        for place in members(left) {
            if left >> place & 1 == 1 && self.closes[place] & once == 0 {
                contested += 1;
                once |= self.closes[place] & other;
                left &= !self.closes[place];
            }
        }
        sure + contested / 2
    }

    /// No more of these places can be played: each group that all close each other gives one.
    fn most_moves(&self, mut own: Places) -> i32 {
        let mut groups = 0;
        let by_tile = self.tiles(own);
        while own != 0 && groups < by_tile {
            let mut candidates = own;
            while let Some(place) = members(candidates).next() {
                own &= !(1 << place);
                candidates &= self.closes[place] & own;
            }
            groups += 1;
        }
        groups
    }

    fn slot(&self, key: u128) -> usize {
        let mixed = (key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (key >> 64) as u64;
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed >> (64 - self.table.len().ilog2())) as usize
    }

    fn key(position: Position) -> u128 {
        position.open | (position.side as u128) << MOST_PLACES
    }

    fn known(&self, position: Position) -> Option<bool> {
        let entry = self.table[self.slot(Self::key(position))];
        (entry & !WON == Self::key(position)).then_some(entry & WON != 0)
    }

    fn remember(&mut self, entry: u128) {
        let slot = self.slot(entry & !WON);
        self.table[slot] = entry;
    }

    /// Whether the player to move wins.
    fn wins(&mut self, position: Position) -> Result<bool, Stop> {
        let (mine, theirs) = (
            position.open & self.owned[position.side],
            position.open & self.owned[1 - position.side],
        );
        if mine == 0 || theirs == 0 {
            return Ok(mine != 0);
        } else if let Some(outcome) = self.known(position) {
            return Ok(outcome);
        } else if self.sure_moves(theirs, mine, false) >= self.most_moves(mine) {
            return Ok(false);
        } else if self.sure_moves(mine, theirs, true) > self.most_moves(theirs) {
            return Ok(true);
        }
        self.searched += 1;
        if self.searched.is_multiple_of(1 << 10) {
            self.watch.go_on()?;
            self.watch.report(|| format!("{} positions searched", self.searched));
            if 2 * self.searched > self.table.len() && self.table.len() < self.most_entries {
                let larger = vec![0; 4 * self.table.len()];
                let old = std::mem::replace(&mut self.table, larger);
                old.into_iter().filter(|entry| *entry != 0).for_each(|entry| self.remember(entry));
            }
        }
        let first = self.choices.len();
        self.list_choices(position, mine, theirs);
        let mut is_won = false;
        for at in first..self.choices.len() {
            if !self.wins(self.after(position, self.choices[at].1.into()))? {
                is_won = true;
                break;
            }
        }
        self.choices.truncate(first);
        self.remember(Self::key(position) | if is_won { WON } else { 0 });
        Ok(is_won)
    }

    /// Leaves out a move if another closes no more of one's own places and no fewer of the other's.
    fn list_choices(&mut self, position: Position, mine: Places, theirs: Places) {
        let first = self.choices.len();
        for place in members(mine) {
            let closed = self.closes[place];
            let beats = |other: usize| {
                let others = self.closes[other];
                (others & !closed & mine) | (closed & !others & theirs) == 0
                    && (other < place || (others ^ closed) & position.open != 0)
            };
            if !members(closed & mine).any(beats) {
                let outlook = -self.outlook(self.after(position, place));
                self.choices.push((outlook, place as u8));
            }
        }
        self.choices[first..].sort_unstable_by_key(|&choice| Reverse(choice));
    }
}

fn tune(x: usize) -> i32 {
    static T: std::sync::LazyLock<Vec<i32>> = std::sync::LazyLock::new(|| {
        std::env::var("T")
            .unwrap_or("6,2,1".into())
            .split(',')
            .map(|x| x.parse().unwrap())
            .collect()
    });
    T[x]
}
