//! Perfect play for two: alpha-beta with a table.

use gridproof_check::grid::{Board, Cell, Tile};
use itertools::Itertools;

use super::position::{Game, Places, Position};
use crate::base::bits::members;
use crate::base::watch::{Stop, Watch};

/// The most places that one player may have.
pub const MOST_PLACES: usize = 128;

/// A position with fewer open places than this is near the end.
const ENDING: u32 = 23;
/// With so many, it pays to weigh each place before choosing a move.
const EARLY: u32 = 48;
/// What it adds to a move that it was the last to win at its depth.
const KILLER: i32 = 16;

/// Play by the pairs of the board, whatever the width of the sets.
pub trait Player {
    /// The moves after those `played`. The ones that look best come first.
    fn moves(&self, played: &[[Cell; 2]]) -> Vec<[Cell; 2]>;

    fn winning_move(&mut self, played: &[[Cell; 2]]) -> Result<Option<[Cell; 2]>, Stop>;
}

/// The table takes at most `megabytes`, and a quarter more while it grows.
pub fn player<'a>(
    board: &Board,
    hands: [&[Tile]; 2],
    megabytes: usize,
    watch: &'a Watch,
) -> Box<dyn Player + 'a> {
    let places =
        |hand: &[Tile]| board.pairs().filter(|&pair| hand.contains(&board.tile(pair))).count();
    if hands.into_iter().all(|hand| places(hand) <= 64) {
        Box::new(AlphaBeta::<u64>::new(Game::new(board, hands), megabytes, watch))
    } else {
        Box::new(AlphaBeta::<u128>::new(Game::new(board, hands), megabytes, watch))
    }
}

/// The player to move loses with a lead of `lost` or less, and wins with `won` or more.
#[derive(Clone, Copy, Default)]
struct Entry<P> {
    key: (P, P, u8),
    lost: i8,
    won: i8,
}

struct AlphaBeta<'a, P> {
    game: Game<P>,
    /// A newer entry pushes an older one out.
    table: Vec<Entry<P>>,
    /// For positions near the end. Searching one again is quicker than waiting for main memory.
    endings: Vec<Entry<P>>,
    most_entries: usize,
    searched: usize,
    /// The moves of each position on the path, with their ranks in the high bits.
    choices: Vec<i32>,
    /// By depth: the last move that won.
    killers: [usize; 256],
    depth: u8,
    watch: &'a Watch,
    /// Once this is set, outcomes mean nothing.
    stop: Option<Stop>,
}

impl<P: Places> Player for AlphaBeta<'_, P> {
    fn moves(&self, played: &[[Cell; 2]]) -> Vec<[Cell; 2]> {
        let position = self.replay(played);
        let rank = |&place: &usize| self.game.rank(self.game.after(position, place), true);
        members(position.mine)
            .sorted_by_key(rank)
            .map(|place| self.game.0[position.side].pairs[place])
            .collect()
    }

    fn winning_move(&mut self, played: &[[Cell; 2]]) -> Result<Option<[Cell; 2]>, Stop> {
        let (position, moves) = (self.replay(played), self.moves(played));
        let best = moves.into_iter().find(|pair| {
            let place = self.game.0[position.side].pairs.iter().position(|other| other == pair);
            place.is_some_and(|place| {
                !self.game.is_outdone(position, place)
                    && !self.wins_here(self.game.simplified_after(position, place))
            })
        });
        self.stop.clone().map_or(Ok(best), Err)
    }
}

impl<'a, P: Places> AlphaBeta<'a, P> {
    fn new(game: Game<P>, megabytes: usize, watch: &'a Watch) -> Self {
        let (table, most_entries) =
            (vec![Entry::default(); 1 << 12], (megabytes << 20) / size_of::<Entry<P>>());
        let endings = vec![Entry::default(); 1 << 14];
        AlphaBeta {
            game,
            table,
            endings,
            most_entries,
            searched: 0,
            choices: Vec::new(),
            killers: [MOST_PLACES; 256],
            depth: 0,
            watch,
            stop: None,
        }
    }

    fn replay(&self, played: &[[Cell; 2]]) -> Position<P> {
        played.iter().fold(self.game.start(), |position, pair| {
            let place = self.game.0[position.side].pairs.iter().position(|other| other == pair);
            place.map_or(position, |place| self.game.after(position, place))
        })
    }

    fn wins_here(&mut self, position: Position<P>) -> bool {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") {
            #[allow(unsafe_code)]
            // SAFETY: the processor has just said that it has both.
            return unsafe { self.wins_with_popcnt(position) };
        }
        self.wins(position, Self::wins_here)
    }

    /// The same code, with an instruction for counting bits.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1")]
    fn wins_with_popcnt(&mut self, position: Position<P>) -> bool {
        self.wins(position, |search, next| search.wins_with_popcnt(next))
    }

    /// Whether the player to move wins.
    #[inline(always)]
    fn wins(
        &mut self,
        position: Position<P>,
        wins: impl Fn(&mut Self, Position<P>) -> bool,
    ) -> bool {
        let Position { side, mine, theirs, lead } = position;
        let key = (mine, theirs, side as u8 + 1);
        if let Some(outcome) = self.game.foregone(position) {
            return outcome;
        }
        let known = *self.entry(key);
        let mut entry =
            if known.key == key { known } else { Entry { key, lost: i8::MIN, won: i8::MAX } };
        if lead <= entry.lost.into() || lead >= entry.won.into() {
            return lead >= entry.won.into();
        }
        self.searched += 1;
        if self.searched.is_multiple_of(1 << 10) {
            self.poll_and_grow();
        }
        let (first, depth) = (self.choices.len(), usize::from(self.depth));
        let is_early = mine.count_ones() + theirs.count_ones() >= EARLY;
        for place in members(mine) {
            let rank = self.game.rank(self.game.after(position, place), is_early)
                - KILLER * i32::from(self.killers[depth] == place);
            self.choices.push(rank << 8 | place as i32);
        }
        self.depth = self.depth.wrapping_add(1);
        // With no place left, a move that was put by has to be spent.
        let mut is_won = mine.is_zero()
            && !wins(self, Position { side: 1 - side, mine: theirs, theirs: mine, lead: 1 - lead });
        // The first move mostly wins or none does, so the rest are sorted only when needed.
        let best = self.choices[first..].iter().position_min().unwrap_or(0);
        for at in first..self.choices.len() {
            match at - first {
                0 => self.choices.swap(first, first + best),
                1 => self.choices[at..].sort_unstable(),
                _ => {}
            }
            let place = self.choices[at] as usize % 128;
            if self.stop.is_some()
                || !self.game.is_outdone(position, place)
                    && !wins(self, self.game.simplified_after(position, place))
            {
                (is_won, self.killers[depth]) = (true, place);
                break;
            }
        }
        self.choices.truncate(first);
        self.depth = depth as u8;
        *(if is_won { &mut entry.won } else { &mut entry.lost }) = lead as i8;
        *self.entry(key) = entry;
        is_won
    }

    #[inline(always)]
    fn entry(&mut self, (mine, theirs, side): (P, P, u8)) -> &mut Entry<P> {
        let fold = |places: P| places.into() as u64 ^ (places.into() >> 64) as u64;
        let mixed =
            (fold(mine) ^ u64::from(side) << 62).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ fold(theirs);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let is_ending = mine.count_ones() + theirs.count_ones() < ENDING;
        let table = if is_ending { &mut self.endings } else { &mut self.table };
        let slot = mixed >> (64 - table.len().trailing_zeros());
        &mut table[slot as usize]
    }

    /// The table starts small, since it is fastest while it fits the processor's cache.
    #[cold]
    fn poll_and_grow(&mut self) {
        self.stop = self.watch.ensure_running().err();
        self.watch.report(|| format!("{} positions searched", self.searched));
        let has_room = 4 * self.table.len() <= self.most_entries;
        if self.stop.is_none() && has_room && self.searched > 4 * self.table.len() {
            let larger = vec![Entry::default(); 4 * self.table.len()];
            let old = std::mem::replace(&mut self.table, larger);
            old.into_iter()
                .filter(|entry| entry.key.2 != 0)
                .for_each(|entry| *self.entry(entry.key) = entry);
        }
    }
}
