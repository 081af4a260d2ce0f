//! Steps of the local search under the designer's own rules.
//!
//! The balance scores every partner of a cell at once, and the scorer knows the most that each swap
//! could mend. That leaves few swaps with any hope, and only those are tried on the rules.

use fastrand::Rng;
use gridproof_check::rules::{Instance, Partial};
use itertools::Itertools;

use super::swaps::{Swaps, may_rise};
use crate::base::watch::Limits;
use crate::engine::rules::score::{Scorer, Scoring};

/// What a small step away from a rule costs, in 64ths of a unit of the balance. Rules differ in
/// what suits them, so each walk draws one.
const WEIGHTS: [i64; 4] = [96, 112, 128, 192];
/// Half a unit of the balance, so that a balanced board still costs the least.
const HIGHEST_TOLL: i32 = 128;
/// The most noise in a score, in 64ths.
const NOISE: u32 = 24;
/// Swaps that are tried on the rules in one step.
const MOST_TRIED: usize = 8;
/// If cells have twins, one step in this many still moves two cells alone.
const ALONE: u8 = 8;

/// The rules, ready for any number of walks.
pub struct Steering {
    scoring: Scoring,
    /// By cell: the one that a rule ties it to, such as its opposite. Empty if there are none.
    twins: Vec<usize>,
}

impl Steering {
    /// For boards that have the `fixed` symbols. `None` if the rules have nothing to steer by, or
    /// a limit is passed, which the solver will then report.
    pub fn new(instance: &Instance, fixed: &Partial, limits: &Limits) -> Option<Self> {
        let mut scoring = Scoring::of_rules(instance, fixed, limits).ok()?;
        if scoring.is_empty() {
            return None;
        }
        let (cells, symbols) = (fixed.len(), instance.values_of(0).len());
        let mut rng = Rng::with_seed(0);
        let mut board = (0..cells).map(|cell| cell % symbols).collect_vec();
        rng.shuffle(&mut board);
        let swap = |board: &[usize]| {
            let (a, b) = (rng.usize(..cells), rng.usize(..cells));
            [(a, board[b]), (b, board[a])].into_iter().dedup().collect()
        };
        scoring.even_out(board, swap, limits).ok()?;
        Some(Steering { twins: scoring.twins().unwrap_or_default(), scoring })
    }
}

/// A cell and its symbol.
pub type Marked = (usize, u8);

/// A partner for the cell. Scores are in 64ths of a unit of the balance.
#[derive(Clone, Copy, Default)]
struct Offer {
    other: u32,
    /// What the swap does to the balance.
    change: i32,
    /// With all but the rules.
    score: i32,
}

/// The rules' side of one walk.
pub struct Guide<'a> {
    scorer: Scorer<'a>,
    weight: i64,
    /// What a further place of a double costs, in 256ths. Rules tend to make doubles too rare or too
    /// common, so this rises while they have too many places, and falls while they have too few.
    toll: i32,
    /// By cell: its twin if both are free, and else itself. Empty if this walk takes no twins along.
    twins: Vec<usize>,
    offers: Vec<Offer>,
    /// Offers, each with the best score that the rules could give it.
    hopes: Vec<(i64, Offer)>,
}

impl<'a> Guide<'a> {
    pub fn new(steering: &'a Steering, symbols: &[u8], free: &[usize], rng: &mut Rng) -> Self {
        let mut twins = Vec::new();
        // Being tied does not always mean that two cells should move together.
        if !steering.twins.is_empty() && rng.u8(..4) > 0 {
            twins.extend(0..symbols.len());
            free.iter().for_each(|&cell| twins[steering.twins[cell]] = cell);
        }
        Guide {
            scorer: Scorer::new(&steering.scoring, symbols.iter().map(|&symbol| symbol.into())),
            weight: WEIGHTS[rng.usize(..WEIGHTS.len())],
            toll: 0,
            twins,
            offers: vec![Offer::default(); free.len() + 1],
            hopes: Vec::new(),
        }
    }

    pub fn is_content(&self) -> bool {
        self.scorer.cost() == 0
    }

    pub fn blames(&self, cell: usize) -> bool {
        self.scorer.blame(cell) > 0
    }

    /// The swaps to make next, which the guide takes as made: none, one with `cell`, or that and
    /// the swap of the two cells' twins. `further` is what else a swap costs.
    #[inline(always)]
    pub fn choose<const LANES: usize>(
        &mut self,
        swaps: &mut Swaps<LANES>,
        (cell, free): (usize, &[usize]),
        further: impl Fn(Marked, Marked) -> i32,
        rng: &mut Rng,
    ) -> [Option<[usize; 2]>; 2] {
        // Drawing the allowed rise first saves trying the swaps that cannot come within it.
        let mut limit = rng.i64(0..64);
        while may_rise(free.len(), rng) {
            limit += 64;
        }
        if rng.u8(..8) == 0 {
            let toll = self.toll + swaps.excess_of_doubles();
            self.toll = toll.clamp(-HIGHEST_TOLL, HIGHEST_TOLL);
        }
        let with_twins = !self.twins.is_empty() && rng.u8(..ALONE) > 0;
        self.find_hopes(swaps, (cell, free), &further, limit, rng.u32(..) | 1);

        for _ in 0..MOST_TRIED {
            let Some(best) = self.hopes.iter().position_min_by_key(|(hope, _)| *hope) else {
                break;
            };
            let (_, Offer { other, change, mut score }) = self.hopes.swap_remove(best);
            let pair = [cell, other as usize];
            let twins = with_twins.then(|| self.twins_of(pair, &swaps.symbol)).flatten();
            let changes = |swaps: &Swaps<LANES>, [a, b]: [usize; 2]| {
                [(a, swaps.symbol[b].into()), (b, swaps.symbol[a].into())]
            };
            let rise = if let Some([a, b]) = twins {
                swaps.swap(pair[0], pair[1], change);
                score +=
                    64 * swaps.change(a, b) + further((a, swaps.symbol[a]), (b, swaps.symbol[b]));
                swaps.swap(pair[0], pair[1], -change);
                if i64::from(score) - self.weighed(self.scorer.cost()) > 2 * limit {
                    continue;
                }
                self.scorer
                    .try_change([changes(swaps, pair), changes(swaps, [a, b])].as_flattened())
            } else {
                self.scorer.try_change(&changes(swaps, pair))
            };
            if i64::from(score) + self.weighed(rise) <= limit << u8::from(twins.is_some()) {
                self.scorer.keep();
                return [Some(pair), twins];
            }
            self.scorer.undo();
        }
        [None, None]
    }

    #[inline(always)]
    fn find_hopes<const LANES: usize>(
        &mut self,
        swaps: &mut Swaps<LANES>,
        (cell, free): (usize, &[usize]),
        further: impl Fn(Marked, Marked) -> i32,
        limit: i64,
        salt: u32,
    ) {
        let (own, highest) = (swaps.symbol[cell], limit + self.weighed(self.scorer.cost()));
        let toll = self.toll / 4;
        let (offers, mut number) = (&mut self.offers[..], 0);
        // Each offer is written down, and a bad one is overwritten: that needs no branch.
        swaps.for_each_partner(
            cell,
            free,
            #[inline(always)]
            |other, theirs, change, doubles| {
                let score = 64 * change + toll * doubles + further((cell, own), (other, theirs));
                offers[number] = Offer { other: other as u32, change, score };
                number += usize::from((i64::from(score) <= highest) & (theirs != own));
            },
        );
        self.hopes.clear();
        let (scorer, mut hopes) = (&self.scorer, std::mem::take(&mut self.hopes));
        let own_relief = scorer.most_relief() + scorer.most_relief_from(cell);
        for &(mut offer) in &self.offers[..number] {
            let other = offer.other as usize;
            offer.score += (((offer.other + 1).wrapping_mul(salt) >> 26) * NOISE / 64) as i32;
            let relief = own_relief
                + scorer.most_relief_from(other)
                + scorer.most_relief_by(cell, swaps.symbol[other].into())
                + scorer.most_relief_by(other, own.into());
            let hope = i64::from(offer.score) - self.weighed(relief);
            if hope <= limit {
                hopes.push((hope, offer));
            }
        }
        self.hopes = hopes;
    }

    /// The twins of two cells, if they are two others and have different symbols.
    fn twins_of(&self, pair: [usize; 2], symbols: &[u8]) -> Option<[usize; 2]> {
        let [a, b] = pair.map(|cell| self.twins[cell]);
        let are_free = self.twins[a] != a && self.twins[b] != b;
        (are_free && a != pair[1] && symbols[a] != symbols[b]).then_some([a, b])
    }

    #[inline(always)]
    fn weighed(&self, cost: i64) -> i64 {
        (self.weight * cost) >> Scoring::STEP.ilog2()
    }
}
