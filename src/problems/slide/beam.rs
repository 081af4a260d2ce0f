//! A beam search, which finds some solution of a tray that has too many states to find the shortest.

use std::collections::BTreeMap;

use gridproof_check::grid::{Cell, Lattice};
use gridproof_check::proof::moves::{Line, Moves, Store};
use itertools::Itertools;

use super::moves::TrayMoves;
use super::rules::{Level, Metric};
use super::search::way_to;
use crate::base::watch::Watch;
use crate::engine::states::ensure_running_at;

pub struct BeamSearch<'a> {
    moves: &'a TrayMoves<'a>,
    /// By the target's square, and then by square: how much it helps to have that square empty.
    weights: Vec<Vec<u32>>,
    most_states: usize,
}

impl<'a> BeamSearch<'a> {
    pub fn new(level: &Level, moves: &'a TrayMoves, most_states: usize) -> Self {
        BeamSearch { moves, weights: weights(level), most_states }
    }

    /// A solution of at most `longest` moves, if one turns up before the watch stops.
    pub fn run(&self, width: usize, longest: usize, watch: &Watch) -> Option<Line> {
        let start = self.moves.start();
        let mut store = Store::new(start.len());
        let mut layer = vec![store.add(&start, 0).0];
        for label in 1..=longest as u16 {
            let mut next = Store::new(start.len());
            for &place in &layer {
                watch.ensure_running().ok()?;
                self.moves.moves(store.state(place), &mut |moved| {
                    if store.find(moved).is_none() {
                        next.add(moved, 0);
                    }
                });
                if store.len() + next.len() > self.most_states {
                    return None;
                }
            }
            if let Some(won) = (0..next.len()).find(|&place| self.moves.is_won(next.state(place))) {
                let (place, _) = store.add(next.state(won), label);
                return Some(way_to(self.moves, &store, place));
            }
            let kept = self.least_blocked(&next, width, watch)?;
            layer = kept.into_iter().map(|place| store.add(next.state(place), label).0).collect();
            layer.first()?;
        }
        None
    }

    /// Keeping `width` states for each square of the target stops the beam from crowding into one
    /// blind alley.
    fn least_blocked(&self, states: &Store, width: usize, watch: &Watch) -> Option<Vec<usize>> {
        let mut by_target: BTreeMap<u8, Vec<_>> = BTreeMap::new();
        for place in 0..states.len() {
            ensure_running_at(place, watch).ok()?;
            let state = states.state(place);
            // Ties fall by a scramble of the place, or the beam would fill with near copies.
            let scramble = (place as u32).wrapping_mul(0x9e37_79b9);
            by_target.entry(state[0]).or_default().push((self.blockage(state), scramble, place));
        }
        let best = by_target.into_values().flat_map(|ranked| ranked.into_iter().k_smallest(width));
        Some(best.map(|(_, _, place)| place).collect())
    }

    fn blockage(&self, state: &[u8]) -> u32 {
        let taken = self.moves.taken(state);
        let weights = self.weights[usize::from(state[0])].iter().enumerate();
        weights.map(|(square, weight)| weight * (taken >> square & 1) as u32).sum()
    }
}

/// The squares that the target needs for its next step count most.
fn weights(level: &Level) -> Vec<Vec<u32>> {
    let by_steps = Level { metric: Metric::Step, ..level.clone() };
    let (tray, size) = (TrayMoves::new(&by_steps), level.board.size());
    let target = &tray.pieces[0];
    let steps_left = |corner| tray.ways_to_goal[size.index(corner)].as_ref().map(|way| way.moves);
    let weights_at = |corner| {
        let beside = by_steps.reach(target, corner, |_| true).into_iter();
        let nearer = beside.filter(|&next| steps_left(next) < steps_left(corner));
        let covered = nearer.flat_map(|next| target.at(next));
        let needed = covered.filter(|cell| !target.at(corner).contains(cell)).collect_vec();
        let weight = |cell: Cell| {
            let distance = needed.iter().map(|&other| Lattice::Square.distance(other, cell)).min();
            distance.map_or(0, |distance| 60 / (distance as u32 + 1))
        };
        size.cells().map(weight).collect()
    };
    size.cells().map(weights_at).collect()
}
