//! A filled board on which two cells can swap symbols, and the scoring of such swaps.
//!
//! The cost is half the sum of the squared excesses: of each domino's places, and of each symbol's
//! neighbours (see [`NumberedRules::degree_sum`]). The second kind follows from the first, but it steers
//! cells with few neighbours to the right symbols long before the dominoes would.
//!
//! Both a cell's surroundings and a symbol's excesses are rows of `LANES` numbers, one for each
//! symbol and a last for the degree, so scoring a swap takes a few vector instructions. With a
//! planted cover, its pairs are counted apart, in a second run of lanes.

use fastrand::Rng;

use crate::problems::layout::rules::NumberedRules;

/// A swap that raises the cost by 1 is taken this often in as many tries as there are free cells.
/// A large board has more ways to go wrong, so it needs a colder walk.
const UPHILL: usize = 4;

type Row<const LANES: usize> = [i16; LANES];

pub struct Swaps<const LANES: usize> {
    symbols: usize,
    degree_lane: usize,
    /// Each cell's neighbours, with the first lane of the run that the pair counts in.
    links: Vec<Vec<(usize, usize)>>,
    pub symbol: Vec<u8>,
    /// By cell: how many neighbours have each symbol, and how many there are.
    around: Vec<Row<LANES>>,
    /// By symbol: the excess of its domino with each symbol, and of its neighbours.
    excess: Vec<Row<LANES>>,
    /// The sum of the squares, which a swap always changes by an even number. The cost is half of it.
    squares: i64,
}

#[inline(always)]
pub fn may_rise(free_cells: usize, rng: &mut Rng) -> bool {
    rng.usize(..free_cells + 8) < UPHILL
}

pub fn lanes_needed(symbols: usize, has_cover: bool) -> usize {
    symbols * (1 + usize::from(has_cover)) + 1
}

impl<const LANES: usize> Swaps<LANES> {
    pub fn new(numbered: &NumberedRules, symbol: Vec<u8>, cover: &[usize]) -> Self {
        let (graph, symbols) = (&numbered.graph, numbered.alphabet.len());
        let degree_lane = lanes_needed(symbols, !cover.is_empty()) - 1;
        let mut run_of = vec![0; graph.pairs.len()];
        cover.iter().for_each(|&pair| run_of[pair] = symbols);
        let links: Vec<Vec<_>> = (graph.neighbours.iter().zip(&graph.pairs_at))
            .map(|(others, pairs)| {
                others.iter().zip(pairs).map(|(&other, &pair)| (other, run_of[pair])).collect()
            })
            .collect();

        let mut wanted = [0; LANES];
        wanted[..symbols].fill(i16::from(!cover.is_empty()) - numbered.rules.set.times as i16);
        wanted[symbols..degree_lane].fill(-1);
        wanted[degree_lane] = -(numbered.degree_sum() as i16);
        let mut excess = vec![wanted; symbols];
        let mut around = vec![[0; LANES]; symbol.len()];
        for (cell, links) in links.iter().enumerate() {
            let own = usize::from(symbol[cell]);
            around[cell][degree_lane] = links.len() as i16;
            excess[own][degree_lane] += links.len() as i16;
            for &(other, run) in links {
                around[cell][run + usize::from(symbol[other])] += 1;
                // A double is met from both its cells, and must count once.
                excess[own][run + usize::from(symbol[other])] +=
                    i16::from(symbol[cell] != symbol[other] || cell < other);
            }
        }
        let squares = excess.iter().enumerate().flat_map(|(own, row)| {
            let once =
                (0..=degree_lane).filter(move |lane| *lane == degree_lane || lane % symbols >= own);
            once.map(|lane| i64::from(row[lane]).pow(2))
        });
        let squares = squares.sum();
        Swaps { symbols, degree_lane, links, symbol, around, excess, squares }
    }

    pub fn is_balanced(&self) -> bool {
        self.squares == 0
    }

    /// How many places the doubles have too many, all together.
    pub fn excess_of_doubles(&self) -> i32 {
        let lanes = 0..self.degree_lane;
        lanes.map(|lane| i32::from(self.excess[lane % self.symbols][lane])).sum()
    }

    /// Whether the cell is part of a domino that has too many places.
    pub fn is_in_excess(&self, cell: usize) -> bool {
        let excess = &self.excess[usize::from(self.symbol[cell])];
        self.links[cell]
            .iter()
            .any(|&(other, run)| excess[run + usize::from(self.symbol[other])] > 0)
    }

    /// The partner among `cells` that is best for `cell`, and what the swap does to the cost.
    /// `bias` adds to a partner's score, in which a unit of cost counts 64.
    #[inline(always)]
    pub fn best_partner(
        &mut self,
        cell: usize,
        cells: &[usize],
        mut bias: impl FnMut(usize, u8) -> i32,
    ) -> Option<(usize, i32)> {
        let (own, mut best) = (self.symbol[cell], i64::MAX);
        self.for_each_partner(
            cell,
            cells,
            #[inline(always)]
            |other, symbol, change, _| {
                let score = 64 * change + bias(other, symbol);
                let ranked =
                    i64::from(score) << 36 | i64::from(change + (1 << 19)) << 16 | other as i64;
                best = best.min(if symbol == own { i64::MAX } else { ranked });
            },
        );
        (best != i64::MAX)
            .then(|| (best as u16 as usize, (best >> 16 & 0xf_ffff) as i32 - (1 << 19)))
    }

    /// What swapping two cells with different symbols does to the cost.
    #[inline(always)]
    pub fn change(&mut self, a: usize, b: usize) -> i32 {
        let mut only = 0;
        self.for_each_partner(a, &[b], |_, _, change, _| only = change);
        only
    }

    /// Visits each of `cells` with its symbol, and what a swap with `cell` does to the cost and to
    /// the places of doubles. Those numbers mean nothing where both have one symbol.
    ///
    /// Let the cell have symbol s and its partner t, and let d be the partner's row less the
    /// cell's. The swap adds d to the excesses of s and takes it from those of t. The domino s-t
    /// is in both, which the last term allows for.
    #[inline(always)]
    pub fn for_each_partner(
        &mut self,
        cell: usize,
        cells: &[usize],
        mut visit: impl FnMut(usize, u8, i32, i32),
    ) {
        self.hide_shared_pairs(cell, 1);
        let own = usize::from(self.symbol[cell]);
        let (mine, my_excess) = (self.around[cell], self.excess[own]);
        let second_run = (self.degree_lane > self.symbols).then_some(self.symbols);
        for &other in cells {
            let symbol = usize::from(self.symbol[other]);
            let (theirs, their_excess) = (&self.around[other], &self.excess[symbol]);
            let mut change = 0;
            for lane in 0..LANES {
                let d = theirs[lane].wrapping_sub(mine[lane]);
                let pull = my_excess[lane].wrapping_sub(their_excess[lane]).wrapping_add(d);
                change = i32::wrapping_add(change, i32::from(d) * i32::from(pull));
            }
            // Else the compiler mixes the sum with what follows, and scores lane by lane.
            let mut change = std::hint::black_box(change);
            let d = |lane: usize| i32::from(theirs[lane] - mine[lane]);
            change -=
                d(own) * d(symbol) + second_run.map_or(0, |run| d(run + own) * d(run + symbol));
            let doubles =
                d(own) - d(symbol) + second_run.map_or(0, |run| d(run + own) - d(run + symbol));
            visit(other, symbol as u8, change, doubles);
        }
        self.hide_shared_pairs(cell, -1);
    }

    /// When neighbours swap, their own pair stays the same domino, so it must not count in d.
    #[inline(always)]
    fn hide_shared_pairs(&mut self, cell: usize, by: i16) {
        for &(other, run) in &self.links[cell] {
            self.around[other][run + usize::from(self.symbol[other])] += by;
            self.around[other][run + usize::from(self.symbol[cell])] -= by;
        }
    }

    /// `change` is what [`Self::best_partner`] said of this swap.
    pub fn swap(&mut self, a: usize, b: usize, change: i32) {
        let (was_a, was_b) = (self.symbol[a], self.symbol[b]);
        self.paint(a, was_b);
        self.paint(b, was_a);
        self.squares += 2 * i64::from(change);
    }

    fn paint(&mut self, cell: usize, with: u8) {
        let old = std::mem::replace(&mut self.symbol[cell], with);
        for (symbol, by) in [(usize::from(old), -1), (usize::from(with), 1)] {
            self.excess[symbol][self.degree_lane] += by * self.links[cell].len() as i16;
            for &(other, run) in &self.links[cell] {
                let theirs = usize::from(self.symbol[other]);
                self.around[other][run + symbol] += by;
                self.excess[symbol][run + theirs] += by;
                self.excess[theirs][run + symbol] += if theirs == symbol { 0 } else { by };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gridproof_check::grid::Board;

    use super::*;
    use crate::engine::matching;
    use crate::problems::layout::tests::rules;

    #[test]
    fn the_running_cost_is_the_cost_counted_afresh() {
        let rules = rules(&Board::of(".####./######/######/.####."), 4, 3);
        let numbered = NumberedRules::new(&rules);
        let mut rng = Rng::with_seed(3);
        for cover in [vec![], matching::random_tiling(&numbered.graph, &mut rng)] {
            let mut swaps =
                Swaps::<16>::new(&numbered, (0..20).map(|cell| cell % 4).collect(), &cover);
            for _ in 0..500 {
                let (a, b) = (rng.usize(..20), rng.usize(..20));
                if let Some((partner, change)) = swaps.best_partner(a, &[b], |_, _| 0) {
                    let mut doubles = swaps.excess_of_doubles();
                    swaps.for_each_partner(a, &[b], |_, _, _, more| doubles += more);
                    swaps.swap(a, partner, change);
                    assert_eq!(swaps.excess_of_doubles(), doubles);
                }
                let fresh = Swaps::<16>::new(&numbered, swaps.symbol.clone(), &cover);
                assert_eq!((swaps.squares, &swaps.excess), (fresh.squares, &fresh.excess));
            }
        }
    }
}
