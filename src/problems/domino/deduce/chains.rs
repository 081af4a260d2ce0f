//! Forcing chains. Of a cell's only two options exactly one is laid, so pairs that are linked
//! through such cells fall into two chains, of which exactly one is laid whole.
//!
//! On hexagons the links may close an odd ring. Such a ring has no cover, so no solution is lost.

use itertools::Itertools;

use super::{Candidates, Deduction};

pub fn chains(candidates: &mut Candidates, _: usize) -> bool {
    let mut is_met = vec![false; candidates.graph.pairs.len()];
    for start in 0..is_met.len() {
        if is_met[start] || !candidates.is_open(start) {
            continue;
        }
        if candidates.is_stopped() {
            return false;
        }
        is_met[start] = true;
        let (mut chains, mut waiting) = ([Vec::new(), Vec::new()], vec![(start as u16, 0)]);
        while let Some((pair, side)) = waiting.pop() {
            chains[side].push(pair);
            for options in candidates.ends(pair).map(|cell| candidates.options(cell)) {
                let &[a, b] = options else { continue };
                let other = if a == pair { b } else { a };
                if !std::mem::replace(&mut is_met[usize::from(other)], true) {
                    waiting.push((other, 1 - side));
                }
            }
        }
        if !chains[1].is_empty()
            && (chains.iter().any(|chain| repeats(candidates, chain) || strands(candidates, chain))
                || either(candidates, &chains))
        {
            return true;
        }
    }
    false
}

/// A chain that needs a tile more often than it is left is out.
fn repeats(candidates: &mut Candidates, chain: &[u16]) -> bool {
    let uses = |tile| chain.iter().filter(|&&pair| candidates.tile(pair) == tile).count();
    let overused = chain
        .iter()
        .map(|&pair| candidates.tile(pair))
        .find(|&tile| uses(tile) > candidates.left(tile));
    overused.is_some_and(|tile| candidates.strike(Deduction::ChainRepeats, &[], &[tile], chain))
}

/// A chain is out if it takes every cell or tile that some other cell could use.
fn strands(candidates: &mut Candidates, chain: &[u16]) -> bool {
    let covers = |cell: usize| chain.iter().any(|&pair| candidates.ends(pair).contains(&cell));
    let uses_up = |tile| {
        chain.iter().filter(|&&pair| candidates.tile(pair) == tile).count() >= candidates.left(tile)
    };
    let is_lost = |pair: u16, cell| {
        covers(candidates.other_end(pair, cell)) || uses_up(candidates.tile(pair))
    };
    // Such a cell has an option that the chain overlaps, or that is one of the chain's tiles.
    let touched = chain.iter().flat_map(|&pair| {
        let [a, b] = candidates.ends(pair);
        [candidates.options(a), candidates.options(b), candidates.places(candidates.tile(pair))]
            .into_iter()
            .flatten()
    });
    let stranded = touched
        .flat_map(|&pair| candidates.ends(pair))
        .take_while(|_| !candidates.is_stopped())
        .find(|&cell| {
            !covers(cell) && candidates.options(cell).iter().all(|&pair| is_lost(pair, cell))
        });
    stranded.is_some_and(|cell| candidates.strike(Deduction::ChainStrands, &[cell], &[], chain))
}

/// A tile that is in both chains goes nowhere else.
fn either(candidates: &mut Candidates, [first, second]: &[Vec<u16>; 2]) -> bool {
    first.iter().cartesian_product(second).any(|(&a, &b)| {
        let tile = candidates.tile(a);
        tile == candidates.tile(b) && candidates.left(tile) == 1 && {
            let elsewhere = candidates
                .places(tile)
                .iter()
                .copied()
                .filter(|place| ![a, b].contains(place))
                .collect_vec();
            candidates.strike(
                Deduction::EitherChain,
                &[candidates.ends(a), candidates.ends(b)].concat(),
                &[tile],
                &elsewhere,
            )
        }
    })
}
