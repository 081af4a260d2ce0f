//! How far a draft is from being a good puzzle, and which cells are to blame.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::GenerationPlan;
use super::draft::{BoardToFill, Draft};
use super::steering::Steering;
use crate::base::watch::Watch;
use crate::problems::domino::deduce::Candidates;
use crate::problems::domino::search::{Coverer, Deal, PATIENCE, rank};

/// Further solutions are counted up to this many.
const MOST_OTHER_COVERS: usize = 6;
/// The most that solving can charge, and the most that easy starts can.
const UNSOLVED: f64 = 3.0;
const EASY_START: f64 = 6.0;

pub struct Scorer<'a> {
    pub to_fill: &'a BoardToFill,
    plan: &'a GenerationPlan,
    watch: &'a Watch,
    coverer: Coverer<'a>,
    /// The range of difficulties, as powers of two.
    range: (f64, f64),
    deal: Deal,
    /// For each tile of the set, its number in the hand.
    in_hand: Vec<Option<u16>>,
    /// For each tile of the set. Given cells may turn a tile into one that a given hand lacks.
    may_be_used: Vec<bool>,
    /// For each tile of the hand, one of its cells and its number of places.
    tiles: Vec<(usize, u32)>,
    /// The cells to blame for the last draft's cost.
    pub blamed: Vec<usize>,
    /// Without it, a designer's rules are asked only about drafts that are good otherwise.
    pub steering: Option<Steering<'a>>,
}

fn log2(number: &BigUint) -> f64 {
    let spare = number.bits().saturating_sub(60);
    ((number >> spare).iter_u64_digits().next().unwrap_or(0) as f64).log2() + spare as f64
}

impl<'a> Scorer<'a> {
    pub fn new(to_fill: &'a BoardToFill, plan: &'a GenerationPlan, watch: &'a Watch) -> Self {
        let (range, in_full_set) = (&plan.recipe.difficulty, rank(0, to_fill.alphabet.len() as u8));
        let mut may_be_used = vec![false; in_full_set];
        to_fill.set.iter().for_each(|&[a, b]| may_be_used[rank(a, b)] = true);
        Scorer {
            to_fill,
            plan,
            watch,
            coverer: Coverer::new(&to_fill.graph).watched(watch),
            range: (
                range.least.as_ref().map_or(0.0, log2),
                range.most.as_ref().map_or(f64::MAX, log2),
            ),
            deal: Deal::default(),
            in_hand: vec![None; in_full_set],
            may_be_used,
            tiles: Vec::new(),
            blamed: Vec::new(),
            steering: None,
        }
    }

    pub fn accepts(&mut self, draft: &Draft) -> bool {
        self.cost(draft, 0.0).is_some()
    }

    /// The cost, which is 0 for a good puzzle, unless it is above `bound`.
    ///
    /// The demands are taken in order, cheapest first. A draft that fails one is charged the most
    /// for all later ones, so that they need not be looked at.
    pub fn cost(&mut self, draft: &Draft, bound: f64) -> Option<f64> {
        self.blamed.clear();
        let of_rules = self.steering.as_mut().map_or(0.0, |it| it.cost(draft, &mut self.blamed));
        let cost = match self.count_places(draft) + of_rules {
            0.0 => match self.solve(draft, bound) {
                0.0 if !self.obeys_rules(draft) => 1.0,
                cost => cost,
            },
            cost => cost + UNSOLVED + if self.plan.forbids_easy_start { EASY_START } else { 0.0 },
        };
        (cost <= bound).then_some(cost)
    }

    /// Steering leaves out what gates cannot say, so the evaluator has the last word.
    fn obeys_rules(&self, draft: &Draft) -> bool {
        let recipe = &self.plan.recipe;
        let fault = || recipe.own_fault(&self.to_fill.puzzle(draft).0.board, &self.watch.limits());
        recipe.rules.is_empty() || matches!(fault(), Ok(None))
    }

    /// Deals the hand, and charges for repeated tiles, single places and a wrong difficulty.
    fn count_places(&mut self, draft: &Draft) -> f64 {
        self.in_hand.fill(None);
        self.tiles.clear();
        let mut cost = 0.0;
        for (cell, &partner) in
            draft.partner.iter().enumerate().filter(|(cell, other)| cell < other)
        {
            let tile = rank(draft.symbol[cell], draft.symbol[partner]);
            if !self.may_be_used[tile] {
                self.blamed.push(cell);
                cost += 2.0;
            }
            let number = &mut self.in_hand[tile];
            if let Some(twin) = *number {
                self.blamed.extend([cell, self.tiles[usize::from(twin)].0]);
                cost += 2.0;
            } else {
                *number = Some(self.tiles.len() as u16);
                self.tiles.push((cell, 0));
            }
        }
        self.deal.tile_of.clear();
        for &[a, b] in &self.to_fill.graph.pairs {
            let tile = self.in_hand[rank(draft.symbol[a], draft.symbol[b])];
            tile.into_iter().for_each(|tile| self.tiles[usize::from(tile)].1 += 1);
            self.deal.tile_of.push(tile);
        }
        if !self.plan.recipe.allow_one_place || self.plan.forbids_easy_start {
            let before = self.blamed.len();
            self.blamed.extend(self.tiles.iter().filter(|tile| tile.1 == 1).map(|tile| tile.0));
            cost += (self.blamed.len() - before) as f64;
        }
        if self.range != (0.0, f64::MAX) {
            let difficulty: f64 = self.tiles.iter().map(|tile| f64::from(tile.1).log2()).sum();
            let off = (self.range.0 - difficulty).max(difficulty - self.range.1);
            cost += if off > 1e-9 { 0.1 + 2.0 * off } else { 0.0 };
        }
        cost
    }

    fn solve(&mut self, draft: &Draft, bound: f64) -> f64 {
        self.deal.symbol.clone_from(&draft.symbol);
        self.deal.copies.clear();
        self.deal.copies.resize(self.tiles.len(), 1);
        let Some(tier) = self.plan.tier else { return self.count_other_covers(draft, bound) };
        let mut candidates = Candidates::new(&self.to_fill.graph, &self.deal, self.watch);
        if self.plan.forbids_easy_start {
            self.blamed = candidates.easy_starts();
            if !self.blamed.is_empty() {
                let easy_starts = self.blamed.len() as f64;
                return UNSOLVED + EASY_START * easy_starts / (easy_starts + 6.0);
            }
        }
        let cells = draft.symbol.len();
        if let Some(easier) = tier.easier().filter(|&easier| candidates.deduce(easier)) {
            return if candidates.hardest < easier { 1.3 } else { 1.0 };
        } else if candidates.deduce(tier) {
            return 0.0;
        }
        self.blamed.extend((0..cells).filter(|&cell| !candidates.options(cell).is_empty()));
        let open: usize = self.blamed.iter().map(|&cell| candidates.options(cell).len() - 1).sum();
        // A cell has fewer spare options than sides, and fewer still at the rim.
        let most_open = (candidates.sides as f64 - 1.5) * cells as f64;
        0.5 + (UNSOLVED - 0.5) * (open as f64 / most_open).min(1.0)
    }

    fn count_other_covers(&mut self, draft: &Draft, bound: f64) -> f64 {
        let cost = |other_covers: usize| ((other_covers + 1) as f64).log2();
        let (pairs, blamed) = (&self.to_fill.graph.pairs, &mut self.blamed);
        let mut other_covers = 0;
        let is_whole = self.coverer.search(&self.deal, PATIENCE, |laid| {
            let before = blamed.len();
            blamed.extend(
                laid.iter()
                    .map(|&pair| pairs[pair])
                    .filter(|&[a, b]| draft.partner[a] != b)
                    .flatten(),
            );
            other_covers += usize::from(blamed.len() > before);
            if other_covers > MOST_OTHER_COVERS || cost(other_covers) > bound {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if is_whole || other_covers > 0 { cost(other_covers) } else { cost(MOST_OTHER_COVERS + 1) }
    }
}
