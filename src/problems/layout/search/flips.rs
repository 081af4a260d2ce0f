//! Flips: two dominoes of a cover that lie side by side, and can be laid across instead.
//!
//! ```text
//!  0-1      0 1
//!           | |
//!  1-2      1 2
//! ```
//!
//! That takes the same symbol on two opposite cells of the four. Flips are the commonest cause of
//! a second cover: each can double the number of covers, and 56 hexagons often have hundreds.

use crate::problems::layout::rules::NumberedRules;

/// Counts the flips of a planted cover while cells swap symbols.
pub struct Flips {
    /// By cell: the cells that make a flip if they have its symbol.
    opposite: Vec<Vec<usize>>,
    /// By cell and symbol: how many of those have the symbol.
    showing: Vec<Vec<i32>>,
    count: i32,
}

impl Flips {
    pub fn new(numbered: &NumberedRules, symbols: &[u8], cover: &[usize]) -> Self {
        let graph = &numbered.graph;
        let mut partner = vec![None; symbols.len()];
        for [a, b] in cover.iter().map(|&pair| graph.pairs[pair]) {
            (partner[a], partner[b]) = (Some(b), Some(a));
        }
        let mut opposite = vec![Vec::new(); symbols.len()];
        let mut showing = vec![vec![0; numbered.alphabet.len()]; symbols.len()];
        let mut ends = 0;
        for (cell, own) in partner.iter().enumerate() {
            let Some(own) = *own else { continue };
            for &beside in graph.neighbours[cell].iter().filter(|&&beside| beside != own) {
                let Some(far) = partner[beside] else { continue };
                if graph.neighbours[own].contains(&far) {
                    opposite[cell].push(far);
                    showing[cell][usize::from(symbols[far])] += 1;
                    ends += i32::from(symbols[cell] == symbols[far]);
                }
            }
        }
        Flips { opposite, showing, count: ends / 2 }
    }

    pub fn are_gone(&self) -> bool {
        self.count == 0
    }

    pub fn involve(&self, cell: usize, symbol: u8) -> bool {
        self.showing[cell][usize::from(symbol)] > 0
    }

    /// How many more there are once two cells have swapped their different symbols.
    #[inline(always)]
    pub fn change(&self, (a, was_a): (usize, u8), (b, was_b): (usize, u8)) -> i32 {
        let showing = |cell: usize, symbol| self.showing[cell][usize::from(symbol)];
        // Neither cell finds its new symbol on the other, which has given it up.
        let between = 2 * i32::from(self.opposite[a].contains(&b));
        showing(a, was_b) - showing(a, was_a) + showing(b, was_a) - showing(b, was_b) - between
    }

    pub fn swap(&mut self, a: (usize, u8), b: (usize, u8)) {
        self.count += self.change(a, b);
        for ((cell, old), (_, new)) in [(a, b), (b, a)] {
            for &other in &self.opposite[cell] {
                self.showing[other][usize::from(old)] -= 1;
                self.showing[other][usize::from(new)] += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gridproof_check::grid::{Board, Graph};
    use itertools::Itertools;

    use super::*;
    use crate::engine::matching;
    use crate::problems::layout::tests::rules;

    /// The ways to lay two dominoes of the cover afresh on their own four cells.
    fn ways_across(graph: &Graph, symbols: &[u8], cover: &[usize]) -> usize {
        let laid = cover.iter().map(|&pair| graph.pairs[pair]);
        let corners =
            laid.array_combinations().flat_map(|[[a, b], [c, d]]| [[a, b, c, d], [a, b, d, c]]);
        corners
            .filter(|&[a, b, c, d]| {
                graph.neighbours[a].contains(&c) && graph.neighbours[b].contains(&d)
            })
            .map(|[a, b, c, d]| {
                usize::from(symbols[a] == symbols[d]) + usize::from(symbols[b] == symbols[c])
            })
            .sum()
    }

    #[test]
    fn the_running_count_is_the_number_of_flips() {
        let mut rng = fastrand::Rng::with_seed(1);
        for board in ["####/####/####", "hex:#.#.#.#./.#.#.#.#/#.#.#.#."] {
            let rules = rules(&Board::of(board), 3, 1);
            let numbered = NumberedRules::new(&rules);
            let cover = matching::random_tiling(&numbered.graph, &mut rng);
            let mut symbols = (0..12).map(|cell| cell % 3).collect_vec();
            let (mut flips, mut most) = (Flips::new(&numbered, &symbols, &cover), 0);
            for _ in 0..200 {
                let (a, b) = (rng.usize(..12), rng.usize(..12));
                if symbols[a] != symbols[b] {
                    flips.swap((a, symbols[a]), (b, symbols[b]));
                    symbols.swap(a, b);
                }
                assert_eq!(flips.count as usize, ways_across(&numbered.graph, &symbols, &cover));
                most = most.max(flips.count);
            }
            assert!(most > 1, "{board}");
        }
    }
}
