//! The trivial and the basic rules. Each returns whether it made progress.

use itertools::Itertools;

use super::{Candidates, Deduction};

/// A tile has no more places than it needs.
pub fn only_place(candidates: &mut Candidates, tile: usize) -> bool {
    match candidates.places(tile) {
        places @ &[first, ..] if places.len() == candidates.left(tile) => {
            candidates.lay(Deduction::OnlyPlace, &[], first)
        }
        _ => false,
    }
}

pub fn only_option(candidates: &mut Candidates, cell: usize) -> bool {
    match *candidates.options(cell) {
        [pair] => candidates.lay(Deduction::OnlyOption, &[cell], pair),
        _ => false,
    }
}

/// The last copy of a tile, if these pairs all match it.
fn sole_tile(candidates: &Candidates, pairs: impl Iterator<Item = u16>) -> Option<usize> {
    pairs
        .map(|pair| candidates.tile(pair))
        .all_equal_value()
        .ok()
        .filter(|&tile| candidates.left(tile) == 1)
}

/// Every option of a cell is the same tile, so that tile goes nowhere else.
pub fn claimed_tile(candidates: &mut Candidates, cell: usize) -> bool {
    let options = candidates.options(cell);
    let Some(tile) = sole_tile(candidates, options.iter().copied()).filter(|_| options.len() > 1)
    else {
        return false;
    };
    let elsewhere = candidates
        .places(tile)
        .iter()
        .copied()
        .filter(|place| !options.contains(place))
        .collect_vec();
    candidates.strike(Deduction::ClaimedTile, &[cell], &[tile], &elsewhere)
}

/// A pair that overlaps every place of another tile is out.
pub fn crowding(candidates: &mut Candidates, tile: usize) -> bool {
    let places @ &[first, _, ..] = candidates.places(tile) else { return false };
    // A pair overlaps no more others than its two cells have further sides.
    if places.len() > 2 * (candidates.sides - 1) {
        return false;
    }
    let overlaps =
        |a: u16, b: u16| candidates.ends(a).iter().any(|cell| candidates.ends(b).contains(cell));
    let near =
        candidates.ends(first).into_iter().flat_map(|cell| candidates.options(cell)).copied();
    let blocking = near.filter(|&pair| {
        candidates.tile(pair) != tile && places.iter().all(|&place| overlaps(pair, place))
    });
    let blocking = blocking.collect_vec();
    candidates.strike(Deduction::Crowding, &[], &[tile], &blocking)
}

/// A pair is out if it takes both cells with which another cell could lie. That needs three cells
/// that all touch, which only hexagons do.
pub fn stranding(candidates: &mut Candidates, cell: usize) -> bool {
    let &[one, other] = candidates.options(cell) else { return false };
    let [one, other] = [one, other].map(|pair| candidates.other_end(pair, cell));
    let across = candidates.link(one, other);
    candidates.strike(Deduction::Stranding, &[cell], &[], across.as_slice())
}

/// A pair is out if it would leave a neighbour needing the same tile, or two needing one tile.
pub fn duplicate(candidates: &mut Candidates, pair: usize) -> bool {
    if !candidates.is_open(pair) {
        return false;
    }
    let pair = pair as u16;
    candidates.needy.clear();
    let [first, second] = candidates.ends(pair);
    for (end, far_end) in [(first, second), (second, first)] {
        for at in 0..candidates.options(end).len() {
            let link = candidates.options(end)[at];
            if link == pair {
                continue;
            }
            let cell = candidates.other_end(link, end);
            // A hexagon may touch both cells of the pair. It then loses two options, and is met twice.
            let far_link =
                if candidates.has_colours { None } else { candidates.link(cell, far_end) };
            let options = candidates.options(cell).iter().copied();
            let rest = options.filter(|&other| other != link && Some(other) != far_link);
            let Some(tile) = sole_tile(candidates, rest) else { continue };
            if tile == candidates.tile(pair) {
                return candidates.strike(Deduction::Duplicate, &[cell], &[tile], &[pair]);
            }
            let is_rival = |&&(other, needed): &&(usize, usize)| {
                needed == tile && other != cell && candidates.link(cell, other).is_none()
            };
            if let Some(&(other, _)) = candidates.needy.iter().find(is_rival) {
                return candidates.strike(Deduction::Duplicate, &[other, cell], &[tile], &[pair]);
            }
            candidates.needy.push((cell, tile));
        }
    }
    false
}

/// A pair that is the only link between two even areas is out: it would leave both odd.
/// This counts cells and not colours, so it holds on every lattice.
pub fn parity(candidates: &mut Candidates, _: usize) -> bool {
    let cells = candidates.graph.cells.len();
    // A depth-first search. `lowest` is the earliest cell that a cell's subtree links back to.
    let (mut order, mut lowest) = (vec![0; cells], vec![0; cells]);
    let (mut visited, mut bridges, mut path) = (0, Vec::new(), Vec::new());
    for root in 0..cells {
        path.extend((order[root] == 0).then_some((root, None, 0)));
        while let Some((cell, entry, next)) = path.pop() {
            if next == 0 {
                visited += 1;
                (order[cell], lowest[cell]) = (visited, visited);
            }
            if let Some(&pair) = candidates.options(cell).get(next) {
                path.push((cell, entry, next + 1));
                match candidates.other_end(pair, cell) {
                    other if order[other] == 0 => path.push((other, Some(pair), 0)),
                    other if entry != Some(pair) => lowest[cell] = lowest[cell].min(order[other]),
                    _ => {}
                }
            } else if let Some(entry) = entry {
                let parent = candidates.other_end(entry, cell);
                lowest[parent] = lowest[parent].min(lowest[cell]);
                let behind = visited + 1 - order[cell];
                bridges.extend((lowest[cell] == order[cell] && behind % 2 == 0).then_some(entry));
            }
        }
    }
    candidates.strike(Deduction::Parity, &[], &[], &bridges)
}
