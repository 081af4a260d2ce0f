//! Laying blank dominoes: as many as fit, and the reason why no more do.

use fastrand::Rng;
use gridproof_check::grid::{Graph, Lattice};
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

/// The fewest cells that between them touch every `allowed` pair. By König's theorem there are
/// as many as [`most_pairs`] finds, so they show that no more fit.
pub fn blockers(graph: &Graph, allowed: &[usize]) -> Vec<usize> {
    let mut partner = vec![None; graph.cells.len()];
    for pair in most_pairs(graph, allowed.iter().copied()) {
        let [a, b] = graph.pairs[pair];
        (partner[a], partner[b]) = (Some(b), Some(a));
    }
    let mut is_allowed = vec![false; graph.pairs.len()];
    allowed.iter().for_each(|&pair| is_allowed[pair] = true);

    // Walk from the uncovered black cells: to white by any pair, back by the laid domino.
    let is_black = |cell: usize| Lattice::Square.is_black(graph.cells[cell]) == Some(true);
    let cells = 0..graph.cells.len();
    let mut waiting: Vec<usize> =
        cells.clone().filter(|&cell| is_black(cell) && partner[cell].is_none()).collect();
    let mut reached = vec![false; graph.cells.len()];
    while let Some(black) = waiting.pop() {
        reached[black] = true;
        for (&white, &pair) in graph.neighbours[black].iter().zip(&graph.pairs_at[black]) {
            if is_allowed[pair] && !std::mem::replace(&mut reached[white], true) {
                waiting.extend(partner[white]);
            }
        }
    }
    cells.filter(|&cell| is_black(cell) != reached[cell]).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use gridproof_check::grid::{Board, Size};

    use super::*;

    #[test]
    fn blockers_touch_every_pair_and_are_as_few_as_the_dominoes() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..200 {
            let cells = Size { height: 6, width: 6 }.cells().filter(|_| rng.u8(..4) > 0);
            let graph = Graph::of(&Board::of_cells(Lattice::Square, cells));
            let allowed: Vec<usize> = (0..graph.pairs.len()).filter(|_| rng.u8(..5) > 0).collect();
            let blockers = blockers(&graph, &allowed);
            assert_eq!(blockers.len(), most_pairs(&graph, allowed.iter().copied()).len());
            assert!(
                allowed
                    .iter()
                    .all(|&pair| graph.pairs[pair].iter().any(|cell| blockers.contains(cell)))
            );
        }
    }
}
