//! Filling the blank cells of a board in every balanced way, one cell after another.
//!
//! No domino may get more than its places. Each symbol's cells have the right sum of degrees, so
//! the board has as many pairs as the dominoes have places, and then none gets fewer either.

use super::shares::{Due, Share, Shares};
use crate::limits::Limits;
use crate::problems::layout::rules::NumberedRules;
use crate::proof::{Rejection, reject, require};

pub const MOST_BLANKS: usize = 64;
pub const MOST_SYMBOLS: usize = 16;

/// The symbol of each blank that has one, and after those each symbol itself, for the given cells.
pub type Symbols = [u8; MOST_BLANKS + MOST_SYMBOLS];

/// For at most `N` symbols. Blanks are known by their positions in the order, and sets of them
/// have a bit for each.
pub struct Filler<const N: usize> {
    pub blanks: Vec<Blank>,
    shares: Vec<Share<N>>,
    /// There is none if the given cells leave no way to go on.
    pub start: Option<Progress<N>>,
}

pub struct Blank {
    /// Its number on the board.
    pub cell: usize,
    /// Where [`Symbols`] has those of its neighbours that are given or come before it.
    filled_before: Vec<usize>,
    neighbours: u64,
    later: u64,
    /// Whether two of the later blanks are neighbours.
    has_later_pair: bool,
}

#[derive(Clone, Copy)]
pub struct Progress<const N: usize> {
    /// How many blanks have a symbol.
    pub filled: usize,
    share: u32,
    /// For each domino, either way round.
    places_left: [[u8; N]; N],
    /// For each symbol, the blanks that have a neighbour with it.
    beside: [u64; N],
    /// For each symbol, the open blanks that may still get it.
    allowed: [u64; N],
}

impl<const N: usize> Filler<N> {
    /// `order` has the number of each blank cell once.
    pub fn new(rules: &NumberedRules, order: &[usize], limits: &Limits) -> Result<Self, Rejection> {
        let (symbols, times) = (rules.alphabet.len(), u8::try_from(rules.rules.set.times));
        require!(order.len() <= MOST_BLANKS, "a tree is for at most {MOST_BLANKS} blank cells");
        require!(symbols <= N, "a tree is for at most {MOST_SYMBOLS} symbols");
        let (Some(share), Ok(times)) = (rules.share(), times) else {
            reject!("a tree needs symbols that divide the cells, and at most 255 places a domino");
        };
        let bits_beside = |cell: usize| {
            let positions = 0..order.len();
            let beside = positions.filter(|&at| rules.graph.neighbours[cell].contains(&order[at]));
            beside.map(|at| 1 << at).sum::<u64>()
        };
        let mut filler = Filler { blanks: Vec::new(), shares: Vec::new(), start: None };
        for (position, &cell) in order.iter().enumerate() {
            let slot = |&other: &usize| match rules.given[other] {
                Some(symbol) => Some(MOST_BLANKS + symbol),
                None => order[..position].iter().position(|&earlier| earlier == other),
            };
            let later = (position + 1..order.len()).map(|at| 1 << at).sum();
            filler.blanks.push(Blank {
                cell,
                filled_before: rules.graph.neighbours[cell].iter().filter_map(slot).collect(),
                neighbours: bits_beside(cell),
                later,
                has_later_pair: order[position + 1..]
                    .iter()
                    .any(|&it| bits_beside(it) & later != 0),
            });
        }
        let (Some(due), Some(places_left)) = (due(rules, share), places_left(rules, times)) else {
            return Ok(filler);
        };

        let degrees: Vec<usize> =
            order.iter().map(|&it| rules.graph.neighbours[it].len()).collect();
        let (shares, share) = Shares::of(due, &degrees, &rules.spare_symbols(), limits)?;
        let allowed = shares[share as usize].may_get;
        let mut start = Progress { filled: 0, share, places_left, beside: [0; N], allowed };
        for (cell, symbol) in rules.given.iter().enumerate() {
            if let Some(symbol) = *symbol {
                start.add_neighbour(symbol, bits_beside(cell));
            }
        }
        Ok(Filler { shares, start: (share != 0).then_some(start), ..filler })
    }

    /// With this symbol on the next blank, unless no layout goes on so.
    #[inline]
    pub fn after(
        &self,
        now: &Progress<N>,
        symbols: &Symbols,
        symbol: usize,
    ) -> Option<Progress<N>> {
        let share = self.shares[now.share as usize].next[symbol];
        if now.allowed[symbol] >> now.filled & 1 == 0 || share == 0 {
            return None;
        }
        let (blank, rest) = (&self.blanks[now.filled], &self.shares[share as usize]);
        let mut next = Progress { filled: now.filled + 1, share, ..*now };
        for &slot in &blank.filled_before {
            next.use_place(symbol, usize::from(symbols[slot]))?;
        }
        next.add_neighbour(symbol, blank.neighbours);
        let mut fillable = 0;
        for (allowed, may_get) in next.allowed.iter_mut().zip(rest.may_get) {
            *allowed &= may_get;
            fillable |= *allowed;
        }
        // Each open blank needs a symbol, each symbol its cells, and each domino its places.
        let has_room =
            |symbol: usize| next.allowed[symbol].count_ones() >= rest.cells_due[symbol].into();
        let goes_on = fillable == blank.later
            && (0..N).all(has_room)
            && (blank.has_later_pair || next.has_place_for_each_domino());
        goes_on.then_some(next)
    }
}

impl<const N: usize> Progress<N> {
    /// Once a domino has all its places, neither of its symbols can go beside the other.
    #[inline]
    fn use_place(&mut self, one: usize, other: usize) -> Option<()> {
        let left = self.places_left[one][other].checked_sub(1)?;
        (self.places_left[one][other], self.places_left[other][one]) = (left, left);
        if left == 0 {
            self.allowed[one] &= !self.beside[other];
            self.allowed[other] &= !self.beside[one];
        }
        Some(())
    }

    /// These blanks get a neighbour with the symbol.
    #[inline]
    fn add_neighbour(&mut self, symbol: usize, blanks: u64) {
        self.beside[symbol] |= blanks;
        for (allowed, left) in self.allowed.iter_mut().zip(self.places_left[symbol]) {
            *allowed &= if left == 0 { !blanks } else { u64::MAX };
        }
    }

    /// Where no two open blanks are neighbours, each further place has a cell that is filled already.
    fn has_place_for_each_domino(&self) -> bool {
        let fits = |one: usize, other: usize| self.beside[one] & self.allowed[other] != 0;
        (0..N).all(|one| {
            (0..=one).all(|other| {
                self.places_left[one][other] == 0 || fits(one, other) || fits(other, one)
            })
        })
    }
}

/// What the given cells leave for each symbol, unless they have too much or leave too much.
fn due<const N: usize>(rules: &NumberedRules, share: usize) -> Option<[Due; N]> {
    let mut due = vec![(share, rules.degree_sum()); rules.alphabet.len()];
    for (symbol, neighbours) in rules.given.iter().zip(&rules.graph.neighbours) {
        if let Some(symbol) = *symbol {
            let (cells, sum) = due.get_mut(symbol)?;
            (*cells, *sum) = (cells.checked_sub(1)?, sum.checked_sub(neighbours.len())?);
        }
    }
    let mut all = [(0, 0); N];
    for (symbol, (cells, sum)) in due.into_iter().enumerate() {
        if cells > MOST_BLANKS || sum > cells * rules.graph.lattice.sides() {
            return None;
        }
        all[symbol] = (cells as u8, sum as u16);
    }
    Some(all)
}

/// The same for each domino.
fn places_left<const N: usize>(rules: &NumberedRules, times: u8) -> Option<[[u8; N]; N]> {
    let (mut left, symbols) = ([[0; N]; N], rules.alphabet.len());
    left[..symbols].iter_mut().for_each(|row| row[..symbols].fill(times));
    for &[one, other] in &rules.graph.pairs {
        if let (Some(one), Some(other)) = (rules.given[one], rules.given[other]) {
            let fewer = left.get(one)?.get(other)?.checked_sub(1)?;
            (left[one][other], left[other][one]) = (fewer, fewer);
        }
    }
    Some(left)
}
