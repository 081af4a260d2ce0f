//! Positions of the two-player game, and what can be told about one without searching.
//!
//! No tile is in both hands, so the places that are still open say all that matters.

use gridproof_check::grid::{Board, Cell, Tile};
use itertools::Itertools;
use num_traits::{PrimInt, WrappingAdd};

use crate::base::bits::members;

/// A place's worth, by the places that its tile has from 1 up, and by how many of the other player's
/// overlap it. Both tables were fitted to the margins of 6,000 solved positions.
const WORTH: [[i32; 6]; 3] =
    [[81, 40, 24, 14, 4, 0], [62, 31, 15, 2, -12, -20], [46, 22, 5, -10, -24, -32]];
/// What it loses, by how many places of the player's other tiles overlap it.
const CROWDING: [[i32; 5]; 3] = [[0, 14, 27, 33, 40], [0, 12, 21, 25, 25], [0, 7, 12, 15, 15]];

/// A bit for each of one player's places. Those of one tile are next to each other.
pub trait Places: PrimInt + WrappingAdd + Default + Into<u128> {}
impl Places for u64 {}
impl Places for u128 {}

#[inline(always)]
fn bit<P: Places>(place: usize) -> P {
    P::one() << place
}

/// As the player to move sees it.
#[derive(Clone, Copy)]
pub struct Position<P> {
    pub side: usize,
    pub mine: P,
    pub theirs: P,
    /// How many more moves than the other this player has put by, which nothing can touch.
    pub lead: i32,
}

/// One player's places.
pub struct Side<P> {
    pub pairs: Vec<[Cell; 2]>,
    /// What a tile on each place closes: of the player's own, itself included, and of the other's.
    closes: [(P, P); 128],
    /// What it may leave in peace, by closing the last place of the other's that overlaps it.
    frees: [(P, P); 128],
    /// The places of each place's tile.
    of_tile: [P; 128],
    /// The last place of each tile.
    lasts: P,
}

pub struct Game<P>(pub [Side<P>; 2]);

impl<P: Places> Game<P> {
    pub fn new(board: &Board, hands: [&[Tile]; 2]) -> Self {
        let places = board.places();
        let pairs = hands.map(|hand| {
            hand.iter().filter_map(|tile| places.get(tile)).flatten().copied().collect_vec()
        });
        let clash = |a: [Cell; 2], b: [Cell; 2]| {
            board.tile(a) == board.tile(b) || a.iter().any(|cell| b.contains(cell))
        };
        let set = |places: &mut dyn Iterator<Item = usize>| {
            places.fold(P::zero(), |all, place| all | bit(place))
        };
        let mut sides = [0, 1].map(|side| {
            let own = &pairs[side];
            let mut closes = [Default::default(); 128];
            for (closed, &pair) in closes.iter_mut().zip(own) {
                let among = |side: usize| {
                    set(&mut pairs[side].iter().positions(|&other| clash(other, pair)))
                };
                *closed = (among(side), among(1 - side));
            }
            let is_last = |&at: &usize| {
                own.get(at + 1).is_none_or(|&next| board.tile(next) != board.tile(own[at]))
            };
            let mut of_tile = [P::zero(); 128];
            for (places, &pair) in of_tile.iter_mut().zip(own) {
                *places = set(&mut own.iter().positions(|&it| board.tile(it) == board.tile(pair)));
            }
            Side {
                pairs: own.clone(),
                of_tile,
                closes,
                frees: closes,
                lasts: set(&mut (0..own.len()).filter(is_last)),
            }
        });
        for (side, place) in (0..2).cartesian_product(0..128) {
            let (own, other) = sides[side].closes[place];
            let near = members(own).map(|closed| sides[side].closes[closed]);
            let near = near.chain(
                members(other).map(|closed| sides[1 - side].closes[closed]).map(|(a, b)| (b, a)),
            );
            sides[side].frees[place] =
                near.fold((own, other), |all, more| (all.0 | more.0, all.1 | more.1));
        }
        Game(sides)
    }

    pub fn start(&self) -> Position<P> {
        let [mine, theirs] = [0, 1].map(|side| {
            (0..self.0[side].pairs.len()).fold(P::zero(), |all, place| all | bit(place))
        });
        Position { side: 0, mine, theirs, lead: 0 }
    }

    #[inline(always)]
    pub fn after(
        &self,
        Position { side, mine, theirs, lead }: Position<P>,
        place: usize,
    ) -> Position<P> {
        let (own, other) = self.0[side].closes[place];
        Position { side: 1 - side, mine: theirs & !other, theirs: mine & !own, lead: -lead }
    }

    /// The same, with the places that the move leaves to themselves counted in the lead.
    /// That makes many positions one, and it never pays to play such a place while others remain.
    #[inline(always)]
    pub fn simplified_after(&self, position: Position<P>, place: usize) -> Position<P> {
        let (own, other) = self.0[position.side].frees[place];
        let mut next = self.after(position, place);
        next.lead += self.0[next.side].put_by(&mut next.mine, next.theirs, other);
        next.lead -= self.0[position.side].put_by(&mut next.theirs, next.mine, own);
        next
    }

    /// A guess at how well the player to move stands.
    #[inline(always)]
    pub fn outlook(&self, Position { side, mine, theirs, lead }: Position<P>) -> i32 {
        let worth = |side: usize, places: P| {
            3 * self.0[side].tiles(places) + 2 * places.count_ones() as i32
        };
        worth(side, mine) - worth(1 - side, theirs) + 10 * lead
    }

    /// Of the positions that moves lead to, the one with the least is tried first. A quick win is
    /// worth more than a likely one, so what counts most is how few moves the other player has.
    /// The weights were tuned for the fewest positions searched, on deals of the published board.
    #[inline(always)]
    pub fn rank(&self, Position { side, mine, theirs, .. }: Position<P>, is_early: bool) -> i32 {
        let (me, them) = (&self.0[side], &self.0[1 - side]);
        let by_tiles = 34 * me.tiles(mine) - 4 * them.tiles(theirs);
        let by_places = 30 * mine.count_ones() as i32 - 16 * theirs.count_ones() as i32;
        let by_worth = if is_early { me.worth(mine, theirs) - them.worth(theirs, mine) } else { 0 };
        by_tiles + by_places + by_worth * 9 / 8
    }

    /// The outcome, if one player is sure of more moves than the other could make.
    #[inline(always)]
    pub fn foregone(&self, position: Position<P>) -> Option<bool> {
        let Position { side, mine, theirs, lead } = position;
        let (me, them) = (&self.0[side], &self.0[1 - side]);
        if mine.is_zero() && lead <= 0 {
            Some(false)
        } else if theirs.is_zero() && lead + i32::from(!mine.is_zero()) > 0 {
            Some(true)
        } else if self.outlook(position) < 0 {
            (them.sure_moves(theirs, mine, 0) >= me.most_moves(mine) + lead).then_some(false)
        } else {
            (me.sure_moves(mine, theirs, 1) + lead > them.most_moves(theirs)).then_some(true)
        }
    }

    /// Whether another move closes no more of one's own places and no fewer of the other's.
    #[inline(always)]
    pub fn is_outdone(
        &self,
        Position { side, mine, theirs, .. }: Position<P>,
        place: usize,
    ) -> bool {
        let closed = |place: usize| {
            (self.0[side].closes[place].0 & mine, self.0[side].closes[place].1 & theirs)
        };
        let (own, other) = closed(place);
        members(own).any(|rival| {
            let (its_own, its_other) = closed(rival);
            ((its_own & !own) | (other & !its_other)).is_zero()
                && (rival < place || (its_own, its_other) != (own, other))
        })
    }
}

impl<P: Places> Side<P> {
    /// How many tiles have one of these places. The addition carries into each tile's last bit.
    #[inline(always)]
    fn tiles(&self, places: P) -> i32 {
        let below = !self.lasts;
        (((places & below).wrapping_add(&below) | places) & self.lasts).count_ones() as i32
    }

    /// About how many moves these places will give, in hundredths.
    #[inline(always)]
    fn worth(&self, own: P, other: P) -> i32 {
        let worth = |place: usize| {
            let ((near, contested), tile) = (self.closes[place], self.of_tile[place] & own);
            let number = |places: P, most: u32| places.count_ones().min(most) as usize;
            let row = number(tile, 3).max(1) - 1;
            WORTH[row][number(contested & other, 5)] - CROWDING[row][number(near & own & !tile, 4)]
        };
        members(own).map(worth).sum()
    }

    /// Looks at the places `among` that the other player cannot touch. One that closes all that
    /// another such does is needless. One that is then alone is a move put by; those are counted.
    #[inline(always)]
    fn put_by(&self, own: &mut P, other: P, among: P) -> i32 {
        let mut moves = 0;
        for place in members(among & *own) {
            let (near, contested) = self.closes[place];
            if !((contested & other) | (bit::<P>(place) & !*own)).is_zero() {
                continue;
            }
            for rival in members(near & *own & !bit::<P>(place)) {
                let (its_near, its_contested) = self.closes[rival];
                if ((its_contested & other) | (near & *own & !its_near)).is_zero() {
                    *own = *own & !bit::<P>(rival);
                }
            }
            if near & *own == bit(place) {
                *own = *own & !near;
                moves += 1;
            }
        }
        moves
    }

    /// How many of `own` can be played whatever the other player does. Of places that no single
    /// move of the other's closes two of, half can; `head_start` is 1 for the player to move.
    #[inline(always)]
    fn sure_moves(&self, own: P, other: P, head_start: i32) -> i32 {
        let (mut left, mut halves) = (own, head_start);
        for place in members(own) {
            let (near, contested) = self.closes[place];
            let is_safe = ((contested & other) | (bit::<P>(place) & !left)).is_zero();
            halves += 2 * i32::from(is_safe);
            left = if is_safe { left & !near } else { left };
        }
        let mut spent = P::zero();
        while let Some(place) = members(left).next() {
            let (near, contested) = self.closes[place];
            let is_apart = (contested & spent).is_zero();
            halves += i32::from(is_apart);
            left = left & !if is_apart { near } else { bit(place) };
            spent = if is_apart { spent | contested & other } else { spent };
        }
        halves / 2
    }

    /// No more of these places can be played: a group that all close each other gives one move.
    #[inline(always)]
    fn most_moves(&self, own: P) -> i32 {
        let (mut left, mut candidates, mut groups) = (own, P::zero(), 0);
        while !left.is_zero() {
            groups += i32::from(candidates.is_zero());
            candidates = if candidates.is_zero() { left } else { candidates };
            let place = candidates.trailing_zeros() as usize % 128;
            left = left & !bit::<P>(place);
            candidates = candidates & self.closes[place].0 & left;
        }
        groups.min(self.tiles(own))
    }
}
