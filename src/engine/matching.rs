//! Laying blank dominoes: as many as fit, and the reason why no more do.

use std::iter::successors;

use fastrand::Rng;
use gridproof_check::grid::Graph;
use gridproof_check::problems::domino::Barrier;
use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

/// As many of the `allowed` pairs as can be chosen without overlap.
pub fn most_pairs(graph: &Graph, allowed: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut network = UnGraph::<(), usize>::default();
    let nodes: Vec<NodeIndex> = graph.cells.iter().map(|_| network.add_node(())).collect();
    for pair in allowed {
        let [a, b] = graph.pairs[pair];
        network.add_edge(nodes[a], nodes[b], pair);
    }
    let matching = maximum_matching(&network);
    matching.edges().filter_map(|(a, b)| Some(network[network.find_edge(a, b)?])).collect()
}

/// As many pairs as fit, chosen and ordered at random.
pub fn random_tiling(graph: &Graph, rng: &mut Rng) -> Vec<usize> {
    let mut pairs: Vec<usize> = (0..graph.pairs.len()).collect();
    rng.shuffle(&mut pairs);
    let mut tiling = most_pairs(graph, pairs);
    rng.shuffle(&mut tiling);
    tiling
}

/// A largest laying, and the steps that the allowed pairs offer.
struct Laying {
    /// By cell: the other cell of its domino.
    partner: Vec<Option<usize>>,
    /// By cell: the cells with which it makes an allowed pair.
    joined: Vec<Vec<usize>>,
}

impl Laying {
    fn largest(graph: &Graph, allowed: &[usize]) -> Self {
        let mut partner = vec![None; graph.cells.len()];
        for pair in most_pairs(graph, allowed.iter().copied()) {
            let [a, b] = graph.pairs[pair];
            (partner[a], partner[b]) = (Some(b), Some(a));
        }
        let mut joined = vec![Vec::new(); graph.cells.len()];
        for [a, b] in allowed.iter().map(|&pair| graph.pairs[pair]) {
            joined[a].push(b);
            joined[b].push(a);
        }
        Laying { partner, joined }
    }
}

/// The fewest cells that between them touch every `allowed` pair. By König's theorem there are
/// as many as [`most_pairs`] finds, so they show that no more fit.
///
/// This is for lattices with two colours. Hexagons need a [`barrier`].
pub fn blockers(graph: &Graph, allowed: &[usize]) -> Vec<usize> {
    let Laying { partner, joined } = Laying::largest(graph, allowed);

    // Walk from the uncovered black cells: to white by any pair, back by the laid domino.
    let is_black = |cell: usize| graph.lattice.is_black(graph.cells[cell]) == Some(true);
    let cells = 0..graph.cells.len();
    let mut waiting: Vec<usize> =
        cells.clone().filter(|&cell| is_black(cell) && partner[cell].is_none()).collect();
    let mut reached = vec![false; graph.cells.len()];
    while let Some(black) = waiting.pop() {
        reached[black] = true;
        for &white in &joined[black] {
            if !std::mem::replace(&mut reached[white], true) {
                waiting.extend(partner[white]);
            }
        }
    }
    cells.filter(|&cell| is_black(cell) != reached[cell]).collect()
}

/// A barrier that lets no more of the `allowed` pairs be chosen than [`most_pairs`] finds.
///
/// By Gallai and Edmonds's theorem it is the cells that every largest laying covers, and that lie
/// beside a cell that some largest laying leaves bare.
pub fn barrier(graph: &Graph, allowed: &[usize]) -> Barrier {
    let Laying { partner, joined } = Laying::largest(graph, allowed);
    let cells = 0..graph.cells.len();
    // Shifting dominoes along a path from a bare cell can leave the path's last cell bare instead.
    let mut can_be_bare: Vec<bool> = partner.iter().map(Option::is_none).collect();
    let mut waiting: Vec<usize> = cells.clone().filter(|&cell| can_be_bare[cell]).collect();
    let mut reached_from: Vec<Option<usize>> = vec![None; graph.cells.len()];
    // Any cell of an odd ring can be its bare one, so a ring counts as one cell: its base.
    let mut base: Vec<usize> = cells.clone().collect();
    while let Some(cell) = waiting.pop() {
        for &other in &joined[cell] {
            let mut freed = Vec::new();
            if can_be_bare[other] && base[other] != base[cell] {
                let back = |&at: &usize| Some(base[reached_from[partner[at]?]?]);
                let [mut one_way, mut other_way]: [Vec<usize>; 2] =
                    [cell, other].map(|end| successors(Some(base[end]), back).collect());
                // The ring closes where the two ways back to the bare cell meet.
                let mut meeting = base[cell];
                while let Some(shared) = one_way.pop_if(|at| Some(&*at) == other_way.last()) {
                    other_way.pop();
                    meeting = shared;
                }
                let mut ring = [one_way, other_way].concat();
                freed.extend(ring.iter().filter_map(|&at| partner[at]));
                ring.extend(&freed);
                ring.sort_unstable();
                for base in base.iter_mut().filter(|base| ring.binary_search(base).is_ok()) {
                    *base = meeting;
                }
            } else if !can_be_bare[other] && reached_from[other].is_none() {
                reached_from[other] = Some(cell);
                freed.extend(partner[other]);
            }
            freed.iter().for_each(|&cell| can_be_bare[cell] = true);
            waiting.extend(freed);
        }
    }
    let in_barrier = cells.filter(|&cell| reached_from[cell].is_some() && !can_be_bare[cell]);
    Barrier(in_barrier.map(|cell| graph.cells[cell]).collect())
}

#[cfg(test)]
mod tests {
    use gridproof_check::grid::{Board, Cell, Lattice, Size};
    use itertools::Itertools;

    use super::*;

    /// A ragged board, and most of its pairs.
    fn random_board(lattice: Lattice, size: Size, rng: &mut Rng) -> (Board, Graph, Vec<usize>) {
        let cells = size.cells().filter(|&cell| lattice.are_aligned(Cell::new(0, 0), cell));
        let board = Board::of_cells(lattice, cells.filter(|_| rng.u8(..4) > 0));
        let (graph, odds) = (Graph::of(&board), rng.u8(2..8));
        let allowed = (0..graph.pairs.len()).filter(|_| rng.u8(..odds) > 0).collect();
        (board, graph, allowed)
    }

    #[test]
    fn blockers_touch_every_pair_and_are_as_few_as_the_dominoes() {
        let mut rng = Rng::with_seed(1);
        for lattice in [Lattice::Square, Lattice::Triangle].repeat(100) {
            let (_, graph, allowed) = random_board(lattice, Size { height: 6, width: 6 }, &mut rng);
            let blockers = blockers(&graph, &allowed);
            assert_eq!(blockers.len(), most_pairs(&graph, allowed.iter().copied()).len());
            let is_touched =
                |&pair: &usize| graph.pairs[pair].iter().any(|cell| blockers.contains(cell));
            assert!(allowed.iter().all(is_touched));
        }
    }

    #[test]
    fn the_barrier_allows_just_as_many_dominoes_as_fit() {
        let mut rng = Rng::with_seed(2);
        for lattice in [Lattice::Square, Lattice::Triangle, Lattice::Hex, Lattice::Hex].repeat(150)
        {
            let size = Size { height: rng.usize(2..9), width: rng.usize(4..18) };
            let (board, graph, allowed) = random_board(lattice, size, &mut rng);
            let pairs = allowed.iter().map(|&pair| graph.cells_of(pair)).collect_vec();
            let fit = most_pairs(&graph, allowed.iter().copied()).len();
            assert_eq!(barrier(&graph, &allowed).most_tiles(&board, &pairs), fit, "{board}");
        }
    }

    fn most_by_brute_force(pairs: &[[Cell; 2]]) -> usize {
        let Some((first, rest)) = pairs.split_first() else { return 0 };
        let apart =
            rest.iter().copied().filter(|pair| !pair.iter().any(|cell| first.contains(cell)));
        most_by_brute_force(rest).max(1 + most_by_brute_force(&apart.collect_vec()))
    }

    #[test]
    fn no_barrier_rules_out_dominoes_that_fit() {
        let mut rng = Rng::with_seed(3);
        for lattice in Lattice::ALL.repeat(15) {
            let size = Size { height: 3, width: if lattice == Lattice::Hex { 6 } else { 3 } };
            let (board, graph, allowed) = random_board(lattice, size, &mut rng);
            let pairs = allowed.iter().map(|&pair| graph.cells_of(pair)).collect_vec();
            let barriers =
                board.cells().powerset().map(|cells| Barrier(cells.into_iter().collect()));
            let tightest = barriers.map(|barrier| barrier.most_tiles(&board, &pairs)).min();
            assert_eq!(tightest, Some(most_by_brute_force(&pairs)), "{board}");
        }
    }
}
